// Multiplication: the high half of the product, and all of it only when the rounding is in doubt.
#ifndef MPC_CUDA_REAL_MUL_H
#define MPC_CUDA_REAL_MUL_H

#include "../limb/product.h"
#include "round.h"

#define CU_MUL_SCRATCH(n) (2 * (n))

// The kind of a product, from its factors' top limbs. Every finite product counts as zero.
CU_INLINE cu_limb cu_product_kind(cu_limb a, cu_limb b) {
  const bool infinite = a == CU_KIND_INF || b == CU_KIND_INF;
  const bool zero = a == CU_KIND_ZERO || b == CU_KIND_ZERO;
  if (a == CU_KIND_NAN || b == CU_KIND_NAN || (infinite && zero)) {
    return CU_KIND_NAN;
  }
  return infinite ? CU_KIND_INF : CU_KIND_ZERO;
}

// The columns that a product for a result of `size` limbs leaves out. It keeps a guard limb, and
// below that one which absorbs the error. Fewer than three are not worth the test for doubt.
CU_INLINE int cu_product_skip(cu_real a, cu_real b, int size) {
  const int skip = a.size + b.size - (size + 2);
  return skip < 3 ? 0 : skip;
}

// The number that cu_limbs_mul has left at `limbs`.
CU_INLINE cu_real cu_real_product_at(cu_limb *limbs, cu_real a, cu_real b, int skip) {
  const cu_real product = {limbs + (skip > 0), a.size + b.size - skip - (skip > 0),
                           a.negative != b.negative, a.exp + b.exp};
  return product;
}

// a * b for finite factors, in scratch taken from `work`, with at most one leading zero bit unless
// it is zero. With skip > 0 it ends at the guard limb and falls short by under skip + 1 units.
CU_INLINE cu_real cu_real_short_product(cu_real a, cu_real b, int skip, bool square,
                                        cu_work *work) {
  cu_limb *const limbs = cu_work_take(work, a.size + b.size - skip);
  if (work->wide_tiles && cu_min(a.size, b.size) > CU_WIDE_TILE) {
    cu_limbs_mul_long(limbs, a.limbs, cu_opaque(a.size), b.limbs, cu_opaque(b.size),
                      cu_opaque(skip));
  } else {
    cu_limbs_mul(limbs, a.limbs, a.size, b.limbs, b.size, skip, square, work->form);
  }
  return cu_real_product_at(limbs, a, b, skip);
}

// Whether a short product lost nothing, as with factors made from doubles or small integers.
CU_INLINE bool cu_product_is_whole(cu_real a, cu_real b, int skip, cu_form form) {
  return skip == 0 || cu_real_is_zero(a) || cu_real_is_zero(b) ||
         cu_limbs_low_zeros(a.limbs, a.size, form) + cu_limbs_low_zeros(b.limbs, b.size, form) >
             skip;
}

// Whether what a short product left out could change its rounding to `size` limbs.
CU_INLINE bool cu_product_is_in_doubt(cu_real product, cu_real a, cu_real b, int size,
                                      cu_form form) {
  const int skip = cu_product_skip(a, b, size);
  return skip > 0 && CU_UNLIKELY(!cu_real_can_round(product, 1, size, (cu_limb)skip + 1)) &&
         !cu_product_is_whole(a, b, skip, form);
}

// `square` is a constant which says that b is a.
CU_INLINE int cu_real_mul_or_sqr(cu_real *r, cu_real a, cu_real b, bool square, cu_format format,
                                 cu_work work) {
  if (CU_UNLIKELY(!cu_real_are_regular(a, b))) {
    return cu_real_set_kind(r, cu_product_kind(cu_real_top(a), cu_real_top(b)),
                            a.negative != b.negative, work.form);
  }
  const int skip = cu_product_skip(a, b, r->size);
  cu_limb *const full = work.scratch;
  // The short product lies where the full one would have the same limbs.
  work.scratch += skip;
  const cu_real product = cu_real_short_product(a, b, skip, square, &work);
  if (cu_product_is_in_doubt(product, a, b, r->size, work.form)) {
    cu_limbs_mul_compact(full, a.limbs, a.size, b.limbs, b.size, work.form);
    product.limbs[0] |= (cu_limb)(cu_limbs_any(full, skip + 1, work.form) != 0);
  }
  return cu_real_round(r, product, !cu_real_is_regular(product), format, work.form);
}

CU_INLINE int cu_real_mul(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work) {
  return cu_real_mul_or_sqr(r, a, b, false, format, work);
}

CU_INLINE int cu_real_sqr(cu_real *r, cu_real a, cu_format format, cu_work work) {
  return cu_real_mul_or_sqr(r, a, a, true, format, work);
}

#endif
