// N-dimensional arrays of any precision, on the GPU or the CPU. Unlike the other headers, this one
// needs libmpc_cuda. See docs/arrays.md.
//
// A function that makes an array stores it in *result, for cu_array_free, or stores NULL and
// returns the failure.
#ifndef MPC_CUDA_CU_ARRAY_H
#define MPC_CUDA_CU_ARRAY_H

#include "api/mpc_number.h"
#include "array_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct cu_array cu_array;

typedef enum {
  CU_ARRAY_OK,
  CU_ARRAY_BAD_SHAPE,
  CU_ARRAY_BAD_INDEX,
  CU_ARRAY_BAD_TYPE,
  CU_ARRAY_BAD_VALUE,
  CU_ARRAY_PAST_LIMIT,
  CU_ARRAY_NO_MEMORY,
  CU_ARRAY_DEVICE_ERROR,
  CU_ARRAY_SINGULAR,
  CU_ARRAY_CANCELLED
} cu_array_status;

// As "0.1.0".
const char *mpc_cuda_library_version(void);

// Why the calling thread's last failed call failed.
const char *cu_array_message(void);

typedef enum { CU_BACKEND_CPU, CU_BACKEND_GPU } cu_backend;

cu_array_status cu_array_backend(cu_backend *backend);

// The GPUs that the back end can use. A thread's is that of CUDA's runtime, at first number 0.
int cu_array_gpu_count(void);
cu_array_status cu_array_use_gpu(int number);

// The number of the array's GPU or, for NULL, of the calling thread's; -1 if there is none.
int cu_array_gpu_of(const cu_array *a);

// The calling thread asks `interrupted`, unless it is NULL, while it computes or waits. True ends
// the call with CU_ARRAY_CANCELLED, and its target may then be partly written.
void cu_array_set_interrupt(bool (*interrupted)(void));

// The cudaStream_t or CUstream of the calling thread's later calls; at first the default stream.
void cu_array_set_stream(void *stream);

// Waits for that stream, and reports any failure of the kernels on it.
cu_array_status cu_array_synchronize(void);

typedef struct cu_shape {
  int ndim;
  cu_i64 sizes[CU_ARRAY_DIMS_MAX];
} cu_shape;

// 0 if no array can have the shape.
cu_i64 cu_shape_elements(cu_shape shape);

// A list of axes, which count from the end if they are negative. A length of -1 is all of them.
typedef cu_shape cu_axes;

// Element (i, j, ...) is the one at index offset + i strides[0] + j strides[1] + ... of `data`,
// which is an array of the machine type, of bits in 32-bit words, or of 32-bit words in limb-major
// order with `plane` words from one word of a number to its next.
typedef struct cu_array_layout {
  cu_dtype type;
  cu_shape shape;
  cu_i64 strides[CU_ARRAY_DIMS_MAX];
  void *data;
  cu_i64 offset, plane;
} cu_array_layout;

const cu_array_layout *cu_array_layout_of(const cu_array *a);
cu_i64 cu_array_size(const cu_array *a);

// Takes NULL too. The elements last as long as any view of them.
void cu_array_free(cu_array *a);

// --- Creation. A scalar is an array of no dimensions.

cu_array_status cu_array_zeros(cu_array **result, cu_dtype type, cu_shape shape);
cu_array_status cu_array_full(cu_array **result, cu_dtype type, cu_shape shape,
                              const cu_array *value);
cu_array_status cu_array_eye(cu_array **result, cu_dtype type, cu_i64 rows, cu_i64 columns,
                             cu_i64 diagonal);
cu_array_status cu_array_arange(cu_array **result, cu_dtype type, const cu_array *start,
                                const cu_array *stop, const cu_array *step);
cu_array_status cu_array_linspace(cu_array **result, cu_dtype type, const cu_array *start,
                                  const cu_array *stop, cu_i64 count, bool with_stop);
cu_array_status cu_array_uniform(cu_array **result, cu_dtype type, cu_shape shape, cu_u64 seed);
cu_array_status cu_array_normal(cu_array **result, cu_dtype type, cu_shape shape, cu_u64 seed);

// --- In and out. Elements are in C order; whatever reads an array waits for it.

// An array over the caller's memory, which is on the device if the back end is the GPU.
cu_array_status cu_array_wrap(cu_array **result, const cu_array_layout *layout);

// The same, but calls release(context) once nothing uses the memory; not if it fails.
cu_array_status cu_array_adopt(cu_array **result, const cu_array_layout *layout,
                               void (*release)(void *context), void *context);

// In a host buffer a bit takes a byte, and real and complex numbers are limb-major.
size_t cu_array_host_bytes(cu_dtype type, cu_i64 count);
cu_array_status cu_array_from_host(cu_array **result, cu_dtype type, cu_shape shape,
                                   const void *buffer);
cu_array_status cu_array_to_host(void *buffer, const cu_array *a);

cu_array_status cu_array_scalar(cu_array **result, cu_dtype type, const char *text);
cu_array_status cu_array_from_strings(cu_array **result, cu_dtype type, cu_shape shape,
                                      const char *const *texts);

// In place of a count of digits: just enough for each number to be read back; exactly, as "%a".
enum { CU_DIGITS_FEW = -1, CU_DIGITS_HEXADECIMAL = -2 };

// *texts is one block, for `free`. With 0 digits, each has enough to be read back.
cu_array_status cu_array_to_strings(char ***texts, const cu_array *a, int digits);

// Each number is rounded to nearest, to the array's type or to its own precision.
cu_array_status cu_array_from_mpfr(cu_array **result, cu_dtype type, cu_shape shape,
                                   const cu_mpfr_struct *numbers);
cu_array_status cu_array_from_mpc(cu_array **result, cu_dtype type, cu_shape shape,
                                  const cu_mpc_struct *numbers);
cu_array_status cu_array_to_mpfr(cu_mpfr_struct *numbers, const cu_array *a);
cu_array_status cu_array_to_mpc(cu_mpc_struct *numbers, const cu_array *a);

// --- Views, which share their elements with `a`.

// One size may be -1. Copies only if no strides give the new shape.
cu_array_status cu_array_reshape(cu_array **result, const cu_array *a, cu_shape shape);

// All axes means in reverse.
cu_array_status cu_array_transpose(cu_array **result, const cu_array *a, cu_axes order);
cu_array_status cu_array_diagonal(cu_array **result, const cu_array *a, cu_i64 diagonal,
                                  int first_axis, int second_axis);
cu_array_status cu_array_broadcast(cu_array **result, const cu_array *a, cu_shape shape);
cu_array_status cu_array_real(cu_array **result, const cu_array *a);
cu_array_status cu_array_imag(cu_array **result, const cu_array *a);

// --- Indexing, by NumPy's rules.

typedef enum {
  CU_INDEX_SLICE,
  CU_INDEX_INTEGER,
  CU_INDEX_ARRAY,
  CU_INDEX_NEW_AXIS,
  CU_INDEX_ELLIPSIS
} cu_index_kind;

// The start or stop that Python's slices leave out.
#define CU_SLICE_END (-0x7FFFFFFFFFFFFFFFLL - 1)

// An integer is in `start`. An array holds integers or, as a mask, bits.
typedef struct cu_index {
  cu_index_kind kind;
  cu_i64 start, stop, step;
  const cu_array *array;
} cu_index;

CU_HOST cu_index cu_index_of(cu_index_kind kind, cu_i64 start, cu_i64 stop, cu_i64 step,
                             const cu_array *array) {
  const cu_index index = {kind, start, stop, step, array};
  return index;
}

CU_HOST cu_index cu_slice(cu_i64 start, cu_i64 stop, cu_i64 step) {
  return cu_index_of(CU_INDEX_SLICE, start, stop, step, NULL);
}
CU_HOST cu_index cu_slice_all(void) { return cu_slice(CU_SLICE_END, CU_SLICE_END, 1); }
CU_HOST cu_index cu_at(cu_i64 position) {
  return cu_index_of(CU_INDEX_INTEGER, position, 0, 0, NULL);
}
CU_HOST cu_index cu_at_each(const cu_array *array) {
  return cu_index_of(CU_INDEX_ARRAY, 0, 0, 0, array);
}
CU_HOST cu_index cu_new_axis(void) { return cu_index_of(CU_INDEX_NEW_AXIS, 0, 0, 0, NULL); }
CU_HOST cu_index cu_ellipsis(void) { return cu_index_of(CU_INDEX_ELLIPSIS, 0, 0, 0, NULL); }

// A view, unless an index is an array.
cu_array_status cu_array_get(cu_array **result, const cu_array *a, const cu_index *indices,
                             int count);

// Where an element is named twice, the last value stays.
cu_array_status cu_array_set(cu_array *a, const cu_index *indices, int count,
                             const cu_array *values);

// One row of int64 positions for each axis of a.
cu_array_status cu_array_nonzero(cu_array **result, const cu_array *a);
cu_array_status cu_array_concatenate(cu_array **result, const cu_array *const *arrays, int count,
                                     int axis);

// --- Element by element, with broadcasting.

#define CU_ARRAY_INPUTS_MAX 20
#define CU_ARRAY_STEPS_MAX 100

// NULL, and -1, past the last operation.
const char *cu_operation_name(cu_operation operation);
int cu_operation_operands(cu_operation operation);
cu_type_rule cu_operation_rule(cu_operation operation);

cu_array_status cu_dtype_promote(cu_dtype *result, cu_dtype a, cu_dtype b);

// The last step's value, in one kernel.
cu_array_status cu_array_evaluate(cu_array **result, const cu_array *const *inputs, int input_count,
                                  const cu_step *steps, int step_count);

// The same into an array, which may overlap the inputs.
cu_array_status cu_array_evaluate_into(cu_array *target, const cu_array *const *inputs,
                                       int input_count, const cu_step *steps, int step_count);

cu_array_status cu_array_unary(cu_array **result, cu_operation operation, const cu_array *a,
                               cu_mpfr_rnd_t rnd);
cu_array_status cu_array_binary(cu_array **result, cu_operation operation, const cu_array *a,
                                const cu_array *b, cu_mpfr_rnd_t rnd);
cu_array_status cu_array_where(cu_array **result, const cu_array *condition, const cu_array *a,
                               const cu_array *b);

// Always a new array, in C order.
cu_array_status cu_array_convert(cu_array **result, const cu_array *a, cu_dtype type,
                                 cu_mpfr_rnd_t rnd);

// --- Along axes.

typedef enum {
  CU_REDUCE_SUM,
  CU_REDUCE_MEAN,
  CU_REDUCE_PROD,
  CU_REDUCE_MIN,
  CU_REDUCE_MAX,
  CU_REDUCE_ARGMIN,
  CU_REDUCE_ARGMAX,
  CU_REDUCE_VAR,
  CU_REDUCE_SAMPLE_VAR,
  CU_REDUCE_COUNT,
  CU_REDUCE_ANY,
  CU_REDUCE_ALL
} cu_reduction;

// The axes that are reduced disappear.
cu_array_status cu_array_reduce(cu_array **result, cu_reduction reduction, const cu_array *a,
                                cu_axes axes, cu_mpfr_rnd_t rnd);
cu_array_status cu_array_cumsum(cu_array **result, const cu_array *a, int axis, cu_mpfr_rnd_t rnd);

// Both are stable, and put NaN last.
cu_array_status cu_array_sort(cu_array **result, const cu_array *a, int axis);
cu_array_status cu_array_argsort(cu_array **result, const cu_array *a, int axis);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
