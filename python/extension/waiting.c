// What Python does while the library works: other threads, signals, progress, and then errors.
#include "core.h"

// Taking the GIL back more often would slow a call down beside a busy thread.
static constexpr int NANOSECONDS_BETWEEN_CHECKS = 50000000;

static thread_local PyThreadState *saved;
static thread_local cu_i64 next_check;
static PyObject *singular_error;

static bool interrupted() {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  const cu_i64 now = time.tv_sec * 1000000000LL + time.tv_nsec;
  if (now < next_check) {
    return false;
  }
  const bool first = next_check == 0;
  next_check = now + NANOSECONDS_BETWEEN_CHECKS;
  if (first) {
    return false;
  }
  PyEval_RestoreThread(saved);
  const bool raised = PyErr_CheckSignals() != 0;
  saved = PyEval_SaveThread();
  return raised;
}

static bool report(void *function, double share) {
  PyEval_RestoreThread(saved);
  PyObject *const answer = PyObject_CallFunction(function, "d", share);
  Py_XDECREF(answer);
  saved = PyEval_SaveThread();
  return !answer;
}

void begin_call() {
  cu_array_set_interrupt(interrupted);
  next_check = 0;
  saved = PyEval_SaveThread();
}

bool end_call(cu_array_status status) {
  PyEval_RestoreThread(saved);
  if (status != CU_ARRAY_OK && !PyErr_Occurred()) {
    PyObject *const errors[] = {
        [CU_ARRAY_BAD_SHAPE] = PyExc_ValueError,      [CU_ARRAY_BAD_INDEX] = PyExc_IndexError,
        [CU_ARRAY_BAD_TYPE] = PyExc_TypeError,        [CU_ARRAY_BAD_VALUE] = PyExc_ValueError,
        [CU_ARRAY_PAST_LIMIT] = PyExc_ValueError,     [CU_ARRAY_NO_MEMORY] = PyExc_MemoryError,
        [CU_ARRAY_DEVICE_ERROR] = PyExc_RuntimeError, [CU_ARRAY_SINGULAR] = singular_error,
        [CU_ARRAY_CANCELLED] = PyExc_RuntimeError};
    PyErr_Format(errors[status], "%s", cu_array_message());
  }
  return status == CU_ARRAY_OK;
}

// The caller keeps the function alive.
FUNCTION(set_progress, "o") {
  cu_array_set_progress(at[0].pointer == Py_None ? nullptr : report, at[0].pointer);
  Py_RETURN_NONE;
}

FUNCTION(set_singular_error, "o") {
  singular_error = Py_NewRef(at[0].pointer);
  Py_RETURN_NONE;
}

PyMethodDef waiting_functions[] = {ENTRY(set_progress, ) ENTRY(set_singular_error, ){0}};
