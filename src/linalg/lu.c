// LU with partial pivoting, and what stands on it. The host waits for no pivot.
#include "../kernels/pivots.h"
#include "linalg.h"

#define INT64 cu_dtype_of(CU_TYPE_INT64)

typedef struct {
  cu_array matrix;
  cu_array keys;  // of each column's pivot
} elimination;

// Swaps row j with the one that has the largest element of column j from there down.
static void bring_pivot_up(cu_scope *scope, const elimination *e, cu_i64 j) {
  const cu_i64 below = cu_length(&e->matrix, 0) - j;
  const cu_array column = cu_sliced(cu_picked(e->matrix, 1, j), 0, j, below, 1);
  const cu_array rows = cu_sliced(cu_positions((cu_shape){1, {j + below}}), 0, j, below, 1);
  const cu_array key = cu_picked(e->keys, 0, j);
  const cu_array keys = cu_with_axis(scope, key, 0, below);
  const cu_array row = cu_picked(e->matrix, 0, j);
  cu_job job;
  cu_job_begin(&job, scope);
  const int candidate =
      CU_STEP_AS(&job, INT64, pivot_key, cu_job_load(&job, &column), cu_job_load(&job, &rows));
  cu_job_scatter(&job, &keys, candidate, cu_job_integer(&job, 0), CU_STORE_LARGEST);
  cu_job_begin(&job, scope);
  const int pivot = CU_STEP(&job, bit_and, CU_STEP(&job, bit_not, cu_job_load(&job, &key)),
                            cu_job_integer(&job, CU_PIVOT_ROWS - 1));
  const int offset = CU_STEP(&job, fms, pivot, cu_job_integer(&job, e->matrix.layout.strides[0]),
                             cu_job_integer(&job, j * e->matrix.layout.strides[0]));
  const int element = cu_job_load(&job, &row);
  cu_job_gather(&job, &row, offset);
  cu_job_scatter(&job, &row, element, offset, CU_STORE_EXCHANGE);
}

// Factors `width` columns from j on, to which all earlier ones have been applied.
static void eliminate(cu_scope *scope, const elimination *e, cu_i64 j, cu_i64 width) {
  if (width == 0 || !cu_scope_ok(scope)) {
    return;
  }
  const cu_i64 first = width > CU_PANEL_WIDTH ? cu_half_of(width) : 1;
  const cu_i64 next = j + first;
  const cu_i64 below = cu_length(&e->matrix, 0) - next;
  const cu_array corner = cu_submatrix(&e->matrix, j, first, j, first);
  const cu_array left = cu_submatrix(&e->matrix, next, below, j, first);
  const cu_array top = cu_submatrix(&e->matrix, j, first, next, width - first);
  const cu_array rest = cu_submatrix(&e->matrix, next, below, next, width - first);
  if (first == 1) {
    bring_pivot_up(scope, e, j);
    cu_divide(scope, &left, &corner);
  } else {
    eliminate(scope, e, j, first);
    cu_solve_triangle(scope, CU_UNIT_LOWER, &corner, &top);
  }
  cu_subtract_product(scope, &rest, &left, &top);
  eliminate(scope, e, next, width - first);
}

typedef struct {
  cu_array factors, order;
  bool odd;
} decomposition;

static void find_order(cu_scope *scope, decomposition *d, const cu_array *keys) {
  const cu_i64 n = cu_length(keys, 0);
  cu_i64 *const order = calloc(2 * (size_t)n + 1, sizeof *order);
  CU_REQUIRE(scope, order, CU_ARRAY_NO_MEMORY, "out of host memory for %lld pivots", n);
  d->order = cu_new(scope, INT64, keys->layout.shape);
  if (order && cu_scope_ok(scope)) {
    cu_download(scope, order + n, keys, INT64);
    for (cu_i64 j = 0; j < n; j++) {
      order[j] = j;
    }
    for (cu_i64 j = 0; j < n && cu_scope_ok(scope); j++) {
      const cu_i64 pivot = ~order[n + j] & (CU_PIVOT_ROWS - 1);
      const cu_i64 displaced = order[j];
      order[j] = order[pivot];
      order[pivot] = displaced;
      d->odd ^= pivot != j;
    }
    CU_TRY(scope, scope->device->copy(scope->device, d->order.layout.data, order,
                                      (size_t)n * sizeof *order));
  }
  free(order);
}

// After a zero pivot the factors mean nothing. `sides` counts toward the expected work.
static decomposition decompose(cu_scope *scope, const cu_array *a, cu_dtype type, cu_i64 sides) {
  // No square array has CU_PIVOT_ROWS rows.
  const cu_shape row = {1, {cu_length(a, 0)}};
  const elimination e = {cu_converted(scope, a, type, CU_MPFR_RNDN),
                         cu_filled(scope, INT64, row, 0)};
  decomposition d = {.factors = e.matrix};
  cu_expect_work((double)cu_array_size(a) * ((double)row.sizes[0] / 3 + (double)sides) *
                 cu_type_parts(type) * cu_type_parts(type));
  eliminate(scope, &e, 0, row.sizes[0]);
  find_order(scope, &d, &e.keys);
  return d;
}

cu_array_status cu_array_lu(cu_array **factors, cu_array **order, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given_matrix(&scope, a, true);
  const decomposition d = decompose(&scope, &x, cu_inexact(x.layout.type), 0);
  cu_require_pivots(&scope, &d.factors);
  return cu_scope_yield_two(&scope, factors, &d.factors, order, &d.order);
}

cu_array_status cu_array_solve(cu_array **x, const cu_array *a, const cu_array *b) {
  cu_scope scope = cu_scope_begin();
  const cu_array matrix = cu_given_matrix(&scope, a, true);
  cu_array sides = cu_given_sides(&scope, &matrix, b);
  const decomposition d = decompose(&scope, &matrix, sides.layout.type, cu_length(&sides, 1));
  cu_require_pivots(&scope, &d.factors);
  if (cu_scope_ok(&scope)) {
    sides = cu_gathered_rows(&scope, &sides, &d.order);
    cu_solve_triangle(&scope, CU_UNIT_LOWER, &d.factors, &sides);
    cu_solve_triangle(&scope, CU_UPPER, &d.factors, &sides);
  }
  return cu_yield_solution(&scope, x, &sides, b);
}

cu_array_status cu_array_inverse(cu_array **result, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given_matrix(&scope, a, true);
  const cu_array identity =
      cu_identity(&scope, cu_dtype_of(CU_TYPE_BIT), cu_length(&x, 0), cu_length(&x, 0), 0);
  if (!cu_scope_ok(&scope)) {
    return cu_scope_yield(&scope, result, nullptr);
  }
  scope.status = cu_array_solve(result, a, &identity);
  return cu_scope_end(&scope);
}

cu_array_status cu_array_determinant(cu_array **result, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given_matrix(&scope, a, true);
  const cu_dtype type = cu_inexact(x.layout.type);
  const decomposition d = decompose(&scope, &x, type, 0);
  const bool singular = cu_first_bad_pivot(&scope, &d.factors, false) >= 0;
  cu_array determinant = cu_filled(&scope, type, (cu_shape){0}, !singular);
  if (!singular && cu_scope_ok(&scope) && cu_array_size(&x) != 0) {
    const cu_array pivots = cu_diagonal(d.factors, 0, 0, 1);
    cu_job job;
    cu_job_begin(&job, &scope);
    const cu_array product = cu_job_fold(&job, cu_job_load(&job, &pivots), CU_OP_mul,
                                         cu_widened(type, 64), CU_MPFR_RNDN);
    cu_job_begin(&job, &scope);
    determinant = cu_job_result(&job, CU_STEP_AS(&job, type, mul, cu_job_load(&job, &product),
                                                 cu_job_integer(&job, d.odd ? -1 : 1)));
  }
  return cu_scope_yield(&scope, result, &determinant);
}
