// Checks a problem, and makes its plan.
#include "plan.h"

static constexpr cu_i64 SIDE_MAX = 1LL << 29;
static constexpr double EXTENT_MAX = 0x1p48;

#define TO(type) (1 << CU_NARROW_##type)

static const struct {
  const char *name;
  int outputs, architecture;
} facts[CU_NARROW_COUNT] = {
    [CU_NARROW_BIT] = {"bit", TO(INT32), 80},
    [CU_NARROW_E4M3] = {"e4m3", TO(FLOAT32), 89},
    [CU_NARROW_E5M2] = {"e5m2", TO(FLOAT32), 75},
    [CU_NARROW_BFLOAT16] = {"bfloat16", TO(FLOAT32) | TO(BFLOAT16), 80},
    [CU_NARROW_FLOAT16] = {"float16", TO(FLOAT32) | TO(FLOAT16), 75},
    [CU_NARROW_TENSORFLOAT32] = {"tensorfloat32", TO(FLOAT32) | TO(FLOAT16) | TO(BFLOAT16), 80},
    [CU_NARROW_FLOAT32] = {"float32", TO(FLOAT32) | TO(FLOAT16) | TO(BFLOAT16), 75},
    [CU_NARROW_INT32] = {"int32", 0, 0}};

const char *cu_name_of_narrow(cu_narrow_type type) { return facts[type].name; }

cu_narrow_type cu_given_narrow(cu_scope *scope, cu_narrow_type type) {
  CU_REQUIRE(scope, type >= CU_NARROW_BIT && type < CU_NARROW_COUNT, CU_ARRAY_BAD_TYPE,
             "%d is no low-precision type; use one such as CU_NARROW_FLOAT16", type);
  return cu_scope_ok(scope) ? type : CU_NARROW_FLOAT32;
}

void cu_check_numbers(cu_scope *scope, const void *data, cu_narrow_type type, const char *name) {
  const size_t bytes = type == CU_NARROW_BIT ? 4 : (size_t)cu_narrow_bits(type) / 8;
  CU_REQUIRE(scope, data, CU_ARRAY_BAD_VALUE, "%s is NULL", name);
  CU_REQUIRE(scope, (size_t)data % bytes == 0, CU_ARRAY_BAD_VALUE,
             "%s, of %s, must be at a multiple of %zu bytes", name, facts[type].name, bytes);
  CU_REQUIRE(scope, scope->device->reaches(scope->device, data), CU_ARRAY_BAD_VALUE,
             "%s is not in memory that the GPU can reach", name);
}

bool cu_lines_are_aligned(const cu_array *matrix, cu_narrow_type type, int bytes, bool ends) {
  const cu_array_layout *const x = &matrix->layout;
  const cu_i64 distances = x->strides[0] | x->strides[1] | (cu_is_planar(matrix) ? x->plane : 0) |
                           (ends ? x->shape.sizes[2] * x->strides[2] : 0);
  return ((size_t)x->data | (size_t)distances * (size_t)cu_narrow_bits(type) / 8) % (size_t)bytes ==
         0;
}

// Each stride must clear all that the smaller ones span.
static bool overlaps_itself(const cu_array *matrix) {
  const cu_array_layout *const x = &matrix->layout;
  const cu_i64 sizes[] = {x->shape.sizes[0], x->shape.sizes[1], x->shape.sizes[2], 2};
  const cu_i64 strides[] = {x->strides[0], x->strides[1], x->strides[2], x->plane};
  bool overlaps = false;
  for (int i = 0; i < 4; i++) {
    cu_i64 span = 0;
    for (int j = 0; j < 4; j++) {
      span += j != i && strides[j] <= strides[i] ? (sizes[j] - 1) * strides[j] : 0;
    }
    overlaps |= sizes[i] > 1 && span >= strides[i];
  }
  return overlaps && cu_array_size(matrix) != 0;
}

// By matrix, row and column.
static cu_array matrix_of(cu_scope *scope, char name, cu_cgemm_layout l, cu_i64 batch, cu_i64 rows,
                          cu_i64 columns) {
  const cu_i64 lines = l.column_major ? columns : rows;
  const cu_i64 length = l.column_major ? rows : columns;
  const cu_i64 unit = l.planar ? 1 : 2;
  batch = l.shared ? 1 : batch;
  CU_REQUIRE(scope, l.leading == 0 || l.leading >= length, CU_ARRAY_BAD_SHAPE,
             "the leading dimension of %c is %lld, but a %s has %lld numbers", name, l.leading,
             l.column_major ? "column" : "row", length);
  CU_REQUIRE(scope, l.plane >= 0 && l.batch_stride >= 0, CU_ARRAY_BAD_SHAPE,
             "the %s of %c is negative", l.plane < 0 ? "plane" : "batch stride", name);
  CU_REQUIRE(scope, l.planar || l.plane == 0, CU_ARRAY_BAD_SHAPE,
             "%c has a plane, but its parts are interleaved", name);
  CU_REQUIRE(scope, !l.shared || l.batch_stride == 0, CU_ARRAY_BAD_SHAPE,
             "%c is shared by the batch, but has a batch stride", name);
  CU_REQUIRE(scope, l.plane == 0 || l.batch_stride != 0 || batch == 1, CU_ARRAY_BAD_SHAPE,
             "%c has a plane of its own, so it needs a batch stride too", name);
  l.leading = l.leading != 0 ? l.leading : cu_max64(length, 1);
  const double whole = (double)cu_max64(lines, 1) * (double)l.leading;
  CU_REQUIRE(scope,
             (double)batch * (whole + (double)l.batch_stride) + (double)l.plane <= EXTENT_MAX,
             CU_ARRAY_PAST_LIMIT, "%c spans more than 2^48 numbers", name);
  cu_array matrix = {.layout = {.shape = {3, {batch, rows, columns}}, .plane = 1}};
  if (cu_scope_ok(scope)) {
    const cu_i64 stride = l.batch_stride != 0 ? l.batch_stride * unit : 2 * (cu_i64)whole;
    matrix.layout.strides[0] = batch == 1 ? 0 : stride;
    matrix.layout.strides[1 + l.column_major] = l.leading * unit;
    matrix.layout.strides[2 - l.column_major] = unit;
    matrix.layout.plane = !l.planar ? 1 : l.plane != 0 ? l.plane : (cu_i64)whole;
  }
  return matrix;
}

static void check_problem(cu_scope *scope, const cu_cgemm_problem *p) {
  const cu_narrow_type input = cu_given_narrow(scope, p->input);
  const cu_narrow_type output = cu_given_narrow(scope, p->output);
  int architecture = 0;
  CU_REQUIRE(scope, facts[input].outputs >> output & 1, CU_ARRAY_BAD_TYPE,
             "a product of %s cannot give %s", facts[input].name, facts[output].name);
  CU_TRY(scope, scope->device->architecture(scope->device, &architecture));
  CU_REQUIRE(scope, architecture == 0 || architecture >= facts[input].architecture,
             CU_ARRAY_BAD_TYPE, "the GPU is sm_%d, and lacks %s, which needs sm_%d", architecture,
             facts[input].name, facts[input].architecture);
  CU_REQUIRE(
      scope, p->batch > 0 && (p->m | p->n | p->k) >= 0, CU_ARRAY_BAD_SHAPE,
      "the batch must be positive and no side negative, but they are %lld and %lld, %lld, %lld",
      p->batch, p->m, p->n, p->k);
  CU_REQUIRE(scope, cu_max64(cu_max64(p->batch, p->m), cu_max64(p->n, p->k)) <= SIDE_MAX,
             CU_ARRAY_PAST_LIMIT, "the batch or a side is beyond the limit of 2^29");
  CU_REQUIRE(scope, !p->c.conjugated && !p->c.shared, CU_ARRAY_BAD_SHAPE,
             "only A and B can be %s, not C", p->c.shared ? "shared" : "conjugated");
}

// The one that moves fewer bits. Doubling the left operand makes the product planar.
static int operand_to_double(const cu_cgemm_plan *plan) {
  const double bits = cu_narrow_bits(plan->input);
  return (double)cu_array_size(&plan->operands[0]) * bits +
             (cu_is_planar(&plan->result) ? 0 : (double)cu_array_size(&plan->result) * 32) >
         (double)cu_array_size(&plan->operands[1]) * bits;
}

cu_array_status cu_cgemm_create(cu_cgemm_plan **plan, const cu_cgemm_problem *problem) {
  cu_scope scope = cu_scope_begin();
  CU_REQUIRE(&scope, plan && problem, CU_ARRAY_BAD_VALUE, "the %s is NULL",
             plan ? "problem" : "place for the plan");
  if (!plan || !problem) {
    return scope.status;
  }
  const cu_cgemm_problem *const p = problem;
  const bool swapped = p->c.column_major;
  check_problem(&scope, p);
  const cu_array a = matrix_of(&scope, 'A', p->a, p->batch, p->m, p->k);
  const cu_array b = matrix_of(&scope, 'B', p->b, p->batch, p->k, p->n);
  const cu_array c = matrix_of(&scope, 'C', p->c, p->batch, p->m, p->n);
  CU_REQUIRE(&scope, !overlaps_itself(&c), CU_ARRAY_BAD_SHAPE,
             "the plane or the batch stride of C makes its numbers overlap");
  *plan = cu_scope_ok(&scope) ? malloc(sizeof **plan) : nullptr;
  CU_REQUIRE(&scope, *plan, CU_ARRAY_NO_MEMORY, "out of host memory for a plan");
  if (*plan) {
    **plan = (cu_cgemm_plan){p->input, p->output, .result = cu_axis_moved(&c, 2 - swapped, 2),
                             .swapped = swapped, .kept = scope};
    (*plan)->operands[swapped] = a;
    (*plan)->operands[!swapped] = cu_axis_moved(&b, 1, 2);
    (*plan)->conjugated[swapped] = p->a.conjugated;
    (*plan)->conjugated[!swapped] = p->b.conjugated;
    (*plan)->doubled = operand_to_double(*plan);
  }
  return scope.status;
}

void cu_cgemm_destroy(cu_cgemm_plan *plan) {
  if (plan && plan->kept.buffers) {
    plan->kept.device->drain(plan->kept.device);
    cu_scope_end(&plan->kept);
  }
  free(plan);
}
