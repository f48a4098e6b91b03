#include "layout.h"

#include "../kernels/teams.h"

// Values that are not in registers live in a frame of up to this size, which is reserved for every
// thread that the GPU can hold.
static constexpr int FRAME_BYTES = 16384;

#define OPERATION_CASE(name, expression) case CU_OP_##name:

static bool is_for_teams(int operation) {
  switch (operation) {
    CU_TEAM_OPERATIONS(OPERATION_CASE)
    return true;
    default:
      return false;
  }
}

static bool suits_teams(const cu_program *program, const cu_needs *needs) {
  const cu_kernel_shape s = program->shape;
  bool suits = needs->widest > CU_REGISTER_BITS && s.kind == CU_KERNEL_MAP &&
               s.store == CU_STORE_PLAIN && s.counter == 0 &&
               program->instructions[s.result].type.kind == CU_TYPE_REAL;
  for (int i = 0; i < program->count; i++) {
    const cu_instruction *const step = &program->instructions[i];
    const int op = step->operation;
    suits &=
        op == CU_OP_load
            ? step->type.kind <= CU_TYPE_FLOAT128 || step->type.kind == CU_TYPE_REAL
            : step->domain == CU_ON_REALS && step->type.kind == CU_TYPE_REAL && is_for_teams(op);
  }
  return suits;
}

// Whether a program that suits teams is one sum of long numbers, which are no longer than it.
static bool is_one_sum(const cu_program *program) {
  const cu_instruction *const sum = &program->instructions[program->shape.result];
  bool streams = sum->operation == CU_OP_add || sum->operation == CU_OP_sub;
  for (int i = 0; i < 2 && streams; i++) {
    const cu_instruction *const term = &program->instructions[sum->operands[i]];
    streams = term->operation == CU_OP_load && term->type.kind == CU_TYPE_REAL &&
              term->type.prec > 64 && term->type.prec <= sum->type.prec;
  }
  return streams;
}

int cu_words_for_step(const cu_instruction *step, bool teamed) {
  const int words = cu_words_for_value(step->type);
  return teamed && (step->operation == CU_OP_mul || step->operation == CU_OP_sqr)
             ? CU_TEAM_RESULT(words - 2)
             : words;
}

cu_gpu_layout cu_gpu_layout_of(const cu_program *program, int architecture) {
  const cu_needs needs = cu_needs_of(program);
  const int n = 2 * CU_MP_LIMBS_FOR(needs.widest);
  cu_gpu_layout layout = {.needs = needs,
                          .threads = program->shape.kind == CU_KERNEL_BIT_PRODUCT
                                         ? CU_BIT_PRODUCT_THREADS
                                         : CU_BLOCK_THREADS};
  if (suits_teams(program, &needs)) {
    // Three blocks to a multiprocessor where it has 228 KB; elsewhere what every GPU gives a block.
    const int room = (architecture >= 90 && architecture < 120 ? 75 : 48) * 1024 / 4;
    int words = CU_TEAM_SCRATCH(n);
    for (int i = 0; i < program->count; i++) {
      words += cu_words_for_step(&program->instructions[i], true);
    }
    // An odd distance keeps teams out of each other's banks.
    layout.team_words = words | 1;
    for (layout.teams = 32; layout.teams * layout.team_words > room;) {
      layout.teams /= 2;
    }
  }
  if (layout.teams != 0) {
    // Streams seldom need shared memory, and gain from a fourth block.
    layout.streams = is_one_sum(program);
    layout.teams = layout.streams ? (layout.teams + 1) / 2 : layout.teams;
    layout.value_bytes = 4 * (size_t)CU_TEAM_SPILL(n);
    return layout;
  }
  const size_t values = (needs.values + (size_t)needs.scratch + 3) / 4 * 16;
  // A function that is hard to round, or reduces an angle beyond the table, takes up to 48 numbers.
  // Short ones have them in their frames, or take turns on the heap.
  // A special function takes more, and beyond the tables its Bernoulli numbers.
  const size_t numbers = !needs.has_special_functions ? 48 : 160 + (size_t)needs.widest / 8;
  const bool has_arena =
      needs.has_functions && needs.widest > (needs.has_special_functions ? 256 : 512);
  layout.value_bytes = needs.widest > CU_REGISTER_BITS && values > FRAME_BYTES ? values : 0;
  layout.arena_bytes = has_arena ? numbers * ((size_t)n * 4 + 48) : 0;
  return layout;
}
