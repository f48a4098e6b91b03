// One call of a function under test, as plain data that can be copied to the GPU.
#ifndef TESTS_HARNESS_CASE_H
#define TESTS_HARNESS_CASE_H

#include <cstdint>
#include <vector>

namespace harness {

constexpr int MAX_ARGUMENTS = 6;
constexpr int MAX_PARTS = 2 * MAX_ARGUMENTS;

enum class kind : int { zero, regular, inf, nan };

// A real number, with its significand in the batch's pool in MPFR's layout. Unused if prec is 0.
struct part {
  int prec;
  kind type;
  bool negative;
  int exp;
  size_t offset;
};

// Argument k is the real number parts[source[k]], the complex number that starts there, or
// integers[k] or doubles[k] or floats[k]. source[k] is 2k unless the argument aliases another.
struct call {
  part parts[MAX_PARTS];
  int source[MAX_ARGUMENTS];
  long integers[MAX_ARGUMENTS];
  double doubles[MAX_ARGUMENTS];
  float floats[MAX_ARGUMENTS];
  int function;
  int64_t returned;
  int emin, emax;  // the thread's exponent range; both 0 to leave its state alone
  unsigned flags;
  bool by_value;  // rounds to nearest and has no ternary value, as <cmath> does
  bool binary128;
};

struct batch {
  std::vector<call> calls;
  std::vector<uint64_t> pool;
};

}  // namespace harness

#endif
