// The elementary functions of cu_quad and cu_cquad: cu_fq for each of MPFR's f, and cu_cfq for
// MPC's.
#ifndef MPC_CUDA_QUAD_FUNCTIONS_H
#define MPC_CUDA_QUAD_FUNCTIONS_H

#include "../api/mpc_functions.h"
#include "../real/hypot.h"
#include "exact.h"

#define CU_QUAD_WORKING_LIMBS CU_WORKING_LIMBS(CU_FLT128_MANT_DIG)

// *r = a ball in registers, rounded, if the ball decides that.
CU_INLINE bool cu_quad_of_ball(cu_quad *r, cu_ball ball) {
  const bool decided = cu_ball_decides(ball, cu_quad_format(CU_MPFR_RNDN), CU_UNROLLED);
  if (decided) {
    *r = cu_quad_of_real(ball.mid, CU_MPFR_RNDN, CU_UNROLLED);
  }
  return decided;
}

// Defines family##_quad(a, b, variant, count): an attempt in registers on the GPU, then the looped
// function. `binary` is a constant that says whether there is a b.
#define CU_QUAD_FAMILY(family)                                                                     \
  CU_OUTLINE cu_quad family##_quad_looped(cu_quad a, cu_quad b, bool binary, int variant,          \
                                          cu_u64 count) {                                          \
    cu_quad_limbs first, second, storage;                                                          \
    cu_real r = cu_quad_place(&storage);                                                           \
    CU_LEND(family##_units, 0);                                                                    \
    const int ternary = family##_looped(&r, cu_quad_view(&first, a),                               \
                                        binary ? cu_quad_view(&second, b) : cu_real_one(false),    \
                                        variant, count, cu_quad_format(CU_MPFR_RNDN), loan);       \
    return cu_quad_of_rounded(r, ternary, CU_MPFR_RNDN);                                           \
  }                                                                                                \
  CU_INLINE cu_quad family##_quad(cu_quad a, cu_quad b, bool binary, int variant, cu_u64 count) {  \
    if (CU_LIMB_BITS == 32 && cu_isnormalq(a) && cu_isnormalq(b)) {                                \
      cu_quad_limbs first, second;                                                                 \
      const cu_real x = cu_quad_view_normal(&first, a);                                            \
      const cu_real y = cu_real_pick(binary, cu_quad_view_normal(&second, b), cu_real_one(false)); \
      CU_ATTEMPT(balls, family##_approximate, cu_arguments_of(x, y, x, x, variant, count),         \
                 CU_QUAD_WORKING_LIMBS, CU_QUAD_WORKING_LIMBS);                                    \
      cu_quad r;                                                                                   \
      if (cu_quad_of_ball(&r, balls[0])) {                                                         \
        return r;                                                                                  \
      }                                                                                            \
    }                                                                                              \
    if (CU_HAS_ATTEMPT(family##_units)) {                                                          \
      CU_SAVE_REGISTERS_FOR(family##_quad_looped);                                                 \
    }                                                                                              \
    return family##_quad_looped(a, b, binary, variant, count);                                     \
  }

CU_QUAD_FAMILY(cu_root)
CU_QUAD_FAMILY(cu_hypot)
CU_QUAD_FAMILY(cu_exp)
CU_QUAD_FAMILY(cu_log)
CU_QUAD_FAMILY(cu_power)
CU_QUAD_FAMILY(cu_trig)
CU_QUAD_FAMILY(cu_arc)
CU_QUAD_FAMILY(cu_area)

#define CU_QUAD_UNARY(name, family, variant, count) \
  CU_OUTLINE cu_quad cu_##name##q(cu_quad x) { return family##_quad(x, x, false, variant, count); }
#define CU_QUAD_COUNTED(name, family, variant, count)        \
  CU_OUTLINE cu_quad cu_##name##q(cu_quad x, cu_u64 count) { \
    return family##_quad(x, x, false, variant, count);       \
  }
#define CU_QUAD_BINARY(name, family, variant, count)      \
  CU_OUTLINE cu_quad cu_##name##q(cu_quad x, cu_quad y) { \
    return family##_quad(x, y, true, variant, count);     \
  }

CU_UNARY_FUNCTIONS(CU_QUAD_UNARY)
CU_COUNTED_FUNCTIONS(CU_QUAD_COUNTED)
CU_BINARY_FUNCTIONS(CU_QUAD_BINARY)

// IEEE 754 keeps the sign of a zero here; MPFR's rec_sqrt does not.
CU_INLINE cu_quad cu_rsqrtq(cu_quad x) { return cu_copysignq(cu_rec_sqrtq(x), x); }

CU_INLINE cu_quad cu_pownq(cu_quad x, long long n) { return cu_powq(x, cu_quad_from_int64(n)); }

// (1 + x)^n.
CU_OUTLINE cu_quad cu_compoundnq(cu_quad x, long long n) {
  return cu_power_quad(x, cu_quad_from_int64(n), true, CU_OFFSET, 0);
}

CU_INLINE cu_quad cu_rootnq(cu_quad x, long long n) {
  return n >= 0 ? cu_rootn_uiq(x, (cu_u64)n)
                : cu_root_quad_looped(x, x, false, CU_RECIPROCAL, cu_magnitude_of(n));
}

CU_INLINE void cu_sincosq(cu_quad x, cu_quad *sine, cu_quad *cosine) {
  *sine = cu_sinq(x);
  *cosine = cu_cosq(x);
}

CU_OUTLINE cu_quad cu_hypot3q(cu_quad x, cu_quad y, cu_quad z) {
  cu_quad_limbs parts[4];
  cu_limb scratch[CU_HYPOT3_SCRATCH(CU_QUAD_LIMBS)];
  cu_real r = cu_quad_place(parts + 3);
  const int ternary =
      cu_real_hypot3(&r, cu_quad_view(parts, x), cu_quad_view(parts + 1, y),
                     cu_quad_view(parts + 2, z), cu_quad_format(CU_MPFR_RNDN), scratch);
  return cu_quad_of_rounded(r, ternary, CU_MPFR_RNDN);
}

// Defines name(parameters), a complex function of z and w, as CU_QUAD_FAMILY does a real one.
#define CU_CQUAD_FUNCTION(name, parameters, w, family, evaluator, variant)                         \
  CU_OUTLINE cu_cquad name##_looped(cu_cquad a, cu_cquad b) {                                      \
    cu_cquad_limbs first, second, storage;                                                         \
    cu_complex r = cu_cquad_place(&storage);                                                       \
    CU_LEND(evaluator##_units, 0);                                                                 \
    const int ternary =                                                                            \
        evaluator##_looped(&r, cu_cquad_view(&first, a), cu_cquad_view(&second, b), variant, 0,    \
                           cu_cquad_format(), loan);                                               \
    return cu_cquad_of_rounded(r, ternary);                                                        \
  }                                                                                                \
  CU_OUTLINE cu_cquad name parameters {                                                            \
    cu_cquad_limbs first, second;                                                                  \
    const cu_complex x = cu_cquad_view(&first, z);                                                 \
    const cu_complex y = cu_cquad_view(&second, w);                                                \
    if (CU_LIMB_BITS == 32 && cu_arguments_are_plain(x.re, x.im, y.re, y.im, variant)) {           \
      CU_ATTEMPT(balls, family##_approximate, cu_arguments_of(x.re, x.im, y.re, y.im, variant, 0), \
                 CU_QUAD_WORKING_LIMBS, CU_QUAD_WORKING_LIMBS);                                    \
      const int re = ((variant) & CU_SWAP_RESULT) != 0;                                            \
      cu_cquad r;                                                                                  \
      if (cu_quad_of_ball(&r.re, balls[re]) && cu_quad_of_ball(&r.im, balls[1 - re])) {            \
        return r;                                                                                  \
      }                                                                                            \
    }                                                                                              \
    if (CU_HAS_ATTEMPT(family##_units)) {                                                          \
      CU_SAVE_REGISTERS_FOR(name##_looped);                                                        \
    }                                                                                              \
    return name##_looped(z, w);                                                                    \
  }
#define CU_CQUAD_UNARY(name, family, variant, count) \
  CU_CQUAD_FUNCTION(cu_c##name##q, (cu_cquad z), z, family, family, variant)

CU_COMPLEX_FUNCTIONS(CU_CQUAD_UNARY)
CU_CQUAD_FUNCTION(cu_cpowq, (cu_cquad z, cu_cquad w), w, cu_complex_power, cu_signed_power, 0)

CU_INLINE cu_quad cu_cabsq(cu_cquad z) { return cu_hypotq(z.re, z.im); }
CU_INLINE cu_quad cu_cargq(cu_cquad z) { return cu_atan2q(z.im, z.re); }
CU_INLINE cu_cquad cu_cexpiq(cu_quad x) { return cu_cmplxq(cu_cosq(x), cu_sinq(x)); }

#endif
