// Sums of products with one rounding: a*b + c, a*b + c*d and a*b + c*d + e.
//
// Each adds short products and rounds if their error allows. Otherwise, which takes a near tie or
// the cancellation of about a limb, a cold path sums the full products exactly.
#ifndef MPC_CUDA_REAL_FUSED_H
#define MPC_CUDA_REAL_FUSED_H

#include "compare.h"
#include "mul.h"
#include "sum.h"

// The hot path takes at most 5n + 25, the cold one 4n + CU_SUM_SCRATCH(n).
#define CU_FUSED_SCRATCH(n) (6 * (n) + 25)

// The operands of a*b + c*d + e. `has_cd` and `has_e` are constants, and one at least is set.
typedef struct {
  cu_real a, b, c, d, e;
  bool has_cd, has_e;
  bool squares;  // b is a and d is c
} cu_fused;

// Whether a*b + c*d is zero because the products have the same factors, as in z conj(z). Asking
// before the operands are spilled would cost the hot path a seventh more registers.
CU_INLINE bool cu_fused_is_mirrored(const cu_fused *x) {
  return x->has_cd && !x->has_e &&
         (x->a.negative != x->b.negative) != (x->c.negative != x->d.negative) &&
         cu_real_compare_abs(x->a, x->d, CU_LOOPED) == 0 &&
         cu_real_compare_abs(x->b, x->c, CU_LOOPED) == 0;
}

CU_OUTLINE int cu_fused_exact(cu_real *r, const cu_fused *x, cu_format format, cu_limb *scratch) {
  if (cu_fused_is_mirrored(x)) {
    return cu_real_set_kind(r, CU_KIND_ZERO, cu_zero_sum_is_negative(false, true, format.rnd),
                            CU_LOOPED);
  }
  cu_work work = cu_work_looped(scratch);
  cu_real terms[3];
  int count = 0;
  terms[count++] = cu_real_short_product(x->a, x->b, 0, false, &work);
  if (x->has_cd) {
    terms[count++] = cu_real_short_product(x->c, x->d, 0, false, &work);
  }
  if (x->has_e) {
    terms[count++] = x->e;
  }
  return cu_real_sum(r, terms, count, format, work.scratch);
}

CU_INLINE cu_fused cu_fused_spill(cu_fused x, cu_work *cold, cu_form form) {
  x.a = cu_real_spill(x.a, cold, form);
  x.b = cu_real_spill(x.b, cold, form);
  x.c = x.has_cd ? cu_real_spill(x.c, cold, form) : x.a;
  x.d = x.has_cd ? cu_real_spill(x.d, cold, form) : x.a;
  x.e = x.has_e ? cu_real_spill(x.e, cold, form) : x.a;
  return x;
}

CU_INLINE int cu_fused_cold(cu_real *r, cu_fused x, cu_format format, cu_work work) {
  cu_work cold = cu_work_cold(work);
  const cu_fused spilled = cu_fused_spill(x, &cold, work.form);
  cu_real result = cu_real_spill_result(*r, &cold, work.form);
  if (work.form == CU_UNROLLED) {
    CU_SAVE_REGISTERS_FOR(cu_fused_exact);
  }
  const int ternary = cu_fused_exact(&result, &spilled, format, cold.scratch);
  cu_real_unspill(r, result, work.form);
  return ternary;
}

// cu_real_window_sum in scratch taken from `work`, wide enough for a result of `size` limbs. Sets
// `cancelled` if the sum had to move up, which magnifies the terms' errors.
CU_INLINE cu_real cu_fused_add(cu_real a, cu_real b, int size, bool *cancelled, cu_work *work) {
  const int n = cu_max(cu_max(a.size, b.size), size) + 1;
  cu_i64 a_exp = a.exp;
  cu_i64 gap = a.exp - b.exp;
  if (CU_UNLIKELY(cu_real_is_zero(a) || cu_real_is_zero(b))) {
    a_exp = cu_larger_exp(a, b);
    gap = 0;
  }
  const cu_real sum = cu_real_window_sum(a, b, a_exp, gap, n, *work);
  *cancelled |= sum.exp != a_exp - (gap & gap >> 63) + 1;
  work->scratch += n;
  return sum;
}

// Whether a product entered a sum as its exact value would have: whole, or only as the sticky bit.
CU_INLINE bool cu_fused_is_exact(cu_real a, cu_real b, int skip, cu_real sum, bool three_terms,
                                 cu_form form) {
  return (!three_terms && a.exp + b.exp <= cu_real_low(sum)) ||
         cu_product_is_whole(a, b, skip, form);
}

// cu_real_short_product. Above 1024 bits the factors and two products do not fit in registers
// together, so unrolled code has each product made in memory, by one shared routine.
CU_INLINE cu_real cu_fused_product(cu_real a, cu_real b, int skip, bool square, cu_work *work) {
  if (work->form == CU_LOOPED || a.size + b.size <= CU_LIMBS_FOR(2048)) {
    return cu_real_short_product(a, b, skip, square, work);
  }
  const int n = a.size + b.size - skip;
  cu_limb *const limbs = work->spill;
  work->spill += n;
  cu_limbs_mul_long(limbs, a.limbs, cu_opaque(a.size), b.limbs, cu_opaque(b.size), cu_opaque(skip));
  return cu_real_product_at(limbs, a, b, skip);
}

CU_INLINE int cu_real_fused(cu_real *r, cu_fused x, cu_format format, cu_work work) {
  const bool finite = cu_real_is_finite(x.a) && cu_real_is_finite(x.b) &&
                      (!x.has_cd || (cu_real_is_finite(x.c) && cu_real_is_finite(x.d))) &&
                      (!x.has_e || cu_real_is_finite(x.e));
  if (CU_UNLIKELY(!finite)) {
    return cu_real_set_class(r,
                             cu_product_class(x.a, x.b) |
                                 (x.has_cd ? cu_product_class(x.c, x.d) : CU_TERM_FINITE) |
                                 (x.has_e ? cu_real_class(x.e) : CU_TERM_FINITE),
                             work.form);
  }
  const int size = r->size;
  const int skip_ab = cu_product_skip(x.a, x.b, size);
  const int skip_cd = x.has_cd ? cu_product_skip(x.c, x.d, size) : 0;
  const bool three_terms = x.has_cd && x.has_e;
  cu_work hot = work;
  const cu_real first = cu_fused_product(x.a, x.b, skip_ab, x.squares, &hot);
  const cu_real second = x.has_cd ? cu_fused_product(x.c, x.d, skip_cd, x.squares, &hot) : x.e;
  bool zero_is_negative = cu_zero_sum_is_negative(first.negative, second.negative, format.rnd);
  bool cancelled = false;
  cu_real sum = cu_fused_add(first, second, size, &cancelled, &hot);
  // A sticky bit is as good as the bits it stands for in one addition, but not in two.
  bool unsound = false;
  if (three_terms) {
    const cu_limb first_sticky = sum.limbs[0] & 1;
    sum = cu_fused_add(sum, x.e, size, &cancelled, &hot);
    unsound = (first_sticky | (sum.limbs[0] & 1)) != 0 || (cancelled && !cu_real_is_zero(sum));
    zero_is_negative = cu_zero_sum_is_negative(zero_is_negative, x.e.negative, format.rnd);
  }
  if (skip_ab > 0 || skip_cd > 0 || three_terms) {
    // In units of the sum's guard limb, each product is short by under (skip + 1) / 2. Each sticky
    // bit errs by under 1, as do the limbs below the guard.
    const cu_limb error = (cu_limb)(skip_ab + skip_cd) / 2 + 5;
    const int shift = cu_limb_leading_zeros(cu_real_top(sum) | 1);
    if (CU_UNLIKELY(cancelled || !cu_real_can_round(sum, shift, size, error)) &&
        (unsound || !cu_fused_is_exact(x.a, x.b, skip_ab, sum, three_terms, work.form) ||
         (x.has_cd && !cu_fused_is_exact(x.c, x.d, skip_cd, sum, three_terms, work.form)))) {
      return cu_fused_cold(r, x, format, work);
    }
  }
  return cu_real_round_sum(r, sum, zero_is_negative, format, work.form);
}

CU_INLINE int cu_real_fma(cu_real *r, cu_real a, cu_real b, cu_real e, cu_format format,
                          cu_work work) {
  const cu_fused x = {a, b, a, b, e, false, true, false};
  return cu_real_fused(r, x, format, work);
}

CU_INLINE int cu_real_fmma(cu_real *r, cu_real a, cu_real b, cu_real c, cu_real d, cu_format format,
                           cu_work work) {
  const cu_fused x = {a, b, c, d, a, true, false, false};
  return cu_real_fused(r, x, format, work);
}

// r = a^2 + c^2, or a^2 - c^2.
CU_INLINE int cu_real_add_squares(cu_real *r, cu_real a, cu_real c, bool subtract, cu_format format,
                                  cu_work work) {
  const cu_fused x = {a, a, c, subtract ? cu_real_negated(c) : c, a, true, false, true};
  return cu_real_fused(r, x, format, work);
}

// r = a*b + c*d + e.
CU_INLINE int cu_real_fmma_add(cu_real *r, cu_real a, cu_real b, cu_real c, cu_real d, cu_real e,
                               cu_format format, cu_work work) {
  const cu_fused x = {a, b, c, d, e, true, true, false};
  return cu_real_fused(r, x, format, work);
}

#endif
