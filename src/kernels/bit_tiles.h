// Lays matrices of complex bits out as the tensor cores' instruction takes them.
//
// A tile is 128 lines. It is a row of steps of 256 numbers, and a step has a plane for each part. A
// plane has the first four words of every line, and then the other four.
#ifndef MPC_CUDA_KERNELS_BIT_TILES_H
#define MPC_CUDA_KERNELS_BIT_TILES_H

#include "narrow.h"

#define CU_TILE_LINES 128
#define CU_STEP_BITS 256
#define CU_STEP_WORDS (2 * CU_TILE_LINES * CU_STEP_BITS / 32)

CU_INLINE cu_i64 cu_steps_for(cu_i64 length) {
  return cu_max64((length + CU_STEP_BITS - 1) / CU_STEP_BITS, 1);
}

// The place in a step of one of a line's eight words.
CU_INLINE int cu_word_in_step(int line, int part, int word) {
  return ((part * 2 + word / 4) * CU_TILE_LINES + line) * 4 + word % 4;
}

CU_INLINE cu_u32 cu_even_bits(cu_u32 x) {
  x &= 0x55555555;
  x = (x | x >> 1) & 0x33333333;
  x = (x | x >> 2) & 0x0F0F0F0F;
  x = (x | x >> 4) & 0x00FF00FF;
  return (x | x >> 8) & 0xFFFF;
}

// 32 bits of two words, from bit 0 on, at a stride of 1 or 2.
CU_INLINE cu_u32 cu_strided_bits(cu_u32 low, cu_u32 high, cu_i64 stride) {
  return stride == 1 ? low : cu_even_bits(low) | cu_even_bits(high) << 16;
}

// Up to 32 bits, from `first` on, and rubbish above them. Reads no word that holds none of them.
CU_INLINE cu_u32 cu_gathered_bits(const cu_word *words, cu_i64 first, cu_i64 stride, int count) {
  const int shift = (int)(first & 31);
  cu_u32 word = 0;
  words += first >> 5;
  if (stride <= 2 && count > 0) {
    const int last = shift + (count - 1) * (int)stride;
    const cu_u64 second = last >= 32 ? words[1] : 0;
    const cu_u64 third = last >= 64 ? words[2] : 0;
    word = cu_strided_bits((cu_u32)((second << 32 | words[0]) >> shift),
                           (cu_u32)((third << 32 | second) >> shift), stride);
  } else if (stride % 32 == 0 && count == 32) {
    CU_UNROLL
    for (int i = 0; i < 32; i++, words += stride >> 5) {
      word = word >> 1 | *words >> shift << 31;
    }
  } else {
    for (int i = 0; i < count; i++) {
      word |= cu_narrow_load(words, shift + i * stride, CU_NARROW_BIT) << i;
    }
  }
  return word;
}

// The same for 128 bits.
CU_INLINE void cu_gather_four_words(cu_u32 *four, const cu_word *words, cu_i64 first, cu_i64 stride,
                                    cu_i64 count) {
  const cu_four_words *const whole = (const cu_four_words *)(words + (first >> 5));
  if (stride <= 2 && count >= 128 && (first & 31) < stride && (size_t)whole % 16 == 0) {
    const cu_four_words raw[] = {whole[0], whole[stride - 1]};
    CU_UNROLL
    for (int i = 0; i < 4; i++) {
      const cu_word *const pair = raw[i / 2].at + i % 2 * 2L;
      four[i] = stride == 1 ? raw[0].at[i]
                            : cu_strided_bits(pair[0] >> (first & 1), pair[1] >> (first & 1), 2);
    }
  } else {
    CU_NO_UNROLL
    for (int i = 0; i < 4; i++) {
      four[0] = four[1];
      four[1] = four[2];
      four[2] = four[3];
      four[3] = cu_gathered_bits(words, first + 32 * stride * i, stride,
                                 (int)cu_max64(cu_min64(count - 32LL * i, 32), 0));
    }
  }
}

// One step of one line. The arrays: 0 the tiles; 1 to 3 as for cu_repack_at; 4 the line's count of
// ones, with a plane for each part.
CU_INLINE void cu_tile_bits_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  cu_place place;
  cu_locate(&place, launch, shape, (cu_u64)position);
  const cu_elements source = cu_launch_elements(launch, shape, 1);
  const cu_elements counts = cu_launch_elements(launch, shape, 4);
  const cu_i64 line = cu_element_index(launch, shape, 2, &place, 0);
  const cu_i64 first = cu_element_index(launch, shape, 3, &place, 0);
  const cu_i64 left = line < launch->sides[0] ? launch->length - first : 0;
  cu_u32 *const step =
      (cu_u32 *)cu_launch_elements(launch, shape, 0).data +
      cu_element_index(launch, shape, 0, &place, 0) +
      (line / CU_TILE_LINES * cu_steps_for(launch->length) + first / CU_STEP_BITS) * CU_STEP_WORDS;
  CU_NO_UNROLL
  for (int part = 0; part < 2; part++) {
    int ones = 0;
    CU_NO_UNROLL
    for (int word = 0; word < CU_STEP_BITS / 32; word += 4) {
      cu_u32 four[4] = {};
      cu_gather_four_words(
          four, (const cu_word *)source.data,
          cu_element_index(launch, shape, 1, &place, 32LL * word) + part * source.plane,
          cu_launch_array(launch, shape, 1)[CU_AT_FOLD_STRIDE], left - 32LL * word);
      CU_UNROLL
      for (int i = 0; i < 4; i++) {
        four[i] ^= part == 1 && launch->conjugated[0] ? ~0U : 0;
        four[i] &= (cu_u32)((1ULL << cu_max64(cu_min64(left - 32LL * (word + i), 32), 0)) - 1);
        ones += cu_u64_ones(four[i]);
      }
      cu_store_four_words(step + cu_word_in_step((int)(line % CU_TILE_LINES), part, word), four);
    }
    int *const total =
        (int *)counts.data + cu_element_index(launch, shape, 4, &place, 0) + part * counts.plane;
#ifdef __CUDA_ARCH__
    atomicAdd(total, ones);
#else
    __atomic_fetch_add(total, ones, __ATOMIC_RELAXED);
#endif
  }
}

#endif
