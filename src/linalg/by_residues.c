// A matrix product by residues; see kernels/residues.h.
#include "../kernels/narrow.h"
#include "../kernels/residues.h"
#include "linalg.h"
#include "moduli.h"

#define UINT64 cu_dtype_of(CU_TYPE_UINT64)

// Bytes are summed over this many columns at a time, so a sum is at most 2^30.
static constexpr cu_i64 CHUNK = 1LL << 16;

// The spread of exponents that the first windows hold, which is that of most random rows.
static constexpr int FIRST_SPREAD = 48;

// A product takes about as long as the dot products of this share of its entries.
static constexpr int DOTS_IN_A_PRODUCT = 256;

// One operand: the rows of a, or the columns of b, for each part of the result.
typedef struct {
  cu_array rows[2], extents;
  cu_i64 spread;
  bool special;
  int window;
} side;

// A product, or a block of it. `open` has a byte for each part of each entry.
typedef struct {
  int parts, pairs;
  cu_mpfr_rnd_t rnd;
  side sides[2];
  cu_array targets[2], open, table;
} product;

static cu_i64 padded(cu_i64 size) { return cu_multiple_above(size, 16); }
static cu_i64 count_of(const side *s) { return cu_length(s->rows, 0); }
static cu_i64 depth_of(const product *p) { return cu_length(p->sides[0].rows, 1) / p->parts; }
static cu_i64 chunks_of(const product *p) { return (padded(depth_of(p)) + CHUNK - 1) / CHUNK; }
static cu_i64 planes_of(const product *p) { return 6LL * p->pairs * p->parts; }

static side side_of(cu_scope *scope, const cu_array *a, const cu_array *second) {
  side s = {.rows = {a->layout.strides[1] == 1
                         ? *a
                         : cu_converted(scope, a, a->layout.type, CU_MPFR_RNDN),
                     *second}};
  cu_job job;
  cu_job_begin(&job, scope);
  s.extents = cu_job_fold(&job, CU_STEP_AS(&job, UINT64, extent, cu_job_load(&job, s.rows)),
                          CU_OP_extent_union, UINT64, CU_MPFR_RNDN);
  return s;
}

static void read_extents(cu_scope *scope, side *s) {
  const cu_i64 count = count_of(s);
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

static cu_array residues_of(cu_scope *scope, const product *p, int which) {
  const side *const s = &p->sides[which];
  const cu_i64 pitch = padded(depth_of(p));
  const cu_array bytes = new_planes(scope, CU_TYPE_INT8, planes_of(p), count_of(s), pitch);
  cu_array arrays[] = {s->rows[0], cu_with_axis(scope, s->extents, 1, 1), p->table,
                       cu_positions((cu_shape){1, {pitch}})};
  const cu_dtype window = cu_dtype_real(64 * CU_MP_LIMBS_FOR(s->window));
  const cu_dtype types[] = {s->rows->layout.type, window, window};
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_RESIDUES, &bytes, types, 1 + p->parts, CU_MPFR_RNDN);
  arrays[0].layout.shape.sizes[1] = pitch;
  for (int i = 0; i < 4; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  job.launch.length = depth_of(p);
  job.launch.step = which == 0 ? -1 : 1;
  job.launch.pairs = p->pairs;
  job.launch.windows[0] = s->window;
  cu_job_launch(&job);
  return bytes;
}

static void find_digits(cu_scope *scope, const product *p, const cu_array *sums) {
  cu_array firsts = *sums;
  firsts.layout.shape = (cu_shape){2, {p->pairs, sums->layout.plane}};
  firsts.layout.strides[0] = 6 * sums->layout.plane;
  const cu_array indices = cu_positions((cu_shape){2, {p->pairs, 1}});
  const cu_dtype types[] = {sums->layout.type, sums->layout.type};
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_DIGITS, &firsts, types, p->parts, CU_MPFR_RNDN);
  cu_job_add_array(&job, &p->table);
  cu_job_add_array(&job, &indices);
  job.launch.pairs = p->pairs;
  job.launch.chunks = (int)chunks_of(p);
  cu_job_launch(&job);
}

static void rebuild(cu_scope *scope, const product *p, int part, cu_array digits) {
  const side *const sides = p->sides;
  const cu_array *const target = &p->targets[part];
  const int slots = cu_slots_for(p->pairs);
  digits.layout.offset += 6LL * p->pairs * part * digits.layout.plane;
  const cu_array arrays[] = {digits, cu_with_axis(scope, sides[0].extents, 1, 1), sides[1].extents,
                             p->table, cu_picked(p->open, 0, part)};
  const cu_array row = cu_with_axis(scope, sides[0].rows[part], 1, 1);
  const cu_dtype types[] = {
      cu_dtype_real(32 * slots),  cu_dtype_real(32 * cu_words_for_slots(slots)),
      target->layout.type,        target->layout.type,
      sides[0].rows->layout.type, sides[1].rows->layout.type};
  cu_job job;
  cu_job_begin_special(&job, scope, CU_KERNEL_REBUILD, target, types, 6, p->rnd);
  for (int i = 0; i < 5; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  cu_job_add_run(&job, &row);
  cu_job_add_run(&job, sides[1].rows);
  job.launch.length = cu_length(sides[0].rows, 1);
  job.launch.pairs = p->pairs;
  job.launch.windows[0] = sides[0].window;
  job.launch.windows[1] = sides[1].window;
  cu_job_launch(&job);
}

static void multiply_block(cu_scope *outer, const product *p, const cu_array *left) {
  cu_scope scope = cu_scope_within(outer);
  const cu_i64 pitch = cu_length(left, 1);
  const cu_i64 rows = count_of(&p->sides[0]);
  const cu_i64 columns = count_of(&p->sides[1]);
  const cu_array right = residues_of(&scope, p, 1);
  const cu_array sums =
      new_planes(&scope, CU_TYPE_INT32, chunks_of(p) * planes_of(p), rows, columns);
  for (cu_i64 first = 0; first < pitch && cu_scope_ok(&scope); first += CHUNK) {
    const cu_tensor_products products = {
        CU_NARROW_INT8,
        CU_NARROW_INT32,
        planes_of(p),
        {padded(rows), padded(columns)},
        cu_min64(CHUNK, pitch - first),
        .matrices = {{(char *)left->layout.data + first, pitch, left->layout.plane},
                     {(char *)right.layout.data + first, pitch, right.layout.plane},
                     {(int *)sums.layout.data + first / CHUNK * planes_of(p) * sums.layout.plane,
                      padded(columns), sums.layout.plane}}};
    scope.status = scope.device->multiply(scope.device, &products);
  }
  find_digits(&scope, p, &sums);
  for (int part = 0; part < p->parts; part++) {
    rebuild(&scope, p, part, sums);
  }
  outer->status = cu_scope_end(&scope);
}

// Some of the result's rows, or of its columns.
static product block_of(product p, int axis, cu_i64 first, cu_i64 most) {
  side *const s = &p.sides[axis];
  const cu_i64 count = cu_min64(most, count_of(s) - first);
  s->extents = cu_sliced(s->extents, 0, first, count, 1);
  p.open = cu_sliced(p.open, 1 + axis, first, count, 1);
  for (int part = 0; part < p.parts; part++) {
    s->rows[part] = cu_sliced(s->rows[part], 0, first, count, 1);
    p.targets[part] = cu_sliced(p.targets[part], axis, first, count, 1);
  }
  return p;
}

// In blocks that fit in the workspace, but of at least 16 by 16.
static void multiply_blocks(cu_scope *outer, const product *p, size_t workspace, double weight) {
  cu_i64 block[2] = {padded(count_of(&p->sides[0])), padded(count_of(&p->sides[1]))};
  while (block[0] + block[1] > 32 &&
         (block[0] + block[1]) * padded(depth_of(p)) + 4 * chunks_of(p) * block[0] * block[1] >
             (cu_i64)(workspace / (size_t)planes_of(p))) {
    const int longer = block[1] >= block[0];
    block[longer] = padded(block[longer] / 2);
  }
  for (cu_i64 i = 0; i < count_of(&p->sides[0]) && cu_scope_ok(outer); i += block[0]) {
    cu_scope scope = cu_scope_within(outer);
    const product rows = block_of(*p, 0, i, block[0]);
    const cu_array left = residues_of(&scope, &rows, 0);
    for (cu_i64 j = 0; j < count_of(&p->sides[1]) && cu_scope_ok(&scope); j += block[1]) {
      const product entries = block_of(rows, 1, j, block[1]);
      multiply_block(&scope, &entries, &left);
      cu_advance(&scope, weight * (double)cu_array_size(&entries.open));
    }
    outer->status = cu_scope_end(&scope);
  }
}

// Redoes one part's open entries.
static void finish_by_dots(cu_scope *outer, const product *p, int part) {
  const cu_array *const target = &p->targets[part];
  const cu_array *const rows[] = {&p->sides[0].rows[part], p->sides[1].rows};
  const cu_array open = cu_picked(p->open, 0, part);
  const cu_array positions = cu_nonzero(outer, &open);
  const cu_i64 count = cu_length(&positions, 1);
  const size_t bytes = 8 * cu_dot_bytes(target, rows[0], rows[1]);
  const cu_i64 batch = cu_max64((cu_i64)(cu_workspace(outer) / bytes), 1);
  for (cu_i64 first = 0; first < count && cu_scope_ok(outer); first += batch) {
    cu_scope scope = cu_scope_within(outer);
    const cu_array some = cu_sliced(positions, 1, first, cu_min64(batch, count - first), 1);
    const cu_array i = cu_picked(some, 0, 0);
    const cu_array j = cu_picked(some, 0, 1);
    const cu_array terms = cu_gathered_rows(&scope, rows[0], &i);
    const cu_array factors = cu_gathered_rows(&scope, rows[1], &j);
    const cu_array dots = cu_new(&scope, target->layout.type, i.layout.shape);
    const cu_array corner =
        cu_with_axis(&scope, cu_picked(cu_picked(*target, 0, 0), 0, 0), 0, cu_length(&i, 0));
    cu_exact_sum(&scope, &dots, &terms, &factors, 1, p->rnd);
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

// Sets the windows to hold that spread, and the pairs to make |sum| <= M / 4, if there are enough.
static bool choose_windows(product *p, cu_i64 spread) {
  cu_i64 bits = cu_u64_bits((cu_u64)cu_length(p->sides[0].rows, 1) - 1) + 2;
  for (side *s = p->sides; s < p->sides + 2; s++) {
    s->window = cu_type_precision(s->rows->layout.type) + (int)cu_min64(s->spread, spread);
    bits += s->window;
  }
  p->pairs = cu_pairs_for(bits, p->parts == 2);
  return p->pairs != 0;
}

bool cu_multiply_by_residues(cu_scope *outer, const cu_real_products *given, cu_mpfr_rnd_t rnd) {
  cu_scope scope = cu_scope_within(outer);
  const cu_array *const a = given->lefts;
  const cu_array *const b = &given->right;
  product p = {given->parts, .rnd = rnd,
               .sides = {side_of(&scope, a, a + given->parts - 1), side_of(&scope, b, b)},
               .targets = {given->targets[0], given->targets[given->parts - 1]}};
  read_extents(&scope, &p.sides[0]);
  read_extents(&scope, &p.sides[1]);
  p.open = cu_new(&scope, cu_dtype_of(CU_TYPE_UINT8),
                  (cu_shape){3, {p.parts, cu_length(a, 0), cu_length(b, 0)}});
  const cu_i64 widest = cu_max64(p.sides[0].spread, p.sides[1].spread);
  const bool special = p.sides[0].special || p.sides[1].special;
  const int finer =
      cu_max(cu_type_precision(p.targets->layout.type) -
                 cu_min(cu_type_precision(a->layout.type), cu_type_precision(b->layout.type)),
             0);
  cu_i64 left_open = -1;
  for (cu_i64 spread = FIRST_SPREAD + finer; cu_scope_ok(&scope) && choose_windows(&p, spread);
       spread *= 3) {
    p.table = cu_table_of_moduli(&scope, p.pairs);
    // Memory that others hold shows only when it is asked for.
    for (size_t workspace = cu_workspace(&scope); cu_scope_ok(&scope); workspace /= 4) {
      multiply_blocks(&scope, &p, workspace, left_open < 0 ? (double)cu_length(a, 1) : 0);
      if (scope.status != CU_ARRAY_NO_MEMORY || workspace < 1 << 26) {
        break;
      }
      scope.status = CU_ARRAY_OK;
    }
    left_open = widest <= spread && !special ? 0 : cu_count_nonzero(&scope, &p.open);
    if (widest <= spread || left_open <= cu_array_size(&p.open) / DOTS_IN_A_PRODUCT) {
      break;
    }
  }
  if (scope.status == CU_ARRAY_NO_MEMORY && cu_scope_ok(outer)) {
    scope.status = CU_ARRAY_OK;
    left_open = -1;
  }
  for (int part = 0; part < p.parts && left_open > 0; part++) {
    finish_by_dots(&scope, &p, part);
  }
  outer->status = cu_scope_end(&scope);
  return left_open >= 0;
}
