// Complex division. Each part is a quotient (ac + bd) / (c^2 + d^2), found with a guard limb; if
// that leaves the rounding open, the sign of one exact sum settles it. Nothing iterates.
#ifndef MPC_CUDA_COMPLEX_DIV_H
#define MPC_CUDA_COMPLEX_DIV_H

#include "../real/div.h"
#include "mul.h"

// Three numbers with a guard limb, and the cold path's pivot and 12n + 2 limbs of products.
#define CU_COMPLEX_DIV_SCRATCH(n) (16 * (n) + 6 + CU_FUSED_SCRATCH(1))

// Rounds (x.a x.b + x.c x.d) / (x.b^2 + x.d^2), which is within a quarter of a step of prec + 1
// bits from x.e.
CU_OUTLINE int cu_complex_quotient_exact(cu_real *r, const cu_fused *x, cu_format format,
                                         cu_limb *scratch) {
  cu_work work = cu_work_looped(scratch);
  cu_real pivot = cu_real_take(&work, r->size + 1);
  cu_real_round_to_pivot(&pivot, x->e, 0, format.prec);
  cu_real terms[4];
  CU_NO_UNROLL
  for (int i = 0; i < 2; i++) {
    const cu_real part = i == 0 ? x->b : x->d;
    terms[i] = cu_real_short_product(i == 0 ? x->a : x->c, part, 0, false, &work);
    cu_work above = cu_work_looped(work.scratch + (2 * part.size + pivot.size));
    const cu_real square = cu_real_short_product(part, part, 0, false, &above);
    terms[2 + i] = cu_real_short_product(cu_real_negated(pivot), square, 0, false, &work);
  }
  const int side = cu_real_sum_sign(terms, 4, work) * cu_real_sign(pivot);
  return cu_real_round_beside(r, pivot, side, format, CU_LOOPED);
}

// r = (a c + b d) / norm, where norm is c^2 + d^2 > 0 rounded to nearest, to at least a limb more
// than r.
CU_INLINE int cu_complex_quotient_part(cu_real *r, cu_real a, cu_real c, cu_real b, cu_real d,
                                       cu_real norm, bool norm_is_exact, cu_format format,
                                       cu_work work) {
  cu_real numerator = cu_real_take(&work, r->size + 1);
  cu_real estimate = cu_real_take(&work, r->size + 1);
  const int bits = numerator.size * CU_LIMB_BITS;
  int inexact = cu_real_fmma(&numerator, a, c, b, d, cu_format_unbounded(bits, CU_MPFR_RNDN), work);
  // Three bits fewer save the division a limb.
  inexact |=
      cu_real_div(&estimate, numerator, norm, cu_format_unbounded(bits - 3, CU_MPFR_RNDN), work);
  // The two sums err by a relative 2^-bits each, a unit each; the quotient by four units.
  if (CU_UNLIKELY(!cu_real_can_round(estimate, 0, r->size, 7)) && !cu_real_is_zero(estimate) &&
      (inexact != 0 || !norm_is_exact)) {
    const cu_fused x = {a, c, b, d, estimate, true, true, false};
    cu_work cold = cu_work_cold(work);
    const cu_fused spilled = cu_fused_spill(x, &cold, work.form);
    cu_real result = cu_real_spill_result(*r, &cold, work.form);
    if (work.form == CU_UNROLLED) {
      CU_SAVE_REGISTERS_FOR(cu_complex_quotient_exact);
    }
    const int ternary = cu_complex_quotient_exact(&result, &spilled, format, cold.scratch);
    cu_real_unspill(r, result, work.form);
    return ternary;
  }
  return cu_real_set(r, estimate, format, work.form);
}

// The sign of a x + b y, for finite a and b, and x and y each -1, 0 or 1.
CU_INLINE int cu_direction_dot(cu_real a, int x, cu_real b, int y, cu_form form) {
  const int first = cu_real_sign(a) * x;
  const int second = cu_real_sign(b) * y;
  if (first * second >= 0) {
    return first != 0 ? first : second;
  }
  return first * cu_real_compare_abs(a, b, form);
}

// A NaN's sign is an accident, and decides nothing.
CU_INLINE bool cu_real_is_negative(cu_real x) { return x.negative && !cu_real_is_nan(x); }

// a / b where b is zero or either is not finite, as in C's Annex G.
CU_INLINE int cu_complex_div_special(cu_complex *r, cu_complex a, cu_complex b, cu_form form) {
  if (cu_complex_is_zero(b)) {
    const int sign = b.re.negative ? -1 : 1;
    const cu_complex_class parts = {cu_infinity_class(sign * cu_real_sign(a.re)),
                                    cu_infinity_class(sign * cu_real_sign(a.im))};
    return cu_complex_set_class(r, parts, form);
  }
  if (cu_complex_is_inf(a) && cu_complex_is_finite(b)) {
    const cu_direction x = cu_complex_direction(a);
    const cu_complex_class parts = {
        cu_infinity_class(cu_direction_dot(b.re, x.re, b.im, x.im, form)),
        cu_infinity_class(cu_direction_dot(b.re, x.im, b.im, -x.re, form))};
    return cu_complex_set_class(r, parts, form);
  }
  if (cu_complex_is_finite(a) && cu_complex_is_inf(b)) {
    const cu_direction y = cu_complex_direction(b);
    const int re = cu_direction_dot(a.re, y.re, a.im, y.im, form);
    const int im = cu_direction_dot(a.im, y.re, a.re, -y.im, form);
    const bool c = cu_real_is_negative(b.re);
    const bool d = cu_real_is_negative(b.im);
    const bool re_terms_negative = a.re.negative != c && a.im.negative != d;
    const bool im_terms_negative = a.im.negative != c && a.re.negative == d;
    cu_real_set_kind(&r->re, CU_KIND_ZERO, re != 0 ? re < 0 : re_terms_negative, form);
    return cu_real_set_kind(&r->im, CU_KIND_ZERO, im != 0 ? im < 0 : im_terms_negative, form);
  }
  return cu_complex_set_nan(r, form);
}

CU_INLINE int cu_complex_div(cu_complex *r, cu_complex a, cu_complex b, cu_complex_format format,
                             cu_work work) {
  if (CU_UNLIKELY(!cu_complex_is_finite(a) || !cu_complex_is_finite(b) || cu_complex_is_zero(b))) {
    return cu_complex_div_special(r, a, b, work.form);
  }
  cu_real norm = cu_real_take(&work, cu_max(r->re.size, r->im.size) + 1);
  const cu_format wide = cu_format_unbounded(norm.size * CU_LIMB_BITS, CU_MPFR_RNDN);
  const bool exact = cu_real_add_squares(&norm, b.re, b.im, false, wide, work) == 0;
  const int re =
      cu_complex_quotient_part(&r->re, a.re, b.re, a.im, b.im, norm, exact, format.re, work);
  const int im = cu_complex_quotient_part(&r->im, a.im, b.re, cu_real_negated(a.re), b.im, norm,
                                          exact, format.im, work);
  return cu_complex_ternary(re, im);
}

// r = a / b for a real a. Its zeros have the signs of a conj(b).
CU_INLINE int cu_complex_real_div(cu_complex *r, cu_real a, cu_complex b, cu_complex_format format,
                                  cu_work work) {
  const bool re_negative = a.negative != cu_real_is_negative(b.re);
  const bool im_negative = a.negative == cu_real_is_negative(b.im);
  const int ternary = cu_complex_div(r, cu_complex_of_real(a), b, format, work);
  cu_real_sign_exact_zero(&r->re, CU_MPC_INEX_RE(ternary), re_negative);
  cu_real_sign_exact_zero(&r->im, CU_MPC_INEX_IM(ternary), im_negative);
  return ternary;
}

#endif
