// What the benchmarks of the array library share. They time whole calls, by the host's clock, with
// their kernels already compiled.
#ifndef BENCH_HOLDER_H
#define BENCH_HOLDER_H

#include <memory>

#include "../examples/support/status.h"
#include "workload.h"

namespace bench {

using holder = std::shared_ptr<cu_array>;

constexpr cu_mpfr_rnd_t nearest = CU_MPFR_RNDN;
constexpr cu_axes all_axes = {-1, {}};

template <class Function, class... T> holder make(Function function, T... arguments) {
  cu_array *result = nullptr;
  require(function(&result, arguments...));
  return {result, cu_array_free};
}

inline double seconds_of(int repeats, const std::function<holder()> &call) {
  return median_seconds([&] {
           require(cu_array_synchronize());
           return run_on_cpu(place::one_core, 1, [&](size_t) {
             for (int i = 0; i < repeats; i++) {
               call();
             }
             require(cu_array_synchronize());
           });
         }) /
         repeats;
}

// The back end decides the column. The CPU gets a smaller size, and its rate is divided by its
// cores.
inline void add_array_row(const std::string &name, int bits, cu_i64 size,
                          const std::function<double(cu_dtype, cu_i64)> &rate) {
  rows.push_back({name, bits, [=](bool with_gpu, bool) {
                    const cu_dtype type =
                        bits > 0 ? cu_dtype_real(bits) : cu_dtype_of(CU_TYPE_FLOAT64);
                    cu_backend backend = CU_BACKEND_CPU;
                    rates measured;
                    require(cu_array_backend(&backend));
                    if (backend == CU_BACKEND_CPU) {
                      measured.one_core = rate(type, cu_min64(size, 96)) / core_count();
                    } else if (with_gpu) {
                      measured.gpu = rate(type, size);
                    }
                    return measured;
                  }});
}

}  // namespace bench

#endif
