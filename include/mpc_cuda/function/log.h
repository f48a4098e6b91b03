// log, log2, log10, and each of them of one plus the argument. The variants are those of exp.
#ifndef MPC_CUDA_FUNCTION_LOG_H
#define MPC_CUDA_FUNCTION_LOG_H

#include "exp.h"

// The e with x / 2^e in about [sqrt(1/2), sqrt 2).
CU_INLINE cu_i64 cu_log_exponent(cu_real x) {
  return x.exp - (cu_real_top(x) >> (CU_LIMB_BITS - 8) < 181);
}

// r = log(2^scale x) or log(2^scale (1 + x)), from log m = 2 atanh((m - 1) / (m + 1)). r may be x.
CU_INLINE void cu_ball_log_scaled(cu_ball *r, cu_ball x, cu_i64 scale, int variant, cu_context c) {
  cu_ball a = cu_ball_new(&c);
  cu_ball b = cu_ball_new(&c);
  cu_i64 twos;
  bool positive;
  if (variant & CU_OFFSET) {
    cu_ball_add(&a, x, cu_ball_one(), c);
    positive = cu_ball_is_sharp(a) && !a.mid.negative;
    twos = cu_log_exponent(a.mid);
    twos == 0 ? cu_ball_set(&b, x, c) : cu_ball_sub(&b, cu_ball_scaled(a, -twos), cu_ball_one(), c);
  } else {
    positive = cu_ball_is_sharp(x) && !x.mid.negative;
    twos = cu_log_exponent(x.mid);
    cu_ball_sub(&b, cu_ball_scaled(x, -twos), cu_ball_one(), c);
  }
  cu_ball_add(&a, b, cu_ball_scaled(cu_ball_one(), 1), c);
  b.error = positive ? b.error : CU_UNKNOWN;
  cu_arctangent(r, a, b, true, c);
  r->mid.exp++;

  cu_scalar storage;
  const cu_ball whole = cu_ball_integer(&storage, twos + scale);
  if ((variant & CU_BASE) == CU_BASE_2) {
    cu_ball_div_constant(r, *r, CU_LOG2, c);
    cu_ball_add(r, *r, whole, c);
    return;
  }
  cu_ball_mul_constant(&a, whole, CU_LOG2, c);
  cu_ball_add(r, *r, a, c);
  if ((variant & CU_BASE) == CU_BASE_10) {
    cu_ball_div_constant(r, *r, CU_LOG10, c);
  }
}

CU_INLINE void cu_ball_log(cu_ball *r, cu_ball x, int variant, cu_context c) {
  cu_ball_log_scaled(r, x, 0, variant, c);
}

// The side of v on which the logarithm of a sum lies. The sum has room for two more terms.
CU_INLINE int cu_log_side_of_sum(cu_real v, int base, cu_polynomial *sum, cu_context c) {
  if (base == CU_BASE_E) {
    // log x < x - 1
    cu_polynomial_add(sum, cu_real_one(true));
    cu_polynomial_add(sum, cu_real_negated(v));
    return cu_polynomial_sign(sum) <= 0 ? -1 : CU_SIDE_UNKNOWN;
  }
  c.work.scratch = sum->work.scratch;
  cu_ball power = cu_ball_new(&c);
  if (!cu_exact_power_of_base(&power, base, v, c)) {
    return CU_SIDE_UNKNOWN;
  }
  sum->work = c.work;
  cu_polynomial_add(sum, cu_real_negated(power.mid));
  return cu_polynomial_sign(sum);
}

CU_INLINE void cu_log_special(cu_real *r, const cu_arguments *x) {
  const bool offset = (x->variant & CU_OFFSET) != 0;
  const int to_pole =
      cu_real_compare(x->x, offset ? cu_real_one(true) : cu_real_zero(false), CU_LOOPED);
  if (cu_real_is_nan(x->x) || to_pole < 0) {
    *r = cu_real_nan();
  } else if (to_pole == 0) {
    *r = cu_real_inf(true);
  } else if (!cu_real_is_regular(x->x)) {
    *r = x->x;
  }
}

CU_INLINE void cu_log_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  cu_ball_log(r, cu_ball_of(x.x), x.variant, c);
}

CU_INLINE int cu_log_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  cu_polynomial sum = cu_polynomial_in(c);
  (void)part;
  cu_polynomial_add(&sum, x->x);
  if (x->variant & CU_OFFSET) {
    cu_polynomial_add(&sum, cu_real_one(false));
  }
  return cu_log_side_of_sum(v, x->variant & CU_BASE, &sum, c);
}

CU_DEFINE_FUNCTION(cu_log, 1, 9)

#endif
