// Pieces of the `side` routines, all looped. Each returns the sign of value - v for a rounding
// boundary v that has the value's sign, or CU_SIDE_UNKNOWN.
#ifndef MPC_CUDA_BALL_SIDE_H
#define MPC_CUDA_BALL_SIDE_H

#include "../real/mul.h"
#include "driver.h"

CU_INLINE int cu_side_or(int first, int second) {
  return first != CU_SIDE_UNKNOWN ? first : second;
}

CU_INLINE int cu_side_negated_if(int side, bool negate) {
  return negate && side != CU_SIDE_UNKNOWN ? -side : side;
}

// From the sign of |value| - |v|.
CU_INLINE int cu_side_outward(cu_real v, int outward) {
  return cu_side_negated_if(outward, v.negative);
}

// Given that |value| - |bound| has the sign `outward`, and that |bound| - |v| has the sign `order`.
CU_INLINE int cu_side_beyond(cu_real v, int outward, int order) {
  const bool follows =
      outward != CU_SIDE_UNKNOWN && order != CU_SIDE_UNKNOWN && outward * order >= 0;
  return follows ? cu_side_outward(v, outward != 0 ? outward : order) : CU_SIDE_UNKNOWN;
}

CU_OUTLINE int cu_order_of_magnitudes(cu_real a, cu_real b) {
  return cu_real_compare_abs(a, b, CU_LOOPED);
}

// Given that |value| - |bound| has the sign `outward`.
CU_INLINE int cu_side_of_bound(cu_real v, int outward, cu_real bound) {
  return cu_side_beyond(v, outward, cu_order_of_magnitudes(bound, v));
}

CU_INLINE int cu_side_of_one(cu_real v, int outward) {
  return cu_side_of_bound(v, outward, cu_real_one(false));
}

CU_INLINE int cu_ball_sign(cu_ball x) {
  return x.error < 0 && !cu_real_is_nan(x.mid) ? cu_real_sign(x.mid) : CU_SIDE_UNKNOWN;
}

// An exact sum of a few terms, which is built up one term at a time.
typedef struct {
  cu_real terms[6];
  int count;
  cu_work work;
} cu_polynomial;

CU_INLINE cu_polynomial cu_polynomial_at(cu_limb *scratch) {
  cu_polynomial sum;
  sum.count = 0;
  sum.work = cu_work_looped(scratch);
  return sum;
}

CU_INLINE cu_polynomial cu_polynomial_in(cu_context c) { return cu_polynomial_at(c.work.scratch); }

// x without its low zero limbs.
CU_INLINE cu_real cu_real_trimmed(cu_real x) {
  while (x.size > 1 && x.limbs[0] == 0) {
    x.limbs++;
    x.size--;
  }
  return x;
}

// The exact product of finite a and b, in the polynomial's scratch, for use in later terms.
CU_OUTLINE cu_real cu_polynomial_product(cu_polynomial *sum, cu_real a, cu_real b) {
  return cu_real_short_product(cu_real_trimmed(a), cu_real_trimmed(b), 0, false, &sum->work);
}

CU_INLINE void cu_polynomial_add(cu_polynomial *sum, cu_real term) {
  sum->terms[sum->count++] = term;
}

CU_INLINE void cu_polynomial_add_product(cu_polynomial *sum, cu_real a, cu_real b) {
  cu_polynomial_add(sum, cu_polynomial_product(sum, a, b));
}

CU_INLINE void cu_polynomial_sub_product(cu_polynomial *sum, cu_real a, cu_real b) {
  cu_polynomial_add_product(sum, cu_real_negated(a), b);
}

CU_INLINE int cu_polynomial_sign(const cu_polynomial *sum) {
  return cu_real_sum_sign(sum->terms, sum->count, sum->work);
}

// r, which lies outside the polynomial's scratch, = its value.
CU_INLINE void cu_polynomial_value(cu_ball *r, const cu_polynomial *sum) {
  const int ternary =
      cu_real_sum(&r->mid, sum->terms, sum->count, cu_ball_format(r), sum->work.scratch);
  r->error = cu_ball_rounding(r, ternary);
}

// The sign of |a| - |b c|.
CU_OUTLINE int cu_order_to_product(cu_real a, cu_real b, cu_real c, cu_limb *scratch) {
  cu_polynomial difference = cu_polynomial_at(scratch);
  cu_polynomial_add(&difference, cu_real_abs(a));
  cu_polynomial_sub_product(&difference, cu_real_abs(b), cu_real_abs(c));
  return cu_polynomial_sign(&difference);
}

#endif
