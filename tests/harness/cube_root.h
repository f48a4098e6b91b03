// MPC has no cube root, so the reference is made from its power.
#ifndef TESTS_HARNESS_CUBE_ROOT_H
#define TESTS_HARNESS_CUBE_ROOT_H

#include "oracle.h"

// z^(1/3), far more precisely than z or r could bring it near a boundary without being on it.
// A part that agrees with a short number in all but the last 100 bits is that number.
inline int mpc_cbrt(mpc_ptr r, mpc_srcptr z, mpc_rnd_t rnd) {
  long bits = 500;
  for (const mpfr_srcptr part : {mpc_realref(z), mpc_imagref(z)}) {
    bits += 3 * (mpfr_get_prec(part) + (mpfr_regular_p(part) ? std::labs(mpfr_get_exp(part)) : 0));
  }
  bits += 3 * (mpfr_get_prec(mpc_realref(r)) + mpfr_get_prec(mpc_imagref(r)));
  mpc_t root;
  mpc_t shorter;
  mpc_init2(root, bits);
  mpc_init2(shorter, bits - 100);
  mpc_log(root, z, MPC_RNDNN);
  mpc_div_ui(root, root, 3, MPC_RNDNN);
  mpc_exp(root, root, MPC_RNDNN);
  mpc_set(shorter, root, MPC_RNDNN);
  if (mpfr_zero_p(mpc_realref(z)) && mpfr_zero_p(mpc_imagref(z))) {
    mpfr_set_zero(mpc_realref(shorter), 1);
  }
  const int ternary = mpc_set(r, shorter, rnd);
  mpc_clear(root);
  mpc_clear(shorter);
  return ternary;
}

#endif
