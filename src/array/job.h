// Builds one kernel's program, a step at a time, and launches it. A value is the index of the
// instruction that makes it.
#ifndef MPC_CUDA_ARRAY_JOB_H
#define MPC_CUDA_ARRAY_JOB_H

#include "views.h"

// The output, the inputs, and a fold's counter.
static constexpr int CU_JOB_ARRAYS = CU_ARRAY_INPUTS_MAX + 2;

typedef struct {
  cu_scope *scope;
  cu_program program;
  cu_array arrays[CU_JOB_ARRAYS];
  cu_i64 fold_strides[CU_JOB_ARRAYS];
  cu_launch launch;
} cu_job;

#define CU_INFERRED cu_dtype_of(CU_TYPE_INFERRED)

void cu_job_begin(cu_job *job, cu_scope *scope);

// Only adds an array, or a value; for the kernels that are not maps.
int cu_job_add_array(cu_job *job, const cu_array *a);
int cu_job_add_value(cu_job *job, cu_instruction instruction);

// Begins such a kernel, with a value of each type.
void cu_job_begin_special(cu_job *job, cu_scope *scope, cu_kernel_kind kind, const cu_array *target,
                          const cu_dtype *types, int count, cu_mpfr_rnd_t rnd);

// Adds an array whose last axis the kernel walks itself.
void cu_job_add_run(cu_job *job, const cu_array *run);

int cu_job_load(cu_job *job, const cu_array *a);
int cu_job_integer(cu_job *job, cu_i64 value);

// The element that lies `offset`, an int64 value, beyond the one that a load would take.
int cu_job_gather(cu_job *job, const cu_array *a, int offset);

int cu_job_step(cu_job *job, int operation, const int *operands, cu_mpfr_rnd_t rnd, cu_dtype type);

// To nearest, in a type that is given or inferred. The arguments after the operation are its
// operands.
#define CU_STEP_AS(job, type, name, ...) \
  cu_job_step(job, CU_OP_##name, (int[CU_OPERANDS_MAX]){__VA_ARGS__}, CU_MPFR_RNDN, type)
#define CU_STEP(job, name, ...) CU_STEP_AS(job, CU_INFERRED, name, __VA_ARGS__)

// The value itself if it has that type.
int cu_job_convert(cu_job *job, int value, cu_dtype type, cu_mpfr_rnd_t rnd);

cu_dtype cu_job_type(const cu_job *job, int value);

// The shape that the inputs broadcast to.
cu_shape cu_job_shape(cu_job *job);

// Each of these ends the job. The inputs broadcast to the target, and only with the first may any
// that one thread reads be written by another.
void cu_job_store(cu_job *job, const cu_array *target, int value);
void cu_job_store_apart(cu_job *job, const cu_array *target, int value);
void cu_job_scatter(cu_job *job, const cu_array *target, int value, int offset, cu_store_kind kind);
cu_array cu_job_result(cu_job *job, int value);

// Launches the program as it is, over the shape of array 0, to which the others are broadcast.
void cu_job_launch(cu_job *job);

// Folds the value along the last axis, which is not empty and disappears. The total has the given
// type. The order of the steps depends only on the shape.
cu_array cu_job_fold(cu_job *job, int value, int operation, cu_dtype type, cu_mpfr_rnd_t rnd);

// Whole jobs.
void cu_assign(cu_scope *scope, const cu_array *target, const cu_array *values, cu_mpfr_rnd_t rnd);
cu_array cu_converted(cu_scope *scope, const cu_array *a, cu_dtype type, cu_mpfr_rnd_t rnd);
cu_array cu_filled(cu_scope *scope, cu_dtype type, cu_shape shape, cu_i64 value);

#endif
