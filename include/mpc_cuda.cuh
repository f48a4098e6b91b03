// The same as mpc_cuda.h.
#include "mpc_cuda.h"
