// Times AXPY, matrix-vector and matrix-matrix products at 1024 bits, and then some functions, on
// the GPU if there is one. Compares every result with MPFR and MPC where they are installed.
#include "fixed_kernels.h"
#include "runtime_kernels.h"
#include "support/table.h"

using namespace demo;

namespace {

constexpr int bits = 1024;

template <class T> runtime::array array_of(const numbers<T> &x) {
  return {x.view.words, x.view.count};
}

template <class T, class Runtime> void axpy(table &show, const std::string &name, size_t n) {
  const numbers<T> a(show.where, 1, {1}), x(show.where, n, {2}), y(show.where, n, {3});
  numbers<T> z(show.where, n, {4});
  reference<T> expected(n);
#ifdef HAVE_MPFR
  system_copy<T> sa(a), sx(x), sy(y);
  expected.seconds = median_seconds([&] {
    return run_on_cpu(place::all_cores, n, [&](size_t i) {
      mul(expected.answers[i], sa[0], sx[i]);
      add(expected.answers[i], expected.answers[i], sy[i]);
    });
  });
#endif
  const std::string title = name + " axpy " + std::to_string(n);
  const auto operations = static_cast<double>(n);
  show.report(title, "fixed", operations,
              fixed::axpy<T>{random_number<T>(a.from, 0), x.view, y.view, z.view}, z, expected);
  show.report(title, "run-time", operations,
              Runtime{bits, array_of(a), array_of(x), array_of(y), array_of(z)}, z, expected);
}

template <class T, class Runtime>
void product(table &show, const std::string &name, size_t m, size_t k, size_t n) {
  const numbers<T> a(show.where, m * k, {1}), b(show.where, k * n, {2});
  numbers<T> c(show.where, m * n, {3});
  reference<T> expected(m * n);
#ifdef HAVE_MPFR
  system_copy<T> sa(a), sb(b), terms(c);
  expected.seconds = run_on_cpu(place::all_cores, m * n, [&](size_t entry) {
    set_zero(expected.answers[entry]);
    for (size_t j = 0; j < k; j++) {
      mul(terms[entry], sa[entry % m + j * m], sb[j + entry / m * k]);
      add(expected.answers[entry], expected.answers[entry], terms[entry]);
    }
  });
#endif
  const std::string title = name + (n == 1 ? " gemv " : " gemm ") + std::to_string(m) + "x" +
                            std::to_string(k) + (n == 1 ? "" : "x" + std::to_string(n));
  const auto operations = static_cast<double>(m * k * n);
  show.report(title, "fixed", operations, fixed::product<T>{a.view, b.view, c.view, m, k}, c,
              expected);
  show.report(title, "run-time", operations,
              Runtime{bits, array_of(a), array_of(b), array_of(c), m, k}, c, expected);
}

template <class T, class Axpy, class Product> void all(table &show, const std::string &name) {
  const bool gpu = show.where == place::gpu;
  const size_t side = gpu ? 256 : 48;
  axpy<T, Axpy>(show, name, gpu ? 1 << 20 : 1 << 16);
  product<T, Product>(show, name, gpu ? 65536 : 2048, 32, 1);
  product<T, Product>(show, name, side, side, side);
}

}  // namespace

int main() {
  const std::string gpu = gpu_name();
  table show{gpu.empty() ? place::all_cores : place::gpu};
  if (gpu.empty()) {
    std::printf("On the CPU (%d cores): there is no GPU, or no nvcc\n", core_count());
  } else {
    std::printf("On the GPU: %s\n", gpu.c_str());
  }
  show_products(show);
  table::heading("linear algebra, 1024 bits", "G mul-add/s");
  all<cu_fp::cu_freal<bits>, runtime::real_axpy, runtime::real_product>(show, "real");
  all<cu_fp::cu_fcomplex<bits>, runtime::complex_axpy, runtime::complex_product>(show, "complex");
  show_functions(show);
  return show.differences == 0 ? 0 : 1;
}
