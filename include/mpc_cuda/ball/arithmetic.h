// Arithmetic on balls. A result may be an operand, and is exact whenever nothing was lost.
#ifndef MPC_CUDA_BALL_ARITHMETIC_H
#define MPC_CUDA_BALL_ARITHMETIC_H

#include "../real/add.h"
#include "../real/compare.h"
#include "../real/div.h"
#include "../real/sum.h"
#include "ball.h"

// Sets the error of a product, quotient or root from its truncation and a relative bound. A zero
// or infinite result is exact if the signs of the operands are known.
CU_INLINE void cu_ball_set_error(cu_ball *r, int ternary, int error) {
  error = cu_bound_settled(cu_bound_sum(error, cu_ball_rounding(r, ternary)));
  r->error = cu_real_is_regular(r->mid) ? error : error < 0 ? CU_EXACT : CU_UNKNOWN;
}

CU_INLINE void cu_ball_set_here(cu_ball *r, cu_ball a, cu_form form) {
  cu_ball_set_error(r, cu_real_set(&r->mid, a.mid, cu_ball_format(r), form), a.error + 1);
}

CU_INLINE void cu_ball_add_here(cu_ball *r, cu_ball a, cu_ball b, cu_work work) {
  const cu_i64 scale = cu_max64(cu_ball_radius_scale(a), cu_ball_radius_scale(b));
  const int radius = cu_bound_sum(cu_ball_radius(a, scale), cu_ball_radius(b, scale));
  cu_ball_set_radius(r, cu_real_add(&r->mid, a.mid, b.mid, cu_ball_format(r), work), radius, scale);
}

// Each bound has an eighth of a bit to spare, since it is relative to the truncated result.
CU_INLINE void cu_ball_mul_here(cu_ball *r, cu_ball a, cu_ball b, bool square, cu_work work) {
  const int error = cu_bound_sum(a.error, b.error + cu_bound_sum(a.error, 0)) + 1;
  cu_ball_set_error(r, cu_real_mul_or_sqr(&r->mid, a.mid, b.mid, square, cu_ball_format(r), work),
                    error);
}

// With b known to four bits, 1 / (1 - error) is below an eighth of a bit.
CU_INLINE void cu_ball_div_here(cu_ball *r, cu_ball a, cu_ball b, cu_work work) {
  const int error = b.error > -4 * CU_BIT ? CU_UNKNOWN : cu_bound_sum(a.error, b.error) + 1;
  // The last three bits would cost the division another limb.
  cu_format format = cu_ball_format(r);
  format.prec -= 3;
  const int ternary = cu_real_div(&r->mid, a.mid, b.mid, format, work);
  cu_ball_set_error(r, 0, cu_bound_sum(error, cu_ball_rounding(r, ternary) + 3 * CU_BIT));
}

CU_INLINE void cu_ball_sqrt_here(cu_ball *r, cu_ball a, cu_work work) {
  const int error = a.error > -4 * CU_BIT ? CU_UNKNOWN : a.error - CU_BIT + 1;
  cu_format format = cu_ball_format(r);
  format.prec -= 1;
  const int ternary = cu_real_sqrt(&r->mid, a.mid, format, work);
  cu_ball_set_error(r, 0, cu_bound_sum(error, cu_ball_rounding(r, ternary) + CU_BIT));
}

// Looped code shares one copy of each operation. A ball crosses such a call as this plain struct,
// which travels in registers.
typedef struct {
  cu_limb *limbs;
  cu_i64 exp;
  int size, error;
  bool negative;
} cu_ball_fields;

CU_INLINE cu_ball_fields cu_fields_of(cu_ball x) {
  const cu_ball_fields fields = {x.mid.limbs, x.mid.exp, x.mid.size, x.error, x.mid.negative};
  return fields;
}

CU_INLINE cu_ball cu_ball_from(cu_ball_fields x) {
  const cu_ball ball = {{x.limbs, x.size, x.negative, x.exp}, x.error};
  return ball;
}

typedef enum { CU_BALL_SET, CU_BALL_ADD, CU_BALL_MUL, CU_BALL_DIV, CU_BALL_SQRT } cu_ball_operation;

CU_OUTLINE cu_ball_fields cu_ball_operate(cu_ball_operation operation, cu_limb *limbs, int size,
                                          cu_ball_fields first, cu_ball_fields second,
                                          cu_limb *scratch) {
  const cu_work work = cu_work_looped(scratch);
  const cu_ball a = cu_ball_from(first);
  const cu_ball b = cu_ball_from(second);
  cu_ball r = cu_ball_of(cu_real_at(limbs, size));
  switch (operation) {
    case CU_BALL_SET:
      cu_ball_set_here(&r, a, CU_LOOPED);
      break;
    case CU_BALL_ADD:
      cu_ball_add_here(&r, a, b, work);
      break;
    case CU_BALL_MUL:
      cu_ball_mul_here(&r, a, b, false, work);
      break;
    case CU_BALL_DIV:
      cu_ball_is_exact(b) && cu_real_is_power_of_two(b.mid, CU_LOOPED)
          ? cu_ball_set_here(
                &r, cu_ball_scaled(cu_ball_negated_if(a, b.mid.negative), 1 - b.mid.exp), CU_LOOPED)
          : cu_ball_div_here(&r, a, b, work);
      break;
    case CU_BALL_SQRT:
      cu_ball_sqrt_here(&r, a, work);
      break;
  }
  return cu_fields_of(r);
}

// r = a `operation` b, in looped form. Code that is never unrolled compiles faster if it calls this
// directly. An operation with one operand ignores b.
CU_INLINE void cu_ball_looped(cu_ball *r, cu_ball a, cu_ball_operation operation, cu_ball b,
                              cu_context c) {
  cu_ball_take_result(
      r, cu_ball_from(cu_ball_operate(operation, r->mid.limbs, r->mid.size, cu_fields_of(a),
                                      cu_fields_of(b), c.work.scratch)));
}

CU_INLINE void cu_ball_set(cu_ball *r, cu_ball a, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_set_here(r, a, CU_UNROLLED)
                             : cu_ball_looped(r, a, CU_BALL_SET, a, c);
}

CU_INLINE void cu_ball_add(cu_ball *r, cu_ball a, cu_ball b, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_add_here(r, a, b, c.work)
                             : cu_ball_looped(r, a, CU_BALL_ADD, b, c);
}

CU_INLINE void cu_ball_mul(cu_ball *r, cu_ball a, cu_ball b, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_mul_here(r, a, b, false, c.work)
                             : cu_ball_looped(r, a, CU_BALL_MUL, b, c);
}

CU_INLINE void cu_ball_sqr(cu_ball *r, cu_ball a, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_mul_here(r, a, a, true, c.work)
                             : cu_ball_looped(r, a, CU_BALL_MUL, a, c);
}

CU_INLINE void cu_ball_div(cu_ball *r, cu_ball a, cu_ball b, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_div_here(r, a, b, c.work)
                             : cu_ball_looped(r, a, CU_BALL_DIV, b, c);
}

CU_INLINE void cu_ball_sqrt(cu_ball *r, cu_ball a, cu_context c) {
  c.work.form == CU_UNROLLED ? cu_ball_sqrt_here(r, a, c.work)
                             : cu_ball_looped(r, a, CU_BALL_SQRT, a, c);
}

CU_INLINE void cu_ball_sub(cu_ball *r, cu_ball a, cu_ball b, cu_context c) {
  cu_ball_add(r, a, cu_ball_negated(b), c);
}

CU_INLINE cu_ball cu_ball_integer(cu_scalar *storage, cu_i64 value) {
  return cu_ball_of(cu_real_from_i64(storage, value));
}

CU_INLINE void cu_ball_mul_integer(cu_ball *r, cu_ball a, cu_i64 factor, cu_context c) {
  cu_scalar storage;
  cu_ball_mul(r, a, cu_ball_integer(&storage, factor), c);
}

CU_INLINE void cu_ball_div_integer(cu_ball *r, cu_ball a, cu_i64 divisor, cu_context c) {
  cu_scalar storage;
  cu_ball_div(r, a, cu_ball_integer(&storage, divisor), c);
}

// r = a^2 + b^2, or a^2 - b^2.
CU_INLINE void cu_ball_add_squares(cu_ball *r, cu_ball a, cu_ball b, bool subtract, cu_context c) {
  cu_ball square = cu_ball_new(&c);
  cu_ball_sqr(&square, b, c);
  cu_ball_sqr(r, a, c);
  cu_ball_add(r, *r, cu_ball_negated_if(square, subtract), c);
}

// r = a b + x y.
CU_INLINE void cu_ball_add_products(cu_ball *r, cu_ball a, cu_ball b, cu_ball x, cu_ball y,
                                    cu_context c) {
  cu_ball product = cu_ball_new(&c);
  cu_ball_mul(&product, x, y, c);
  cu_ball_mul(r, a, b, c);
  cu_ball_add(r, *r, product, c);
}

// Drops the limbs of a looped r that lie beyond its first `bits` bits and a limb more.
CU_INLINE void cu_ball_shorten(cu_ball *r, cu_i64 bits) {
  const int dropped = cu_max(r->mid.size - 1 - (int)CU_LIMBS_FOR(cu_max64(bits, 1)), 0);
  r->mid.limbs += dropped;
  r->mid.size -= dropped;
  cu_ball_set_error(r, dropped, r->error + (dropped != 0));
}

// An e with |x| < 2^e for all of the ball.
CU_INLINE cu_i64 cu_ball_reach(cu_ball x) {
  return cu_ball_is_zero(x) ? CU_NO_BITS : x.mid.exp + 1 + cu_max(x.error + CU_BIT, 0) / CU_BIT;
}

// Widens r by a radius in units of 2^scale.
CU_INLINE void cu_ball_widen(cu_ball *r, int radius, cu_i64 scale) {
  radius = cu_bound_settled(radius);
  if (radius != CU_EXACT) {
    const cu_i64 top = cu_max64(scale, cu_ball_radius_scale(*r));
    cu_ball_set_radius(
        r, 0, cu_bound_sum(cu_ball_radius(*r, top), cu_bound_scaled(radius, scale - top)), top);
  }
}

// r = a^n for n >= 1, where r is not a. Unknown if that is far beyond every exponent range.
CU_INLINE void cu_ball_power(cu_ball *r, cu_ball a, cu_u64 n, cu_context c) {
  cu_ball_set(r, a, c);
  CU_NO_UNROLL
  for (int bit = 62 - cu_u64_leading_zeros(n | 1); bit >= 0; bit--) {
    cu_ball_sqr(r, *r, c);
    if (n >> bit & 1) {
      cu_ball_mul(r, *r, a, c);
    }
    if (r->mid.exp > CU_SCALE_MAX || r->mid.exp < -CU_SCALE_MAX) {
      cu_ball_set_unknown(r, c.work.form);
    }
  }
}

#endif
