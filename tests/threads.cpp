// The state is one for each host thread, and shared by that thread's files and languages.
#include <thread>

#include "harness/expect.h"
#include "mpc_cuda.h"

extern "C" long default_precision_in_c(void);

int main() {
  int failures = 0;
  cu_mpfr_set_default_prec(200);
  cu_mpfr_set_emax(10);
  cu_mpfr_set_erangeflag();
  std::thread([&] {
    EXPECT(default_precision_in_c() == 53 && cu_mpfr_get_emax() == CU_MPFR_EMAX_DEFAULT);
    EXPECT(cu_mpfr_flags_save() == 0);
    cu_mpfr_set_default_prec(7);
    cu_mpfr_set_nanflag();
  }).join();
  EXPECT(default_precision_in_c() == 200 && cu_mpfr_flags_save() == CU_MPFR_FLAGS_ERANGE);
  // The C++ types neither read nor write it.
  EXPECT(cu_exp(cu_fp::cu_freal<70>("100.1")).is_finite() &&
         cu_mpfr_flags_save() == CU_MPFR_FLAGS_ERANGE);
  return failures != 0 ? 1 : 0;
}
