// Linear-time operations on little-endian limb vectors. A result may be one of the operands.
#ifndef MPC_CUDA_LIMB_VECTOR_H
#define MPC_CUDA_LIMB_VECTOR_H

#include "chain.h"

// a[index], or zero outside the vector.
CU_INLINE cu_limb cu_limbs_at(const cu_limb *a, int n, int index) {
  return (unsigned)index < (unsigned)n ? a[index] : 0;
}

// Looped code moves limbs in batches: a load cannot pass a store that may alias it, so one limb at
// a time would cost the GPU a memory latency for each.
#define CU_BATCH (CU_LIMB_BITS == 32 ? 8 : 1)

// Stores a constant count of limbs from r[start] on, as far as they lie in r.
CU_INLINE void cu_limbs_deposit(cu_limb *r, int n, int start, const cu_limb *limbs, int count) {
  CU_UNROLL
  for (int k = 0; k < count; k++) {
    if ((unsigned)(start + k) < (unsigned)n) {
      r[start + k] = limbs[k];
    }
  }
}

// What a loop knows of its batches, as a constant. Moving 16 bytes at a time takes a GPU far fewer
// instructions, and in the arena, where a warp's threads work in separate lines, a quarter of the
// time. But short vectors lose more by the test than they gain.
typedef enum {
  CU_BY_LIMBS,
  CU_WIDE_IF_ALIGNED,
  CU_WIDE  // every batch lies inside its vector, at a multiple of 16 bytes
} cu_access;

CU_INLINE bool cu_is_long(int n) { return CU_BATCH > 1 && n > 36; }

// Calls function(..., access) with the access that suits n limbs.
#define CU_BY_LENGTH(n, function, ...)                                    \
  (CU_UNLIKELY(cu_is_long(n)) ? function(__VA_ARGS__, CU_WIDE_IF_ALIGNED) \
                              : function(__VA_ARGS__, CU_BY_LIMBS))

// The limbs by which a lies past a multiple of 16 bytes.
CU_INLINE int cu_misalignment(const void *a) { return (int)((size_t)a % 16 / sizeof(cu_limb)); }

// Where to start a loop over a, at 0 or below, so that its batches are aligned.
CU_INLINE int cu_first_batch(const void *a, cu_access access) {
  return access == CU_WIDE_IF_ALIGNED ? -cu_misalignment(a) : 0;
}

CU_INLINE bool cu_moves_wide(const cu_limb *a, int n, int start, cu_access access) {
  return access == CU_WIDE || (access == CU_WIDE_IF_ALIGNED && start >= 0 &&
                               start + CU_BATCH <= n && cu_misalignment(a + start) == 0);
}

CU_INLINE void cu_limbs_load_batch(cu_limb *batch, const cu_limb *a, int n, int start,
                                   cu_access access) {
  if (!cu_moves_wide(a, n, start, access)) {
    CU_UNROLL
    for (int k = 0; k < CU_BATCH; k++) {
      batch[k] = cu_limbs_at(a, n, start + k);
    }
    return;
  }
#if CU_USE_PTX
  CU_UNROLL
  for (int k = 0; k < CU_BATCH; k += 4) {
    const uint4 four = *(const uint4 *)(a + start + k);
    batch[k] = four.x, batch[k + 1] = four.y, batch[k + 2] = four.z, batch[k + 3] = four.w;
  }
#else
  memcpy(batch, a + start, CU_BATCH * sizeof *a);
#endif
}

CU_INLINE void cu_limbs_store_batch(cu_limb *r, int n, int start, const cu_limb *batch,
                                    cu_access access) {
  if (!cu_moves_wide(r, n, start, access)) {
    cu_limbs_deposit(r, n, start, batch, CU_BATCH);
    return;
  }
#if CU_USE_PTX
  // The compiler would split an assignment into single limbs.
  CU_UNROLL
  for (int k = 0; k < CU_BATCH; k += 4) {
    asm volatile("st.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(r + start + k), "r"(batch[k]),
                 "r"(batch[k + 1]), "r"(batch[k + 2]), "r"(batch[k + 3])
                 : "memory");
  }
#else
  memcpy(r + start, batch, CU_BATCH * sizeof *r);
#endif
}

// A constant count of limbs from limb `start` on, of a vector whose n limbs lie `stride` apart.
CU_INLINE void cu_limbs_load_strided(cu_limb *limbs, int count, const cu_limb *a, cu_i64 stride,
                                     int n, int start) {
  cu_i64 at = start * stride;
  CU_UNROLL
  for (int k = 0; k < count; k++, at += stride) {
    limbs[k] = (unsigned)(start + k) < (unsigned)n ? a[at] : 0;
  }
}

CU_INLINE void cu_limbs_store_strided(cu_limb *r, cu_i64 stride, int n, int start,
                                      const cu_limb *limbs, int count) {
  cu_i64 at = start * stride;
  CU_UNROLL
  for (int k = 0; k < count; k++, at += stride) {
    if ((unsigned)(start + k) < (unsigned)n) {
      r[at] = limbs[k];
    }
  }
}

CU_INLINE void cu_limbs_fill(cu_limb *r, int n, cu_limb value, cu_form form) {
  CU_FOR(form, (int i = 0; i < n; i++), { r[i] = value; })
}

CU_INLINE void cu_limbs_zero(cu_limb *r, int n, cu_form form) { cu_limbs_fill(r, n, 0, form); }

// r = a ^ flip.
CU_INLINE void cu_limbs_copy_batches(cu_limb *r, const cu_limb *a, int n, cu_limb flip,
                                     cu_access access) {
  CU_NO_UNROLL
  for (int i = cu_first_batch(r, access); i < n; i += CU_BATCH) {
    cu_limb batch[CU_BATCH];
    cu_limbs_load_batch(batch, a, n, i, access);
    CU_UNROLL
    for (int k = 0; k < CU_BATCH; k++) {
      batch[k] ^= flip;
    }
    cu_limbs_store_batch(r, n, i, batch, access);
  }
}

CU_SHARED void cu_limbs_copy_looped(cu_limb *r, const cu_limb *a, int n, cu_limb flip) {
  CU_BY_LENGTH(n, cu_limbs_copy_batches, r, a, n, flip);
}

// r may overlap a if it starts no higher.
CU_INLINE void cu_limbs_copy(cu_limb *r, const cu_limb *a, int n, cu_form form) {
  if (form == CU_LOOPED && CU_BATCH > 1) {
    cu_limbs_copy_looped(r, a, n, 0);
    return;
  }
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    r[i] = a[i];
  }
}

// Non-zero if any limb is. n may be negative.
CU_INLINE cu_limb cu_limbs_any(const cu_limb *a, int n, cu_form form) {
  cu_limb any = 0;
  if (form == CU_UNROLLED) {
    CU_UNROLL
    for (int i = 0; i < n; i++) {
      any |= a[i];
    }
  } else {
    CU_NO_UNROLL
    for (int i = n - 1; i >= 0 && any == 0; i--) {
      any = a[i];
    }
  }
  return any;
}

// The number of zero limbs at the bottom of a; n if all are.
CU_INLINE int cu_limbs_low_zeros(const cu_limb *a, int n, cu_form form) {
  int count = form == CU_LOOPED ? 0 : n;
  if (form == CU_LOOPED) {
    CU_NO_UNROLL
    while (count < n && a[count] == 0) {
      count++;
    }
  } else {
    CU_UNROLL
    for (int i = n - 1; i >= 0; i--) {
      count = a[i] ? i : count;
    }
  }
  return count;
}

// The sign of a - b with their top limbs aligned.
CU_INLINE int cu_limbs_compare_fractions(const cu_limb *a, int an, const cu_limb *b, int bn,
                                         cu_form form) {
  const int n = cu_max(an, bn);
  int order = 0;
  CU_FOR(form, (int i = 1; i <= n; i++), {
    const cu_limb x = cu_limbs_at(a, an, an - i);
    const cu_limb y = cu_limbs_at(b, bn, bn - i);
    order = order != 0 ? order : (int)(x > y) - (int)(x < y);
    if (order != 0 && (form == CU_LOOPED || i == 1)) {
      break;
    }
  })
  return order;
}

CU_SHARED cu_limb cu_limbs_add_looped(cu_limb *r, const cu_limb *a, const cu_limb *b, int n,
                                      cu_limb flip, cu_limb carry) {
  CU_NO_UNROLL
  for (int i = 0; i < n; i += CU_BATCH) {
    cu_limb x[CU_BATCH];
    cu_limb y[CU_BATCH];
    cu_limbs_load_batch(x, a, n, i, CU_BY_LIMBS);
    cu_limbs_load_batch(y, b, n, i, CU_BY_LIMBS);
    CU_UNROLL
    for (int k = 0; k < CU_BATCH; k++) {
      // Past the end, all ones and zero pass the carry on.
      x[k] = cu_limb_add(x[k], i + k < n ? y[k] ^ flip : CU_LIMB_ONES, &carry);
    }
    cu_limbs_store_batch(r, n, i, x, CU_BY_LIMBS);
  }
  return carry;
}

// r = a + (b ^ flip) + carry, where flip is all zeros or all ones; returns the carry out.
CU_INLINE cu_limb cu_limbs_add_flipped(cu_limb *r, const cu_limb *a, const cu_limb *b, int n,
                                       cu_limb flip, cu_limb carry, cu_form form) {
  if (form == CU_UNROLLED) {
    cu_chain_add(carry, CU_LIMB_ONES, true, &carry);
    CU_UNROLL
    for (int i = 0; i < n; i++) {
      r[i] = cu_chain_add(a[i], b[i] ^ flip, false, &carry);
    }
    return cu_chain_end(0, &carry);
  }
  return cu_limbs_add_looped(r, a, b, n, flip, carry);
}

// r = a + b; returns the carry.
CU_INLINE cu_limb cu_limbs_add(cu_limb *r, const cu_limb *a, const cu_limb *b, int n,
                               cu_form form) {
  return cu_limbs_add_flipped(r, a, b, n, 0, 0, form);
}

// r = a - b; returns the borrow.
CU_INLINE cu_limb cu_limbs_sub(cu_limb *r, const cu_limb *a, const cu_limb *b, int n,
                               cu_form form) {
  return 1 - cu_limbs_add_flipped(r, a, b, n, CU_LIMB_ONES, 1, form);
}

// r += low + fill (B + B^2 + ...), for n >= 0; returns the carry, or low when n is 0.
CU_INLINE cu_limb cu_limbs_add_extended(cu_limb *r, int n, cu_limb low, cu_limb fill,
                                        cu_form form) {
  cu_limb carry = 0;
  if (n == 0) {
    return low;
  }
  if (form == CU_UNROLLED) {
    CU_UNROLL
    for (int i = 0; i < n; i++) {
      r[i] = cu_chain_add(r[i], i == 0 ? low : fill, i == 0, &carry);
    }
    return cu_chain_end(0, &carry);
  }
  r[0] = cu_limb_add(r[0], low, &carry);
  CU_NO_UNROLL
  for (int i = 1; i < n && fill + carry != 0; i++) {
    r[i] = cu_limb_add(r[i], fill, &carry);
  }
  return carry;
}

// r += amount; returns the carry.
CU_INLINE cu_limb cu_limbs_increment(cu_limb *r, int n, cu_limb amount, cu_form form) {
  return cu_limbs_add_extended(r, n, amount, 0, form);
}

// r -= amount, modulo B^n.
CU_INLINE void cu_limbs_decrement(cu_limb *r, int n, cu_limb amount, cu_form form) {
  cu_limbs_add_extended(r, n, 0 - amount, cu_limb_mask(amount != 0), form);
}

CU_INLINE void cu_limbs_complement(cu_limb *r, int n, cu_form form) {
  if (form == CU_LOOPED) {
    cu_limbs_copy_looped(r, r, n, CU_LIMB_ONES);
    return;
  }
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    r[i] = ~r[i];
  }
}

// r = -r, modulo B^n.
CU_INLINE void cu_limbs_negate(cu_limb *r, int n, cu_form form) {
  cu_limbs_complement(r, n, form);
  cu_limbs_increment(r, n, 1, form);
}

#endif
