// Runs sample_kernel from a cubin, or from a .cu file that NVRTC compiles with the options after
// it. Without a GPU it succeeds if there is something to run.
#include <cuda_runtime.h>
#include <nvrtc.h>

#include <cstdio>
#include <fstream>
#include <sstream>

namespace {

// Returns nothing, and prints why, on failure.
std::string compile(const std::string &source, const char *name, int count, char **options) {
  nvrtcProgram program;
  size_t size = 0;
  nvrtcCreateProgram(&program, source.c_str(), name, 0, nullptr, nullptr);
  const bool compiled = nvrtcCompileProgram(program, count, options) == NVRTC_SUCCESS;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, '\0');
  nvrtcGetProgramLog(program, log.data());
  std::printf("%s", log.c_str());
  nvrtcGetCUBINSize(program, &size);
  std::string image(compiled && log[0] == '\0' ? size : 0, '\0');
  if (!image.empty()) {
    nvrtcGetCUBIN(program, image.data());
  }
  nvrtcDestroyProgram(&program);
  return image;
}

}  // namespace

int main(int argc, char **argv) {
  std::ostringstream file;
  file << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const std::string image =
      argc > 2 ? compile(file.str(), argv[1], argc - 2, argv + 2) : file.str();
  int devices = 0;
  if (image.empty() || cudaGetDeviceCount(&devices) != cudaSuccess) {
    return image.empty() ? 1 : 0;
  }
  cudaLibrary_t library;
  cudaKernel_t kernel;
  int *counter;
  int wrong = -1;
  void *arguments[] = {&counter};
  cudaMalloc(&counter, sizeof wrong);
  cudaMemset(counter, 0, sizeof wrong);
  cudaLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  cudaLibraryGetKernel(&kernel, library, "sample_kernel");
  cudaLaunchKernel(kernel, 1, 32, arguments, 0, nullptr);
  cudaMemcpy(&wrong, counter, sizeof wrong, cudaMemcpyDeviceToHost);
  const cudaError_t status = cudaGetLastError();
  std::printf("wrong on the GPU: %#x; %s\n", wrong, cudaGetErrorString(status));
  return wrong == 0 && status == cudaSuccess ? 0 : 1;
}
