// pi, log 2 and log 10, and the reduction of an argument by a multiple of one of them.
#ifndef MPC_CUDA_FUNCTION_CONSTANT_H
#define MPC_CUDA_FUNCTION_CONSTANT_H

#include "../ball/side.h"
#include "tangent.h"

typedef enum { CU_PI, CU_LOG2, CU_LOG10 } cu_constant;

#define CU_CONSTANT_LIMBS CU_LIMBS_FOR(CU_CONSTANT_BITS)

// pi = 4 atan 1, and log x = 16 atanh((y - 1) / (y + 1)) for y = x^(1/8).
CU_OUTLINE void cu_constant_beyond_table(cu_ball *r, cu_constant which, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_ball a = cu_ball_one();
  cu_ball b = cu_ball_one();
  if (which != CU_PI) {
    cu_scalar storage;
    cu_ball root = cu_ball_new(&c);
    cu_ball_looped(&root, cu_ball_integer(&storage, which == CU_LOG2 ? 2 : 10), CU_BALL_SET, a, c);
    for (int i = 0; i < 3; i++) {
      cu_ball_looped(&root, root, CU_BALL_SQRT, root, c);
    }
    // The arctangent stores its result only after it has read its operands.
    cu_ball_looped(r, root, CU_BALL_ADD, a, c);
    cu_ball_looped(&root, root, CU_BALL_ADD, cu_ball_negated(a), c);
    a = *r;
    b = root;
  }
  cu_arctangent_by_newton(r, a, b, which != CU_PI, &c);
  r->mid.exp += which == CU_PI ? 2 : 4;
}

// Takes scratch only beyond the table.
CU_INLINE cu_ball cu_ball_constant(cu_constant which, cu_context *c) {
  if (c->work.form == CU_LOOPED && CU_UNLIKELY(c->size > CU_CONSTANT_LIMBS)) {
    cu_ball computed = cu_ball_new(c);
    const cu_context copy = *c;
    cu_constant_beyond_table(&computed, which, &copy);
    return computed;
  }
  const cu_limb *const limbs =
      cu_table_constants() + (((int)which + 1) * CU_CONSTANT_LIMBS - c->size);
  const cu_ball ball = {{(cu_limb *)limbs, c->size, false, which == CU_LOG2 ? 0 : 2},
                        cu_bound_units(2, c->size)};
  return ball;
}

// r = a times, or over, a constant.
CU_INLINE void cu_ball_mul_constant(cu_ball *r, cu_ball a, cu_constant which, cu_context c) {
  const cu_ball constant = cu_ball_constant(which, &c);
  cu_ball_mul(r, a, constant, c);
}

CU_INLINE void cu_ball_div_constant(cu_ball *r, cu_ball a, cu_constant which, cu_context c) {
  const cu_ball constant = cu_ball_constant(which, &c);
  cu_ball_div(r, a, constant, c);
}

// Whether `limbs` more of scratch are there; if not, asks the driver for them.
CU_INLINE bool cu_context_has(cu_context c, int limbs) {
  if (c.work.form == CU_LOOPED && limbs > c.end - c.work.scratch) {
    *c.wanted = *c.wanted < 0 ? *c.wanted : cu_max(*c.wanted, limbs);
    return false;
  }
  return true;
}

#define CU_CANCELLED (1LL << 62)

// `spare` limbs allow for cancellation. If that is one and it does not suffice, this sets nothing
// and returns CU_CANCELLED.
CU_INLINE cu_i64 cu_reduce_here(cu_ball *r, cu_ball x, cu_constant which, int spare, cu_context c) {
  const cu_form form = c.work.form;
  const int period_exp = which == CU_PI ? 1 : 0;
  if (!cu_real_is_regular(x.mid) || x.mid.exp <= period_exp - 2) {
    cu_ball_set(r, x, c);
    return 0;
  }
  const cu_i64 quotient_bits = x.mid.exp - period_exp + 1;
  if (CU_UNLIKELY(form == CU_UNROLLED ? quotient_bits > CU_LIMB_BITS
                                      : x.mid.exp > CU_REDUCTION_EXP_MAX)) {
    if (form == CU_LOOPED) {
      *c.wanted = CU_WANTS_TOO_MUCH;
    }
    cu_ball_set_unknown(r, form);
    return 0;
  }
  const int qn = form == CU_UNROLLED ? 1 : cu_max((int)CU_LIMBS_FOR(quotient_bits), 1);
  const int n = c.size + qn + spare;
  if (!cu_context_has(c, n > CU_CONSTANT_LIMBS ? CU_FUNCTION_SCRATCH(11, n) : qn + n)) {
    cu_ball_set_unknown(r, form);
    return 0;
  }
  c.size = n;
  const cu_ball period = cu_ball_constant(which, &c);
  cu_limb *const dividend = cu_work_take(&c.work, qn + n);
  cu_limbs_shift_fraction(dividend, qn + n, x.mid.limbs, x.mid.size,
                          period_exp + (cu_i64)qn * CU_LIMB_BITS - x.mid.exp, form);
  const cu_division division = cu_limbs_divide(dividend, qn, period.mid.limbs, n, form);
  const bool above = division.remainder[n - 1] > cu_real_top(period.mid) / 2;
  const cu_u64 low = (cu_u64)cu_limbs_at(division.quotient, qn, CU_LIMBS_FOR(64) - 1)
                     << (64 - CU_LIMB_BITS);
  const cu_u64 quotient = ((low | division.quotient[0]) + above) & ~0ULL >> 2;
  if (above) {
    cu_limbs_sub(division.remainder, period.mid.limbs, division.remainder, n, form);
  }
  if (spare == 1 && division.remainder[n - 1] == 0) {
    return CU_CANCELLED;
  }
  // The period's error, which is over a unit, counts once for each multiple; x lost under a unit.
  const int radius =
      cu_bound_sum(cu_bound_scaled(period.error, quotient_bits + 2), cu_ball_radius(x, period_exp));
  cu_ball_from_fraction(r, division.remainder, n, period_exp, radius, form);
  r->mid.negative = x.mid.negative != above;
  return x.mid.negative ? -(cu_i64)quotient : (cu_i64)quotient;
}

CU_OUTLINE cu_i64 cu_reduce_looped(cu_ball *r, cu_ball x, cu_constant which,
                                   const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  const bool careful = which == CU_PI && cu_ball_is_exact(x);
  // An angle is seldom as near to a multiple as its precision lets it be.
  CU_NO_UNROLL
  for (int spare = careful;; spare = x.mid.size + 1) {
    const cu_i64 quotient = cu_reduce_here(r, x, which, spare, c);
    if (quotient != CU_CANCELLED) {
      return quotient;
    }
  }
}

// r = x - q P for the period P = pi / 2 or log 2, with |r| <= P / 2 but for a few units in the top
// limb. Returns q, modulo 2^62.
CU_INLINE cu_i64 cu_reduce(cu_ball *r, cu_ball x, cu_constant which, cu_context c) {
  if (c.work.form == CU_UNROLLED) {
    return cu_reduce_here(r, x, which, 0, c);
  }
  const cu_context copy = c;
  cu_ball rest = *r;
  const cu_i64 quotient = cu_reduce_looped(&rest, x, which, &copy);
  cu_ball_take_result(r, rest);
  return quotient;
}

// The constant that the variant names.
CU_INLINE void cu_constant_special(cu_real *r, const cu_arguments *x) { (void)r, (void)x; }

CU_INLINE void cu_constant_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const cu_ball constant = cu_ball_constant((cu_constant)x.variant, &c);
  cu_ball_set(r, constant, c);
}

CU_INLINE int cu_constant_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  (void)v, (void)part, (void)x, (void)c;
  return CU_SIDE_UNKNOWN;
}

CU_DEFINE_FUNCTION(cu_constant, 1, 6)

#endif
