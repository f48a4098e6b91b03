// Exact quotients and square roots of limb vectors, a limb or a block at a time.
//
// Both keep the complement of the remainder: ~(u - q d) = ~u + q d, so the subtraction becomes the
// multiply-add that the hardware has, and a negative remainder shows as a carry out.
#ifndef MPC_CUDA_LIMB_QUOTIENT_H
#define MPC_CUDA_LIMB_QUOTIENT_H

#include "product.h"
#include "shift.h"

// Reduces the complemented dn + 1 limbs at u modulo d; returns the quotient limb.
CU_INLINE cu_limb cu_limbs_divide_step(cu_limb *u, const cu_limb *d, int dn, cu_divisor divisor,
                                       cu_form form) {
  cu_limb digit = cu_divisor_digit(divisor, ~u[dn], ~u[dn - 1], dn > 1 ? ~u[dn - 2] : 0);
  // Three limbs by two overestimate by at most one.
  if (CU_UNLIKELY(cu_limbs_add_mul(u, d, dn, digit, form) != ~u[dn])) {
    cu_limbs_sub(u, u, d, dn, form);
    digit--;
  }
  return digit;
}

// r = (rest B^n + r) / d, for rest < d and d >= B/2.
CU_INLINE void cu_limbs_divide_by_limb(cu_limb *r, int n, cu_limb rest, cu_limb d, cu_form form,
                                       cu_access access) {
  const cu_limb reciprocal = cu_limb_reciprocal(d);
  if (form == CU_UNROLLED) {
    CU_UNROLL
    for (int i = n - 1; i >= 0; i--) {
      r[i] = cu_limb_divide(&rest, r[i], d, reciprocal);
    }
    return;
  }
  CU_NO_UNROLL
  for (int i = n - CU_BATCH; i > -CU_BATCH; i -= CU_BATCH) {
    cu_limb batch[CU_BATCH];
    cu_limbs_load_batch(batch, r, n, i, access);
    CU_UNROLL
    for (int k = CU_BATCH - 1; k >= 0; k--) {
      batch[k] = cu_limb_divide(&rest, batch[k], d, reciprocal);
    }
    cu_limbs_store_batch(r, n, i, batch, access);
  }
}

typedef struct {
  cu_limb *quotient, *remainder;
} cu_division;

CU_INLINE cu_division cu_limbs_divide_unrolled(cu_limb *u, int qn, const cu_limb *d, int dn) {
  const cu_divisor divisor = cu_divisor_of(d[dn - 1], cu_limbs_at(d, dn, dn - 2));
  const cu_division result = {u, u + qn};
  cu_limbs_complement(u, qn + dn, CU_UNROLLED);
  CU_NO_UNROLL
  for (int j = qn - 1; j >= 0; j--) {
    // Rotating u keeps every index constant, so one copy of the step serves all limbs.
    const cu_limb digit = cu_limbs_divide_step(u + qn - 1, d, dn, divisor, CU_UNROLLED);
    CU_UNROLL
    for (int i = qn + dn - 1; i > 0; i--) {
      u[i] = u[i - 1];
    }
    u[0] = digit;
  }
  cu_limbs_complement(result.remainder, dn, CU_UNROLLED);
  return result;
}

// On the GPU, long operands take a block of digits in each pass over memory.
#define CU_DIGITS CU_BATCH
#define CU_BLOCKS_FROM (CU_LIMB_BITS == 32 ? 2 * CU_DIGITS : 1 << 30)

// Sets the block q to the quotient of the leading 2 CU_DIGITS + 1 limbs of the complemented u by
// the leading CU_DIGITS + 1 of d, which end at these pointers. If `halve`, each has one more limb,
// and is halved. Returns false if that quotient is longer than a block.
CU_OUTLINE bool cu_limbs_guess_block(cu_limb *q, const cu_limb *u_end, const cu_limb *d_end,
                                     bool halve) {
  cu_limb u[2 * CU_DIGITS + 2];
  cu_limb d[CU_DIGITS + 2];
  cu_limb difference[CU_DIGITS + 1];
  CU_UNROLL
  for (int i = 0; i <= 2 * CU_DIGITS; i++) {
    u[i] = ~u_end[i - 2 * CU_DIGITS - 1];
    d[cu_min(i, CU_DIGITS)] = d_end[cu_min(i, CU_DIGITS) - CU_DIGITS - 1];
  }
  u[2 * CU_DIGITS + 1] = halve ? ~*u_end : 0;
  d[CU_DIGITS + 1] = 1;
  cu_limbs_shift_down(u, 2 * CU_DIGITS + 2, halve);
  cu_limbs_shift_down(d, CU_DIGITS + 2, halve);
  if (cu_limbs_sub(difference, u + CU_DIGITS, d, CU_DIGITS + 1, CU_UNROLLED) == 0) {
    return false;
  }
  cu_limbs_copy(q, cu_limbs_divide_unrolled(u, CU_DIGITS, d, CU_DIGITS + 1).quotient, CU_DIGITS,
                CU_UNROLLED);
  return true;
}

// u += q d in dn + CU_DIGITS limbs, for a block q and dn >= CU_DIGITS; returns the carry.
CU_OUTLINE cu_limb cu_limbs_add_mul_block(cu_limb *u, const cu_limb *d, int dn, const cu_limb *q) {
  cu_limb factor[CU_DIGITS];
  cu_limb high[CU_DIGITS] = {0};
  cu_limb sum[CU_DIGITS];
  cu_limbs_copy(factor, q, CU_DIGITS, CU_UNROLLED);
  CU_NO_UNROLL
  for (int i = -(-dn & (CU_DIGITS - 1)); i < dn; i += CU_DIGITS) {
    cu_limb tile[CU_DIGITS];
    cu_limb product[2 * CU_DIGITS];
    cu_limbs_load_batch(tile, d, dn, i, CU_WIDE_IF_ALIGNED);
    cu_limbs_load_batch(sum, u, dn, i, CU_WIDE_IF_ALIGNED);
    cu_limbs_mul(product, tile, CU_DIGITS, factor, CU_DIGITS, 0, false, CU_UNROLLED);
    const cu_limb carry = cu_limbs_add(sum, sum, high, CU_DIGITS, CU_UNROLLED);
    const cu_limb other = cu_limbs_add(sum, sum, product, CU_DIGITS, CU_UNROLLED);
    cu_limbs_copy(high, product + CU_DIGITS, CU_DIGITS, CU_UNROLLED);
    cu_limbs_increment(high, CU_DIGITS, carry + other, CU_UNROLLED);
    cu_limbs_store_batch(u, dn, i, sum, CU_WIDE_IF_ALIGNED);
  }
  cu_limbs_copy(sum, u + dn, CU_DIGITS, CU_UNROLLED);
  const cu_limb carry = cu_limbs_add(sum, sum, high, CU_DIGITS, CU_UNROLLED);
  cu_limbs_copy(u + dn, sum, CU_DIGITS, CU_UNROLLED);
  return carry;
}

// As cu_limbs_divide_step, for a block, whose digits it leaves above the remainder; or returns
// false. A divisor that is cut to more limbs than the quotient has overestimates it by at most one.
CU_INLINE bool cu_limbs_divide_block(cu_limb *u, const cu_limb *d, int dn) {
  cu_limb q[CU_DIGITS];
  if (!cu_limbs_guess_block(q, u + dn + CU_DIGITS, d + dn, false)) {
    return false;
  }
  if (CU_UNLIKELY(cu_limbs_add_mul_block(u, d, dn, q) != 0)) {
    cu_limbs_sub(u, u, d, dn, CU_LOOPED);
    cu_limbs_decrement(q, CU_DIGITS, 1, CU_LOOPED);
  }
  cu_limbs_copy(u + dn, q, CU_DIGITS, CU_LOOPED);
  return true;
}

// `roughly` leaves out the limbs of d that lie two or more below the digits still to come, which is
// half the work. A step then subtracts too little by less than B^(dn - 2). So if the remainder has
// a top limb, the quotient is right and the true remainder is not zero; if not, neither is known.
CU_SHARED cu_division cu_limbs_divide_looped(cu_limb *u, int qn, const cu_limb *d, int dn,
                                             bool roughly) {
  const cu_divisor divisor = cu_divisor_of(d[dn - 1], cu_limbs_at(d, dn, dn - 2));
  const cu_division result = {u + dn, u};
  cu_limbs_complement(u, qn + dn, CU_LOOPED);
  CU_NO_UNROLL
  for (int j = qn; j > 0;) {
    const int cut = roughly ? cu_max(dn - j - 2, 0) : 0;
    const int n = dn - cut;
    // The remainder must stay below the shorter divisor.
    if (cut > 0 && CU_UNLIKELY(cu_pair(~u[j + dn - 1], ~u[j + dn - 2]) ==
                               cu_pair(divisor.high, divisor.low))) {
      u[dn - 1] = 0;
      return result;
    }
    if (dn >= CU_BLOCKS_FROM && j >= CU_DIGITS &&
        cu_limbs_divide_block(u + cut + j - CU_DIGITS, d + cut, n)) {
      j -= CU_DIGITS;
    } else {
      j--;
      // A machine number is two of the GPU's limbs.
      u[j + dn] = CU_LIMB_BITS == 32 && dn == 2
                      ? cu_limbs_divide_step(u + j, d, 2, divisor, CU_UNROLLED)
                      : cu_limbs_divide_step(u + cut + j, d + cut, n, divisor, CU_LOOPED);
    }
  }
  cu_limbs_complement(u, dn, CU_LOOPED);
  return result;
}

// Divides the qn + dn limbs at u by d, in place. The top bit of d is set and the top dn limbs of u
// are less than d. The result says where in u the qn and the dn limbs lie.
CU_INLINE cu_division cu_limbs_divide(cu_limb *u, int qn, const cu_limb *d, int dn, cu_form form) {
  return form == CU_UNROLLED ? cu_limbs_divide_unrolled(u, qn, d, dn)
                             : cu_limbs_divide_looped(u, qn, d, dn, false);
}

// Appends a limb to a root s of k limbs, held as 2s in doubled[1..k + 1]. u is the complemented
// remainder followed by the next two limbs of the radicand. Returns the limb.
//
// The new remainder is u - q (2sB + q). The estimate u / 2sB is never too small, and too large by
// at most two: one for the term q^2 < B^2 <= 2sB, one for dividing only the leading limbs.
CU_INLINE cu_limb cu_limbs_sqrt_step(cu_limb *doubled, int k, cu_limb *u, cu_divisor divisor,
                                     cu_form form) {
  cu_limb digit = cu_divisor_digit(divisor, ~cu_limb_funnel_right(u[k + 2], u[k + 1], 1),
                                   ~cu_limb_funnel_right(u[k + 1], u[k], 1),
                                   ~cu_limb_funnel_right(u[k], u[k - 1], 1));
  const cu_limb above = doubled[1];
  doubled[0] = digit;
  cu_limb top = u[k + 2] + cu_limbs_add_mul(u, doubled, k + 2, digit, form);
  CU_NO_UNROLL
  while (CU_UNLIKELY(top != CU_LIMB_ONES)) {
    // s^2 - (s - 1)^2 = 2 (s - 1) + 1
    digit--;
    doubled[0] = digit << 1 | 1;
    doubled[1] = above | digit >> (CU_LIMB_BITS - 1);
    top -= cu_limbs_sub(u, u, doubled, k + 2, form);
  }
  doubled[0] = digit << 1;
  doubled[1] = above | digit >> (CU_LIMB_BITS - 1);
  return digit;
}

// The same for a block, with 2s in the k + 1 limbs from doubled[CU_DIGITS] on; or returns false.
// The estimate is again too large by at most two, so the new remainder fits k + CU_DIGITS + 1 limbs
// whatever its sign.
CU_INLINE bool cu_limbs_sqrt_block(cu_limb *doubled, int k, cu_limb *u) {
  const int n = k + CU_DIGITS + 1;
  if (!cu_limbs_guess_block(doubled, u + n - 1 + CU_DIGITS, doubled + n - 1, true)) {
    return false;
  }
  bool negative = cu_limbs_add_mul_block(u, doubled, n, doubled) != 0;
  doubled[CU_DIGITS] |= cu_limbs_add(doubled, doubled, doubled, CU_DIGITS, CU_LOOPED);
  CU_NO_UNROLL
  while (CU_UNLIKELY(negative)) {
    cu_limbs_decrement(doubled, n, 1, CU_LOOPED);
    negative = cu_limbs_sub(u, u, doubled, n, CU_LOOPED) == 0;
    doubled[0]--;
  }
  return true;
}

// doubled = 2 floor(sqrt(u)) in n + 1 limbs, for 2n limbs u whose top one is at least B/4. The
// remainder is left in the low n + 1 limbs of u.
CU_INLINE void cu_limbs_sqrt(cu_limb *doubled, cu_limb *u, int n, cu_form form) {
  const cu_limb_pair leading = cu_pair(u[2 * n - 1], u[2 * n - 2]);
  const cu_limb first = cu_limb_sqrt(leading);
  const cu_limb_pair rest = leading - (cu_limb_pair)first * first;
  u[2 * n - 1] = cu_pair_high(rest);
  u[2 * n - 2] = (cu_limb)rest;
  doubled[n] = 1;
  doubled[n - 1] = first << 1;
  if (n == 1) {
    return;
  }
  cu_limbs_complement(u, 2 * n, form);
  cu_divisor divisor = cu_divisor_of(first, 0);
  CU_FOR(form, (int k = 1; k < n; k++), {
    if (form == CU_LOOPED && k >= CU_BLOCKS_FROM && k + CU_DIGITS <= n &&
        cu_limbs_sqrt_block(doubled + (n - CU_DIGITS - k), k, u + 2 * (n - CU_DIGITS - k))) {
      k += CU_DIGITS - 1;
      continue;
    }
    const cu_limb digit =
        cu_limbs_sqrt_step(doubled + (n - 1 - k), k, u + 2 * (n - 1 - k), divisor, form);
    if (k == 1) {
      divisor = cu_divisor_of(first, digit);
    }
  })
  cu_limbs_complement(u, n + 1, form);
}

#endif
