#include "facts.h"

#define ARITHMETIC(name, operands, rule) [CU_OP_##name] = {#name, operands, CU_RULE_##rule},
#define UNARY(name, ...) ARITHMETIC(name, 1, INEXACT)
#define BINARY(name, ...) ARITHMETIC(name, 2, INEXACT)
#define COUNTED(name, ...) ARITHMETIC(name, 2, COUNTED)
#define INTERNAL(name, operands) ARITHMETIC(name, operands, INEXACT)

const cu_facts *cu_operation_facts(int operation) {
  // clang-format off
  static const cu_facts facts[CU_OP_END] = {
      CU_ARITHMETIC_OPERATIONS(ARITHMETIC) CU_UNARY_FUNCTIONS(UNARY) CU_BINARY_FUNCTIONS(BINARY)
      CU_COUNTED_FUNCTIONS(COUNTED) CU_INTERNAL_OPERATIONS(INTERNAL)
      CU_SPECIAL_OPERATIONS(ARITHMETIC) CU_SPECIAL_UNARY_FUNCTIONS(UNARY)
      CU_SPECIAL_BINARY_FUNCTIONS(BINARY)};
  // clang-format on
  return &facts[operation];
}

const char *cu_operation_name(cu_operation operation) {
  return (unsigned)operation < CU_OP_COUNT ? cu_operation_facts((int)operation)->name : nullptr;
}

int cu_operation_operands(cu_operation operation) {
  return (unsigned)operation < CU_OP_COUNT ? cu_operation_facts((int)operation)->operands : -1;
}

cu_type_rule cu_operation_rule(cu_operation operation) {
  return cu_operation_facts((unsigned)operation < CU_OP_COUNT ? (int)operation : CU_OP_copy)->rule;
}
