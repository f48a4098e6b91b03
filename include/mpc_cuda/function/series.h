// The one power series, on fractions of n limbs. A unit is the weight of their last bit.
#ifndef MPC_CUDA_FUNCTION_SERIES_H
#define MPC_CUDA_FUNCTION_SERIES_H

#include "../ball/arithmetic.h"
#include "tables.h"

#define CU_TABLE_LIMBS CU_LIMBS_FOR(CU_TABLE_BITS)

// The series has coefficients enough for an argument below 2^-CU_SMALL_BITS.
#define CU_SMALL_BITS 12

// The top n limbs of a row: short by less than a unit.
CU_INLINE const cu_limb *cu_table_row(const cu_limb *table, int row, int n) {
  return table + ((row + 1) * CU_TABLE_LIMBS - n);
}

// a * b, short by less than n units, in n + 1 limbs of scratch.
CU_INLINE cu_limb *cu_fraction_product(const cu_limb *a, const cu_limb *b, int n, bool square,
                                       cu_work work) {
  cu_limbs_mul(work.scratch, a, n, b, n, n - 1, square, work.form);
  return work.scratch + 1;
}

// Horner's rule in u = t^2 < 2^-(gain + 1), from term k down.
typedef struct {
  cu_limb *sum;
  const cu_limb *u, *coefficients;
  cu_limb alternate;
  int n, k, gain;
} cu_horner;

// Takes the steps that need only the top m limbs: those whose result u^k scales down by the
// limbs left out, and by 2^k more. A step errs by under m + 2 of its units, so all by 2 (n + 2).
CU_INLINE void cu_horner_steps(cu_horner *h, int m, cu_work work) {
  const int dropped = h->n - m;
  cu_limb *const sum = h->sum + dropped;
  CU_NO_UNROLL
  for (; h->k * h->gain >= dropped * CU_LIMB_BITS; h->k--) {
    cu_limbs_add_flipped(sum, cu_table_row(h->coefficients, h->k, m),
                         cu_fraction_product(h->u + dropped, sum, m, false, work), m, h->alternate,
                         h->alternate & 1, work.form);
  }
}

// Replaces t by f(t 2^scale) / 2^(scale + 1), for the odd function f with these coefficients, or
// these with alternating signs. scale <= 0, and t 2^scale < 2^-zeros <= 2^-CU_SMALL_BITS.
//
// The error is under 4n + 7 units: 2 (n + 2) from the steps, (n + 1) / 5 from u, 1 from the terms
// left out and n from the last product.
CU_INLINE void cu_odd_series(cu_limb *t, int n, cu_i64 scale, cu_i64 zeros,
                             const cu_limb *coefficients, bool alternate, cu_work work) {
  const int bits = n * CU_LIMB_BITS;
  const int gain = 2 * (int)cu_min64(zeros, bits) - 1;
  cu_limb *const u = cu_work_take(&work, n);
  cu_horner h = {cu_work_take(&work, n),  u,   coefficients, cu_limb_mask(alternate), n,
                 (bits - 1) / (gain + 1), gain};
  cu_limbs_shift_fraction(u, n, cu_fraction_product(t, t, n, true, work), n, -2 * scale, work.form);
  cu_limbs_zero(h.sum, n, work.form);
  if (work.form == CU_LOOPED) {
    CU_NO_UNROLL
    for (int m = 1; m < n; m++) {
      cu_horner_steps(&h, m, work);
    }
  } else if (n > 12) {
    // Each size is a copy of the product's code.
    cu_horner_steps(&h, (n + 3) / 4, work);
    cu_horner_steps(&h, (n + 1) / 2, work);
    cu_horner_steps(&h, (3 * n + 3) / 4, work);
  } else if (n > 3) {
    cu_horner_steps(&h, (n + 2) / 3, work);
    cu_horner_steps(&h, (2 * n + 2) / 3, work);
  }
  cu_horner_steps(&h, n, work);
  cu_limbs_copy(t, cu_fraction_product(t, h.sum, n, false, work), n, work.form);
}

#endif
