// Arrays from and to cu_mpfr_t and cu_mpc_t.
#include "staging.h"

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
  return cu_bring_in(
      result, (staging){type, .convert = read_number, .other = (void *)numbers, .room = 1}, shape);
}

cu_array_status cu_array_from_mpc(cu_array **result, cu_dtype type, cu_shape shape,
                                  const cu_mpc_struct *numbers) {
  if (!cu_type_is_complex(type)) {
    cu_scope scope = {.status =
                          cu_refuse(CU_ARRAY_BAD_TYPE, "complex numbers need a complex type")};
    return cu_scope_yield(&scope, result, nullptr);
  }
  return cu_bring_in(
      result, (staging){type, .convert = read_number, .other = (void *)numbers, .room = 2}, shape);
}

static cu_array_status to_numbers(void *numbers, const cu_array *a, int parts) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  CU_REQUIRE(&scope, cu_type_parts(x.layout.type) <= parts, CU_ARRAY_BAD_TYPE,
             "%s does not fit in real numbers; take the real part first",
             cu_name_of_type(x.layout.type).text);
  cu_take_out(&scope, (staging){.convert = write_number, .other = numbers, .room = (size_t)parts},
              &x);
  return cu_scope_end(&scope);
}

cu_array_status cu_array_to_mpfr(cu_mpfr_struct *numbers, const cu_array *a) {
  return to_numbers(numbers, a, 1);
}
cu_array_status cu_array_to_mpc(cu_mpc_struct *numbers, const cu_array *a) {
  return to_numbers(numbers, a, 2);
}
