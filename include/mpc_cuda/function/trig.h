// sin, cos, tan, sec, csc and cot: circular, hyperbolic, or with a period of `count`.
#ifndef MPC_CUDA_FUNCTION_TRIG_H
#define MPC_CUDA_FUNCTION_TRIG_H

#include "exp.h"
#include "period.h"

enum {
  CU_SIN,
  CU_COS,
  CU_TAN,
  CU_SEC,
  CU_CSC,
  CU_COT,
  CU_RATIO = 7,
  CU_HYPERBOLIC = 8,
  CU_PERIODIC = 16
};

// The sine and the cosine over a positive common denominator, so that each function is one
// quotient.
typedef struct {
  cu_ball sine, cosine, common;
} cu_triangle;

CU_INLINE void cu_triangle_take(cu_triangle *t, cu_context *c) {
  t->sine = cu_ball_new(c);
  t->cosine = cu_ball_new(c);
  t->common = cu_ball_new(c);
}

// Unrolled: the three in fixed point. Each product is short by under n units; the height's error,
// which is a unit and the vector's, counts less than once, since the height is below 1/4.
CU_INLINE void cu_triangle_by_table(cu_triangle *t, cu_ball half, cu_context c) {
  const int n = c.size;
  const cu_vector v = cu_vector_by_table(t->cosine.mid.limbs, half, false, &c);
  cu_limb *const height = cu_vector_height(v, &c);
  cu_ball_from_fraction(&t->sine, cu_fraction_product(v.x, v.y, n, false, c.work), n, v.scale + 1,
                        cu_vector_radius(v, v.scale, n, n), CU_UNROLLED);
  t->sine.mid.negative = half.mid.negative;
  cu_limbs_copy(v.x, cu_fraction_product(v.x, v.x, n, true, c.work), n, CU_UNROLLED);
  cu_limbs_copy(height, cu_fraction_product(height, height, n, true, c.work), n, CU_UNROLLED);
  cu_balls_from_butterfly(&t->common, &t->cosine, v.x, height, cu_vector_radius(v, 0, 2 * n + 1, n),
                          c);
}

// For the angle in t->sine, at most about pi / 4, plus some quarter turns: with b / a the tangent
// of half of it, (2ab, a^2 - b^2, a^2 + b^2).
CU_INLINE void cu_triangle_of_reduced(cu_triangle *t, int quadrant, cu_context c) {
  const cu_ball half = cu_ball_scaled(t->sine, -1);
  if (c.work.form == CU_UNROLLED) {
    cu_triangle_by_table(t, cu_usable_angle(half), c);
  } else if (cu_needs_halving(half, c)) {
    const cu_context copy = c;
    cu_ball turned[2] = {t->cosine, t->sine};
    cu_turn_by_halving(turned, turned + 1, t->sine, &copy);
    cu_ball_take_result(&t->cosine, turned[0]);
    cu_ball_take_result(&t->sine, turned[1]);
    cu_ball_set(&t->common, cu_ball_one(), c);
  } else {
    cu_ball *const a = &t->cosine;
    cu_ball *const b = &t->common;
    cu_tangent(a, b, half, false, c);
    cu_ball square = cu_ball_new(&c);
    cu_ball_mul(&t->sine, cu_ball_scaled(*a, 1), *b, c);
    cu_ball_sqr(&square, *b, c);
    cu_ball_sqr(a, *a, c);
    cu_ball_add(&t->common, *a, square, c);
    cu_ball_sub(&t->cosine, *a, square, c);
  }
  cu_ball_swap_if(quadrant & 1, &t->sine, &t->cosine, c.work.form);
  t->sine.mid.negative ^= (quadrant & 2) != 0;
  t->cosine.mid.negative ^= ((quadrant + 1) & 2) != 0;
}

CU_INLINE void cu_triangle_circular(cu_triangle *t, cu_ball angle, cu_context c) {
  cu_triangle_of_reduced(t, (int)(cu_reduce(&t->sine, angle, CU_PI, c) & 3), c);
}

// Of 2 pi x / u. As in IEEE 754, a zero sine has the sign of x and a zero cosine is positive.
CU_INLINE void cu_triangle_periodic(cu_triangle *t, cu_real x, cu_u64 u, cu_context c) {
  cu_triangle_of_reduced(t, cu_reduce_turns(&t->sine, x, u, c), c);
  t->sine.mid.negative = (t->sine.mid.negative && !cu_real_is_zero(t->sine.mid)) != x.negative;
  t->cosine.mid.negative &= !cu_real_is_zero(t->cosine.mid);
}

// With e^|x| - 1 = m / d and n = m + d: (m (n + d), that + 2d^2, 2nd). Nothing cancels. In looped
// form x may be infinite.
CU_INLINE void cu_triangle_hyperbolic(cu_triangle *t, cu_real x, cu_context c) {
  cu_ball *const m = &t->sine;
  cu_ball *const d = &t->cosine;
  cu_exp_fraction(m, d, cu_ball_of(cu_real_abs(x)), CU_BASE_E | CU_OFFSET, c);
  cu_ball n = cu_ball_new(&c);
  cu_ball_add(&n, *m, *d, c);
  cu_ball_mul(&t->common, cu_ball_scaled(n, 1), *d, c);
  cu_ball_add(&n, n, *d, c);
  cu_ball_mul(&t->sine, *m, n, c);
  cu_ball_sqr(d, *d, c);
  cu_ball_add(&t->cosine, t->sine, cu_ball_scaled(*d, 1), c);
  t->sine.mid.negative = x.negative;
  if (c.work.form == CU_LOOPED && cu_real_is_inf(x)) {
    cu_ball_set(&t->common, cu_ball_one(), c);
  }
}

CU_INLINE void cu_trig_special(cu_real *r, const cu_arguments *x) {
  const int ratio = x->variant & CU_RATIO;
  const bool hyperbolic = (x->variant & CU_HYPERBOLIC) != 0;
  if (cu_real_is_nan(x->x) || (cu_real_is_inf(x->x) && !hyperbolic) ||
      ((x->variant & CU_PERIODIC) && x->count == 0)) {
    *r = cu_real_nan();
  } else if (cu_real_is_inf(x->x) && (ratio == CU_TAN || ratio == CU_COT)) {
    *r = cu_real_one(x->x.negative);
  }
}

CU_INLINE void cu_trig_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  cu_triangle t;
  cu_triangle_take(&t, &c);
  if (x.variant & CU_HYPERBOLIC) {
    cu_triangle_hyperbolic(&t, x.x, c);
  } else if (x.variant & CU_PERIODIC) {
    cu_triangle_periodic(&t, x.x, x.count + (x.count == 0), c);
    if (x.count == 0) {
      t.sine.error = t.cosine.error = CU_UNKNOWN;
    }
  } else {
    cu_triangle_circular(&t, cu_ball_of(x.x), c);
  }
  const int ratio = x.variant & CU_RATIO;
  // sine over common, with the cosine in the place of one or the other, and perhaps inverted
  cu_ball_swap_if(ratio == CU_COS || ratio == CU_SEC, &t.sine, &t.cosine, c.work.form);
  cu_ball_swap_if(ratio == CU_TAN || ratio == CU_COT, &t.common, &t.cosine, c.work.form);
  cu_ball_swap_if(ratio >= CU_SEC, &t.sine, &t.common, c.work.form);
  cu_ball_div(r, t.sine, t.common, c);
}

// The only rational values off the axes are a sine or cosine of 1/2, at a third of a quarter turn
// from an axis, and a tangent of 1, at a half.
CU_INLINE int cu_periodic_side(cu_real v, const cu_arguments *x, cu_context c) {
  const bool tangent = (x->variant & CU_RATIO) == CU_TAN;
  cu_ball rest = cu_ball_new(&c);
  cu_scalar u;
  cu_scalar parts;
  cu_quarter_turns(&rest, x->x, x->count, c);
  if (cu_ball_is_exact(rest) &&
      cu_order_of_magnitudes(v, cu_real_scaled(cu_real_one(false), tangent - 1)) == 0 &&
      cu_order_to_product(cu_real_from_u64(&u, x->count), rest.mid,
                          cu_real_from_u64(&parts, tangent ? 2 : 3), c.work.scratch) == 0) {
    return 0;
  }
  return tangent ? CU_SIDE_UNKNOWN : cu_side_of_one(v, -1);
}

CU_INLINE int cu_trig_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  (void)part;
  if (x->variant & CU_PERIODIC) {
    return cu_periodic_side(v, x, c);
  }
  // |sin| < |x| < |tan| below 1, and |tanh| < |x| < |sinh|; the reciprocals go the other way.
  const int ratio = x->variant & CU_RATIO;
  const bool hyperbolic = (x->variant & CU_HYPERBOLIC) != 0;
  const bool sloped = ratio == CU_TAN || ratio == CU_COT;
  const int outward = (sloped != hyperbolic) != (ratio >= CU_SEC) ? 1 : -1;
  if (ratio == CU_COS || ratio == CU_SEC) {
    return cu_side_of_one(v, outward);
  }
  if (x->x.exp >= 0) {
    return sloped == hyperbolic ? cu_side_of_one(v, outward) : CU_SIDE_UNKNOWN;
  }
  return ratio >= CU_SEC
             ? cu_side_beyond(v, outward,
                              cu_order_to_product(cu_real_one(false), v, x->x, c.work.scratch))
             : cu_side_of_bound(v, outward, x->x);
}

CU_DEFINE_FUNCTION(cu_trig, 1, 11)

#endif
