// numeric_limits for cu_freal and cu_quad: in cu_fp and, where there is a standard library, in std.
#ifndef MPC_CUDA_CXX_LIMITS_H
#define MPC_CUDA_CXX_LIMITS_H

#include "quad.h"

#ifndef __CUDACC_RTC__
#include <limits>
#endif

namespace cu_fp {
namespace detail {

// floor(bits log10(2)). The multiplier is that logarithm times 2^63, in two halves.
CU_HOST_DEVICE constexpr int decimal_digits(cu_u64 bits) {
  return static_cast<int>((bits * 0x268826A1 + (bits * 0x3EF3FDE6 >> 32)) >> 31);
}

template <int Bits, int MinExp, int MaxExp, bool Ieee> struct common_limits {
  static constexpr bool is_specialized = true, is_signed = true, is_bounded = true;
  static constexpr bool is_integer = false, is_exact = false, is_modulo = false;
  static constexpr bool has_infinity = true, has_quiet_NaN = true, has_signaling_NaN = Ieee;
  static constexpr bool is_iec559 = Ieee, has_denorm_loss = false, traps = false,
                        tinyness_before = false;
  static constexpr int radix = 2, digits = Bits, min_exponent = MinExp, max_exponent = MaxExp;
  static constexpr int digits10 = decimal_digits(Bits - 1), max_digits10 = decimal_digits(Bits) + 2;
  static constexpr int min_exponent10 = -decimal_digits(1 - MinExp),
                       max_exponent10 = decimal_digits(MaxExp);
#ifndef __CUDACC_RTC__
  static constexpr std::float_round_style round_style = std::round_to_nearest;
#if __cplusplus <= 202002L
  static constexpr std::float_denorm_style has_denorm =
      Ieee ? std::denorm_present : std::denorm_absent;
#endif
#endif
};

}  // namespace detail

template <class Type> struct cu_numeric_limits;

// The parentheses keep the min and max macros of <windows.h> away.
#define CU_LIMIT(name, ...) \
  CU_METHOD static constexpr type(name)() noexcept { return {detail::raw(), __VA_ARGS__}; }

template <int Bits>
struct cu_numeric_limits<cu_freal<Bits>>
    : detail::common_limits<Bits, CU_MPFR_EMIN_DEFAULT, CU_MPFR_EMAX_DEFAULT, false> {
 private:
  using type = cu_freal<Bits>;
  static constexpr cu_u32 one = 1U << 31;

 public:
  CU_LIMIT(min, one, 0, static_cast<cu_u32>(2 * CU_MPFR_EMIN_DEFAULT))
  CU_LIMIT(denorm_min, one, 0, static_cast<cu_u32>(2 * CU_MPFR_EMIN_DEFAULT))
  CU_LIMIT(max, ~0U, ~0U, 2 * CU_MPFR_EMAX_DEFAULT)
  CU_LIMIT(lowest, ~0U, ~0U, 2 * CU_MPFR_EMAX_DEFAULT + 1)
  CU_LIMIT(epsilon, one, 0, static_cast<cu_u32>(2 * (2 - Bits)))
  CU_LIMIT(round_error, one, 0, 0)
  CU_LIMIT(infinity, one >> 2, 0, 0)
  CU_LIMIT(quiet_NaN, one >> 1, 0, 0)
  CU_LIMIT(signaling_NaN, one >> 1, 0, 0)
};

template <>
struct cu_numeric_limits<cu_quad>
    : detail::common_limits<CU_FLT128_MANT_DIG, CU_FLT128_MIN_EXP, CU_FLT128_MAX_EXP, true> {
 private:
  using type = cu_quad;

 public:
  CU_LIMIT(min, 1ULL << 48, 0)
  CU_LIMIT(denorm_min, 0, 1)
  CU_LIMIT(max, (0x7FFFULL << 48) - 1, ~0ULL)
  CU_LIMIT(lowest, (0xFFFFULL << 48) - 1, ~0ULL)
  CU_LIMIT(epsilon, 0x3F8FULL << 48, 0)
  CU_LIMIT(round_error, 0x3FFEULL << 48, 0)
  CU_LIMIT(infinity, 0x7FFFULL << 48, 0)
  CU_LIMIT(quiet_NaN, 0xFFFFULL << 47, 0)
  CU_LIMIT(signaling_NaN, 0x1FFFDULL << 46, 0)
};

}  // namespace cu_fp

#ifndef __CUDACC_RTC__
template <int Bits>
struct std::numeric_limits<cu_fp::cu_freal<Bits>>
    : cu_fp::cu_numeric_limits<cu_fp::cu_freal<Bits>> {};
template <> struct std::numeric_limits<cu_quad> : cu_fp::cu_numeric_limits<cu_quad> {};
#endif

#endif
