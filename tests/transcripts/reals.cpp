// Against MPFR and MPC: the functions that take integers, lists or the thread's state.
#include "../harness/transcript.h"

namespace {

#define ROUNDS(name, ...) \
  (ternary = mpfr_##name(__VA_ARGS__), out.line(#name).outcome(ternary) << r)

STEP void with_integers(scribe &out, mpfr_ptr r, mpfr_ptr x, mpfr_rnd_t rnd) {
  int ternary;
  mpz_t z;
  mpz_init(z);
  out.integer(z, 5000);
  if (out.one_in(4)) {
    mpfr_set_z(x, z, rnd);
    mpfr_clear_flags();
  }
  out.line("given") << x << z << static_cast<int>(rnd);
  ROUNDS(add_z, r, x, z, rnd), ROUNDS(sub_z, r, x, z, rnd), ROUNDS(z_sub, r, z, x, rnd);
  ROUNDS(mul_z, r, x, z, rnd), ROUNDS(div_z, r, x, z, rnd), ROUNDS(set_z, r, z, rnd);
  ROUNDS(set_z_2exp, r, z, static_cast<long>(out.small()), rnd), ROUNDS(cmp_z, x, z);
  ROUNDS(cmp3, x, r, -1), ROUNDS(set4, r, x, rnd, -1), ROUNDS(root, r, x, out.between(0, 5), rnd);
  mpz_tdiv_r_2exp(z, z, out.between(1, out.one_in(2) ? 8 : 90));
  ROUNDS(pow_z, r, x, z, rnd);
  mpc_t w;
  mpc_init2(w, mpfr_get_prec(r));
  const mpc_rnd_t modes = out.modes();
  out.line("mpc_set_z") << mpc_set_z(w, z, modes) << w << mpc_set_z_z(w, z, z, modes) << w;
  mpc_set_si_si(w, out.between(1, 9), 11, modes);
  mpz_tdiv_r_2exp(z, z, 9);
  out.line("mpc_pow_z") << (mpz_sgn(z) != 0 ? mpc_pow_z(w, w, z, modes) : 0) << w;
  mpc_clear(w);
  mpfr_clear_flags();
  ROUNDS(get_z, z, x, rnd) << z;
  (out.line("get_z_2exp") << mpfr_get_z_2exp(z, x) << z).outcome(0);
  mpz_clear(z);
}

STEP void sums(scribe &out, mpfr_ptr r, mpfr_rnd_t rnd) {
  constexpr int most = 6;
  int ternary;
  const auto count = static_cast<unsigned long>(out.between(0, most));
  mpc_t terms[2 * most];
  mpc_ptr complexes[2 * most];
  mpfr_ptr reals[4 * most];
  out.line("given") << static_cast<int>(rnd) << count;
  for (int i = 0; i < 4 * most; i++) {
    if (i % 2 == 0) {
      mpc_init2(complexes[i / 2] = terms[i / 2], 2);
    }
    reals[i] = i % 2 == 0 ? mpc_realref(terms[i / 2]) : mpc_imagref(terms[i / 2]);
    do {
      out.real(reals[i], 1300, out.one_in(3) ? 100000000 : 300);
    } while (!mpfr_number_p(reals[i]) && !out.one_in(5));
    if (i > 0 && out.one_in(2)) {
      const mpfr_ptr other = reals[out.between(0, i - 1)];  // NOLINT(misc-misplaced-const)
      mpfr_set_prec(reals[i], mpfr_get_prec(other));
      mpfr_setsign(reals[i], other, out.one_in(2), rnd);
    }
  }
  mpfr_clear_flags();
  ROUNDS(sum, r, reals, 4 * count, rnd), ROUNDS(sum, r, reals, count, rnd);
  ROUNDS(dot, r, reals, reals + 2 * most, 2 * count, rnd);
  const mpc_rnd_t modes = out.modes();
  mpc_t z;
  mpc_init3(z, mpfr_get_prec(r), out.length(200));
  out.line("mpc_sum") << mpc_sum(z, complexes, 2 * count, modes) << z;
  out.line("mpc_dot") << mpc_dot(z, complexes, complexes + most, count, modes) << z;
  mpc_clear(z);
  out.line("sum_in_place") << scribe::sign(mpfr_sum(reals[0], reals, 3, rnd)) << reals[0];
  for (mpc_ptr term : terms) {
    mpc_clear(term);
  }
  mpfr_clear_flags();
}

STEP void precision(scribe &out, mpfr_ptr r, mpfr_ptr x, mpfr_rnd_t rnd) {
  int ternary;
  const long prec = out.one_in(4) ? out.length(1300) : out.between(1, mpfr_get_prec(x));
  const long good = out.one_in(4) ? out.between(-2, 1400) : prec + out.between(-2, 9);
  const mpfr_rnd_t known = out.mode();
  out.line("given") << x << prec << good << static_cast<int>(known) << static_cast<int>(rnd);
  // MPFR errs at one bit, and where the error is exactly an ulp.
  if (prec > 1 && good != prec) {
    out.line("can_round") << (mpfr_can_round(x, good, known, rnd, prec) != 0);
  }
  mpfr_set_prec(r, mpfr_get_prec(x));
  mpfr_set(r, x, rnd);
  out.line("prec_round") << scribe::sign(mpfr_prec_round(r, prec, rnd)) << r;
  ternary = mpfr_round_nearest_away(mpfr_set, r, x);
  out.line("round_nearest_away") << scribe::sign(ternary) << r;
  ternary = mpfr_round_nearest_away(mpfr_sqr, r, r);
  out.line("round_nearest_away") << scribe::sign(ternary) << r;
  mpfr_clear_flags();
}

// How a program emulates an IEEE format.
STEP void narrow_range(scribe &out, mpfr_ptr r, mpfr_ptr x, mpfr_rnd_t rnd) {
  const long emin = mpfr_get_emin();
  const long emax = mpfr_get_emax();
  int ternary = mpfr_set(r, x, rnd);
  const long exp = mpfr_regular_p(r) ? mpfr_get_exp(r) : 0;
  const long low =
      exp - (out.one_in(2) ? out.between(-2, 3) : out.between(0, mpfr_get_prec(r) + 1));
  out.line("given") << x << r << ternary << low << static_cast<int>(rnd);
  out.line("set_emin") << mpfr_set_emin(low) << mpfr_get_emin() << (mpfr_set_emin(INT64_MIN) != 0);
  out.line("set_emax") << mpfr_set_emax(exp > low && out.one_in(2) ? exp - 1 : low + 3000);
  mpfr_clear_flags();
  ROUNDS(check_range, r, ternary, rnd);
  mpfr_set_emax(low + 3000);
  ROUNDS(subnormalize, r, ternary, rnd), ROUNDS(strtofr, r, "1.1e-3", nullptr, 10, rnd);
  mpfr_set_emin(emin);
  mpfr_set_emax(emax);
}

STEP void defaults(scribe &out) {
  const mpfr_flags_t flags = out.between(0, 63);
  const mpfr_flags_t mask = out.between(0, 63);
  mpfr_flags_set(flags);
  out.line("flags") << mpfr_flags_test(mask) << !mpfr_underflow_p() << !mpfr_overflow_p()
                    << !mpfr_divby0_p() << !mpfr_nanflag_p() << !mpfr_inexflag_p()
                    << !mpfr_erangeflag_p();
  mpfr_flags_restore(out.between(0, 63), mask), out << mpfr_flags_save();
  mpfr_flags_clear(flags), out << mpfr_flags_save();
  mpfr_set_underflow(), mpfr_set_nanflag(), mpfr_clear_overflow(), mpfr_clear_divby0(),
      out.outcome(0);

  mpfr_t a;
  mpfr_t b;
  mpfr_set_default_prec(out.length(1500));
  mpfr_set_default_rounding_mode(out.mode());
  mpfr_inits(a, b, static_cast<mpfr_ptr>(nullptr));
  mpfr_set_ui(a, 1, MPFR_RNDN);
  mpfr_div_ui(b, a, 3, mpfr_get_default_rounding_mode());
  out.line("defaults") << b << mpfr_get_d1(b) << mpfr_get_default_prec();
  mpfr_clears(a, b, NULL);
  mpfr_set_default_prec(53);
  mpfr_set_default_rounding_mode(MPFR_RNDN);
}

STEP void custom(scribe &out, mpfr_ptr x, mpfr_rnd_t rnd) {
  const long prec = out.length(1200);
  mp_limb_t storage[2][19];
  mpfr_t r;
  storage[0][0] = ~0UL;
  mpfr_custom_init(storage[0], prec);
  mpfr_custom_init_set(r, -MPFR_ZERO_KIND, 0, prec, storage[0]);
  out.line("custom") << mpfr_custom_get_size(prec) << r << mpfr_custom_get_kind(r);
  mpfr_add(r, r, x, rnd);
  const int kind = mpfr_nan_p(r) ? 0 : mpfr_custom_get_kind(r);
  const long exp = mpfr_regular_p(r) ? mpfr_custom_get_exp(r) : 0;
  memcpy(storage[1], storage[0], mpfr_custom_get_size(prec));
  mpfr_custom_move(r, storage[1]);
  out << r << (mpfr_custom_get_significand(r) == storage[1]);
  mpfr_custom_init_set(r, kind, exp, prec, storage[0]);
  out << r;
}

TEST_FUNCTION void play(scribe &out, size_t) {
  mpfr_set_emin(1 - (1L << 30));
  mpfr_t r;
  mpfr_t x;
  mpfr_inits2(out.length(1300), r, x, NULL);
  const mpfr_rnd_t rnd = out.mode();
  out.real(x, 1300, 2000);
  with_integers(out, r, x, rnd), sums(out, r, rnd), precision(out, r, x, rnd);
  narrow_range(out, r, x, rnd), defaults(out), custom(out, x, rnd);
  mpfr_clears(r, x, NULL);
}

}  // namespace
