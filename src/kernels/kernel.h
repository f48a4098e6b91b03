// The one kernel, at one position. The file that includes this defines how to reach its program:
//
//   CU_PARAMETERS        more parameters of cu_kernel_at, with a comma before them
//   CU_DECLARE           declares `shape`, `work` and whatever the others need
//   CU_VALUE(i)          the value of instruction i
//   CU_MODE(i)           its rounding mode
//   CU_RUN(first, end)   runs instructions, by cu_fetch or by their routines
//   CU_COUNT             the number of instructions
#ifndef MPC_CUDA_KERNELS_KERNEL_H
#define MPC_CUDA_KERNELS_KERNEL_H

#include "bit_product.h"
#include "failure.h"
#include "merge.h"
#include "on_integers.h"
#include "pivots.h"
#include "repack.h"
#include "residues.h"
#include "teams.h"

// Spares NVRTC their text and tables in the kernels that call none.
#ifdef CU_HAS_SPECIAL_FUNCTIONS
#include "special.h"
#endif

#ifndef CU_TEAMS

// r = the element at a place of the array that a load, a gather or an index names.
CU_INLINE void cu_fetch(cu_value r, int operation, int array, cu_value offset,
                        const cu_launch *launch, cu_kernel_shape shape, const cu_place *place,
                        cu_i64 k, cu_form form) {
  const cu_i64 index = cu_element_index(launch, shape, array, place, k);
  if (operation == CU_OP_index) {
    cu_value_set_integer(r, (cu_u64)index);
  } else {
    cu_value_load(r, cu_launch_elements(launch, shape, array),
                  index + (operation == CU_OP_gather ? (cu_i64)cu_value_bits(offset, 0) : 0), form);
  }
}

CU_INLINE void cu_store_largest(cu_i64 *target, cu_i64 value) {
#ifdef __CUDA_ARCH__
  atomicMax(target, value);
#else
  cu_i64 old = __atomic_load_n(target, __ATOMIC_RELAXED);
  while (old < value && !__atomic_compare_exchange_n(target, &old, value, true, __ATOMIC_RELAXED,
                                                     __ATOMIC_RELAXED)) {
  }
#endif
}

CU_INLINE void cu_put(cu_value result, cu_value offset, const cu_launch *launch,
                      cu_kernel_shape shape, const cu_place *place, cu_form form) {
  const cu_elements output = cu_launch_elements(launch, shape, 0);
  const cu_i64 shift = shape.store == CU_STORE_PLAIN ? 0 : (cu_i64)cu_value_bits(offset, 0);
  if (shift == CU_NOWHERE) {
    return;
  }
  const cu_i64 index = cu_element_index(launch, shape, 0, place, 0) + shift;
  if (shape.store == CU_STORE_LARGEST) {
    cu_store_largest((cu_i64 *)output.data + index, (cu_i64)cu_value_bits(result, 0));
  } else {
    cu_value_store(output, index, result, form);
  }
}

CU_INLINE void cu_kernel_at(const cu_launch *launch, cu_i64 position CU_PARAMETERS) {
  CU_DECLARE;
  cu_place place;
  if (shape.kind == CU_KERNEL_FINISH_SUM) {
    cu_finish_sum_at(launch, shape, position, CU_VALUE(0), CU_VALUE(1), CU_VALUE(2), CU_VALUE(3),
                     CU_VALUE(4), CU_MODE(2), work);
  } else if (shape.kind == CU_KERNEL_RESIDUES) {
    const cu_value windows[] = {CU_VALUE(1), CU_VALUE(CU_COUNT - 1)};
    cu_residues_at(launch, shape, position, CU_VALUE(0), windows, CU_COUNT == 3 ? 2 : 1, work.form);
  } else if (shape.kind == CU_KERNEL_DIGITS) {
    cu_digit_at(launch, shape, position, CU_COUNT);
  } else if (shape.kind == CU_KERNEL_REBUILD) {
    const cu_rebuilding own = {CU_VALUE(0), CU_VALUE(1), CU_VALUE(2),
                               CU_VALUE(3), CU_VALUE(4), CU_VALUE(5)};
    cu_rebuild_at(launch, shape, position, own, CU_MODE(2), work);
  } else if (shape.kind == CU_KERNEL_REPACK) {
    cu_repack_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_SCALE) {
    cu_scale_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_PACK_SIGNS) {
    cu_pack_signs_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_UNPACK_SIGNS) {
    cu_unpack_signs_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_TILE_BITS) {
    cu_tile_bits_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_BIT_PRODUCT) {
    cu_bit_product_at(launch, shape, position);
  } else if (shape.kind == CU_KERNEL_MERGE) {
    cu_merge_at(launch, shape, position, CU_VALUE(0), CU_VALUE(1), work.form);
  } else if (cu_locate(&place, launch, shape, (cu_u64)position)) {
    cu_i64 k = 0;
    CU_NO_UNROLL
    do {
      CU_RUN(0, CU_COUNT - 2 * (shape.counter != 0));
      if (shape.counter != 0 && k == 0) {
        CU_RUN(CU_COUNT - 2, CU_COUNT - 1);
      } else if (shape.counter != 0) {
        CU_RUN(CU_COUNT - 1, CU_COUNT);
        cu_value_move(CU_VALUE(CU_COUNT - 2), CU_VALUE(CU_COUNT - 1), work.form);
      }
    } while (shape.counter != 0 &&
             cu_element_index(launch, shape, shape.counter, &place, ++k) < launch->length);
    cu_put(CU_VALUE(shape.result), CU_VALUE(shape.offset), launch, shape, &place, work.form);
    if (shape.store == CU_STORE_EXCHANGE) {
      cu_value_store(cu_launch_elements(launch, shape, 0),
                     cu_element_index(launch, shape, 0, &place, 0), CU_VALUE(shape.result + 1),
                     work.form);
    }
  }
}

#ifdef __CUDA_ARCH__

// The includer also defines CU_THREADS and CU_BLOCKS, for the launch bounds, CU_MAY_FAIL, and the
// bytes of a thread's slab that are for its values and for its arena.
extern "C" __global__ void __launch_bounds__(CU_THREADS, CU_BLOCKS)
    cu_kernel(const __grid_constant__ cu_launch launch) {
  const cu_i64 thread = blockIdx.x * (cu_i64)CU_THREADS + threadIdx.x;
  char *const arenas = launch.slabs + launch.threads * CU_VALUE_BYTES;
  size_t *const counters = (size_t *)(arenas + launch.threads * CU_ARENA_BYTES);
  if (thread >= launch.threads) {
    return;
  }
  if (CU_MAY_FAIL) {
    // Every thread writes the same, so none needs to wait.
    const cu_arena arena = {CU_ARENA_BYTES != 0 ? arenas : nullptr, CU_ARENA_BYTES, counters,
                            (size_t)launch.threads};
    cu_device_arena = arena;
    cu_launch_failure = launch.failure;
  }
  if (CU_ARENA_BYTES != 0) {
    counters[thread] = 0;
  }
  CU_NO_UNROLL
  for (cu_i64 position = thread; position < launch.positions; position += launch.threads) {
    cu_kernel_at(&launch, position, (cu_word *)(launch.slabs + thread * CU_VALUE_BYTES));
  }
}

#endif

#endif

#endif
