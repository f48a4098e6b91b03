// The complex number as the core sees it.
//
// A complex routine rounds each part once. It writes r->re first, so that part shares its limbs
// with no operand; r->im may. Operations that act on each part alone need no routine here.
#ifndef MPC_CUDA_COMPLEX_NUMBER_H
#define MPC_CUDA_COMPLEX_NUMBER_H

#include "../real/round.h"

typedef struct {
  cu_real re, im;
} cu_complex;

// The two share one exponent range.
typedef struct {
  cu_format re, im;
} cu_complex_format;

// Two rounding modes, and two ternary values, in one int each.
typedef int cu_mpc_rnd_t;
#define CU_MPC_RND(re, im) ((int)(re) + ((int)(im) << 4))
#define CU_MPC_RND_RE(rnd) ((cu_mpfr_rnd_t)((rnd) & 15))
#define CU_MPC_RND_IM(rnd) ((cu_mpfr_rnd_t)((rnd) >> 4))
#define CU_MPC_INEX_POS(ternary) ((ternary) < 0 ? 2 : (ternary) > 0)
#define CU_MPC_INEX_NEG(bits) ((bits) == 2 ? -1 : (bits) != 0)
#define CU_MPC_INEX(re, im) (CU_MPC_INEX_POS(re) | CU_MPC_INEX_POS(im) << 2)
#define CU_MPC_INEX_RE(inex) CU_MPC_INEX_NEG((inex) & 3)
#define CU_MPC_INEX_IM(inex) CU_MPC_INEX_NEG((inex) >> 2 & 3)
#define CU_MPC_INEX12(first, second) ((first) | (second) << 4)
#define CU_MPC_INEX1(inex) ((inex) & 15)
#define CU_MPC_INEX2(inex) ((inex) >> 4)

CU_INLINE int cu_complex_ternary(int re, int im) { return CU_MPC_INEX(re, im); }

CU_INLINE cu_complex cu_complex_of(cu_real re, cu_real im) {
  const cu_complex z = {re, im};
  return z;
}

CU_INLINE cu_complex cu_complex_of_real(cu_real x) { return cu_complex_of(x, cu_real_zero(false)); }

CU_INLINE bool cu_complex_is_finite(cu_complex z) {
  return cu_real_is_finite(z.re) && cu_real_is_finite(z.im);
}

// As in C's Annex G, one infinite part makes a number infinite even if the other is NaN.
CU_INLINE bool cu_complex_is_inf(cu_complex z) {
  return cu_real_is_inf(z.re) || cu_real_is_inf(z.im);
}

CU_INLINE bool cu_complex_is_zero(cu_complex z) {
  return cu_real_is_zero(z.re) && cu_real_is_zero(z.im);
}

CU_INLINE int cu_complex_set_nan(cu_complex *r, cu_form form) {
  cu_real_set_nan(&r->re, form);
  return cu_real_set_nan(&r->im, form);
}

#endif
