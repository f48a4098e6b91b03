// Many steps of Euclid's algorithm from the leading bits alone: Lehmer's method, with Jebelean's
// test that a quotient is also the whole numbers'.
#ifndef MPC_CUDA_INTEGER_LEHMER_H
#define MPC_CUDA_INTEGER_LEHMER_H

#include "natural.h"

// After `steps` steps, (x, y) has become (a x - b y, d y - c x), negated if `steps` is odd.
typedef struct {
  cu_u32 a, b, c, d;
  int steps;
} cu_euclid_matrix;

// For x >= y, both of n limbs, with no zero limb at the top of x.
CU_OUTLINE cu_euclid_matrix cu_lehmer_steps(const cu_mp_limb_t *x, const cu_mp_limb_t *y, int n) {
  const cu_u64 cut = (cu_u64)cu_natural_bits(x, n) - (n > 1 ? 64 : (cu_u64)cu_u64_bits(x[0]));
  cu_u64 high = cu_natural_bits_at(x, n, cut);
  cu_u64 low = cu_natural_bits_at(y, n, cut);
  cu_euclid_matrix m = {1, 0, 0, 1, 0};
  CU_NO_UNROLL
  while (low != 0) {
    // d <= x / low at every step, so the product stays in 64 bits. Since x >= y, d bounds c too.
    const cu_u64 q = high / low;
    const cu_u64 rest = high - q * low;
    const cu_u64 d = m.b + q * m.d;
    if (d >> 31 != 0 || (cut != 0 && (rest < d || low - rest < d + m.d))) {
      break;
    }
    const cu_euclid_matrix next = {m.c, m.d, m.a + (cu_u32)q * m.c, (cu_u32)d, m.steps + 1};
    m = next;
    high = low;
    low = rest;
  }
  return m;
}

// Applies the steps to two remainders or, if `cofactors`, to the magnitudes of two cofactors, which
// have opposite signs and so add. The results fit in n limbs.
CU_OUTLINE void cu_lehmer_apply(cu_mp_limb_t *first, cu_mp_limb_t *second, int n,
                                cu_euclid_matrix m, bool cofactors) {
  cu_word *const x = (cu_word *)first;
  cu_word *const y = (cu_word *)second;
  const cu_i64 direct = cofactors || m.steps % 2 == 0 ? 1 : -1;
  const cu_i64 cross = cofactors ? 1 : -direct;
  cu_i64 x_carry = 0;
  cu_i64 y_carry = 0;
  CU_NO_UNROLL
  for (int i = 0; i < 2 * n; i++) {
    // A sum of two products may reach 2^64, and a difference may be negative.
    const cu_u64 new_x = (cu_u64)(direct * m.a * x[i]) + (cu_u64)(cross * m.b * y[i] + x_carry);
    const cu_u64 new_y = (cu_u64)(direct * m.d * y[i]) + (cu_u64)(cross * m.c * x[i] + y_carry);
    x[i] = (cu_u32)new_x;
    y[i] = (cu_u32)new_y;
    x_carry = cofactors ? (cu_i64)(new_x >> 32) : (cu_i64)new_x >> 32;
    y_carry = cofactors ? (cu_i64)(new_y >> 32) : (cu_i64)new_y >> 32;
  }
}

#endif
