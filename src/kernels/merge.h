// One pass of a stable merge sort. It moves pairs of a 64-bit key and an index, and looks at the
// elements themselves only where keys tie.
#ifndef MPC_CUDA_KERNELS_MERGE_H
#define MPC_CUDA_KERNELS_MERGE_H

#include "on_complexes.h"

#define CU_NAN_KEY (~0ULL)

// r = a key that never falls as a grows, from its real part's exponent and leading bits, and b.
CU_ROUTINE(cu_complex_op_sort_key) {
  CU_COMPLEX_OPERANDS;
  const cu_u64 magnitude = cu_real_is_regular(x.re)
                               ? (cu_u64)(x.re.exp - CU_MPFR_EMIN_DEFAULT) << 31 |
                                     (cu_real_top(x.re) >> (CU_LIMB_BITS - 32) & 0x7FFFFFFF)
                               : (cu_u64)cu_real_is_inf(x.re) << 62;
  const cu_u64 rank = magnitude + !cu_real_is_zero(x.re);
  cu_value_set_bits(r, 0,
                    cu_real_unordered(x.re, x.im)
                        ? CU_NAN_KEY
                        : (1ULL << 63) + (x.re.negative ? 0 - rank : rank));
  cu_value_set_bits(r, 1, cu_value_bits(b, 0));
}

// The sign of a - b; complex numbers go by their real parts first.
CU_INLINE int cu_value_order(cu_value a, cu_value b, cu_form form) {
  const cu_value c = a;
  CU_COMPLEX_OPERANDS;
  const int order = cu_real_compare(x.re, y.re, form);
  return order != 0 ? order : cu_real_compare(x.im, y.im, form);
}

// Array 1 has rows of `length` pairs, in sorted runs of `step`, and array 2 the rows of elements.
// The pair at `position` finds its rank in the run that its own is merged with.
CU_INLINE void cu_merge_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position,
                           cu_value mine, cu_value other, cu_form form) {
  const cu_elements elements = cu_launch_elements(launch, shape, 2);
  const cu_i64 column = position % launch->length;
  const cu_i64 row = position - column;
  const cu_quad *const pairs = (const cu_quad *)cu_launch_elements(launch, shape, 1).data + row;
  const cu_i64 first_element = cu_launch_array(launch, shape, 2)[CU_AT_OFFSET] + row;
  const cu_quad pair = pairs[column];
  const bool later = (column & launch->step) != 0;
  const cu_i64 start = cu_min64((column & -launch->step) ^ launch->step, launch->length);
  cu_i64 low = start;
  cu_i64 high = cu_min64(start + launch->step, launch->length);
  while (low < high) {
    const cu_i64 middle = (low + high) >> 1;
    const cu_quad rival = pairs[middle];
    int order = (pair.low > rival.low) - (pair.low < rival.low);
    if (order == 0 && pair.low != CU_NAN_KEY) {
      cu_value_load(mine, elements, first_element + (cu_i64)pair.high, form);
      cu_value_load(other, elements, first_element + (cu_i64)rival.high, form);
      order = cu_value_order(mine, other, form);
    }
    const bool after = order + later > 0;
    low = after ? middle + 1 : low;
    high = after ? high : middle;
  }
  ((cu_quad *)cu_launch_elements(launch, shape, 0)
       .data)[row + (column & ~launch->step) + low - start] = pair;
}

#endif
