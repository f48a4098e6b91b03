// Sorting along an axis; see kernels/merge.h.
#include "job.h"

// A key and an index take the place of this type's parts.
#define PAIR cu_dtype_of(CU_TYPE_COMPLEX128)

static void merge_runs(cu_scope *scope, const cu_array *to, const cu_array *from,
                       const cu_array *rows, cu_i64 run) {
  cu_job job;
  cu_job_begin(&job, scope);
  job.program.shape.kind = CU_KERNEL_MERGE;
  job.arrays[0] = *to;
  cu_job_add_array(&job, from);
  cu_job_load(&job, rows);
  cu_job_add_value(&job, job.program.instructions[0]);
  job.launch.length = cu_length(rows, cu_ndim(rows) - 1);
  job.launch.step = run;
  cu_job_launch(&job);
}

// The positions that sort each row of an array in C order.
static cu_array order_of(cu_scope *scope, const cu_array *rows) {
  const cu_i64 length = cu_length(rows, cu_ndim(rows) - 1);
  const cu_array positions = cu_positions((cu_shape){1, {length}});
  cu_job job;
  cu_job_begin(&job, scope);
  cu_array pairs[2] = {cu_job_result(&job, CU_STEP_AS(&job, PAIR, sort_key, cu_job_load(&job, rows),
                                                      cu_job_load(&job, &positions))),
                       cu_new(scope, PAIR, rows->layout.shape)};
  int current = 0;
  for (cu_i64 run = 1; run < length; run *= 2, current ^= 1) {
    merge_runs(scope, &pairs[!current], &pairs[current], rows, run);
  }
  cu_array order = cu_part(pairs[current], 1);
  order.layout.type = cu_dtype_of(CU_TYPE_INT64);
  return order;
}

static cu_array_status sort(cu_array **result, const cu_array *a, int axis, bool positions) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  axis = cu_given_axis(&scope, axis, cu_ndim(&x));
  const int last = cu_ndim(&x) - 1;
  const cu_array moved = cu_axis_moved(&x, axis, last);
  cu_array rows = cu_converted(&scope, &moved, x.layout.type, CU_MPFR_RNDN);
  if (cu_scope_ok(&scope)) {
    cu_array order = order_of(&scope, &rows);
    order = cu_axis_moved(&order, last, axis);
    rows.layout.strides[last] = 0;
    rows = cu_axis_moved(&rows, last, axis);
    cu_job job;
    cu_job_begin(&job, &scope);
    const int position = cu_job_load(&job, &order);
    x = cu_job_result(&job, positions ? position : cu_job_gather(&job, &rows, position));
  }
  return cu_scope_yield(&scope, result, &x);
}

cu_array_status cu_array_sort(cu_array **result, const cu_array *a, int axis) {
  return sort(result, a, axis, false);
}
cu_array_status cu_array_argsort(cu_array **result, const cu_array *a, int axis) {
  return sort(result, a, axis, true);
}
