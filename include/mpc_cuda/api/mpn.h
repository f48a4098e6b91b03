// GMP's low-level functions, on the caller's 64-bit limbs.
#ifndef MPC_CUDA_API_MPN_H
#define MPC_CUDA_API_MPN_H

#include "mpz_bits.h"
#include "mpz_roots.h"
#include "mpz_text.h"

CU_INLINE int cu_mpn_count(cu_mp_size_t n) { return cu_checked_size((cu_u64)n); }

CU_INLINE void cu_mpn_copyi(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n) {
  cu_natural_copy(r, a, cu_mpn_count(n));
}

CU_INLINE void cu_mpn_copyd(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n) {
  while (n-- > 0) {
    r[n] = a[n];
  }
}

CU_INLINE void cu_mpn_zero(cu_mp_ptr r, cu_mp_size_t n) { cu_natural_zero(r, cu_mpn_count(n)); }

CU_INLINE int cu_mpn_cmp(cu_mp_srcptr a, cu_mp_srcptr b, cu_mp_size_t n) {
  return cu_natural_compare(a, b, cu_mpn_count(n));
}

CU_INLINE int cu_mpn_zero_p(cu_mp_srcptr a, cu_mp_size_t n) {
  return cu_natural_size(a, cu_mpn_count(n)) == 0;
}

#define CU_MPN_SUMS(name, subtract)                                                              \
  CU_INLINE cu_mp_limb_t name(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t an, cu_mp_srcptr b,      \
                              cu_mp_size_t bn) {                                                 \
    return cu_natural_add(r, a, cu_mpn_count(an), b, cu_mpn_count(bn), subtract);                \
  }                                                                                              \
  CU_INLINE cu_mp_limb_t name##_n(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_srcptr b, cu_mp_size_t n) { \
    return name(r, a, n, b, n);                                                                  \
  }                                                                                              \
  CU_INLINE cu_mp_limb_t name##_1(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n, cu_mp_limb_t b) { \
    return cu_natural_add_limb(r, a, cu_mpn_count(n), b, subtract);                              \
  }

CU_MPN_SUMS(cu_mpn_add, false)
CU_MPN_SUMS(cu_mpn_sub, true)

#define CU_MPN_LIMB_PRODUCT(name, use)                                                       \
  CU_INLINE cu_mp_limb_t name(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n, cu_mp_limb_t b) { \
    return cu_natural_mul_limb(r, a, cu_mpn_count(n), b, 0, use);                            \
  }

CU_MPN_LIMB_PRODUCT(cu_mpn_mul_1, CU_PRODUCT_SET)
CU_MPN_LIMB_PRODUCT(cu_mpn_addmul_1, CU_PRODUCT_ADD)
CU_MPN_LIMB_PRODUCT(cu_mpn_submul_1, CU_PRODUCT_SUB)

CU_INLINE cu_mp_limb_t cu_mpn_mul(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t an, cu_mp_srcptr b,
                                  cu_mp_size_t bn) {
  cu_mp_limbs_mul(r, a, cu_mpn_count(an), b, cu_mpn_count(bn));
  return r[an + bn - 1];
}

CU_INLINE void cu_mpn_mul_n(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_srcptr b, cu_mp_size_t n) {
  cu_mpn_mul(r, a, n, b, n);
}

CU_INLINE void cu_mpn_sqr(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n) {
  cu_mpn_mul(r, a, n, a, n);
}

// Returns the remainder's limbs or, if `rest` is NULL, whether there is one.
CU_OUTLINE cu_mp_size_t cu_mpn_sqrtrem(cu_mp_ptr root, cu_mp_ptr rest, cu_mp_srcptr a,
                                       cu_mp_size_t n) {
  cu_mpz_t parts[2];
  cu_mpz_inits(parts[0], parts[1]);
  cu_int_root(parts[0], parts[1], cu_int_of(a, cu_natural_size(a, cu_mpn_count(n)), false), 2,
              true);
  const int size = parts[1]->size;
  cu_natural_extend(root, (int)(n + 1) / 2, cu_mpz_own_limbs(parts[0]), parts[0]->size);
  cu_natural_copy(rest, cu_mpz_own_limbs(parts[1]), rest ? size : 0);
  cu_mpz_clears(parts[1], parts[0]);
  return rest ? size : size != 0;
}

CU_INLINE int cu_mpn_perfect_square_p(cu_mp_srcptr a, cu_mp_size_t n) {
  cu_mpz_t x;
  return cu_mpz_perfect_square_p(cu_mpz_roinit_n(x, a, n));
}

// For 1 <= shift < 64. Both return the bits that were shifted out.
CU_INLINE cu_mp_limb_t cu_mpn_lshift(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n, unsigned shift) {
  const cu_mp_limb_t lost = a[n - 1] >> (64 - shift);
  cu_natural_shift_left(r, cu_mpn_count(n), a, (int)n, (int)shift);
  return lost;
}

CU_INLINE cu_mp_limb_t cu_mpn_rshift(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n, unsigned shift) {
  const cu_mp_limb_t lost = a[0] << (64 - shift);
  cu_natural_shift_right(r, cu_mpn_count(n), a, (int)n, shift);
  return lost;
}

// The caller knows that there is such a bit.
CU_INLINE cu_mp_bitcnt_t cu_mpn_scan0(cu_mp_srcptr a, cu_mp_bitcnt_t start) {
  return (cu_mp_bitcnt_t)cu_natural_scan(a, 0x7FFFFFFF, start, ~0ULL);
}

CU_INLINE cu_mp_bitcnt_t cu_mpn_scan1(cu_mp_srcptr a, cu_mp_bitcnt_t start) {
  return (cu_mp_bitcnt_t)cu_natural_scan(a, 0x7FFFFFFF, start, 0);
}

CU_INLINE void cu_mpn_com(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n) {
  for (cu_mp_size_t i = 0; i < n; i++) {
    r[i] = ~a[i];
  }
}

CU_INLINE cu_mp_limb_t cu_mpn_neg(cu_mp_ptr r, cu_mp_srcptr a, cu_mp_size_t n) {
  return cu_natural_negate(r, a, cu_mpn_count(n));
}

// Digits are values, not characters, in a base from 2 to 256.
CU_INLINE size_t cu_mpn_get_str(unsigned char *digits, int base, cu_mp_ptr a, cu_mp_size_t n) {
  return (size_t)cu_int_digits((char *)digits,
                               cu_int_of(a, cu_natural_size(a, cu_mpn_count(n)), false),
                               cu_checked_base(base, 256));
}

CU_INLINE cu_mp_size_t cu_mpn_set_str(cu_mp_ptr r, const unsigned char *digits, size_t count,
                                      int base) {
  const cu_digit_reader reader = {(const char *)digits, cu_checked_base(base, 256), true};
  cu_checked_size((cu_u64)cu_limbs_for_digits((cu_i64)count, base));
  return cu_natural_from_digits(r, reader, (int)count);
}

#endif
