// Products of 64-bit limbs, a column at a time. See cu_limbs_mul for the contract.
#ifndef MPC_CUDA_LIMB_PRODUCT_COLUMNS_H
#define MPC_CUDA_LIMB_PRODUCT_COLUMNS_H

#include "vector.h"

typedef struct {
  cu_limb low, middle, high;
} cu_column;

// sum += a * b, once or twice.
CU_INLINE void cu_column_add(cu_column *sum, cu_limb a, cu_limb b, bool twice) {
  cu_limb high;
  const cu_limb low = cu_limb_mul(a, b, &high);
  CU_UNROLL
  for (int time = 0; time <= (int)twice; time++) {
#if CU_USE_X86
    // Compilers do not keep the second carry in the flag.
    __asm__("addq %3, %0; adcq %4, %1; adcq $0, %2"
            : "+&r"(sum->low), "+&r"(sum->middle), "+r"(sum->high)
            : "r"(low), "r"(high)
            : "cc");
#else
    const cu_limb_pair total = cu_pair(sum->middle, sum->low) + cu_pair(high, low);
    sum->low = (cu_limb)total;
    sum->middle = cu_pair_high(total);
    sum->high += (cu_limb)(total < cu_pair(high, low));
#endif
  }
}

CU_INLINE void cu_limbs_mul_unrolled(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                     int skip, bool square) {
  cu_column sum = {0, 0, 0};
  CU_UNROLL
  for (int k = skip; k < an + bn - 1; k++) {
    const int last = square ? (k + 1) / 2 - 1 : cu_min(k, an - 1);
    CU_UNROLL
    for (int i = cu_max(k - bn + 1, 0); i <= last; i++) {
      cu_column_add(&sum, a[i], b[k - i], square);
    }
    if (square && k % 2 == 0) {
      cu_column_add(&sum, a[k / 2], a[k / 2], false);
    }
    r[k - skip] = sum.low;
    const cu_column carried = {sum.middle, sum.high, 0};
    sum = carried;
  }
  r[an + bn - 1 - skip] = sum.low;
}

CU_OUTLINE void cu_limbs_mul_looped(cu_limb *r, const cu_limb *a, int an, const cu_limb *b, int bn,
                                    int skip) {
  if (a == b && an == bn) {
    cu_limbs_mul_unrolled(r, a, an, a, an, skip, true);
  } else {
    cu_limbs_mul_unrolled(r, a, an, b, bn, skip, false);
  }
}

#define cu_limbs_mul_long cu_limbs_mul_looped

// As in product_chains.h, but this overwrites one more limb.
CU_INLINE void cu_limbs_mul_aligned(cu_limb *r_end, const cu_limb *a_end, const cu_limb *b_end,
                                    int m) {
  cu_limbs_mul_looped(r_end - m - 1, a_end - m, m, b_end - m, m, m - 1);
}

#endif
