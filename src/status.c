#include "status.h"

#include <stdarg.h>

static _Thread_local char message[1024];

const char *mpc_cuda_library_version(void) { return MPC_CUDA_LIBRARY_VERSION; }
const char *cu_array_message(void) { return message; }

cu_array_status cu_refuse(cu_array_status status, const char *format, ...) {
  va_list list;
  va_start(list, format);
  (void)vsnprintf(message, sizeof message, format, list);
  va_end(list);
  return status;
}

cu_array_status cu_refuse_for(const cu_failure *failure) {
  const bool memory = strstr(failure->format, "out of memory") != NULL;
  (void)snprintf(message, sizeof message, failure->format + strlen("mpc_cuda: "), failure->value);
  message[strcspn(message, "\n")] = '\0';
  return memory ? CU_ARRAY_NO_MEMORY : CU_ARRAY_PAST_LIMIT;
}
