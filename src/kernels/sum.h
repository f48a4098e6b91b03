// Sums that are exact, then rounded once.
//
// A fold adds the terms with 128 bits to spare, which is mostly exact, and notes the largest
// exponent at which it was not. If that leaves the rounding open, threads sum the terms
// again in the core's moving window.
#ifndef MPC_CUDA_KERNELS_SUM_H
#define MPC_CUDA_KERNELS_SUM_H

#include "on_reals.h"

// A partial sum's error word is 0 if it is exact, this if it left the exponent range, and otherwise
// the exponent of its largest inexact step, counted from the least.
#define CU_SUM_UNKNOWN (~0U)

// r = a + b, where a is a partial sum and b a term or another one.
CU_ROUTINE(cu_real_op_accumulate) {
  const cu_u32 before = b.type.kind == CU_TYPE_PARTIAL_SUM ? cu_value_head(b)[1] : 0;
  const cu_u32 known = cu_value_head(a)[1] > before ? cu_value_head(a)[1] : before;
  CU_ROUNDED(cu_real_add(out, x, y, format, work));
  const bool inside =
      cu_real_is_regular(rounded) && rounded.exp > format.emin && rounded.exp < format.emax;
  const cu_u32 error = ternary == 0 ? 0
                       : inside     ? (cu_u32)(rounded.exp - format.emin)
                                    : CU_SUM_UNKNOWN;
  cu_value_head(r)[1] = error > known ? error : known;
}

// r = a b, as a partial sum that is long enough for it.
CU_ROUTINE(cu_real_op_whole_product) {
  CU_ROUNDED(cu_real_mul(out, x, y, format, work));
  cu_value_head(r)[1] = ternary == 0 ? 0 : CU_SUM_UNKNOWN;
}

// r = x / divisor.
CU_INLINE void cu_value_set_share(cu_value r, cu_real x, cu_i64 divisor, cu_mpfr_rnd_t rnd,
                                  cu_work work) {
  cu_storage storage;
  cu_real out = cu_value_place(r, &storage);
  const cu_format format = cu_type_format(r.type, rnd);
  const int ternary =
      divisor == 1 ? cu_real_set(&out, x, format, work.form)
                   : cu_real_div(&out, x, cu_real_from_i64(&storage.scalar, divisor), format, work);
  cu_value_finish(r, out, ternary, rnd);
}

// Sets r and returns true if the sum is exact, or if both sum - 2^exp and sum + 2^exp round to r.
// `other` is scratch of r's type.
CU_INLINE bool cu_interval_decides(cu_value r, cu_value other, cu_real sum, bool exact, cu_i64 exp,
                                   cu_i64 divisor, cu_mpfr_rnd_t rnd, cu_work work) {
  cu_real end = cu_real_take(&work, sum.size);
  CU_NO_UNROLL
  for (int upper = 0; upper <= !exact; upper++) {
    cu_value_move(other, r, work.form);
    cu_real_copy(&end, sum, work.form);
    if (!exact) {
      cu_real_add(&end, sum, cu_real_scaled(cu_real_one(!upper), exp),
                  cu_format_unbounded(sum.size * CU_LIMB_BITS, upper ? CU_MPFR_RNDU : CU_MPFR_RNDD),
                  work);
    }
    cu_value_set_share(r, end, divisor, rnd, work);
  }
  bool alike = true;
  CU_FOR(work.form, (int i = 0; i < cu_part_words(r.type) - cu_type_has_planes(r.type); i++),
         { alike &= exact || r.words[i] == other.words[i]; })
  return alike;
}

// Each of fewer than `length` additions errs by less than a unit in the last place.
CU_INLINE bool cu_sum_decides(cu_value r, cu_value other, cu_value partial, const cu_launch *launch,
                              cu_mpfr_rnd_t rnd, cu_work work) {
  const cu_u32 error = cu_value_head(partial)[1];
  cu_storage storage;
  const cu_i64 exp =
      error + CU_MPFR_EMIN_DEFAULT - partial.type.prec + cu_u64_bits((cu_u64)launch->length);
  return error != CU_SUM_UNKNOWN &&
         cu_interval_decides(r, other, cu_value_view(partial, &storage), error == 0, exp,
                             launch->divisor, rnd, work);
}

// The threads that share one sum.
CU_INLINE int cu_sum_sharers(const cu_launch *launch) {
#ifdef __CUDA_ARCH__
  return launch->length >= CU_SHARED_SUM_FROM ? CU_BLOCK_THREADS : 1;
#else
  (void)launch;
  return 1;
#endif
}

typedef enum { CU_COMBINE_SUM, CU_COMBINE_LARGEST, CU_COMBINE_UNION } cu_combination;

// Gives every member the combination of all members' values.
CU_OUTLINE cu_i64 cu_block_combine(cu_i64 value, cu_combination operation, int sharers) {
#ifdef __CUDA_ARCH__
  __shared__ cu_i64 total;
  if (sharers > 1) {
    __syncthreads();
    if (threadIdx.x == 0) {
      total = operation == CU_COMBINE_LARGEST ? value : 0;
    }
    __syncthreads();
    operation == CU_COMBINE_LARGEST ? atomicMax(&total, value)
    : operation == CU_COMBINE_SUM   ? atomicAdd((cu_u64 *)&total, value)
                                    : atomicOr((cu_u64 *)&total, value);
    __syncthreads();
    return total;
  }
#endif
  (void)operation, (void)sharers;
  return value;
}

// Adds the members' windows, in two's complement.
CU_OUTLINE void cu_sum_share(cu_sum *sum, int sharers) {
  cu_real *const window = &sum->window;
  cu_word *const words = (cu_word *)window->limbs;
  cu_i64 carry = 0;
  if (window->negative) {
    cu_limbs_negate(window->limbs, window->size, CU_LOOPED);
  }
  for (int i = 0; i < window->size * (CU_LIMB_BITS / 32); i++, carry >>= 32) {
    carry += cu_block_combine(words[i], CU_COMBINE_SUM, sharers);
    words[i] = (cu_u32)carry;
  }
  window->negative = cu_real_top(*window) >= CU_LIMB_HALF;
  if (window->negative) {
    cu_limbs_negate(window->limbs, window->size, CU_LOOPED);
  }
  sum->rest = cu_block_combine(sum->rest, CU_COMBINE_LARGEST, sharers);
  sum->signs = (unsigned)cu_block_combine(sum->signs, CU_COMBINE_UNION, sharers);
  sum->term_classes = (int)cu_block_combine(sum->term_classes, CU_COMBINE_UNION, sharers);
}

// The terms of one sum, or their factors.
typedef struct {
  cu_elements array;
  cu_i64 first, stride;
  cu_dtype type;
} cu_run;

CU_INLINE cu_run cu_run_at(const cu_launch *launch, cu_kernel_shape shape, int array,
                           const cu_place *place, cu_dtype type) {
  const cu_run run = {cu_launch_elements(launch, shape, array),
                      cu_element_index(launch, shape, array, place, 0),
                      cu_launch_array(launch, shape, array)[CU_AT_FOLD_STRIDE], type};
  return run;
}

CU_INLINE cu_real cu_run_element(cu_run run, cu_i64 k, cu_word *words, cu_storage *storage,
                                 cu_form form) {
  cu_value_load(cu_value_at(words, run.type), run.array, run.first + k * run.stride, form);
  return cu_value_view(cu_value_at(words, run.type), storage);
}

// The sum truncated to `size` limbs, with its last bit set if that was inexact, in scratch. A
// rounding boundary times the divisor is shorter, so this rounds and divides as the exact sum
// would.
CU_OUTLINE cu_real cu_sum_in_windows(cu_run terms, cu_run factors, bool products, cu_i64 length,
                                     int size, bool down, int member, int sharers,
                                     cu_limb *scratch) {
  cu_work work = cu_work_looped(scratch);
  cu_real total = cu_real_take(&work, size);
  cu_word *const term = (cu_word *)cu_work_take(&work, size + 2);
  cu_word *const factor = (cu_word *)cu_work_take(&work, size + 2);
  cu_limb *const product = cu_work_take(&work, 2 * size);
  cu_storage storage[2];
  cu_sum sum;
  cu_sum_begin(&sum, (cu_u64)length, cu_format_unbounded(size * CU_LIMB_BITS, CU_MPFR_RNDZ),
               work.scratch);
  do {
    cu_limbs_zero(sum.window.limbs, member == 0 ? 0 : sum.window.size, CU_LOOPED);
    for (cu_i64 k = member; k < length; k += sharers) {
      const cu_real x = cu_run_element(terms, k, term, storage, CU_LOOPED);
      if (products) {
        cu_sum_add_product(&sum, x, cu_run_element(factors, k, factor, storage + 1, CU_LOOPED),
                           product);
      } else {
        cu_sum_add(&sum, x);
      }
    }
    cu_sum_share(&sum, sharers);
  } while (cu_sum_goes_on(&sum));
  // Only the sign of a zero depends on the true mode.
  sum.format.rnd = down && !sum.has_pivot ? CU_MPFR_RNDD : CU_MPFR_RNDZ;
  const int ternary = cu_sum_round(&total, &sum);
  total.limbs[0] |= (cu_limb)(ternary != 0);
  return total;
}

// The kernel's work at one position. Array 1 has the partial sums, array 2 the terms, and array 3,
// if there is one, their second factors.
CU_INLINE void cu_finish_sum_at(const cu_launch *launch, cu_kernel_shape shape, cu_i64 position,
                                cu_value partial, cu_value term, cu_value r, cu_value other,
                                cu_value factor, cu_mpfr_rnd_t rnd, cu_work work) {
  const int sharers = cu_sum_sharers(launch);
  const int member = (int)(position % sharers);
  cu_place place;
  cu_locate(&place, launch, shape, (cu_u64)(position / sharers));
  cu_value_load(partial, cu_launch_elements(launch, shape, 1),
                cu_element_index(launch, shape, 1, &place, 0), work.form);
  if (CU_UNLIKELY(!cu_sum_decides(r, other, partial, launch, rnd, work))) {
    const cu_run terms = cu_run_at(launch, shape, 2, &place, term.type);
    const cu_run factors = cu_run_at(launch, shape, shape.arrays - 1, &place, factor.type);
    cu_real total = cu_real_take(&work, cu_type_limbs(partial.type));
    const cu_real found =
        cu_sum_in_windows(terms, factors, shape.arrays == 4, launch->length, total.size,
                          rnd == CU_MPFR_RNDD, member, sharers, cu_work_cold(work).scratch);
    cu_limbs_copy(total.limbs, found.limbs, total.size, work.form);
    total.negative = found.negative;
    total.exp = found.exp;
    cu_value_set_share(r, total, launch->divisor, rnd, work);
  }
  if (member == 0) {
    cu_value_store(cu_launch_elements(launch, shape, 0),
                   cu_element_index(launch, shape, 0, &place, 0), r, work.form);
  }
}

#endif
