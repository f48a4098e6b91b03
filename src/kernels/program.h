// What a kernel is to do, and the arguments of one launch.
#ifndef MPC_CUDA_KERNELS_PROGRAM_H
#define MPC_CUDA_KERNELS_PROGRAM_H

#include "value.h"

// X(name, operands): the operations that only the library uses.
// clang-format off
#define CU_INTERNAL_OPERATIONS(X) \
  X(extent, 1) X(extent_union, 2) X(pivot_key, 2) X(whole_product, 2) X(accumulate, 2) \
  X(uniform, 2) X(normal, 2) X(sort_key, 2)
// clang-format on

// A load and a gather read the array that their first operand numbers; a gather adds its second
// operand's value to the index. An index is the element of an array that has no data.
enum {
  CU_OP_load = CU_OP_COUNT,
  CU_OP_gather,
  CU_OP_index,
  CU_INTERNAL_OPERATIONS(CU_OPERATION_NAME) CU_OP_END
};

// Which of an operation's routines a step takes.
typedef enum { CU_ON_INTEGERS, CU_ON_REALS, CU_ON_COMPLEXES } cu_domain;

// Operands are the indices of earlier instructions.
typedef struct {
  int operation;
  int operands[CU_OPERANDS_MAX];
  cu_mpfr_rnd_t rnd;
  cu_dtype type;
  cu_domain domain;
} cu_instruction;

typedef enum {
  CU_KERNEL_MAP,
  CU_KERNEL_FINISH_SUM,
  CU_KERNEL_MERGE,
  CU_KERNEL_RESIDUES,
  CU_KERNEL_DIGITS,
  CU_KERNEL_REBUILD,
  CU_KERNEL_REPACK,
  CU_KERNEL_SCALE,
  CU_KERNEL_PACK_SIGNS,
  CU_KERNEL_UNPACK_SIGNS,
  CU_KERNEL_TILE_BITS,
  CU_KERNEL_BIT_PRODUCT
} cu_kernel_kind;

// An exchange scatters, and stores the value after the result in the place that was not shifted.
typedef enum {
  CU_STORE_PLAIN,
  CU_STORE_SCATTER,
  CU_STORE_LARGEST,
  CU_STORE_EXCHANGE
} cu_store_kind;

// An offset at which a scatter stores nothing.
#define CU_NOWHERE (-0x7FFFFFFFFFFFFFFFLL - 1)

// All that is known when a kernel is compiled, but its instructions.
typedef struct {
  cu_kernel_kind kind;
  cu_store_kind store;
  int ndim, arrays;
  int result, offset;  // the instructions whose values are stored, and say where a scatter does so
  // If not 0, the array that counts along a fold, which the last two instructions start and go on
  // with.
  int counter;
  int tiled;       // whether the last two axes are walked in tiles
  int options[3];  // of the kind
} cu_kernel_shape;

#define CU_INSTRUCTIONS_MAX 128

// Every field is an int, so the bytes of the used part are its key.
typedef struct {
  cu_kernel_shape shape;
  int count;
  cu_instruction instructions[CU_INSTRUCTIONS_MAX];
} cu_program;

#define CU_BLOCK_THREADS 128
#define CU_BIT_PRODUCT_THREADS 256

// Up to this precision a GPU keeps values in registers.
#define CU_REGISTER_BITS 2048

// The threads of a block share a sum of this many terms or more, if it must be done again.
#define CU_SHARED_SUM_FROM 1024

// The table has the size of each axis and then, for each array, the words named below. Array 0 is
// the output.
enum { CU_AT_DATA, CU_AT_PLANE, CU_AT_OFFSET, CU_AT_FOLD_STRIDE, CU_AT_STRIDES };

#ifndef CU_TABLE_WORDS
#define CU_TABLE_WORDS 480
#endif

typedef struct {
  cu_i64 positions, threads;
  cu_i64 length, step;            // of a fold or a merge
  cu_i64 divisor;                 // of a sum
  int pairs, chunks, windows[2];  // of a product; see residues.h
  // Of a low-precision product; see repack.h.
  int conjugated[2];
  cu_i64 sides[2];
  double factors[4];
  cu_failure *failure;
  char *slabs;  // every thread's values, then every thread's arena, then their counters
  cu_i64 table[CU_TABLE_WORDS];
} cu_launch;

CU_INLINE const cu_i64 *cu_launch_array(const cu_launch *launch, cu_kernel_shape shape, int array) {
  return launch->table + shape.ndim + array * (CU_AT_STRIDES + shape.ndim);
}

CU_INLINE cu_elements cu_launch_elements(const cu_launch *launch, cu_kernel_shape shape,
                                         int array) {
  const cu_i64 *const words = cu_launch_array(launch, shape, array);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const cu_elements elements = {(void *)words[CU_AT_DATA], words[CU_AT_PLANE]};
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(elements.data));
#endif
  return elements;
}

// What one instruction loads.
typedef struct __attribute__((aligned(8))) {
  cu_word at[2];
} cu_two_words;

typedef struct __attribute__((aligned(16))) {
  cu_word at[4];
} cu_four_words;

// A tile is 8 wide, which fills a sector of the output, and 32 high, for an input that is
// transposed.
#define CU_TILE_WIDTH 8
#define CU_TILE_HEIGHT 32

// The extent that positions cover along an axis.
CU_INLINE cu_i64 cu_axis_unit(cu_kernel_shape shape, int axis) {
  return !shape.tiled || axis < shape.ndim - 2 ? 1
         : axis == shape.ndim - 1              ? CU_TILE_WIDTH
                                               : CU_TILE_HEIGHT;
}

// A place in the arrays of a launch.
typedef struct {
  cu_i64 at[CU_ARRAY_DIMS_MAX + 1];
} cu_place;

// Returns false for a position in a tile's overhang.
CU_INLINE bool cu_locate(cu_place *place, const cu_launch *launch, cu_kernel_shape shape,
                         cu_u64 position) {
  cu_u64 inside = shape.tiled ? position % (CU_TILE_WIDTH * CU_TILE_HEIGHT) : 0;
  bool valid = true;
  position /= shape.tiled ? CU_TILE_WIDTH * CU_TILE_HEIGHT : 1;
  CU_UNROLL
  for (int axis = shape.ndim - 1; axis >= 0; axis--) {
    const cu_u64 unit = (cu_u64)cu_axis_unit(shape, axis);
    const cu_u64 size = ((cu_u64)launch->table[axis] + unit - 1) / unit;
    const cu_u64 outer = axis == 0 ? 0 : position / size;
    place->at[axis] = (cu_i64)((position - outer * size) * unit + inside % unit);
    valid &= unit == 1 || place->at[axis] < launch->table[axis];
    inside /= unit;
    position = outer;
  }
  return valid;
}

// The index of an array's element at a place, and at step k of a fold.
CU_INLINE cu_i64 cu_element_index(const cu_launch *launch, cu_kernel_shape shape, int array,
                                  const cu_place *place, cu_i64 k) {
  const cu_i64 *const words = cu_launch_array(launch, shape, array);
  cu_i64 index = words[CU_AT_OFFSET] + k * words[CU_AT_FOLD_STRIDE];
  CU_UNROLL
  for (int axis = 0; axis < shape.ndim; axis++) {
    index += place->at[axis] * words[CU_AT_STRIDES + axis];
  }
  return index;
}

// The arguments of an operation's routine. Those that it does not take repeat the first.
#define CU_SIGNATURE(name)                                                        \
  void name(cu_value r, [[maybe_unused]] cu_value a, [[maybe_unused]] cu_value b, \
            [[maybe_unused]] cu_value c, [[maybe_unused]] cu_value d,             \
            [[maybe_unused]] cu_mpfr_rnd_t rnd, [[maybe_unused]] cu_work work)

// A host's routine tells its body that it is looped, which leaves the unrolled code out.
#ifdef __CUDA_ARCH__
#define CU_ROUTINE(name) CU_INLINE CU_SIGNATURE(name)
#else
#define CU_ROUTINE(name)                                                                           \
  CU_INLINE CU_SIGNATURE(name##_body);                                                             \
  CU_ELEMENT CU_SIGNATURE(name) { name##_body(r, a, b, c, d, rnd, cu_work_looped(work.scratch)); } \
  CU_INLINE CU_SIGNATURE(name##_body)
#endif
#endif
