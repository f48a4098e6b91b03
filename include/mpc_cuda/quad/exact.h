// The functions of <math.h> on cu_quad that only move bits: integer parts, remainders, exponents
// and neighbours.
#ifndef MPC_CUDA_QUAD_EXACT_H
#define MPC_CUDA_QUAD_EXACT_H

#include "../real/remainder.h"
#include "arithmetic.h"
#include "constants.h"

CU_INLINE cu_quad cu_quad_integer_part(cu_quad q, cu_mpfr_rnd_t direction, int tie) {
  cu_quad_limbs storage;
  cu_real x = cu_quad_view(&storage, q);
  if (cu_real_is_regular(x)) {
    cu_real_round_at(&x, 0, direction, tie, CU_UNROLLED);
  }
  return cu_quad_of_rounded(x, 0, CU_MPFR_RNDN);
}

#define CU_QUAD_INTEGER_PART(name, direction, tie) \
  CU_INLINE cu_quad cu_##name##q(cu_quad q) { return cu_quad_integer_part(q, direction, tie); }

CU_INTEGER_PARTS(CU_QUAD_INTEGER_PART)

CU_INLINE cu_quad cu_rintq(cu_quad q) { return cu_roundevenq(q); }
CU_INLINE cu_quad cu_nearbyintq(cu_quad q) { return cu_roundevenq(q); }

CU_INLINE long cu_clamped_long(cu_i64 value) {
  const cu_i64 most = (cu_i64)(~0UL >> 1);
  return (long)cu_max64(cu_min64(value, most), -most - 1);
}

// All four clamp to the type's range, and give 0 for NaN.
CU_INLINE long long cu_llrintq(cu_quad q) { return cu_quad_to_int64(cu_rintq(q)); }
CU_INLINE long long cu_llroundq(cu_quad q) { return cu_quad_to_int64(cu_roundq(q)); }
CU_INLINE long cu_lrintq(cu_quad q) { return cu_clamped_long(cu_llrintq(q)); }
CU_INLINE long cu_lroundq(cu_quad q) { return cu_clamped_long(cu_llroundq(q)); }

CU_INLINE cu_quad cu_modfq(cu_quad q, cu_quad *whole) {
  *whole = cu_truncq(q);
  return cu_copysignq(cu_isinfq(q) ? cu_quad_from_bits(0, 0) : cu_subq(q, *whole), q);
}

CU_OUTLINE cu_quad cu_quad_remainder(cu_quad a, cu_quad b, bool nearest, int *quotient) {
  cu_quad_limbs first, second, storage;
  cu_limb scratch[CU_REMAINDER_SCRATCH(CU_QUAD_LIMBS)];
  cu_real r = cu_quad_place(&storage);
  cu_i64 signed_quotient;
  cu_real_remainder(&r, &signed_quotient, cu_quad_view(&first, a), cu_quad_view(&second, b),
                    nearest, cu_quad_format(CU_MPFR_RNDN), scratch);
  if (quotient) {
    *quotient = cu_quotient_bits(signed_quotient);
  }
  return cu_quad_of_rounded(r, 0, CU_MPFR_RNDN);
}

CU_INLINE cu_quad cu_fmodq(cu_quad a, cu_quad b) { return cu_quad_remainder(a, b, false, NULL); }
CU_INLINE cu_quad cu_remainderq(cu_quad a, cu_quad b) {
  return cu_quad_remainder(a, b, true, NULL);
}

CU_INLINE cu_quad cu_remquoq(cu_quad a, cu_quad b, int *quotient) {
  return cu_quad_remainder(a, b, true, quotient);
}

CU_INLINE cu_quad cu_scalblnq(cu_quad q, long exp) {
  cu_quad_limbs storage;
  return cu_quad_of_real(cu_real_scaled(cu_quad_view(&storage, q), exp), CU_MPFR_RNDN, CU_UNROLLED);
}

CU_INLINE cu_quad cu_scalbnq(cu_quad q, int exp) { return cu_scalblnq(q, exp); }
CU_INLINE cu_quad cu_ldexpq(cu_quad q, int exp) { return cu_scalblnq(q, exp); }

CU_INLINE cu_quad cu_frexpq(cu_quad q, int *exp) {
  cu_quad_limbs storage;
  const cu_real x = cu_quad_view(&storage, q);
  *exp = cu_real_is_regular(x) ? (int)x.exp : 0;
  return cu_quad_of_rounded(cu_real_scaled(x, -*exp), 0, CU_MPFR_RNDN);
}

CU_INLINE int cu_ilogbq(cu_quad q) {
  cu_quad_limbs storage;
  return cu_real_ilogb(cu_quad_view(&storage, q));
}

CU_INLINE cu_quad cu_logbq(cu_quad q) {
  cu_quad_limbs storage;
  cu_scalar result;
  return cu_quad_of_real(cu_real_logb(&result, cu_quad_view(&storage, q)), CU_MPFR_RNDN,
                         CU_UNROLLED);
}

// The payload is ignored.
CU_INLINE cu_quad cu_nanq(const char *payload) {
  (void)payload;
  return cu_quad_from_bits(0xFFFFULL << 47, 0);
}

CU_INLINE cu_quad cu_nextafterq(cu_quad q, cu_quad target) {
  const int order = cu_cmpq(q, target);
  if (order == 0) {
    return cu_isunorderedq(q, target) ? cu_nanq("") : target;
  }
  if (cu_iszeroq(q)) {
    return cu_copysignq(CU_FLT128_DENORM_MIN, target);
  }
  return (order > 0) == cu_signbitq(q) ? cu_quad_from_bits(q.high + (q.low == ~0ULL), q.low + 1)
                                       : cu_quad_from_bits(q.high - (q.low == 0), q.low - 1);
}

CU_INLINE cu_quad cu_quad_extreme(cu_quad a, cu_quad b, bool greater) {
  cu_quad_limbs first, second;
  return cu_real_is_extreme(cu_quad_view(&first, a), cu_quad_view(&second, b), greater, CU_UNROLLED)
             ? a
             : b;
}

CU_INLINE cu_quad cu_fminq(cu_quad a, cu_quad b) { return cu_quad_extreme(a, b, false); }
CU_INLINE cu_quad cu_fmaxq(cu_quad a, cu_quad b) { return cu_quad_extreme(a, b, true); }

CU_INLINE cu_quad cu_fdimq(cu_quad a, cu_quad b) {
  return cu_islessequalq(a, b) ? cu_quad_from_bits(0, 0) : cu_subq(a, b);
}

CU_INLINE cu_cquad cu_cprojq(cu_cquad z) {
  cu_cquad_limbs storage;
  return cu_complex_is_inf(cu_cquad_view(&storage, z))
             ? cu_cmplxq(CU_HUGE_VALQ, cu_copysignq(cu_quad_from_bits(0, 0), z.im))
             : z;
}

#endif
