// The search for a pivot is the largest of 63-bit keys.
#ifndef MPC_CUDA_KERNELS_PIVOTS_H
#define MPC_CUDA_KERNELS_PIVOTS_H

#include "failure.h"
#include "on_complexes.h"

// The low bits of a key, which fall as the row grows.
#define CU_PIVOT_ROWS (1 << 20)

// The exponent and the 12 leading bits.
CU_INLINE cu_i64 cu_rough_magnitude(cu_real x) {
  return cu_real_is_regular(x) ? (x.exp - CU_MPFR_EMIN_DEFAULT + 1) << 11 |
                                     (cu_i64)(cu_real_top(x) >> (CU_LIMB_BITS - 12) & 0x7FF)
         : cu_real_is_zero(x)  ? 0
                               : 1LL << 42;
}

// r = the key of a, in row b.
CU_ROUTINE(cu_complex_op_pivot_key) {
  CU_COMPLEX_OPERANDS;
  const cu_i64 magnitude = cu_max64(cu_rough_magnitude(x.re), cu_rough_magnitude(x.im));
  cu_value_set_integer(r, (cu_u64)(magnitude + 1) * CU_PIVOT_ROWS - 1 - cu_value_bits(b, 0));
}

CU_ROUTINE(cu_real_op_pivot_key) { cu_complex_op_pivot_key(r, a, b, c, d, rnd, work); }

#endif
