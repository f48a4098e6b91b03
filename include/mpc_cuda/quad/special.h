// The special functions of cu_quad and cu_cquad.
#ifndef MPC_CUDA_QUAD_SPECIAL_H
#define MPC_CUDA_QUAD_SPECIAL_H

#include "../api/special.h"
#include "functions.h"

CU_SPECIAL_FAMILIES(CU_QUAD_FAMILY)
CU_SPECIAL_UNARY_FUNCTIONS(CU_QUAD_UNARY)
CU_SPECIAL_BINARY_FUNCTIONS(CU_QUAD_BINARY)
CU_SPECIAL_COMPLEX_FUNCTIONS(CU_CQUAD_UNARY)
CU_QUAD_UNARY(lgamma, cu_gamma, CU_LGAMMA, 0)
CU_CQUAD_FUNCTION(cu_cagmq, (cu_cquad z, cu_cquad w), w, cu_complex_agm, cu_complex_agm, 0)

CU_INLINE cu_quad cu_tgammaq(cu_quad x) { return cu_gammaq(x); }
CU_INLINE cu_quad cu_fac_uiq(cu_u64 n) {
  return cu_gammaq(cu_quad_from_int64(cu_clamped_unsigned_scale(n) + 1));
}

CU_INLINE cu_quad cu_jnq(long long n, cu_quad x) {
  return cu_bessel_quad_looped(x, cu_quad_from_int64(n), true, CU_JN, 0);
}

CU_INLINE cu_quad cu_ynq(long long n, cu_quad x) {
  return cu_bessel_quad_looped(x, cu_quad_from_int64(n), true, CU_YN, 0);
}

CU_INLINE cu_quad cu_eulerq(void) {
  return cu_special_constant_quad_looped(cu_quad_from_int64(1), cu_quad_from_int64(1), false,
                                         CU_EULER, 0);
}

CU_INLINE cu_quad cu_catalanq(void) {
  return cu_special_constant_quad_looped(cu_quad_from_int64(1), cu_quad_from_int64(1), false,
                                         CU_CATALAN, 0);
}

#endif
