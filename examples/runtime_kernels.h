// The kernels of fixed_kernels.h at a precision chosen at run time, written as for MPFR and MPC.
#ifndef EXAMPLES_RUNTIME_KERNELS_H
#define EXAMPLES_RUNTIME_KERNELS_H

#include "mpc_cuda.cuh"

namespace runtime {

// A limb-major array.
struct array {
  cu_u32 *words;
  size_t count;
};

// z = a x + y, with a in an array of one.
struct real_axpy {
  cu_mpfr_prec_t prec;
  array a, x, y, z;

  CU_METHOD void operator()(size_t i) const {
    cu_mpfr_t s;
    cu_mpfr_t t;
    cu_mpfr_init2(s, prec);
    cu_mpfr_init2(t, prec);
    cu_mpfr_load(s, a.words, a.count, 0);
    cu_mpfr_load(t, x.words, x.count, i);
    cu_mpfr_mul(s, s, t, CU_MPFR_RNDN);
    cu_mpfr_load(t, y.words, y.count, i);
    cu_mpfr_add(s, s, t, CU_MPFR_RNDN);
    cu_mpfr_store(z.words, z.count, i, s);
    cu_mpfr_clear(t);
    cu_mpfr_clear(s);
  }
};

struct complex_axpy {
  cu_mpfr_prec_t prec;
  array a, x, y, z;

  CU_METHOD void operator()(size_t i) const {
    cu_mpc_t s;
    cu_mpc_t t;
    cu_mpc_init2(s, prec);
    cu_mpc_init2(t, prec);
    cu_mpc_load(s, a.words, a.count, 0);
    cu_mpc_load(t, x.words, x.count, i);
    cu_mpc_mul(s, s, t, CU_MPC_RNDNN);
    cu_mpc_load(t, y.words, y.count, i);
    cu_mpc_add(s, s, t, CU_MPC_RNDNN);
    cu_mpc_store(z.words, z.count, i, s);
    cu_mpc_clear(t);
    cu_mpc_clear(s);
  }
};

// c = a b, for column-major matrices with m rows in a and k in b.
struct real_product {
  cu_mpfr_prec_t prec;
  array a, b, c;
  size_t m, k;

  CU_METHOD void operator()(size_t entry) const {
    cu_mpfr_t sum;
    cu_mpfr_t s;
    cu_mpfr_t t;
    cu_mpfr_init2(sum, prec);
    cu_mpfr_init2(s, prec);
    cu_mpfr_init2(t, prec);
    cu_mpfr_set_ui(sum, 0, CU_MPFR_RNDN);
    for (size_t j = 0; j < k; j++) {
      cu_mpfr_load(s, a.words, a.count, entry % m + j * m);
      cu_mpfr_load(t, b.words, b.count, j + entry / m * k);
      cu_mpfr_mul(s, s, t, CU_MPFR_RNDN);
      cu_mpfr_add(sum, sum, s, CU_MPFR_RNDN);
    }
    cu_mpfr_store(c.words, c.count, entry, sum);
    cu_mpfr_clear(t);
    cu_mpfr_clear(s);
    cu_mpfr_clear(sum);
  }
};

struct complex_product {
  cu_mpfr_prec_t prec;
  array a, b, c;
  size_t m, k;

  CU_METHOD void operator()(size_t entry) const {
    cu_mpc_t sum;
    cu_mpc_t s;
    cu_mpc_t t;
    cu_mpc_init2(sum, prec);
    cu_mpc_init2(s, prec);
    cu_mpc_init2(t, prec);
    cu_mpc_set_ui(sum, 0, CU_MPC_RNDNN);
    for (size_t j = 0; j < k; j++) {
      cu_mpc_load(s, a.words, a.count, entry % m + j * m);
      cu_mpc_load(t, b.words, b.count, j + entry / m * k);
      cu_mpc_mul(s, s, t, CU_MPC_RNDNN);
      cu_mpc_add(sum, sum, s, CU_MPC_RNDNN);
    }
    cu_mpc_store(c.words, c.count, entry, sum);
    cu_mpc_clear(t);
    cu_mpc_clear(s);
    cu_mpc_clear(sum);
  }
};

}  // namespace runtime

#endif
