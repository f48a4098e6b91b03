// Other ways to see an array's elements. Axes here are valid, and counted from the front.
#ifndef MPC_CUDA_ARRAY_VIEWS_H
#define MPC_CUDA_ARRAY_VIEWS_H

#include "array.h"

static inline int cu_ndim(const cu_array *a) { return a->layout.shape.ndim; }
static inline cu_i64 cu_length(const cu_array *a, int axis) { return a->layout.shape.sizes[axis]; }

cu_array cu_sliced(cu_array a, int axis, cu_i64 start, cu_i64 count, cu_i64 step);

// At one position along the axis, which disappears.
cu_array cu_picked(cu_array a, int axis, cu_i64 position);

// With one more axis, along which nothing changes.
cu_array cu_with_axis(cu_scope *scope, cu_array a, int axis, cu_i64 size);

cu_array cu_permuted(const cu_array *a, const cu_axes *order);
cu_array cu_axis_moved(const cu_array *a, int from, int to);

// The two axes make way for a last one along the diagonal.
cu_array cu_diagonal(cu_array a, cu_i64 diagonal, int rows, int columns);

// A real array is its own part 0.
cu_array cu_part(cu_array a, int part);

// Merges a shape into the one that it broadcasts with.
void cu_broadcast_shapes(cu_scope *scope, cu_shape *common, const cu_shape *shape);
cu_array cu_broadcast(cu_scope *scope, const cu_array *a, const cu_shape *shape);

// For a shape of the same size. Copies if it must.
cu_array cu_reshaped(cu_scope *scope, const cu_array *a, cu_shape shape);

#endif
