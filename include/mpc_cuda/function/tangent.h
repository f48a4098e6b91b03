// The two kernels at any working size: by table where there is one, else on balls, by halving the
// angle about sqrt(bits) times and summing a Taylor series.
#ifndef MPC_CUDA_FUNCTION_TANGENT_H
#define MPC_CUDA_FUNCTION_TANGENT_H

#include "../real/sum.h"
#include "rotation.h"

// Within a factor of two of sqrt(bits) / 2.
CU_INLINE int cu_halving_depth(int n) {
  return 1 << (62 - cu_u64_leading_zeros((cu_u64)n * CU_LIMB_BITS)) / 2;
}

// The limbs to add to a working size, since each halving loosens the bound by up to two bits.
CU_INLINE int cu_halving_guard(int n) { return CU_LIMBS_FOR(2 * cu_halving_depth(n)); }

// v = cos(t) - 1 or cosh(t) - 1 doubles its angle by v <- 2v (v + 2).
CU_OUTLINE void cu_tangent_by_halving(cu_ball *a, cu_ball *b, cu_ball angle, bool hyperbolic,
                                      const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  c.size += cu_halving_guard(c.size);
  const cu_ball two = cu_ball_scaled(cu_ball_one(), 1);
  const int halvings = (int)cu_max64(cu_halving_depth(c.size) + angle.mid.exp, 0);
  // The series runs on the midpoint. The angle's radius moves b by less than twice as much.
  const int radius = cu_ball_radius(angle, angle.mid.exp) + CU_BIT;
  angle.error = CU_EXACT;
  cu_scalar divisor;
  cu_ball u = cu_ball_new(&c);
  cu_ball term = cu_ball_new(&c);
  cu_ball v = cu_ball_new(&c);
  cu_ball_looped(&u, cu_ball_scaled(angle, -halvings), CU_BALL_MUL,
                 cu_ball_scaled(angle, -halvings), c);
  u.mid.negative = !hyperbolic;
  cu_ball_looped(&term, cu_ball_scaled(u, -1), CU_BALL_SET, term, c);
  cu_ball_looped(&v, term, CU_BALL_SET, v, c);
  for (cu_i64 k = 3; term.mid.exp > cu_real_low(v.mid); k += 2) {
    cu_ball_shorten(&term, term.mid.exp - cu_real_low(v.mid));
    cu_ball_looped(&term, term, CU_BALL_MUL, u, c);
    cu_ball_looped(&term, term, CU_BALL_DIV, cu_ball_integer(&divisor, k * (k + 1)), c);
    cu_ball_looped(&v, v, CU_BALL_ADD, term, c);
  }
  // The terms fall by more than half each, so the rest is less than the last.
  cu_ball_widen(&v, CU_BIT, term.mid.exp);
  for (int i = 0; i < halvings; i++) {
    cu_ball_looped(&u, v, CU_BALL_ADD, two, c);
    cu_ball_looped(&v, cu_ball_scaled(v, 1), CU_BALL_MUL, u, c);
  }
  cu_ball_looped(&u, v, CU_BALL_ADD, two, c);
  cu_ball_looped(&u, cu_ball_abs(v), CU_BALL_MUL, u, c);
  cu_ball_looped(b, u, CU_BALL_SQRT, *b, c);
  cu_ball_looped(a, v, CU_BALL_ADD, cu_ball_one(), c);
  b->mid.negative = angle.mid.negative;
  cu_ball_widen(b, radius, angle.mid.exp);
}

// Adding its length to a halves the angle of (a, b).
CU_OUTLINE void cu_arctangent_by_halving(cu_ball *r, cu_ball a, cu_ball b, bool hyperbolic,
                                         const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  c.size += cu_halving_guard(c.size);
  const int halvings = (int)cu_max64(cu_halving_depth(c.size) / 2 + b.mid.exp - a.mid.exp, 0);
  const cu_i64 scale = b.mid.exp - a.mid.exp;
  const int moved = cu_arctangent_radius(a, b, scale);
  a.error = b.error = CU_EXACT;
  cu_scalar divisor;
  cu_ball u = cu_ball_new(&c);
  cu_ball power = cu_ball_new(&c);
  cu_ball sum = cu_ball_new(&c);
  cu_ball_looped(&u, b, CU_BALL_MUL, b, c);
  cu_ball_looped(&sum, a, CU_BALL_SET, sum, c);
  for (int i = 0; i < halvings; i++) {
    cu_ball_looped(&power, sum, CU_BALL_MUL, sum, c);
    cu_ball_looped(&power, power, CU_BALL_ADD, cu_ball_negated_if(u, hyperbolic), c);
    cu_ball_looped(&power, power, CU_BALL_SQRT, power, c);
    cu_ball_looped(&sum, sum, CU_BALL_ADD, power, c);
  }
  cu_ball_looped(&sum, b, CU_BALL_DIV, sum, c);
  cu_ball_looped(&u, sum, CU_BALL_MUL, sum, c);
  u.mid.negative = !hyperbolic;
  cu_ball_looped(&power, sum, CU_BALL_SET, power, c);
  for (cu_i64 k = 3; power.mid.exp > cu_real_low(sum.mid); k += 2) {
    cu_ball_shorten(&power, power.mid.exp - cu_real_low(sum.mid));
    cu_ball_looped(&power, power, CU_BALL_MUL, u, c);
    cu_context inner = c;
    inner.size = power.mid.size;
    cu_ball term = cu_ball_new(&inner);
    cu_ball_looped(&term, power, CU_BALL_DIV, cu_ball_integer(&divisor, k), inner);
    cu_ball_looped(&sum, sum, CU_BALL_ADD, term, inner);
  }
  cu_ball_widen(&sum, CU_BIT, power.mid.exp);
  cu_ball_looped(r, cu_ball_scaled(sum, halvings), CU_BALL_SET, *r, c);
  cu_ball_widen(r, moved, scale);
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

// b / a = tan(angle) for |angle| <= 0.41, or tanh(angle) for |angle| <= 0.18, with a near 1.
// Neither a nor b is the angle.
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
    c.size <= CU_TABLE_LIMBS ? cu_tangent_looped(vector, vector + 1, angle, hyperbolic, &copy)
                             : cu_tangent_by_halving(vector, vector + 1, angle, hyperbolic, &copy);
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
        : cu_arctangent_by_halving(&angle, a, cu_ball_abs(b), hyperbolic, &copy);
    cu_ball_take_result(r, angle);
  }
  r->mid.negative = b.mid.negative;
}

#endif
