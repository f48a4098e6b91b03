// Conversion from and to machine integers, float and double. Only integer instructions are used,
// so no compiler flag or floating-point mode changes a result.
#ifndef MPC_CUDA_REAL_CONVERT_H
#define MPC_CUDA_REAL_CONVERT_H

#include "round.h"

// Holds any machine number exactly.
typedef struct {
  cu_limb limbs[CU_LIMBS_FOR(64)];
} cu_scalar;

// (-1)^negative * magnitude * 2^scale, with its limbs in `storage`.
CU_INLINE cu_real cu_real_from_parts(cu_scalar *storage, cu_u64 magnitude, bool negative,
                                     int scale) {
  const int shift = cu_u64_leading_zeros(magnitude | 1);
  magnitude <<= shift;
  storage->limbs[CU_LIMBS_FOR(64) - 1] = (cu_limb)(magnitude >> (64 - CU_LIMB_BITS));
  storage->limbs[0] = (cu_limb)magnitude;
  const cu_real x = {storage->limbs, CU_LIMBS_FOR(64), negative,
                     magnitude == 0 ? 0 : 64 - shift + scale};
  return x;
}

CU_INLINE cu_real cu_real_from_u64(cu_scalar *storage, cu_u64 value) {
  return cu_real_from_parts(storage, value, false, 0);
}

CU_INLINE cu_real cu_real_from_i64(cu_scalar *storage, cu_i64 value) {
  return cu_real_from_parts(storage, cu_magnitude_of(value), value < 0, 0);
}

// An integer zero has no sign: as a term of a sum it takes that of the other term, and vanishes.
CU_INLINE cu_real cu_real_integer_term(cu_real integer, cu_real other) {
  return cu_real_with_sign(integer, cu_real_is_zero(integer) ? other.negative : integer.negative);
}

// An IEEE 754 binary format of at most 64 bits.
typedef struct {
  int fraction_bits, exponent_bits;
} cu_ieee;

CU_INLINE cu_ieee cu_ieee_of(int fraction_bits, int exponent_bits) {
  const cu_ieee ieee = {fraction_bits, exponent_bits};
  return ieee;
}

// The least subnormal is 2 to this power.
CU_INLINE int cu_ieee_least(cu_ieee ieee) {
  return 2 - (1 << (ieee.exponent_bits - 1)) - ieee.fraction_bits;
}

CU_INLINE cu_real cu_real_from_ieee(cu_scalar *storage, cu_u64 bits, cu_ieee ieee) {
  const cu_u64 hidden = 1ULL << ieee.fraction_bits;
  const cu_u64 fraction = bits & (hidden - 1);
  const int field_ones = (1 << ieee.exponent_bits) - 1;
  const int field = (int)(bits >> ieee.fraction_bits) & field_ones;
  const bool negative = (bits >> (ieee.fraction_bits + ieee.exponent_bits)) != 0;
  cu_real x = cu_real_from_parts(storage, field != 0 ? fraction | hidden : fraction, negative,
                                 cu_ieee_least(ieee) + cu_max(field - 1, 0));
  if (CU_UNLIKELY(field == field_ones)) {
    cu_real_set_kind(&x, fraction != 0 ? CU_KIND_NAN : CU_KIND_INF, negative, CU_UNROLLED);
  }
  return x;
}

CU_INLINE cu_real cu_real_from_double(cu_scalar *storage, double value) {
  cu_u64 bits;
  memcpy(&bits, &value, sizeof bits);
  return cu_real_from_ieee(storage, bits, cu_ieee_of(52, 11));
}

CU_INLINE cu_real cu_real_from_float(cu_scalar *storage, float value) {
  cu_u32 bits;
  memcpy(&bits, &value, sizeof bits);
  return cu_real_from_ieee(storage, bits, cu_ieee_of(23, 8));
}

// A regular |x| / 2^(x.exp - bits), rounded to an integer modulo 2^64, for bits <= 64.
CU_INLINE cu_u64 cu_real_leading_integer(cu_real x, cu_i64 bits, cu_mpfr_rnd_t rnd) {
  cu_limb top[CU_LIMBS_FOR(64)];
  cu_limb tail = cu_limbs_take_top(top, CU_LIMBS_FOR(64), x.limbs, x.size, 0, CU_UNROLLED);
  cu_u64 kept = (cu_u64)top[CU_LIMBS_FOR(64) - 1] << (64 - CU_LIMB_BITS) | top[0];
  if (bits < 64) {
    const cu_u64 cut = bits < 0 ? 1 : kept << bits;
    tail = (cu_limb)(cut >> 63) << (CU_LIMB_BITS - 1) | (cu_limb)((cut << 1 | tail) != 0);
    kept = bits > 0 ? kept >> (64 - bits) : 0;
  }
  return kept + cu_rounds_up(tail, (kept & 1) != 0, x.negative, rnd);
}

// *magnitude = |x| rounded to an integer; returns whether that is at most `limit`.
CU_INLINE bool cu_real_fits(cu_u64 *magnitude, cu_real x, cu_u64 limit, cu_mpfr_rnd_t rnd) {
  if (!cu_real_is_regular(x) || x.exp > 64) {
    *magnitude = 0;
    return cu_real_is_zero(x);
  }
  *magnitude = cu_real_leading_integer(x, x.exp, rnd);
  return *magnitude <= limit && (*magnitude != 0 || x.exp != 64);
}

// |x| rounded to an integer, or `limit` if that is less. 0 for NaN.
CU_INLINE cu_u64 cu_real_to_magnitude(cu_real x, cu_u64 limit, cu_mpfr_rnd_t rnd) {
  cu_u64 magnitude;
  return cu_real_fits(&magnitude, x, limit, rnd) || cu_real_is_nan(x) ? magnitude : limit;
}

// The largest magnitude that an integer type holds with the given sign.
#define CU_LARGEST_OF(type, is_signed, negative)                  \
  ((is_signed)  ? (~0ULL >> (65 - 8 * sizeof(type))) + (negative) \
   : (negative) ? 0                                               \
                : ~0ULL >> (64 - 8 * sizeof(type)))

// X(name in GMP and MPFR, type, is_signed)
#define CU_INTEGER_TYPES(X) \
  X(ulong, long, false)     \
  X(slong, long, true)      \
  X(uint, int, false) X(sint, int, true) X(ushort, short, false) X(sshort, short, true)

// x rounded to an integer and clamped to [0, max].
CU_INLINE cu_u64 cu_real_to_u64(cu_real x, cu_u64 max, cu_mpfr_rnd_t rnd) {
  return cu_real_to_magnitude(x, x.negative ? 0 : max, rnd);
}

// x rounded to an integer and clamped to [-max - 1, max].
CU_INLINE cu_i64 cu_real_to_i64(cu_real x, cu_i64 max, cu_mpfr_rnd_t rnd) {
  const cu_u64 magnitude = cu_real_to_magnitude(x, (cu_u64)max + x.negative, rnd);
  return (cu_i64)(x.negative ? 0 - magnitude : magnitude);
}

// C's ilogb: the least int for a zero or a NaN, and the largest for an infinity.
CU_INLINE int cu_real_ilogb(cu_real x) {
  return cu_real_is_regular(x) ? (int)x.exp - 1 : cu_real_is_inf(x) ? 0x7FFFFFFF : -0x7FFFFFFF - 1;
}

CU_INLINE cu_real cu_real_logb(cu_scalar *storage, cu_real x) {
  cu_real exponent = cu_real_from_i64(storage, x.exp - 1);
  if (!cu_real_is_regular(x)) {
    cu_real_set_kind(&exponent, cu_real_is_nan(x) ? CU_KIND_NAN : CU_KIND_INF, cu_real_is_zero(x),
                     CU_UNROLLED);
  }
  return exponent;
}

CU_INLINE cu_u64 cu_real_to_ieee(cu_real x, cu_ieee ieee, cu_mpfr_rnd_t rnd) {
  const int prec = ieee.fraction_bits + 1;
  const cu_u64 infinity = ((1ULL << ieee.exponent_bits) - 1) << ieee.fraction_bits;
  const cu_u64 sign = (cu_u64)x.negative << (ieee.fraction_bits + ieee.exponent_bits);
  if (cu_real_is_nan(x)) {
    return infinity | 1ULL << (ieee.fraction_bits - 1);
  }
  if (!cu_real_is_regular(x)) {
    return sign | (cu_real_is_inf(x) ? infinity : 0);
  }
  if (x.exp > 1 << (ieee.exponent_bits - 1)) {
    return sign | (infinity - !(cu_rounds_to_nearest(rnd) || cu_rounds_away(rnd, x.negative)));
  }
  // A subnormal keeps fewer bits. The hidden bit, and any carry, add into the exponent field.
  const cu_i64 available = x.exp - cu_ieee_least(ieee);
  const cu_u64 field = (cu_u64)cu_max64(available - prec, 0) << ieee.fraction_bits;
  return sign | (field + cu_real_leading_integer(x, cu_min64(available, prec), rnd));
}

CU_INLINE double cu_real_to_double(cu_real x, cu_mpfr_rnd_t rnd) {
  const cu_u64 bits = cu_real_to_ieee(x, cu_ieee_of(52, 11), rnd);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

CU_INLINE float cu_real_to_float(cu_real x, cu_mpfr_rnd_t rnd) {
  const cu_u32 bits = (cu_u32)cu_real_to_ieee(x, cu_ieee_of(23, 8), rnd);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

#endif
