// The one driver that turns approximations into correctly rounded results.
//
// A function is three routines on the same arguments:
//   special      names the parts of the result that need no computing;
//   approximate  encloses every part in a ball, at any working size;
//   side         where a ball holds a rounding boundary v, tells the sign of value - v if it can.
// `side` is what makes exact results, and those within 2^-1000000 of a boundary, finite work. It
// uses exact arithmetic, or an inequality such as |sin x| < |x|, and so needs no thresholds.
#ifndef MPC_CUDA_BALL_DRIVER_H
#define MPC_CUDA_BALL_DRIVER_H

#include "../memory/arena.h"
#include "../real/fused.h"
#include "arithmetic.h"

// A test lowers this, to make retries common.
#ifndef MPC_CUDA_GUARD_BITS
#define MPC_CUDA_GUARD_BITS 40
#endif

// The limbs of the first attempt.
#define CU_WORKING_LIMBS(prec) \
  CU_LIMBS_FOR((prec) + MPC_CUDA_GUARD_BITS < 64 ? 64 : (prec) + MPC_CUDA_GUARD_BITS)

// A function states its scratch in units of the longest number that it handles.
#define CU_FUNCTION_SCRATCH(units, n) ((units) * ((n) + 2) + 32)

// Allocated scratch has more, for the kernels and constants beyond their tables.
#define CU_EXTRA_UNITS 4
#define CU_MOST_UNITS (16 + CU_EXTRA_UNITS)

// Special functions take this much, and ask for more if that is not enough.
#define CU_SPECIAL_UNITS 32
#define CU_AMPLE_UNITS(units) CU_LARGER((units) + CU_EXTRA_UNITS, CU_MOST_UNITS)

// Retries stop at this many bits, plus eight times those of the result and the longest argument.
#define CU_RETRY_BITS 32768

// The most bits that a special function works with, and the most terms of its series.
#define CU_SPECIAL_BITS_MAX (1 << 18)
#define CU_TERMS_MAX (1 << 20)

// The largest exponent that sin and its relatives reduce.
#define CU_REDUCTION_EXP_MAX 262144

#define CU_SIDE_UNKNOWN 2

// x + iy and, for a second complex argument, s + it. Unused ones repeat x.
typedef struct {
  cu_real x, y, s, t;
  int variant;
  cu_u64 count;
} cu_arguments;

// Bits of any variant, for functions that are another one turned by a quarter: the argument's
// imaginary part is negated, then its parts change places; the result's parts change places.
// They are macros, as C++20 deprecates joining values of different enumerations.
#define CU_CONJUGATE_ARGUMENT 256
#define CU_SWAP_ARGUMENT 512
#define CU_SWAP_RESULT 1024

CU_INLINE cu_arguments cu_arguments_of(cu_real x, cu_real y, cu_real s, cu_real t, int variant,
                                       cu_u64 count) {
  const bool swap = (variant & CU_SWAP_ARGUMENT) != 0;
  y.negative ^= (variant & CU_CONJUGATE_ARGUMENT) != 0;
  const cu_arguments arguments = {
      cu_real_pick(swap, y, x), cu_real_pick(swap, x, y), s, t, variant, count};
  return arguments;
}

// A variant's bit for a function whose attempt takes an imaginary argument too, as in exp(iy).
#define CU_ATTEMPTS_IMAGINARY 2048

// Whether x + iy and s + it are free of the special values that an attempt does not handle.
CU_INLINE bool cu_arguments_are_plain(cu_real x, cu_real y, cu_real s, cu_real t, int variant) {
  return (variant & CU_ATTEMPTS_IMAGINARY) != 0
             ? cu_real_is_finite(x) && cu_real_is_regular(y)
             : cu_real_are_regular(x, y) && cu_real_is_regular(s) && cu_real_is_finite(t);
}

typedef enum {
  CU_OK,
  CU_OUT_OF_MEMORY,
  CU_ARGUMENT_TOO_LARGE,
  CU_TOO_MUCH_WORK,
  CU_TOO_HARD_TO_ROUND
} cu_status;

// The leading bits of x's midpoint that are right, give or take one in the last.
CU_INLINE int cu_ball_good_bits(cu_ball x) {
  return cu_min(-x.error / CU_BIT, x.mid.size * CU_LIMB_BITS);
}

// Whether all of a regular ball rounds as its midpoint does: when the good bits after the rounding
// bit are not all equal. The unrolled form reads only one limb of them.
CU_INLINE bool cu_ball_can_round(cu_ball x, cu_format format, cu_form form) {
  const int good = cu_ball_good_bits(x);
  if (cu_ball_is_exact(x) ||
      (good > 2 && (x.mid.exp > format.emax + 2 || x.mid.exp < format.emin - 3))) {
    return true;
  }
  for (int start = format.prec + 1; start + 1 < good; start += CU_LIMB_BITS - 1) {
    const cu_limb window =
        cu_limbs_bits_at(x.mid.limbs, x.mid.size, (x.mid.size - 1) * CU_LIMB_BITS - start);
    const cu_limb changes = window ^ cu_limb_mask(window >= CU_LIMB_HALF);
    const bool differ = changes >> cu_max(start + CU_LIMB_BITS - good, 0) != 0;
    if (differ || form == CU_UNROLLED) {
      return differ;
    }
  }
  return false;
}

// The same for any ball.
CU_INLINE bool cu_ball_decides(cu_ball x, cu_format format, cu_form form) {
  return cu_real_is_regular(x.mid) && cu_ball_can_round(x, format, form);
}

// Declares two balls, and sets them by one unrolled approximation at `size` limbs. `longest`, a
// constant too, is that or the longest argument's.
#define CU_ATTEMPT(balls, approximate, arguments, size, longest)               \
  cu_limb registers[CU_FUNCTION_SCRATCH(CU_MOST_UNITS, longest)];              \
  cu_limb spill[CU_FUSED_SCRATCH(longest) + CU_SPILL_EXTRA(longest)];          \
  cu_context context = {cu_work_unrolled(registers, spill), size, NULL, NULL}; \
  cu_ball balls[2];                                                            \
  balls[0] = cu_ball_new(&context);                                            \
  balls[1] = cu_ball_new(&context);                                            \
  approximate(balls, arguments, context)

// The scratch that a caller has at hand. In a GPU's frame it is several times faster than in the
// arena, where a warp's loads are not coalesced.
typedef struct {
  cu_limb *limbs;
  int size;
} cu_loan;

// Enough for numbers of n limbs, and for retries up to 1024 bits.
#define CU_LOAN_SIZE(units, n)                                                  \
  ((n) > CU_WORKING_LIMBS(1024) ? CU_FUNCTION_SCRATCH(CU_AMPLE_UNITS(units), n) \
                                : CU_FUNCTION_SCRATCH(units, CU_WORKING_LIMBS(1024)))

// Declares `loan` in the frame. A host's heap is as good for long numbers.
#define CU_LEND(units, n)                                          \
  cu_limb lent[CU_LOAN_SIZE(units, CU_LIMB_BITS == 32 ? (n) : 0)]; \
  const cu_loan loan = {lent, sizeof lent / sizeof *lent}

// The state of a looped evaluation. A complex result must not share limbs with an argument.
typedef struct {
  cu_real *results;
  const cu_format *formats;
  int ternaries[2];
  unsigned pending;  // one bit for each part still to be found
  cu_status status;
  cu_ball balls[2];
  cu_context context;
  int parts, argument_size, last_size, wanted, granted;
  cu_limb *allocated;
} cu_evaluation;

CU_OUTLINE void cu_evaluation_set(cu_evaluation *e, int part, cu_real value) {
  e->ternaries[part] = cu_real_set(&e->results[part], value, e->formats[part], CU_LOOPED);
  e->pending &= ~(1U << part);
}

// A part of `special` is that part's exact value, unless its size is 0.
CU_OUTLINE void cu_evaluation_begin(cu_evaluation *e, cu_real *results, const cu_format *formats,
                                    const cu_arguments *x, const cu_real *special, int parts) {
  int prec = 0;
  e->results = results;
  e->formats = formats;
  e->ternaries[0] = e->ternaries[1] = 0;
  e->pending = 0;
  e->status = CU_OK;
  CU_NO_UNROLL
  for (int part = 0; part < parts; part++) {
    if (special[part].size != 0) {
      cu_evaluation_set(e, part, special[part]);
    } else {
      e->pending |= 1U << part;
      prec = cu_max(prec, formats[part].prec);
    }
  }
  e->parts = parts;
  e->argument_size = cu_max(cu_max(x->x.size, x->y.size), cu_max(x->s.size, x->t.size));
  e->last_size = CU_LIMBS_FOR(CU_RETRY_BITS + 8 * prec) + 8 * e->argument_size;
  e->context.size = CU_WORKING_LIMBS(prec);
  e->context.work = cu_work_looped(NULL);
  e->context.wanted = &e->wanted;
  e->wanted = e->granted = 0;
  e->allocated = NULL;
}

// Prepares the next attempt; false when there is none, with all memory given back.
CU_OUTLINE bool cu_evaluation_next(cu_evaluation *e, int units, cu_loan loan) {
  cu_context *const c = &e->context;
  if (e->allocated) {
    cu_give_back(e->allocated);
    e->allocated = NULL;
  }
  if (e->pending == 0) {
    return false;
  }
  const bool retry = c->work.scratch != NULL && e->wanted == 0;
  c->size += retry ? c->size / 2 + 1 : 0;
  if (e->wanted < 0 || c->size > e->last_size) {
    e->status = c->size > e->last_size           ? CU_TOO_HARD_TO_ROUND
                : e->wanted == CU_WANTS_TOO_MUCH ? CU_ARGUMENT_TOO_LARGE
                                                 : CU_TOO_MUCH_WORK;
    return false;
  }
  const int longest = cu_max(c->size, e->argument_size);
  // What was asked for is on top of what the attempt had already.
  e->granted = retry ? 0 : e->granted + e->wanted;
  int needed = CU_FUNCTION_SCRATCH(units, longest) + e->granted;
  // The series beyond the tables is faster with more than it needs.
  needed += needed > CU_LOAN_SIZE(units, 0) ? CU_EXTRA_UNITS * (longest + 2) : 0;
  if (needed > loan.size) {
    loan.size = cu_max(needed, CU_FUNCTION_SCRATCH(CU_MOST_UNITS, longest));
    loan.limbs = e->allocated = (cu_limb *)cu_borrow((size_t)loan.size * sizeof(cu_limb));
    if (!loan.limbs) {
      e->status = CU_OUT_OF_MEMORY;
      return false;
    }
  }
  e->wanted = 0;
  c->work.scratch = loan.limbs;
  c->end = loan.limbs + loan.size;
  for (int part = 0; part < e->parts; part++) {
    e->balls[part] = cu_ball_new(c);
  }
  return true;
}

// Rounds a part if its ball allows. Returns true if it does not, but holds just one boundary: the
// ball's midpoint is then that boundary, and cu_evaluation_settle is to follow.
CU_OUTLINE bool cu_evaluation_round(cu_evaluation *e, int part) {
  cu_ball *const ball = &e->balls[part];
  const cu_format format = e->formats[part];
  if (!(e->pending >> part & 1) || ball->error == CU_UNKNOWN) {
    return false;
  }
  if (cu_ball_can_round(*ball, format, CU_LOOPED)) {
    cu_evaluation_set(e, part, ball->mid);
    return false;
  }
  if (cu_ball_good_bits(*ball) < format.prec + 4) {
    return false;
  }
  cu_real pivot = cu_real_at(e->context.work.scratch, e->results[part].size + 1);
  cu_real_round_to_pivot(&pivot, ball->mid, 0, format.prec);
  cu_ball_looped(ball, cu_ball_of(pivot), CU_BALL_SET, *ball, e->context);
  return true;
}

// `side` is the sign of value - boundary.
CU_OUTLINE void cu_evaluation_settle(cu_evaluation *e, int part, int side) {
  const cu_real pivot = e->balls[part].mid;
  if (side != CU_SIDE_UNKNOWN) {
    e->ternaries[part] = cu_real_round_beside(
        &e->results[part], pivot, pivot.negative ? -side : side, e->formats[part], CU_LOOPED);
    e->pending &= ~(1U << part);
  }
}

typedef struct {
  cu_status status;
  int ternaries[2];
} cu_outcome;

// Whether a family can work in registers. If not, its looped code is the hot path, which ptxas
// schedules far worse under CU_SAVE_REGISTERS_FOR.
#define CU_HAS_ATTEMPT(units) ((int)(units) <= CU_MOST_UNITS)

// The longest numbers in a complex attempt. At 1500 bits one would take over a minute to compile.
#define CU_COMPLEX_ATTEMPT_LIMBS CU_LIMBS_FOR(1152)

// Defines family##_evaluate(results, formats, arguments, loan) from the routines family##_special,
// _approximate and _side. It allocates only if the loan is too small. A macro, since through
// function pointers a kernel would inherit the largest frame of any function.
#define CU_DEFINE_FUNCTION(family, part_count, scratch_units)                             \
  enum { family##_units = (scratch_units) };                                              \
  CU_OUTLINE cu_outcome family##_evaluate(cu_real *results, const cu_format *formats,     \
                                          const cu_arguments *x, cu_loan loan) {          \
    cu_real special[2] = {cu_real_at(NULL, 0), cu_real_at(NULL, 0)};                      \
    cu_evaluation e;                                                                      \
    family##_special(special, x);                                                         \
    cu_evaluation_begin(&e, results, formats, x, special, part_count);                    \
    while (cu_evaluation_next(&e, scratch_units, loan)) {                                 \
      family##_approximate(e.balls, *x, cu_context_looped(&e.context));                   \
      CU_NO_UNROLL                                                                        \
      for (int part = 0; part < (part_count); part++) {                                   \
        if (cu_evaluation_round(&e, part)) {                                              \
          const cu_real v = e.balls[part].mid;                                            \
          cu_evaluation_settle(&e, part,                                                  \
                               family##_side(v, part, x, cu_context_looped(&e.context))); \
        }                                                                                 \
      }                                                                                   \
    }                                                                                     \
    const cu_outcome outcome = {e.status, {e.ternaries[0], e.ternaries[1]}};              \
    return outcome;                                                                       \
  }

#endif
