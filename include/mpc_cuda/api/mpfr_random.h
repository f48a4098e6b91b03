// Random real and complex numbers. The stream is the same on host and device, but not MPFR's.
#ifndef MPC_CUDA_API_MPFR_RANDOM_H
#define MPC_CUDA_API_MPFR_RANDOM_H

#include "../random/deviate.h"
#include "../real/integer.h"
#include "mpc_number.h"
#include "mpz_random.h"

CU_OUTLINE int cu_looped_set_deviate(cu_mpfr_ptr r, cu_deviate x, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_DEVIATE_SCRATCH, result.size);
  const int ternary = cu_real_set_deviate(&result, x, cu_mpfr_format(r, rnd), work.scratch);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

// A uniform real number in [0, 1], rounded.
CU_INLINE int cu_mpfr_urandom(cu_mpfr_ptr r, cu_gmp_randstate_ptr state, cu_mpfr_rnd_t rnd) {
  return cu_looped_set_deviate(r, cu_uniform_deviate(state), rnd);
}

CU_INLINE int cu_mpfr_nrandom(cu_mpfr_ptr r, cu_gmp_randstate_ptr state, cu_mpfr_rnd_t rnd) {
  return cu_looped_set_deviate(r, cu_normal_deviate(state), rnd);
}

CU_INLINE int cu_mpfr_erandom(cu_mpfr_ptr r, cu_gmp_randstate_ptr state, cu_mpfr_rnd_t rnd) {
  return cu_looped_set_deviate(r, cu_exponential_deviate(state), rnd);
}

// `second` may be NULL.
CU_INLINE int cu_mpfr_grandom(cu_mpfr_ptr first, cu_mpfr_ptr second, cu_gmp_randstate_ptr state,
                              cu_mpfr_rnd_t rnd) {
  const int ternary = cu_mpfr_nrandom(first, state, rnd);
  return cu_complex_ternary(ternary, second ? cu_mpfr_nrandom(second, state, rnd) : 0);
}

// A uniform multiple of 2^-prec in [0, 1). Returns non-zero, with r a NaN, if it is out of range.
CU_OUTLINE int cu_mpfr_urandomb(cu_mpfr_ptr r, cu_gmp_randstate_ptr state) {
  cu_real value = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_DEVIATE_SCRATCH, value.size);
  cu_real_set_deviate(&value, cu_uniform_deviate(state), cu_format_unbounded(r->prec, CU_MPFR_RNDZ),
                      work.scratch);
  cu_real_round_at(&value, -r->prec, CU_MPFR_RNDZ, 0, CU_LOOPED);
  if (cu_real_is_regular(value) && !cu_format_holds(cu_mpfr_format(r, CU_MPFR_RNDZ), value.exp)) {
    cu_real_set_nan(&value, CU_LOOPED);
  }
  cu_mpfr_finish(r, &value, 0, frame, work);
  return cu_mpfr_nan_p(r);
}

CU_INLINE int cu_mpc_urandom(cu_mpc_ptr r, cu_gmp_randstate_ptr state) {
  const int failed = cu_mpfr_urandomb(r->re, state);
  return cu_mpfr_urandomb(r->im, state) || failed;
}

#endif
