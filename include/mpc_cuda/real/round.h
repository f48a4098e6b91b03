// The one routine that rounds, in every mode and to any exponent range.
#ifndef MPC_CUDA_REAL_ROUND_H
#define MPC_CUDA_REAL_ROUND_H

#include "number.h"

typedef enum {
  CU_MPFR_RNDN = 0,
  CU_MPFR_RNDZ,
  CU_MPFR_RNDU,
  CU_MPFR_RNDD,
  CU_MPFR_RNDA,
  CU_MPFR_RNDF
} cu_mpfr_rnd_t;

#define CU_MPFR_EMAX_DEFAULT ((1L << 30) - 1)
#define CU_MPFR_EMIN_DEFAULT (-CU_MPFR_EMAX_DEFAULT)

#define CU_MPFR_FLAGS_UNDERFLOW 1U
#define CU_MPFR_FLAGS_OVERFLOW 2U
#define CU_MPFR_FLAGS_NAN 4U
#define CU_MPFR_FLAGS_INEXACT 8U
#define CU_MPFR_FLAGS_ERANGE 16U
#define CU_MPFR_FLAGS_DIVBY0 32U
#define CU_MPFR_FLAGS_ALL 63U

// What a result is rounded to. Its limb count is CU_LIMBS_FOR(prec).
typedef struct {
  int prec;
  cu_mpfr_rnd_t rnd;
  cu_i64 emin, emax;
#if CU_HAS_STATE
  unsigned char *flags;  // where to note an overflow or an underflow; may be NULL
#endif
} cu_format;

CU_INLINE cu_format cu_format_of(int prec, cu_mpfr_rnd_t rnd, cu_i64 emin, cu_i64 emax) {
#if CU_HAS_STATE
  const cu_format format = {prec, rnd, emin, emax, NULL};
#else
  const cu_format format = {prec, rnd, emin, emax};
#endif
  return format;
}

CU_INLINE cu_format cu_format_default(int prec, cu_mpfr_rnd_t rnd) {
  return cu_format_of(prec, rnd, CU_MPFR_EMIN_DEFAULT, CU_MPFR_EMAX_DEFAULT);
}

#define CU_UNBOUNDED (1LL << 60)

// For intermediate values, which must neither overflow nor underflow.
CU_INLINE cu_format cu_format_unbounded(int prec, cu_mpfr_rnd_t rnd) {
  return cu_format_of(prec, rnd, -CU_UNBOUNDED, CU_UNBOUNDED);
}

CU_INLINE bool cu_rounds_to_nearest(cu_mpfr_rnd_t rnd) {
  return rnd == CU_MPFR_RNDN || rnd == CU_MPFR_RNDF;
}

CU_INLINE bool cu_rounds_away(cu_mpfr_rnd_t rnd, bool negative) {
  return rnd == CU_MPFR_RNDA || rnd == (negative ? CU_MPFR_RNDD : CU_MPFR_RNDU);
}

// Whether a magnitude goes up, given the fraction of an ulp that was cut off (bit 0 sticky).
CU_INLINE bool cu_rounds_up(cu_limb tail, bool odd, bool negative, cu_mpfr_rnd_t rnd) {
  return cu_rounds_to_nearest(rnd) ? (tail | (cu_limb)odd) > CU_LIMB_HALF
                                   : tail != 0 && cu_rounds_away(rnd, negative);
}

CU_INLINE int cu_ternary(bool grew, bool negative) { return grew != negative ? 1 : -1; }

CU_INLINE cu_limb cu_format_ulp(cu_format format) {
  return (cu_limb)1 << (-format.prec & (CU_LIMB_BITS - 1));
}

CU_INLINE bool cu_real_is_power_of_two(cu_real x, cu_form form) {
  return cu_real_top(x) == CU_LIMB_HALF && cu_limbs_any(x.limbs, x.size - 1, form) == 0;
}

// The first test lets unrolled code drop the second.
CU_INLINE bool cu_format_holds(cu_format format, cu_i64 exp) {
  return format.emax == CU_UNBOUNDED ||
         (cu_u64)(exp - format.emin) <= (cu_u64)(format.emax - format.emin);
}

// Replaces a regular r whose exponent is out of range; returns the ternary value. `shrank` says
// that r was rounded toward zero.
CU_INLINE int cu_real_leave_range(cu_real *r, bool shrank, cu_format format, cu_form form) {
  const bool overflow = r->exp > format.emax;
#if CU_HAS_STATE
  if (format.flags) {
    *format.flags |= overflow ? CU_MPFR_FLAGS_OVERFLOW : CU_MPFR_FLAGS_UNDERFLOW;
  }
#endif
  bool grows = cu_rounds_away(format.rnd, r->negative);
  if (cu_rounds_to_nearest(format.rnd)) {
    // Half the least number goes to zero, as does whatever was rounded up to it.
    const bool above_half = !cu_real_is_power_of_two(*r, form) || shrank;
    grows = overflow || (r->exp == format.emin - 1 && above_half);
  }
  const cu_limb fill = cu_limb_mask(overflow && !grows);
  const cu_limb top = !grows ? fill : overflow ? CU_KIND_INF : CU_LIMB_HALF;
  cu_limbs_fill(r->limbs, r->size - 1, fill, form);
  r->limbs[r->size - 1] = top;
  r->limbs[0] &= ~fill | (0 - cu_format_ulp(format));
  r->exp = overflow == grows ? 0 : overflow ? format.emax : format.emin;
  return cu_ternary(grows, r->negative);
}

// Rounds a regular number whose leading limbs are in r already, and have this tail.
CU_INLINE int cu_real_round_tail(cu_real *r, cu_limb tail, bool negative, cu_i64 exp,
                                 cu_format format, cu_form form) {
  cu_limb *const limbs = r->limbs;
  const int unused = -format.prec & (CU_LIMB_BITS - 1);
  const cu_limb ulp = cu_format_ulp(format);
  if (unused != 0) {
    tail = limbs[0] << (CU_LIMB_BITS - unused) | (cu_limb)(tail != 0);
  }
  const bool up = cu_rounds_up(tail, (limbs[0] & ulp) != 0, negative, format.rnd);
  const cu_limb step = (cu_limb)up << unused;
  const cu_limb low = (limbs[0] & (0 - ulp)) + step;
  limbs[0] = low;
  r->negative = negative;
  r->exp = exp;
  if (CU_UNLIKELY((low < step) | !cu_format_holds(format, r->exp))) {
    const cu_limb carry = cu_limbs_increment(limbs + 1, r->size - 1, low < step, form);
    limbs[r->size - 1] |= carry << (CU_LIMB_BITS - 1);
    r->exp += (cu_i64)carry;
    if (!cu_format_holds(format, r->exp)) {
      return cu_real_leave_range(r, tail != 0 && !up, format, form);
    }
  }
  return tail == 0 ? 0 : cu_ternary(up, negative);
}

CU_INLINE int cu_real_round_here(cu_real *r, cu_real x, int shift, cu_format format, cu_form form) {
  const cu_limb tail = cu_limbs_take_top(r->limbs, r->size, x.limbs, x.size, shift, form);
  return cu_real_round_tail(r, tail, x.negative, x.exp - shift, format, form);
}

typedef struct {
  cu_i64 exp;
  int ternary;
} cu_rounding;

// Scalars go in and out of a call in registers.
CU_SHARED cu_rounding cu_real_round_looped(cu_limb *limbs, int size, cu_limb *from, int from_size,
                                           bool negative, cu_i64 exp, int shift, cu_format format) {
  const cu_real x = {from, from_size, negative, exp};
  cu_real r = cu_real_at(limbs, size);
  const int ternary = cu_real_round_here(&r, x, shift, format, CU_LOOPED);
  const cu_rounding rounding = {r.exp, ternary};
  return rounding;
}

// r = x rounded; returns the ternary value. x is finite, and its leading bit follows `shift` <
// CU_LIMB_BITS bits that are ignored. Its limbs are those of r, or overlap them nowhere.
CU_INLINE int cu_real_round(cu_real *r, cu_real x, int shift, cu_format format, cu_form form) {
  if (form == CU_UNROLLED) {
    return cu_real_round_here(r, x, shift, format, CU_UNROLLED);
  }
  const cu_rounding rounding =
      cu_real_round_looped(r->limbs, r->size, x.limbs, x.size, x.negative, x.exp, shift, format);
  r->negative = x.negative;
  r->exp = rounding.exp;
  return rounding.ternary;
}

// r = x rounded, for any x.
CU_INLINE int cu_real_set(cu_real *r, cu_real x, cu_format format, cu_form form) {
  if (CU_UNLIKELY(!cu_real_is_regular(x))) {
    return cu_real_set_kind(r, cu_real_top(x), x.negative, form);
  }
  return cu_real_round(r, x, 0, format, form);
}

// Whether no number of size * CU_LIMB_BITS + 1 bits lies within `error` of x, so that all values
// in that interval round alike to `size` limbs, in every mode and with one ternary value. x has
// more than `size` limbs and at most `shift` leading zero bits; the unit of `error` is the lowest
// bit of the limb below the top `size`, and the error must allow for the limbs below that.
CU_INLINE bool cu_real_can_round(cu_real x, int shift, int size, cu_limb error) {
  const cu_limb spacing_mask = (CU_LIMB_HALF - 1) >> shift;
  return ((x.limbs[x.size - 1 - size] + error) & spacing_mask) > 2 * error;
}

// Rounds a value that lies just beside x: further from zero if `side` is positive, nearer if it is
// negative. No number of format.prec + 1 bits lies between them. The limbs of x hold at least
// format.prec + 3 bits, end in a zero bit, and are overwritten.
CU_INLINE int cu_real_round_beside(cu_real *r, cu_real x, int side, cu_format format,
                                   cu_form form) {
  cu_limbs_decrement(x.limbs, x.size, side < 0, form);
  x.limbs[0] |= (cu_limb)(side > 0);
  return cu_real_round(r, x, !cu_real_is_regular(x), format, form);
}

#endif
