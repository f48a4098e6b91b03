// cu_mpfr_* elementary functions against MPFR.

// clang-format off
#define FUNCTIONS(X) \
  X(mpfr_const_pi, any) \
  X(mpfr_const_log2, any) \
  X(mpfr_cbrt, any) \
  X(mpfr_rec_sqrt, any) \
  X(mpfr_rootn_ui, any) \
  X(mpfr_rootn_si, any) \
  X(mpfr_hypot, any) \
  X(mpfr_exp, any) \
  X(mpfr_exp2, any) \
  X(mpfr_exp10, any) \
  X(mpfr_expm1, any) \
  X(mpfr_exp2m1, any) \
  X(mpfr_exp10m1, any) \
  X(mpfr_log, any) \
  X(mpfr_log2, any) \
  X(mpfr_log10, any) \
  X(mpfr_log1p, any) \
  X(mpfr_log2p1, any) \
  X(mpfr_log10p1, any) \
  X(mpfr_log_ui, any) \
  X(mpfr_pow, any) \
  X(mpfr_powr, any) \
  X(mpfr_pow_ui, any) \
  X(mpfr_pow_si, any) \
  X(mpfr_pow_uj, any) \
  X(mpfr_pow_sj, any) \
  X(mpfr_ui_pow, any) \
  X(mpfr_ui_pow_ui, any) \
  X(mpfr_compound_si, any) \
  X(mpfr_sin, moderate) \
  X(mpfr_cos, moderate) \
  X(mpfr_sin_cos, moderate) \
  X(mpfr_tan, moderate) \
  X(mpfr_sec, moderate) \
  X(mpfr_csc, moderate) \
  X(mpfr_cot, moderate) \
  X(mpfr_sinpi, any) \
  X(mpfr_cospi, any) \
  X(mpfr_tanpi, any) \
  X(mpfr_sinu, any) \
  X(mpfr_cosu, any) \
  X(mpfr_tanu, any) \
  X(mpfr_asin, any) \
  X(mpfr_acos, any) \
  X(mpfr_atan, any) \
  X(mpfr_atan2, any) \
  X(mpfr_asinpi, any) \
  X(mpfr_acospi, any) \
  X(mpfr_atanpi, any) \
  X(mpfr_atan2pi, moderate) \
  X(mpfr_asinu, any) \
  X(mpfr_acosu, any) \
  X(mpfr_atanu, any) \
  X(mpfr_atan2u, moderate) \
  X(mpfr_sinh, any) \
  X(mpfr_cosh, any) \
  X(mpfr_sinh_cosh, bounded) \
  X(mpfr_tanh, any) \
  X(mpfr_sech, any) \
  X(mpfr_csch, any) \
  X(mpfr_coth, any) \
  X(mpfr_asinh, any) \
  X(mpfr_acosh, any) \
  X(mpfr_atanh, any)
// clang-format on

#define PLANS harness::plan{1500, 0, 3000}, harness::plan{3, LONG_BITS / 3}

#include "harness/runtime_suite.h"
