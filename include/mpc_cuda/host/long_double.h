// The host's long double, in any IEEE-like format, and C's complex types.
#ifndef MPC_CUDA_HOST_LONG_DOUBLE_H
#define MPC_CUDA_HOST_LONG_DOUBLE_H

#include <float.h>

#include "../api/mpc_functions.h"
#include "../real/integer.h"

typedef struct {
  cu_word words[4];
} cu_wide_scalar;

// Scaling by hand, since <math.h> would take names such as y1 and gamma from the user's program.
CU_HOST long double cu_long_double_scaled(long double value, cu_i64 exp) {
  for (; exp >= 32; exp -= 32) {
    value *= 0x1p32L;
  }
  for (; exp < 0; exp += 32) {
    value *= exp <= -32 ? 0x1p-32L : 1 / (long double)(1ULL << -exp);
    exp = cu_min64(exp, -32);
  }
  return value * (long double)(1ULL << exp);
}

CU_HOST cu_real cu_real_from_long_double(cu_wide_scalar *storage, long double value) {
  cu_scalar rough;
  const cu_real approximate = cu_real_from_double(&rough, (double)value);
  cu_real x = {(cu_limb *)storage->words, CU_LIMBS_FOR(128), approximate.negative, 0};
  long double rest = x.negative ? -value : value;
  if (!(rest > 0 && rest <= LDBL_MAX)) {
    cu_real_set_kind(&x, cu_real_top(approximate), x.negative, CU_LOOPED);
    return x;
  }
  for (; rest >= 1; x.exp += 32) {
    rest *= 0x1p-32L;
  }
  while (rest < 0.5L) {
    const int step = rest < 0x1p-33L ? 32 : 1;
    rest = cu_long_double_scaled(rest, step);
    x.exp -= step;
  }
  for (int i = 3; i >= 0; i--) {
    rest *= 0x1p32L;
    storage->words[i] = (cu_u32)rest;
    rest -= storage->words[i];
  }
  return x;
}

CU_HOST long double cu_real_to_long_double(cu_real x, cu_mpfr_rnd_t rnd) {
  const cu_format format = cu_format_of(LDBL_MANT_DIG, cu_checked_rounding(rnd),
                                        LDBL_MIN_EXP - LDBL_MANT_DIG + 1, LDBL_MAX_EXP);
  cu_limb limbs[CU_LIMBS_FOR(LDBL_MANT_DIG)];
  cu_real rounded = cu_real_at(limbs, CU_LIMBS_FOR(LDBL_MANT_DIG));
  cu_real_subnormalize(&rounded, cu_real_set(&rounded, x, format, CU_LOOPED), format, CU_LOOPED);
  if (!cu_real_is_regular(rounded)) {
    return cu_real_to_double(rounded, rnd);
  }
  long double value = 0;
  for (int i = 0; i < rounded.size; i++) {
    value = cu_long_double_scaled(value + (long double)limbs[i], -CU_LIMB_BITS);
  }
  return cu_long_double_scaled(rounded.negative ? -value : value, rounded.exp);
}

CU_HOST int cu_mpfr_set_ld(cu_mpfr_ptr r, long double a, cu_mpfr_rnd_t rnd) {
  cu_wide_scalar storage;
  return cu_looped_set(r, cu_real_from_long_double(&storage, a), rnd);
}

CU_HOST int cu_mpfr_init_set_ld(cu_mpfr_ptr r, long double a, cu_mpfr_rnd_t rnd) {
  cu_mpfr_init(r);
  return cu_mpfr_set_ld(r, a, rnd);
}

CU_HOST int cu_mpfr_cmp_ld(cu_mpfr_srcptr a, long double b) {
  cu_wide_scalar storage;
  return cu_looped_compare(cu_mpfr_view(a), cu_real_from_long_double(&storage, b));
}

CU_HOST long double cu_mpfr_get_ld(cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_real_to_long_double(cu_mpfr_view(a), rnd);
}

CU_HOST long double cu_mpfr_get_ld_2exp(long *exp, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  const cu_real x = cu_mpfr_view(a);
  const long double fraction = cu_real_to_long_double(cu_real_scaled(x, -x.exp), rnd);
  const bool carried = fraction == 1 || fraction == -1;
  *exp = cu_real_is_regular(x) ? (long)x.exp + carried : 0;
  return carried ? fraction / 2 : fraction;
}

CU_HOST int cu_mpc_set_ld_ld(cu_mpc_ptr r, long double re, long double im, cu_mpc_rnd_t rnd) {
  cu_wide_scalar storage[2];
  return cu_looped_set_parts(r, cu_real_from_long_double(storage, re),
                             cu_real_from_long_double(storage + 1, im), rnd);
}

CU_HOST int cu_mpc_set_ld(cu_mpc_ptr r, long double re, cu_mpc_rnd_t rnd) {
  return cu_mpc_set_ld_ld(r, re, 0, rnd);
}

CU_HOST int cu_mpc_pow_ld(cu_mpc_ptr r, cu_mpc_srcptr z, long double w, cu_mpc_rnd_t rnd) {
  cu_wide_scalar storage;
  return cu_looped_complex_pow(r, cu_mpc_view(z),
                               cu_complex_of_real(cu_real_from_long_double(&storage, w)), rnd);
}

#if !defined(__cplusplus) && !defined(__STDC_NO_COMPLEX__)

// A complex type is laid out as its two parts.
#define CU_MPC_MACHINE_COMPLEX(suffix, type)                                                    \
  typedef union {                                                                               \
    type _Complex whole;                                                                        \
    type parts[2];                                                                              \
  } cu_complex_##suffix;                                                                        \
  CU_HOST int cu_mpc_set_##suffix##c(cu_mpc_ptr r, type _Complex a, cu_mpc_rnd_t rnd) {         \
    const cu_complex_##suffix z = {a};                                                          \
    return cu_mpc_set_##suffix##_##suffix(r, z.parts[0], z.parts[1], rnd);                      \
  }                                                                                             \
  CU_HOST type _Complex cu_mpc_get_##suffix##c(cu_mpc_srcptr a, cu_mpc_rnd_t rnd) {             \
    const cu_complex_##suffix z = {.parts = {cu_mpfr_get_##suffix(a->re, CU_MPC_RND_RE(rnd)),   \
                                             cu_mpfr_get_##suffix(a->im, CU_MPC_RND_IM(rnd))}}; \
    return z.whole;                                                                             \
  }

CU_MPC_MACHINE_COMPLEX(d, double)
CU_MPC_MACHINE_COMPLEX(ld, long double)

#endif

#endif
