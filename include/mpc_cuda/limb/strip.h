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
#define CU_WIDEST_STRIP 32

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

// r = the 2 * size limbs of an a of n <= size 64-bit limbs, with `fill` after its end; size is a
// constant. Every load is made, since ptxas branches around each that has a condition.
CU_INLINE void cu_strip_load(cu_limb *r, const cu_mp_limb_t *a, int n, int size,
                             cu_mp_limb_t fill) {
  CU_UNROLL
  for (int j = 0; j < size; j++) {
    const cu_mp_limb_t loaded = a[cu_min(j, n - 1)];
    const cu_mp_limb_t pair = j < n ? loaded : fill;
    r[2 * j] = (cu_limb)pair;
    r[2 * j + 1] = cu_pair_high(pair);
  }
}

CU_INLINE void cu_strip_store(cu_mp_limb_t *r, int n, const cu_limb *limbs, int size) {
  CU_UNROLL
  for (int j = 0; j < size; j++) {
    if (j < n) {
      r[j] = cu_pair(limbs[2 * j + 1], limbs[2 * j]);
    }
  }
}

// Carries limbs round a loop as 64-bit values, which helps ptxas keep in place the registers that
// IMAD.WIDE needs side by side.
CU_INLINE void cu_limbs_to_pairs(cu_u64 *pairs, const cu_limb *limbs, int size) {
  CU_UNROLL
  for (int j = 0; j < size; j++) {
#if CU_USE_PTX
    asm("mov.b64 %0, {%1, %2};" : "=l"(pairs[j]) : "r"(limbs[2 * j]), "r"(limbs[2 * j + 1]));
#else
    pairs[j] = cu_pair(limbs[2 * j + 1], limbs[2 * j]);
#endif
  }
}

CU_INLINE void cu_limbs_from_pairs(cu_limb *limbs, const cu_u64 *pairs, int size) {
  CU_UNROLL
  for (int j = 0; j < size; j++) {
#if CU_USE_PTX
    asm("mov.b64 {%0, %1}, %2;" : "=r"(limbs[2 * j]), "=r"(limbs[2 * j + 1]) : "l"(pairs[j]));
#else
    limbs[2 * j] = (cu_limb)pairs[j];
    limbs[2 * j + 1] = cu_pair_high(pairs[j]);
#endif
  }
}

typedef enum { CU_STRIP_SET, CU_STRIP_ADD, CU_STRIP_REDUCE } cu_strip_job;

// (high, low) = a * strip, plus t unless the job is to set; returns the carry out of `high`, which
// is 2 * size limbs in registers. a, t and low have `rows` limbs. To reduce, a is not read but
// chosen to clear the low limbs, and stored in their place unless `low` is NULL.
//
// A round takes `step` rows, a constant that divides their count. Between rounds ptxas may move
// every register of the sum, and it does so with the multiplier.
CU_INLINE cu_limb cu_strip_rows(cu_limb *high, cu_mp_limb_t *low, const cu_mp_limb_t *t,
                                const cu_mp_limb_t *a, int rows, int step, const cu_limb *strip,
                                int size, cu_strip_job job, cu_limb inverse) {
  const int width = 2 * size;
  cu_u64 even_pairs[CU_WIDEST_STRIP] = {0};
  cu_u64 odd_pairs[CU_WIDEST_STRIP] = {0};
  cu_limb odd[2 * CU_WIDEST_STRIP];
  cu_limb spill = 0;
  cu_limb carry = 0;
  // Loading a row ahead hides the latency.
  cu_mp_limb_t next_factors = job == CU_STRIP_REDUCE ? 0 : a[0];
  cu_mp_limb_t next_terms = job == CU_STRIP_SET ? 0 : t[0];
  CU_NO_UNROLL
  for (int start = 0; start < rows; start += step) {
    cu_limbs_from_pairs(high, even_pairs, size);
    cu_limbs_from_pairs(odd, odd_pairs, size);
    CU_UNROLL
    for (int k = 0; k < step; k++) {
      const int ahead = k + 1 < step ? start + k + 1 : cu_min(start + step, rows - 1);
      const cu_mp_limb_t factors = next_factors;
      const cu_mp_limb_t terms = next_terms;
      next_factors = job == CU_STRIP_REDUCE ? 0 : a[ahead];
      next_terms = job == CU_STRIP_SET ? 0 : t[ahead];
      cu_limb done[2];
      CU_UNROLL
      for (int half = 0; half < 2; half++) {
        const cu_limb term = (cu_limb)(terms >> 32 * half);
        const cu_limb factor = job == CU_STRIP_REDUCE ? (high[0] + spill + term + carry) * inverse
                                                      : (cu_limb)(factors >> 32 * half);
        const cu_limb sum =
            cu_limb_add(cu_strip_row(high, odd, &spill, strip, width, factor), term, &carry);
        done[half] = job == CU_STRIP_REDUCE ? factor : sum;
      }
      if (job != CU_STRIP_REDUCE || low) {
        low[start + k] = cu_pair(done[1], done[0]);
      }
    }
    cu_limbs_to_pairs(even_pairs, high, size);
    cu_limbs_to_pairs(odd_pairs, odd, size);
  }
  cu_limbs_from_pairs(high, even_pairs, size);
  cu_limbs_from_pairs(odd, odd_pairs, size);
  cu_limb chain = 0;
  CU_UNROLL
  for (int j = 0; j < width; j++) {
    high[j] = cu_chain_add(high[j], j == 0 ? spill : odd[j - 1], j == 0, &chain);
  }
  return carry;
}

// t = or += a * b, in an + bn limbs; returns the carry. The job, the step and `size` >= bn are
// constants.
CU_INLINE cu_limb cu_strip_here(cu_mp_limb_t *t, const cu_mp_limb_t *a, int an,
                                const cu_mp_limb_t *b, int bn, int size, int step, cu_strip_job job,
                                cu_limb inverse) {
  cu_limb strip[2 * CU_STRIP];
  cu_limb high[2 * CU_STRIP];
  cu_strip_load(strip, b, bn, size, 0);
  cu_limb carry = cu_strip_rows(high, t, t, a, an, step, strip, size, job, inverse);
  if (job != CU_STRIP_SET) {
    // Past the end, all ones pass the carry on.
    cu_strip_load(strip, t + an, bn, size, ~0ULL);
    carry = cu_limbs_add_flipped(high, high, strip, 2 * size, 0, carry, CU_UNROLLED);
  }
  cu_strip_store(t + an, bn, high, size);
  return carry;
}

// Round lengths need no test of bounds, and take longer steps.
CU_INLINE void cu_strip_set_sized(cu_mp_limb_t *t, const cu_mp_limb_t *a, int an,
                                  const cu_mp_limb_t *b, int bn, int size) {
  if (bn == size && an % 4 == 0) {
    cu_strip_here(t, a, an, b, size, size, 4, CU_STRIP_SET, 0);
  } else {
    cu_strip_here(t, a, an, b, bn, size, 1, CU_STRIP_SET, 0);
  }
}

CU_OUTLINE void cu_strip_set(cu_mp_limb_t *t, const cu_mp_limb_t *a, int an, const cu_mp_limb_t *b,
                             int bn) {
  bn <= 4   ? cu_strip_set_sized(t, a, an, b, bn, 4)
  : bn <= 8 ? cu_strip_set_sized(t, a, an, b, bn, 8)
            : cu_strip_set_sized(t, a, an, b, bn, CU_STRIP);
}

// The same for a full strip, added to the an limbs that t has so far.
CU_OUTLINE void cu_strip_extend(cu_mp_limb_t *t, const cu_mp_limb_t *a, int an,
                                const cu_mp_limb_t *b) {
  cu_limb strip[2 * CU_STRIP];
  cu_limb high[2 * CU_STRIP];
  cu_strip_load(strip, b, CU_STRIP, CU_STRIP, 0);
  const cu_limb carry = an % 4 == 0
                            ? cu_strip_rows(high, t, t, a, an, 4, strip, CU_STRIP, CU_STRIP_ADD, 0)
                            : cu_strip_rows(high, t, t, a, an, 1, strip, CU_STRIP, CU_STRIP_ADD, 0);
  cu_limbs_increment(high, 2 * CU_STRIP, carry, CU_UNROLLED);
  cu_strip_store(t + an, CU_STRIP, high, CU_STRIP);
}

CU_OUTLINE cu_limb cu_strip_add(cu_mp_limb_t *t, const cu_mp_limb_t *a, int an,
                                const cu_mp_limb_t *b, int bn) {
  return cu_strip_here(t, a, an, b, bn, CU_STRIP, 1, CU_STRIP_ADD, 0);
}

CU_OUTLINE cu_limb cu_strip_reduce(cu_mp_limb_t *t, int rows, const cu_mp_limb_t *m,
                                   cu_limb inverse) {
  return cu_strip_here(t, NULL, rows, m, CU_STRIP, CU_STRIP, 1, CU_STRIP_REDUCE, inverse);
}

// Tells the compiler that limbs lie in a frame, 16-byte aligned, so that it moves four at a time.
CU_INLINE cu_mp_limb_t *cu_in_frame(const cu_mp_limb_t *limbs) {
#if CU_USE_PTX
  __builtin_assume(__isLocal(limbs));
  return (cu_mp_limb_t *)__builtin_assume_aligned(limbs, 16);
#else
  return (cu_mp_limb_t *)limbs;
#endif
}

CU_INLINE void cu_strip_modular_here(cu_mp_limb_t *r, const cu_mp_limb_t *a, const cu_mp_limb_t *b,
                                     const cu_mp_limb_t *m, cu_limb inverse, int size) {
  const int width = 2 * size;
  const int step = cu_min(size, 4);
  cu_mp_limb_t low[CU_WIDEST_STRIP];
  cu_limb strip[2 * CU_WIDEST_STRIP];
  cu_limb high[2 * CU_WIDEST_STRIP];
  cu_limb sum[2 * CU_WIDEST_STRIP];
  cu_strip_load(strip, b, size, size, 0);
  cu_strip_rows(high, low, NULL, a, size, step, strip, size, CU_STRIP_SET, 0);
  // The widest strips leave no registers for the high half, which waits in r.
  if (size > CU_STRIP) {
    cu_strip_store(r, size, high, size);
  }
  cu_strip_load(strip, m, size, size, 0);
  cu_limb carry =
      cu_strip_rows(sum, NULL, low, NULL, size, step, strip, size, CU_STRIP_REDUCE, inverse);
  if (size > CU_STRIP) {
    cu_strip_load(high, r + cu_opaque(0), size, size, 0);
  }
  carry = cu_limbs_add_flipped(sum, sum, high, width, 0, carry, CU_UNROLLED);
  const bool below = cu_limbs_sub(high, sum, strip, width, CU_UNROLLED) > carry;
  CU_UNROLL
  for (int j = 0; j < width; j++) {
    sum[j] = below ? sum[j] : high[j];
  }
  cu_strip_store(r, size, sum, size);
}

// The length to which a modulus of n <= CU_WIDEST_STRIP limbs is padded.
CU_INLINE int cu_strip_modular_size(int n) {
  return n <= 2 ? 2 : n <= 16 ? (n + 3) / 4 * 4 : (n + 7) / 8 * 8;
}

// Montgomery's product r = a b / 2^(64 n) mod m, for such a length. All four lie in a frame,
// 16-byte aligned, and r may be a or b.
CU_OUTLINE void cu_strip_modular(cu_mp_limb_t *r, const cu_mp_limb_t *a, const cu_mp_limb_t *b,
                                 const cu_mp_limb_t *m, cu_limb inverse, int n) {
  r = cu_in_frame(r);
  a = cu_in_frame(a);
  b = cu_in_frame(b);
  m = cu_in_frame(m);
  n == 2    ? cu_strip_modular_here(r, a, b, m, inverse, 2)
  : n == 4  ? cu_strip_modular_here(r, a, b, m, inverse, 4)
  : n == 8  ? cu_strip_modular_here(r, a, b, m, inverse, 8)
  : n == 12 ? cu_strip_modular_here(r, a, b, m, inverse, 12)
  : n == 16 ? cu_strip_modular_here(r, a, b, m, inverse, 16)
  : n == 24 ? cu_strip_modular_here(r, a, b, m, inverse, 24)
            : cu_strip_modular_here(r, a, b, m, inverse, CU_WIDEST_STRIP);
}

#endif

// r = a * b in an + bn limbs, for an >= bn >= 1. r overlaps neither.
CU_INLINE void cu_mp_limbs_mul(cu_mp_limb_t *r, const cu_mp_limb_t *a, int an,
                               const cu_mp_limb_t *b, int bn) {
#if CU_LIMB_BITS == 32
  const int first = (int)((unsigned)(bn - 1) % CU_STRIP) + 1;
  cu_strip_set(r, a, an, b, first);
  CU_NO_UNROLL
  for (int j = first; j < bn; j += CU_STRIP) {
    cu_strip_extend(r + j, a, an, b + j);
  }
#else
  cu_limbs_mul_looped((cu_limb *)r, (const cu_limb *)a, an, (const cu_limb *)b, bn, 0);
#endif
}

// Adds to the 2n + 1 limbs at t the multiple of m that clears the low n, which it leaves undefined.
// `inverse` is -1 / m modulo B. With 32-bit limbs, n is more than CU_STRIP.
CU_INLINE void cu_mp_limbs_reduce(cu_mp_limb_t *t, const cu_mp_limb_t *m, int n, cu_limb inverse) {
#if CU_LIMB_BITS == 32
  CU_NO_UNROLL
  for (int i = 0; i < n; i += CU_STRIP) {
    const int rows = cu_min(n - i, CU_STRIP);
    const int end = i + rows + CU_STRIP;
    cu_mp_limbs_carry(t + end, 2 * n + 1 - end, cu_strip_reduce(t + i, rows, m, inverse));
    const cu_limb carry = cu_strip_add(t + i + CU_STRIP, m + CU_STRIP, n - CU_STRIP, t + i, rows);
    cu_mp_limbs_carry(t + i + rows + n, n + 1 - i - rows, carry);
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
