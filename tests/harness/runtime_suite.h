// The main program of a test of cu_mpfr_* and cu_mpc_* functions. The file that includes this
// defines FUNCTIONS(X) as a list of X(name, domain), and PLANS as a list of harness::plan.
#ifndef TESTS_HARNESS_RUNTIME_SUITE_H
#define TESTS_HARNESS_RUNTIME_SUITE_H

#include "subject.h"

// Unoptimised code is too slow for the longest numbers.
#if defined(__CUDACC_DEBUG__) || defined(__SANITIZE_ADDRESS__)
#define LONG_BITS 2500
#elif defined(__CUDACC__)
#define LONG_BITS 9000
#else
#define LONG_BITS 30000
#endif

#define ENUMERATE(name, operands) is_##name,
#define DESCRIBE(name, operands) harness::describe<name>(#name, name, harness::domain::operands),
#define DISPATCH(name, operands) \
  case is_##name:                \
    return harness::invoker<cu_##name>::run(c, numbers);

struct runtime_suite {
  enum { FUNCTIONS(ENUMERATE) };

  TEST_FUNCTION static void run(harness::call &c, cu_mpfr_struct *numbers) {
    switch (c.function) {
      FUNCTIONS(DISPATCH)
      default:
        return;
    }
  }
};

int main() {  // NOLINT(misc-definitions-in-headers)
  harness::prepare();
  const std::vector<harness::function> functions = {FUNCTIONS(DESCRIBE)};
  const harness::subject run = harness::run_batch<runtime_suite>;
  long differences = 0;
  for (harness::plan what : {PLANS}) {
#if !defined(__CUDACC__) || defined(MPC_CUDA_THREAD_STATE)
    what.with_state = true;
#endif
    differences += harness::compare(functions, run, what);
  }
  differences += harness::compare_with_vectors(functions, run);
  return differences != 0 ? 1 : 0;
}

#endif
