// The elementary functions of cu_fcomplex.
#ifndef MPC_CUDA_CU_FCMATH_CUH
#define MPC_CUDA_CU_FCMATH_CUH

#include "cu_fcomplex.cuh"
#include "cu_fmath.cuh"

#endif
