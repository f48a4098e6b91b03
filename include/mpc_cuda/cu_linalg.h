// Linear algebra on libmpc_cuda's arrays. See docs/linalg.md.
#ifndef MPC_CUDA_CU_LINALG_H
#define MPC_CUDA_CU_LINALG_H

#include "cu_array.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

// NumPy's matmul: of two vectors, a matrix and a vector, matrices, or batches of them. Each entry
// is the exact dot product, rounded once.
cu_array_status cu_array_matmul(cu_array **result, const cu_array *a, const cu_array *b,
                                cu_mpfr_rnd_t rnd);

// c = alpha p + beta c, where p is that product in the type of c. NULL is an alpha of 1 or a beta
// of 0.
cu_array_status cu_array_gemm(cu_array *c, const cu_array *alpha, const cu_array *a,
                              const cu_array *b, const cu_array *beta, cu_mpfr_rnd_t rnd);

// y = alpha x + y, rounded once.
cu_array_status cu_array_axpy(cu_array *y, const cu_array *alpha, const cu_array *x,
                              cu_mpfr_rnd_t rnd);

typedef enum { CU_NORM_1, CU_NORM_2, CU_NORM_MAX } cu_norm_kind;

// Of the elements along the axes, as one vector.
cu_array_status cu_array_norm(cu_array **result, cu_norm_kind kind, const cu_array *a,
                              cu_axes axes);

// The rows of a, in the int64 `order`, are L U. `factors` has U, and below it L without its ones.
cu_array_status cu_array_lu(cu_array **factors, cu_array **order, const cu_array *a);

// a = L L^H, from the lower triangle of a.
cu_array_status cu_array_cholesky(cu_array **lower, const cu_array *a);

// a = Q R, where Q has as many columns as the shorter side of a.
cu_array_status cu_array_qr(cu_array **q, cu_array **r, const cu_array *a);

typedef enum { CU_LOWER, CU_UPPER, CU_UNIT_LOWER, CU_UNIT_UPPER } cu_triangle_kind;

// Each finds x in a x = b, where b is a vector or a matrix.
cu_array_status cu_array_solve(cu_array **x, const cu_array *a, const cu_array *b);
cu_array_status cu_array_solve_triangular(cu_array **x, cu_triangle_kind part, const cu_array *a,
                                          const cu_array *b);

// For a of full rank; the shortest x if a is wider than high.
cu_array_status cu_array_least_squares(cu_array **x, const cu_array *a, const cu_array *b);

cu_array_status cu_array_inverse(cu_array **result, const cu_array *a);
cu_array_status cu_array_determinant(cu_array **result, const cu_array *a);

// The bytes that the calling thread's products may take for their work; 0 for the default.
void cu_array_set_workspace(size_t bytes);

// The calling thread's products and solvers call `report`, unless it is NULL, with the share of
// their work that is queued. It returns true to cancel the call, and must not call the library.
void cu_array_set_progress(bool (*report)(void *context, double share), void *context);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
