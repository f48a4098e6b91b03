// exp, exp2, exp10, and each of them minus one.
#ifndef MPC_CUDA_FUNCTION_EXP_H
#define MPC_CUDA_FUNCTION_EXP_H

#include "constant.h"

// A variant is a base, and whether to subtract one from the result or add one to the argument.
enum { CU_BASE_E, CU_BASE_2, CU_BASE_10, CU_BASE = 3, CU_OFFSET = 4 };

// Beyond 2^CU_EXP_REACH an exponential is out of range even times three of the least numbers.
#define CU_EXP_REACH 34

// r = x log(base).
CU_INLINE void cu_ball_mul_log_base(cu_ball *r, cu_ball x, int base, cu_context c) {
  base == CU_BASE_E ? cu_ball_set(r, x, c)
                    : cu_ball_mul_constant(r, x, base == CU_BASE_2 ? CU_LOG2 : CU_LOG10, c);
}

// above / below = base^x, or that minus one, from e^t = (1 + tanh(t/2)) / (1 - tanh(t/2)). x is
// neither of them; in looped form it may be infinite.
CU_INLINE void cu_exp_fraction(cu_ball *above, cu_ball *below, cu_ball x, int variant,
                               cu_context c) {
  const int base = variant & CU_BASE;
  if (c.work.form == CU_LOOPED && cu_real_is_inf(x.mid)) {
    const cu_real limit = variant & CU_OFFSET ? cu_real_one(true) : cu_real_zero(false);
    cu_ball_set(above, cu_ball_of(x.mid.negative ? limit : x.mid), c);
    cu_ball_set(below, cu_ball_one(), c);
    return;
  }
  if (c.work.form == CU_LOOPED && cu_ball_is_sharp(x) && x.mid.exp > CU_EXP_REACH) {
    x = cu_ball_scaled(cu_ball_of(cu_real_one(x.mid.negative)), CU_EXP_REACH);
  }
  cu_ball t = cu_ball_new(&c);
  cu_i64 twos;
  if (base == CU_BASE_2) {
    cu_scalar storage;
    twos = cu_real_to_i64(x.mid, CU_SCALE_MAX, CU_MPFR_RNDN);
    cu_ball_sub(&t, x, cu_ball_integer(&storage, twos), c);
    t.error = twos < CU_SCALE_MAX && twos >= -CU_SCALE_MAX ? t.error : CU_UNKNOWN;
    cu_ball_mul_log_base(&t, t, base, c);
  } else if (base == CU_BASE_10) {
    cu_ball_mul_log_base(&t, x, base, c);
    twos = cu_reduce(&t, t, CU_LOG2, c);
  } else {
    twos = cu_reduce(&t, x, CU_LOG2, c);
  }
  if (cu_needs_halving(cu_ball_scaled(t, -1), c)) {
    const cu_context copy = c;
    cu_ball grown = *above;
    cu_expm1_by_halving(&grown, t, &copy);
    cu_ball_take_result(above, grown);
    cu_ball_set(below, cu_ball_one(), c);
    if (!(variant & CU_OFFSET) || twos != 0) {
      cu_ball_add(above, *above, cu_ball_one(), c);
      above->mid.exp += twos;
    }
    if ((variant & CU_OFFSET) && twos != 0) {
      cu_ball_sub(above, *above, cu_ball_one(), c);
    }
    return;
  }
  if (c.work.form == CU_UNROLLED && !(variant & CU_OFFSET)) {
    const cu_ball half = cu_usable_angle(cu_ball_scaled(t, -1));
    const cu_vector v = cu_vector_by_table(below->mid.limbs, half, true, &c);
    cu_limb *const height = cu_vector_height(v, &c);
    cu_balls_from_butterfly(above, below, v.x, height, cu_vector_radius(v, 0, 2, c.size), c);
    cu_ball_swap_if(t.mid.negative, above, below, CU_UNROLLED);
    above->mid.exp += twos;
    return;
  }
  cu_tangent(below, above, cu_ball_scaled(t, -1), true, c);
  if (variant & CU_OFFSET) {
    cu_ball_add(&t, *below, *above, c);
    cu_ball_sub(below, *below, *above, c);
    above->mid.exp++;
    if (twos != 0) {
      cu_ball_sub(above, cu_ball_scaled(t, twos), *below, c);
    }
  } else {
    cu_ball_sub(&t, *below, *above, c);
    cu_ball_add(above, *below, *above, c);
    cu_ball_swap_if(true, below, &t, c.work.form);
    above->mid.exp += twos;
  }
}

// x is not r.
CU_INLINE void cu_ball_exp(cu_ball *r, cu_ball x, int variant, cu_context c) {
  cu_ball below = cu_ball_new(&c);
  cu_exp_fraction(r, &below, x, variant, c);
  cu_ball_div(r, *r, below, c);
}

// Looped: whether r = base^n came out exactly.
CU_INLINE bool cu_exact_power_of_base(cu_ball *r, int base, cu_real n, cu_context c) {
  const cu_i64 count = cu_real_to_i64(n, CU_SCALE_MAX, CU_MPFR_RNDZ);
  if (!cu_real_is_integer(n) || count >= CU_SCALE_MAX || count < -CU_SCALE_MAX) {
    return false;
  }
  if (base == CU_BASE_2 || count == 0) {
    cu_ball_set(r, cu_ball_scaled(cu_ball_one(), count), c);
    return true;
  }
  if (base == CU_BASE_E || count < 0 || count > (cu_i64)c.size * CU_LIMB_BITS) {
    return false;
  }
  cu_scalar ten;
  cu_ball_power(r, cu_ball_integer(&ten, 10), (cu_u64)count, c);
  return cu_ball_is_exact(*r);
}

CU_INLINE void cu_exp_special(cu_real *r, const cu_arguments *x) {
  if (cu_real_is_nan(x->x) || cu_real_is_zero(x->x)) {
    *r = cu_real_is_nan(x->x) || (x->variant & CU_OFFSET) ? x->x : cu_real_one(false);
  }
}

CU_INLINE void cu_exp_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  cu_ball_exp(r, cu_ball_of(x.x), x.variant, c);
}

CU_INLINE int cu_exp_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  const bool offset = (x->variant & CU_OFFSET) != 0;
  cu_ball power = cu_ball_new(&c);
  (void)part;
  if (cu_exact_power_of_base(&power, x->variant & CU_BASE, x->x, c)) {
    const cu_real terms[3] = {power.mid, cu_real_negated(v), cu_real_one(true)};
    return cu_real_sum_sign(terms, 2 + offset, c.work);
  }
  // e^x > 1 + x, and e^x > 0.
  const bool natural = (x->variant & CU_BASE) == CU_BASE_E;
  if (!offset) {
    const cu_real terms[3] = {x->x, cu_real_negated(v), cu_real_one(false)};
    return natural && cu_real_sum_sign(terms, 3, c.work) >= 0
               ? 1
               : cu_side_of_one(v, cu_real_sign(x->x));
  }
  return cu_side_or(x->x.negative ? cu_side_of_one(v, -1) : CU_SIDE_UNKNOWN,
                    natural ? cu_side_of_bound(v, cu_real_sign(x->x), x->x) : CU_SIDE_UNKNOWN);
}

CU_DEFINE_FUNCTION(cu_exp, 1, 7)

#endif
