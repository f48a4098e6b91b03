// The operations of which an operand or the result is complex. Both parts round in one mode. A real
// operand has no imaginary part, as in MPC's _fr functions.
#ifndef MPC_CUDA_KERNELS_ON_COMPLEXES_H
#define MPC_CUDA_KERNELS_ON_COMPLEXES_H

#include "functions.h"

#define CU_RE(v) cu_value_part(v, 0)
#define CU_IM(v) cu_value_part(v, 1)

// Applies a real routine to one or two values.
#define CU_APPLY_REAL(name, result, first, second) \
  cu_real_op_##name(result, first, second, first, first, rnd, work)

// Declares x, y and z, the operands as the core sees them.
#define CU_COMPLEX_OPERANDS                                               \
  cu_storage first[2], second[2], third[2];                               \
  [[maybe_unused]] const cu_complex x = cu_value_view_complex(a, first);  \
  [[maybe_unused]] const cu_complex y = cu_value_view_complex(b, second); \
  [[maybe_unused]] const cu_complex z = cu_value_view_complex(c, third)

// Sets r from an expression that rounds to `format` in `out` and yields both ternary values.
#define CU_COMPLEX_ROUNDED(expression)                                                         \
  CU_COMPLEX_OPERANDS;                                                                         \
  cu_storage storage[2];                                                                       \
  cu_complex rounded =                                                                         \
      cu_complex_of(cu_value_place(CU_RE(r), storage), cu_value_place(CU_IM(r), storage + 1)); \
  cu_complex *const out = &rounded;                                                            \
  const cu_complex_format format = {cu_type_format(r.type, rnd), cu_type_format(r.type, rnd)}; \
  const int ternary = expression;                                                              \
  cu_value_finish(CU_RE(r), rounded.re, CU_MPC_INEX_RE(ternary), rnd);                         \
  cu_value_finish(CU_IM(r), rounded.im, CU_MPC_INEX_IM(ternary), rnd)

CU_ROUTINE(cu_complex_op_copy) {
  CU_COMPLEX_OPERANDS;
  if (r.type.kind == CU_TYPE_BIT) {
    cu_value_set_integer(r, !cu_complex_is_zero(x));
  } else if (cu_type_is_complex(a.type)) {
    CU_APPLY_REAL(copy, CU_RE(r), CU_RE(a), CU_RE(a));
    CU_APPLY_REAL(copy, CU_IM(r), CU_IM(a), CU_IM(a));
  } else {
    CU_APPLY_REAL(copy, CU_RE(r), a, a);
    cu_value_set(CU_IM(r), x.im, rnd, work.form);
  }
}

CU_ROUTINE(cu_complex_op_where) {
  if (cu_value_bits(a, 0) != 0) {
    cu_complex_op_copy(r, b, b, b, b, rnd, work);
  } else {
    cu_complex_op_copy(r, c, c, c, c, rnd, work);
  }
}

CU_ROUTINE(cu_complex_op_complex) {
  CU_APPLY_REAL(copy, CU_RE(r), a, a);
  CU_APPLY_REAL(copy, CU_IM(r), b, b);
}

CU_INLINE void cu_value_set_parts(cu_value r, cu_real re, cu_real im, cu_mpfr_rnd_t rnd,
                                  cu_form form) {
  cu_value_set(CU_RE(r), re, rnd, form);
  cu_value_set(CU_IM(r), im, rnd, form);
}

CU_ROUTINE(cu_complex_op_neg) {
  CU_COMPLEX_OPERANDS;
  cu_value_set_parts(r, cu_real_negated(x.re), cu_real_negated(x.im), rnd, work.form);
}

CU_ROUTINE(cu_complex_op_conj) {
  CU_COMPLEX_OPERANDS;
  cu_value_set_parts(r, x.re, cu_real_negated(x.im), rnd, work.form);
}

CU_ROUTINE(cu_complex_op_proj) {
  CU_COMPLEX_OPERANDS;
  if (cu_complex_is_inf(x)) {
    cu_value_set_parts(r, cu_real_inf(false), cu_real_zero(x.im.negative), rnd, work.form);
  } else {
    cu_complex_op_copy(r, a, a, a, a, rnd, work);
  }
}

// `alone` is what becomes of b's imaginary part if a has none.
#define CU_COMPLEX_SUM_ROUTINE(name, alone)                         \
  CU_ROUTINE(cu_complex_op_##name) {                                \
    CU_APPLY_REAL(name, CU_RE(r), CU_RE(a), CU_RE(b));              \
    if (cu_type_is_complex(a.type) && cu_type_is_complex(b.type)) { \
      CU_APPLY_REAL(name, CU_IM(r), CU_IM(a), CU_IM(b));            \
    } else if (cu_type_is_complex(b.type)) {                        \
      CU_APPLY_REAL(alone, CU_IM(r), CU_IM(b), CU_IM(b));           \
    } else {                                                        \
      CU_COMPLEX_OPERANDS;                                          \
      cu_value_set(CU_IM(r), x.im, rnd, work.form);                 \
    }                                                               \
  }

CU_COMPLEX_SUM_ROUTINE(add, copy)
CU_COMPLEX_SUM_ROUTINE(sub, neg)

CU_ROUTINE(cu_complex_op_mul) {
  if (cu_type_is_complex(a.type) == cu_type_is_complex(b.type)) {
    CU_COMPLEX_ROUNDED(cu_complex_mul(out, x, y, format, work));
  } else {
    CU_APPLY_REAL(mul, CU_RE(r), CU_RE(a), CU_RE(b));
    CU_APPLY_REAL(mul, CU_IM(r), cu_value_part(a, cu_type_is_complex(a.type)),
                  cu_value_part(b, cu_type_is_complex(b.type)));
  }
}

CU_ROUTINE(cu_complex_op_div) {
  if (cu_type_is_complex(a.type) && !cu_type_is_complex(b.type)) {
    CU_APPLY_REAL(div, CU_RE(r), CU_RE(a), b);
    CU_APPLY_REAL(div, CU_IM(r), CU_IM(a), b);
  } else {
    CU_COMPLEX_ROUNDED(cu_type_is_complex(a.type)
                           ? cu_complex_div(out, x, y, format, work)
                           : cu_complex_real_div(out, x.re, y, format, work));
  }
}

// Of the parts of a complex a.
CU_ROUTINE(cu_complex_op_abs) { CU_APPLY_REAL(hypot, r, CU_RE(a), CU_IM(a)); }
CU_ROUTINE(cu_complex_op_arg) { CU_APPLY_REAL(atan2, r, CU_IM(a), CU_RE(a)); }

CU_ROUTINE(cu_complex_op_norm) {
  b = CU_IM(a);
  a = c = d = CU_RE(a);
  CU_ROUNDED(cu_complex_norm(out, cu_complex_of(x, y), format, work));
}

CU_INLINE cu_complex cu_complex_spill(cu_complex z, cu_work *cold, cu_form form) {
  const cu_real re = cu_real_spill(z.re, cold, form);
  return cu_complex_of(re, cu_real_spill(z.im, cold, form));
}

// Defines name(out, z, w, variant, format, work), as CU_REAL_FAMILY does for a real function.
#define CU_COMPLEX_FAMILY_AS(name, family, evaluator)                                              \
  CU_ELEMENT int name(cu_complex *out, cu_complex z, cu_complex w, int variant,                    \
                      cu_complex_format format, cu_work work) {                                    \
    const bool attempts = CU_ATTEMPTS(family, work) &&                                             \
                          cu_max(CU_WORKING_LIMBS(format.re.prec),                                 \
                                 cu_max(z.re.size, w.re.size)) <= CU_COMPLEX_ATTEMPT_LIMBS;        \
    if (attempts && cu_arguments_are_plain(z.re, z.im, w.re, w.im, variant)) {                     \
      cu_ball balls[2];                                                                            \
      const cu_context context = cu_attempt_context(balls, format.re, work);                       \
      const int re = (variant & CU_SWAP_RESULT) != 0;                                              \
      family##_approximate(balls, cu_arguments_of(z.re, z.im, w.re, w.im, variant, 0), context);   \
      if (cu_ball_decides(balls[0], format.re, CU_UNROLLED) &&                                     \
          cu_ball_decides(balls[1], format.im, CU_UNROLLED)) {                                     \
        return cu_complex_ternary(                                                                 \
            cu_real_round(&out->re, balls[re].mid, 0, format.re, CU_UNROLLED),                     \
            cu_real_round(&out->im, balls[1 - re].mid, 0, format.im, CU_UNROLLED));                \
      }                                                                                            \
    }                                                                                              \
    cu_work cold = cu_work_cold(work);                                                             \
    const cu_complex cold_z = cu_complex_spill(z, &cold, work.form);                               \
    const cu_complex cold_w = cu_complex_spill(w, &cold, work.form);                               \
    const cu_real cold_re = cu_real_spill_result(out->re, &cold, work.form);                       \
    cu_complex cold_out = cu_complex_of(cold_re, cu_real_spill_result(out->im, &cold, work.form)); \
    if (attempts) {                                                                                \
      CU_SAVE_REGISTERS_FOR(evaluator##_looped);                                                   \
    }                                                                                              \
    const int ternary = evaluator##_looped(                                                        \
        &cold_out, cold_z, cold_w, variant, 0, format,                                             \
        cu_loan_of(cold, evaluator##_units, cu_max(out->re.size, cu_max(z.re.size, w.re.size))));  \
    cu_real_unspill(&out->re, cold_out.re, work.form);                                             \
    return cu_back_from_cold(&out->im, &cold_out.im, ternary, work.form);                          \
  }
#define CU_COMPLEX_FAMILY(family) CU_COMPLEX_FAMILY_AS(family##_in, family, family)

CU_COMPLEX_FAMILY(cu_complex_sqrt)
CU_COMPLEX_FAMILY(cu_complex_cbrt)
CU_COMPLEX_FAMILY(cu_complex_exp)
CU_COMPLEX_FAMILY(cu_complex_log)
CU_COMPLEX_FAMILY(cu_complex_trig)
CU_COMPLEX_FAMILY(cu_complex_arc)
CU_COMPLEX_FAMILY(cu_complex_atanh)
CU_COMPLEX_FAMILY_AS(cu_signed_power_in, cu_complex_power, cu_signed_power)
CU_COMPLEX_FAMILY_AS(cu_exp_of_base_in, cu_complex_exp, cu_exp_of_base)

CU_INLINE cu_complex cu_complex_negated(cu_complex z) {
  return cu_complex_of(cu_real_negated(z.re), cu_real_negated(z.im));
}

CU_INLINE bool cu_complexes_equal(cu_complex x, cu_complex y, cu_form form) {
  return cu_real_relates(x.re, CU_EQUAL, y.re, form) && cu_real_relates(x.im, CU_EQUAL, y.im, form);
}

// clang-format off

// X(name): those above.
#define CU_WRITTEN_COMPLEX_ROUTINES(X) \
  X(copy) X(where) X(complex) X(neg) X(conj) X(proj) X(add) X(sub) X(mul) X(div) X(abs) X(arg) X(norm)

// X(name, expression)
#define CU_COMPLEX_ROUNDED_ROUTINES(X) \
  X(sqr, cu_complex_sqr(out, x, format, work)) \
  X(inv, cu_complex_real_div(out, cu_real_from_u64(&storage->scalar, 1), x, format, work)) \
  X(fma, cu_complex_fma(out, x, y, z, format, work)) \
  X(fms, cu_complex_fma(out, x, y, cu_complex_negated(z), format, work)) \
  X(pow, cu_signed_power_in(out, x, y, 0, format, work)) \
  X(exp2, cu_exp_of_base_in(out, x, x, CU_BASE_2, format, work)) \
  X(exp10, cu_exp_of_base_in(out, x, x, CU_BASE_10, format, work))

// X(name, condition)
#define CU_COMPLEX_PREDICATES(X) \
  X(equal, cu_complexes_equal(x, y, work.form)) X(not_equal, !cu_complexes_equal(x, y, work.form)) \
  X(is_nan, cu_real_unordered(x.re, x.im)) X(is_inf, cu_complex_is_inf(x)) \
  X(is_finite, cu_complex_is_finite(x))

// clang-format on

#define CU_COMPLEX_ROUNDED_ROUTINE(name, expression) \
  CU_ROUTINE(cu_complex_op_##name) { CU_COMPLEX_ROUNDED(expression); }
#define CU_COMPLEX_FUNCTION_ROUTINE(name, family, variant, count) \
  CU_COMPLEX_ROUNDED_ROUTINE(name, family##_in(out, x, x, variant, format, work))
#define CU_COMPLEX_PREDICATE(name, condition) \
  CU_ROUTINE(cu_complex_op_##name) {          \
    CU_COMPLEX_OPERANDS;                      \
    cu_value_set_integer(r, condition);       \
  }

CU_COMPLEX_ROUNDED_ROUTINES(CU_COMPLEX_ROUNDED_ROUTINE)
CU_COMPLEX_FUNCTIONS(CU_COMPLEX_FUNCTION_ROUTINE)
CU_COMPLEX_PREDICATES(CU_COMPLEX_PREDICATE)

#endif
