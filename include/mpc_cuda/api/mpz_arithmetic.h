// GMP's sums, products, powers and factorials.
#ifndef MPC_CUDA_API_MPZ_ARITHMETIC_H
#define MPC_CUDA_API_MPZ_ARITHMETIC_H

#include "../integer/quotient.h"
#include "mpz_number.h"

// Like every operation on views: any operand may be a view of r.
CU_OUTLINE void cu_int_add(cu_mpz_ptr r, cu_int a, cu_int b) {
  const bool subtract = a.negative != b.negative;
  const bool swap = subtract ? cu_int_compare(cu_int_abs(a), cu_int_abs(b)) < 0 : a.size < b.size;
  const cu_int larger = swap ? b : a;
  const cu_int smaller = swap ? a : b;
  const int n = larger.size + 1;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  limbs[n - 1] =
      cu_natural_add(limbs, larger.limbs, larger.size, smaller.limbs, smaller.size, subtract);
  cu_mpz_commit(r, limbs, n, larger.negative);
}

CU_INLINE void cu_int_sub(cu_mpz_ptr r, cu_int a, cu_int b) { cu_int_add(r, a, cu_int_negated(b)); }

CU_INLINE void cu_int_add_small(cu_mpz_ptr r, cu_int a, int b) {
  cu_mp_limb_t storage;
  cu_int_add(r, a, cu_int_from_i64(&storage, b));
}

CU_OUTLINE void cu_int_mul(cu_mpz_ptr r, cu_int a, cu_int b) {
  cu_int longer = a.size < b.size ? b : a;
  cu_int shorter = a.size < b.size ? a : b;
  const int n = shorter.size == 0 ? 0 : a.size + b.size;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  if (shorter.size == 1) {
    limbs[n - 1] =
        cu_natural_mul_limb(limbs, longer.limbs, n - 1, shorter.limbs[0], 0, CU_PRODUCT_SET);
  } else if (n != 0) {
    cu_mpz_t old;
    cu_mpz_init(old);
    if (limbs == a.limbs || limbs == b.limbs) {
      cu_mpz_set(old, r);
      longer.limbs = longer.limbs == limbs ? cu_mpz_own_limbs(old) : longer.limbs;
      shorter.limbs = shorter.limbs == limbs ? cu_mpz_own_limbs(old) : shorter.limbs;
    }
    cu_mp_limbs_mul(limbs, longer.limbs, longer.size, shorter.limbs, shorter.size);
    cu_mpz_clear(old);
  }
  cu_mpz_commit(r, limbs, n, a.negative != b.negative);
}

CU_OUTLINE void cu_int_addmul(cu_mpz_ptr r, cu_int a, cu_int b) {
  cu_mpz_t product;
  cu_mpz_init(product);
  cu_int_mul(product, a, b);
  cu_int_add(r, cu_mpz_view(r), cu_mpz_view(product));
  cu_mpz_clear(product);
}

CU_INLINE void cu_int_submul(cu_mpz_ptr r, cu_int a, cu_int b) {
  cu_int_addmul(r, a, cu_int_negated(b));
}

// These only spell out signatures: name(r, a, b) and name(r, a, scalar).
#define CU_MPZ_BINARY(name, operation)                                  \
  CU_INLINE void name(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b) { \
    operation(r, cu_mpz_view(a), cu_mpz_view(b));                       \
  }
#define CU_MPZ_SCALAR(name, operation, type, from)             \
  CU_INLINE void name(cu_mpz_ptr r, cu_mpz_srcptr a, type b) { \
    cu_mp_limb_t storage;                                      \
    operation(r, cu_mpz_view(a), from(&storage, b));           \
  }
#define CU_MPZ_BINARY_AND_UI(name, operation) \
  CU_MPZ_BINARY(name, operation) CU_MPZ_SCALAR(name##_ui, operation, unsigned long, cu_int_from_u64)

CU_MPZ_BINARY_AND_UI(cu_mpz_add, cu_int_add)
CU_MPZ_BINARY_AND_UI(cu_mpz_sub, cu_int_sub)
CU_MPZ_BINARY_AND_UI(cu_mpz_mul, cu_int_mul)
CU_MPZ_BINARY_AND_UI(cu_mpz_addmul, cu_int_addmul)
CU_MPZ_BINARY_AND_UI(cu_mpz_submul, cu_int_submul)
CU_MPZ_SCALAR(cu_mpz_mul_si, cu_int_mul, long, cu_int_from_i64)

CU_INLINE void cu_mpz_ui_sub(cu_mpz_ptr r, unsigned long a, cu_mpz_srcptr b) {
  cu_mp_limb_t storage;
  cu_int_sub(r, cu_int_from_u64(&storage, a), cu_mpz_view(b));
}

CU_OUTLINE void cu_int_shift_left(cu_mpz_ptr r, cu_int a, cu_u64 shift) {
  const int n = a.size == 0 ? 0 : cu_checked_size((cu_u64)a.size + shift / 64 + 1);
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  cu_natural_shift_left(limbs, n, a.limbs, a.size, (int)shift);
  cu_mpz_commit(r, limbs, n, a.negative);
}

CU_INLINE void cu_mpz_mul_2exp(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mp_bitcnt_t shift) {
  cu_int_shift_left(r, cu_mpz_view(a), shift);
}

// r = a / 2^shift, rounded up, down or toward zero.
CU_OUTLINE void cu_int_shift_right(cu_mpz_ptr r, cu_int a, cu_u64 shift, cu_mpfr_rnd_t rnd) {
  const bool away = cu_rounds_away(rnd, a.negative) && cu_int_low_zeros(a) < shift;
  const int n = shift / 64 < (cu_u64)a.size ? a.size - (int)(shift / 64) : 0;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n + 1);
  cu_natural_shift_right(limbs, n, a.limbs, a.size, shift);
  limbs[n] = cu_natural_add_limb(limbs, limbs, n, away, false);
  cu_mpz_commit(r, limbs, n + 1, a.negative);
}

// Refuses, before any work, a product of `count` factors of `bits` bits that may be too long.
CU_INLINE void cu_check_product(cu_u64 count, int bits) {
  if (bits > 0 && count > (cu_u64)(CU_MPZ_BITS_MAX / bits)) {
    cu_fail_for_size();
  }
}

CU_OUTLINE void cu_int_power(cu_mpz_ptr r, cu_int a, cu_u64 count) {
  if (count == 0 || a.size == 0) {
    cu_mpz_set_ui(r, count == 0);
    return;
  }
  const int twos = (int)cu_int_low_zeros(a);
  const int bits = cu_int_bits(a);
  cu_check_product(count, bits == twos + 1 ? twos : bits);
  cu_mpz_t odd;
  cu_mpz_init(odd);
  cu_int_shift_right(odd, a, (cu_u64)twos, CU_MPFR_RNDZ);
  cu_mpz_set(r, odd);
  for (int bit = cu_u64_bits(count) - 2; bit >= 0; bit--) {
    cu_mpz_mul(r, r, r);
    if (count >> bit & 1) {
      cu_mpz_mul(r, r, odd);
    }
  }
  cu_int_shift_left(r, cu_mpz_view(r), (cu_u64)twos * count);
  cu_mpz_clear(odd);
}

CU_INLINE void cu_mpz_pow_ui(cu_mpz_ptr r, cu_mpz_srcptr a, unsigned long count) {
  cu_int_power(r, cu_mpz_view(a), count);
}

CU_INLINE void cu_mpz_ui_pow_ui(cu_mpz_ptr r, unsigned long a, unsigned long count) {
  cu_mp_limb_t storage;
  cu_int_power(r, cu_int_from_u64(&storage, a), count);
}

// *product *= factor, if that fits in a limb.
CU_INLINE bool cu_gather_factor(cu_u64 *product, cu_u64 factor) {
  cu_u64 high;
  const cu_u64 low = cu_u64_mul(*product, factor, &high);
  *product = high == 0 ? low : *product;
  return high == 0;
}

// r = n (n - step) (n - 2 step) ...
CU_OUTLINE void cu_mpz_mfac_uiui(cu_mpz_ptr r, unsigned long n, unsigned long step) {
  cu_check_product(step == 0 ? ~0ULL : n / step, cu_u64_bits(n));
  cu_mpz_set_ui(r, 1);
  while (n > 0) {
    cu_mp_limb_t product = 1;
    while (n > 0 && cu_gather_factor(&product, n)) {
      n = n > step ? n - step : 0;
    }
    cu_int_mul(r, cu_mpz_view(r), cu_int_of(&product, 1, false));
  }
}

CU_INLINE void cu_mpz_fac_ui(cu_mpz_ptr r, unsigned long n) { cu_mpz_mfac_uiui(r, n, 1); }
CU_INLINE void cu_mpz_2fac_ui(cu_mpz_ptr r, unsigned long n) { cu_mpz_mfac_uiui(r, n, 2); }

CU_OUTLINE void cu_mpz_bin_uiui(cu_mpz_ptr r, unsigned long n, unsigned long k) {
  const cu_u64 count = k > n ? 0 : k < n - k ? k : n - k;
  // The result is below (e n / count)^count.
  cu_check_product(count, count == 0 ? 0 : cu_u64_bits(n / count) + 2);
  cu_mpz_set_ui(r, k <= n);
  // r is the binomial of n and i. The numerator's factors are the larger, so both products fit.
  for (cu_u64 i = 0; i < count;) {
    cu_mp_limb_t above = 1;
    cu_mp_limb_t below = 1;
    while (i < count && cu_gather_factor(&above, n - i)) {
      below *= ++i;
    }
    cu_int_mul(r, cu_mpz_view(r), cu_int_of(&above, 1, false));
    cu_natural_divide_limb(cu_mpz_own_limbs(r), cu_mpz_own_limbs(r), r->size, below);
    cu_mpz_limbs_finish(r, r->size);
  }
}

#endif
