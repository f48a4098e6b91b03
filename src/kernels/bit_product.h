// The product of complex matrices whose parts are +1 or -1, from their tiles.
//
// Over n places, the dot product of two such lines is n - 2 ones(a xor b), which is
// n - 2 ones(a) - 2 ones(b) + 4 ones(a and b). The tensor cores count the last. For (x + iy)(u +
// iv) the lines are [x, y] and either [u, not v] or [v, u].
#ifndef MPC_CUDA_KERNELS_BIT_PRODUCT_H
#define MPC_CUDA_KERNELS_BIT_PRODUCT_H

#include "bit_tiles.h"

// A block has a tile of each operand, and a warp 64 by 32 of their entries. A thread's are in 8
// rows that lie 8 apart, and in 4 pairs of columns that do too.
typedef struct {
  int at[8][4][2][2];  // by row, pair, column and part
} cu_and_counts;

CU_INLINE int cu_first_row(int thread) { return thread / 128 * 64 + thread % 32 / 4; }
CU_INLINE int cu_first_column(int thread) { return thread / 32 % 4 * 32 + thread % 4 * 2; }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800

// As many as fit in the shared memory that every block may have.
#define CU_STAGES 3

typedef struct {
  cu_four_words left[4][2], right[2][2];  // by group and part
} cu_fragments;

CU_INLINE void cu_add_and_counts(cu_and_counts *counts, int group, int pair, int part,
                                 cu_four_words a, cu_u32 b0, cu_u32 b1) {
  int (*const upper)[2] = counts->at[2 * group][pair];
  int (*const lower)[2] = counts->at[2 * group + 1][pair];
  asm("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(upper[0][part]), "+r"(upper[1][part]), "+r"(lower[0][part]), "+r"(lower[1][part])
      : "r"(a.at[0]), "r"(a.at[1]), "r"(a.at[2]), "r"(a.at[3]), "r"(b0), "r"(b1));
}

CU_INLINE void cu_multiply_fragments(cu_and_counts *counts, const cu_fragments *f) {
  CU_UNROLL
  for (int i = 0; i < 64; i++) {
    const int from = i / 32;
    const int part = i / 16 % 2;
    const int pair = i / 4 % 4;
    const int group = pair % 2 == 0 ? i % 4 : 3 - i % 4;
    const cu_word *const b = f->right[pair / 2][from ^ part].at + pair % 2 * 2;
    const cu_u32 flip = from == 1 && part == 0 ? ~0U : 0;
    cu_add_and_counts(counts, group, pair, part, f->left[group][from], b[0] ^ flip, b[1] ^ flip);
  }
}

// A stage holds a step of the left tile and one of the right.
typedef struct __attribute__((aligned(16))) {
  cu_u32 at[2][CU_STEP_WORDS];
} cu_stage;

// Each eighth of a warp names the lines of one register.
CU_INLINE void cu_load_fragment(cu_word *fragment, const cu_u32 *line) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(fragment[0]), "=r"(fragment[1]), "=r"(fragment[2]), "=r"(fragment[3])
               : "r"((unsigned)__cvta_generic_to_shared(line))
               : "memory");
}

CU_INLINE void cu_load_fragments(cu_fragments *f, const cu_stage *stage, unsigned thread) {
  const int left = cu_word_in_step(thread / 128 * 64 + thread % 16, 0, thread / 16 % 2 * 4);
  const int right = cu_word_in_step(thread / 32 % 4 * 32 + thread / 16 % 2 * 8 + thread % 8, 0,
                                    thread / 8 % 2 * 4);
  CU_UNROLL
  for (int i = 0; i < 8; i++) {
    const int offset = cu_word_in_step(i % 4 * 16, i / 4, 0);
    cu_load_fragment(f->left[i % 4][i / 4].at, stage->at[0] + left + offset);
    if (i % 4 < 2) {
      cu_load_fragment(f->right[i % 4][i / 4].at, stage->at[1] + right + offset);
    }
  }
}

// Past the last step it copies nothing, without a branch.
CU_INLINE void cu_start_stage(cu_stage *stage, const cu_u32 **sources, bool wanted, int thread) {
  const unsigned target = (unsigned)__cvta_generic_to_shared(stage) + 16 * thread;
  CU_UNROLL
  for (int i = 0; i < 4; i++) {
    asm volatile(
        "{ .reg .pred p; setp.ne.s32 p, %2, 0; @p cp.async.cg.shared.global [%0], [%1], 16; }" ::
            "r"(target + 4096 * i),
        "l"(sources[i / 2] + i % 2 * 1024), "r"((int)wanted)
        : "memory");
    sources[i / 2] += i % 2 * CU_STEP_WORDS;
  }
  asm volatile("cp.async.commit_group;" ::: "memory");
}

// While one step is multiplied, the next comes into registers and later ones into shared memory.
CU_INLINE void cu_count_ands(cu_and_counts *counts, const cu_u32 *const *tiles, int steps,
                             int thread) {
  __shared__ cu_stage stages[CU_STAGES];
  const cu_u32 *sources[] = {tiles[0] + 4 * thread, tiles[1] + 4 * thread};
  cu_fragments fragments[2];
  CU_UNROLL
  for (int step = 0; step < CU_STAGES; step++) {
    cu_start_stage(&stages[step], sources, step < steps, thread);
  }
  asm volatile("cp.async.wait_group %0;" ::"n"(CU_STAGES - 1) : "memory");
  __syncthreads();
  cu_load_fragments(&fragments[0], &stages[0], thread);
  CU_NO_UNROLL
  for (int slot = 0; steps >= 2; steps -= 2) {
    CU_UNROLL
    for (int i = 0; i < 2; i++) {
      asm volatile("cp.async.wait_group %0;" ::"n"(CU_STAGES - 2) : "memory");
      __syncthreads();
      cu_start_stage(&stages[slot], sources, i + CU_STAGES < steps, thread);
      slot = slot == CU_STAGES - 1 ? 0 : slot + 1;
      cu_load_fragments(&fragments[1 - i], &stages[slot], thread);
      cu_multiply_fragments(counts, &fragments[i]);
    }
  }
  if (steps != 0) {
    cu_multiply_fragments(counts, &fragments[0]);
  }
}

#else

CU_INLINE void cu_count_ands(cu_and_counts *counts, const cu_u32 *const *tiles, int steps,
                             int thread) {
  for (int entry = 0; entry < 64; entry++) {
    int *const parts = counts->at[entry / 8][entry / 2 % 4][entry % 2];
    const int row = cu_first_row(thread) + entry / 8 * 8;
    const int column = cu_first_column(thread) + entry / 2 % 4 * 8 + entry % 2;
    for (cu_i64 i = 0; i < 8LL * steps; i++) {
      const cu_u32 *const x =
          tiles[0] + i / 8 * CU_STEP_WORDS + cu_word_in_step(row, 0, (int)(i % 8));
      const cu_u32 *const u =
          tiles[1] + i / 8 * CU_STEP_WORDS + cu_word_in_step(column, 0, (int)(i % 8));
      const cu_u32 y = x[CU_STEP_WORDS / 2];
      const cu_u32 v = u[CU_STEP_WORDS / 2];
      parts[0] += cu_u64_ones(*x & *u) + cu_u64_ones(y & ~v);
      parts[1] += cu_u64_ones(*x & v) + cu_u64_ones(y & *u);
    }
  }
}

#endif

// Blocks that run together take this many rows of tiles, so that their operands stay in the cache.
#define CU_BAND_TILES 16

// The arrays: 0 the int32 result, whose fold stride is a row's; 1 and 2 the tiles; 3 and 4 their
// counts of ones; 5 the thread's index in its matrix. `sides` are the result's; it is written in
// whole pairs of columns. The option tells that its parts are planar.
CU_INLINE void cu_bit_product_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  cu_place place;
  cu_locate(&place, launch, shape, (cu_u64)position);
  const int thread = (int)(position & (CU_BIT_PRODUCT_THREADS - 1));
  const cu_i64 block = cu_element_index(launch, shape, 5, &place, 0) / CU_BIT_PRODUCT_THREADS;
  const cu_i64 high = (launch->sides[0] + CU_TILE_LINES - 1) / CU_TILE_LINES;
  const cu_i64 band_blocks = (launch->sides[1] + CU_TILE_LINES - 1) / CU_TILE_LINES * CU_BAND_TILES;
  const cu_i64 band = block / band_blocks * CU_BAND_TILES;
  const cu_i64 band_high = cu_min64(CU_BAND_TILES, high - band);
  const cu_i64 tile_of[] = {band + block % band_blocks % band_high,
                            block % band_blocks / band_high};
  const int steps = (int)cu_steps_for(launch->length);
  const cu_u32 *tiles[2];
  CU_UNROLL
  for (int side = 0; side < 2; side++) {
    tiles[side] = (const cu_u32 *)cu_launch_elements(launch, shape, 1 + side).data +
                  cu_element_index(launch, shape, 1 + side, &place, 0) +
                  tile_of[side] * steps * CU_STEP_WORDS;
  }
  cu_and_counts counts = {{{{{0}}}}};
  cu_count_ands(&counts, tiles, steps, thread);

  const cu_i64 row = tile_of[0] * CU_TILE_LINES + cu_first_row(thread);
  const cu_i64 column = tile_of[1] * CU_TILE_LINES + cu_first_column(thread);
  cu_u32 ones[2][8][2];  // by side, line and part
  CU_UNROLL
  for (int i = 0; i < 32; i++) {
    const int side = i / 16;
    const int line = i / 2 % 8;
    const cu_elements totals = cu_launch_elements(launch, shape, 3 + side);
    ones[side][line][i % 2] =
        ((const cu_u32 *)totals
             .data)[cu_element_index(launch, shape, 3 + side, &place, 0) + i % 2 * totals.plane +
                    (side == 0 ? row + 8LL * line : column + line / 2 * 8LL + line % 2)];
  }
  const cu_elements result = cu_launch_elements(launch, shape, 0);
  CU_UNROLL
  for (int i = 0; i < 32; i++) {
    const int line = i / 4;
    const int pair = i % 4;
    cu_u32 values[4];
    CU_UNROLL
    for (int j = 0; j < 4; j++) {
      const cu_u32 *const right = ones[1][2 * pair + j / 2];
      const cu_u32 rest = j % 2 == 0 ? right[1] : (cu_u32)launch->length - right[1];
      values[j] = 4 * (cu_u32)counts.at[line][pair][j / 2][j % 2] +
                  2 * (rest - right[0] - ones[0][line][0] - ones[0][line][1]);
    }
    if (row + 8LL * line < launch->sides[0] && column + 8LL * pair < launch->sides[1]) {
      cu_word *const start =
          (cu_word *)result.data + cu_element_index(launch, shape, 0, &place, row + 8LL * line);
      if (shape.options[0]) {
        cu_store_two_words(start + column + 8LL * pair, values[0], values[2]);
        cu_store_two_words(start + column + 8LL * pair + result.plane, values[1], values[3]);
      } else {
        cu_store_four_words(start + 2 * (column + 8LL * pair), values);
      }
    }
  }
}

#endif
