// A real matrix product by residues; see kernels/residues.h.
#include "../kernels/residues.h"
#include "linalg.h"
#include "moduli.h"

#define UINT64 cu_dtype_of(CU_TYPE_UINT64)

// Bytes are summed over this many columns at a time, so a sum is at most 2^30.
#define CHUNK (1LL << 16)

// The spread of exponents that the first windows hold, which is that of most random rows.
#define FIRST_SPREAD 48

// A product takes about as long as the dot products of this share of its entries.
#define DOTS_IN_A_PRODUCT 256

// One operand: the rows of a, or the columns of b.
typedef struct {
  cu_array rows, extents;
  cu_i64 spread;
  bool special;
  int window;
} side;

static cu_i64 padded(cu_i64 size) { return (size + 15) / 16 * 16; }

static side side_of(cu_scope *scope, const cu_array *a) {
  side s = {.rows = a->layout.strides[1] == 1
                        ? *a
                        : cu_converted(scope, a, a->layout.type, CU_MPFR_RNDN)};
  cu_job job;
  cu_job_begin(&job, scope);
  s.extents = cu_job_fold(&job, CU_STEP_AS(&job, UINT64, extent, cu_job_load(&job, &s.rows)),
                          CU_OP_extent_union, UINT64, CU_MPFR_RNDN);
  return s;
}

static void read_extents(cu_scope *scope, side *s) {
  const cu_i64 count = cu_length(&s->rows, 0);
  cu_u64 *const extents = malloc((size_t)count * sizeof *extents);
  CU_REQUIRE(scope, extents, CU_ARRAY_NO_MEMORY, "out of host memory for %lld rows", count);
  cu_download(scope, extents, &s->extents, UINT64);
  for (cu_i64 i = 0; i < count && extents && cu_scope_ok(scope); i++) {
    s->special |= extents[i] == CU_EXTENT_SPECIAL;
    s->spread =
        cu_max64(s->spread, extents[i] == CU_EXTENT_SPECIAL ? 0 : cu_extent_spread(extents[i]));
  }
  free(extents);
}

// `planes` matrices with padded sides, seen as the first one's top left corner.
static cu_array new_planes(cu_scope *scope, cu_type_kind kind, cu_i64 planes, cu_i64 rows,
                           cu_i64 columns) {
  cu_array a = cu_picked(
      cu_new(scope, cu_dtype_of(kind), (cu_shape){3, {planes, padded(rows), padded(columns)}}), 0,
      0);
  a.layout.plane = padded(rows) * padded(columns);
  return cu_submatrix(&a, 0, rows, 0, columns);
}

static cu_array residues_of(cu_scope *scope, const side *s, const cu_array *table, int pairs) {
  const cu_i64 depth = cu_length(&s->rows, 1);
  const cu_array bytes =
      new_planes(scope, CU_TYPE_INT8, 6LL * pairs, cu_length(&s->rows, 0), padded(depth));
  cu_array arrays[] = {s->rows, cu_with_axis(scope, s->extents, 1, 1), *table,
                       cu_positions((cu_shape){1, {padded(depth)}})};
  const cu_dtype types[] = {s->rows.layout.type, cu_dtype_real(64 * CU_MP_LIMBS_FOR(s->window))};
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_RESIDUES, &bytes, types, 2, CU_MPFR_RNDN);
  arrays[0].layout.shape.sizes[1] = padded(depth);
  for (int i = 0; i < 4; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  job.launch.length = depth;
  job.launch.pairs = pairs;
  job.launch.windows[0] = s->window;
  cu_job_launch(&job);
  return bytes;
}

static void find_digits(cu_scope *scope, const cu_array *sums, const cu_array *table, int pairs,
                        cu_i64 chunks) {
  cu_array firsts = *sums;
  firsts.layout.shape = (cu_shape){2, {pairs, sums->layout.plane}};
  firsts.layout.strides[0] = 6 * sums->layout.plane;
  const cu_array indices = cu_positions((cu_shape){2, {pairs, 1}});
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_DIGITS, &firsts, &sums->layout.type, 1, CU_MPFR_RNDN);
  cu_job_add_array(&job, table);
  cu_job_add_array(&job, &indices);
  job.launch.pairs = pairs;
  job.launch.chunks = (int)chunks;
  cu_job_launch(&job);
}

static void rebuild(cu_scope *scope, const cu_array *target, const cu_array *open,
                    const side *sides, const cu_array *sums, const cu_array *table, int pairs,
                    cu_mpfr_rnd_t rnd) {
  const int slots = cu_slots_for(pairs);
  const cu_array arrays[] = {*sums, cu_with_axis(scope, sides[0].extents, 1, 1), sides[1].extents,
                             *table, *open};
  const cu_array row = cu_with_axis(scope, sides[0].rows, 1, 1);
  const cu_dtype types[] = {
      cu_dtype_real(32 * slots), cu_dtype_real(32 * cu_words_for_slots(slots)),
      target->layout.type,       target->layout.type,
      sides[0].rows.layout.type, sides[1].rows.layout.type};
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_REBUILD, target, types, 6, rnd);
  for (int i = 0; i < 5; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  cu_job_add_run(&job, &row);
  cu_job_add_run(&job, &sides[1].rows);
  job.launch.length = cu_length(&sides[0].rows, 1);
  job.launch.pairs = pairs;

  job.launch.windows[0] = sides[0].window;
  job.launch.windows[1] = sides[1].window;
  cu_job_launch(&job);
}

// The block of the product whose residues are given.
static void multiply_block(cu_scope *outer, const cu_array *target, const cu_array *open,
                           const side *sides, const cu_array *left, const cu_array *table,
                           int pairs, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_within(outer);
  const cu_i64 pitch = cu_length(left, 1);
  const cu_i64 chunks = (pitch + CHUNK - 1) / CHUNK;
  const cu_array right = residues_of(&scope, &sides[1], table, pairs);
  const cu_array sums = new_planes(&scope, CU_TYPE_INT32, chunks * 6 * pairs, cu_length(target, 0),
                                   cu_length(target, 1));
  for (cu_i64 first = 0; first < pitch && cu_scope_ok(&scope); first += CHUNK) {
    const cu_byte_products products = {
        (signed char *)left->layout.data + first,
        (signed char *)right.layout.data + first,
        (int *)sums.layout.data + first / CHUNK * 6 * pairs * sums.layout.plane,
        6LL * pairs,
        padded(cu_length(target, 0)),
        padded(cu_length(target, 1)),
        cu_min64(CHUNK, pitch - first),
        pitch};
    scope.status = scope.device->multiply(scope.device, &products);
  }
  find_digits(&scope, &sums, table, pairs, chunks);
  rebuild(&scope, target, open, sides, &sums, table, pairs, rnd);
  outer->status = cu_scope_end(&scope);
}

static side some_rows(side s, cu_i64 first, cu_i64 most) {
  const cu_i64 count = cu_min64(most, cu_length(&s.rows, 0) - first);
  s.rows = cu_sliced(s.rows, 0, first, count, 1);
  s.extents = cu_sliced(s.extents, 0, first, count, 1);
  return s;
}

// In blocks that fit in the workspace, but of at least 16 by 16.
static void multiply_blocks(cu_scope *outer, const cu_array *target, const cu_array *open,
                            const side *sides, int pairs, size_t workspace, double weight,
                            cu_mpfr_rnd_t rnd) {
  const cu_array table = cu_table_of_moduli(outer, pairs);
  const cu_i64 depth = padded(cu_length(&sides[0].rows, 1));
  const cu_i64 chunks = (depth + CHUNK - 1) / CHUNK;
  cu_i64 block[2] = {padded(cu_length(target, 0)), padded(cu_length(target, 1))};
  while (block[0] + block[1] > 32 &&
         (block[0] + block[1]) * depth + 4 * chunks * block[0] * block[1] >
             (cu_i64)(workspace / 6 / (size_t)pairs)) {
    const int longer = block[1] >= block[0];
    block[longer] = padded(block[longer] / 2);
  }
  for (cu_i64 i = 0; i < cu_length(target, 0) && cu_scope_ok(outer); i += block[0]) {
    cu_scope scope = cu_scope_within(outer);
    side parts[2] = {some_rows(sides[0], i, block[0])};
    const cu_array left = residues_of(&scope, &parts[0], &table, pairs);
    for (cu_i64 j = 0; j < cu_length(target, 1) && cu_scope_ok(&scope); j += block[1]) {
      parts[1] = some_rows(sides[1], j, block[1]);
      const cu_array entries =
          cu_submatrix(target, i, cu_length(&parts[0].rows, 0), j, cu_length(&parts[1].rows, 0));
      const cu_array flags =
          cu_submatrix(open, i, cu_length(&entries, 0), j, cu_length(&entries, 1));
      multiply_block(&scope, &entries, &flags, parts, &left, &table, pairs, rnd);
      cu_advance(&scope, weight * (double)cu_array_size(&entries));
    }
    outer->status = cu_scope_end(&scope);
  }
}

// Redoes the entries at the listed positions.
static void finish_by_dots(cu_scope *outer, const cu_array *target, const cu_array *positions,
                           const side *sides, cu_mpfr_rnd_t rnd) {
  const cu_i64 count = cu_length(positions, 1);
  const size_t bytes = 8 * cu_dot_bytes(target, &sides[0].rows, &sides[1].rows);
  const cu_i64 batch = cu_max64((cu_i64)(cu_workspace(outer) / bytes), 1);
  for (cu_i64 first = 0; first < count && cu_scope_ok(outer); first += batch) {
    cu_scope scope = cu_scope_within(outer);
    const cu_array some = cu_sliced(*positions, 1, first, cu_min64(batch, count - first), 1);
    const cu_array i = cu_picked(some, 0, 0);
    const cu_array j = cu_picked(some, 0, 1);
    const cu_array terms = cu_gathered_rows(&scope, &sides[0].rows, &i);
    const cu_array factors = cu_gathered_rows(&scope, &sides[1].rows, &j);
    const cu_array dots = cu_new(&scope, target->layout.type, i.layout.shape);
    const cu_array corner =
        cu_with_axis(&scope, cu_picked(cu_picked(*target, 0, 0), 0, 0), 0, cu_length(&i, 0));
    cu_exact_sum(&scope, &dots, &terms, &factors, 1, rnd);
    cu_job job;
    cu_job_begin(&job, &scope);
    const int offset =
        CU_STEP(&job, fmma, cu_job_load(&job, &i), cu_job_integer(&job, target->layout.strides[0]),
                cu_job_load(&job, &j), cu_job_integer(&job, target->layout.strides[1]));
    cu_job_scatter(&job, &corner, cu_job_load(&job, &dots), offset, CU_STORE_SCATTER);
    cu_advance(&scope, 0);
    outer->status = cu_scope_end(&scope);
  }
}

// Sets the windows to hold that spread; returns the pairs that make |sum| <= M / 4.
static int choose_windows(side *sides, cu_i64 spread) {
  cu_i64 bits = cu_u64_bits((cu_u64)cu_length(&sides[0].rows, 1) - 1) + 2;
  for (int i = 0; i < 2; i++) {
    sides[i].window =
        cu_type_precision(sides[i].rows.layout.type) + (int)cu_min64(sides[i].spread, spread);
    bits += sides[i].window;
  }
  return cu_pairs_for(bits);
}

static cu_i64 count_set(cu_scope *scope, const cu_array *flags) {
  const cu_array flat = cu_reshaped(scope, flags, (cu_shape){1, {cu_array_size(flags)}});
  cu_job job;
  cu_job_begin(&job, scope);
  const cu_array count = cu_job_fold(&job, cu_job_load(&job, &flat), CU_OP_add,
                                     cu_dtype_of(CU_TYPE_INT64), CU_MPFR_RNDN);
  return cu_read_integer(scope, &count);
}

void cu_multiply_by_residues(cu_scope *outer, const cu_array *target, const cu_array *a,
                             const cu_array *b, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_within(outer);
  side sides[2] = {side_of(&scope, a), side_of(&scope, b)};
  read_extents(&scope, &sides[0]);
  read_extents(&scope, &sides[1]);
  const cu_array open = cu_new(&scope, cu_dtype_of(CU_TYPE_UINT8), target->layout.shape);
  const cu_i64 widest = cu_max64(sides[0].spread, sides[1].spread);
  const int finer =
      cu_max(cu_type_precision(target->layout.type) -
                 cu_min(cu_type_precision(a->layout.type), cu_type_precision(b->layout.type)),
             0);
  cu_i64 left_open = -1;
  int pairs;
  for (cu_i64 spread = FIRST_SPREAD + finer;
       cu_scope_ok(&scope) && (pairs = choose_windows(sides, spread)) != 0; spread *= 3) {
    const double weight = left_open < 0 ? (double)cu_length(a, 1) : 0;
    // Memory that others hold shows only when it is asked for.
    size_t workspace = cu_workspace(&scope);
    do {
      scope.status = CU_ARRAY_OK;
      multiply_blocks(&scope, target, &open, sides, pairs, workspace, weight, rnd);
    } while (scope.status == CU_ARRAY_NO_MEMORY && (workspace /= 4) >= 1 << 24);
    left_open =
        widest <= spread && !sides[0].special && !sides[1].special ? 0 : count_set(&scope, &open);
    if (widest <= spread || left_open <= cu_array_size(target) / DOTS_IN_A_PRODUCT) {
      break;
    }
  }
  if (left_open < 0) {
    cu_multiply_by_dots(&scope, target, a, b, rnd);
  } else if (left_open > 0) {
    const cu_array positions = cu_nonzero(&scope, &open);
    finish_by_dots(&scope, target, &positions, sides, rnd);
  }
  outer->status = cu_scope_end(&scope);
}
