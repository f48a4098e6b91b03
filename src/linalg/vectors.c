// Operations on vectors, which are expressions and reductions.
#include "linalg.h"

cu_array_status cu_array_axpy(cu_array *y, const cu_array *alpha, const cu_array *x,
                              cu_mpfr_rnd_t rnd) {
  return cu_array_evaluate_into(y, (const cu_array *[]){alpha, x, y}, 3,
                                &(cu_step){CU_OP_fma, {0, 1, 2}, .rnd = rnd}, 1);
}

// The terms and their sum carry 64 more bits.
cu_array_status cu_array_norm(cu_array **result, cu_norm_kind kind, const cu_array *a,
                              cu_axes axes) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  const cu_dtype type = cu_type_part(cu_inexact(x.layout.type));
  CU_REQUIRE(&scope, (unsigned)kind <= CU_NORM_MAX, CU_ARRAY_BAD_VALUE, "%d is no norm", kind);
  cu_job job;
  cu_job_begin(&job, &scope);
  const int element = cu_job_load(&job, &x);
  const cu_array terms = cu_job_result(
      &job, cu_job_step(&job, kind == CU_NORM_2 ? CU_OP_norm : CU_OP_abs, &element, CU_MPFR_RNDN,
                        kind == CU_NORM_MAX ? type : cu_widened(type, 64)));
  cu_array *total = nullptr;
  CU_TRY(&scope,
         cu_array_reduce(
             &total, kind == CU_NORM_MAX && cu_array_size(&x) != 0 ? CU_REDUCE_MAX : CU_REDUCE_SUM,
             &terms, axes, CU_MPFR_RNDN));
  cu_job_begin(&job, &scope);
  const int sum = cu_job_load(&job, total ? total : &terms);
  const cu_array norm = cu_job_result(
      &job,
      cu_job_step(&job, kind == CU_NORM_2 ? CU_OP_sqrt : CU_OP_copy, &sum, CU_MPFR_RNDN, type));
  cu_array_free(total);
  return cu_scope_yield(&scope, result, &norm);
}
