// Where the number layer would stop the program, the library's kernels note the message and give up
// the element. Every file of the library includes this before any of that layer.
#ifndef MPC_CUDA_KERNELS_FAILURE_H
#define MPC_CUDA_KERNELS_FAILURE_H

#ifdef MPC_CUDA_MEMORY_ARENA_H
#error "failure.h must come before the number layer"
#endif

#include "mpc_cuda/limb/platform.h"

// `format` takes the value and nothing else.
typedef struct {
  unsigned raised;
  cu_i64 value;
  char format[400];
} cu_failure;

#ifdef __CUDA_ARCH__

// Both are set when a kernel that may fail starts.
static __shared__ cu_failure *cu_launch_failure;
#define MPC_CUDA_ARENA_SPACE __shared__

static __device__ __noinline__ void cu_give_up(const char *format, cu_i64 value) {
  cu_failure *const failure = cu_launch_failure;
  if (*(volatile unsigned *)&failure->raised == 0 && atomicExch(&failure->raised, 1) == 0) {
    failure->value = value;
    for (int i = 0; i < (int)sizeof failure->format - 1 && (i == 0 || format[i - 1] != '\0'); i++) {
      failure->format[i] = format[i];
    }
  }
  asm volatile("exit;");
}

#else

// Returns to the cu_cpu_each that is running.
[[noreturn]] void cu_give_up(const char *format, cu_i64 value);

#endif

#define MPC_CUDA_ON_FAILURE cu_give_up

#endif
