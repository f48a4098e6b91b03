// cu_mpz_t: storage, life cycle, assignment, conversion and comparison.
#ifndef MPC_CUDA_API_MPZ_NUMBER_H
#define MPC_CUDA_API_MPZ_NUMBER_H

#include "../integer/natural.h"
#include "../real/compare.h"
#include "../real/convert.h"
#include "fail.h"
#include "list.h"

typedef long cu_mp_size_t;
typedef long cu_mp_exp_t;
typedef unsigned long cu_mp_bitcnt_t;
typedef cu_mp_limb_t *cu_mp_ptr;
typedef const cu_mp_limb_t *cu_mp_srcptr;

#define CU_GMP_LIMB_BITS 64
#define CU_GMP_NUMB_BITS 64
#define CU_GMP_NAIL_BITS 0
#define CU_GMP_NUMB_MAX (~0ULL)
#define CU_GMP_NUMB_MASK CU_GMP_NUMB_MAX
#define cu_mp_bits_per_limb 64

#define CU_MPZ_BITS_MAX (1 << 26)

// Room for the product of two 2048-bit numbers, and for what is added to it.
#define CU_MPZ_INLINE_LIMBS 66

// While its limbs lie in the struct, a number holds no pointer and can be copied between host and
// device. All-zero bytes are 0.
typedef struct cu_mpz_struct {
  int size;      // in limbs, negated for a negative number
  int capacity;  // of `external`; 0 if that is not the number's own
  cu_mp_limb_t *external;
  cu_mp_limb_t limbs[CU_MPZ_INLINE_LIMBS];
} cu_mpz_struct;

typedef cu_mpz_struct cu_mpz_t[1];
typedef cu_mpz_struct *cu_mpz_ptr;
typedef const cu_mpz_struct *cu_mpz_srcptr;

// An integer that borrows its limbs, none of them a zero at the top. Zero is not negative.
typedef struct {
  const cu_mp_limb_t *limbs;
  int size;
  bool negative;
} cu_int;

CU_INLINE cu_int cu_int_of(const cu_mp_limb_t *limbs, int size, bool negative) {
  const cu_int x = {limbs, size, negative && size != 0};
  return x;
}

CU_INLINE cu_int cu_int_negated(cu_int x) { return cu_int_of(x.limbs, x.size, !x.negative); }
CU_INLINE cu_int cu_int_abs(cu_int x) { return cu_int_of(x.limbs, x.size, false); }
CU_INLINE int cu_int_bits(cu_int x) { return cu_natural_bits(x.limbs, x.size); }
CU_INLINE cu_mp_limb_t cu_int_low(cu_int x) { return x.size != 0 ? x.limbs[0] : 0; }

// ~0 for zero.
CU_INLINE cu_u64 cu_int_low_zeros(cu_int x) { return cu_natural_scan(x.limbs, x.size, 0, 0); }

CU_INLINE cu_int cu_int_from_u64(cu_mp_limb_t *storage, cu_u64 value) {
  *storage = value;
  return cu_int_of(storage, value != 0, false);
}

CU_INLINE cu_int cu_int_from_i64(cu_mp_limb_t *storage, cu_i64 value) {
  *storage = cu_magnitude_of(value);
  return cu_int_of(storage, value != 0, value < 0);
}

CU_INLINE cu_mp_limb_t *cu_mpz_own_limbs(cu_mpz_srcptr x) {
  return x->external ? x->external : (cu_mp_limb_t *)x->limbs;
}

CU_INLINE cu_int cu_mpz_view(cu_mpz_srcptr x) {
  const cu_int view = {cu_mpz_own_limbs(x), x->size < 0 ? -x->size : x->size, x->size < 0};
  return view;
}

CU_INLINE void cu_fail_for_size(void) {
  cu_fail("mpc_cuda: an integer would pass the limit of %lld bits\n", CU_MPZ_BITS_MAX);
}

// A count of limbs. A result is placed before its length is known, so a few more than the limit
// are allowed.
CU_INLINE int cu_checked_size(cu_u64 limbs) {
  if (CU_UNLIKELY(limbs > CU_MPZ_BITS_MAX / 64 + 4)) {
    cu_fail_for_size();
  }
  return (int)limbs;
}

CU_INLINE void cu_mpz_init(cu_mpz_ptr x) {
  x->size = 0;
  x->capacity = 0;
  x->external = NULL;
}

CU_INLINE void cu_mpz_clear(cu_mpz_ptr x) {
  if (CU_UNLIKELY(x->capacity != 0)) {
    cu_release(x->external);
    cu_mpz_init(x);
  }
}

CU_INLINE int cu_capacity_for(int n) { return n + n / 8; }

// Where to write a result of n limbs: over the limbs of r if they have room, else in a new block.
// r keeps its value until cu_mpz_commit, so views of it stay good.
CU_INLINE cu_mp_limb_t *cu_mpz_place(cu_mpz_srcptr r, int n) {
  if (CU_UNLIKELY(n > (r->external ? r->capacity : CU_MPZ_INLINE_LIMBS))) {
    return (cu_mp_limb_t *)cu_checked_allocate((size_t)cu_capacity_for(cu_checked_size((cu_u64)n)) *
                                               sizeof(cu_mp_limb_t));
  }
  return cu_mpz_own_limbs(r);
}

CU_INLINE void cu_mpz_adopt(cu_mpz_ptr r, cu_mp_limb_t *limbs, int n) {
  if (CU_UNLIKELY(limbs != cu_mpz_own_limbs(r))) {
    if (r->capacity != 0) {
      cu_release(r->external);
    }
    r->external = limbs;
    r->capacity = cu_capacity_for(n);
  }
}

CU_INLINE void cu_mpz_limbs_finish(cu_mpz_ptr r, cu_mp_size_t size) {
  const int n = cu_natural_size(cu_mpz_own_limbs(r), (int)(size < 0 ? -size : size));
  r->size = size < 0 ? -n : n;
}

// r = the n limbs that were written at cu_mpz_place(r, n).
CU_INLINE void cu_mpz_commit(cu_mpz_ptr r, cu_mp_limb_t *limbs, int n, bool negative) {
  cu_mpz_adopt(r, limbs, n);
  cu_mpz_limbs_finish(r, negative ? -n : n);
}

// Keeps the value of r.
CU_OUTLINE cu_mp_limb_t *cu_mpz_limbs_modify(cu_mpz_ptr r, cu_mp_size_t size) {
  const cu_int old = cu_mpz_view(r);
  const int n = cu_max(cu_checked_size((cu_u64)size), old.size);
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  cu_natural_copy(limbs, old.limbs, old.size);
  cu_mpz_adopt(r, limbs, n);
  return limbs;
}

CU_INLINE cu_mp_limb_t *cu_mpz_limbs_write(cu_mpz_ptr r, cu_mp_size_t size) {
  r->size = 0;
  return cu_mpz_limbs_modify(r, size);
}

// The limbs of r, with zeros up to n.
CU_INLINE cu_mp_limb_t *cu_mpz_padded(cu_mpz_ptr r, int n) {
  const int size = cu_mpz_view(r).size;
  cu_mp_limb_t *const limbs = cu_mpz_limbs_modify(r, n);
  cu_natural_zero(limbs + size, n - size);
  return limbs;
}

// Initialises `holder`, and returns n limbs of scratch that last until it is cleared.
CU_INLINE cu_mp_limb_t *cu_mpz_scratch(cu_mpz_ptr holder, int n) {
  cu_mpz_init(holder);
  if (CU_UNLIKELY(n > CU_MPZ_INLINE_LIMBS)) {
    holder->external = (cu_mp_limb_t *)cu_checked_allocate((size_t)n * sizeof(cu_mp_limb_t));
    holder->capacity = n;
  }
  return cu_mpz_own_limbs(holder);
}

CU_INLINE const cu_mp_limb_t *cu_mpz_limbs_read(cu_mpz_srcptr x) { return cu_mpz_own_limbs(x); }

CU_INLINE cu_mpz_srcptr cu_mpz_roinit_n(cu_mpz_ptr x, const cu_mp_limb_t *limbs,
                                        cu_mp_size_t size) {
  cu_checked_size(cu_magnitude_of(size));
  x->capacity = 0;
  x->external = (cu_mp_limb_t *)limbs;
  cu_mpz_limbs_finish(x, size);
  return x;
}

// clang-format off
#define CU_MPZ_ROINIT_N(limbs, size) {{(size), 0, (limbs), {0}}}
// clang-format on

CU_INLINE cu_u64 cu_limbs_for_bit_count(cu_u64 bits) { return bits / 64 + (bits % 64 != 0); }

CU_INLINE void cu_mpz_init2(cu_mpz_ptr x, cu_mp_bitcnt_t bits) {
  cu_mpz_scratch(x, cu_checked_size(cu_limbs_for_bit_count(bits)));
}

// Only grows the storage. As in GMP, a value that does not fit in the new size becomes 0.
CU_INLINE void cu_mpz_realloc2(cu_mpz_ptr x, cu_mp_bitcnt_t bits) {
  const int n = cu_max(cu_checked_size(cu_limbs_for_bit_count(bits)), 1);
  x->size = cu_mpz_view(x).size > n ? 0 : x->size;
  cu_mpz_limbs_modify(x, n);
}

CU_OUTLINE void cu_int_set(cu_mpz_ptr r, cu_int a) {
  cu_mp_limb_t *const limbs = cu_mpz_place(r, a.size);
  cu_natural_copy(limbs, a.limbs, a.size);
  cu_mpz_commit(r, limbs, a.size, a.negative);
}

// x, but copied into `holder` if it is r's, so that r can be overwritten. r may be NULL.
CU_INLINE cu_int cu_int_apart_from(cu_mpz_srcptr r, cu_int x, cu_mpz_ptr holder) {
  if (r && x.limbs == cu_mpz_own_limbs(r)) {
    cu_int_set(holder, x);
    return cu_mpz_view(holder);
  }
  return x;
}

CU_OUTLINE void cu_mpz_swap(cu_mpz_ptr x, cu_mpz_ptr y) {
  const int used =
      cu_max(x->external ? 0 : cu_mpz_view(x).size, y->external ? 0 : cu_mpz_view(y).size);
  const int size = x->size;
  const int capacity = x->capacity;
  cu_mp_limb_t *const external = x->external;
  x->size = y->size;
  x->capacity = y->capacity;
  x->external = y->external;
  y->size = size;
  y->capacity = capacity;
  y->external = external;
  for (int i = 0; i < used; i++) {
    const cu_mp_limb_t limb = x->limbs[i];
    x->limbs[i] = y->limbs[i];
    y->limbs[i] = limb;
  }
}

// r = trunc(x), for a finite x.
CU_OUTLINE void cu_mpz_set_real(cu_mpz_ptr r, cu_real x) {
  const int n = cu_real_is_zero(x) || x.exp <= 0 ? 0 : cu_checked_size(CU_MP_LIMBS_FOR(x.exp));
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  cu_limbs_shift_fraction((cu_limb *)limbs, n * CU_SPLIT, x.limbs, x.size, 64LL * n - x.exp,
                          CU_LOOPED);
  cu_mpz_commit(r, limbs, n, x.negative);
}

// a as a real number. Initialises `holder`, which has its limbs until it is cleared.
CU_OUTLINE cu_real cu_real_from_int(cu_mpz_ptr holder, cu_int a) {
  const int bits = cu_int_bits(a);
  const int n = cu_max(a.size, 1);
  cu_mp_limb_t *const limbs = cu_mpz_scratch(holder, n);
  cu_natural_shift_left(limbs, n, a.limbs, a.size, 64 * a.size - bits);
  const cu_real x = {(cu_limb *)limbs, n * CU_SPLIT, a.negative, bits};
  return x;
}

CU_INLINE void cu_mpz_set(cu_mpz_ptr r, cu_mpz_srcptr a) { cu_int_set(r, cu_mpz_view(a)); }

CU_INLINE void cu_mpz_neg(cu_mpz_ptr r, cu_mpz_srcptr a) {
  cu_int_set(r, cu_int_negated(cu_mpz_view(a)));
}

CU_INLINE void cu_mpz_abs(cu_mpz_ptr r, cu_mpz_srcptr a) {
  cu_int_set(r, cu_int_abs(cu_mpz_view(a)));
}

CU_INLINE void cu_mpz_set_ui(cu_mpz_ptr r, unsigned long a) {
  *cu_mpz_own_limbs(r) = a;
  r->size = a != 0;
}

CU_INLINE void cu_mpz_set_si(cu_mpz_ptr r, long a) {
  *cu_mpz_own_limbs(r) = cu_magnitude_of(a);
  r->size = (a > 0) - (a < 0);
}

CU_INLINE void cu_mpz_set_d(cu_mpz_ptr r, double a) {
  cu_scalar storage;
  const cu_real x = cu_real_from_double(&storage, a);
  if (CU_UNLIKELY(!cu_real_is_finite(x))) {
    cu_fail("mpc_cuda: an infinity or a NaN cannot become an integer\n", 0);
  }
  cu_mpz_set_real(r, x);
}

#define CU_MPZ_INIT_SETTER(name, type, set)   \
  CU_INLINE void name(cu_mpz_ptr r, type a) { \
    cu_mpz_init(r);                           \
    set(r, a);                                \
  }

CU_MPZ_INIT_SETTER(cu_mpz_init_set, cu_mpz_srcptr, cu_mpz_set)
CU_MPZ_INIT_SETTER(cu_mpz_init_set_ui, unsigned long, cu_mpz_set_ui)
CU_MPZ_INIT_SETTER(cu_mpz_init_set_si, long, cu_mpz_set_si)
CU_MPZ_INIT_SETTER(cu_mpz_init_set_d, double, cu_mpz_set_d)

CU_INLINE void cu_mpz_init_list(void *const *list) {
  for (; *list; list++) {
    cu_mpz_init((cu_mpz_ptr)*list);
  }
}

CU_INLINE void cu_mpz_clear_list(void *const *list) {
  for (; *list; list++) {
    cu_mpz_clear((cu_mpz_ptr)*list);
  }
}

#define cu_mpz_inits(...) cu_mpz_init_list(CU_LIST(__VA_ARGS__))
#define cu_mpz_clears(...) cu_mpz_clear_list(CU_LIST(__VA_ARGS__))

CU_INLINE size_t cu_mpz_size(cu_mpz_srcptr a) { return (size_t)cu_mpz_view(a).size; }
CU_INLINE int cu_mpz_sgn(cu_mpz_srcptr a) { return (a->size > 0) - (a->size < 0); }
CU_INLINE int cu_mpz_odd_p(cu_mpz_srcptr a) { return (int)(cu_int_low(cu_mpz_view(a)) & 1); }
CU_INLINE int cu_mpz_even_p(cu_mpz_srcptr a) { return !cu_mpz_odd_p(a); }

CU_INLINE cu_mp_limb_t cu_mpz_getlimbn(cu_mpz_srcptr a, cu_mp_size_t index) {
  return cu_natural_at(cu_mpz_own_limbs(a), cu_mpz_view(a).size, (cu_u64)index);
}

CU_INLINE unsigned long cu_mpz_get_ui(cu_mpz_srcptr a) {
  return (unsigned long)cu_int_low(cu_mpz_view(a));
}

// What does not fit loses its high bits and keeps its sign.
CU_INLINE long cu_mpz_get_si(cu_mpz_srcptr a) {
  const unsigned long low = cu_mpz_get_ui(a);
  return a->size < 0 ? -1 - (long)((low - 1) & ~0UL >> 1) : (long)(low & ~0UL >> 1);
}

// The leading 64 bits of a, scaled as in a.
CU_INLINE cu_real cu_int_leading(cu_scalar *storage, cu_int a) {
  const int cut = cu_max(cu_int_bits(a) - 64, 0);
  return cu_real_from_parts(storage, cu_natural_bits_at(a.limbs, a.size, (cu_u64)cut), a.negative,
                            cut);
}

// Truncates, but overflows to infinity.
CU_INLINE double cu_mpz_get_d(cu_mpz_srcptr a) {
  cu_scalar storage;
  const cu_real x = cu_int_leading(&storage, cu_mpz_view(a));
  return cu_real_to_double(x, x.exp > 1024 ? CU_MPFR_RNDA : CU_MPFR_RNDZ);
}

CU_INLINE double cu_mpz_get_d_2exp(long *exp, cu_mpz_srcptr a) {
  cu_scalar storage;
  const cu_real x = cu_int_leading(&storage, cu_mpz_view(a));
  *exp = (long)x.exp;
  return cu_real_to_double(cu_real_scaled(x, -x.exp), CU_MPFR_RNDZ);
}

#define CU_MPZ_FITS(name, type, is_signed)                                             \
  CU_INLINE int cu_mpz_fits_##name##_p(cu_mpz_srcptr a) {                              \
    const cu_int x = cu_mpz_view(a);                                                   \
    return x.size <= 1 && cu_int_low(x) <= CU_LARGEST_OF(type, is_signed, x.negative); \
  }

CU_INTEGER_TYPES(CU_MPZ_FITS)

CU_SHARED int cu_int_compare(cu_int a, cu_int b) {
  const int order = a.negative != b.negative ? 1
                    : a.size != b.size       ? (a.size > b.size ? 1 : -1)
                                             : cu_natural_compare(a.limbs, b.limbs, a.size);
  return a.negative ? -order : order;
}

CU_OUTLINE int cu_int_compare_real(cu_int a, cu_real b) {
  cu_mpz_t holder;
  const int order = cu_real_compare(cu_real_from_int(holder, a), b, CU_LOOPED);
  cu_mpz_clear(holder);
  return order;
}

CU_INLINE int cu_mpz_cmp(cu_mpz_srcptr a, cu_mpz_srcptr b) {
  return cu_int_compare(cu_mpz_view(a), cu_mpz_view(b));
}

CU_INLINE int cu_mpz_cmp_ui(cu_mpz_srcptr a, unsigned long b) {
  cu_mp_limb_t storage;
  return cu_int_compare(cu_mpz_view(a), cu_int_from_u64(&storage, b));
}

CU_INLINE int cu_mpz_cmp_si(cu_mpz_srcptr a, long b) {
  cu_mp_limb_t storage;
  return cu_int_compare(cu_mpz_view(a), cu_int_from_i64(&storage, b));
}

CU_INLINE int cu_mpz_cmp_d(cu_mpz_srcptr a, double b) {
  cu_scalar storage;
  return cu_int_compare_real(cu_mpz_view(a), cu_real_from_double(&storage, b));
}

CU_INLINE int cu_mpz_cmpabs(cu_mpz_srcptr a, cu_mpz_srcptr b) {
  return cu_int_compare(cu_int_abs(cu_mpz_view(a)), cu_int_abs(cu_mpz_view(b)));
}

CU_INLINE int cu_mpz_cmpabs_ui(cu_mpz_srcptr a, unsigned long b) {
  cu_mp_limb_t storage;
  return cu_int_compare(cu_int_abs(cu_mpz_view(a)), cu_int_from_u64(&storage, b));
}

CU_INLINE int cu_mpz_cmpabs_d(cu_mpz_srcptr a, double b) {
  cu_scalar storage;
  return cu_int_compare_real(cu_int_abs(cu_mpz_view(a)),
                             cu_real_abs(cu_real_from_double(&storage, b)));
}

#endif
