// QR by Householder reflections, gathered as Q = I - V T V^H in Elmroth and Gustavson's recursion.
#include "linalg.h"

typedef struct {
  cu_array v, t;
} reflections;

// Turns the column x into -phase |x| e, where phase is that of its first element, by v = x + phase
// |x| e.
static void reflect_column(cu_scope *scope, const cu_array *x, reflections h) {
  const cu_array adjoint = cu_adjoint(scope, x);
  const cu_dtype wide = cu_widened(x->layout.type, 0);
  // Squares could leave a machine type's range.
  const cu_array row = cu_converted(scope, &adjoint, wide, CU_MPFR_RNDN);
  const cu_array squares = cu_part(cu_product(scope, &row, x), 0);
  const cu_array head = cu_submatrix(x, 0, 1, 0, 1);
  const cu_array v_head = cu_submatrix(&h.v, 0, 1, 0, 1);
  cu_job job;
  cu_job_begin(&job, scope);
  const cu_array length = cu_job_result(&job, CU_STEP(&job, sqrt, cu_job_load(&job, &squares)));
  cu_job_begin(&job, scope);
  const cu_array size =
      cu_job_result(&job, CU_STEP_AS(&job, cu_type_part(wide), abs, cu_job_load(&job, &head)));

  // With v over |x| + |head|, T is 1 + |head| / |x|. A column of zeros is left alone.
  cu_job_begin(&job, scope);
  int norm = cu_job_load(&job, &length);
  int zero = cu_job_integer(&job, 0);
  int sum = CU_STEP(&job, add, norm, cu_job_load(&job, &size));
  cu_job_store_apart(
      &job, &h.t,
      CU_STEP(&job, where, CU_STEP(&job, equal, norm, zero), zero, CU_STEP(&job, div, sum, norm)));
  cu_job_begin(&job, scope);
  zero = cu_job_integer(&job, 0);
  sum = CU_STEP(&job, add, cu_job_load(&job, &length), cu_job_load(&job, &size));
  cu_job_store_apart(&job, &h.v,
                     CU_STEP(&job, where, CU_STEP(&job, equal, sum, zero), zero,
                             CU_STEP(&job, div, cu_job_load(&job, x), sum)));
  cu_job_begin(&job, scope);
  norm = cu_job_load(&job, &size);
  const int phase = CU_STEP(&job, div, cu_job_load(&job, &head), norm);
  cu_job_store_apart(&job, &v_head,
                     CU_STEP(&job, where, CU_STEP(&job, equal, norm, cu_job_integer(&job, 0)),
                             cu_job_integer(&job, 1), phase));
  cu_job_begin(&job, scope);
  cu_job_store_apart(
      &job, &head,
      CU_STEP(&job, neg,
              CU_STEP(&job, mul, cu_job_load(&job, &v_head), cu_job_load(&job, &length))));
}

// b = Q b, or Q^H b.
static void apply(cu_scope *outer, reflections h, bool adjoint, const cu_array *b) {
  cu_scope scope = cu_scope_within(outer);
  const cu_array v = cu_adjoint(&scope, &h.v);
  const cu_array t = adjoint ? cu_adjoint(&scope, &h.t) : h.t;
  const cu_array projections = cu_product(&scope, &v, b);
  const cu_array weights = cu_product(&scope, &t, &projections);
  cu_subtract_product(&scope, b, &h.v, &weights);
  outer->status = cu_scope_end(&scope);
}

// a is no wider than high. R takes the place of its upper triangle; V and T start as zeros.
static void factor(cu_scope *outer, const cu_array *a, reflections h) {
  const cu_i64 m = cu_length(a, 0);
  const cu_i64 n = cu_length(a, 1);
  const cu_i64 k = n / 2;
  if (n == 0 || !cu_scope_ok(outer)) {
    return;
  }
  cu_scope scope = cu_scope_within(outer);
  if (n == 1) {
    reflect_column(&scope, a, h);
  } else {
    const reflections first = {cu_submatrix(&h.v, 0, m, 0, k), cu_submatrix(&h.t, 0, k, 0, k)};
    const reflections second = {cu_submatrix(&h.v, k, m - k, k, n - k),
                                cu_submatrix(&h.t, k, n - k, k, n - k)};
    const cu_array blocks[] = {cu_submatrix(a, 0, m, 0, k), cu_submatrix(a, 0, m, k, n - k),
                               cu_submatrix(a, k, m - k, k, n - k),
                               cu_submatrix(&h.v, k, m - k, 0, k),
                               cu_submatrix(&h.t, 0, k, k, n - k)};
    factor(&scope, &blocks[0], first);
    apply(&scope, first, true, &blocks[1]);
    factor(&scope, &blocks[2], second);
    const cu_array v = cu_adjoint(&scope, &blocks[3]);
    const cu_array overlap = cu_product(&scope, &v, &second.v);
    const cu_array scaled = cu_product(&scope, &overlap, &second.t);
    cu_subtract_product(&scope, &blocks[4], &first.t, &scaled);
  }
  outer->status = cu_scope_end(&scope);
}

// Replaces a by a copy of that type with R in its upper triangle.
static reflections decompose(cu_scope *scope, cu_array *a, cu_dtype type) {
  const cu_i64 m = cu_length(a, 0);
  const cu_i64 n = cu_length(a, 1);
  const cu_i64 k = cu_min64(m, n);
  const reflections h = {cu_filled(scope, type, (cu_shape){2, {m, k}}, 0),
                         cu_filled(scope, type, (cu_shape){2, {k, k}}, 0)};
  cu_expect_work(3 * (double)cu_array_size(a) * (double)k * cu_type_parts(type) *
                 cu_type_parts(type));
  *a = cu_converted(scope, a, type, CU_MPFR_RNDN);
  const cu_array left = cu_submatrix(a, 0, m, 0, k);
  const cu_array right = cu_submatrix(a, 0, m, k, n - k);
  factor(scope, &left, h);
  apply(scope, h, true, &right);
  *a = cu_submatrix(a, 0, k, 0, n);
  return h;
}

cu_array_status cu_array_qr(cu_array **q, cu_array **r, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given_matrix(&scope, a, false);
  const reflections h = decompose(&scope, &x, cu_inexact(x.layout.type));
  const cu_array columns =
      cu_identity(&scope, x.layout.type, cu_length(&h.v, 0), cu_length(&h.v, 1), 0);
  apply(&scope, h, false, &columns);
  x = cu_triangle_of(&scope, &x, CU_UPPER);
  return cu_scope_yield_two(&scope, q, &columns, r, &x);
}

// R^-1 Q^H b; or, from the factors of a^H, Q R^-H b.
cu_array_status cu_array_least_squares(cu_array **x, const cu_array *a, const cu_array *b) {
  cu_scope scope = cu_scope_begin();
  cu_array r = cu_given_matrix(&scope, a, false);
  const cu_array sides = cu_given_sides(&scope, &r, b);
  const cu_shape shape = {2, {cu_length(&r, 1), cu_length(&sides, 1)}};
  const bool wide = cu_length(&r, 1) > cu_length(&r, 0);
  r = wide ? cu_adjoint(&scope, &r) : r;
  const reflections h = decompose(&scope, &r, sides.layout.type);
  cu_require_pivots(&scope, &r);
  cu_array solution = cu_submatrix(&sides, 0, cu_length(&r, 0), 0, shape.sizes[1]);
  if (wide) {
    r = cu_adjoint(&scope, &r);
    cu_solve_triangle(&scope, CU_LOWER, &r, &sides);
    solution = cu_filled(&scope, sides.layout.type, shape, 0);
    const cu_array top = cu_submatrix(&solution, 0, cu_length(&r, 0), 0, shape.sizes[1]);
    cu_assign(&scope, &top, &sides, CU_MPFR_RNDN);
    apply(&scope, h, false, &solution);
  } else {
    apply(&scope, h, true, &sides);
    cu_solve_triangle(&scope, CU_UPPER, &r, &solution);
    solution = cu_converted(&scope, &solution, solution.layout.type, CU_MPFR_RNDN);
  }
  return cu_yield_solution(&scope, x, &solution, b);
}
