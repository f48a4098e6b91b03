// The two ends of a low-precision complex product that is computed as a real one.
//
// The tensor cores get lines of interleaved parts (x0, y0, x1, y1, ...). One operand is doubled:
// its line (u, v) becomes (u, -v) for the real part of the product and (v, u) for the imaginary
// one.
#ifndef MPC_CUDA_KERNELS_REPACK_H
#define MPC_CUDA_KERNELS_REPACK_H

#include "narrow.h"

// The options of these kernels.
enum { CU_OPTION_TYPE, CU_OPTION_DOUBLED, CU_OPTION_RUNS };

// Whether a line's numbers can be read eight bytes at a time.
enum { CU_NO_RUNS, CU_PLANAR_RUNS, CU_INTERLEAVED_RUNS };

// A thread writes 16 bytes of a line.
CU_INLINE int cu_repacked_at_once(int type) {
  return 64 / cu_narrow_bits(cu_narrow_as_multiplied(type));
}

CU_INLINE void cu_store_line(cu_word *line, const cu_u32 *parts, int bits, int swap,
                             bool negate_first, bool negate_second) {
  const int count = 128 / bits;
  cu_u32 words[4] = {};
  CU_UNROLL
  for (int i = 0; i < count; i++) {
    const cu_u32 sign = (cu_u32)(i % 2 == 0 ? negate_first : negate_second) << (bits - 1);
    words[i * bits / 32] |= (parts[i ^ swap] ^ sign) << i * bits % 32;
  }
  cu_store_four_words(line, words);
}

// The arrays: 0 the lines, in words, with a doubled one's second a plane further; 1 the operand; 2
// the line's index, which is padding from sides[0] on; 3 that of its first number, likewise from
// `length` on.
CU_INLINE void cu_repack_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  const int type = shape.options[CU_OPTION_TYPE];
  const int runs = shape.options[CU_OPTION_RUNS];
  const int count = cu_repacked_at_once(type);
  const int bits = 64 / count;
  cu_place place;
  cu_locate(&place, launch, shape, (cu_u64)position);
  const cu_elements source = cu_launch_elements(launch, shape, 1);
  const cu_i64 first = cu_element_index(launch, shape, 1, &place, 0);
  const cu_i64 left = cu_element_index(launch, shape, 2, &place, 0) < launch->sides[0]
                          ? launch->length - cu_element_index(launch, shape, 3, &place, 0)
                          : 0;
  cu_u32 parts[16];
  if (runs != CU_NO_RUNS && left >= count) {
    const cu_word *const words = (const cu_word *)source.data + (first >> (2 - bits / 16));
    const cu_two_words halves[] = {
        *(const cu_two_words *)words,
        *(const cu_two_words *)(words +
                                (runs == CU_PLANAR_RUNS ? source.plane >> (2 - bits / 16) : 2))};
    CU_UNROLL
    for (int i = 0; i < 2 * count; i++) {
      const int bit = (runs == CU_PLANAR_RUNS ? i % 2 * count + i / 2 : i) * bits;
      parts[i] = halves[bit / 64].at[bit / 32 % 2] >> bit % 32 & ~0U >> (32 - bits);
    }
  } else {
    CU_UNROLL
    for (int i = 0; i < 2 * count; i++) {
      const cu_i64 index = cu_element_index(launch, shape, 1, &place, i / 2) + i % 2 * source.plane;
      parts[i] = i / 2 < left
                     ? cu_narrow_load(source.data, index, type) << (bits - cu_narrow_bits(type))
                     : 0;
    }
  }
  const cu_elements lines = cu_launch_elements(launch, shape, 0);
  cu_word *const line = (cu_word *)lines.data + cu_element_index(launch, shape, 0, &place, 0);
  // The doubled operand carries the other's conjugation too.
  const bool doubled = shape.options[CU_OPTION_DOUBLED];
  const bool own = launch->conjugated[0];
  const bool other = launch->conjugated[1];
  cu_store_line(line, parts, bits, 0, false, doubled && own == other);
  if (doubled) {
    cu_store_line(line + lines.plane, parts, bits, 1, own, other);
  }
}

// Array 0 = alpha times array 1, plus beta times itself. Array 1 is int32 if that is, else float32.
CU_INLINE void cu_scale_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  const int type = shape.options[CU_OPTION_TYPE];
  const double *const factors = launch->factors;
  const bool with_old = factors[2] != 0 || factors[3] != 0;
  cu_place place;
  cu_locate(&place, launch, shape, (cu_u64)position);
  const cu_elements target = cu_launch_elements(launch, shape, 0);
  const cu_elements product = cu_launch_elements(launch, shape, 1);
  const cu_i64 to = cu_element_index(launch, shape, 0, &place, 0);
  const cu_i64 from = cu_element_index(launch, shape, 1, &place, 0);
  cu_u32 codes[4];
  CU_UNROLL
  for (int part = 0; part < 2; part++) {
    codes[part] = ((const cu_u32 *)product.data)[from + part * product.plane];
    codes[2 + part] = with_old ? cu_narrow_load(target.data, to + part * target.plane, type) : 0;
  }
  CU_UNROLL
  for (int part = 0; part < 2; part++) {
    cu_u32 integer = 0;
    float real = 0;
    CU_UNROLL
    for (int i = 0; i < 4; i++) {
      const double factor = i % 2 == 1 && part == 0 ? -factors[i] : factors[i];
      if (type == CU_NARROW_INT32) {
        integer += (cu_u32)(cu_i64)factor * codes[i ^ part];
      } else if (factor != 0) {
        real +=
            (float)factor * cu_narrow_decoded(codes[i ^ part], i < 2 ? CU_NARROW_FLOAT32 : type);
      }
    }
    cu_narrow_store(target.data, to + part * target.plane, type,
                    type == CU_NARROW_INT32 ? integer : cu_narrow_encoded(real, type));
  }
}

// Array 0 is words of bits, and 1 `length` numbers, which a word's thread reads.
CU_INLINE void cu_pack_signs_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  const int type = shape.options[CU_OPTION_TYPE];
  const int bits = cu_narrow_bits(type);
  const void *const numbers = cu_launch_elements(launch, shape, 1).data;
  const cu_i64 left = launch->length - 32 * position;
  cu_u32 word = 0;
  if (left >= 32 && (size_t)numbers % 16 == 0) {
    CU_UNROLL
    for (int j = 0; j < bits / 4; j++) {
      const cu_four_words four = ((const cu_four_words *)numbers)[position * (bits / 4) + j];
      CU_UNROLL
      for (int top = bits - 1; top < 128; top += bits) {
        word |= (~four.at[top / 32] >> top % 32 & 1) << (128 * j + top) / bits;
      }
    }
  } else {
    for (int i = 0; i < 32 && i < left; i++) {
      word |= (~cu_narrow_load(numbers, 32 * position + i, type) >> (bits - 1) & 1) << i;
    }
  }
  ((cu_u32 *)cu_launch_elements(launch, shape, 0).data)[position] = word;
}

// Array 0 is numbers, and 1 words of bits.
CU_INLINE void cu_unpack_signs_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position) {
  const int type = shape.options[CU_OPTION_TYPE];
  const cu_u32 bit =
      cu_narrow_load(cu_launch_elements(launch, shape, 1).data, position, CU_NARROW_BIT);
  cu_narrow_store(cu_launch_elements(launch, shape, 0).data, position, type,
                  cu_narrow_one(type) | (bit ^ 1) << (cu_narrow_bits(type) - 1));
}

#endif
