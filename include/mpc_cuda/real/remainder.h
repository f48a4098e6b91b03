// The exact remainder of two real numbers, in time that grows with the logarithm of their
// exponents.
#ifndef MPC_CUDA_REAL_REMAINDER_H
#define MPC_CUDA_REAL_REMAINDER_H

#include "../limb/quotient.h"
#include "compare.h"
#include "round.h"

#define CU_REMAINDER_SCRATCH(n) (5 * ((n) + CU_SPLIT))

// r = a b mod d, on n limbs, where b < d and the top bit of d is set.
CU_OUTLINE void cu_limbs_mul_modulo(cu_limb *r, const cu_limb *a, const cu_limb *b,
                                    const cu_limb *d, int n, cu_limb *scratch) {
  cu_limbs_mul(scratch, a, n, b, n, 0, false, CU_LOOPED);
  cu_limbs_copy(r, cu_limbs_divide(scratch, n, d, n, CU_LOOPED).remainder, n, CU_LOOPED);
}

// a = 2a mod d, for a < d; returns whether d was taken away.
CU_OUTLINE bool cu_limbs_double_modulo(cu_limb *a, const cu_limb *d, int n) {
  const bool wraps = cu_limbs_add(a, a, a, n, CU_LOOPED) != 0 ||
                     cu_limbs_compare_fractions(a, n, d, n, CU_LOOPED) >= 0;
  if (wraps) {
    cu_limbs_sub(a, a, d, n, CU_LOOPED);
  }
  return wraps;
}

// a = a 2^count mod d. Takes 3n limbs of scratch.
CU_INLINE void cu_limbs_scale_modulo(cu_limb *a, cu_u64 count, const cu_limb *d, int n,
                                     cu_limb *scratch) {
  cu_limb *const power = scratch + 2 * n;
  int bit = 0;
  while (count >> bit >= (cu_u64)n * CU_LIMB_BITS - 1) {
    bit++;
  }
  cu_limbs_zero(power, n, CU_LOOPED);
  power[(count >> bit) / CU_LIMB_BITS] = (cu_limb)1 << (count >> bit) % CU_LIMB_BITS;
  while (bit-- > 0) {
    cu_limbs_mul_modulo(power, power, power, d, n, scratch);
    if (count >> bit & 1) {
      cu_limbs_double_modulo(power, d, n);
    }
  }
  cu_limbs_mul_modulo(a, a, power, d, n, scratch);
}

// What C's remquo keeps of a quotient.
CU_INLINE int cu_quotient_bits(cu_i64 quotient) { return (int)(quotient % (1LL << 31)); }

// r = x - q y, where q is x / y rounded to the nearest integer, or else toward zero. *quotient
// gets the sign and the low 63 bits of q.
CU_OUTLINE int cu_real_remainder(cu_real *r, cu_i64 *quotient, cu_real x, cu_real y, bool nearest,
                                 cu_format format, cu_limb *scratch) {
  *quotient = 0;
  if (!cu_real_is_finite(x) || cu_real_is_zero(y) || cu_real_is_nan(y)) {
    return cu_real_set_nan(r, CU_LOOPED);
  }
  if (!cu_real_are_regular(x, y) || x.exp < y.exp - 1) {
    return cu_real_set(r, x, format, CU_LOOPED);
  }
  // As integers of n limbs, |x| / |y| = a 2^gap / d with a < d.
  const int n = cu_max(cu_max(x.size + 1, y.size), CU_SPLIT);
  const cu_i64 gap = x.exp - y.exp + 1;
  const int last = (int)cu_min64(gap, (cu_i64)n * CU_LIMB_BITS);
  cu_limb *const d = scratch;
  cu_limb *const a = d + n;
  cu_limb *const dividend = a + n;
  cu_limbs_shift_fraction(d, n, y.limbs, y.size, 0, CU_LOOPED);
  cu_limbs_shift_fraction(a, n, x.limbs, x.size, 1, CU_LOOPED);
  if (gap > last) {
    cu_limbs_scale_modulo(a, (cu_u64)(gap - last), d, n, dividend);
  }
  const int qn = cu_max(CU_LIMBS_FOR(last), CU_SPLIT);
  cu_limbs_shift_fraction(dividend, qn + n, a, n, qn * CU_LIMB_BITS - last, CU_LOOPED);
  const cu_division division = cu_limbs_divide(dividend, qn, d, n, CU_LOOPED);
  cu_u64 magnitude =
      (cu_u64)division.quotient[CU_SPLIT - 1] << (64 - CU_LIMB_BITS) | division.quotient[0];
  cu_real rest = {division.remainder, n, x.negative, y.exp};
  cu_limbs_sub(a, d, rest.limbs, n, CU_LOOPED);
  if (nearest &&
      cu_limbs_compare_fractions(rest.limbs, n, a, n, CU_LOOPED) + (int)(magnitude & 1) > 0) {
    rest.limbs = a;
    rest.negative = !x.negative;
    magnitude++;
  }
  *quotient = (cu_i64)(magnitude << 1 >> 1) * (x.negative != y.negative ? -1 : 1);
  rest.exp -= (cu_i64)cu_limbs_move_to_top(rest.limbs, n, CU_LOOPED) * CU_LIMB_BITS;
  return cu_real_is_zero(rest)
             ? cu_real_set_kind(r, CU_KIND_ZERO, x.negative, CU_LOOPED)
             : cu_real_round(r, rest, cu_limb_leading_zeros(cu_real_top(rest)), format, CU_LOOPED);
}

#endif
