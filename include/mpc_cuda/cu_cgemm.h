// Batches of complex matrix products in low precision, on plain pointers. Needs libmpc_cuda. See
// docs/cgemm.md.
#ifndef MPC_CUDA_CU_CGEMM_H
#define MPC_CUDA_CU_CGEMM_H

#include "cu_array.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// Left zero, this is interleaved parts, row by row, with no gaps. Distances count complex numbers
// or, if the parts are planar, real ones.
typedef struct {
  bool planar, column_major;
  bool conjugated, shared;  // for A and B; a shared matrix serves the whole batch
  cu_i64 leading;           // from one row, or column, to the next
  cu_i64 plane;             // from a real part to its imaginary part, if they are planar
  cu_i64 batch_stride;      // from one matrix to the next
} cu_cgemm_layout;

// A is m by k, B is k by n, and C is m by n.
typedef struct cu_cgemm_problem {
  cu_narrow_type input, output;
  cu_i64 batch, m, n, k;
  cu_cgemm_layout a, b, c;
} cu_cgemm_problem;

typedef struct cu_cgemm_factor {
  double re, im;
} cu_cgemm_factor;

typedef struct cu_cgemm_plan cu_cgemm_plan;

// For the calling thread's device.
cu_array_status cu_cgemm_create(cu_cgemm_plan **plan, const cu_cgemm_problem *problem);

// Copies A, B or both into the plan, in the form that the tensor cores take. NULL changes nothing.
cu_array_status cu_cgemm_prepare(cu_cgemm_plan *plan, const void *a, const void *b, void *stream);

// C = alpha A B + beta C. NULL stands for a prepared operand. With a beta of 0, C is not read.
cu_array_status cu_cgemm_run(const cu_cgemm_plan *plan, void *c, cu_cgemm_factor alpha,
                             const void *a, const void *b, cu_cgemm_factor beta, void *stream);

// Takes NULL too. Waits for the device if an operand was prepared.
void cu_cgemm_destroy(cu_cgemm_plan *plan);

// Number i is bit i % 32 of word i / 32, which is 1 for +1 and 0 for -1. Packing takes the sign
// bits of floating-point numbers, and clears the rest of the last word.
cu_array_status cu_cgemm_pack_bits(cu_u32 *words, const void *numbers, cu_narrow_type type,
                                   cu_i64 count, void *stream);
cu_array_status cu_cgemm_unpack_bits(void *numbers, cu_narrow_type type, const cu_u32 *words,
                                     cu_i64 count, void *stream);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
