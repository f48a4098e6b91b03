// The main program of a transcript test: compares the two halves' pages line by line.
#include <map>
#include <sstream>

#include "oracle.h"
#include "page.h"

using namespace harness;

int main() {
  const auto cases = static_cast<size_t>(6000 * setting("MPC_CUDA_TEST_SCALE", 1));
  const auto seed = static_cast<uint64_t>(setting("MPC_CUDA_TEST_SEED", 0));
  std::vector<char> expected(cases * PAGE_BYTES);
  std::vector<char> got = expected;
  write_subject(got, seed);
  write_reference(expected, seed);
  std::map<std::string, int> differences;
  size_t lines = 0;
  for (size_t i = 0; i < cases; i++) {
    std::istringstream first(&expected[i * PAGE_BYTES]);
    std::istringstream second(&got[i * PAGE_BYTES]);
    if (first.str().size() == PAGE_BYTES - 1) {
      differences["a page is full"]++;
    }
    std::string operands;
    for (std::string a, b; std::getline(first, a).good() | std::getline(second, b).good() || a != b;
         lines++) {
      const std::string name = a.substr(0, a.find(' '));
      operands = name == "given" ? a : operands;
      if (a != b) {
        if (differences[name]++ < setting("MPC_CUDA_TEST_PRINT", 3)) {
          std::printf("case %zu, %s\n  expected %s\n  got      %s\n", i, operands.c_str(),
                      a.c_str(), b.c_str());
        }
        break;
      }
    }
  }
  for (const auto &[name, count] : differences) {
    std::printf("%s: %d cases differ\n", name.c_str(), count);
  }
  std::printf("%zu lines compared\n", lines);
  return differences.empty() && lines >= cases ? 0 : 1;
}
