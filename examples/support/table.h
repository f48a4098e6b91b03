// The demo's arrays, its comparison with MPFR and MPC where they are installed, and its output.
#ifndef EXAMPLES_SUPPORT_TABLE_H
#define EXAMPLES_SUPPORT_TABLE_H

#include "machine.h"
#include "operands.h"

#ifdef HAVE_MPFR
#include "system.h"
#endif

namespace demo {

using namespace support;

template <class T> struct numbers {
  buffer<cu_u32> memory;
  cu_fp::cu_array_view<T> view;
  distribution from;

  numbers(place where, size_t count, distribution values)
      : memory(where, view.words_for(count)), view{memory.data(), count}, from(values) {
    randomize(where);
  }

  void randomize(place where) { run(where, view.count, fill<T, decltype(view)>{view, from}); }
};

// What the system's libraries give, and how long they took on all cores.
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

// Times kernels and prints a line for each.
struct table {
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

  static void heading(const char *title, const char *rate) {
    std::printf("\n%-30s %-9s %10s %10s", title, "precision", "ms", rate);
#ifdef HAVE_MPFR
    std::printf(" %9s %7s   (against MPFR and MPC on %d cores)", "speed-up", "differ",
                core_count());
#endif
    std::printf("\n");
  }
};

void show_functions(table &show);
void show_products(table &show);

}  // namespace demo

#endif
