// Comparisons and predicates.
#ifndef MPC_CUDA_REAL_COMPARE_H
#define MPC_CUDA_REAL_COMPARE_H

#include "number.h"

// -1, 0 or 1; 0 for NaN.
CU_INLINE int cu_real_sign(cu_real x) {
  return cu_real_is_zero(x) || cu_real_is_nan(x) ? 0 : x.negative ? -1 : 1;
}

// The bits from the first one of a regular x to the last.
CU_INLINE int cu_real_bits_used(cu_real x) {
  cu_limb lowest = 0;
  int above = 0;
  CU_UNROLL
  for (int i = x.size - 1; i >= 0; i--) {
    above = x.limbs[i] != 0 ? x.size - 1 - i : above;
    lowest = x.limbs[i] != 0 ? x.limbs[i] : lowest;
  }
  return above * CU_LIMB_BITS + cu_limb_leading_zeros(lowest & (0 - lowest)) + 1;
}

CU_INLINE bool cu_real_is_integer(cu_real x) {
  return cu_real_is_regular(x) ? x.exp >= cu_real_bits_used(x) : cu_real_is_zero(x);
}

CU_INLINE bool cu_real_is_odd(cu_real x) {
  return cu_real_is_regular(x) && x.exp == cu_real_bits_used(x);
}

CU_INLINE bool cu_real_unordered(cu_real a, cu_real b) {
  return cu_real_is_nan(a) || cu_real_is_nan(b);
}

// The sign of a - b; 0 if either is NaN.
CU_INLINE int cu_real_compare(cu_real a, cu_real b, cu_form form) {
  int order;
  if (CU_UNLIKELY(!cu_real_are_regular(a, b))) {
    const int rank_a = cu_real_sign(a) * (1 + cu_real_is_inf(a));
    const int rank_b = cu_real_sign(b) * (1 + cu_real_is_inf(b));
    return cu_real_unordered(a, b) ? 0 : (rank_a > rank_b) - (rank_a < rank_b);
  }
  if (a.negative != b.negative) {
    order = 1;
  } else if (a.exp != b.exp) {
    order = a.exp > b.exp ? 1 : -1;
  } else {
    order = cu_limbs_compare_fractions(a.limbs, a.size, b.limbs, b.size, form);
  }
  return a.negative ? -order : order;
}

// The sign of |a| - |b|.
CU_INLINE int cu_real_compare_abs(cu_real a, cu_real b, cu_form form) {
  return cu_real_compare(cu_real_abs(a), cu_real_abs(b), form);
}

// One bit for each outcome of a comparison, so that a relation is a set of them.
enum { CU_LESS = 1, CU_EQUAL = 2, CU_GREATER = 4 };

// Whether a and b stand in the relation; never if either is NaN.
CU_INLINE bool cu_real_relates(cu_real a, int relation, cu_real b, cu_form form) {
  return !cu_real_unordered(a, b) && (relation >> (cu_real_compare(a, b, form) + 1) & 1) != 0;
}

#endif
