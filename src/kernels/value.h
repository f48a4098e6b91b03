// An element while a kernel works on it, and its passage to and from memory and the core's numbers.
//
// The GPU's kernels are compiled for their types, so every test of a type here folds away. The
// CPU's make those tests as they run.
#ifndef MPC_CUDA_KERNELS_VALUE_H
#define MPC_CUDA_KERNELS_VALUE_H

#include "types.h"

#ifdef __CUDA_ARCH__
#define CU_ELEMENT CU_INLINE
#else
#define CU_ELEMENT static CU_NEVER_INLINE
#endif

// A part is two words of a bit, an integer or a float, four of a cu_quad, or the limbs of a real
// number and then its other planes. An integer is extended to 64 bits.
typedef struct {
  cu_word *words;
  cu_dtype type;
} cu_value;

CU_INLINE int cu_part_words(cu_dtype t) {
  return cu_type_has_planes(t) ? cu_type_limbs(t) * (CU_LIMB_BITS / 32) + 2
                               : cu_max(cu_type_bytes(t) / 4, 2);
}

CU_INLINE cu_value cu_value_at(cu_word *words, cu_dtype type) {
  const cu_value v = {words, type};
  return v;
}

CU_INLINE cu_value cu_value_part(cu_value v, int part) {
  return cu_value_at(v.words + part * cu_part_words(v.type), cu_type_part(v.type));
}

// The head of a real number, with a partial sum's error after it.
CU_INLINE cu_word *cu_value_head(cu_value v) { return v.words + cu_part_words(v.type) - 2; }

CU_INLINE cu_u64 cu_value_bits(cu_value v, int index) {
  return (cu_u64)v.words[2 * index + 1] << 32 | v.words[2 * index];
}

CU_INLINE void cu_value_set_bits(cu_value v, int index, cu_u64 bits) {
  v.words[2 * index] = (cu_u32)bits;
  v.words[2 * index + 1] = (cu_u32)(bits >> 32);
}

// Wraps around; a bit is set by anything but zero.
CU_INLINE void cu_value_set_integer(cu_value v, cu_u64 bits) {
  const int spare = 64 - 8 * cu_type_bytes(v.type);
  cu_value_set_bits(v, 0,
                    v.type.kind == CU_TYPE_BIT  ? bits != 0
                    : cu_type_is_signed(v.type) ? (cu_u64)((cu_i64)(bits << spare) >> spare)
                                                : bits << spare >> spare);
}

// r = a, both of one type.
CU_INLINE void cu_value_move(cu_value r, cu_value a, cu_form form) {
  cu_limbs_copy((cu_limb *)r.words, (const cu_limb *)a.words,
                cu_type_parts(r.type) * cu_part_words(r.type) / (CU_LIMB_BITS / 32), form);
}

CU_INLINE cu_ieee cu_type_ieee(cu_dtype t) {
  return t.kind == CU_TYPE_FLOAT32 ? cu_ieee_of(23, 8) : cu_ieee_of(52, 11);
}

// Where a machine number has its limbs.
typedef struct {
  cu_scalar scalar;
  cu_quad_limbs quad;
} cu_storage;

// A value that is not complex, exactly.
CU_ELEMENT cu_real cu_value_view(cu_value v, cu_storage *storage) {
  if (cu_type_has_planes(v.type)) {
    return cu_real_stored(v.words, cu_type_limbs(v.type), *cu_value_head(v));
  }
  const cu_u64 bits = cu_value_bits(v, 0);
  if (v.type.kind == CU_TYPE_FLOAT128) {
    return cu_quad_view(&storage->quad, cu_quad_from_bits(cu_value_bits(v, 1), bits));
  }
  if (!cu_type_is_integer(v.type)) {
    return cu_real_from_ieee(&storage->scalar, bits, cu_type_ieee(v.type));
  }
  const bool negative = cu_type_is_signed(v.type) && (cu_i64)bits < 0;
  return cu_real_from_parts(&storage->scalar, negative ? 0 - bits : bits, negative, 0);
}

// Any value; `storage` is two. A real one gets an imaginary part of +0.
CU_INLINE cu_complex cu_value_view_complex(cu_value v, cu_storage *storage) {
  const cu_real re = cu_value_view(cu_value_part(v, 0), storage);
  if (!cu_type_is_complex(v.type)) {
    return cu_complex_of(re, cu_real_from_u64(&storage[1].scalar, 0));
  }
  return cu_complex_of(re, cu_value_view(cu_value_part(v, 1), storage + 1));
}

// Where to round a result for a floating-point r.
CU_INLINE cu_real cu_value_place(cu_value r, cu_storage *storage) {
  return cu_real_at(cu_type_has_planes(r.type) ? (cu_limb *)r.words : storage->quad.limbs,
                    cu_type_limbs(r.type));
}

// r = x, which was rounded there to cu_type_format with this ternary value.
CU_ELEMENT void cu_value_finish(cu_value r, cu_real x, int ternary, cu_mpfr_rnd_t rnd) {
  if (cu_type_has_planes(r.type)) {
    *cu_value_head(r) = cu_real_head(x);
  } else if (r.type.kind == CU_TYPE_FLOAT128) {
    const cu_quad q = cu_quad_of_rounded(x, ternary, rnd);
    cu_value_set_bits(r, 0, q.low);
    cu_value_set_bits(r, 1, q.high);
  } else {
    cu_real_subnormalize(&x, ternary, cu_type_format(r.type, rnd), CU_UNROLLED);
    cu_value_set_bits(r, 0, cu_real_to_ieee(x, cu_type_ieee(r.type), rnd));
  }
}

// r = x. An integer is truncated and clamped to its type, and 0 for NaN.
CU_ELEMENT void cu_value_set(cu_value r, cu_real x, cu_mpfr_rnd_t rnd, cu_form form) {
  if (r.type.kind == CU_TYPE_BIT) {
    cu_value_set_integer(r, !cu_real_is_zero(x));
  } else if (cu_type_is_integer(r.type)) {
    const cu_u64 most = ~0ULL >> (64 - 8 * cu_type_bytes(r.type) + cu_type_is_signed(r.type));
    cu_value_set_integer(r, cu_type_is_signed(r.type)
                                ? (cu_u64)cu_real_to_i64(x, (cu_i64)most, CU_MPFR_RNDZ)
                                : cu_real_to_u64(x, most, CU_MPFR_RNDZ));
  } else {
    cu_storage storage;
    cu_real result = cu_value_place(r, &storage);
    const int ternary = cu_real_set(&result, x, cu_type_format(r.type, rnd), form);
    cu_value_finish(r, result, ternary, rnd);
  }
}

// An array's memory; see cu_array_layout. With no data, an element is its own index.
typedef struct {
  void *data;
  cu_i64 plane;
} cu_elements;

CU_INLINE cu_u32 *cu_planes_of(cu_elements array, cu_i64 index, cu_dtype type, int part) {
  return (cu_u32 *)array.data + index + part * cu_type_planes(type) * array.plane;
}

CU_INLINE void cu_part_load(cu_value v, cu_elements array, cu_i64 index) {
  const int bytes = cu_type_bytes(v.type);
  if (bytes == 16) {
    const cu_quad q = ((const cu_quad *)array.data)[index];
    cu_value_set_bits(v, 0, q.low);
    cu_value_set_bits(v, 1, q.high);
    return;
  }
  const cu_u64 bits = v.type.kind == CU_TYPE_BIT
                          ? ((const cu_u32 *)array.data)[index >> 5] >> (index & 31) & 1
                      : bytes == 1 ? ((const unsigned char *)array.data)[index]
                      : bytes == 2 ? ((const unsigned short *)array.data)[index]
                      : bytes == 4 ? ((const cu_u32 *)array.data)[index]
                                   : ((const cu_u64 *)array.data)[index];
  cu_value_set_integer(v, bits);
}

CU_ELEMENT void cu_value_load(cu_value v, cu_elements array, cu_i64 index, cu_form form) {
  CU_UNROLL
  for (int i = 0; i < cu_type_parts(v.type); i++) {
    const cu_value part = cu_value_part(v, i);
    if (cu_type_has_planes(v.type)) {
      // A host's lowest limb may be half padding.
      part.words[0] = 0;
      cu_words_gather(cu_value_head(part) - CU_WORDS_FOR(v.type.prec),
                      cu_planes_of(array, index, v.type, i), (size_t)array.plane,
                      cu_type_planes(v.type), form);
    } else {
      cu_part_load(part, array, index * cu_type_parts(v.type) + i);
    }
  }
}

// Other threads may be writing other bits of the word.
CU_INLINE void cu_bit_store(cu_u32 *words, cu_i64 index, bool bit) {
  cu_u32 *const word = words + (index >> 5);
  cu_u32 mask = 1U << (index & 31);
#ifndef __CUDA_ARCH__
  if (((__atomic_load_n(word, __ATOMIC_RELAXED) & mask) != 0) != bit) {
    bit ? __atomic_fetch_or(word, mask, __ATOMIC_RELAXED)
        : __atomic_fetch_and(word, ~mask, __ATOMIC_RELAXED);
  }
#else
  cu_u32 ones = bit ? mask : 0;
#if __CUDA_ARCH__ >= 800
  const unsigned peers = __match_any_sync(__activemask(), (cu_u64)word);
  mask = __reduce_or_sync(peers, mask);
  ones = __reduce_or_sync(peers, ones);
  if (threadIdx.x % 32 != __ffs(peers) - 1) {
    return;
  }
#endif
  if (mask == ~0U) {
    *word = ones;
  } else {
    atomicOr(word, ones);
    atomicAnd(word, ones | ~mask);
  }
#endif
}

CU_INLINE void cu_part_store(cu_elements array, cu_i64 index, cu_value v) {
  const cu_u64 bits = cu_value_bits(v, 0);
  const int bytes = cu_type_bytes(v.type);
  if (v.type.kind == CU_TYPE_BIT) {
    cu_bit_store((cu_u32 *)array.data, index, bits != 0);
  } else if (bytes == 1) {
    ((unsigned char *)array.data)[index] = (unsigned char)bits;
  } else if (bytes == 2) {
    ((unsigned short *)array.data)[index] = (unsigned short)bits;
  } else if (bytes == 4) {
    ((cu_u32 *)array.data)[index] = (cu_u32)bits;
  } else if (bytes == 8) {
    ((cu_u64 *)array.data)[index] = bits;
  } else {
    ((cu_quad *)array.data)[index] = cu_quad_from_bits(cu_value_bits(v, 1), bits);
  }
}

CU_ELEMENT void cu_value_store(cu_elements array, cu_i64 index, cu_value v, cu_form form) {
  CU_UNROLL
  for (int i = 0; i < cu_type_parts(v.type); i++) {
    const cu_value part = cu_value_part(v, i);
    if (cu_type_has_planes(v.type)) {
      cu_words_scatter(cu_planes_of(array, index, v.type, i), (size_t)array.plane,
                       cu_value_head(part) - CU_WORDS_FOR(v.type.prec), cu_type_planes(v.type),
                       form);
    } else {
      cu_part_store(array, index * cu_type_parts(v.type) + i, part);
    }
  }
}

#endif
