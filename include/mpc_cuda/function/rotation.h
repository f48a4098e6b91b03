// The two kernels under every elementary function, up to CU_TABLE_BITS: the tangent of an angle,
// and the angle of a tangent, circular or hyperbolic.
//
// Turning a vector (a, b) by the angle whose tangent is k / 64^level takes only products with the
// one limb k. Up to five such turns, whose angles are in a table, leave a small angle for the
// series. Only the ratio b / a matters, so the vector's length is never corrected.
#ifndef MPC_CUDA_FUNCTION_ROTATION_H
#define MPC_CUDA_FUNCTION_ROTATION_H

#include "series.h"

// A turn costs about n, a term of the series n^2, so short numbers take fewer turns.
CU_INLINE int cu_levels(int n) {
  return n * CU_LIMB_BITS <= 224 ? 3 : n * CU_LIMB_BITS <= 448 ? 4 : CU_LEVELS;
}

CU_INLINE const cu_limb *cu_turn_angle(bool hyperbolic, int level, cu_u32 k, int n) {
  return cu_table_row(hyperbolic ? cu_table_atanh() : cu_table_atan(),
                      (CU_LEVELS - level) * CU_LEVEL_ROWS + (int)k, n);
}

// x += y * factor + carry or, under an all-ones `flip`, x -= that; returns the carry.
CU_INLINE cu_limb cu_turn_limbs(cu_limb *x, const cu_limb *y, int n, cu_limb factor, cu_limb flip,
                                cu_limb carry, cu_form form) {
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    x[i] ^= flip;
  }
  carry = form == CU_UNROLLED ? cu_limbs_add_mul(x, y, n, factor, form)
                              : cu_limbs_add_mul_plain(x, y, n, factor, carry);
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    x[i] ^= flip;
  }
  return carry;
}

// With s = k / 64^level: a += s b, or -= if flip_a, and b += s a, or -= if flip_b. Each product
// errs by under a unit. The pass starts one limb below the fractions, where the lowest products
// fall; unrolled, it is a single batch.
CU_INLINE void cu_turn(cu_limb *a, cu_limb *b, int n, int level, cu_u32 k, bool flip_a, bool flip_b,
                       cu_form form) {
  const cu_limb factor = (cu_limb)k << (CU_LIMB_BITS - CU_LEVEL_BITS * level);
  const int step = form == CU_UNROLLED ? n + 1 : CU_BATCH;
  cu_limb carry_a = 0;
  cu_limb carry_b = 0;
  CU_FOR(form, (int start = -1; start < n; start += step), {
    cu_limb x[CU_TABLE_LIMBS + 2];
    cu_limb y[CU_TABLE_LIMBS + 2];
    cu_limb old_x[CU_TABLE_LIMBS + 1];
    cu_limbs_extract(x, step + 1, a, n, start, 0, CU_UNROLLED);
    cu_limbs_extract(y, step + 1, b, n, start, 0, CU_UNROLLED);
    cu_limbs_copy(old_x, x + 1, step, CU_UNROLLED);
    carry_a = cu_turn_limbs(x, y + 1, step, factor, cu_limb_mask(flip_a), carry_a, form);
    carry_b = cu_turn_limbs(y, old_x, step, factor, cu_limb_mask(flip_b), carry_b, form);
    cu_limbs_deposit(a, n, start, x, step);
    cu_limbs_deposit(b, n, start, y, step);
  })
}

CU_INLINE cu_u64 cu_fraction_top(const cu_limb *a, int n) {
  return (cu_u64)a[n - 1] << (64 - CU_LIMB_BITS) | a[n - CU_LIMBS_FOR(64)];
}

// The turn to take from an angle t: 64^level (t +- t^3 / 3), which is below 64^level tan t or
// tanh t. It leaves under 1.04 / 64^level, and 3 / 2^32 more for the truncations here. So k < 68,
// and the last turn leaves under 2 / 64^level.
CU_INLINE cu_u32 cu_turn_for_angle(const cu_limb *t, int n, int level, bool hyperbolic) {
  const cu_u64 top = cu_fraction_top(t, n) >> 32;
  const cu_u32 cubic = (cu_u32)((top * top >> 32) * top >> 32) / 3;
  const cu_u32 tangent =
      hyperbolic ? (cu_u32)top - cubic - (top > 2 ? 2 : (cu_u32)top) : (cu_u32)top + cubic;
  return tangent >> (32 - CU_LEVEL_BITS * level);
}

// The fractions x and y 2^scale, which is off by at most radius 2^scale. x is near 1/2, and y
// below.
typedef struct {
  cu_limb *x, *y;
  cu_i64 scale;
  int radius;
} cu_vector;

CU_INLINE bool cu_angle_is_usable(cu_ball angle) {
  return cu_real_is_regular(angle.mid) && cu_ball_radius(angle, 0) <= -5 * CU_BIT;
}

// The angle itself if it is usable; otherwise a harmless one, which is unknown unless it is zero.
CU_INLINE cu_ball cu_usable_angle(cu_ball angle) {
  const bool usable = cu_angle_is_usable(angle);
  angle.mid.exp = usable ? angle.mid.exp : -CU_SMALL_BITS;
  angle.error = usable || cu_ball_is_zero(angle) ? angle.error : CU_UNKNOWN;
  return angle;
}

// A vector whose slope is tan |angle| for |angle| <= 0.41, or tanh |angle| for |angle| <= 0.18, if
// the angle is usable. x lies at `x`, and y in scratch taken from the context.
CU_INLINE cu_vector cu_vector_by_table(cu_limb *x, cu_ball angle, bool hyperbolic,
                                       cu_context *outer) {
  cu_limb *const y = cu_work_take(&outer->work, outer->size);
  const cu_context c = *outer;
  const int n = c.size;
  const cu_form form = c.work.form;
  // A small angle skips the turns, and keeps its own scale and so its relative accuracy.
  const bool small = angle.mid.exp <= -CU_SMALL_BITS;
  const cu_i64 scale = small ? angle.mid.exp : 0;
  const int levels = cu_levels(n);
  const cu_form level_form = levels < CU_LEVELS ? form : CU_LOOPED;
  cu_limbs_shift_fraction(y, n, angle.mid.limbs, angle.mid.size, scale - angle.mid.exp, form);
  cu_u64 turns = 0;
  if (!small) {
    CU_FOR(level_form, (int level = 1; level <= levels; level++), {
      const cu_u32 k = cu_turn_for_angle(y, n, level, hyperbolic);
      cu_limbs_sub(y, y, cu_turn_angle(hyperbolic, level, k, n), n, form);
      turns = turns << 8 | k;
    })
  }
  cu_odd_series(y, n, scale, small ? -scale : levels * CU_LEVEL_BITS - 1, cu_table_tan_series(),
                hyperbolic, c.work);
  cu_limbs_zero(x, n - 1, form);
  x[n - 1] = CU_LIMB_HALF;
  if (!small) {
    CU_FOR(level_form, (int level = levels; level >= 1; level--, turns >>= 8),
           { cu_turn(x, y, n, level, (cu_u32)turns & 255, !hyperbolic, false, form); })
  }
  // All error is put in y. The turns pass on the series' 4n + 7 units and their own 5 * 1.5,
  // times at most 1.3. The angle errs by 6 units and its radius, times a sec^2 < 0.7.
  const int radius = cu_bound_sum(cu_bound_units(6 * n + 24, n), cu_ball_radius(angle, scale));
  const cu_vector vector = {x, y, scale, cu_ball_is_zero(angle) ? CU_EXACT : radius};
  return vector;
}

// The same as two balls, with the angle's sign in b.
CU_INLINE void cu_tangent_by_table(cu_ball *a, cu_ball *b, cu_ball angle, bool hyperbolic,
                                   cu_context c) {
  const cu_vector v = cu_vector_by_table(a->mid.limbs, angle, hyperbolic, &c);
  cu_ball_from_fraction(a, v.x, c.size, 0, CU_EXACT, c.work.form);
  cu_ball_from_fraction(b, v.y, c.size, v.scale, v.radius, c.work.form);
  b->mid.negative = angle.mid.negative;
}

// sum = u + v and difference = u - v, for fractions u > v that together err by at most `radius`.
// In registers this costs a third of what two additions of balls do. Overwrites u and v.
CU_INLINE void cu_balls_from_butterfly(cu_ball *sum, cu_ball *difference, cu_limb *u, cu_limb *v,
                                       int radius, cu_context c) {
  cu_limb *const both = cu_work_take(&c.work, c.size);
  cu_limbs_add(both, u, v, c.size, CU_UNROLLED);
  cu_limbs_sub(v, u, v, c.size, CU_UNROLLED);
  cu_ball_from_fraction(sum, both, c.size, 0, radius, CU_UNROLLED);
  cu_ball_from_fraction(difference, v, c.size, 0, radius, CU_UNROLLED);
}

// y at the scale of x, in scratch taken from the context, and short by less than a unit.
CU_INLINE cu_limb *cu_vector_height(cu_vector v, cu_context *c) {
  cu_limb *const height = cu_work_take(&c->work, c->size);
  cu_limbs_shift_fraction(height, c->size, v.y, c->size, -v.scale, CU_UNROLLED);
  return height;
}

// The vector's error over 2^scale, plus `units` of the last limb. Nothing errs at a zero angle.
CU_INLINE int cu_vector_radius(cu_vector v, cu_i64 scale, int units, int n) {
  return v.radius == CU_EXACT
             ? CU_EXACT
             : cu_bound_sum(cu_bound_scaled(v.radius, v.scale - scale), cu_bound_units(units, n));
}

// How far the errors of a sharp a and of b move the angle, in units of 2^scale: by under 1.5 b / a
// times their sum, where b / a < 2^(b.exp - a.exp + 1).
CU_INLINE int cu_arctangent_radius(cu_ball a, cu_ball b, cu_i64 scale) {
  return cu_ball_radius(b, a.mid.exp) > -5 * CU_BIT
             ? CU_UNKNOWN
             : cu_bound_scaled(cu_bound_sum(a.error, b.error), b.mid.exp - a.mid.exp + 2 - scale);
}

// r = atan(b / a) for 0 < b.mid <= a.mid, or atanh(b / a) for 0 < b.mid <= 0.2 a.mid.
CU_INLINE void cu_arctangent_by_table(cu_ball *r, cu_ball a, cu_ball b, bool hyperbolic,
                                      cu_context c) {
  const int n = c.size;
  const cu_form form = c.work.form;
  // a starts in [1/4, 1/2), and less than doubles. A small b is scaled to [1/8, 1/4).
  const bool small = b.mid.exp - a.mid.exp < -CU_SMALL_BITS;
  const cu_i64 scale = small ? b.mid.exp - a.mid.exp + 1 : 0;
  const int levels = cu_levels(n);
  const cu_form level_form = levels < CU_LEVELS ? form : CU_LOOPED;
  cu_limb *const dividend = cu_work_take(&c.work, 2 * n);
  cu_limb *const y = dividend + n;
  cu_limb *const x = cu_work_take(&c.work, n);
  cu_limbs_shift_fraction(x, n, a.mid.limbs, a.mid.size, 1, form);
  cu_limbs_shift_fraction(y, n, b.mid.limbs, b.mid.size, a.mid.exp + 1 + scale - b.mid.exp, form);
  cu_u64 turns = 0;
  if (!small) {
    CU_FOR(level_form, (int level = 1; level <= levels; level++), {
      // k / 64^level is below b / a, and leaves a ratio under 1.05 / 64^level; so k < 68.
      const cu_u32 k = (cu_u32)(cu_fraction_top(y, n) >> (39 - CU_LEVEL_BITS * level)) /
                       ((cu_u32)(cu_fraction_top(x, n) >> 39) + 1);
      cu_turn(x, y, n, level, k, hyperbolic, true, form);
      turns = turns << 8 | k;
    })
  }
  const int shift = cu_limb_leading_zeros(x[n - 1]);
  cu_limbs_take_top(x, n, x, n, shift, form);
  cu_limbs_take_top(y, n, y, n, shift, form);
  cu_limbs_zero(dividend, n, form);
  cu_limb *const t = cu_limbs_divide(dividend, n, x, n, form).quotient;
  cu_odd_series(t, n, scale, small ? -scale : levels * CU_LEVEL_BITS - 1, cu_table_atanh_series(),
                !hyperbolic, c.work);
  cu_limbs_add(t, t, t, n, form);
  if (!small) {
    CU_FOR(level_form, (int level = levels; level >= 1; level--, turns >>= 8), {
      cu_limbs_add(t, t, cu_turn_angle(hyperbolic, level, (cu_u32)turns & 255, n), n, form);
    })
  }
  // The vector errs by 6 * 1.5 units at a length of 0.23 or more: 42 in the angle. The division
  // adds 1, the series 8n + 14 and the table 5.
  const int radius = cu_bound_sum(cu_bound_units(8 * n + 62, n), cu_arctangent_radius(a, b, scale));
  cu_ball_from_fraction(r, t, n, scale, radius, form);
}

#endif
