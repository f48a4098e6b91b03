// The main program of a test of cu_freal<PRECISION> and cu_fcomplex<PRECISION>. The file that
// includes this defines CASES, and FUNCTIONS(X) as a list of X(reference, domain, expression).
//
// The expression sees the reference's parameters after its result, as a, b, c, ... with numbers
// converted to the fixed types, and `t`, where a ternary value goes.
#ifndef TESTS_HARNESS_FIXED_SUITE_H
#define TESTS_HARNESS_FIXED_SUITE_H

#include <tuple>

#include "subject.h"

namespace harness {

using real = cu_fp::cu_freal<PRECISION>;
using complex = cu_fp::cu_fcomplex<PRECISION>;

template <class T> TEST_FUNCTION auto fixed_argument(call &c, cu_mpfr_struct *numbers, int k) {
  if constexpr (std::is_same_v<T, mpfr_srcptr>) {
    return real::from_mpfr(argument<cu_mpfr_srcptr>(c, numbers, k));
  } else if constexpr (std::is_same_v<T, mpc_srcptr>) {
    return complex::from_mpc(argument<cu_mpc_srcptr>(c, numbers, k));
  } else if constexpr (std::is_same_v<T, mpfr_rnd_t>) {
    return argument<cu_mpfr_rnd_t>(c, numbers, k);
  } else if constexpr (std::is_void_v<T>) {
    return 0;
  } else {
    return argument<T>(c, numbers, k);
  }
}

template <class Type> struct fixed_invoker;

template <class R, class... T> struct fixed_invoker<R(T...)> {
  template <size_t K>
  using parameter = std::tuple_element_t<K, std::tuple<T..., void, void, void, void, void>>;
  static constexpr bool REAL = std::is_same_v<parameter<0>, mpfr_ptr>;
  static constexpr bool COMPLEX = std::is_same_v<parameter<0>, mpc_ptr>;

  template <class Body>
  TEST_FUNCTION __attribute__((noinline)) static void run(call &c, cu_mpfr_struct *numbers,
                                                          Body body) {
    constexpr int K = REAL || COMPLEX ? 1 : 0;
    int ternary = 0;
    const auto result = body(fixed_argument<parameter<K>>(c, numbers, K),
                             fixed_argument<parameter<K + 1>>(c, numbers, K + 1),
                             fixed_argument<parameter<K + 2>>(c, numbers, K + 2),
                             fixed_argument<parameter<K + 3>>(c, numbers, K + 3),
                             fixed_argument<parameter<K + 4>>(c, numbers, K + 4), &ternary);
    c.returned = ternary;
    if constexpr (REAL) {
      result.to_mpfr(numbers);
    } else if constexpr (COMPLEX) {
      result.to_mpc(argument<cu_mpc_ptr>(c, numbers, 0));
    } else {
      c.returned = bits_of(result);
    }
  }
};

}  // namespace harness

#define ENUMERATE(name, operands, ...) is_##name,
#define DESCRIBE(name, operands, ...) \
  harness::describe<name>(#name, name, harness::domain::operands),
#define OPERAND [[maybe_unused]] const auto &
#define DISPATCH(name, operands, ...)                                                         \
  case is_##name:                                                                             \
    return harness::fixed_invoker<decltype(name)>::run(                                       \
        call, numbers, [](OPERAND a, OPERAND b, OPERAND c, OPERAND d, OPERAND e, OPERAND t) { \
          return __VA_ARGS__;                                                                 \
        });

struct fixed_suite {
  enum { FUNCTIONS(ENUMERATE) };

  TEST_FUNCTION static void run(harness::call &call, cu_mpfr_struct *numbers) {
    using namespace cu_fp;
    switch (call.function) {
      FUNCTIONS(DISPATCH)
      default:
        return;
    }
  }
};

int main() {  // NOLINT(misc-definitions-in-headers)
  harness::prepare();
  const std::vector<harness::function> functions = {FUNCTIONS(DESCRIBE)};
  return harness::compare(functions, harness::run_batch<fixed_suite>, {CASES, PRECISION}) != 0 ? 1
                                                                                               : 0;
}

#endif
