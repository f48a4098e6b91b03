// e^t - 1, cos t and sin t with no table: the angle is halved some times, a Taylor series is summed
// by rectangular splitting, and the angle is doubled back. All is looped, on fractions of n limbs;
// a unit is the weight of their last bit. They are padded below to whole batches, and named by
// their ends, which are aligned.
#ifndef MPC_CUDA_FUNCTION_HALVING_H
#define MPC_CUDA_FUNCTION_HALVING_H

#include "series.h"

// The series u / d(1) +- u^2 / d(1) d(2) + ... of (e^t - 1) / t - 1 in u = |t|, or of
// 1 - 2 (1 - cos t) / t^2 in u = t^2. It is kept as its powers of u, which lie `stride` apart.
typedef struct {
  cu_limb *u;
  int stride;
  bool hyperbolic, alternate;
} cu_taylor;

CU_INLINE cu_limb cu_taylor_divisor(cu_taylor s, int k) {
  return s.hyperbolic ? (cu_limb)k + 1 : (2 * (cu_limb)k + 1) * (2 * (cu_limb)k + 2);
}

// At least how many bits term k lies below the one before, for u < 2^-zeros.
CU_INLINE int cu_taylor_gain(cu_taylor s, int k, int zeros) {
  return zeros + CU_LIMB_BITS - 1 - cu_limb_leading_zeros(cu_taylor_divisor(s, k));
}

CU_INLINE cu_limb *cu_taylor_power(cu_taylor s, int j) { return s.u + (j - 1) * s.stride; }

CU_INLINE int cu_whole_batches(int n) { return (n + CU_BATCH - 1) & -CU_BATCH; }

// Takes steps sum = (u^j +- rest) / d(k), with j and k falling to no less than 1 and the sum as the
// next rest, for as long as the product D of their divisors is a limb. Returns how many. They are
// one pass and one division, whose factors add up to at most D, since every d(k) >= 2.
//
// If the powers err by 2n units and the rest by 2n + 4, so does the sum: a complement adds one to
// each, the rest's share is at most a half, and the division adds one.
CU_OUTLINE int cu_taylor_steps(cu_limb *sum, const cu_limb *rest, int m, cu_taylor s, int j,
                               int k) {
  cu_limb divisor = 1;
  int count = 0;
  for (cu_limb high = 0; count < j; count++) {
    const cu_limb product = cu_limb_mul(divisor, cu_taylor_divisor(s, k - count), &high);
    if (high != 0) {
      break;
    }
    divisor = product;
  }
  const int shift = cu_limb_leading_zeros(divisor);
  const int n = cu_whole_batches(m);
  cu_limb carry = 0;
  cu_limb borrowed = 0;
  CU_NO_UNROLL
  for (int i = -n; i < 0; i += CU_BATCH) {
    cu_limb_pair totals[CU_BATCH] = {0};
    cu_limb batch[CU_BATCH];
    cu_limb next[CU_BATCH];
    cu_limb factor = (cu_limb)1 << shift;
    cu_limb flip = cu_limb_mask(s.alternate && count % 2 != 0);
    const cu_limb *power = cu_taylor_power(s, j) + i;
    borrowed = 0;
    cu_limbs_load_batch(next, rest + i, CU_BATCH, 0, CU_WIDE);
    CU_NO_UNROLL
    for (int step = 0; step <= count;
         step++, power -= s.stride, flip ^= cu_limb_mask(s.alternate)) {
      CU_UNROLL
      for (int limb = 0; limb < CU_BATCH; limb++) {
        batch[limb] = next[limb] ^ flip;
      }
      // Loading a step ahead hides the latency.
      if (step < count) {
        cu_limbs_load_batch(next, power, CU_BATCH, 0, CU_WIDE);
      }
      CU_UNROLL
      for (int limb = 0; limb < CU_BATCH; limb++) {
        totals[limb] += (cu_limb_pair)batch[limb] * factor;
      }
      borrowed += factor & flip;
      factor *= step == 0 ? 1 : cu_taylor_divisor(s, k + 1 - step);
    }
    CU_UNROLL
    for (int limb = 0; limb < CU_BATCH; limb++) {
      batch[limb] = (cu_limb)(totals[limb] + carry);
      carry = cu_pair_high(totals[limb] + carry);
    }
    cu_limbs_store_batch(sum + i, CU_BATCH, 0, batch, CU_WIDE);
  }
  // The true value is positive, so zero is nearer to it than a negative one.
  carry < borrowed
      ? cu_limbs_zero(sum - n, n, CU_LOOPED)
      : cu_limbs_divide_by_limb(sum - n, n, carry - borrowed, divisor << shift, CU_LOOPED, CU_WIDE);
  return count;
}

// Sums the series, for u < 2^-zeros <= 1/16 that errs by under n units, with room for `most` powers
// and a spare number.
//
// A power errs by n + 2 units and an eighth of its factors' errors, so by under 2n. Block b of the
// terms is summed in as few limbs as leave its unit, scaled by the terms before it, at 2^-b units.
// So the error is under 2 (2n + 4), and 1 for the terms left out.
CU_INLINE void cu_taylor_sum(cu_limb *sum, cu_limb *spare, int n, cu_taylor s, int zeros,
                             int most) {
  int k = 0;
  int gain = 0;
  while (gain + cu_taylor_gain(s, k + 1, zeros) <= n * CU_LIMB_BITS) {
    gain += cu_taylor_gain(s, ++k, zeros);
  }
  // A power costs about twice what the product between two blocks does.
  int block = 1;
  for (; block < most && 2 * block * (block + 1) <= k; block++) {
    cu_limbs_mul_aligned(cu_taylor_power(s, block + 1), cu_taylor_power(s, block / 2 + 1),
                         cu_taylor_power(s, (block + 1) / 2), n);
  }
  cu_limbs_zero(sum - cu_whole_batches(n), cu_whole_batches(n), CU_LOOPED);
  for (bool first = true; k > 0; first = false) {
    const int blocks_before = (k - 1) / block;
    const int before = blocks_before * block;
    for (int i = k; i > before; i--) {
      gain -= cu_taylor_gain(s, i, zeros);
    }
    const int m = n - (gain - blocks_before) / CU_LIMB_BITS;
    if (!first) {
      cu_limbs_mul_aligned(spare, sum, cu_taylor_power(s, block), m);
    }
    for (const cu_limb *rest = first ? sum : spare; k > before; rest = sum) {
      k -= cu_taylor_steps(sum, rest, m, s, k - before, k);
    }
  }
}

// The angle is halved to below 2^-depth. The cost is flat around the cube root of the bits; the
// second condition keeps the terms few enough that d(k) is a limb.
CU_INLINE int cu_halving_depth(int n) {
  const int bits = n * CU_LIMB_BITS;
  int depth = 4;
  while ((depth + 1) * (depth + 1) * (depth + 1) <= bits || depth < bits >> 15) {
    depth++;
  }
  return depth;
}

// r = |e^t - 1| for |t| <= 0.41, or 1 - cos t for |t| <= 0.8, at the regular midpoint t of the
// angle. r may be the angle. It needs scratch for five numbers, and uses more if there is more.
//
// The value is w 2^scale. Doubling the angle takes it to 2v + v^2, or to 4v - 2v^2, and either
// takes w to w +- w^2 2^(scale - 1), which stays between 1/9 and 2/3.
CU_OUTLINE void cu_growth_by_halving(cu_ball *r, cu_real t, bool hyperbolic, const cu_context *c) {
  const int n = c->size;
  const int halvings = (int)cu_max64(cu_halving_depth(n) + t.exp, 0);
  const cu_i64 zeros = (halvings - t.exp) * (hyperbolic ? 1 : 2);
  cu_i64 scale = hyperbolic ? 1 - zeros : -zeros;

  const int size = cu_whole_batches(n);
  const int stride = size + (CU_BATCH == 1);
  cu_limb *const w = c->work.scratch + (-cu_misalignment(c->work.scratch) & 3) + stride;
  cu_limb *const spare = w + stride;
  cu_limb *const sum = spare + stride;
  const cu_taylor s = {sum + stride, stride, hyperbolic, !hyperbolic || t.negative};

  // w starts as half the significand or half its square, short by under n / 2 + 3 units.
  cu_limbs_shift_fraction(w - size, size, t.limbs, t.size, hyperbolic, CU_LOOPED);
  if (!hyperbolic) {
    cu_limbs_mul_aligned(spare, w, w, n);
    cu_limbs_shift_fraction(w - size, size, spare - size, size, 1, CU_LOOPED);
  }
  cu_limbs_shift_fraction(s.u - size, size, w - size, size, zeros - 1, CU_LOOPED);
  cu_taylor_sum(sum, spare, n, s, (int)cu_min64(zeros, (cu_i64)n * CU_LIMB_BITS),
                (int)(c->end - sum) / stride);

  // The first step takes w to w +- w sum.
  for (int step = 0; step <= halvings; step++) {
    const cu_shifted whole = {w - size, size, 0};
    const cu_shifted product = {spare - size, size, step == 0 ? 0 : (int)(1 - scale)};
    cu_limbs_mul_aligned(spare, w, step == 0 ? sum : w, n);
    cu_limbs_add_streamed(w - size, size, 0, size, whole, product, s.alternate, false,
                          CU_WIDE_IF_ALIGNED);
    scale += step == 0 ? 0 : hyperbolic ? 1 : 2;
  }
  // The first step leaves 4n + 11 units. The doublings add n / 2 + 1 in all, and one each, and
  // magnify an error by e^0.41 at most.
  cu_ball_from_fraction(r, w - size, size, scale, cu_bound_units(7 * n + 2 * halvings + 19, n),
                        CU_LOOPED);
}

// r = e^angle - 1, for an angle of at most 0.41 whose radius is at most 1/16.
CU_INLINE void cu_expm1_by_halving(cu_ball *r, cu_ball angle, const cu_context *c) {
  const int radius = cu_ball_radius(angle, angle.mid.exp) + CU_BIT;
  cu_growth_by_halving(r, angle.mid, true, c);
  r->mid.negative = angle.mid.negative;
  cu_ball_widen(r, radius, angle.mid.exp);
}

// For a regular angle of at most 0.8, which may be either result.
CU_OUTLINE void cu_turn_by_halving(cu_ball *cosine, cu_ball *sine, cu_ball angle,
                                   const cu_context *outer) {
  const cu_context c = cu_context_looped(outer);
  const int radius = cu_ball_radius(angle, angle.mid.exp);
  cu_growth_by_halving(cosine, angle.mid, false, &c);
  cu_ball_looped(sine, cu_ball_scaled(cu_ball_one(), 1), CU_BALL_ADD, cu_ball_negated(*cosine), c);
  cu_ball_looped(sine, *sine, CU_BALL_MUL, *cosine, c);
  cu_ball_looped(sine, *sine, CU_BALL_SQRT, *sine, c);
  cu_ball_looped(cosine, cu_ball_one(), CU_BALL_ADD, cu_ball_negated(*cosine), c);
  sine->mid.negative = angle.mid.negative;
  cu_ball_widen(sine, radius, angle.mid.exp);
  cu_ball_widen(cosine, radius, angle.mid.exp);
}

#endif
