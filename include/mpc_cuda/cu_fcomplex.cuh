// cu_fp::cu_fcomplex<PB>, for C++17 and CUDA.
#ifndef MPC_CUDA_CU_FCOMPLEX_CUH
#define MPC_CUDA_CU_FCOMPLEX_CUH

#include "cu_freal.cuh"
#include "cu_mpc.h"

#endif
