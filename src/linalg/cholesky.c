#include "linalg.h"

// Factors columns that start at the diagonal, and to which all earlier ones have been applied. What
// it leaves above the diagonal means nothing.
static void factor(cu_scope *scope, const cu_array *a) {
  const cu_i64 height = cu_length(a, 0);
  const cu_i64 width = cu_length(a, 1);
  if (width == 0 || !cu_scope_ok(scope)) {
    return;
  }
  const cu_i64 first = width > CU_PANEL_WIDTH ? cu_half_of(width) : 1;
  const cu_array columns = cu_submatrix(a, 0, height, 0, first);
  const cu_array left = cu_submatrix(a, first, height - first, 0, first);
  const cu_array mirror = cu_submatrix(a, first, width - first, 0, first);
  const cu_array rest = cu_submatrix(a, first, height - first, first, width - first);
  if (first == 1) {
    const cu_array corner = cu_submatrix(a, 0, 1, 0, 1);
    const cu_array pivot = cu_part(corner, 0);
    cu_job job;
    cu_job_begin(&job, scope);
    cu_job_store_apart(&job, &corner, CU_STEP(&job, sqrt, cu_job_load(&job, &pivot)));
    cu_divide(scope, &left, &pivot);
  } else {
    factor(scope, &columns);
  }
  cu_scope inner = cu_scope_within(scope);
  const cu_array top = cu_adjoint(&inner, &mirror);
  cu_subtract_product(&inner, &rest, &left, &top);
  scope->status = cu_scope_end(&inner);
  factor(scope, &rest);
}

cu_array_status cu_array_cholesky(cu_array **lower, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given_matrix(&scope, a, true);
  const int parts = cu_type_parts(x.layout.type);
  x = cu_converted(&scope, &x, cu_inexact(x.layout.type), CU_MPFR_RNDN);
  cu_expect_work((double)cu_array_size(&x) * (double)cu_length(&x, 0) * parts * parts / 4);
  factor(&scope, &x);
  const cu_i64 pivot = cu_first_bad_pivot(&scope, &x, true);
  CU_REQUIRE(&scope, pivot < 0, CU_ARRAY_SINGULAR,
             "the matrix is not positive definite: pivot %lld is not above zero", pivot);
  x = cu_triangle_of(&scope, &x, CU_LOWER);
  return cu_scope_yield(&scope, lower, &x);
}
