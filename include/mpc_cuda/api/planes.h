// Limb-major arrays, which a warp loads and stores coalesced. Word j of element i lies at
// j * count + i: first the ceil(prec / 32) words of the significand, lowest first, then the head.
// A complex array is an array of real parts followed by one of imaginary parts.
#ifndef MPC_CUDA_API_PLANES_H
#define MPC_CUDA_API_PLANES_H

#include "mpc_number.h"

#define CU_WORDS_FOR(bits) (((bits) + 31) / 32)

// Looped code takes two batches at a time.
CU_INLINE void cu_limbs_gather(cu_limb *to, const cu_limb *from, size_t plane, int n,
                               cu_access access) {
  CU_NO_UNROLL
  for (int j = cu_first_batch(to, access); j < n; j += 2 * CU_BATCH) {
    cu_limb batches[2 * CU_BATCH];
    cu_limbs_load_strided(batches, 2 * CU_BATCH, from, (cu_i64)plane, n, j);
    cu_limbs_store_batch(to, n, j, batches, access);
    cu_limbs_store_batch(to, n, j + CU_BATCH, batches + CU_BATCH, access);
  }
}

CU_INLINE void cu_limbs_scatter(cu_limb *to, size_t plane, const cu_limb *from, int n,
                                cu_access access) {
  CU_NO_UNROLL
  for (int j = cu_first_batch(from, access); j < n; j += 2 * CU_BATCH) {
    cu_limb batches[2 * CU_BATCH];
    cu_limbs_load_batch(batches, from, n, j, access);
    cu_limbs_load_batch(batches + CU_BATCH, from, n, j + CU_BATCH, access);
    cu_limbs_store_strided(to, (cu_i64)plane, n, j, batches, 2 * CU_BATCH);
  }
}

// Copies n words that lie `plane` apart to a vector, and back.
CU_INLINE void cu_words_gather(cu_word *to, const cu_word *from, size_t plane, int n,
                               cu_form form) {
  if (form == CU_LOOPED && CU_BATCH > 1) {
    CU_BY_LENGTH(n, cu_limbs_gather, (cu_limb *)to, (const cu_limb *)from, plane, n);
    return;
  }
  CU_UNROLL
  for (int j = 0; j < n; j++, from += plane) {
    to[j] = *from;
  }
}

CU_INLINE void cu_words_scatter(cu_word *to, size_t plane, const cu_word *from, int n,
                                cu_form form) {
  if (form == CU_LOOPED && CU_BATCH > 1) {
    CU_BY_LENGTH(n, cu_limbs_scatter, (cu_limb *)to, plane, (const cu_limb *)from, n);
    return;
  }
  CU_UNROLL
  for (int j = 0; j < n; j++, to += plane) {
    *to = from[j];
  }
}

// Reads the n words of one element and returns its head.
CU_INLINE cu_u32 cu_planes_load(cu_word *words, int n, const cu_u32 *element, size_t count,
                                cu_form form) {
  const cu_u32 head = element[n * count];
  cu_words_gather(words, element, count, n, form);
  return head;
}

CU_INLINE void cu_planes_store(cu_u32 *element, size_t count, const cu_word *words, int n,
                               cu_u32 head, cu_form form) {
  cu_words_scatter(element, count, words, n, form);
  element[n * count] = head;
}

// The 32-bit words in an array of `count` real numbers.
CU_INLINE size_t cu_mpfr_array_words(cu_mpfr_prec_t prec, size_t count) {
  return (size_t)(CU_WORDS_FOR(cu_checked_precision(prec)) + 1) * count;
}

CU_INLINE cu_word *cu_mpfr_words(cu_mpfr_srcptr x) {
  return (cu_word *)cu_mpfr_significand(x) + (CU_WORDS_FOR(x->prec) & 1);
}

// x = element i of an array of `count` numbers that have the precision of x.
CU_INLINE void cu_mpfr_load(cu_mpfr_ptr x, const cu_u32 *array, size_t count, size_t i) {
  x->head = cu_planes_load(cu_mpfr_words(x), CU_WORDS_FOR(x->prec), array + i, count, CU_LOOPED);
}

CU_INLINE void cu_mpfr_store(cu_u32 *array, size_t count, size_t i, cu_mpfr_srcptr x) {
  cu_planes_store(array + i, count, cu_mpfr_words(x), CU_WORDS_FOR(x->prec), x->head, CU_LOOPED);
}

CU_INLINE void cu_mpc_load(cu_mpc_ptr z, const cu_u32 *array, size_t count, size_t i) {
  cu_mpfr_load(z->re, array, count, i);
  cu_mpfr_load(z->im, array + cu_mpfr_array_words(z->re->prec, count), count, i);
}

CU_INLINE void cu_mpc_store(cu_u32 *array, size_t count, size_t i, cu_mpc_srcptr z) {
  cu_mpfr_store(array, count, i, z->re);
  cu_mpfr_store(array + cu_mpfr_array_words(z->re->prec, count), count, i, z->im);
}

#endif
