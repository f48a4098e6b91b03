// MPFR's functions about precision, range and neighbours.
#ifndef MPC_CUDA_API_MPFR_ROUNDING_H
#define MPC_CUDA_API_MPFR_ROUNDING_H

#include "../real/integer.h"
#include "mpfr_arithmetic.h"
#include "mpfr_assign.h"
#include "mpfr_compare.h"

CU_OUTLINE void cu_looped_step(cu_mpfr_ptr x, bool upward) {
  cu_real value = cu_mpfr_view(x);
  cu_real_step(&value, upward, cu_mpfr_format(x, CU_MPFR_RNDN), CU_LOOPED);
  cu_mpfr_store_result(x, &value, 0);
}

CU_INLINE void cu_mpfr_nextabove(cu_mpfr_ptr x) { cu_looped_step(x, true); }
CU_INLINE void cu_mpfr_nextbelow(cu_mpfr_ptr x) { cu_looped_step(x, false); }

CU_INLINE void cu_mpfr_nexttoward(cu_mpfr_ptr x, cu_mpfr_srcptr y) {
  if (cu_mpfr_unordered_p(x, y)) {
    cu_mpfr_set_nan(x);
  } else if (!cu_mpfr_equal_p(x, y)) {
    cu_looped_step(x, cu_mpfr_cmp(x, y) < 0);
  }
}

CU_INLINE int cu_looped_extreme(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, bool greater,
                                cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set(
      r, cu_real_is_extreme(cu_mpfr_view(a), cu_mpfr_view(b), greater, CU_LOOPED) ? a : b, rnd);
}

CU_INLINE int cu_mpfr_min(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  return cu_looped_extreme(r, a, b, false, rnd);
}

CU_INLINE int cu_mpfr_max(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  return cu_looped_extreme(r, a, b, true, rnd);
}

CU_OUTLINE int cu_looped_dim(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_ADD_SCRATCH, cu_widest(result, a, b));
  const int ternary = cu_real_dim(&result, a, b, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_MPFR_BINARY(cu_mpfr_dim, cu_looped_dim)

// r = |a - b| / a, rounded twice as in MPFR.
CU_OUTLINE void cu_mpfr_reldiff(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b,
                                cu_mpfr_rnd_t rnd) {
  cu_mpfr_t difference;
  cu_mpfr_init2(difference, r->prec);
  cu_mpfr_sub(difference, a, b, rnd);
  cu_looped_div(r, cu_real_abs(cu_mpfr_view(difference)), cu_mpfr_view(a), rnd);
  cu_mpfr_clear(difference);
}

// Brings a value that was rounded with this ternary value into r's range. Its limbs are r's.
CU_OUTLINE int cu_looped_into_range(cu_mpfr_ptr r, cu_real value, int ternary, cu_mpfr_rnd_t rnd) {
  const cu_format format = cu_mpfr_format(r, rnd);
  if (cu_real_is_regular(value) && !cu_format_holds(format, value.exp)) {
    ternary = cu_real_leave_range(&value, ternary != 0 && (ternary < 0) != value.negative, format,
                                  CU_LOOPED);
  }
  r->head = cu_real_head(value);
  cu_raise(ternary != 0 ? CU_MPFR_FLAGS_INEXACT : 0);
  return ternary;
}

CU_INLINE int cu_mpfr_check_range(cu_mpfr_ptr x, int ternary, cu_mpfr_rnd_t rnd) {
  cu_raise(ternary != 0 && cu_mpfr_inf_p(x) ? CU_MPFR_FLAGS_OVERFLOW : 0);
  return cu_looped_into_range(x, cu_mpfr_view(x), ternary, rnd);
}

CU_OUTLINE int cu_mpfr_subnormalize(cu_mpfr_ptr x, int ternary, cu_mpfr_rnd_t rnd) {
  const cu_format format = cu_mpfr_format(x, rnd);
  cu_real value = cu_mpfr_view(x);
  cu_raise(cu_real_is_subnormal(value, format) ? CU_MPFR_FLAGS_UNDERFLOW : 0);
  ternary = cu_real_subnormalize(&value, ternary, format, CU_LOOPED);
  return cu_looped_into_range(x, value, ternary, rnd);
}

// r = a / 2^*exp, in [1/2, 1) after rounding.
CU_OUTLINE int cu_mpfr_frexp(cu_mpfr_exp_t *exp, cu_mpfr_ptr r, cu_mpfr_srcptr a,
                             cu_mpfr_rnd_t rnd) {
  if (!cu_mpfr_regular_p(a)) {
    *exp = cu_mpfr_zero_p(a) ? 0 : *exp;
    return cu_mpfr_set(r, a, rnd);
  }
  cu_real result = cu_mpfr_view(r);
  const int ternary = cu_real_set(
      &result, cu_mpfr_view(a), cu_format_unbounded(r->prec, cu_checked_rounding(rnd)), CU_LOOPED);
  *exp = (cu_mpfr_exp_t)result.exp;
  return cu_looped_into_range(r, cu_real_scaled(result, -result.exp), ternary, rnd);
}

CU_OUTLINE int cu_mpfr_prec_round(cu_mpfr_ptr x, cu_mpfr_prec_t prec, cu_mpfr_rnd_t rnd) {
  cu_mpfr_t rounded;
  cu_mpfr_init2(rounded, prec);
  const int ternary = cu_mpfr_set(rounded, x, rnd);
  // A number that shrinks stays where it is, so the custom interface's may.
  if (x->external && CU_MP_LIMBS_FOR(prec) <= CU_MP_LIMBS_FOR(x->prec)) {
    cu_mpfr_set_prec_raw(x, prec);
    cu_mpfr_set(x, rounded, rnd);
  } else {
    cu_mpfr_swap(x, rounded);
  }
  cu_mpfr_clear(rounded);
  return ternary;
}

#define cu_mpfr_round_prec(x, rnd, prec) cu_mpfr_prec_round(x, prec, rnd)

#define CU_CAN_ROUND_SCRATCH(n) (2 * (n) + CU_ADD_SCRATCH(n))

// Whether all that b may stand for rounds alike, if b came from rounding in the direction `known`
// with an error of at most 2^(its exponent - good).
CU_OUTLINE int cu_mpfr_can_round(cu_mpfr_srcptr b, cu_mpfr_exp_t good, cu_mpfr_rnd_t known,
                                 cu_mpfr_rnd_t rnd, cu_mpfr_prec_t prec) {
  const cu_real x = cu_mpfr_view(b);
  if (!cu_real_is_regular(x) || good <= 0) {
    return 0;
  }
  const cu_format format =
      cu_format_unbounded(cu_checked_precision(prec), cu_checked_rounding(rnd));
  const int size = CU_LIMBS_FOR(format.prec);
  const cu_real error = cu_real_scaled(cu_real_one(x.negative), x.exp - cu_clamped_scale(good));
  const bool either_way = cu_rounds_to_nearest(cu_checked_rounding(known));
  CU_WITH_SCRATCH(CU_CAN_ROUND_SCRATCH, cu_max(size, x.size));
  cu_work rest = work;
  cu_real ends[2];
  CU_NO_UNROLL
  for (int far = 0; far < 2; far++) {
    const bool moves = either_way || cu_rounds_away(known, x.negative) != (far != 0);
    ends[far] = cu_real_take(&rest, size);
    cu_real_add(&ends[far], x,
                !moves ? cu_real_zero(false)
                : far  ? error
                       : cu_real_negated(error),
                format, rest);
  }
  const int alike = cu_real_compare(ends[0], ends[1], CU_LOOPED) == 0;
  cu_scratch_end(frame, work);
  return alike;
}

// Moves x, with one bit more, into a block that also keeps the old struct.
CU_OUTLINE void cu_mpfr_round_nearest_away_begin(cu_mpfr_ptr x) {
  const size_t bytes = sizeof *x + (size_t)CU_MP_LIMBS_FOR(x->prec + 1) * sizeof(cu_mp_limb_t);
  cu_mpfr_struct *const old = (cu_mpfr_struct *)cu_checked_allocate(bytes);
  *old = *x;
  cu_mpfr_init_at(x, old->prec + 1, (cu_mp_limb_t *)(old + 1));
  cu_real value = cu_mpfr_view(x);
  cu_real_set(&value, cu_mpfr_view(old), cu_format_unbounded(x->prec, CU_MPFR_RNDN), CU_LOOPED);
  x->head = cu_real_head(value);
  // Half the least number is a tie too.
  cu_state()->emin--;
}

// x was truncated to that one bit more, which says whether to go away from zero.
CU_OUTLINE int cu_mpfr_round_nearest_away_end(cu_mpfr_ptr x, int ternary) {
  cu_mpfr_struct *const old = (cu_mpfr_struct *)x->external - 1;
  cu_state()->emin++;
  const int again = cu_mpfr_set(old, x, CU_MPFR_RNDA);
  *x = *old;
  cu_release(old);
  return again != 0 ? again : ternary;
}

#define cu_mpfr_round_nearest_away(function, r, ...) \
  (cu_mpfr_round_nearest_away_begin(r),              \
   cu_mpfr_round_nearest_away_end(r, function(r, __VA_ARGS__, CU_MPFR_RNDZ)))

#endif
