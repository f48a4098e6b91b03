// The elementary functions on real operands, and the attempt in registers that all functions share.
#ifndef MPC_CUDA_KERNELS_FUNCTIONS_H
#define MPC_CUDA_KERNELS_FUNCTIONS_H

#include "mpc_cuda/api/mpc_functions.h"
#include "on_reals.h"

// Whether to try a function in registers first.
#define CU_ATTEMPTS(family, work) \
  (CU_USE_PTX && CU_HAS_ATTEMPT(family##_units) && (work).form == CU_UNROLLED)

CU_INLINE cu_context cu_attempt_context(cu_ball *balls, cu_format format, cu_work work) {
  cu_context context = {work, CU_WORKING_LIMBS(format.prec), nullptr, nullptr};
  balls[0] = cu_ball_new(&context);
  balls[1] = cu_ball_new(&context);
  return context;
}

// The scratch that cu_needs_of gives a function beyond the copies of its numbers.
CU_INLINE cu_loan cu_loan_of(cu_work cold, int units, int longest) {
  const cu_loan loan = {cold.scratch, CU_LOAN_SIZE(units, longest + CU_LIMBS_FOR(64))};
  return loan;
}

// Defines family##_of(out, x, y, variant, count, format, work).
#define CU_REAL_FAMILY(family)                                                                    \
  CU_ELEMENT int family##_of(cu_real *out, cu_real x, cu_real y, int variant, cu_u64 count,       \
                             cu_format format, cu_work work) {                                    \
    const bool attempts = CU_ATTEMPTS(family, work);                                              \
    if (attempts && cu_real_are_regular(x, y)) {                                                  \
      cu_ball balls[2];                                                                           \
      const cu_context context = cu_attempt_context(balls, format, work);                         \
      family##_approximate(balls, cu_arguments_of(x, y, x, x, variant, count), context);          \
      if (cu_ball_decides(balls[0], format, CU_UNROLLED)) {                                       \
        return cu_real_round(out, balls[0].mid, 0, format, CU_UNROLLED);                          \
      }                                                                                           \
    }                                                                                             \
    CU_GO_COLD;                                                                                   \
    const cu_loan loan =                                                                          \
        cu_loan_of(cold, family##_units, cu_max(out->size, cu_max(x.size, y.size)));              \
    if (attempts) {                                                                               \
      CU_SAVE_REGISTERS_FOR(family##_looped);                                                     \
    }                                                                                             \
    return cu_back_from_cold(                                                                     \
        out, &cold_out, family##_looped(&cold_out, cold_x, cold_y, variant, count, format, loan), \
        work.form);                                                                               \
  }

CU_REAL_FAMILY(cu_constant)
CU_REAL_FAMILY(cu_root)
CU_REAL_FAMILY(cu_hypot)
CU_REAL_FAMILY(cu_exp)
CU_REAL_FAMILY(cu_log)
CU_REAL_FAMILY(cu_power)
CU_REAL_FAMILY(cu_trig)
CU_REAL_FAMILY(cu_arc)
CU_REAL_FAMILY(cu_area)

// A period or an order. A negative one counts as 0, for which these functions give NaN or zero.
CU_INLINE cu_u64 cu_count_of(cu_real n) { return cu_real_to_u64(n, ~0ULL, CU_MPFR_RNDZ); }

#define CU_ONE cu_real_one(false)
#define CU_UNARY_ROUTINE(name, family, variant, count) \
  CU_ROUNDED_ROUTINE(name, family##_of(out, x, CU_ONE, variant, count, format, work))
#define CU_COUNTED_ROUTINE(name, family, variant, count) \
  CU_UNARY_ROUTINE(name, family, variant, cu_count_of(y))
#define CU_BINARY_ROUTINE(name, family, variant, count) \
  CU_ROUNDED_ROUTINE(name, family##_of(out, x, y, variant, count, format, work))

// clang-format off
#define CU_OTHER_FUNCTION_ROUTINES(X) \
  X(pi, cu_constant_of(out, CU_ONE, CU_ONE, CU_PI, 0, format, work)) \
  X(ln2, cu_constant_of(out, CU_ONE, CU_ONE, CU_LOG2, 0, format, work)) \
  X(arg, cu_arc_of(out, cu_real_from_u64(&storage.scalar, 0), x, CU_TAN, 0, format, work)) \
  X(compound, cu_power_of(out, x, y, CU_OFFSET, 0, format, work)) \
  X(rootn_si, cu_root_of(out, x, CU_ONE, y.negative ? CU_RECIPROCAL : 0, cu_count_of(cu_real_abs(y)), format, work)) \
  X(atan2u, cu_arc_of(out, x, y, CU_TAN | CU_PERIODIC, cu_count_of(z), format, work))
// clang-format on

CU_UNARY_FUNCTIONS(CU_UNARY_ROUTINE)
CU_COUNTED_FUNCTIONS(CU_COUNTED_ROUTINE)
CU_BINARY_FUNCTIONS(CU_BINARY_ROUTINE)
CU_OTHER_FUNCTION_ROUTINES(CU_ROUNDED_ROUTINE)

#endif
