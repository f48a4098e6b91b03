// The two kernels at any working size. Beyond the tables, callers of the tangent take halving.h's
// functions instead, and the angle of a tangent is one step of Newton's method on those.
#ifndef MPC_CUDA_FUNCTION_TANGENT_H
#define MPC_CUDA_FUNCTION_TANGENT_H

#include "halving.h"
#include "rotation.h"

// Whether an angle is for halving.h. One that is not usable is left to cu_tangent.
CU_INLINE bool cu_needs_halving(cu_ball angle, cu_context c) {
  return c.work.form == CU_LOOPED && c.size > CU_TABLE_LIMBS && cu_angle_is_usable(angle);
}

CU_OUTLINE void cu_tangent_looped(cu_ball *a, cu_ball *b, cu_ball angle, bool hyperbolic,
                                  const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_tangent_by_table(a, b, angle, hyperbolic, c);
}

CU_OUTLINE void cu_arctangent_looped(cu_ball *r, cu_ball a, cu_ball b, bool hyperbolic,
                                     const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_arctangent_by_table(r, a, b, hyperbolic, c);
}

// r = the ratio of (a, b) turned back by an angle near its own, to the last bit of r at the scale
// of that angle. All three are exact.
CU_INLINE void cu_ratio_after_turning(cu_ball *r, cu_ball a, cu_ball b, cu_ball angle,
                                      bool hyperbolic, cu_context c) {
  cu_ball x = cu_ball_new(&c);
  if (hyperbolic) {
    // tanh(angle) = e / (e + 2) for e = expm1(2 angle), which gives (2a, 2b) +- e (a - b).
    cu_expm1_by_halving(r, cu_ball_scaled(angle, 1), &c);
    cu_ball_looped(&x, a, CU_BALL_ADD, cu_ball_negated(b), c);
    cu_ball_looped(r, *r, CU_BALL_MUL, x, c);
    cu_ball_looped(&x, cu_ball_scaled(a, 1), CU_BALL_ADD, *r, c);
    cu_ball_looped(r, cu_ball_scaled(b, 1), CU_BALL_ADD, cu_ball_negated(*r), c);
  } else {
    cu_turn_by_halving(r, &x, angle, &c);
    cu_ball first = cu_ball_new(&c);
    cu_ball second = cu_ball_new(&c);
    cu_ball_looped(&first, *r, CU_BALL_MUL, a, c);
    cu_ball_looped(&second, x, CU_BALL_MUL, a, c);
    cu_ball_looped(r, *r, CU_BALL_MUL, b, c);
    cu_ball_looped(&x, x, CU_BALL_MUL, b, c);
    cu_ball_looped(r, *r, CU_BALL_ADD, cu_ball_negated(second), c);
    cu_ball_looped(&x, x, CU_BALL_ADD, first, c);
  }
  cu_ball_shorten(r, (cu_i64)c.size * CU_LIMB_BITS + r->mid.exp - x.mid.exp - angle.mid.exp);
  cu_ball_looped(r, *r, CU_BALL_DIV, x, c);
}

// As cu_arctangent_by_table. The table gives an eighth of the bits, and leaves a short series.
CU_OUTLINE void cu_arctangent_by_newton(cu_ball *r, cu_ball a, cu_ball b, bool hyperbolic,
                                        const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  const cu_i64 scale = b.mid.exp - a.mid.exp;
  const int moved = cu_arctangent_radius(a, b, scale);
  a.error = b.error = CU_EXACT;
  c.size = cu_min(outer->size / 8 + 2, CU_TABLE_LIMBS);
  cu_ball guess = cu_ball_new(&c);
  cu_arctangent_looped(&guess, a, b, hyperbolic, &c);
  guess.error = CU_EXACT;
  c.size = outer->size;
  cu_ball power = cu_ball_new(&c);
  cu_ratio_after_turning(&power, a, b, guess, hyperbolic, c);

  // The series runs on the midpoint of that tiny ratio, whose radius moves it by under twice as
  // much.
  const int radius = cu_ball_radius(power, scale) + CU_BIT;
  const cu_i64 last = guess.mid.exp - (cu_i64)c.size * CU_LIMB_BITS;
  power.error = CU_EXACT;
  c.size = power.mid.size;
  cu_scalar divisor;
  cu_ball sum = cu_ball_new(&c);
  cu_ball square = cu_ball_new(&c);
  cu_ball_looped(&sum, power, CU_BALL_SET, power, c);
  cu_ball_shorten(&power, 3 * power.mid.exp - last);
  square.mid.size = power.mid.size;
  cu_ball_looped(&square, power, CU_BALL_MUL, power, c);
  square.mid.negative = !hyperbolic;
  for (cu_i64 k = 3; power.mid.exp + square.mid.exp > last; k += 2) {
    cu_ball_shorten(&power, power.mid.exp + square.mid.exp - last);
    cu_ball_looped(&power, power, CU_BALL_MUL, square, c);
    cu_context inner = c;
    inner.size = power.mid.size;
    cu_ball term = cu_ball_new(&inner);
    cu_ball_looped(&term, power, CU_BALL_DIV, cu_ball_integer(&divisor, k), inner);
    cu_ball_looped(&sum, sum, CU_BALL_ADD, term, inner);
  }
  cu_ball_looped(r, guess, CU_BALL_ADD, sum, c);
  // The next power is about 2^last at most, and is divided by 3 or more.
  cu_ball_widen(r, 0, last);
  cu_ball_widen(r, cu_bound_sum(moved, radius), scale);
}

// b / a = tan(angle) for |angle| <= 0.41, or tanh(angle) for |angle| <= 0.18, with a near 1.
// Neither a nor b is the angle, which does not need halving.
CU_INLINE void cu_tangent(cu_ball *a, cu_ball *b, cu_ball angle, bool hyperbolic, cu_context c) {
  if (CU_UNLIKELY(!cu_angle_is_usable(angle))) {
    cu_real_set_kind(&a->mid, CU_LIMB_HALF, false, c.work.form);
    cu_real_set_kind(&b->mid, CU_KIND_ZERO, angle.mid.negative, c.work.form);
    a->error = b->error = cu_ball_is_zero(angle) ? CU_EXACT : CU_UNKNOWN;
  } else if (c.work.form == CU_UNROLLED) {
    cu_tangent_by_table(a, b, angle, hyperbolic, c);
  } else {
    const cu_context copy = c;
    cu_ball vector[2] = {*a, *b};
    cu_tangent_looped(vector, vector + 1, angle, hyperbolic, &copy);
    cu_ball_take_result(a, vector[0]);
    cu_ball_take_result(b, vector[1]);
  }
}

// r = atan(b / a) for |b.mid| <= a.mid, or atanh(b / a) for |b.mid| <= 0.2 a.mid.
CU_INLINE void cu_arctangent(cu_ball *r, cu_ball a, cu_ball b, bool hyperbolic, cu_context c) {
  if (CU_UNLIKELY(!cu_ball_is_sharp(a) || !cu_real_is_regular(b.mid) || b.error == CU_UNKNOWN)) {
    const bool zero = cu_ball_is_sharp(a) && cu_ball_is_zero(b);
    cu_real_set_kind(&r->mid, CU_KIND_ZERO, false, c.work.form);
    r->error = zero ? CU_EXACT : CU_UNKNOWN;
  } else if (c.work.form == CU_UNROLLED) {
    cu_arctangent_by_table(r, a, cu_ball_abs(b), hyperbolic, c);
  } else {
    const cu_context copy = c;
    cu_ball angle = *r;
    c.size <= CU_TABLE_LIMBS
        ? cu_arctangent_looped(&angle, a, cu_ball_abs(b), hyperbolic, &copy)
        : cu_arctangent_by_newton(&angle, a, cu_ball_abs(b), hyperbolic, &copy);
    cu_ball_take_result(r, angle);
  }
  r->mid.negative = b.mid.negative;
}

#endif
