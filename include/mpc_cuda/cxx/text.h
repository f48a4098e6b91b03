// The C++ number types from and to text, on host and device.
#ifndef MPC_CUDA_CXX_TEXT_H
#define MPC_CUDA_CXX_TEXT_H

#include "../quad/text.h"
#include "apply.h"

namespace cu_fp {
namespace detail {

CU_INLINE const char *characters_of(const char *text) { return text; }

#if defined(__NVCC__)
#pragma nv_exec_check_disable
#endif
template <class Text> CU_METHOD auto characters_of(const Text &text) -> decltype(text.c_str()) {
  return text.c_str();
}

template <class Type> CU_HOST_DEVICE const Type &any_value();
template <class Text> using if_text = decltype(detail::characters_of(any_value<Text>()));

template <class Result, class Type>
using if_number = typename only_if<traits<Type>::width != 0, Result>::type;

// Finds the parts of a number of this type; returns where it ends, or NULL.
template <class Type> CU_METHOD const char *scan(cu_numeral *parts, const char *text) {
  return is_complex<Type> ? cu_scan_complex(parts, text, 0, true)
                          : (*parts = cu_scan_numeral(text, 0)).end;
}

template <class Type> CU_METHOD Type from_numerals(const cu_numeral *parts, cu_mpfr_rnd_t rnd) {
  if constexpr (is_complex<Type>) {
    using part = decltype(Type::re);
    return {from_numerals<part>(parts, rnd), from_numerals<part>(parts + 1, rnd)};
  } else if constexpr (are_quad<Type>) {
    return cu_quad_of_numeral(parts, cu_checked_rounding(rnd));
  } else {
    return set_looped<Type>(rnd, nullptr, [&](cu_real *r, cu_format format) {
      return cu_real_set_numeral(r, parts, format);
    });
  }
}

template <class Type, class Text> CU_METHOD Type parse_or_fail(const Text &source) {
  const char *const text = characters_of(source);
  cu_numeral parts[2];
  const char *const end = scan<Type>(parts, text);
  if (!cu_scanned_all(end)) {
    cu_fail_on_text(
        "mpc_cuda: there is no number at character %lld of \"%.80s\"; write one as 1.5, "
        "-2e-9, 0x1.8p3, inf or nan, and a complex one as (1.5, -2)\n",
        cu_skip_blanks(end ? end : text) - text + 1, text);
  }
  return from_numerals<Type>(parts, CU_MPFR_RNDN);
}

// By value: only the copy has its address taken.
template <class Type> CU_METHOD void write(cu_text *text, Type x, cu_conversion conversion) {
  if constexpr (is_complex<Type>) {
    cu_text_put(text, '(');
    write(text, x.re, conversion);
    cu_text_put(text, ',');
    write(text, x.im, conversion);
    cu_text_put(text, ')');
  } else {
    conversion.least_exp = are_quad<Type> ? CU_FLT128_MIN_EXP : CU_MPFR_EMIN_DEFAULT;
    cu_text_real(text, holder<Type, CU_LOOPED>().view(x), Type::precision, conversion);
  }
}

}  // namespace detail

// Sets x and returns true if the text is one number, with or without blanks around it.
template <class Type, class Text, class = detail::if_text<Text>>
CU_METHOD detail::if_number<bool, Type> cu_parse(Type &x, const Text &text,
                                                 cu_mpfr_rnd_t rnd = CU_MPFR_RNDN) {
  cu_numeral parts[2];
  const bool valid = cu_scanned_all(detail::scan<Type>(parts, detail::characters_of(text)));
  if (valid) {
    x = detail::from_numerals<Type>(parts, rnd);
  }
  return valid;
}

// Like snprintf with %g: to `digits` significant digits or, for 0, enough to read x back.
template <class Type>
CU_METHOD detail::if_number<size_t, Type> cu_to_chars(char *buffer, size_t room, const Type &x,
                                                      int digits = 0) {
  cu_text text = cu_text_in(buffer, room);
  detail::write(&text, x,
                digits > 0 ? cu_conversion_of('g', digits) : cu_conversion_exact(Type::precision));
  cu_text_finish(&text);
  return static_cast<int>(text.length);
}

// Prints the label, x and a line end, on host or device.
template <class Type>
CU_METHOD detail::if_number<void, Type> cu_print(const char *label, const Type &x) {
  cu_text text = cu_text_growing();
  detail::write(&text, x, cu_conversion_exact(Type::precision));
  cu_print_line(label, &text);
}

}  // namespace cu_fp

#endif
