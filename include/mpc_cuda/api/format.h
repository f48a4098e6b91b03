// Numbers as text, in the forms of printf and of MPFR's and MPC's own functions.
#ifndef MPC_CUDA_API_FORMAT_H
#define MPC_CUDA_API_FORMAT_H

#include "digits.h"

// Text being written. Characters past the room are only counted, unless the text grows.
typedef struct {
  char *characters;
  size_t room, length;
  bool grows;
} cu_text;

CU_INLINE cu_text cu_text_in(char *characters, size_t room) {
  const cu_text text = {characters, room, 0, false};
  return text;
}

// On the heap, for `free` to release.
CU_INLINE cu_text cu_text_growing(void) {
  const cu_text text = {NULL, 0, 0, true};
  return text;
}

// Makes room for `count` more characters and a final zero, if the text grows. Returns how many fit.
CU_OUTLINE size_t cu_text_reserve(cu_text *text, size_t count) {
  if (text->grows && text->length + count >= text->room) {
    text->room = 2 * text->length + count + 32;
    char *const larger = cu_allocate_string(text->room);
    if (text->characters) {
      memcpy(larger, text->characters, text->length);
      free(text->characters);
    }
    text->characters = larger;
  }
  const size_t left = text->length < text->room ? text->room - text->length - 1 : 0;
  return count < left ? count : left;
}

CU_OUTLINE void cu_text_repeat(cu_text *text, char c, cu_i64 count) {
  const size_t wanted = (size_t)cu_max64(count, 0);
  for (size_t i = cu_text_reserve(text, wanted); i > 0; i--) {
    text->characters[text->length + i - 1] = c;
  }
  text->length += wanted;
}

// Adds nothing for a zero.
CU_INLINE void cu_text_put(cu_text *text, char c) { cu_text_repeat(text, c, c != '\0'); }

CU_OUTLINE void cu_text_append(cu_text *text, const char *string) {
  for (; *string; string++) {
    cu_text_put(text, *string);
  }
}

CU_INLINE char *cu_text_finish(cu_text *text) {
  cu_text_reserve(text, 0);
  if (text->room != 0) {
    text->characters[text->length < text->room ? text->length : text->room - 1] = '\0';
  }
  return text->characters;
}

// The digits at indices from `first` up to `end`, which may lie outside those that are not zero.
CU_OUTLINE void cu_text_digits(cu_text *text, const cu_digits *d, cu_i64 first, cu_i64 end,
                               int base) {
  const cu_i64 start = cu_min64(cu_max64(first, 0), end);
  const cu_i64 count = cu_max64(cu_min64(end, d->count) - start, 0);
  cu_text_repeat(text, '0', start - first);
  for (size_t i = cu_text_reserve(text, (size_t)count); i > 0; i--) {
    text->characters[text->length + i - 1] =
        cu_digit_character(cu_digits_values(d)[(size_t)start + i - 1], base);
  }
  text->length += (size_t)count;
  cu_text_repeat(text, '0', end - cu_max64(first, start + count));
}

// A mark and a decimal exponent of at least `width` digits. `plus` is the sign of a positive one.
CU_OUTLINE void cu_text_exponent(cu_text *text, char mark, cu_i64 exponent, char plus, int width) {
  char reversed[20];
  int count = 0;
  for (cu_u64 rest = cu_magnitude_of(exponent); rest != 0 || count < width; rest /= 10) {
    reversed[count++] = (char)('0' + rest % 10);
  }
  cu_text_put(text, mark);
  cu_text_put(text, (char)(exponent < 0 ? '-' : plus));
  while (count > 0) {
    cu_text_put(text, reversed[--count]);
  }
}

// One conversion of printf. `precision` is negative if none was given, and `plus` is '+', ' ' or 0.
typedef struct {
  char letter, plus;
  bool left, zeros, alternate;
  int width, precision;
  // 0 for MPFR's forms. For C's, the least exponent of a normal number: %a then starts with the
  // digit 1, or 0 below that, and %e has six places unless told otherwise.
  int least_exp;
  cu_mpfr_rnd_t rnd;
} cu_conversion;

CU_INLINE cu_conversion cu_conversion_of(char letter, int precision) {
  const cu_conversion c = {letter, '\0', false, false, false, 0, precision, 0, CU_MPFR_RNDN};
  return c;
}

CU_INLINE bool cu_conversion_is_upper(cu_conversion c) { return c.letter < 'a'; }

// Starts a field whose body will have `length` characters; returns the blanks that follow the body.
CU_OUTLINE cu_i64 cu_text_field(cu_text *text, cu_conversion c, bool negative, const char *prefix,
                                cu_i64 length) {
  const char sign = (char)(negative ? '-' : c.plus);
  const cu_i64 padding = c.width - length - (sign != '\0') -
                         (prefix[0] == '\0'   ? 0
                          : prefix[1] == '\0' ? 1
                                              : 2);
  cu_text_repeat(text, ' ', c.left || c.zeros ? 0 : padding);
  cu_text_put(text, sign);
  cu_text_append(text, prefix);
  cu_text_repeat(text, '0', !c.left && c.zeros ? padding : 0);
  return c.left ? padding : 0;
}

// How digits are shown: the first `whole` of them, a point, `places` more, and perhaps an exponent.
typedef struct {
  cu_i64 whole, places, exponent;
  bool point;
  char mark, plus;
  int exponent_width, base;
} cu_layout;

CU_OUTLINE void cu_text_layout(cu_text *text, const cu_digits *d, const cu_layout *shown) {
  cu_text_digits(text, d, shown->whole > 0 ? 0 : -1, cu_max64(shown->whole, 0), shown->base);
  cu_text_put(text, shown->point || shown->places > 0 ? '.' : '\0');
  cu_text_digits(text, d, shown->whole, shown->whole + shown->places, shown->base);
  if (shown->mark != '\0') {
    cu_text_exponent(text, shown->mark, shown->exponent, shown->plus, shown->exponent_width);
  }
}

// Finds the digits for %e, %f or %g.
CU_INLINE void cu_lay_out_decimal(cu_layout *shown, cu_digits *d, cu_real x, int prec,
                                  cu_conversion c) {
  const int letter = cu_lower_case(c.letter);
  const cu_i64 precision = c.precision >= 0 ? c.precision
                           : letter == 'e' && c.least_exp == 0
                               ? (cu_i64)cu_mpfr_get_str_ndigits(10, prec) - 1
                               : 6;
  const cu_i64 count = letter == 'e' ? precision + 1 : cu_max64(precision, 1);
  letter == 'f' ? cu_digits_fixed(d, x, 10, precision, c.rnd)
                : cu_digits_significant(d, x, 10, count, c.rnd);
  const bool fixed = letter == 'f' || (letter == 'g' && d->exp > -4 && d->exp <= count);
  shown->whole = fixed ? d->exp : 1;
  shown->places =
      letter != 'g' ? precision : cu_max64((c.alternate ? count : d->count) - shown->whole, 0);
  shown->mark = (char)(fixed ? '\0' : cu_conversion_is_upper(c) ? 'E' : 'e');
  shown->exponent = d->exp - 1;
  shown->exponent_width = 2;
}

// Finds the digits for %a or %b.
CU_INLINE void cu_lay_out_binary(cu_layout *shown, cu_digits *d, cu_real x, cu_conversion c) {
  const int each = c.letter == 'b' ? 1 : 4;
  const cu_i64 places = c.precision >= 0 ? c.precision : x.size * CU_LIMB_BITS;
  cu_i64 scale;
  if (c.least_exp != 0) {
    scale = cu_real_is_zero(x) ? 0 : cu_max64(x.exp, c.least_exp) - 1;
    cu_digits_fixed(d, cu_real_scaled(x, -scale), 16, places, c.rnd);
    shown->whole = d->count == 0 ? 1 : d->exp;
  } else {
    scale = !cu_real_is_zero(x) && c.precision == 0 ? x.exp - each : 0;
    cu_digits_significant(d, cu_real_scaled(x, -scale), 1 << each, places + 1, c.rnd);
    scale += each * (d->exp - 1);
  }
  shown->base = cu_conversion_is_upper(c) ? -16 : 16;
  shown->places = c.precision >= 0 ? c.precision : cu_max64(d->count - shown->whole, 0);
  shown->mark = cu_conversion_is_upper(c) ? 'P' : 'p';
  shown->exponent = scale;
}

// x, which has `prec` bits, as printf's %a, %b, %e, %f or %g would write it.
CU_OUTLINE void cu_text_real(cu_text *text, cu_real x, int prec, cu_conversion c) {
  const bool upper = cu_conversion_is_upper(c);
  if (!cu_real_is_finite(x)) {
    c.zeros = false;
    const cu_i64 after = cu_text_field(text, c, x.negative, "", 3);
    cu_text_append(text, cu_real_is_nan(x) ? (upper ? "NAN" : "nan") : (upper ? "INF" : "inf"));
    cu_text_repeat(text, ' ', after);
    return;
  }
  const int letter = cu_lower_case(c.letter);
  cu_layout shown = {1, 0, 0, c.alternate, '\0', '+', 1, 10};
  cu_digits d;
  letter <= 'b' ? cu_lay_out_binary(&shown, &d, x, c) : cu_lay_out_decimal(&shown, &d, x, prec, c);
  cu_text counted = cu_text_in(NULL, 0);
  cu_text_layout(&counted, &d, &shown);
  const cu_i64 after = cu_text_field(text, c, x.negative,
                                     letter != 'a' ? ""
                                     : upper       ? "0X"
                                                   : "0x",
                                     (cu_i64)counted.length);
  cu_text_layout(text, &d, &shown);
  cu_text_repeat(text, ' ', after);
  cu_digits_clear(&d);
}

// a as printf's %d, %o, %x or %X would write it, but with a sign in every base.
CU_OUTLINE void cu_text_integer(cu_text *text, cu_int a, cu_conversion c) {
  const int base = c.letter == 'o' ? 8 : cu_lower_case(c.letter) == 'x' ? 16 : 10;
  cu_digits d;
  cu_mpz_scratch(d.holder, cu_digit_count(cu_int_bits(a), base) / 8 + 1);
  d.count = a.size == 0 && c.precision == 0 ? 0 : cu_int_digits(cu_digits_values(&d), a, base);
  const int length = cu_max(d.count, c.precision);
  const char *const prefix = base == 8 ? "0" : c.letter == 'x' ? "0x" : c.letter == 'X' ? "0X" : "";
  const cu_i64 after =
      cu_text_field(text, c, a.negative, c.alternate && a.size != 0 ? prefix : "", length);
  cu_text_digits(text, &d, d.count - length, d.count, c.letter == 'X' ? -base : base);
  cu_text_repeat(text, ' ', after);
  cu_digits_clear(&d);
}

#endif
