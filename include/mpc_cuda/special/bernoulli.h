// The sums with Bernoulli numbers in Stirling's, and in Euler and Maclaurin's, formula. They use
// B(2k) / (2k)! = (-1)^(k + 1) 2 zeta(2k) / (2 pi)^2k.
#ifndef MPC_CUDA_SPECIAL_BERNOULLI_H
#define MPC_CUDA_SPECIAL_BERNOULLI_H

#include "elementary.h"
#include "series.h"
#include "tables.h"

// Beyond the table, zeta(2k) = T(k) pi^2k / (2 (2k - 1)! (4^k - 1)) for the tangent numbers T.
#define CU_TANGENT_NUMBERS_MAX 8192

// T(k) <= (2k - 1)!.
CU_INLINE int cu_tangent_limbs(int k) { return CU_LIMBS_FOR(2 * k * cu_u64_bits((cu_u64)k)); }

// T(1) to T(count), one after the other, by the recurrence of Brent and Harvey's "Fast computation
// of Bernoulli, tangent and secant numbers". No number on the way exceeds the one whose place it
// has.
CU_OUTLINE void cu_tangent_numbers(cu_limb *first, int count) {
  first[0] = 1;
  for (int pass = 1; pass <= count; pass++) {
    cu_limb *before = first;
    for (int j = 2; j <= count; before += cu_tangent_limbs(j++ - 1)) {
      const int shorter = cu_tangent_limbs(j - 1);
      cu_limb *const number = before + shorter;
      const int n = cu_tangent_limbs(j);
      if (j >= pass) {
        pass == 1 ? cu_limbs_zero(number, n, CU_LOOPED)
                  : (void)cu_limbs_scale(number, n, (cu_limb)(j - pass + 2), CU_LOOPED);
        const cu_limb carry = cu_limbs_add_mul(number, before, shorter,
                                               (cu_limb)(pass == 1 ? j - 1 : j - pass), CU_LOOPED);
        cu_limbs_increment(number + shorter, n - shorter, carry, CU_LOOPED);
      }
    }
  }
}

// How many terms that fall by ((shift + 2k) / (2 pi y))^2 it takes to fall by 2^-bits.
CU_OUTLINE int cu_bernoulli_terms(double shift, double log_y, double bits, const cu_context *c) {
  int count = 1;
  for (; bits > 0 && cu_within_limit(count < CU_TANGENT_NUMBERS_MAX, c); count++) {
    bits -= 2 * (log_y + 2.65 - cu_rough_log2_of(shift + 2 * count));
  }
  return count;
}

CU_INLINE void cu_weigh_by_table(cu_series *series, int first) {
  series->weights = cu_table_even_zetas() + first * CU_TABLE_LIMBS;
  series->row_limbs = CU_TABLE_LIMBS;
  series->most = CU_ZETA_ROWS - 1 - first;
}

// Gives the series `count` weights zeta(2k + 2), in scratch taken from the context.
CU_OUTLINE void cu_weigh_by_computing(cu_series *series, int count, cu_context *outer) {
  const int n = outer->size;
  int limbs = 0;
  for (int k = 1; k <= count; k++) {
    limbs += cu_tangent_limbs(k);
  }
  if (!cu_has_room(outer, count + limbs / n + 12, n)) {
    return;
  }
  cu_limb *row = cu_work_take(&outer->work, count * n);
  series->weights = row;
  series->row_limbs = n;
  series->most = count - 1;
  // With 64 more bits, which outlast 2^15 steps, a row errs by under an ulp and a little. Each lies
  // between 1 and 2, or rounds to 1.
  cu_context c = cu_context_looped(outer);
  c.size += CU_LIMBS_FOR(64);
  cu_limb *tangent = cu_work_take(&c.work, limbs);
  cu_ball square = cu_take_ball(&c);
  cu_ball zeta = cu_take_ball(&c);
  cu_ball divisor = cu_take_ball(&c);
  cu_term scale;
  cu_tangent_numbers(tangent, count);
  cu_do_pi(&square, &c);
  cu_do_mul(&square, square, square, &c);
  cu_term_begin(&scale, cu_ball_scaled(square, -1), &c);
  for (int k = 1; k <= count && !cu_has_stopped(&c); tangent += cu_tangent_limbs(k++), row += n) {
    cu_ball_from_fraction(&zeta, tangent, cu_tangent_limbs(k),
                          (cu_i64)cu_tangent_limbs(k) * CU_LIMB_BITS, CU_EXACT, CU_LOOPED);
    cu_do_sub_si(&divisor, cu_ball_scaled(cu_ball_one(), 2LL * k), 1, &c);
    cu_ball short_divisor = divisor;
    short_divisor.mid = cu_real_trimmed(divisor.mid);
    cu_do_div(&zeta, zeta, short_divisor, &c);
    cu_do_mul(&zeta, zeta, scale.value, &c);
    cu_limbs_shift_fraction(row, n, zeta.mid.limbs, zeta.mid.size, 0, CU_LOOPED);
    if (zeta.mid.exp != 1) {
      cu_limbs_zero(row, n - 1, CU_LOOPED);
      row[n - 1] = CU_LIMB_HALF;
    }
    cu_term_advance(&scale, square, 2LL * k * (2 * k + 1), &c);
  }
}

// r = the sum of a series from term `first` on, to the table's precision.
CU_OUTLINE void cu_do_rest_by_table(cu_ball *r, const cu_series *whole, int first,
                                    const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  c.size = CU_TABLE_LIMBS;
  cu_ball parts[2] = {cu_take_ball(&c), cu_take_ball(&c)};
  cu_series s = *whole;
  s.terms = CU_LAST_TERM;
  s.top = 0;
  s.least = s.most = first;
  cu_do_series(&parts[0], &s, &c);
  for (int i = 0; i < 4; i++) {
    s.factors[i].offset = cu_linear_at(s.factors[i], first);
    s.added[i / 2][i % 2].offset = cu_linear_at(s.added[i / 2][i % 2], first);
  }
  s.terms = CU_ALL_TERMS;
  s.least = -1;
  cu_weigh_by_table(&s, first);
  cu_do_series(&parts[1], &s, &c);
  cu_do_mul(r, parts[0], parts[1], &c);
}

// r = the series with the weights zeta(2k + 2); see cu_bernoulli_terms. If the table has rows
// enough, weights are computed only for the terms that need more bits than it has.
CU_INLINE void cu_do_zeta_series(cu_ball *r, cu_series *series, double shift, double log_y,
                                 cu_context c) {
  if (c.size <= CU_TABLE_LIMBS) {
    cu_weigh_by_table(series, 0);
    cu_do_series(r, series, &c);
    return;
  }
  const double bits = (double)(cu_working_bits(&c) + 2 - series->top);
  const int all = cu_bernoulli_terms(shift, log_y, bits, &c);
  const int head =
      all >= CU_ZETA_ROWS ? all : cu_bernoulli_terms(shift, log_y, bits + 40 - CU_TABLE_BITS, &c);
  cu_ball rest = cu_take_ball(&c);
  if (head < all) {
    cu_do_rest_by_table(&rest, series, head, &c);
    series->least = head;
    series->tail = -CU_SCALE_MAX;
  }
  cu_weigh_by_computing(series, head, &c);
  cu_do_series(r, series, &c);
  cu_do_add(r, *r, rest, &c);
}

// r = first times the sum over k >= 1 of B(2k) / (2k)! (s + 1) ... (s + 2k - 2) / y^2k, as far as
// 2^top notices it. In all three formulas the value lies between any two successive partial sums.
// The caller chooses a y for which the terms get small enough; s > -1.
CU_OUTLINE void cu_do_bernoulli_sum(cu_ball *r, cu_ball first, cu_ball s, cu_ball y, cu_i64 top,
                                    const cu_context *outer) {
  cu_context c = cu_context_looped(outer);
  const bool whole = cu_ball_is_integer(s) && s.mid.exp < 24;
  const cu_i64 shift = whole ? cu_real_to_i64(s.mid, 1 << 24, CU_MPFR_RNDZ) : 1;
  const cu_i64 factors[8] = {2LL * whole, shift - whole, 2LL * whole, shift, 0, -1, 0, 1};
  cu_ball z = cu_take_ball(&c);
  cu_ball scale = cu_take_ball(&c);
  cu_do_pi(&z, &c);
  cu_do_mul(&z, cu_ball_scaled(z, 1), y, &c);
  cu_do_mul(&z, z, z, &c);
  cu_do_invert(&z, z, &c);
  cu_do_mul(&scale, cu_ball_scaled(first, 1), z, &c);
  cu_series series = cu_series_of(&z, factors, -1, 0, 0);
  for (int i = 0; i < 2 && !whole; i++) {
    cu_series_shift(&series, &s, 2, i - 1, 0, 1);
  }
  series.top = top - scale.mid.exp;
  cu_do_zeta_series(&z, &series, cu_rough_size(s.mid), cu_rough_log2(y.mid), c);
  cu_do_mul(r, z, scale, &c);
}

// From here on, such a sum needs at most about an eighth as many terms as there are working bits.
// The table's rows suffice from 30 * 2^(bits / 512) on, which this passes up to 2900 bits.
CU_INLINE int cu_bernoulli_start(const cu_context *c) {
  const int bits = cu_working_bits(c);
  return cu_min(cu_max(bits / 4 + 2, (bits - 1700) * 4 / 3), bits);
}

// An even count of steps of 1 that take a positive x there.
CU_INLINE cu_i64 cu_steps_to_bernoulli_start(cu_ball x, const cu_context *c) {
  const double missing = cu_bernoulli_start(c) - cu_rough_size(x.mid);
  return missing > 0 ? (cu_i64)missing / 2 * 2 + 2 : 0;
}

#endif
