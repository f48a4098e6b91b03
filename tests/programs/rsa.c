// A textbook RSA key, a message there and back, and a Mersenne prime.
#include <string.h>

#include "either.h"

int main(void) {
  const char message[] = "correct rounding everywhere";
  mpz_t p, q, n, order, e, d, m;
  mpz_inits(p, q, n, order, d, m, NULL);
  mpz_init_set_str(e, "0x10001", 0);
  mpz_fac_ui(p, 170);
  mpz_nextprime(p, p);
  mpz_bin_uiui(q, 1030, 515);
  mpz_nextprime(q, q);
  mpz_mul(n, p, q);
  mpz_sub_ui(p, p, 1);
  mpz_sub_ui(q, q, 1);
  mpz_lcm(order, p, q);
  if (!mpz_invert(d, e, order)) {
    return 1;
  }
  gmp_printf("%zu bits\nn = %#Zx\nd = %Zd\n", mpz_sizeinbase(n, 2), n, d);
  mpz_import(m, strlen(message), 1, 1, 0, 0, message);
  mpz_powm(m, m, e, n);
  mpz_out_str(stdout, 62, m);
  mpz_powm(m, m, d, n);
  size_t length;
  char *const text = mpz_export(NULL, &length, 1, 1, 0, 0, m);
  printf("\n%.*s\n", (int)length, text);
  free(text);

  mpz_ui_pow_ui(n, 2, 4423);
  mpz_sub_ui(n, n, 1);
  mpz_set_ui(m, 4);
  for (int i = 0; i < 4421; i++) {
    mpz_mul(m, m, m);
    mpz_sub_ui(m, m, 2);
    mpz_mod(m, m, n);
  }
  printf("2^4423 - 1: residue %d, test %d\n", mpz_sgn(m), mpz_probab_prime_p(n, 20));
  mpz_clears(p, q, n, order, e, d, m, NULL);
  return 0;
}
