// Rounding at a given place: to integers and to subnormals. And the steps between neighbours.
#ifndef MPC_CUDA_REAL_INTEGER_H
#define MPC_CUDA_REAL_INTEGER_H

#include "add.h"
#include "compare.h"

// The bits of limb i that lie below bit `cut` of a vector.
CU_INLINE cu_limb cu_limb_mask_below(int cut, int i) {
  const int inside = cut - i * CU_LIMB_BITS;
  return inside >= CU_LIMB_BITS ? CU_LIMB_ONES : ((cu_limb)1 << cu_max(inside, 0)) - 1;
}

// Rounds a regular x, in place, to a multiple of 2^place; returns the ternary value. A tie goes
// away from zero if `tie` is positive, toward it if negative, and otherwise to even.
CU_INLINE int cu_real_round_at(cu_real *x, cu_i64 place, cu_mpfr_rnd_t rnd, int tie, cu_form form) {
  const int bits = x->size * CU_LIMB_BITS;
  const int cut = (int)cu_max64(cu_min64(place - x->exp, 1) + bits, 0);
  cu_limb odd = 0;
  cu_limb half = 0;
  cu_limb sticky = 0;
  // Looped code goes straight to the limb in which the cut lies.
  const int last = form == CU_UNROLLED ? x->size - 1 : cu_min(cut / CU_LIMB_BITS, x->size - 1);
  const int first = form == CU_UNROLLED ? 0 : last;
  CU_FOR(form, (int i = last; i >= 0; i--), {
    const cu_limb dropped = cu_limb_mask_below(cut, i);
    const cu_limb low = cu_limb_mask_below(cut - 1, i);
    odd |= x->limbs[i] & (cu_limb_mask_below(cut + 1, i) ^ dropped);
    half |= x->limbs[i] & (dropped ^ low);
    sticky |= x->limbs[i] & low;
    if (form == CU_LOOPED && sticky != 0) {
      break;
    }
  })
  const cu_limb tail = (half != 0 ? CU_LIMB_HALF : 0) | (cu_limb)(sticky != 0);
  const bool up = cu_rounds_up(tail, tie != 0 ? tie > 0 : odd != 0, x->negative, rnd);
  cu_limbs_zero(x->limbs, first, form);
  // Filling the other dropped bits with ones lets an increment carry through them.
  CU_FOR(form, (int i = first; i <= last; i++), {
    const cu_limb dropped = cu_limb_mask_below(cut, i);
    x->limbs[i] = up ? x->limbs[i] | dropped : x->limbs[i] & ~dropped;
  })
  if (cu_limbs_increment(x->limbs + first, x->size - first, up, form) != 0) {
    x->limbs[x->size - 1] = CU_LIMB_HALF;
    x->exp = cu_max64(x->exp, place) + 1;
  }
  return tail == 0 ? 0 : cu_ternary(up, x->negative);
}

// X(name, direction, tie)
#define CU_INTEGER_PARTS(X) \
  X(ceil, CU_MPFR_RNDU, 0)  \
  X(floor, CU_MPFR_RNDD, 0) \
  X(trunc, CU_MPFR_RNDZ, 0) X(round, CU_MPFR_RNDN, 1) X(roundeven, CU_MPFR_RNDN, 0)

#define CU_INTEGER_SCRATCH(n) (n)

// x rounded to a multiple of 2^place, in scratch; any x.
CU_INLINE cu_real cu_real_multiple(cu_real x, cu_i64 place, cu_mpfr_rnd_t rnd, int tie,
                                   int *ternary, cu_work work) {
  cu_real copy = cu_real_take(&work, x.size);
  // Only the top limb of a run-time NaN or infinity has ever been written.
  if (work.form == CU_LOOPED && !cu_real_is_finite(x)) {
    *ternary = cu_real_set_kind(&copy, cu_real_top(x), x.negative, work.form);
    return copy;
  }
  cu_real_copy(&copy, x, work.form);
  *ternary = cu_real_is_regular(x) ? cu_real_round_at(&copy, place, rnd, tie, work.form) : 0;
  return copy;
}

// r = the integer of its precision next to x in the direction format.rnd. Returns 0 if that is x,
// +-1 if x is another integer, and +-2 if it is none.
CU_INLINE int cu_real_rint(cu_real *r, cu_real x, int tie, cu_format format, cu_work work) {
  int ternary;
  const int scale = cu_real_is_integer(x) ? 1 : 2;
  const cu_real whole =
      cu_real_multiple(x, cu_max64(x.exp - format.prec, 0), format.rnd, tie, &ternary, work);
  const int overflow = cu_real_set(r, whole, format, work.form);
  return scale * (overflow != 0 ? overflow : ternary);
}

// r = x rounded to an integer in the direction `whole_rnd`, and that rounded to the format.
CU_INLINE int cu_real_set_whole(cu_real *r, cu_real x, cu_mpfr_rnd_t whole_rnd, int tie,
                                cu_format format, cu_work work) {
  int ternary;
  return cu_real_set(r, cu_real_multiple(x, 0, whole_rnd, tie, &ternary, work), format, work.form);
}

// How many of the bits in the limbs of x lie below the point.
CU_INLINE int cu_real_fraction_bits(cu_real x) {
  const int bits = x.size * CU_LIMB_BITS;
  return bits - (int)cu_max64(cu_min64(x.exp, bits), 0);
}

// Drops the leading limbs of a regular x that hold no bit of its fraction. Returns the fraction's
// part of the top limb, which is zero if x is an integer.
CU_INLINE cu_limb cu_real_skip_to_fraction(cu_real *x) {
  const int cut = cu_real_fraction_bits(*x);
  CU_NO_UNROLL
  for (;; x->size--, x->exp -= CU_LIMB_BITS) {
    const cu_limb top = cu_real_top(*x) & cu_limb_mask_below(cut, x->size - 1);
    if (top != 0 || x->size == 1) {
      return top;
    }
  }
}

// The kind of x - trunc(x), if x is not regular or is an integer.
CU_INLINE cu_limb cu_no_fraction_kind(cu_real x) {
  return cu_real_is_nan(x) ? CU_KIND_NAN : CU_KIND_ZERO;
}

#define CU_FRACTION_SCRATCH(n) (n)

// r = x - trunc(x), with the sign of x even if it is zero.
CU_INLINE int cu_real_fraction(cu_real *r, cu_real x, cu_format format, cu_work work) {
  cu_real rest = x;
  cu_limb top;
  if (work.form == CU_LOOPED) {
    // Rounding shifts the whole part out of the top limb.
    top = cu_real_skip_to_fraction(&rest);
    if (rest.size != x.size && r->limbs == x.limbs) {
      cu_limbs_copy(rest.limbs = work.scratch, x.limbs, rest.size, CU_LOOPED);
    }
  } else {
    const int cut = cu_real_fraction_bits(x);
    rest.limbs = work.scratch;
    CU_UNROLL
    for (int i = 0; i < x.size; i++) {
      rest.limbs[i] = x.limbs[i] & cu_limb_mask_below(cut, i);
    }
    if (CU_UNLIKELY(cu_real_is_zero(rest))) {
      rest.exp -= (cu_i64)cu_limbs_move_to_top(rest.limbs, x.size, CU_UNROLLED) * CU_LIMB_BITS;
    }
    top = cu_real_top(rest);
  }
  if (CU_UNLIKELY(top == 0 || !cu_real_is_regular(x))) {
    return cu_real_set_kind(r, cu_no_fraction_kind(x), x.negative, work.form);
  }
  return cu_real_round(r, rest, cu_limb_leading_zeros(top), format, work.form);
}

CU_INLINE bool cu_real_is_subnormal(cu_real x, cu_format format) {
  return cu_real_is_regular(x) && x.exp < format.emin + format.prec - 1;
}

// Rounds x, which was rounded to the format with this ternary value, again as a subnormal whose
// last bit is the format's least number. The ternary value breaks ties, so the two roundings are
// one.
CU_INLINE int cu_real_subnormalize(cu_real *x, int ternary, cu_format format, cu_form form) {
  if (!cu_real_is_subnormal(*x, format)) {
    return ternary;
  }
  const int again =
      cu_real_round_at(x, format.emin - 1, format.rnd, x->negative ? ternary : -ternary, form);
  return again != 0 ? again : ternary;
}

// Moves x to its neighbour in the format, above or below it. A NaN stays.
CU_INLINE void cu_real_step(cu_real *x, bool upward, cu_format format, cu_form form) {
  const bool outward = cu_real_is_zero(*x) || upward != x->negative;
  const cu_limb ulp = cu_format_ulp(format);
  if (cu_real_is_zero(*x)) {
    cu_real_set_kind(x, CU_LIMB_HALF, !upward, form);
    x->exp = format.emin;
  } else if (outward && cu_real_is_regular(*x)) {
    x->exp += (cu_i64)cu_limbs_increment(x->limbs, x->size, ulp, form);
    x->limbs[x->size - 1] |= CU_LIMB_HALF;
  } else if (!outward && (cu_real_is_inf(*x) || cu_real_is_power_of_two(*x, form))) {
    x->exp = cu_real_is_inf(*x) ? format.emax : x->exp - 1;
    cu_limbs_fill(x->limbs, x->size, CU_LIMB_ONES, form);
    x->limbs[0] = 0 - ulp;
  } else if (cu_real_is_regular(*x)) {
    cu_limbs_decrement(x->limbs, x->size, ulp, form);
  }
  if (cu_real_is_regular(*x) && !cu_format_holds(format, x->exp)) {
    cu_real_set_kind(x, outward ? CU_KIND_INF : CU_KIND_ZERO, x->negative, form);
  }
}

// C's nextafter.
CU_INLINE int cu_real_next_toward(cu_real *r, cu_real x, cu_real target, cu_format format,
                                  cu_work work) {
  const int order = cu_real_compare(x, target, work.form);
  if (cu_real_unordered(x, target)) {
    return cu_real_set_nan(r, work.form);
  }
  cu_real_set(r, cu_real_with_sign(x, order == 0 ? target.negative : x.negative), format,
              work.form);
  if (order != 0) {
    cu_real_step(r, order < 0, format, work.form);
  }
  return 0;
}

// Whether the lesser, or the greater, of a and b is a. A NaN gives way to a number, and -0 is less
// than +0.
CU_INLINE bool cu_real_is_extreme(cu_real a, cu_real b, bool greater, cu_form form) {
  if (cu_real_unordered(a, b)) {
    return cu_real_is_nan(b);
  }
  const int order = cu_real_compare(a, b, form);
  return order != 0 ? (order > 0) == greater : a.negative != greater;
}

// r = a - b if that is positive, else +0.
CU_INLINE int cu_real_dim(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work) {
  return cu_real_relates(a, CU_LESS | CU_EQUAL, b, work.form)
             ? cu_real_set_kind(r, CU_KIND_ZERO, false, work.form)
             : cu_real_add(r, a, cu_real_negated(b), format, work);
}

#endif
