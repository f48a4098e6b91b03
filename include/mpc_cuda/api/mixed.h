// MPFR's and MPC's functions with an integer operand or result.
#ifndef MPC_CUDA_API_MIXED_H
#define MPC_CUDA_API_MIXED_H

#include "../real/integer.h"
#include "mpc_functions.h"
#include "mpz_arithmetic.h"

// Defines name(parameters), which returns `result` with the integer z seen as the real number `n`.
#define CU_WITH_INTEGER(name, parameters, result)               \
  CU_OUTLINE int name parameters {                              \
    cu_mpz_t holder;                                            \
    const cu_real n = cu_real_from_int(holder, cu_mpz_view(z)); \
    const int returned = result;                                \
    cu_mpz_clear(holder);                                       \
    return returned;                                            \
  }
#define CU_MPFR_INTEGER_RIGHT(name, operation)                                                 \
  CU_WITH_INTEGER(name, (cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpz_srcptr z, cu_mpfr_rnd_t rnd), \
                  operation(r, cu_mpfr_view(a), n, rnd))

CU_MPFR_INTEGER_RIGHT(cu_mpfr_add_z, cu_looped_add_integer)
CU_MPFR_INTEGER_RIGHT(cu_mpfr_sub_z, cu_looped_sub_integer)
CU_MPFR_INTEGER_RIGHT(cu_mpfr_mul_z, cu_looped_mul)
CU_MPFR_INTEGER_RIGHT(cu_mpfr_div_z, cu_looped_div)
CU_MPFR_INTEGER_RIGHT(cu_mpfr_pow_z, cu_looped_pow)
CU_WITH_INTEGER(cu_mpfr_z_sub,
                (cu_mpfr_ptr r, cu_mpz_srcptr z, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd),
                cu_looped_negated_sub(r, n, cu_mpfr_view(a), z->size < 0 && cu_mpz_fits_slong_p(z),
                                      rnd))
CU_WITH_INTEGER(cu_mpfr_cmp_z, (cu_mpfr_srcptr a, cu_mpz_srcptr z),
                cu_looped_compare(cu_mpfr_view(a), n))
CU_WITH_INTEGER(cu_mpfr_set_z_2exp,
                (cu_mpfr_ptr r, cu_mpz_srcptr z, cu_mpfr_exp_t k, cu_mpfr_rnd_t rnd),
                cu_looped_set(r, cu_real_scaled(n, k), rnd))
CU_WITH_INTEGER(cu_mpc_pow_z, (cu_mpc_ptr r, cu_mpc_srcptr a, cu_mpz_srcptr z, cu_mpc_rnd_t rnd),
                cu_looped_complex_pow(r, cu_mpc_view(a), cu_complex_of_real(n), rnd))
CU_WITH_INTEGER(cu_mpc_set_z, (cu_mpc_ptr r, cu_mpz_srcptr z, cu_mpc_rnd_t rnd),
                cu_looped_set_parts(r, n, cu_real_zero(false), rnd))

CU_INLINE int cu_mpfr_set_z(cu_mpfr_ptr r, cu_mpz_srcptr z, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set_z_2exp(r, z, 0, rnd);
}

CU_MPFR_INIT_SETTER(cu_mpfr_init_set_z, cu_mpz_srcptr, cu_mpfr_set_z)

CU_INLINE int cu_mpc_set_z_z(cu_mpc_ptr r, cu_mpz_srcptr re, cu_mpz_srcptr im, cu_mpc_rnd_t rnd) {
  return cu_complex_ternary(cu_mpfr_set_z(r->re, re, CU_MPC_RND_RE(rnd)),
                            cu_mpfr_set_z(r->im, im, CU_MPC_RND_IM(rnd)));
}

// r = 0, and out of range, for an infinity or a NaN. Returns whether x is finite.
CU_INLINE bool cu_mpz_set_if_finite(cu_mpz_ptr r, cu_real x) {
  cu_mpz_set_real(r, cu_real_is_finite(x) ? x : cu_real_zero(false));
  return cu_ordered(cu_real_is_finite(x) ? 1 : 0, !cu_real_is_finite(x));
}

CU_OUTLINE int cu_mpfr_get_z(cu_mpz_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  const cu_real x = cu_mpfr_view(a);
  int ternary;
  CU_WITH_SCRATCH(CU_INTEGER_SCRATCH, x.size);
  cu_mpz_set_if_finite(r, cu_real_multiple(x, 0, cu_checked_rounding(rnd), 0, &ternary, work));
  cu_scratch_end(frame, work);
  cu_raise(ternary != 0 ? CU_MPFR_FLAGS_INEXACT : 0);
  return ternary;
}

// a = r 2^returned, where r has all the bits of a's precision.
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_z_2exp(cu_mpz_ptr r, cu_mpfr_srcptr a) {
  const cu_real x = cu_mpfr_view(a);
  cu_mpz_set_if_finite(r, cu_real_scaled(x, a->prec - x.exp));
  return cu_real_is_regular(x) ? (cu_mpfr_exp_t)(x.exp - a->prec) : cu_mpfr_get_emin();
}

#endif
