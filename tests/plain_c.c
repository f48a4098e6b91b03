// The header as C11, with no library: Heron's iteration finds the rounded square root of 2.
#include "mpc_cuda.h"

int main(void) {
  cu_mpfr_t x;
  cu_mpfr_t quotient;
  CU_MPFR_DECL_INIT(root, 2000);
  CU_MPFR_DECL_INIT(expected, 2000);
  cu_mpfr_init2(x, 2100);
  cu_mpfr_init2(quotient, 2100);
  cu_mpfr_set_ui(x, 1, CU_MPFR_RNDN);
  for (int step = 0; step < 12; step++) {
    cu_mpfr_ui_div(quotient, 2, x, CU_MPFR_RNDN);
    cu_mpfr_add(x, x, quotient, CU_MPFR_RNDN);
    cu_mpfr_div_2ui(x, x, 1, CU_MPFR_RNDN);
  }
  cu_mpfr_set(root, x, CU_MPFR_RNDN);
  cu_mpfr_sqrt_ui(expected, 2, CU_MPFR_RNDN);
  cu_mpfr_clear(x);
  cu_mpfr_clear(quotient);
  return cu_mpfr_equal_p(root, expected) ? 0 : 1;
}
