// Real numbers of run-time precision: MPFR's interface with cu_ in front.
#ifndef MPC_CUDA_CU_MPFR_H
#define MPC_CUDA_CU_MPFR_H

#include "api/arena_host.h"
#include "api/mpfr_arithmetic.h"
#include "api/mpfr_assign.h"
#include "api/mpfr_compare.h"
#include "api/mpfr_functions.h"
#include "api/planes.h"

#endif
