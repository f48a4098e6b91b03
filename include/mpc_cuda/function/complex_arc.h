// The complex inverse functions. asinh and atan are asin and atanh, CU_MIRRORED.
#ifndef MPC_CUDA_FUNCTION_COMPLEX_ARC_H
#define MPC_CUDA_FUNCTION_COMPLEX_ARC_H

#include "area.h"
#include "complex_root.h"
#include "complex_trig.h"

// asin is CU_SIN and acos CU_COS. acosh is acos with its parts exchanged and other signs.
#define CU_COMPLEX_ACOSH (CU_COS | CU_HYPERBOLIC | CU_SWAP_RESULT)

// The signs of the angle and of the inverse hyperbolic sine that are the parts of the result.
CU_INLINE bool cu_complex_arc_is_negative(int part, cu_arguments z) {
  if (z.variant & CU_HYPERBOLIC) {
    return part == 0 && z.y.negative;
  }
  return (z.variant & CU_RATIO) == CU_SIN ? (part == 0 ? z.x.negative : z.y.negative)
                                          : part == 1 && !z.y.negative;
}

CU_INLINE void cu_complex_arc_special(cu_real *r, const cu_arguments *z) {
  const bool unordered = cu_real_unordered(z->x, z->y);
  if (unordered) {
    r[1] = cu_real_nan();
    if (!cu_real_is_zero(z->x) || (z->variant & CU_HYPERBOLIC)) {
      r[0] = cu_real_nan();
    }
  }
  if (cu_real_is_inf(z->x) || cu_real_is_inf(z->y)) {
    r[1] = cu_real_inf(cu_complex_arc_is_negative(1, *z));
  }
}

// After Kahan, "Branch cuts for complex elementary functions". For x, y >= 0, with p - iq the
// square root of 1 - z and s + it that of 1 + z, asin z = atan2(x, ps + qt) + i asinh(pt + qs).
CU_INLINE void cu_complex_arc_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const cu_ball x = cu_ball_of(z.x);
  const cu_ball y = cu_ball_of(cu_real_abs(z.y));
  if (c.work.form == CU_LOOPED && !(cu_real_is_finite(z.x) && cu_real_is_finite(z.y))) {
    // Only the angle is left to find; beside a NaN, x is zero.
    cu_ball_set(&r[0], cu_real_is_nan(z.y) ? cu_ball_one() : y, c);
  } else {
    cu_context inner = c;
    cu_ball minus[2] = {cu_ball_new(&inner), cu_ball_of(z.x)};
    minus[1] = cu_ball_new(&inner);
    cu_ball_sub(&minus[0], cu_ball_one(), cu_ball_abs(x), inner);
    cu_ball_complex_sqrt(minus, minus[0], y, inner);
    cu_ball_add(&r[0], cu_ball_one(), cu_ball_abs(x), inner);
    cu_ball_complex_sqrt(r, r[0], y, inner);
    cu_ball sinh = cu_ball_new(&inner);
    cu_ball_add_products(&sinh, minus[0], r[1], minus[1], r[0], inner);
    cu_ball_add_products(&r[0], minus[0], r[0], minus[1], r[1], inner);
    cu_asinh_offset(&r[1], sinh, inner);
    cu_ball_log(&r[1], r[1], CU_BASE_E | CU_OFFSET, c);
  }
  if ((z.variant & CU_RATIO) == CU_SIN) {
    cu_ball_angle(&r[0], x, r[0], c);
  } else {
    cu_ball_angle(&r[0], r[0], x, c);
  }
  r[0].mid.negative = cu_complex_arc_is_negative(0, z);
  r[1].mid.negative = cu_complex_arc_is_negative(1, z);
}

// Only a tiny part can be near a boundary by design. The angle a and the other part b satisfy
// x^2 / sin^2 a - y^2 / cos^2 a = 1 for asin, the same with sin and cos exchanged for acos, and
// x^2 / cosh^2 b + y^2 / sinh^2 b = 1. With p the one of x and y over the sine, q the other, and
// signs e and f, expanding at v shows that |part| - |v| has the sign of
//   (p^2 + e q^2 v^2 + f v^2 - q^2 v^4) - e v^2 (p^2 - 2 q^2 v^4) / 3 + at most v^4 (p^2 + q^2
//   v^4).
CU_INLINE int cu_complex_arc_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  if (v.exp > -3 || !cu_real_is_finite(z->x) || !cu_real_is_finite(z->y)) {
    return CU_SIDE_UNKNOWN;
  }
  const bool sine = part == 0 && (z->variant & CU_RATIO) == CU_SIN;
  const cu_real p = cu_real_trimmed(sine ? z->x : z->y);
  const cu_real q = cu_real_trimmed(sine ? z->y : z->x);
  if (!cu_context_has(c, 2 * p.size + 6 * q.size + 11 * cu_real_trimmed(v).size +
                             CU_FUNCTION_SCRATCH(3, c.size))) {
    return CU_SIDE_UNKNOWN;
  }
  cu_ball total = cu_ball_new(&c);
  cu_polynomial sum = cu_polynomial_in(c);
  const cu_real qv = cu_real_abs(cu_polynomial_product(&sum, q, v));
  const cu_real qvv = cu_polynomial_product(&sum, qv, v);
  cu_polynomial_add_product(&sum, p, p);
  cu_polynomial_add_product(&sum, cu_real_with_sign(qv, part == 0), qv);
  cu_polynomial_add_product(&sum, cu_real_with_sign(v, sine || part == 1), cu_real_abs(v));
  cu_polynomial_sub_product(&sum, qvv, qvv);
  cu_polynomial_value(&total, &sum);

  cu_ball next = cu_ball_new(&c);
  cu_ball square = cu_ball_new(&c);
  cu_ball term = cu_ball_new(&c);
  cu_ball_sqr(&square, cu_ball_of(v), c);
  cu_ball_mul(&term, square, cu_ball_of(q), c);
  cu_ball_sqr(&term, term, c);
  cu_ball_sqr(&next, cu_ball_of(p), c);
  const cu_i64 scale = cu_larger_exp(next.mid, term.mid) + 4 * v.exp;
  cu_ball_sub(&next, next, cu_ball_scaled(term, 1), c);
  cu_ball_mul(&next, next, square, c);
  cu_ball_div_integer(&next, next, part == 0 ? 3 : -3, c);
  cu_ball_add(&total, total, next, c);
  cu_ball_widen(&total, 2 * CU_BIT, scale);
  return cu_side_outward(v, cu_ball_sign(total));
}

CU_DEFINE_FUNCTION(cu_complex_arc, 2, 13)

CU_INLINE void cu_complex_atanh_special(cu_real *r, const cu_arguments *z) {
  if (cu_real_unordered(z->x, z->y)) {
    r[0] = cu_real_is_zero(z->x) ? z->x : cu_real_nan();
    r[1] = cu_real_is_inf(z->y) ? r[1] : cu_real_nan();
  }
  if (cu_real_is_inf(z->x) || cu_real_is_inf(z->y)) {
    r[0] = cu_real_zero(z->x.negative && !cu_real_is_nan(z->x));
  } else if (cu_real_is_zero(z->y) &&
             cu_real_relates(cu_real_abs(z->x), CU_EQUAL, cu_real_one(false), CU_LOOPED)) {
    r[0] = cu_real_inf(z->x.negative);
    r[1] = z->y;
  }
}

// log(1 + 4|x| / ((1 - |x|)^2 + y^2)) / 4 + i atan2(2y, 1 - x^2 - y^2) / 2
CU_INLINE void cu_complex_atanh_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const cu_ball x = cu_ball_of(cu_real_abs(z.x));
  if (c.work.form == CU_LOOPED && !(cu_real_is_finite(z.x) && cu_real_is_finite(z.y))) {
    cu_ball_angle(&r[1], cu_ball_of(cu_real_one(z.y.negative)), cu_ball_of(cu_real_zero(false)), c);
    return;
  }
  cu_ball_sub(&r[0], cu_ball_one(), x, c);
  cu_ball_add_squares(&r[0], r[0], cu_ball_of(z.y), false, c);
  cu_ball_div(&r[0], cu_ball_scaled(x, 2), r[0], c);
  cu_ball_log(&r[0], r[0], CU_BASE_E | CU_OFFSET, c);
  r[0] = cu_ball_with_sign(cu_ball_scaled(r[0], -2), z.x.negative);
  cu_ball_norm_minus_one(&r[1], z.x, z.y, c);
  cu_ball_angle(&r[1], cu_ball_of(cu_real_scaled(z.y, 1)), cu_ball_negated(r[1]), c);
  r[1].mid.exp--;
}

// tanh(2 Re) = 2x / d with d = 1 + |z|^2, and tan(2 Im) = 2y / d with d = 1 - |z|^2. For a tiny v,
// and p = |x| or |y|, |part| - |v| has the sign of (p - d |v|) +- d |v|^3 (4/3 + at most 4v^2).
CU_INLINE int cu_complex_atanh_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  if (v.exp > -3 || !cu_real_is_finite(z->x) || !cu_real_is_finite(z->y)) {
    return CU_SIDE_UNKNOWN;
  }
  const cu_real weight = cu_real_with_sign(v, part == 0);
  cu_ball total = cu_ball_new(&c);
  cu_polynomial sum = cu_polynomial_in(c);
  cu_polynomial_add(&sum, cu_real_abs(part == 0 ? z->x : z->y));
  cu_polynomial_add(&sum, cu_real_with_sign(v, true));
  cu_polynomial_add_product(&sum, cu_polynomial_product(&sum, z->x, z->x), weight);
  cu_polynomial_add_product(&sum, cu_polynomial_product(&sum, z->y, z->y), weight);
  cu_polynomial_value(&total, &sum);

  cu_ball next = cu_ball_new(&c);
  cu_ball cube = cu_ball_new(&c);
  if (part == 0) {
    cu_ball_add_squares(&next, cu_ball_of(z->x), cu_ball_of(z->y), false, c);
    cu_ball_add(&next, next, cu_ball_one(), c);
  } else {
    cu_ball_norm_minus_one(&next, z->x, z->y, c);
  }
  cu_ball_power(&cube, cu_ball_of(cu_real_abs(v)), 3, c);
  cu_ball_mul(&next, cu_ball_scaled(next, 2), cube, c);
  cu_ball_div_integer(&next, next, 3, c);
  cu_ball_add(&total, total, next, c);
  cu_ball_widen(&total, 2 * CU_BIT, next.mid.exp + 2 * v.exp);
  return cu_side_outward(v, cu_ball_sign(total));
}

CU_DEFINE_FUNCTION(cu_complex_atanh, 2, 16)

#endif
