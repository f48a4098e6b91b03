// What the parts of the sweep share.
#ifndef BENCH_SWEEP_SWEEP_H
#define BENCH_SWEEP_SWEEP_H

#include <map>

#include "../holder.h"

namespace bench {

// The precision that stands for cu_quad, and the one that stands for any through cu_mpfr_t.
constexpr int QUAD = 113;
constexpr int RUN_TIME = 0;

// The operands and the result: limb-major arrays, or plain ones of cu_quad or cu_cquad.
struct columns {
  cu_u32 *x, *y, *z;
  size_t count;
  int bits;
};

// One operation for each routine or family of functions; the others run the same code. A row is
// X(library, name, of C++ numbers x and y, the operands that the library's function takes).
// clang-format off
#define SWEPT_0(X) \
  X(mpfr, add, x + y, x, y) X(mpfr, mul, x * y, x, y) X(mpfr, div, x / y, x, y) \
  X(mpfr, sqrt, sqrt(x), x) X(mpfr, fma, fma(x, y, y), x, y, y) X(mpfr, fmod, fmod(x, y), x, y) \
  X(mpfr, frac, fraction(x), x) X(mpc, mul, x * y, x, y) X(mpc, div, x / y, x, y)
#define SWEPT_1(X) \
  X(mpfr, exp, exp(x), x) X(mpfr, log, log(x), x) X(mpfr, sin, sin(x), x) X(mpfr, atan, atan(x), x)
#define SWEPT_2(X) \
  X(mpfr, hypot, hypot(x, y), x, y) X(mpfr, cbrt, cbrt(x), x) X(mpfr, pow, pow(x, y), x, y) \
  X(mpfr, tanh, tanh(x), x) X(mpfr, asinh, asinh(x), x)
#define SWEPT_3(X) \
  X(mpc, sqrt, sqrt(x), x) X(mpc, exp, exp(x), x) X(mpc, log, log(x), x) X(mpc, sin, sin(x), x)
#define SWEPT_4(X) X(mpfr, gamma, tgamma(x), x) X(mpfr, erf, erf(x), x)
// clang-format on

#define NAME_mpfr(name) #name
#define NAME_mpc(name) "c" #name

// Queues a kernel, or runs it on all cores if there is no GPU.
template <class Kernel> void start(size_t count, const Kernel &kernel) {
#ifdef __CUDACC__
  static const bool has_gpu = !gpu_name().empty();
  if (has_gpu) {
    launch<0>(count, kernel);
    check(cudaGetLastError());
    return;
  }
#endif
  run_on_cpu(place::all_cores, count, kernel);
}

// By precision and operation.
inline std::map<std::pair<int, std::string>, void (*)(const columns &)> kernels;

}  // namespace bench

#endif
