// The counter-based generator: Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random
// numbers: as easy as 1, 2, 3". A draw is an endless string of bits, any of which can be read at
// any time, so a number of any precision takes one draw and no storage.
#ifndef MPC_CUDA_RANDOM_PHILOX_H
#define MPC_CUDA_RANDOM_PHILOX_H

#include "../limb/word.h"

#define CU_STREAM_BITS 40

// A generator's state, which is also the name of its next draw.
typedef struct cu_draw {
  cu_u64 seed, stream, serial;
} cu_draw;

CU_INLINE cu_draw cu_draw_next(cu_draw *state) {
  const cu_draw draw = *state;
  state->serial++;
  return draw;
}

// The seed is the key. The counter is, from the top, the stream in 40 bits, index / 2 in 24 and
// the serial number in 64.
CU_OUTLINE cu_u64 cu_draw_word(cu_draw draw, int index) {
  const cu_u64 place = draw.stream << (64 - CU_STREAM_BITS) | (cu_u64)(index / 2);
  cu_u32 x[4] = {(cu_u32)draw.serial, (cu_u32)(draw.serial >> 32), (cu_u32)place,
                 (cu_u32)(place >> 32)};
  CU_UNROLL
  for (cu_u32 round = 0; round < 10; round++) {
    const cu_u64 first = (cu_u64)0xD2511F53U * x[0];
    const cu_u64 second = (cu_u64)0xCD9E8D57U * x[2];
    x[0] = (cu_u32)(second >> 32) ^ x[1] ^ ((cu_u32)draw.seed + round * 0x9E3779B9U);
    x[1] = (cu_u32)second;
    x[2] = (cu_u32)(first >> 32) ^ x[3] ^ ((cu_u32)(draw.seed >> 32) + round * 0xBB67AE85U);
    x[3] = (cu_u32)first;
  }
  return index % 2 == 0 ? (cu_u64)x[1] << 32 | x[0] : (cu_u64)x[3] << 32 | x[2];
}

// Uniform in [0, bound), for bound >= 1.
CU_INLINE cu_u64 cu_draw_below(cu_draw draw, cu_u64 bound) {
  cu_u64 value = 0;
  for (int index = 0; bound > 1 && (index == 0 || value >= bound); index++) {
    value = cu_draw_word(draw, index) >> cu_u64_leading_zeros(bound - 1);
  }
  return value;
}

#endif
