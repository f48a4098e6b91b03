// The smallest program: nvcc -I include examples/first_kernel.cu
#include <cstdio>

#include "mpc_cuda.cuh"

using real = cu_fp::cu_freal<1024>;

__global__ void kernel(double *residuals) {
  const real x = threadIdx.x + 2;
  const real root = cu_sqrt(x);
  residuals[threadIdx.x] = double(cu_ldexp(cu_fms(root, root, x), 1024));
}

int main() {
  double residuals[4];
  double *on_device = nullptr;
  cudaMalloc(&on_device, sizeof residuals);
  kernel<<<1, 4>>>(on_device);
  const cudaError_t status = cudaMemcpy(residuals, on_device, sizeof residuals, cudaMemcpyDefault);
  if (status != cudaSuccess) {
    std::printf("%s\n", cudaGetErrorString(status));
    return 1;
  }
  for (int i = 0; i < 4; i++) {
    std::printf("sqrt(%d)^2 - %d = %g * 2^-1024\n", i + 2, i + 2, residuals[i]);
  }
  return cudaFree(on_device) == cudaSuccess ? 0 : 1;
}
