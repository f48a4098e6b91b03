// asinh, acosh and atanh, each as log(1 + t) for a t that is computed without cancellation. The
// variants are CU_SIN, CU_COS and CU_TAN.
#ifndef MPC_CUDA_FUNCTION_AREA_H
#define MPC_CUDA_FUNCTION_AREA_H

#include "log.h"
#include "trig.h"

// r = e^asinh(x) - 1 = x + x^2 / (1 + sqrt(1 + x^2)) for x >= 0, which is not r.
CU_INLINE void cu_asinh_offset(cu_ball *r, cu_ball x, cu_context c) {
  cu_ball square = cu_ball_new(&c);
  cu_ball_sqr(&square, x, c);
  cu_ball_add(r, square, cu_ball_one(), c);
  cu_ball_sqrt(r, *r, c);
  cu_ball_add(r, *r, cu_ball_one(), c);
  cu_ball_div(r, square, *r, c);
  cu_ball_add(r, *r, x, c);
}

CU_INLINE void cu_area_special(cu_real *r, const cu_arguments *x) {
  const int ratio = x->variant & CU_RATIO;
  const int to_one =
      cu_real_compare(ratio == CU_TAN ? cu_real_abs(x->x) : x->x, cu_real_one(false), CU_LOOPED);
  if (cu_real_is_nan(x->x) || (ratio == CU_COS && to_one < 0) || (ratio == CU_TAN && to_one > 0)) {
    *r = cu_real_nan();
  } else if (!cu_real_is_regular(x->x)) {
    *r = x->x;
  } else if (ratio == CU_TAN && to_one == 0) {
    *r = cu_real_inf(x->x.negative);
  }
}

CU_INLINE void cu_area_approximate(cu_ball *r, cu_arguments x, cu_context c) {
  const int ratio = x.variant & CU_RATIO;
  const cu_ball size = cu_ball_of(cu_real_abs(x.x));
  cu_context inner = c;
  cu_ball t = cu_ball_new(&inner);
  if (ratio == CU_SIN) {
    cu_asinh_offset(r, size, c);
  } else if (ratio == CU_COS) {
    // (x - 1) + sqrt((x - 1) (x + 1))
    cu_ball_sub(&t, size, cu_ball_one(), inner);
    cu_ball_add(r, size, cu_ball_one(), inner);
    cu_ball_mul(r, *r, t, inner);
    cu_ball_sqrt(r, *r, inner);
    cu_ball_add(r, *r, t, inner);
    r->error = x.x.negative ? CU_UNKNOWN : r->error;
  } else {
    // 2x / (1 - x), and half the logarithm
    cu_ball_sub(&t, cu_ball_one(), size, inner);
    cu_ball_div(r, cu_ball_scaled(size, 1), t, inner);
  }
  cu_ball_log(r, *r, CU_BASE_E | CU_OFFSET, c);
  r->mid.exp -= ratio == CU_TAN;
  r->mid.negative = x.x.negative;
}

// |asinh x| < |x| < |atanh x|.
CU_INLINE int cu_area_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  const int ratio = x->variant & CU_RATIO;
  (void)part, (void)c;
  return ratio == CU_COS ? CU_SIDE_UNKNOWN : cu_side_of_bound(v, ratio == CU_TAN ? 1 : -1, x->x);
}

CU_DEFINE_FUNCTION(cu_area, 1, 9)

#endif
