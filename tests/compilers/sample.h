// A little of every interface, for each compiler to build. It uses no other header, as NVRTC has
// none. Returns a bit for each result that is wrong.
#include "mpc_cuda.h"

CU_INLINE int sample_in_c(long two) {
  cu_mpz_t n;
  cu_mpz_t x;
  cu_mpfr_t root;
  cu_mpfr_exp_t exp;
  char digits[32];
  cu_mpz_inits(n, x, NULL);
  cu_mpz_ui_pow_ui(n, (unsigned long)two, 1024);
  cu_mpz_sub_ui(n, n, 105);
  cu_mpz_add_ui(x, n, 3);
  cu_mpz_powm_ui(x, x, 5, n);
  cu_mpfr_init2(root, 300);
  cu_mpfr_set_str(root, "2", 10, CU_MPFR_RNDN);
  cu_mpfr_sqrt(root, root, CU_MPFR_RNDN);
  cu_mpfr_get_str(digits, &exp, 10, 30, root, CU_MPFR_RNDN);
  const cu_quad e = cu_expq(cu_divq(cu_quad_from_int64(two), cu_quad_from_double(2)));
  const int wrong = (cu_mpz_cmp_ui(x, 243) != 0) |
                    (digits[28] != '2' || digits[29] != '1' || exp != 1) << 1 |
                    !cu_isequalq(e, CU_M_Eq) << 2 |
                    !cu_isequalq(cu_mpfr_get_quad(root, CU_MPFR_RNDN), CU_M_SQRT2q) << 3;
  cu_mpfr_clear(root);
  cu_mpz_clears(n, x, NULL);
  return wrong;
}

#ifdef __cplusplus
// A compiler's own overloads must not take these in double.
#define STAYS_PRECISE(name, ...) static_assert(sizeof(name(__VA_ARGS__)) > sizeof(double))

template <class Type> CU_METHOD void check_overloads(const Type &x, int *quotient) {
  static_cast<void>(&x), static_cast<void>(&quotient);
  STAYS_PRECISE(pow, x, 2);
  STAYS_PRECISE(atan2, 1.5, x);
  STAYS_PRECISE(hypot, x, x);
  STAYS_PRECISE(fmax, x, x);
  STAYS_PRECISE(fmod, x, x);
  STAYS_PRECISE(copysign, x, x);
  STAYS_PRECISE(nextafter, x, x);
  STAYS_PRECISE(remquo, x, x, quotient);
  STAYS_PRECISE(fma, x, x, x);
}

CU_INLINE int sample(long two) {
  using real = cu_fp::cu_freal<256>;
  using complex = cu_fp::cu_fcomplex<256>;
  const real third = real(two) / 6;
  const complex z(third, 2);
  check_overloads(third, nullptr);
  check_overloads(cu_quad(two), nullptr);
  return sample_in_c(two) | !isgreater(third + 1e-60, third) << 9 |
         (cu_quad(log(real(two))) != CU_M_LN2q) << 4 |
         (fma(third, 3, -1) != ldexp(real(1), -257)) << 5 | (z * z / z != z) << 6 |
         (sqrt(cu_quad(two)) * 4 != 4 * CU_M_SQRT2q) << 7 |
         (1 + cu_fp::cu_numeric_limits<real>::epsilon() / 2 != 1) << 8;
}
#else
#define sample sample_in_c
#endif
