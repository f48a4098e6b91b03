// Long vectors of 32-bit limbs, on which several threads work together. On the GPU they lie in a
// block's shared memory, and every team of the block must make the same calls. On a host a team is
// an OpenMP region.
#ifndef MPC_CUDA_LIMB_TEAM_H
#define MPC_CUDA_LIMB_TEAM_H

#include "product.h"

#define CU_OVERHANG (CU_WIDE_TILE + 1)

// The limbs of `spare` for a product of which n limbs are kept.
#define CU_TEAM_SPARE(n) (CU_OVERHANG * ((n) / CU_WIDE_TILE + 2))

#if CU_LIMB_BITS == 32

typedef struct {
  int member, members;
} cu_team;

CU_INLINE bool cu_team_leads(cu_team team) { return team.member == 0; }

// Returns when all members have come here, and their stores can be read.
CU_INLINE void cu_team_wait(void) {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
  __syncthreads();
#else
#pragma omp barrier
#endif
}

// Waits, and tells whether the condition, on which a team's members agree, holds for any team.
CU_INLINE bool cu_any_team(bool condition) {
#ifdef __CUDA_ARCH__
  return __syncthreads_or(condition);
#else
  cu_team_wait();
  return condition;
#endif
}

// Copies a word from global memory, by the next wait.
CU_INLINE void cu_team_fetch_word(cu_word *to, const cu_word *from) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 4;" ::"r"(
                   (cu_u32)__cvta_generic_to_shared(to)),
               "l"(from)
               : "memory");
#else
  *to = *from;
#endif
}

typedef struct {
  int begin, end;
} cu_range;

// A member's part of n limbs. An odd count of batches keeps members out of each other's banks.
CU_INLINE cu_range cu_team_share(cu_team team, int n) {
  const int length = ((n + CU_BATCH * team.members - 1) / (CU_BATCH * team.members) | 1) * CU_BATCH;
  const cu_range share = {cu_min(team.member * length, n), cu_min((team.member + 1) * length, n)};
  return share;
}

// r += amount B^index modulo B^n, while others do the same. Every limb wraps as often in any order.
CU_INLINE void cu_team_carry(cu_limb *r, cu_i64 stride, int n, int index, int amount) {
  CU_NO_UNROLL
  for (; amount != 0 && index < n; index++) {
#ifdef __CUDA_ARCH__
    const cu_limb old = atomicAdd((cu_u32 *)r + index * stride, (cu_u32)amount);
#else
    const cu_limb old = __atomic_fetch_add(r + index * stride, (cu_limb)amount, __ATOMIC_RELAXED);
#endif
    amount = (int)(((cu_i64)old + amount) >> CU_LIMB_BITS);
  }
}

// The routines below read what was stored before the last wait, and end with one.

// As cu_limbs_take_top, for an r that does not overlap a.
CU_INLINE cu_limb cu_team_take_top(cu_limb *r, int rn, const cu_limb *a, int an, int shift,
                                   cu_team team) {
  const cu_range own = cu_team_share(team, rn);
  CU_NO_UNROLL
  for (int i = own.begin; i < own.end; i += CU_BATCH) {
    cu_limb loaded[CU_BATCH + 1];
    cu_limb batch[CU_BATCH];
    cu_limbs_extract(loaded, CU_BATCH + 1, a, an, an - rn + i - 1, 0, CU_UNROLLED);
    cu_limbs_extract(batch, CU_BATCH, loaded, CU_BATCH + 1, 1, shift, CU_UNROLLED);
    cu_limbs_store_batch(r, rn, i, batch, CU_BY_LIMBS);
  }
  const cu_limb tail = cu_limbs_tail(a, an, an - rn, shift, CU_LOOPED);
  cu_team_wait();
  return tail;
}

// As cu_limbs_add_aligned. Each member takes its own part as a whole sum, and passes on a carry or
// a borrow.
CU_INLINE bool cu_team_add_aligned(cu_limb *r, int n, cu_shifted a, cu_shifted b, bool subtract,
                                   cu_team team) {
  const cu_range own = cu_team_share(team, n);
  const bool swapped = subtract && cu_shifted_top(a) < cu_shifted_top(b);
  const cu_limb carry =
      cu_limbs_add_streamed(r, n, own.begin, own.end, a, b, subtract, swapped, CU_BY_LIMBS);
  cu_team_wait();
  cu_team_carry(r, 1, n, own.end, (int)carry - subtract);
  cu_team_wait();
  return swapped;
}

// Members take columns of tiles back and forth from the costliest down, which evens out their work:
// a halved edge costs 0.6 of its length, and the corner next to nothing. Returns -1 past the end.
CU_INLINE int cu_team_column(cu_tiling tiling, int round, cu_team team) {
  const int turn =
      round * team.members + (round % 2 == 0 ? team.member : team.members - 1 - team.member);
  const int edge = tiling.first + cu_is_corner(tiling, tiling.first);
  const int count = tiling.end - edge;
  const int edge_turn = tiling.halves_edge ? 3 * count / 8 : 0;
  return turn >= tiling.end - tiling.first ? -1
         : turn == count                   ? tiling.first
         : turn == edge_turn               ? edge
                                           : edge + turn + (turn < edge_turn);
}

// As cu_limbs_mul. A carry from below r[0] may be lost as well, which its bound allows for: the
// terms left out are in fact below skip (B - 1).
CU_INLINE void cu_team_mul(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn, int skip,
                           cu_limb *spare, cu_team team) {
  const int tile = CU_WIDE_TILE;
  const int n = an + bn - skip;
  cu_tiling tiling = cu_tiling_of(an, bn, skip, tile);
  tiling.padded = (an | bn) % tile != 0;
  // More members would share a warp, which then does both kinds of tile in turn.
  tiling.halves_edge = team.members <= 4;
  CU_NO_UNROLL
  for (int round = 0, column; (column = cu_team_column(tiling, round, team)) >= 0; round++) {
    cu_limb sum[2 * CU_WIDE_TILE + 1] = {0};
    cu_limbs_add_column(sum, a, an, b, bn, tiling, column);
    cu_limbs_deposit(r, n, cu_column_offset(tiling, column), sum, tile);
    cu_limbs_copy(spare + CU_OVERHANG * (column - tiling.first), sum + tile, CU_OVERHANG,
                  CU_UNROLLED);
  }
  cu_team_wait();
  CU_NO_UNROLL
  for (int column = tiling.first + team.member; column < tiling.end - 1; column += team.members) {
    cu_limb *const overhang = spare + CU_OVERHANG * (column - tiling.first);
    cu_limb sum[CU_WIDE_TILE];
    cu_limb addend[CU_WIDE_TILE];
    cu_limbs_extract(sum, tile, r, n, cu_column_offset(tiling, column + 1), 0, CU_UNROLLED);
    cu_limbs_copy(addend, overhang, tile, CU_UNROLLED);
    const cu_limb carry = cu_limbs_add(sum, sum, addend, tile, CU_UNROLLED);
    overhang[tile] += carry;
    cu_limbs_deposit(r, n, cu_column_offset(tiling, column + 1), sum, tile);
  }
  cu_team_wait();
  CU_NO_UNROLL
  for (int column = tiling.first + team.member; column < tiling.end - 2; column += team.members) {
    cu_team_carry(r, 1, n, cu_column_offset(tiling, column + 2),
                  (int)spare[CU_OVERHANG * (column - tiling.first) + tile]);
  }
  cu_team_wait();
}

#endif

#endif
