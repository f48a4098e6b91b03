// z^w for z = x + iy and w = s + it.
#ifndef MPC_CUDA_FUNCTION_COMPLEX_POWER_H
#define MPC_CUDA_FUNCTION_COMPLEX_POWER_H

#include "../complex/mul.h"
#include "complex_root.h"
#include "power.h"

// r = a b, where r may be a or b.
CU_INLINE void cu_ball_complex_mul(cu_ball *r, const cu_ball *a, const cu_ball *b, cu_context c) {
  cu_ball re = cu_ball_new(&c);
  cu_ball_add_products(&re, a[0], b[0], cu_ball_negated(a[1]), b[1], c);
  cu_ball_add_products(&r[1], a[0], b[1], a[1], b[0], c);
  cu_ball_set(&r[0], re, c);
}

CU_INLINE bool cu_balls_are_exact(const cu_ball *z) {
  return cu_ball_is_exact(z[0]) && cu_ball_is_exact(z[1]);
}

// Looped: r = z^s for a regular s = m / 2^k, by k square roots and repeated squaring. Every exact
// power is found so. Returns false, and gives up, if a root is inexact, or if m is large and the
// power is inexact.
CU_OUTLINE bool cu_complex_dyadic_power(cu_ball *r, const cu_arguments *z,
                                        const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_u64 count;
  const int halvings = cu_dyadic_parts(&count, z->s);
  cu_ball base[2] = {cu_ball_new(&c), r[1]};
  base[1] = cu_ball_new(&c);
  cu_ball_set(&base[0], cu_ball_of(z->x), c);
  cu_ball_set(&base[1], cu_ball_of(z->y), c);
  for (int i = 0; i < halvings && cu_balls_are_exact(base); i++) {
    cu_ball_set(&r[1], base[1], c);
    cu_ball_complex_sqrt(base, base[0], r[1], c);
  }
  if (halvings < 0 || (halvings > 0 && !cu_balls_are_exact(base))) {
    return false;
  }
  const bool small = count >> CU_SQUARING_BITS == 0;
  cu_ball_set(&r[0], base[0], c);
  cu_ball_set(&r[1], base[1], c);
  for (int bit = 62 - cu_u64_leading_zeros(count); bit >= 0; bit--) {
    for (int step = 0; step <= (int)(count >> bit & 1); step++) {
      cu_ball_complex_mul(r, r, step == 0 ? r : base, c);
    }
    const cu_i64 top = cu_larger_exp(r[0].mid, r[1].mid);
    if ((!small && !cu_balls_are_exact(r)) || top > CU_SCALE_MAX || top < -CU_SCALE_MAX) {
      return false;
    }
  }
  if (z->s.negative) {
    cu_ball_add_squares(&base[0], r[0], r[1], false, c);
    cu_ball_div(&r[0], r[0], base[0], c);
    cu_ball_div(&r[1], cu_ball_negated(r[1]), base[0], c);
  }
  return true;
}

// The angle of z in eighths of a turn if that is a whole number, else 8.
CU_INLINE int cu_eighths(cu_real x, cu_real y, cu_form form) {
  const int eighths = cu_real_is_zero(y)                     ? (x.negative ? 4 : 0)
                      : cu_real_is_zero(x)                   ? 2
                      : cu_real_compare_abs(x, y, form) == 0 ? (x.negative ? 3 : 1)
                                                             : 8;
  return y.negative && eighths != 8 ? -eighths : eighths;
}

// r = w log z.
CU_INLINE void cu_complex_power_exponent(cu_ball *r, bool *on_circle, cu_arguments z,
                                         cu_context c) {
  const cu_ball w[2] = {cu_ball_of(z.s), cu_ball_of(z.t)};
  cu_ball_log_modulus(&r[0], z.x, z.y, CU_BASE_E, c);
  *on_circle = cu_ball_is_zero(r[0]);
  cu_ball_angle(&r[1], cu_ball_of(z.y), cu_ball_of(z.x), c);
  cu_ball_complex_mul(r, r, w, c);
}

// What z^w is for a z or w that is zero or not finite, and the signs of its zero parts, depend on
// the sign of log |z|. The caller finds that where this says so, and passes it plus one as `count`.
CU_INLINE bool cu_complex_power_needs_growth(cu_arguments z) {
  return !cu_real_are_regular(z.x, z.y) || !cu_real_is_regular(z.s) || !cu_real_is_finite(z.t) ||
         cu_eighths(z.x, z.y, CU_LOOPED) != 8;
}

// exp(w log z), where a factor is not finite: only the kinds and signs of the parts matter.
CU_INLINE void cu_complex_power_special(cu_real *r, const cu_arguments *z) {
  const cu_complex base = cu_complex_of(z->x, z->y);
  const cu_complex w = cu_complex_of(z->s, z->t);
  if (cu_complex_is_zero(w)) {
    r[0] = cu_real_one(false);
    r[1] = cu_real_zero(false);
  } else if (!cu_complex_is_finite(base) || !cu_complex_is_finite(w) || cu_complex_is_zero(base)) {
    const bool flat = !z->x.negative &&
                      (cu_real_is_zero(z->y) || (cu_real_is_inf(z->x) && cu_real_is_finite(z->y)));
    cu_real logarithm[2] = {z->count == 1 ? cu_real_zero(false) : cu_real_one(z->count == 0),
                            flat ? cu_real_zero(z->y.negative) : cu_real_one(z->y.negative)};
    cu_complex_log_special(logarithm, z);
    const int growth = cu_complex_product_class(cu_complex_of(logarithm[0], logarithm[1]), w).re;
    r[0] = r[1] = growth == CU_TERM_MINUS_INF ? cu_real_zero(false) : cu_real_nan();
    r[0] = growth == CU_TERM_PLUS_INF ? cu_real_inf(false) : r[0];
  }
}

// MPC's signs for zero parts of z^w: 1, -1, or 0 to keep the sign that the computation gives. Its
// manual leaves them open, so these rules are taken from its results.
typedef struct {
  int re, im_if_exact, im;
} cu_zero_signs;

CU_INLINE cu_zero_signs cu_complex_power_zero_signs(cu_arguments z, cu_mpfr_rnd_t rnd) {
  const cu_complex base = cu_complex_of(z.x, z.y);
  const cu_complex w = cu_complex_of(z.s, z.t);
  // The signs of the terms of the angle, s arg z and t log |z|.
  const bool first = z.s.negative != z.y.negative;
  const bool second = z.t.negative != (z.count == 0);
  const bool real_power = cu_real_is_zero(z.t) && cu_real_is_regular(z.s);
  const bool odd = cu_real_is_odd(z.s);
  bool negative = rnd == CU_MPFR_RNDD || (z.count == 1 ? first : second);
  cu_zero_signs signs = {0, 0, 1};
  if (cu_complex_is_zero(base) ||
      !(cu_complex_is_zero(w) || (cu_complex_is_finite(base) && cu_complex_is_finite(w)))) {
    negative = false;
  } else if (real_power && cu_real_is_zero(z.y)) {
    negative = z.x.negative   ? z.count == 1 || second != odd
               : z.count == 1 ? negative
                              : first && second;
  } else if (real_power && cu_real_is_zero(z.x) && cu_real_is_integer(z.s)) {
    const bool half_turn = cu_limbs_bits_at(z.s.limbs, z.s.size, 1 - cu_real_low(z.s)) & 1;
    signs.re = z.x.negative != half_turn ? -1 : 1;
    signs.im = (z.x.negative != z.y.negative) == half_turn ? -1 : 1;
    signs.im_if_exact = z.s.negative ? -signs.im : signs.im;
    return signs;
  } else if (real_power) {
    return signs;
  }
  signs.im = signs.im_if_exact = negative ? -1 : 1;
  return signs;
}

CU_INLINE void cu_complex_power_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const bool looped = c.work.form == CU_LOOPED;
  const int eighths = looped ? cu_eighths(z.x, z.y, CU_LOOPED) : 8;
  if (looped && cu_real_is_zero(z.t)) {
    const cu_arguments arguments = z;
    const cu_context copy = c;
    cu_ball power[2] = {r[0], r[1]};
    if (cu_complex_dyadic_power(power, &arguments, &copy) &&
        (eighths == 8 || cu_balls_are_exact(power))) {
      cu_ball_take_result(&r[0], power[0]);
      cu_ball_take_result(&r[1], power[1]);
      return;
    }
  }
  bool on_circle;
  cu_complex_power_exponent(r, &on_circle, z, c);
  cu_ball size = cu_ball_new(&c);
  cu_triangle t;
  cu_triangle_take(&t, &c);
  cu_ball_set(&size, r[0], c);
  // On an axis or a diagonal the angle is an exact part of a turn, so that a zero part is found.
  bool in_turns = eighths != 8 && (on_circle || cu_real_is_zero(z.t));
  if (in_turns) {
    cu_ball_mul_integer(&r[0], cu_ball_of(z.s), eighths, c);
    in_turns = cu_ball_is_exact(r[0]);
  }
  in_turns ? cu_triangle_periodic(&t, r[0].mid, 8, c) : cu_triangle_circular(&t, r[1], c);
  cu_polar(r, size, CU_BASE_E, &t, c);
}

// For z = a (1 + ie) with a on an axis, a real s, and an exact power p = |a|^s that stays on an
// axis, the parts are p (1 - s (s - 1) e^2 / 2 + ...) and p s e (1 - (s - 1) (s - 2) e^2 / 6 +
// ...).
CU_INLINE int cu_near_axis_side(cu_real v, const cu_arguments *z, cu_context c) {
  const bool flat = cu_order_of_magnitudes(z->x, z->y) > 0;
  const cu_real major = cu_real_abs(flat ? z->x : z->y);
  const cu_real minor = flat ? z->y : z->x;
  const bool near = cu_real_is_zero(minor) || minor.exp - major.exp + cu_max64(z->s.exp, 0) < -4;
  cu_ball power = cu_ball_new(&c);
  if (!near || !((flat && !z->x.negative) || cu_real_is_integer(z->s)) ||
      !cu_exact_power(&power, cu_ball_of(major), z->s, &c)) {
    return CU_SIDE_UNKNOWN;
  }
  const int past_one = cu_real_compare(z->s, cu_real_one(false), CU_LOOPED);
  if (v.exp >= power.mid.exp - 1) {
    return cu_side_of_bound(v, cu_real_is_zero(minor) ? 0 : -cu_real_sign(z->s) * past_one,
                            power.mid);
  }
  cu_polynomial sum = cu_polynomial_in(c);
  cu_polynomial_add_product(&sum, cu_real_abs(cu_polynomial_product(&sum, z->s, minor)), power.mid);
  cu_polynomial_sub_product(&sum, cu_real_abs(v), major);
  const int past_two = cu_real_compare(z->s, cu_real_scaled(cu_real_one(false), 1), CU_LOOPED);
  return cu_side_beyond(v, -past_one * past_two, cu_polynomial_sign(&sum));
}

CU_INLINE int cu_complex_power_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  if (cu_real_is_zero(z->t) &&
      cu_real_compare(z->s, cu_real_scaled(cu_real_one(false), -1), CU_LOOPED) == 0) {
    return cu_complex_sqrt_side(v, part, z, c);
  }
  const int side = cu_real_is_zero(z->t) ? cu_near_axis_side(v, z, c) : CU_SIDE_UNKNOWN;
  if (side != CU_SIDE_UNKNOWN || cu_order_of_magnitudes(v, cu_real_one(false)) != 0) {
    return side;
  }
  bool on_circle;
  cu_ball exponent[2] = {cu_ball_new(&c), cu_ball_of(v)};
  exponent[1] = cu_ball_new(&c);
  cu_complex_power_exponent(exponent, &on_circle, *z, c);
  // No part exceeds the modulus.
  return cu_side_of_one(v, cu_ball_sign(exponent[0]) <= 0 ? -1
                           : part == 0 ? cu_polar_growth(exponent[0], exponent[1], 2, c)
                                       : CU_SIDE_UNKNOWN);
}

CU_DEFINE_FUNCTION(cu_complex_power, 2, 14)

#endif
