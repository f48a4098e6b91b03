// Python's objects as the library's arguments. Lists are tuples, which keep their items alive while
// the GIL is released. A reader leaves an exception if it fails.
#include "core.h"

static int read_int(PyObject *object) {
  const long long value = PyLong_AsLongLong(object);
  if (value != (int)value) {
    PyErr_Format(PyExc_ValueError, "%lld is out of range", value);
  }
  return (int)value;
}

static cu_dtype read_type(PyObject *object) {
  int kind = CU_TYPE_INFERRED;
  int prec = 0;
  if (object != Py_None) {
    PyArg_ParseTuple(object, "ii", &kind, &prec);
  }
  return cu_dtype_with((cu_type_kind)kind, prec);
}

// None is all axes.
static void read_shape(cu_shape *shape, PyObject *object) {
  const Py_ssize_t count = object == Py_None ? -1 : PyTuple_Size(object);
  if (count > CU_ARRAY_DIMS_MAX) {
    PyErr_Format(PyExc_ValueError, "%zd dimensions are beyond the limit of %d", count,
                 CU_ARRAY_DIMS_MAX);
  }
  shape->ndim = (int)count;
  for (int i = 0; i < count && !PyErr_Occurred(); i++) {
    shape->sizes[i] = PyLong_AsLongLong(PyTuple_GetItem(object, i));
  }
}

static void read_array(void *item, PyObject *object) { *(cu_array **)item = array_in(object); }

static void read_text(void *item, PyObject *object) {
  Py_ssize_t length = 0;
  const char *const text = *(const char **)item = PyUnicode_AsUTF8AndSize(object, &length);
  if (text && strlen(text) != (size_t)length) {
    PyErr_Format(PyExc_ValueError, "%.80R is no number: it holds a null character", object);
  }
}

static void read_index(void *item, PyObject *object) {
  cu_index *const index = item;
  Py_ssize_t ends[3];
  if (object == Py_None || object == Py_Ellipsis) {
    *index = object == Py_None ? cu_new_axis() : cu_ellipsis();
  } else if (PyObject_TypeCheck(object, (PyTypeObject *)handle_type)) {
    *index = cu_at_each(array_in(object));
  } else if (!PySlice_Check(object)) {
    *index = cu_at(PyNumber_AsSsize_t(object, PyExc_IndexError));
  } else if (PySlice_Unpack(object, &ends[0], &ends[1], &ends[2]) == 0) {
    *index =
        cu_slice(cu_max64(ends[0], CU_SLICE_END + 1), cu_max64(ends[1], CU_SLICE_END + 1), ends[2]);
  }
}

// (operation, mode, type, operands...)
static void read_step(void *item, PyObject *object) {
  cu_step *const step = memset(item, 0, sizeof *step);
  int *const at = step->operands;
  PyObject *type;
  if (PyArg_ParseTuple(object, "iiO|iiii", &step->operation, &step->rnd, &type, at, at + 1, at + 2,
                       at + 3)) {
    step->type = read_type(type);
  }
}

static void read_list(argument *a, PyObject *tuple, size_t size, void (*read)(void *, PyObject *)) {
  a->count = PyTuple_Size(tuple);
  if (a->count >= 0 && !(a->list = PyMem_Malloc((size_t)a->count * size))) {
    PyErr_NoMemory();
  }
  for (Py_ssize_t i = 0; i < a->count && !PyErr_Occurred(); i++) {
    read((char *)a->list + (size_t)i * size, PyTuple_GetItem(tuple, i));
  }
}

static void read_layout(cu_cgemm_layout *l, PyObject *object) {
  int flags[4] = {};
  PyArg_ParseTuple(object, "ppppLLL", flags, flags + 1, flags + 2, flags + 3, &l->leading,
                   &l->plane, &l->batch_stride);
  l->planar = flags[0];
  l->column_major = flags[1];
  l->conjugated = flags[2];
  l->shared = flags[3];
}

static void read_argument(argument *a, char letter, PyObject *object) {
  switch (letter) {
    case 'a':
    case 'n':  // or None
      a->array = letter == 'n' && object == Py_None ? nullptr : array_in(object);
      break;
    case 'i':
      a->integer = read_int(object);
      break;
    case 'l':
      a->integer = PyLong_AsLongLong(object);
      break;
    case 't':
      a->type = read_type(object);
      break;
    case 's':
      read_shape(&a->shape, object);
      break;
    case 'p':  // an address
      a->pointer = PyLong_AsVoidPtr(object);
      break;
    case 'c':  // a plan's capsule
      a->pointer = PyCapsule_GetPointer(object, nullptr);
      break;
    case 'z':
      a->factor = (cu_cgemm_factor){PyComplex_RealAsDouble(object), PyComplex_ImagAsDouble(object)};
      break;
    case 'm':
      read_layout(&a->layout, object);
      break;
    case 'A':
      read_list(a, object, sizeof(void *), read_array);
      break;
    case 'T':
      read_list(a, object, sizeof(char *), read_text);
      break;
    case 'I':
      read_list(a, object, sizeof(cu_index), read_index);
      break;
    case 'S':
      read_list(a, object, sizeof(cu_step), read_step);
      break;
    default:
      a->pointer = object;
  }
}

bool read_arguments(argument *arguments, const char *letters, PyObject *const *objects,
                    Py_ssize_t count) {
  if ((size_t)count != strlen(letters)) {
    PyErr_Format(PyExc_TypeError, "%zu arguments are needed, not %zd", strlen(letters), count);
  }
  for (int i = 0; letters[i] != '\0'; i++) {
    arguments[i].list = nullptr;
    if (!PyErr_Occurred()) {
      read_argument(&arguments[i], letters[i], objects[i]);
    }
  }
  return !PyErr_Occurred();
}

void drop_arguments(argument *arguments, const char *letters) {
  for (int i = 0; letters[i] != '\0'; i++) {
    PyMem_Free(arguments[i].list);
  }
}
