// cu_quad, IEEE 754's binary128, and its passage to and from the core's numbers.
#ifndef MPC_CUDA_QUAD_NUMBER_H
#define MPC_CUDA_QUAD_NUMBER_H

#include "../complex/number.h"
#include "../real/convert.h"
#include "../real/integer.h"
#include "type.h"

#define CU_FLT128_MANT_DIG 113
#define CU_FLT128_MIN_EXP (-16381)
#define CU_FLT128_MAX_EXP 16384
#define CU_FLT128_DIG 33
#define CU_FLT128_MIN_10_EXP (-4931)
#define CU_FLT128_MAX_10_EXP 4932

#define CU_QUAD_LIMBS CU_LIMBS_FOR(128)
#define CU_QUAD_SIGN (1ULL << 63)
#define CU_QUAD_FIELD_ONES 0x7FFF

// What the exponent field and the sign leave free in the top limb of a significand.
#define CU_QUAD_SPARE_BITS 15

CU_INLINE cu_quad cu_quad_from_bits(cu_u64 high, cu_u64 low) {
  cu_quad q;
  q.low = low;
  q.high = high;
  return q;
}

CU_INLINE cu_cquad cu_cmplxq(cu_quad re, cu_quad im) {
  cu_cquad z;
  z.re = re;
  z.im = im;
  return z;
}

CU_INLINE int cu_quad_field(cu_quad q) { return (int)(q.high >> 48) & CU_QUAD_FIELD_ONES; }
CU_INLINE bool cu_quad_has_fraction(cu_quad q) { return (q.high << 16 | q.low) != 0; }

CU_INLINE int cu_isnormalq(cu_quad q) {
  return (unsigned)(cu_quad_field(q) - 1) < CU_QUAD_FIELD_ONES - 1;
}

CU_INLINE int cu_signbitq(cu_quad q) { return (int)(q.high >> 63); }
CU_INLINE int cu_finiteq(cu_quad q) { return cu_quad_field(q) != CU_QUAD_FIELD_ONES; }
CU_INLINE int cu_isnanq(cu_quad q) { return !cu_finiteq(q) && cu_quad_has_fraction(q); }
CU_INLINE int cu_issignalingq(cu_quad q) { return cu_isnanq(q) && (q.high >> 47 & 1) == 0; }
CU_INLINE int cu_iszeroq(cu_quad q) { return (q.high << 1 | q.low) == 0; }

// -1 for a negative infinity.
CU_INLINE int cu_isinfq(cu_quad q) {
  return cu_finiteq(q) || cu_quad_has_fraction(q) ? 0 : 1 - 2 * cu_signbitq(q);
}

CU_INLINE cu_quad cu_negq(cu_quad q) { return cu_quad_from_bits(q.high ^ CU_QUAD_SIGN, q.low); }
CU_INLINE cu_quad cu_fabsq(cu_quad q) { return cu_quad_from_bits(q.high & ~CU_QUAD_SIGN, q.low); }

CU_INLINE cu_quad cu_copysignq(cu_quad q, cu_quad sign) {
  return cu_quad_from_bits((q.high & ~CU_QUAD_SIGN) | (sign.high & CU_QUAD_SIGN), q.low);
}

// The least number of the format is the least subnormal; cu_quad_of_rounded does the rest.
CU_INLINE cu_format cu_quad_format(cu_mpfr_rnd_t rnd) {
  return cu_format_of(CU_FLT128_MANT_DIG, rnd, CU_FLT128_MIN_EXP - CU_FLT128_MANT_DIG + 1,
                      CU_FLT128_MAX_EXP);
}

typedef struct {
  cu_limb limbs[CU_QUAD_LIMBS];
} cu_quad_limbs;

CU_INLINE cu_real cu_quad_place(cu_quad_limbs *storage) {
  return cu_real_at(storage->limbs, CU_QUAD_LIMBS);
}

// q as if it were normal, with its limbs in `storage`.
CU_INLINE cu_real cu_quad_view_normal(cu_quad_limbs *storage, cu_quad q) {
  CU_UNROLL
  for (int i = 0; i < CU_SPLIT; i++) {
    storage->limbs[i] = (cu_limb)(q.low >> i * CU_LIMB_BITS);
    storage->limbs[CU_SPLIT + i] = (cu_limb)(q.high >> i * CU_LIMB_BITS);
  }
  cu_limbs_take_top(storage->limbs, CU_QUAD_LIMBS, storage->limbs, CU_QUAD_LIMBS,
                    CU_QUAD_SPARE_BITS, CU_UNROLLED);
  storage->limbs[CU_QUAD_LIMBS - 1] |= CU_LIMB_HALF;
  const cu_real x = {storage->limbs, CU_QUAD_LIMBS, cu_signbitq(q) != 0,
                     cu_quad_field(q) + CU_FLT128_MIN_EXP - 1};
  return x;
}

CU_INLINE cu_real cu_quad_view(cu_quad_limbs *storage, cu_quad q) {
  cu_real x = cu_quad_view_normal(storage, q);
  if (CU_UNLIKELY(!cu_isnormalq(q))) {
    x.limbs[x.size - 1] &= ~CU_LIMB_HALF;
    x.exp -= (cu_i64)cu_limbs_move_to_top(x.limbs, x.size, CU_UNROLLED) * CU_LIMB_BITS - 1;
    const int shift = cu_limb_leading_zeros(cu_real_top(x) | 1);
    cu_limbs_take_top(x.limbs, x.size, x.limbs, x.size, shift, CU_UNROLLED);
    x.exp -= shift;
    if (!cu_finiteq(q)) {
      cu_real_set_kind(&x, cu_real_is_zero(x) ? CU_KIND_INF : CU_KIND_NAN, x.negative, CU_UNROLLED);
    }
  }
  return x;
}

typedef struct {
  cu_quad_limbs re, im;
} cu_cquad_limbs;

CU_INLINE cu_complex cu_cquad_view(cu_cquad_limbs *storage, cu_cquad z) {
  return cu_complex_of(cu_quad_view(&storage->re, z.re), cu_quad_view(&storage->im, z.im));
}

// The bits of x's limbs, with `field` added to their top 16.
CU_INLINE cu_quad cu_quad_assembled(cu_real x, int field) {
  const cu_u64 low = (cu_u64)x.limbs[CU_SPLIT - 1] << (64 - CU_LIMB_BITS) | x.limbs[0];
  const cu_limb top =
      cu_real_top(x) + ((cu_limb)(field | (int)x.negative << 15) << (CU_LIMB_BITS - 16));
  return cu_quad_from_bits(
      (cu_u64)top << (64 - CU_LIMB_BITS) | (CU_SPLIT > 1 ? x.limbs[CU_SPLIT] : 0), low);
}

// For an exponent that fits in an int.
CU_INLINE bool cu_real_is_normal_quad(cu_real x) {
  return cu_real_is_regular(x) &&
         (cu_u32)x.exp - (cu_u32)CU_FLT128_MIN_EXP <= CU_FLT128_MAX_EXP - CU_FLT128_MIN_EXP;
}

// Like the next, this overwrites the limbs of x. The leading bit adds one to the exponent field.
CU_INLINE cu_quad cu_quad_of_normal(cu_real x) {
  cu_limbs_shift_down(x.limbs, CU_QUAD_LIMBS, CU_QUAD_SPARE_BITS);
  return cu_quad_assembled(x, (int)x.exp - CU_FLT128_MIN_EXP);
}

CU_OUTLINE cu_quad cu_quad_of_unusual(cu_quad_limbs storage, bool negative, int exp, int ternary,
                                      cu_mpfr_rnd_t rnd) {
  cu_real x = {storage.limbs, CU_QUAD_LIMBS, negative, exp};
  if (!cu_real_is_finite(x)) {
    return cu_quad_from_bits((0xFFFEULL + cu_real_is_nan(x)) << 47 | (cu_u64)negative << 63, 0);
  }
  cu_quad_limbs shifted;
  cu_real_subnormalize(&x, ternary, cu_quad_format(rnd), CU_UNROLLED);
  cu_limbs_shift_fraction(shifted.limbs, x.size, x.limbs, x.size,
                          cu_max64(CU_QUAD_SPARE_BITS + CU_FLT128_MIN_EXP - x.exp, 0), CU_UNROLLED);
  x.limbs = shifted.limbs;
  return cu_quad_assembled(x, 0);
}

// From an x that was rounded to cu_quad_format(rnd) with this ternary value.
CU_INLINE cu_quad cu_quad_of_rounded(cu_real x, int ternary, cu_mpfr_rnd_t rnd) {
  if (CU_UNLIKELY(!cu_real_is_normal_quad(x))) {
    cu_quad_limbs copy;
    cu_limbs_copy(copy.limbs, x.limbs, CU_QUAD_LIMBS, CU_UNROLLED);
    return cu_quad_of_unusual(copy, x.negative, (int)x.exp, ternary, rnd);
  }
  return cu_quad_of_normal(x);
}

// Any x, rounded.
CU_INLINE cu_quad cu_quad_of_real(cu_real x, cu_mpfr_rnd_t rnd, cu_form form) {
  cu_quad_limbs storage;
  cu_real r = cu_quad_place(&storage);
  const int ternary = cu_real_set(&r, x, cu_quad_format(rnd), form);
  return cu_quad_of_rounded(r, ternary, rnd);
}

#define CU_QUAD_FROM(name, type, from)                                        \
  CU_INLINE cu_quad name(type value) {                                        \
    cu_scalar storage;                                                        \
    return cu_quad_of_real(from(&storage, value), CU_MPFR_RNDN, CU_UNROLLED); \
  }

// All three are exact.
CU_QUAD_FROM(cu_quad_from_double, double, cu_real_from_double)
CU_QUAD_FROM(cu_quad_from_int64, cu_i64, cu_real_from_i64)
CU_QUAD_FROM(cu_quad_from_uint64, cu_u64, cu_real_from_u64)

CU_INLINE double cu_quad_to_double(cu_quad q) {
  cu_quad_limbs storage;
  return cu_real_to_double(cu_quad_view(&storage, q), CU_MPFR_RNDN);
}

CU_INLINE float cu_quad_to_float(cu_quad q) {
  cu_quad_limbs storage;
  return cu_real_to_float(cu_quad_view(&storage, q), CU_MPFR_RNDN);
}

// Both truncate, and clamp to the type's range. NaN gives 0.
CU_INLINE cu_i64 cu_quad_to_int64(cu_quad q) {
  cu_quad_limbs storage;
  return cu_real_to_i64(cu_quad_view(&storage, q), (cu_i64)(~0ULL >> 1), CU_MPFR_RNDZ);
}

CU_INLINE cu_u64 cu_quad_to_uint64(cu_quad q) {
  cu_quad_limbs storage;
  return cu_real_to_u64(cu_quad_view(&storage, q), ~0ULL, CU_MPFR_RNDZ);
}

CU_INLINE int cu_isunorderedq(cu_quad a, cu_quad b) { return cu_isnanq(a) || cu_isnanq(b); }

// The sign of a - b; 0 if either is NaN. Magnitudes are ordered as their bits are.
CU_INLINE int cu_cmpq(cu_quad a, cu_quad b) {
  if (cu_isunorderedq(a, b) || (cu_iszeroq(a) && cu_iszeroq(b)) ||
      (a.high == b.high && a.low == b.low)) {
    return 0;
  }
  const bool further =
      cu_signbitq(a) != cu_signbitq(b) || (a.high != b.high ? a.high > b.high : a.low > b.low);
  return cu_ternary(further, cu_signbitq(a) != 0);
}

CU_INLINE bool cu_quad_relates(cu_quad a, int relation, cu_quad b) {
  return !cu_isunorderedq(a, b) && (relation >> (cu_cmpq(a, b) + 1) & 1) != 0;
}

// X(name in <math.h>, relation)
// clang-format off
#define CU_RELATIONS(X)                    \
  X(isless, CU_LESS)                       \
  X(islessequal, CU_LESS | CU_EQUAL)       \
  X(isequal, CU_EQUAL)                     \
  X(isgreaterequal, CU_GREATER | CU_EQUAL) \
  X(isgreater, CU_GREATER)                 \
  X(islessgreater, CU_LESS | CU_GREATER)
// clang-format on

#define CU_QUAD_RELATION(name, relation) \
  CU_INLINE int cu_##name##q(cu_quad a, cu_quad b) { return cu_quad_relates(a, relation, b); }

CU_RELATIONS(CU_QUAD_RELATION)

#endif
