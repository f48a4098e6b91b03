// The C++ number types on streams, where they behave as double and std::complex do. Only <iosfwd>
// is included, so a program that uses no stream compiles none.
#ifndef MPC_CUDA_CXX_STREAM_H
#define MPC_CUDA_CXX_STREAM_H

#include <iosfwd>

#include "text.h"

namespace cu_fp {
namespace detail {

// Frees the text even if a stream throws.
struct owned_text {
  cu_text text = cu_text_growing();

  owned_text() = default;
  owned_text(const owned_text &) = delete;
  owned_text &operator=(const owned_text &) = delete;
  ~owned_text() { free(text.characters); }
};

template <class Stream> cu_conversion conversion_for(const Stream &stream) {
  const auto has = [&](auto flag) { return (stream.flags() & flag) == flag; };
  const bool hexadecimal = has(Stream::floatfield);
  const int style = hexadecimal ? 0 : has(Stream::scientific) ? 1 : has(Stream::fixed) ? 2 : 3;
  const auto precision = stream.precision() < 0 ? 6 : cu_min64(stream.precision(), 0x7FFFFFFF);
  cu_conversion c = cu_conversion_of((has(Stream::uppercase) ? "AEFG" : "aefg")[style],
                                     hexadecimal ? -1 : static_cast<int>(precision));
  c.plus = has(Stream::showpos) ? '+' : '\0';
  c.alternate = has(Stream::showpoint);
  return c;
}

// Whether c can go on from `last` in a real number.
inline bool continues_numeral(char last, char c) {
  const bool after_mark = last == '\0' || strchr("eEpP@", last) != nullptr;
  return cu_digit_value(c, CU_BASE_MAX) >= 0 || c == '.' || c == '@' ||
         (after_mark && (c == '+' || c == '-'));
}

}  // namespace detail

template <class Char, class Traits, class Type>
detail::if_number<std::basic_ostream<Char, Traits> &, Type> operator<<(
    std::basic_ostream<Char, Traits> &out, const Type &x) {
  detail::owned_text shown;
  detail::write(&shown.text, x, detail::conversion_for(out));
  const char *text = cu_text_finish(&shown.text);
  if ((out.flags() & out.adjustfield) == out.internal && (*text == '-' || *text == '+')) {
    const auto width = out.width(0);
    out << *text++;
    out.width(width > 0 ? width - 1 : 0);
  }
  return out << text;
}

// Text that is no number sets failbit, and leaves x as it was.
template <class Char, class Traits, class Type>
detail::if_number<std::basic_istream<Char, Traits> &, Type> operator>>(
    std::basic_istream<Char, Traits> &in, Type &x) {
  if (!typename std::basic_istream<Char, Traits>::sentry(in)) {
    return in;
  }
  const auto next = [&] {
    const auto c = in.peek();
    return Traits::eq_int_type(c, Traits::eof()) ? '\0' : in.narrow(Traits::to_char_type(c), '\0');
  };
  detail::owned_text taken;
  const bool pair = detail::is_complex<Type> && next() == '(';
  for (char last = '\0'; last != ')';) {
    const char c = next();
    if (c == '\0' || (!pair && !detail::continues_numeral(last, c))) {
      break;
    }
    in.get();
    cu_text_put(&taken.text, last = c);
  }
  if (!cu_parse(x, cu_text_finish(&taken.text))) {
    in.setstate(in.failbit);
  }
  return in;
}

}  // namespace cu_fp

#endif
