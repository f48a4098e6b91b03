// What the parts of the linear algebra take from each other.
#ifndef MPC_CUDA_LINALG_LINALG_H
#define MPC_CUDA_LINALG_LINALG_H

#include "../array/parts.h"
#include "mpc_cuda/cu_linalg.h"

static inline cu_array cu_submatrix(const cu_array *a, cu_i64 row, cu_i64 rows, cu_i64 column,
                                    cu_i64 columns) {
  return cu_sliced(cu_sliced(*a, 0, row, rows, 1), 1, column, columns, 1);
}

static inline cu_array cu_transposed(const cu_array *a) {
  return cu_axis_moved(a, cu_ndim(a) - 1, cu_ndim(a) - 2);
}

// --- progress.c. Work is counted in multiply-adds.

void cu_expect_work(double work);
void cu_advance(cu_scope *scope, double work);
size_t cu_workspace(const cu_scope *scope);

// --- by_residues.c and product.c. No target overlaps an operand.

// targets[i] = lefts[i] right^T, all real. Two are the parts of a complex product (x + iy)(u + iv):
// the left rows are then [x, -y] and [y, x], and the right ones [u, v], all in C order.
typedef struct {
  int parts;
  cu_array targets[2], lefts[2], right;
} cu_real_products;

// For matrices; by dot products where residues leave an entry open. Returns false if there are too
// few moduli, or too little memory.
bool cu_multiply_by_residues(cu_scope *outer, const cu_real_products *given, cu_mpfr_rnd_t rnd);

// The bytes that a dot product of two such rows takes.
size_t cu_dot_bytes(const cu_array *target, const cu_array *a, const cu_array *b);

// a b for matrices, to nearest in the type of a.
cu_array cu_product(cu_scope *scope, const cu_array *a, const cu_array *b);

// --- triangular.c

// Solvers go column by column up to this width.
static constexpr int CU_PANEL_WIDTH = 16;

// Where to split more than a panel.
static inline cu_i64 cu_half_of(cu_i64 n) { return cu_multiple_above(n / 2, CU_PANEL_WIDTH); }

// A caller's matrix.
cu_array cu_given_matrix(cu_scope *scope, const cu_array *a, bool square);

// A copy of the caller's b in a x = b, as a matrix of the type of x.
cu_array cu_given_sides(cu_scope *scope, const cu_array *a, const cu_array *b);

// Ends the scope with x, as a vector if b is one.
cu_array_status cu_yield_solution(cu_scope *scope, cu_array **result, const cu_array *x,
                                  const cu_array *b);

// The conjugate transpose; a view if a is real.
cu_array cu_adjoint(cu_scope *scope, const cu_array *a);

// c -= a b.
void cu_subtract_product(cu_scope *outer, const cu_array *c, const cu_array *a, const cu_array *b);

// a /= divisor, which overlaps no element of a.
void cu_divide(cu_scope *scope, const cu_array *a, const cu_array *divisor);

// A copy with zeros outside the lower or upper triangle.
cu_array cu_triangle_of(cu_scope *scope, const cu_array *a, cu_triangle_kind part);

// The first place on the diagonal with a zero or, if `positive`, with no positive real part; else
// -1.
cu_i64 cu_first_bad_pivot(cu_scope *scope, const cu_array *a, bool positive);
void cu_require_pivots(cu_scope *scope, const cu_array *a);

// b = a^-1 b.
void cu_solve_triangle(cu_scope *scope, cu_triangle_kind part, const cu_array *a,
                       const cu_array *b);

#endif
