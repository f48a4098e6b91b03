// cu_freal<PB>: a real number of PB bits, and its arithmetic.
//
// Operands are any mix of cu_freal, float, double and integers, each taken exactly. The result has
// the widest operand's precision unless a function is given one: cu_fadd<256>(a, b).
#ifndef MPC_CUDA_CXX_FREAL_H
#define MPC_CUDA_CXX_FREAL_H

#include "text.h"

namespace cu_fp {
namespace detail {

CU_INLINE int set_scaled(cu_real *r, cu_real x, cu_real scale, cu_format format, cu_work work) {
  const cu_i64 bits = cu_real_to_i64(scale, CU_SCALE_MAX, CU_MPFR_RNDZ);
  return cu_real_set(r, cu_real_scaled(x, bits), format, work.form);
}

CU_INLINE int set(cu_real *r, cu_real x, cu_format format, cu_work work) {
  return cu_real_set(r, x, format, work.form);
}

template <class Ta, class Tb, bool Subtract>
CU_METHOD int add(cu_real *r, cu_real a, cu_real b, cu_format format, cu_work work) {
  b = Subtract ? cu_real_negated(b) : b;
  return cu_real_add(r, traits<Ta>::kind == integer_sort ? cu_real_integer_term(a, b) : a,
                     traits<Tb>::kind == integer_sort ? cu_real_integer_term(b, a) : b, format,
                     work);
}

CU_INLINE int fms(cu_real *r, cu_real a, cu_real b, cu_real c, cu_format format, cu_work work) {
  return cu_real_fma(r, a, b, cu_real_negated(c), format, work);
}

CU_INLINE int fmms(cu_real *r, cu_real a, cu_real b, cu_real c, cu_real d, cu_format format,
                   cu_work work) {
  return cu_real_fmma(r, a, b, cu_real_negated(c), d, format, work);
}

template <class Type> CU_METHOD Type to_integer(cu_real x, cu_mpfr_rnd_t rnd) {
  const cu_u64 magnitude =
      cu_real_to_magnitude(x, CU_LARGEST_OF(Type, Type(-1) < Type(1), x.negative), rnd);
  return static_cast<Type>(x.negative ? 0 - magnitude : magnitude);
}

// What a cast to a built-in type gives.
template <class Type> CU_METHOD Type to_machine(cu_real x) {
  if constexpr (Type(2) == Type(1)) {
    return !cu_real_is_zero(x);
  } else if constexpr (sort_of<Type> == integer_sort) {
    return to_integer<Type>(x, CU_MPFR_RNDZ);
  } else if constexpr (sizeof(Type) == sizeof(float)) {
    return cu_real_to_float(x, CU_MPFR_RNDN);
  } else {
    return cu_real_to_double(x, CU_MPFR_RNDN);
  }
}

template <class Ta, class Tb> CU_METHOD bool relates(const Ta &a, int relation, const Tb &b) {
  constexpr cu_form Form = form_of<Ta, Tb>;
  return cu_real_relates(holder<Ta, Form>().view(a), relation, holder<Tb, Form>().view(b), Form);
}

}  // namespace detail

// x rounded to `To` bits.
template <int To, class Ta>
CU_METHOD detail::real_result<To, Ta> cu_convert(const Ta &x, cu_mpfr_rnd_t rnd = CU_MPFR_RNDN,
                                                 int *ternary = nullptr) {
  return detail::apply<detail::set, 1, cu_freal<To>>(rnd, ternary, x);
}

// Like a double, it starts with no value; cu_freal<PB>{} and all-zero bytes are +0.
template <int Bits>
struct alignas(detail::alignment_of<Bits>) cu_freal : accessors::found<cu_freal<Bits>> {
  static_assert(Bits >= 2 && Bits <= 65536,
                "cu_freal<PB> takes 2 to 65536 bits; use cu_mpfr_t beyond");
  static constexpr int precision = Bits;

  cu_u32 words[detail::stored_words<Bits>];
  cu_u32 head;

  cu_freal() = default;

  // From the significand's top word and its others, which lose any bits beyond the precision.
  CU_METHOD constexpr cu_freal(detail::raw, cu_u32 top, cu_u32 fill, cu_u32 head_word)
      : words{}, head(head_word) {
    for (int i = 0; i < CU_WORDS_FOR(Bits); i++) {
      words[i] = (i == CU_WORDS_FOR(Bits) - 1 ? top : fill) &
                 ~0U << (i == 0 && fill != 0 ? -Bits & 31 : 0);
    }
  }

  template <class Type,
            typename detail::only_if<detail::sort_of<Type> <= detail::floating_sort, int>::type = 0>
  CU_METHOD cu_freal(Type value) : cu_freal(cu_convert<Bits>(value)) {}

  template <int From, typename detail::only_if<(From < Bits), int>::type = 0>
  CU_METHOD cu_freal(const cu_freal<From> &x) : cu_freal(cu_convert<Bits>(x)) {}

  template <int From, typename detail::only_if<(From > Bits), long>::type = 0>
  CU_METHOD explicit cu_freal(const cu_freal<From> &x) : cu_freal(cu_convert<Bits>(x)) {}

  // From a C string or a std::string; stops with a message if that is no number.
  template <class Text, class = detail::if_text<Text>>
  CU_METHOD explicit cu_freal(const Text &text) : cu_freal(detail::parse_or_fail<cu_freal>(text)) {}

  CU_METHOD static cu_freal from_double(double value) { return value; }

  CU_METHOD static cu_freal from_mpfr(cu_mpfr_srcptr x, cu_mpfr_rnd_t rnd = CU_MPFR_RNDN,
                                      int *ternary = nullptr) {
    return from_view(cu_mpfr_view(x), rnd, ternary);
  }

  CU_METHOD static cu_freal from_view(cu_real x, cu_mpfr_rnd_t rnd, int *ternary) {
    return detail::set_looped<cu_freal>(rnd, ternary, [&](cu_real *r, cu_format format) {
      return cu_real_set(r, x, format, CU_LOOPED);
    });
  }

  // Rounds to the precision of r; returns the ternary value.
  CU_METHOD int to_mpfr(cu_mpfr_ptr r, cu_mpfr_rnd_t rnd = CU_MPFR_RNDN) const {
    // Only a copy has its address taken, so the number itself can stay in registers.
    const cu_freal copy = *this;
    return cu_looped_set(r, detail::holder<cu_freal, CU_LOOPED>().view(copy), rnd);
  }

  CU_METHOD double to_double(cu_mpfr_rnd_t rnd = CU_MPFR_RNDN) const {
    return cu_real_to_double(own_holder().view(*this), cu_checked_rounding(rnd));
  }

  CU_METHOD float to_float(cu_mpfr_rnd_t rnd = CU_MPFR_RNDN) const {
    return cu_real_to_float(own_holder().view(*this), cu_checked_rounding(rnd));
  }

  // Rounds to an integer and clamps it to the range of the type. NaN gives 0.
  template <class Type> CU_METHOD Type to_integer(cu_mpfr_rnd_t rnd = CU_MPFR_RNDZ) const {
    return detail::to_integer<Type>(own_holder().view(*this), cu_checked_rounding(rnd));
  }

  CU_METHOD cu_quad to_quad(cu_mpfr_rnd_t rnd = CU_MPFR_RNDN) const {
    return cu_quad_of_real(own_holder().view(*this), cu_checked_rounding(rnd),
                           detail::form_of<cu_freal>);
  }

  CU_METHOD explicit operator cu_quad() const { return to_quad(); }

  template <class Type, class = detail::if_machine<void, Type>>
  CU_METHOD explicit operator Type() const {
    return detail::to_machine<Type>(own_holder().view(*this));
  }

  CU_METHOD bool is_nan() const { return cu_real_is_nan(own_holder().view(*this)); }
  CU_METHOD bool is_inf() const { return cu_real_is_inf(own_holder().view(*this)); }
  CU_METHOD bool is_zero() const { return cu_real_is_zero(own_holder().view(*this)); }
  CU_METHOD bool is_finite() const { return cu_real_is_finite(own_holder().view(*this)); }
  CU_METHOD bool is_integer() const { return cu_real_is_integer(own_holder().view(*this)); }
  CU_METHOD bool signbit() const { return own_holder().view(*this).negative; }

  // For a regular number, the e with 2^(e - 1) <= |x| < 2^e.
  CU_METHOD int exponent() const { return static_cast<int>(own_holder().view(*this).exp); }

  template <class Type> CU_METHOD cu_freal &operator+=(const Type &b);
  template <class Type> CU_METHOD cu_freal &operator-=(const Type &b);
  template <class Type> CU_METHOD cu_freal &operator*=(const Type &b);
  template <class Type> CU_METHOD cu_freal &operator/=(const Type &b);

 private:
  using own_holder = detail::holder<cu_freal, detail::form_of<cu_freal>>;
};

// Each named function takes a rounding mode, and where to put the ternary value, after its
// operands.
#define CU_ROUNDING cu_mpfr_rnd_t rnd = CU_MPFR_RNDN, int *ternary = nullptr
#define CU_APPLY(Routine, Scratch, Result, ...)                                              \
  detail::apply<Routine, Scratch((decltype(detail::limbs_for<Result>(__VA_ARGS__))::value)), \
                Result>(rnd, ternary, __VA_ARGS__)

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_fadd(const Ta &a, const Tb &b, CU_ROUNDING) {
  return CU_APPLY((detail::add<Ta, Tb, false>), CU_ADD_SCRATCH, Result, a, b);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_fsub(const Ta &a, const Tb &b, CU_ROUNDING) {
  return CU_APPLY((detail::add<Ta, Tb, true>), CU_ADD_SCRATCH, Result, a, b);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_fmul(const Ta &a, const Tb &b, CU_ROUNDING) {
  return CU_APPLY(cu_real_mul, CU_MUL_SCRATCH, Result, a, b);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::real_result<Bits, Ta, Tb>>
CU_METHOD Result cu_fdiv(const Ta &a, const Tb &b, CU_ROUNDING) {
  return CU_APPLY(cu_real_div, CU_DIV_SCRATCH, Result, a, b);
}

template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
CU_METHOD Result cu_sqr(const Ta &a, CU_ROUNDING) {
  return CU_APPLY(cu_real_sqr, CU_MUL_SCRATCH, Result, a);
}

template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
CU_METHOD Result cu_sqrt(const Ta &a, CU_ROUNDING) {
  return CU_APPLY(cu_real_sqrt, CU_SQRT_SCRATCH, Result, a);
}

// a * b + c, rounded once; likewise a * b - c, a * b + c * d and a * b - c * d.
template <int Bits = 0, class Ta, class Tb, class Tc,
          class Result = detail::real_result<Bits, Ta, Tb, Tc>>
CU_METHOD Result cu_fma(const Ta &a, const Tb &b, const Tc &c, CU_ROUNDING) {
  return CU_APPLY(cu_real_fma, CU_FUSED_SCRATCH, Result, a, b, c);
}

template <int Bits = 0, class Ta, class Tb, class Tc,
          class Result = detail::real_result<Bits, Ta, Tb, Tc>>
CU_METHOD Result cu_fms(const Ta &a, const Tb &b, const Tc &c, CU_ROUNDING) {
  return CU_APPLY(detail::fms, CU_FUSED_SCRATCH, Result, a, b, c);
}

template <int Bits = 0, class Ta, class Tb, class Tc, class Td,
          class Result = detail::real_result<Bits, Ta, Tb, Tc, Td>>
CU_METHOD Result cu_fmma(const Ta &a, const Tb &b, const Tc &c, const Td &d, CU_ROUNDING) {
  return CU_APPLY(cu_real_fmma, CU_FUSED_SCRATCH, Result, a, b, c, d);
}

template <int Bits = 0, class Ta, class Tb, class Tc, class Td,
          class Result = detail::real_result<Bits, Ta, Tb, Tc, Td>>
CU_METHOD Result cu_fmms(const Ta &a, const Tb &b, const Tc &c, const Td &d, CU_ROUNDING) {
  return CU_APPLY(detail::fmms, CU_FUSED_SCRATCH, Result, a, b, c, d);
}

// a * 2^k.
template <int Bits = 0, class Ta, class Result = detail::real_result<Bits, Ta>>
CU_METHOD Result cu_ldexp(const Ta &a, cu_i64 k, CU_ROUNDING) {
  return detail::apply<detail::set_scaled, 1, Result>(rnd, ternary, a, k);
}

template <int Bits> CU_METHOD cu_freal<Bits> cu_neg(cu_freal<Bits> a) {
  a.head ^= 1;
  return a;
}

template <int Bits> CU_METHOD cu_freal<Bits> cu_abs(cu_freal<Bits> a) {
  a.head &= ~1U;
  return a;
}

// The sign of a - b; 0 if either is NaN.
template <int Bits = 0, class Ta, class Tb>
CU_METHOD detail::if_real<int, Ta, Tb> cu_cmp(const Ta &a, const Tb &b) {
  constexpr cu_form Form = detail::form_of<Ta, Tb>;
  return cu_real_compare(detail::holder<Ta, Form>().view(a), detail::holder<Tb, Form>().view(b),
                         Form);
}

template <int Bits> CU_METHOD cu_freal<Bits> operator+(const cu_freal<Bits> &a) { return a; }
template <int Bits> CU_METHOD cu_freal<Bits> operator-(const cu_freal<Bits> &a) {
  return cu_neg(a);
}

#define CU_REAL_OPERATOR(symbol, function)                                             \
  template <class Ta, class Tb>                                                        \
  CU_METHOD detail::real_result<0, Ta, Tb> operator symbol(const Ta &a, const Tb &b) { \
    return function(a, b);                                                             \
  }                                                                                    \
  template <int Bits>                                                                  \
  template <class Type>                                                                \
  CU_METHOD cu_freal<Bits> &cu_freal<Bits>::operator symbol## = (const Type &b) {      \
    return *this = function<Bits>(*this, b);                                           \
  }

CU_REAL_OPERATOR(+, cu_fadd)
CU_REAL_OPERATOR(-, cu_fsub)
CU_REAL_OPERATOR(*, cu_fmul)
CU_REAL_OPERATOR(/, cu_fdiv)

#define CU_REAL_RELATION(symbol, relation)                                            \
  template <class Ta, class Tb>                                                       \
  CU_METHOD detail::if_real<bool, Ta, Tb> operator symbol(const Ta &a, const Tb &b) { \
    return detail::relates(a, relation, b);                                           \
  }

CU_REAL_RELATION(<, CU_LESS)
CU_REAL_RELATION(<=, CU_LESS | CU_EQUAL)
CU_REAL_RELATION(==, CU_EQUAL)
CU_REAL_RELATION(>=, CU_GREATER | CU_EQUAL)
CU_REAL_RELATION(>, CU_GREATER)

template <class Ta, class Tb>
CU_METHOD detail::if_real<bool, Ta, Tb> operator!=(const Ta &a, const Tb &b) {
  return !(a == b);
}

}  // namespace cu_fp

#endif
