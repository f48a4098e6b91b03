// Times AXPY, matrix-vector and matrix-matrix products at 1024 bits, on the GPU if there is one,
// and compares every result with MPFR and MPC where they are installed.
#include "fixed_kernels.h"
#include "runtime_kernels.h"
#include "support/machine.h"
#include "support/operands.h"

#ifdef HAVE_MPFR
#include "support/system.h"
#endif

namespace {

using namespace support;

constexpr int bits = 1024;

template <class T> struct numbers {
  buffer<cu_u32> memory;
  cu_fp::cu_array_view<T> view;
  distribution from;

  numbers(place where, size_t count, cu_u64 seed)
      : memory(where, view.words_for(count)), view{memory.data(), count}, from{seed} {
    randomize(where);
  }

  void randomize(place where) { run(where, view.count, fill<T, decltype(view)>{view, from}); }
  runtime::array array() const { return {view.words, view.count}; }
};

// What the system's libraries give for result(i, answer, spare), on all cores.
template <class T> struct reference {
  double seconds = 0;
#ifdef HAVE_MPFR
  system_array<T> answers;

  explicit reference(size_t count) : answers(count) {}

  size_t differences(const numbers<T> &results) {
    std::vector<cu_u32> words = results.memory.to_host();
    const cu_fp::cu_array_view<T> view = {words.data(), results.view.count};
    size_t count = 0;
    for (size_t i = 0; i < view.count; i++) {
      count += same_bits(view.load(i), answers[i]) ? 0 : 1;
    }
    return count;
  }
#else
  explicit reference(size_t) {}
  size_t differences(const numbers<T> &) { return 0; }
#endif
};

#ifdef HAVE_MPFR
template <class T> struct system_copy : system_array<T> {
  explicit system_copy(const numbers<T> &source) : system_array<T>(source.view.count) {
    run_on_cpu(place::all_cores, source.view.count,
               [&](size_t i) { assign((*this)[i], random_number<T>(source.from, i)); });
  }
};
#endif

struct demo {
  place where;
  size_t differences = 0;

  template <class T, class Kernel>
  void report(const std::string &name, const char *path, double operations, const Kernel &kernel,
              numbers<T> &results, reference<T> &expected) {
    results.randomize(where);
    const double seconds = median_seconds([&] { return run(where, results.view.count, kernel); });
    std::printf("%-30s %-9s %10.3f %10.4f", name.c_str(), path, seconds * 1e3,
                operations / seconds / 1e9);
    if (expected.seconds > 0) {
      const size_t count = expected.differences(results);
      std::printf(" %9.1f %7zu", expected.seconds / seconds, count);
      differences += count;
    }
    std::printf("\n");
  }

  template <class T, class Runtime> void axpy(const std::string &name, size_t n) {
    const numbers<T> a(where, 1, 1), x(where, n, 2), y(where, n, 3);
    numbers<T> z(where, n, 4);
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
    report(title, "fixed", operations,
           fixed::axpy<T>{random_number<T>(a.from, 0), x.view, y.view, z.view}, z, expected);
    report(title, "run-time", operations, Runtime{bits, a.array(), x.array(), y.array(), z.array()},
           z, expected);
  }

  template <class T, class Runtime>
  void product(const std::string &name, size_t m, size_t k, size_t n) {
    const numbers<T> a(where, m * k, 1), b(where, k * n, 2);
    numbers<T> c(where, m * n, 3);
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
    report(title, "fixed", operations, fixed::product<T>{a.view, b.view, c.view, m, k}, c,
           expected);
    report(title, "run-time", operations, Runtime{bits, a.array(), b.array(), c.array(), m, k}, c,
           expected);
  }

  template <class T, class Axpy, class Product> void all(const std::string &name) {
    const bool gpu = where == place::gpu;
    const size_t side = gpu ? 256 : 48;
    axpy<T, Axpy>(name, gpu ? 1 << 20 : 1 << 16);
    product<T, Product>(name, gpu ? 65536 : 2048, 32, 1);
    product<T, Product>(name, side, side, side);
  }
};

}  // namespace

int main() {
  const std::string gpu = gpu_name();
  demo show{gpu.empty() ? place::all_cores : place::gpu};
  if (gpu.empty()) {
    std::printf("%d bits on the CPU (%d cores): no GPU was found, or nvcc\n", bits, core_count());
  } else {
    std::printf("%d bits on the GPU: %s\n", bits, gpu.c_str());
  }
  std::printf("%-30s %-9s %10s %10s", "workload", "precision", "ms", "G mul-add/s");
#ifdef HAVE_MPFR
  std::printf(" %9s %7s   (against MPFR and MPC on %d cores)", "speed-up", "differ", core_count());
#endif
  std::printf("\n");
  show.all<cu_fp::cu_freal<bits>, runtime::real_axpy, runtime::real_product>("real");
  show.all<cu_fp::cu_fcomplex<bits>, runtime::complex_axpy, runtime::complex_product>("complex");
  return show.differences == 0 ? 0 : 1;
}
