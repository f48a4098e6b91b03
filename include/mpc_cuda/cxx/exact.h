// cu_freal's integer parts, remainders, exponents and neighbours.
#ifndef MPC_CUDA_CXX_EXACT_H
#define MPC_CUDA_CXX_EXACT_H

#include "../real/hypot.h"
#include "../real/remainder.h"
#include "freal.h"

namespace cu_fp {
namespace detail {

template <int Tie> CU_METHOD int rint(cu_real *r, cu_real x, cu_format format, cu_work work) {
  return cu_real_rint(r, x, Tie, format, work);
}

CU_INLINE int logb(cu_real *r, cu_real x, cu_format format, cu_work work) {
  cu_scalar storage;
  return cu_real_set(r, cu_real_logb(&storage, x), format, work.form);
}

// Calls routine(&result, views..., format, scratch), which is looped. The operands come by value,
// so only these copies have their addresses taken.
template <class Result, int Scratch, class Routine, class... Type>
CU_METHOD Result apply_looped(cu_mpfr_rnd_t rnd, int *ternary, const Routine &routine,
                              Type... operands) {
  constexpr int frame_limbs = Scratch <= max_frame_limbs ? Scratch : 1;
  cu_limb frame[frame_limbs];
  const cu_work work = cu_scratch_begin(frame, frame_limbs, Scratch);
  const Result value = set_looped<Result>(rnd, ternary, [&](cu_real *r, cu_format format) {
    return routine(r, holder<Type, CU_LOOPED>().view(operands)..., format, work.scratch);
  });
  cu_scratch_end(frame, work);
  return value;
}

template <class Result, class Ta, class Tb>
CU_METHOD Result remainder(const Ta &a, const Tb &b, bool nearest, int *quotient, cu_mpfr_rnd_t rnd,
                           int *ternary) {
  const auto routine = [&](cu_real *r, cu_real x, cu_real y, cu_format format, cu_limb *scratch) {
    cu_i64 low_bits;
    const int inexact = cu_real_remainder(r, &low_bits, x, y, nearest, format, scratch);
    if (quotient) {
      *quotient = cu_quotient_bits(low_bits);
    }
    return inexact;
  };
  return apply_looped<Result, CU_REMAINDER_SCRATCH((limbs_of<Ta, Tb>))>(rnd, ternary, routine, a,
                                                                        b);
}

}  // namespace detail

// The integer next to a in the direction rnd.
template <int Bits> CU_METHOD cu_freal<Bits> cu_rint(const cu_freal<Bits> &a, CU_ROUNDING) {
  return CU_APPLY(detail::rint<0>, CU_INTEGER_SCRATCH, cu_freal<Bits>, a);
}

#define CU_FIXED_INTEGER_PART(name, direction, tie)                                          \
  template <int Bits> CU_METHOD cu_freal<Bits> cu_##name(const cu_freal<Bits> &a) {          \
    return detail::apply<detail::rint<tie>, CU_LIMBS_FOR(Bits), cu_freal<Bits>>(direction,   \
                                                                                nullptr, a); \
  }

CU_INTEGER_PARTS(CU_FIXED_INTEGER_PART)

template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
CU_METHOD Result cu_frac(const Ta &a, CU_ROUNDING) {
  return CU_APPLY(cu_real_fraction, CU_FRACTION_SCRATCH, Result, a);
}

template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
CU_METHOD Result cu_logb(const Ta &a, CU_ROUNDING) {
  return detail::apply<detail::logb, 1, Result>(rnd, ternary, a);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_dim(const Ta &a, const Tb &b, CU_ROUNDING) {
  return CU_APPLY(cu_real_dim, CU_ADD_SCRATCH, Result, a, b);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_fmod(const Ta &a, const Tb &b, CU_ROUNDING) {
  return detail::remainder<Result>(a, b, false, nullptr, rnd, ternary);
}

// `quotient` may be null.
template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_remquo(const Ta &a, const Tb &b, int *quotient, CU_ROUNDING) {
  return detail::remainder<Result>(a, b, true, quotient, rnd, ternary);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_remainder(const Ta &a, const Tb &b, CU_ROUNDING) {
  return cu_remquo<Bits>(a, b, nullptr, rnd, ternary);
}

template <int Bits = 0, class Ta, class Tb, class Tc,
          class Result = detail::real_result<Bits, Ta, Tb, Tc>>
CU_METHOD Result cu_hypot3(const Ta &a, const Tb &b, const Tc &c, CU_ROUNDING) {
  return detail::apply_looped<Result, CU_HYPOT3_SCRATCH((detail::limbs_of<Result, Ta, Tb, Tc>))>(
      rnd, ternary,
      [](cu_real *r, cu_real x, cu_real y, cu_real z, cu_format format, cu_limb *scratch) {
        return cu_real_hypot3(r, x, y, z, format, scratch);
      },
      a, b, c);
}

template <int Bits, class Type>
CU_METHOD detail::if_real<cu_freal<Bits>, cu_freal<Bits>, Type> cu_nexttoward(
    const cu_freal<Bits> &a, const Type &target) {
  return detail::apply<cu_real_next_toward, 1, cu_freal<Bits>>(CU_MPFR_RNDN, nullptr, a, target);
}

}  // namespace cu_fp

#endif
