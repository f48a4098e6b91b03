// Arrays from and to host memory.
#include "../device/needs.h"
#include "launch.h"
#include "staging.h"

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
  s->elements = (cu_elements){cu_scope_ok(scope) ? malloc(bytes + 1) : nullptr, count};
  s->first_bad = count;
  CU_REQUIRE(scope, s->elements.data, CU_ARRAY_NO_MEMORY, "out of host memory for %zu bytes",
             bytes);
}

static void convert_all(cu_scope *scope, staging *s) {
  CU_TRY(scope,
         cu_cpu_each(s->elements.plane, 2 * (size_t)cu_words_for_value(s->type) * sizeof(cu_word),
                     convert_range, s));
}

cu_array_status cu_bring_in(cu_array **result, staging s, cu_shape shape) {
  cu_scope scope = cu_scope_begin();
  s.inward = true;
  s.type = cu_given_type(&scope, s.type);
  shape = cu_given_shape(&scope, shape);
  begin_staging(&scope, &s, cu_shape_size(&shape));
  convert_all(&scope, &s);
  if (cu_scope_ok(&scope) && s.first_bad != s.elements.plane) {
    scope.status = s.refuse(&s, &shape);
  }
  const cu_array a = upload(&scope, s.type, shape, s.elements.data);
  free(s.elements.data);
  return cu_scope_yield(&scope, result, &a);
}

void cu_take_out(cu_scope *scope, staging s, const cu_array *a) {
  s.type = a->layout.type;
  begin_staging(scope, &s, cu_array_size(a));
  cu_download(scope, s.elements.data, a, host_type(s.type));
  convert_all(scope, &s);
  free(s.elements.data);
}
