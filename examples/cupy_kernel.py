"""Sums 1/k^2 in quadruple precision in a CuPy RawKernel. NVRTC needs only the include path."""

from pathlib import Path

import cupy

SOURCE = r"""
#include "mpc_cuda.cuh"

extern "C" __global__ void basel(char *texts, int room) {
  const int terms = 1000 << threadIdx.x;
  cu_quad sum = 0;
  for (int k = terms; k > 0; k--) {
    sum += 1 / (cu_quad(k) * k);
  }
  cu_to_chars(texts + threadIdx.x * room, room, sqrt(6 * (sum + 1 / (terms + cu_quad(0.5)))));
}
"""
ROOM = 64
THREADS = 8

include = Path(__file__).resolve().parent.parent / "include"
kernel = cupy.RawKernel(SOURCE, "basel", options=("-std=c++17", f"-I{include}"))
texts = cupy.zeros((THREADS, ROOM), dtype=cupy.uint8)
kernel((1,), (THREADS,), (texts, cupy.int32(ROOM)))
for row in texts.get():
    print(row.tobytes().rstrip(b"\0").decode())
