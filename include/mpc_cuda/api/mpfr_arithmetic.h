// MPFR's arithmetic functions.
#ifndef MPC_CUDA_API_MPFR_ARITHMETIC_H
#define MPC_CUDA_API_MPFR_ARITHMETIC_H

#include "../real/convert.h"
#include "looped.h"

CU_INLINE int cu_looped_sub(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  return cu_looped_add(r, a, cu_real_negated(b), rnd);
}

CU_INLINE int cu_looped_add_integer(cu_mpfr_ptr r, cu_real a, cu_real n, cu_mpfr_rnd_t rnd) {
  return cu_looped_add(r, a, cu_real_integer_term(n, a), rnd);
}

CU_INLINE int cu_looped_sub_integer(cu_mpfr_ptr r, cu_real a, cu_real n, cu_mpfr_rnd_t rnd) {
  return cu_looped_add_integer(r, a, cu_real_negated(n), rnd);
}

CU_INLINE int cu_looped_integer_sub(cu_mpfr_ptr r, cu_real n, cu_real a, cu_mpfr_rnd_t rnd) {
  return cu_looped_add_integer(r, cu_real_negated(a), n, rnd);
}

// These only spell out signatures: name(r, a, b), name(r, a, scalar) and name(r, scalar, a).
#define CU_MPFR_BINARY(name, operation)                                                      \
  CU_INLINE int name(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) { \
    return operation(r, cu_mpfr_view(a), cu_mpfr_view(b), rnd);                              \
  }
#define CU_MPFR_SCALAR_RIGHT(name, operation, type, from)                          \
  CU_INLINE int name(cu_mpfr_ptr r, cu_mpfr_srcptr a, type b, cu_mpfr_rnd_t rnd) { \
    cu_scalar storage;                                                             \
    return operation(r, cu_mpfr_view(a), from(&storage, b), rnd);                  \
  }
#define CU_MPFR_SCALAR_LEFT(name, operation, type, from)                           \
  CU_INLINE int name(cu_mpfr_ptr r, type a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) { \
    cu_scalar storage;                                                             \
    return operation(r, from(&storage, a), cu_mpfr_view(b), rnd);                  \
  }

CU_MPFR_BINARY(cu_mpfr_add, cu_looped_add)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_add_ui, cu_looped_add_integer, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_add_si, cu_looped_add_integer, long, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_add_d, cu_looped_add, double, cu_real_from_double)

CU_MPFR_BINARY(cu_mpfr_sub, cu_looped_sub)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_sub_ui, cu_looped_sub_integer, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_sub_si, cu_looped_sub_integer, long, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_sub_d, cu_looped_sub, double, cu_real_from_double)
CU_MPFR_SCALAR_LEFT(cu_mpfr_ui_sub, cu_looped_integer_sub, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_LEFT(cu_mpfr_d_sub, cu_looped_sub, double, cu_real_from_double)

CU_MPFR_BINARY(cu_mpfr_mul, cu_looped_mul)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_mul_ui, cu_looped_mul, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_mul_si, cu_looped_mul, long, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_mul_d, cu_looped_mul, double, cu_real_from_double)

CU_MPFR_BINARY(cu_mpfr_div, cu_looped_div)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_div_ui, cu_looped_div, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_div_si, cu_looped_div, long, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_div_d, cu_looped_div, double, cu_real_from_double)
CU_MPFR_SCALAR_LEFT(cu_mpfr_ui_div, cu_looped_div, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_LEFT(cu_mpfr_si_div, cu_looped_div, long, cu_real_from_i64)
CU_MPFR_SCALAR_LEFT(cu_mpfr_d_div, cu_looped_div, double, cu_real_from_double)

// n - a, as MPFR finds it for some integers: by negating a - n, so that a zero has the other sign.
CU_INLINE int cu_looped_negated_sub(cu_mpfr_ptr r, cu_real n, cu_real a, bool negated,
                                    cu_mpfr_rnd_t rnd) {
  const int ternary = cu_looped_integer_sub(r, n, a, rnd);
  if (negated && ternary == 0 && cu_mpfr_zero_p(r)) {
    cu_mpfr_set_zero(r, rnd == CU_MPFR_RNDU ? 1 : -1);
  }
  return ternary;
}

CU_INLINE int cu_mpfr_si_sub(cu_mpfr_ptr r, long a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_negated_sub(r, cu_real_from_i64(&storage, a), cu_mpfr_view(b), a < 0, rnd);
}

CU_INLINE int cu_mpfr_sqr(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_mul(r, a, a, rnd);
}

CU_INLINE int cu_mpfr_sqrt(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_looped_sqrt(r, cu_mpfr_view(a), rnd);
}

CU_INLINE int cu_mpfr_sqrt_ui(cu_mpfr_ptr r, unsigned long a, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_sqrt(r, cu_real_from_u64(&storage, a), rnd);
}

CU_INLINE int cu_mpfr_fma(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_srcptr c,
                          cu_mpfr_rnd_t rnd) {
  return cu_looped_fma(r, cu_mpfr_view(a), cu_mpfr_view(b), cu_mpfr_view(c), rnd);
}

CU_INLINE int cu_mpfr_fms(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_srcptr c,
                          cu_mpfr_rnd_t rnd) {
  return cu_looped_fma(r, cu_mpfr_view(a), cu_mpfr_view(b), cu_real_negated(cu_mpfr_view(c)), rnd);
}

CU_INLINE int cu_mpfr_fmma(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_srcptr c,
                           cu_mpfr_srcptr d, cu_mpfr_rnd_t rnd) {
  return cu_looped_fmma(r, cu_mpfr_view(a), cu_mpfr_view(b), cu_mpfr_view(c), cu_mpfr_view(d), rnd);
}

CU_INLINE int cu_mpfr_fmms(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_srcptr c,
                           cu_mpfr_srcptr d, cu_mpfr_rnd_t rnd) {
  return cu_looped_fmma(r, cu_mpfr_view(a), cu_mpfr_view(b), cu_real_negated(cu_mpfr_view(c)),
                        cu_mpfr_view(d), rnd);
}

CU_INLINE int cu_mpfr_mul_2si(cu_mpfr_ptr r, cu_mpfr_srcptr a, long k, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_scaled(cu_mpfr_view(a), k), rnd);
}

CU_INLINE int cu_mpfr_div_2si(cu_mpfr_ptr r, cu_mpfr_srcptr a, long k, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_scaled(cu_mpfr_view(a), -cu_clamped_scale(k)), rnd);
}

CU_INLINE int cu_mpfr_mul_2ui(cu_mpfr_ptr r, cu_mpfr_srcptr a, unsigned long k, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_scaled(cu_mpfr_view(a), cu_clamped_unsigned_scale(k)), rnd);
}

CU_INLINE int cu_mpfr_div_2ui(cu_mpfr_ptr r, cu_mpfr_srcptr a, unsigned long k, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_scaled(cu_mpfr_view(a), -cu_clamped_unsigned_scale(k)), rnd);
}

#define cu_mpfr_mul_2exp cu_mpfr_mul_2ui
#define cu_mpfr_div_2exp cu_mpfr_div_2ui

#endif
