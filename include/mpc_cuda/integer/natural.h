// Natural numbers in 64-bit limbs, lowest first: the linear-time operations. A result may be an
// operand.
#ifndef MPC_CUDA_INTEGER_NATURAL_H
#define MPC_CUDA_INTEGER_NATURAL_H

#include "../limb/shift.h"
#include "../limb/strip.h"

// n, less the zero limbs at the top of a.
CU_INLINE int cu_natural_size(const cu_mp_limb_t *a, int n) {
  CU_NO_UNROLL
  while (n > 0 && a[n - 1] == 0) {
    n--;
  }
  return n;
}

// The length in bits of an a that has no zero limb at the top.
CU_INLINE int cu_natural_bits(const cu_mp_limb_t *a, int n) {
  return n == 0 ? 0 : 64 * n - cu_u64_leading_zeros(a[n - 1]);
}

CU_INLINE cu_mp_limb_t cu_natural_at(const cu_mp_limb_t *a, int n, cu_u64 index) {
  return index < (cu_u64)n ? a[index] : 0;
}

// The 64 bits of a from `position` up.
CU_INLINE cu_u64 cu_natural_bits_at(const cu_mp_limb_t *a, int n, cu_u64 position) {
  const int shift = (int)(position % 64);
  return cu_natural_at(a, n, position / 64) >> shift | cu_natural_at(a, n, position / 64 + 1)
                                                           << 1 << (63 - shift);
}

// The first set bit of a ^ flip from `start` on, where a goes on with zeros; ~0 if there is none.
CU_SHARED cu_u64 cu_natural_scan(const cu_mp_limb_t *a, int n, cu_u64 start, cu_mp_limb_t flip) {
  cu_u64 index = start / 64;
  cu_mp_limb_t bits = (cu_natural_at(a, n, index) ^ flip) >> start % 64 << start % 64;
  CU_NO_UNROLL
  while (bits == 0 && index < (cu_u64)n) {
    bits = cu_natural_at(a, n, ++index) ^ flip;
  }
  return bits == 0 ? ~0ULL : 64 * index + (cu_u64)cu_u64_trailing_zeros(bits);
}

CU_INLINE void cu_natural_zero(cu_mp_limb_t *r, int n) {
  cu_limbs_zero((cu_limb *)r, n * CU_SPLIT, CU_LOOPED);
}

// r may overlap a if it starts no higher.
CU_INLINE void cu_natural_copy(cu_mp_limb_t *r, const cu_mp_limb_t *a, int n) {
  if (r != a) {
    cu_limbs_copy((cu_limb *)r, (const cu_limb *)a, n * CU_SPLIT, CU_LOOPED);
  }
}

// r = a, in rn >= an limbs.
CU_INLINE void cu_natural_extend(cu_mp_limb_t *r, int rn, const cu_mp_limb_t *a, int an) {
  cu_natural_copy(r, a, an);
  cu_natural_zero(r + an, rn - an);
}

// The sign of a - b.
CU_INLINE int cu_natural_compare(const cu_mp_limb_t *a, const cu_mp_limb_t *b, int n) {
  CU_NO_UNROLL
  while (n-- > 0) {
    if (a[n] != b[n]) {
      return a[n] > b[n] ? 1 : -1;
    }
  }
  return 0;
}

// r = a + amount or a - amount; returns the carry or the borrow.
CU_SHARED cu_mp_limb_t cu_natural_add_limb(cu_mp_limb_t *r, const cu_mp_limb_t *a, int n,
                                           cu_mp_limb_t amount, bool subtract) {
  int i = 0;
  CU_NO_UNROLL
  for (; i < n && amount != 0; i++) {
    const cu_mp_limb_t limb = a[i];
    r[i] = subtract ? limb - amount : limb + amount;
    amount = (subtract ? limb : r[i]) < amount;
  }
  cu_natural_copy(r + i, a + i, n - i);
  return amount;
}

// r = a + b or a - b, for an >= bn; returns the carry or the borrow.
CU_INLINE cu_mp_limb_t cu_natural_add(cu_mp_limb_t *r, const cu_mp_limb_t *a, int an,
                                      const cu_mp_limb_t *b, int bn, bool subtract) {
  const cu_limb carry =
      cu_limbs_add_flipped((cu_limb *)r, (const cu_limb *)a, (const cu_limb *)b, bn * CU_SPLIT,
                           cu_limb_mask(subtract), subtract, CU_LOOPED) ^
      (cu_limb)subtract;
  return an == bn ? carry : cu_natural_add_limb(r + bn, a + bn, an - bn, carry, subtract);
}

typedef enum { CU_PRODUCT_SET, CU_PRODUCT_ADD, CU_PRODUCT_SUB } cu_product_use;

// r = a * factor + carry, or r += or -= that; returns the limb that is carried or borrowed.
CU_SHARED cu_mp_limb_t cu_natural_mul_limb(cu_mp_limb_t *r, const cu_mp_limb_t *a, int n,
                                           cu_mp_limb_t factor, cu_mp_limb_t carry,
                                           cu_product_use use) {
  const cu_mp_limb_t flip = use == CU_PRODUCT_SUB ? ~0ULL : 0;
  CU_NO_UNROLL
  for (int i = 0; i < n; i++) {
    const cu_mp_limb_t term = use == CU_PRODUCT_SET ? 0 : r[i] ^ flip;
    cu_u64 high;
    const cu_u64 partial = cu_u64_mul(a[i], factor, &high) + term;
    const cu_u64 sum = partial + carry;
    carry = high + (partial < term) + (sum < partial);
    r[i] = sum ^ flip;
  }
  return carry;
}

// r = the low rn limbs of a >> shift. r may overlap a if it starts no higher.
CU_SHARED void cu_natural_shift_right(cu_mp_limb_t *r, int rn, const cu_mp_limb_t *a, int an,
                                      cu_u64 shift) {
  CU_NO_UNROLL
  for (int i = 0; i < rn; i++) {
    r[i] = cu_natural_bits_at(a, an, shift + 64 * (cu_u64)i);
  }
}

// r = the low rn limbs of a << shift. r may overlap a if it starts no lower.
CU_SHARED void cu_natural_shift_left(cu_mp_limb_t *r, int rn, const cu_mp_limb_t *a, int an,
                                     int shift) {
  const int bits = shift % 64;
  CU_NO_UNROLL
  for (int i = rn - 1; i >= 0; i--) {
    const cu_u64 index = (cu_u64)(cu_i64)(i - shift / 64);
    r[i] =
        cu_natural_at(a, an, index) << bits | cu_natural_at(a, an, index - 1) >> 1 >> (63 - bits);
  }
}

// r = -a modulo 2^(64 n); returns whether a is not zero.
CU_SHARED bool cu_natural_negate(cu_mp_limb_t *r, const cu_mp_limb_t *a, int n) {
  bool borrow = false;
  CU_NO_UNROLL
  for (int i = 0; i < n; i++) {
    const cu_mp_limb_t limb = a[i];
    r[i] = 0 - limb - borrow;
    borrow |= limb != 0;
  }
  return borrow;
}

#endif
