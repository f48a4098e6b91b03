// Random operands with full significands, which depend only on a seed and an index.
#ifndef EXAMPLES_SUPPORT_OPERANDS_H
#define EXAMPLES_SUPPORT_OPERANDS_H

#include "mpc_cuda.h"

namespace support {

// Exponents are uniform in centre + [-reach, reach].
struct distribution {
  cu_u64 seed;
  int reach = 8;
  bool positive = false;
  int centre = 0;
};

// SplitMix64, by Steele, Lea and Flood.
CU_METHOD cu_u64 next_random(cu_u64 &state) {
  cu_u64 z = state += 0x9E3779B97F4A7C15ULL;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
  return z ^ z >> 31;
}

template <int Bits>
CU_METHOD void randomize(cu_fp::cu_freal<Bits> &x, distribution from, size_t index) {
  cu_u64 state = from.seed << 40 | index;
  state = next_random(state);
  x = {};
  CU_NO_UNROLL
  for (int i = 0; i < CU_WORDS_FOR(Bits); i++) {
    x.words[i] = static_cast<cu_u32>(next_random(state));
  }
  x.words[0] &= ~0U << (-Bits & 31);
  x.words[CU_WORDS_FOR(Bits) - 1] |= 1U << 31;
  const int exponent = static_cast<int>(next_random(state) % (2 * from.reach + 1)) - from.reach;
  x.head = static_cast<cu_u32>(from.centre + exponent) << 1 |
           (from.positive ? 0 : next_random(state) & 1);
}

template <int Bits>
CU_METHOD void randomize(cu_fp::cu_fcomplex<Bits> &z, distribution from, size_t index) {
  randomize(z.re, from, 2 * index);
  randomize(z.im, from, 2 * index + 1);
}

template <class T> CU_METHOD T random_number(distribution from, size_t index) {
  T x;
  randomize(x, from, index);
  return x;
}

// A kernel that fills anything with store(index, T).
template <class T, class Array> struct fill {
  Array array;
  distribution from;

  CU_METHOD void operator()(size_t i) const { array.store(i, random_number<T>(from, i)); }
};

}  // namespace support

#endif
