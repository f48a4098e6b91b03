// GMP's divisions, and the tests of divisibility. A quotient is rounded up (cdiv), down (fdiv) or
// toward zero (tdiv).
#ifndef MPC_CUDA_API_MPZ_DIVISION_H
#define MPC_CUDA_API_MPZ_DIVISION_H

#include "mpz_arithmetic.h"

CU_INLINE void cu_check_divisor(cu_int d) {
  if (CU_UNLIKELY(d.size == 0)) {
    cu_fail("mpc_cuda: integer division by zero\n", 0);
  }
}

// Either of q and r may be NULL.
CU_OUTLINE void cu_int_divide_toward_zero(cu_mpz_ptr q, cu_mpz_ptr r, cu_int a, cu_int d) {
  cu_check_divisor(d);
  if (a.size < d.size) {
    if (r) {
      cu_int_set(r, a);
    }
    if (q) {
      q->size = 0;
    }
    return;
  }
  const int qn = a.size - d.size + 1;
  cu_mp_limb_t *const quotient = q ? cu_mpz_place(q, qn) : NULL;
  cu_mp_limb_t *const remainder = r ? cu_mpz_place(r, d.size) : NULL;
  if (d.size == 1) {
    const cu_mp_limb_t rest = cu_natural_divide_limb(quotient, a.limbs, a.size, d.limbs[0]);
    cu_natural_copy(remainder, &rest, r != NULL);
  } else {
    cu_mpz_t scratch;
    cu_natural_divide(quotient, remainder, a.limbs, a.size, d.limbs, d.size,
                      cu_mpz_scratch(scratch, CU_DIVIDE_SCRATCH(a.size, d.size)));
    cu_mpz_clear(scratch);
  }
  if (q) {
    cu_mpz_commit(q, quotient, qn, a.negative != d.negative);
  }
  if (r) {
    cu_mpz_commit(r, remainder, d.size, a.negative);
  }
}

CU_OUTLINE void cu_int_divide_away(cu_mpz_ptr q, cu_mpz_ptr r, cu_int a, cu_int d) {
  const int direction = a.negative != d.negative ? -1 : 1;
  cu_mpz_t rest;
  cu_mpz_t divisor;
  cu_mpz_inits(rest, divisor);
  d = cu_int_apart_from(q, d, divisor);
  cu_int_divide_toward_zero(q, rest, a, d);
  if (q && rest->size != 0) {
    cu_int_add_small(q, cu_mpz_view(q), direction);
  }
  if (r) {
    cu_int_add(r, cu_mpz_view(rest), cu_int_of(d.limbs, rest->size != 0 ? d.size : 0, !a.negative));
  }
  cu_mpz_clears(divisor, rest);
}

CU_INLINE void cu_int_divide(cu_mpz_ptr q, cu_mpz_ptr r, cu_int a, cu_int d, cu_mpfr_rnd_t rnd) {
  cu_rounds_away(rnd, a.negative != d.negative) ? cu_int_divide_away(q, r, a, d)
                                                : cu_int_divide_toward_zero(q, r, a, d);
}

// Returns the remainder's magnitude.
CU_OUTLINE unsigned long cu_int_divide_ui(cu_mpz_ptr q, cu_mpz_ptr r, cu_int a, unsigned long d,
                                          cu_mpfr_rnd_t rnd) {
  cu_mp_limb_t storage;
  cu_mpz_t rest;
  cu_mpz_init(rest);
  cu_int_divide(q, r ? r : rest, a, cu_int_from_u64(&storage, d), rnd);
  return cu_mpz_get_ui(r ? r : rest);
}

// r = the remainder of a / 2^bits.
CU_OUTLINE void cu_int_low_bits(cu_mpz_ptr r, cu_int a, cu_u64 bits, cu_mpfr_rnd_t rnd) {
  const bool away = cu_rounds_away(rnd, a.negative) && cu_int_low_zeros(a) < bits;
  const cu_u64 whole = cu_limbs_for_bit_count(bits);
  const int n = away || whole < (cu_u64)a.size ? cu_checked_size(whole) : a.size;
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  cu_natural_extend(limbs, n, a.limbs, cu_min(n, a.size));
  if (away) {
    cu_natural_negate(limbs, limbs, n);
  }
  if (bits / 64 < (cu_u64)n) {
    limbs[n - 1] &= (1ULL << bits % 64) - 1;
  }
  cu_mpz_commit(r, limbs, n, a.negative != away);
}

#define CU_MPZ_DIVISIONS(family, rnd)                                                        \
  CU_INLINE void family##_qr(cu_mpz_ptr q, cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr d) { \
    cu_int_divide(q, r, cu_mpz_view(a), cu_mpz_view(d), rnd);                                \
  }                                                                                          \
  CU_INLINE void family##_q(cu_mpz_ptr q, cu_mpz_srcptr a, cu_mpz_srcptr d) {                \
    family##_qr(q, NULL, a, d);                                                              \
  }                                                                                          \
  CU_INLINE void family##_r(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr d) {                \
    family##_qr(NULL, r, a, d);                                                              \
  }                                                                                          \
  CU_INLINE unsigned long family##_qr_ui(cu_mpz_ptr q, cu_mpz_ptr r, cu_mpz_srcptr a,        \
                                         unsigned long d) {                                  \
    return cu_int_divide_ui(q, r, cu_mpz_view(a), d, rnd);                                   \
  }                                                                                          \
  CU_INLINE unsigned long family##_q_ui(cu_mpz_ptr q, cu_mpz_srcptr a, unsigned long d) {    \
    return family##_qr_ui(q, NULL, a, d);                                                    \
  }                                                                                          \
  CU_INLINE unsigned long family##_r_ui(cu_mpz_ptr r, cu_mpz_srcptr a, unsigned long d) {    \
    return family##_qr_ui(NULL, r, a, d);                                                    \
  }                                                                                          \
  CU_INLINE unsigned long family##_ui(cu_mpz_srcptr a, unsigned long d) {                    \
    return family##_qr_ui(NULL, NULL, a, d);                                                 \
  }                                                                                          \
  CU_INLINE void family##_q_2exp(cu_mpz_ptr q, cu_mpz_srcptr a, cu_mp_bitcnt_t bits) {       \
    cu_int_shift_right(q, cu_mpz_view(a), bits, rnd);                                        \
  }                                                                                          \
  CU_INLINE void family##_r_2exp(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mp_bitcnt_t bits) {       \
    cu_int_low_bits(r, cu_mpz_view(a), bits, rnd);                                           \
  }

CU_MPZ_DIVISIONS(cu_mpz_cdiv, CU_MPFR_RNDU)
CU_MPZ_DIVISIONS(cu_mpz_fdiv, CU_MPFR_RNDD)
CU_MPZ_DIVISIONS(cu_mpz_tdiv, CU_MPFR_RNDZ)

CU_INLINE void cu_int_mod(cu_mpz_ptr r, cu_int a, cu_int d) {
  cu_int_divide(NULL, r, a, cu_int_abs(d), CU_MPFR_RNDD);
}

CU_MPZ_BINARY(cu_mpz_mod, cu_int_mod)
#define cu_mpz_mod_ui cu_mpz_fdiv_r_ui
#define cu_mpz_divexact cu_mpz_tdiv_q

CU_INLINE void cu_mpz_divexact_ui(cu_mpz_ptr q, cu_mpz_srcptr a, unsigned long d) {
  cu_mpz_tdiv_q_ui(q, a, d);
}

// Whether d divides a - c. Zero divides only zero.
CU_OUTLINE int cu_int_congruent(cu_int a, cu_int c, cu_int d) {
  cu_mpz_t difference;
  cu_mpz_init(difference);
  cu_int_sub(difference, a, c);
  if (d.size != 0) {
    cu_int_divide_toward_zero(NULL, difference, cu_mpz_view(difference), d);
  }
  const int congruent = difference->size == 0;
  cu_mpz_clear(difference);
  return congruent;
}

CU_INLINE int cu_mpz_congruent_p(cu_mpz_srcptr a, cu_mpz_srcptr c, cu_mpz_srcptr d) {
  return cu_int_congruent(cu_mpz_view(a), cu_mpz_view(c), cu_mpz_view(d));
}

CU_INLINE int cu_mpz_congruent_ui_p(cu_mpz_srcptr a, unsigned long c, unsigned long d) {
  cu_mp_limb_t storage[2];
  return cu_int_congruent(cu_mpz_view(a), cu_int_from_u64(storage, c),
                          cu_int_from_u64(storage + 1, d));
}

CU_INLINE int cu_mpz_divisible_p(cu_mpz_srcptr a, cu_mpz_srcptr d) {
  return cu_int_congruent(cu_mpz_view(a), cu_int_of(a->limbs, 0, false), cu_mpz_view(d));
}

CU_INLINE int cu_mpz_divisible_ui_p(cu_mpz_srcptr a, unsigned long d) {
  return cu_mpz_congruent_ui_p(a, 0, d);
}

CU_INLINE int cu_mpz_divisible_2exp_p(cu_mpz_srcptr a, cu_mp_bitcnt_t bits) {
  return cu_int_low_zeros(cu_mpz_view(a)) >= bits;
}

CU_OUTLINE int cu_mpz_congruent_2exp_p(cu_mpz_srcptr a, cu_mpz_srcptr c, cu_mp_bitcnt_t bits) {
  cu_mpz_t difference;
  cu_mpz_init(difference);
  cu_mpz_sub(difference, a, c);
  const int congruent = cu_mpz_divisible_2exp_p(difference, bits);
  cu_mpz_clear(difference);
  return congruent;
}

#endif
