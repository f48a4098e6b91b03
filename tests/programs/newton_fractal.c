// Which root of z^3 = 1 Newton's iteration finds from each point of a grid, and a sum in emulated
// single precision.
#include <complex.h>

#include "either.h"

static void emulate_float(void) {
  MPFR_DECL_INIT(x, 24);
  mpfr_set_emin(-148);
  mpfr_set_emax(128);
  mpfr_set_str(x, "3.3e-36", 10, MPFR_RNDN);
  while (!mpfr_zero_p(x)) {
    mpfr_clear_flags();
    mpfr_subnormalize(x, mpfr_div_ui(x, x, 7, MPFR_RNDN), MPFR_RNDN);
    mpfr_printf("%-16.8Rg %Ra underflow %d\n", x, x, mpfr_underflow_p() != 0);
  }
}

int main(void) {
  mpc_t z, square, step;
  mpc_init2(z, 150);
  mpc_init2(square, 150);
  mpc_init2(step, 150);
  for (int row = -8; row <= 8; row++) {
    for (int column = -20; column <= 20; column++) {
      mpc_set_dc(z, column / 16.0 + 0.01 + row / 7.0 * I, MPC_RNDNN);
      for (int i = 0; i < 12; i++) {
        mpc_sqr(square, z, MPC_RNDNN);
        mpc_ui_div(step, 1, square, MPC_RNDNN);
        mpc_sub(step, z, step, MPC_RNDNN);
        mpc_div_ui(step, step, 3, MPC_RNDNN);
        mpc_sub(z, z, step, MPC_RNDNN);
      }
      const double side = cimag(mpc_get_dc(z, MPC_RNDNN));
      putchar(side > 0.5 ? '#' : side < -0.5 ? '.' : ' ');
    }
    char *const text = mpc_get_str(10, 20, z, MPC_RNDNN);
    printf(" %s\n", text);
    mpc_free_str(text);
  }
  mpc_set_str(z, "(0.5 -1e-3)", 10, MPC_RNDNN);
  mpc_acos(z, z, MPC_RNDNN);
  mpc_out_str(stdout, 10, 0, z, MPC_RNDNN);
  mpc_set_ldc(z, mpc_get_ldc(z, MPC_RNDUD), MPC_RNDNN);
  mpfr_printf("\n%Ra %Ra\n", mpc_realref(z), mpc_imagref(z));
  mpc_clear(z);
  mpc_clear(square);
  mpc_clear(step);
  emulate_float();
  return 0;
}
