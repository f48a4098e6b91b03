// Scopes, checks of what callers give, and the life of an array.
#include "array.h"

// Small enough that no index or byte count overflows, and that each part has a random stream.
static constexpr int SIZE_MAX_BITS = 39;

static void let_go(cu_buffer *buffer) {
  if (buffer && atomic_fetch_sub(&buffer->holders, 1) == 1) {
    if (buffer->owned) {
      buffer->device->release(buffer->device, buffer->owned);
    } else if (buffer->release) {
      buffer->device->drain(buffer->device);
      buffer->release(buffer->context);
    }
    free(buffer);
  }
}

cu_scope cu_scope_begin() {
  cu_scope scope = {CU_ARRAY_OK, nullptr, nullptr};
  scope.status = cu_device_current(&scope.device);
  return scope;
}

cu_array_status cu_scope_end(cu_scope *scope) {
  while (scope->buffers) {
    cu_buffer *const buffer = scope->buffers;
    scope->buffers = buffer->next_in_scope;
    let_go(buffer);
  }
  return scope->status;
}

cu_array_status cu_scope_yield(cu_scope *scope, cu_array **result, const cu_array *a) {
  CU_REQUIRE(scope, result, CU_ARRAY_BAD_VALUE, "the place for the result is NULL");
  cu_array *const handle = cu_scope_ok(scope) ? malloc(sizeof *handle) : nullptr;
  CU_REQUIRE(scope, handle, CU_ARRAY_NO_MEMORY, "out of host memory for an array");
  if (handle) {
    *handle = *a;
    atomic_fetch_add(&a->buffer->holders, 1);
  }
  if (result) {
    *result = handle;
  }
  return cu_scope_end(scope);
}

cu_array_status cu_scope_yield_two(cu_scope *scope, cu_array **first, const cu_array *a,
                                   cu_array **second, const cu_array *b) {
  cu_scope inner = cu_scope_within(scope);
  scope->status = cu_scope_yield(&inner, first, a);
  if (cu_scope_yield(scope, second, b) != CU_ARRAY_OK && first) {
    cu_array_free(*first);
    *first = nullptr;
  }
  return scope->status;
}

void cu_array_free(cu_array *a) {
  let_go(a ? a->buffer : nullptr);
  free(a);
}

const cu_array_layout *cu_array_layout_of(const cu_array *a) { return a ? &a->layout : nullptr; }
cu_i64 cu_array_size(const cu_array *a) { return a ? cu_shape_size(&a->layout.shape) : 0; }

int cu_array_gpu_of(const cu_array *a) {
  const cu_device *const device = a ? a->buffer->device : cu_scope_begin().device;
  return device ? device->number : -1;
}

cu_array cu_given(cu_scope *scope, const cu_array *a) {
  CU_REQUIRE(scope, a, CU_ARRAY_BAD_VALUE, "an array is NULL, perhaps from a call that failed");
  CU_REQUIRE(scope, a->buffer->device == scope->device, CU_ARRAY_DEVICE_ERROR,
             "an array is on another device than the calling thread's");
  return a ? *a : cu_fixed_integer(0);
}

cu_dtype cu_given_type(cu_scope *scope, cu_dtype type) {
  return CU_TRY(scope, cu_check_type(&type)) == CU_ARRAY_OK ? type : cu_dtype_of(CU_TYPE_FLOAT64);
}

cu_mpfr_rnd_t cu_given_mode(cu_scope *scope, cu_mpfr_rnd_t rnd) {
  CU_REQUIRE(scope, (unsigned)rnd <= CU_MPFR_RNDF, CU_ARRAY_BAD_VALUE,
             "%d is no rounding mode; use CU_MPFR_RNDN, RNDZ, RNDU, RNDD or RNDA", rnd);
  return rnd == CU_MPFR_RNDF ? CU_MPFR_RNDN : rnd;
}

int cu_given_axis(cu_scope *scope, cu_i64 axis, int ndim) {
  CU_REQUIRE(scope, axis >= -ndim && axis < ndim, CU_ARRAY_BAD_INDEX,
             "axis %lld is out of range for %d dimensions", axis, ndim);
  return cu_scope_ok(scope) ? (int)(axis < 0 ? axis + ndim : axis) : 0;
}

cu_axes cu_given_axes(cu_scope *scope, cu_axes axes, int ndim) {
  const bool all = axes.ndim == -1;
  unsigned seen = 0;
  CU_REQUIRE(scope, axes.ndim >= -1 && axes.ndim <= ndim, CU_ARRAY_BAD_INDEX,
             "%d axes are named, of %d dimensions", axes.ndim, ndim);
  axes.ndim = all ? ndim : axes.ndim;
  for (int i = 0; i < axes.ndim && cu_scope_ok(scope); i++) {
    const int axis = all ? i : cu_given_axis(scope, axes.sizes[i], ndim);
    CU_REQUIRE(scope, !(seen >> axis & 1), CU_ARRAY_BAD_INDEX, "axis %d is named twice", axis);
    seen |= 1U << axis;
    axes.sizes[i] = axis;
  }
  axes.ndim = cu_scope_ok(scope) ? axes.ndim : 0;
  return axes;
}

cu_shape cu_given_shape(cu_scope *scope, cu_shape shape) {
  CU_REQUIRE(scope, (unsigned)shape.ndim <= CU_ARRAY_DIMS_MAX, CU_ARRAY_BAD_SHAPE,
             "%d dimensions are out of range; use 0 to %d", shape.ndim, CU_ARRAY_DIMS_MAX);
  double size = 1;
  for (int i = 0; i < shape.ndim && cu_scope_ok(scope); i++) {
    CU_REQUIRE(scope, shape.sizes[i] >= 0, CU_ARRAY_BAD_SHAPE, "the shape %s has a negative size",
               cu_name_of_shape(&shape).text);
    size *= (double)cu_max64(shape.sizes[i], 1);
  }
  CU_REQUIRE(scope, size <= (double)(1LL << SIZE_MAX_BITS), CU_ARRAY_PAST_LIMIT,
             "the shape %s is beyond the limit of 2^%d elements", cu_name_of_shape(&shape).text,
             SIZE_MAX_BITS);
  shape.ndim = cu_scope_ok(scope) ? shape.ndim : 0;
  return shape;
}

cu_i64 cu_shape_size(const cu_shape *shape) {
  cu_i64 size = 1;
  for (int i = 0; i < shape->ndim; i++) {
    size *= shape->sizes[i];
  }
  return size;
}

cu_i64 cu_shape_elements(cu_shape shape) {
  cu_scope scope = {.status = CU_ARRAY_OK};
  shape = cu_given_shape(&scope, shape);
  return cu_scope_ok(&scope) ? cu_shape_size(&shape) : 0;
}

cu_shape_name cu_name_of_shape(const cu_shape *shape) {
  cu_shape_name name = {"("};
  size_t length = 1;
  for (int i = 0; i < shape->ndim; i++) {
    length += (size_t)snprintf(name.text + length, sizeof name.text - length,
                               i == 0 ? "%lld" : ", %lld", shape->sizes[i]);
  }
  name.text[length] = ')';
  return name;
}

cu_array cu_positions(cu_shape shape) {
  cu_array a = {.layout = {.type = {CU_TYPE_INT64, 0}, .shape = shape, .plane = 1}};
  for (int i = shape.ndim - 1; i >= 0; i--) {
    a.layout.strides[i] = a.layout.plane;
    a.layout.plane *= cu_max64(shape.sizes[i], 1);
  }
  a.layout.plane = cu_shape_size(&shape);
  return a;
}

cu_array cu_fixed_integer(cu_i64 value) {
  return (cu_array){.layout = {.type = {CU_TYPE_INT64, 0}, .offset = value}};
}

size_t cu_storage_bytes(cu_dtype type, cu_i64 count) {
  const int part = cu_type_has_planes(type) ? 4 * cu_type_planes(type) : cu_type_bytes(type);
  return type.kind == CU_TYPE_BIT ? (size_t)(count + 31) / 32 * 4
                                  : (size_t)count * (size_t)(part * cu_type_parts(type));
}

static cu_buffer *new_buffer(cu_scope *scope) {
  cu_buffer *const buffer = cu_scope_ok(scope) ? malloc(sizeof *buffer) : nullptr;
  CU_REQUIRE(scope, buffer, CU_ARRAY_NO_MEMORY, "out of host memory for an array");
  if (buffer) {
    *buffer = (cu_buffer){1, scope->device, nullptr, .next_in_scope = scope->buffers};
    scope->buffers = buffer;
  }
  return buffer;
}

cu_array cu_new(cu_scope *scope, cu_dtype type, cu_shape shape) {
  cu_array a = cu_positions(cu_given_shape(scope, shape));
  const size_t bytes = cu_storage_bytes(type, a.layout.plane);
  a.layout.type = type;
  a.buffer = new_buffer(scope);
  if (a.buffer && bytes != 0 &&
      CU_TRY(scope, scope->device->allocate(scope->device, &a.layout.data, bytes)) == CU_ARRAY_OK) {
    a.buffer->owned = a.layout.data;
  }
  return a;
}

cu_array_status cu_array_wrap(cu_array **result, const cu_array_layout *layout) {
  cu_scope scope = cu_scope_begin();
  CU_REQUIRE(&scope, layout, CU_ARRAY_BAD_VALUE, "the layout is NULL");
  cu_array a = {layout ? *layout : cu_fixed_integer(0).layout, new_buffer(&scope)};
  const cu_dtype type = a.layout.type = cu_given_type(&scope, a.layout.type);
  const size_t alignment =
      cu_type_has_planes(type) || type.kind == CU_TYPE_BIT ? 4 : (size_t)cu_type_bytes(type);
  a.layout.shape = cu_given_shape(&scope, a.layout.shape);
  CU_REQUIRE(&scope,
             cu_array_size(&a) == 0 || (a.layout.data && (size_t)a.layout.data % alignment == 0),
             CU_ARRAY_BAD_VALUE,
             "the data of %s elements must be at a multiple of %zu bytes, and not NULL",
             cu_name_of_type(type).text, alignment);
  CU_REQUIRE(&scope, !cu_type_has_planes(type) || cu_array_size(&a) == 0 || a.layout.plane > 0,
             CU_ARRAY_BAD_VALUE, "limb-major elements need the words in a plane, but it is %lld",
             a.layout.plane);
  return cu_scope_yield(&scope, result, &a);
}

cu_array_status cu_array_adopt(cu_array **result, const cu_array_layout *layout,
                               void (*release)(void *context), void *context) {
  const cu_array_status status = cu_array_wrap(result, layout);
  if (status == CU_ARRAY_OK) {
    (*result)->buffer->release = release;
    (*result)->buffer->context = context;
  }
  return status;
}
