// asin, acos, atan and atan2, in radians or in parts of a turn: each is the angle of a point.
#ifndef MPC_CUDA_FUNCTION_ARC_H
#define MPC_CUDA_FUNCTION_ARC_H

#include "trig.h"

// The variants are CU_SIN, CU_COS and CU_TAN, with or without CU_PERIODIC. atan2 takes the
// ordinate and then the abscissa, and atan is atan2 with the abscissa 1.

// The angle of (x, |y|) is r plus the quarter turns returned. In looped form, zeros and infinities
// give the directions that atan2 takes them for.
CU_INLINE int cu_angle_in_quarters(cu_ball *r, cu_ball y, cu_ball x, cu_context c) {
  if (c.work.form == CU_LOOPED && (cu_real_is_inf(x.mid) || cu_real_is_inf(y.mid))) {
    y = cu_ball_of(cu_real_is_inf(y.mid) ? cu_real_one(false) : cu_real_zero(false));
    x = cu_ball_of(cu_real_is_inf(x.mid) ? cu_real_one(x.mid.negative)
                                         : cu_real_zero(x.mid.negative));
  } else if (c.work.form == CU_LOOPED && cu_ball_is_zero(y) && cu_ball_is_zero(x)) {
    x = cu_ball_of(cu_real_one(x.mid.negative));
  }
  cu_ball a = cu_ball_new(&c);
  cu_ball b = cu_ball_new(&c);
  const bool left = x.mid.negative;
  cu_ball_set(&a, cu_ball_abs(x), c);
  cu_ball_set(&b, cu_ball_abs(y), c);
  const bool steep = cu_real_compare(b.mid, a.mid, c.work.form) > 0;
  cu_ball_swap_if(steep, &a, &b, c.work.form);
  cu_arctangent(r, a, b, false, c);
  r->mid.negative = steep != left;
  return steep ? 1 : left ? 2 : 0;
}

// r += quarters * pi / 2, for 0 to 2 quarters.
CU_INLINE void cu_ball_add_quarters(cu_ball *r, int quarters, cu_context c) {
  if (quarters != 0) {
    const cu_ball pi = cu_ball_constant(CU_PI, &c);
    cu_ball_add(r, *r, cu_ball_scaled(pi, quarters - 2), c);
  }
}

// The same, and then in units of which u make a turn.
CU_INLINE void cu_ball_add_turns(cu_ball *r, int quarters, cu_u64 u, cu_context c) {
  cu_scalar storage;
  cu_ball_div_constant(r, *r, CU_PI, c);
  cu_ball_add(r, *r, cu_ball_of(cu_real_from_parts(&storage, (cu_u64)quarters, false, -1)), c);
  cu_ball_mul(r, *r, cu_ball_of(cu_real_from_parts(&storage, u, false, -1)), c);
}

// r = atan2(y, x), where the sign of y is known. r may be either.
CU_INLINE void cu_ball_angle(cu_ball *r, cu_ball y, cu_ball x, cu_context c) {
  cu_ball_add_quarters(r, cu_angle_in_quarters(r, y, x, c), c);
  r->mid.negative = y.mid.negative;
}

// |atan2(y, x)| < |y / x| for x > 0.
CU_INLINE int cu_angle_side(cu_real v, cu_real y, cu_real x, cu_context c) {
  const bool applies = cu_real_are_regular(x, y) && !x.negative;
  return applies ? cu_side_beyond(v, -1, cu_order_to_product(y, v, x, c.work.scratch))
                 : CU_SIDE_UNKNOWN;
}

CU_INLINE void cu_arc_special(cu_real *r, const cu_arguments *x) {
  const bool bounded = (x->variant & CU_RATIO) != CU_TAN;
  if (cu_real_unordered(x->x, x->y) ||
      (bounded && cu_order_of_magnitudes(x->x, cu_real_one(false)) > 0)) {
    *r = cu_real_nan();
  } else if (x->variant == (CU_SIN | CU_PERIODIC) && x->count == 0) {
    *r = cu_real_zero(cu_real_is_zero(x->x) && x->x.negative);
  }
}

CU_INLINE void cu_arc_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const int ratio = x.variant & CU_RATIO;
  cu_ball abscissa = cu_ball_new(&c);
  if (ratio == CU_TAN) {
    cu_ball_set(&abscissa, cu_ball_of(x.y), c);
  } else {
    // sqrt((1 - x) (1 + x))
    cu_ball_sub(&abscissa, cu_ball_one(), cu_ball_of(x.x), c);
    cu_ball_add(r, cu_ball_one(), cu_ball_of(x.x), c);
    cu_ball_mul(&abscissa, abscissa, *r, c);
    cu_ball_sqrt(&abscissa, abscissa, c);
  }
  cu_ball_set(r, cu_ball_of(x.x), c);
  cu_ball_swap_if(ratio == CU_COS, r, &abscissa, c.work.form);
  const bool negative = r->mid.negative;
  const int quarters = cu_angle_in_quarters(r, *r, abscissa, c);
  x.variant &CU_PERIODIC ? cu_ball_add_turns(r, quarters, x.count, c)
                         : cu_ball_add_quarters(r, quarters, c);
  r->mid.negative = negative;
}

// The sign of |angle| - j / 24 turns, for those j at which the arguments can lie exactly.
CU_INLINE int cu_arc_order(int j, const cu_arguments *x) {
  const int ratio = x->variant & CU_RATIO;
  const cu_real half = cu_real_scaled(cu_real_one(j == 8), -1);
  if (ratio == CU_SIN) {
    return j == 2 ? cu_order_of_magnitudes(x->x, half) : j == 6 ? -1 : CU_SIDE_UNKNOWN;
  }
  if (ratio == CU_COS && (j == 4 || j == 8)) {
    return cu_real_compare(half, x->x, CU_LOOPED);
  }
  if (ratio == CU_TAN && (j == 3 || j == 9)) {
    return cu_side_negated_if(cu_order_of_magnitudes(x->x, x->y), j == 9);
  }
  return j == 6 ? -cu_real_sign(ratio == CU_COS ? x->x : x->y) : j == 12 ? -1 : CU_SIDE_UNKNOWN;
}

CU_INLINE int cu_arc_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  const int ratio = x->variant & CU_RATIO;
  (void)part;
  if (!(x->variant & CU_PERIODIC)) {
    return ratio == CU_TAN   ? cu_angle_side(v, x->x, x->y, c)
           : ratio == CU_SIN ? cu_side_of_bound(v, 1, x->x)
                             : CU_SIDE_UNKNOWN;
  }
  cu_scalar storage;
  cu_scalar period;
  cu_ball scaled = cu_ball_of(cu_real_take(&c.work, v.size + 1));
  cu_ball_mul_integer(&scaled, cu_ball_of(v), 24, c);
  CU_NO_UNROLL
  for (int j = 2; j <= 12; j++) {
    if (cu_order_to_product(scaled.mid, cu_real_from_i64(&storage, j),
                            cu_real_from_u64(&period, x->count), c.work.scratch) == 0) {
      return cu_side_outward(v, cu_arc_order(j, x));
    }
  }
  return CU_SIDE_UNKNOWN;
}

CU_DEFINE_FUNCTION(cu_arc, 1, 10)

#endif
