// Reading and writing strings against GMP, MPFR and MPC.
#include "../harness/numerals.h"

namespace {

// In an odd base MPFR breaks some ties by the last digit, against its manual.
STEP bool may_tie(mpfr_srcptr x, int base) {
  return base % 2 != 0 && mpfr_regular_p(x) && mpfr_min_prec(x) == mpfr_get_exp(x) + 1;
}

STEP void read_integer(scribe &out) {
  typist in(out, 62);
  in.blanks(), in.pick("|||-|-|+|"), in.pick("|||0|");
  const int radix = in.prefix();
  in.digits(radix, 40), in.blanks(), in.digits(radix, 200), in.blanks(), in.damage();
  mpz_t z;
  out.line("given") << in.text << in.base;
  if (mpz_init_set_str(z, in.text, in.base) == 0) {
    out.line("mpz_set_str") << z;
  }
  mpz_clear(z);
}

STEP void read_text(scribe &out, mpfr_ptr x, const char *text, int base) {
  const mpfr_rnd_t rnd = out.mode();
  char *end;
  out.line("given") << text << base << mpfr_get_prec(x) << static_cast<int>(rnd);
  mpfr_clear_flags();
  const int ternary = mpfr_strtofr(x, text, &end, base, rnd);
  out.line("strtofr").outcome(ternary) << x << end - text;
  out.line("set_str") << mpfr_set_str(x, text, base, rnd);
}

STEP void read_real(scribe &out, mpfr_ptr x) {
  typist in(out, 62);
  in.blanks(), in.real(), in.blanks(), in.damage();
  mpfr_set_prec(x, out.length(1500));
  read_text(out, x, in.text, in.base);
}

// The digits of a rounding boundary, or of a number very near one.
STEP void read_boundary(scribe &out, mpfr_ptr x) {
  typist in(out, 62);
  const int base = in.base != 0 ? in.base : 10;
  const long count = out.between(2, 600);
  mpfr_exp_t exp = 0;
  out.real(x, 300, 300);
  mpfr_get_str(in.text, &exp, base, count, x, may_tie(x, base) ? MPFR_RNDZ : out.mode());
  if (mpfr_regular_p(x)) {
    char *const end = in.text + count + mpfr_signbit(x);
    mpz_t power;
    mpz_init_set_si(power, exp - count);
    *end = '@';
    mpz_get_str(end + 1, 10, power);
    mpz_clear(power);
  }
  mpfr_set_prec(x, mpfr_get_prec(x) - (mpfr_get_prec(x) > 1 && out.one_in(2)));
  read_text(out, x, in.text, base);
}

STEP void write_real(scribe &out, mpfr_ptr x) {
  const int radix = out.one_in(2) ? 10 : static_cast<int>(out.between(2, 62));
  const int base = out.one_in(50)                 ? static_cast<int>(out.between(-40, 66))
                   : radix <= 36 && out.one_in(3) ? -radix
                                                  : radix;
  const size_t count = out.one_in(4) ? 0 : out.between(1, out.one_in(2) ? 5 : 300);
  mpfr_rnd_t rnd = out.mode();
  mpfr_exp_t exp = 77;
  out.real(x, 2500, out.one_in(4) ? 1073741000 : 3000);
  if (out.one_in(6)) {
    mpfr_ui_pow_ui(x, radix, out.between(0, 200), rnd);
    mpfr_clear_flags();
  }
  rnd = may_tie(x, base) ? MPFR_RNDZ : rnd;
  out.line("given") << x << base << count << static_cast<int>(rnd);
  char *const text = mpfr_get_str(nullptr, &exp, base, count, x, rnd);
  // MPFR forgets the inexact flag in a base that is a power of two.
  mpfr_flags_clear((abs(base) & (abs(base) - 1)) == 0 ? MPFR_FLAGS_INEXACT : 0);
  out.line("get_str").outcome(0) << text << (mpfr_number_p(x) ? exp : 0);
  out.line("ndigits") << mpfr_get_str_ndigits(radix, out.between(1, 1 << 20));
  out.line("print_rnd_mode") << mpfr_print_rnd_mode(rnd);
  if (text != nullptr) {
    mpfr_free_str(text);
  }
}

STEP void complex_text(scribe &out) {
  typist in(out, 36);
  in.complex(), in.damage();
  const mpc_rnd_t rnd = out.modes();
  char *end;
  mpc_t z;
  mpc_init2(z, out.length(300));
  out.line("given") << in.text << in.base << rnd;
  out.line("strtoc") << mpc_strtoc(z, in.text, &end, in.base, rnd) << z << end - in.text;
  out.line("mpc_set_str") << mpc_set_str(z, in.text, in.base, rnd) << z;
  out.real(mpc_realref(z), 200, 500);
  out.real(mpc_imagref(z), 200, 500);
  const size_t count = out.one_in(3) ? 0 : out.between(2, 30);
  const int base = in.base != 0 ? in.base : 10;
  const bool tie = may_tie(mpc_realref(z), base) || may_tie(mpc_imagref(z), base);
  char *const text = mpc_get_str(base, count, z, tie ? MPC_RNDZZ : rnd);
  out.line("mpc_get_str") << text;
  mpc_free_str(text);
  mpc_clear(z);
}

TEST_FUNCTION void play(scribe &out, size_t) {
  mpfr_t x;
  mpfr_init(x);
  read_integer(out), read_real(out, x), read_boundary(out, x), write_real(out, x),
      complex_text(out);
  mpfr_clear(x);
}

}  // namespace
