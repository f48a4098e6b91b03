// The boundary between callers with run-time or large precisions and the core: one looped copy of
// each operation, which finds its own scratch.
#ifndef MPC_CUDA_API_LOOPED_H
#define MPC_CUDA_API_LOOPED_H

#include "../complex/div.h"
#include "mpfr_number.h"

// A GPU loses much by scratch in the arena, where a warp's loads are not coalesced. So a frame
// serves numbers of up to 4224 bits, as far as 3.5 KB allow, and those in the struct in any case.
#define CU_FRAME_LIMBS(SCRATCH)       \
  CU_LARGER(SCRATCH(CU_INLINE_LIMBS), \
            CU_SMALLER(SCRATCH(CU_LIMBS_FOR(4224)), CU_LIMBS_FOR(3584 * 8)))

// Declares `work` for operands of n limbs, in the frame if that is enough.
#define CU_WITH_SCRATCH(SCRATCH, n)                     \
  CU_ALIGNED_16 cu_limb frame[CU_FRAME_LIMBS(SCRATCH)]; \
  const cu_work work = cu_scratch_begin(frame, CU_FRAME_LIMBS(SCRATCH), SCRATCH(n))

#define CU_COPY_SCRATCH(n) (n)

CU_INLINE int cu_widest(cu_real a, cu_real b, cu_real c) {
  return cu_max(cu_max(a.size, b.size), c.size);
}

CU_INLINE int cu_mpfr_finish(cu_mpfr_ptr r, const cu_real *result, int ternary,
                             const cu_limb *frame, cu_work work) {
  cu_mpfr_store_result(r, result, ternary);
  cu_scratch_end(frame, work);
  return ternary;
}

CU_OUTLINE int cu_looped_set(cu_mpfr_ptr r, cu_real a, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  const int ternary = cu_real_set(&result, a, cu_mpfr_format(r, rnd), CU_LOOPED);
  return cu_mpfr_store_result(r, &result, ternary);
}

CU_OUTLINE int cu_looped_add(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_ADD_SCRATCH, cu_widest(result, a, b));
  const int ternary = cu_real_add(&result, a, b, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_mul(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_MUL_SCRATCH, cu_widest(a, a, b));
  const int ternary = cu_real_mul(&result, a, b, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_div(cu_mpfr_ptr r, cu_real a, cu_real b, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_DIV_SCRATCH, cu_widest(result, b, b));
  const bool finite = CU_HAS_STATE && cu_real_is_finite(a);
  const int ternary = cu_real_div(&result, a, b, cu_mpfr_format(r, rnd), work);
  cu_raise_if_pole(result, ternary, finite);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_sqrt(cu_mpfr_ptr r, cu_real a, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_SQRT_SCRATCH, result.size);
  const int ternary = cu_real_sqrt(&result, a, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_fma(cu_mpfr_ptr r, cu_real a, cu_real b, cu_real c, cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_FUSED_SCRATCH, cu_max(result.size, cu_widest(a, b, c)));
  const int ternary = cu_real_fma(&result, a, b, c, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

CU_OUTLINE int cu_looped_fmma(cu_mpfr_ptr r, cu_real a, cu_real b, cu_real c, cu_real d,
                              cu_mpfr_rnd_t rnd) {
  cu_real result = cu_mpfr_view(r);
  CU_WITH_SCRATCH(CU_FUSED_SCRATCH, cu_max(cu_widest(result, a, b), cu_widest(c, d, d)));
  const int ternary = cu_real_fmma(&result, a, b, c, d, cu_mpfr_format(r, rnd), work);
  return cu_mpfr_finish(r, &result, ternary, frame, work);
}

#endif
