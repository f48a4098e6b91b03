// The exact sum of any number of terms, rounded once, in memory that does not depend on their
// exponents. A fixed-point window starts under the largest term and moves down only while the
// rounding is undecided.
#ifndef MPC_CUDA_REAL_SUM_H
#define MPC_CUDA_REAL_SUM_H

#include "add.h"
#include "compare.h"

#define CU_SUM_SCRATCH(n) (2 * (n) + 5)
#define CU_NO_BITS (-(1LL << 62))

// `value` is the sum of the terms' bits of weight 2^low and more, where low is its last bit.
typedef struct {
  cu_real value;
  const cu_real *terms;
  int count;
} cu_accumulator;

CU_INLINE cu_i64 cu_real_low(cu_real x) { return x.exp - (cu_i64)x.size * CU_LIMB_BITS; }

// The least e with |x| < 2^e, for x with any number of leading zeros; CU_NO_BITS for zero.
CU_INLINE cu_i64 cu_real_magnitude(cu_real x) {
  for (int i = x.size - 1; i >= 0; i--) {
    if (x.limbs[i] != 0) {
      return cu_real_low(x) + (cu_i64)(i + 1) * CU_LIMB_BITS - cu_limb_leading_zeros(x.limbs[i]);
    }
  }
  return CU_NO_BITS;
}

// Adds to the window the bits of `term` that lie in it and weigh less than 2^limit.
CU_OUTLINE void cu_window_add(cu_real *window, cu_real term, cu_i64 limit) {
  const cu_limb flip = cu_limb_mask(term.negative != window->negative);
  cu_limb carry = flip & 1;
  cu_i64 position = cu_real_low(*window);
  CU_NO_UNROLL
  for (int i = 0; i < window->size; i++, position += CU_LIMB_BITS) {
    cu_limb bits = cu_limbs_bits_at(term.limbs, term.size, position - cu_real_low(term));
    if (limit - position < CU_LIMB_BITS) {
      bits &= ((cu_limb)1 << cu_max64(limit - position, 0)) - 1;
    }
    window->limbs[i] = cu_limb_add(window->limbs[i], bits ^ flip, &carry);
  }
  if (cu_real_top(*window) >= CU_LIMB_HALF) {
    cu_limbs_negate(window->limbs, window->size, CU_LOOPED);
    window->negative = !window->negative;
  }
}

// Moves the window down until what is left of the terms is below 2^-bits of its value.
CU_OUTLINE void cu_accumulator_refine(cu_accumulator *sum, int bits) {
  cu_real *const window = &sum->value;
  const int count_bits = 64 - cu_u64_leading_zeros((cu_u64)sum->count);
  for (;;) {
    const cu_i64 low = cu_real_low(*window);
    cu_i64 rest = CU_NO_BITS;
    for (int i = 0; i < sum->count; i++) {
      if (!cu_real_is_zero(sum->terms[i]) && cu_real_low(sum->terms[i]) < low) {
        rest = cu_max64(rest, cu_min64(sum->terms[i].exp, low) + count_bits);
      }
    }
    const cu_i64 magnitude = cu_real_magnitude(*window);
    if (rest == CU_NO_BITS || magnitude > rest + bits) {
      return;
    }
    // One bit for the carry and one for the sign.
    const cu_i64 drop = window->exp - (cu_max64(magnitude, rest) + 2);
    CU_NO_UNROLL
    for (int i = window->size - 1; i >= 0; i--) {
      window->limbs[i] =
          cu_limbs_bits_at(window->limbs, window->size, (cu_i64)i * CU_LIMB_BITS - drop);
    }
    window->exp -= drop;
    CU_NO_UNROLL
    for (int i = 0; i < sum->count; i++) {
      cu_window_add(window, sum->terms[i], low);
    }
  }
}

// pivot = the number of prec + 1 bits nearest to x, which has `shift` leading zero bits. The pivot
// has CU_LIMBS_FOR(prec) + 1 limbs, as cu_real_round_beside needs.
CU_INLINE void cu_real_round_to_pivot(cu_real *pivot, cu_real x, int shift, int prec) {
  const int size = CU_LIMBS_FOR(prec + 1);
  cu_real top = cu_real_at(pivot->limbs + (pivot->size - size), size);
  pivot->limbs[0] = 0;
  cu_real_round(&top, x, shift, cu_format_unbounded(prec + 1, CU_MPFR_RNDN), CU_LOOPED);
  pivot->negative = top.negative;
  pivot->exp = top.exp;
}

// r = the sum of count >= 1 finite terms, each zero or with a non-zero top limb.
CU_OUTLINE int cu_real_sum(cu_real *r, const cu_real *terms, int count, cu_format format,
                           cu_limb *scratch) {
  cu_work work = cu_work_looped(scratch);
  cu_real pivot = cu_real_take(&work, r->size + 1);
  cu_accumulator sum = {cu_real_take(&work, r->size + 3), terms, count};
  cu_limbs_zero(sum.value.limbs, sum.value.size, CU_LOOPED);
  sum.value.exp = 1LL << 61;
  cu_accumulator_refine(&sum, format.prec + 3);

  const cu_i64 magnitude = cu_real_magnitude(sum.value);
  if (magnitude == CU_NO_BITS) {
    bool negative = terms[0].negative;
    for (int i = 1; i < count; i++) {
      negative = cu_zero_sum_is_negative(negative, terms[i].negative, format.rnd);
    }
    return cu_real_set_kind(r, CU_KIND_ZERO, negative, CU_LOOPED);
  }

  // The sum is less than a step from the nearest number of prec + 1 bits: the window is within
  // half a step, the rest within a quarter. So only the sign of the difference matters.
  const int empty = (int)(sum.value.exp - magnitude);
  const cu_real leading = {sum.value.limbs, sum.value.size - empty / CU_LIMB_BITS,
                           sum.value.negative, magnitude + empty % CU_LIMB_BITS};
  cu_real_round_to_pivot(&pivot, leading, empty % CU_LIMB_BITS, format.prec);
  cu_window_add(&sum.value, cu_real_negated(pivot), pivot.exp);
  cu_accumulator_refine(&sum, 0);
  const bool exact = cu_real_magnitude(sum.value) == CU_NO_BITS;
  const int side = exact ? 0 : sum.value.negative == pivot.negative ? 1 : -1;
  return cu_real_round_beside(r, pivot, side, format, CU_LOOPED);
}

#define CU_SUM_SIGN_SCRATCH (1 + CU_SUM_SCRATCH(1))

CU_INLINE int cu_real_sum_sign(const cu_real *terms, int count, cu_work work) {
  cu_real sum = cu_real_take(&work, 1);
  cu_real_sum(&sum, terms, count, cu_format_unbounded(1, CU_MPFR_RNDN), work.scratch);
  return cu_real_sign(sum);
}

#endif
