// MPFR's assignments and conversions.
#ifndef MPC_CUDA_API_MPFR_ASSIGN_H
#define MPC_CUDA_API_MPFR_ASSIGN_H

#include "../real/convert.h"
#include "looped.h"

CU_INLINE int cu_mpfr_setsign(cu_mpfr_ptr r, cu_mpfr_srcptr a, int negative, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_with_sign(cu_mpfr_view(a), negative != 0), rnd);
}

CU_INLINE int cu_mpfr_copysign(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b,
                               cu_mpfr_rnd_t rnd) {
  return cu_mpfr_setsign(r, a, cu_mpfr_signbit(b), rnd);
}

CU_INLINE int cu_mpfr_set(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_mpfr_view(a), rnd);
}

CU_INLINE int cu_mpfr_neg(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_setsign(r, a, !cu_mpfr_signbit(a), rnd);
}

CU_INLINE int cu_mpfr_abs(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_setsign(r, a, 0, rnd);
}

// intmax_t and uintmax_t, without their header.
CU_INLINE int cu_mpfr_set_sj_2exp(cu_mpfr_ptr r, cu_i64 a, cu_i64 k, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_set(r, cu_real_scaled(cu_real_from_i64(&storage, a), k), rnd);
}

CU_INLINE int cu_mpfr_set_uj_2exp(cu_mpfr_ptr r, cu_u64 a, cu_i64 k, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_set(r, cu_real_scaled(cu_real_from_u64(&storage, a), k), rnd);
}

CU_INLINE int cu_mpfr_set_si_2exp(cu_mpfr_ptr r, long a, cu_mpfr_exp_t k, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set_sj_2exp(r, a, k, rnd);
}

CU_INLINE int cu_mpfr_set_ui_2exp(cu_mpfr_ptr r, unsigned long a, cu_mpfr_exp_t k,
                                  cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set_uj_2exp(r, a, k, rnd);
}

#define CU_MPFR_SETTER(name, type, from)                         \
  CU_INLINE int name(cu_mpfr_ptr r, type a, cu_mpfr_rnd_t rnd) { \
    cu_scalar storage;                                           \
    return cu_looped_set(r, from(&storage, a), rnd);             \
  }

CU_MPFR_SETTER(cu_mpfr_set_ui, unsigned long, cu_real_from_u64)
CU_MPFR_SETTER(cu_mpfr_set_si, long, cu_real_from_i64)
CU_MPFR_SETTER(cu_mpfr_set_uj, cu_u64, cu_real_from_u64)
CU_MPFR_SETTER(cu_mpfr_set_sj, cu_i64, cu_real_from_i64)
CU_MPFR_SETTER(cu_mpfr_set_d, double, cu_real_from_double)
CU_MPFR_SETTER(cu_mpfr_set_flt, float, cu_real_from_float)

#define CU_MPFR_INIT_SETTER(name, type, set)                     \
  CU_INLINE int name(cu_mpfr_ptr r, type a, cu_mpfr_rnd_t rnd) { \
    cu_mpfr_init(r);                                             \
    return set(r, a, rnd);                                       \
  }

CU_MPFR_INIT_SETTER(cu_mpfr_init_set, cu_mpfr_srcptr, cu_mpfr_set)
CU_MPFR_INIT_SETTER(cu_mpfr_init_set_ui, unsigned long, cu_mpfr_set_ui)
CU_MPFR_INIT_SETTER(cu_mpfr_init_set_si, long, cu_mpfr_set_si)
CU_MPFR_INIT_SETTER(cu_mpfr_init_set_d, double, cu_mpfr_set_d)

CU_INLINE double cu_mpfr_get_d(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_real_to_double(cu_mpfr_view(a), cu_checked_rounding(rnd));
}

CU_INLINE float cu_mpfr_get_flt(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_real_to_float(cu_mpfr_view(a), cu_checked_rounding(rnd));
}

CU_INLINE double cu_mpfr_get_d_2exp(long *exp, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  const cu_real x = cu_mpfr_view(a);
  const double fraction = cu_real_to_double(cu_real_scaled(x, -x.exp), cu_checked_rounding(rnd));
  const bool carried = fraction == 1.0 || fraction == -1.0;
  *exp = cu_real_is_regular(x) ? (long)x.exp + carried : 0;
  return carried ? fraction / 2 : fraction;
}

CU_INLINE cu_u64 cu_mpfr_get_uj(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_real_to_u64(cu_mpfr_view(a), ~0ULL, cu_checked_rounding(rnd));
}

CU_INLINE cu_i64 cu_mpfr_get_sj(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_real_to_i64(cu_mpfr_view(a), (cu_i64)(~0ULL >> 1), cu_checked_rounding(rnd));
}

CU_INLINE unsigned long cu_mpfr_get_ui(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return (unsigned long)cu_real_to_u64(cu_mpfr_view(a), ~0UL, cu_checked_rounding(rnd));
}

CU_INLINE long cu_mpfr_get_si(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return (long)cu_real_to_i64(cu_mpfr_view(a), (long)(~0UL >> 1), cu_checked_rounding(rnd));
}

#endif
