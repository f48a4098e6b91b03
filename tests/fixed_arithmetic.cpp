// cu_freal and cu_fcomplex arithmetic against MPFR and MPC.

// clang-format off
#define FUNCTIONS(X) \
  X(mpfr_add, any, cu_fadd(a, b, c, t)) \
  X(mpfr_mul, any, cu_fmul(a, b, c, t)) \
  X(mpfr_div, any, cu_fdiv(a, b, c, t)) \
  MOST_FUNCTIONS(X)

// nvcc takes seconds over every copy of so long a number.
#if PRECISION > 4096 && defined(__CUDACC__)
#define MOST_FUNCTIONS(X)
#else
#define MOST_FUNCTIONS(X) \
  X(mpfr_sub, any, cu_fsub(a, b, c, t)) \
  X(mpfr_sqr, any, cu_sqr(a, b, t)) \
  X(mpfr_sqrt, any, cu_sqrt(a, b, t)) \
  X(mpfr_fma, any, cu_fma(a, b, c, d, t)) \
  X(mpfr_fmms, any, cu_fmms(a, b, c, d, e, t)) \
  X(mpfr_ui_sub, any, cu_fsub(a, b, c, t)) \
  X(mpfr_mul_d, any, cu_fmul(a, b, c, t)) \
  X(mpfr_div_ui, any, cu_fdiv(a, b, c, t)) \
  X(mpfr_mul_2si, any, cu_ldexp(a, b, c, t)) \
  X(mpfr_set_d, any, cu_convert<PRECISION>(a, b, t)) \
  X(mpfr_get_d, any, a.to_double(b)) \
  X(mpfr_get_si, any, a.template to_integer<long>(b)) \
  X(mpfr_cmp, any, cu_cmp(a, b)) \
  X(mpfr_lessequal_p, any, a <= b) \
  X(mpfr_integer_p, any, a.is_integer()) \
  X(mpc_mul, any, cu_cmul(a, b, c, t)) \
  X(mpc_div, close, cu_cdiv(a, b, c, t)) \
  MORE_FUNCTIONS(X)
#endif

// These only rearrange the routines above, so a few precisions are enough for them.
#if PRECISION <= 256 || PRECISION == 4096
#define MORE_FUNCTIONS(X) \
  X(mpfr_fms, any, cu_fms(a, b, c, d, t)) \
  X(mpfr_fmma, any, cu_fmma(a, b, c, d, e, t)) \
  X(mpfr_add_si, any, cu_fadd(a, b, c, t)) \
  X(mpfr_add_d, any, cu_fadd(a, b, c, t)) \
  X(mpfr_d_div, any, cu_fdiv(a, b, c, t)) \
  X(mpfr_set_flt, any, cu_convert<PRECISION>(a, b, t)) \
  X(mpfr_get_flt, any, a.to_float(b)) \
  X(mpfr_get_ui, any, a.template to_integer<unsigned long>(b)) \
  X(mpfr_cmp_d, any, cu_cmp(a, b)) \
  X(mpfr_less_p, any, a < b) \
  X(mpfr_equal_p, any, !(a != b)) \
  X(mpfr_greater_p, any, a > b) \
  X(mpfr_greaterequal_p, any, a >= b) \
  X(mpc_add, any, cu_cadd(a, b, c, t)) \
  X(mpc_add_fr, any, cu_cadd(a, b, c, t)) \
  X(mpc_sub, any, cu_csub(a, b, c, t)) \
  X(mpc_fr_sub, any, cu_csub(a, b, c, t)) \
  X(mpc_mul_fr, any, cu_cmul(b, a, c, t)) \
  X(mpc_div_fr, any, cu_cdiv(a, b, c, t)) \
  X(mpc_fr_div, close, cu_cdiv(a, b, c, t)) \
  X(mpc_sqr, any, cu_csqr(a, b, t)) \
  X(mpc_fma, close, cu_cfma(a, b, c, d, t)) \
  X(mpc_norm, any, cu_norm(a, b, t)) \
  X(mpc_conj, any, cu_conj(a)) \
  X(mpc_neg, any, -a)
#else
#define MORE_FUNCTIONS(X)
#endif
// clang-format on

#define CASES (PRECISION <= 4096 ? 5000 : 50)

#include "harness/fixed_suite.h"
