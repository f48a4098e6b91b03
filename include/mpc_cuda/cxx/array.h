// Two ways to move cu_freal and cu_fcomplex through memory at full bandwidth.
#ifndef MPC_CUDA_CXX_ARRAY_H
#define MPC_CUDA_CXX_ARRAY_H

#include "fcomplex.h"

namespace cu_fp {

// A limb-major array of `count` numbers, in memory that the caller owns; see api/planes.h.
template <class Type> struct cu_array_view;

template <int Bits> struct cu_array_view<cu_freal<Bits>> {
  cu_u32 *words;
  size_t count;

  CU_HOST_DEVICE static constexpr size_t words_for(size_t count) {
    return (CU_WORDS_FOR(Bits) + 1) * count;
  }

  CU_METHOD cu_freal<Bits> load(size_t i) const {
    cu_freal<Bits> x;
    detail::set_head(x, cu_planes_load(x.words, size(), words + i, count, form));
    return x;
  }

  CU_METHOD void store(size_t i, const cu_freal<Bits> &x) const {
    cu_planes_store(words + i, count, x.words, size(), x.head, form);
  }

 private:
  static constexpr cu_form form = detail::form_of<cu_freal<Bits>>;

  CU_METHOD static int size() {
    return form == CU_UNROLLED ? CU_WORDS_FOR(Bits) : cu_opaque(CU_WORDS_FOR(Bits));
  }
};

template <int Bits> struct cu_array_view<cu_fcomplex<Bits>> {
  using part = cu_array_view<cu_freal<Bits>>;

  cu_u32 *words;
  size_t count;

  CU_HOST_DEVICE static constexpr size_t words_for(size_t count) {
    return 2 * part::words_for(count);
  }

  CU_METHOD part real() const { return {words, count}; }
  CU_METHOD part imag() const { return {words + part::words_for(count), count}; }
  CU_METHOD cu_fcomplex<Bits> load(size_t i) const { return {real().load(i), imag().load(i)}; }

  CU_METHOD void store(size_t i, const cu_fcomplex<Bits> &z) const {
    real().store(i, z.re);
    imag().store(i, z.im);
  }
};

#ifdef __CUDACC__

// Shared memory through which one warp reads and writes a plain array coalesced. All 32 lanes
// make each call, with consecutive indices i; a lane with i >= count touches nothing, and loads +0.
template <class Type> struct cu_warp_stage {
  Type items[32];

  __device__ __forceinline__ Type load(const Type *array, size_t count, size_t i) {
    __syncwarp();
    copy(items, array + (i - lane()), count, i);
    __syncwarp();
    return i < count ? items[lane()] : Type{};
  }

  __device__ __forceinline__ void store(Type *array, size_t count, size_t i, const Type &x) {
    __syncwarp();
    items[lane()] = x;
    __syncwarp();
    copy(array + (i - lane()), items, count, i);
  }

 private:
  struct alignas(Type) chunk {
    cu_u32 words[alignof(Type) / sizeof(cu_u32)];
  };

  __device__ __forceinline__ static unsigned lane() {
    return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
  }

  __device__ __forceinline__ static void copy(Type *to, const Type *from, size_t count, size_t i) {
    constexpr unsigned chunks = sizeof(Type) / sizeof(chunk);
    const size_t first = i - lane();
    chunk *const target = reinterpret_cast<chunk *>(to) + lane();
    const chunk *const source = reinterpret_cast<const chunk *>(from) + lane();
    if (first + 32 <= count) {
      CU_UNROLL
      for (unsigned k = 0; k < 32 * chunks; k += 32) {
        target[k] = source[k];
      }
    } else if (first < count) {
      CU_NO_UNROLL
      for (unsigned k = 0; k + lane() < (count - first) * chunks; k += 32) {
        target[k] = source[k];
      }
    }
  }
};

#endif

}  // namespace cu_fp

#endif
