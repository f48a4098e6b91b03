// cu_mpfr_* and cu_mpc_* special functions against MPFR and MPC.

// clang-format off
#define FUNCTIONS(X) \
  X(mpfr_const_euler, any) \
  X(mpfr_const_catalan, any) \
  X(mpfr_fac_ui, moderate) \
  X(mpfr_gamma, scattered) \
  X(mpfr_lngamma, scattered) \
  X(mpfr_lgamma, scattered) \
  X(mpfr_digamma, scattered) \
  X(mpfr_beta, hundreds) \
  X(mpfr_gamma_inc, hundreds) \
  X(mpfr_erf, scattered) \
  X(mpfr_erfc, scattered) \
  X(mpfr_zeta, thousands) \
  X(mpfr_zeta_ui, any) \
  X(mpfr_j0, thousands) \
  X(mpfr_j1, thousands) \
  X(mpfr_jn, thousands) \
  X(mpfr_y0, thousands) \
  X(mpfr_y1, thousands) \
  X(mpfr_yn, hundreds) \
  X(mpfr_ai, hundreds) \
  X(mpfr_eint, scattered) \
  X(mpfr_li2, thousands) \
  X(mpfr_agm, any) \
  X(mpc_agm, bounded) \
  X(mpc_eta_fund, bounded)
// clang-format on

#define PLANS harness::plan{300, 0, 1500}, harness::plan{3, 2100}, harness::plan{3, 2500}

#include "harness/runtime_suite.h"
