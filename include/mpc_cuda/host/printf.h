// GMP's and MPFR's printf families, for the host. One reader of formats serves both.
#ifndef MPC_CUDA_HOST_PRINTF_H
#define MPC_CUDA_HOST_PRINTF_H

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdint.h>

#include "../api/directive.h"

// Arguments by pointer, so that helpers can take them.
typedef struct {
  va_list list;
} cu_varargs;

// Appends what the C library makes of one of its own conversions; returns false if that fails.
CU_HOST bool cu_text_standard(cu_text *text, const cu_directive *d, const char *type, ...) {
  const cu_conversion c = d->conversion;
  char format[64];
  cu_text own = cu_text_in(format, sizeof format);
  cu_text_put(&own, '%');
  cu_text_put(&own, c.left ? '-' : '\0');
  cu_text_put(&own, c.zeros ? '0' : '\0');
  cu_text_put(&own, c.alternate ? '#' : '\0');
  cu_text_put(&own, d->grouped ? '\'' : '\0');
  cu_text_put(&own, c.plus);
  cu_text_exponent(&own, '\0', c.width, '\0', 0);
  if (c.precision >= 0) {
    cu_text_exponent(&own, '.', c.precision, '\0', 1);
  }
  cu_text_append(&own, type);
  cu_text_put(&own, c.letter);
  cu_text_finish(&own);
  va_list list;
  va_start(list, type);
  const int length = vsnprintf(NULL, 0, format, list);
  va_end(list);
  const size_t fitting = length < 0 ? 0 : cu_text_reserve(text, (size_t)length);
  if (fitting != 0) {
    va_start(list, type);
    (void)vsnprintf(text->characters + text->length, fitting + 1, format, list);
    va_end(list);
  }
  text->length += length < 0 ? 0 : (size_t)length;
  return length >= 0;
}

CU_HOST bool cu_convert_integer(cu_text *text, const cu_directive *d, cu_varargs *arguments) {
  switch (d->type[1] == 'l' ? 'q' : d->type[0]) {
    case 'Z':
      cu_text_integer(text, cu_mpz_view(va_arg(arguments->list, cu_mpz_srcptr)), d->conversion);
      return true;
    case 'N': {
      cu_mpz_t x;
      const cu_mp_limb_t *const limbs = va_arg(arguments->list, const cu_mp_limb_t *);
      cu_mpz_roinit_n(x, limbs, va_arg(arguments->list, cu_mp_size_t));
      cu_text_integer(text, cu_mpz_view(x), d->conversion);
      return true;
    }
    case 'l':
    case 'P':
      return cu_text_standard(text, d, "l", va_arg(arguments->list, long));
    case 'q':
    case 'L':
    case 'M':
    case 'j':
      return cu_text_standard(text, d, "ll", va_arg(arguments->list, long long));
    case 'z':  // NOLINT(bugprone-branch-clone): the check ignores va_arg's type
    case 't':
      return cu_text_standard(text, d, d->type, va_arg(arguments->list, size_t));
    case 'h':
    case '\0':
      return cu_text_standard(text, d, d->type, va_arg(arguments->list, int));
    default:
      return false;
  }
}

CU_HOST bool cu_convert_floating(cu_text *text, const cu_directive *d, cu_varargs *arguments) {
  if (d->type[0] == 'R') {
    const cu_mpfr_struct *const x = va_arg(arguments->list, cu_mpfr_srcptr);
    cu_text_real(text, cu_mpfr_view(x), x->prec, d->conversion);
    return true;
  }
  if (d->conversion.letter == 'b' || (d->type[0] != '\0' && !strchr("Ll", d->type[0]))) {
    return false;
  }
  return d->type[0] == 'L' ? cu_text_standard(text, d, "L", va_arg(arguments->list, long double))
                           : cu_text_standard(text, d, "", va_arg(arguments->list, double));
}

// %n
CU_HOST bool cu_store_length(const cu_directive *d, void *target, size_t length) {
  const char letter = (char)(d->type[1] == 'l' ? 'q' : d->type[1] == 'h' ? 'c' : d->type[0]);
  if (letter == 'Z') {
    cu_mpz_set_ui((cu_mpz_ptr)target, (unsigned long)length);
  } else if (letter == 'R') {
    cu_mpfr_set_uj((cu_mpfr_ptr)target, length, d->conversion.rnd);
  } else if (letter != 'N' && letter != 'Q') {
    const cu_u64 value = length;
    memcpy(target, &value,
           letter == '\0'                   ? sizeof(int)
           : letter == 'c'                  ? 1
           : letter == 'h'                  ? sizeof(short)
           : letter == 'l' || letter == 'P' ? sizeof(long)
                                            : sizeof value);
  }
  return letter != 'N' && letter != 'Q';
}

CU_HOST bool cu_convert_directive(cu_text *text, const char **format, cu_varargs *arguments) {
  cu_directive d;
  const bool short_enough = cu_read_directive(&d, format);
  const int width = d.starred_width ? va_arg(arguments->list, int) : 0;
  if (!short_enough ||
      !cu_fill_stars(&d, width, d.starred_precision ? va_arg(arguments->list, int) : 0)) {
    errno = EOVERFLOW;
    return false;
  }
  const char *const modes = "NZUDY";
  if (d.type[0] == 'R' && cu_skip_character(format, '*')) {
    d.conversion.rnd = cu_checked_rounding((cu_mpfr_rnd_t)va_arg(arguments->list, int));
  } else if (d.type[0] == 'R' && cu_is_one_of(**format, modes)) {
    d.conversion.rnd = (cu_mpfr_rnd_t)(strchr(modes, *(*format)++) - modes);
  }
  const char letter = d.conversion.letter = **format;
  *format += letter != '\0';
  if (cu_is_one_of(letter, "diouxX")) {
    return cu_convert_integer(text, &d, arguments);
  }
  // "%Ff" would be GMP's mpf_t.
  if (cu_is_one_of(letter, "aAbeEfFgG")) {
    const bool mpf = letter == 'F' && d.type[0] == '\0' && cu_is_one_of(**format, "aAeEfgG");
    return !mpf && cu_convert_floating(text, &d, arguments);
  }
  switch (letter) {
    case '%':
      cu_text_put(text, '%');
      return true;
    case 'c':  // NOLINT(bugprone-branch-clone): the check ignores va_arg's type
      return cu_text_standard(text, &d, d.type, va_arg(arguments->list, int));
    case 's':
    case 'p':
      return cu_text_standard(text, &d, d.type, va_arg(arguments->list, void *));
    case 'n':
      return cu_store_length(&d, va_arg(arguments->list, void *), text->length);
    default:
      return false;
  }
}

// Returns the length, or -1 with errno set: EINVAL for a conversion that is not known, EOVERFLOW
// for a length beyond an int.
CU_HOST int cu_text_format(cu_text *text, const char *format, va_list list) {
  cu_varargs arguments;
  va_copy(arguments.list, list);
  const int old_errno = errno;
  bool valid = true;
  while (valid && *format != '\0') {
    errno = EINVAL;
    if (cu_skip_character(&format, '%')) {
      valid = cu_convert_directive(text, &format, &arguments);
    } else {
      cu_text_put(text, *format++);
    }
  }
  va_end(arguments.list);
  errno = !valid ? errno : text->length > INT_MAX ? EOVERFLOW : old_errno;
  cu_text_finish(text);
  return valid && text->length <= INT_MAX ? (int)text->length : -1;
}

CU_HOST int cu_mpfr_vsnprintf(char *buffer, size_t room, const char *format, va_list list) {
  cu_text text = cu_text_in(buffer, room);
  return cu_text_format(&text, format, list);
}

CU_HOST int cu_mpfr_vsprintf(char *buffer, const char *format, va_list list) {
  return cu_mpfr_vsnprintf(buffer, ~(size_t)0, format, list);
}

// *string is NULL after an error.
CU_HOST int cu_mpfr_vasprintf(char **string, const char *format, va_list list) {
  cu_text text = cu_text_growing();
  const int length = cu_text_format(&text, format, list);
  *string = length < 0 ? NULL : text.characters;
  free(length < 0 ? text.characters : NULL);
  return length;
}

CU_HOST int cu_mpfr_vfprintf(FILE *file, const char *format, va_list list) {
  char *string;
  const int length = cu_mpfr_vasprintf(&string, format, list);
  const bool written = length >= 0 && fwrite(string, 1, (size_t)length, file) == (size_t)length;
  free(string);
  return written ? length : -1;
}

CU_HOST int cu_mpfr_vprintf(const char *format, va_list list) {
  return cu_mpfr_vfprintf(stdout, format, list);
}

// Defines cu_mpfr_<name>(parameters) from cu_mpfr_v<name>.
#define CU_VARIADIC(name, parameters, ...)                 \
  CU_HOST int cu_mpfr_##name parameters {                  \
    va_list list;                                          \
    va_start(list, format);                                \
    const int length = cu_mpfr_v##name(__VA_ARGS__, list); \
    va_end(list);                                          \
    return length;                                         \
  }

CU_VARIADIC(printf, (const char *format, ...), format)
CU_VARIADIC(fprintf, (FILE * file, const char *format, ...), file, format)
CU_VARIADIC(sprintf, (char *buffer, const char *format, ...), buffer, format)
CU_VARIADIC(snprintf, (char *buffer, size_t room, const char *format, ...), buffer, room, format)
CU_VARIADIC(asprintf, (char **string, const char *format, ...), string, format)

#define cu_gmp_printf cu_mpfr_printf
#define cu_gmp_fprintf cu_mpfr_fprintf
#define cu_gmp_sprintf cu_mpfr_sprintf
#define cu_gmp_snprintf cu_mpfr_snprintf
#define cu_gmp_asprintf cu_mpfr_asprintf
#define cu_gmp_vprintf cu_mpfr_vprintf
#define cu_gmp_vfprintf cu_mpfr_vfprintf
#define cu_gmp_vsprintf cu_mpfr_vsprintf
#define cu_gmp_vsnprintf cu_mpfr_vsnprintf
#define cu_gmp_vasprintf cu_mpfr_vasprintf

#endif
