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

// A product's factors, cut into tiles from the top; the lowest are padded with zeros. Tiles i and j
// meet in column i + j, and the columns from `first` to before `end` reach the limbs that are kept.
typedef struct {
  int tile, a_tiles, b_tiles, padded_skip, first, end;
  bool padded;       // false only if that is known when compiling
  bool halves_edge;  // whether to leave out the lower half of tiles that lies below the limbs kept
  bool square;       // whether the factors are one, so that tiles i and j meet as j and i do
  cu_access access;
} cu_tiling;

CU_INLINE cu_tiling cu_tiling_of(int an, int bn, int skip, int tile) {
  const int a_tiles = (an + tile - 1) / tile;
  const int b_tiles = (bn + tile - 1) / tile;
  const int padded_skip = skip + (a_tiles + b_tiles) * tile - an - bn;
  const cu_tiling tiling = {tile,
                            a_tiles,
                            b_tiles,
                            padded_skip,
                            cu_max(padded_skip - tile + 1, 0) / tile,
                            a_tiles + b_tiles,
                            true,
                            false,
                            false,
                            CU_BY_LIMBS};
  return tiling;
}

// Where a column starts among the limbs that are kept.
CU_INLINE int cu_column_offset(cu_tiling tiling, int column) {
  return column * tiling.tile - tiling.padded_skip;
}

// Whether only the product of two tiles' top limbs counts.
CU_INLINE bool cu_is_corner(cu_tiling tiling, int column) {
  return cu_column_offset(tiling, column) == 2 - 2 * tiling.tile;
}

CU_INLINE void cu_limbs_load_tile(cu_limb *r, const cu_limb *a, int n, int index,
                                  cu_tiling tiling) {
  CU_UNROLL
  for (int k = 0; k < tiling.tile; k += CU_BATCH) {
    tiling.padded ? cu_limbs_load_batch(r + k, a, n, index + k, tiling.access)
                  : cu_limbs_copy(r + k, a + index + k, CU_BATCH, CU_UNROLLED);
  }
}

// Adds a column's products to a sum of 2 tile + 1 limbs in registers.
CU_INLINE void cu_limbs_add_column(cu_limb *sum, const cu_limb *a, int an, const cu_limb *b, int bn,
                                   cu_tiling tiling, int column) {
  const int tile = tiling.tile;
  const int least = tiling.square ? (column + 1) / 2 : cu_max(column - tiling.b_tiles + 1, 0);
  CU_NO_UNROLL
  for (int i = cu_min(column, tiling.a_tiles - 1); i >= least; i--) {
    const bool twice = tiling.square && 2 * i != column;
    const int a_index = an + (i - tiling.a_tiles) * tile;
    const int b_index = bn + (column - i - tiling.b_tiles) * tile;
    cu_limb product[2 * CU_WIDE_TILE + 1] = {0};
    if (cu_is_corner(tiling, column)) {
      cu_limbs_mul_unrolled(product, a + a_index + tile - 1, 1, b + b_index + tile - 1, 1, 0,
                            false);
      cu_limbs_add(sum + 2 * tile - 2, sum + 2 * tile - 2, product, 3, CU_UNROLLED);
      if (twice) {
        cu_limbs_add(sum + 2 * tile - 2, sum + 2 * tile - 2, product, 3, CU_UNROLLED);
      }
      continue;
    }
    cu_limb x[CU_WIDE_TILE];
    cu_limb y[CU_WIDE_TILE];
    cu_limbs_load_tile(x, a, an, a_index, tiling);
    cu_limbs_load_tile(y, b, bn, b_index, tiling);
    if (tiling.halves_edge && cu_column_offset(tiling, column) <= 2 - tile) {
      cu_limbs_mul_unrolled(product + tile - 2, x, tile, y, tile, tile - 2, false);
    } else {
      cu_limbs_mul_unrolled(product, x, tile, y, tile, 0, false);
    }
    cu_limbs_add(sum, sum, product, 2 * tile + 1, CU_UNROLLED);
    if (twice) {
      cu_limbs_add(sum, sum, product, 2 * tile + 1, CU_UNROLLED);
    }
  }
}

// One column at a time, so each limb of r is stored once. Only long factors repay the test for a
// square. With wide access the lowest limb of r is not stored, unless it shares a batch with
// others.
CU_INLINE void cu_limbs_mul_tiled(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                  int skip, int tile, cu_access access) {
  cu_tiling tiling = cu_tiling_of(an, bn, skip, tile);
  tiling.square = access != CU_BY_LIMBS && a == b && an == bn;
  tiling.access = access;
  cu_limb sum[2 * CU_WIDE_TILE + 1] = {0};
  CU_NO_UNROLL
  for (int column = tiling.first; column < tiling.end; column++) {
    const int offset = cu_column_offset(tiling, column);
    cu_limbs_add_column(sum, a, an, b, bn, tiling, column);
    CU_UNROLL
    for (int k = 0; k < 2 * tile + 1; k++) {
      if (access == CU_BY_LIMBS && k < tile && offset + k >= 0) {
        r[offset + k] = sum[k];
      } else if (access != CU_BY_LIMBS && k == 0 && offset + tile > (access == CU_WIDE)) {
        cu_limbs_store_batch(r, an + bn - skip, offset, sum, access);
      }
      sum[k] = cu_limbs_at(sum, 2 * tile + 1, k + tile);
    }
  }
}

CU_OUTLINE void cu_limbs_mul_looped(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                    int skip) {
  CU_BY_LENGTH(cu_max(an, bn), cu_limbs_mul_tiled, r, a, an, b, bn, skip, CU_BATCH);
}

// Half the loads for twice the registers: for callers that have them and know their operands long.
CU_OUTLINE void cu_limbs_mul_long(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                  int skip) {
  cu_limbs_mul_tiled(r, a, an, b, bn, skip, CU_WIDE_TILE, CU_BY_LIMBS);
}

// Stores the product of two fractions, short by less than m + 2 units of limb m, in the batches
// that hold m limbs. All three end at the given multiples of 16 bytes. Of the terms left out, the
// highest column has at most m + 1.
CU_OUTLINE void cu_limbs_mul_aligned(cu_limb *r_end, const cu_limb *a_end, const cu_limb *b_end,
                                     int m) {
  const int n = (int)cu_multiple_above(m, CU_BATCH);
  cu_limbs_mul_tiled(r_end - m - 1, a_end - n, n, b_end - n, n, 2 * n - m - 1, CU_BATCH, CU_WIDE);
}

#endif
