// Indexing: slices, index arrays and masks.
#include "launch.h"
#include "parts.h"

#define INT64 cu_dtype_of(CU_TYPE_INT64)

cu_array cu_nonzero(cu_scope *scope, const cu_array *a) {
  const cu_shape flat = {1, {cu_array_size(a)}};
  const cu_array bits = a->layout.type.kind == CU_TYPE_BIT
                            ? *a
                            : cu_converted(scope, a, cu_dtype_of(CU_TYPE_BIT), CU_MPFR_RNDN);
  const cu_array ranks = cu_converted(scope, &bits, INT64, CU_MPFR_RNDN);
  const cu_array row = cu_reshaped(scope, &ranks, flat);
  cu_scan(scope, &row, 0, CU_MPFR_RNDN);
  const cu_array last = cu_picked(row, 0, flat.sizes[0] - 1);
  const cu_array found =
      cu_new(scope, INT64,
             (cu_shape){2, {cu_ndim(a), flat.sizes[0] > 0 ? cu_read_integer(scope, &last) : 0}});
  for (int axis = 0; axis < cu_ndim(a) && cu_scope_ok(scope) && cu_array_size(&found) > 0; axis++) {
    cu_array coordinates = cu_positions(a->layout.shape);
    cu_array target = cu_picked(cu_picked(found, 0, axis), 0, 0);
    for (int i = 0; i < cu_ndim(a); i++) {
      coordinates.layout.strides[i] = i == axis;
    }
    target = cu_broadcast(scope, &target, &a->layout.shape);
    cu_job job;
    cu_job_begin(&job, scope);
    const int place = CU_STEP(&job, sub, cu_job_load(&job, &ranks), cu_job_integer(&job, 1));
    const int offset =
        CU_STEP(&job, where, cu_job_load(&job, &bits), place, cu_job_integer(&job, CU_NOWHERE));
    cu_job_scatter(&job, &target, cu_job_load(&job, &coordinates), offset, CU_STORE_SCATTER);
  }
  return found;
}

cu_array_status cu_array_nonzero(cu_array **result, const cu_array *a) {
  cu_scope scope = cu_scope_begin();
  cu_array x = cu_given(&scope, a);
  x = cu_nonzero(&scope, &x);
  return cu_scope_yield(&scope, result, &x);
}

// What a list of indices picks.
typedef struct {
  cu_array view;  // without the axes that arrays index
  int array_count;
  cu_array arrays[CU_ARRAY_DIMS_MAX];
  cu_i64 sizes[CU_ARRAY_DIMS_MAX], strides[CU_ARRAY_DIMS_MAX];  // of those axes
  int place;        // where the arrays' own axes go; -1 before the first
  bool may_repeat;  // unless they come from one mask
} selection;

// As Python's slices do.
static cu_array slice(cu_scope *scope, cu_array a, int axis, cu_index index) {
  const cu_i64 size = cu_length(&a, axis);
  const bool backward = index.step < 0;
  cu_i64 ends[2] = {index.start, index.stop};
  if (CU_REQUIRE(scope, index.step != 0, CU_ARRAY_BAD_INDEX, "the step of a slice is 0") !=
      CU_ARRAY_OK) {
    return a;
  }
  for (int i = 0; i < 2; i++) {
    const cu_i64 end = ends[i] == CU_SLICE_END ? ((i == 0) == backward ? size : -1)
                       : ends[i] < 0           ? ends[i] + size
                                               : ends[i];
    ends[i] = cu_max64(cu_min64(end, size - backward), -backward);
  }
  const cu_i64 span = backward ? ends[0] - ends[1] : ends[1] - ends[0];
  return cu_sliced(a, axis, ends[0],
                   span > 0 ? (cu_i64)((cu_u64)(span - 1) / cu_magnitude_of(index.step)) + 1 : 0,
                   index.step);
}

static void require_inside(cu_scope *scope, bool inside, cu_i64 index, int axis, cu_i64 size) {
  CU_REQUIRE(scope, inside, CU_ARRAY_BAD_INDEX,
             "index %lld is out of range for axis %d, of size %lld", index, axis, size);
}

// Waits, so that a bad index is refused before anything is read or written.
static void check_indices(cu_scope *scope, const cu_array *indices, int axis, cu_i64 size) {
  if (cu_array_size(indices) == 0) {
    return;
  }
  const cu_array flat = cu_reshaped(scope, indices, (cu_shape){1, {cu_array_size(indices)}});
  cu_job job;
  cu_job_begin(&job, scope);
  const int index = cu_job_load(&job, &flat);
  const int low = CU_STEP(&job, less, index, cu_job_integer(&job, -size));
  const int bad =
      CU_STEP(&job, bit_or, low, CU_STEP(&job, greater_equal, index, cu_job_integer(&job, size)));
  const cu_array first_bad = cu_job_find_first(&job, bad);
  const cu_i64 position = cu_read_integer(scope, &first_bad);
  if (cu_scope_ok(scope) && position < cu_array_size(&flat)) {
    const cu_array culprit = cu_picked(flat, 0, position);
    require_inside(scope, false, cu_read_integer(scope, &culprit), axis, size);
  }
}

// Lets an array of positions index the view's axis.
static void add_index_array(selection *s, const cu_array *positions, int axis) {
  s->arrays[s->array_count] = *positions;
  s->sizes[s->array_count] = cu_length(&s->view, axis);
  s->strides[s->array_count++] = s->view.layout.strides[axis];
  s->view = cu_picked(s->view, axis, 0);
}

static void add_mask(cu_scope *scope, selection *s, const cu_array *mask, int axis,
                     int source_axis) {
  // A mask of no dimensions picks from a new axis.
  const cu_array single = cu_ndim(mask) == 0 ? cu_with_axis(scope, *mask, 0, 1) : *mask;
  s->view = cu_ndim(mask) == 0 ? cu_with_axis(scope, s->view, axis, 1) : s->view;
  mask = &single;
  for (int i = 0; i < cu_ndim(mask); i++) {
    CU_REQUIRE(scope, cu_length(mask, i) == cu_length(&s->view, axis + i), CU_ARRAY_BAD_INDEX,
               "a mask of shape %s does not match axis %d, of size %lld",
               cu_name_of_shape(&mask->layout.shape).text, source_axis + i,
               cu_length(&s->view, axis + i));
  }
  const cu_array positions = cu_nonzero(scope, mask);
  for (int i = 0; i < cu_ndim(mask) && cu_scope_ok(scope); i++) {
    const cu_array row = cu_picked(positions, 0, i);
    add_index_array(s, &row, axis);
  }
}

static bool is_mask(const cu_index *index) {
  return index->kind == CU_INDEX_ARRAY && index->array->layout.type.kind == CU_TYPE_BIT;
}

static int axes_taken(const cu_index *index) {
  return is_mask(index) ? cu_ndim(index->array) : index->kind <= CU_INDEX_ARRAY;
}

// Checks the list; returns the axes that an ellipsis stands for.
static int count_left_over(cu_scope *scope, const cu_index *indices, int count, int ndim) {
  int taken = 0;
  int ellipses = 0;
  int arrays = 0;
  CU_REQUIRE(scope, count == 0 || (count > 0 && indices), CU_ARRAY_BAD_INDEX,
             "there is no list of %d indices", count);
  for (int i = 0; i < count && cu_scope_ok(scope); i++) {
    CU_REQUIRE(scope, (unsigned)indices[i].kind <= CU_INDEX_ELLIPSIS, CU_ARRAY_BAD_INDEX,
               "%d is no kind of index", indices[i].kind);
    if (indices[i].kind == CU_INDEX_ARRAY) {
      const cu_dtype type = cu_given(scope, indices[i].array).layout.type;
      CU_REQUIRE(scope, cu_type_is_integer(type), CU_ARRAY_BAD_TYPE,
                 "an index array must hold integers or bits, not %s", cu_name_of_type(type).text);
    }
    taken += cu_scope_ok(scope) ? axes_taken(&indices[i]) : 0;
    arrays += indices[i].kind == CU_INDEX_ARRAY && cu_scope_ok(scope)
                  ? cu_max(axes_taken(&indices[i]), 1)
                  : 0;
    ellipses += indices[i].kind == CU_INDEX_ELLIPSIS;
    CU_REQUIRE(scope, taken <= ndim && arrays <= CU_ARRAY_DIMS_MAX, CU_ARRAY_BAD_INDEX,
               "there are too many indices for %d dimensions", ndim);
  }
  CU_REQUIRE(scope, ellipses <= 1, CU_ARRAY_BAD_INDEX, "there is more than one ellipsis");
  return ndim - taken;
}

static void select_from(cu_scope *scope, selection *s, const cu_array *a, const cu_index *indices,
                        int count) {
  const int left_over = count_left_over(scope, indices, count, cu_ndim(a));
  int axis = 0;
  int source_axis = 0;
  int previous = -1;
  s->view = *a;
  s->array_count = 0;
  s->place = -1;
  s->may_repeat = false;
  for (int i = 0; i < count && cu_scope_ok(scope); i++) {
    const cu_index index = indices[i];
    // As in NumPy, the arrays' axes go first if anything stands between two arrays or integers.
    if (index.kind == CU_INDEX_ARRAY || index.kind == CU_INDEX_INTEGER) {
      s->place = previous < 0 ? axis : previous == i - 1 ? s->place : 0;
      previous = i;
    }
    if (index.kind == CU_INDEX_SLICE) {
      s->view = slice(scope, s->view, axis++, index);
    } else if (index.kind == CU_INDEX_INTEGER) {
      const cu_i64 size = cu_length(&s->view, axis);
      require_inside(scope, index.start >= -size && index.start < size, index.start, source_axis,
                     size);
      s->view = cu_picked(s->view, axis,
                          !cu_scope_ok(scope) ? 0
                          : index.start < 0   ? index.start + size
                                              : index.start);
    } else if (index.kind == CU_INDEX_NEW_AXIS) {
      s->view = cu_with_axis(scope, s->view, axis++, 1);
    } else if (index.kind == CU_INDEX_ELLIPSIS) {
      axis += left_over;
      source_axis += left_over;
    } else if (is_mask(&index)) {
      s->may_repeat = s->array_count > 0;
      add_mask(scope, s, index.array, axis, source_axis);
    } else {
      s->may_repeat = true;
      check_indices(scope, index.array, source_axis, cu_length(&s->view, axis));
      add_index_array(s, index.array, axis);
    }
    source_axis += axes_taken(&index);
  }
  cu_shape common = {};
  for (int i = 0; i < s->array_count && cu_scope_ok(scope); i++) {
    cu_broadcast_shapes(scope, &common, &s->arrays[i].layout.shape);
    scope->status = cu_scope_ok(scope) ? CU_ARRAY_OK : CU_ARRAY_BAD_INDEX;
  }
}

// The sum of each index times a stride, in the shape that the indices broadcast to.
static cu_array offsets_of(cu_scope *scope, const selection *s, const cu_i64 *strides) {
  cu_array sum = cu_fixed_integer(0);
  for (int i = 0; i < s->array_count; i++) {
    cu_job job;
    cu_job_begin(&job, scope);
    const int given = cu_job_convert(&job, cu_job_load(&job, &s->arrays[i]), INT64, CU_MPFR_RNDN);
    const int index = CU_STEP(&job, mod, given, cu_job_integer(&job, s->sizes[i]));
    sum = cu_job_result(
        &job, CU_STEP(&job, fma, index, cu_job_integer(&job, strides[i]), cu_job_load(&job, &sum)));
  }
  return sum;
}

// Gives the view the axes of the offsets, and the offsets those of the view that follow.
static void line_up(cu_scope *scope, selection *s, cu_array *offsets) {
  const int following = cu_ndim(&s->view) - s->place;
  for (int i = 0; i < cu_ndim(offsets); i++) {
    s->view = cu_with_axis(scope, s->view, s->place + i, cu_length(offsets, i));
  }
  s->view.layout.shape = cu_given_shape(scope, s->view.layout.shape);
  for (int i = 0; i < following; i++) {
    *offsets = cu_with_axis(scope, *offsets, cu_ndim(offsets), 1);
  }
}

cu_array_status cu_array_get(cu_array **result, const cu_array *a, const cu_index *indices,
                             int count) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given(&scope, a);
  selection s;
  select_from(&scope, &s, &x, indices, count);
  if (s.array_count > 0) {
    cu_array offsets = offsets_of(&scope, &s, s.strides);
    line_up(&scope, &s, &offsets);
    cu_job job;
    cu_job_begin(&job, &scope);
    s.view = cu_job_result(&job, cu_job_gather(&job, &s.view, cu_job_load(&job, &offsets)));
  }
  return cu_scope_yield(&scope, result, &s.view);
}

// Sends all but the last of equal offsets nowhere: two threads would mix their words. The last is
// found in a table with an entry for each element that could be named, of which only the named are
// touched.
static cu_array without_repeats(cu_scope *scope, const selection *s, const cu_array *offsets) {
  cu_shape named = {s->array_count, {0}};
  memcpy(named.sizes, s->sizes, (size_t)named.ndim * sizeof *named.sizes);
  cu_array table = cu_new(scope, INT64, named);
  const cu_array entries = offsets_of(scope, s, table.layout.strides);
  const cu_array positions = cu_positions(offsets->layout.shape);
  table.layout.shape.ndim = 0;
  table = cu_broadcast(scope, &table, &offsets->layout.shape);
  cu_job job;
  for (int pass = 0; pass < 2; pass++) {
    cu_job_begin(&job, scope);
    const int value = pass == 0 ? cu_job_integer(&job, 0) : cu_job_load(&job, &positions);
    cu_job_scatter(&job, &table, value, cu_job_load(&job, &entries),
                   pass == 0 ? CU_STORE_SCATTER : CU_STORE_LARGEST);
  }
  cu_job_begin(&job, scope);
  const int last = CU_STEP(&job, equal, cu_job_gather(&job, &table, cu_job_load(&job, &entries)),
                           cu_job_load(&job, &positions));
  return cu_job_result(&job, CU_STEP(&job, where, last, cu_job_load(&job, offsets),
                                     cu_job_integer(&job, CU_NOWHERE)));
}

cu_array_status cu_array_set(cu_array *a, const cu_index *indices, int count,
                             const cu_array *values) {
  cu_scope scope = cu_scope_begin();
  const cu_array x = cu_given_target(&scope, a);
  cu_array source = cu_given(&scope, values);
  selection s;
  select_from(&scope, &s, &x, indices, count);
  if (s.array_count == 0) {
    cu_assign(&scope, &s.view, &source, CU_MPFR_RNDN);
    return cu_scope_end(&scope);
  }
  cu_array offsets = offsets_of(&scope, &s, s.strides);
  offsets = s.may_repeat ? without_repeats(&scope, &s, &offsets) : offsets;
  source = cu_may_overlap(&source, &x)
               ? cu_converted(&scope, &source, source.layout.type, CU_MPFR_RNDN)
               : source;
  line_up(&scope, &s, &offsets);
  cu_job job;
  cu_job_begin(&job, &scope);
  cu_job_scatter(&job, &s.view, cu_job_load(&job, &source), cu_job_load(&job, &offsets),
                 CU_STORE_SCATTER);
  return cu_scope_end(&scope);
}

cu_array cu_gathered_rows(cu_scope *scope, const cu_array *rows, const cu_array *indices) {
  const cu_array first = cu_sliced(*rows, 0, 0, 1, 1);
  const cu_array column = cu_with_axis(scope, *indices, 1, 1);
  cu_job job;
  cu_job_begin(&job, scope);
  const int offset =
      CU_STEP(&job, mul, cu_job_load(&job, &column), cu_job_integer(&job, rows->layout.strides[0]));
  return cu_job_result(&job, cu_job_gather(&job, &first, offset));
}
