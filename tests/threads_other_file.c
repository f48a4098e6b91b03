#include "mpc_cuda.h"

long default_precision_in_c(void) { return cu_mpfr_get_default_prec(); }
