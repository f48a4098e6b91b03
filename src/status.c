#include "status.h"

#include <stdarg.h>

static thread_local char message[1024];
static thread_local bool (*interrupt)();

const char *mpc_cuda_library_version() { return MPC_CUDA_LIBRARY_VERSION; }
const char *cu_array_message() { return message; }

cu_array_status cu_refuse(cu_array_status status, const char *format, ...) {
  va_list list;
  va_start(list, format);
  (void)vsnprintf(message, sizeof message, format, list);
  va_end(list);
  return status;
}

cu_array_status cu_refuse_for(const cu_failure *failure) {
  const bool memory = strstr(failure->format, "out of memory") != nullptr;
  (void)snprintf(message, sizeof message, failure->format + strlen("mpc_cuda: "), failure->value);
  message[strcspn(message, "\n")] = '\0';
  return memory ? CU_ARRAY_NO_MEMORY : CU_ARRAY_PAST_LIMIT;
}

void cu_array_set_interrupt(bool (*interrupted)()) { interrupt = interrupted; }
bool cu_is_interruptible() { return interrupt != nullptr; }

cu_array_status cu_check_interrupt() {
  return interrupt && interrupt() ? cu_refuse(CU_ARRAY_CANCELLED, "the call was interrupted")
                                  : CU_ARRAY_OK;
}
