// Arrays from and to text.
#include "../device/needs.h"
#include "mpc_cuda/api/mpfr_text.h"
#include "staging.h"

static bool read_integer(cu_value value, const cu_numeral *numeral) {
  cu_limb limbs[CU_LIMBS_FOR(64)];
  cu_storage storage;
  cu_real x = cu_real_at(limbs, CU_LIMBS_FOR(64));
  const int ternary = cu_real_set_numeral(&x, numeral, cu_format_default(64, CU_MPFR_RNDN));
  cu_value_set(value, x, CU_MPFR_RNDN, CU_LOOPED);
  return ternary == 0 && cu_real_relates(cu_value_view(value, &storage), CU_EQUAL, x, CU_LOOPED);
}

static void read_part(cu_value part, const cu_numeral *numeral) {
  cu_storage storage;
  cu_real x = cu_value_place(part, &storage);
  const int ternary = cu_real_set_numeral(&x, numeral, cu_type_format(part.type, CU_MPFR_RNDN));
  cu_value_finish(part, x, ternary, CU_MPFR_RNDN);
}

static bool read_text(const staging *s, cu_i64 index, cu_value value) {
  const char *text = ((const char *const *)s->other)[index];
  if (!text) {
    return false;
  }
  const char *word = cu_skip_blanks(text);
  if (value.type.kind == CU_TYPE_BIT) {
    const char *const digit = cu_skip_word(&word, "true")    ? "1"
                              : cu_skip_word(&word, "false") ? "0"
                                                             : nullptr;
    text = digit && cu_scanned_all(word) ? digit : text;
  }
  cu_numeral parts[2] = {cu_scan_numeral(text, 0)};
  if (!cu_scanned_all(cu_type_is_complex(value.type) ? cu_scan_complex(parts, text, 0, true)
                                                     : parts[0].end)) {
    return false;
  }
  if (cu_type_is_integer(value.type)) {
    return read_integer(value, parts);
  }
  for (int i = 0; i < cu_type_parts(value.type); i++) {
    read_part(cu_value_part(value, i), &parts[i]);
  }
  return true;
}

static cu_array_status refuse_text(const staging *s, const cu_shape *shape) {
  const char *const text = ((const char *const *)s->other)[s->first_bad];
  cu_shape place = *shape;
  for (cu_i64 axis = shape->ndim - 1, rest = s->first_bad; axis >= 0;
       rest /= shape->sizes[axis--]) {
    place.sizes[axis] = rest % shape->sizes[axis];
  }
  cu_shape_name name = cu_name_of_shape(&place);
  if (shape->ndim < 2) {
    (void)snprintf(name.text, sizeof name.text, "%lld", s->first_bad);
  }
  return cu_refuse(CU_ARRAY_BAD_VALUE, "element %s, \"%.80s\", is no %s; write %s", name.text,
                   text ? text : "NULL", cu_name_of_type(s->type).text,
                   cu_type_is_integer(s->type)   ? "a whole number in the type's range"
                   : cu_type_is_complex(s->type) ? "one as 1.5, 1.5-2e3i or (1.5, -2e3)"
                                                 : "one as 1.5, -2e-9, 0x1.8p3, inf or nan");
}

cu_array_status cu_array_from_strings(cu_array **result, cu_dtype type, cu_shape shape,
                                      const char *const *texts) {
  return cu_bring_in(
      result, (staging){type, .convert = read_text, .refuse = refuse_text, .other = (void *)texts},
      shape);
}

cu_array_status cu_array_scalar(cu_array **result, cu_dtype type, const char *text) {
  return cu_array_from_strings(result, type, (cu_shape){0}, &text);
}

// Any decimal of three digits less than `enough` survives the way to the type and back, so if x
// came from one, the first try finds it.
static void write_few_digits(cu_text *text, cu_real x, int enough, cu_value spare) {
  const cu_text start = *text;
  for (int digits = cu_max(enough - 3, 1);; digits++) {
    cu_storage storage;
    *text = start;
    cu_text_real(text, x, 1, cu_conversion_of('g', digits));
    const cu_numeral written = cu_scan_numeral(cu_text_finish(text) + start.length, 10);
    read_part(spare, &written);
    if (digits == enough ||
        cu_real_relates(cu_value_view(spare, &storage), CU_EQUAL, x, CU_LOOPED)) {
      return;
    }
  }
}

static int enough_digits(cu_dtype type) {
  return (int)cu_mpfr_get_str_ndigits(10, cu_type_precision(type));
}

static bool write_text(const staging *s, cu_i64 index, cu_value value) {
  char **const texts = s->other;
  const bool complex = cu_type_is_complex(value.type);
  cu_text text = cu_text_in((char *)(texts + s->elements.plane) + (size_t)index * s->room, s->room);
  for (int i = 0; i < cu_type_parts(value.type); i++) {
    cu_storage storage;
    cu_text_put(&text, (char)(!complex ? '\0' : i == 0 ? '(' : ','));
    const cu_real x = cu_value_view(cu_value_part(value, i), &storage);
    if (s->digits == CU_DIGITS_FEW) {
      write_few_digits(
          &text, x, enough_digits(value.type),
          cu_value_at(value.words + cu_words_for_value(value.type), cu_type_part(value.type)));
    } else {
      cu_text_real(&text, x, 1,
                   s->digits > 0 ? cu_conversion_of('g', s->digits) : cu_conversion_of('a', -1));
    }
  }
  cu_text_put(&text, complex ? ')' : '\0');
  texts[index] = cu_text_finish(&text);
  return true;
}

cu_array_status cu_array_to_strings(char ***texts, const cu_array *a, int digits) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  const cu_dtype type = x.layout.type;
  CU_REQUIRE(&scope, texts, CU_ARRAY_BAD_VALUE, "the place for the result is NULL");
  CU_REQUIRE(&scope, digits >= CU_DIGITS_HEXADECIMAL && digits <= CU_MPFR_PREC_MAX,
             CU_ARRAY_PAST_LIMIT, "%d digits are out of range; use 0 to %d", digits,
             CU_MPFR_PREC_MAX);
  if (digits == 0 || (cu_type_is_integer(type) && digits != CU_DIGITS_HEXADECIMAL)) {
    digits = enough_digits(type);
  }
  // A sign, a prefix, a point, and an exponent or some leading zeros.
  const size_t room =
      (size_t)cu_type_parts(type) * ((size_t)(digits > 0 ? digits : enough_digits(type)) + 20);
  char **block = cu_scope_ok(&scope)
                     ? malloc((size_t)cu_array_size(&x) * (sizeof *block + room) + 1)
                     : nullptr;
  CU_REQUIRE(&scope, block, CU_ARRAY_NO_MEMORY, "out of host memory for %lld strings of %zu bytes",
             cu_array_size(&x), room);
  cu_take_out(&scope,
              (staging){.convert = write_text, .other = block, .digits = digits, .room = room}, &x);
  if (!cu_scope_ok(&scope)) {
    free(block);
    block = nullptr;
  }
  if (texts) {
    *texts = block;
  }
  return cu_scope_end(&scope);
}
