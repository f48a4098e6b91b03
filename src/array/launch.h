// How the arrays of a launch lie in memory, and the order in which threads walk them.
#ifndef MPC_CUDA_ARRAY_LAUNCH_H
#define MPC_CUDA_ARRAY_LAUNCH_H

#include "array.h"

// False only if the two share no memory.
bool cu_may_overlap(const cu_array *a, const cu_array *b);

// For arrays of one shape.
bool cu_are_same_elements(const cu_array *a, const cu_array *b);

// Sets the table and the positions of a launch, and the dimensions and tiling of its kernel, for
// arrays of one shape that is not empty.
void cu_arrange_launch(cu_launch *launch, cu_kernel_shape *shape, const cu_array *arrays,
                       const cu_i64 *fold_strides);

#endif
