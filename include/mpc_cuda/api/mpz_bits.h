// GMP's bit operations, which see a negative number in two's complement.
#ifndef MPC_CUDA_API_MPZ_BITS_H
#define MPC_CUDA_API_MPZ_BITS_H

#include "mpz_arithmetic.h"

// Negates a stream of limbs, lowest first, if `negative`. *borrow starts as false.
CU_INLINE cu_mp_limb_t cu_signed_limb_of(cu_mp_limb_t limb, bool negative, bool *borrow) {
  const cu_mp_limb_t negated = 0 - limb - *borrow;
  *borrow |= limb != 0;
  return negative ? negated : limb;
}

typedef enum { CU_AND, CU_IOR, CU_XOR } cu_logic;

CU_INLINE cu_mp_limb_t cu_apply_logic(cu_logic logic, cu_mp_limb_t a, cu_mp_limb_t b) {
  return logic == CU_AND ? a & b : logic == CU_IOR ? a | b : a ^ b;
}

CU_OUTLINE void cu_mpz_logic(cu_mpz_ptr r, cu_mpz_srcptr first, cu_mpz_srcptr second,
                             cu_logic logic) {
  const cu_int a = cu_mpz_view(first);
  const cu_int b = cu_mpz_view(second);
  const bool negative = cu_apply_logic(logic, a.negative, b.negative) != 0;
  const int n = cu_max(a.size, b.size) + 1;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  bool borrows[3] = {false, false, false};
  CU_NO_UNROLL
  for (int i = 0; i < n; i++) {
    const cu_mp_limb_t x = cu_signed_limb_of(i < a.size ? a.limbs[i] : 0, a.negative, borrows);
    const cu_mp_limb_t y = cu_signed_limb_of(i < b.size ? b.limbs[i] : 0, b.negative, borrows + 1);
    limbs[i] = cu_signed_limb_of(cu_apply_logic(logic, x, y), negative, borrows + 2);
  }
  cu_mpz_commit(r, limbs, n, negative);
}

CU_INLINE void cu_mpz_and(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b) {
  cu_mpz_logic(r, a, b, CU_AND);
}

CU_INLINE void cu_mpz_ior(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b) {
  cu_mpz_logic(r, a, b, CU_IOR);
}

CU_INLINE void cu_mpz_xor(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b) {
  cu_mpz_logic(r, a, b, CU_XOR);
}

CU_INLINE void cu_mpz_com(cu_mpz_ptr r, cu_mpz_srcptr a) {
  cu_int_add_small(r, cu_int_negated(cu_mpz_view(a)), -1);
}

// Negating a number flips every bit above its lowest one.
CU_INLINE int cu_mpz_tstbit(cu_mpz_srcptr a, cu_mp_bitcnt_t index) {
  const cu_int x = cu_mpz_view(a);
  return (int)(cu_natural_at(x.limbs, x.size, index / 64) >> index % 64 & 1) ^
         (x.negative && index > cu_int_low_zeros(x));
}

CU_OUTLINE void cu_mpz_combit(cu_mpz_ptr r, cu_mp_bitcnt_t index) {
  const bool negative = r->size < 0;
  if (negative) {
    cu_mpz_com(r, r);
  }
  const int n = cu_max(r->size, cu_checked_size(index / 64 + 1));
  cu_mpz_padded(r, n)[index / 64] ^= 1ULL << index % 64;
  cu_mpz_limbs_finish(r, n);
  if (negative) {
    cu_mpz_com(r, r);
  }
}

CU_INLINE void cu_mpz_setbit(cu_mpz_ptr r, cu_mp_bitcnt_t index) {
  if (!cu_mpz_tstbit(r, index)) {
    cu_mpz_combit(r, index);
  }
}

CU_INLINE void cu_mpz_clrbit(cu_mpz_ptr r, cu_mp_bitcnt_t index) {
  if (cu_mpz_tstbit(r, index)) {
    cu_mpz_combit(r, index);
  }
}

// The first bit from `start` on that is 1, or 0; the largest count if there is none.
CU_OUTLINE cu_mp_bitcnt_t cu_int_scan(cu_int a, cu_u64 start, bool one) {
  if (a.negative) {
    const cu_u64 lowest = cu_int_low_zeros(a);
    if (start < lowest + one) {
      return (cu_mp_bitcnt_t)(one ? lowest : start);
    }
    start += start == lowest;
  }
  return (cu_mp_bitcnt_t)cu_natural_scan(a.limbs, a.size, start, one == a.negative ? ~0ULL : 0);
}

CU_INLINE cu_mp_bitcnt_t cu_mpz_scan0(cu_mpz_srcptr a, cu_mp_bitcnt_t start) {
  return cu_int_scan(cu_mpz_view(a), start, false);
}

CU_INLINE cu_mp_bitcnt_t cu_mpz_scan1(cu_mpz_srcptr a, cu_mp_bitcnt_t start) {
  return cu_int_scan(cu_mpz_view(a), start, true);
}

CU_INLINE cu_mp_bitcnt_t cu_mpn_popcount(const cu_mp_limb_t *a, cu_mp_size_t n) {
  cu_mp_bitcnt_t count = 0;
  for (cu_mp_size_t i = 0; i < n; i++) {
    count += (cu_mp_bitcnt_t)cu_u64_ones(a[i]);
  }
  return count;
}

CU_INLINE cu_mp_bitcnt_t cu_mpz_popcount(cu_mpz_srcptr a) {
  return a->size < 0 ? ~0UL : cu_mpn_popcount(cu_mpz_own_limbs(a), a->size);
}

CU_OUTLINE cu_mp_bitcnt_t cu_mpz_hamdist(cu_mpz_srcptr a, cu_mpz_srcptr b) {
  cu_mpz_t difference;
  cu_mpz_init(difference);
  cu_mpz_xor(difference, a, b);
  const cu_mp_bitcnt_t count = cu_mpz_popcount(difference);
  cu_mpz_clear(difference);
  return count;
}

#endif
