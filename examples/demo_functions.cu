// The demo's table of functions at 256 bits.
#include "support/table.h"

namespace demo {

namespace {

using real = cu_fp::cu_freal<256>;
using complex = cu_fp::cu_fcomplex<256>;

template <class T, class Function> struct map {
  cu_fp::cu_array_view<T> x, y;

  CU_METHOD void operator()(size_t i) const { y.store(i, Function::ours(x.load(i))); }
};

template <class T, class Function> void show_function(table &show, const std::string &name) {
  const size_t n = show.where == place::gpu ? 1 << 20 : 1 << 13;
  const numbers<T> x(show.where, n, {1, 2, true});
  numbers<T> y(show.where, n, {2});
  reference<T> expected(n);
#ifdef HAVE_MPFR
  system_copy<T> sx(x);
  expected.seconds = run_on_cpu(place::all_cores, n,
                                [&](size_t i) { Function::theirs(expected.answers[i], sx[i]); });
#endif
  show.report(name + " " + std::to_string(n), "fixed", static_cast<double>(n),
              map<T, Function>{x.view, y.view}, y, expected);
}

// The system's function is named only in a template, which is not compiled without MPFR.
#define FUNCTION(T, name, system_function)                                           \
  struct name##_function {                                                           \
    CU_METHOD static T ours(const T &x) { return cu_##name(x); }                     \
    template <class S> static void theirs(S *y, S *x) { system_function(y, x, {}); } \
  };

FUNCTION(real, exp, mpfr_exp)
FUNCTION(real, log, mpfr_log)
FUNCTION(real, sin, mpfr_sin)
FUNCTION(real, atan, mpfr_atan)
FUNCTION(complex, cexp, mpc_exp)

}  // namespace

void show_functions(table &show) {
  table::heading("functions, 256 bits", "G calls/s");
  show_function<real, exp_function>(show, "exp");
  show_function<real, log_function>(show, "log");
  show_function<real, sin_function>(show, "sin");
  show_function<real, atan_function>(show, "atan");
  show_function<complex, cexp_function>(show, "complex exp");
}

}  // namespace demo
