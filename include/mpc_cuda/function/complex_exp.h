// Complex exp, exp2 and exp10, and log, log2 and log10. A variant is a base.
#ifndef MPC_CUDA_FUNCTION_COMPLEX_EXP_H
#define MPC_CUDA_FUNCTION_COMPLEX_EXP_H

#include "../real/fused.h"
#include "arc.h"
#include "root.h"

// r = base^x times the direction t, which is overwritten. x is no part of either.
CU_INLINE void cu_polar(cu_ball *r, cu_ball x, int base, cu_triangle *t, cu_context c) {
  cu_exp_fraction(&r[0], &r[1], x, base, c);
  cu_ball_mul(&t->common, t->common, r[1], c);
  cu_ball_div(&t->common, r[0], t->common, c);
  cu_ball_mul(&r[0], t->common, t->cosine, c);
  cu_ball_mul(&r[1], t->common, t->sine, c);
}

// The sign of log|e^x f(y)| for f(y) = cos y, with 2 for `order`, or sin(y) / y, with 6. For
// 0 < |y| < 1, log f lies between -y^2 / order - y^4 / 4 and -y^2 / order.
CU_INLINE int cu_polar_growth(cu_ball x, cu_ball y, int order, cu_context c) {
  if (!cu_real_is_regular(y.mid) || y.mid.exp > -1 || y.error >= 0) {
    return cu_ball_is_zero(y) ? cu_ball_sign(x) : CU_SIDE_UNKNOWN;
  }
  cu_ball square = cu_ball_new(&c);
  cu_ball growth = cu_ball_new(&c);
  cu_ball_sqr(&square, y, c);
  cu_ball_mul_integer(&growth, x, order, c);
  cu_ball_sub(&growth, growth, square, c);
  if (cu_ball_sign(growth) <= 0) {
    return -1;
  }
  cu_ball_widen(&growth, 5 * CU_BIT, 4 * y.mid.exp);
  return cu_ball_sign(growth);
}

CU_INLINE void cu_complex_exp_special(cu_real *r, const cu_arguments *z) {
  if (!cu_real_is_finite(z->y) && cu_real_is_inf(z->x)) {
    r[0] = z->x.negative ? cu_real_zero(false) : z->x;
    r[1] = z->x.negative ? cu_real_zero(false) : cu_real_nan();
  } else if (!cu_real_is_finite(z->y) || cu_real_is_nan(z->x)) {
    r[0] = r[1] = cu_real_nan();
  }
  if (cu_real_is_zero(z->y)) {
    r[1] = z->y;
  }
}

CU_INLINE void cu_complex_exp_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const int base = z.variant & CU_BASE;
  cu_triangle t;
  cu_triangle_take(&t, &c);
  cu_ball angle = cu_ball_of(z.y);
  if (base != CU_BASE_E) {
    cu_ball_mul_log_base(&r[0], angle, base, c);
    angle = r[0];
  }
  cu_triangle_circular(&t, angle, c);
  cu_polar(r, cu_ball_of(z.x), base, &t, c);
}

CU_INLINE int cu_complex_exp_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  const int base = z->variant & CU_BASE;
  cu_ball x = cu_ball_new(&c);
  if (cu_exact_power_of_base(&x, base, z->x, c)) {
    // Neither part exceeds the modulus, and |sin y| < |y|.
    const int side = cu_side_of_bound(v, cu_real_is_zero(z->y) ? 0 : -1, x.mid);
    return cu_side_or(
        side, part == 1 && base == CU_BASE_E ? cu_side_of_bound(v, -1, z->y) : CU_SIDE_UNKNOWN);
  }
  cu_ball y = cu_ball_new(&c);
  cu_ball_mul_log_base(&x, cu_ball_of(z->x), base, c);
  cu_ball_mul_log_base(&y, cu_ball_of(z->y), base, c);
  if (part == 0) {
    return cu_side_of_one(v, cu_polar_growth(x, y, 2, c));
  }
  return base == CU_BASE_E ? cu_side_of_bound(v, cu_polar_growth(x, y, 6, c), z->y)
                           : CU_SIDE_UNKNOWN;
}

CU_DEFINE_FUNCTION(cu_complex_exp, 2, 12)

// r = x^2 + y^2 - 1 for finite x and y, rounded once: near the unit circle nearly all of it
// cancels.
CU_INLINE void cu_ball_norm_minus_one(cu_ball *r, cu_real x, cu_real y, cu_context c) {
  const cu_fused sum = {x, x, y, y, cu_real_one(true), true, true, true};
  r->error = cu_ball_rounding(r, cu_real_fused(&r->mid, sum, cu_ball_format(r), c.work));
}

// r = log |x + iy|, for a finite number that is not zero.
CU_INLINE void cu_ball_log_modulus(cu_ball *r, cu_real x, cu_real y, int base, cu_context c) {
  // log(1 + t) needs t accurately near the circle, and 1 + t near zero: there the modulus is
  // scaled up, and the power of two added back.
  const cu_i64 top = cu_larger_exp(x, y);
  const cu_i64 twos = top < -1 ? top - 1 : 0;
  cu_ball_norm_minus_one(r, cu_real_scaled(x, -twos), cu_real_scaled(y, -twos), c);
  cu_ball_log_scaled(r, *r, 2 * twos, base | CU_OFFSET, c);
  r->mid.exp--;
}

CU_INLINE void cu_complex_log_special(cu_real *r, const cu_arguments *z) {
  if (cu_real_unordered(z->x, z->y)) {
    r[0] = r[1] = cu_real_nan();
  }
  if (cu_real_is_inf(z->x) || cu_real_is_inf(z->y)) {
    r[0] = cu_real_inf(false);
  } else if (cu_real_is_zero(z->x) && cu_real_is_zero(z->y)) {
    r[0] = cu_real_inf(true);
  }
}

CU_INLINE void cu_complex_log_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const int base = z.variant & CU_BASE;
  cu_ball_log_modulus(&r[0], z.x, z.y, base, c);
  cu_ball_angle(&r[1], cu_ball_of(z.y), cu_ball_of(z.x), c);
  if (base != CU_BASE_E) {
    cu_ball_div_constant(&r[1], r[1], base == CU_BASE_2 ? CU_LOG2 : CU_LOG10, c);
  }
}

CU_INLINE int cu_complex_log_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  const int base = z->variant & CU_BASE;
  if (part == 1) {
    return base == CU_BASE_E ? cu_angle_side(v, z->y, z->x, c) : CU_SIDE_UNKNOWN;
  }
  cu_polynomial norm = cu_polynomial_norm(z->x, z->y, c);
  return cu_log_side_of_sum(cu_real_scaled(v, 1), base, &norm, c);
}

CU_DEFINE_FUNCTION(cu_complex_log, 2, 11)

#endif
