// One test body for host and device: compiled as CUDA it runs in kernels, otherwise in loops.
#ifndef TESTS_HARNESS_WHERE_H
#define TESTS_HARNESS_WHERE_H

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "invoke.h"

namespace harness {

// One program may hold files of both kinds.
#ifdef __CUDACC__
inline namespace on_gpu {

// CTest reports this exit status as a skipped test.
constexpr int SKIPPED = 77;

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::printf("CUDA error: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

inline void prepare(size_t heap_bytes = size_t{1} << 30) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    std::printf("skipped: no GPU\n");
    std::exit(SKIPPED);
  }
  check(cudaDeviceSetLimit(cudaLimitMallocHeapSize, heap_bytes));
  // compute-sanitizer's heap check needs stack beyond the kernel's own.
  if (std::getenv("MPC_CUDA_TEST_SANITIZER") != nullptr) {
    check(cudaDeviceSetLimit(cudaLimitStackSize, 24576));
  }
}

template <class Body> __global__ void index_kernel(size_t count, Body body) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < count) {
    body(i);
  }
}

template <class Body> void for_each_index(size_t count, Body body) {
  if (count > 0) {
    index_kernel<<<static_cast<unsigned>((count + 63) / 64), 64>>>(count, body);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
  }
}

// A vector's copy on the device, which is copied back when it goes out of scope.
template <class T> class mirror {
 public:
  explicit mirror(std::vector<T> &host) : host(host) {
    check(cudaMalloc(&device, host.size() * sizeof(T)));
    check(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  }

  ~mirror() {
    check(cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost));
    check(cudaFree(device));
  }

  T *data() const { return device; }

 private:
  std::vector<T> &host;
  T *device = nullptr;
};

}  // namespace on_gpu
#else
inline namespace on_host {

inline void prepare(size_t = 0) {}

template <class Body> void for_each_index(size_t count, Body body) {
  for (size_t i = 0; i < count; i++) {
    body(i);
  }
}

template <class T> class mirror {
 public:
  explicit mirror(std::vector<T> &host) : host(host) {}
  T *data() const { return host.data(); }

 private:
  std::vector<T> &host;
};

}  // namespace on_host
#endif

}  // namespace harness

#endif
