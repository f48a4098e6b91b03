// The one include that differs between a program's two builds.
#include <stdio.h>
#include <stdlib.h>

#ifdef HAVE_MPFR
#include <mpc.h>
#else
#include "mpc_cuda/cu_compat.h"
#endif
