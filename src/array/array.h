// Arrays inside the library: plain values, whose memory a scope keeps alive.
//
// After a scope's first failure, whatever takes the scope does nothing and returns some harmless
// array. So a public function is a straight line of steps, and looks at the status once.
#ifndef MPC_CUDA_ARRAY_ARRAY_H
#define MPC_CUDA_ARRAY_ARRAY_H

#include <stdatomic.h>

#include "../device/device.h"
#include "operations.h"

typedef struct cu_buffer {
  atomic_int holders;
  cu_device *device;
  void *owned;  // nullptr for the caller's memory
  struct cu_buffer *next_in_scope;
  void (*release)(void *context);  // of the caller's memory
  void *context;
} cu_buffer;

// With no buffer, an element is its own index, as an int64.
struct cu_array {
  cu_array_layout layout;
  cu_buffer *buffer;
};

typedef struct {
  cu_array_status status;
  cu_device *device;
  cu_buffer *buffers;
} cu_scope;

cu_scope cu_scope_begin();
cu_array_status cu_scope_end(cu_scope *scope);

// For temporaries that are to go before the outer scope ends.
static inline cu_scope cu_scope_within(const cu_scope *outer) {
  return (cu_scope){outer->status, outer->device, nullptr};
}

// Ends the scope, and hands the array out if nothing failed.
cu_array_status cu_scope_yield(cu_scope *scope, cu_array **result, const cu_array *a);

cu_array_status cu_scope_yield_two(cu_scope *scope, cu_array **first, const cu_array *a,
                                   cu_array **second, const cu_array *b);

static inline bool cu_scope_ok(const cu_scope *scope) { return scope->status == CU_ARRAY_OK; }

// Makes a call that returns a status, unless something has failed.
#define CU_TRY(scope, call) ((scope)->status = cu_scope_ok(scope) ? (call) : (scope)->status)
#define CU_REQUIRE(scope, condition, ...) \
  CU_TRY(scope, (condition) ? CU_ARRAY_OK : cu_refuse(__VA_ARGS__))

// A caller's array, type, rounding mode or axis, checked. An axis comes back counted from the
// front.
cu_array cu_given(cu_scope *scope, const cu_array *a);
cu_dtype cu_given_type(cu_scope *scope, cu_dtype type);
cu_mpfr_rnd_t cu_given_mode(cu_scope *scope, cu_mpfr_rnd_t rnd);
int cu_given_axis(cu_scope *scope, cu_i64 axis, int ndim);

// The axes in their order; each at most once.
cu_axes cu_given_axes(cu_scope *scope, cu_axes axes, int ndim);

// The shape if it is possible, else that of a scalar.
cu_shape cu_given_shape(cu_scope *scope, cu_shape shape);

cu_i64 cu_shape_size(const cu_shape *shape);

typedef struct {
  char text[24 * CU_ARRAY_DIMS_MAX];
} cu_shape_name;

cu_shape_name cu_name_of_shape(const cu_shape *shape);

// The index of each element in C order.
cu_array cu_positions(cu_shape shape);
cu_array cu_fixed_integer(cu_i64 value);

// With no values yet, in C order.
cu_array cu_new(cu_scope *scope, cu_dtype type, cu_shape shape);

// The bytes of an array in C order.
size_t cu_storage_bytes(cu_dtype type, cu_i64 count);

#endif
