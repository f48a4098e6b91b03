#include "launch.h"

// From the first element of an array to the last.
typedef struct {
  cu_i64 first, last;
} extent;

static extent indices_of(const cu_array_layout *a) {
  extent e = {a->offset, a->offset};
  for (int i = 0; i < a->shape.ndim; i++) {
    *(a->strides[i] < 0 ? &e.first : &e.last) += a->strides[i] * (a->shape.sizes[i] - 1);
  }
  return e;
}

static extent bytes_of(const cu_array_layout *a) {
  const extent e = indices_of(a);
  const cu_i64 start = (cu_i64)a->data;
  if (a->type.kind == CU_TYPE_BIT) {
    return (extent){start + (e.first >> 3), start + (e.last >> 3)};
  }
  const cu_i64 whole = (cu_i64)cu_storage_bytes(a->type, 1);
  return cu_type_has_planes(a->type)
             ? (extent){start + 4 * e.first, start + 4 * e.last + (whole - 4) * a->plane + 3}
             : (extent){start + whole * e.first, start + whole * (e.last + 1) - 1};
}

static bool meet(extent a, extent b) { return a.first <= b.last && b.first <= a.last; }

bool cu_may_overlap(const cu_array *a, const cu_array *b) {
  const cu_array_layout *const x = &a->layout;
  const cu_array_layout *const y = &b->layout;
  if (!a->buffer || !b->buffer || cu_array_size(a) == 0 || cu_array_size(b) == 0) {
    return false;
  }
  // Two halves of a limb-major array lie among each other, plane by plane.
  const bool alike = x->data == y->data && x->plane == y->plane && cu_types_equal(x->type, y->type);
  return alike ? meet(indices_of(x), indices_of(y)) : meet(bytes_of(x), bytes_of(y));
}

bool cu_are_same_elements(const cu_array *a, const cu_array *b) {
  const cu_array_layout *const x = &a->layout;
  const cu_array_layout *const y = &b->layout;
  bool same = x->data == y->data && x->offset == y->offset && x->plane == y->plane &&
              cu_types_equal(x->type, y->type);
  for (int i = 0; i < x->shape.ndim; i++) {
    same &= x->shape.sizes[i] == 1 || x->strides[i] == y->strides[i];
  }
  return same;
}

// The axes that a launch walks, outermost first. Each has the strides of one axis of the arrays.
typedef struct {
  int count;
  int source[CU_ARRAY_DIMS_MAX];
  cu_i64 sizes[CU_ARRAY_DIMS_MAX];
} walk;

static cu_i64 stride_along(const cu_array *a, const walk *w, int axis) {
  return a->layout.strides[w->source[axis]];
}

static void move_inward(walk *w, int from, int to) {
  const int source = w->source[from];
  const cu_i64 size = w->sizes[from];
  memmove(w->source + from, w->source + from + 1, (size_t)(to - from) * sizeof source);
  memmove(w->sizes + from, w->sizes + from + 1, (size_t)(to - from) * sizeof size);
  w->source[to] = source;
  w->sizes[to] = size;
}

// In the order of the output's memory, if `sorted`; without the axes of one element.
static walk walk_of(const cu_array *output, bool sorted) {
  walk w = {.sizes = {1}};
  for (int i = 0; i < output->layout.shape.ndim; i++) {
    if (output->layout.shape.sizes[i] > 1) {
      w.source[w.count] = i;
      w.sizes[w.count++] = output->layout.shape.sizes[i];
    }
  }
  for (int from = w.count - 2; from >= 0 && sorted; from--) {
    int to = from;
    while (to + 1 < w.count &&
           llabs(stride_along(output, &w, from)) < llabs(stride_along(output, &w, to + 1))) {
      to++;
    }
    move_inward(&w, from, to);
  }
  return w;
}

// Makes one axis of two wherever every array steps evenly through both.
static void merge_axes(walk *w, const cu_array *arrays, int count) {
  for (int axis = w->count - 2; axis >= 0; axis--) {
    bool even = true;
    for (int i = 0; i < count; i++) {
      even &= stride_along(&arrays[i], w, axis) ==
              stride_along(&arrays[i], w, axis + 1) * w->sizes[axis + 1];
    }
    if (even) {
      w->sizes[axis + 1] *= w->sizes[axis];
      move_inward(w, axis, --w->count);
    }
  }
}

// If an input's neighbours in memory lie along another axis than the output's, makes that the last
// but one.
static bool choose_tiles(walk *w, const cu_array *arrays, int count) {
  const int last = w->count - 1;
  for (int i = 1; i < count && last > 0 && w->sizes[last] >= CU_TILE_WIDTH; i++) {
    for (int axis = 0; axis < last && arrays[i].buffer; axis++) {
      const cu_i64 stride = llabs(stride_along(&arrays[i], w, axis));
      if (stride != 0 && stride <= 2 && llabs(stride_along(&arrays[i], w, last)) > 2 &&
          w->sizes[axis] >= CU_TILE_HEIGHT / 2) {
        move_inward(w, axis, last - 1);
        return true;
      }
    }
  }
  return false;
}

void cu_arrange_launch(cu_launch *launch, cu_kernel_shape *shape, const cu_array *arrays,
                       const cu_i64 *fold_strides) {
  walk w = walk_of(&arrays[0], shape->store == CU_STORE_PLAIN);
  merge_axes(&w, arrays, shape->arrays);
  shape->tiled = shape->kind == CU_KERNEL_MAP && choose_tiles(&w, arrays, shape->arrays);
  // A scalar takes the kernel of a vector.
  shape->ndim = cu_max(w.count, 1);
  launch->positions = 1;
  cu_i64 *word = launch->table;
  for (int axis = 0; axis < shape->ndim; axis++) {
    const cu_i64 unit = cu_axis_unit(*shape, axis);
    launch->positions *= cu_multiple_above(w.sizes[axis], unit);
    *word++ = w.sizes[axis];
  }
  for (int i = 0; i < shape->arrays; i++, word += CU_AT_STRIDES + shape->ndim) {
    word[CU_AT_DATA] = (cu_i64)arrays[i].layout.data;
    word[CU_AT_PLANE] = arrays[i].layout.plane;
    word[CU_AT_OFFSET] = arrays[i].layout.offset;
    word[CU_AT_FOLD_STRIDE] = fold_strides[i];
    for (int axis = 0; axis < shape->ndim; axis++) {
      word[CU_AT_STRIDES + axis] = w.count == 0 ? 0 : stride_along(&arrays[i], &w, axis);
    }
  }
}
