// MPFR's elementary functions.
#ifndef MPC_CUDA_API_MPFR_FUNCTIONS_H
#define MPC_CUDA_API_MPFR_FUNCTIONS_H

#include "../function/list.h"
#include "mpfr_arithmetic.h"
#include "status.h"

// Up to this many limbs, which serve 280 bits, the GPU tries a function in registers first.
#define CU_SHORT_LIMBS CU_LIMBS_FOR(320)

CU_INLINE bool cu_mpfr_is_short(cu_mpfr_srcptr r, cu_real x, cu_real y) {
  return CU_LIMB_BITS == 32 && CU_WORKING_LIMBS(r->prec) <= CU_SHORT_LIMBS &&
         cu_max(x.size, y.size) <= CU_SHORT_LIMBS;
}

// x, padded to CU_SHORT_LIMBS in registers.
CU_INLINE cu_real cu_real_padded(cu_limb *limbs, cu_real x) {
  const cu_real padded = {limbs, CU_SHORT_LIMBS, x.negative, x.exp};
  cu_limbs_extract(limbs, padded.size, x.limbs, x.size, x.size - padded.size, 0, CU_UNROLLED);
  return padded;
}

// Copies the midpoint of a ball in registers to `limbs`. False unless the ball decides r's value.
CU_INLINE bool cu_mpfr_decided_by(cu_real *mid, cu_limb *limbs, cu_ball ball, cu_mpfr_srcptr r,
                                  cu_mpfr_rnd_t rnd) {
  cu_work memory = cu_work_looped(limbs);
  const cu_ball stored = {cu_real_spill(ball.mid, &memory, CU_UNROLLED), ball.error};
  *mid = stored.mid;
  return cu_ball_decides(stored, cu_mpfr_format(r, rnd), CU_LOOPED);
}

// Keeps the scratch of a run-time function out of a GPU's arena up to 2048 bits, and that of the
// plainer ones further.
#define CU_LEND_FRAME(family) CU_LEND(family##_units, CU_WORKING_LIMBS(2048))

// Defines family##_looped, on core numbers, and family##_real, which sets a cu_mpfr_t and first
// makes an attempt in registers. A function of one argument has y = 1.
#define CU_MPFR_FAMILY(family)                                                                 \
  CU_OUTLINE int family##_looped(cu_real *r, cu_real x, cu_real y, int variant, cu_u64 count,  \
                                 cu_format format, cu_loan loan) {                             \
    const cu_arguments arguments = cu_arguments_of(x, y, x, x, variant, count);                \
    return cu_checked_outcome(family##_evaluate(r, &format, &arguments, loan)).ternaries[0];   \
  }                                                                                            \
  CU_OUTLINE int family##_real(cu_mpfr_ptr r, cu_real x, cu_real y, int variant, cu_u64 count, \
                               cu_mpfr_rnd_t rnd) {                                            \
    if (cu_mpfr_is_short(r, x, y) && cu_real_are_regular(x, y)) {                              \
      cu_limb limbs[2][CU_SHORT_LIMBS];                                                        \
      const cu_real first = cu_real_padded(limbs[0], x);                                       \
      const cu_real second = cu_real_padded(limbs[1], y);                                      \
      const cu_arguments arguments = {first, second, first, first, variant, count};            \
      CU_ATTEMPT(balls, family##_approximate, arguments, CU_SHORT_LIMBS, CU_SHORT_LIMBS);      \
      cu_limb stored[CU_SHORT_LIMBS];                                                          \
      cu_real mid;                                                                             \
      if (cu_mpfr_decided_by(&mid, stored, balls[0], r, rnd)) {                                \
        return cu_looped_set(r, mid, rnd);                                                     \
      }                                                                                        \
    }                                                                                          \
    const bool finite = CU_HAS_STATE && cu_real_is_finite(x) && cu_real_is_finite(y);          \
    cu_real result = cu_mpfr_view(r);                                                          \
    CU_LEND_FRAME(family);                                                                     \
    const int ternary =                                                                        \
        family##_looped(&result, x, y, variant, count, cu_mpfr_format(r, rnd), loan);          \
    cu_raise_if_pole(result, ternary, finite);                                                 \
    return cu_mpfr_store_result(r, &result, ternary);                                          \
  }

CU_MPFR_FAMILY(cu_constant)
CU_MPFR_FAMILY(cu_root)
CU_MPFR_FAMILY(cu_hypot)
CU_MPFR_FAMILY(cu_exp)
CU_MPFR_FAMILY(cu_log)
CU_MPFR_FAMILY(cu_power)
CU_MPFR_FAMILY(cu_trig)
CU_MPFR_FAMILY(cu_arc)
CU_MPFR_FAMILY(cu_area)

#define CU_MPFR_UNARY_FUNCTION(name, family, variant, count)                           \
  CU_INLINE int cu_mpfr_##name(cu_mpfr_ptr r, cu_mpfr_srcptr x, cu_mpfr_rnd_t rnd) {   \
    return family##_real(r, cu_mpfr_view(x), cu_real_one(false), variant, count, rnd); \
  }
#define CU_MPFR_COUNTED_FUNCTION(name, family, variant, count)                         \
  CU_INLINE int cu_mpfr_##name(cu_mpfr_ptr r, cu_mpfr_srcptr x, unsigned long count,   \
                               cu_mpfr_rnd_t rnd) {                                    \
    return family##_real(r, cu_mpfr_view(x), cu_real_one(false), variant, count, rnd); \
  }
#define CU_MPFR_BINARY_FUNCTION(name, family, variant, count)                       \
  CU_INLINE int cu_mpfr_##name(cu_mpfr_ptr r, cu_mpfr_srcptr x, cu_mpfr_srcptr y,   \
                               cu_mpfr_rnd_t rnd) {                                 \
    return family##_real(r, cu_mpfr_view(x), cu_mpfr_view(y), variant, count, rnd); \
  }

CU_UNARY_FUNCTIONS(CU_MPFR_UNARY_FUNCTION)
CU_COUNTED_FUNCTIONS(CU_MPFR_COUNTED_FUNCTION)
CU_BINARY_FUNCTIONS(CU_MPFR_BINARY_FUNCTION)

CU_INLINE int cu_mpfr_const_pi(cu_mpfr_ptr r, cu_mpfr_rnd_t rnd) {
  return cu_constant_real(r, cu_real_one(false), cu_real_one(false), CU_PI, 0, rnd);
}

CU_INLINE int cu_mpfr_const_log2(cu_mpfr_ptr r, cu_mpfr_rnd_t rnd) {
  return cu_constant_real(r, cu_real_one(false), cu_real_one(false), CU_LOG2, 0, rnd);
}

CU_INLINE int cu_mpfr_atan2u(cu_mpfr_ptr r, cu_mpfr_srcptr y, cu_mpfr_srcptr x, unsigned long u,
                             cu_mpfr_rnd_t rnd) {
  return cu_arc_real(r, cu_mpfr_view(y), cu_mpfr_view(x), CU_TAN | CU_PERIODIC, u, rnd);
}

// The older form, which keeps the sign of a zero for an even n too.
CU_INLINE int cu_mpfr_root(cu_mpfr_ptr r, cu_mpfr_srcptr x, unsigned long n, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_rootn_ui(r, x, n != 0 && cu_mpfr_zero_p(x) ? 1 : n, rnd);
}

CU_INLINE int cu_mpfr_rootn_si(cu_mpfr_ptr r, cu_mpfr_srcptr x, long n, cu_mpfr_rnd_t rnd) {
  return cu_root_real(r, cu_mpfr_view(x), cu_real_one(false), n < 0 ? CU_RECIPROCAL : 0,
                      n < 0 ? 0 - (cu_u64)n : (cu_u64)n, rnd);
}

CU_INLINE int cu_mpfr_log_ui(cu_mpfr_ptr r, unsigned long n, cu_mpfr_rnd_t rnd) {
  cu_scalar storage;
  return cu_log_real(r, cu_real_from_u64(&storage, n), cu_real_one(false), CU_BASE_E, 0, rnd);
}

CU_INLINE int cu_looped_pow(cu_mpfr_ptr r, cu_real x, cu_real y, cu_mpfr_rnd_t rnd) {
  return cu_power_real(r, x, y, 0, 0, rnd);
}

CU_INLINE int cu_looped_compound(cu_mpfr_ptr r, cu_real x, cu_real n, cu_mpfr_rnd_t rnd) {
  return cu_power_real(r, x, n, CU_OFFSET, 0, rnd);
}

CU_MPFR_SCALAR_RIGHT(cu_mpfr_pow_ui, cu_looped_pow, unsigned long, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_pow_si, cu_looped_pow, long, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_pow_uj, cu_looped_pow, cu_u64, cu_real_from_u64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_pow_sj, cu_looped_pow, cu_i64, cu_real_from_i64)
CU_MPFR_SCALAR_RIGHT(cu_mpfr_compound_si, cu_looped_compound, long, cu_real_from_i64)
CU_MPFR_SCALAR_LEFT(cu_mpfr_ui_pow, cu_looped_pow, unsigned long, cu_real_from_u64)
#define cu_mpfr_pown cu_mpfr_pow_sj

CU_INLINE int cu_mpfr_ui_pow_ui(cu_mpfr_ptr r, unsigned long x, unsigned long y,
                                cu_mpfr_rnd_t rnd) {
  cu_scalar base;
  cu_scalar exponent;
  return cu_looped_pow(r, cu_real_from_u64(&base, x), cu_real_from_u64(&exponent, y), rnd);
}

// Two ternary values, coded as by MPC. x may be either result, which is then written last.
CU_INLINE int cu_looped_sine_and_cosine(cu_mpfr_ptr sine, cu_mpfr_ptr cosine, cu_mpfr_srcptr x,
                                        int variant, cu_mpfr_rnd_t rnd) {
  int ternaries[2] = {0, 0};
  CU_NO_UNROLL
  for (int step = 0; step < 2; step++) {
    const int ratio = step ^ (x == sine);
    ternaries[ratio] = cu_trig_real(ratio == CU_SIN ? sine : cosine, cu_mpfr_view(x),
                                    cu_real_one(false), ratio | variant, 0, rnd);
  }
  return cu_complex_ternary(ternaries[CU_SIN], ternaries[CU_COS]);
}

CU_INLINE int cu_mpfr_sin_cos(cu_mpfr_ptr sine, cu_mpfr_ptr cosine, cu_mpfr_srcptr x,
                              cu_mpfr_rnd_t rnd) {
  return cu_looped_sine_and_cosine(sine, cosine, x, 0, rnd);
}

CU_INLINE int cu_mpfr_sinh_cosh(cu_mpfr_ptr sine, cu_mpfr_ptr cosine, cu_mpfr_srcptr x,
                                cu_mpfr_rnd_t rnd) {
  return cu_looped_sine_and_cosine(sine, cosine, x, CU_HYPERBOLIC, rnd);
}

#endif
