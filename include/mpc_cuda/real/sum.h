// The exact sum of any number of terms, rounded once, in memory that does not depend on their
// exponents. A fixed-point window starts under the largest term and moves down only while the
// rounding is undecided.
#ifndef MPC_CUDA_REAL_SUM_H
#define MPC_CUDA_REAL_SUM_H

#include "add.h"
#include "compare.h"
#include "mul.h"

// A sum of 2^16 terms or more takes a limb more.
#define CU_SUM_SCRATCH(n) (2 * (n) + 5)
#define CU_NO_BITS (-(1LL << 62))

CU_INLINE int cu_product_class(cu_real a, cu_real b) {
  return cu_term_class(cu_product_kind(cu_real_top(a), cu_real_top(b)), a.negative != b.negative);
}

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

// A sum in progress. Its owner offers every term once in each pass, so terms need not be stored:
//
//   cu_sum_begin(...); do { for each term: cu_sum_add(...); } while (cu_sum_goes_on(...));
//   cu_sum_round(...);
typedef struct {
  cu_real window;  // the sum of the terms' bits that weigh as much as its last bit, or more
  cu_real pivot;   // once `has_pivot` is set, this has been taken from the window
  cu_i64 limit;    // bits of weight 2^limit and more were added in earlier passes
  cu_i64 rest;     // what any one term has below the window is less than 2^rest
  cu_format format;
  int count_bits, term_classes;
  unsigned signs;  // bit 0 if there is a positive term, bit 1 if a negative one
  bool has_pivot;
} cu_sum;

// For at most `count` terms. The first pass only finds the largest.
CU_INLINE void cu_sum_begin(cu_sum *sum, cu_u64 count, cu_format format, cu_limb *scratch) {
  cu_work work = cu_work_looped(scratch);
  sum->pivot = cu_real_take(&work, CU_LIMBS_FOR(format.prec) + 1);
  sum->window = cu_real_take(&work, sum->pivot.size + 2 + (count >> 16 != 0));
  cu_limbs_zero(sum->window.limbs, sum->window.size, CU_LOOPED);
  sum->window.exp = 1LL << 61;
  sum->limit = sum->rest = CU_NO_BITS;
  sum->format = format;
  sum->count_bits = cu_u64_bits(count);
  sum->term_classes = CU_TERM_FINITE;
  sum->signs = 0;
  sum->has_pivot = false;
}

// Notes a finite term, whose bits weigh from 2^low to less than 2^exp unless it is zero. Returns
// whether this pass needs them, through cu_window_add.
CU_INLINE bool cu_sum_notes(cu_sum *sum, bool zero, bool negative, cu_i64 exp, cu_i64 low) {
  const cu_i64 window_low = cu_real_low(sum->window);
  sum->signs |= 1U << negative;
  if (zero) {
    return false;
  }
  if (low < window_low) {
    sum->rest = cu_max64(sum->rest, cu_min64(exp, window_low));
  }
  return exp > window_low && low < sum->limit;
}

// The term is zero or has a non-zero top limb.
CU_INLINE void cu_sum_add_finite(cu_sum *sum, cu_real term) {
  if (cu_sum_notes(sum, cu_real_is_zero(term), term.negative, term.exp, cu_real_low(term))) {
    cu_window_add(&sum->window, term, sum->limit);
  }
}

CU_INLINE void cu_sum_add(cu_sum *sum, cu_real term) {
  sum->term_classes |= cu_real_class(term);
  if (cu_real_is_finite(term)) {
    cu_sum_add_finite(sum, term);
  }
}

// Adds a * b. `scratch` holds the product.
CU_OUTLINE void cu_sum_add_product(cu_sum *sum, cu_real a, cu_real b, cu_limb *scratch) {
  cu_work work = cu_work_looped(scratch);
  sum->term_classes |= cu_product_class(a, b);
  if (cu_sum_notes(sum, !cu_real_are_regular(a, b), a.negative != b.negative, a.exp + b.exp,
                   cu_real_low(a) + cu_real_low(b))) {
    cu_window_add(&sum->window, cu_real_short_product(a, b, 0, false, &work), sum->limit);
  }
}

// Ends a pass. Returns true, with the window moved down, if the rounding is still undecided.
CU_OUTLINE bool cu_sum_goes_on(cu_sum *sum) {
  cu_real *const window = &sum->window;
  const cu_i64 rest = sum->rest + sum->count_bits;
  const bool complete = sum->rest == CU_NO_BITS;
  cu_i64 magnitude = cu_real_magnitude(*window);
  // Here the sum is less than a step from the nearest number of prec + 1 bits: the window is within
  // half a step, the rest within a quarter. So only the sign of the difference matters.
  if (!sum->has_pivot && magnitude != CU_NO_BITS &&
      (complete || magnitude > rest + sum->format.prec + 3)) {
    const int empty = (int)(window->exp - magnitude);
    const cu_real leading = {window->limbs, window->size - empty / CU_LIMB_BITS, window->negative,
                             magnitude + empty % CU_LIMB_BITS};
    cu_real_round_to_pivot(&sum->pivot, leading, empty % CU_LIMB_BITS, sum->format.prec);
    cu_window_add(window, cu_real_negated(sum->pivot), sum->pivot.exp);
    sum->has_pivot = true;
    magnitude = cu_real_magnitude(*window);
  }
  if (complete || sum->term_classes != CU_TERM_FINITE || (sum->has_pivot && magnitude > rest)) {
    return false;
  }
  // One bit for the carry and one for the sign.
  const cu_i64 drop = window->exp - (cu_max64(magnitude, rest) + 2);
  CU_NO_UNROLL
  for (int i = window->size - 1; i >= 0; i--) {
    window->limbs[i] =
        cu_limbs_bits_at(window->limbs, window->size, (cu_i64)i * CU_LIMB_BITS - drop);
  }
  sum->limit = cu_real_low(*window);
  sum->rest = CU_NO_BITS;
  window->exp -= drop;
  return true;
}

CU_OUTLINE int cu_sum_round(cu_real *r, const cu_sum *sum) {
  if (sum->term_classes != CU_TERM_FINITE) {
    return cu_real_set_class(r, sum->term_classes, CU_LOOPED);
  }
  if (!sum->has_pivot) {
    const bool negative = sum->signs == 3 ? sum->format.rnd == CU_MPFR_RNDD : sum->signs == 2;
    return cu_real_set_kind(r, CU_KIND_ZERO, negative, CU_LOOPED);
  }
  const bool exact = cu_real_magnitude(sum->window) == CU_NO_BITS;
  const int side = exact ? 0 : sum->window.negative == sum->pivot.negative ? 1 : -1;
  return cu_real_round_beside(r, sum->pivot, side, sum->format, CU_LOOPED);
}

// r = the sum of finite terms, each zero or with a non-zero top limb.
CU_OUTLINE int cu_real_sum(cu_real *r, const cu_real *terms, int count, cu_format format,
                           cu_limb *scratch) {
  cu_sum sum;
  cu_sum_begin(&sum, (cu_u64)count, format, scratch);
  do {
    CU_NO_UNROLL
    for (int i = 0; i < count; i++) {
      cu_sum_add_finite(&sum, terms[i]);
    }
  } while (cu_sum_goes_on(&sum));
  return cu_sum_round(r, &sum);
}

#define CU_SUM_SIGN_SCRATCH (1 + CU_SUM_SCRATCH(1))

CU_INLINE int cu_real_sum_sign(const cu_real *terms, int count, cu_work work) {
  cu_real sum = cu_real_take(&work, 1);
  cu_real_sum(&sum, terms, count, cu_format_unbounded(1, CU_MPFR_RNDN), work.scratch);
  return cu_real_sign(sum);
}

#endif
