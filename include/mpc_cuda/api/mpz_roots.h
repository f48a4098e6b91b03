// Integer roots.
#ifndef MPC_CUDA_API_MPZ_ROOTS_H
#define MPC_CUDA_API_MPZ_ROOTS_H

#include "mpz_division.h"

// r = floor(a^(1/2)), for a > 0.
CU_OUTLINE void cu_int_square_root(cu_mpz_ptr r, cu_int a) {
  const int n = (a.size + 1) / 2;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  cu_mpz_t scratch;
  cu_natural_sqrt(limbs, a.limbs, a.size, cu_mpz_scratch(scratch, CU_NATURAL_SQRT_SCRATCH(a.size)));
  cu_mpz_clear(scratch);
  cu_mpz_commit(r, limbs, n, false);
}

// r = floor(a^(1/n)) for a > 0 and n >= 2; r is not a. Each round finds more of the root's leading
// bits by Newton's iteration, which falls to the floor from above. It converges fast once about
// log n bits are known; until then a round adds one.
CU_OUTLINE void cu_int_higher_root(cu_mpz_ptr r, cu_int a, unsigned long n) {
  const int bits = (int)(((cu_u64)cu_int_bits(a) - 1) / n) + 1;
  cu_mpz_t leading;
  cu_mpz_t next;
  cu_mpz_inits(leading, next);
  cu_mpz_set_ui(r, 1);
  for (int known = 1; known < bits;) {
    const int gain = cu_min(cu_max(known - cu_u64_bits(n) - 1, 1), bits - known);
    known += gain;
    cu_int_shift_right(leading, a, (cu_u64)n * (cu_u64)(bits - known), CU_MPFR_RNDZ);
    cu_mpz_add_ui(next, r, 1);
    cu_mpz_mul_2exp(next, next, (cu_mp_bitcnt_t)gain);
    cu_mpz_sub_ui(next, next, 1);
    do {
      cu_mpz_swap(r, next);
      cu_mpz_pow_ui(next, r, n - 1);
      cu_mpz_tdiv_q(next, leading, next);
      cu_mpz_addmul_ui(next, r, n - 1);
      cu_mpz_tdiv_q_ui(next, next, n);
    } while (cu_mpz_cmp(next, r) < 0);
  }
  cu_mpz_clears(next, leading);
}

// root = the n-th root of a, truncated, and rest = a - root^n. Either may be NULL. If `checked`,
// returns whether the root is exact.
CU_OUTLINE int cu_int_root(cu_mpz_ptr root, cu_mpz_ptr rest, cu_int a, unsigned long n,
                           bool checked) {
  if (CU_UNLIKELY(n == 0 || (a.negative && n % 2 == 0))) {
    cu_fail(n == 0 ? "mpc_cuda: an integer has no root of order %lld\n"
                   : "mpc_cuda: a negative integer has no root of order %lld\n",
            (cu_i64)n);
  }
  cu_mpz_t found;
  cu_mpz_t power;
  cu_mpz_inits(found, power);
  a.size == 0 || n == 1 ? cu_int_set(found, cu_int_abs(a))
  : n == 2              ? cu_int_square_root(found, a)
                        : cu_int_higher_root(found, cu_int_abs(a), n);
  const cu_int result = cu_int_of(cu_mpz_own_limbs(found), found->size, a.negative);
  if (checked) {
    cu_int_power(power, result, n);
  }
  const int exact = cu_int_compare(a, cu_mpz_view(power)) == 0;
  if (rest) {
    cu_int_sub(rest, a, cu_mpz_view(power));
  }
  if (root) {
    cu_int_set(root, result);
  }
  cu_mpz_clears(power, found);
  return exact;
}

CU_INLINE int cu_mpz_root(cu_mpz_ptr root, cu_mpz_srcptr a, unsigned long n) {
  return cu_int_root(root, NULL, cu_mpz_view(a), n, true);
}

CU_INLINE void cu_mpz_rootrem(cu_mpz_ptr root, cu_mpz_ptr rest, cu_mpz_srcptr a, unsigned long n) {
  cu_int_root(root, rest, cu_mpz_view(a), n, true);
}

CU_INLINE void cu_mpz_sqrt(cu_mpz_ptr root, cu_mpz_srcptr a) {
  cu_int_root(root, NULL, cu_mpz_view(a), 2, false);
}

CU_INLINE void cu_mpz_sqrtrem(cu_mpz_ptr root, cu_mpz_ptr rest, cu_mpz_srcptr a) {
  cu_mpz_rootrem(root, rest, a, 2);
}

// Only 12 of the residues modulo 64 are squares, and 16 of those modulo 63.
CU_OUTLINE int cu_mpz_perfect_square_p(cu_mpz_srcptr a) {
  return a->size >= 0 && (0x0202021202030213ULL >> cu_mpz_get_ui(a) % 64 & 1) != 0 &&
         (0x0402483012450293ULL >> cu_mpz_tdiv_ui(a, 63) & 1) != 0 && cu_mpz_root(NULL, a, 2);
}

#endif
