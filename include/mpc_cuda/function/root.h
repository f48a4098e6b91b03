// The root of order `count`, its reciprocal, and hypot.
#ifndef MPC_CUDA_FUNCTION_ROOT_H
#define MPC_CUDA_FUNCTION_ROOT_H

#include "log.h"

// CU_SQUARE_ROOT goes with a count of 2, and is faster.
enum { CU_RECIPROCAL = 1, CU_SQUARE_ROOT = 2 };

// r = x^(1/n) for x > 0, which is not r. Whole powers of 2^n stay out of the logarithm.
CU_INLINE void cu_root_by_logarithm(cu_ball *r, cu_ball x, cu_u64 n, cu_context c) {
  const cu_i64 twos = n - 1 < CU_SCALE_MAX ? (x.mid.exp - 1) / (cu_i64)n : 0;
  cu_scalar storage;
  cu_ball t = cu_ball_new(&c);
  cu_ball_log(&t, cu_ball_scaled(x, twos != 0 ? -twos * (cu_i64)n : 0), CU_BASE_E, c);
  cu_ball_div(&t, t, cu_ball_of(cu_real_from_u64(&storage, n)), c);
  cu_ball_exp(r, t, CU_BASE_E, c);
  r->mid.exp += twos;
}

// The limbs that are worked with some steps of Newton's method before the last. For an order below
// 2^16 a step loses no more bits than these have to spare.
CU_INLINE int cu_newton_size(int size, int steps) {
  return steps == 0 ? size : (size >> steps) + CU_LIMBS_FOR(64);
}

// Takes the root in the leading limbs of r to all of them. For x = g^n (1 + e) and |e| <= 1/2, the
// root is g (1 + e / n), to within g e^2.
CU_OUTLINE void cu_refine_root(cu_ball *r, cu_ball x, cu_u64 n, int steps,
                               const cu_context *outer) {
  cu_limb *const end = r->mid.limbs + r->mid.size;
  cu_ball root = *r;
  root.mid.size = cu_newton_size(r->mid.size, steps);
  root.mid.limbs = end - root.mid.size;
  while (steps-- > 0 && root.error != CU_UNKNOWN) {
    cu_context c = cu_context_looped(outer);
    const cu_ball guess = cu_ball_of(root.mid);
    c.size = root.mid.size = cu_newton_size(r->mid.size, steps);
    root.mid.limbs = end - c.size;
    cu_limbs_zero(root.mid.limbs, c.size - guess.mid.size, CU_LOOPED);
    cu_scalar storage;
    cu_ball power = cu_ball_new(&c);
    cu_ball e = cu_ball_new(&c);
    cu_ball_power(&power, guess, n, c);
    cu_ball_sub(&e, x, power, c);
    cu_ball_shorten(&e, (cu_i64)guess.mid.size * CU_LIMB_BITS);
    cu_ball_div(&e, e, power, c);
    const cu_i64 reach = cu_max64(cu_ball_reach(e), -CU_SCALE_MAX);
    cu_ball_div(&e, e, cu_ball_of(cu_real_from_u64(&storage, n)), c);
    cu_ball_mul(&e, e, guess, c);
    cu_ball_add(&root, cu_ball_of(root.mid), e, c);
    cu_ball_widen(&root, 0, guess.mid.exp + 2 * reach);
    root.error = reach < 0 ? root.error : CU_UNKNOWN;
  }
  cu_ball_take_result(r, root);
}

// Of a long looped root, the logarithm gives only the first 256 bits or so.
CU_INLINE void cu_ball_root(cu_ball *r, cu_ball x, cu_u64 n, cu_context c) {
  const bool refines = c.work.form == CU_LOOPED && c.size > CU_LIMBS_FOR(512) && n < 1 << 16;
  const int steps = refines ? cu_u64_bits((cu_u64)c.size * CU_LIMB_BITS / 256) : 0;
  cu_context rough = c;
  cu_ball guess = *r;
  guess.mid.size = rough.size = cu_newton_size(r->mid.size, steps);
  guess.mid.limbs += r->mid.size - rough.size;
  cu_root_by_logarithm(&guess, x, n, rough);
  cu_ball_take_result(r, guess);
  if (refines) {
    const cu_context copy = c;
    guess = *r;
    cu_refine_root(&guess, x, n, steps, &copy);
    cu_ball_take_result(r, guess);
  }
}

CU_INLINE bool cu_root_is_undefined(cu_arguments x) {
  return x.count == 0 || (x.count % 2 == 0 && cu_real_sign(x.x) < 0);
}

CU_INLINE void cu_root_special(cu_real *r, const cu_arguments *x) {
  if (cu_real_is_nan(x->x) || cu_root_is_undefined(*x)) {
    *r = cu_real_nan();
  } else if (!cu_real_is_regular(x->x)) {
    const bool negative = x->x.negative && x->count % 2 != 0;
    const bool infinite = cu_real_is_inf(x->x) != ((x->variant & CU_RECIPROCAL) != 0);
    *r = infinite ? cu_real_inf(negative) : cu_real_zero(negative);
  }
}

CU_INLINE void cu_root_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const cu_ball size = cu_ball_of(cu_real_abs(x.x));
  x.variant &CU_SQUARE_ROOT ? cu_ball_sqrt(r, size, c) : cu_ball_root(r, size, x.count, c);
  if (x.variant & CU_RECIPROCAL) {
    cu_ball_div(r, cu_ball_one(), *r, c);
  }
  r->mid.negative = x.x.negative;
  r->error = cu_root_is_undefined(x) ? CU_UNKNOWN : r->error;
}

// Compares v^n with x, or with 1 / x, if that power is exact.
CU_INLINE int cu_root_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  cu_ball power = cu_ball_new(&c);
  (void)part;
  cu_ball_power(&power, cu_ball_of(v), x->count, c);
  if (!cu_ball_is_exact(power)) {
    return CU_SIDE_UNKNOWN;
  }
  return cu_side_outward(
      v, x->variant & CU_RECIPROCAL
             ? cu_order_to_product(cu_real_one(false), power.mid, x->x, c.work.scratch)
             : cu_order_of_magnitudes(x->x, power.mid));
}

CU_DEFINE_FUNCTION(cu_root, 1, 10)

// A polynomial that starts as x^2 + y^2.
CU_INLINE cu_polynomial cu_polynomial_norm(cu_real x, cu_real y, cu_context c) {
  cu_polynomial sum = cu_polynomial_in(c);
  cu_polynomial_add_product(&sum, x, x);
  cu_polynomial_add_product(&sum, y, y);
  return sum;
}

CU_INLINE void cu_hypot_special(cu_real *r, const cu_arguments *x) {
  if (cu_real_is_inf(x->x) || cu_real_is_inf(x->y)) {
    *r = cu_real_inf(false);
  } else if (cu_real_unordered(x->x, x->y)) {
    *r = cu_real_nan();
  } else if (cu_real_is_zero(x->x) || cu_real_is_zero(x->y)) {
    *r = cu_real_abs(cu_real_is_zero(x->x) ? x->y : x->x);
  }
}

CU_INLINE void cu_hypot_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  cu_ball_add_squares(r, cu_ball_of(x.x), cu_ball_of(x.y), false, c);
  cu_ball_sqrt(r, *r, c);
}

CU_INLINE int cu_hypot_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  cu_polynomial sum = cu_polynomial_norm(x->x, x->y, c);
  (void)part;
  cu_polynomial_sub_product(&sum, v, v);
  return cu_polynomial_sign(&sum);
}

CU_DEFINE_FUNCTION(cu_hypot, 1, 8)

#endif
