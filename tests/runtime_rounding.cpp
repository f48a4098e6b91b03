// MPFR's integer parts, remainders, neighbours and the like against MPFR.

// clang-format off
#define FUNCTIONS(X) \
  X(mpfr_rint, any) \
  X(mpfr_ceil, any) \
  X(mpfr_floor, any) \
  X(mpfr_trunc, any) \
  X(mpfr_round, any) \
  X(mpfr_roundeven, any) \
  X(mpfr_rint_ceil, any) \
  X(mpfr_rint_floor, any) \
  X(mpfr_rint_trunc, any) \
  X(mpfr_rint_round, any) \
  X(mpfr_rint_roundeven, any) \
  X(mpfr_frac, any) \
  X(mpfr_modf, any) \
  X(mpfr_fmod, close) \
  X(mpfr_fmod_ui, moderate) \
  X(mpfr_fmodquo, close) \
  X(mpfr_remainder, close) \
  X(mpfr_remquo, close) \
  X(mpfr_frexp, any) \
  X(mpfr_nextabove, any) \
  X(mpfr_nextbelow, any) \
  X(mpfr_nexttoward, any) \
  X(mpfr_min, any) \
  X(mpfr_max, any) \
  X(mpfr_dim, any) \
  X(mpfr_reldiff, any) \
  X(mpfr_eq, any) \
  X(mpfr_fits_ulong_p, any) \
  X(mpfr_fits_slong_p, any) \
  X(mpfr_fits_uint_p, any) \
  X(mpfr_fits_sint_p, any) \
  X(mpfr_fits_ushort_p, any) \
  X(mpfr_fits_sshort_p, any) \
  X(mpfr_fits_uintmax_p, any) \
  X(mpfr_fits_intmax_p, any) \
  X(mpfr_get_d1, any)
// clang-format on

#define PLANS \
  harness::plan{6000}, harness::plan { 8, 0, LONG_BITS }

#include "harness/runtime_suite.h"
