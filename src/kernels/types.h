// What the library knows of an element type.
#ifndef MPC_CUDA_KERNELS_TYPES_H
#define MPC_CUDA_KERNELS_TYPES_H

#include "failure.h"
#include "mpc_cuda/api/planes.h"
#include "mpc_cuda/array_types.h"
#include "mpc_cuda/quad/number.h"

// Only sums make this one: a real number, and one more word that bounds its error; see sum.h.
#define CU_TYPE_PARTIAL_SUM CU_TYPE_COUNT

CU_INLINE bool cu_type_is_integer(cu_dtype t) { return t.kind <= CU_TYPE_UINT64; }
CU_INLINE bool cu_type_is_signed(cu_dtype t) {
  return t.kind >= CU_TYPE_INT8 && t.kind <= CU_TYPE_INT64;
}
CU_INLINE bool cu_type_is_complex(cu_dtype t) {
  return t.kind >= CU_TYPE_COMPLEX64 && t.kind <= CU_TYPE_COMPLEX;
}
CU_INLINE bool cu_types_equal(cu_dtype a, cu_dtype b) {
  return a.kind == b.kind && a.prec == b.prec;
}
CU_INLINE int cu_type_parts(cu_dtype t) { return 1 + cu_type_is_complex(t); }

CU_INLINE cu_dtype cu_type_part(cu_dtype t) {
  return cu_dtype_with((cu_type_kind)(t.kind - 4 * cu_type_is_complex(t)), t.prec);
}

// The limb-major types.
CU_INLINE bool cu_type_has_planes(cu_dtype t) { return cu_type_part(t).kind >= CU_TYPE_REAL; }

// The planes of one part.
CU_INLINE int cu_type_planes(cu_dtype t) {
  return CU_WORDS_FOR(t.prec) + 1 + (t.kind == CU_TYPE_PARTIAL_SUM);
}

// The bytes of one part of a machine type.
CU_INLINE int cu_type_bytes(cu_dtype t) {
  const int kind = cu_type_part(t).kind;
  return kind >= CU_TYPE_FLOAT32 ? 4 << (kind - CU_TYPE_FLOAT32)
                                 : 1 << (cu_max(kind - CU_TYPE_INT8, 0) & 3);
}

// The bits that hold any part exactly.
CU_INLINE int cu_type_precision(cu_dtype t) {
  const int kind = cu_type_part(t).kind;
  return kind >= CU_TYPE_REAL       ? t.prec
         : kind == CU_TYPE_FLOAT128 ? CU_FLT128_MANT_DIG
         : kind == CU_TYPE_FLOAT64  ? 53
         : kind == CU_TYPE_FLOAT32  ? 24
                                    : 64;
}

CU_INLINE int cu_type_limbs(cu_dtype t) { return CU_LIMBS_FOR(cu_type_precision(t)); }

// For a type that is not an integer. The least number of an IEEE format is its least subnormal.
CU_INLINE cu_format cu_type_format(cu_dtype t, cu_mpfr_rnd_t rnd) {
  const int kind = cu_type_part(t).kind;
  const int prec = cu_type_precision(t);
  const int emax = kind == CU_TYPE_FLOAT32   ? 128
                   : kind == CU_TYPE_FLOAT64 ? 1024
                                             : CU_FLT128_MAX_EXP;
  return kind >= CU_TYPE_REAL ? cu_format_default(prec, rnd)
                              : cu_format_of(prec, rnd, 4 - emax - prec, emax);
}

#endif
