// cu_fcomplex<PB>: a complex number with two parts of PB bits, and its arithmetic. Operands mix as
// they do for cu_freal; a real operand has no imaginary part, as in MPC's _fr functions.
#ifndef MPC_CUDA_CXX_FCOMPLEX_H
#define MPC_CUDA_CXX_FCOMPLEX_H

#include "freal.h"

namespace cu_fp {

template <int Bits> struct cu_fcomplex : accessors::found<cu_fcomplex<Bits>> {
  static constexpr int precision = Bits;
  using value_type = cu_freal<Bits>;

  cu_freal<Bits> re, im;

  cu_fcomplex() = default;
  CU_METHOD cu_fcomplex(const cu_freal<Bits> &real, const cu_freal<Bits> &imag = {})
      : re(real), im(imag) {}

  template <class Type,
            typename detail::only_if<detail::sort_of<Type> <= detail::floating_sort, int>::type = 0>
  CU_METHOD cu_fcomplex(Type real) : re(real), im() {}

  template <int From, typename detail::only_if<(From < Bits), int>::type = 0>
  CU_METHOD cu_fcomplex(const cu_fcomplex<From> &z) : re(z.re), im(z.im) {}

  template <int From, typename detail::only_if<(From > Bits), long>::type = 0>
  CU_METHOD explicit cu_fcomplex(const cu_fcomplex<From> &z) : re(z.re), im(z.im) {}

  // From "re", "(re, im)", "(re im)" or "re+imi"; stops with a message if the text is none of them.
  template <class Text, class = detail::if_text<Text>>
  CU_METHOD explicit cu_fcomplex(const Text &text)
      : cu_fcomplex(detail::parse_or_fail<cu_fcomplex>(text)) {}

  template <class Type, typename detail::only_if<detail::is_complex<Type> && detail::are_quad<Type>,
                                                 long>::type = 0>
  CU_METHOD cu_fcomplex(Type z) : re(z.re), im(z.im) {}

  CU_METHOD explicit operator cu_cquad() const { return {re.to_quad(), im.to_quad()}; }

  CU_METHOD static cu_fcomplex from_mpc(cu_mpc_srcptr z) {
    return {cu_freal<Bits>::from_mpfr(z->re), cu_freal<Bits>::from_mpfr(z->im)};
  }

  CU_METHOD int to_mpc(cu_mpc_ptr r, cu_mpc_rnd_t rnd = CU_MPC_RNDNN) const {
    return cu_complex_ternary(re.to_mpfr(r->re, CU_MPC_RND_RE(rnd)),
                              im.to_mpfr(r->im, CU_MPC_RND_IM(rnd)));
  }

  CU_METHOD const cu_freal<Bits> &real() const { return re; }
  CU_METHOD const cu_freal<Bits> &imag() const { return im; }
  CU_METHOD double real_d() const { return re.to_double(); }
  CU_METHOD double imag_d() const { return im.to_double(); }

  template <class Type> CU_METHOD cu_fcomplex &operator+=(const Type &b);
  template <class Type> CU_METHOD cu_fcomplex &operator-=(const Type &b);
  template <class Type> CU_METHOD cu_fcomplex &operator*=(const Type &b);
  template <class Type> CU_METHOD cu_fcomplex &operator/=(const Type &b);
};

namespace detail {

template <class Type> CU_METHOD const auto &real_part(const Type &x) {
  if constexpr (is_complex<Type>) {
    return x.re;
  } else {
    return x;
  }
}

// A real operand's is the integer 0, which has no sign and so leaves a sum's alone.
template <class Type> CU_METHOD decltype(auto) imag_part(const Type &x) {
  if constexpr (is_complex<Type>) {
    return (x.im);
  } else {
    return 0;
  }
}

// The rounding modes and ternary values of an operation that treats each part alone.
struct parts {
  cu_mpfr_rnd_t re_rnd, im_rnd;
  int re = 0, im = 0;

  CU_METHOD explicit parts(cu_mpc_rnd_t rnd)
      : re_rnd(CU_MPC_RND_RE(rnd)), im_rnd(CU_MPC_RND_IM(rnd)) {}

  template <class Result> CU_METHOD Result report(const Result &z, int *ternary) const {
    if (ternary) {
      *ternary = cu_complex_ternary(re, im);
    }
    return z;
  }
};

}  // namespace detail

#define CU_COMPLEX_ROUNDING cu_mpc_rnd_t rnd = CU_MPC_RNDNN, int *ternary = nullptr

template <int To, int From>
CU_METHOD cu_fcomplex<To> cu_convert(const cu_fcomplex<From> &a, CU_COMPLEX_ROUNDING) {
  detail::parts p(rnd);
  return p.report(
      cu_fcomplex<To>(cu_convert<To>(a.re, p.re_rnd, &p.re), cu_convert<To>(a.im, p.im_rnd, &p.im)),
      ternary);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_cadd(const Ta &a, const Tb &b, CU_COMPLEX_ROUNDING) {
  using namespace detail;
  parts p(rnd);
  return p.report(Result(cu_fadd<Result::precision>(real_part(a), real_part(b), p.re_rnd, &p.re),
                         cu_fadd<Result::precision>(imag_part(a), imag_part(b), p.im_rnd, &p.im)),
                  ternary);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_csub(const Ta &a, const Tb &b, CU_COMPLEX_ROUNDING) {
  using namespace detail;
  parts p(rnd);
  return p.report(Result(cu_fsub<Result::precision>(real_part(a), real_part(b), p.re_rnd, &p.re),
                         cu_fsub<Result::precision>(imag_part(a), imag_part(b), p.im_rnd, &p.im)),
                  ternary);
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_cmul(const Ta &a, const Tb &b, CU_COMPLEX_ROUNDING) {
  if constexpr (detail::is_complex<Ta> && detail::is_complex<Tb>) {
    return CU_APPLY(cu_complex_mul, CU_COMPLEX_MUL_SCRATCH, Result, a, b);
  } else if constexpr (detail::is_complex<Tb>) {
    return cu_cmul<Bits>(b, a, rnd, ternary);
  } else {
    detail::parts p(rnd);
    return p.report(Result(cu_fmul<Result::precision>(a.re, b, p.re_rnd, &p.re),
                           cu_fmul<Result::precision>(a.im, b, p.im_rnd, &p.im)),
                    ternary);
  }
}

template <int Bits = 0, class Ta, class Tb, class Result = detail::complex_result<Bits, Ta, Tb>>
CU_METHOD Result cu_cdiv(const Ta &a, const Tb &b, CU_COMPLEX_ROUNDING) {
  if constexpr (detail::is_complex<Ta> && detail::is_complex<Tb>) {
    return CU_APPLY(cu_complex_div, CU_COMPLEX_DIV_SCRATCH, Result, a, b);
  } else if constexpr (detail::is_complex<Tb>) {
    return CU_APPLY(cu_complex_real_div, CU_COMPLEX_DIV_SCRATCH, Result, a, b);
  } else {
    detail::parts p(rnd);
    return p.report(Result(cu_fdiv<Result::precision>(a.re, b, p.re_rnd, &p.re),
                           cu_fdiv<Result::precision>(a.im, b, p.im_rnd, &p.im)),
                    ternary);
  }
}

template <int Bits = 0, int Ta, class Result = detail::complex_result<Bits, cu_fcomplex<Ta>>>
CU_METHOD Result cu_csqr(const cu_fcomplex<Ta> &a, CU_COMPLEX_ROUNDING) {
  return CU_APPLY(cu_complex_sqr, CU_COMPLEX_MUL_SCRATCH, Result, a);
}

// a * b + c, each part rounded once.
template <
    int Bits = 0, int Ta, int Tb, int Tc,
    class Result = detail::complex_result<Bits, cu_fcomplex<Ta>, cu_fcomplex<Tb>, cu_fcomplex<Tc>>>
CU_METHOD Result cu_cfma(const cu_fcomplex<Ta> &a, const cu_fcomplex<Tb> &b,
                         const cu_fcomplex<Tc> &c, CU_COMPLEX_ROUNDING) {
  return CU_APPLY(cu_complex_fma, CU_COMPLEX_MUL_SCRATCH, Result, a, b, c);
}

// |a|^2.
template <int Bits = 0, int Ta, class Result = detail::real_result<Bits, cu_freal<Ta>>>
CU_METHOD Result cu_norm(const cu_fcomplex<Ta> &a, CU_ROUNDING) {
  return CU_APPLY(cu_complex_norm, CU_COMPLEX_MUL_SCRATCH, Result, a);
}

template <int Bits> CU_METHOD cu_fcomplex<Bits> cu_conj(const cu_fcomplex<Bits> &a) {
  return {a.re, -a.im};
}
template <int Bits> CU_METHOD cu_fcomplex<Bits> cu_neg(const cu_fcomplex<Bits> &a) {
  return {-a.re, -a.im};
}
template <int Bits> CU_METHOD cu_fcomplex<Bits> operator+(const cu_fcomplex<Bits> &a) { return a; }
template <int Bits> CU_METHOD cu_fcomplex<Bits> operator-(const cu_fcomplex<Bits> &a) {
  return cu_neg(a);
}

#define CU_COMPLEX_OPERATOR(symbol, function)                                              \
  template <class Ta, class Tb>                                                            \
  CU_METHOD detail::if_complex<detail::complex_result<0, Ta, Tb>, Ta, Tb> operator symbol( \
      const Ta &a, const Tb &b) {                                                          \
    return function(a, b);                                                                 \
  }                                                                                        \
  template <int Bits>                                                                      \
  template <class Type>                                                                    \
  CU_METHOD cu_fcomplex<Bits> &cu_fcomplex<Bits>::operator symbol## = (const Type &b) {    \
    return *this = function<Bits>(*this, b);                                               \
  }

CU_COMPLEX_OPERATOR(+, cu_cadd)
CU_COMPLEX_OPERATOR(-, cu_csub)
CU_COMPLEX_OPERATOR(*, cu_cmul)
CU_COMPLEX_OPERATOR(/, cu_cdiv)

template <class Ta, class Tb>
CU_METHOD detail::if_complex<bool, Ta, Tb> operator==(const Ta &a, const Tb &b) {
  return detail::relates(detail::real_part(a), CU_EQUAL, detail::real_part(b)) &&
         detail::relates(detail::imag_part(a), CU_EQUAL, detail::imag_part(b));
}

template <class Ta, class Tb>
CU_METHOD detail::if_complex<bool, Ta, Tb> operator!=(const Ta &a, const Tb &b) {
  return !(a == b);
}

}  // namespace cu_fp

#endif
