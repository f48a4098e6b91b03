// pi from the Chudnovskys' series by binary splitting, and from the Gauss-Legendre iteration.
#include "either.h"

enum { DIGITS = 20000, BITS = DIGITS * 10 / 3 + 64 };

// NOLINTNEXTLINE(misc-no-recursion)
static void split(mpz_t p, mpz_t q, mpz_t t, unsigned long first, unsigned long end) {
  if (end - first == 1) {
    mpz_set_si(p, -(long)((6 * first - 5) * (2 * first - 1) * (6 * first - 1)));
    mpz_ui_pow_ui(q, 640320 * first, 3);
    mpz_divexact_ui(q, q, 24);
    mpz_mul_ui(t, p, 13591409 + 545140134 * first);
    return;
  }
  mpz_t p2, q2, t2;
  mpz_inits(p2, q2, t2, NULL);
  split(p, q, t, first, (first + end) / 2);
  split(p2, q2, t2, (first + end) / 2, end);
  mpz_mul(t, t, q2);
  mpz_addmul(t, p, t2);
  mpz_mul(p, p, p2);
  mpz_mul(q, q, q2);
  mpz_clears(p2, q2, t2, NULL);
}

int main(void) {
  mpz_t p, q, t;
  mpfr_t pi, a, b, sum, step;
  mpz_inits(p, q, t, NULL);
  mpfr_set_default_prec(BITS);
  mpfr_inits(pi, a, b, sum, step, (mpfr_ptr)0);
  split(p, q, t, 1, DIGITS / 14 + 2);
  mpz_addmul_ui(t, q, 13591409);
  mpfr_sqrt_ui(pi, 10005, MPFR_RNDN);
  mpfr_mul_ui(pi, pi, 426880, MPFR_RNDN);
  mpfr_mul_z(pi, pi, q, MPFR_RNDN);
  mpfr_div_z(pi, pi, t, MPFR_RNDN);
  mpfr_printf("%.*RZf\n", DIGITS, pi);

  mpfr_set_ui(a, 1, MPFR_RNDN);
  mpfr_set_str(sum, "0.25", 10, MPFR_RNDN);
  mpfr_set_d(b, 2, MPFR_RNDN);
  mpfr_rec_sqrt(b, b, MPFR_RNDN);
  for (unsigned long k = 0; k < 14; k++) {
    mpfr_sub(step, a, b, MPFR_RNDN);
    mpfr_div_2ui(step, step, 1, MPFR_RNDN);
    mpfr_mul(b, a, b, MPFR_RNDN);
    mpfr_sqrt(b, b, MPFR_RNDN);
    mpfr_sub(a, a, step, MPFR_RNDN);
    mpfr_sqr(step, step, MPFR_RNDN);
    mpfr_mul_2ui(step, step, k, MPFR_RNDN);
    mpfr_sub(sum, sum, step, MPFR_RNDN);
    mpfr_sqr(step, a, MPFR_RNDN);
    mpfr_div(step, step, sum, MPFR_RNDN);
    mpfr_sub(step, step, pi, MPFR_RNDN);
    mpfr_printf("step %2lu errs by %+.5Re\n", k, step);
  }
  mpfr_set_prec(step, 12);
  mpfr_const_pi(step, GMP_RNDU);
  mpfr_dump(step);
  mpfr_clears(pi, a, b, sum, step, (mpfr_ptr)0);
  mpz_clears(p, q, t, NULL);
  mpfr_free_cache();
  return 0;
}
