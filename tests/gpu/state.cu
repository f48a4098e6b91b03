// Each GPU thread has its own state. With an argument, the kernel forgets to set it up.
#include "../harness/expect.h"
#include "mpc_cuda.h"

struct own_state {
  bool forgets;

  __device__ void operator()(size_t i, int &failures) const {
    if (!forgets) {
      mpc_cuda_thread_state_init();
    }
    EXPECT(cu_mpfr_get_default_prec() == 53 && cu_mpfr_flags_save() == 0);
    cu_mpfr_set_default_prec(static_cast<long>(i % 1000) + 1);
    cu_mpfr_set_emax(static_cast<long>(i % 7));
    __syncthreads();
    cu_mpfr_t x;
    cu_mpfr_init_set_ui(x, 8, CU_MPFR_RNDN);
    __syncthreads();
    EXPECT(cu_mpfr_get_prec(x) == static_cast<long>(i % 1000) + 1);
    EXPECT(!cu_mpfr_overflow_p() == (i % 7 >= 4) && cu_mpfr_inf_p(x) == (i % 7 < 4));
  }
};

int main(int argc, char **) {
  harness::prepare();
  return harness::count_failures(1 << 20, own_state{argc > 1}) != 0 ? 1 : 0;
}
