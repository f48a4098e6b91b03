// Code that must compile to registers alone. It is never run.
#include "mpc_cuda.cuh"

using namespace cu_fp;
using real = cu_freal<256>;
using complex = cu_fcomplex<256>;

__global__ void arithmetic(real *x, cu_freal<100> *y, cu_freal<1024> *z) {
  x[0] = cu_sqrt(x[1] * x[2] + y[0]) / (x[3] - 0.1) + 3 * cu_sqr(x[4]);
  z[0] = z[1] * z[2] + x[0];
}

template <auto Approximate, int Variant, class T, class Mode> __global__ void function(T *x) {
  detail::rounded<T> r;
  if (detail::attempt<Approximate, Variant>(r, x[0], x[1], 3, Mode{})) {
    x[0] = r.value;
  }
}

void instantiate() {
  function<cu_power_approximate, 0, real, cu_mpfr_rnd_t><<<1, 1>>>(nullptr);
  function<cu_trig_approximate, CU_TAN | CU_HYPERBOLIC, real, cu_mpfr_rnd_t><<<1, 1>>>(nullptr);
  function<cu_arc_approximate, CU_COS, real, cu_mpfr_rnd_t><<<1, 1>>>(nullptr);
  function<cu_complex_exp_approximate, CU_BASE_E, complex, cu_mpc_rnd_t><<<1, 1>>>(nullptr);
}
