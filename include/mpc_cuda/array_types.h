// The element types and the operations of libmpc_cuda's arrays, which its kernels share.
#ifndef MPC_CUDA_ARRAY_TYPES_H
#define MPC_CUDA_ARRAY_TYPES_H

#include "function/list.h"
#include "real/integer.h"
#include "special/list.h"

#define CU_ARRAY_DIMS_MAX 16

// Each complex kind is four after the kind of its parts.
typedef enum {
  CU_TYPE_INFERRED,
  CU_TYPE_BIT,
  CU_TYPE_INT8,
  CU_TYPE_INT16,
  CU_TYPE_INT32,
  CU_TYPE_INT64,
  CU_TYPE_UINT8,
  CU_TYPE_UINT16,
  CU_TYPE_UINT32,
  CU_TYPE_UINT64,
  CU_TYPE_FLOAT32,
  CU_TYPE_FLOAT64,
  CU_TYPE_FLOAT128,
  CU_TYPE_REAL,
  CU_TYPE_COMPLEX64,
  CU_TYPE_COMPLEX128,
  CU_TYPE_COMPLEX256,
  CU_TYPE_COMPLEX,
  CU_TYPE_COUNT
} cu_type_kind;

// `prec` counts only for CU_TYPE_REAL and CU_TYPE_COMPLEX.
typedef struct cu_dtype {
  cu_type_kind kind;
  int prec;
} cu_dtype;

CU_INLINE cu_dtype cu_dtype_with(cu_type_kind kind, int prec) {
  const cu_dtype type = {kind, prec};
  return type;
}

CU_INLINE cu_dtype cu_dtype_of(cu_type_kind kind) { return cu_dtype_with(kind, 0); }
CU_INLINE cu_dtype cu_dtype_real(int prec) { return cu_dtype_with(CU_TYPE_REAL, prec); }
CU_INLINE cu_dtype cu_dtype_complex(int prec) { return cu_dtype_with(CU_TYPE_COMPLEX, prec); }

// The parts of cu_cgemm.h's matrices. TensorFloat is stored as float32, and multiplied with 11
// bits.
typedef enum {
  CU_NARROW_BIT = 1,
  CU_NARROW_E4M3,
  CU_NARROW_E5M2,
  CU_NARROW_BFLOAT16,
  CU_NARROW_FLOAT16,
  CU_NARROW_TENSORFLOAT32,
  CU_NARROW_FLOAT32,
  CU_NARROW_INT32,
  CU_NARROW_COUNT
} cu_narrow_type;

// How the type of a result follows from those of the operands.
typedef enum {
  CU_RULE_COMMON,     // the type that they promote to
  CU_RULE_INEXACT,    // the same, but float64 in place of bits and integers
  CU_RULE_MAGNITUDE,  // the common type, but its parts' if it is complex
  CU_RULE_ANGLE,      // both of those
  CU_RULE_COMPLEX,    // the complex type with inexact parts
  CU_RULE_COUNTED,    // the inexact type of all but the last, which is an integer
  CU_RULE_CHOICE,     // the common type of all but the first
  CU_RULE_PREDICATE   // bits
} cu_type_rule;

// clang-format off

// X(name, operands, rule). With the lists of functions, this is every operation.
#define CU_ARITHMETIC_OPERATIONS(X) \
  X(copy, 1, COMMON) X(neg, 1, COMMON) X(sign, 1, COMMON) X(conj, 1, COMMON) X(proj, 1, INEXACT) \
  X(complex, 2, COMPLEX) X(where, 3, CHOICE) \
  X(add, 2, COMMON) X(sub, 2, COMMON) X(mul, 2, COMMON) X(div, 2, INEXACT) X(sqr, 1, COMMON) \
  X(inv, 1, INEXACT) X(sqrt, 1, INEXACT) X(ldexp, 2, COUNTED) X(logb, 1, INEXACT) \
  X(min, 2, COMMON) X(max, 2, COMMON) X(fmin, 2, COMMON) X(fmax, 2, COMMON) X(dim, 2, INEXACT) \
  X(copysign, 2, INEXACT) X(nextafter, 2, INEXACT) X(frac, 1, INEXACT) \
  X(ceil, 1, COMMON) X(floor, 1, COMMON) X(trunc, 1, COMMON) X(round, 1, COMMON) \
  X(roundeven, 1, COMMON) X(floor_div, 2, COMMON) X(ipow, 2, COMMON) \
  X(bit_and, 2, COMMON) X(bit_or, 2, COMMON) X(bit_xor, 2, COMMON) X(bit_not, 1, COMMON) \
  X(equal, 2, PREDICATE) X(not_equal, 2, PREDICATE) X(less, 2, PREDICATE) \
  X(less_equal, 2, PREDICATE) X(greater, 2, PREDICATE) X(greater_equal, 2, PREDICATE) \
  X(is_nan, 1, PREDICATE) X(is_inf, 1, PREDICATE) X(is_finite, 1, PREDICATE) \
  X(is_integer, 1, PREDICATE) X(is_negative, 1, PREDICATE) \
  X(abs, 1, MAGNITUDE) X(norm, 1, MAGNITUDE) \
  X(fma, 3, COMMON) X(fms, 3, COMMON) X(fmma, 4, COMMON) X(fmms, 4, COMMON) \
  X(fmod, 2, INEXACT) X(remainder, 2, INEXACT) X(mod, 2, COMMON) X(hypot3, 3, INEXACT) \
  X(arg, 1, ANGLE) X(pi, 0, INEXACT) X(ln2, 0, INEXACT) \
  X(compound, 2, COUNTED) X(rootn_si, 2, COUNTED) X(atan2u, 3, COUNTED)

// The order of jn and yn is their last operand.
#define CU_SPECIAL_OPERATIONS(X) \
  X(lgamma, 1, INEXACT) X(fac_ui, 1, COUNTED) X(jn, 2, COUNTED) X(yn, 2, COUNTED) \
  X(euler, 0, INEXACT) X(catalan, 0, INEXACT) X(eta_fund, 1, INEXACT)

// clang-format on

#define CU_OPERATION_NAME(name, ...) CU_OP_##name,

typedef enum {
  CU_ARITHMETIC_OPERATIONS(CU_OPERATION_NAME) CU_BINARY_FUNCTIONS(CU_OPERATION_NAME)
      CU_COUNTED_FUNCTIONS(CU_OPERATION_NAME) CU_UNARY_FUNCTIONS(CU_OPERATION_NAME)
          CU_SPECIAL_OPERATIONS(CU_OPERATION_NAME) CU_SPECIAL_UNARY_FUNCTIONS(CU_OPERATION_NAME)
              CU_SPECIAL_BINARY_FUNCTIONS(CU_OPERATION_NAME) CU_OP_COUNT
} cu_operation;

#define CU_OPERANDS_MAX 4

// One step of an expression. An operand is the index of an input or, counting on from those, of an
// earlier step. Left zero, the mode is to nearest and the type is inferred.
typedef struct cu_step {
  cu_operation operation;
  int operands[CU_OPERANDS_MAX];
  cu_mpfr_rnd_t rnd;
  cu_dtype type;
} cu_step;

#endif
