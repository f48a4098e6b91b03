// Products of 32-bit limbs, shaped for the GPU's multiplier. See cu_limbs_mul for the contract.
#ifndef MPC_CUDA_LIMB_PRODUCT_CHAINS_H
#define MPC_CUDA_LIMB_PRODUCT_CHAINS_H

#include "shift.h"

// Adds factor * b[j] for j = first, first + 2, ... to consecutive pairs of limbs from sum[0].
// Rows come in rising order, so a chain that ends at b[bn - 1] cannot carry out, and one that ends
// at b[bn - 2] carries into a limb that is still zero.
CU_INLINE void cu_limbs_mul_chain(cu_limb *sum, cu_limb factor, const cu_limb *b, int bn,
                                  int first) {
  cu_limb carry = 0;
  CU_UNROLL
  for (int j = first; j < bn; j += 2) {
    cu_chain_mul_add(sum + (j - first), factor, b[j], j == first, &carry);
  }
  if (first < bn && (bn - first) % 2 == 0) {
    sum[bn - first] = cu_chain_end(0, &carry);
  }
}

// IMAD.WIDE works on aligned register pairs, so products that start in even and in odd columns
// are summed apart. A square sums the terms above the diagonal, doubles them and adds the diagonal.
CU_INLINE void cu_limbs_mul_unrolled(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                     int skip, bool square) {
  const int n = an + bn - skip;
  cu_limb odd[2 * CU_UNROLL_LIMBS + 8];
  cu_limb carry = 0;
  cu_limbs_zero(r, n, CU_UNROLLED);
  cu_limbs_zero(odd, n, CU_UNROLLED);
  CU_UNROLL
  for (int i = 0; i < an; i++) {
    const int first = cu_max(skip - i, square ? i + 1 : 0);
    const int column = i + first - skip;
    const int to_even = column % 2;
    cu_limbs_mul_chain(r + column + to_even, a[i], b, bn, first + to_even);
    cu_limbs_mul_chain(odd + column + 1 - to_even, a[i], b, bn, first + 1 - to_even);
  }
  CU_UNROLL
  for (int k = 1; k < n; k++) {
    r[k] = cu_chain_add(r[k], odd[k], k == 1, &carry);
  }
  if (square) {
    CU_UNROLL
    for (int k = n - 1; k >= 0; k--) {
      r[k] = cu_limb_funnel_left(r[k], cu_limbs_at(r, n, k - 1), 1);
    }
    const int first = (skip + 1) / 2;
    CU_UNROLL
    for (int i = first; i < an; i++) {
      cu_chain_mul_add(r + (2 * i - skip), a[i], a[i], i == first, &carry);
    }
  }
}

#define CU_WIDE_TILE 16

// Sums products of tiles in registers, one column of tiles at a time, so each limb of r is stored
// once. Tiles are cut from the top; the lowest is padded with zeros.
CU_INLINE void cu_limbs_mul_tiled(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                  int skip, int tile) {
  const int corner = 2 * tile - 2;
  const int a_tiles = (an + tile - 1) / tile;
  const int b_tiles = (bn + tile - 1) / tile;
  const int a_start = an - a_tiles * tile;
  const int b_start = bn - b_tiles * tile;
  const int padded_skip = skip - a_start - b_start;
  cu_limb sum[2 * CU_WIDE_TILE + 1] = {0};
  CU_NO_UNROLL
  for (int column = cu_max(padded_skip - corner + tile - 1, 0) / tile; column < a_tiles + b_tiles;
       column++) {
    const int offset = column * tile - padded_skip;
    const int last = cu_min(column, a_tiles - 1);
    CU_NO_UNROLL
    for (int i = cu_max(column - b_tiles + 1, 0); i <= last; i++) {
      const int a_index = a_start + i * tile;
      const int b_index = b_start + (column - i) * tile;
      cu_limb product[2 * CU_WIDE_TILE + 1] = {0};
      if (offset == -corner) {
        cu_limbs_mul_unrolled(product + corner, a + a_index + tile - 1, 1, b + b_index + tile - 1,
                              1, 0, false);
      } else {
        cu_limb x[CU_WIDE_TILE];
        cu_limb y[CU_WIDE_TILE];
        cu_limbs_extract(x, tile, a, an, a_index, 0, CU_UNROLLED);
        cu_limbs_extract(y, tile, b, bn, b_index, 0, CU_UNROLLED);
        cu_limbs_mul_unrolled(product, x, tile, y, tile, 0, false);
      }
      cu_limbs_add(sum, sum, product, 2 * tile + 1, CU_UNROLLED);
    }
    CU_UNROLL
    for (int k = 0; k < 2 * tile + 1; k++) {
      if (k < tile && offset + k >= 0) {
        r[offset + k] = sum[k];
      }
      sum[k] = cu_limbs_at(sum, 2 * tile + 1, k + tile);
    }
  }
}

CU_OUTLINE void cu_limbs_mul_looped(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                    int skip) {
  cu_limbs_mul_tiled(r, a, an, b, bn, skip, CU_BATCH);
}

// Half the loads for twice the registers: for callers that have them and know their operands long.
CU_OUTLINE void cu_limbs_mul_long(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                  int skip) {
  cu_limbs_mul_tiled(r, a, an, b, bn, skip, CU_WIDE_TILE);
}

#endif
