// Chooses the back end.
#include "device.h"

#include <pthread.h>

#include "mpc_cuda/text/numeral.h"

typedef enum { ANY, CPU, GPU, UNKNOWN } choice;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static choice chosen;

static void read_choice() {
  const char *const setting = getenv("MPC_CUDA_BACKEND");
  const char *text = cu_skip_blanks(setting ? setting : "");
  chosen = cu_skip_word(&text, "cpu") ? CPU : cu_skip_word(&text, "gpu") ? GPU : ANY;
  chosen = *cu_skip_blanks(text) == '\0' ? chosen : UNKNOWN;
}

cu_array_status cu_device_current(cu_device **device) {
  pthread_once(&once, read_choice);
  *device = nullptr;
  if (chosen == UNKNOWN) {
    return cu_refuse(CU_ARRAY_BAD_VALUE,
                     "MPC_CUDA_BACKEND is '%.40s'; set it to cpu or gpu, or unset it",
                     getenv("MPC_CUDA_BACKEND"));
  }
  const cu_array_status status = chosen == CPU ? CU_ARRAY_OK : cu_gpu_device(device);
  if (status != CU_ARRAY_OK || *device) {
    return status;
  }
  if (chosen == GPU) {
    return cu_refuse(CU_ARRAY_DEVICE_ERROR,
                     "MPC_CUDA_BACKEND is gpu, but there is no CUDA driver or no GPU");
  }
  *device = cu_cpu_device();
  return CU_ARRAY_OK;
}

cu_array_status cu_array_backend(cu_backend *backend) {
  cu_device *device;
  const cu_array_status status = cu_device_current(&device);
  if (status == CU_ARRAY_OK && backend) {
    *backend = device->backend;
  }
  return status;
}

int cu_array_gpu_count() {
  pthread_once(&once, read_choice);
  return chosen == CPU ? 0 : cu_gpu_count();
}

cu_array_status cu_array_use_gpu(int number) {
  const int count = cu_array_gpu_count();
  return number >= 0 && number < count
             ? cu_use_gpu(number)
             : cu_refuse(CU_ARRAY_BAD_VALUE, "there is no GPU %d; the back end has %d", number,
                         count);
}

cu_array_status cu_array_synchronize() {
  cu_device *device;
  const cu_array_status status = cu_device_current(&device);
  return status != CU_ARRAY_OK ? status : device->copy(device, nullptr, nullptr, 0);
}
