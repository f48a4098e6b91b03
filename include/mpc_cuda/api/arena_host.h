// The host's side of the arena: one call that installs it, and the three globals that describe it.
#ifndef MPC_CUDA_API_ARENA_HOST_H
#define MPC_CUDA_API_ARENA_HOST_H

#include "mpc_functions.h"

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)

namespace cu_fp::detail {

// Each file has its own copy of the arena's descriptor, and registers how to set it.
struct arena_copy {
  cudaError_t (*set)(const cu_arena &);
  arena_copy *next;

  explicit arena_copy(cudaError_t (*setter)(const cu_arena &));
  ~arena_copy();
};

inline arena_copy *arena_copies = nullptr;
inline cu_arena arena = {nullptr, 0, nullptr, ~size_t{0}};
inline void *installed_arena = nullptr;

inline arena_copy::arena_copy(cudaError_t (*setter)(const cu_arena &))
    : set(setter), next(arena_copies) {
  arena_copies = this;
}

inline arena_copy::~arena_copy() {
  arena_copy **link = &arena_copies;
  while (*link != this) {
    link = &(*link)->next;
  }
  *link = next;
}

static cudaError_t set_arena_in_this_file(const cu_arena &value) {
  return cudaMemcpyToSymbol(cu_device_arena, &value, sizeof value);
}

static arena_copy arena_in_this_file(set_arena_in_this_file);

inline cudaError_t publish_arena() {
  cudaError_t status = cudaSuccess;
  for (const arena_copy *copy = arena_copies; copy && status == cudaSuccess; copy = copy->next) {
    status = copy->set(arena);
  }
  return status;
}

// Reads like a variable of its type; a write reaches the device. As with any CUDA call, a failure
// shows in cudaGetLastError.
template <class Type, Type cu_arena::*Field> struct arena_global {
  // What & yields, so that cudaMalloc can write the variable.
  struct address {
    operator Type *() const { return &(arena.*Field); }
    operator void **() const { return reinterpret_cast<void **>(&(arena.*Field)); }
    ~address() {
      arena.slabs = ~size_t{0};
      publish_arena();
    }
  };

  operator Type() const { return arena.*Field; }
  address operator&() { return {}; }

  arena_global &operator=(Type value) {
    *static_cast<Type *>(address{}) = value;
    return *this;
  }
};

}  // namespace cu_fp::detail

inline cu_fp::detail::arena_global<char *, &cu_arena::base> mpc_cuda_arena_base;
inline cu_fp::detail::arena_global<size_t, &cu_arena::slab> mpc_cuda_arena_slab;
inline cu_fp::detail::arena_global<size_t *, &cu_arena::top> mpc_cuda_arena_top;

// Waits for the device, removes the arena, and frees it if mpc_cuda_arena_install made it.
inline cudaError_t mpc_cuda_arena_remove() {
  using namespace cu_fp::detail;
  cudaError_t status = cudaDeviceSynchronize();
  arena = {nullptr, 0, nullptr, ~size_t{0}};
  status = status == cudaSuccess ? publish_arena() : status;
  status = status == cudaSuccess ? cudaFree(installed_arena) : status;
  installed_arena = nullptr;
  return status;
}

// Gives each of `threads` threads on the current device room for `numbers` real numbers of `prec`
// bits (a complex number counts as two) and for the scratch of any operation on them.
static inline cudaError_t mpc_cuda_arena_install(size_t threads, cu_mpfr_prec_t prec,
                                                 size_t numbers) {
  using namespace cu_fp::detail;
  if (prec < CU_MPFR_PREC_MIN || prec > CU_MPFR_PREC_MAX) {
    return cudaErrorInvalidValue;
  }
  const size_t words = 2 * (size_t)CU_MP_LIMBS_FOR(prec);
  // The most is a complex function's, with room for its first retry.
  const size_t scratch =
      CU_BLOCK_BYTES(CU_PARTS_SCRATCH(words) * sizeof(cu_u32)) +
      CU_BLOCK_BYTES(CU_FUNCTION_SCRATCH(CU_MOST_UNITS, (words + 2) * 3 / 2 + 1) * sizeof(cu_u32));
  const size_t number = CU_BLOCK_BYTES(words * sizeof(cu_u32));
  if ((double)threads * ((double)numbers * (double)number + (double)scratch) > 0x1p60) {
    return cudaErrorMemoryAllocation;
  }
  const size_t slab = numbers * number + scratch;
  cudaError_t status = mpc_cuda_arena_remove();
  status = status == cudaSuccess ? cudaMalloc(&installed_arena, threads * (slab + sizeof(size_t)))
                                 : status;
  if (status != cudaSuccess) {
    return status;
  }
  char *const base = static_cast<char *>(installed_arena);
  arena = {base, slab, reinterpret_cast<size_t *>(base + threads * slab), threads};
  status = cudaMemset(arena.top, 0, threads * sizeof(size_t));
  status = status == cudaSuccess ? publish_arena() : status;
  return status == cudaSuccess ? cudaDeviceSynchronize() : status;
}

#endif
#endif
