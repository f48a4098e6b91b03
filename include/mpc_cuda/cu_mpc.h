// Complex numbers of run-time precision: MPC's interface with cu_ in front.
#ifndef MPC_CUDA_CU_MPC_H
#define MPC_CUDA_CU_MPC_H

#include "api/mpc_functions.h"
#include "cu_mpfr.h"

#endif
