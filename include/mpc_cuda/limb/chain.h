// Links of a carry chain. On the GPU the carry is the hardware flag and `carry` is unused, so a
// chain must unroll to straight-line code with nothing else that carries between its links.
// `first` must be a constant; the first link of a chain takes no carry in.
#ifndef MPC_CUDA_LIMB_CHAIN_H
#define MPC_CUDA_LIMB_CHAIN_H

#include "word.h"

#if CU_USE_PTX
// Under nvcc's -Ofc=max, which no macro reveals, nothing is inlined, and the flag would be lost
// between calls. Inlining removes the call to this function, which is never defined.
extern "C" __device__ void mpc_cuda_does_not_support_Ofast_compile_max_so_leave_that_flag_out();

CU_INLINE void cu_chain_begin(const cu_limb *carry) {
  if (carry == NULL) {
    mpc_cuda_does_not_support_Ofast_compile_max_so_leave_that_flag_out();
  }
}
#endif

CU_INLINE cu_limb cu_chain_add(cu_limb a, cu_limb b, bool first, cu_limb *carry) {
#if CU_USE_PTX
  cu_limb sum;
  if (first) {
    cu_chain_begin(carry);
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  } else {
    asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  }
  return sum;
#else
  if (first) {
    *carry = 0;
  }
  return cu_limb_add(a, b, carry);
#endif
}

// Ends a chain: a + the carry.
CU_INLINE cu_limb cu_chain_end(cu_limb a, const cu_limb *carry) {
#if CU_USE_PTX
  (void)carry;
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(a));
  return a;
#else
  return a + *carry;
#endif
}

// (pair[1], pair[0]) += a * b + the carry. The two PTX instructions become one IMAD.WIDE.
CU_INLINE void cu_chain_mul_add(cu_limb *pair, cu_limb a, cu_limb b, bool first, cu_limb *carry) {
#if CU_USE_PTX
  if (first) {
    cu_chain_begin(carry);
    asm volatile("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                 : "+r"(pair[0]), "+r"(pair[1])
                 : "r"(a), "r"(b));
  } else {
    asm volatile("madc.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                 : "+r"(pair[0]), "+r"(pair[1])
                 : "r"(a), "r"(b));
  }
#else
  const cu_limb_pair product = (cu_limb_pair)a * b;
  pair[0] = cu_chain_add(pair[0], (cu_limb)product, first, carry);
  pair[1] = cu_limb_add(pair[1], cu_pair_high(product), carry);
#endif
}

#endif
