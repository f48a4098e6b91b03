// Runs a plan: packs the operands, multiplies them, and scales the product if that is left to do.
#include <math.h>

#include "../kernels/bit_tiles.h"
#include "plan.h"

static const char *name_of(const cu_cgemm_plan *plan, int side) {
  return side == plan->swapped ? "A" : "B";
}

static cu_array with_data(cu_array matrix, const void *data) {
  matrix.layout.data = (void *)data;
  return matrix;
}

static const char *end_of(const cu_array *matrix, cu_narrow_type type) {
  cu_i64 last = matrix->layout.plane;
  for (int axis = 0; axis < 3; axis++) {
    last += (cu_length(matrix, axis) - 1) * matrix->layout.strides[axis];
  }
  return (const char *)matrix->layout.data + (last + 1) * cu_narrow_bits(type) / 8;
}

// Whether the caller's operand is just what packing would make of it, and apart from the result.
static bool serves_as_it_is(const cu_cgemm_plan *plan, int side, const cu_array *x,
                            const cu_array *result) {
  return plan->input != CU_NARROW_BIT && plan->input != CU_NARROW_E5M2 && side != plan->doubled &&
         x->layout.strides[2] == 2 && x->layout.plane == 1 && cu_array_size(x) != 0 &&
         (side == 0 || cu_length(x, 1) % 4 == 0) &&
         cu_lines_are_aligned(x, plan->input, 16, true) &&
         (end_of(x, plan->input) <= (const char *)result->layout.data ||
          end_of(result, plan->output) <= (const char *)x->layout.data);
}

static cu_packed operand_for(cu_scope *scope, const cu_cgemm_plan *plan, int side, const void *data,
                             const cu_array *result) {
  cu_packed packed = {.lines = with_data(plan->operands[side], data)};
  if (!data && plan->prepared[side].lines.buffer) {
    return plan->prepared[side];
  }
  if (cu_array_size(&packed.lines) != 0) {
    CU_REQUIRE(scope, data, CU_ARRAY_BAD_VALUE, "%s is NULL, and was not prepared",
               name_of(plan, side));
    cu_check_numbers(scope, data, plan->input, name_of(plan, side));
  }
  if (serves_as_it_is(plan, side, &packed.lines, result)) {
    for (int axis = 0; axis < 2; axis++) {
      packed.lines.layout.strides[axis] /= 32 / cu_narrow_bits(plan->input);
    }
    return packed;
  }
  packed = cu_new_packed(scope, plan, side);
  cu_pack(scope, plan, side, &packed, data);
  return packed;
}

static cu_i64 matrix_stride(const cu_array *a) {
  return cu_length(a, 0) == 1 ? 0 : a->layout.strides[0];
}

// One real product, or one for each plane if those are not like more rows.
static void multiply_reals(cu_scope *scope, const cu_cgemm_plan *plan, const cu_packed *operands,
                           const cu_array *target, cu_narrow_type type, float alpha, float beta) {
  const cu_array_layout *const c = &target->layout;
  const int input = cu_narrow_as_multiplied((int)plan->input);
  const int in_a_word = 32 / cu_narrow_bits(input);
  const int doubled = plan->doubled;
  const bool whole =
      doubled == 1 ? !cu_is_planar(target) : c->plane == c->shape.sizes[1] * c->strides[1];
  cu_tensor_products p = {
      .input = input,
      .output = (int)type,
      .count = c->shape.sizes[0],
      .sides = {c->shape.sizes[1], c->shape.sizes[2]},
      .depth = cu_multiple_above(cu_max64(2 * cu_length(plan->operands, 2), 1), 4LL * in_a_word),
      .alpha = alpha,
      .beta = beta,
      .matrices[2] = {c->data, c->strides[1], c->strides[0]}};
  for (int side = 0; side < 2; side++) {
    const cu_array *const x = &operands[side].lines;
    p.matrices[side] = (cu_tensor_matrix){x->layout.data, x->layout.strides[1] * in_a_word,
                                          matrix_stride(x) * in_a_word};
  }
  p.sides[doubled] *= whole ? 2 : 1;
  p.matrices[1].pitch /= whole && doubled == 1 ? 2 : 1;
  CU_TRY(scope, scope->device->multiply(scope->device, &p));
  if (!whole) {
    p.matrices[doubled].data =
        (cu_u32 *)p.matrices[doubled].data + operands[doubled].lines.layout.plane;
    p.matrices[2].data = (char *)c->data + c->plane * cu_narrow_bits(type) / 8;
    CU_TRY(scope, scope->device->multiply(scope->device, &p));
  }
}

// Every thread of a matrix sees its start.
static cu_array start_of(cu_array a) {
  a.layout.shape = (cu_shape){2, {cu_length(&a, 0), 1}};
  return a;
}

static void multiply_bits(cu_scope *scope, const cu_cgemm_plan *plan, const cu_packed *operands,
                          const cu_array *target) {
  const cu_i64 threads = cu_length(&operands[0].lines, 1) / CU_TILE_LINES *
                         (cu_length(&operands[1].lines, 1) / CU_TILE_LINES) *
                         CU_BIT_PRODUCT_THREADS;
  const cu_array arrays[] = {start_of(operands[0].lines), start_of(operands[1].lines),
                             start_of(operands[0].counts), start_of(operands[1].counts),
                             cu_positions((cu_shape){1, {threads}})};
  cu_array starts = start_of(*target);
  starts = cu_broadcast(scope, &starts, &(cu_shape){2, {cu_length(target, 0), threads}});
  cu_job job;
  cu_job_begin_narrow(&job, scope, CU_KERNEL_BIT_PRODUCT, &starts, cu_is_planar(target));
  for (int i = 0; i < 5; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  job.fold_strides[0] = target->layout.strides[1];
  job.launch.length = cu_length(plan->operands, 2);
  memcpy(job.launch.sides, target->layout.shape.sizes + 1, sizeof job.launch.sides);
  cu_job_launch(&job);
}

// Whether the tensor cores can write the result themselves.
static bool is_direct(const cu_cgemm_plan *plan, const cu_array *result, const double *factors) {
  const bool bits = plan->input == CU_NARROW_BIT;
  return factors[1] == 0 && factors[3] == 0 &&
         cu_lines_are_aligned(result, plan->output, 16, true) &&
         (bits ? factors[0] == 1 && factors[2] == 0
               : (plan->output == plan->input || plan->output == CU_NARROW_FLOAT32) &&
                     (plan->doubled == 1 || cu_is_planar(result)));
}

// With 32-bit parts and padded rows.
static cu_array new_product(cu_scope *scope, const cu_cgemm_plan *plan) {
  const cu_i64 *const sizes = plan->result.layout.shape.sizes;
  const cu_i64 columns = cu_multiple_above(sizes[2], 4);
  cu_array product =
      cu_new(scope, cu_dtype_of(CU_TYPE_UINT32), (cu_shape){3, {sizes[0], 2 * sizes[1], columns}});
  product.layout.shape.sizes[1] = sizes[1];
  product.layout.strides[1] *= 1 + plan->doubled;
  product.layout.strides[2] *= 1 + plan->doubled;
  product.layout.plane = plan->doubled == 1 ? 1 : sizes[1] * columns;
  return product;
}

static void run(cu_scope *scope, const cu_cgemm_plan *plan, const cu_array *result,
                const void *const *data, const double *factors) {
  const cu_packed operands[] = {operand_for(scope, plan, 0, data[plan->swapped], result),
                                operand_for(scope, plan, 1, data[!plan->swapped], result)};
  const bool direct = is_direct(plan, result, factors);
  cu_array product = direct ? *result : new_product(scope, plan);
  if (!cu_scope_ok(scope)) {
    return;
  }
  if (plan->input == CU_NARROW_BIT) {
    multiply_bits(scope, plan, operands, &product);
  } else {
    multiply_reals(scope, plan, operands, &product, direct ? plan->output : CU_NARROW_FLOAT32,
                   direct ? (float)factors[0] : 1, direct ? (float)factors[2] : 0);
  }
  if (!direct) {
    cu_job job;
    cu_job_begin_narrow(&job, scope, CU_KERNEL_SCALE, result, (int)plan->output);
    product.layout.shape = result->layout.shape;
    cu_job_add_array(&job, &product);
    memcpy(job.launch.factors, factors, sizeof job.launch.factors);
    cu_job_launch(&job);
  }
}

static cu_scope scope_for(const cu_cgemm_plan *plan) {
  cu_scope scope = cu_scope_begin();
  CU_REQUIRE(&scope, plan, CU_ARRAY_BAD_VALUE, "the plan is NULL, perhaps from a call that failed");
  CU_REQUIRE(&scope, plan->kept.device == scope.device, CU_ARRAY_DEVICE_ERROR,
             "the plan is for another device than the calling thread's");
  return scope;
}

cu_array_status cu_cgemm_run(const cu_cgemm_plan *plan, void *c, cu_cgemm_factor alpha,
                             const void *a, const void *b, cu_cgemm_factor beta, void *stream) {
  const double factors[] = {alpha.re, alpha.im, beta.re, beta.im};
  cu_scope scope = scope_for(plan);
  if (!plan || !cu_scope_ok(&scope) || cu_array_size(&plan->result) == 0) {
    return scope.status;
  }
  for (int i = 0; i < 4 && plan->input == CU_NARROW_BIT; i++) {
    CU_REQUIRE(&scope, fabs(factors[i]) < 0x1p31 && factors[i] == floor(factors[i]),
               CU_ARRAY_BAD_VALUE, "a product of bits takes int32 factors, but %s has a part of %g",
               i < 2 ? "alpha" : "beta", factors[i]);
  }
  cu_check_numbers(&scope, c, plan->output, "C");
  void *const previous = cu_exchange_stream(stream);
  const cu_array result = with_data(plan->result, c);
  run(&scope, plan, &result, (const void *[]){a, b}, factors);
  cu_scope_end(&scope);
  cu_exchange_stream(previous);
  return scope.status;
}

cu_array_status cu_cgemm_prepare(cu_cgemm_plan *plan, const void *a, const void *b, void *stream) {
  cu_scope scope = scope_for(plan);
  if (!plan) {
    return scope.status;
  }
  const void *const data[] = {plan->swapped ? b : a, plan->swapped ? a : b};
  for (int side = 0; side < 2; side++) {
    if (data[side] && cu_array_size(&plan->operands[side]) != 0) {
      cu_check_numbers(&scope, data[side], plan->input, name_of(plan, side));
    }
  }
  void *const previous = cu_exchange_stream(stream);
  plan->kept.status = scope.status;
  for (int side = 0; side < 2; side++) {
    if (data[side]) {
      cu_packed *const kept = &plan->prepared[side];
      const cu_packed packed = kept->lines.buffer ? *kept : cu_new_packed(&plan->kept, plan, side);
      cu_pack(&plan->kept, plan, side, &packed, data[side]);
      *kept = cu_scope_ok(&plan->kept) ? packed : *kept;
    }
  }
  cu_exchange_stream(previous);
  return plan->kept.status;
}
