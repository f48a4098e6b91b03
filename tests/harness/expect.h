// Assertions for a test body that runs on host and device.
#ifndef TESTS_HARNESS_EXPECT_H
#define TESTS_HARNESS_EXPECT_H

#include "where.h"

// For use where `int &failures` is in scope.
#define EXPECT(...)                                                    \
  do {                                                                 \
    if (!(__VA_ARGS__)) {                                              \
      printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__); \
      failures++;                                                      \
    }                                                                  \
  } while (0)

namespace harness {

template <class Body> struct counting {
  Body body;
  int *failures;

  TEST_FUNCTION void operator()(size_t i) const { body(i, failures[i]); }
};

// Calls body(i, failures) for i < count; returns the number of failed assertions.
template <class Body> int count_failures(size_t count, Body body) {
  std::vector<int> failures(count);
  {
    const mirror<int> counts(failures);
    for_each_index(count, counting<Body>{body, counts.data()});
  }
  int total = 0;
  for (const int n : failures) {
    total += n;
  }
  return total;
}

}  // namespace harness

#endif
