// Exact reduction of an angle that is measured in parts of a turn, as for sinpi and sinu.
#ifndef MPC_CUDA_FUNCTION_PERIOD_H
#define MPC_CUDA_FUNCTION_PERIOD_H

#include "constant.h"

// *sum = (*sum + amount) mod u, for *sum < u and amount <= u; returns whether it wrapped.
CU_INLINE bool cu_add_modulo(cu_u64 *sum, cu_u64 amount, cu_u64 u) {
  const bool wraps = *sum >= u - amount;
  *sum += amount - (wraps ? u : 0);
  return wraps;
}

CU_OUTLINE cu_u64 cu_mul_modulo(cu_u64 a, cu_u64 b, cu_u64 u) {
  cu_u64 product = 0;
  CU_NO_UNROLL
  for (int bit = 63; bit >= 0; bit--) {
    cu_add_modulo(&product, product, u);
    cu_add_modulo(&product, b >> bit & 1 ? a : 0, u);
  }
  return product;
}

// Long division of floor(x) by u, a bit at a time; returns the quotient modulo 8. A long run of
// zeros after the significand is passed over by powering.
CU_OUTLINE unsigned cu_divide_integer_part(cu_u64 *remainder, cu_real x, cu_u64 u) {
  const int bits = x.size * CU_LIMB_BITS;
  const cu_i64 skipped = cu_max64(x.exp - bits - 3, 0);
  unsigned quotient = 0;
  *remainder = 0;
  CU_NO_UNROLL
  for (int i = 1; i <= x.exp - skipped; i++) {
    quotient = 2 * quotient + cu_add_modulo(remainder, *remainder, u);
    quotient += cu_add_modulo(remainder, cu_limbs_bits_at(x.limbs, x.size, bits - i) & 1, u);
    cu_u64 power = 2 % u;
    for (cu_i64 left = i == bits ? skipped : 0; left > 0; left /= 2) {
      *remainder = left % 2 ? cu_mul_modulo(*remainder, power, u) : *remainder;
      power = cu_mul_modulo(power, power, u);
    }
  }
  return quotient % 8;
}

// rest = 4 |x| - q u, at most u / 2 in magnitude, for a finite x and u >= 1. Returns q modulo 4.
// The rest is exactly zero if it is zero at all.
CU_INLINE int cu_quarter_turns(cu_ball *rest, cu_real x, cu_u64 u, cu_context c) {
  const cu_real eighths = cu_real_scaled(cu_real_abs(x), 3);
  cu_scalar storage;
  if (cu_real_is_zero(x) || eighths.exp < 64) {
    const cu_u64 q = (cu_real_to_u64(eighths, ~0ULL, CU_MPFR_RNDZ) / u + 1) / 2;
    cu_ball_sub(rest, cu_ball_scaled(cu_ball_of(eighths), -1),
                cu_ball_of(cu_real_from_u64(&storage, q * u)), c);
    return (int)(q % 4);
  }
  if (c.work.form == CU_UNROLLED) {
    cu_ball_set_unknown(rest, c.work.form);
    return 0;
  }
  cu_u64 whole;
  const unsigned q = cu_divide_integer_part(&whole, eighths, u);
  cu_limbs_shift_fraction(c.work.scratch, x.size, x.limbs, x.size, -eighths.exp, CU_LOOPED);
  cu_ball_from_fraction(rest, c.work.scratch, x.size, 0, CU_EXACT, CU_LOOPED);
  cu_ball_add(rest, *rest,
              cu_ball_of(cu_real_from_parts(&storage, q % 2 ? u - whole : whole, q % 2, 0)), c);
  rest->mid.exp--;
  return (int)(q + 1) / 2 % 4;
}

// 2 pi |x| / u = angle + q pi / 2; returns q modulo 4.
CU_INLINE int cu_reduce_turns(cu_ball *angle, cu_real x, cu_u64 u, cu_context c) {
  cu_scalar storage;
  const int quadrant = cu_quarter_turns(angle, x, u, c);
  cu_ball_div(angle, *angle, cu_ball_of(cu_real_from_parts(&storage, u, false, 1)), c);
  cu_ball_mul_constant(angle, *angle, CU_PI, c);
  return quadrant;
}

#endif
