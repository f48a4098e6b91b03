#include "mpc_cuda.h"

const char *mpc_cuda_library_version(void) { return MPC_CUDA_LIBRARY_VERSION; }
