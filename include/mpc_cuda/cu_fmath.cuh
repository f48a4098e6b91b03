// The elementary functions of cu_freal.
#ifndef MPC_CUDA_CU_FMATH_CUH
#define MPC_CUDA_CU_FMATH_CUH

#include "cu_freal.cuh"
#include "cxx/cmath.h"

#endif
