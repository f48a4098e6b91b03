// Failures, and their messages.
#ifndef MPC_CUDA_STATUS_H
#define MPC_CUDA_STATUS_H

#include "kernels/program.h"
#include "mpc_cuda/cu_array.h"

// Sets the calling thread's message, and returns the status.
[[gnu::format(printf, 2, 3)]] cu_array_status cu_refuse(cu_array_status status, const char *format,
                                                        ...);

// The same for what a kernel noted.
cu_array_status cu_refuse_for(const cu_failure *failure);

// Asks the calling thread's function, if it has one.
bool cu_is_interruptible();
cu_array_status cu_check_interrupt();

#endif
