// The kernel for sums and products of numbers that are too long for registers. A block takes
// CU_TEAMS neighbouring positions at a time. Their values lie in shared memory, and threads that
// are CU_TEAMS apart share one position, so a warp's loads are coalesced and its threads do the
// same work.
#ifndef MPC_CUDA_KERNELS_TEAMS_H
#define MPC_CUDA_KERNELS_TEAMS_H

#include "mpc_cuda/real/streamed_sum.h"
#include "mpc_cuda/real/team.h"
#include "on_reals.h"

// X(name, expression): the operations that teams can do.
// clang-format off
#define CU_TEAM_OPERATIONS(X) \
  X(add, cu_team_sum_of_values(out, x, y, a, b, format, work)) \
  X(sub, cu_team_sum_of_values(out, x, cu_real_negated(y), a, b, format, work)) \
  X(mul, cu_team_product(out, x, y, format, work, team)) \
  X(sqr, cu_team_product(out, x, x, format, work, team)) \
  X(frac, cu_team_fraction(out, x, format, team)) \
  X(copy, cu_team_set(out, x, format, team)) \
  X(neg, cu_team_set(out, cu_real_negated(x), format, team)) \
  X(abs, cu_team_set(out, cu_real_abs(x), format, team))
// clang-format on

#ifdef CU_TEAMS

CU_INLINE cu_team cu_own_team() {
  const cu_team team = {(int)threadIdx.x / CU_TEAMS, CU_THREADS / CU_TEAMS};
  return team;
}

// Loads or stores a member's share of the words.
CU_INLINE void cu_team_transfer(cu_value v, cu_elements array, cu_i64 index, bool loads) {
  const cu_range own = cu_team_share(cu_own_team(), cu_type_planes(v.type));
  cu_word *word = cu_planes_of(array, index, v.type, 0) + own.begin * array.plane;
#pragma unroll 8
  for (int i = own.begin; i < own.end; i++, word += array.plane) {
    loads ? cu_team_fetch_word(v.words + i, word) : (void)(*word = v.words[i]);
  }
}

CU_INLINE void cu_team_load(cu_value v, int array, const cu_launch *launch, cu_kernel_shape shape,
                            const cu_place *place) {
  const cu_elements elements = cu_launch_elements(launch, shape, array);
  const cu_i64 index = cu_element_index(launch, shape, array, place, 0);
  if (cu_type_has_planes(v.type)) {
    cu_team_transfer(v, elements, index, true);
  } else if (cu_team_leads(cu_own_team())) {
    cu_value_load(v, elements, index, CU_UNROLLED);
  }
}

#define CU_TEAM_ROUTINE(name, expression)                         \
  CU_INLINE CU_SIGNATURE(cu_team_op_##name) {                     \
    const cu_team team = cu_own_team();                           \
    cu_team_wait();                                               \
    CU_REAL_OPERANDS;                                             \
    cu_real rounded = cu_real_at(r.words, cu_type_limbs(r.type)); \
    cu_real *const out = &rounded;                                \
    const cu_format format = cu_type_format(r.type, rnd);         \
    const int ternary = expression;                               \
    if (cu_team_leads(team)) {                                    \
      cu_value_finish(r, rounded, ternary, rnd);                  \
    }                                                             \
  }

CU_INLINE int cu_team_sum_of_values(cu_real *out, cu_real x, cu_real y, cu_value a, cu_value b,
                                    cu_format format, cu_work work) {
  return cu_team_add(out, cu_term_of_value(x, a, y), cu_term_of_value(y, b, x), format, work,
                     cu_own_team());
}

CU_TEAM_OPERATIONS(CU_TEAM_ROUTINE)

// An instruction's operand that is loaded from an array.
typedef struct {
  int array, prec;
  bool negated;
} cu_streamed_term;

CU_INLINE cu_strided cu_strided_element(cu_streamed_term term, const cu_launch *launch,
                                        cu_kernel_shape shape, const cu_place *place) {
  const cu_elements elements = cu_launch_elements(launch, shape, term.array);
  cu_limb *const limbs =
      (cu_limb *)elements.data + cu_element_index(launch, shape, term.array, place, 0);
  const int size = CU_LIMBS_FOR(term.prec);
  const cu_real head =
      cu_real_stored(nullptr, 0, term.array != 0 ? limbs[size * elements.plane] : 0);
  const cu_strided x = {limbs, elements.plane, size, head.negative != term.negated, head.exp};
  return x;
}

// Returns false, with the first place, if there is no such position.
CU_INLINE bool cu_team_locate(cu_place *place, const cu_launch *launch, cu_kernel_shape shape,
                              cu_i64 position) {
  const bool valid =
      cu_locate(place, launch, shape, (cu_u64)position) && position < launch->positions;
  if (!valid) {
    cu_locate(place, launch, shape, 0);
  }
  return valid;
}

// How many positions a block streams at a time, or 0 if there are too few to hide the latency of
// memory. In place, threads cannot share a number.
CU_INLINE int cu_streamed_span(const cu_streamed_term *terms, const cu_launch *launch,
                               cu_kernel_shape shape) {
  const void *const output = cu_launch_elements(launch, shape, 0).data;
  const bool in_place = output == cu_launch_elements(launch, shape, terms[0].array).data ||
                        output == cu_launch_elements(launch, shape, terms[1].array).data;
  return launch->positions < (in_place ? 8192 : 2048) ? 0 : in_place ? CU_THREADS : 64;
}

// Sums the terms at `span` positions from `first` on, and notes which are left to do.
CU_INLINE bool cu_stream_positions(bool *left, const cu_streamed_term *terms, cu_dtype type,
                                   cu_mpfr_rnd_t rnd, const cu_launch *launch,
                                   cu_kernel_shape shape, cu_i64 first, int span) {
  const cu_team team = {(int)threadIdx.x / span, CU_THREADS / span};
  const int lane = (int)threadIdx.x % span;
  const cu_streamed_term output = {0, type.prec, false};
  cu_place place;
  const bool valid = cu_team_locate(&place, launch, shape, first + lane);
  cu_strided r = cu_strided_element(output, launch, shape, &place);
  int ternary;
  const bool done = cu_streamed_sum(
      &r, &ternary, cu_strided_element(terms[0], launch, shape, &place),
      cu_strided_element(terms[1], launch, shape, &place), cu_type_format(type, rnd), valid, team);
  if (cu_team_leads(team)) {
    left[lane] = valid && !done;
    if (done) {
      const cu_real head = {nullptr, 0, r.negative, r.exp};
      r.limbs[r.size * r.stride] = cu_real_head(head);
    }
  }
  return cu_any_team(valid && !done);
}

// A team with no position of its own works on the first element, and stores nothing. If the program
// is one sum of arrays, the includer defines CU_STREAMED_TERMS, and most positions are streamed.
extern "C" __global__ void __launch_bounds__(CU_THREADS, CU_BLOCKS)
    cu_kernel(const __grid_constant__ cu_launch arguments) {
  extern __shared__ cu_word all_values[];
  const cu_launch *const launch = &arguments;
  const int own = (int)threadIdx.x % CU_TEAMS;
  cu_word *const memory = all_values + own * CU_TEAM_WORDS;
  cu_word *const scratch1 =
      (cu_word *)(launch->slabs + (blockIdx.x * (cu_i64)CU_TEAMS + own) * CU_VALUE_BYTES);
  CU_DECLARE;
#ifdef CU_STREAMED_TERMS
  __shared__ bool left[CU_THREADS];
  const cu_streamed_term terms[2] = CU_STREAMED_TERMS;
  const int streamed = cu_streamed_span(terms, launch, shape);
#else
  bool *const left = nullptr;
  const cu_streamed_term *const terms = nullptr;
  const int streamed = 0;
#endif
  const int span = streamed != 0 ? streamed : CU_TEAMS;
  CU_NO_UNROLL
  for (cu_i64 first = blockIdx.x * (cu_i64)span; first < launch->positions;
       first += gridDim.x * (cu_i64)span) {
    if (streamed != 0 && !cu_stream_positions(left, terms, CU_VALUE(shape.result).type,
                                              CU_MODE(shape.result), launch, shape, first, span)) {
      continue;
    }
    CU_NO_UNROLL
    for (int lane = own; lane < span; lane += CU_TEAMS) {
      const bool wanted = streamed == 0 || left[lane];
      if (streamed != 0 && !cu_any_team(wanted)) {
        continue;
      }
      cu_place place;
      const bool valid = cu_team_locate(&place, launch, shape, first + lane) && wanted;
      CU_RUN(0, CU_COUNT);
      cu_team_wait();
      if (valid) {
        cu_team_transfer(CU_VALUE(shape.result), cu_launch_elements(launch, shape, 0),
                         cu_element_index(launch, shape, 0, &place, 0), false);
      }
      cu_team_wait();
    }
  }
}

#endif

#endif
