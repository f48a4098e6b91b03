// The system's MPFR and this library in one file: MPFR makes the input and prints the output, and
// a kernel iterates the logistic map, which is chaotic and so would show one wrong bit.
#include <mpfr.h>

#include <cstdio>

#include "mpc_cuda.cuh"
#include "mpc_cuda/cu_interop.h"

constexpr int bits = 1024;
constexpr int steps = 10000;
using real = cu_fp::cu_freal<bits>;

__global__ void iterate(real *x) {
  real value = *x;
  for (int step = 0; step < steps; step++) {
    value = 4 * value * (1 - value);
  }
  *x = value;
}

int main() {
  mpfr_t x, t;
  mpfr_inits2(bits, x, t, nullptr);
  mpfr_set_str(x, "0.1", 10, MPFR_RNDN);

  real value = cu_fp::cu_from_mpfr<bits>(x);
  real *on_device = nullptr;
  cudaMalloc(&on_device, sizeof value);
  cudaMemcpy(on_device, &value, sizeof value, cudaMemcpyDefault);
  iterate<<<1, 1>>>(on_device);
  const cudaError_t status = cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDefault);
  if (status != cudaSuccess) {
    std::printf("%s\n", cudaGetErrorString(status));
    return 1;
  }

  for (int step = 0; step < steps; step++) {
    mpfr_ui_sub(t, 1, x, MPFR_RNDN);
    mpfr_mul_ui(x, x, 4, MPFR_RNDN);
    mpfr_mul(x, x, t, MPFR_RNDN);
  }
  cu_to_mpfr(t, value);
  const bool same = mpfr_equal_p(t, x) != 0;
  mpfr_printf("GPU  %.60Rf\nMPFR %.60Rf\n%s\n", t, x, same ? "all bits equal" : "they differ");
  mpfr_clears(x, t, nullptr);
  cudaFree(on_device);
  return same ? 0 : 1;
}
