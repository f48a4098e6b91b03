// What the parts of the low-precision product share.
#ifndef MPC_CUDA_CGEMM_PLAN_H
#define MPC_CUDA_CGEMM_PLAN_H

#include "../array/job.h"
#include "../kernels/narrow.h"
#include "mpc_cuda/cu_cgemm.h"

// An operand as the tensor cores take it: by matrix, line and number. Bits also have counts.
typedef struct {
  cu_array lines, counts;
} cu_packed;

// Matrices here are arrays of parts, with no data: by matrix, line and place in the line, and
// `plane` from a real part to its imaginary one. The result's lines lie along its memory, so if C
// is column-major the left operand is B.
struct cu_cgemm_plan {
  cu_narrow_type input, output;
  cu_array operands[2], result;
  bool conjugated[2], swapped;
  int doubled;    // the operand that is; see kernels/repack.h
  cu_scope kept;  // holds the prepared operands
  cu_packed prepared[2];
};

static inline bool cu_is_planar(const cu_array *matrix) { return matrix->layout.strides[2] == 1; }

// Whether the planes and lines of a matrix start, and the lines end, at multiples of `bytes`.
bool cu_lines_are_aligned(const cu_array *matrix, cu_narrow_type type, int bytes, bool ends);

// --- plan.c

cu_narrow_type cu_given_narrow(cu_scope *scope, cu_narrow_type type);
const char *cu_name_of_narrow(cu_narrow_type type);

// Checks a caller's pointer to numbers, of which there are some.
void cu_check_numbers(cu_scope *scope, const void *data, cu_narrow_type type, const char *name);

// --- pack.c

// Memory for an operand.
cu_packed cu_new_packed(cu_scope *scope, const cu_cgemm_plan *plan, int side);
void cu_pack(cu_scope *scope, const cu_cgemm_plan *plan, int side, const cu_packed *packed,
             const void *data);

// Begins a kernel that walks the target's axes in their order.
void cu_job_begin_narrow(cu_job *job, cu_scope *scope, cu_kernel_kind kind, const cu_array *target,
                         int option);

#endif
