// The elementary functions, from which both interfaces are generated. A row is
// X(name, family, variant, count), and each list holds one signature.
#ifndef MPC_CUDA_FUNCTION_LIST_H
#define MPC_CUDA_FUNCTION_LIST_H

#include "complex_arc.h"
#include "complex_power.h"

// clang-format off

// f(x)
#define CU_UNARY_FUNCTIONS(X) \
  X(cbrt, cu_root, 0, 3) \
  X(rec_sqrt, cu_root, CU_RECIPROCAL | CU_SQUARE_ROOT, 2) \
  X(exp, cu_exp, CU_BASE_E, 0) \
  X(exp2, cu_exp, CU_BASE_2, 0) \
  X(exp10, cu_exp, CU_BASE_10, 0) \
  X(expm1, cu_exp, CU_BASE_E | CU_OFFSET, 0) \
  X(exp2m1, cu_exp, CU_BASE_2 | CU_OFFSET, 0) \
  X(exp10m1, cu_exp, CU_BASE_10 | CU_OFFSET, 0) \
  X(log, cu_log, CU_BASE_E, 0) \
  X(log2, cu_log, CU_BASE_2, 0) \
  X(log10, cu_log, CU_BASE_10, 0) \
  X(log1p, cu_log, CU_BASE_E | CU_OFFSET, 0) \
  X(log2p1, cu_log, CU_BASE_2 | CU_OFFSET, 0) \
  X(log10p1, cu_log, CU_BASE_10 | CU_OFFSET, 0) \
  X(sin, cu_trig, CU_SIN, 0) \
  X(cos, cu_trig, CU_COS, 0) \
  X(tan, cu_trig, CU_TAN, 0) \
  X(sec, cu_trig, CU_SEC, 0) \
  X(csc, cu_trig, CU_CSC, 0) \
  X(cot, cu_trig, CU_COT, 0) \
  X(sinh, cu_trig, CU_SIN | CU_HYPERBOLIC, 0) \
  X(cosh, cu_trig, CU_COS | CU_HYPERBOLIC, 0) \
  X(tanh, cu_trig, CU_TAN | CU_HYPERBOLIC, 0) \
  X(sech, cu_trig, CU_SEC | CU_HYPERBOLIC, 0) \
  X(csch, cu_trig, CU_CSC | CU_HYPERBOLIC, 0) \
  X(coth, cu_trig, CU_COT | CU_HYPERBOLIC, 0) \
  X(sinpi, cu_trig, CU_SIN | CU_PERIODIC, 2) \
  X(cospi, cu_trig, CU_COS | CU_PERIODIC, 2) \
  X(tanpi, cu_trig, CU_TAN | CU_PERIODIC, 2) \
  X(asin, cu_arc, CU_SIN, 0) \
  X(acos, cu_arc, CU_COS, 0) \
  X(atan, cu_arc, CU_TAN, 0) \
  X(asinpi, cu_arc, CU_SIN | CU_PERIODIC, 2) \
  X(acospi, cu_arc, CU_COS | CU_PERIODIC, 2) \
  X(atanpi, cu_arc, CU_TAN | CU_PERIODIC, 2) \
  X(asinh, cu_area, CU_SIN, 0) \
  X(acosh, cu_area, CU_COS, 0) \
  X(atanh, cu_area, CU_TAN, 0)

// f(x, count)
#define CU_COUNTED_FUNCTIONS(X) \
  X(rootn_ui, cu_root, 0, count) \
  X(sinu, cu_trig, CU_SIN | CU_PERIODIC, count) \
  X(cosu, cu_trig, CU_COS | CU_PERIODIC, count) \
  X(tanu, cu_trig, CU_TAN | CU_PERIODIC, count) \
  X(asinu, cu_arc, CU_SIN | CU_PERIODIC, count) \
  X(acosu, cu_arc, CU_COS | CU_PERIODIC, count) \
  X(atanu, cu_arc, CU_TAN | CU_PERIODIC, count)

// f(x, y)
#define CU_BINARY_FUNCTIONS(X) \
  X(hypot, cu_hypot, 0, 0) \
  X(pow, cu_power, 0, 0) \
  X(powr, cu_power, CU_POWR, 0) \
  X(atan2, cu_arc, CU_TAN, 0) \
  X(atan2pi, cu_arc, CU_TAN | CU_PERIODIC, 2)

// f(z)
#define CU_COMPLEX_FUNCTIONS(X) \
  X(sqrt, cu_complex_sqrt, 0, 0) \
  X(cbrt, cu_complex_cbrt, 0, 0) \
  X(exp, cu_complex_exp, CU_BASE_E | CU_ATTEMPTS_IMAGINARY, 0) \
  X(log, cu_complex_log, CU_BASE_E, 0) \
  X(log2, cu_complex_log, CU_BASE_2, 0) \
  X(log10, cu_complex_log, CU_BASE_10, 0) \
  X(sin, cu_complex_trig, CU_SIN | CU_MIRRORED, 0) \
  X(cos, cu_complex_trig, CU_COMPLEX_COS, 0) \
  X(tan, cu_complex_trig, CU_TAN | CU_MIRRORED, 0) \
  X(sinh, cu_complex_trig, CU_SIN, 0) \
  X(cosh, cu_complex_trig, CU_COS, 0) \
  X(tanh, cu_complex_trig, CU_TAN, 0) \
  X(asin, cu_complex_arc, CU_SIN, 0) \
  X(acos, cu_complex_arc, CU_COS, 0) \
  X(atan, cu_complex_atanh, CU_MIRRORED, 0) \
  X(asinh, cu_complex_arc, CU_SIN | CU_MIRRORED, 0) \
  X(acosh, cu_complex_arc, CU_COMPLEX_ACOSH, 0) \
  X(atanh, cu_complex_atanh, 0, 0)

// clang-format on

#endif
