// The principal complex square root and cube root.
#ifndef MPC_CUDA_FUNCTION_COMPLEX_ROOT_H
#define MPC_CUDA_FUNCTION_COMPLEX_ROOT_H

#include "complex_exp.h"

// r = sqrt(x + iy), where the signs of x and y are known. r[0] may be x, but r[1] not y.
CU_INLINE void cu_ball_complex_sqrt(cu_ball *r, cu_ball x, cu_ball y, cu_context c) {
  const bool left = x.mid.negative;
  cu_ball_add_squares(&r[1], x, y, false, c);
  cu_ball_sqrt(&r[1], r[1], c);
  cu_ball_add(&r[0], r[1], cu_ball_abs(x), c);
  cu_ball_sqrt(&r[0], cu_ball_scaled(r[0], -1), c);
  if (!cu_ball_is_zero(r[0])) {
    cu_ball_div(&r[1], cu_ball_abs(y), cu_ball_scaled(r[0], 1), c);
  }
  cu_ball_swap_if(left, &r[0], &r[1], c.work.form);
  r[1].mid.negative = y.mid.negative;
}

CU_INLINE void cu_complex_sqrt_special(cu_real *r, const cu_arguments *z) {
  if (cu_real_is_inf(z->y)) {
    r[0] = cu_real_inf(false);
    r[1] = z->y;
  } else if (cu_real_is_inf(z->x)) {
    const cu_real small = cu_real_is_nan(z->y) ? z->y : cu_real_zero(false);
    r[0] = z->x.negative ? small : z->x;
    r[1] = cu_real_with_sign(z->x.negative ? z->x : small, z->y.negative);
  } else if (cu_real_unordered(z->x, z->y)) {
    r[0] = r[1] = cu_real_nan();
  }
}

CU_INLINE void cu_complex_sqrt_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  cu_ball_complex_sqrt(r, cu_ball_of(z.x), cu_ball_of(z.y), c);
}

// The parts are the positive roots of y^2 +- 4x v^2 - 4v^4.
CU_INLINE int cu_complex_sqrt_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  cu_polynomial sum = cu_polynomial_in(c);
  const cu_real square = cu_polynomial_product(&sum, cu_real_scaled(v, 1), v);
  cu_polynomial_add_product(&sum, z->y, z->y);
  cu_polynomial_add_product(&sum, cu_real_scaled(part == 0 ? z->x : cu_real_negated(z->x), 1),
                            square);
  cu_polynomial_sub_product(&sum, square, square);
  return cu_side_outward(v, cu_polynomial_sign(&sum));
}

CU_DEFINE_FUNCTION(cu_complex_sqrt, 2, 14)

// As exp(log(z) / 3), but an infinite part stays infinite beside a NaN.
CU_INLINE void cu_complex_cbrt_special(cu_real *r, const cu_arguments *z) {
  if (cu_real_is_inf(z->x) || cu_real_is_inf(z->y)) {
    const bool on_axis = !z->x.negative && cu_real_is_finite(z->y);
    r[0] = cu_real_inf(false);
    r[1] = cu_real_unordered(z->x, z->y) ? cu_real_nan()
           : on_axis                     ? cu_real_zero(z->y.negative)
                                         : cu_real_inf(z->y.negative);
  } else if (cu_real_unordered(z->x, z->y)) {
    r[0] = r[1] = cu_real_nan();
  } else if (cu_real_is_zero(z->x) && cu_real_is_zero(z->y)) {
    r[0] = cu_real_zero(false);
    r[1] = z->y;
  }
}

CU_INLINE void cu_complex_cbrt_approximate(cu_ball *r, cu_arguments z, cu_context c) {
  const cu_i64 twos = cu_larger_exp(z.x, z.y) / 3;
  cu_ball size = cu_ball_new(&c);
  cu_ball_log_modulus(&size, cu_real_scaled(z.x, -3 * twos), cu_real_scaled(z.y, -3 * twos),
                      CU_BASE_E, c);
  cu_ball_div_integer(&size, size, 3, c);
  cu_ball_angle(&r[1], cu_ball_of(z.y), cu_ball_of(z.x), c);
  cu_ball_div_integer(&r[1], r[1], 3, c);
  cu_triangle t;
  cu_triangle_take(&t, &c);
  cu_triangle_circular(&t, r[1], c);
  cu_polar(r, size, CU_BASE_E, &t, c);
  r[0].mid.exp += twos;
  r[1].mid.exp += twos;
}

// With u = v^3, the real parts of the cube roots of p + iq are the zeros of
//   g = (u - p) (8u + p)^2 - 27u q^2 = -p^3 - 27u q^2 + u (-15p^2 + u (64u - 48p)),
// and 8u + p changes sign between the upper two. The real part is the top zero. The imaginary part
// is, for -|y| + ix, the top zero if x < 0 and else the middle one.
CU_INLINE int cu_complex_cbrt_side(cu_real v, int part, const cu_arguments *z, cu_context c) {
  const cu_ball p = cu_ball_of(part == 0 ? z->x : cu_real_with_sign(z->y, true));
  const int toward_top = part == 0 || cu_real_sign(z->x) <= 0 ? 1 : -1;
  cu_ball u = cu_ball_new(&c);
  cu_ball rest = cu_ball_new(&c);
  cu_ball g = cu_ball_new(&c);
  cu_ball t = cu_ball_new(&c);
  cu_ball_power(&u, cu_ball_of(cu_real_abs(v)), 3, c);
  cu_ball_add(&g, cu_ball_scaled(u, 3), p, c);
  const int half = cu_ball_sign(g);
  if (half == CU_SIDE_UNKNOWN || half == -toward_top) {
    return cu_side_outward(v, cu_side_negated_if(half, true));
  }
  cu_ball_sqr(&rest, cu_ball_of(part == 0 ? z->y : z->x), c);
  cu_ball_mul(&rest, rest, u, c);
  cu_ball_mul_integer(&rest, rest, -27, c);
  cu_ball_sqr(&g, g, c);
  cu_ball_sub(&t, u, p, c);
  cu_ball_mul(&g, g, t, c);
  cu_ball_add(&g, g, rest, c);
  if (cu_ball_sign(g) == CU_SIDE_UNKNOWN) {
    // Where v is tiny, only the second form keeps what is left after the cancellation.
    cu_ball_power(&g, p, 3, c);
    cu_ball_sub(&rest, rest, g, c);
    cu_ball_mul_integer(&g, p, -48, c);
    cu_ball_add(&g, g, cu_ball_scaled(u, 6), c);
    cu_ball_mul_integer(&t, p, -15, c);
    cu_ball_add_products(&g, g, u, t, p, c);
    cu_ball_mul(&g, g, u, c);
    cu_ball_add(&g, g, rest, c);
  }
  return cu_side_outward(v, cu_side_negated_if(cu_ball_sign(g), toward_top > 0));
}

CU_DEFINE_FUNCTION(cu_complex_cbrt, 2, 12)

#endif
