// Arrays from and to host memory: buffers, text, and cu_mpfr_t and cu_mpc_t.
#include "../device/needs.h"
#include "launch.h"
#include "mpc_cuda/api/mpfr_text.h"
#include "parts.h"

static cu_dtype host_type(cu_dtype type) {
  return type.kind == CU_TYPE_BIT ? cu_dtype_of(CU_TYPE_UINT8) : type;
}

size_t cu_array_host_bytes(cu_dtype type, cu_i64 count) {
  return cu_check_type(&type) == CU_ARRAY_OK && count > 0 ? cu_storage_bytes(host_type(type), count)
                                                          : 0;
}

static void require_pointer(cu_scope *scope, const void *pointer, cu_i64 count) {
  CU_REQUIRE(scope, pointer || count == 0, CU_ARRAY_BAD_VALUE, "the host's elements are NULL");
}

static cu_array upload(cu_scope *scope, cu_dtype type, cu_shape shape, const void *buffer) {
  const cu_array a = cu_new(scope, host_type(type), shape);
  require_pointer(scope, buffer, cu_array_size(&a));
  CU_TRY(scope, scope->device->copy(scope->device, a.layout.data, buffer,
                                    cu_storage_bytes(a.layout.type, cu_array_size(&a))));
  return type.kind == CU_TYPE_BIT ? cu_converted(scope, &a, type, CU_MPFR_RNDN) : a;
}

void cu_download(cu_scope *scope, void *buffer, const cu_array *a, cu_dtype type) {
  const cu_i64 count = cu_array_size(a);
  cu_array packed = cu_positions(a->layout.shape);
  packed.layout.type = type;
  packed.layout.data = a->layout.data;
  require_pointer(scope, buffer, count);
  if (!cu_are_same_elements(a, &packed) || !a->buffer) {
    packed = cu_converted(scope, a, type, CU_MPFR_RNDN);
  }
  CU_TRY(scope, scope->device->copy(scope->device, buffer, packed.layout.data,
                                    cu_storage_bytes(type, count)));
}

cu_i64 cu_read_integer(cu_scope *scope, const cu_array *a) {
  cu_i64 value = 0;
  cu_download(scope, &value, a, cu_dtype_of(CU_TYPE_INT64));
  return cu_scope_ok(scope) ? value : 0;
}

cu_array_status cu_array_from_host(cu_array **result, cu_dtype type, cu_shape shape,
                                   const void *buffer) {
  cu_scope scope = cu_scope_begin();
  const cu_array a = upload(&scope, cu_given_type(&scope, type), shape, buffer);
  return cu_scope_yield(&scope, result, &a);
}

cu_array_status cu_array_to_host(void *buffer, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  cu_download(&scope, buffer, &x, host_type(x.layout.type));
  return cu_scope_end(&scope);
}

// A host buffer whose elements are converted one by one, from or to `other`.
typedef struct staging {
  cu_dtype type;
  cu_elements elements;
  bool inward;
  // Returns false if `other` has nothing valid there.
  bool (*convert)(const struct staging *, cu_i64 index, cu_value value);
  void *other;
  int digits;
  size_t room;
  cu_i64 first_bad;
} staging;

static void convert_range(void *context, cu_i64 first, cu_i64 end, void *scratch) {
  staging *const s = context;
  const cu_value value = cu_value_at(scratch, s->type);
  const cu_value stored = cu_value_at(scratch, host_type(s->type));
  for (cu_i64 i = first; i < end; i++) {
    if (!s->inward) {
      cu_value_load(stored, s->elements, i, CU_LOOPED);
    }
    if (!s->convert(s, i, value)) {
#pragma omp critical(mpc_cuda_first_bad)
      s->first_bad = cu_min64(s->first_bad, i);
      return;
    }
    if (s->inward) {
      cu_value_store(s->elements, i, stored, CU_LOOPED);
    }
  }
}

static void begin_staging(cu_scope *scope, staging *s, cu_i64 count) {
  const size_t bytes = cu_storage_bytes(host_type(s->type), count);
  require_pointer(scope, s->other, count);
  s->elements = (cu_elements){cu_scope_ok(scope) ? malloc(bytes + 1) : NULL, count};
  s->first_bad = count;
  CU_REQUIRE(scope, s->elements.data, CU_ARRAY_NO_MEMORY, "out of host memory for %zu bytes",
             bytes);
}

static void convert_all(cu_scope *scope, staging *s) {
  CU_TRY(scope,
         cu_cpu_each(s->elements.plane, (size_t)cu_words_for_value(s->type) * sizeof(cu_word),
                     convert_range, s));
}

static cu_array_status bring_in(cu_array **result, staging s, cu_shape shape) {
  cu_scope scope = cu_scope_begin();
  s.inward = true;
  s.type = cu_given_type(&scope, s.type);
  shape = cu_given_shape(&scope, shape);
  begin_staging(&scope, &s, cu_shape_size(&shape));
  convert_all(&scope, &s);
  // Only text can be invalid.
  if (cu_scope_ok(&scope) && s.first_bad != s.elements.plane) {
    const char *const text = ((const char *const *)s.other)[s.first_bad];
    scope.status =
        cu_refuse(CU_ARRAY_BAD_VALUE, "element %lld, \"%.80s\", is no %s; write %s", s.first_bad,
                  text ? text : "NULL", cu_name_of_type(s.type).text,
                  cu_type_is_integer(s.type)   ? "a whole number in the type's range"
                  : cu_type_is_complex(s.type) ? "one as 1.5, 1.5-2e3i or (1.5, -2e3)"
                                               : "one as 1.5, -2e-9, 0x1.8p3, inf or nan");
  }
  const cu_array a = upload(&scope, s.type, shape, s.elements.data);
  free(s.elements.data);
  return cu_scope_yield(&scope, result, &a);
}

static void take_out(cu_scope *scope, staging s, const cu_array *a) {
  s.type = a->layout.type;
  begin_staging(scope, &s, cu_array_size(a));
  cu_download(scope, s.elements.data, a, host_type(s.type));
  convert_all(scope, &s);
  free(s.elements.data);
}

static bool read_integer(cu_value value, const cu_numeral *numeral) {
  cu_limb limbs[CU_LIMBS_FOR(64)];
  cu_storage storage;
  cu_real x = cu_real_at(limbs, CU_LIMBS_FOR(64));
  const int ternary = cu_real_set_numeral(&x, numeral, cu_format_default(64, CU_MPFR_RNDN));
  cu_value_set(value, x, CU_MPFR_RNDN, CU_LOOPED);
  return ternary == 0 && cu_real_relates(cu_value_view(value, &storage), CU_EQUAL, x, CU_LOOPED);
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
                                                             : NULL;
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
    cu_storage storage;
    cu_real x = cu_value_place(cu_value_part(value, i), &storage);
    const int ternary =
        cu_real_set_numeral(&x, &parts[i], cu_type_format(value.type, CU_MPFR_RNDN));
    cu_value_finish(cu_value_part(value, i), x, ternary, CU_MPFR_RNDN);
  }
  return true;
}

cu_array_status cu_array_from_strings(cu_array **result, cu_dtype type, cu_shape shape,
                                      const char *const *texts) {
  return bring_in(result, (staging){type, .convert = read_text, .other = (void *)texts}, shape);
}

cu_array_status cu_array_scalar(cu_array **result, cu_dtype type, const char *text) {
  return cu_array_from_strings(result, type, (cu_shape){0}, &text);
}

static bool write_text(const staging *s, cu_i64 index, cu_value value) {
  char **const texts = s->other;
  const bool complex = cu_type_is_complex(value.type);
  cu_text text = cu_text_in((char *)(texts + s->elements.plane) + (size_t)index * s->room, s->room);
  for (int i = 0; i < cu_type_parts(value.type); i++) {
    cu_storage storage;
    cu_text_put(&text, (char)(!complex ? '\0' : i == 0 ? '(' : ','));
    cu_text_real(&text, cu_value_view(cu_value_part(value, i), &storage), 1,
                 cu_conversion_of('g', s->digits));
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
  CU_REQUIRE(&scope, digits >= 0 && digits <= CU_MPFR_PREC_MAX, CU_ARRAY_PAST_LIMIT,
             "%d digits are out of range; use 0 to %d", digits, CU_MPFR_PREC_MAX);
  digits = digits != 0 && !cu_type_is_integer(type)
               ? digits
               : (int)cu_mpfr_get_str_ndigits(10, cu_type_precision(type));
  // A sign, a point, and an exponent or some leading zeros.
  const size_t room = (size_t)cu_type_parts(type) * ((size_t)digits + 16);
  char **block =
      cu_scope_ok(&scope) ? malloc((size_t)cu_array_size(&x) * (sizeof *block + room) + 1) : NULL;
  CU_REQUIRE(&scope, block, CU_ARRAY_NO_MEMORY, "out of host memory for %lld strings of %zu bytes",
             cu_array_size(&x), room);
  take_out(&scope, (staging){.convert = write_text, .other = block, .digits = digits, .room = room},
           &x);
  if (!cu_scope_ok(&scope)) {
    free(block);
    block = NULL;
  }
  if (texts) {
    *texts = block;
  }
  return cu_scope_end(&scope);
}

// `room` is the parts in each of the caller's numbers. Part 1 of a real one is zero.
static bool read_number(const staging *s, cu_i64 index, cu_value value) {
  const cu_mpfr_struct *const parts = (const cu_mpfr_struct *)s->other + (size_t)index * s->room;
  for (int i = 0; i < cu_type_parts(value.type); i++) {
    cu_value_set(cu_value_part(value, i),
                 (size_t)i < s->room ? cu_mpfr_view(parts + i) : cu_real_zero(false), CU_MPFR_RNDN,
                 CU_LOOPED);
  }
  return true;
}

static bool write_number(const staging *s, cu_i64 index, cu_value value) {
  cu_mpfr_struct *const parts = (cu_mpfr_struct *)s->other + (size_t)index * s->room;
  cu_storage storage[2];
  const cu_complex z = cu_value_view_complex(value, storage);
  for (size_t i = 0; i < s->room; i++) {
    cu_real part = cu_mpfr_view(parts + i);
    cu_real_set(&part, i == 0 ? z.re : z.im, cu_format_default(parts[i].prec, CU_MPFR_RNDN),
                CU_LOOPED);
    parts[i].head = cu_real_head(part);
  }
  return true;
}

cu_array_status cu_array_from_mpfr(cu_array **result, cu_dtype type, cu_shape shape,
                                   const cu_mpfr_struct *numbers) {
  return bring_in(
      result, (staging){type, .convert = read_number, .other = (void *)numbers, .room = 1}, shape);
}

cu_array_status cu_array_from_mpc(cu_array **result, cu_dtype type, cu_shape shape,
                                  const cu_mpc_struct *numbers) {
  if (!cu_type_is_complex(type)) {
    cu_scope scope = {.status =
                          cu_refuse(CU_ARRAY_BAD_TYPE, "complex numbers need a complex type")};
    return cu_scope_yield(&scope, result, NULL);
  }
  return bring_in(
      result, (staging){type, .convert = read_number, .other = (void *)numbers, .room = 2}, shape);
}

static cu_array_status to_numbers(void *numbers, const cu_array *a, int parts) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  CU_REQUIRE(&scope, cu_type_parts(x.layout.type) <= parts, CU_ARRAY_BAD_TYPE,
             "%s does not fit in real numbers; take the real part first",
             cu_name_of_type(x.layout.type).text);
  take_out(&scope, (staging){.convert = write_number, .other = numbers, .room = (size_t)parts}, &x);
  return cu_scope_end(&scope);
}

cu_array_status cu_array_to_mpfr(cu_mpfr_struct *numbers, const cu_array *a) {
  return to_numbers(numbers, a, 1);
}
cu_array_status cu_array_to_mpc(cu_mpc_struct *numbers, const cu_array *a) {
  return to_numbers(numbers, a, 2);
}
