// Expressions, element by element.
#include "parts.h"

cu_array cu_given_target(cu_scope *scope, const cu_array *target) {
  const cu_array a = cu_given(scope, target);
  for (int i = 0; i < cu_ndim(&a); i++) {
    CU_REQUIRE(scope, cu_length(&a, i) <= 1 || a.layout.strides[i] != 0 || cu_array_size(&a) == 0,
               CU_ARRAY_BAD_VALUE, "an array that is broadcast along axis %d cannot be written", i);
  }
  return a;
}

// The type in which to make a last step that is stored in `target`: that of the target, so that it
// is rounded once, if the step is inexact and can give it.
static cu_dtype type_for_target(cu_job *job, const cu_step *step, const int *operands,
                                cu_dtype target) {
  cu_instruction trial = {(int)step->operation, .type = CU_INFERRED};
  cu_dtype types[CU_OPERANDS_MAX];
  for (int i = 0; i < CU_OPERANDS_MAX; i++) {
    types[i] = cu_job_type(job, operands[i]);
  }
  if (CU_TRY(job->scope, cu_resolve(&trial, types)) != CU_ARRAY_OK ||
      cu_type_is_integer(trial.type) || cu_type_is_integer(target)) {
    return CU_INFERRED;
  }
  return cu_type_is_complex(trial.type) ? target : cu_type_part(target);
}

// Adds a caller's expression to the job; returns its value. `target` may be nullptr.
static int add_expression(cu_job *job, const cu_array *const *inputs, int input_count,
                          const cu_step *steps, int step_count, const cu_array *target) {
  cu_scope *const scope = job->scope;
  CU_REQUIRE(scope,
             input_count >= 0 && input_count <= CU_ARRAY_INPUTS_MAX && step_count >= 1 &&
                 step_count <= CU_ARRAY_STEPS_MAX,
             CU_ARRAY_PAST_LIMIT,
             "an expression has %d inputs and %d steps; the limits are 0 to %d and 1 to %d",
             input_count, step_count, CU_ARRAY_INPUTS_MAX, CU_ARRAY_STEPS_MAX);
  CU_REQUIRE(scope, steps && (inputs || input_count == 0), CU_ARRAY_BAD_VALUE,
             "the inputs or the steps are NULL");
  for (int i = 0; i < input_count && cu_scope_ok(scope); i++) {
    const cu_array input = cu_given(scope, inputs[i]);
    cu_job_load(job, &input);
  }
  int value = 0;
  for (int i = 0; i < step_count && cu_scope_ok(scope); i++) {
    const int count = cu_operation_operands(steps[i].operation);
    int operands[CU_OPERANDS_MAX] = {};
    CU_REQUIRE(scope, count >= 0, CU_ARRAY_BAD_VALUE,
               "step %d has %d for its operation, which is none", i, steps[i].operation);
    for (int k = 0; k < count; k++) {
      operands[k] = steps[i].operands[k];
      CU_REQUIRE(scope, operands[k] >= 0 && operands[k] < input_count + i, CU_ARRAY_BAD_INDEX,
                 "step %d has %d for an operand, but only %d inputs and steps come before it", i,
                 operands[k], input_count + i);
    }
    const bool inferred = steps[i].type.kind == CU_TYPE_INFERRED;
    const cu_mpfr_rnd_t rnd = cu_given_mode(scope, steps[i].rnd);
    cu_dtype type = inferred ? CU_INFERRED : cu_given_type(scope, steps[i].type);
    if (cu_scope_ok(scope)) {
      const bool stored = target && i == step_count - 1;
      type = stored && inferred ? type_for_target(job, &steps[i], operands, target->layout.type)
                                : type;
      value = cu_job_step(job, (int)steps[i].operation, operands, rnd, type);
      value = stored ? cu_job_convert(job, value, target->layout.type, rnd) : value;
    }
  }
  return value;
}

cu_array_status cu_array_evaluate(cu_array **result, const cu_array *const *inputs, int input_count,
                                  const cu_step *steps, int step_count) {
  cu_scope scope = cu_scope_begin();
  cu_job job;
  cu_job_begin(&job, &scope);
  const cu_array a =
      cu_job_result(&job, add_expression(&job, inputs, input_count, steps, step_count, nullptr));
  return cu_scope_yield(&scope, result, &a);
}

cu_array_status cu_array_evaluate_into(cu_array *target, const cu_array *const *inputs,
                                       int input_count, const cu_step *steps, int step_count) {
  cu_scope scope = cu_scope_begin();
  const cu_array a = cu_given_target(&scope, target);
  cu_job job;
  cu_job_begin(&job, &scope);
  cu_job_store(&job, &a, add_expression(&job, inputs, input_count, steps, step_count, &a));
  return cu_scope_end(&scope);
}

static cu_array_status apply(cu_array **result, cu_step step, const cu_array *const *inputs,
                             int count) {
  const int wanted = cu_operation_operands(step.operation);
  if (wanted >= 0 && wanted != count) {
    cu_scope scope = {.status = cu_refuse(CU_ARRAY_BAD_VALUE, "%s takes %d operands, not %d",
                                          cu_operation_name(step.operation), wanted, count)};
    return cu_scope_yield(&scope, result, nullptr);
  }
  return cu_array_evaluate(result, inputs, count, &step, 1);
}

cu_array_status cu_array_unary(cu_array **result, cu_operation operation, const cu_array *a,
                               cu_mpfr_rnd_t rnd) {
  return apply(result, (cu_step){operation, {0}, .rnd = rnd}, &a, 1);
}

cu_array_status cu_array_binary(cu_array **result, cu_operation operation, const cu_array *a,
                                const cu_array *b, cu_mpfr_rnd_t rnd) {
  return apply(result, (cu_step){operation, {0, 1}, .rnd = rnd}, (const cu_array *[]){a, b}, 2);
}

cu_array_status cu_array_where(cu_array **result, const cu_array *condition, const cu_array *a,
                               const cu_array *b) {
  return apply(result, (cu_step){CU_OP_where, .operands = {0, 1, 2}},
               (const cu_array *[]){condition, a, b}, 3);
}

cu_array_status cu_array_convert(cu_array **result, const cu_array *a, cu_dtype type,
                                 cu_mpfr_rnd_t rnd) {
  return apply(result, (cu_step){CU_OP_copy, {0}, rnd, type}, &a, 1);
}
