// Compiled kernels on disk. The cache only saves time: whatever goes wrong with it is a miss.
#ifndef MPC_CUDA_DEVICE_CACHE_H
#define MPC_CUDA_DEVICE_CACHE_H

#include "../status.h"

// For `free`.
typedef struct {
  char *bytes;
  size_t size;
} cu_blob;

cu_u64 cu_hash(const void *bytes, size_t size);

// No bytes on a miss.
cu_blob cu_cache_read(cu_blob key);
void cu_cache_write(cu_blob key, cu_blob value);

#endif
