// Exact quotients and square roots of limb vectors, a limb at a time.
//
// Both keep the complement of the remainder: ~(u - q d) = ~u + q d, so the subtraction becomes the
// multiply-add that the hardware has, and a negative remainder shows as a carry out.
#ifndef MPC_CUDA_LIMB_QUOTIENT_H
#define MPC_CUDA_LIMB_QUOTIENT_H

#include "product.h"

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

typedef struct {
  cu_limb *quotient, *remainder;
} cu_division;

CU_INLINE cu_division cu_limbs_divide_here(cu_limb *u, int qn, const cu_limb *d, int dn,
                                           cu_form form) {
  const cu_divisor divisor = cu_divisor_of(d[dn - 1], cu_limbs_at(d, dn, dn - 2));
  const cu_division result = {form == CU_LOOPED ? u + dn : u, form == CU_LOOPED ? u : u + qn};
  cu_limbs_complement(u, qn + dn, form);
  CU_NO_UNROLL
  for (int j = qn - 1; j >= 0; j--) {
    if (form == CU_LOOPED) {
      u[j + dn] = cu_limbs_divide_step(u + j, d, dn, divisor, form);
    } else {
      // Rotating u keeps every index constant, so one copy of the step serves all limbs.
      const cu_limb digit = cu_limbs_divide_step(u + qn - 1, d, dn, divisor, form);
      CU_UNROLL
      for (int i = qn + dn - 1; i > 0; i--) {
        u[i] = u[i - 1];
      }
      u[0] = digit;
    }
  }
  cu_limbs_complement(result.remainder, dn, form);
  return result;
}

CU_SHARED cu_division cu_limbs_divide_looped(cu_limb *u, int qn, const cu_limb *d, int dn) {
  return cu_limbs_divide_here(u, qn, d, dn, CU_LOOPED);
}

// Divides the qn + dn limbs at u by d, in place. The top bit of d is set and the top dn limbs of u
// are less than d. The result says where in u the qn and the dn limbs lie.
CU_INLINE cu_division cu_limbs_divide(cu_limb *u, int qn, const cu_limb *d, int dn, cu_form form) {
  return form == CU_UNROLLED ? cu_limbs_divide_here(u, qn, d, dn, CU_UNROLLED)
                             : cu_limbs_divide_looped(u, qn, d, dn);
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
    const cu_limb digit =
        cu_limbs_sqrt_step(doubled + (n - 1 - k), k, u + 2 * (n - 1 - k), divisor, form);
    if (k == 1) {
      divisor = cu_divisor_of(first, digit);
    }
  })
  cu_limbs_complement(u, n + 1, form);
}

#endif
