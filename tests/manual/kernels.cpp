// Runs the manual's kernels, with one thread. Without nvcc they are plain functions.
#define MPC_CUDA_THREAD_STATE
#include "../harness/expect.h"
#include "../harness/where.h"
#include "mpc_cuda.cuh"
#include "mpc_cuda/cu_compat.h"

#ifdef __CUDACC__
#define LAUNCH(kernel, ...) (kernel<<<1, 1>>>(__VA_ARGS__), harness::check(cudaDeviceSynchronize()))
#else
#define LAUNCH(kernel, ...) kernel(__VA_ARGS__)
// NOLINTBEGIN(bugprone-reserved-identifier)
#define __global__
#define __host__
#define __device__
// NOLINTEND(bugprone-reserved-identifier)
constexpr struct {
  int x;
} blockIdx = {0}, blockDim = {1}, threadIdx = {0};
#endif

namespace readme {
#include "README_1.inc"
}
namespace kernels {
#include "kernels_1.inc"
}
namespace moving {
#include "moving_1.inc"
#include "moving_2.inc"
}  // namespace moving
namespace binary128 {
#include "binary128_1.inc"
#include "binary128_3.inc"
}  // namespace binary128
namespace special {
#include "special_1.inc"
}

template <class T, class Body> T after(T value, Body body) {
  std::vector<T> values = {value};
  body(harness::mirror<T>(values).data());
  return values[0];
}

double sample(cu_u64 seed, cu_u64 i) {
  MPFR_DECL_INIT(x, 53);
#include "moving_3.inc"
  return mpfr_get_d(x, MPFR_RNDN);
}

int main() {
  using readme::real;
  int failures = 0;
  harness::prepare();
#ifdef __CUDACC__
  const int threads = 1, precision = 2000, numbers = 4;
#include "kernels_2.inc"
  harness::check(status);
#endif
  EXPECT(after(real(1), [](real *y) { LAUNCH(readme::kernel, 2, y, y); }) == 2 * exp(real(1)) + 1);
  EXPECT(after(real(3), [](real *y) { LAUNCH(kernels::axpy, 2, y, y, 1); }) == 9);
  // 3 divides 2^255 + 1.
  EXPECT(after<unsigned char>(
             7, [](unsigned char *is_prime) { LAUNCH(moving::test, is_prime, 1); }) == 0);
  EXPECT(after(special::real(5), [](special::real *x) { LAUNCH(special::kernel, x); }) ==
         24 * erf(special::real(5)));
  EXPECT(binary128::distance<cu_quad>(3, 4) == 5);
  EXPECT(sample(1, 0) == sample(1, 0) && sample(1, 0) != sample(1, 1));
  LAUNCH(moving::kernel, );
  LAUNCH(binary128::kernel, );
  return failures;
}
