// The length of a vector of three.
#ifndef MPC_CUDA_REAL_HYPOT_H
#define MPC_CUDA_REAL_HYPOT_H

#include "div.h"
#include "sum.h"

#define CU_HYPOT3_SCRATCH(n) (4 * (n) + 1 + CU_SUM_SCRATCH(2 * (n) + 1))

// A rounding boundary's square has at most 2 prec + 2 bits, so the sum may be cut after more than
// that, with its last bit standing for the rest.
CU_OUTLINE int cu_real_hypot3(cu_real *r, cu_real x, cu_real y, cu_real z, cu_format format,
                              cu_limb *scratch) {
  if (cu_real_is_inf(x) || cu_real_is_inf(y) || cu_real_is_inf(z)) {
    return cu_real_set_kind(r, CU_KIND_INF, false, CU_LOOPED);
  }
  const cu_real parts[3] = {x, y, z};
  cu_work work = cu_work_looped(scratch);
  cu_real square = cu_real_take(&work, 2 * r->size + 1);
  cu_sum sum;
  cu_sum_begin(&sum, 3, cu_format_unbounded(square.size * CU_LIMB_BITS, CU_MPFR_RNDZ),
               cu_work_take(&work, CU_SUM_SCRATCH(square.size)));
  do {
    for (int i = 0; i < 3; i++) {
      cu_sum_add_product(&sum, parts[i], parts[i], work.scratch);
    }
  } while (cu_sum_goes_on(&sum));
  const int ternary = cu_sum_round(&square, &sum);
  square.limbs[0] |= (cu_limb)(ternary != 0);
  return cu_real_sqrt(r, square, format, cu_work_looped(scratch + square.size));
}

#endif
