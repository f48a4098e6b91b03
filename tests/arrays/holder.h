// What the array tests share.
#ifndef TESTS_ARRAYS_HOLDER_H
#define TESTS_ARRAYS_HOLDER_H

#include <atomic>
#include <memory>
#include <thread>

#include "../harness/oracle.h"
#include "mpc_cuda/cu_interop.h"

namespace arrays {

inline std::atomic<int> failures;

using holder = std::unique_ptr<cu_array, decltype(&cu_array_free)>;

inline void require(cu_array_status status) {
  if (status != CU_ARRAY_OK) {
    std::printf("failed: %s\n", cu_array_message());
    std::fflush(stdout);
    std::_Exit(1);
  }
}

template <class Function, class... T> holder make(Function function, T... arguments) {
  cu_array *result = nullptr;
  require(function(&result, arguments...));
  return {result, cu_array_free};
}

// The system's numbers, two to each element if it is complex.
class column {
 public:
  // In C++20, nvcc 13.0 crashes on a vector of structs that have no tag.
  struct tagged : harness::number {};
  std::vector<tagged> at;

  column(size_t count, int prec) : at(count) {
    for (harness::number &x : at) {
      mpfr_init2(&x, prec);
    }
  }
  column(column &&) = default;
  ~column() {
    for (harness::number &x : at) {
      mpfr_clear(&x);
    }
  }

  holder to_array(cu_dtype type) {
    const auto count = static_cast<cu_i64>(at.size());
    return type.kind >= CU_TYPE_COMPLEX64
               ? make(cu_array_from_mpc_t, type, cu_shape{1, {count / 2}}, pairs())
               : make(cu_array_from_mpfr_t, type, cu_shape{1, {count}}, at.data());
  }

  void read(const holder &a) {
    require(cu_array_layout_of(a.get())->type.kind >= CU_TYPE_COMPLEX64
                ? cu_array_to_mpc_t(pairs(), a.get())
                : cu_array_to_mpfr_t(at.data(), a.get()));
  }

 private:
  mpc_ptr pairs() { return reinterpret_cast<mpc_ptr>(at.data()); }
};

// The GPU's kernels compile on all cores, which also tests calls from several threads.
template <class Body> void on_all_cores(int count, Body body) {
  std::atomic<int> next = 0;
  std::vector<std::thread> threads(std::max(2U, std::thread::hardware_concurrency()));
  for (std::thread &thread : threads) {
    thread = std::thread([&] {
      for (int i = next++; i < count; i = next++) {
        body(i);
      }
      mpfr_free_cache();
    });
  }
  for (std::thread &thread : threads) {
    thread.join();
  }
}

}  // namespace arrays

#endif
