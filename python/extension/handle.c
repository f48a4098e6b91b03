// The object that owns an array of the library. The package's Array derives from it.
#include "core.h"

typedef struct {
  PyObject base;
  cu_array *array;
} handle;

PyObject *handle_type;
static PyObject *array_type;

static const cu_array_layout *layout_in(PyObject *self) {
  return cu_array_layout_of(((handle *)self)->array);
}

cu_array *array_in(PyObject *object) {
  if (!PyObject_TypeCheck(object, (PyTypeObject *)handle_type)) {
    PyErr_Format(PyExc_TypeError, "an array is needed, not %R", Py_TYPE(object));
    return nullptr;
  }
  return ((handle *)object)->array;
}

PyObject *object_for(cu_array *array) {
  PyObject *const object = PyType_GenericAlloc((PyTypeObject *)array_type, 0);
  if (object) {
    ((handle *)object)->array = array;
  } else {
    cu_array_free(array);
  }
  return object;
}

static void deallocate(PyObject *self) {
  PyTypeObject *const type = Py_TYPE(self);
  cu_array_free(((handle *)self)->array);
  ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
  Py_DECREF(type);
}

PyObject *tuple_of(const cu_i64 *numbers, int count) {
  PyObject *tuple = PyTuple_New(count);
  for (int i = 0; i < count && tuple; i++) {
    PyObject *const number = PyLong_FromLongLong(numbers[i]);
    if (!number || PyTuple_SetItem(tuple, i, number) != 0) {
      Py_CLEAR(tuple);
    }
  }
  return tuple;
}

#define PROPERTIES(X)                                                                \
  X(shape, tuple_of(layout->shape.sizes, layout->shape.ndim))                        \
  X(ndim, PyLong_FromLong(layout->shape.ndim))                                       \
  X(size, PyLong_FromLongLong(cu_array_size(((handle *)self)->array)))               \
  X(_type, tuple_of((cu_i64[]){layout->type.kind, layout->type.prec}, 2))            \
  X(_gpu, PyLong_FromLong(cu_array_gpu_of(((handle *)self)->array)))                 \
  X(_memory, Py_BuildValue("NLLN", PyLong_FromVoidPtr(layout->data), layout->offset, \
                           layout->plane, tuple_of(layout->strides, layout->shape.ndim)))

#define GETTER(name, value)                                    \
  static PyObject *get_##name(PyObject *self, void *closure) { \
    const cu_array_layout *const layout = layout_in(self);     \
    (void)closure, (void)layout;                               \
    return value;                                              \
  }
#define PROPERTY(name, value) {#name, get_##name, nullptr, nullptr, nullptr},

PROPERTIES(GETTER)

PyObject *new_handle_type() {
  static PyGetSetDef properties[] = {PROPERTIES(PROPERTY){0}};
  PyType_Slot slots[] = {{Py_tp_dealloc, deallocate}, {Py_tp_getset, properties}, {0}};
  PyType_Spec spec = {"mpc_cuda._core.Handle", sizeof(handle), 0,
                      Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION,
                      slots};
  handle_type = PyType_FromSpec(&spec);
  array_type = handle_type;
  return handle_type;
}

FUNCTION(set_array_type, "o") {
  array_type = Py_NewRef(at[0].pointer);
  Py_RETURN_NONE;
}

PyMethodDef handle_functions[] = {ENTRY(set_array_type, ){0}};
