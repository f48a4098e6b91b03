// The conversions and operators of cu_quad and cu_cquad. Other operands are float, double and
// integers, each taken exactly.
#ifndef MPC_CUDA_CXX_QUAD_H
#define MPC_CUDA_CXX_QUAD_H

#include "../quad/exact.h"
#include "fcomplex.h"

namespace cu_fp {
namespace detail {

template <class Type> struct quad_conversion<Type, if_machine<void, Type>> {
  using exact = quad_conversion;
  using target = quad_conversion;

  CU_METHOD static cu_quad from(Type value) {
    return cu_quad_of_real(holder<Type, CU_UNROLLED>().view(value), CU_MPFR_RNDN, CU_UNROLLED);
  }

  CU_METHOD static Type to(cu_quad q) {
    return to_machine<Type>(holder<cu_quad, CU_UNROLLED>().view(q));
  }
};

template <class Text>
struct quad_conversion<Text, typename only_if<sizeof(if_text<Text>) != 0, void>::type> {
  using text = quad_conversion;

  template <class Type> CU_METHOD static Type from(const Text &source) {
    return parse_or_fail<Type>(source);
  }
};

template <class Result, class... Type>
using if_quad =
    typename only_if<are_quad<Type...> && sort_of<Type...> == floating_sort, Result>::type;
template <class Result, class... Type>
using if_cquad =
    typename only_if<are_quad<Type...> && sort_of<Type...> == complex_sort, Result>::type;

}  // namespace detail

CU_METHOD cu_quad operator+(cu_quad a) { return a; }
CU_METHOD cu_quad operator-(cu_quad a) { return cu_negq(a); }
CU_METHOD cu_cquad operator+(cu_cquad a) { return a; }
CU_METHOD cu_cquad operator-(cu_cquad a) { return cu_cnegq(a); }

#define CU_QUAD_OPERATOR(symbol, function)                                               \
  template <class Ta, class Tb>                                                          \
  CU_METHOD detail::if_quad<cu_quad, Ta, Tb> operator symbol(const Ta &a, const Tb &b) { \
    return function(a, b);                                                               \
  }                                                                                      \
  template <class Type>                                                                  \
  CU_METHOD detail::if_quad<cu_quad &, cu_quad, Type> operator symbol## =                \
      (cu_quad & a, const Type &b) {                                                     \
    return a = a symbol b;                                                               \
  }                                                                                      \
  template <class Type>                                                                  \
  CU_METHOD detail::if_cquad<cu_cquad &, cu_cquad, Type> operator symbol## =             \
      (cu_cquad & a, const Type &b) {                                                    \
    return a = a symbol b;                                                               \
  }

// A real operand has no imaginary part, as with cu_fcomplex.
template <class Ta, class Tb>
CU_METHOD detail::if_cquad<cu_cquad, Ta, Tb> operator+(const Ta &a, const Tb &b) {
  if constexpr (!detail::is_complex<Ta>) {
    return b + a;
  } else if constexpr (!detail::is_complex<Tb>) {
    return {cu_addq(a.re, b), a.im};
  } else {
    return cu_caddq(a, b);
  }
}

template <class Ta, class Tb>
CU_METHOD detail::if_cquad<cu_cquad, Ta, Tb> operator-(const Ta &a, const Tb &b) {
  if constexpr (detail::is_complex<Tb>) {
    return a + -b;
  } else {
    return a + -cu_quad(b);
  }
}

template <class Ta, class Tb>
CU_METHOD detail::if_cquad<cu_cquad, Ta, Tb> operator*(const Ta &a, const Tb &b) {
  if constexpr (!detail::is_complex<Ta>) {
    return b * a;
  } else if constexpr (!detail::is_complex<Tb>) {
    return {cu_mulq(a.re, b), cu_mulq(a.im, b)};
  } else {
    return cu_cmulq(a, b);
  }
}

template <class Ta, class Tb>
CU_METHOD detail::if_cquad<cu_cquad, Ta, Tb> operator/(const Ta &a, const Tb &b) {
  if constexpr (detail::is_complex<Tb>) {
    return cu_cdivq(a, b);
  } else {
    return {cu_divq(a.re, b), cu_divq(a.im, b)};
  }
}

CU_QUAD_OPERATOR(+, cu_addq)
CU_QUAD_OPERATOR(-, cu_subq)
CU_QUAD_OPERATOR(*, cu_mulq)
CU_QUAD_OPERATOR(/, cu_divq)

#define CU_QUAD_COMPARISON(symbol, outcome)                                           \
  template <class Ta, class Tb>                                                       \
  CU_METHOD detail::if_quad<bool, Ta, Tb> operator symbol(const Ta &a, const Tb &b) { \
    return outcome(a, b);                                                             \
  }

CU_QUAD_COMPARISON(<, cu_islessq)
CU_QUAD_COMPARISON(<=, cu_islessequalq)
CU_QUAD_COMPARISON(==, cu_isequalq)
CU_QUAD_COMPARISON(!=, !cu_isequalq)
CU_QUAD_COMPARISON(>=, cu_isgreaterequalq)
CU_QUAD_COMPARISON(>, cu_isgreaterq)

}  // namespace cu_fp

#endif
