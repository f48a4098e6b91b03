// Riemann's zeta function, by Euler and Maclaurin's formula and by reflection.
#ifndef MPC_CUDA_SPECIAL_ZETA_H
#define MPC_CUDA_SPECIAL_ZETA_H

#include "gamma.h"

CU_INLINE void cu_zeta_special(cu_real *r, const cu_arguments *x) {
  const cu_real s = x->x;
  if (!cu_real_is_finite(s)) {
    *r = cu_real_sign(s) > 0 ? cu_real_one(false) : cu_real_nan();
  } else if (cu_real_is_zero(s)) {
    *r = cu_real_scaled(cu_real_one(true), -1);
  } else if (cu_is_pole_of_gamma(cu_real_scaled(s, -1))) {
    *r = cu_real_zero(false);
  } else if (cu_real_relates(s, CU_EQUAL, cu_real_one(false), CU_LOOPED)) {
    *r = cu_real_inf(false);
  }
}

// r = j^-s, for an s of at most a few times the working bits.
CU_OUTLINE void cu_do_zeta_term(cu_ball *r, cu_i64 j, cu_ball s, const cu_context *c) {
  cu_scalar storage;
  if (cu_ball_is_integer(s)) {
    cu_do_power(r, cu_ball_integer(&storage, j), cu_real_to_u64(s.mid, ~0ULL, CU_MPFR_RNDZ), c);
    cu_do_invert(r, *r, c);
  } else {
    cu_do_log(r, cu_ball_integer(&storage, j), c);
    cu_do_mul(r, *r, cu_ball_negated(s), c);
    cu_do_exp(r, *r, c);
  }
}

// r = the sum of j^-s for 0 < j < end. An odd j stands for its multiples by powers of two as well.
CU_OUTLINE void cu_do_power_sum(cu_ball *r, cu_ball s, cu_i64 end, const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  cu_ball half = cu_take_ball(&c);
  cu_ball weight = cu_take_ball(&c);
  cu_total total = cu_take_total(&c);
  cu_do_zeta_term(&half, 2, s, &c);
  for (cu_i64 j = (end - 2) | 1, multiple = 1; j > 0 && cu_total_lives(&total, &c); j -= 2) {
    for (; j * multiple < end; multiple *= 2) {
      cu_do_mul(&weight, weight, half, &c);
      cu_do_add_si(&weight, weight, 1, &c);
    }
    j == 1 ? cu_do_set_si(r, 1, &c) : cu_do_zeta_term(r, j, s, &c);
    cu_do_mul(r, *r, weight, &c);
    cu_total_add(&total, r, &c);
  }
  cu_total_end(r, &total, CU_NO_BITS, &c);
}

// For s > -1/2.
CU_OUTLINE void cu_do_zeta(cu_ball *r, cu_ball s, const cu_context *outer) {
  cu_context c = cu_context_losing(outer, s.mid.exp > 0 ? 0 : 20);
  const int bits = cu_working_bits(&c);
  const double size = cu_rough_size(s.mid);
  // Large enough for the table's rows; see cu_bernoulli_start.
  const cu_i64 n = c.size <= CU_TABLE_LIMBS ? cu_max(bits / 5 + 4, bits - 1480) : bits / 2;
  // From 2^halvings on, the terms add up to less than 2^-bits.
  const int halvings = size > 3 ? (int)((bits + 2) / (size - 1.001)) + 1 : 62;
  if (size > bits + 2) {
    cu_do_set_si(r, 1, &c);
  } else if (c.size <= CU_TABLE_LIMBS && size >= 2 && size <= 2 * CU_ZETA_ROWS &&
             cu_ball_is_integer(s)) {
    const cu_limb *const table = (int)size % 2 == 0 ? cu_table_even_zetas() : cu_table_odd_zetas();
    const cu_ball value = {
        {(cu_limb *)cu_table_row(table, (int)size / 2 - 1, c.size), c.size, false, 1},
        cu_bound_units(4, c.size)};
    cu_do_set(r, value, &c);
  } else if (halvings <= cu_u64_bits((cu_u64)n)) {
    cu_do_power_sum(r, s, 1LL << halvings, &c);
  } else {
    // From n on, they add up to n^-s (n / (s - 1) + 1/2 + the sum).
    cu_scalar storage;
    const cu_ball start = cu_ball_integer(&storage, n);
    cu_ball rest = cu_take_ball(&c);
    cu_ball t = cu_take_ball(&c);
    cu_do_mul(&t, s, start, &c);
    cu_do_bernoulli_sum(&rest, t, s, start, (cu_i64)(size * cu_rough_log2(start.mid)), &c);
    cu_do_add(&rest, rest, cu_ball_scaled(cu_ball_one(), -1), &c);
    cu_do_sub_si(&t, s, 1, &c);
    cu_do_div(&t, start, t, &c);
    cu_do_add(&rest, rest, t, &c);
    cu_do_zeta_term(&t, n, s, &c);
    cu_do_mul(&rest, rest, t, &c);
    cu_do_power_sum(&t, s, n, &c);
    cu_do_add(r, t, rest, &c);
  }
  cu_do_widen(r, -bits, &c);
}

CU_OUTLINE void cu_zeta_enclose(cu_ball *r, const cu_arguments *x, const cu_context *outer) {
  const cu_ball s = cu_ball_of(x->x);
  if (!s.mid.negative || s.mid.exp < -1) {
    cu_do_zeta(r, s, outer);
    return;
  }
  if (s.mid.exp > 32) {
    // The sine below has the sign of gamma(s / 2).
    cu_do_leave_range(r, true, cu_gamma_is_negative(cu_real_scaled(s.mid, -1)), outer);
    return;
  }
  // With u = 1 - s, zeta(s) = 2 sin(pi s / 2) gamma(u) zeta(u) / (2 pi)^u.
  cu_context c = cu_context_losing(outer, cu_lost_by_exp(s.mid.exp + 4));
  cu_ball u = cu_take_ball(&c);
  cu_ball parts[2] = {cu_take_ball(&c), cu_take_ball(&c)};
  cu_ball t[2] = {cu_take_ball(&c), cu_take_ball(&c)};
  cu_do_sub(&u, cu_ball_one(), s, &c);
  cu_do_gamma_parts(parts, u, &c);
  cu_do_half_turns(t, cu_ball_scaled(s, -1), &c);
  cu_do_mul(&parts[0], parts[0], cu_ball_scaled(t[1], 1), &c);
  cu_do_zeta(&t[0], u, &c);
  cu_do_mul(&parts[0], parts[0], t[0], &c);
  cu_do_pi(&t[0], &c);
  cu_do_log(&t[0], cu_ball_scaled(t[0], 1), &c);
  cu_do_mul(&t[0], t[0], u, &c);
  cu_do_sub(&parts[1], parts[1], t[0], &c);
  cu_do_join_parts(r, parts, &c);
}

// zeta falls through -1/2 at 0, and toward 1.
CU_INLINE int cu_zeta_side(cu_real v, int part, const cu_arguments *x, cu_context c) {
  (void)part, (void)c;
  return x->x.exp < -1
             ? cu_side_of_bound(v, cu_real_sign(x->x), cu_real_scaled(cu_real_one(false), -1))
         : x->x.exp > 1 && !x->x.negative ? cu_side_of_one(v, 1)
                                          : CU_SIDE_UNKNOWN;
}

CU_DEFINE_SPECIAL_FUNCTION(cu_zeta, 1)

#endif
