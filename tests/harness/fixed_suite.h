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

// PRECISION 113 is cu_quad, where BY_VALUE is defined. Numbers pass through the fixed types.
using fixed_real = cu_fp::cu_freal<PRECISION>;
using fixed_complex = cu_fp::cu_fcomplex<PRECISION>;
#ifdef BY_VALUE
constexpr bool by_value = true;
#else
constexpr bool by_value = false;
#endif
constexpr bool binary128 = by_value && PRECISION == 113;
using real = std::conditional_t<binary128, cu_quad, fixed_real>;
using complex = std::conditional_t<binary128, cu_cquad, fixed_complex>;

template <class T> TEST_FUNCTION auto fixed_argument(call &c, cu_mpfr_struct *numbers, int k) {
  if constexpr (std::is_same_v<T, mpfr_srcptr>) {
    return static_cast<real>(fixed_real::from_mpfr(argument<cu_mpfr_srcptr>(c, numbers, k)));
  } else if constexpr (std::is_same_v<T, mpc_srcptr>) {
    return static_cast<complex>(fixed_complex::from_mpc(argument<cu_mpc_srcptr>(c, numbers, k)));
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
      fixed_real(result).to_mpfr(numbers);
    } else if constexpr (COMPLEX) {
      fixed_complex(result).to_mpc(argument<cu_mpc_ptr>(c, numbers, 0));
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
  const harness::subject run = harness::run_batch<fixed_suite>;
  long differences = harness::compare(
      functions, run, {CASES, PRECISION, 0, false, harness::by_value, harness::binary128});
  differences += harness::binary128 ? harness::compare_with_hard_binary128(functions, run) : 0;
  return differences != 0 ? 1 : 0;
}

#endif
