// MPFR's integer parts and remainders.
#ifndef MPC_CUDA_API_MPFR_INTEGER_H
#define MPC_CUDA_API_MPFR_INTEGER_H

#include "../real/integer.h"
#include "../real/remainder.h"
#include "mpfr_arithmetic.h"

CU_OUTLINE int cu_looped_rint(cu_mpfr_ptr r, cu_real a, cu_mpfr_rnd_t rnd, int tie) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_INTEGER_SCRATCH, a.size);
  const int ternary = cu_real_rint(&result, a, tie, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_set_whole(cu_mpfr_ptr r, cu_real a, cu_mpfr_rnd_t whole_rnd, int tie,
                                   cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_INTEGER_SCRATCH, a.size);
  const int ternary = cu_real_set_whole(&result, a, whole_rnd, tie, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_INLINE int cu_mpfr_rint(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return cu_looped_rint(r, cu_mpfr_view(a), rnd, 0);
}

#define CU_MPFR_INTEGER_PART(name, direction, tie)                                        \
  CU_INLINE int cu_mpfr_##name(cu_mpfr_ptr r, cu_mpfr_srcptr a) {                         \
    return cu_looped_rint(r, cu_mpfr_view(a), direction, tie);                            \
  }                                                                                       \
  CU_INLINE int cu_mpfr_rint_##name(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) { \
    return cu_looped_set_whole(r, cu_mpfr_view(a), direction, tie, rnd);                  \
  }

CU_INTEGER_PARTS(CU_MPFR_INTEGER_PART)

CU_OUTLINE int cu_mpfr_frac(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  const cu_real x = cu_mpfr_view(a);
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_FRACTION_SCRATCH, cu_max(result.size, x.size));
  const int ternary = cu_real_fraction(&result, x, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

// a may be either result, which is then written last.
CU_INLINE int cu_mpfr_modf(cu_mpfr_ptr whole, cu_mpfr_ptr fraction, cu_mpfr_srcptr a,
                           cu_mpfr_rnd_t rnd) {
  int first = a != whole ? cu_mpfr_rint_trunc(whole, a, rnd) : 0;
  const int second = cu_mpfr_frac(fraction, a, rnd);
  first = a == whole ? cu_mpfr_rint_trunc(whole, a, rnd) : first;
  return cu_complex_ternary(first, second);
}

// *quotient, unless it is NULL, gets the quotient's sign and low bits.
CU_OUTLINE int cu_looped_remainder(cu_mpfr_ptr r, long *quotient, cu_real a, cu_real b,
                                   bool nearest, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  cu_i64 low_bits;
  CU_WITH_SCRATCH(CU_REMAINDER_SCRATCH, cu_max(a.size, b.size));
  const int ternary =
      cu_real_remainder(&result, &low_bits, a, b, nearest, cu_mpfr_format(r, rnd), work.scratch);
  if (quotient) {
    *quotient = sizeof(long) == sizeof(int) ? cu_quotient_bits(low_bits) : (long)low_bits;
  }
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_INLINE int cu_mpfr_fmodquo(cu_mpfr_ptr r, long *quotient, cu_mpfr_srcptr a, cu_mpfr_srcptr b,
                              cu_mpfr_rnd_t rnd) {
  return cu_looped_remainder(r, quotient, cu_mpfr_view(a), cu_mpfr_view(b), false, rnd);
}

CU_INLINE int cu_mpfr_remquo(cu_mpfr_ptr r, long *quotient, cu_mpfr_srcptr a, cu_mpfr_srcptr b,
                             cu_mpfr_rnd_t rnd) {
  return cu_looped_remainder(r, quotient, cu_mpfr_view(a), cu_mpfr_view(b), true, rnd);
}

CU_INLINE int cu_looped_fmod(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  return cu_looped_remainder(r, NULL, a, b, false, rnd);
}

CU_MPFR_BINARY(cu_mpfr_fmod, cu_looped_fmod)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_fmod_ui, cu_looped_fmod, unsigned long, cu_real_from_u64)

CU_INLINE int cu_mpfr_remainder(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b,
                                cu_mpfr_rnd_t rnd) {
  return cu_mpfr_remquo(r, NULL, a, b, rnd);
}

#endif
