// cu_fp::cu_freal<PB>, for C++17 and CUDA.
#ifndef MPC_CUDA_CU_FREAL_CUH
#define MPC_CUDA_CU_FREAL_CUH

#include "cu_mpfr.h"
#include "cxx/array.h"
#include "cxx/limits.h"

#ifndef __CUDACC_RTC__
#include "cxx/stream.h"
#endif

#endif
