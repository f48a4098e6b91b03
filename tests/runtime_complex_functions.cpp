// cu_mpc_* elementary functions against MPC.
#include "harness/cube_root.h"

// clang-format off
#define FUNCTIONS(X) \
  X(mpc_abs, any) \
  X(mpc_arg, any) \
  X(mpc_proj, any) \
  X(mpc_sqrt, close) \
  X(mpc_cbrt, bounded) \
  X(mpc_exp, moderate) \
  X(mpc_exp2, bounded) \
  X(mpc_exp10, bounded) \
  X(mpc_log, moderate) \
  X(mpc_log2, moderate) \
  X(mpc_log10, moderate) \
  X(mpc_pow, bounded) \
  X(mpc_pow_fr, bounded) \
  X(mpc_pow_d, bounded) \
  X(mpc_pow_si, moderate) \
  X(mpc_pow_ui, moderate) \
  X(mpc_sin, bounded) \
  X(mpc_cos, bounded) \
  X(mpc_sin_cos, bounded) \
  X(mpc_tan, bounded) \
  X(mpc_sinh, bounded) \
  X(mpc_cosh, bounded) \
  X(mpc_tanh, bounded) \
  X(mpc_asin, bounded) \
  X(mpc_acos, bounded) \
  X(mpc_atan, moderate) \
  X(mpc_asinh, bounded) \
  X(mpc_acosh, bounded) \
  X(mpc_atanh, moderate) \
  X(mpc_rootofunity, any)
// clang-format on

#define PLANS harness::plan{600, 0, 3000}, harness::plan{3, LONG_BITS / 3}

#include "harness/runtime_suite.h"
