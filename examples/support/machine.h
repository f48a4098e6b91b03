// Memory, launches and timing on the GPU or the CPU, for the demo and the benchmark. A kernel is
// an object called with an index, so that the same one runs on either.
#ifndef EXAMPLES_SUPPORT_MACHINE_H
#define EXAMPLES_SUPPORT_MACHINE_H

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

namespace support {

enum class place { one_core, all_cores, gpu };

constexpr unsigned block_size = 128;

#ifdef __CUDACC__

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

template <class Kernel>
__device__ __forceinline__ void call_with_index(size_t count, const Kernel &kernel) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < count) {
    kernel(i);
  }
}

template <class Kernel>
__global__ void each_index(size_t count, const __grid_constant__ Kernel kernel) {
  call_with_index(count, kernel);
}

// The same with its registers limited, so that Blocks blocks fit on a multiprocessor.
template <int Blocks, class Kernel>
__global__ void __launch_bounds__(block_size, Blocks)
    each_index_bounded(size_t count, const __grid_constant__ Kernel kernel) {
  call_with_index(count, kernel);
}

template <int Blocks, class Kernel> void launch(size_t count, const Kernel &kernel) {
  const auto blocks = static_cast<unsigned>((count + block_size - 1) / block_size);
  if constexpr (Blocks == 0) {
    each_index<<<blocks, block_size>>>(count, kernel);
  } else {
    each_index_bounded<Blocks><<<blocks, block_size>>>(count, kernel);
  }
}

#endif

// The GPU's name; empty if there is none, or if the program was built without nvcc.
inline std::string gpu_name() {
#ifdef __CUDACC__
  cudaDeviceProp properties;
  if (cudaGetDeviceProperties(&properties, 0) == cudaSuccess) {
    return properties.name;
  }
#endif
  return "";
}

inline int core_count() {
#ifdef _OPENMP
  return static_cast<int>(std::thread::hardware_concurrency());
#else
  return 1;
#endif
}

template <class T> class buffer {
 public:
  buffer(place where, size_t count) : count(count) {
    if (where != place::gpu) {
      host.resize(count);
    } else {
#ifdef __CUDACC__
      check(cudaMalloc(&device, count * sizeof(T)));
#endif
    }
  }

  buffer(const buffer &) = delete;
  buffer &operator=(const buffer &) = delete;

#ifdef __CUDACC__
  ~buffer() {
    if (device != nullptr) {
      cudaFree(device);
    }
  }
#endif

  T *data() { return device != nullptr ? device : host.data(); }

  std::vector<T> to_host() const {
    std::vector<T> copy = host;
#ifdef __CUDACC__
    if (device != nullptr) {
      copy.resize(count);
      check(cudaMemcpy(copy.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost));
    }
#endif
    return copy;
  }

 private:
  size_t count;
  std::vector<T> host;
  T *device = nullptr;
};

// Calls kernel(0) ... kernel(count - 1) on the CPU; returns the seconds taken.
template <class Kernel> double run_on_cpu(place where, size_t count, const Kernel &kernel) {
  const auto start = std::chrono::steady_clock::now();
#ifdef _OPENMP
#pragma omp parallel for if (where == place::all_cores)
#endif
  for (size_t i = 0; i < count; i++) {
    kernel(i);
  }
  static_cast<void>(where);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The same anywhere. On the GPU the time is the kernel's, by events; a first launch, which is not
// timed, keeps the card busy while the host queues them.
template <int Blocks = 0, class Kernel>
double run(place where, size_t count, const Kernel &kernel) {
#ifdef __CUDACC__
  if (where == place::gpu) {
    cudaEvent_t start, stop;
    float milliseconds = 0;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    launch<Blocks>(count, kernel);
    check(cudaEventRecord(start));
    launch<Blocks>(count, kernel);
    check(cudaGetLastError());
    check(cudaEventRecord(stop));
    check(cudaEventSynchronize(stop));
    check(cudaEventElapsedTime(&milliseconds, start, stop));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
    return milliseconds / 1e3;
  }
#endif
  return run_on_cpu(where, count, kernel);
}

// The median of what timed() returns, after a warm-up: of 3 to 15 calls, as a tenth of a second
// allows.
template <class Timed> double median_seconds(const Timed &timed) {
  timed();
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || (times.size() < 15 && total < 0.1);) {
    times.push_back(timed());
    total += times.back();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace support

#endif
