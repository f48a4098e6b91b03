// MPFR's assignments and conversions.
#ifndef MPC_CUDA_API_MPFR_ASSIGN_H
#define MPC_CUDA_API_MPFR_ASSIGN_H

#include "../real/convert.h"
#include "looped.h"

CU_INLINE int cu_mpfr_setsign(cu_mpfr_ptr r, cu_mpfr_srcptr a, int negative, cu_mpfr_rnd_t rnd) {
  return cu_looped_set(r, cu_real_with_sign(cu_mpfr_view(a), negative != 0), rnd);
}

CU_INLINE int cu_mpfr_set4(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd, int sign) {
  return cu_mpfr_setsign(r, a, sign < 0, rnd);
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

CU_INLINE double cu_mpfr_get_d1(cu_mpfr_srcptr a) {
  return cu_mpfr_get_d(a, cu_mpfr_get_default_rounding_mode());
}

// a rounded to an integer and clamped to a magnitude of `limit`, in two's complement. 0 for NaN.
CU_SHARED cu_u64 cu_looped_to_integer(cu_real a, cu_u64 limit, cu_mpfr_rnd_t rnd) {
  cu_u64 magnitude;
  const bool fits = cu_real_fits(&magnitude, a, limit, cu_checked_rounding(rnd));
  cu_raise(!fits ? CU_MPFR_FLAGS_ERANGE : cu_real_is_integer(a) ? 0 : CU_MPFR_FLAGS_INEXACT);
  magnitude = fits || cu_real_is_nan(a) ? magnitude : limit;
  return a.negative ? 0 - magnitude : magnitude;
}

#define CU_MPFR_GETTER(name, type, is_signed)                                              \
  CU_INLINE type name(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {                               \
    const cu_real x = cu_mpfr_view(a);                                                     \
    return (type)cu_looped_to_integer(x, CU_LARGEST_OF(type, is_signed, x.negative), rnd); \
  }

CU_MPFR_GETTER(cu_mpfr_get_uj, cu_u64, false)
CU_MPFR_GETTER(cu_mpfr_get_sj, cu_i64, true)
CU_MPFR_GETTER(cu_mpfr_get_ui, unsigned long, false)
CU_MPFR_GETTER(cu_mpfr_get_si, long, true)

#define CU_MPFR_FITS(name, type, is_signed)                                        \
  CU_INLINE int cu_mpfr_fits_##name##_p(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {     \
    const cu_real x = cu_mpfr_view(a);                                             \
    cu_u64 magnitude;                                                              \
    return cu_real_fits(&magnitude, x, CU_LARGEST_OF(type, is_signed, x.negative), \
                        cu_checked_rounding(rnd));                                 \
  }

CU_INTEGER_TYPES(CU_MPFR_FITS)
CU_MPFR_FITS(uintmax, cu_u64, false)
CU_MPFR_FITS(intmax, cu_i64, true)

#endif
