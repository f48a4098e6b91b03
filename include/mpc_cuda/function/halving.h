// e^t - 1, cos t and sin t with no table: the angle is halved some times, a Taylor series is summed
// by rectangular splitting, and the angle is doubled back. All is looped, on fractions of n limbs;
// a unit is the weight of their last bit.
#ifndef MPC_CUDA_FUNCTION_HALVING_H
#define MPC_CUDA_FUNCTION_HALVING_H

#include "series.h"

// The series u / d(1) +- u^2 / d(1) d(2) + ... of (e^t - 1) / t - 1 in u = |t|, or of
// 1 - 2 (1 - cos t) / t^2 in u = t^2. It is kept as its powers of u, which end `stride` apart.
typedef struct {
  cu_limb *end_of_u;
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

// The top m limbs of u^j.
CU_INLINE cu_limb *cu_taylor_power(cu_taylor s, int j, int m) {
  return s.end_of_u + ((j - 1) * s.stride - m);
}

// The fraction r = (high + r) / d, for high < d and d >= B/2.
CU_INLINE void cu_fraction_divide(cu_limb *r, int m, cu_limb high, cu_limb d) {
  const cu_limb reciprocal = cu_limb_reciprocal(d);
  CU_NO_UNROLL
  for (int i = m - CU_BATCH; i > -CU_BATCH; i -= CU_BATCH) {
    cu_limb batch[CU_BATCH];
    cu_limbs_load_batch(batch, r, m, i);
    CU_UNROLL
    for (int k = CU_BATCH - 1; k >= 0; k--) {
      batch[k] = cu_limb_divide(&high, batch[k], d, reciprocal);
    }
    cu_limbs_store_batch(r, m, i, batch);
  }
}

// Takes steps sum = (u^j +- rest) / d(k), with j and k falling to no less than 1 and the sum as the
// next rest, for as long as the product D of their divisors is a limb. Returns how many. They are
// one pass and one division, whose factors add up to at most D, since every d(k) >= 2.
//
// If the powers err by 2n units and the rest by 2n + 4, so does the sum: a complement adds one to
// each, the rest's share is at most a half, and the division adds one.
CU_OUTLINE int cu_taylor_steps(cu_limb *sum, const cu_limb *rest, int m, cu_taylor s, int j, int k) {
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
  cu_limb carry = 0;
  cu_limb borrowed = 0;
  CU_NO_UNROLL
  for (int i = -(-m & (CU_BATCH - 1)); i < m; i += CU_BATCH) {
    cu_limb total[CU_BATCH] = {carry};
    cu_limb factor = (cu_limb)1 << shift;
    cu_limb flip = cu_limb_mask(s.alternate && count % 2 != 0);
    carry = borrowed = 0;
    CU_NO_UNROLL
    for (int step = 0; step <= count; step++, flip ^= cu_limb_mask(s.alternate)) {
      cu_limb batch[CU_BATCH];
      cu_limbs_load_batch(batch, step == 0 ? rest : cu_taylor_power(s, j + 1 - step, m), m, i);
      CU_UNROLL
      for (int limb = 0; limb < CU_BATCH; limb++) {
        batch[limb] ^= flip;
      }
      carry += cu_limbs_add_mul(total, batch, CU_BATCH, factor, CU_UNROLLED);
      borrowed += factor & flip;
      factor *= step == 0 ? 1 : cu_taylor_divisor(s, k + 1 - step);
    }
    cu_limbs_store_batch(sum, m, i, total);
  }
  // The true value is positive, so zero is nearer to it than a negative one.
  carry < borrowed ? cu_limbs_zero(sum, m, CU_LOOPED)
                   : cu_fraction_divide(sum, m, carry - borrowed, divisor << shift);
  return count;
}

// The product of two fractions of m limbs, short by less than m units. It ends at `end`, and takes
// one more limb below.
CU_INLINE cu_limb *cu_fraction_product_to(cu_limb *end, const cu_limb *a, const cu_limb *b, int m) {
  return cu_fraction_product(a, b, m, false, cu_work_looped(end - m - 1));
}

// Sums the series into the n limbs before `sum_end`, for u < 2^-zeros <= 1/16 that errs by under
// n units, with room for `most` powers. `spare_end` is that of a number of scratch.
//
// A power errs by n units and an eighth of its factors' errors, so by under 2n. Block b of the
// terms is summed in as few limbs as leave its unit, scaled by the terms before it, at 2^-b units.
// So the error is under 2 (2n + 4), and 1 for the terms left out.
CU_INLINE void cu_taylor_sum(cu_limb *sum_end, cu_limb *spare_end, int n, cu_taylor s, int zeros,
                             int most) {
  int k = 0;
  int gain = 0;
  while (gain + cu_taylor_gain(s, k + 1, zeros) <= n * CU_LIMB_BITS) {
    gain += cu_taylor_gain(s, ++k, zeros);
  }
  // A power costs about twice what the product between two blocks does.
  int block = 1;
  for (; block < most && 2 * block * (block + 1) <= k; block++) {
    cu_fraction_product_to(cu_taylor_power(s, block + 1, 0), cu_taylor_power(s, block / 2 + 1, n),
                           cu_taylor_power(s, (block + 1) / 2, n), n);
  }
  cu_limbs_zero(sum_end - n, n, CU_LOOPED);
  for (bool first = true; k > 0; first = false) {
    const int blocks_before = (k - 1) / block;
    const int before = blocks_before * block;
    for (int i = k; i > before; i--) {
      gain -= cu_taylor_gain(s, i, zeros);
    }
    const int m = n - (gain - blocks_before) / CU_LIMB_BITS;
    cu_limb *const sum = sum_end - m;
    const cu_limb *rest =
        first ? sum : cu_fraction_product_to(spare_end, sum, cu_taylor_power(s, block, m), m);
    for (; k > before; rest = sum) {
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
// angle. r may be the angle. It needs scratch for four numbers, and uses more if there is more.
//
// The value is w 2^scale. Doubling the angle takes it to 2v + v^2, or to 4v - 2v^2, and either
// takes w to w +- w^2 2^(scale - 1), which stays between 1/9 and 2/3.
CU_OUTLINE void cu_growth_by_halving(cu_ball *r, cu_real t, bool hyperbolic, const cu_context *c) {
  const int n = c->size;
  const int halvings = (int)cu_max64(cu_halving_depth(n) + t.exp, 0);
  const cu_i64 zeros = (halvings - t.exp) * (hyperbolic ? 1 : 2);
  cu_i64 scale = hyperbolic ? 1 - zeros : -zeros;

  // Numbers end at multiples of 16 bytes, so that their batches are whole.
  const int stride = (n + 4) / 4 * 4;
  cu_limb *const w_end = c->work.scratch + stride + (cu_first_batch(c->work.scratch, n) & 3);
  cu_limb *const w = w_end - n;
  cu_limb *const spare_end = w_end + stride;
  cu_limb *const sum_end = spare_end + stride;
  const cu_taylor s = {sum_end + stride, stride, hyperbolic, !hyperbolic || t.negative};

  // w starts as half the significand or half its square, short by under n / 2 + 2 units.
  cu_limbs_shift_fraction(w, n, t.limbs, t.size, hyperbolic, CU_LOOPED);
  if (!hyperbolic) {
    cu_limbs_shift_fraction(w, n, cu_fraction_product_to(spare_end, w, w, n), n, 1, CU_LOOPED);
  }
  cu_limbs_shift_fraction(cu_taylor_power(s, 1, n), n, w, n, zeros - 1, CU_LOOPED);
  cu_taylor_sum(sum_end, spare_end, n, s, (int)cu_min64(zeros, (cu_i64)n * CU_LIMB_BITS),
                (int)(c->end - sum_end) / stride);
  const cu_limb flip = cu_limb_mask(s.alternate);
  cu_limbs_add_flipped(w, w, cu_fraction_product_to(spare_end, w, sum_end - n, n), n, flip, flip & 1,
                       CU_LOOPED);

  for (int i = 0; i < halvings; i++, scale += hyperbolic ? 1 : 2) {
    const cu_shifted whole = {w, n, 0};
    const cu_shifted square = {cu_fraction_product_to(spare_end, w, w, n), n, (int)(1 - scale)};
    cu_limbs_add_aligned(w, n, whole, square, s.alternate, CU_LOOPED);
  }
  // The product with the series leaves 4n + 8 units. The doublings add n / 2 in all, and one each,
  // and magnify an error by e^0.41 at most.
  cu_ball_from_fraction(r, w, n, scale, cu_bound_units(8 * n + 2 * halvings + 16, n), CU_LOOPED);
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
