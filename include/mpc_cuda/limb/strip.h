// Whole products and Montgomery's reduction of integers whose lengths are known only at run time.
// Lengths here count 64-bit limbs.
//
// The GPU keeps a strip of one factor in registers, with the running sum, while the other factor
// streams past from memory.
#ifndef MPC_CUDA_LIMB_STRIP_H
#define MPC_CUDA_LIMB_STRIP_H

#include "product.h"

// t += carry, in n limbs.
CU_INLINE void cu_mp_limbs_carry(cu_mp_limb_t *t, int n, cu_limb carry) {
  cu_limbs_increment((cu_limb *)t, n * CU_SPLIT, carry, CU_LOOPED);
}

#if CU_LIMB_BITS == 32

#define CU_STRIP 16

// The running sum is even + odd B + spill; see cu_limbs_mul_unrolled for why it is kept apart.
// Adds factor * b to it and shifts its lowest limb out. The sum stays below B^width, and so below
// B^(width + 1) before the shift: `odd` cannot overflow.
CU_INLINE cu_limb cu_strip_row(cu_limb *even, cu_limb *odd, cu_limb *spill, const cu_limb *b,
                               int width, cu_limb factor) {
  cu_limb carry = 0;
  even[0] = cu_chain_add(even[0], *spill, true, &carry);
  CU_UNROLL
  for (int j = 0; j < width; j += 2) {
    cu_chain_mul_add(odd + j, factor, b[j + 1], false, &carry);
  }
  CU_UNROLL
  for (int j = 0; j < width; j += 2) {
    cu_chain_mul_add(even + j, factor, b[j], j == 0, &carry);
  }
  odd[width - 1] = cu_chain_end(odd[width - 1], &carry);
  const cu_limb lowest = even[0];
  *spill = even[1];
  CU_UNROLL
  for (int j = 0; j < width; j++) {
    const cu_limb shifted = cu_limbs_at(even, width, j + 2);
    even[j] = odd[j];
    odd[j] = shifted;
  }
  return lowest;
}

// t += a * b in an + bn limbs, of which the first `live` have a value and the rest count as zero;
// returns the carry. If `reduce` is set, a is not read but chosen to clear the low an limbs of t,
// and left in their place. `reduce` and `size` >= bn are constants.
CU_INLINE cu_limb cu_strip_here(cu_mp_limb_t *t, int live, const cu_mp_limb_t *a, int an,
                                const cu_mp_limb_t *b, int bn, bool reduce, cu_limb inverse,
                                int size) {
  const int width = 2 * size;
  cu_limb strip[2 * CU_STRIP];
  cu_limb even[2 * CU_STRIP] = {0};
  cu_limb odd[2 * CU_STRIP] = {0};
  cu_limb spill = 0;
  cu_limb carry = 0;
  CU_UNROLL
  for (int j = 0; j < size; j++) {
    const cu_mp_limb_t pair = j < bn ? b[j] : 0;
    strip[2 * j] = (cu_limb)pair;
    strip[2 * j + 1] = cu_pair_high(pair);
  }
  // Loading a step ahead hides the latency.
  cu_mp_limb_t next_factors = reduce ? 0 : a[0];
  cu_mp_limb_t next_terms = live > 0 ? t[0] : 0;
  CU_NO_UNROLL
  for (int i = 0; i < an; i++) {
    const cu_mp_limb_t factors = next_factors;
    const cu_mp_limb_t terms = next_terms;
    next_factors = !reduce && i + 1 < an ? a[i + 1] : 0;
    next_terms = i + 1 < live ? t[i + 1] : 0;
    cu_limb done[2];
    CU_UNROLL
    for (int half = 0; half < 2; half++) {
      const cu_limb term = (cu_limb)(terms >> 32 * half);
      const cu_limb factor =
          reduce ? (even[0] + spill + term + carry) * inverse : (cu_limb)(factors >> 32 * half);
      const cu_limb sum =
          cu_limb_add(cu_strip_row(even, odd, &spill, strip, width, factor), term, &carry);
      done[half] = reduce ? factor : sum;
    }
    t[i] = cu_pair(done[1], done[0]);
  }
  cu_limb chain = 0;
  CU_UNROLL
  for (int j = 0; j < width; j++) {
    even[j] = cu_chain_add(even[j], j == 0 ? spill : odd[j - 1], j == 0, &chain);
  }
  CU_UNROLL
  for (int j = 0; j < size; j++) {
    // Past the end, all ones pass the carry on.
    const cu_mp_limb_t pair = j >= bn ? ~0ULL : an + j < live ? t[an + j] : 0;
    odd[2 * j] = (cu_limb)pair;
    odd[2 * j + 1] = cu_pair_high(pair);
  }
  carry = cu_limbs_add_flipped(even, even, odd, width, 0, carry, CU_UNROLLED);
  CU_UNROLL
  for (int j = 0; j < size; j++) {
    if (j < bn) {
      t[an + j] = cu_pair(even[2 * j + 1], even[2 * j]);
    }
  }
  return carry;
}

CU_INLINE cu_limb cu_strip_sized(cu_mp_limb_t *t, int live, const cu_mp_limb_t *a, int an,
                                 const cu_mp_limb_t *b, int bn, bool reduce, cu_limb inverse) {
  return bn <= 2    ? cu_strip_here(t, live, a, an, b, bn, reduce, inverse, 2)
         : bn <= 4  ? cu_strip_here(t, live, a, an, b, bn, reduce, inverse, 4)
         : bn <= 8  ? cu_strip_here(t, live, a, an, b, bn, reduce, inverse, 8)
         : bn <= 12 ? cu_strip_here(t, live, a, an, b, bn, reduce, inverse, 12)
                    : cu_strip_here(t, live, a, an, b, bn, reduce, inverse, CU_STRIP);
}

CU_OUTLINE cu_limb cu_strip_add(cu_mp_limb_t *t, int live, const cu_mp_limb_t *a, int an,
                                const cu_mp_limb_t *b, int bn) {
  return cu_strip_sized(t, live, a, an, b, bn, false, 0);
}

CU_OUTLINE cu_limb cu_strip_reduce(cu_mp_limb_t *t, int rows, const cu_mp_limb_t *m, int n,
                                   cu_limb inverse) {
  return cu_strip_sized(t, rows + n, NULL, rows, m, n, true, inverse);
}

#endif

// r = a * b in an + bn limbs, for an >= bn >= 1. r overlaps neither.
CU_INLINE void cu_mp_limbs_mul(cu_mp_limb_t *r, const cu_mp_limb_t *a, int an,
                               const cu_mp_limb_t *b, int bn) {
#if CU_LIMB_BITS == 32
  CU_NO_UNROLL
  for (int j = 0; j < bn; j += CU_STRIP) {
    cu_strip_add(r + j, j > 0 ? an : 0, a, an, b + j, cu_min(bn - j, CU_STRIP));
  }
#else
  cu_limbs_mul_looped((cu_limb *)r, (const cu_limb *)a, an, (const cu_limb *)b, bn, 0);
#endif
}

// Adds to the 2n + 1 limbs at t the multiple of m that clears the low n, which it leaves undefined.
// `inverse` is -1 / m modulo B.
CU_INLINE void cu_mp_limbs_reduce(cu_mp_limb_t *t, const cu_mp_limb_t *m, int n, cu_limb inverse) {
#if CU_LIMB_BITS == 32
  const int low = cu_min(n, CU_STRIP);
  CU_NO_UNROLL
  for (int i = 0; i < n; i += CU_STRIP) {
    const int rows = cu_min(n - i, CU_STRIP);
    const int end = i + rows + low;
    cu_mp_limbs_carry(t + end, 2 * n + 1 - end, cu_strip_reduce(t + i, rows, m, low, inverse));
    if (n > low) {
      const cu_limb carry = cu_strip_add(t + i + low, n, m + low, n - low, t + i, rows);
      cu_mp_limbs_carry(t + i + rows + n, n + 1 - i - rows, carry);
    }
  }
#else
  for (int i = 0; i < n; i++) {
    const cu_limb carry =
        cu_limbs_add_mul((cu_limb *)t + i, (const cu_limb *)m, n, t[i] * inverse, CU_LOOPED);
    cu_mp_limbs_carry(t + i + n, n + 1 - i, carry);
  }
#endif
}

#endif
