// Evaluates a function on C++ values. If they are not too long, the GPU makes one attempt in
// registers; special arguments, and whatever that leaves undecided, go to the looped function.
#ifndef MPC_CUDA_CXX_EVALUATE_H
#define MPC_CUDA_CXX_EVALUATE_H

#include "../api/mpc_functions.h"
#include "fcomplex.h"

namespace cu_fp::detail {

// The second argument of a function that has none.
struct unit {};
template <> struct traits<unit> : traits_of<integer_sort, 0> {};
template <cu_form Form> struct holder<unit, Form> {
  CU_METHOD cu_real view(unit) { return cu_real_one(false); }
};

CU_INLINE cu_complex as_complex(cu_complex z) { return z; }
CU_INLINE cu_complex as_complex(cu_real x) { return cu_complex_of_real(x); }

template <class Result, class Ta, class Tb>
constexpr int longest_of = largest<CU_WORKING_LIMBS(Result::precision), limbs_of<Ta, Tb>>::value;

template <class Result> struct rounded {
  Result value;
  int ternary;
};

template <int Bits> CU_METHOD bool can_round(cu_ball x, cu_mpfr_rnd_t rnd) {
  return cu_ball_decides(x, cu_format_default(Bits, rnd), CU_UNROLLED);
}

template <int Bits> CU_METHOD int round_ball(cu_freal<Bits> &r, cu_ball x, cu_mpfr_rnd_t rnd) {
  holder<cu_freal<Bits>, CU_UNROLLED> storage;
  cu_real result = storage.place(r);
  const int ternary = cu_real_round(&result, x.mid, 0, storage.format(rnd), CU_UNROLLED);
  storage.store(r, result);
  return ternary;
}

template <auto Approximate, int Variant, class Result, class Mode, class Ta, class Tb>
CU_METHOD bool attempt(rounded<Result> &r, const Ta &a, const Tb &b, cu_u64 count, Mode rnd) {
  constexpr int bits = Result::precision;
  constexpr int size = CU_WORKING_LIMBS(bits);
  constexpr int longest = longest_of<Result, Ta, Tb>;
  holder<Ta, CU_UNROLLED> first;
  holder<Tb, CU_UNROLLED> second;
  const cu_complex z = as_complex(first.view(a));
  const cu_complex w = as_complex(second.view(b));
  const cu_real y = cu_real_pick(is_complex<Result>, z.im, w.re);
  if (!cu_arguments_are_plain(z.re, y, w.re, w.im, Variant)) {
    return false;
  }
  CU_ATTEMPT(balls, Approximate, cu_arguments_of(z.re, y, w.re, w.im, Variant, count), size,
             longest);
  if constexpr (is_complex<Result>) {
    constexpr int re = (Variant & CU_SWAP_RESULT) != 0 ? 1 : 0;
    if (!can_round<bits>(balls[re], CU_MPC_RND_RE(rnd)) ||
        !can_round<bits>(balls[1 - re], CU_MPC_RND_IM(rnd))) {
      return false;
    }
    r.ternary = cu_complex_ternary(round_ball(r.value.re, balls[re], CU_MPC_RND_RE(rnd)),
                                   round_ball(r.value.im, balls[1 - re], CU_MPC_RND_IM(rnd)));
  } else {
    if (!can_round<bits>(balls[0], rnd)) {
      return false;
    }
    r.ternary = round_ball(r.value, balls[0], rnd);
  }
  return true;
}

// By value: only these copies have their addresses taken.
template <auto Looped, int Units, class Result, class Mode, class Ta, class Tb>
CU_METHOD rounded<Result> evaluate_looped(Ta a, Tb b, int variant, cu_u64 count, Mode rnd) {
  holder<Ta, CU_LOOPED> first;
  holder<Tb, CU_LOOPED> second;
  constexpr int longest = longest_of<Result, Ta, Tb>;
  // At most 15 KB.
  CU_LEND(Units, CU_LOAN_SIZE(Units, longest) <= 3840 ? longest : 0);
  rounded<Result> r;
  int ternary;
  if constexpr (is_complex<Result>) {
    r.value = set_looped<Result>(rnd, &ternary, [&](cu_complex *result, cu_complex_format format) {
      return Looped(result, as_complex(first.view(a)), as_complex(second.view(b)), variant, count,
                    format, loan);
    });
  } else {
    r.value = set_looped<Result>(rnd, &ternary, [&](cu_real *result, cu_format format) {
      return Looped(result, first.view(a), second.view(b), variant, count, format, loan);
    });
  }
  r.ternary = ternary;
  return r;
}

// Not inlined, so that a kernel has one copy however often it calls the function.
template <auto Approximate, auto Looped, int Variant, class Result, int Units, class Mode, class Ta,
          class Tb>
CU_OUTLINE rounded<Result> evaluate_once(Ta a, Tb b, cu_u64 count, Mode rnd) {
  if constexpr (CU_HAS_ATTEMPT(Units) && CU_LIMB_BITS == 32 &&
                form_of<Result, Ta, Tb> == CU_UNROLLED &&
                (!is_complex<Result> || longest_of<Result, Ta, Tb> <= CU_COMPLEX_ATTEMPT_LIMBS)) {
    rounded<Result> r;
    if (attempt<Approximate, Variant>(r, a, b, count, rnd)) {
      return r;
    }
    CU_SAVE_REGISTERS_FOR(Looped);
  }
  return evaluate_looped<Looped, Units, Result>(a, b, Variant, count, rnd);
}

template <auto Approximate, auto Looped, int Variant, class Result, int Units, class Mode, class Ta,
          class Tb>
CU_METHOD Result evaluate(const Ta &a, const Tb &b, cu_u64 count, Mode rnd, int *ternary) {
  const rounded<Result> r =
      evaluate_once<Approximate, Looped, Variant, Result, Units>(a, b, count, rnd);
  if (ternary) {
    *ternary = r.ternary;
  }
  return r.value;
}

}  // namespace cu_fp::detail

#endif
