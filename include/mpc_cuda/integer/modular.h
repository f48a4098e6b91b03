// Arithmetic modulo m, on residues of n limbs. For an odd m they are in
// Montgomery's form, x 2^(64 n) mod m, so that a product needs no division.
#ifndef MPC_CUDA_INTEGER_MODULAR_H
#define MPC_CUDA_INTEGER_MODULAR_H

#include "quotient.h"

typedef struct {
  cu_mp_limb_t *modulus, *scratch;
  int n, modulus_size;  // the modulus is padded to n limbs
  cu_limb inverse;      // -1 / m modulo B; 0 if m is even
} cu_ring;

// With the modulus itself. Where n is even, so is this.
#define CU_RING_SCRATCH(n) (3 * (n) + 2 + ((n) <= CU_HELD_DIVISOR ? 0 : 3 * (n) + 2))

// The limbs of a residue.
CU_INLINE int cu_ring_size(const cu_mp_limb_t *modulus, int size) {
#if CU_LIMB_BITS == 32
  return modulus[0] % 2 != 0 && size <= CU_WIDEST_STRIP ? cu_strip_modular_size(size) : size;
#else
  (void)modulus;
  return size;
#endif
}

// For residues of up to 32 limbs, the scratch and every residue lie in a frame, 16-byte aligned.
CU_INLINE cu_ring cu_ring_of(const cu_mp_limb_t *modulus, int size, cu_mp_limb_t *scratch) {
  // An odd m is its own inverse to three bits, and each of Newton's steps doubles them.
  const cu_limb low = (cu_limb)modulus[0];
  cu_limb inverse = low;
  for (int bits = 3; bits < CU_LIMB_BITS; bits *= 2) {
    inverse *= 2 - inverse * low;
  }
  const int n = cu_ring_size(modulus, size);
  const cu_ring ring = {scratch, scratch + n, n, size, low & 1 ? 0 - inverse : 0};
  cu_natural_extend(ring.modulus, n, modulus, size);
  return ring;
}

// r = the 2n limbs in the scratch, modulo m.
CU_INLINE void cu_ring_divide(cu_ring ring, cu_mp_limb_t *r) {
  cu_natural_divide(NULL, r, ring.scratch, 2 * ring.n, ring.modulus, ring.modulus_size,
                    ring.scratch + 2 * ring.n);
  cu_natural_zero(r + ring.modulus_size, ring.n - ring.modulus_size);
}

// r = x + 2^(64 n) carry modulo m, where that is below 2m.
CU_INLINE void cu_ring_settle(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *x,
                              cu_mp_limb_t carry) {
  const cu_mp_limb_t mask =
      carry != 0 || cu_natural_compare(x, ring.modulus, ring.n) >= 0 ? ~0ULL : 0;
  bool borrow = false;
  CU_NO_UNROLL
  for (int i = 0; i < ring.n; i++) {
    const cu_mp_limb_t minuend = x[i];
    const cu_mp_limb_t subtrahend = ring.modulus[i] & mask;
    r[i] = minuend - subtrahend - borrow;
    borrow = minuend < subtrahend || (minuend == subtrahend && borrow);
  }
}

CU_OUTLINE void cu_ring_mul_in_memory(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *a,
                                      const cu_mp_limb_t *b) {
  const int n = ring.n;
  cu_mp_limbs_mul(ring.scratch, a, n, b, n);
  if (ring.inverse == 0) {
    cu_ring_divide(ring, r);
  } else {
    ring.scratch[2 * n] = 0;
    cu_mp_limbs_reduce(ring.scratch, ring.modulus, n, ring.inverse);
    cu_ring_settle(ring, r, ring.scratch + n, ring.scratch[2 * n]);
  }
}

// r = a * b. r may be either.
CU_INLINE void cu_ring_mul(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *a,
                           const cu_mp_limb_t *b) {
#if CU_LIMB_BITS == 32
  if (ring.inverse != 0 && ring.n <= CU_WIDEST_STRIP) {
    cu_strip_modular(r, a, b, ring.modulus, ring.inverse, ring.n);
    return;
  }
#endif
  cu_ring_mul_in_memory(ring, r, a, b);
}

// r = a + b or a - b.
CU_OUTLINE void cu_ring_add(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *a,
                            const cu_mp_limb_t *b, bool subtract) {
  const cu_mp_limb_t carry = cu_natural_add(r, a, ring.n, b, ring.n, subtract);
  if (!subtract) {
    cu_ring_settle(ring, r, r, carry);
  } else if (carry != 0) {
    cu_natural_add(r, r, ring.n, ring.modulus, ring.n, false);
  }
}

// r = the residue of an x of xn <= n limbs.
CU_OUTLINE void cu_ring_enter(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *x, int xn) {
  cu_natural_shift_left(ring.scratch, 2 * ring.n, x, xn, ring.inverse == 0 ? 0 : 64 * ring.n);
  cu_ring_divide(ring, r);
}

// r = the number below m that a residue stands for. r is not x.
CU_INLINE void cu_ring_leave(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *x) {
  cu_natural_zero(r, ring.n);
  r[0] = 1;
  cu_ring_mul(ring, r, r, x);
}

// The window that needs the fewest products for an exponent of `bits` bits, among those whose table
// of 2^window - 1 residues has at most `most`.
CU_INLINE int cu_ring_window(int bits, int most) {
  int window = 1;
  while ((2 << window) - 1 <= most && bits > (window * (window + 1)) << window) {
    window++;
  }
  return window;
}

// r = x^e for e > 0, where x is the first residue of the table. The windows are fixed, not sliding,
// so the threads of a warp take the same steps.
CU_OUTLINE void cu_ring_power(cu_ring ring, cu_mp_limb_t *r, cu_mp_limb_t *table, int window,
                              const cu_mp_limb_t *e, int en) {
  const int n = ring.n;
  const int largest = (1 << window) - 1;
  CU_NO_UNROLL
  for (int k = 1; k < largest; k++) {
    cu_ring_mul(ring, table + k * n, table + (k - 1) * n, table);
  }
  int position = (cu_natural_bits(e, en) - 1) / window * window;
  cu_natural_copy(r, table + ((int)cu_natural_bits_at(e, en, (cu_u64)position) - 1) * n, n);
  CU_NO_UNROLL
  while (position > 0) {
    position -= window;
    const int digit = (int)(cu_natural_bits_at(e, en, (cu_u64)position) & (cu_u64)largest);
    CU_NO_UNROLL
    for (int step = 0; step < window + (digit != 0); step++) {
      cu_ring_mul(ring, r, r, step < window ? r : table + (digit - 1) * n);
    }
  }
}

#endif
