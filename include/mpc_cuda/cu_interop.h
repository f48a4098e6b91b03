// Conversion to and from the system's mpz_t, mpfr_t and mpc_t, on the host. Optional: this is the
// only header that needs MPFR and MPC. Like mpfr_set, a real or complex function rounds to the
// destination's precision and returns the ternary value, so it is exact when that precision is
// large enough.
#ifndef MPC_CUDA_CU_INTEROP_H
#define MPC_CUDA_CU_INTEROP_H

#include <mpc.h>
#include <mpfr.h>

#include "../mpc_cuda.h"

#if GMP_NUMB_BITS != 64
#error "cu_interop.h needs a GMP with 64-bit limbs"
#endif

static inline void cu_mpz_set_mpz(cu_mpz_ptr r, mpz_srcptr a) {
  const size_t size = mpz_size(a);
  cu_limbs_copy((cu_limb *)cu_mpz_limbs_write(r, (cu_mp_size_t)size),
                (const cu_limb *)mpz_limbs_read(a), (int)size * CU_SPLIT, CU_LOOPED);
  cu_mpz_limbs_finish(r, mpz_sgn(a) * (cu_mp_size_t)size);
}

static inline void cu_mpz_get_mpz(mpz_ptr r, cu_mpz_srcptr a) {
  mpz_import(r, cu_mpz_size(a), -1, sizeof(cu_mp_limb_t), 0, 0, cu_mpz_limbs_read(a));
  mpz_mul_si(r, r, cu_mpz_sgn(a));
}

// A special value's limbs go in `storage`.
static inline cu_real cu_system_view(cu_scalar *storage, mpfr_srcptr x) {
  cu_real view = cu_real_from_u64(storage, 0);
  if (mpfr_regular_p(x)) {
    view.limbs = (cu_limb *)mpfr_custom_get_significand(x);
    view.size = CU_MP_LIMBS_FOR(cu_checked_precision(mpfr_get_prec(x))) * CU_LIMBS_FOR(64);
    view.exp = cu_clamped_scale(mpfr_get_exp(x));
  } else if (!mpfr_zero_p(x)) {
    cu_real_set_kind(&view, mpfr_nan_p(x) ? CU_KIND_NAN : CU_KIND_INF, false, CU_LOOPED);
  }
  return cu_real_with_sign(view, mpfr_signbit(x) != 0);
}

static inline int cu_mpfr_set_mpfr(cu_mpfr_ptr r, mpfr_srcptr x, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_looped_set(r, cu_system_view(&storage, x), rnd);
}

static inline int cu_mpfr_get_mpfr(mpfr_ptr r, cu_mpfr_srcptr x, mpfr_rnd_t rnd) {
  const int sign = cu_mpfr_signbit(x) ? -1 : 1;
  if (!cu_mpfr_regular_p(x)) {
    if (cu_mpfr_nan_p(x)) {
      mpfr_set_nan(r);
    } else if (cu_mpfr_inf_p(x)) {
      mpfr_set_inf(r, sign);
    } else {
      mpfr_set_zero(r, sign);
    }
    return mpfr_setsign(r, r, sign < 0, rnd);
  }
  // Going through an integer respects whatever exponent range the system's MPFR has been given.
  const mp_size_t size = CU_MP_LIMBS_FOR(x->prec);
  mpz_t integer;
  cu_mpz_t significand;
  mpz_init(integer);
  cu_mpz_get_mpz(integer, cu_mpz_roinit_n(significand, cu_mpfr_significand(x), sign * size));
  const int ternary = mpfr_set_z_2exp(r, integer, cu_mpfr_get_exp(x) - 64 * size, rnd);
  mpz_clear(integer);
  return ternary;
}

static inline int cu_mpc_set_mpc(cu_mpc_ptr r, mpc_srcptr z, cu_mpc_rnd_t rnd) {
  return cu_complex_ternary(cu_mpfr_set_mpfr(r->re, mpc_realref(z), CU_MPC_RND_RE(rnd)),
                            cu_mpfr_set_mpfr(r->im, mpc_imagref(z), CU_MPC_RND_IM(rnd)));
}

static inline int cu_mpc_get_mpc(mpc_ptr r, cu_mpc_srcptr z, mpc_rnd_t rnd) {
  return cu_complex_ternary(cu_mpfr_get_mpfr(mpc_realref(r), z->re, MPC_RND_RE(rnd)),
                            cu_mpfr_get_mpfr(mpc_imagref(r), z->im, MPC_RND_IM(rnd)));
}

// The same functions as cu_array_from_mpfr and its kin, for arrays of the system's numbers. An
// mpc_t is two mpfr_t, and a cu_mpc_t two cu_mpfr_t.
static inline cu_mpfr_struct *cu_system_copies(mpfr_srcptr numbers, size_t count, bool values) {
  cu_mpfr_struct *const copies = numbers ? (cu_mpfr_struct *)calloc(count, sizeof *copies) : NULL;
  for (size_t i = 0; copies && i < count; i++) {
    cu_mpfr_init2(copies + i, mpfr_get_prec(numbers + i));
    if (values) {
      cu_mpfr_set_mpfr(copies + i, numbers + i, CU_MPFR_RNDN);
    }
  }
  return copies;
}

// Writes the copies to `numbers`, unless that is NULL or the status a failure, and frees them.
static inline cu_array_status cu_system_return(mpfr_ptr numbers, cu_mpfr_struct *copies,
                                               size_t count, cu_array_status status) {
  for (size_t i = 0; copies && i < count; i++) {
    if (numbers && status == CU_ARRAY_OK) {
      cu_mpfr_get_mpfr(numbers + i, copies + i, MPFR_RNDN);
    }
    cu_mpfr_clear(copies + i);
  }
  free(copies);
  return status;
}

static inline cu_array_status cu_array_from_mpfr_t(cu_array **result, cu_dtype type, cu_shape shape,
                                                   mpfr_srcptr numbers) {
  const size_t count = (size_t)cu_shape_elements(shape);
  cu_mpfr_struct *const copies = cu_system_copies(numbers, count, true);
  return cu_system_return(NULL, copies, count, cu_array_from_mpfr(result, type, shape, copies));
}

static inline cu_array_status cu_array_from_mpc_t(cu_array **result, cu_dtype type, cu_shape shape,
                                                  mpc_srcptr numbers) {
  const size_t count = 2 * (size_t)cu_shape_elements(shape);
  cu_mpfr_struct *const copies = cu_system_copies((mpfr_srcptr)numbers, count, true);
  return cu_system_return(NULL, copies, count,
                          cu_array_from_mpc(result, type, shape, (cu_mpc_struct *)copies));
}

static inline cu_array_status cu_array_to_mpfr_t(mpfr_ptr numbers, const cu_array *a) {
  const size_t count = (size_t)cu_array_size(a);
  cu_mpfr_struct *const copies = cu_system_copies(numbers, count, false);
  return cu_system_return(numbers, copies, count, cu_array_to_mpfr(copies, a));
}

static inline cu_array_status cu_array_to_mpc_t(mpc_ptr numbers, const cu_array *a) {
  const size_t count = 2 * (size_t)cu_array_size(a);
  cu_mpfr_struct *const copies = cu_system_copies((mpfr_srcptr)numbers, count, false);
  return cu_system_return((mpfr_ptr)numbers, copies, count,
                          cu_array_to_mpc((cu_mpc_struct *)copies, a));
}

#ifdef __cplusplus
namespace cu_fp {

template <int Bits>
inline cu_freal<Bits> cu_from_mpfr(mpfr_srcptr x, cu_mpfr_rnd_t rnd = CU_MPFR_RNDN,
                                   int *ternary = nullptr) {
  cu_scalar storage;
  return cu_freal<Bits>::from_view(cu_system_view(&storage, x), rnd, ternary);
}

template <int Bits> inline cu_fcomplex<Bits> cu_from_mpc(mpc_srcptr z) {
  return {cu_from_mpfr<Bits>(mpc_realref(z)), cu_from_mpfr<Bits>(mpc_imagref(z))};
}

template <int Bits>
inline int cu_to_mpfr(mpfr_ptr r, const cu_freal<Bits> &x, mpfr_rnd_t rnd = MPFR_RNDN) {
  CU_MPFR_DECL_INIT(copy, Bits);
  x.to_mpfr(copy);
  return cu_mpfr_get_mpfr(r, copy, rnd);
}

template <int Bits>
inline int cu_to_mpc(mpc_ptr r, const cu_fcomplex<Bits> &z, mpc_rnd_t rnd = MPC_RNDNN) {
  return cu_complex_ternary(cu_to_mpfr(mpc_realref(r), z.re, MPC_RND_RE(rnd)),
                            cu_to_mpfr(mpc_imagref(r), z.im, MPC_RND_IM(rnd)));
}

}  // namespace cu_fp
#endif

#endif
