// cu_quad from and to text and the run-time numbers.
#ifndef MPC_CUDA_QUAD_TEXT_H
#define MPC_CUDA_QUAD_TEXT_H

#include "../api/directive.h"
#include "number.h"

CU_INLINE int cu_mpfr_set_quad(cu_mpfr_ptr r, cu_quad q, cu_mpfr_rnd_t rnd) {
  cu_quad_limbs storage;
  return cu_looped_set(r, cu_quad_view(&storage, q), rnd);
}

CU_INLINE cu_quad cu_mpfr_get_quad(cu_mpfr_srcptr x, cu_mpfr_rnd_t rnd) {
  return cu_quad_of_real(cu_mpfr_view(x), cu_checked_rounding(rnd), CU_LOOPED);
}

CU_OUTLINE cu_quad cu_quad_of_numeral(const cu_numeral *x, cu_mpfr_rnd_t rnd) {
  cu_quad_limbs storage;
  cu_real r = cu_quad_place(&storage);
  const int ternary = cu_real_set_numeral(&r, x, cu_quad_format(rnd));
  return cu_quad_of_rounded(r, ternary, rnd);
}

// As strtod, in the C locale.
CU_INLINE cu_quad cu_strtoflt128(const char *text, char **end) {
  const cu_numeral x = cu_scan_numeral(text, CU_BASE_OF_C);
  cu_set_end(end, x.end ? x.end : text);
  return cu_quad_of_numeral(&x, CU_MPFR_RNDN);
}

// `arguments` are the ints for the format's stars.
CU_OUTLINE int cu_quad_print(char *buffer, size_t room, const char *format, const int *arguments,
                             int count, cu_quad q) {
  cu_directive d;
  cu_quad_limbs storage;
  cu_text text = cu_text_in(buffer, room);
  const bool valid = cu_skip_character(&format, '%') && cu_read_directive(&d, &format) &&
                     d.type[0] == 'Q' && cu_is_one_of(*format, "aAeEfFgG") && format[1] == '\0' &&
                     count == d.starred_width + d.starred_precision &&
                     cu_fill_stars(&d, arguments[0], arguments[d.starred_width]);
  if (valid) {
    d.conversion.letter = *format;
    d.conversion.least_exp = CU_FLT128_MIN_EXP;
    cu_text_real(&text, cu_quad_view(&storage, q), CU_FLT128_MANT_DIG, d.conversion);
  }
  cu_text_finish(&text);
  return valid && text.length <= 0x7FFFFFFF ? (int)text.length : -1;
}

// The format is one conversion such as "%+.30Qe", with nothing around it. Returns the length of the
// whole text, or -1 for any other format.
#ifdef __cplusplus
CU_INLINE int cu_quadmath_snprintf(char *buffer, size_t room, const char *format, cu_quad q) {
  const int none[2] = {0, 0};
  return cu_quad_print(buffer, room, format, none, 0, q);
}

CU_INLINE int cu_quadmath_snprintf(char *buffer, size_t room, const char *format, int star,
                                   cu_quad q) {
  const int stars[2] = {star, 0};
  return cu_quad_print(buffer, room, format, stars, 1, q);
}

CU_INLINE int cu_quadmath_snprintf(char *buffer, size_t room, const char *format, int width,
                                   int precision, cu_quad q) {
  const int stars[2] = {width, precision};
  return cu_quad_print(buffer, room, format, stars, 2, q);
}
#else
#include <stdarg.h>

CU_HOST int cu_quadmath_snprintf(char *buffer, size_t room, const char *format, ...) {
  int stars[2] = {0, 0};
  int count = 0;
  va_list list;
  va_start(list, format);
  for (const char *c = strchr(format, '*'); c && count < 2; c = strchr(c + 1, '*')) {
    stars[count++] = va_arg(list, int);
  }
  const int length = cu_quad_print(buffer, room, format, stars, count, va_arg(list, cu_quad));
  va_end(list);
  return length;
}
#endif

#if defined(__SIZEOF_FLOAT128__) && !defined(__CUDACC_RTC__)

// The compiler's own type, where it has one. Nothing else depends on it.
__extension__ typedef __float128 cu_host_float128;

CU_HOST cu_quad cu_quad_from_float128(cu_host_float128 value) {
  cu_u64 halves[2];
  memcpy(halves, &value, sizeof value);
  return cu_quad_from_bits(halves[1], halves[0]);
}

CU_HOST cu_host_float128 cu_quad_to_float128(cu_quad q) {
  cu_host_float128 value;
  memcpy(&value, &q, sizeof value);
  return value;
}

CU_HOST int cu_mpfr_set_float128(cu_mpfr_ptr r, cu_host_float128 value, cu_mpfr_rnd_t rnd) {
  return cu_mpfr_set_quad(r, cu_quad_from_float128(value), rnd);
}

CU_HOST cu_host_float128 cu_mpfr_get_float128(cu_mpfr_srcptr x, cu_mpfr_rnd_t rnd) {
  return cu_quad_to_float128(cu_mpfr_get_quad(x, rnd));
}

#endif

#endif
