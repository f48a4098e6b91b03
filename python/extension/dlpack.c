// DLPack's capsules. The structs are its binary interface.
#include "core.h"

enum { ON_CPU = 1, ON_CUDA = 2, READ_ONLY = 1 };

typedef struct {
  void *data;
  int device_type, device_id, ndim;
  unsigned char code, bits;
  unsigned short lanes;
  cu_i64 *shape, *strides;
  cu_u64 byte_offset;
} tensor;

typedef struct {
  tensor tensor;
  void *context;
  void (*deleter)(void *self);
} managed;

typedef struct {
  unsigned major, minor;
  void *context;
  void (*deleter)(void *self);
  cu_u64 flags;
  tensor tensor;
} versioned;

// A view of the array keeps its memory, and holds the shape and the strides.
typedef struct {
  union {
    managed plain;
    versioned with_version;
  };
  cu_array *view;
} exported;

static void delete_exported(void *self) {
  cu_array_free(((exported *)self)->view);
  free(self);
}

// A consumer renames the capsule, and then deletes the tensor itself.
static void destroy_capsule(PyObject *capsule) {
  const char *const name = PyCapsule_GetName(capsule);
  if (strncmp(name, "used", 4) != 0) {
    delete_exported(PyCapsule_GetPointer(capsule, name));
  }
}

// The array, its type's code and bits, and whether the consumer knows versions.
FUNCTION(to_dlpack, "aiii") {
  exported *const e = calloc(1, sizeof *e);
  if (!e || !CALL(cu_array_get(&e->view, at[0].array, nullptr, 0))) {
    free(e);
    return e ? nullptr : PyErr_NoMemory();
  }
  cu_array_layout *const l = (cu_array_layout *)cu_array_layout_of(e->view);
  const int gpu = cu_array_gpu_of(e->view);
  const tensor t = {l->data ? (char *)l->data + l->offset * at[2].integer / 8 : nullptr,
                    gpu < 0 ? ON_CPU : ON_CUDA,
                    cu_max(gpu, 0),
                    l->shape.ndim,
                    (unsigned char)at[1].integer,
                    (unsigned char)at[2].integer,
                    1,
                    l->shape.sizes,
                    l->strides,
                    0};
  cu_u64 flags = 0;
  for (int i = 0; i < t.ndim; i++) {
    flags |= t.strides[i] == 0 && t.shape[i] > 1 ? READ_ONLY : 0;
  }
  if (at[3].integer) {
    e->with_version = (versioned){1, 0, nullptr, delete_exported, flags, t};
  } else {
    e->plain = (managed){t, nullptr, delete_exported};
  }
  PyObject *const capsule =
      PyCapsule_New(e, at[3].integer ? "dltensor_versioned" : "dltensor", destroy_capsule);
  if (!capsule) {
    delete_exported(e);
  }
  return capsule;
}

static managed *read_capsule(cu_array_layout *layout, PyObject *capsule) {
  managed *const m = PyCapsule_GetPointer(capsule, "dltensor");
  if (m && (m->tensor.ndim > CU_ARRAY_DIMS_MAX || m->tensor.lanes != 1)) {
    PyErr_SetString(PyExc_BufferError,
                    "the tensor has too many dimensions, or vectors for elements");
    return nullptr;
  }
  if (m) {
    const tensor *const t = &m->tensor;
    *layout = (cu_array_layout){.shape = {t->ndim},
                                .data = t->data ? (char *)t->data + t->byte_offset : nullptr};
    for (cu_i64 i = t->ndim - 1, dense = 1; i >= 0; dense *= t->shape[i--]) {
      layout->shape.sizes[i] = t->shape[i];
      layout->strides[i] = t->strides ? t->strides[i] : dense;
    }
  }
  return m;
}

// The type's code and bits, the address, the shape and the strides.
FUNCTION(describe_dlpack, "o") {
  cu_array_layout l;
  const managed *const m = read_capsule(&l, at[0].pointer);
  return m ? Py_BuildValue("iiNNN", m->tensor.code, m->tensor.bits, PyLong_FromVoidPtr(l.data),
                           tuple_of(l.shape.sizes, l.shape.ndim), tuple_of(l.strides, l.shape.ndim))
           : nullptr;
}

FUNCTION(from_dlpack, "ot") {
  cu_array_layout layout;
  cu_array *result;
  managed *const m = read_capsule(&layout, at[0].pointer);
  layout.type = at[1].type;
  if (!m || !CALL(cu_array_adopt(&result, &layout, m->deleter, m))) {
    return nullptr;
  }
  PyCapsule_SetName(at[0].pointer, "used_dltensor");
  return object_for(result);
}

PyMethodDef dlpack_functions[] = {ENTRY(to_dlpack, ) ENTRY(describe_dlpack, )
                                      ENTRY(from_dlpack, ){0}};
