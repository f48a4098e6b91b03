// Runs a batch through this library: on the host, or on the GPU if the file is compiled as CUDA.
// A Suite has `TEST_FUNCTION static void run(call &, cu_mpfr_struct *numbers)`.
#ifndef TESTS_HARNESS_SUBJECT_H
#define TESTS_HARNESS_SUBJECT_H

#include "mpc_cuda.h"
#include "oracle.h"
#include "where.h"

namespace harness {

TEST_FUNCTION inline void load_part(cu_mpfr_ptr x, const part &p, const uint64_t *pool) {
  cu_mpfr_init2(x, p.prec);
  if (p.type == kind::regular) {
    for (int i = 0; i < (p.prec + 63) / 64; i++) {
      cu_mpfr_significand(x)[i] = pool[p.offset + i];
    }
    x->head = static_cast<cu_u32>(p.exp) << 1;
  } else if (p.type == kind::zero) {
    cu_mpfr_set_zero(x, 1);
  } else if (p.type == kind::inf) {
    cu_mpfr_set_inf(x, 1);
  }
  x->head |= p.negative ? 1 : 0;
}

// A zero with stray bits would spoil a later sum, so it is reported as an infinity.
TEST_FUNCTION inline void save_part(cu_mpfr_ptr x, part &p, uint64_t *pool) {
  uint64_t any = 0;
  for (int i = 0; i < (p.prec + 63) / 64 && cu_mpfr_number_p(x); i++) {
    any |= pool[p.offset + i] = cu_mpfr_significand(x)[i];
  }
  p.type = cu_mpfr_regular_p(x)            ? kind::regular
           : cu_mpfr_nan_p(x)              ? kind::nan
           : cu_mpfr_zero_p(x) && any == 0 ? kind::zero
                                           : kind::inf;
  p.negative = cu_mpfr_signbit(x) != 0;
  p.exp = static_cast<int>(cu_mpfr_get_exp(x));
  cu_mpfr_clear(x);
}

template <class Suite> struct call_runner {
  call *calls;
  uint64_t *pool;

  TEST_FUNCTION void operator()(size_t i) const {
    call &c = calls[i];
    cu_mpfr_struct values[MAX_PARTS];
#if CU_HAS_STATE
    mpc_cuda_thread_state_init();
    if (c.emin != c.emax) {
      cu_mpfr_set_emin(c.emin);
      cu_mpfr_set_emax(c.emax);
    }
#endif
    CU_NO_UNROLL
    for (int k = 0; k < MAX_PARTS; k++) {
      if (c.parts[k].prec != 0) {
        load_part(&values[k], c.parts[k], pool);
      }
    }
    Suite::run(c, values);
#if CU_HAS_STATE
    c.flags = cu_mpfr_flags_save();
#endif
    CU_NO_UNROLL
    for (int k = 0; k < MAX_PARTS; k++) {
      if (c.parts[k].prec != 0) {
        save_part(&values[k], c.parts[k], pool);
      }
    }
  }
};

template <class Suite> void run_batch(batch &cases) {
  const mirror<call> calls(cases.calls);
  const mirror<uint64_t> pool(cases.pool);
  for_each_index(cases.calls.size(), call_runner<Suite>{calls.data(), pool.data()});
}

}  // namespace harness

#endif
