// The real number as the core sees it, and the memory that a core routine works in.
#ifndef MPC_CUDA_REAL_NUMBER_H
#define MPC_CUDA_REAL_NUMBER_H

#include "../limb/shift.h"

#if CU_USE_PTX
// Makes NVVM copy a struct field by field. It treats small plain structs as single values, and
// where branches meet it then loses sight of the constant size in them, and keeps every limb in
// memory.
struct cu_by_fields {
  cu_by_fields() = default;
  CU_METHOD cu_by_fields(const cu_by_fields &) {}
  CU_METHOD void operator=(const cu_by_fields &) {}
};
#endif

// The value (-1)^negative * 0.limbs * 2^exp. It borrows its limbs, and is passed by value.
//
// A regular number has the top bit set. Otherwise the top limb is the kind, and exp means
// nothing. A zero has only zero limbs, so it can pass through sums and products as it is.
typedef struct cu_real {
  cu_limb *limbs;
  int size;
  bool negative;
  cu_i64 exp;
#if CU_USE_PTX
  cu_by_fields copying = {};
#endif
} cu_real;

#define CU_KIND_ZERO ((cu_limb)0)
#define CU_KIND_INF (CU_LIMB_HALF >> 2)
#define CU_KIND_NAN (CU_LIMB_HALF >> 1)

// Scratch memory, owned by the caller, and the form in which to use it. Unrolled code keeps
// `scratch` in registers, so a cold path that calls looped code copies its operands to `spill`.
// Each holds what the routine's *_SCRATCH macro says, and `spill` CU_SPILL_EXTRA more.
typedef struct {
  cu_limb *scratch;
  cu_limb *spill;
  cu_form form;
  bool wide_tiles;  // a constant: whether looped products have long factors, and registers to spare
} cu_work;

#define CU_SPILL_EXTRA(n) (6 * ((n) + 1))

CU_INLINE cu_work cu_work_looped(cu_limb *scratch) {
  const cu_work work = {scratch, NULL, CU_LOOPED, false};
  return work;
}

CU_INLINE cu_work cu_work_unrolled(cu_limb *scratch, cu_limb *spill) {
  const cu_work work = {scratch, spill, CU_UNROLLED, false};
  return work;
}

CU_INLINE cu_limb *cu_work_take(cu_work *work, int n) {
  cu_limb *const taken = work->scratch;
  work->scratch += n;
  return taken;
}

// The memory in which a cold path may run looped code.
CU_INLINE cu_work cu_work_cold(cu_work work) {
  return cu_work_looped(work.form == CU_UNROLLED ? work.spill : work.scratch);
}

// A number that is still to be set.
CU_INLINE cu_real cu_real_at(cu_limb *limbs, int size) {
  const cu_real x = {limbs, size, false, 0};
  return x;
}

CU_INLINE cu_real cu_real_take(cu_work *work, int size) {
  return cu_real_at(cu_work_take(work, size), size);
}

// 2^(exp - 1), or a special value, with no storage of the caller's.
CU_INLINE cu_real cu_real_literal(cu_limb top, bool negative, cu_i64 exp) {
  static const cu_limb tops[] = {CU_KIND_ZERO, CU_KIND_INF, CU_KIND_NAN, CU_KIND_NAN, CU_LIMB_HALF};
  const cu_real x = {(cu_limb *)&tops[top >> (CU_LIMB_BITS - 3)], 1, negative, exp};
  return x;
}

CU_INLINE cu_real cu_real_zero(bool negative) { return cu_real_literal(CU_KIND_ZERO, negative, 0); }
CU_INLINE cu_real cu_real_inf(bool negative) { return cu_real_literal(CU_KIND_INF, negative, 0); }
CU_INLINE cu_real cu_real_nan(void) { return cu_real_literal(CU_KIND_NAN, false, 0); }
CU_INLINE cu_real cu_real_one(bool negative) { return cu_real_literal(CU_LIMB_HALF, negative, 1); }

CU_INLINE cu_limb cu_real_top(cu_real x) { return x.limbs[x.size - 1]; }
CU_INLINE bool cu_real_is_regular(cu_real x) { return cu_real_top(x) >= CU_LIMB_HALF; }
CU_INLINE bool cu_real_is_zero(cu_real x) { return cu_real_top(x) == CU_KIND_ZERO; }
CU_INLINE bool cu_real_is_inf(cu_real x) { return cu_real_top(x) == CU_KIND_INF; }
CU_INLINE bool cu_real_is_nan(cu_real x) { return cu_real_top(x) == CU_KIND_NAN; }
CU_INLINE bool cu_real_is_finite(cu_real x) { return (cu_signed_limb)cu_real_top(x) <= 0; }

CU_INLINE bool cu_real_are_regular(cu_real a, cu_real b) {
  return (cu_real_top(a) & cu_real_top(b)) >= CU_LIMB_HALF;
}

CU_INLINE cu_real cu_real_with_sign(cu_real x, bool negative) {
  x.negative = negative;
  return x;
}

CU_INLINE cu_real cu_real_negated(cu_real x) { return cu_real_with_sign(x, !x.negative); }
CU_INLINE cu_real cu_real_abs(cu_real x) { return cu_real_with_sign(x, false); }

// Field by field: choosing between whole structs would hide a size that both share.
CU_INLINE cu_real cu_real_pick(bool first, cu_real a, cu_real b) {
  if (first) {
    b.limbs = a.limbs;
    b.size = a.size;
    b.negative = a.negative;
    b.exp = a.exp;
  }
  return b;
}

// Scales beyond this act like it: both take any number out of any exponent range.
#define CU_SCALE_MAX (1LL << 40)

CU_INLINE cu_i64 cu_clamped_scale(cu_i64 scale) {
  return cu_max64(-CU_SCALE_MAX, cu_min64(scale, CU_SCALE_MAX));
}

CU_INLINE cu_i64 cu_clamped_unsigned_scale(cu_u64 scale) {
  return scale < CU_SCALE_MAX ? (cu_i64)scale : CU_SCALE_MAX;
}

// x * 2^scale.
CU_INLINE cu_real cu_real_scaled(cu_real x, cu_i64 scale) {
  x.exp += cu_clamped_scale(scale);
  return x;
}

// Sets r to a zero, an infinity or a NaN. Returns the ternary value, 0.
CU_INLINE int cu_real_set_kind(cu_real *r, cu_limb kind, bool negative, cu_form form) {
  cu_limbs_zero(r->limbs, r->size - 1, form);
  r->limbs[r->size - 1] = kind;
  r->negative = negative;
  r->exp = 0;
  return 0;
}

CU_INLINE int cu_real_set_nan(cu_real *r, cu_form form) {
  return cu_real_set_kind(r, CU_KIND_NAN, false, form);
}

// Sets the sign of r if it is a zero that no underflow made.
CU_INLINE void cu_real_sign_exact_zero(cu_real *r, int ternary, bool negative) {
  r->negative = ternary == 0 && cu_real_is_zero(*r) ? negative : r->negative;
}

// r = x, both of one size.
CU_INLINE void cu_real_copy(cu_real *r, cu_real x, cu_form form) {
  cu_limbs_copy(r->limbs, x.limbs, x.size, form);
  r->negative = x.negative;
  r->exp = x.exp;
}

// x where looped code can read it: unrolled code copies it out of its registers into `cold`.
CU_INLINE cu_real cu_real_spill(cu_real x, cu_work *cold, cu_form form) {
  if (form == CU_LOOPED) {
    return x;
  }
  cu_real copy = cu_real_take(cold, x.size);
  cu_real_copy(&copy, x, form);
  return copy;
}

// Where looped code can write the result r; cu_real_unspill brings it back.
CU_INLINE cu_real cu_real_spill_result(cu_real r, cu_work *cold, cu_form form) {
  return form == CU_LOOPED ? r : cu_real_take(cold, r.size);
}

CU_INLINE void cu_real_unspill(cu_real *r, cu_real spilled, cu_form form) {
  cu_limbs_copy(r->limbs, spilled.limbs, form == CU_LOOPED ? 0 : r->size, form);
  r->negative = spilled.negative;
  r->exp = spilled.exp;
}

// Stored numbers keep the sign and the exponent in one word, the head. All-zero bytes are +0.
CU_INLINE cu_u32 cu_real_head(cu_real x) { return (cu_u32)x.exp << 1 | (cu_u32)x.negative; }

CU_INLINE cu_real cu_real_stored(const void *limbs, int size, cu_u32 head) {
  const cu_real x = {(cu_limb *)limbs, size, (head & 1) != 0, (int)head >> 1};
  return x;
}

#endif
