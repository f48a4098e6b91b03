// Division and square root. Both end with the exact remainder, or know that it is not zero.
#ifndef MPC_CUDA_REAL_DIV_H
#define MPC_CUDA_REAL_DIV_H

#include "../limb/quotient.h"
#include "mul.h"

#define CU_DIV_SCRATCH(n) (2 * (n) + 2)
#define CU_SQRT_SCRATCH(n) (3 * (n) + 5)

// u = a / 2 or a, top-aligned in n limbs. Returns non-zero if bits fell off.
CU_INLINE cu_limb cu_real_widen(cu_limb *u, int n, cu_real a, bool halve, cu_form form) {
  const int cut = a.size - n;
  cu_limbs_shift_fraction(u, n, a.limbs, a.size, halve, form);
  return cu_limbs_any(a.limbs, cut, form) | (cu_limbs_at(a.limbs, a.size, cut) & (cu_limb)halve);
}

// The top limb of 1 / x, as far as its kind goes.
CU_INLINE cu_limb cu_reciprocal_kind(cu_limb top) {
  return top == CU_KIND_ZERO ? CU_KIND_INF : top == CU_KIND_INF ? CU_KIND_ZERO : top;
}

CU_INLINE int cu_real_div(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work) {
  const bool negative = a.negative != b.negative;
  if (CU_UNLIKELY(!cu_real_are_regular(a, b))) {
    return cu_real_set_kind(r, cu_product_kind(cu_real_top(a), cu_reciprocal_kind(cu_real_top(b))),
                            negative, work.form);
  }
  // a / 2b lies in (1/4, 1): one leading zero at most, then a rounding bit and a sticky bit.
  // Numerator bits below those that the division reads cannot change the quotient's floor.
  const int n = CU_LIMBS_FOR(format.prec + 3);
  const int zeros = work.form == CU_LOOPED ? cu_limbs_low_zeros(b.limbs, b.size, CU_LOOPED) : 0;
  // A divisor of two limbs is the fastest.
  const int dn = cu_max(b.size - zeros, cu_min(b.size, 2));
  const cu_limb *const d = b.limbs + (b.size - dn);
  const cu_limb unread = cu_real_widen(work.scratch, n + dn, a, true, work.form);
  cu_division division;
  if (work.form == CU_UNROLLED) {
    division = cu_limbs_divide_unrolled(work.scratch, n, d, dn);
  } else {
    division = cu_limbs_divide_looped(work.scratch, n, d, dn, dn > 8);
    if (dn > 8 && CU_UNLIKELY(division.remainder[dn - 1] == 0)) {
      cu_real_widen(work.scratch, n + dn, a, true, CU_LOOPED);
      cu_limbs_divide_looped(work.scratch, n, d, dn, false);
    }
  }
  division.quotient[0] |=
      (cu_limb)((unread | cu_limbs_any(division.remainder, dn, work.form)) != 0);
  const cu_real quotient = {division.quotient, n, negative, a.exp - b.exp + 1};
  return cu_real_round(r, quotient, !cu_real_is_regular(quotient), format, work.form);
}

CU_INLINE int cu_real_sqrt(cu_real *r, cu_real a, cu_format format, cu_work work) {
  if (CU_UNLIKELY(!cu_real_is_regular(a) || a.negative)) {
    const bool keeps_kind = !a.negative || cu_real_is_zero(a);
    return cu_real_set_kind(r, keeps_kind ? cu_real_top(a) : CU_KIND_NAN, keeps_kind && a.negative,
                            work.form);
  }
  // The root comes doubled, so its lowest bit is free to be sticky.
  const int n = CU_LIMBS_FOR(format.prec + 1);
  const bool odd = (a.exp & 1) != 0;
  cu_limb *const radicand = cu_work_take(&work, 2 * n);
  const cu_real root = {work.scratch, n + 1, false, ((a.exp + odd) >> 1) + CU_LIMB_BITS - 1};
  const cu_limb unread = cu_real_widen(radicand, 2 * n, a, odd, work.form);
  cu_limbs_sqrt(root.limbs, radicand, n, work.form);
  root.limbs[0] |= (cu_limb)((unread | cu_limbs_any(radicand, n + 1, work.form)) != 0);
  return cu_real_round(r, root, CU_LIMB_BITS - 1, format, work.form);
}

#endif
