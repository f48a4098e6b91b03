// Quotients and square roots of natural numbers.
#ifndef MPC_CUDA_INTEGER_QUOTIENT_H
#define MPC_CUDA_INTEGER_QUOTIENT_H

#include "../limb/quotient.h"
#include "natural.h"

// A divisor of up to this many 64-bit limbs stays in registers, and needs no scratch.
#define CU_HELD_DIVISOR (CU_LIMB_BITS == 32 ? 32 : 1)

// The 64-bit limbs of scratch that cu_natural_divide needs.
#define CU_DIVIDE_SCRATCH(un, dn) ((dn) <= CU_HELD_DIVISOR ? 0 : (un) + (dn) + 1)

// Divides with d and the remainder top-aligned in `width` >= dn registers each, while u streams in
// and the quotient streams out. These counts are of the core's limbs; the top one of d is not zero.
CU_INLINE void cu_divide_held(cu_limb *q, cu_limb *r, const cu_limb *u, int un, const cu_limb *d,
                              int dn, int width) {
  const int shift = cu_limb_leading_zeros(d[dn - 1]);
  cu_limb held[CU_HELD_DIVISOR * CU_SPLIT];
  cu_limb rest[CU_HELD_DIVISOR * CU_SPLIT + 1];
  cu_limbs_extract(held, width, d, dn, dn - width, shift, CU_UNROLLED);
  cu_limbs_extract(rest + 1, width, u, un, un + 1 - width, shift, CU_UNROLLED);
  cu_limbs_complement(rest + 1, width, CU_UNROLLED);
  const cu_divisor divisor = cu_divisor_of(held[width - 1], cu_limbs_at(held, width, width - 2));
  cu_limb high = cu_limbs_at(u, un, un - width);
  cu_limb low = cu_limbs_at(u, un, un - width - 1);
  CU_NO_UNROLL
  for (int j = un - dn; j >= 0; j--) {
    rest[0] = ~cu_limb_funnel_left(high, low, shift);
    high = low;
    low = cu_limbs_at(u, un, j + dn - width - 2);
    const cu_limb digit = cu_limbs_divide_step(rest, held, width, divisor, CU_UNROLLED);
    if (q) {
      q[j] = digit;
    }
    CU_UNROLL
    for (int i = width; i > 0; i--) {
      rest[i] = rest[i - 1];
    }
  }
  if (r) {
    cu_limbs_complement(rest + 1, width, CU_UNROLLED);
    cu_limbs_shift_down(rest + 1, width, shift);
    cu_limbs_deposit(r, dn, dn - width, rest + 1, width);
  }
}

CU_OUTLINE void cu_divide_in_memory(cu_limb *q, cu_limb *r, const cu_limb *u, int un,
                                    const cu_limb *d, int dn, cu_limb *scratch) {
  const int shift = cu_limb_leading_zeros(d[dn - 1]);
  cu_limbs_extract(scratch, dn, d, dn, 0, shift, CU_LOOPED);
  cu_limbs_extract(scratch + dn, un + 1, u, un, 0, shift, CU_LOOPED);
  const cu_division division = cu_limbs_divide(scratch + dn, un + 1 - dn, scratch, dn, CU_LOOPED);
  if (q) {
    cu_limbs_copy(q, division.quotient, un + 1 - dn, CU_LOOPED);
  }
  if (r) {
    cu_limbs_shift_fraction(r, dn, division.remainder, dn, shift, CU_LOOPED);
  }
}

// u / d by one limb: q, unless it is NULL, gets n limbs and may be u. Returns the remainder.
CU_OUTLINE cu_mp_limb_t cu_natural_divide_limb(cu_mp_limb_t *q, const cu_mp_limb_t *u, int n,
                                               cu_mp_limb_t d) {
  const int dn = (int)CU_LIMBS_FOR(cu_u64_bits(d));
  cu_mp_limb_t r = 0;
  if (n > 0) {
    cu_divide_held((cu_limb *)q, (cu_limb *)&r, (const cu_limb *)u, n * CU_SPLIT,
                   (const cu_limb *)&d, dn, CU_SPLIT);
    if (q && dn > 1) {
      ((cu_limb *)q)[n * CU_SPLIT - 1] = 0;
    }
  }
  return r;
}

// u / d for un >= dn >= 1, with no zero limb at the top of d. q gets un - dn + 1 limbs and r gets
// dn. Either may be NULL, u or d.
CU_OUTLINE void cu_natural_divide(cu_mp_limb_t *quotient, cu_mp_limb_t *remainder,
                                  const cu_mp_limb_t *dividend, int dividend_size,
                                  const cu_mp_limb_t *divisor, int divisor_size,
                                  cu_mp_limb_t *scratch) {
  cu_limb *const q = (cu_limb *)quotient;
  cu_limb *const r = (cu_limb *)remainder;
  const cu_limb *const u = (const cu_limb *)dividend;
  const cu_limb *const d = (const cu_limb *)divisor;
  const int un = dividend_size * CU_SPLIT;
  const bool half_empty = d[divisor_size * CU_SPLIT - 1] == 0;
  const int dn = divisor_size * CU_SPLIT - half_empty;
  if (divisor_size > CU_HELD_DIVISOR) {
    cu_divide_in_memory(q, r, u, un, d, dn, (cu_limb *)scratch);
#if CU_LIMB_BITS == 32
  } else if (dn > 32) {
    cu_divide_held(q, r, u, un, d, dn, 64);
  } else if (dn > 16) {
    cu_divide_held(q, r, u, un, d, dn, 32);
  } else if (dn > 8) {
    cu_divide_held(q, r, u, un, d, dn, 16);
#endif
  } else {
    cu_divide_held(q, r, u, un, d, dn, CU_LIMB_BITS == 32 ? 8 : 1);
  }
  if (half_empty && r) {
    r[dn] = 0;
  }
  if (CU_SPLIT > 1 && !half_empty && q) {
    q[un - dn + 1] = 0;
  }
}

#define CU_NATURAL_SQRT_SCRATCH(n) (3 * (((n) + 1) / 2) + 1)

// root = floor(sqrt(a)) in (n + 1) / 2 limbs, for an a with no zero limb at the top. root may be a.
CU_OUTLINE void cu_natural_sqrt(cu_mp_limb_t *root, const cu_mp_limb_t *a, int n,
                                cu_mp_limb_t *scratch) {
  const int size = (n + 1) / 2;
  const int half_shift = (128 * size - cu_natural_bits(a, n)) / 2;
  cu_mp_limb_t *const doubled = scratch + 2 * size;
  cu_natural_shift_left(scratch, 2 * size, a, n, 2 * half_shift);
  doubled[size] = 0;
  cu_limbs_sqrt((cu_limb *)doubled, (cu_limb *)scratch, size * CU_SPLIT, CU_LOOPED);
  cu_natural_shift_right(root, size, doubled, size + 1, (cu_u64)half_shift + 1);
}

#endif
