#include "job.h"

#include <stddef.h>

#include "launch.h"

void cu_job_begin(cu_job *job, cu_scope *scope) {
  job->scope = scope;
  job->program.shape = (cu_kernel_shape){.arrays = 1};
  job->program.count = 0;
  job->program.instructions[0].type = cu_dtype_of(CU_TYPE_INT64);
  job->fold_strides[0] = 0;
  memset(&job->launch, 0, offsetof(cu_launch, table));
}

int cu_job_add_array(cu_job *job, const cu_array *a) {
  const int index = job->program.shape.arrays++;
  job->arrays[index] = *a;
  job->fold_strides[index] = 0;
  return index;
}

void cu_job_add_run(cu_job *job, const cu_array *run) {
  const int last = cu_ndim(run) - 1;
  const cu_array first = cu_picked(*run, last, 0);
  job->fold_strides[cu_job_add_array(job, &first)] = run->layout.strides[last];
}

void cu_job_begin_special(cu_job *job, cu_scope *scope, cu_kernel_kind kind, const cu_array *target,
                          const cu_dtype *types, int count, cu_mpfr_rnd_t rnd) {
  cu_job_begin(job, scope);
  job->program.shape.kind = kind;
  job->arrays[0] = *target;
  for (int i = 0; i < count; i++) {
    cu_job_add_value(job, (cu_instruction){CU_OP_load, .rnd = rnd, .type = types[i]});
  }
}

int cu_job_add_value(cu_job *job, cu_instruction instruction) {
  job->program.instructions[job->program.count] = instruction;
  return job->program.count++;
}

static int fetch(cu_job *job, int operation, const cu_array *a, int offset) {
  return cu_job_add_value(
      job, (cu_instruction){operation, {cu_job_add_array(job, a), offset}, .type = a->layout.type});
}

int cu_job_load(cu_job *job, const cu_array *a) {
  return fetch(job, a->buffer ? CU_OP_load : CU_OP_index, a, 0);
}
int cu_job_gather(cu_job *job, const cu_array *a, int offset) {
  return fetch(job, CU_OP_gather, a, offset);
}

int cu_job_integer(cu_job *job, cu_i64 value) {
  const cu_array constant = cu_fixed_integer(value);
  return cu_job_load(job, &constant);
}

cu_dtype cu_job_type(const cu_job *job, int value) { return job->program.instructions[value].type; }

int cu_job_step(cu_job *job, int operation, const int *operands, cu_mpfr_rnd_t rnd, cu_dtype type) {
  const int count = cu_operation_facts(operation)->operands;
  cu_instruction step = {operation, .rnd = rnd, .type = type};
  cu_dtype types[CU_OPERANDS_MAX];
  for (int i = 0; i < CU_OPERANDS_MAX; i++) {
    step.operands[i] = count == 0 ? 0 : operands[i < count ? i : 0];
    types[i] = cu_job_type(job, step.operands[i]);
  }
  if (CU_TRY(job->scope, cu_resolve(&step, types)) != CU_ARRAY_OK) {
    return 0;
  }
  return cu_job_add_value(job, step);
}

int cu_job_convert(cu_job *job, int value, cu_dtype type, cu_mpfr_rnd_t rnd) {
  return cu_types_equal(cu_job_type(job, value), type)
             ? value
             : cu_job_step(job, CU_OP_copy, &value, rnd, type);
}

cu_shape cu_job_shape(cu_job *job) {
  cu_shape shape = {};
  for (int i = 1; i < job->program.shape.arrays; i++) {
    cu_broadcast_shapes(job->scope, &shape, &job->arrays[i].layout.shape);
  }
  return cu_given_shape(job->scope, shape);
}

void cu_job_launch(cu_job *job) {
  cu_scope *const scope = job->scope;
  for (int i = 1; i < job->program.shape.arrays; i++) {
    job->arrays[i] = cu_broadcast(scope, &job->arrays[i], &job->arrays[0].layout.shape);
  }
  if (cu_scope_ok(scope) && cu_array_size(&job->arrays[0]) != 0) {
    cu_arrange_launch(&job->launch, &job->program.shape, job->arrays, job->fold_strides);
    CU_TRY(scope, scope->device->launch(scope->device, &job->program, &job->launch));
  }
}

void cu_job_store_apart(cu_job *job, const cu_array *target, int value) {
  job->program.shape.result = cu_job_convert(job, value, target->layout.type, CU_MPFR_RNDN);
  job->arrays[0] = *target;
  cu_job_launch(job);
}

cu_array cu_job_result(cu_job *job, int value) {
  const cu_array result = cu_new(job->scope, cu_job_type(job, value), cu_job_shape(job));
  cu_job_store_apart(job, &result, value);
  return result;
}

// An input that overlaps the target is copied first, unless each thread reads just what it writes.
void cu_job_store(cu_job *job, const cu_array *target, int value) {
  for (int i = 1; i < job->program.shape.arrays; i++) {
    const cu_array input = cu_broadcast(job->scope, &job->arrays[i], &target->layout.shape);
    if (cu_scope_ok(job->scope) && cu_may_overlap(&input, target) &&
        !cu_are_same_elements(&input, target)) {
      job->arrays[i] = cu_converted(job->scope, &job->arrays[i], input.layout.type, CU_MPFR_RNDN);
    }
  }
  cu_job_store_apart(job, target, value);
}

void cu_job_scatter(cu_job *job, const cu_array *target, int value, int offset,
                    cu_store_kind kind) {
  job->program.shape.store = kind;
  job->program.shape.offset = offset;
  cu_job_store_apart(job, target, value);
}

// Long folds take many steps in each thread, and so write little; short ones keep many threads
// busy.
static cu_i64 fold_width(const cu_shape *shape, int operation) {
  const cu_i64 length = shape->sizes[shape->ndim - 1];
  const cu_i64 steps = (operation == CU_OP_mul ? length : cu_shape_size(shape)) >= 1 << 22 ? 64
                       : length <= 16                                                      ? 16
                                                                                           : 8;
  return (length + steps - 1) / steps;
}

// Totals that lie in memory as the folded array does, so that both are walked in order.
static cu_array new_totals(cu_scope *scope, cu_dtype type, cu_shape shape, const cu_array *folded) {
  const int last = shape.ndim - 1;
  bool innermost = true;
  for (int i = 0; i < last; i++) {
    innermost &= shape.sizes[i] == 1 ||
                 llabs(folded->layout.strides[i]) >= llabs(folded->layout.strides[last]);
  }
  cu_array outer = cu_positions(shape);
  outer = cu_axis_moved(&outer, last, innermost ? last : 0);
  const cu_array totals = cu_new(scope, type, outer.layout.shape);
  return cu_scope_ok(scope) ? cu_axis_moved(&totals, innermost ? last : 0, last) : *folded;
}

// Thread j takes elements j, j + width, j + 2 width and so on.
static cu_array fold_once(cu_job *job, int value, int operation, cu_dtype type, cu_mpfr_rnd_t rnd) {
  cu_shape shape = cu_job_shape(job);
  if (!cu_scope_ok(job->scope)) {
    return job->arrays[1];
  }
  const int last = shape.ndim - 1;
  const cu_i64 width = fold_width(&shape, operation);
  const cu_array along = cu_positions((cu_shape){1, {shape.sizes[last]}});
  job->launch.length = shape.sizes[last];
  job->program.shape.counter = cu_job_add_array(job, &along);
  for (int i = 1; i < job->program.shape.arrays; i++) {
    job->arrays[i] = cu_broadcast(job->scope, &job->arrays[i], &shape);
    job->fold_strides[i] = job->arrays[i].layout.strides[last] * width;
    job->arrays[i].layout.shape.sizes[last] = width;
  }
  job->fold_strides[job->program.shape.counter] = width;
  shape.sizes[last] = width;
  const cu_array totals = new_totals(job->scope, type, shape, &job->arrays[1]);
  const int total = cu_job_step(job, CU_OP_copy, &value, rnd, type);
  cu_job_step(job, operation, (int[]){total, value}, rnd, type);
  cu_job_store_apart(job, &totals, total);
  return totals;
}

cu_array cu_job_fold(cu_job *job, int value, int operation, cu_dtype type, cu_mpfr_rnd_t rnd) {
  cu_array totals = fold_once(job, value, operation, type, rnd);
  while (cu_scope_ok(job->scope) && cu_length(&totals, cu_ndim(&totals) - 1) > 1) {
    cu_job_begin(job, job->scope);
    totals = fold_once(job, cu_job_load(job, &totals), operation, type, rnd);
  }
  return cu_picked(totals, cu_max(cu_ndim(&totals) - 1, 0), 0);
}

void cu_assign(cu_scope *scope, const cu_array *target, const cu_array *values, cu_mpfr_rnd_t rnd) {
  cu_job job;
  cu_job_begin(&job, scope);
  cu_job_store(&job, target,
               cu_job_convert(&job, cu_job_load(&job, values), target->layout.type, rnd));
}

cu_array cu_converted(cu_scope *scope, const cu_array *a, cu_dtype type, cu_mpfr_rnd_t rnd) {
  cu_job job;
  cu_job_begin(&job, scope);
  return cu_job_result(&job, cu_job_convert(&job, cu_job_load(&job, a), type, rnd));
}

cu_array cu_filled(cu_scope *scope, cu_dtype type, cu_shape shape, cu_i64 value) {
  const cu_array result = cu_new(scope, type, shape);
  const cu_array constant = cu_fixed_integer(value);
  if (value != 0) {
    cu_assign(scope, &result, &constant, CU_MPFR_RNDN);
  } else if (result.layout.data) {
    CU_TRY(scope, scope->device->clear(scope->device, result.layout.data,
                                       cu_storage_bytes(type, result.layout.plane)));
  }
  return result;
}
