// The memory that one thread needs to run a program, in 32-bit words, for either size of limb.
#ifndef MPC_CUDA_DEVICE_NEEDS_H
#define MPC_CUDA_DEVICE_NEEDS_H

#include "../status.h"
#include "mpc_cuda/real/div.h"

typedef struct {
  int widest;  // the precision of any value
  int scratch;
  size_t values;
  bool has_functions, has_special_functions;
} cu_needs;

static inline int cu_words_for_value(cu_dtype type) {
  return cu_type_parts(type) * (2 * CU_MP_LIMBS_FOR(cu_type_precision(type)) + 2);
}

// These go by the order of cu_operation.
static inline bool cu_is_function(const cu_instruction *i) {
  return (i->operation >= CU_OP_arg && i->operation < CU_OP_COUNT) ||
         (i->domain == CU_ON_COMPLEXES &&
          (i->operation == CU_OP_sqrt || i->operation == CU_OP_abs));
}

static inline bool cu_needs_much_scratch(const cu_instruction *i) {
  const int first = i->domain == CU_ON_COMPLEXES ? CU_OP_mul : CU_OP_fma;
  return (i->operation >= first && i->operation < CU_OP_COUNT) || i->operation > CU_OP_accumulate;
}

static inline cu_needs cu_needs_of(const cu_program *program) {
  cu_needs needs = {64, 0, 0, false, false};
  bool much = program->shape.kind == CU_KERNEL_FINISH_SUM;
  for (int i = 0; i < program->count; i++) {
    const cu_instruction *const instruction = &program->instructions[i];
    needs.widest = cu_max(needs.widest, cu_type_precision(instruction->type));
    needs.values += (size_t)cu_words_for_value(instruction->type);
    needs.has_functions |= cu_is_function(instruction);
    needs.has_special_functions |=
        instruction->operation >= CU_OP_lgamma && instruction->operation < CU_OP_COUNT;
    much |= cu_needs_much_scratch(instruction);
  }
  // The most is a function's in registers, and of the others a square root's.
  const int n = 2 * CU_MP_LIMBS_FOR(needs.widest) + 4;
  needs.scratch = much ? CU_FUNCTION_SCRATCH(CU_MOST_UNITS, n) + 128 : CU_SQRT_SCRATCH(n) + 15;
  if (needs.has_functions) {
    // This covers CU_LOAN_SIZE in either size of limb.
    const int units =
        needs.has_special_functions ? CU_AMPLE_UNITS(CU_SPECIAL_UNITS) : CU_MOST_UNITS;
    needs.scratch = CU_FUNCTION_SCRATCH(units, cu_max(n, 1024 / 32 + 4)) + 128;
  }
  // Unrolled code copies a function's operands and result, which may be complex.
  needs.scratch += needs.has_functions && needs.widest <= CU_REGISTER_BITS ? 6 * n : 0;
  needs.scratch += program->shape.kind == CU_KERNEL_REBUILD ? n : 0;
  return needs;
}

// The bytes of a program that tell it from others.
static inline size_t cu_program_bytes(const cu_program *program) {
  return (size_t)((const char *)&program->instructions[program->count] - (const char *)program);
}

#endif
