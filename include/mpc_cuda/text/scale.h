// x base^count, correctly rounded: the arithmetic under reading and writing text. The variant is
// the base, and the count is signed.
#ifndef MPC_CUDA_TEXT_SCALE_H
#define MPC_CUDA_TEXT_SCALE_H

#include "../ball/driver.h"

// Digits are converted up to this many bits. Balls can bound errors down to four times as many.
#define CU_TEXT_BITS_MAX (1 << 22)

CU_INLINE void cu_scale_special(cu_real *r, const cu_arguments *x) {
  if (x->count == 0) {
    *r = x->x;
  }
}

CU_INLINE void cu_scale_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const cu_i64 count = (cu_i64)x.count;
  cu_scalar base;
  cu_ball_power(r, cu_ball_integer(&base, x.variant), cu_magnitude_of(count), c);
  cu_ball_looped(r, cu_ball_of(x.x), count < 0 ? CU_BALL_DIV : CU_BALL_MUL, *r, c);
}

// The power in an exact result is no longer than the result or x, so retries find it.
CU_INLINE int cu_scale_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  (void)v, (void)part, (void)x, (void)c;
  return CU_SIDE_UNKNOWN;
}

CU_DEFINE_FUNCTION(cu_scale, 1, 4)

#endif
