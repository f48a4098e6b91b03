// What the library's parts take from each other, beyond jobs and views.
#ifndef MPC_CUDA_ARRAY_PARTS_H
#define MPC_CUDA_ARRAY_PARTS_H

#include "job.h"

// A caller's array that is to be written.
cu_array cu_given_target(cu_scope *scope, const cu_array *target);

// Waits for an array of one element, and converts that; 0 after a failure.
cu_i64 cu_read_integer(cu_scope *scope, const cu_array *a);

// Replaces each element by the sum up to it along the axis.
void cu_scan(cu_scope *scope, const cu_array *a, int axis, cu_mpfr_rnd_t rnd);

#endif
