// MPFR's custom interface: numbers whose significands lie in the caller's memory.
#ifndef MPC_CUDA_API_MPFR_CUSTOM_H
#define MPC_CUDA_API_MPFR_CUSTOM_H

#include "mpfr_number.h"

typedef enum {
  CU_MPFR_NAN_KIND,
  CU_MPFR_INF_KIND,
  CU_MPFR_ZERO_KIND,
  CU_MPFR_REGULAR_KIND
} cu_mpfr_kind_t;

CU_INLINE size_t cu_mpfr_custom_get_size(cu_mpfr_prec_t prec) {
  return (size_t)CU_MP_LIMBS_FOR(cu_checked_precision(prec)) * sizeof(cu_mp_limb_t);
}

CU_INLINE void cu_mpfr_custom_init(void *significand, cu_mpfr_prec_t prec) {
  cu_checked_precision(prec);
  *(cu_limb *)significand = 0;
}

// The kind is negated for a negative number. A special value is noted in the significand.
CU_INLINE void cu_mpfr_custom_init_set(cu_mpfr_ptr x, int kind, cu_mpfr_exp_t exp,
                                       cu_mpfr_prec_t prec, void *significand) {
  const int magnitude = kind < 0 ? -kind : kind;
  if (magnitude == CU_MPFR_REGULAR_KIND) {
    const cu_real value = {NULL, 0, kind < 0, exp};
    if (CU_UNLIKELY(exp < CU_MPFR_EMIN_DEFAULT || exp > CU_MPFR_EMAX_DEFAULT)) {
      cu_fail("mpc_cuda: exponent %lld is out of range; the limit is 2^30 - 1 either way\n", exp);
    }
    x->prec = cu_checked_precision(prec);
    x->external = (cu_mp_limb_t *)significand;
    x->head = cu_real_head(value);
    return;
  }
  cu_mpfr_init_at(x, cu_checked_precision(prec), (cu_mp_limb_t *)significand);
  if (magnitude != CU_MPFR_NAN_KIND) {
    cu_mpfr_set_kind(x, magnitude == CU_MPFR_INF_KIND ? CU_KIND_INF : CU_KIND_ZERO, kind < 0);
  }
}

CU_INLINE int cu_mpfr_custom_get_kind(cu_mpfr_srcptr x) {
  const int kind = cu_mpfr_regular_p(x) ? CU_MPFR_REGULAR_KIND
                   : cu_mpfr_zero_p(x)  ? CU_MPFR_ZERO_KIND
                   : cu_mpfr_inf_p(x)   ? CU_MPFR_INF_KIND
                                        : CU_MPFR_NAN_KIND;
  return cu_mpfr_signbit(x) ? -kind : kind;
}

CU_INLINE void *cu_mpfr_custom_get_significand(cu_mpfr_srcptr x) { return cu_mpfr_significand(x); }
CU_INLINE cu_mpfr_exp_t cu_mpfr_custom_get_exp(cu_mpfr_srcptr x) { return cu_mpfr_get_exp(x); }

// The caller has copied the significand to its new place.
CU_INLINE void cu_mpfr_custom_move(cu_mpfr_ptr x, void *significand) {
  x->external = (cu_mp_limb_t *)significand;
}

#endif
