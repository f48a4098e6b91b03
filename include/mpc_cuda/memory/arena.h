// Memory for what does not fit in a number or a frame: the thread's arena slab, else the heap.
#ifndef MPC_CUDA_MEMORY_ARENA_H
#define MPC_CUDA_MEMORY_ARENA_H

#include "../limb/platform.h"

#ifndef __CUDACC_RTC__
#include <stdlib.h>
#endif

// Precedes every block, and is the unit in which slabs are measured.
typedef struct {
  cu_u64 *counter;  // of the slab that holds the block; NULL on the heap
  cu_u32 start;     // of this header in the slab
  cu_u32 previous;  // the start of the block below, and CU_BLOCK_FREED
} cu_block;

#define CU_BLOCK_FREED 0x80000000U

// The bytes that a block of `bytes` takes from a slab.
#define CU_BLOCK_BYTES(bytes) \
  (((bytes) + 2 * sizeof(cu_block) - 1) / sizeof(cu_block) * sizeof(cu_block))

#ifdef __CUDACC__

typedef struct {
  char *base;
  size_t slab;
  size_t *top;
  size_t slabs;
} cu_arena;

// One copy in each file, so that no relocatable device code is needed. arena_host.h sets them all.
// libmpc_cuda's kernels have one in each block instead.
#ifndef MPC_CUDA_ARENA_SPACE
#define MPC_CUDA_ARENA_SPACE __device__
#endif
static MPC_CUDA_ARENA_SPACE cu_arena cu_device_arena;

// A slab is a stack of blocks. Its counter holds the end of the stack in the low half, the start
// of the last block in the high half, and a lock: kernels on other streams use the same slabs, and
// a number may be cleared by another thread than made it.
#define CU_SLAB_LOCK (1ULL << 63)

static __device__ inline cu_u64 cu_slab_lock(cu_u64 *counter) {
  cu_u64 state;
  do {
    state = atomicOr(counter, CU_SLAB_LOCK);
  } while (state & CU_SLAB_LOCK);
  __threadfence();
  return state;
}

static __device__ inline void cu_slab_unlock(cu_u64 *counter, cu_u32 end, cu_u32 last) {
  __threadfence();
  atomicExch(counter, (cu_u64)last << 32 | end);
}

// The calling thread's counter, or NULL if it has no slab.
static __device__ inline cu_u64 *cu_slab_counter(void) {
  const size_t block = blockIdx.x + gridDim.x * (blockIdx.y + (size_t)gridDim.y * blockIdx.z);
  const size_t thread = block * (blockDim.x * blockDim.y * blockDim.z) + threadIdx.x +
                        blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  const cu_arena arena = cu_device_arena;
  return arena.base && arena.top && thread < arena.slabs ? (cu_u64 *)arena.top + thread : NULL;
}

static __device__ inline cu_block *cu_slab_push(size_t bytes) {
  cu_u64 *const counter = cu_slab_counter();
  if (!counter) {
    return NULL;
  }
  const cu_arena arena = cu_device_arena;
  char *const slab = arena.base + (size_t)(counter - (cu_u64 *)arena.top) * arena.slab;
  const size_t misalignment = (0 - (size_t)slab) % sizeof(cu_block);
  const cu_u64 state = cu_slab_lock(counter);
  cu_u32 end = (cu_u32)state;
  cu_u32 last = (cu_u32)(state >> 32);
  const size_t new_end = end + CU_BLOCK_BYTES(bytes) / sizeof(cu_block);
  cu_block *block = NULL;
  if (misalignment + new_end * sizeof(cu_block) <= arena.slab && new_end < CU_BLOCK_FREED) {
    const cu_block header = {counter, end, last};
    block = (cu_block *)(slab + misalignment) + end;
    *block = header;
    last = end;
    end = (cu_u32)new_end;
  }
  cu_slab_unlock(counter, end, last);
  return block;
}

// Blocks may be freed in any order; the stack shrinks as soon as its last ones are free.
static __device__ inline void cu_slab_pop(cu_block *block) {
  cu_u64 *const counter = block->counter;
  const cu_u64 state = cu_slab_lock(counter);
  cu_u32 end = (cu_u32)state;
  cu_u32 last = (cu_u32)(state >> 32);
  const cu_block *const slab = block - block->start;
  block->previous |= CU_BLOCK_FREED;
  while (end != 0 && (slab[last].previous & CU_BLOCK_FREED)) {
    end = last;
    last = slab[last].previous & ~CU_BLOCK_FREED;
  }
  cu_slab_unlock(counter, end, last);
}

#endif

// Takes back all of the calling thread's slab. Numbers that lived there must not be used again.
CU_INLINE void mpc_cuda_arena_reset(void) {
#ifdef __CUDA_ARCH__
  cu_u64 *const counter = cu_slab_counter();
  if (counter) {
    cu_slab_lock(counter);
    cu_slab_unlock(counter, 0, 0);
  }
#endif
}

// Returns NULL if there is no memory.
CU_OUTLINE void *cu_allocate(size_t bytes) {
  cu_block *block = NULL;
#ifdef __CUDA_ARCH__
  block = cu_slab_push(bytes);
#endif
  if (!block) {
    block = (cu_block *)malloc(sizeof(cu_block) + bytes);
    if (!block) {
      return NULL;
    }
    block->counter = NULL;
  }
  return block + 1;
}

CU_OUTLINE void cu_release(void *memory) {
  cu_block *const block = (cu_block *)memory - 1;
#ifdef __CUDA_ARCH__
  if (block->counter) {
    cu_slab_pop(block);
    return;
  }
#endif
  free(block);
}

#ifdef __CUDACC__
// The threads that hold borrowed memory.
static __device__ int cu_borrowers;
#endif

// cu_allocate for memory that is given back soon, by a thread that waits for nothing meanwhile. If
// the heap is full of such blocks, threads take turns instead of failing.
CU_OUTLINE void *cu_borrow(size_t bytes) {
  void *memory = cu_allocate(bytes);
#if defined(__CUDA_ARCH__)
  // A thread counts itself only after it has its block, so one look at no borrowers proves nothing.
  for (int idle_looks = 0; !memory && idle_looks < 16; memory = cu_allocate(bytes)) {
    __nanosleep(1000000);
    idle_looks = atomicAdd(&cu_borrowers, 0) == 0 ? idle_looks + 1 : 0;
  }
  atomicAdd(&cu_borrowers, memory != NULL);
#endif
  return memory;
}

CU_INLINE void cu_give_back(void *memory) {
  cu_release(memory);
#ifdef __CUDA_ARCH__
  atomicSub(&cu_borrowers, 1);
#endif
}

#endif
