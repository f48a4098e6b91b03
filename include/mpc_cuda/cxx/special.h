// The special functions of cu_freal and cu_fcomplex, named and called as the elementary ones are.
#ifndef MPC_CUDA_CXX_SPECIAL_H
#define MPC_CUDA_CXX_SPECIAL_H

#include "../api/special.h"
#include "functions.h"

namespace cu_fp {

CU_SPECIAL_UNARY_FUNCTIONS(CU_FIXED_UNARY)
CU_SPECIAL_BINARY_FUNCTIONS(CU_FIXED_BINARY)
CU_SPECIAL_COMPLEX_FUNCTIONS(CU_FIXED_COMPLEX)

// log |gamma(x)|.
CU_FIXED_UNARY(lgamma, cu_gamma, CU_LGAMMA, 0)

CU_UNARY_TEMPLATE CU_METHOD Result cu_jn(cu_i64 n, const Ta &x, CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_bessel, CU_JN, x, n, 0);
}

CU_UNARY_TEMPLATE CU_METHOD Result cu_yn(cu_i64 n, const Ta &x, CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_bessel, CU_YN, x, n, 0);
}

template <int Bits> CU_METHOD cu_freal<Bits> cu_fac_ui(cu_u64 n, CU_ROUNDING) {
  return cu_gamma<Bits>(cu_clamped_unsigned_scale(n) + 1, rnd, ternary);
}

template <int Bits> CU_METHOD cu_freal<Bits> cu_zeta_ui(cu_u64 n, CU_ROUNDING) {
  return cu_zeta<Bits>(n, rnd, ternary);
}

template <int Bits, class Result = cu_freal<Bits>> CU_METHOD Result cu_euler(CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_special_constant, CU_EULER, detail::unit(), detail::unit(), 0);
}

template <int Bits, class Result = cu_freal<Bits>> CU_METHOD Result cu_catalan(CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_special_constant, CU_CATALAN, detail::unit(), detail::unit(), 0);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_cagm(const Ta &a, const Tb &b, CU_COMPLEX_ROUNDING) {
  return detail::evaluate<cu_complex_agm_approximate, cu_complex_agm_looped, 0, Result,
                          cu_complex_agm_units>(a, b, 0, rnd, ternary);
}

}  // namespace cu_fp

#endif
