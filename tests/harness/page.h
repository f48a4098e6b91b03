// The two halves of a transcript test; see transcript.h. Each fills one page for each case.
#ifndef TESTS_HARNESS_PAGE_H
#define TESTS_HARNESS_PAGE_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace harness {

constexpr size_t PAGE_BYTES = 8192;

void write_reference(std::vector<char> &pages, uint64_t seed);
void write_subject(std::vector<char> &pages, uint64_t seed);

}  // namespace harness

#endif
