// Shifts of limb vectors. In registers a shift by whole limbs is a barrel of selects, so every
// routine here keeps it on a branch that small shifts do not take.
#ifndef MPC_CUDA_LIMB_SHIFT_H
#define MPC_CUDA_LIMB_SHIFT_H

#include "vector.h"

// Barrel stages enough for the longest unrolled vector.
#define CU_BARREL_STAGES 8

// Moves an unrolled r down by 0 <= count <= n limbs; returns non-zero if a non-zero limb fell off.
CU_INLINE cu_limb cu_limbs_move_down(cu_limb *r, int n, int count) {
  cu_limb lost = 0;
  CU_UNROLL
  for (int stage = 0; stage < CU_BARREL_STAGES; stage++) {
    const int step = 1 << stage;
    if (step <= n && (count & step)) {
      CU_UNROLL
      for (int i = 0; i < n; i++) {
        lost |= i < step ? r[i] : 0;
        r[i] = cu_limbs_at(r, n, i + step);
      }
    }
  }
  return lost;
}

// Shifts an unrolled r right by 0 <= bits < CU_LIMB_BITS.
CU_INLINE void cu_limbs_shift_down(cu_limb *r, int n, int bits) {
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    r[i] = cu_limb_funnel_right(cu_limbs_at(r, n, i + 1), r[i], bits);
  }
}

// Moves r up until its top limb is non-zero; returns by how many limbs. Zero stays zero.
CU_INLINE int cu_limbs_move_to_top(cu_limb *r, int n, cu_form form) {
  int count = 0;
  if (form == CU_LOOPED) {
    CU_NO_UNROLL
    while (count < n && r[n - 1 - count] == 0) {
      count++;
    }
    CU_NO_UNROLL
    for (int i = n - 1; i >= 0; i--) {
      r[i] = cu_limbs_at(r, n, i - count);
    }
    return count;
  }
  CU_UNROLL
  for (int stage = CU_BARREL_STAGES - 1; stage >= 0; stage--) {
    const int step = 1 << stage;
    if (step >= n) {
      continue;
    }
    cu_limb any = 0;
    CU_UNROLL
    for (int i = 0; i < n; i++) {
      any |= i >= n - step ? r[i] : 0;
    }
    if (any == 0) {
      count += step;
      CU_UNROLL
      for (int i = n - 1; i >= 0; i--) {
        r[i] = cu_limbs_at(r, n, i - step);
      }
    }
  }
  return count;
}

// Shifts a stream of limbs left, lowest first, by multiplying: one instruction yields both halves.
typedef struct {
  cu_limb factor;
  cu_limb spill;  // what the last limb passes up
} cu_shifter;

CU_INLINE cu_shifter cu_shifter_of(int shift) {
  const cu_shifter shifter = {(cu_limb)1 << shift, 0};
  return shifter;
}

CU_INLINE cu_limb cu_shifter_next(cu_shifter *shifter, cu_limb limb) {
  const cu_limb spill = shifter->spill;
  return cu_limb_mul(limb, shifter->factor, &shifter->spill) | spill;
}

CU_INLINE void cu_limbs_extract_batches(cu_limb *r, int rn, const cu_limb *a, int an, int start,
                                        int shift, cu_access access) {
  cu_shifter shifter = cu_shifter_of(shift);
  const int first = cu_first_batch(r, access);
  cu_shifter_next(&shifter, cu_limbs_at(a, an, start + first - 1));
  CU_NO_UNROLL
  for (int i = first; i < rn; i += CU_BATCH) {
    cu_limb batch[CU_BATCH];
    cu_limbs_load_batch(batch, a, an, start + i, access);
    CU_UNROLL
    for (int k = 0; k < CU_BATCH; k++) {
      batch[k] = cu_shifter_next(&shifter, batch[k]);
    }
    cu_limbs_store_batch(r, rn, i, batch, access);
  }
}

CU_SHARED void cu_limbs_extract_looped(cu_limb *r, int rn, const cu_limb *a, int an, int start,
                                       int shift) {
  CU_BY_LENGTH(rn, cu_limbs_extract_batches, r, rn, a, an, start, shift);
}

// r = rn limbs of a << shift, from limb `start` on, which may lie outside a; for 0 <= shift <
// CU_LIMB_BITS. r may be a unless start < 0. The unrolled form needs a constant start.
CU_INLINE void cu_limbs_extract(cu_limb *r, int rn, const cu_limb *a, int an, int start, int shift,
                                cu_form form) {
  if (form == CU_UNROLLED) {
    cu_limb low = cu_limbs_at(a, an, start - 1);
    CU_UNROLL
    for (int i = 0; i < rn; i++) {
      const cu_limb high = cu_limbs_at(a, an, start + i);
      r[i] = cu_limb_funnel_left(high, low, shift);
      low = high;
    }
    return;
  }
  cu_limbs_extract_looped(r, rn, a, an, start, shift);
}

// The limb of a << shift below limb `cut`, with bit 0 set if anything lies beyond what it shows.
CU_INLINE cu_limb cu_limbs_tail(const cu_limb *a, int an, int cut, int shift, cu_form form) {
  return cu_limbs_at(a, an, cut - 1) << shift | (cu_limb)(cu_limbs_any(a, cut - 1, form) != 0);
}

// r = the top rn limbs of a << shift, padded below with zeros; returns their tail. r may be a if rn
// == an.
CU_INLINE cu_limb cu_limbs_take_top(cu_limb *r, int rn, const cu_limb *a, int an, int shift,
                                    cu_form form) {
  const cu_limb tail = cu_limbs_tail(a, an, an - rn, shift, form);
  cu_limbs_extract(r, rn, a, an, an - rn, shift, form);
  return tail;
}

// r = the fraction a shifted right, as a fraction of n limbs, truncated. Only the looped form
// takes a negative shift, and drops what rises to 1 or more.
CU_INLINE void cu_limbs_shift_fraction(cu_limb *r, int n, const cu_limb *a, int an, cu_i64 shift,
                                       cu_form form) {
  const int reach =
      (int)cu_max64(cu_min64(shift, (cu_i64)n * CU_LIMB_BITS), -(cu_i64)an * CU_LIMB_BITS);
  if (form == CU_LOOPED) {
    const int bits = -reach & (CU_LIMB_BITS - 1);
    cu_limbs_extract(r, n, a, an, an - n + (reach + bits) / CU_LIMB_BITS, bits, form);
    return;
  }
  cu_limbs_extract(r, n, a, an, an - n, 0, form);
  if (CU_UNLIKELY(reach >= CU_LIMB_BITS)) {
    cu_limbs_move_down(r, n, (int)((unsigned)reach / CU_LIMB_BITS));
  }
  cu_limbs_shift_down(r, n, reach & (CU_LIMB_BITS - 1));
}

// A fraction of `size` limbs, seen through a wider window after a right shift.
typedef struct {
  const cu_limb *limbs;
  int size;
  int shift;
} cu_shifted;

CU_INLINE cu_limb cu_shifted_top(cu_shifted a) {
  return a.shift < CU_LIMB_BITS ? a.limbs[a.size - 1] >> a.shift : 0;
}

// Unrolled: r = a, top-aligned in n > a.size limbs and shifted right by at most n limbs. Bit 0 is
// set if anything fell off.
CU_INLINE void cu_limbs_align(cu_limb *r, int n, cu_shifted a) {
  const int bits = a.shift & (CU_LIMB_BITS - 1);
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    r[i] = cu_limbs_at(a.limbs, a.size, i - (n - a.size));
  }
  if (CU_UNLIKELY(a.shift >= CU_LIMB_BITS)) {
    const cu_limb lost = cu_limbs_move_down(r, n, (int)((unsigned)a.shift / CU_LIMB_BITS));
    r[0] |= (cu_limb)((lost | cu_limb_funnel_right(r[0], 0, bits)) != 0) << bits;
  }
  cu_limbs_shift_down(r, n, bits);
}

// Yields the limbs that cu_limbs_align would store, lowest first, straight from the operand.
typedef struct {
  cu_shifter shifter;
  int index;  // of the operand's limb that gives limb 0
} cu_aligner;

CU_INLINE cu_aligner cu_aligner_start(int n, cu_shifted a, int begin) {
  const int bits = -a.shift & (CU_LIMB_BITS - 1);
  cu_aligner aligner = {cu_shifter_of(bits),
                        (int)((unsigned)(a.shift + bits) / CU_LIMB_BITS) - (n - a.size)};
  if (begin > 0) {
    cu_shifter_next(&aligner.shifter, cu_limbs_at(a.limbs, a.size, aligner.index + begin - 1));
  } else if (CU_UNLIKELY(aligner.index > 0)) {
    const cu_limb lost = cu_shifter_next(&aligner.shifter, a.limbs[aligner.index - 1]);
    aligner.shifter.spill |= (lost | cu_limbs_any(a.limbs, aligner.index - 1, CU_LOOPED)) != 0;
  }
  return aligner;
}

// The looped form of what follows, for the limbs from `begin`, a multiple of the batch, to `end`.
// Returns the carry out of the last batch.
CU_INLINE cu_limb cu_limbs_add_streamed(cu_limb *r, int n, int begin, int end, cu_shifted a,
                                        cu_shifted b, bool subtract, bool swapped,
                                        cu_access access) {
  const cu_limb flip_a = cu_limb_mask(swapped);
  const cu_limb flip_b = cu_limb_mask(subtract) ^ flip_a;
  cu_limb carry = subtract;
  cu_aligner x = cu_aligner_start(n, a, begin);
  cu_aligner y = cu_aligner_start(n, b, begin);
  // A host is faster without the bounds checks, where both operands have limbs.
  const int inside = cu_min(a.size - x.index, b.size - y.index);
  CU_NO_UNROLL
  for (int i = begin; i < end; i += CU_BATCH) {
    if (CU_BATCH == 1 && i == 1 && cu_min(x.index, y.index) >= -1) {
      for (; i < cu_min(inside, end - 1); i++) {
        r[i] = cu_limb_add(cu_shifter_next(&x.shifter, a.limbs[x.index + i]) ^ flip_a,
                           cu_shifter_next(&y.shifter, b.limbs[y.index + i]) ^ flip_b, &carry);
      }
    }
    cu_limb batch[CU_BATCH];
    cu_limb other[CU_BATCH];
    cu_limbs_load_batch(batch, a.limbs, a.size, x.index + i, access);
    cu_limbs_load_batch(other, b.limbs, b.size, y.index + i, access);
    CU_UNROLL
    for (int k = 0; k < CU_BATCH; k++) {
      batch[k] = cu_limb_add(cu_shifter_next(&x.shifter, batch[k]) ^ flip_a,
                             cu_shifter_next(&y.shifter, other[k]) ^ flip_b, &carry);
    }
    cu_limbs_store_batch(r, n, i, batch, access);
  }
  return carry;
}

// r = a + b or, modulo B^n, the difference, each operand as cu_limbs_align leaves it. The
// subtrahend is the operand with the smaller top limb, b if they tie. Returns true if it was a.
// The unrolled form uses 2n limbs at r.
CU_INLINE bool cu_limbs_add_aligned(cu_limb *r, int n, cu_shifted a, cu_shifted b, bool subtract,
                                    cu_form form) {
  if (form == CU_LOOPED) {
    const bool swapped = subtract & (cu_shifted_top(a) < cu_shifted_top(b));
    CU_BY_LENGTH(n, cu_limbs_add_streamed, r, n, 0, n, a, b, subtract, swapped);
    return swapped;
  }
  cu_limbs_align(r, n, a);
  cu_limbs_align(r + n, n, b);
  const bool swapped = subtract & (r[n - 1] < r[2 * n - 1]);
  const cu_limb flip_a = cu_limb_mask(swapped);
  const cu_limb flip_b = cu_limb_mask(subtract) ^ flip_a;
  CU_UNROLL
  for (int i = 0; i < n; i++) {
    r[i] = cu_limb_flip(r[i], flip_a);
    r[n + i] = cu_limb_flip(r[n + i], flip_b);
  }
  cu_limbs_add_flipped(r, r, r + n, n, 0, subtract, form);
  return swapped;
}

// The limb that starts at bit `position` of a, which may lie outside it.
CU_INLINE cu_limb cu_limbs_bits_at(const cu_limb *a, int n, cu_i64 position) {
  if (position <= -CU_LIMB_BITS || position >= (cu_i64)n * CU_LIMB_BITS) {
    return 0;
  }
  const int index = (int)((unsigned)(position + CU_LIMB_BITS) / CU_LIMB_BITS);
  return cu_limb_funnel_right(cu_limbs_at(a, n, index), cu_limbs_at(a, n, index - 1),
                              (int)(position & (CU_LIMB_BITS - 1)));
}

#endif
