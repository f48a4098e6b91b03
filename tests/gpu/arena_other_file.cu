// A second file with a kernel, which must see the arena that the first one installs.
#include "mpc_cuda.cuh"

namespace {

// Numbers come and go in every order, many times over, so a slab that leaks runs out.
__global__ void churn(int prec, bool reset, const char *arena, size_t bytes, int *counts) {
  const unsigned thread = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  cu_mpc_t z;
  cu_mpc_t w;
  for (unsigned round = 0; round < 6; round++) {
    cu_mpc_init2(z, prec);
    cu_mpc_init2(w, prec);
    cu_mpc_set_ui_ui(z, thread + 1, round, CU_MPC_RNDNN);
    cu_mpc_mul_ui(w, z, 3, CU_MPC_RNDNN);
    cu_mpc_div(w, w, z, CU_MPC_RNDNN);
    const char *const limbs = reinterpret_cast<const char *>(cu_mpfr_significand(w->im));
    atomicAdd(&counts[0], cu_mpc_cmp_si(w, 3) != 0 || cu_mpc_cmp_si_si(z, thread + 1, round) != 0);
    atomicAdd(&counts[1], limbs < arena || limbs >= arena + bytes);
    if (reset) {
      mpc_cuda_arena_reset();
    } else {
      cu_mpc_clear(round % 2 == 0 ? z : w);
      cu_mpc_clear(round % 2 == 0 ? w : z);
    }
  }
}

}  // namespace

// Adds the wrong results to counts[0], and the rounds outside the arena to counts[1].
void launch_churn(unsigned blocks, int prec, bool reset, size_t threads, int *counts,
                  cudaStream_t stream) {
  churn<<<blocks, dim3(16, 4), 0, stream>>>(prec, reset, mpc_cuda_arena_base,
                                            threads * mpc_cuda_arena_slab, counts);
}
