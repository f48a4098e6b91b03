// The elementary functions as steps. A result may be an operand. Each gets a fresh copy of the
// context, since the compiler forgets the form of one whose address was taken.
#ifndef MPC_CUDA_SPECIAL_ELEMENTARY_H
#define MPC_CUDA_SPECIAL_ELEMENTARY_H

#include "../function/log.h"
#include "../function/trig.h"
#include "../real/integer.h"
#include "steps.h"

// `units` is what the function's family asks of the driver.
CU_INLINE bool cu_has_room_for_function(const cu_context *c, int units, cu_ball x) {
  return cu_has_room(c, units + 2 + (c->size > CU_TABLE_LIMBS ? 2 * CU_EXTRA_UNITS : 0),
                     cu_max(c->size, x.mid.size));
}

CU_OUTLINE void cu_do_pi(cu_ball *r, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  if (cu_has_room(&c, c.size > CU_CONSTANT_LIMBS ? 12 : 0, c.size)) {
    const cu_ball pi = cu_ball_constant(CU_PI, &c);
    cu_do_set(r, pi, &c);
  }
}

// Defines cu_do_name(r, x), which first tries in registers if it can.
#define CU_DO_FUNCTION(name, units, argument)                                                     \
  CU_INLINE bool cu_held_##name##_at(int n, cu_ball *r, cu_ball x) {                              \
    cu_limb registers[CU_FUNCTION_SCRATCH(CU_MOST_UNITS, CU_HELD_LIMBS)];                         \
    cu_context c = {cu_work_unrolled(registers, NULL), n, NULL, NULL};                            \
    const cu_ball held = cu_ball_held(cu_work_take(&c.work, n), n, x);                            \
    cu_ball value = cu_ball_new(&c);                                                              \
    cu_ball_##name(&value, held, CU_BASE_E, c);                                                   \
    if (cu_ball_is_sharp(value)) {                                                                \
      cu_ball_store_held(r, value);                                                               \
    }                                                                                             \
    return cu_ball_is_sharp(value);                                                               \
  }                                                                                               \
  CU_OUTLINE bool cu_held_##name(cu_ball *r, cu_ball_fields x) {                                  \
    return CU_AT_HELD_SIZE(cu_max(r->mid.size, x.size), cu_held_##name##_at, r, cu_ball_from(x)); \
  }                                                                                               \
  CU_OUTLINE void cu_do_##name(cu_ball *r, cu_ball x, const cu_context *outer) {                  \
    cu_context c = cu_context_looped(outer);                                                      \
    x = argument;                                                                                 \
    if (cu_has_room_for_function(&c, units, x) &&                                                 \
        !(cu_is_held(cu_max(r->mid.size, x.mid.size)) && cu_ball_is_sharp(x) &&                   \
          cu_held_##name(r, cu_fields_of(x)))) {                                                  \
      cu_ball value = cu_ball_new(&c);                                                            \
      cu_ball_##name(&value, x, CU_BASE_E, cu_context_looped(&c));                                \
      cu_do_set(r, value, &c);                                                                    \
    }                                                                                             \
  }

CU_DO_FUNCTION(exp, 7, x)
CU_DO_FUNCTION(log, 9, cu_ball_abs(x))

// r[0] + i r[1] = e^(ix).
CU_OUTLINE void cu_do_turn(cu_ball *r, cu_ball x, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  if (cu_has_room_for_function(&c, 11, x)) {
    cu_triangle t;
    cu_triangle_take(&t, &c);
    cu_triangle_circular(&t, x, cu_context_looped(&c));
    cu_do_div(&r[0], t.cosine, t.common, &c);
    cu_do_div(&r[1], t.sine, t.common, &c);
  }
}

// r[0] + i r[1] = e^(i pi x). The sine keeps its relative accuracy near the integers.
CU_OUTLINE void cu_do_half_turns(cu_ball *r, cu_ball x, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_ball angle = cu_take_ball(&c);
  if (cu_has_room(&c, 1, x.mid.size)) {
    int ternary;
    const cu_real whole =
        cu_real_multiple(x.mid, 0, CU_MPFR_RNDN, 0, &ternary, cu_work_looped(c.work.scratch));
    const bool odd = cu_real_is_odd(whole);
    cu_work_take(&c.work, whole.size);
    cu_do_sub(&angle, x, cu_ball_of(whole), &c);
    cu_do_pi(&r[0], &c);
    cu_do_mul(&angle, angle, r[0], &c);
    cu_do_turn(r, angle, &c);
    r[0].mid.negative ^= odd;
    r[1].mid.negative ^= odd;
  }
}

// r = a b for complex numbers, each two balls.
CU_OUTLINE void cu_do_complex_mul(cu_ball *r, const cu_ball *a, const cu_ball *b,
                                  const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_ball products[4];
  for (int i = 0; i < 4; i++) {
    products[i] = cu_take_ball(&c);
    cu_do_mul(&products[i], a[i / 2], b[i % 2], &c);
  }
  cu_do_sub(&r[0], products[0], products[3], &c);
  cu_do_add(&r[1], products[1], products[2], &c);
}

#endif
