// Greatest common divisors, least common multiples and modular inverses.
#ifndef MPC_CUDA_API_MPZ_GCD_H
#define MPC_CUDA_API_MPZ_GCD_H

#include "../integer/lehmer.h"
#include "mpz_division.h"

// Applies Lehmer's steps to a pair of magnitudes, whose results fit in n limbs.
CU_INLINE void cu_mpz_apply_steps(cu_mpz_ptr x, cu_mpz_ptr y, int n, cu_euclid_matrix steps,
                                  bool cofactors) {
  cu_lehmer_apply(cu_mpz_padded(x, n), cu_mpz_padded(y, n), n, steps, cofactors);
  cu_mpz_limbs_finish(x, n);
  cu_mpz_limbs_finish(y, n);
}

// g = gcd(a, b) and, unless s is NULL, s = the cofactor of a that Euclid's algorithm finds, which
// is the one that GMP's manual defines. s is neither operand.
CU_OUTLINE void cu_int_euclid(cu_mpz_ptr g, cu_mpz_ptr s, cu_int a, cu_int b) {
  // Two remainders, the magnitude of the second's cofactor, and a quotient.
  cu_mpz_t x;
  cu_mpz_t y;
  cu_mpz_t next;
  cu_mpz_t q;
  cu_mpz_inits(x, y, next, q);
  cu_int_set(x, cu_int_abs(a));
  cu_int_set(y, cu_int_abs(b));
  if (s) {
    cu_mpz_set_ui(s, a.size != 0);
  }
  bool negative = a.negative;
  while (y->size != 0) {
    const int n = x->size;
    cu_euclid_matrix m = {1, 0, 0, 1, 0};
    if (n - y->size <= 1 && cu_mpz_cmp(x, y) >= 0) {
      m = cu_lehmer_steps(cu_mpz_own_limbs(x), cu_mpz_padded(y, n), n);
    }
    if (m.steps != 0) {
      cu_mpz_apply_steps(x, y, n, m, false);
      if (s) {
        cu_mpz_apply_steps(s, next, cu_max(s->size, next->size) + 1, m, true);
      }
    } else {
      cu_mpz_tdiv_qr(s ? q : NULL, x, x, y);
      cu_mpz_swap(x, y);
      if (s) {
        cu_mpz_addmul(s, q, next);
        cu_mpz_swap(s, next);
      }
    }
    negative ^= m.steps == 0 || m.steps % 2 != 0;
  }
  if (s && negative) {
    cu_mpz_neg(s, s);
  }
  cu_mpz_set(g, x);
  cu_mpz_clears(q, next, y, x);
}

CU_INLINE void cu_mpz_gcd(cu_mpz_ptr g, cu_mpz_srcptr a, cu_mpz_srcptr b) {
  cu_int_euclid(g, NULL, cu_mpz_view(a), cu_mpz_view(b));
}

// g may be NULL. Returns the divisor if it fits, else 0.
CU_OUTLINE unsigned long cu_mpz_gcd_ui(cu_mpz_ptr g, cu_mpz_srcptr a, unsigned long b) {
  cu_mp_limb_t storage;
  cu_mpz_t own;
  cu_mpz_init(own);
  g = g ? g : own;
  cu_int_euclid(g, NULL, cu_mpz_view(a), cu_int_from_u64(&storage, b));
  const unsigned long divisor = cu_mpz_fits_ulong_p(g) ? cu_mpz_get_ui(g) : 0;
  cu_mpz_clear(own);
  return divisor;
}

// g = a s + b t. Any of the three may be NULL.
CU_OUTLINE void cu_mpz_gcdext(cu_mpz_ptr g, cu_mpz_ptr s, cu_mpz_ptr t, cu_mpz_srcptr a,
                              cu_mpz_srcptr b) {
  cu_mpz_t results[3];
  cu_mpz_inits(results[0], results[1], results[2]);
  cu_int_euclid(results[0], results[1], cu_mpz_view(a), cu_mpz_view(b));
  if (t && b->size != 0) {
    cu_mpz_mul(results[2], a, results[1]);
    cu_mpz_sub(results[2], results[0], results[2]);
    cu_mpz_divexact(results[2], results[2], b);
  }
  const cu_mpz_ptr targets[3] = {g, s, t};  // NOLINT(misc-misplaced-const)
  for (int i = 2; i >= 0; i--) {
    if (targets[i]) {
      cu_mpz_set(targets[i], results[i]);
    }
    cu_mpz_clear(results[i]);
  }
}

CU_OUTLINE void cu_int_lcm(cu_mpz_ptr r, cu_int a, cu_int b) {
  cu_mpz_t part;
  cu_mpz_init(part);
  if (a.size != 0) {
    cu_int_euclid(part, NULL, a, b);
    cu_int_divide_toward_zero(part, NULL, cu_int_abs(a), cu_mpz_view(part));
  }
  cu_int_mul(r, cu_mpz_view(part), cu_int_abs(b));
  cu_mpz_clear(part);
}

CU_MPZ_BINARY_AND_UI(cu_mpz_lcm, cu_int_lcm)

// Returns 0, and leaves r as it was, if there is no inverse.
CU_OUTLINE int cu_mpz_invert(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr m) {
  cu_check_divisor(cu_mpz_view(m));
  cu_mpz_t g;
  cu_mpz_t s;
  cu_mpz_inits(g, s);
  cu_int_euclid(g, s, cu_mpz_view(a), cu_mpz_view(m));
  const int exists = cu_mpz_cmp_ui(g, 1) == 0;
  if (exists) {
    cu_mpz_mod(r, s, m);
  }
  cu_mpz_clears(s, g);
  return exists;
}

#endif
