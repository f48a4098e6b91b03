// Reductions and running sums.
#include "parts.h"

#define INT64 cu_dtype_of(CU_TYPE_INT64)
#define BIT cu_dtype_of(CU_TYPE_BIT)

// What products, variances and running sums carry beyond the precision of their results.
static constexpr int GUARD_BITS = 64;

// With the axes as one last axis: in their order, if `ordered`, and otherwise in that of memory.
static cu_array with_axes_last(cu_scope *scope, const cu_array *a, cu_axes axes, bool ordered) {
  unsigned reduced = 0;
  cu_axes order = {};
  for (int i = 0; i < axes.ndim; i++) {
    reduced |= 1U << axes.sizes[i];
  }
  const int kept = cu_ndim(a) - axes.ndim;
  for (int i = 0, front = 0, back = kept; i < cu_ndim(a); i++, order.ndim++) {
    int place = reduced >> i & 1 ? back++ : front++;
    for (; !ordered && place > kept &&
           llabs(a->layout.strides[order.sizes[place - 1]]) < llabs(a->layout.strides[i]);
         place--) {
      order.sizes[place] = order.sizes[place - 1];
    }
    order.sizes[place] = i;
  }
  cu_array x = cu_permuted(a, &order);
  x = axes.ndim == 0 ? cu_with_axis(scope, x, kept, 1) : x;
  cu_shape shape = x.layout.shape;
  for (; shape.ndim > kept + 1; shape.ndim--) {
    shape.sizes[kept] *= shape.sizes[shape.ndim - 1];
  }
  return cu_reshaped(scope, &x, shape);
}

static cu_i64 length_of(const cu_array *x) { return cu_length(x, cu_ndim(x) - 1); }

static cu_shape shape_after(const cu_array *x) {
  cu_shape shape = x->layout.shape;
  shape.ndim--;
  return shape;
}

// Converts each element to `term` first.
static cu_array fold(cu_scope *scope, const cu_array *x, int operation, cu_dtype term,
                     cu_dtype total, cu_mpfr_rnd_t rnd) {
  cu_job job;
  cu_job_begin(&job, scope);
  return cu_job_fold(&job, cu_job_convert(&job, cu_job_load(&job, x), term, rnd), operation, total,
                     rnd);
}

// The same, where an empty axis gives `identity`.
static cu_array fold_from(cu_scope *scope, const cu_array *x, int operation, cu_i64 identity,
                          cu_dtype term, cu_dtype total) {
  return length_of(x) == 0 ? cu_filled(scope, total, shape_after(x), identity)
                           : fold(scope, x, operation, term, total, CU_MPFR_RNDN);
}

// The exact sum over the divisor, rounded once.
static cu_array sum(cu_scope *scope, const cu_array *x, cu_dtype type, cu_i64 divisor,
                    cu_mpfr_rnd_t rnd) {
  const cu_array result = cu_new(scope, type, shape_after(x));
  for (int part = 0; part < cu_type_parts(type); part++) {
    const cu_array target = cu_part(result, part);
    const cu_array terms = cu_part(*x, part);
    cu_exact_sum(scope, &target, &terms, nullptr, divisor, rnd);
  }
  return result;
}

static cu_array variance(cu_scope *scope, const cu_array *x, int lost_degrees, cu_mpfr_rnd_t rnd) {
  const cu_dtype wide = cu_widened(x->layout.type, GUARD_BITS);
  const cu_array mean =
      cu_with_axis(scope, sum(scope, x, wide, length_of(x), CU_MPFR_RNDN), cu_ndim(x) - 1, 1);
  cu_job job;
  cu_job_begin(&job, scope);
  const int deviation = CU_STEP(&job, sub, cu_job_load(&job, x), cu_job_load(&job, &mean));
  const cu_array squares = cu_job_result(&job, CU_STEP(&job, norm, deviation));
  return !cu_scope_ok(scope) ? *x
                             : sum(scope, &squares, cu_type_part(cu_inexact(x->layout.type)),
                                   cu_max64(length_of(x) - lost_degrees, 0), rnd);
}

static cu_array extreme(cu_scope *scope, const cu_array *x, int operation) {
  CU_REQUIRE(scope, length_of(x) > 0, CU_ARRAY_BAD_SHAPE, "an empty axis has no %s",
             cu_operation_facts(operation)->name);
  return fold(scope, x, operation, x->layout.type, x->layout.type, CU_MPFR_RNDN);
}

cu_array cu_job_find_first(cu_job *job, int found) {
  const cu_shape shape = cu_job_shape(job);
  const cu_i64 length = shape.sizes[cu_max(shape.ndim - 1, 0)];
  const cu_array positions = cu_positions((cu_shape){1, {length}});
  const int position =
      CU_STEP(job, where, found, cu_job_load(job, &positions), cu_job_integer(job, length));
  return cu_job_fold(job, position, CU_OP_min, INT64, CU_MPFR_RNDN);
}

// The first position of the extreme, which is a NaN if there is one.
static cu_array extreme_position(cu_scope *scope, const cu_array *x, int operation) {
  const cu_array best = cu_with_axis(scope, extreme(scope, x, operation), cu_ndim(x) - 1, 1);
  cu_job job;
  cu_job_begin(&job, scope);
  const int element = cu_job_load(&job, x);
  const int equal = CU_STEP(&job, equal, element, cu_job_load(&job, &best));
  return cu_job_find_first(&job, CU_STEP(&job, bit_or, equal, CU_STEP(&job, is_nan, element)));
}

// As in NumPy, bits and integers are summed and multiplied in 64 bits.
static cu_dtype long_integer_for(cu_dtype type) {
  return type.kind >= CU_TYPE_UINT8 ? cu_dtype_of(CU_TYPE_UINT64) : INT64;
}

static cu_array reduce(cu_scope *scope, cu_reduction reduction, const cu_array *x,
                       cu_mpfr_rnd_t rnd) {
  const cu_dtype type = x->layout.type;
  const bool integer = cu_type_is_integer(type);
  switch (reduction) {
    case CU_REDUCE_SUM:
      return integer ? fold_from(scope, x, CU_OP_add, 0, type, long_integer_for(type))
                     : sum(scope, x, type, 1, rnd);
    case CU_REDUCE_MEAN:
      return sum(scope, x, cu_inexact(type), length_of(x), rnd);
    case CU_REDUCE_PROD: {
      const cu_array product =
          fold_from(scope, x, CU_OP_mul, 1, type,
                    integer ? long_integer_for(type) : cu_widened(type, GUARD_BITS));
      return integer ? product : cu_converted(scope, &product, type, rnd);
    }
    case CU_REDUCE_MIN:
    case CU_REDUCE_MAX:
      return extreme(scope, x, reduction == CU_REDUCE_MIN ? CU_OP_min : CU_OP_max);
    case CU_REDUCE_ARGMIN:
    case CU_REDUCE_ARGMAX:
      return extreme_position(scope, x, reduction == CU_REDUCE_ARGMIN ? CU_OP_min : CU_OP_max);
    case CU_REDUCE_VAR:
    case CU_REDUCE_SAMPLE_VAR:
      return variance(scope, x, reduction == CU_REDUCE_SAMPLE_VAR, rnd);
    case CU_REDUCE_COUNT:
      return fold_from(scope, x, CU_OP_add, 0, BIT, INT64);
    case CU_REDUCE_ANY:
      return fold_from(scope, x, CU_OP_bit_or, 0, BIT, BIT);
    case CU_REDUCE_ALL:
      return fold_from(scope, x, CU_OP_bit_and, 1, BIT, BIT);
  }
  CU_TRY(scope, cu_refuse(CU_ARRAY_BAD_VALUE, "%d is no reduction", reduction));
  return *x;
}

cu_i64 cu_count_nonzero(cu_scope *scope, const cu_array *a) {
  const cu_array flat = cu_reshaped(scope, a, (cu_shape){1, {cu_array_size(a)}});
  const cu_array count = reduce(scope, CU_REDUCE_COUNT, &flat, CU_MPFR_RNDN);
  return cu_read_integer(scope, &count);
}

cu_array_status cu_array_reduce(cu_array **result, cu_reduction reduction, const cu_array *a,
                                cu_axes axes, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  const bool ordered =
      reduction == CU_REDUCE_PROD || reduction == CU_REDUCE_ARGMIN || reduction == CU_REDUCE_ARGMAX;
  rnd = cu_given_mode(&scope, rnd);
  x = with_axes_last(&scope, &x, cu_given_axes(&scope, axes, cu_ndim(&x)), ordered);
  x = cu_scope_ok(&scope) ? reduce(&scope, reduction, &x, rnd) : x;
  return cu_scope_yield(&scope, result, &x);
}

// a[first + 2 gap k] += the element a gap before it, for every k.
static void add_across(cu_scope *scope, const cu_array *a, int axis, cu_i64 first, cu_i64 gap,
                       cu_mpfr_rnd_t rnd) {
  const cu_i64 count = (cu_length(a, axis) - first + 2 * gap - 1) / (2 * gap);
  const cu_array later = cu_sliced(*a, axis, first, count, 2 * gap);
  const cu_array earlier = cu_sliced(*a, axis, first - gap, count, 2 * gap);
  cu_job job;
  cu_job_begin(&job, scope);
  const int operands[] = {cu_job_load(&job, &earlier), cu_job_load(&job, &later)};
  cu_job_store_apart(&job, &later, cu_job_step(&job, CU_OP_add, operands, rnd, a->layout.type));
}

// Brent and Kung's scan: sums of blocks that double in length, then the gaps between their ends.
void cu_scan(cu_scope *scope, const cu_array *a, int axis, cu_mpfr_rnd_t rnd) {
  cu_i64 gap = 1;
  for (; cu_scope_ok(scope) && 2 * gap <= cu_length(a, axis); gap *= 2) {
    add_across(scope, a, axis, 2 * gap - 1, gap, rnd);
  }
  for (gap /= 2; gap > 0; gap /= 2) {
    add_across(scope, a, axis, 3 * gap - 1, gap, rnd);
  }
}

cu_array_status cu_array_cumsum(cu_array **result, const cu_array *a, int axis, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  const cu_dtype type = x.layout.type;
  const bool integer = cu_type_is_integer(type);
  axis = cu_given_axis(&scope, axis, cu_ndim(&x));
  rnd = cu_given_mode(&scope, rnd);
  x = cu_converted(&scope, &x, integer ? long_integer_for(type) : cu_widened(type, GUARD_BITS),
                   rnd);
  cu_scan(&scope, &x, axis, rnd);
  x = integer ? x : cu_converted(&scope, &x, type, rnd);
  return cu_scope_yield(&scope, result, &x);
}
