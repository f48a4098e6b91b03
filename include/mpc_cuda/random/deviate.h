// Exact samples of the uniform, exponential and normal distributions, correctly rounded. Read as a
// fraction, a draw is a uniform real number; the others come from comparing such numbers, as in
// Karney, "Sampling exactly from the normal distribution".
#ifndef MPC_CUDA_RANDOM_DEVIATE_H
#define MPC_CUDA_RANDOM_DEVIATE_H

#include "../real/round.h"
#include "philox.h"

// (-1)^negative (whole + fraction)
typedef struct {
  cu_u64 whole;
  cu_draw fraction;
  bool negative;
} cu_deviate;

CU_OUTLINE bool cu_draw_less(cu_draw a, cu_draw b) {
  for (int index = 0;; index++) {
    const cu_u64 x = cu_draw_word(a, index);
    const cu_u64 y = cu_draw_word(b, index);
    if (x != y) {
      return x < y;
    }
  }
}

CU_INLINE bool cu_draw_coin(cu_draw draw) { return cu_draw_word(draw, 0) >> 63 != 0; }

// Whether a falling run of new draws below x has an even length, which has probability exp(-x).
// If `thinning` = 2k + 2 is not 0, each step must also pass a test of probability
// (2k + x) / (2k + 2), and the exponent gains that factor.
CU_OUTLINE bool cu_run_is_even(cu_draw *state, cu_draw x, cu_u64 thinning) {
  cu_draw last = x;
  for (bool even = true;; even = !even) {
    const cu_draw next = cu_draw_next(state);
    if (!cu_draw_less(next, last)) {
      return even;
    }
    const cu_u64 lot = thinning == 0 ? 2 : cu_draw_below(cu_draw_next(state), thinning);
    if (lot == 0 || (lot == 1 && !cu_draw_less(cu_draw_next(state), x))) {
      return even;
    }
    last = next;
  }
}

// True with probability exp(-1/2): the run starts below one half.
CU_INLINE bool cu_trial_of_one_half(cu_draw *state) {
  const cu_draw first = cu_draw_next(state);
  return cu_draw_coin(first) || !cu_run_is_even(state, first, 0);
}

CU_INLINE cu_deviate cu_uniform_deviate(cu_draw *state) {
  const cu_deviate x = {0, cu_draw_next(state), false};
  return x;
}

CU_OUTLINE cu_deviate cu_exponential_deviate(cu_draw *state) {
  cu_deviate x = cu_uniform_deviate(state);
  for (; !cu_run_is_even(state, x.fraction, 0); x.whole++) {
    x.fraction = cu_draw_next(state);
  }
  return x;
}

// The whole part k is proposed with weight exp(-k/2) and kept with probability exp(-k (k - 1) / 2);
// the fraction x is kept with probability exp(-x (2k + x) / 2).
CU_OUTLINE cu_deviate cu_normal_deviate(cu_draw *state) {
  for (;;) {
    cu_deviate x = cu_uniform_deviate(state);
    while (cu_trial_of_one_half(state)) {
      x.whole++;
    }
    bool kept = true;
    for (cu_u64 i = x.whole; kept && i < x.whole * x.whole; i++) {
      kept = cu_trial_of_one_half(state);
    }
    for (cu_u64 i = 0; kept && i <= x.whole; i++) {
      kept = cu_run_is_even(state, x.fraction, 2 * x.whole + 2);
    }
    if (kept) {
      x.negative = cu_draw_coin(cu_draw_next(state));
      return x;
    }
  }
}

#define CU_DEVIATE_SCRATCH(n) ((n) + 3 * CU_SPLIT)

// The leading n 64-bit limbs of x, n >= 2, with zero limbs left off the top.
CU_OUTLINE cu_real cu_deviate_digits(cu_deviate x, cu_limb *limbs, int n) {
  cu_real digits = {limbs, n * CU_SPLIT, x.negative, 64};
  int index = 0;
  cu_u64 word = x.whole;
  for (; word == 0; digits.exp -= 64) {
    word = cu_draw_word(x.fraction, index++);
  }
  for (int i = n * CU_SPLIT; i > 0; i -= CU_SPLIT) {
    limbs[i - 1] = (cu_limb)(word >> (64 - CU_LIMB_BITS));
    limbs[i - CU_SPLIT] = (cu_limb)word;
    word = i > CU_SPLIT ? cu_draw_word(x.fraction, index++) : 0;
  }
  if (cu_real_is_zero(digits)) {
    digits.size--;
    digits.exp -= CU_LIMB_BITS;
  }
  return digits;
}

// r = x rounded; the result is never exact.
CU_OUTLINE int cu_real_set_deviate(cu_real *r, cu_deviate x, cu_format format, cu_limb *scratch) {
  const cu_real digits = cu_deviate_digits(x, scratch, CU_MP_LIMBS_FOR(format.prec + 1) + 1);
  digits.limbs[0] |= 1;
  return cu_real_round(r, digits, cu_limb_leading_zeros(cu_real_top(digits)), format, CU_LOOPED);
}

#endif
