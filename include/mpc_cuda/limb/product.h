// Full and short products of limb vectors.
#ifndef MPC_CUDA_LIMB_PRODUCT_H
#define MPC_CUDA_LIMB_PRODUCT_H

#include "vector.h"

// r += a * factor + carry; returns the carry limb.
CU_INLINE cu_limb cu_limbs_add_mul_plain(cu_limb *r, const cu_limb *a, int n, cu_limb factor,
                                         cu_limb carry) {
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    cu_limb high;
    cu_limb low = cu_limb_mul(a[i], factor, &high);
    cu_pair_increase(&high, &low, r[i]);
    cu_pair_increase(&high, &low, carry);
    r[i] = low;
    carry = high;
  }
  return carry;
}

CU_SHARED cu_limb cu_limbs_add_mul_looped(cu_limb *r, const cu_limb *a, int n, cu_limb factor) {
  cu_limb carry = 0;
  // The first batch is padded below with zeros, so the last carry is the result's.
  CU_NO_UNROLL
  for (int i = -(-n & (CU_BATCH - 1)); i < n; i += CU_BATCH) {
    cu_limb x[CU_BATCH];
    cu_limb sum[CU_BATCH];
    cu_limbs_load_batch(x, a, n, i, CU_BY_LIMBS);
    cu_limbs_load_batch(sum, r, n, i, CU_BY_LIMBS);
    carry = cu_limbs_add_mul_plain(sum, x, CU_BATCH, factor, carry);
    cu_limbs_store_batch(r, n, i, sum, CU_BY_LIMBS);
  }
  return carry;
}

// r += a * factor; returns the carry limb.
CU_INLINE cu_limb cu_limbs_add_mul(cu_limb *r, const cu_limb *a, int n, cu_limb factor,
                                   cu_form form) {
  cu_limb carry = 0;
  if (CU_BATCH == 1) {
    return cu_limbs_add_mul_plain(r, a, n, factor, 0);
  }
  if (form == CU_LOOPED) {
    return cu_limbs_add_mul_looped(r, a, n, factor);
  }
  // One chain over the even limbs of a and one over the odd: within each, products do not overlap.
  cu_limb top = 0;
  CU_UNROLL
  for (int parity = 0; parity < 2; parity++) {
    CU_UNROLL
    for (int i = parity; i < n; i += 2) {
      cu_limb pair[2] = {r[i], i + 1 < n ? r[i + 1] : top};
      cu_chain_mul_add(pair, a[i], factor, i == parity, &carry);
      r[i] = pair[0];
      if (i + 1 < n) {
        r[i + 1] = pair[1];
      } else {
        top = pair[1];
      }
    }
    if (parity < n && (n - parity) % 2 == 0) {
      top = cu_chain_end(top, &carry);
    }
  }
  return top;
}

CU_INLINE cu_limb cu_limbs_scale_plain(cu_limb *r, int n, cu_limb factor, cu_limb carry) {
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    cu_limb high;
    cu_limb low = cu_limb_mul(r[i], factor, &high);
    cu_pair_increase(&high, &low, carry);
    r[i] = low;
    carry = high;
  }
  return carry;
}

// r *= factor; returns the carry limb.
CU_INLINE cu_limb cu_limbs_scale(cu_limb *r, int n, cu_limb factor, cu_form form) {
  cu_limb carry = 0;
  if (form == CU_UNROLLED) {
    return cu_limbs_scale_plain(r, n, factor, 0);
  }
  CU_NO_UNROLL
  for (int i = -(-n & (CU_BATCH - 1)); i < n; i += CU_BATCH) {
    cu_limb batch[CU_BATCH];
    cu_limbs_load_batch(batch, r, n, i, CU_BY_LIMBS);
    carry = cu_limbs_scale_plain(batch, CU_BATCH, factor, carry);
    cu_limbs_store_batch(r, n, i, batch, CU_BY_LIMBS);
  }
  return carry;
}

#define CU_WIDE_TILE 16

#if CU_LIMB_BITS == 64
#include "product_columns.h"
#else
#include "product_chains.h"
#endif

// r = a * b / B^skip in an + bn - skip limbs, where the terms a[i] b[j] with i + j < skip may be
// left out. They sum to less than skip * B in the units of r: column k has at most k + 1 terms
// below B^2. r overlaps neither operand. `square` says that b is a.
CU_INLINE void cu_limbs_mul(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                            int skip, bool square, cu_form form) {
  if (form == CU_UNROLLED) {
    cu_limbs_mul_unrolled(r, a, an, b, bn, skip, square);
  } else {
    cu_limbs_mul_looped(r, a, cu_opaque(an), b, cu_opaque(bn), cu_opaque(skip));
  }
}

// r = a * b in an + bn limbs, in little code and no memory: for paths that are seldom taken.
CU_INLINE void cu_limbs_mul_compact(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                    cu_form form) {
  if (form == CU_LOOPED) {
    cu_limbs_mul(r, a, an, b, bn, 0, false, form);
    return;
  }
  // The limbs of b shift out of the bottom of r as the product shifts in.
  cu_limbs_copy(r, b, bn, form);
  cu_limbs_zero(r + bn, an, form);
  CU_NO_UNROLL
  for (int row = 0; row < bn; row++) {
    const cu_limb carry = cu_limbs_add_mul(r + bn, a, an, r[0], form);
    cu_limbs_copy(r, r + 1, an + bn - 1, form);
    r[an + bn - 1] = carry;
  }
}

#endif
