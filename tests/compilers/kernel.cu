#include "sample.h"

extern "C" __global__ void sample_kernel(int *wrong) { atomicOr(wrong, sample(blockDim.y + 1)); }
