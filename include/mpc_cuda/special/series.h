// The one series under the special functions. Most of their time is spent here, so on the GPU its
// term and its sum stay in registers, at one of four sizes.
#ifndef MPC_CUDA_SPECIAL_SERIES_H
#define MPC_CUDA_SPECIAL_SERIES_H

#include "tally.h"

// slope k + offset.
typedef struct {
  int slope;
  cu_i64 offset;
} cu_linear;

CU_INLINE cu_i64 cu_linear_at(cu_linear f, cu_i64 k) { return f.slope * k + f.offset; }

typedef enum { CU_ALL_TERMS, CU_EVEN_TERMS, CU_ODD_TERMS, CU_LAST_TERM } cu_summed;

// Term 0 is 1, and term k is the one before times z f0 f1 / (f2 f3), for factors that are below
// 2^32 and not zero. The sum goes to term `least` at least, and to term `most` at most; there the
// rest is below 2^tail times the last term.
typedef struct {
  const cu_ball *z;  // NULL for 1, and no factors
  cu_linear factors[4];
  double least, most;
  cu_i64 tail;
  cu_summed terms;  // the even ones, and the odd ones, are summed with alternating signs
  // Term k has this many more factors: shift + added[j][0] added[j][1].
  int shifts;
  const cu_ball *shift;
  cu_linear added[2][2];
  // If not NULL, term k counts twice the fraction in row k, which is at least 1/2 and errs by 2
  // ulp.
  const cu_limb *weights;
  int row_limbs;
  cu_i64 top;  // terms that a sum of 2^top would not notice are left out
} cu_series;

#define CU_ENDLESS 1e30

// `factors` is the four slopes and offsets.
CU_INLINE cu_series cu_series_of(const cu_ball *z, const cu_i64 *factors, double least, double most,
                                 cu_i64 tail) {
  cu_series s;
  memset(&s, 0, sizeof s);
  s.z = z;
  CU_UNROLL
  for (int i = 0; i < 4; i++) {
    s.factors[i].slope = z ? (int)factors[2 * i] : 0;
    s.factors[i].offset = z ? factors[2 * i + 1] : 0;
  }
  s.least = least;
  s.most = most;
  s.tail = tail;
  return s;
}

// Adds the factor shift + (slope k + offset) (other_slope k + other_offset).
CU_INLINE void cu_series_shift(cu_series *s, const cu_ball *shift, int slope, cu_i64 offset,
                               int other_slope, cu_i64 other_offset) {
  const cu_linear added[2] = {{slope, offset}, {other_slope, other_offset}};
  s->shift = shift;
  s->added[s->shifts][0] = added[0];
  s->added[s->shifts++][1] = added[1];
}

// x *= above / below for a regular x, short by less than two units of the last limb.
CU_INLINE void cu_real_scale_by_ratio(cu_real *x, cu_limb above, cu_limb below, cu_form form) {
  const int shifts[2] = {cu_limb_leading_zeros(above), cu_limb_leading_zeros(below)};
  const cu_limb divisor = below << shifts[1];
  cu_limb *const limbs = x->limbs;
  const int n = x->size;
  const cu_limb high = cu_limbs_scale(limbs, n, above << shifts[0], form);
  const bool grows = high >= divisor;
  cu_limbs_divide_by_limb(limbs, n, high - (grows ? divisor : 0), divisor, form, CU_BY_LIMBS);
  // The quotient lies between 1/4 and 2.
  const int shift = grows ? -1 : limbs[n - 1] < CU_LIMB_HALF;
  if (grows) {
    cu_limbs_shift_fraction(limbs, n, limbs, n, 1, form);
    limbs[n - 1] |= CU_LIMB_HALF;
  } else if (form == CU_UNROLLED || shift != 0) {
    cu_limbs_extract(limbs, n, limbs, n, 0, shift, form);
  }
  x->exp += shifts[1] - shifts[0] - shift;
}

// Applies the integer factors: both pairs at once if their products are limbs.
CU_INLINE void cu_scale_term(cu_real *term, const cu_series *s, cu_i64 k, cu_form form) {
  cu_u64 f[4];
  CU_UNROLL
  for (int i = 0; i < 4; i++) {
    term->negative ^= cu_linear_at(s->factors[i], k) < 0;
    f[i] = (cu_u32)cu_magnitude_of(cu_linear_at(s->factors[i], k));
  }
  const bool together = (f[0] * f[1] | f[2] * f[3]) <= CU_LIMB_ONES;
  CU_NO_UNROLL
  for (int i = together; i < 2; i++) {
    cu_real_scale_by_ratio(term,
                           (cu_limb)(together ? f[0] * f[1]
                                     : i == 0 ? f[0]
                                              : f[1]),
                           (cu_limb)(together ? f[2] * f[3]
                                     : i == 0 ? f[2]
                                              : f[3]),
                           form);
  }
}

// The leading limbs of x, as many as `factor` has. Unrolled code copies them.
CU_INLINE void cu_load_factor(cu_ball *factor, cu_ball x, cu_form form) {
  const int unread = x.mid.size - factor->mid.size;
  if (form == CU_UNROLLED) {
    cu_limbs_extract(factor->mid.limbs, factor->mid.size, x.mid.limbs, x.mid.size, unread, 0, form);
  } else {
    factor->mid.limbs = x.mid.limbs + cu_max(unread, 0);
    factor->mid.size = cu_min(factor->mid.size, x.mid.size);
  }
  cu_ball_take_result(factor, x);
  if (unread > 0) {
    factor->error = cu_bound_settled(cu_bound_sum(x.error + 1, cu_ball_rounding(factor, 1)));
  }
}

// Adds a regular term to a sum in fixed point: a fraction times 2^exp, with room above for
// CU_TERMS_MAX terms. It errs by under two units of the last limb.
CU_INLINE void cu_series_accumulate(cu_real *sum, cu_real term, cu_work work) {
  const int n = sum->size;
  if (CU_UNLIKELY(term.exp + cu_u64_bits(CU_TERMS_MAX) > sum->exp)) {
    cu_limbs_shift_fraction(sum->limbs, n, sum->limbs, n, term.exp + 32 - sum->exp, work.form);
    sum->exp = term.exp + 32;
  }
  const bool subtract = sum->negative != term.negative;
  cu_limbs_shift_fraction(work.scratch, n, term.limbs, term.size, sum->exp - term.exp, work.form);
  const cu_limb carry = cu_limbs_add_flipped(sum->limbs, sum->limbs, work.scratch, n,
                                             cu_limb_mask(subtract), subtract, work.form);
  if (CU_UNLIKELY(subtract && carry == 0)) {
    cu_limbs_negate(sum->limbs, n, work.form);
    sum->negative = term.negative;
  }
}

// In n limbs; the result lies in the scratch.
//
// A multiplication, with its ratios, errs by at most 8 times `worst`. So a term's error is known,
// and it and the error of adding it are each below 2^noise.
CU_INLINE cu_ball cu_series_run(const cu_series *s, int n, cu_work work, const cu_context *c) {
  const cu_form form = work.form;
  const int factors = s->shifts + (s->z != NULL);
  const int least = (int)cu_lesser(s->least, CU_TERMS_MAX);
  const int most = (int)cu_lesser(s->most, CU_TERMS_MAX);
  const cu_summed terms = s->terms;
  cu_real term = cu_real_take(&work, n);
  cu_real product = cu_real_take(&work, n);
  cu_real total = {cu_work_take(&work, n + 1), n + 1, false, CU_NO_BITS};
  cu_limb *const place = cu_work_take(&work, n);
  cu_limbs_zero(total.limbs, total.size, form);
  cu_real_set_kind(&term, CU_LIMB_HALF, false, form);
  term.exp = 1;
  cu_real_copy(&product, term, form);
  cu_i64 top = s->top;
  cu_i64 noise = CU_NO_BITS;
  int worst = CU_EXACT;
  int error = CU_EXACT;
  int k = 0;
  CU_NO_UNROLL
  for (;; k++) {
    const cu_format format = cu_format_unbounded(term.size * CU_LIMB_BITS, CU_MPFR_RNDZ);
    const int ulp = CU_BIT * (1 - format.prec);
    CU_NO_UNROLL
    for (int m = k == 0 ? factors : 0; m < factors + (s->weights != NULL); m++) {
      const cu_ball weight = {
          {(cu_limb *)s->weights + (m == factors ? k * s->row_limbs : 0), s->row_limbs, false, 1},
          cu_bound_units(4, s->row_limbs)};
      cu_ball factor = cu_ball_of(cu_real_at(place, m < s->shifts ? n : term.size));
      cu_load_factor(&factor, m < s->shifts ? *s->shift : m < factors ? *s->z : weight, form);
      if (m < s->shifts) {
        cu_scalar storage;
        const cu_ball added = cu_ball_integer(
            &storage, cu_linear_at(s->added[m][0], k) * cu_linear_at(s->added[m][1], k));
        cu_ball shifted = cu_ball_of(cu_real_at(place, form == CU_UNROLLED ? n : term.size));
        form == CU_UNROLLED
            ? cu_ball_add_here(&shifted, factor, added, work)
            : cu_ball_looped(&shifted, *s->shift, CU_BALL_ADD, added, cu_context_at(work));
        factor.mid.size = shifted.mid.size;
        factor.mid.limbs = place;
        cu_ball_take_result(&factor, shifted);
      }
      const bool scaled = m == s->shifts && m < factors;
      const bool inexact = cu_real_mul(&product, term, factor.mid, format, work) != 0;
      worst = cu_max(worst, cu_max(factor.error, inexact || scaled ? ulp : CU_EXACT));
      if (scaled && cu_real_is_regular(product)) {
        cu_scale_term(&product, s, k, form);
      }
      if (m < factors) {
        cu_real_copy(&term, product, form);
      }
    }
    error = cu_bound_repeated(worst, 8LL * (k * factors + 1));
    if (!cu_real_is_regular(product) || error == CU_UNKNOWN) {
      break;
    }
    if (terms == CU_ALL_TERMS || (int)terms == CU_EVEN_TERMS + k % 2) {
      const bool flips = terms != CU_ALL_TERMS && k % 4 >= 2;
      cu_series_accumulate(&total, cu_real_with_sign(product, product.negative != flips), work);
      noise = cu_max64(noise, product.exp + error / CU_BIT + 1);
    }
    top = cu_max64(top, product.exp);
    const cu_i64 fallen = top - product.exp;
    if (k >= most || (k > least && fallen >= cu_working_bits(c))) {
      break;
    }
    if (form == CU_LOOPED && terms != CU_LAST_TERM) {
      const int dropped =
          term.size - (int)cu_max64(n + 1 - fallen / CU_LIMB_BITS, CU_LIMBS_FOR(96));
      if (dropped > 0) {
        term.limbs += dropped;
        product.size = term.size -= dropped;
        worst = cu_max(worst, CU_BIT * (1 - term.size * CU_LIMB_BITS));
      }
    }
  }
  cu_within_limit(k < CU_TERMS_MAX, c);
  cu_ball sum = cu_ball_of(cu_real_at(place, n));
  if (terms == CU_LAST_TERM) {
    cu_real_copy(&sum.mid, term, form);
    sum.error = cu_real_is_regular(term) ? error : CU_EXACT;
  } else {
    const cu_i64 rest = cu_real_is_regular(product) ? product.exp + 1 + s->tail : CU_NO_BITS;
    noise = cu_max64(noise, total.exp + 1 - (n + 1) * CU_LIMB_BITS);
    cu_ball_from_fraction(&sum, total.limbs, total.size, total.exp, CU_EXACT, form);
    sum.mid.negative = total.negative;
    cu_ball_widen(&sum, 0, cu_max64(noise + 1 + cu_u64_bits((cu_u64)k + 1), rest) + 1);
  }
  sum.error = error == CU_UNKNOWN || !cu_real_is_finite(product) ? CU_UNKNOWN : sum.error;
  return sum;
}

#define CU_SERIES_SCRATCH(n) (6 * (n) + 8)

#define CU_DEFINE_HELD_SERIES(n)                                                                  \
  CU_OUTLINE void cu_series_in_##n##_limbs(cu_ball *r, const cu_series *s, const cu_context *c) { \
    cu_limb registers[CU_SERIES_SCRATCH(n)];                                                      \
    const cu_work work = cu_work_unrolled(registers, NULL);                                       \
    cu_ball_store_held(r, cu_series_run(s, n, work, c));                                          \
  }

CU_DEFINE_HELD_SERIES(6)
CU_DEFINE_HELD_SERIES(12)
CU_DEFINE_HELD_SERIES(24)
CU_DEFINE_HELD_SERIES(36)

// r may be one of the series' balls.
CU_OUTLINE void cu_do_series(cu_ball *r, const cu_series *s, const cu_context *c) {
  const int n = cu_max(c->size, r->mid.size);
  if (!cu_within_limit(s->least < CU_TERMS_MAX, c)) {
    return;
  }
  if (CU_LIMB_BITS == 32 && n <= 36) {
    n <= 6    ? cu_series_in_6_limbs(r, s, c)
    : n <= 12 ? cu_series_in_12_limbs(r, s, c)
    : n <= 24 ? cu_series_in_24_limbs(r, s, c)
              : cu_series_in_36_limbs(r, s, c);
  } else if (cu_has_room(c, 8, cu_max(n, s->shift ? s->shift->mid.size : 0))) {
    cu_do_set(r, cu_series_run(s, n, cu_work_looped(c->work.scratch + 2 * n), c), c);
  }
}

// For a series with no more than a z and its factors.
CU_OUTLINE void cu_do_plain_series(cu_ball *r, cu_ball z, const cu_i64 *factors, double least,
                                   double most, cu_i64 tail, const cu_context *c) {
  const cu_series s = cu_series_of(&z, factors, least, most, tail);
  cu_do_series(r, &s, c);
}

#endif
