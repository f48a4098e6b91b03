// What the files of the Python extension share.
#ifndef MPC_CUDA_PYTHON_CORE_H
#define MPC_CUDA_PYTHON_CORE_H

#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "mpc_cuda/cu_cgemm.h"
#include "mpc_cuda/cu_linalg.h"

// --- handle.c: the base of the package's Array.

extern PyObject *handle_type;
extern PyMethodDef handle_functions[];

PyObject *new_handle_type();

// nullptr, with an exception, if the object is no array.
cu_array *array_in(PyObject *object);

// Takes the array over, even if it fails.
PyObject *object_for(cu_array *array);

PyObject *tuple_of(const cu_i64 *numbers, int count);

// --- waiting.c

extern PyMethodDef waiting_functions[];

// A call of the library goes between these two, without the GIL. False means an exception.
void begin_call();
bool end_call(cu_array_status status);

#define CALL(call) (begin_call(), end_call(call))

// --- arguments.c

typedef struct {
  union {
    cu_array *array;
    cu_i64 integer;
    cu_dtype type;
    cu_shape shape;
    cu_cgemm_factor factor;
    cu_cgemm_layout layout;
    void *pointer;
  };
  void *list;  // of `count` items, for PyMem_Free
  Py_ssize_t count;
} argument;

// A letter for each argument; see there. False means an exception. Either way, drop them
// afterwards.
bool read_arguments(argument *arguments, const char *letters, PyObject *const *objects,
                    Py_ssize_t count);
void drop_arguments(argument *arguments, const char *letters);

// Defines a function of the module, whose body follows and has its arguments in `at`.
#define FUNCTION(name, letters)                                                                 \
  static PyObject *name##_body(const argument *at);                                             \
  static PyObject *name##_entry(PyObject *module, PyObject *const *objects, Py_ssize_t count) { \
    argument at[sizeof letters];                                                                \
    PyObject *const result =                                                                    \
        read_arguments(at, letters, objects, count) ? name##_body(at) : nullptr;                \
    (void)module;                                                                               \
    drop_arguments(at, letters);                                                                \
    return result;                                                                              \
  }                                                                                             \
  static PyObject *name##_body([[maybe_unused]] const argument *at)

#define ENTRY(name, ...) {#name, (PyCFunction)(void (*)())name##_entry, METH_FASTCALL, nullptr},

extern PyMethodDef dlpack_functions[];

#endif
