// Reads a conversion in a printf format.
#ifndef MPC_CUDA_API_DIRECTIVE_H
#define MPC_CUDA_API_DIRECTIVE_H

#include "format.h"

// A conversion as it was written: its flags, width and precision, and its type, such as "ll" or
// "R".
typedef struct {
  cu_conversion conversion;
  char type[3];
  bool grouped, starred_width, starred_precision;
} cu_directive;

CU_INLINE bool cu_is_one_of(char c, const char *choices) {
  while (*choices != '\0' && *choices != c) {
    choices++;
  }
  return *choices != '\0';
}

CU_INLINE bool cu_skip_character(const char **format, char c) {
  const bool found = **format == c;
  *format += found;
  return found;
}

// Returns false if the number is beyond an int.
CU_INLINE bool cu_read_field_size(int *size, bool *starred, const char **format) {
  cu_i64 value = 0;
  *starred = cu_skip_character(format, '*');
  for (; !*starred && cu_digit_value(**format, 10) >= 0; ++*format) {
    value = cu_min64(10 * value + (**format - '0'), 1LL << 31);
  }
  *size = (int)(value % (1LL << 31));
  return value == *size;
}

// Reads from just after the '%' to just after the type. Returns false if a size is beyond an int.
CU_OUTLINE bool cu_read_directive(cu_directive *d, const char **format) {
  const cu_directive plain = {cu_conversion_of('\0', -1), "", false, false, false};
  cu_conversion *const c = &d->conversion;
  for (*d = plain; cu_is_one_of(**format, "-0#+ '"); ++*format) {
    c->left |= **format == '-';
    c->zeros |= **format == '0';
    c->alternate |= **format == '#';
    d->grouped |= **format == '\'';
    c->plus = (char)(cu_is_one_of(**format, c->plus == '\0' ? "+ " : "+") ? **format : c->plus);
  }
  bool valid = cu_read_field_size(&c->width, &d->starred_width, format);
  if (cu_skip_character(format, '.')) {
    valid &= cu_read_field_size(&c->precision, &d->starred_precision, format);
  }
  if (cu_is_one_of(**format, "hljztqLPRZMNQ")) {
    d->type[0] = *(*format)++;
    if (cu_is_one_of(d->type[0], "hl") && cu_skip_character(format, d->type[0])) {
      d->type[1] = d->type[0];
    }
  }
  return valid;
}

// Puts the arguments in the place of the stars, where there are any. Returns false as above.
CU_INLINE bool cu_fill_stars(cu_directive *d, int width, int precision) {
  cu_conversion *const c = &d->conversion;
  const cu_u64 magnitude = cu_magnitude_of(d->starred_width ? width : c->width);
  c->left |= d->starred_width && width < 0;
  c->width = (int)(magnitude % (1ULL << 31));
  c->precision = d->starred_precision ? precision : c->precision;
  return magnitude >> 31 == 0;
}

#endif
