// cu_mpfr_t: storage, life cycle, predicates and access to its fields.
#ifndef MPC_CUDA_API_MPFR_NUMBER_H
#define MPC_CUDA_API_MPFR_NUMBER_H

#include "../real/compare.h"
#include "list.h"
#include "state.h"

typedef int cu_mpfr_sign_t;

#define CU_INLINE_BITS 1024
#define CU_INLINE_LIMBS CU_LIMBS_FOR(CU_INLINE_BITS)

// The significand is in MPFR's layout: top-aligned in 64-bit limbs. Up to CU_INLINE_BITS it lies in
// the struct, which then holds no pointer and can be copied between host and device.
typedef struct cu_mpfr_struct {
  int prec;
  cu_u32 head;
  cu_mp_limb_t *external;
  cu_mp_limb_t significand[CU_MP_LIMBS_FOR(CU_INLINE_BITS)];
} cu_mpfr_struct;

typedef cu_mpfr_struct cu_mpfr_t[1];
typedef cu_mpfr_struct *cu_mpfr_ptr;
typedef const cu_mpfr_struct *cu_mpfr_srcptr;

CU_INLINE cu_mp_limb_t *cu_mpfr_significand(cu_mpfr_srcptr x) {
  return x->external ? x->external : (cu_mp_limb_t *)x->significand;
}

// x as the core sees it. An odd count of 32-bit limbs leaves out the lowest, which stays zero.
CU_INLINE cu_real cu_mpfr_view(cu_mpfr_srcptr x) {
  const int size = (int)CU_LIMBS_FOR((unsigned)x->prec);
  const int padding = CU_LIMB_BITS == 32 ? size & 1 : 0;
  return cu_real_stored((cu_limb *)cu_mpfr_significand(x) + padding, size, x->head);
}

CU_INLINE cu_format cu_mpfr_format(cu_mpfr_srcptr r, cu_mpfr_rnd_t rnd) {
  return cu_thread_format(r->prec, rnd);
}

// Ends a real operation, whose limbs are already in place; returns the ternary value.
CU_INLINE int cu_mpfr_store_result(cu_mpfr_ptr r, const cu_real *result, int ternary) {
  r->head = cu_real_head(*result);
  if (CU_HAS_STATE) {
    cu_raise(ternary != 0              ? CU_MPFR_FLAGS_INEXACT
             : cu_real_is_nan(*result) ? CU_MPFR_FLAGS_NAN
                                       : 0);
  }
  return ternary;
}

// An exact infinity from finite operands is a division by zero.
CU_INLINE void cu_raise_if_pole(cu_real result, int ternary, bool finite_operands) {
  if (CU_HAS_STATE && finite_operands && ternary == 0 && cu_real_is_inf(result)) {
    cu_raise(CU_MPFR_FLAGS_DIVBY0);
  }
}

// The result of a comparison, which is out of range if it met a NaN.
CU_INLINE int cu_ordered(int order, bool unordered) {
  cu_raise(unordered ? CU_MPFR_FLAGS_ERANGE : 0);
  return order;
}

CU_INLINE void cu_mpfr_set_kind(cu_mpfr_ptr x, cu_limb kind, bool negative) {
  cu_real value = cu_mpfr_view(x);
  if (kind == CU_KIND_ZERO) {
    cu_limbs_zero(value.limbs, value.size, CU_LOOPED);
  }
  value.limbs[value.size - 1] = kind;
  x->head = negative;
}

CU_INLINE void cu_mpfr_set_nan(cu_mpfr_ptr x) {
  cu_mpfr_set_kind(x, CU_KIND_NAN, false);
  cu_raise(CU_MPFR_FLAGS_NAN);
}

CU_INLINE void cu_mpfr_set_inf(cu_mpfr_ptr x, int sign) {
  cu_mpfr_set_kind(x, CU_KIND_INF, sign < 0);
}
CU_INLINE void cu_mpfr_set_zero(cu_mpfr_ptr x, int sign) {
  cu_mpfr_set_kind(x, CU_KIND_ZERO, sign < 0);
}

// Makes x a NaN whose significand is `external`, or its own if that is NULL.
CU_INLINE void cu_mpfr_init_at(cu_mpfr_ptr x, int prec, cu_mp_limb_t *external) {
  x->prec = prec;
  x->external = external;
  *(cu_limb *)cu_mpfr_significand(x) = 0;
  cu_mpfr_set_kind(x, CU_KIND_NAN, false);
}

// A GPU's blocks start at multiples of 16 bytes. A significand ends at one, so that its batches are
// aligned.
#ifdef __CUDA_ARCH__
#define CU_SIGNIFICAND_ALIGNMENT 2
#else
#define CU_SIGNIFICAND_ALIGNMENT 1
#endif

CU_INLINE cu_mp_limb_t *cu_allocate_significand(int bits) {
  const int n = CU_MP_LIMBS_FOR(bits);
  const int padding = n % CU_SIGNIFICAND_ALIGNMENT;
  return (cu_mp_limb_t *)cu_checked_allocate((size_t)(n + padding) * sizeof(cu_mp_limb_t)) +
         padding;
}

CU_INLINE void cu_mpfr_init2(cu_mpfr_ptr x, cu_mpfr_prec_t prec) {
  const int bits = cu_checked_precision(prec);
  cu_mpfr_init_at(x, bits, bits > CU_INLINE_BITS ? cu_allocate_significand(bits) : NULL);
}

CU_INLINE void cu_mpfr_clear(cu_mpfr_ptr x) {
  if (CU_UNLIKELY(x->external)) {
    cu_release(x->external - (size_t)x->external / sizeof(cu_mp_limb_t) % CU_SIGNIFICAND_ALIGNMENT);
    x->external = NULL;
    x->prec = CU_MPFR_PREC_MIN;
  }
}

CU_INLINE void cu_mpfr_init(cu_mpfr_ptr x) { cu_mpfr_init2(x, cu_mpfr_get_default_prec()); }

CU_INLINE void cu_mpfr_set_prec(cu_mpfr_ptr x, cu_mpfr_prec_t prec) {
  cu_mpfr_clear(x);
  cu_mpfr_init2(x, prec);
}

// For a precision no larger than x has had since its memory was last set.
CU_INLINE void cu_mpfr_set_prec_raw(cu_mpfr_ptr x, cu_mpfr_prec_t prec) {
  cu_mpfr_init_at(x, cu_checked_precision(prec), x->external);
}

CU_INLINE void cu_mpfr_init_list(cu_mpfr_prec_t prec, void *const *list) {
  for (; *list; list++) {
    cu_mpfr_init2((cu_mpfr_ptr)*list, prec);
  }
}

CU_INLINE void cu_mpfr_clear_list(void *const *list) {
  for (; *list; list++) {
    cu_mpfr_clear((cu_mpfr_ptr)*list);
  }
}

#define cu_mpfr_inits2(prec, ...) cu_mpfr_init_list(prec, CU_LIST(__VA_ARGS__))
#define cu_mpfr_inits(...) cu_mpfr_inits2(cu_mpfr_get_default_prec(), __VA_ARGS__)
#define cu_mpfr_clears(...) cu_mpfr_clear_list(CU_LIST(__VA_ARGS__))

// Declares a NaN that lives in the caller's frame at any precision. It is not to be cleared.
#define CU_MPFR_DECL_INIT(name, bits)                                                     \
  cu_mp_limb_t cu_storage_of_##name[(bits) > CU_INLINE_BITS ? CU_MP_LIMBS_FOR(bits) : 1]; \
  cu_mpfr_t name;                                                                         \
  cu_mpfr_init_at(name, cu_checked_precision(bits),                                       \
                  (bits) > CU_INLINE_BITS ? cu_storage_of_##name : NULL)

CU_INLINE void cu_mpfr_swap(cu_mpfr_ptr x, cu_mpfr_ptr y) {
  const cu_mpfr_struct old_x = *x;
  *x = *y;
  *y = old_x;
}

CU_INLINE cu_mpfr_prec_t cu_mpfr_get_prec(cu_mpfr_srcptr x) { return x->prec; }
CU_INLINE int cu_mpfr_nan_p(cu_mpfr_srcptr x) { return cu_real_is_nan(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_inf_p(cu_mpfr_srcptr x) { return cu_real_is_inf(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_zero_p(cu_mpfr_srcptr x) { return cu_real_is_zero(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_number_p(cu_mpfr_srcptr x) { return cu_real_is_finite(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_regular_p(cu_mpfr_srcptr x) { return cu_real_is_regular(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_integer_p(cu_mpfr_srcptr x) { return cu_real_is_integer(cu_mpfr_view(x)); }
CU_INLINE int cu_mpfr_signbit(cu_mpfr_srcptr x) { return cu_mpfr_view(x).negative; }
CU_INLINE int cu_mpfr_sgn(cu_mpfr_srcptr x) {
  return cu_ordered(cu_real_sign(cu_mpfr_view(x)), cu_mpfr_nan_p(x));
}
CU_INLINE cu_mpfr_exp_t cu_mpfr_get_exp(cu_mpfr_srcptr x) { return (long)cu_mpfr_view(x).exp; }

CU_INLINE cu_mpfr_prec_t cu_mpfr_min_prec(cu_mpfr_srcptr x) {
  return cu_mpfr_regular_p(x) ? cu_real_bits_used(cu_mpfr_view(x)) : 0;
}

CU_INLINE int cu_mpfr_set_exp(cu_mpfr_ptr x, cu_mpfr_exp_t exp) {
  if (!cu_mpfr_regular_p(x) || exp < cu_mpfr_get_emin() || exp > cu_mpfr_get_emax()) {
    return 1;
  }
  cu_real value = cu_mpfr_view(x);
  value.exp = exp;
  x->head = cu_real_head(value);
  return 0;
}

#endif
