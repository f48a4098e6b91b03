// Integers: GMP's interface with cu_ in front.
#ifndef MPC_CUDA_CU_GMP_H
#define MPC_CUDA_CU_GMP_H

#include "api/arena_host.h"
#include "api/mpfr_text.h"
#include "api/mpn.h"
#include "api/mpz_modular.h"
#include "api/synonyms.h"
#include "api/version.h"

#ifndef __CUDACC_RTC__
#include "host/files.h"
#include "host/printf.h"
#endif

#endif
