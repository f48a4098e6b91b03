// Complex sinh, cosh and tanh: the variants CU_SIN, CU_COS and CU_TAN. The circular functions are
// these with their parts changed round.
#ifndef MPC_CUDA_FUNCTION_COMPLEX_TRIG_H
#define MPC_CUDA_FUNCTION_COMPLEX_TRIG_H

#include "trig.h"

// sin z and tan z are sinh and tanh with both pairs of parts exchanged, and cos z = cosh iz.
#define CU_MIRRORED (CU_SWAP_ARGUMENT | CU_SWAP_RESULT)
#define CU_COMPLEX_COS (CU_COS | CU_SWAP_ARGUMENT | CU_CONJUGATE_ARGUMENT)

CU_INLINE void cu_complex_trig_special(cu_real *r, const cu_arguments *z) {
  const int ratio = z->variant & CU_RATIO;
  const bool bad_angle = !cu_real_is_finite(z->y);
  if (bad_angle || cu_real_is_nan(z->x)) {
    r[0] = r[1] = cu_real_nan();
  }
  if (cu_real_is_inf(z->x) && ratio == CU_TAN) {
    r[0] = cu_real_one(z->x.negative);
    r[1] = bad_angle ? cu_real_zero(z->y.negative && !cu_real_is_nan(z->y)) : r[1];
  } else if (cu_real_is_inf(z->x) && bad_angle) {
    r[0] = cu_real_inf(ratio == CU_SIN ? z->x.negative
                                       : cu_real_is_inf(z->y) && z->x.negative != z->y.negative);
  }
  if (ratio == CU_COS && (cu_real_is_zero(z->x) || cu_real_is_zero(z->y)) &&
      (bad_angle || !cu_real_is_finite(z->x))) {
    // Beside a NaN the sign is unspecified; these are MPC's.
    const bool turned = (z->variant & CU_SWAP_ARGUMENT) != 0;
    r[1] = cu_real_zero(cu_real_is_nan(z->y)   ? z->x.negative != turned
                        : cu_real_is_nan(z->x) ? z->y.negative == turned
                                               : z->x.negative != z->y.negative);
  } else if (ratio != CU_COS && cu_real_is_zero(z->y)) {
    r[1] = z->y;
  } else if (ratio == CU_SIN && cu_real_is_zero(z->x) && bad_angle) {
    r[0] = z->x;
  }
}

CU_INLINE void cu_complex_trig_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const int ratio = z.variant & CU_RATIO;
  cu_triangle t;
  cu_triangle_take(&t, &c);
  cu_triangle_hyperbolic(&t, z.x, c);
  cu_ball_div(&r[0], t.sine, t.common, c);
  cu_ball_div(&r[1], t.cosine, t.common, c);
  cu_ball *const sinh_x = &r[0];
  cu_ball *const cosh_x = &r[1];
  cu_triangle_circular(&t, cu_ball_of(z.y), c);
  cu_ball_div(&t.cosine, t.cosine, t.common, c);
  cu_ball_div(&t.sine, t.sine, t.common, c);
  if (ratio != CU_TAN) {
    // (sinh x cos y, cosh x sin y), or (cosh x cos y, sinh x sin y)
    cu_ball_swap_if(ratio == CU_COS, sinh_x, cosh_x, c.work.form);
    cu_ball_mul(&r[0], r[0], t.cosine, c);
    cu_ball_mul(&r[1], r[1], t.sine, c);
    return;
  }
  // (sinh x cosh x, sin y cos y) / (sinh^2 x + cos^2 y), in which nothing cancels
  cu_ball_add_squares(&t.common, *sinh_x, t.cosine, false, c);
  cu_ball_mul(&r[0], *sinh_x, *cosh_x, c);
  cu_ball_mul(&r[1], t.sine, t.cosine, c);
  cu_ball_div(&r[0], r[0], t.common, c);
  cu_ball_div(&r[1], r[1], t.common, c);
}

// The sign of a^2 - weight b^2 + e for any |e| <= 8 |z|^4, where (a, b) are the parts of z.
CU_INLINE int cu_quadratic_sign(cu_real a, int weight, cu_real b, cu_context c) {
  const cu_i64 top = cu_larger_exp(a, b);
  cu_scalar storage;
  cu_ball form = cu_ball_new(&c);
  cu_polynomial sum = cu_polynomial_in(c);
  cu_polynomial_add_product(&sum, a, a);
  cu_polynomial_sub_product(&sum,
                            cu_polynomial_product(&sum, b, cu_real_from_i64(&storage, weight)), b);
  cu_polynomial_value(&form, &sum);
  cu_ball_widen(&form, 5 * CU_BIT, 4 * top);
  return top < -3 ? cu_ball_sign(form) : CU_SIDE_UNKNOWN;
}

// 1 - |Re tanh z| has the sign of cos 2y + e^-2|x|.
CU_INLINE int cu_complex_tanh_side(cu_real v, const cu_arguments *z, cu_context c) {
  cu_triangle t;
  cu_triangle_take(&t, &c);
  cu_triangle_circular(&t, cu_ball_of(cu_real_scaled(z->y, 1)), c);
  cu_ball_div(&t.cosine, t.cosine, t.common, c);
  cu_ball_widen(&t.cosine, 0, -cu_real_to_i64(cu_real_abs(z->x), CU_SCALE_MAX, CU_MPFR_RNDZ));
  return cu_side_of_one(v, cu_side_negated_if(cu_ball_sign(t.cosine), true));
}

CU_INLINE int cu_complex_trig_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  const int ratio = z->variant & CU_RATIO;
  if (ratio == CU_TAN && part == 0 && z->x.exp > 1) {
    return cu_complex_tanh_side(v, z, c);
  }
  if (ratio != CU_COS) {
    // z + k z^3 = (x (1 + k (x^2 - 3y^2)), y (1 - k (y^2 - 3x^2))), with k = 1/6 or -1/3.
    const cu_real own = part == 0 ? z->x : z->y;
    const int sign = cu_quadratic_sign(own, 3, part == 0 ? z->y : z->x, c);
    return cu_side_of_bound(v, cu_side_negated_if(sign, (ratio == CU_TAN) != (part == 1)), own);
  }
  // cosh z = (1 + (x^2 - y^2) / 2 + ..., xy (1 + (x^2 - y^2) / 6 + ...)). On the diagonals the
  // next terms are negative. On the imaginary axis, |cos y| < 1.
  const bool falls =
      cu_real_is_zero(z->x) || (cu_order_of_magnitudes(z->x, z->y) == 0 && z->x.exp < 0);
  const int outward = falls ? -1 : cu_quadratic_sign(z->x, 1, z->y, c);
  return part == 0
             ? cu_side_of_one(v, outward)
             : cu_side_beyond(v, outward, -cu_order_to_product(v, z->x, z->y, c.work.scratch));
}

CU_DEFINE_FUNCTION(cu_complex_trig, 2, 12)

#endif
