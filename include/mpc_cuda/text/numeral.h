// MPFR's syntax for a real number: finds its parts, and converts nothing.
#ifndef MPC_CUDA_TEXT_NUMERAL_H
#define MPC_CUDA_TEXT_NUMERAL_H

#include "../integer/radix.h"
#include "../real/number.h"

// In place of a base: C's syntax, which is that of base 0 without "0b" and '@'.
#define CU_BASE_OF_C (-1)

// Unless `kind` says otherwise, (-1)^negative 0.digits base^exp 2^twos. The first and the last of
// the `count` digits are not zero.
typedef struct {
  const char *end;  // NULL if there is no number
  cu_limb kind;     // CU_LIMB_HALF for a regular one
  bool negative;
  cu_digit_reader digits;
  cu_i64 count, exp, twos;
} cu_numeral;

// Moves past a lower-case word, if the text starts with it in either case.
CU_INLINE bool cu_skip_word(const char **text, const char *word) {
  int length = 0;
  while (word[length] != '\0' && cu_lower_case((*text)[length]) == word[length]) {
    length++;
  }
  *text += word[length] == '\0' ? length : 0;
  return word[length] == '\0';
}

CU_INLINE bool cu_skip_sign(const char **text) {
  const bool negative = **text == '-';
  *text += negative || **text == '+';
  return negative;
}

// The end of a NaN's "(letters, digits and underscores)", if there is one.
CU_INLINE const char *cu_skip_payload(const char *text) {
  const char *c = text + (*text == '(');
  while (*text == '(' && (cu_digit_value(*c, CU_BASE_MAX) >= 0 || *c == '_')) {
    c++;
  }
  return *text == '(' && *c == ')' ? c + 1 : text;
}

CU_INLINE bool cu_starts_significand(const char *text, int base) {
  return cu_digit_value(text[*text == '.'], base) >= 0;
}

// Reads an exponent from just after its mark; returns false if there is none. One that is beyond
// every range, even after any digits that fit in memory, is cut short.
CU_INLINE bool cu_scan_exponent(const char **text, cu_i64 *exponent) {
  const bool negative = cu_skip_sign(text);
  const char *const start = *text;
  cu_i64 value = 0;
  for (; cu_digit_value(**text, 10) >= 0; ++*text) {
    value = cu_min64(10 * value + (**text - '0'), 1LL << 56);
  }
  *exponent = negative ? -value : value;
  return *text != start;
}

CU_INLINE void cu_scan_significand(cu_numeral *x, const char *c) {
  bool fraction = false;
  cu_i64 seen = 0;
  for (; cu_digit_value(*c, x->digits.base) >= 0 || (*c == '.' && !fraction); c++) {
    if (*c == '.') {
      fraction = true;
    } else if (seen == 0 && *c == '0') {
      x->exp -= fraction;
    } else {
      x->digits.next = seen++ == 0 ? c : x->digits.next;
      x->count = *c != '0' ? seen : x->count;
      x->exp += !fraction;
    }
  }
  x->kind = x->count != 0 ? CU_LIMB_HALF : CU_KIND_ZERO;
  x->end = c;
}

// The longest number at the start of the text, after blanks. A base of 0 is found from the prefix.
CU_OUTLINE cu_numeral cu_scan_numeral(const char *text, int base) {
  const char *c = cu_skip_blanks(text);
  cu_numeral x = {NULL, CU_KIND_ZERO, cu_skip_sign(&c), {NULL, base, false}, 0, 0, 0};
  const bool extended = base != CU_BASE_OF_C;
  const bool bare_words = base <= 16;
  base = extended ? base : 0;
  if ((extended && cu_skip_word(&c, "@nan@")) || (bare_words && cu_skip_word(&c, "nan"))) {
    x.kind = CU_KIND_NAN;
    x.end = cu_skip_payload(c);
    return x;
  }
  if ((extended && cu_skip_word(&c, "@inf@")) ||
      (bare_words && (cu_skip_word(&c, "infinity") || cu_skip_word(&c, "inf")))) {
    x.kind = CU_KIND_INF;
    x.end = c;
    return x;
  }
  const int mark = *c == '0' ? cu_lower_case(c[1]) : 0;
  const int named = mark == 'x' ? 16 : mark == 'b' && extended ? 2 : -1;
  if (named > 0 && (base == 0 || base == named) && cu_starts_significand(c + 2, named)) {
    base = named;
    c += 2;
  }
  x.digits.base = base = base == 0 ? 10 : base;
  if (!cu_starts_significand(c, base)) {
    x.negative = false;
    return x;
  }
  cu_scan_significand(&x, c);
  const int letter = cu_lower_case(*x.end);
  const bool binary = letter == 'p' && (base == 2 || base == 16);
  cu_i64 exponent;
  c = x.end + (letter != '\0');
  if ((binary || (letter == '@' && extended) || (letter == 'e' && base <= 10)) &&
      cu_scan_exponent(&c, &exponent)) {
    *(binary ? &x.twos : &x.exp) += exponent;
    x.end = c;
  }
  return x;
}

#endif
