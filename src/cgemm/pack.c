// Operands in the form that the tensor cores take, and signs as bits.
#include "../kernels/bit_tiles.h"
#include "../kernels/repack.h"
#include "plan.h"

#define UINT32 cu_dtype_of(CU_TYPE_UINT32)

// A line is whole cache lines, of this many threads' work.
static constexpr int CHUNKS_IN_A_LINE = 8;

void cu_job_begin_narrow(cu_job *job, cu_scope *scope, cu_kernel_kind kind, const cu_array *target,
                         int option) {
  cu_job_begin_special(job, scope, kind, target, &(cu_dtype){CU_TYPE_UINT32, 0}, 1, CU_MPFR_RNDN);
  job->program.shape.store = CU_STORE_SCATTER;
  job->program.shape.options[0] = option;
}

static int numbers_in_a_chunk(const cu_cgemm_plan *plan) {
  return plan->input == CU_NARROW_BIT ? CU_STEP_BITS : cu_repacked_at_once(plan->input);
}

// Lines of words. A doubled left operand has all its first lines and then all second ones, and a
// right one has them in turn, so that they give planar and interleaved rows. Those are whole
// multiples of 16 bytes.
cu_packed cu_new_packed(cu_scope *scope, const cu_cgemm_plan *plan, int side) {
  const cu_i64 *const sizes = plan->operands[side].layout.shape.sizes;
  cu_packed packed = {};
  if (plan->input == CU_NARROW_BIT) {
    const cu_i64 lines = cu_multiple_above(sizes[1], CU_TILE_LINES);
    const cu_i64 words = cu_steps_for(sizes[2]) * (CU_STEP_WORDS / CU_TILE_LINES);
    packed.lines = cu_new(scope, UINT32, (cu_shape){3, {sizes[0], lines, words}});
    packed.counts = cu_new(scope, UINT32, (cu_shape){3, {sizes[0], 2, lines}});
    packed.counts.layout.plane = lines;
    return packed;
  }
  const cu_i64 lines = cu_multiple_above(sizes[1], side == 0 ? 1 : 4);
  const int chunk = numbers_in_a_chunk(plan);
  const cu_i64 words =
      cu_multiple_above(cu_max64(sizes[2], 1), (cu_i64)chunk * CHUNKS_IN_A_LINE) / chunk * 4;
  const int copies = side == plan->doubled ? 2 : 1;
  packed.lines = cu_new(scope, UINT32, (cu_shape){3, {sizes[0], copies * lines, words}});
  packed.lines.layout.shape.sizes[1] = lines;
  packed.lines.layout.plane = side == 0 ? lines * words : words;
  packed.lines.layout.strides[1] = side == 0 ? words : copies * words;
  return packed;
}

// By matrix, group of chunks, line and chunk in the group.
static cu_array walked(cu_array a, const cu_shape *walk, cu_i64 matrix, cu_i64 line, cu_i64 chunk) {
  a.layout.shape = *walk;
  memcpy(a.layout.strides, (cu_i64[]){matrix, chunk * walk->sizes[3], line, chunk},
         4 * sizeof line);
  return a;
}

void cu_pack(cu_scope *scope, const cu_cgemm_plan *plan, int side, const cu_packed *packed,
             const void *data) {
  if (!cu_scope_ok(scope)) {
    return;
  }
  const bool bits = plan->input == CU_NARROW_BIT;
  const cu_array *const lines = &packed->lines;
  cu_array source = plan->operands[side];
  source.layout.data = (void *)data;
  const cu_i64 *const from = source.layout.strides;
  const cu_i64 *const to = lines->layout.strides;
  const cu_i64 chunk = numbers_in_a_chunk(plan);
  const cu_i64 chunks = cu_length(lines, 2) / (bits ? CU_STEP_WORDS / CU_TILE_LINES : 4);
  // Threads follow the source's memory, but still fill sectors of the target.
  const cu_i64 group = bits ? 1 : from[2] <= 2 ? chunks : 4;
  const cu_shape walk = {4, {cu_length(lines, 0), chunks / group, cu_length(lines, 1), group}};
  const cu_array target = walked(*lines, &walk, to[0], bits ? 0 : to[1], bits ? 0 : 4);
  const cu_array arrays[] = {walked(source, &walk, from[0], from[1], chunk * from[2]),
                             walked(cu_fixed_integer(0), &walk, 0, 1, 0),
                             walked(cu_fixed_integer(0), &walk, 0, 0, chunk),
                             walked(packed->counts, &walk, packed->counts.layout.strides[0], 1, 0)};
  cu_job job;
  cu_job_begin_narrow(&job, scope, bits ? CU_KERNEL_TILE_BITS : CU_KERNEL_REPACK, &target,
                      (int)plan->input);
  for (int i = 0; i < 3 + bits; i++) {
    cu_job_add_array(&job, &arrays[i]);
  }
  job.fold_strides[1] = from[2];
  job.launch.length = cu_length(&source, 2);
  job.launch.sides[0] = cu_length(&source, 1);
  job.launch.conjugated[0] = plan->conjugated[side];
  job.launch.conjugated[1] = plan->conjugated[!side];
  if (!bits) {
    const bool runs = from[2] == (source.layout.plane == 1 ? 2 : 1) &&
                      plan->input != CU_NARROW_E5M2 &&
                      cu_lines_are_aligned(&source, plan->input, 8, false);
    job.program.shape.options[CU_OPTION_DOUBLED] = side == plan->doubled;
    job.program.shape.options[CU_OPTION_RUNS] = runs ? (int)from[2] : CU_NO_RUNS;
  } else if (packed->counts.layout.data) {
    CU_TRY(scope, scope->device->clear(scope->device, packed->counts.layout.data,
                                       4 * (size_t)cu_array_size(&packed->counts)));
  }
  cu_job_launch(&job);
}

static cu_array_status convert_signs(cu_kernel_kind kind, const cu_u32 *words, const void *numbers,
                                     cu_narrow_type type, cu_i64 count, void *stream) {
  void *const previous = cu_exchange_stream(stream);
  const bool packing = kind == CU_KERNEL_PACK_SIGNS;
  cu_scope scope = cu_scope_begin();
  type = cu_given_narrow(&scope, type);
  CU_REQUIRE(&scope, type != CU_NARROW_BIT && type != CU_NARROW_INT32, CU_ARRAY_BAD_TYPE,
             "the numbers must be of a floating-point type, not %s", cu_name_of_narrow(type));
  cu_given_shape(&scope, (cu_shape){1, {count}});
  if (cu_scope_ok(&scope) && count != 0) {
    cu_check_numbers(&scope, words, CU_NARROW_BIT, "the array of words");
    cu_check_numbers(&scope, numbers, type, "the array of numbers");
    cu_array target = cu_positions((cu_shape){1, {packing ? (count + 31) / 32 : count}});
    cu_array source = target;
    target.layout.data = (void *)(packing ? (const void *)words : numbers);
    source.layout.data = (void *)(packing ? numbers : (const void *)words);
    cu_job job;
    cu_job_begin_narrow(&job, &scope, kind, &target, (int)type);
    cu_job_add_array(&job, &source);
    job.launch.length = count;
    cu_job_launch(&job);
  }
  cu_exchange_stream(previous);
  return scope.status;
}

cu_array_status cu_cgemm_pack_bits(cu_u32 *words, const void *numbers, cu_narrow_type type,
                                   cu_i64 count, void *stream) {
  return convert_signs(CU_KERNEL_PACK_SIGNS, words, numbers, type, count, stream);
}

cu_array_status cu_cgemm_unpack_bits(void *numbers, cu_narrow_type type, const cu_u32 *words,
                                     cu_i64 count, void *stream) {
  return convert_signs(CU_KERNEL_UNPACK_SIGNS, words, numbers, type, count, stream);
}
