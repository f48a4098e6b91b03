// The sum of two long numbers in one pass over limb-major arrays, by a team; see limb/team.h. The
// leading limbs tell where the result's first bit will be, so both terms are shifted to their final
// places. Where they do not tell, as after a cancellation, nothing is stored.
#ifndef MPC_CUDA_REAL_STREAMED_SUM_H
#define MPC_CUDA_REAL_STREAMED_SUM_H

#include "../limb/team.h"
#include "add.h"

#if CU_LIMB_BITS == 32

// A number of two limbs or more, which lie `stride` apart.
typedef struct {
  cu_limb *limbs;
  cu_i64 stride;
  int size;
  bool negative;
  cu_i64 exp;
} cu_strided;

// The limbs that a member loads before it needs any.
#define CU_STREAM_BATCH 32

// A term at its place. Limb i of the sum takes limb index + i of the term << bits, flipped.
typedef struct {
  cu_strided x;
  int index, bits;
  cu_limb flip;
} cu_stream;

CU_INLINE cu_limb cu_strided_at(cu_strided x, int index) {
  cu_limb limb;
  cu_limbs_load_strided(&limb, 1, x.limbs, x.stride, x.size, index);
  return limb;
}

// x cut to its two leading limbs, which are copied to `limbs`.
CU_INLINE cu_real cu_strided_top(cu_limb *limbs, cu_strided x) {
  const cu_real top = {limbs, 2, x.negative, x.exp};
  cu_limbs_load_strided(limbs, 2, x.limbs, x.stride, x.size, x.size - 2);
  return top;
}

CU_INLINE cu_u64 cu_leading_pair(cu_real top, int shift) {
  return shift < 64 ? cu_pair(top.limbs[1], top.limbs[0]) >> shift : 0;
}

// x as a fraction of n limbs, shifted right by more than -CU_LIMB_BITS.
CU_INLINE cu_stream cu_stream_of(cu_strided x, int n, int shift, bool subtracted) {
  const int bits = -shift & (CU_LIMB_BITS - 1);
  const cu_stream stream = {x, (shift + bits) / CU_LIMB_BITS - (n - x.size), bits,
                            cu_limb_mask(subtracted)};
  return stream;
}

// The limb below the sum's lowest, with bit 0 set if anything lies beyond it.
CU_INLINE cu_limb cu_stream_guard(cu_stream s) {
  const cu_limb below = cu_strided_at(s.x, s.index - 2);
  cu_limb lost = below << s.bits;
  CU_NO_UNROLL
  for (int i = cu_min(s.index - 2, s.x.size) - 1; i >= 0 && lost == 0; i--) {
    lost = cu_strided_at(s.x, i);
  }
  return (cu_limb_funnel_left(cu_strided_at(s.x, s.index - 1), below, s.bits) | (lost != 0)) ^
         s.flip;
}

// `limbs` has one more, the last of the batch before, so that no limb is loaded twice.
CU_INLINE void cu_stream_load(cu_limb *limbs, cu_stream s, int start) {
  limbs[0] = limbs[CU_STREAM_BATCH];
  cu_limbs_load_strided(limbs + 1, CU_STREAM_BATCH, s.x.limbs, s.x.stride, s.x.size,
                        s.index + start);
}

CU_INLINE cu_limb cu_stream_limb(const cu_limb *limbs, cu_stream s, int k) {
  return cu_limb_funnel_left(limbs[k + 1], limbs[k], s.bits) ^ s.flip;
}

// Stores limbs of the sum, from one multiple of the batch to another; returns the carry out.
CU_INLINE cu_limb cu_streams_add(cu_strided r, cu_range range, cu_stream a, cu_stream b,
                                 cu_limb carry) {
  cu_limb x[CU_STREAM_BATCH + 1];
  cu_limb y[CU_STREAM_BATCH + 1];
  x[CU_STREAM_BATCH] = cu_strided_at(a.x, a.index + range.begin - 1);
  y[CU_STREAM_BATCH] = cu_strided_at(b.x, b.index + range.begin - 1);
  CU_NO_UNROLL
  for (int i = range.begin; i < range.end; i += CU_STREAM_BATCH) {
    cu_limb sum[CU_STREAM_BATCH];
    cu_stream_load(x, a, i);
    cu_stream_load(y, b, i);
    CU_UNROLL
    for (int k = 0; k < CU_STREAM_BATCH; k++) {
      sum[k] = cu_limb_add(cu_stream_limb(x, a, k), cu_stream_limb(y, b, k), &carry);
    }
    cu_limbs_store_strided(r.limbs, r.stride, r.size, i, sum, CU_STREAM_BATCH);
  }
  return carry;
}

// r = a + b rounded, if `wanted` and if this returns true. Neither term is longer than r, and
// either may be r if the team is of one. Only the leader gets the ternary value.
CU_INLINE bool cu_streamed_sum(cu_strided *r, int *ternary, cu_strided a, cu_strided b,
                               cu_format format, bool wanted, cu_team team) {
  const int n = r->size;
  const bool subtract = a.negative != b.negative;
  cu_limb tops[2][2];
  const cu_real x = cu_strided_top(tops[0], a);
  const cu_real y = cu_strided_top(tops[1], b);
  const cu_i64 gap = cu_real_are_regular(x, y) ? a.exp - b.exp : 0;
  const int shifts[2] = {cu_first_shift(gap, n + 2), cu_second_shift(gap, n + 2)};
  const cu_u64 first = cu_leading_pair(x, shifts[0]);
  const cu_u64 second = cu_leading_pair(y, shifts[1]);
  const bool swapped = subtract && first < second;
  // The rounded sum lies from `leading` - `subtract` to `leading` + 2.
  const cu_u64 leading = !subtract ? first + second : swapped ? second - first : first - second;
  const int zeros = cu_u64_leading_zeros((leading - subtract) | 1);
  r->negative = a.negative != swapped;
  r->exp = cu_larger_exp(x, y) + 1 - zeros;
  const bool plain = wanted && cu_real_is_finite(x) && cu_real_is_finite(y) &&
                     zeros < CU_LIMB_BITS && leading + 2 > leading &&
                     zeros == cu_u64_leading_zeros(leading + 2) && cu_format_holds(format, r->exp);

  const int length = (int)cu_multiple_above((n + team.members - 1) / team.members, CU_STREAM_BATCH);
  const cu_range own = {team.member * length, cu_min((team.member + 1) * length, n)};
  int passed_on = 0;
  int rounded_up = 0;
  if (plain && own.begin < n) {
    const cu_stream u = cu_stream_of(a, n, shifts[0] - zeros, swapped);
    const cu_stream v = cu_stream_of(b, n, shifts[1] - zeros, subtract && !swapped);
    cu_limb carry = subtract;
    const cu_limb tail =
        cu_team_leads(team) ? cu_limb_add(cu_stream_guard(u), cu_stream_guard(v), &carry) : 0;
    passed_on = (int)cu_streams_add(*r, own, u, v, carry) - subtract;
    if (cu_team_leads(team)) {
      // The second limb stands for all the others, and catches the carry.
      cu_limb limbs[2] = {r->limbs[0], CU_LIMB_HALF};
      cu_real low = cu_real_at(limbs, 2);
      *ternary = cu_real_round_tail(&low, tail, r->negative, r->exp, format, CU_UNROLLED);
      r->limbs[0] = limbs[0];
      rounded_up = (int)(limbs[1] & 1);
    }
  }
  cu_team_wait();
  cu_team_carry(r->limbs, r->stride, n, own.end, passed_on);
  cu_team_carry(r->limbs, r->stride, n, 1, rounded_up);
  return plain;
}

#endif

#endif
