// Products of bytes on the tensor cores, through cuBLASLt.
#include <pthread.h>

#include "device.h"
#include "library.h"

#define BLAS_FUNCTIONS(X)                                                                    \
  X(cublasLtCreate, (void **))                                                               \
  X(cublasLtMatmulDescCreate, (void **, int, int))                                           \
  X(cublasLtMatmulDescSetAttribute, (void *, int, const void *, size_t))                     \
  X(cublasLtMatmulDescDestroy, (void *))                                                     \
  X(cublasLtMatrixLayoutCreate, (void **, int, cu_u64, cu_u64, cu_i64))                      \
  X(cublasLtMatrixLayoutSetAttribute, (void *, int, const void *, size_t))                   \
  X(cublasLtMatrixLayoutDestroy, (void *))                                                   \
  X(cublasLtMatmul,                                                                          \
    (void *, void *, const void *, const void *, void *, const void *, void *, const void *, \
     const void *, void *, void *, void *, const void *, void *, size_t, void *))

enum {
  INT8 = 3,
  INT32 = 10,
  COMPUTE_INT32 = 72,
  TRANSPOSE_FIRST = 3,
  BATCH_COUNT = 5,
  BATCH_STRIDE = 6
};

static struct { BLAS_FUNCTIONS(CU_POINTER_TO) } blas;
static bool present;

static void open_blas(void) {
  static const char *const names[] = {BLAS_FUNCTIONS(CU_NAME_OF)};
  void *const library = cu_open_toolkit_library("cublasLt");
  present = library && !cu_find_functions(library, &blas, names, sizeof names / sizeof *names);
}

// cuBLASLt goes by columns, which are our rows.
static int describe(void **layout, int type, cu_i64 length, cu_i64 rows, cu_i64 pitch, int count) {
  const cu_i64 stride = rows * pitch;
  int result = blas.cublasLtMatrixLayoutCreate(layout, type, (cu_u64)length, (cu_u64)rows, pitch);
  result = result != 0
               ? result
               : blas.cublasLtMatrixLayoutSetAttribute(*layout, BATCH_COUNT, &count, sizeof count);
  return result != 0
             ? result
             : blas.cublasLtMatrixLayoutSetAttribute(*layout, BATCH_STRIDE, &stride, sizeof stride);
}

cu_array_status cu_tensor_multiply(const cu_byte_products *p, void **handle, void *workspace,
                                   void *stream) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_once(&once, open_blas);
  if (!present) {
    return cu_refuse(CU_ARRAY_DEVICE_ERROR,
                     "cuBLASLt 12 or 13 is missing: put libcublasLt.so.13 on LD_LIBRARY_PATH");
  }
  pthread_mutex_lock(&lock);
  int result = *handle ? 0 : blas.cublasLtCreate(handle);
  pthread_mutex_unlock(&lock);
  const int one = 1;
  const int zero = 0;
  void *operation = NULL;
  void *layouts[3] = {NULL};
  result = result != 0 ? result : blas.cublasLtMatmulDescCreate(&operation, COMPUTE_INT32, INT32);
  result = result != 0
               ? result
               : blas.cublasLtMatmulDescSetAttribute(operation, TRANSPOSE_FIRST, &one, sizeof one);
  result = result != 0 ? result
                       : describe(&layouts[0], INT8, p->depth, p->columns, p->pitch, (int)p->count);
  result = result != 0 ? result
                       : describe(&layouts[1], INT8, p->depth, p->rows, p->pitch, (int)p->count);
  result = result != 0
               ? result
               : describe(&layouts[2], INT32, p->columns, p->rows, p->columns, (int)p->count);
  result = result != 0 ? result
                       : blas.cublasLtMatmul(*handle, operation, &one, p->b, layouts[0], p->a,
                                             layouts[1], &zero, p->c, layouts[2], p->c, layouts[2],
                                             NULL, workspace, CU_TENSOR_WORKSPACE, stream);
  for (int i = 0; i < 3 && layouts[i]; i++) {
    blas.cublasLtMatrixLayoutDestroy(layouts[i]);
  }
  if (operation) {
    blas.cublasLtMatmulDescDestroy(operation);
  }
  return result == 0 ? CU_ARRAY_OK
                     : cu_refuse(CU_ARRAY_DEVICE_ERROR,
                                 "cuBLASLt cannot multiply bytes: its status is %d", result);
}
