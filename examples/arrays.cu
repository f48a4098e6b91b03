// Arrays of 256-bit numbers: a fused expression, a kernel of your own in place, and an exact sum.
// With an installed library: mpc_cuda-link arrays.cu arrays
#include <cstdio>
#include <cstdlib>

#include "mpc_cuda.h"

using real = cu_fp::cu_freal<256>;
using view = cu_fp::cu_array_view<real>;

static void check(cu_array_status status) {
  if (status != CU_ARRAY_OK) {
    std::fprintf(stderr, "%s\n", cu_array_message());
    std::exit(1);
  }
}

CU_METHOD void scale(view x, size_t i) { x.store(i, x.load(i) / 8); }

__global__ void scale_all(view x) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < x.count) {
    scale(x, i);
  }
}

int main() {
  const cu_dtype type = cu_dtype_real(real::precision);
  cu_array *start, *stop, *x, *bell, *area, *square;
  check(cu_array_scalar(&start, type, "-16"));
  check(cu_array_scalar(&stop, type, "16"));
  check(cu_array_linspace(&x, type, start, stop, 257, true));

  // exp(-x^2): value 0 is the input, and each step makes the next.
  const cu_step steps[] = {{CU_OP_sqr, {0}, CU_MPFR_RNDN, {}},
                           {CU_OP_neg, {1}, CU_MPFR_RNDN, {}},
                           {CU_OP_exp, {2}, CU_MPFR_RNDN, {}}};
  check(cu_array_evaluate(&bell, &x, 1, steps, 3));

  // A new array is in C order, which is the layout of a cu_array_view.
  const cu_array_layout *const layout = cu_array_layout_of(bell);
  const view heights = {static_cast<cu_u32 *>(layout->data), static_cast<size_t>(layout->plane)};
  cu_backend backend;
  check(cu_array_backend(&backend));
  if (backend == CU_BACKEND_GPU) {
    scale_all<<<3, 128>>>(heights);
  } else {
    for (size_t i = 0; i < heights.count; i++) {
      scale(heights, i);
    }
  }

  char **text;
  check(cu_array_reduce(&area, CU_REDUCE_SUM, bell, {-1, {}}, CU_MPFR_RNDN));
  check(cu_array_unary(&square, CU_OP_sqr, area, CU_MPFR_RNDN));
  check(cu_array_to_strings(&text, square, 70));
  std::printf("pi = %s\n", text[0]);
  std::free(text);
  for (cu_array *a : {start, stop, x, bell, area, square}) {
    cu_array_free(a);
  }
}
