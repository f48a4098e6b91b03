// Complex products: each part is one fused sum of real products.
#ifndef MPC_CUDA_COMPLEX_MUL_H
#define MPC_CUDA_COMPLEX_MUL_H

#include "../real/fused.h"
#include "number.h"

#define CU_COMPLEX_MUL_SCRATCH(n) CU_FUSED_SCRATCH(n)

// The direction of z, each part -1, 0 or 1. Of an infinite z only the infinite parts count.
typedef struct {
  int re, im;
} cu_direction;

CU_INLINE cu_direction cu_complex_direction(cu_complex z) {
  const bool infinite = cu_complex_is_inf(z);
  const cu_direction direction = {infinite && !cu_real_is_inf(z.re) ? 0 : cu_real_sign(z.re),
                                  infinite && !cu_real_is_inf(z.im) ? 0 : cu_real_sign(z.im)};
  return direction;
}

// The class of sign * infinity.
CU_INLINE int cu_infinity_class(int sign) {
  return sign > 0 ? CU_TERM_PLUS_INF : sign < 0 ? CU_TERM_MINUS_INF : CU_TERM_NAN;
}

typedef struct {
  int re, im;
} cu_complex_class;

// The classes of the parts of a * b, where a factor is not finite. If the textbook formula gives
// two NaNs, Annex G recovers an infinity from the factors' directions.
CU_INLINE cu_complex_class cu_complex_product_class(cu_complex a, cu_complex b) {
  cu_complex_class product = {
      cu_product_class(a.re, b.re) | cu_product_class(cu_real_negated(a.im), b.im),
      cu_product_class(a.re, b.im) | cu_product_class(a.im, b.re)};
  // MPC lets an infinite real part outweigh a finite imaginary part here.
  if (cu_real_is_inf(a.re) && cu_real_is_regular(a.im) && cu_real_is_inf(b.re)) {
    product.im = cu_product_class(a.re, b.im);
  }
  if ((product.re & product.im) == CU_TERM_NAN && (cu_complex_is_inf(a) || cu_complex_is_inf(b))) {
    const cu_direction x = cu_complex_direction(a);
    const cu_direction y = cu_complex_direction(b);
    product.re = cu_infinity_class(x.re * y.re - x.im * y.im);
    product.im = cu_infinity_class(x.re * y.im + x.im * y.re);
  }
  return product;
}

CU_INLINE int cu_complex_set_class(cu_complex *r, cu_complex_class parts, cu_form form) {
  cu_real_set_class(&r->re, parts.re, form);
  return cu_real_set_class(&r->im, parts.im, form);
}

CU_INLINE int cu_complex_mul_part(cu_complex *r, bool imaginary, cu_complex a, cu_complex b,
                                  cu_complex_format formats, cu_work work) {
  cu_format format = formats.re;
  if (imaginary) {
    format.prec = formats.im.prec;
    format.rnd = formats.im.rnd;
  }
  cu_real part = cu_real_pick(imaginary, r->im, r->re);
  const int ternary =
      cu_real_fmma(&part, a.re, cu_real_pick(imaginary, b.im, b.re), a.im,
                   cu_real_pick(imaginary, b.re, cu_real_negated(b.im)), format, work);
  // Rounding down, MPC makes every exact zero negative, even a sum of two positive zeros.
  cu_real_sign_exact_zero(&part, ternary, part.negative || format.rnd == CU_MPFR_RNDD);
  r->re = cu_real_pick(imaginary, r->re, part);
  r->im = cu_real_pick(imaginary, part, r->im);
  return CU_MPC_INEX_POS(ternary) << (imaginary ? 2 : 0);
}

CU_INLINE int cu_complex_mul(cu_complex *r, cu_complex a, cu_complex b, cu_complex_format format,
                             cu_work work) {
  if (CU_UNLIKELY(!cu_complex_is_finite(a) || !cu_complex_is_finite(b))) {
    return cu_complex_set_class(r, cu_complex_product_class(a, b), work.form);
  }
  if (work.form == CU_UNROLLED && a.re.size + b.re.size <= CU_LIMBS_FOR(2048)) {
    const int re = cu_complex_mul_part(r, false, a, b, format, work);
    return re | cu_complex_mul_part(r, true, a, b, format, work);
  }
  // The operands are in memory, so one copy of the code can serve both parts.
  int ternary = 0;
  CU_NO_UNROLL
  for (int part = 0; part < 2; part++) {
    ternary |= cu_complex_mul_part(r, part != 0, a, b, format, work);
  }
  return ternary;
}

CU_INLINE int cu_complex_sqr(cu_complex *r, cu_complex a, cu_complex_format format, cu_work work) {
  const int re = cu_real_add_squares(&r->re, a.re, a.im, true, format.re, work);
  cu_real_sign_exact_zero(&r->re, re, false);
  return cu_complex_ternary(re,
                            cu_real_mul(&r->im, cu_real_scaled(a.re, 1), a.im, format.im, work));
}

// r = a * b + c.
CU_INLINE int cu_complex_fma(cu_complex *r, cu_complex a, cu_complex b, cu_complex c,
                             cu_complex_format format, cu_work work) {
  const int re =
      cu_real_fmma_add(&r->re, a.re, b.re, cu_real_negated(a.im), b.im, c.re, format.re, work);
  return cu_complex_ternary(
      re, cu_real_fmma_add(&r->im, a.re, b.im, a.im, b.re, c.im, format.im, work));
}

// r = |a|^2.
CU_INLINE int cu_complex_norm(cu_real *r, cu_complex a, cu_format format, cu_work work) {
  if (CU_UNLIKELY(cu_complex_is_inf(a))) {
    return cu_real_set_kind(r, CU_KIND_INF, false, work.form);
  }
  return cu_real_add_squares(r, a.re, a.im, false, format, work);
}

#define CU_COMPLEX_COMPARE_SCRATCH(n) (8 * (n) + CU_SUM_SIGN_SCRATCH)

// The sign of |a| - |b|, in looped form; 0 if a part is NaN.
CU_INLINE int cu_complex_compare_abs(cu_complex a, cu_complex b, cu_work work) {
  if (cu_real_unordered(a.re, a.im) || cu_real_unordered(b.re, b.im)) {
    return 0;
  }
  if (cu_complex_is_inf(a) || cu_complex_is_inf(b)) {
    return cu_complex_is_inf(a) - cu_complex_is_inf(b);
  }
  cu_real terms[4] = {a.re, a.im, b.re, b.im};
  CU_NO_UNROLL
  for (int i = 0; i < 4; i++) {
    terms[i] = cu_real_short_product(terms[i], terms[i], 0, true, &work);
    terms[i].negative = i >= 2;
  }
  return cu_real_sum_sign(terms, 4, work);
}

#endif
