// The library's functions, one for one. _core.pyi has their signatures.
#include "core.h"

#define A(i) at[i].array
#define I(i) (int)at[i].integer
#define L(i) at[i].integer
#define T(i) at[i].type
#define S(i) at[i].shape
#define P(i) at[i].pointer
#define LIST(i) at[i].list, (int)at[i].count

// clang-format off

// X(name, letters, the arguments after the result)
#define MAKERS(X) \
  X(zeros, "ts", T(0), S(1)) \
  X(full, "tsa", T(0), S(1), A(2)) \
  X(eye, "tlll", T(0), L(1), L(2), L(3)) \
  X(arange, "taaa", T(0), A(1), A(2), A(3)) \
  X(linspace, "taali", T(0), A(1), A(2), L(3), I(4)) \
  X(uniform, "tsl", T(0), S(1), (cu_u64)L(2)) \
  X(normal, "tsl", T(0), S(1), (cu_u64)L(2)) \
  X(from_host, "tsp", T(0), S(1), P(2)) \
  X(from_strings, "tsT", T(0), S(1), at[2].list) \
  X(reshape, "as", A(0), S(1)) \
  X(transpose, "as", A(0), S(1)) \
  X(diagonal, "alii", A(0), L(1), I(2), I(3)) \
  X(broadcast, "as", A(0), S(1)) \
  X(real, "a", A(0)) \
  X(imag, "a", A(0)) \
  X(get, "aI", A(0), LIST(1)) \
  X(nonzero, "a", A(0)) \
  X(concatenate, "Ai", LIST(0), I(1)) \
  X(evaluate, "AS", LIST(0), LIST(1)) \
  X(binary, "iaai", I(0), A(1), A(2), I(3)) \
  X(convert, "ati", A(0), T(1), I(2)) \
  X(reduce, "iasi", I(0), A(1), S(2), I(3)) \
  X(cumsum, "aii", A(0), I(1), I(2)) \
  X(sort, "ai", A(0), I(1)) \
  X(argsort, "ai", A(0), I(1)) \
  X(matmul, "aai", A(0), A(1), I(2)) \
  X(norm, "ias", I(0), A(1), S(2)) \
  X(cholesky, "a", A(0)) \
  X(solve, "aa", A(0), A(1)) \
  X(solve_triangular, "iaa", I(0), A(1), A(2)) \
  X(least_squares, "aa", A(0), A(1)) \
  X(inverse, "a", A(0)) \
  X(determinant, "a", A(0))

// X(name, letters, call)
#define PROCEDURES(X) \
  X(synchronize, "", cu_array_synchronize()) \
  X(use_gpu, "i", cu_array_use_gpu(I(0))) \
  X(to_host, "pa", cu_array_to_host(P(0), A(1))) \
  X(set, "aIa", cu_array_set(A(0), LIST(1), A(2))) \
  X(evaluate_into, "aAS", cu_array_evaluate_into(A(0), LIST(1), LIST(2))) \
  X(gemm, "anaani", cu_array_gemm(A(0), A(1), A(2), A(3), A(4), I(5))) \
  X(axpy, "aaai", cu_array_axpy(A(0), A(1), A(2), I(3))) \
  X(set_workspace, "l", (cu_array_set_workspace((size_t)L(0)), CU_ARRAY_OK)) \
  X(cgemm_prepare, "cppp", cu_cgemm_prepare(P(0), P(1), P(2), P(3))) \
  X(cgemm_run, "cpzppzp", cu_cgemm_run(P(0), P(1), at[2].factor, P(3), P(4), at[5].factor, P(6))) \
  X(pack_bits, "ppilp", cu_cgemm_pack_bits(P(0), P(1), I(2), L(3), P(4))) \
  X(unpack_bits, "piplp", cu_cgemm_unpack_bits(P(0), I(1), P(2), L(3), P(4)))

// clang-format on

#define MAKER(name, letters, ...)                                                      \
  FUNCTION(name, letters) {                                                            \
    cu_array *result = nullptr;                                                        \
    return CALL(cu_array_##name(&result, __VA_ARGS__)) ? object_for(result) : nullptr; \
  }
#define PROCEDURE(name, letters, call) \
  FUNCTION(name, letters) { return CALL(call) ? Py_NewRef(Py_None) : nullptr; }

MAKERS(MAKER)
PROCEDURES(PROCEDURE)

static PyObject *factors_by(cu_array_status (*factor)(cu_array **, cu_array **, const cu_array *),
                            const cu_array *a) {
  cu_array *two[2];
  return CALL(factor(two, two + 1, a)) ? Py_BuildValue("NN", object_for(two[0]), object_for(two[1]))
                                       : nullptr;
}

FUNCTION(lu, "a") { return factors_by(cu_array_lu, A(0)); }
FUNCTION(qr, "a") { return factors_by(cu_array_qr, A(0)); }

FUNCTION(promote, "tt") {
  cu_dtype type;
  return CALL(cu_dtype_promote(&type, T(0), T(1))) ? Py_BuildValue("ii", type.kind, type.prec)
                                                   : nullptr;
}

FUNCTION(operation, "i") {
  return Py_BuildValue("zii", cu_operation_name(I(0)), cu_operation_operands(I(0)),
                       cu_operation_rule(I(0)));
}

FUNCTION(host_bytes, "tl") { return PyLong_FromSize_t(cu_array_host_bytes(T(0), L(1))); }
FUNCTION(gpu_count, "") { return PyLong_FromLong(cu_array_gpu_count()); }

FUNCTION(current_gpu, "") {
  return CALL(cu_array_backend(nullptr)) ? PyLong_FromLong(cu_array_gpu_of(nullptr)) : nullptr;
}

FUNCTION(to_strings, "ai") {
  char **texts = nullptr;
  PyObject *list =
      CALL(cu_array_to_strings(&texts, A(0), I(1))) ? PyList_New(cu_array_size(A(0))) : nullptr;
  for (Py_ssize_t i = 0; list && i < PyList_Size(list); i++) {
    PyObject *const text = PyUnicode_FromString(texts[i]);
    if (!text || PyList_SetItem(list, i, text) != 0) {
      Py_CLEAR(list);
    }
  }
  free(texts);
  return list;
}

static void destroy_plan(PyObject *capsule) {
  cu_cgemm_destroy(PyCapsule_GetPointer(capsule, nullptr));
}

FUNCTION(cgemm_create, "iillllmmm") {
  const cu_cgemm_problem problem = {I(0), I(1),         L(2),         L(3),        L(4),
                                    L(5), at[6].layout, at[7].layout, at[8].layout};
  cu_cgemm_plan *plan;
  return CALL(cu_cgemm_create(&plan, &problem)) ? PyCapsule_New(plan, nullptr, destroy_plan)
                                                : nullptr;
}

#define OTHERS(X) \
  X(lu, )         \
  X(qr, )         \
  X(promote, )    \
  X(operation, ) X(host_bytes, ) X(gpu_count, ) X(current_gpu, ) X(to_strings, ) X(cgemm_create, )

PyMODINIT_FUNC PyInit__core() {  // NOLINT(bugprone-reserved-identifier)
  static PyMethodDef functions[] = {MAKERS(ENTRY) PROCEDURES(ENTRY) OTHERS(ENTRY){0}};
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "mpc_cuda._core", .m_size = -1,
                                   .m_methods = functions};
  PyObject *module = PyModule_Create(&definition);
  if (module && (PyModule_AddFunctions(module, handle_functions) != 0 ||
                 PyModule_AddFunctions(module, waiting_functions) != 0 ||
                 PyModule_AddFunctions(module, dlpack_functions) != 0 ||
                 PyModule_AddObjectRef(module, "Handle", new_handle_type()) != 0 ||
                 PyModule_AddStringConstant(module, "version", mpc_cuda_library_version()) != 0 ||
                 PyModule_AddIntMacro(module, CU_ARRAY_INPUTS_MAX) != 0 ||
                 PyModule_AddIntMacro(module, CU_ARRAY_STEPS_MAX) != 0 ||
                 PyModule_AddIntMacro(module, CU_MPFR_PREC_MAX) != 0)) {
    Py_CLEAR(module);
  }
  return module;
}
