// Real matrix products on the tensor cores, through cuBLASLt.
#include <pthread.h>

#include "../kernels/narrow.h"
#include "device.h"
#include "library.h"

typedef struct {
  cu_u64 algorithm[8], rest[4];
} heuristic;

#define BLAS_FUNCTIONS(X)                                                                    \
  X(cublasLtCreate, (void **))                                                               \
  X(cublasLtMatmulDescCreate, (void **, int, int))                                           \
  X(cublasLtMatmulDescSetAttribute, (void *, int, const void *, size_t))                     \
  X(cublasLtMatmulDescDestroy, (void *))                                                     \
  X(cublasLtMatrixLayoutCreate, (void **, int, cu_u64, cu_u64, cu_i64))                      \
  X(cublasLtMatrixLayoutSetAttribute, (void *, int, const void *, size_t))                   \
  X(cublasLtMatrixLayoutDestroy, (void *))                                                   \
  X(cublasLtMatmulPreferenceCreate, (void **))                                               \
  X(cublasLtMatmulPreferenceSetAttribute, (void *, int, const void *, size_t))               \
  X(cublasLtMatmulAlgoGetHeuristic,                                                          \
    (void *, void *, void *, void *, void *, void *, void *, int, heuristic *, int *))       \
  X(cublasLtMatmul,                                                                          \
    (void *, void *, const void *, const void *, void *, const void *, void *, const void *, \
     const void *, void *, void *, void *, const void *, void *, size_t, void *))

enum { COMPUTE_FLOAT32 = 68, COMPUTE_INT32 = 72, COMPUTE_TENSORFLOAT32 = 77 };
enum { TRANSPOSE_FIRST = 3, BATCH_COUNT = 5, BATCH_STRIDE = 6, NOT_SUPPORTED = 15 };
enum { MOST_WORKSPACE = 1, REDUCTIONS = 3, IN_COMPUTE_TYPE = 2, ALIGNMENT_A = 5, ALIGNMENT_D = 8 };

static const int codes[] = {[CU_NARROW_E4M3] = 28,   [CU_NARROW_BFLOAT16] = 14,
                            [CU_NARROW_FLOAT16] = 2, [CU_NARROW_INT32] = 10,
                            [CU_NARROW_INT8] = 3,    [CU_NARROW_FLOAT32] = 0};

static struct {
  BLAS_FUNCTIONS(CU_POINTER_TO)
} blas;
static void *preference;

// Makes a call, unless an earlier one has set `result`.
#define THEN(function, ...) result = result != 0 ? result : blas.cublasLt##function(__VA_ARGS__)

// Partial sums must not be rounded to a 16-bit output.
static void open_blas() {
  static const char *const names[] = {BLAS_FUNCTIONS(CU_NAME_OF)};
  void *const library = cu_open_toolkit_library("cublasLt");
  int result = !library || cu_find_functions(library, &blas, names, sizeof names / sizeof *names);
  THEN(MatmulPreferenceCreate, &preference);
  THEN(MatmulPreferenceSetAttribute, preference, MOST_WORKSPACE, &(cu_u64){CU_TENSOR_WORKSPACE}, 8);
  THEN(MatmulPreferenceSetAttribute, preference, REDUCTIONS, &(int){IN_COMPUTE_TYPE}, 4);
  for (int attribute = ALIGNMENT_A; attribute <= ALIGNMENT_D; attribute++) {
    THEN(MatmulPreferenceSetAttribute, preference, attribute, &(int){16}, 4);
  }
  preference = result == 0 ? preference : nullptr;
}

// cuBLASLt goes by columns, which are our rows.
static int describe(void **layout, const cu_tensor_products *p, int which) {
  const cu_tensor_matrix *const matrix = &p->matrices[which];
  int result = 0;
  THEN(MatrixLayoutCreate, layout, codes[which == 2 ? p->output : p->input],
       (cu_u64)(which == 2 ? p->sides[1] : p->depth), (cu_u64)p->sides[which % 2], matrix->pitch);
  THEN(MatrixLayoutSetAttribute, *layout, BATCH_COUNT, &(int){(int)p->count}, 4);
  THEN(MatrixLayoutSetAttribute, *layout, BATCH_STRIDE, &matrix->stride, 8);
  return result;
}

cu_array_status cu_tensor_multiply(const cu_tensor_products *p, void **handle, void *workspace,
                                   void *stream) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_once(&once, open_blas);
  if (!preference) {
    return cu_refuse(CU_ARRAY_DEVICE_ERROR,
                     "cuBLASLt 12 or 13 is missing: put libcublasLt.so.13 on LD_LIBRARY_PATH");
  }
  pthread_mutex_lock(&lock);
  int result = *handle ? 0 : blas.cublasLtCreate(handle);
  pthread_mutex_unlock(&lock);
  const bool integers = p->input == CU_NARROW_INT8;
  const cu_u32 alpha = integers ? 1 : cu_code_of(p->alpha);
  const cu_u32 beta = integers ? 0 : cu_code_of(p->beta);
  void *operation = nullptr;
  void *layouts[3] = {nullptr};
  heuristic best;
  int found = 0;
  THEN(MatmulDescCreate, &operation,
       integers                              ? COMPUTE_INT32
       : p->input == CU_NARROW_TENSORFLOAT32 ? COMPUTE_TENSORFLOAT32
                                             : COMPUTE_FLOAT32,
       codes[integers ? CU_NARROW_INT32 : CU_NARROW_FLOAT32]);
  THEN(MatmulDescSetAttribute, operation, TRANSPOSE_FIRST, &(int){1}, 4);
  for (int i = 0; i < 3 && result == 0; i++) {
    result = describe(&layouts[i], p, i);
  }
  THEN(MatmulAlgoGetHeuristic, *handle, operation, layouts[1], layouts[0], layouts[2], layouts[2],
       preference, 1, &best, &found);
  result = result == 0 && found == 0 ? NOT_SUPPORTED : result;
  THEN(Matmul, *handle, operation, &alpha, p->matrices[1].data, layouts[1], p->matrices[0].data,
       layouts[0], &beta, p->matrices[2].data, layouts[2], p->matrices[2].data, layouts[2],
       best.algorithm, workspace, CU_TENSOR_WORKSPACE, stream);
  for (int i = 0; i < 3 && layouts[i]; i++) {
    blas.cublasLtMatrixLayoutDestroy(layouts[i]);
  }
  if (operation) {
    blas.cublasLtMatmulDescDestroy(operation);
  }
  return result == 0 ? CU_ARRAY_OK
                     : cu_refuse(CU_ARRAY_DEVICE_ERROR,
                                 "cuBLASLt cannot multiply %lld by %lld by %lld: its status is %d",
                                 p->sides[0], p->depth, p->sides[1], result);
}
