// New arrays.
#include "parts.h"

// Enough that a count times an end of an interval is exact, with as much again to spare.
static constexpr int SPARE_BITS = 128;

cu_array_status cu_array_zeros(cu_array **result, cu_dtype type, cu_shape shape) {
  cu_scope scope = cu_scope_begin();
  const cu_array a = cu_filled(&scope, cu_given_type(&scope, type), shape, 0);
  return cu_scope_yield(&scope, result, &a);
}

cu_array_status cu_array_full(cu_array **result, cu_dtype type, cu_shape shape,
                              const cu_array *value) {
  cu_scope scope = cu_scope_begin();
  const cu_array values = cu_given(&scope, value);
  const cu_array a = cu_new(&scope, cu_given_type(&scope, type), shape);
  cu_assign(&scope, &a, &values, CU_MPFR_RNDN);
  return cu_scope_yield(&scope, result, &a);
}

cu_array cu_identity(cu_scope *scope, cu_dtype type, cu_i64 rows, cu_i64 columns, cu_i64 diagonal) {
  const cu_array a = cu_filled(scope, type, (cu_shape){2, {rows, columns}}, 0);
  const cu_array one = cu_fixed_integer(1);
  if (cu_scope_ok(scope)) {
    const cu_array ones = cu_diagonal(a, diagonal, 0, 1);
    cu_assign(scope, &ones, &one, CU_MPFR_RNDN);
  }
  return a;
}

cu_array_status cu_array_eye(cu_array **result, cu_dtype type, cu_i64 rows, cu_i64 columns,
                             cu_i64 diagonal) {
  cu_scope scope = cu_scope_begin();
  const cu_array a = cu_identity(&scope, cu_given_type(&scope, type), rows, columns, diagonal);
  return cu_scope_yield(&scope, result, &a);
}

static cu_array given_scalar(cu_scope *scope, const cu_array *a) {
  const cu_array x = cu_given(scope, a);
  CU_REQUIRE(scope, cu_ndim(&x) == 0, CU_ARRAY_BAD_SHAPE, "a scalar is needed, not the shape %s",
             cu_name_of_shape(&x.layout.shape).text);
  return x;
}

// Rounds a last step once: to the type, or, if that is an integer, to a type that holds it.
static cu_dtype exact_enough_for(cu_dtype type) {
  return cu_type_is_integer(type) ? cu_dtype_real(SPARE_BITS) : type;
}

// ceil((stop - start) / step), or -1 if that is NaN. Both steps round away from zero, and a whole
// quotient comes from a difference that is short enough to be exact, so the ceiling is the true
// one.
static cu_i64 count_steps(cu_scope *scope, const cu_array *start, const cu_array *stop,
                          const cu_array *step) {
  const cu_dtype wide = cu_widened(cu_type_part(step->layout.type), SPARE_BITS);
  cu_job job;
  cu_job_begin(&job, scope);
  const int span =
      cu_job_step(&job, CU_OP_sub, (int[]){cu_job_load(&job, stop), cu_job_load(&job, start)},
                  CU_MPFR_RNDA, wide);
  const int steps = CU_STEP(
      &job, ceil,
      cu_job_step(&job, CU_OP_div, (int[]){span, cu_job_load(&job, step)}, CU_MPFR_RNDA, wide));
  const int count = CU_STEP(&job, fmax, steps, cu_job_integer(&job, 0));
  const cu_array found = cu_job_result(
      &job, CU_STEP(&job, where, CU_STEP(&job, is_finite, steps), count, cu_job_integer(&job, -1)));
  return cu_read_integer(scope, &found);
}

cu_array_status cu_array_arange(cu_array **result, cu_dtype type, const cu_array *start,
                                const cu_array *stop, const cu_array *step) {
  cu_scope scope = cu_scope_begin();
  const cu_array ends[3] = {given_scalar(&scope, start), given_scalar(&scope, stop),
                            given_scalar(&scope, step)};
  const cu_i64 count = count_steps(&scope, &ends[0], &ends[1], &ends[2]);
  CU_REQUIRE(&scope, count >= 0, CU_ARRAY_BAD_VALUE,
             "arange needs finite ends and a step that is not zero");
  const cu_array a = cu_new(&scope, cu_given_type(&scope, type), (cu_shape){1, {count}});
  const cu_array positions = cu_positions(a.layout.shape);
  cu_job job;
  cu_job_begin(&job, &scope);
  cu_job_store(&job, &a,
               CU_STEP_AS(&job, cu_type_part(exact_enough_for(a.layout.type)), fma,
                          cu_job_load(&job, &positions), cu_job_load(&job, &ends[2]),
                          cu_job_load(&job, &ends[0])));
  return cu_scope_yield(&scope, result, &a);
}

// Element i is (start (n - i) + stop i) / n, so both ends are exact.
cu_array_status cu_array_linspace(cu_array **result, cu_dtype type, const cu_array *start,
                                  const cu_array *stop, cu_i64 count, bool with_stop) {
  cu_scope scope = cu_scope_begin();
  const cu_array ends[2] = {given_scalar(&scope, start), given_scalar(&scope, stop)};
  const cu_array a = cu_new(&scope, cu_given_type(&scope, type), (cu_shape){1, {count}});
  const cu_dtype common = cu_promoted(ends[0].layout.type, ends[1].layout.type);
  const cu_dtype wide =
      cu_widened(cu_promoted(common, exact_enough_for(cu_type_part(a.layout.type))), SPARE_BITS);
  const cu_array positions = cu_positions(a.layout.shape);
  cu_job job;
  cu_job_begin(&job, &scope);
  const int i = cu_job_load(&job, &positions);
  const int n = cu_job_integer(&job, cu_max64(cu_array_size(&a) - with_stop, 1));
  const int near =
      CU_STEP_AS(&job, wide, mul, cu_job_load(&job, &ends[0]), CU_STEP(&job, sub, n, i));
  const int sum =
      CU_STEP(&job, add, near, CU_STEP_AS(&job, wide, mul, cu_job_load(&job, &ends[1]), i));
  cu_job_store(&job, &a, CU_STEP_AS(&job, exact_enough_for(a.layout.type), div, sum, n));
  return cu_scope_yield(&scope, result, &a);
}

// Each part of each element is the first sample of a stream of its own.
static cu_array_status sample(cu_array **result, cu_dtype type, cu_shape shape, cu_u64 seed,
                              int operation, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_begin();
  type = cu_given_type(&scope, type);
  CU_REQUIRE(&scope, !cu_type_is_integer(type), CU_ARRAY_BAD_TYPE,
             "random numbers are real or complex, not %s", cu_name_of_type(type).text);
  const cu_array a = cu_new(&scope, type, shape);
  for (int part = 0; part < cu_type_parts(type); part++) {
    const cu_array target = cu_part(a, part);
    cu_array streams = cu_positions(a.layout.shape);
    streams.layout.offset = part * cu_array_size(&a);
    cu_job job;
    cu_job_begin(&job, &scope);
    const int operands[] = {cu_job_integer(&job, (cu_i64)seed), cu_job_load(&job, &streams)};
    cu_job_store(&job, &target, cu_job_step(&job, operation, operands, rnd, target.layout.type));
  }
  return cu_scope_yield(&scope, result, &a);
}

cu_array_status cu_array_uniform(cu_array **result, cu_dtype type, cu_shape shape, cu_u64 seed) {
  return sample(result, type, shape, seed, CU_OP_uniform, CU_MPFR_RNDZ);
}

cu_array_status cu_array_normal(cu_array **result, cu_dtype type, cu_shape shape, cu_u64 seed) {
  return sample(result, type, shape, seed, CU_OP_normal, CU_MPFR_RNDN);
}

cu_array_status cu_array_concatenate(cu_array **result, const cu_array *const *arrays, int count,
                                     int axis) {
  cu_scope scope = cu_scope_begin();
  CU_REQUIRE(&scope, arrays && count >= 1, CU_ARRAY_BAD_VALUE,
             "there are no arrays to concatenate");
  const cu_array first = cu_given(&scope, cu_scope_ok(&scope) ? arrays[0] : nullptr);
  cu_shape shape = first.layout.shape;
  cu_dtype type = first.layout.type;
  axis = cu_given_axis(&scope, axis, shape.ndim);
  for (int i = 1; i < count && cu_scope_ok(&scope); i++) {
    const cu_array next = cu_given(&scope, arrays[i]);
    bool fits = cu_ndim(&next) == shape.ndim;
    for (int k = 0; k < shape.ndim && fits; k++) {
      fits = k == axis || cu_length(&next, k) == shape.sizes[k];
    }
    CU_REQUIRE(&scope, fits, CU_ARRAY_BAD_SHAPE,
               "the shapes %s and %s cannot be joined along axis %d",
               cu_name_of_shape(&first.layout.shape).text,
               cu_name_of_shape(&next.layout.shape).text, axis);
    shape.sizes[axis] += cu_length(&next, axis);
    shape = cu_given_shape(&scope, shape);
    type = cu_promoted(type, next.layout.type);
  }
  const cu_array a = cu_new(&scope, type, shape);
  cu_i64 start = 0;
  for (int i = 0; i < count && cu_scope_ok(&scope); start += cu_length(arrays[i++], axis)) {
    const cu_array piece = cu_sliced(a, axis, start, cu_length(arrays[i], axis), 1);
    cu_assign(&scope, &piece, arrays[i], CU_MPFR_RNDN);
  }
  return cu_scope_yield(&scope, result, &a);
}
