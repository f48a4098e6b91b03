// What the tensor cores do, on the CPU.
#include "../kernels/narrow.h"
#include "device.h"

static cu_i64 start_of(const cu_tensor_products *p, int which, cu_i64 matrix, cu_i64 line) {
  return matrix * p->matrices[which].stride + line * p->matrices[which].pitch;
}

static int dot_of_bytes(const signed char *a, const signed char *b, cu_i64 depth) {
  int sum = 0;
#pragma omp simd reduction(+ : sum)
  for (cu_i64 l = 0; l < depth; l++) {
    sum += a[l] * b[l];
  }
  return sum;
}

static float number_at(const cu_tensor_matrix *matrix, cu_i64 index, int type) {
  return cu_narrow_decoded(cu_narrow_load(matrix->data, index, type), type);
}

static void multiply_rows(void *context, cu_i64 first, cu_i64 end, void *) {
  const cu_tensor_products *const p = context;
  const cu_tensor_matrix *const m = p->matrices;
  for (cu_i64 row = first; row < end; row++) {
    const cu_i64 matrix = row / p->sides[0];
    const cu_i64 a = start_of(p, 0, matrix, row % p->sides[0]);
    cu_i64 b = start_of(p, 1, matrix, 0);
    cu_i64 c = start_of(p, 2, matrix, row % p->sides[0]);
    for (cu_i64 j = 0; j < p->sides[1]; j++, b += m[1].pitch, c++) {
      if (p->input == CU_NARROW_INT8) {
        ((int *)m[2].data)[c] =
            dot_of_bytes((signed char *)m[0].data + a, (signed char *)m[1].data + b, p->depth);
        continue;
      }
      float sum = 0;
      for (cu_i64 l = 0; l < p->depth; l++) {
        sum += number_at(&m[0], a + l, p->input) * number_at(&m[1], b + l, p->input);
      }
      sum = p->alpha * sum + (p->beta != 0 ? p->beta * number_at(&m[2], c, p->output) : 0);
      cu_narrow_store(m[2].data, c, p->output, cu_narrow_encoded(sum, p->output));
    }
  }
}

cu_array_status cu_multiply_on_cpu(cu_device *, const cu_tensor_products *products) {
  return cu_cpu_each(products->count * products->sides[0], 0, multiply_rows, (void *)products);
}
