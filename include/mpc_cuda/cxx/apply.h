// Hands C++ values to a core routine: operands become views, and scratch is sized at compile time.
#ifndef MPC_CUDA_CXX_APPLY_H
#define MPC_CUDA_CXX_APPLY_H

#include "../api/mpfr_text.h"
#include "../api/planes.h"
#include "../quad/number.h"

namespace cu_fp {

template <int Bits> struct cu_freal;
template <int Bits> struct cu_fcomplex;

namespace detail {

// NVRTC has no standard library.
template <bool Condition, class Type> struct only_if {};
template <class Type> struct only_if<true, Type> {
  using type = Type;
};

template <int... Values> struct largest {
  CU_HOST_DEVICE static constexpr int find() {
    int most = 0;
    ((most = Values > most ? Values : most), ...);
    return most;
  }
  static constexpr int value = find();
};

// Ordered so that the largest sort among some operands says what kind of operation they are for.
// They are no enumeration: comparing its values would consider our own operators, which compare
// them again, and in C++20 that takes nvcc 13.0 gigabytes.
constexpr int integer_sort = 0, floating_sort = 1, real_sort = 2, complex_sort = 3,
              foreign_sort = 4;

// `precision` is what a type asks of a result, and `width` is not 0 for this library's own types.
template <int Sort, int Bits, int Width = Bits> struct traits_of {
  static constexpr int kind = Sort;
  static constexpr int precision = Bits;
  static constexpr int width = Width;
};
template <class Type> struct traits : traits_of<foreign_sort, 0> {};
template <int Bits> struct traits<cu_freal<Bits>> : traits_of<real_sort, Bits> {};
template <int Bits> struct traits<cu_fcomplex<Bits>> : traits_of<complex_sort, Bits> {};
template <> struct traits<cu_quad> : traits_of<floating_sort, 0, 128> {};
template <> struct traits<cu_cquad> : traits_of<complex_sort, 0, 128> {};
template <> struct traits<float> : traits_of<floating_sort, 0> {};
template <> struct traits<double> : traits_of<floating_sort, 0> {};
template <> struct traits<bool> : traits_of<integer_sort, 0> {};
template <> struct traits<char> : traits_of<integer_sort, 0> {};
template <> struct traits<signed char> : traits_of<integer_sort, 0> {};
template <> struct traits<unsigned char> : traits_of<integer_sort, 0> {};
template <> struct traits<short> : traits_of<integer_sort, 0> {};
template <> struct traits<unsigned short> : traits_of<integer_sort, 0> {};
template <> struct traits<int> : traits_of<integer_sort, 0> {};
template <> struct traits<unsigned> : traits_of<integer_sort, 0> {};
template <> struct traits<long> : traits_of<integer_sort, 0> {};
template <> struct traits<unsigned long> : traits_of<integer_sort, 0> {};
template <> struct traits<long long> : traits_of<integer_sort, 0> {};
template <> struct traits<unsigned long long> : traits_of<integer_sort, 0> {};

template <class Type> constexpr bool is_complex = traits<Type>::kind == complex_sort;

// Whether an operation on these types is one on binary128 numbers.
template <class... Type>
constexpr bool are_quad =
    largest<traits<Type>::width...>::value != 0 && largest<traits<Type>::precision...>::value == 0;

template <class... Type> constexpr int sort_of = largest<traits<Type>::kind...>::value;

// Bits if the caller named it, else the widest operand's.
template <int Bits, class... Type>
constexpr int precision_of = Bits != 0 ? Bits : largest<traits<Type>::precision...>::value;

template <class Result, class Type>
using if_machine =
    typename only_if<traits<Type>::width == 0 && sort_of<Type> <= floating_sort, Result>::type;
template <class Result, class... Type>
using if_real = typename only_if<sort_of<Type...> == real_sort, Result>::type;
template <class Result, class... Type>
using if_complex = typename only_if<sort_of<Type...> == complex_sort, Result>::type;

// The result types of real and complex functions, which exist only for operands that suit them.
template <int Bits, class... Type>
using real_result =
    typename only_if<sort_of<Type...> <= real_sort && precision_of<Bits, Type...> != 0,
                     cu_freal<precision_of<Bits, Type...>>>::type;
template <int Bits, class... Type>
using complex_result =
    typename only_if<sort_of<Type...> <= complex_sort && precision_of<Bits, Type...> != 0,
                     cu_fcomplex<precision_of<Bits, Type...>>>::type;

template <class... Type>
constexpr int limbs_of = largest<CU_LIMBS_FOR(64), CU_LIMBS_FOR(traits<Type>::width)...>::value;

// limbs_of for a result type and some operands, in the type of a call that is never made.
template <class Result, class... Type>
CU_HOST_DEVICE largest<limbs_of<Result, Type...>> limbs_for(const Type &...);

template <class... Type>
constexpr cu_form form_of = limbs_of<Type...> <= CU_UNROLL_LIMBS ? CU_UNROLLED : CU_LOOPED;

// Zero words after a long significand let a thread move the number 8 or 16 bytes at a time.
// They are members because nvcc copies a struct with implicit padding byte by byte.
template <int Bits> constexpr int alignment_of = Bits > 512 ? 16 : Bits > 256 ? 8 : 4;
template <int Bits> constexpr int stored_words = CU_WORDS_FOR(Bits) | (alignment_of<Bits> / 4 - 1);

template <int Bits> CU_METHOD void set_head(cu_freal<Bits> &x, cu_u32 head) {
  CU_UNROLL
  for (int i = CU_WORDS_FOR(Bits); i < stored_words<Bits>; i++) {
    x.words[i] = 0;
  }
  x.head = head;
}

// Holds what a view of a value needs. Views stay outside, since an object that points into itself
// cannot live in registers. The empty constructors keep a temporary from being zeroed.
template <class Type, cu_form Form, bool InPlace = false> struct holder {
  cu_scalar storage;

  CU_METHOD holder() {}

  CU_METHOD cu_real view(Type value) {
    if constexpr (traits<Type>::kind == integer_sort) {
      return Type(-1) < Type(1) ? cu_real_from_i64(&storage, static_cast<cu_i64>(value))
                                : cu_real_from_u64(&storage, static_cast<cu_u64>(value));
    } else if constexpr (sizeof(Type) == sizeof(float)) {
      return cu_real_from_float(&storage, value);
    } else {
      return cu_real_from_double(&storage, value);
    }
  }
};

template <cu_form Form> struct holder<cu_quad, Form> {
  cu_quad_limbs storage;

  CU_METHOD holder() {}
  CU_METHOD cu_real view(cu_quad q) { return cu_quad_view(&storage, q); }
};

template <cu_form Form> struct holder<cu_cquad, Form> {
  cu_cquad_limbs storage;

  CU_METHOD holder() {}
  CU_METHOD cu_complex view(cu_cquad z) { return cu_cquad_view(&storage, z); }
};

template <int Bits, cu_form Form, bool InPlace> struct holder<cu_freal<Bits>, Form, InPlace> {
  static constexpr int size = CU_LIMBS_FOR(Bits);
  static constexpr int word_count = CU_WORDS_FOR(Bits);
  static constexpr int padding = size * (CU_LIMB_BITS / 32) - word_count;
  static constexpr bool copies = (Form == CU_UNROLLED && !InPlace) || padding != 0;

  cu_limb limbs[copies ? size : 1];

  CU_METHOD holder() {}

  CU_METHOD cu_real place(const cu_freal<Bits> &x) {
    return cu_real_at(copies ? limbs : reinterpret_cast<cu_limb *>(const_cast<cu_u32 *>(x.words)),
                      Form == CU_UNROLLED ? size : cu_opaque(size));
  }

  CU_METHOD cu_real view(const cu_freal<Bits> &x) {
    const cu_limb *const source = reinterpret_cast<const cu_limb *>(x.words + padding);
    if constexpr (copies) {
      limbs[0] = static_cast<cu_limb>(x.words[0]) << (CU_LIMB_BITS - 32);
      cu_limbs_copy(limbs + padding, source, size - padding, CU_UNROLLED);
    }
    const cu_real at = place(x);
    return cu_real_stored(at.limbs, at.size, x.head);
  }

  // x = result, which lies at place(x).
  CU_METHOD void store(cu_freal<Bits> &x, const cu_real &result) {
    if constexpr (copies) {
      x.words[0] = static_cast<cu_u32>(limbs[0] >> (CU_LIMB_BITS - 32));
      cu_limbs_copy(reinterpret_cast<cu_limb *>(x.words + padding), limbs + padding, size - padding,
                    CU_UNROLLED);
    }
    set_head(x, cu_real_head(result));
  }

  CU_METHOD static cu_format format(cu_mpfr_rnd_t rnd) {
    return cu_format_default(Form == CU_UNROLLED ? Bits : cu_opaque(Bits),
                             cu_checked_rounding(rnd));
  }
};

template <int Bits, cu_form Form> struct holder<cu_fcomplex<Bits>, Form> {
  // Above 1024 bits the core reads complex operands from memory; see cu_fused_product.
  holder<cu_freal<Bits>, Form, (Bits > 1024)> re, im;

  CU_METHOD holder() {}

  CU_METHOD cu_complex place(const cu_fcomplex<Bits> &z) {
    return {re.place(z.re), im.place(z.im)};
  }
  CU_METHOD cu_complex view(const cu_fcomplex<Bits> &z) { return {re.view(z.re), im.view(z.im)}; }

  CU_METHOD void store(cu_fcomplex<Bits> &z, const cu_complex &result) {
    re.store(z.re, result.re);
    im.store(z.im, result.im);
  }

  CU_METHOD static cu_complex_format format(cu_mpc_rnd_t rnd) {
    return {decltype(re)::format(CU_MPC_RND_RE(rnd)), decltype(im)::format(CU_MPC_RND_IM(rnd))};
  }
};

// Calls set(&result, format), a looped routine, and returns the result.
template <class Result, class Mode, class Setter>
CU_METHOD Result set_looped(Mode rnd, int *ternary, const Setter &set) {
  Result value;
  holder<Result, CU_LOOPED> storage;
  auto result = storage.place(value);
  const int inexact = set(&result, storage.format(rnd));
  storage.store(value, result);
  if (ternary) {
    *ternary = inexact;
  }
  // Only the original has had its address taken, so the copy can stay in registers.
  return Result(value);
}

// A frame is reserved for every resident thread, so larger scratch than this is allocated.
constexpr int max_frame_limbs = 32768 / sizeof(cu_limb);

// Calls Routine(&result, operands..., format, work) and returns the result.
template <auto Routine, int Scratch, class Result, class Mode, class... Type>
CU_METHOD Result apply(Mode rnd, int *ternary, const Type &...operands) {
  constexpr cu_form Form = form_of<Result, Type...>;
  constexpr int frame_limbs = 1 + (Scratch <= max_frame_limbs ? Scratch : 0);
  cu_limb frame[frame_limbs];
  cu_limb spill[Form == CU_UNROLLED ? Scratch + CU_SPILL_EXTRA((limbs_of<Result, Type...>)) : 1];
  const cu_work work = {cu_scratch_begin(frame, frame_limbs, Scratch).scratch, spill, Form,
                        limbs_of<Result, Type...> > CU_UNROLL_LIMBS};
  Result value;
  holder<Result, Form> storage;
  auto result = storage.place(value);
  const int inexact =
      Routine(&result, holder<Type, Form>().view(operands)..., storage.format(rnd), work);
  storage.store(value, result);
  if constexpr (frame_limbs < Scratch) {
    cu_release(work.scratch);
  }
  if (ternary) {
    *ternary = inexact;
  }
  return value;
}

}  // namespace detail
}  // namespace cu_fp

#endif
