// What MPFR keeps for each thread: the flags, the exponent range, the default precision and the
// default rounding mode. A host thread always has them. A GPU thread has them, in shared memory,
// only if the file defines MPC_CUDA_THREAD_STATE; otherwise it reads the defaults and raises no
// flag.
#ifndef MPC_CUDA_API_STATE_H
#define MPC_CUDA_API_STATE_H

#include "fail.h"

typedef long cu_mpfr_prec_t;
typedef long cu_mpfr_exp_t;
typedef unsigned cu_mpfr_flags_t;

#define CU_DEFAULT_PRECISION 53

// All-zero bytes are the defaults, so each number is kept as its distance from its own.
typedef struct {
  int emin, emax;
  int prec : 24;
  unsigned rnd : 8;
  unsigned char flags;
  unsigned short launch;
} cu_thread_state;

#ifndef __CUDA_ARCH__
// One for the whole program, though every file defines it.
#ifdef __cplusplus
extern "C" {
#endif
#if defined(_MSC_VER)
__declspec(selectany) __declspec(thread) cu_thread_state mpc_cuda_host_thread_state = {0};
#elif defined(_WIN32)
__attribute__((selectany)) __thread cu_thread_state mpc_cuda_host_thread_state = {0, 0, 0, 0, 0, 0};
#else
// NOLINTNEXTLINE(misc-definitions-in-headers)
__attribute__((weak, visibility("default"))) __thread cu_thread_state mpc_cuda_host_thread_state;
#endif
#ifdef __cplusplus
}
#endif
#endif

#if defined(__CUDA_ARCH__) && CU_HAS_STATE

// Not static: with -rdc, all files share it.
inline __device__ cu_thread_state *cu_device_thread_state(void) {
  __shared__ cu_thread_state states[1024];
  return states + (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z));
}

// Differs from what shared memory is likely to hold when a kernel starts.
static __device__ __forceinline__ unsigned short cu_launch_mark(void) {
  cu_u64 grid;
  asm("mov.u64 %0, %%gridid;" : "=l"(grid));
  return (unsigned short)(grid % 0x3FFF + 0xA000);
}

#elif defined(__CUDA_ARCH__)

// Never defined. Its name is the error that a kernel gets for using the state without having any.
extern "C" __device__ cu_thread_state *
define_MPC_CUDA_THREAD_STATE_before_the_include_and_call_mpc_cuda_thread_state_init_at_kernel_entry();

#endif

CU_INLINE cu_thread_state *cu_state(void) {
#if !defined(__CUDA_ARCH__)
  return &mpc_cuda_host_thread_state;
#elif CU_HAS_STATE
  if (CU_UNLIKELY(cu_device_thread_state()->launch != cu_launch_mark())) {
    cu_fail(
        "mpc_cuda: MPC_CUDA_THREAD_STATE is defined, so every kernel that uses cu_mpfr_* or "
        "cu_mpc_* must first call mpc_cuda_thread_state_init()\n",
        0);
  }
  return cu_device_thread_state();
#else
  return define_MPC_CUDA_THREAD_STATE_before_the_include_and_call_mpc_cuda_thread_state_init_at_kernel_entry();
#endif
}

// Gives the calling thread the defaults, and no flag.
CU_INLINE void mpc_cuda_thread_state_init(void) {
  cu_thread_state defaults = {0, 0, 0, 0, 0, 0};
#if defined(__CUDA_ARCH__) && CU_HAS_STATE
  defaults.launch = cu_launch_mark();
  *cu_device_thread_state() = defaults;
#else
  *cu_state() = defaults;
#endif
}

#if CU_HAS_STATE
#define CU_STATE_FIELD(field) (cu_state()->field)
#else
#define CU_STATE_FIELD(field) 0
#endif

CU_INLINE void cu_raise(cu_mpfr_flags_t flags) {
#if CU_HAS_STATE
  cu_state()->flags |= (unsigned char)flags;
#else
  (void)flags;
#endif
}

CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emin(void) {
  return CU_MPFR_EMIN_DEFAULT + CU_STATE_FIELD(emin);
}
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emax(void) {
  return CU_MPFR_EMAX_DEFAULT - CU_STATE_FIELD(emax);
}
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emin_min(void) { return CU_MPFR_EMIN_DEFAULT; }
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emin_max(void) { return CU_MPFR_EMAX_DEFAULT; }
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emax_min(void) { return CU_MPFR_EMIN_DEFAULT; }
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_emax_max(void) { return CU_MPFR_EMAX_DEFAULT; }

CU_INLINE int cu_set_range_end(int *field, cu_mpfr_exp_t inward) {
  const bool valid = inward >= CU_MPFR_EMIN_DEFAULT && inward <= CU_MPFR_EMAX_DEFAULT;
  *field = valid ? (int)(inward - CU_MPFR_EMIN_DEFAULT) : *field;
  return !valid;
}

// Both return non-zero, and change nothing, for an exponent outside the default range.
CU_INLINE int cu_mpfr_set_emin(cu_mpfr_exp_t exp) {
  return cu_set_range_end(&cu_state()->emin, exp);
}

CU_INLINE int cu_mpfr_set_emax(cu_mpfr_exp_t exp) {
  return exp < CU_MPFR_EMIN_DEFAULT || cu_set_range_end(&cu_state()->emax, -exp);
}

CU_INLINE cu_mpfr_prec_t cu_mpfr_get_default_prec(void) {
  return CU_DEFAULT_PRECISION + CU_STATE_FIELD(prec);
}

CU_INLINE void cu_mpfr_set_default_prec(cu_mpfr_prec_t prec) {
  cu_state()->prec = cu_checked_precision(prec) - CU_DEFAULT_PRECISION;
}

CU_INLINE cu_mpfr_rnd_t cu_mpfr_get_default_rounding_mode(void) {
  return (cu_mpfr_rnd_t)CU_STATE_FIELD(rnd);
}

CU_INLINE void cu_mpfr_set_default_rounding_mode(cu_mpfr_rnd_t rnd) {
  cu_state()->rnd = (unsigned char)cu_checked_rounding(rnd);
}

// The format of a result of `prec` bits in this thread.
CU_INLINE cu_format cu_thread_format(int prec, cu_mpfr_rnd_t rnd) {
  cu_format format =
      cu_format_of(prec, cu_checked_rounding(rnd), cu_mpfr_get_emin(), cu_mpfr_get_emax());
#if CU_HAS_STATE
  format.flags = &cu_state()->flags;
#endif
  return format;
}

CU_INLINE cu_mpfr_flags_t cu_mpfr_flags_save(void) { return cu_state()->flags; }

CU_INLINE cu_mpfr_flags_t cu_mpfr_flags_test(cu_mpfr_flags_t mask) {
  return cu_mpfr_flags_save() & mask;
}

CU_INLINE void cu_mpfr_flags_restore(cu_mpfr_flags_t flags, cu_mpfr_flags_t mask) {
  cu_state()->flags =
      (unsigned char)((cu_mpfr_flags_test(~mask) | (flags & mask)) & CU_MPFR_FLAGS_ALL);
}

CU_INLINE void cu_mpfr_flags_set(cu_mpfr_flags_t mask) { cu_mpfr_flags_restore(mask, mask); }
CU_INLINE void cu_mpfr_flags_clear(cu_mpfr_flags_t mask) { cu_mpfr_flags_restore(0, mask); }
CU_INLINE void cu_mpfr_clear_flags(void) { cu_mpfr_flags_clear(CU_MPFR_FLAGS_ALL); }

#define CU_MPFR_FLAG(name, flag)                                           \
  CU_INLINE void cu_mpfr_set_##name(void) { cu_mpfr_flags_set(flag); }     \
  CU_INLINE void cu_mpfr_clear_##name(void) { cu_mpfr_flags_clear(flag); } \
  CU_INLINE int cu_mpfr_##name##_p(void) { return (int)cu_mpfr_flags_test(flag); }

CU_MPFR_FLAG(underflow, CU_MPFR_FLAGS_UNDERFLOW)
CU_MPFR_FLAG(overflow, CU_MPFR_FLAGS_OVERFLOW)
CU_MPFR_FLAG(divby0, CU_MPFR_FLAGS_DIVBY0)
CU_MPFR_FLAG(nanflag, CU_MPFR_FLAGS_NAN)
CU_MPFR_FLAG(inexflag, CU_MPFR_FLAGS_INEXACT)
CU_MPFR_FLAG(erangeflag, CU_MPFR_FLAGS_ERANGE)

#endif
