#include "views.h"

#include "job.h"

cu_array cu_sliced(cu_array a, int axis, cu_i64 start, cu_i64 count, cu_i64 step) {
  a.layout.offset += count > 0 ? start * a.layout.strides[axis] : 0;
  a.layout.strides[axis] *= count > 1 ? step : 1;
  a.layout.shape.sizes[axis] = count;
  return a;
}

cu_array cu_picked(cu_array a, int axis, cu_i64 position) {
  a = cu_sliced(a, axis, position, 1, 1);
  a = cu_ndim(&a) > 0 ? cu_axis_moved(&a, axis, cu_ndim(&a) - 1) : a;
  a.layout.shape.ndim -= cu_ndim(&a) > 0;
  return a;
}

cu_array cu_with_axis(cu_scope *scope, cu_array a, int axis, cu_i64 size) {
  const int last = cu_ndim(&a);
  if (CU_REQUIRE(scope, last < CU_ARRAY_DIMS_MAX, CU_ARRAY_PAST_LIMIT,
                 "this needs more than the limit of %d dimensions",
                 CU_ARRAY_DIMS_MAX) != CU_ARRAY_OK) {
    return a;
  }
  a.layout.shape.sizes[a.layout.shape.ndim++] = size;
  a.layout.strides[last] = 0;
  return cu_axis_moved(&a, last, axis);
}

cu_array cu_permuted(const cu_array *a, const cu_axes *order) {
  cu_array view = *a;
  for (int i = 0; i < order->ndim; i++) {
    view.layout.shape.sizes[i] = a->layout.shape.sizes[order->sizes[i]];
    view.layout.strides[i] = a->layout.strides[order->sizes[i]];
  }
  return view;
}

cu_array cu_axis_moved(const cu_array *a, int from, int to) {
  cu_axes order = {cu_ndim(a), {0}};
  for (int i = 0; i < order.ndim; i++) {
    const int other = i - (i > to);
    order.sizes[i] = i == to ? from : other + (other >= from);
  }
  return cu_permuted(a, &order);
}

cu_array cu_part(cu_array a, int part) {
  cu_array_layout *const layout = &a.layout;
  if (cu_type_has_planes(layout->type)) {
    layout->data =
        layout->data ? (cu_u32 *)layout->data + part * cu_type_planes(layout->type) * layout->plane
                     : nullptr;
  } else if (cu_type_is_complex(layout->type)) {
    layout->offset = 2 * layout->offset + part;
    for (int i = 0; i < layout->shape.ndim; i++) {
      layout->strides[i] *= 2;
    }
  }
  layout->type = cu_type_part(layout->type);
  return a;
}

void cu_broadcast_shapes(cu_scope *scope, cu_shape *common, const cu_shape *shape) {
  cu_shape merged = shape->ndim > common->ndim ? *shape : *common;
  for (int i = 1; i <= cu_min(shape->ndim, common->ndim); i++) {
    const cu_i64 a = common->sizes[common->ndim - i];
    const cu_i64 b = shape->sizes[shape->ndim - i];
    CU_REQUIRE(scope, a == b || a == 1 || b == 1, CU_ARRAY_BAD_SHAPE,
               "the shapes %s and %s do not broadcast together", cu_name_of_shape(common).text,
               cu_name_of_shape(shape).text);
    merged.sizes[merged.ndim - i] = a == 1 ? b : a;
  }
  *common = merged;
}

cu_array cu_broadcast(cu_scope *scope, const cu_array *a, const cu_shape *shape) {
  cu_array view = *a;
  bool fits = true;
  view.layout.shape = *shape;
  for (int i = 1; i <= cu_max(cu_ndim(a), shape->ndim); i++) {
    const cu_i64 size = i <= cu_ndim(a) ? cu_length(a, cu_ndim(a) - i) : 1;
    fits &= size == 1 || (i <= shape->ndim && size == shape->sizes[shape->ndim - i]);
    if (i <= shape->ndim) {
      view.layout.strides[shape->ndim - i] = size == 1 ? 0 : a->layout.strides[cu_ndim(a) - i];
    }
  }
  CU_REQUIRE(scope, fits, CU_ARRAY_BAD_SHAPE, "the shape %s does not broadcast to %s",
             cu_name_of_shape(&a->layout.shape).text, cu_name_of_shape(shape).text);
  return view;
}

// From the last axis back, deals each run of evenly spaced elements out to the new axes.
static bool find_strides(cu_array *view, const cu_array *a) {
  int axis = cu_ndim(a) - 1;
  cu_i64 left = 1;
  cu_i64 stride = 1;
  for (int i = cu_ndim(view) - 1; i >= 0; i--) {
    const cu_i64 size = cu_length(view, i);
    for (; left % size != 0; axis--) {
      stride = left == 1 ? a->layout.strides[axis] : stride;
      if (cu_length(a, axis) != 1 && a->layout.strides[axis] != stride * left) {
        return false;
      }
      left *= cu_length(a, axis);
    }
    view->layout.strides[i] = stride;
    stride *= size;
    left /= size;
  }
  return true;
}

cu_array cu_reshaped(cu_scope *scope, const cu_array *a, cu_shape shape) {
  cu_array view = *a;
  view.layout.shape = shape;
  if (!cu_scope_ok(scope) || cu_array_size(a) == 0) {
    memcpy(view.layout.strides, cu_positions(shape).layout.strides, sizeof view.layout.strides);
  } else if (!find_strides(&view, a)) {
    const cu_array copy = cu_converted(scope, a, a->layout.type, CU_MPFR_RNDN);
    view = cu_positions(shape);
    view.layout.type = copy.layout.type;
    view.layout.data = copy.layout.data;
    view.buffer = copy.buffer;
  }
  return view;
}

cu_array_status cu_array_reshape(cu_array **result, const cu_array *a, cu_shape shape) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  cu_shape known = shape;
  int open = -1;
  for (int i = 0; i < cu_min(shape.ndim, CU_ARRAY_DIMS_MAX) && open < 0; i++) {
    open = shape.sizes[i] == -1 ? i : open;
    known.sizes[i] = i == open ? 1 : shape.sizes[i];
  }
  known = cu_given_shape(&scope, known);
  const cu_i64 size = cu_shape_size(&known);
  if (open >= 0 && size != 0) {
    known.sizes[open] = cu_array_size(&x) / size;
  }
  CU_REQUIRE(&scope, cu_shape_size(&known) == cu_array_size(&x) && (open < 0 || size != 0),
             CU_ARRAY_BAD_SHAPE, "the shape %s cannot become %s",
             cu_name_of_shape(&x.layout.shape).text, cu_name_of_shape(&shape).text);
  x = cu_reshaped(&scope, &x, known);
  return cu_scope_yield(&scope, result, &x);
}

cu_array_status cu_array_transpose(cu_array **result, const cu_array *a, cu_axes order) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  cu_axes axes = cu_given_axes(&scope, order, cu_ndim(&x));
  CU_REQUIRE(&scope, axes.ndim == cu_ndim(&x), CU_ARRAY_BAD_INDEX,
             "%d axes are named, of %d dimensions", axes.ndim, cu_ndim(&x));
  for (int i = 0; i < axes.ndim && order.ndim == -1; i++) {
    axes.sizes[i] = axes.ndim - 1 - i;
  }
  x = cu_permuted(&x, &axes);
  return cu_scope_yield(&scope, result, &x);
}

cu_array cu_diagonal(cu_array a, cu_i64 diagonal, int rows, int columns) {
  const cu_i64 row = -cu_min64(cu_max64(diagonal, -cu_length(&a, rows)), 0);
  const cu_i64 column = cu_max64(diagonal, 0);
  const cu_i64 count =
      cu_max64(cu_min64(cu_length(&a, rows) - row, cu_length(&a, columns) - column), 0);
  a = cu_sliced(cu_sliced(a, rows, row, count, 1), columns, column, count, 1);
  a.layout.strides[rows] += a.layout.strides[columns];
  a = cu_picked(a, columns, 0);
  return cu_axis_moved(&a, rows - (rows > columns), cu_ndim(&a) - 1);
}

cu_array_status cu_array_diagonal(cu_array **result, const cu_array *a, cu_i64 diagonal,
                                  int first_axis, int second_axis) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  const cu_axes axes = cu_given_axes(&scope, (cu_axes){2, {first_axis, second_axis}}, cu_ndim(&x));
  x = cu_scope_ok(&scope) ? cu_diagonal(x, diagonal, (int)axes.sizes[0], (int)axes.sizes[1]) : x;
  return cu_scope_yield(&scope, result, &x);
}

cu_array_status cu_array_broadcast(cu_array **result, const cu_array *a, cu_shape shape) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  shape = cu_given_shape(&scope, shape);
  x = cu_broadcast(&scope, &x, &shape);
  return cu_scope_yield(&scope, result, &x);
}

cu_array_status cu_array_real(cu_array **result, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_part(cu_given(&scope, a), 0);
  return cu_scope_yield(&scope, result, &x);
}

// Of a real array, one zero that is broadcast.
cu_array_status cu_array_imag(cu_array **result, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  if (cu_type_is_complex(x.layout.type)) {
    x = cu_part(x, 1);
  } else {
    const cu_array zero = cu_filled(&scope, x.layout.type, (cu_shape){0}, 0);
    x = cu_broadcast(&scope, &zero, &x.layout.shape);
  }
  return cu_scope_yield(&scope, result, &x);
}
