// Calls a function with the arguments of a `call`, picked by the function's parameter types. The
// same code drives MPFR on the host, and this library on host and device.
#ifndef TESTS_HARNESS_INVOKE_H
#define TESTS_HARNESS_INVOKE_H

#include <cmath>
#include <cstring>
#include <type_traits>
#include <utility>

#include "case.h"

#ifdef __CUDACC__
#define TEST_FUNCTION __host__ __device__
#else
#define TEST_FUNCTION
#endif

namespace harness {

// `numbers` holds the call's parts in order; a complex number is two of them.
template <class T, class Real> TEST_FUNCTION T argument(call &c, Real *numbers, int k) {
  if constexpr (std::is_same_v<T, long *>) {
    return &c.integers[k];
  } else if constexpr (std::is_same_v<T, int *>) {
    return reinterpret_cast<int *>(&c.integers[k]);
  } else if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<T>(numbers + c.source[k]);
  } else if constexpr (std::is_same_v<T, float>) {
    return c.floats[k];
  } else if constexpr (std::is_same_v<T, double>) {
    return c.doubles[k];
  } else {
    return static_cast<T>(c.integers[k]);
  }
}

template <class T> TEST_FUNCTION int64_t bits_of(T value) {
  int64_t bits = 0;
  if constexpr (std::is_floating_point_v<T>) {
    memcpy(&bits, &value, sizeof value);
    return std::isnan(value) ? -1 : bits;
  } else {
    return static_cast<int64_t>(value);
  }
}

template <auto FUNCTION, class Type = decltype(FUNCTION)> struct invoker;

template <auto FUNCTION, class R, class... T> struct invoker<FUNCTION, R (*)(T...)> {
#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Real, size_t... K>
  TEST_FUNCTION static void run(call &c, Real *numbers, std::index_sequence<K...>) {
    if constexpr (std::is_void_v<R>) {
      FUNCTION(argument<T>(c, numbers, K)...);
    } else {
      c.returned = bits_of(FUNCTION(argument<T>(c, numbers, K)...));
    }
  }

#ifdef __CUDACC__
#pragma nv_exec_check_disable
#endif
  template <class Real> TEST_FUNCTION static void run(call &c, Real *numbers) {
    run(c, numbers, std::index_sequence_for<T...>());
  }
};

}  // namespace harness

#endif
