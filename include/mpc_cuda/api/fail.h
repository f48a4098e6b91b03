// Turns failure into a message, and stops the kernel or the program.
#ifndef MPC_CUDA_API_FAIL_H
#define MPC_CUDA_API_FAIL_H

#include "../memory/arena.h"
#include "../real/round.h"

#ifndef __CUDACC_RTC__
#include <stdio.h>
#endif

#define CU_MPFR_PREC_MIN 1
#define CU_MPFR_PREC_MAX 1048576

#ifdef __CUDACC__
// 1 while the first thread to fail is printing, then 2.
static __device__ unsigned cu_failure_state;
#endif

// `format` is a literal that may convert the value and, after it, the text.
CU_OUTLINE void cu_fail_on_text(const char *format, cu_i64 value, const char *text) {
#if defined(MPC_CUDA_ON_FAILURE)
  // libmpc_cuda's, which does not return either.
  (void)text;
  MPC_CUDA_ON_FAILURE(format, value);
#elif defined(__CUDA_ARCH__)
  // One message, not one from each thread; and no trap before it is out.
  if (atomicCAS(&cu_failure_state, 0, 1) == 0) {
    printf(format, value, text);
    __threadfence_system();
    atomicExch(&cu_failure_state, 2);
  }
  while (atomicOr(&cu_failure_state, 0) != 2) {
  }
  __trap();
#else
  (void)fprintf(stderr, format, value, text);
  abort();
#endif
}

CU_INLINE void cu_fail(const char *format, cu_i64 value) { cu_fail_on_text(format, value, NULL); }

CU_INLINE int cu_checked_precision(long prec) {
  if (CU_UNLIKELY(prec < CU_MPFR_PREC_MIN || prec > CU_MPFR_PREC_MAX)) {
    cu_fail("mpc_cuda: precision %lld is out of range; use 1 to 1048576 bits\n", prec);
  }
  return (int)prec;
}

CU_INLINE cu_mpfr_rnd_t cu_checked_rounding(cu_mpfr_rnd_t rnd) {
  if (CU_UNLIKELY((unsigned)rnd > CU_MPFR_RNDF)) {
    cu_fail("mpc_cuda: %lld is no rounding mode; use CU_MPFR_RNDN, RNDZ, RNDU, RNDD or RNDA\n",
            rnd);
  }
  return rnd;
}

CU_INLINE void cu_fail_for_memory(void) {
#if defined(MPC_CUDA_ON_FAILURE)
  cu_fail("mpc_cuda: out of memory for the scratch of an element\n", 0);
#elif defined(__CUDA_ARCH__)
  cu_fail(
      "mpc_cuda: out of device memory. Before the launch, call "
      "mpc_cuda_arena_install(threads, precision, numbers) with every thread and number "
      "counted, or raise cudaLimitMallocHeapSize; and clear the numbers that you init\n",
      0);
#else
  cu_fail("mpc_cuda: out of memory; clear the numbers that you init\n", 0);
#endif
}

CU_INLINE void *cu_checked_allocate(size_t bytes) {
  void *const memory = cu_allocate(bytes);
  if (CU_UNLIKELY(!memory)) {
    cu_fail_for_memory();
  }
  return memory;
}

// Looped scratch of `limbs` limbs: the caller's frame if that is enough, else allocated.
CU_INLINE cu_work cu_scratch_begin(cu_limb *frame, int frame_limbs, int limbs) {
  return cu_work_looped(CU_UNLIKELY(limbs > frame_limbs)
                            ? (cu_limb *)cu_checked_allocate((size_t)limbs * sizeof(cu_limb))
                            : frame);
}

CU_INLINE void cu_scratch_end(const cu_limb *frame, cu_work work) {
  if (CU_UNLIKELY(work.scratch != frame)) {
    cu_release(work.scratch);
  }
}

#endif
