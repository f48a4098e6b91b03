// Stops the demo or the benchmark if a call of the array library fails.
#ifndef EXAMPLES_SUPPORT_STATUS_H
#define EXAMPLES_SUPPORT_STATUS_H

#include <cstdio>
#include <cstdlib>

#include "mpc_cuda/cu_array.h"

namespace support {

inline void require(cu_array_status status) {
  if (status != CU_ARRAY_OK) {
    std::fprintf(stderr, "%s\n", cu_array_message());
    std::exit(1);
  }
}

}  // namespace support

#endif
