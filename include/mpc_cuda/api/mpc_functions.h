// MPC's elementary functions, and a cube root and a reciprocal.
#ifndef MPC_CUDA_API_MPC_FUNCTIONS_H
#define MPC_CUDA_API_MPC_FUNCTIONS_H

#include "mpc_arithmetic.h"
#include "mpfr_functions.h"

#define CU_PARTS_SCRATCH(n) (2 * (n))

CU_INLINE bool cu_mpc_is_short(cu_mpc_srcptr r, cu_complex z, cu_complex w) {
  return cu_mpfr_is_short(r->re, z.re, z.im) && cu_mpfr_is_short(r->im, w.re, w.im);
}

// Sets r and *ternary from two balls in registers, if they decide them.
CU_INLINE bool cu_mpc_set_balls(cu_mpc_ptr r, int *ternary, cu_ball *balls, int variant,
                                cu_mpc_rnd_t rnd) {
  cu_limb stored[2][CU_SHORT_LIMBS];
  cu_real re;
  cu_real im;
  cu_ball_swap_if((variant & CU_SWAP_RESULT) != 0, &balls[0], &balls[1], CU_UNROLLED);
  if (!cu_mpfr_decided_by(&re, stored[0], balls[0], r->re, CU_MPC_RND_RE(rnd)) ||
      !cu_mpfr_decided_by(&im, stored[1], balls[1], r->im, CU_MPC_RND_IM(rnd))) {
    return false;
  }
  *ternary = cu_looped_set_parts(r, re, im, rnd);
  return true;
}

// Defines family##_complex(r, z, w, variant, count, rnd) from family##_looped, after an attempt in
// registers. Both parts wait in scratch, since r may be an argument.
#define CU_MPC_EVALUATOR(family, approximate)                                                   \
  CU_OUTLINE int family##_complex(cu_mpc_ptr r, cu_complex z, cu_complex w, int variant,        \
                                  cu_u64 count, cu_mpc_rnd_t rnd) {                             \
    if (CU_HAS_ATTEMPT(family##_units) && cu_mpc_is_short(r, z, w) &&                           \
        cu_arguments_are_plain(z.re, z.im, w.re, w.im, variant)) {                              \
      cu_limb limbs[4][CU_SHORT_LIMBS];                                                         \
      const cu_arguments turned = cu_arguments_of(z.re, z.im, w.re, w.im, variant, count);      \
      const cu_arguments arguments = {cu_real_padded(limbs[0], turned.x),                       \
                                      cu_real_padded(limbs[1], turned.y),                       \
                                      cu_real_padded(limbs[2], turned.s),                       \
                                      cu_real_padded(limbs[3], turned.t),                       \
                                      variant,                                                  \
                                      count};                                                   \
      CU_ATTEMPT(balls, approximate, arguments, CU_SHORT_LIMBS, CU_SHORT_LIMBS);                \
      int ternaries;                                                                            \
      if (cu_mpc_set_balls(r, &ternaries, balls, variant, rnd)) {                               \
        return ternaries;                                                                       \
      }                                                                                         \
    }                                                                                           \
    const cu_real im = cu_mpfr_view(r->im);                                                     \
    CU_WITH_SCRATCH(CU_PARTS_SCRATCH, cu_max(cu_mpfr_view(r->re).size, im.size));               \
    cu_mpc_call call = cu_mpc_begin(r, rnd, work);                                              \
    call.result.im = cu_real_take(&call.work, im.size);                                         \
    CU_LEND_FRAME(family);                                                                      \
    const int ternary = family##_looped(&call.result, z, w, variant, count, call.format, loan); \
    cu_limbs_copy(im.limbs, call.result.im.limbs, im.size, CU_LOOPED);                          \
    return cu_mpc_finish(r, &call, ternary, frame, work);                                       \
  }

// Defines family##_looped, on core numbers, as well. A function of one argument has w = z.
#define CU_MPC_FAMILY(family)                                                               \
  CU_OUTLINE int family##_looped(cu_complex *r, cu_complex z, cu_complex w, int variant,    \
                                 cu_u64 count, cu_complex_format format, cu_loan loan) {    \
    const cu_arguments arguments = cu_arguments_of(z.re, z.im, w.re, w.im, variant, count); \
    const int re = (variant & CU_SWAP_RESULT) != 0;                                         \
    cu_real results[2] = {re ? r->im : r->re, re ? r->re : r->im};                          \
    const cu_format formats[2] = {re ? format.im : format.re, re ? format.re : format.im};  \
    const cu_outcome outcome =                                                              \
        cu_checked_outcome(family##_evaluate(results, formats, &arguments, loan));          \
    *r = cu_complex_of(results[re], results[1 - re]);                                       \
    return cu_complex_ternary(outcome.ternaries[re], outcome.ternaries[1 - re]);            \
  }                                                                                         \
  CU_MPC_EVALUATOR(family, family##_approximate)

CU_MPC_FAMILY(cu_complex_sqrt)
CU_MPC_FAMILY(cu_complex_cbrt)
CU_MPC_FAMILY(cu_complex_exp)
CU_MPC_FAMILY(cu_complex_log)
CU_MPC_FAMILY(cu_complex_trig)
CU_MPC_FAMILY(cu_complex_arc)
CU_MPC_FAMILY(cu_complex_atanh)
CU_MPC_FAMILY(cu_complex_power)

#define CU_MPC_FUNCTION(name, family, variant, count)                                \
  CU_INLINE int cu_mpc_##name(cu_mpc_ptr r, cu_mpc_srcptr z, cu_mpc_rnd_t rnd) {     \
    return family##_complex(r, cu_mpc_view(z), cu_mpc_view(z), variant, count, rnd); \
  }

CU_COMPLEX_FUNCTIONS(CU_MPC_FUNCTION)

CU_INLINE int cu_mpc_abs(cu_mpfr_ptr r, cu_mpc_srcptr z, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_hypot(r, z->re, z->im, rnd);
}

CU_INLINE int cu_mpc_arg(cu_mpfr_ptr r, cu_mpc_srcptr z, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_atan2(r, z->im, z->re, rnd);
}

CU_INLINE int cu_mpc_inv(cu_mpc_ptr r, cu_mpc_srcptr z, cu_mpc_rnd_t rnd) {
  return cu_mpc_ui_div(r, 1, z, rnd);
}

CU_INLINE int cu_mpc_proj(cu_mpc_ptr r, cu_mpc_srcptr z, cu_mpc_rnd_t rnd) {
  const cu_complex x = cu_mpc_view(z);
  return cu_complex_is_inf(x)
             ? cu_looped_set_parts(r, cu_real_inf(false), cu_real_zero(x.im.negative), rnd)
             : cu_mpc_set(r, z, rnd);
}

// r = exp(2 pi i k / n).
CU_INLINE int cu_mpc_rootofunity(cu_mpc_ptr r, unsigned long n, unsigned long k, cu_mpc_rnd_t rnd) {
  cu_scalar storage;
  const cu_real turns = cu_real_from_u64(&storage, k);
  const int re = cu_trig_real(r->re, turns, turns, CU_COS | CU_PERIODIC, n, CU_MPC_RND_RE(rnd));
  return cu_complex_ternary(
      re, cu_trig_real(r->im, turns, turns, CU_SIN | CU_PERIODIC, n, CU_MPC_RND_IM(rnd)));
}

// Either result may be NULL, and z may be either, which is then written last.
CU_INLINE int cu_mpc_sin_cos(cu_mpc_ptr sine, cu_mpc_ptr cosine, cu_mpc_srcptr z,
                             cu_mpc_rnd_t sine_rnd, cu_mpc_rnd_t cosine_rnd) {
  const bool sine_last = z == sine;
  int first = sine && !sine_last ? cu_mpc_sin(sine, z, sine_rnd) : 0;
  const int second = cosine ? cu_mpc_cos(cosine, z, cosine_rnd) : 0;
  first = sine_last ? cu_mpc_sin(sine, z, sine_rnd) : first;
  return CU_MPC_INEX12(first, second);
}

// A sign of 0 leaves the zero's alone.
CU_INLINE void cu_sign_exact_zero_if(cu_real *r, int ternary, int sign) {
  cu_real_sign_exact_zero(r, ternary, sign != 0 ? sign < 0 : r->negative);
}

// z^w with MPC's signs of zero.
CU_OUTLINE int cu_signed_power_looped(cu_complex *r, cu_complex z, cu_complex w, int variant,
                                      cu_u64 count, cu_complex_format format, cu_loan loan) {
  cu_arguments x = cu_arguments_of(z.re, z.im, w.re, w.im, variant, count);
  cu_zero_signs signs = {0, 0, 0};
  if (cu_complex_power_needs_growth(x)) {
    const int growth =
        cu_complex_is_inf(z) ? 1 : cu_looped_compare_abs(z, cu_complex_of_real(cu_real_one(false)));
    x.count = (cu_u64)growth + 1;
    signs = cu_complex_power_zero_signs(x, format.im.rnd);
  }
  const int ternary = cu_complex_power_looped(r, z, w, 0, x.count, format, loan);
  cu_sign_exact_zero_if(&r->re, CU_MPC_INEX_RE(ternary), signs.re);
  cu_sign_exact_zero_if(&r->im, CU_MPC_INEX_IM(ternary),
                        ternary == 0 ? signs.im_if_exact : signs.im);
  return ternary;
}

// MPC takes exp2 and exp10 for powers, which shows in their zeros and infinities.
CU_INLINE int cu_exp_of_base_looped(cu_complex *r, cu_complex w, cu_complex unused, int base,
                                    cu_u64 count, cu_complex_format format, cu_loan loan) {
  cu_scalar storage;
  if (cu_real_is_regular(w.im) && cu_real_is_finite(w.re)) {
    return cu_complex_exp_looped(r, w, unused, base, count, format, loan);
  }
  return cu_signed_power_looped(
      r, cu_complex_of_real(cu_real_from_u64(&storage, base == CU_BASE_2 ? 2 : 10)), w, 0, 0,
      format, loan);
}

enum {
  cu_signed_power_units = cu_complex_power_units,
  cu_exp_of_base_units = cu_complex_power_units
};
CU_MPC_EVALUATOR(cu_signed_power, cu_complex_power_approximate)
CU_MPC_EVALUATOR(cu_exp_of_base, cu_complex_exp_approximate)
CU_MPC_FUNCTION(exp2, cu_exp_of_base, CU_BASE_2, 0)
CU_MPC_FUNCTION(exp10, cu_exp_of_base, CU_BASE_10, 0)

CU_INLINE int cu_looped_complex_pow(cu_mpc_ptr r, cu_complex z, cu_complex w, cu_mpc_rnd_t rnd) {
  return cu_signed_power_complex(r, z, w, 0, 0, rnd);
}

CU_INLINE int cu_mpc_pow(cu_mpc_ptr r, cu_mpc_srcptr z, cu_mpc_srcptr w, cu_mpc_rnd_t rnd) {
  return cu_looped_complex_pow(r, cu_mpc_view(z), cu_mpc_view(w), rnd);
}

CU_INLINE int cu_mpc_pow_fr(cu_mpc_ptr r, cu_mpc_srcptr z, cu_mpfr_srcptr w, cu_mpc_rnd_t rnd) {
  return cu_looped_complex_pow(r, cu_mpc_view(z), cu_complex_of_real(cu_mpfr_view(w)), rnd);
}

#define CU_MPC_SCALAR_POWER(name, type, from)                                                    \
  CU_INLINE int name(cu_mpc_ptr r, cu_mpc_srcptr z, type w, cu_mpc_rnd_t rnd) {                  \
    cu_scalar storage;                                                                           \
    return cu_looped_complex_pow(r, cu_mpc_view(z), cu_complex_of_real(from(&storage, w)), rnd); \
  }

CU_MPC_SCALAR_POWER(cu_mpc_pow_d, double, cu_real_from_double)
CU_MPC_SCALAR_POWER(cu_mpc_pow_si, long, cu_real_from_i64)
CU_MPC_SCALAR_POWER(cu_mpc_pow_ui, unsigned long, cu_real_from_u64)

#endif
