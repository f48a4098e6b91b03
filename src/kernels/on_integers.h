// The operations on bits and machine integers, which wrap around as NumPy's do.
#ifndef MPC_CUDA_KERNELS_ON_INTEGERS_H
#define MPC_CUDA_KERNELS_ON_INTEGERS_H

#include "program.h"

CU_INLINE bool cu_integer_less(cu_u64 x, cu_u64 y, bool is_signed) {
  return is_signed ? (cu_i64)x < (cu_i64)y : x < y;
}

// Rounds down. A zero divisor gives zero, as does its remainder.
CU_INLINE cu_u64 cu_integer_quotient(cu_u64 x, cu_u64 y, bool is_signed) {
  if (y == 0 || !is_signed) {
    return y == 0 ? 0 : x / y;
  }
  const cu_u64 whole = cu_magnitude_of((cu_i64)x) / cu_magnitude_of((cu_i64)y);
  return (cu_i64)(x ^ y) >= 0
             ? whole
             : 0 - whole - (whole * cu_magnitude_of((cu_i64)y) != cu_magnitude_of((cu_i64)x));
}

// A negative power is 1 / x^-y, truncated.
CU_INLINE cu_u64 cu_integer_power(cu_u64 x, cu_u64 y, bool is_signed) {
  cu_u64 power = !cu_integer_less(y, 0, is_signed) || cu_magnitude_of((cu_i64)x) == 1;
  for (; y != 0; y /= 2, x *= x) {
    power *= y % 2 != 0 ? x : 1;
  }
  return power;
}

// clang-format off

// X(name, its value from x, y, z and w)
#define CU_INTEGER_ROUTINES(X) \
  X(copy, x) X(conj, x) X(ceil, x) X(floor, x) X(trunc, x) X(round, x) X(roundeven, x) \
  X(neg, 0 - x) \
  X(sign, cu_integer_less(x, 0, is_signed) ? ~0ULL : x != 0) \
  X(abs, cu_integer_less(x, 0, is_signed) ? 0 - x : x) \
  X(add, x + y) X(sub, x - y) X(mul, x * y) X(sqr, x * x) X(norm, x * x) \
  X(fma, x * y + z) X(fms, x * y - z) X(fmma, x * y + z * w) X(fmms, x * y - z * w) \
  X(floor_div, cu_integer_quotient(x, y, is_signed)) \
  X(ipow, cu_integer_power(x, y, is_signed)) \
  X(mod, y == 0 ? 0 : x - y * cu_integer_quotient(x, y, is_signed)) \
  X(min, cu_integer_less(y, x, is_signed) ? y : x) X(fmin, cu_integer_less(y, x, is_signed) ? y : x) \
  X(max, cu_integer_less(x, y, is_signed) ? y : x) X(fmax, cu_integer_less(x, y, is_signed) ? y : x) \
  X(bit_and, x & y) X(bit_or, x | y) X(bit_xor, x ^ y) \
  X(bit_not, a.type.kind == CU_TYPE_BIT ? x ^ 1 : ~x) \
  X(where, x != 0 ? y : z) \
  X(equal, x == y) X(not_equal, x != y) \
  X(less, cu_integer_less(x, y, is_signed)) X(less_equal, !cu_integer_less(y, x, is_signed)) \
  X(greater, cu_integer_less(y, x, is_signed)) X(greater_equal, !cu_integer_less(x, y, is_signed))

// clang-format on

// No step comes here with both a uint64 and a signed operand.
#define CU_INTEGER_ROUTINE(name, expression)                                        \
  CU_ROUTINE(cu_integer_op_##name) {                                                \
    [[maybe_unused]] const cu_u64 x = cu_value_bits(a, 0), y = cu_value_bits(b, 0); \
    [[maybe_unused]] const cu_u64 z = cu_value_bits(c, 0), w = cu_value_bits(d, 0); \
    [[maybe_unused]] const bool is_signed =                                         \
        cu_type_is_signed(a.type) || cu_type_is_signed(b.type);                     \
    cu_value_set_integer(r, expression);                                            \
  }

CU_INTEGER_ROUTINES(CU_INTEGER_ROUTINE)

#endif
