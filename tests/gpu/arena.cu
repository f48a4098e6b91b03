// The arena, installed by its one call and by its three globals.
#include "../harness/expect.h"
#include "mpc_cuda.cuh"

void launch_churn(unsigned blocks, int prec, bool reset, size_t threads, int *counts,
                  cudaStream_t stream);

using harness::check;

namespace {

// The wrong results and the rounds outside the arena, of launches side by side.
std::vector<int> churn(unsigned blocks, bool reset, size_t slabs, int launches = 1) {
  std::vector<int> counts(2);
  const harness::mirror<int> memory(counts);
  std::vector<cudaStream_t> streams(launches);
  for (cudaStream_t &stream : streams) {
    check(cudaStreamCreate(&stream));
    launch_churn(blocks, 1500, reset, slabs, memory.data(), stream);
  }
  check(cudaDeviceSynchronize());
  for (cudaStream_t stream : streams) {
    check(cudaStreamDestroy(stream));
  }
  check(cudaMemcpy(counts.data(), memory.data(), 2 * sizeof(int), cudaMemcpyDeviceToHost));
  return counts;
}

}  // namespace

int main() {
  int failures = 0;
  const std::vector<int> clean = {0, 0};
  harness::prepare(size_t{8} << 20);
  EXPECT(churn(2, false, 0) == std::vector<int>{0, 2 * 64 * 6});

  // Far more than the heap could serve.
  const size_t threads = 1024 * 64;
  check(mpc_cuda_arena_install(threads, 1500, 4));
  EXPECT(churn(1024, false, threads) == clean);
  EXPECT(churn(1024, true, threads) == clean);
  EXPECT(churn(1025, false, threads) == std::vector<int>{0, 64 * 6});
  EXPECT(churn(2, false, threads, 4)[0] == 0);
  EXPECT(mpc_cuda_arena_install(1, 0, 1) == cudaErrorInvalidValue);
  EXPECT(mpc_cuda_arena_install(~size_t{0}, 1500, 4) == cudaErrorMemoryAllocation);
  check(mpc_cuda_arena_remove());

  // An odd slab size leaves the slabs unaligned.
  size_t *top = nullptr;
  mpc_cuda_arena_slab = 9001;
  check(cudaMalloc(&mpc_cuda_arena_base, threads * mpc_cuda_arena_slab));
  check(cudaMalloc(&top, threads * sizeof(size_t)));
  mpc_cuda_arena_top = top;
  check(cudaMemset(mpc_cuda_arena_top, 0, threads * sizeof(size_t)));
  EXPECT(churn(1024, true, threads) == clean);
  check(cudaFree(mpc_cuda_arena_base));
  mpc_cuda_arena_base = nullptr;
  check(cudaFree(top));
  EXPECT(churn(1, false, 0) == std::vector<int>{0, 64 * 6});
  return failures != 0 ? 1 : 0;
}
