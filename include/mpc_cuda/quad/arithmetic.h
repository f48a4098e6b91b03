// Arithmetic on cu_quad and cu_cquad, rounded to nearest.
#ifndef MPC_CUDA_QUAD_ARITHMETIC_H
#define MPC_CUDA_QUAD_ARITHMETIC_H

#include "../complex/div.h"
#include "number.h"

typedef enum { CU_QUAD_ADD, CU_QUAD_MUL, CU_QUAD_DIV, CU_QUAD_SQRT, CU_QUAD_FMA } cu_quad_operation;

// *r = the operation on a, b and c, as far as it takes them. `operation` and `any` are constants.
// Unless `any` is set the operands are normal, so that every test for other cases folds away, and
// the result is false if *r is not normal too.
CU_INLINE bool cu_quad_operate(cu_quad *r, cu_quad_operation operation, cu_quad a, cu_quad b,
                               cu_quad c, bool any) {
  cu_quad_limbs first, second, third, storage;
  // The products are short enough to be made in full, so no cold path needs memory.
  cu_limb scratch[CU_FUSED_SCRATCH(CU_QUAD_LIMBS)];
  const cu_work work = cu_work_unrolled(scratch, NULL);
  const cu_real x = any ? cu_quad_view(&first, a) : cu_quad_view_normal(&first, a);
  const cu_real y = any ? cu_quad_view(&second, b) : cu_quad_view_normal(&second, b);
  const cu_real z = any ? cu_quad_view(&third, c) : cu_quad_view_normal(&third, c);
  const cu_format format =
      any ? cu_quad_format(CU_MPFR_RNDN) : cu_format_unbounded(CU_FLT128_MANT_DIG, CU_MPFR_RNDN);
  cu_real result = cu_quad_place(&storage);
  const int ternary = operation == CU_QUAD_ADD    ? cu_real_add(&result, x, y, format, work)
                      : operation == CU_QUAD_MUL  ? cu_real_mul(&result, x, y, format, work)
                      : operation == CU_QUAD_DIV  ? cu_real_div(&result, x, y, format, work)
                      : operation == CU_QUAD_SQRT ? cu_real_sqrt(&result, x, format, work)
                                                  : cu_real_fma(&result, x, y, z, format, work);
  const bool normal = cu_real_is_normal_quad(result);
  *r = any ? cu_quad_of_rounded(result, ternary, CU_MPFR_RNDN) : cu_quad_of_normal(result);
  return normal;
}

// Defines cu_quad_<name>(a, b, c).
#define CU_QUAD_ARITHMETIC(name, operation)                                             \
  CU_OUTLINE cu_quad cu_quad_##name##_any(cu_quad a, cu_quad b, cu_quad c) {            \
    cu_quad r;                                                                          \
    cu_quad_operate(&r, operation, a, b, c, true);                                      \
    return r;                                                                           \
  }                                                                                     \
  CU_INLINE cu_quad cu_quad_##name(cu_quad a, cu_quad b, cu_quad c) {                   \
    cu_quad r;                                                                          \
    const bool normal = cu_quad_operate(&r, operation, a, b, c, false);                 \
    return CU_UNLIKELY(!(normal & cu_isnormalq(a) & cu_isnormalq(b) & cu_isnormalq(c))) \
               ? cu_quad_##name##_any(a, b, c)                                          \
               : r;                                                                     \
  }

CU_QUAD_ARITHMETIC(add, CU_QUAD_ADD)
CU_QUAD_ARITHMETIC(mul, CU_QUAD_MUL)
CU_QUAD_ARITHMETIC(div, CU_QUAD_DIV)
CU_QUAD_ARITHMETIC(sqrt, CU_QUAD_SQRT)
CU_QUAD_ARITHMETIC(fma, CU_QUAD_FMA)

CU_INLINE cu_quad cu_addq(cu_quad a, cu_quad b) { return cu_quad_add(a, b, b); }
CU_INLINE cu_quad cu_subq(cu_quad a, cu_quad b) { return cu_addq(a, cu_negq(b)); }
CU_INLINE cu_quad cu_mulq(cu_quad a, cu_quad b) { return cu_quad_mul(a, b, b); }
CU_INLINE cu_quad cu_divq(cu_quad a, cu_quad b) { return cu_quad_div(a, b, b); }
CU_INLINE cu_quad cu_sqrtq(cu_quad a) { return cu_quad_sqrt(a, a, a); }
CU_INLINE cu_quad cu_fmaq(cu_quad a, cu_quad b, cu_quad c) { return cu_quad_fma(a, b, c); }

CU_INLINE cu_quad cu_crealq(cu_cquad z) { return z.re; }
CU_INLINE cu_quad cu_cimagq(cu_cquad z) { return z.im; }
CU_INLINE cu_cquad cu_conjq(cu_cquad z) { return cu_cmplxq(z.re, cu_negq(z.im)); }
CU_INLINE cu_cquad cu_cnegq(cu_cquad z) { return cu_cmplxq(cu_negq(z.re), cu_negq(z.im)); }

CU_INLINE cu_cquad cu_caddq(cu_cquad a, cu_cquad b) {
  return cu_cmplxq(cu_addq(a.re, b.re), cu_addq(a.im, b.im));
}

CU_INLINE cu_cquad cu_csubq(cu_cquad a, cu_cquad b) { return cu_caddq(a, cu_cnegq(b)); }

CU_INLINE cu_complex cu_cquad_place(cu_cquad_limbs *storage) {
  return cu_complex_of(cu_quad_place(&storage->re), cu_quad_place(&storage->im));
}

CU_INLINE cu_complex_format cu_cquad_format(void) {
  const cu_complex_format format = {cu_quad_format(CU_MPFR_RNDN), cu_quad_format(CU_MPFR_RNDN)};
  return format;
}

CU_INLINE cu_cquad cu_cquad_of_rounded(cu_complex z, int ternary) {
  return cu_cmplxq(cu_quad_of_rounded(z.re, CU_MPC_INEX_RE(ternary), CU_MPFR_RNDN),
                   cu_quad_of_rounded(z.im, CU_MPC_INEX_IM(ternary), CU_MPFR_RNDN));
}

// Defines name(a, b), each of whose parts is rounded once.
#define CU_CQUAD_ARITHMETIC(name, routine, SCRATCH)                                                \
  CU_OUTLINE cu_cquad name(cu_cquad a, cu_cquad b) {                                               \
    cu_cquad_limbs first, second, storage;                                                         \
    cu_limb scratch[SCRATCH(CU_QUAD_LIMBS)];                                                       \
    cu_limb spill[SCRATCH(CU_QUAD_LIMBS) + CU_SPILL_EXTRA(CU_QUAD_LIMBS)];                         \
    const cu_work work = cu_work_unrolled(scratch, spill);                                         \
    cu_complex r = cu_cquad_place(&storage);                                                       \
    const int ternary =                                                                            \
        routine(&r, cu_cquad_view(&first, a), cu_cquad_view(&second, b), cu_cquad_format(), work); \
    return cu_cquad_of_rounded(r, ternary);                                                        \
  }

CU_CQUAD_ARITHMETIC(cu_cmulq, cu_complex_mul, CU_COMPLEX_MUL_SCRATCH)
CU_CQUAD_ARITHMETIC(cu_cdivq, cu_complex_div, CU_COMPLEX_DIV_SCRATCH)

// |z|^2.
CU_OUTLINE cu_quad cu_cnormq(cu_cquad z) {
  cu_cquad_limbs parts;
  cu_quad_limbs storage;
  cu_limb scratch[CU_FUSED_SCRATCH(CU_QUAD_LIMBS)];
  const cu_work work = cu_work_unrolled(scratch, NULL);
  cu_real r = cu_quad_place(&storage);
  const int ternary =
      cu_complex_norm(&r, cu_cquad_view(&parts, z), cu_quad_format(CU_MPFR_RNDN), work);
  return cu_quad_of_rounded(r, ternary, CU_MPFR_RNDN);
}

#endif
