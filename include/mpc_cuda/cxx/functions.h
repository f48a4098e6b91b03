// The elementary functions of cu_freal and cu_fcomplex. MPFR's mpfr_f is cu_f, and MPC's mpc_f is
// cu_cf; operands, precisions and the trailing arguments are as for the arithmetic.
#ifndef MPC_CUDA_CXX_FUNCTIONS_H
#define MPC_CUDA_CXX_FUNCTIONS_H

#include "evaluate.h"

namespace cu_fp {

#define CU_EVALUATE_REAL(family, variant, a, b, count)                                      \
  detail::evaluate<family##_approximate, family##_looped, variant, Result, family##_units>( \
      a, b, count, rnd, ternary)

#define CU_UNARY_TEMPLATE \
  template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
#define CU_BINARY_TEMPLATE \
  template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
#define CU_COMPLEX_TEMPLATE \
  template <int Bits = 0, int From, class Result = detail::complex_result<Bits, cu_fcomplex<From>>>

#define CU_FIXED_UNARY(name, family, variant, count)                       \
  CU_UNARY_TEMPLATE CU_METHOD Result cu_##name(const Ta &x, CU_ROUNDING) { \
    return CU_EVALUATE_REAL(family, variant, x, detail::unit(), count);    \
  }
#define CU_FIXED_COUNTED(name, family, variant, count)                                   \
  CU_UNARY_TEMPLATE CU_METHOD Result cu_##name(const Ta &x, cu_u64 count, CU_ROUNDING) { \
    return CU_EVALUATE_REAL(family, variant, x, detail::unit(), count);                  \
  }
#define CU_FIXED_BINARY(name, family, variant, count)                                    \
  CU_BINARY_TEMPLATE CU_METHOD Result cu_##name(const Ta &x, const Tb &y, CU_ROUNDING) { \
    return CU_EVALUATE_REAL(family, variant, x, y, count);                               \
  }
#define CU_FIXED_COMPLEX(name, family, variant, count)                               \
  CU_COMPLEX_TEMPLATE CU_METHOD Result cu_c##name(const cu_fcomplex<From> &z,        \
                                                  CU_COMPLEX_ROUNDING) {             \
    return detail::evaluate<family##_approximate, family##_looped, variant, Result,  \
                            family##_units>(z, detail::unit(), count, rnd, ternary); \
  }

CU_UNARY_FUNCTIONS(CU_FIXED_UNARY)
CU_COUNTED_FUNCTIONS(CU_FIXED_COUNTED)
CU_BINARY_FUNCTIONS(CU_FIXED_BINARY)
CU_COMPLEX_FUNCTIONS(CU_FIXED_COMPLEX)

template <int Bits, class Result = cu_freal<Bits>> CU_METHOD Result cu_pi(CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_constant, CU_PI, detail::unit(), detail::unit(), 0);
}

template <int Bits, class Result = cu_freal<Bits>> CU_METHOD Result cu_ln2(CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_constant, CU_LOG2, detail::unit(), detail::unit(), 0);
}

CU_UNARY_TEMPLATE CU_METHOD Result cu_rootn_si(const Ta &x, cu_i64 n, CU_ROUNDING) {
  return n < 0 ? CU_EVALUATE_REAL(cu_root, CU_RECIPROCAL, x, detail::unit(),
                                  0 - static_cast<cu_u64>(n))
               : cu_rootn_ui<Bits>(x, static_cast<cu_u64>(n), rnd, ternary);
}

// (1 + x)^n.
CU_UNARY_TEMPLATE CU_METHOD Result cu_compound(const Ta &x, cu_i64 n, CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_power, CU_OFFSET, x, n, 0);
}

CU_BINARY_TEMPLATE CU_METHOD Result cu_atan2u(const Ta &y, const Tb &x, cu_u64 u, CU_ROUNDING) {
  return CU_EVALUATE_REAL(cu_arc, CU_TAN | CU_PERIODIC, y, x, u);
}

// x is taken by value, since it may be one of the results.
template <int Bits>
CU_METHOD void cu_sin_cos(cu_freal<Bits> &sine, cu_freal<Bits> &cosine, cu_freal<Bits> x) {
  sine = cu_sin(x);
  cosine = cu_cos(x);
}

template <int Bits>
CU_METHOD void cu_sinh_cosh(cu_freal<Bits> &sine, cu_freal<Bits> &cosine, cu_freal<Bits> x) {
  sine = cu_sinh(x);
  cosine = cu_cosh(x);
}

template <int Bits>
CU_METHOD void cu_csin_cos(cu_fcomplex<Bits> &sine, cu_fcomplex<Bits> &cosine,
                           cu_fcomplex<Bits> z) {
  sine = cu_csin(z);
  cosine = cu_ccos(z);
}

template <int Bits = 0, int From> CU_METHOD auto cu_cabs(const cu_fcomplex<From> &z, CU_ROUNDING) {
  return cu_hypot<Bits>(z.re, z.im, rnd, ternary);
}

template <int Bits = 0, int From> CU_METHOD auto cu_carg(const cu_fcomplex<From> &z, CU_ROUNDING) {
  return cu_atan2<Bits>(z.im, z.re, rnd, ternary);
}

template <int Bits> CU_METHOD cu_fcomplex<Bits> cu_cproj(const cu_fcomplex<Bits> &z) {
  const cu_freal<Bits> zero = {};
  return z.re.is_inf() || z.im.is_inf()
             ? cu_fcomplex<Bits>(cu_abs(z.re.is_inf() ? z.re : z.im), z.im.signbit() ? -zero : zero)
             : z;
}

CU_COMPLEX_TEMPLATE CU_METHOD Result cu_cinv(const cu_fcomplex<From> &z, CU_COMPLEX_ROUNDING) {
  return cu_cdiv<Bits>(1, z, rnd, ternary);
}

CU_COMPLEX_TEMPLATE CU_METHOD Result cu_cexp2(const cu_fcomplex<From> &z, CU_COMPLEX_ROUNDING) {
  return detail::evaluate<cu_complex_exp_approximate, cu_exp_of_base_looped, CU_BASE_2, Result,
                          cu_exp_of_base_units>(z, detail::unit(), 0, rnd, ternary);
}

CU_COMPLEX_TEMPLATE CU_METHOD Result cu_cexp10(const cu_fcomplex<From> &z, CU_COMPLEX_ROUNDING) {
  return detail::evaluate<cu_complex_exp_approximate, cu_exp_of_base_looped, CU_BASE_10, Result,
                          cu_exp_of_base_units>(z, detail::unit(), 0, rnd, ternary);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_cpow(const Ta &z, const Tb &w, CU_COMPLEX_ROUNDING) {
  return detail::evaluate<cu_complex_power_approximate, cu_signed_power_looped, 0, Result,
                          cu_signed_power_units>(z, w, 0, rnd, ternary);
}

// exp(2 pi i k / n).
template <int Bits>
CU_METHOD cu_fcomplex<Bits> cu_rootofunity(cu_u64 n, cu_u64 k, CU_COMPLEX_ROUNDING) {
  detail::parts p(rnd);
  return p.report(
      cu_fcomplex<Bits>(cu_cosu<Bits>(k, n, p.re_rnd, &p.re), cu_sinu<Bits>(k, n, p.im_rnd, &p.im)),
      ternary);
}

}  // namespace cu_fp

#endif
