// Sums and products of long numbers by a team; see limb/team.h. A result overlaps no operand. Only
// the leader gets its sign, its exponent and the ternary value, and it stores limbs after the last
// wait.
#ifndef MPC_CUDA_REAL_TEAM_H
#define MPC_CUDA_REAL_TEAM_H

#include "../limb/team.h"
#include "integer.h"
#include "mul.h"

// The limbs of scratch for operands and a result of at most n limbs. A product borrows the
// result's, and in doubt takes the spill.
#define CU_TEAM_SCRATCH(n) ((n) + 4)
#define CU_TEAM_RESULT(n) CU_TEAM_SPARE((n) + 4)
#define CU_TEAM_SPILL(n) (2 * (n) + CU_TEAM_SPARE(2 * (n)))

#if CU_LIMB_BITS == 32

// r = x, with `top` for its top limb, rounded if `kind` is regular; and else a number of that kind.
CU_INLINE int cu_team_round(cu_real *r, cu_real x, cu_limb top, cu_limb kind, cu_format format,
                            cu_team team) {
  const int shift = cu_limb_leading_zeros(top | 1);
  const cu_limb tail = cu_team_take_top(r->limbs, r->size, x.limbs, x.size, shift, team);
  return !cu_team_leads(team) ? 0
         : kind < CU_LIMB_HALF
             ? cu_real_set_kind(r, kind, x.negative, CU_LOOPED)
             : cu_real_round_tail(r, tail, x.negative, x.exp - shift, format, CU_LOOPED);
}

CU_INLINE int cu_team_set(cu_real *r, cu_real x, cu_format format, cu_team team) {
  return cu_team_round(r, x, cu_real_top(x), cu_real_top(x), format, team);
}

CU_INLINE int cu_team_fraction(cu_real *r, cu_real x, cu_format format, cu_team team) {
  cu_real rest = x;
  const cu_limb top = cu_real_skip_to_fraction(&rest);
  const bool regular = top != 0 && cu_real_is_regular(x);
  return cu_team_round(r, rest, top, regular ? CU_LIMB_HALF : cu_no_fraction_kind(x), format, team);
}

CU_INLINE int cu_team_add(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work,
                          cu_team team) {
  const int n = cu_max(cu_max(a.size, b.size), r->size) + 1;
  const bool subtract = a.negative != b.negative;
  const cu_i64 gap = cu_real_are_regular(a, b) ? a.exp - b.exp : 0;
  const cu_shifted x = {a.limbs, a.size, cu_first_shift(gap, n)};
  const cu_shifted y = {b.limbs, b.size, cu_second_shift(gap, n)};
  cu_real sum = {work.scratch, n, a.negative, cu_larger_exp(a, b) + 1};
  sum.negative ^= cu_team_add_aligned(sum.limbs, n, x, y, subtract, team);
  if (cu_team_leads(team)) {
    cu_real_settle_sum(&sum, subtract, CU_LOOPED);
  }
  cu_team_wait();
  const int term_class = cu_real_class(a) | cu_real_class(b);
  const bool finite = term_class == CU_TERM_FINITE;
  sum.negative = !finite ? term_class == CU_TERM_MINUS_INF
                 : cu_real_is_zero(sum)
                     ? cu_zero_sum_is_negative(a.negative, b.negative, format.rnd)
                     : sum.negative;
  return cu_team_round(r, sum, cu_real_top(sum),
                       !finite                ? cu_class_kind(term_class)
                       : cu_real_is_zero(sum) ? CU_KIND_ZERO
                                              : CU_LIMB_HALF,
                       format, team);
}

// Replaces the limbs of a short product with those of the whole one, and a sticky bit.
CU_OUTLINE void cu_team_complete(cu_limb *limbs, const cu_limb *a, int an, const cu_limb *b, int bn,
                                 int skip, cu_limb *cold, cu_team team) {
  cu_team_mul(cold, a, an, b, bn, 0, cold + an + bn, team);
  const cu_limb tail = cu_team_take_top(limbs, an + bn - skip - 1, cold, an + bn, 0, team);
  if (cu_team_leads(team)) {
    limbs[0] |= (cu_limb)(tail != 0);
  }
  cu_team_wait();
}

CU_INLINE int cu_team_product(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work,
                              cu_team team) {
  const int skip = cu_product_skip(a, b, r->size);
  const bool regular = cu_real_are_regular(a, b);
  const cu_real product = cu_real_product_at(work.scratch, a, b, skip);
  cu_team_mul(work.scratch, a.limbs, a.size, b.limbs, b.size, skip, r->limbs, team);
  if (skip > 0 &&
      cu_any_team(regular && cu_product_is_in_doubt(product, a, b, r->size, CU_LOOPED))) {
    cu_team_complete(product.limbs, a.limbs, a.size, b.limbs, b.size, skip, work.spill, team);
  }
  return cu_team_round(r, product, cu_real_top(product),
                       regular ? CU_LIMB_HALF : cu_product_kind(cu_real_top(a), cu_real_top(b)),
                       format, team);
}

#endif

#endif
