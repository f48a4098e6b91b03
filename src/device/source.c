#include "source.h"

#include "../facts.h"

int cu_table_words(cu_kernel_shape shape) {
  return shape.ndim + shape.arrays * (CU_AT_STRIDES + shape.ndim);
}

#define WRITE(...) (void)fprintf(file, __VA_ARGS__)

static void write_storage(FILE *file, const char *name, int index, int words, size_t *slab_words) {
  if (slab_words) {
    WRITE("cu_word *const %s%d = memory + %zu; ", name, index, *slab_words);
    *slab_words += (size_t)words;
  } else {
    WRITE("cu_word %s%d[%d]; ", name, index, words);
  }
}

static void write_declarations(FILE *file, const cu_program *program, const cu_needs *needs,
                               const cu_gpu_layout *layout) {
  const cu_kernel_shape s = program->shape;
  const bool teamed = layout->teams != 0;
  const bool unrolled = needs->widest <= CU_REGISTER_BITS;
  size_t used = 0;
  size_t *const slab_words = layout->value_bytes != 0 ? &used : nullptr;
  WRITE(
      "#define CU_DECLARE constexpr cu_kernel_shape shape = {(cu_kernel_kind)%d, "
      "(cu_store_kind)%d, %d, %d, %d, %d, %d, %d, {%d, %d, %d}}; ",
      s.kind, s.store, s.ndim, s.arrays, s.result, s.offset, s.counter, s.tiled, s.options[0],
      s.options[1], s.options[2]);
  for (int i = 0; i < program->count; i++) {
    write_storage(file, "words", i, cu_words_for_step(&program->instructions[i], teamed),
                  slab_words);
  }
  write_storage(file, "scratch", 0, needs->scratch, slab_words);
  if (!teamed) {
    write_storage(file, "scratch", 1, unrolled ? needs->scratch : 1, nullptr);
  }
  WRITE("const cu_work work = {scratch0, scratch1, %s}; ",
        unrolled ? "CU_UNROLLED, false" : "CU_LOOPED, true");
  WRITE("const cu_value values[] = {");
  for (int i = 0; i < program->count; i++) {
    const cu_dtype type = program->instructions[i].type;
    WRITE("{words%d, {(cu_type_kind)%d, %d}}, ", i, type.kind, type.prec);
  }
  WRITE("}; constexpr int modes[] = {");
  for (int i = 0; i < program->count; i++) {
    WRITE("%d, ", program->instructions[i].rnd);
  }
  WRITE("}\n");
}

static void write_instruction(FILE *file, const cu_instruction *step, int i, bool teamed) {
  static const char *const domains[] = {"integer", "real", "complex"};
  const int *const at = step->operands;
  WRITE("if (%d >= (first) && %d < (end)) ", i, i);
  if (teamed && step->operation == CU_OP_load) {
    WRITE("cu_team_load(values[%d], %d, launch, shape, &place); ", i, at[0]);
  } else if (cu_is_fetch(step->operation)) {
    WRITE("cu_fetch(values[%d], %d, %d, values[%d], launch, shape, &place, k, work.form); ", i,
          step->operation, at[0], at[1]);
  } else {
    WRITE(
        "cu_%s_op_%s(values[%d], values[%d], values[%d], values[%d], values[%d], CU_MODE(%d), "
        "work); ",
        teamed ? "team" : domains[step->domain], cu_operation_facts(step->operation)->name, i,
        at[0], at[1], at[2], at[3], i);
  }
}

static void write_streamed_terms(FILE *file, const cu_program *program) {
  const cu_instruction *const sum = &program->instructions[program->shape.result];
  WRITE("#define CU_STREAMED_TERMS {");
  for (int i = 0; i < 2; i++) {
    const cu_instruction *const term = &program->instructions[sum->operands[i]];
    WRITE("{%d, %d, %d}, ", term->operands[0], term->type.prec,
          i == 1 && sum->operation == CU_OP_sub);
  }
  WRITE("}\n");
}

// For real numbers. In a short function only the cold path wants more registers than eight blocks
// leave, and arithmetic needs three to keep the memory busy.
static int resident_blocks(const cu_program *program, const cu_needs *needs) {
  if (program->shape.kind == CU_KERNEL_REBUILD) {
    return needs->widest <= 1024 ? 4 : needs->widest <= 3200 ? 3 : 1;
  }
  if (needs->has_special_functions) {
    return needs->widest <= 320 ? 3 : 1;
  }
  if (needs->has_functions) {
    return needs->widest <= 128 ? 8 : 1;
  }
  return needs->widest > 512 && needs->widest <= 1024 ? 3 : 1;
}

void cu_write_source(FILE *file, const cu_program *program, int architecture) {
  const cu_gpu_layout layout = cu_gpu_layout_of(program, architecture);
  const cu_needs needs = layout.needs;
  bool complex = false;
  WRITE("#define CU_RUN(first, end) ");
  for (int i = 0; i < program->count; i++) {
    complex |= program->instructions[i].domain == CU_ON_COMPLEXES;
    if (program->shape.kind == CU_KERNEL_MAP) {
      write_instruction(file, &program->instructions[i], i, layout.teams != 0);
    }
  }
  WRITE("\n#define CU_TABLE_WORDS %d\n#define CU_COUNT %d\n", cu_table_words(program->shape),
        program->count);
  WRITE("#define CU_VALUE_BYTES %zuLL\n#define CU_ARENA_BYTES %zuLL\n", layout.value_bytes,
        layout.arena_bytes);
  WRITE("#define CU_THREADS %d\n", layout.threads);
  if (layout.teams != 0) {
    WRITE("#define CU_TEAMS %d\n#define CU_TEAM_WORDS %d\n", layout.teams, layout.team_words);
  }
  if (needs.has_special_functions) {
    WRITE("#define CU_HAS_SPECIAL_FUNCTIONS\n");
  }
  if (layout.streams) {
    write_streamed_terms(file, program);
  }
  WRITE("#define CU_MAY_FAIL %d\n#define CU_BLOCKS %d\n", needs.has_functions,
        layout.teams != 0 ? 3 + layout.streams
        : complex         ? 1
                          : resident_blocks(program, &needs));
  WRITE(
      "#define CU_PARAMETERS , cu_word *memory\n"
      "#define CU_VALUE(i) values[((i) + CU_COUNT) %% CU_COUNT]\n"
      "#define CU_MODE(i) (cu_mpfr_rnd_t) modes[(i) %% CU_COUNT]\n");
  write_declarations(file, program, &needs, &layout);
  WRITE("#include \"kernel.h\"\n");
}
