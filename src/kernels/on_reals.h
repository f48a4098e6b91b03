// Arithmetic and predicates on real operands. Each operand is taken exactly, whatever its type.
#ifndef MPC_CUDA_KERNELS_ON_REALS_H
#define MPC_CUDA_KERNELS_ON_REALS_H

#include "mpc_cuda/random/deviate.h"
#include "mpc_cuda/real/hypot.h"
#include "mpc_cuda/real/remainder.h"
#include "program.h"

#ifndef __CUDA_ARCH__
#include <math.h>
#endif

// Declares x, y, z and w, the operands as the core sees them.
#define CU_REAL_OPERANDS                                        \
  cu_storage first, second, third, fourth;                      \
  [[maybe_unused]] const cu_real x = cu_value_view(a, &first);  \
  [[maybe_unused]] const cu_real y = cu_value_view(b, &second); \
  [[maybe_unused]] const cu_real z = cu_value_view(c, &third);  \
  [[maybe_unused]] const cu_real w = cu_value_view(d, &fourth)

// Sets r from an expression that rounds to `format` in `out` and yields the ternary value.
#define CU_ROUNDED(expression)                          \
  CU_REAL_OPERANDS;                                     \
  cu_storage storage;                                   \
  cu_real rounded = cu_value_place(r, &storage);        \
  cu_real *const out = &rounded;                        \
  const cu_format format = cu_type_format(r.type, rnd); \
  const int ternary = expression;                       \
  cu_value_finish(r, rounded, ternary, rnd)

// An integer zero has no sign to give to a sum.
CU_INLINE cu_real cu_term_of_value(cu_real x, cu_value a, cu_real other) {
  return cu_type_is_integer(a.type) ? cu_real_integer_term(x, other) : x;
}

CU_INLINE int cu_sum_of_values(cu_real *out, cu_real x, cu_real y, cu_value a, cu_value b,
                               cu_format format, cu_work work) {
  return cu_real_add(out, cu_term_of_value(x, a, y), cu_term_of_value(y, b, x), format, work);
}

// The processor's own operations round as the core does. Only their NaNs differ between processors.
CU_INLINE bool cu_hardware_serves(cu_value r, cu_value a, cu_value b, cu_value c,
                                  cu_mpfr_rnd_t rnd) {
  const cu_type_kind kind = r.type.kind;
  return (kind == CU_TYPE_FLOAT32 || kind == CU_TYPE_FLOAT64) && cu_rounds_to_nearest(rnd) &&
         a.type.kind == kind && b.type.kind == kind && c.type.kind == kind;
}

// Sets r from an expression in x, y and z of a machine type, with the NaN that the core would give.
#define CU_ON_HARDWARE(machine, word, quiet_nan, expression)                    \
  {                                                                             \
    const word bits[3] = {(word)cu_value_bits(a, 0), (word)cu_value_bits(b, 0), \
                          (word)cu_value_bits(c, 0)};                           \
    machine x, y, z;                                                            \
    memcpy(&x, bits, sizeof x);                                                 \
    memcpy(&y, bits + 1, sizeof y);                                             \
    memcpy(&z, bits + 2, sizeof z);                                             \
    const machine value = expression;                                           \
    word result;                                                                \
    memcpy(&result, &value, sizeof value);                                      \
    cu_value_set_bits(r, 0, value == value ? result : quiet_nan);               \
  }

#define CU_HARDWARE_ROUTINE(name, on_float, on_double, expression) \
  CU_ROUTINE(cu_real_op_##name) {                                  \
    if (!cu_hardware_serves(r, a, b, c, rnd)) {                    \
      CU_ROUNDED(expression);                                      \
    } else if (r.type.kind == CU_TYPE_FLOAT32) {                   \
      CU_ON_HARDWARE(float, cu_u32, 0x1FFU << 22, on_float)        \
    } else {                                                       \
      CU_ON_HARDWARE(double, cu_u64, 0xFFFULL << 51, on_double)    \
    }                                                              \
  }

// A NaN may win, as in NumPy's minimum and maximum.
CU_INLINE int cu_real_set_extreme(cu_real *out, cu_real x, cu_real y, bool greater, bool nan_wins,
                                  cu_format format, cu_form form) {
  if (nan_wins && cu_real_unordered(x, y)) {
    return cu_real_set_nan(out, form);
  }
  if (cu_real_is_extreme(x, y, greater, form)) {
    return cu_real_set(out, x, format, form);
  }
  return cu_real_set(out, y, format, form);
}

CU_INLINE int cu_real_set_sign(cu_real *out, cu_real x, cu_form form) {
  const bool unit = cu_real_sign(x) != 0;
  cu_real_set_kind(out, unit ? CU_LIMB_HALF : cu_real_top(x), unit && x.negative, form);
  out->exp = unit;
  return 0;
}

// The step must reach the next subnormal, so it is followed by a rounding in its direction.
CU_INLINE int cu_real_set_next(cu_real *out, cu_real x, cu_real target, cu_dtype type,
                               cu_format format, cu_work work) {
  const int order = cu_real_compare(x, target, work.form);
  cu_real_next_toward(out, x, target, format, work);
  format.rnd = order < 0 ? CU_MPFR_RNDU : CU_MPFR_RNDD;
  if (!cu_type_has_planes(type)) {
    cu_real_subnormalize(out, 0, format, work.form);
  }
  return 0;
}

// The largest integer of the format that is at most x / y, with Python's answers for infinities.
CU_INLINE int cu_real_floor_quotient(cu_real *out, cu_real x, cu_real y, cu_format format,
                                     cu_work work) {
  cu_real quotient = cu_real_take(&work, out->size);
  cu_real_div(&quotient, x, y, cu_format_unbounded(format.prec, CU_MPFR_RNDD), work);
  if (cu_real_is_inf(x) && !cu_real_is_zero(y)) {
    cu_real_set_nan(&quotient, work.form);
  } else if (cu_real_is_inf(y) && cu_real_is_regular(x) && quotient.negative) {
    quotient.limbs[quotient.size - 1] = CU_LIMB_HALF;
    quotient.exp = 0;
  }
  return cu_real_set_whole(out, quotient, CU_MPFR_RNDD, 0, format, work);
}

// What follows runs looped, so in unrolled code the operands and the result move to `cold`.
#define CU_GO_COLD                                                            \
  cu_work cold = cu_work_cold(work);                                          \
  [[maybe_unused]] const cu_real cold_x = cu_real_spill(x, &cold, work.form); \
  [[maybe_unused]] const cu_real cold_y = cu_real_spill(y, &cold, work.form); \
  cu_real cold_out = cu_real_spill_result(*out, &cold, work.form)

CU_INLINE int cu_back_from_cold(cu_real *out, const cu_real *cold_out, int ternary, cu_form form) {
  cu_real_unspill(out, *cold_out, form);
  return ternary;
}

// The remainder of a quotient that is rounded in the direction `whole`: toward zero, to nearest or
// down. The last is the first, plus y if their signs differ.
CU_INLINE int cu_real_set_rest(cu_real *out, cu_real x, cu_real y, cu_mpfr_rnd_t whole,
                               cu_format format, cu_work work) {
  CU_GO_COLD;
  cu_real rest = cu_real_take(&cold, cu_max(x.size, y.size));
  cu_i64 quotient;
  cu_real_remainder(&rest, &quotient, cold_x, cold_y, whole == CU_MPFR_RNDN,
                    cu_format_unbounded(rest.size * CU_LIMB_BITS, CU_MPFR_RNDN), cold.scratch);
  const bool follows = whole == CU_MPFR_RNDD;
  const int ternary =
      follows && cu_real_sign(rest) * cu_real_sign(y) < 0
          ? cu_real_add(&cold_out, rest, cold_y, format, cold)
          : cu_real_set(&cold_out, cu_real_with_sign(rest, follows ? y.negative : rest.negative),
                        format, CU_LOOPED);
  return cu_back_from_cold(out, &cold_out, ternary, work.form);
}

CU_INLINE int cu_real_set_length(cu_real *out, cu_real x, cu_real y, cu_real z, cu_format format,
                                 cu_work work) {
  CU_GO_COLD;
  const cu_real cold_z = cu_real_spill(z, &cold, work.form);
  return cu_back_from_cold(out, &cold_out,
                           cu_real_hypot3(&cold_out, cold_x, cold_y, cold_z, format, cold.scratch),
                           work.form);
}

// The first sample of a stream of a seed.
CU_INLINE int cu_real_set_sample(cu_real *out, cu_value seed, cu_value stream, bool normal,
                                 cu_format format, cu_work work) {
  cu_draw state = {cu_value_bits(seed, 0), cu_value_bits(stream, 0), 0};
  cu_work cold = cu_work_cold(work);
  cu_real sample = cu_real_spill_result(*out, &cold, work.form);
  const int ternary =
      cu_real_set_deviate(&sample, normal ? cu_normal_deviate(&state) : cu_uniform_deviate(&state),
                          format, cold.scratch);
  return cu_back_from_cold(out, &sample, ternary, work.form);
}

// clang-format off

// X(name, on floats, on doubles, in the core)
#define CU_HARDWARE_ROUTINES(X) \
  X(add, x + y, x + y, cu_sum_of_values(out, x, y, a, b, format, work)) \
  X(sub, x - y, x - y, cu_sum_of_values(out, x, cu_real_negated(y), a, b, format, work)) \
  X(mul, x * y, x * y, cu_real_mul(out, x, y, format, work)) \
  X(sqr, x * x, x * x, cu_real_sqr(out, x, format, work)) \
  X(norm, x * x, x * x, cu_real_sqr(out, x, format, work)) \
  X(div, x / y, x / y, cu_real_div(out, x, y, format, work)) \
  X(inv, 1 / x, 1 / x, cu_real_div(out, cu_real_from_u64(&storage.scalar, 1), x, format, work)) \
  X(sqrt, sqrtf(x), sqrt(x), cu_real_sqrt(out, x, format, work)) \
  X(fma, fmaf(x, y, z), fma(x, y, z), cu_real_fma(out, x, y, z, format, work)) \
  X(fms, fmaf(x, y, -z), fma(x, y, -z), cu_real_fma(out, x, y, cu_real_negated(z), format, work))

// X(name, expression)
#define CU_ROUNDED_ROUTINES(X) \
  X(neg, cu_real_set(out, cu_real_negated(x), format, work.form)) \
  X(abs, cu_real_set(out, cu_real_abs(x), format, work.form)) \
  X(conj, cu_real_set(out, x, format, work.form)) \
  X(proj, cu_real_set(out, cu_real_with_sign(x, x.negative && !cu_real_is_inf(x)), format, work.form)) \
  X(sign, ((void)format, cu_real_set_sign(out, x, work.form))) \
  X(copysign, cu_real_set(out, cu_real_with_sign(x, y.negative), format, work.form)) \
  X(ldexp, cu_real_set(out, cu_real_scaled(x, cu_real_to_i64(y, CU_SCALE_MAX, rnd)), format, work.form)) \
  X(logb, cu_real_set(out, cu_real_logb(&storage.scalar, x), format, work.form)) \
  X(min, cu_real_set_extreme(out, x, y, false, true, format, work.form)) \
  X(max, cu_real_set_extreme(out, x, y, true, true, format, work.form)) \
  X(fmin, cu_real_set_extreme(out, x, y, false, false, format, work.form)) \
  X(fmax, cu_real_set_extreme(out, x, y, true, false, format, work.form)) \
  X(dim, cu_real_dim(out, x, y, format, work)) \
  X(nextafter, cu_real_set_next(out, x, y, r.type, format, work)) \
  X(floor_div, cu_real_floor_quotient(out, x, y, format, work)) \
  X(frac, cu_real_fraction(out, x, format, work)) \
  X(fmma, cu_real_fmma(out, x, y, z, w, format, work)) \
  X(fmms, cu_real_fmma(out, x, y, cu_real_negated(z), w, format, work)) \
  X(fmod, cu_real_set_rest(out, x, y, CU_MPFR_RNDZ, format, work)) \
  X(remainder, cu_real_set_rest(out, x, y, CU_MPFR_RNDN, format, work)) \
  X(mod, cu_real_set_rest(out, x, y, CU_MPFR_RNDD, format, work)) \
  X(hypot3, cu_real_set_length(out, x, y, z, format, work)) \
  X(uniform, cu_real_set_sample(out, a, b, false, format, work)) \
  X(normal, cu_real_set_sample(out, a, b, true, format, work))

// X(name, condition)
#define CU_REAL_PREDICATES(X) \
  X(equal, cu_real_relates(x, CU_EQUAL, y, work.form)) \
  X(not_equal, !cu_real_relates(x, CU_EQUAL, y, work.form)) \
  X(less, cu_real_relates(x, CU_LESS, y, work.form)) \
  X(less_equal, cu_real_relates(x, CU_LESS | CU_EQUAL, y, work.form)) \
  X(greater, cu_real_relates(x, CU_GREATER, y, work.form)) \
  X(greater_equal, cu_real_relates(x, CU_GREATER | CU_EQUAL, y, work.form)) \
  X(is_nan, cu_real_is_nan(x)) X(is_inf, cu_real_is_inf(x)) X(is_finite, cu_real_is_finite(x)) \
  X(is_integer, cu_real_is_integer(x)) X(is_negative, x.negative)

// clang-format on

#define CU_ROUNDED_ROUTINE(name, expression) \
  CU_ROUTINE(cu_real_op_##name) { CU_ROUNDED(expression); }
#define CU_INTEGER_PART_ROUTINE(name, direction, tie) \
  CU_ROUNDED_ROUTINE(name, cu_real_set_whole(out, x, direction, tie, format, work))
#define CU_REAL_PREDICATE(name, condition) \
  CU_ROUTINE(cu_real_op_##name) {          \
    CU_REAL_OPERANDS;                      \
    cu_value_set_integer(r, condition);    \
  }

CU_HARDWARE_ROUTINES(CU_HARDWARE_ROUTINE)
CU_ROUNDED_ROUTINES(CU_ROUNDED_ROUTINE)
CU_INTEGER_PARTS(CU_INTEGER_PART_ROUTINE)
CU_REAL_PREDICATES(CU_REAL_PREDICATE)

CU_ROUTINE(cu_real_op_copy) {
  if (cu_types_equal(r.type, a.type)) {
    cu_value_move(r, a, work.form);
    return;
  }
  cu_storage storage;
  cu_value_set(r, cu_value_view(a, &storage), rnd, work.form);
  if (r.type.kind == CU_TYPE_PARTIAL_SUM) {
    cu_value_head(r)[1] = 0;
  }
}

CU_ROUTINE(cu_real_op_where) {
  if (cu_value_bits(a, 0) != 0) {
    cu_real_op_copy(r, b, b, b, b, rnd, work);
  } else {
    cu_real_op_copy(r, c, c, c, c, rnd, work);
  }
}

#endif
