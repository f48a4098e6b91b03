// Programs to GPU code, through NVRTC.
#ifndef MPC_CUDA_DEVICE_COMPILE_H
#define MPC_CUDA_DEVICE_COMPILE_H

#include "cache.h"

// Why NVRTC cannot be used; nullptr if it can.
const char *cu_compiler_fault();

// Turns a cubin into what is launched.
typedef cu_array_status (*cu_loader)(void **kernel, const void *cubin);

// The program's kernel for an architecture such as 90: from memory, from the disk, or compiled now.
cu_array_status cu_kernel_for(void **kernel, const cu_program *program, int architecture,
                              cu_loader load);

// What MPC_CUDA_PRECOMPILE names; 0 if it is unset.
cu_array_status cu_precompiled_architecture(int *architecture);

// Puts the kernel in the disk cache for that architecture.
cu_array_status cu_precompile(const cu_program *program);

#endif
