// x^y: pow, powr and, with CU_OFFSET, compound, which is (1 + x)^y.
#ifndef MPC_CUDA_FUNCTION_POWER_H
#define MPC_CUDA_FUNCTION_POWER_H

#include "log.h"

enum { CU_POWR = 1 };

// Integer exponents of up to this many bits are faster by repeated squaring.
#define CU_SQUARING_BITS 6

// y = *odd / 2^k for a regular y; returns k >= 0, or -1 if either is too large for an exact power.
CU_INLINE int cu_dyadic_parts(cu_u64 *odd, cu_real y) {
  const cu_i64 halvings = cu_max64(cu_real_bits_used(y) - y.exp, 0);
  *odd = cu_real_to_u64(cu_real_scaled(cu_real_abs(y), halvings), ~0ULL, CU_MPFR_RNDZ);
  return halvings > 40 || y.exp + halvings > 62 ? -1 : (int)halvings;
}

// Looped: whether r = x^y came out exactly, for regular x > 0 and y.
CU_OUTLINE bool cu_exact_power(cu_ball *r, cu_ball x, cu_real y, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_u64 count;
  const int halvings = cu_dyadic_parts(&count, y);
  cu_ball root = cu_ball_new(&c);
  cu_ball_set(&root, x, c);
  for (int i = 0; i < halvings && cu_ball_is_exact(root); i++) {
    cu_ball_sqrt(&root, root, c);
  }
  if (halvings < 0 || !cu_ball_is_exact(root)) {
    return false;
  }
  cu_ball_power(r, root, count, c);
  if (y.negative) {
    cu_ball_div(r, cu_ball_one(), *r, c);
  }
  return cu_ball_is_exact(*r);
}

CU_INLINE void cu_power_special(cu_real *r, const cu_arguments *x) {
  const bool offset = (x->variant & CU_OFFSET) != 0;
  const bool strict = (x->variant & CU_POWR) != 0;
  const cu_real y = x->y;
  // The sign of the base, and of its magnitude's logarithm.
  const int sign =
      offset ? cu_real_compare(x->x, cu_real_one(true), CU_LOOPED) : cu_real_sign(x->x);
  const int growth = offset ? cu_real_sign(x->x) : cu_order_of_magnitudes(x->x, cu_real_one(false));
  const bool nan = cu_real_is_nan(x->x);
  const bool extreme = !nan && (sign == 0 || cu_real_is_inf(x->x));
  const bool undefined =
      strict && (nan || (extreme && cu_real_is_zero(y)) || (growth == 0 && cu_real_is_inf(y)));
  const bool forbidden = undefined || (sign < 0 && (strict || offset));
  const bool limit = extreme || cu_real_is_inf(y);
  if (!forbidden &&
      (cu_real_is_zero(y) || (growth == 0 && !nan && (sign > 0 || cu_real_is_inf(y))))) {
    *r = cu_real_one(false);
  } else if (forbidden || nan || cu_real_is_nan(y) ||
             (!limit && sign < 0 && !cu_real_is_integer(y))) {
    *r = cu_real_nan();
  } else if (limit) {
    const bool negative = !offset && !strict && x->x.negative && cu_real_is_odd(y);
    *r = (growth > 0) != y.negative ? cu_real_inf(negative) : cu_real_zero(negative);
  }
}

CU_INLINE void cu_power_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const bool offset = (x.variant & CU_OFFSET) != 0;
  const bool negative = !offset && x.x.negative;
  const bool integer = cu_real_is_integer(x.y);
  const cu_ball base = cu_ball_of(cu_real_with_sign(x.x, offset && x.x.negative));
  cu_ball t = cu_ball_new(&c);
  if (integer && x.y.exp <= CU_SQUARING_BITS) {
    offset ? cu_ball_add(&t, base, cu_ball_one(), c) : cu_ball_set(&t, base, c);
    t.error = t.mid.negative ? CU_UNKNOWN : t.error;
    cu_ball_power(r, t, cu_real_to_u64(cu_real_abs(x.y), ~0ULL, CU_MPFR_RNDZ), c);
    if (x.y.negative) {
      cu_ball_div(r, cu_ball_one(), *r, c);
    }
  } else {
    cu_ball_log(&t, base, x.variant & CU_OFFSET, c);
    cu_ball_mul(&t, t, cu_ball_of(x.y), c);
    cu_ball_exp(r, t, CU_BASE_E, c);
  }
  r->mid.negative = negative && cu_real_is_odd(x.y);
  r->error = negative && (!integer || (x.variant & CU_POWR)) ? CU_UNKNOWN : r->error;
}

CU_INLINE int cu_power_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  const bool offset = (x->variant & CU_OFFSET) != 0;
  const int direction = cu_real_sign(x->y);
  cu_ball power = cu_ball_new(&c);
  (void)part;
  offset ? cu_ball_add(&power, cu_ball_of(x->x), cu_ball_one(), c)
         : cu_ball_set(&power, cu_ball_of(cu_real_abs(x->x)), c);
  if (cu_exact_power(&power, power, x->y, &c)) {
    return cu_side_of_bound(v, 0, power.mid);
  }
  // (1 + x)^y lies just beyond x^y for a huge x, and any power on a known side of 1.
  if (offset && x->x.exp > 0 && cu_exact_power(&power, cu_ball_of(x->x), x->y, &c)) {
    return cu_side_of_bound(v, direction, power.mid);
  }
  return cu_side_of_one(v, direction * (offset ? cu_real_sign(x->x)
                                               : cu_order_of_magnitudes(x->x, cu_real_one(false))));
}

CU_DEFINE_FUNCTION(cu_power, 1, 10)

#endif
