// Makes the mistake that its argument names, in many threads. With no argument it makes none.
#include <string>

#include "harness/where.h"
#include "mpc_cuda.h"

struct mistake {
  long prec;
  int rnd;
  bool leaks;
  long scale;

  TEST_FUNCTION void operator()(size_t) const {
    cu_mpfr_t x;
    cu_mpfr_init2(x, prec);
    cu_mpfr_set_ui(x, 3, static_cast<cu_mpfr_rnd_t>(rnd));
    cu_mpfr_mul_2si(x, x, scale, CU_MPFR_RNDN);
    if (scale != 0) {
      cu_mpfr_sin(x, x, CU_MPFR_RNDN);
    }
    if (!leaks) {
      cu_mpfr_clear(x);
    }
  }
};

struct integer_mistake {
  unsigned long divisor, power;
  char text[4];

  TEST_FUNCTION void operator()(size_t) const {
    cu_mpz_t z;
    cu_mpz_init_set_si(z, cu_fp::cu_freal<64>(text).to_integer<long>());
    cu_mpz_tdiv_q_ui(z, z, divisor);
    cu_mpz_pow_ui(z, z, power);
    cu_mpz_clear(z);
  }
};

int main(int argc, char **argv) {
  const std::string which = argc > 1 ? argv[1] : "";
  const long prec = which == "small"    ? 0
                    : which == "large"  ? CU_MPFR_PREC_MAX + 1
                    : which == "memory" ? 100000
                                        : 100;
  harness::prepare(size_t{8} << 20);
  harness::for_each_index(10000, mistake{prec, which == "rounding" ? 7 : 0, which == "memory",
                                         which == "angle" ? 1L << 29 : 0});
  harness::for_each_index(10000, integer_mistake{which == "division" ? 0UL : 1UL,
                                                 which == "length" ? 1UL << 40 : 2UL,
                                                 {'1', which == "text" ? ',' : '2', '5', '\0'}});
  return 0;
}
