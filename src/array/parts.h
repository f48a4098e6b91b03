// What the library's parts take from each other, beyond jobs and views.
#ifndef MPC_CUDA_ARRAY_PARTS_H
#define MPC_CUDA_ARRAY_PARTS_H

#include "job.h"

// A caller's array that is to be written.
cu_array cu_given_target(cu_scope *scope, const cu_array *target);

// Waits for an array of one element, and converts that; 0 after a failure.
cu_i64 cu_read_integer(cu_scope *scope, const cu_array *a);

// target = the sum along the last axis of the terms, each times its factor unless those are
// nullptr, over the divisor. All are real, and the terms and factors of one shape.
void cu_exact_sum(cu_scope *scope, const cu_array *target, const cu_array *terms,
                  const cu_array *factors, cu_i64 divisor, cu_mpfr_rnd_t rnd);

// Waits, and copies the elements to the host in that type.
void cu_download(cu_scope *scope, void *buffer, const cu_array *a, cu_dtype type);

// Waits, and counts the elements that are not zero.
cu_i64 cu_count_nonzero(cu_scope *scope, const cu_array *a);

// Ends the job: the first position along the last axis where the value, a bit, is set; else the
// length of that axis.
cu_array cu_job_find_first(cu_job *job, int found);

// The positions of the elements that are not zero: one row for each axis.
cu_array cu_nonzero(cu_scope *scope, const cu_array *a);

// The rows of a matrix at a vector of valid int64 indices.
cu_array cu_gathered_rows(cu_scope *scope, const cu_array *rows, const cu_array *indices);

cu_array cu_identity(cu_scope *scope, cu_dtype type, cu_i64 rows, cu_i64 columns, cu_i64 diagonal);

// Replaces each element by the sum up to it along the axis.
void cu_scan(cu_scope *scope, const cu_array *a, int axis, cu_mpfr_rnd_t rnd);

#endif
