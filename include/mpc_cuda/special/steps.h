// The arithmetic in which the special functions are written: balls in memory, and one copy of each
// operation, so that a function is little code.
//
// A step that lacks scratch, or would pass a limit, tells the driver, and from then on steps do
// nothing. So a function is a straight line, and only its loops look at cu_has_stopped.
#ifndef MPC_CUDA_SPECIAL_STEPS_H
#define MPC_CUDA_SPECIAL_STEPS_H

#include "../function/constant.h"

// A GPU does a step in registers if no number in it is longer than this, and in half as many if
// that is enough.
#define CU_HELD_LIMBS 12
#define CU_AT_HELD_SIZE(longest, step, ...)                              \
  ((longest) <= CU_HELD_LIMBS / 2 ? step(CU_HELD_LIMBS / 2, __VA_ARGS__) \
                                  : step(CU_HELD_LIMBS, __VA_ARGS__))

CU_INLINE bool cu_is_held(int n) { return CU_LIMB_BITS == 32 && n <= CU_HELD_LIMBS; }

#define CU_LOG2_E 1.4426950408889634

CU_INLINE bool cu_has_stopped(const cu_context *c) { return *c->wanted != 0; }
CU_INLINE int cu_working_bits(const cu_context *c) { return c->size * CU_LIMB_BITS; }

CU_INLINE bool cu_within_limit(bool within, const cu_context *c) {
  *c->wanted = within || *c->wanted < 0 ? *c->wanted : CU_WANTS_TOO_MUCH_WORK;
  return !cu_has_stopped(c);
}

// Whether there is room for that many numbers of n limbs. It asks for enough to last.
CU_INLINE bool cu_has_room(const cu_context *c, int units, int n) {
  if (!cu_has_stopped(c) && units * (n + 2) > c->end - c->work.scratch) {
    *c->wanted = CU_FUNCTION_SCRATCH(units + CU_SPECIAL_UNITS, n);
  }
  return !cu_has_stopped(c);
}

// For work that will lose about that many bits. The guard bits cover the first few.
CU_OUTLINE cu_context cu_context_losing(const cu_context *outer, double bits) {
  cu_context c = cu_context_looped(outer);
  if (cu_within_limit(cu_working_bits(&c) + (bits > 0 ? bits : 0) <= CU_SPECIAL_BITS_MAX, &c) &&
      bits > 12) {
    c.size += CU_LIMBS_FOR((int)bits - 12);
  }
  // Threads whose numbers are alike in size run together, and their local memory lies together.
  c.size = cu_max(c.size, cu_largest_nearby(c.size <= CU_TABLE_LIMBS ? c.size : 0));
  return c;
}

CU_INLINE cu_context cu_context_at(cu_work work) {
  const cu_context c = {work, 0, NULL, NULL};
  return c;
}

// A zero.
CU_OUTLINE cu_ball cu_take_ball(cu_context *c) {
  if (!cu_has_room(c, 1, c->size)) {
    return cu_ball_of(cu_real_zero(false));
  }
  const cu_ball zero = cu_ball_new(c);
  cu_limbs_zero(zero.mid.limbs, c->size, CU_LOOPED);
  return zero;
}

CU_INLINE cu_ball cu_ball_held(cu_limb *limbs, int n, cu_ball x) {
  const cu_ball held = {{limbs, n, x.mid.negative, x.mid.exp}, x.error};
  cu_limbs_extract(limbs, n, x.mid.limbs, x.mid.size, x.mid.size - n, 0, CU_UNROLLED);
  return held;
}

// r = a ball in registers, which is no shorter.
CU_INLINE void cu_ball_store_held(cu_ball *r, cu_ball held) {
  const cu_real place = r->mid;
  const int n = held.mid.size;
  cu_limb lost = 0;
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    lost |= i < n - place.size ? held.mid.limbs[i] : 0;
  }
  cu_limbs_deposit(place.limbs, place.size, place.size - n, held.mid.limbs, n);
  // Truncation makes the midpoint smaller, and so the relative error larger.
  held.error = lost != 0 ? cu_bound_settled(cu_bound_sum(held.error + 1, cu_ball_rounding(r, 1)))
                         : held.error;
  cu_ball_take_result(r, held);
}

CU_INLINE void cu_held_operation(int n, cu_ball *r, cu_ball_operation operation, cu_ball first,
                                 cu_ball second) {
  cu_limb limbs[3][CU_HELD_LIMBS];
  cu_limb scratch[CU_SQRT_SCRATCH(CU_HELD_LIMBS)];
  const cu_work work = cu_work_unrolled(scratch, NULL);
  const cu_ball a = cu_ball_held(limbs[0], n, first);
  cu_ball result = cu_ball_of(cu_real_at(limbs[2], n));
  if (operation == CU_BALL_SET) {
    cu_real_copy(&result.mid, a.mid, CU_UNROLLED);
    result.error = a.error;
  } else if (operation == CU_BALL_SQRT) {
    cu_ball_sqrt_here(&result, a, work);
  } else {
    const cu_ball b = cu_ball_held(limbs[1], n, second);
    operation == CU_BALL_ADD   ? cu_ball_add_here(&result, a, b, work)
    : operation == CU_BALL_MUL ? cu_ball_mul_here(&result, a, b, false, work)
                               : cu_ball_div_here(&result, a, b, work);
  }
  cu_ball_store_held(r, result);
}

CU_OUTLINE void cu_do_operation(cu_ball *r, cu_ball_operation operation, cu_ball_fields first,
                                cu_ball_fields second, const cu_context *c) {
  const int longest = cu_max(r->mid.size, cu_max(first.size, second.size));
  if (!cu_has_room(c, cu_is_held(longest) ? 0 : 4, longest)) {
    return;
  }
  if (operation == CU_BALL_MUL && cu_max(first.error, second.error) != CU_UNKNOWN &&
      CU_UNLIKELY(cu_max(first.error, second.error) >= -CU_BIT) &&
      (cu_ball_is_zero(cu_ball_from(first)) || cu_ball_is_zero(cu_ball_from(second)))) {
    // The product is zero, though its sign is not known.
    first.error = second.error = CU_EXACT;
  }
  if (!cu_is_held(longest)) {
    cu_ball_looped(r, cu_ball_from(first), operation, cu_ball_from(second), *c);
    return;
  }
  CU_AT_HELD_SIZE(longest, cu_held_operation, r, operation, cu_ball_from(first),
                  cu_ball_from(second));
}

CU_INLINE void cu_do(cu_ball *r, cu_ball a, cu_ball_operation operation, cu_ball b,
                     const cu_context *c) {
  cu_do_operation(r, operation, cu_fields_of(a), cu_fields_of(b), c);
}

CU_INLINE void cu_do_set(cu_ball *r, cu_ball a, const cu_context *c) {
  cu_do(r, a, CU_BALL_SET, a, c);
}
CU_INLINE void cu_do_sqrt(cu_ball *r, cu_ball a, const cu_context *c) {
  cu_do(r, a, CU_BALL_SQRT, a, c);
}

// Defines cu_do_name(r, a, b), and cu_do_name_si for an integer b.
#define CU_DO_BINARY(name, operation, operand)                                             \
  CU_INLINE void cu_do_##name(cu_ball *r, cu_ball a, cu_ball b, const cu_context *c) {     \
    cu_do(r, a, operation, operand, c);                                                    \
  }                                                                                        \
  CU_INLINE void cu_do_##name##_si(cu_ball *r, cu_ball a, cu_i64 b, const cu_context *c) { \
    cu_scalar storage;                                                                     \
    cu_do_##name(r, a, cu_ball_integer(&storage, b), c);                                   \
  }

CU_DO_BINARY(add, CU_BALL_ADD, b)
CU_DO_BINARY(sub, CU_BALL_ADD, cu_ball_negated(b))
CU_DO_BINARY(mul, CU_BALL_MUL, b)
CU_DO_BINARY(div, CU_BALL_DIV, b)

CU_INLINE void cu_do_set_si(cu_ball *r, cu_i64 value, const cu_context *c) {
  cu_scalar storage;
  cu_do_set(r, cu_ball_integer(&storage, value), c);
}

CU_INLINE void cu_do_invert(cu_ball *r, cu_ball a, const cu_context *c) {
  cu_do_div(r, cu_ball_one(), a, c);
}

// r = a^n, where r is not a. The caller sees that the exponent stays moderate.
CU_OUTLINE void cu_do_power(cu_ball *r, cu_ball a, cu_u64 n, const cu_context *c) {
  cu_do_set(r, n == 0 ? cu_ball_one() : a, c);
  for (int bit = cu_u64_bits(n) - 2; bit >= 0; bit--) {
    cu_do_mul(r, *r, *r, c);
    if (n >> bit & 1) {
      cu_do_mul(r, *r, a, c);
    }
  }
}

// Widens r by 2^scale.
CU_OUTLINE void cu_do_widen(cu_ball *r, cu_i64 scale, const cu_context *c) {
  if (!cu_has_stopped(c)) {
    cu_ball_widen(r, 0, scale);
  }
}

// r = a number above, or below, every exponent range.
CU_INLINE void cu_do_leave_range(cu_ball *r, bool above, bool negative, const cu_context *c) {
  cu_do_set(r, cu_ball_scaled(cu_ball_of(cu_real_one(negative)), (above ? 1 : -1) * (1LL << 33)),
            c);
}

CU_INLINE int cu_sign_unless_stopped(cu_ball x, const cu_context *c) {
  return cu_has_stopped(c) ? CU_SIDE_UNKNOWN : cu_ball_sign(x);
}

CU_INLINE bool cu_ball_is_integer(cu_ball x) {
  return cu_ball_is_exact(x) && cu_real_is_integer(x.mid);
}

// --- Estimates, which choose a method and a precision but bound no error.

// |x|, kept between 2^-200 and 2^200.
CU_OUTLINE double cu_rough_size(cu_real x) {
  const cu_u64 code = (cu_u64)(cu_max64(cu_min64(x.exp, 200), -200) + 1023 - CU_LIMB_BITS) << 52;
  double scale;
  memcpy(&scale, &code, sizeof scale);
  return (double)cu_real_top(x) * scale;
}

// log2 |x| for a regular x, to 10^-4.
CU_OUTLINE double cu_rough_log2(cu_real x) {
  const double top = (double)cu_real_top(x) / (double)CU_LIMB_HALF;
  const double t = (top - 1) / (top + 1);
  return (double)(x.exp - 1) +
         2 * CU_LOG2_E * t * (1 + t * t * (1.0 / 3 + t * t * (0.2 + t * t / 7)));
}

CU_INLINE double cu_rough_log2_of(double x) {
  cu_scalar storage;
  return cu_rough_log2(cu_real_from_double(&storage, x));
}

CU_INLINE double cu_lesser(double a, double b) { return a < b ? a : b; }

// The bits that e^x loses if x is about 2^exp; beyond 2^40 it is out of range.
CU_INLINE double cu_lost_by_exp(cu_i64 exp) { return (double)cu_min64(exp, 40); }

// Defines family##_approximate and the driver from family##_enclose(r, arguments, context). There
// is no attempt in registers.
#define CU_DEFINE_SPECIAL_FUNCTION(family, parts)                                                \
  CU_INLINE void family##_approximate(cu_ball *r, cu_arguments x, cu_context c) {                \
    if (c.work.form == CU_LOOPED) {                                                              \
      const cu_context copy = cu_context_losing(&c, 0);                                          \
      family##_enclose(r, &x, &copy);                                                            \
    }                                                                                            \
    for (int part = 0; part < (parts); part++) {                                                 \
      if (c.work.form == CU_UNROLLED || cu_has_stopped(&c) || !cu_real_is_finite(r[part].mid)) { \
        cu_ball_set_unknown(&r[part], c.work.form);                                              \
      }                                                                                          \
    }                                                                                            \
  }                                                                                              \
  CU_DEFINE_FUNCTION(family, parts, CU_SPECIAL_UNITS)

// For a function that no inequality helps to round.
#define CU_DEFINE_NO_SIDE(family)                                                         \
  CU_INLINE int family##_side(cu_real v, int part, const cu_arguments *x, cu_context c) { \
    (void)v, (void)part, (void)x, (void)c;                                                \
    return CU_SIDE_UNKNOWN;                                                               \
  }

#endif
