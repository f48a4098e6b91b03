// MPFR's comparisons.
#ifndef MPC_CUDA_API_MPFR_COMPARE_H
#define MPC_CUDA_API_MPFR_COMPARE_H

#include "../real/convert.h"
#include "mpfr_number.h"

CU_OUTLINE int cu_looped_compare(cu_real a, cu_real b) {
  return cu_ordered(cu_real_compare(a, b, CU_LOOPED), cu_real_unordered(a, b));
}

CU_INLINE int cu_mpfr_cmp(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {
  return cu_looped_compare(cu_mpfr_view(a), cu_mpfr_view(b));
}

// The sign of a - sign b.
CU_INLINE int cu_mpfr_cmp3(cu_mpfr_srcptr a, cu_mpfr_srcptr b, int sign) {
  return cu_looped_compare(cu_mpfr_view(a),
                           cu_real_with_sign(cu_mpfr_view(b), cu_mpfr_signbit(b) != (sign < 0)));
}

CU_INLINE int cu_mpfr_cmpabs(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {
  return cu_looped_compare(cu_real_abs(cu_mpfr_view(a)), cu_real_abs(cu_mpfr_view(b)));
}

CU_INLINE int cu_mpfr_cmpabs_ui(cu_mpfr_srcptr a, unsigned long b) {
  cu_scalar storage;
  return cu_looped_compare(cu_real_abs(cu_mpfr_view(a)), cu_real_from_u64(&storage, b));
}

CU_INLINE int cu_mpfr_cmp_ui_2exp(cu_mpfr_srcptr a, unsigned long b, cu_mpfr_exp_t k) {
  cu_scalar storage;
  return cu_looped_compare(cu_mpfr_view(a), cu_real_scaled(cu_real_from_u64(&storage, b), k));
}

CU_INLINE int cu_mpfr_cmp_si_2exp(cu_mpfr_srcptr a, long b, cu_mpfr_exp_t k) {
  cu_scalar storage;
  return cu_looped_compare(cu_mpfr_view(a), cu_real_scaled(cu_real_from_i64(&storage, b), k));
}

CU_INLINE int cu_mpfr_cmp_ui(cu_mpfr_srcptr a, unsigned long b) {
  return cu_mpfr_cmp_ui_2exp(a, b, 0);
}
CU_INLINE int cu_mpfr_cmp_si(cu_mpfr_srcptr a, long b) { return cu_mpfr_cmp_si_2exp(a, b, 0); }

CU_INLINE int cu_mpfr_cmp_d(cu_mpfr_srcptr a, double b) {
  cu_scalar storage;
  return cu_looped_compare(cu_mpfr_view(a), cu_real_from_double(&storage, b));
}

CU_INLINE int cu_mpfr_unordered_p(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {
  return cu_real_unordered(cu_mpfr_view(a), cu_mpfr_view(b));
}

#define CU_MPFR_RELATION(name, relation)                                           \
  CU_INLINE int name(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {                         \
    return cu_real_relates(cu_mpfr_view(a), relation, cu_mpfr_view(b), CU_LOOPED); \
  }

CU_MPFR_RELATION(cu_mpfr_less_p, CU_LESS)
CU_MPFR_RELATION(cu_mpfr_lessequal_p, CU_LESS | CU_EQUAL)
CU_MPFR_RELATION(cu_mpfr_equal_p, CU_EQUAL)
CU_MPFR_RELATION(cu_mpfr_greaterequal_p, CU_GREATER | CU_EQUAL)
CU_MPFR_RELATION(cu_mpfr_greater_p, CU_GREATER)
CU_MPFR_RELATION(cu_mpfr_lessgreater_p, CU_LESS | CU_GREATER)

// Whether a and b are equal zeros or infinities, or share their sign, exponent and leading bits.
CU_OUTLINE int cu_mpfr_eq(cu_mpfr_srcptr a, cu_mpfr_srcptr b, unsigned long bits) {
  const cu_real x = cu_mpfr_view(a);
  const cu_real y = cu_mpfr_view(b);
  if (!cu_real_are_regular(x, y) || a->head != b->head) {
    return cu_mpfr_equal_p(a, b);
  }
  for (int i = 0; i < cu_max(x.size, y.size); i++) {
    const cu_limb changes =
        cu_limbs_at(x.limbs, x.size, x.size - 1 - i) ^ cu_limbs_at(y.limbs, y.size, y.size - 1 - i);
    if (changes != 0) {
      return (unsigned long)i * CU_LIMB_BITS + (unsigned long)cu_limb_leading_zeros(changes) >=
             bits;
    }
  }
  return 1;
}

// IEEE 754's totalOrder: -NaN, -Inf, ..., -0, +0, ..., +Inf, +NaN.
CU_INLINE int cu_mpfr_total_order_p(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {
  const int negative = cu_mpfr_signbit(a);
  if (negative != cu_mpfr_signbit(b)) {
    return negative;
  }
  return cu_mpfr_unordered_p(a, b) ? cu_mpfr_nan_p(negative ? a : b) : cu_mpfr_lessequal_p(a, b);
}

#endif
