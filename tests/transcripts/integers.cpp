// mpz_* and mpn_* against GMP.
#include "../harness/transcript.h"

namespace {

// Operands, and results that sometimes are operands.
struct operands {
  mpz_t a, b, c, saved[3], results[3];
  mpz_ptr r, s;
  unsigned long u, v, shift;

  TEST_FUNCTION operands(scribe &out, long most) {
    mpz_inits(a, b, c, saved[0], saved[1], saved[2], results[0], results[1], results[2], NULL);
    for (mpz_ptr z : saved) {
      out.integer(z, most);
    }
    if (out.one_in(3)) {
      mpz_mul(saved[0], saved[1], saved[2]);
      mpz_add_ui(saved[0], saved[0], out.between(0, 1));
      mpz_sub_ui(saved[0], saved[0], out.between(0, 1));
    } else if (out.one_in(8)) {
      out.one_in(2) ? mpz_set(saved[0], saved[1]) : mpz_neg(saved[0], saved[1]);
    }
    u = out.small();
    v = out.small();
    shift = out.one_in(4) ? out.between(0, 3) * 64 : out.length(most);
    const long sharing = out.between(0, 5);
    r = sharing == 0 ? a : sharing == 1 ? b : sharing == 2 ? c : results[0];
    s = sharing == 1 || sharing == 3 ? a : sharing == 0 || sharing == 4 ? b : results[1];
    out.line("given") << saved[0] << saved[1] << saved[2] << u << v << shift << sharing;
    restore();
  }

  TEST_FUNCTION ~operands() {
    mpz_clears(a, b, c, saved[0], saved[1], saved[2], results[0], results[1], results[2], NULL);
  }

  TEST_FUNCTION __attribute__((noinline)) void restore() {
    mpz_set(a, saved[0]);
    mpz_set(b, saved[1]);
    mpz_set(c, saved[2]);
  }
};

#define NAMES                                                           \
  [[maybe_unused]] mpz_ptr a = x.a, b = x.b, c = x.c, r = x.r, s = x.s; \
  [[maybe_unused]] const unsigned long u = x.u, v = x.v, shift = x.shift
#define SETS(name, ...) (mpz_##name(__VA_ARGS__), out.line(#name) << r, x.restore())
#define SETS_TWO(name, ...) (mpz_##name(__VA_ARGS__), out.line(#name) << r << s, x.restore())
#define RETURNS(name, ...) (out.line(#name) << mpz_##name(__VA_ARGS__))
#define SIGN(name, ...) (out.line(#name) << scribe::sign(mpz_##name(__VA_ARGS__)))
#define BOTH(name, ...) (RETURNS(name, __VA_ARGS__) << r, x.restore())

STEP void arithmetic(scribe &out, operands &x) {
  NAMES;
  const auto n = static_cast<long>(u);
  SETS(add, r, a, b), SETS(sub, r, a, b), SETS(mul, r, a, b), SETS(mul, r, a, a);
  SETS(add_ui, r, a, u), SETS(sub_ui, r, a, u), SETS(ui_sub, r, u, a), SETS(mul_ui, r, a, u);
  SETS(mul_si, r, a, n), SETS(addmul, r, a, b), SETS(submul, r, a, b), SETS(addmul_ui, r, a, u);
  SETS(submul_ui, r, a, u), SETS(mul_2exp, r, a, shift), SETS(neg, r, a), SETS(abs, r, a);
  SETS(set, r, a), SETS(set_si, r, n), SETS(set_ui, r, u), SETS_TWO(swap, r, s);
  SETS(pow_ui, r, c, shift % 5), SETS(ui_pow_ui, r, u, shift % 90);
  SETS(and, r, a, b), SETS(ior, r, a, b), SETS(xor, r, a, b), SETS(com, r, a);
  SETS(setbit, r, shift), SETS(clrbit, r, shift), SETS(combit, r, shift);
  RETURNS(tstbit, a, shift), RETURNS(scan0, a, shift), RETURNS(scan1, a, shift);
  RETURNS(scan0, a, 0), RETURNS(scan1, a, 0), RETURNS(popcount, a), RETURNS(hamdist, a, b);
  SETS(realloc2, r, shift);
}

STEP void conversions(scribe &out, operands &x) {
  NAMES;
  long exp;
  const double d =
      out.one_in(2) && mpz_sizeinbase(a, 2) < 1000
          ? mpz_get_d(a)
          : static_cast<double>(static_cast<long>(u)) / static_cast<double>(v % 1000 + 1);
  SIGN(cmp, a, b), SIGN(cmpabs, a, b), SIGN(cmp_ui, a, u), SIGN(cmp_si, a, static_cast<long>(u));
  SIGN(cmpabs_ui, a, u), SIGN(cmp_d, a, d), SIGN(cmpabs_d, a, d), SETS(set_d, r, d);
  RETURNS(get_ui, a), RETURNS(get_si, a), RETURNS(get_d, a), RETURNS(get_d_2exp, &exp, a) << exp;
  RETURNS(sgn, a), RETURNS(odd_p, a), RETURNS(even_p, a), RETURNS(size, a);
  RETURNS(getlimbn, a, static_cast<long>(shift % 7) - 1);
  mpz_set_si(c, out.one_in(2) ? 1 : -1);
  mpz_mul_2exp(c, c, 16 * out.between(1, 4) - shift % 2);
  mpz_sub_ui(c, c, out.between(0, 1));
  SIGN(fits_ulong_p, c), SIGN(fits_slong_p, c), SIGN(fits_uint_p, c), SIGN(fits_sint_p, c);
  SIGN(fits_ushort_p, c), SIGN(fits_sshort_p, c), RETURNS(get_si, c);

  const int base = static_cast<int>(out.between(2, 62));
  const int shown = base <= 36 && out.one_in(2) ? -base : base;
  char *const text = mpz_get_str(nullptr, shown, a);
  RETURNS(sizeinbase, a, base) << text;
  BOTH(set_str, r, text, base);
  free(text);

  const size_t size = out.one_in(2) ? 4 * out.between(1, 3) : out.between(1, 11);
  const size_t nails = out.one_in(2) ? 0 : out.between(0, 4 * static_cast<long>(size));
  const int order = out.one_in(2) ? 1 : -1;
  const int endian = static_cast<int>(out.between(-1, 1));
  size_t count;
  auto *const bytes =
      static_cast<unsigned char *>(mpz_export(nullptr, &count, order, size, endian, nails, a));
  uint64_t hash = 0;
  for (size_t i = 0; i < count * size; i++) {
    hash = hash * 257 + bytes[i];
    bytes[i] ^= i % 3;
  }
  out.line("export") << count << hash;
  SETS(import, r, count, order, size, endian, nails, bytes);
  free(bytes);
}

#define DIVISIONS(d)                                                          \
  if (mpz_sgn(b) != 0) {                                                      \
    SETS(d##_q, r, a, b), SETS(d##_r, r, a, b), SETS_TWO(d##_qr, r, s, a, b); \
  }                                                                           \
  if (u != 0) {                                                               \
    BOTH(d##_q_ui, r, a, u), BOTH(d##_r_ui, r, a, u), RETURNS(d##_ui, a, u);  \
    RETURNS(d##_qr_ui, r, s, a, u) << r << s, x.restore();                    \
  }                                                                           \
  SETS(d##_q_2exp, r, a, shift), SETS(d##_r_2exp, r, a, shift)

STEP void divisions(scribe &out, operands &x) {
  NAMES;
  DIVISIONS(cdiv);
  DIVISIONS(fdiv);
  DIVISIONS(tdiv);
  SIGN(divisible_p, a, b), SIGN(divisible_ui_p, a, u), SIGN(divisible_2exp_p, a, shift % 70);
  SIGN(congruent_p, a, c, b), SIGN(congruent_ui_p, a, u, v),
      SIGN(congruent_2exp_p, a, b, shift % 70);
  if (mpz_sgn(b) != 0 && u != 0) {
    SETS(mod, r, a, b), BOTH(mod_ui, r, a, u);
    mpz_mul(a, a, b), SETS(divexact, r, a, b);
    mpz_mul_ui(a, a, u), SETS(divexact_ui, r, a, u);
  }
}

STEP void divisors(scribe &out, operands &x) {
  NAMES;
  if (out.one_in(2)) {
    mpz_mul(x.saved[0], a, c);
    mpz_mul(x.saved[1], b, c);
    x.restore();
  }
  SETS(gcd, r, a, b), SETS(lcm, r, a, b), SETS(lcm_ui, r, a, u), BOTH(gcd_ui, r, a, u);
  RETURNS(gcd_ui, nullptr, a, u), SETS_TWO(gcdext, r, s, nullptr, a, b);
  mpz_gcdext(x.results[2], r, s, a, b);
  out.line("cofactors") << x.results[2] << r << s;
  x.restore();
  if (mpz_sgn(b) != 0 && mpz_invert(r, a, b) != 0) {
    out.line("invert") << r;
  }
}

STEP void roots(scribe &out, operands &x) {
  NAMES;
  const unsigned long n = out.one_in(5) ? u + (u == 0) : out.between(1, out.one_in(2) ? 7 : 70);
  if (n < 8 && out.one_in(2)) {
    mpz_pow_ui(a, c, n);
    mpz_sub_ui(a, a, out.between(0, 1));
  }
  n % 2 == 0 ? mpz_abs(x.saved[0], a) : mpz_set(x.saved[0], a);
  x.restore();
  SIGN(perfect_square_p, a), SIGN(root, r, a, n) << r, x.restore(), SETS_TWO(rootrem, r, s, a, n);
  mpz_abs(a, a), SETS(sqrt, r, a), mpz_abs(a, a), SETS_TWO(sqrtrem, r, s, a);
  SETS(fac_ui, r, shift % 700), SETS(2fac_ui, r, shift), SETS(mfac_uiui, r, shift, v % 9 + 1);
  SETS(bin_uiui, r, shift, u % 900), SETS(bin_uiui, r, u, v % 40), SETS(bin_uiui, r, u, u - v % 9);
}

STEP void powers(scribe &out, operands &x) {
  NAMES;
  if (mpz_sgn(b) == 0) {
    return;
  }
  if (mpz_size(b) > 12) {
    mpz_tdiv_r_2exp(x.saved[2], c, 90);
  }
  if (mpz_invert(x.results[2], a, b) == 0) {
    mpz_abs(x.saved[2], x.saved[2]);
  }
  x.restore();
  SETS(powm, r, a, c, b), SETS(powm_ui, r, a, u, b);
}

STEP void primes(scribe &out, operands &x, size_t index) {
  NAMES;
  // Strong pseudoprimes to base 2, then extra strong Lucas ones, and the square of a Wieferich
  // prime.
  const unsigned long liars[] = {
      2047,  8321,  42799, 3215031751, 3825123056546413051, 5777,
      10877, 27971, 29681, 30739,      1093UL * 1093,       3511UL * 3511};
  mpz_set_ui(a, liars[shift % 12]), RETURNS(probab_prime_p, a, 1);
  for (size_t i = 0; i < 6; i++) {
    mpz_set_ui(a, index * 3 / 4 + i), RETURNS(probab_prime_p, a, 25);
  }
  mpz_tdiv_r_2exp(a, b, out.one_in(30) ? 520 : out.between(1, 140));
  mpz_nextprime(a, a);
  RETURNS(probab_prime_p, a, static_cast<int>(out.between(1, 27))) << a;
  mpz_neg(a, a), RETURNS(probab_prime_p, a, 15);
  mpz_mul_2exp(c, a, 1), mpz_add_ui(c, c, 1), mpz_mul(c, c, a), RETURNS(probab_prime_p, c, 25);
}

#define LIMBS(name, count, ...) (out.line(#name) << mpn_##name(__VA_ARGS__)).limbs(r, count)
#define JUST_LIMBS(name, count, ...) (mpn_##name(__VA_ARGS__), out.line(#name).limbs(r, count))

STEP void limbs(scribe &out, operands &x) {
  const bool ordered = mpz_size(x.a) >= mpz_size(x.b);
  const mp_limb_t *const a = mpz_limbs_read(ordered ? x.a : x.b);
  const mp_limb_t *const b = mpz_limbs_read(ordered ? x.b : x.a);
  const auto an = static_cast<long>(mpz_size(ordered ? x.a : x.b));
  const auto bn = static_cast<long>(mpz_size(ordered ? x.b : x.a));
  if (bn == 0) {
    return;
  }
  mp_limb_t *const r = mpz_limbs_write(x.results[0], 2 * an + 2);
  auto *const digits = reinterpret_cast<unsigned char *>(mpz_limbs_write(x.results[1], 8 * an + 1));
  const auto shift = static_cast<unsigned>(out.between(1, 63));
  LIMBS(add, an, r, a, an, b, bn), LIMBS(sub, an, r, a, an, b, bn), LIMBS(add_n, bn, r, r, b, bn);
  LIMBS(sub_n, bn, r, a, r, bn), LIMBS(add_1, an, r, a, an, x.u), LIMBS(sub_1, an, r, r, an, x.v);
  LIMBS(mul_1, an, r, a, an, x.u), LIMBS(addmul_1, an, r, a, an, x.v),
      LIMBS(submul_1, an, r, a, an, x.u);
  LIMBS(mul, an + bn, r, a, an, b, bn), JUST_LIMBS(mul_n, 2 * bn, r, a, b, bn),
      JUST_LIMBS(sqr, 2 * an, r, a, an);
  out.line("square") << (mpn_perfect_square_p(r, 2 * an - (r[2 * an - 1] == 0)) != 0)
                     << (mpn_perfect_square_p(a, an) != 0);
  LIMBS(lshift, an + 1, r + 1, r, an, shift), LIMBS(rshift, an + 1, r, r + 1, an, shift);
  JUST_LIMBS(copyd, an + 1, r + 1, r, an), JUST_LIMBS(copyi, an + 1, r, r + 1, an);
  JUST_LIMBS(com, an, r, a, an), LIMBS(neg, an, r, a, an), JUST_LIMBS(zero, an, r, bn);
  out.line("compare") << scribe::sign(mpn_cmp(a, b, bn)) << mpn_zero_p(r, bn) << mpn_zero_p(a, an);
  r[an] = 2;
  out.line("scan") << mpn_popcount(a, an) << mpn_scan0(r, shift) << mpn_scan1(r, shift);
  const long rest = mpn_sqrtrem(r, r + an, a, an);
  out.line("sqrtrem").limbs(r, (an + 1) / 2).limbs(r + an, rest)
      << (mpn_sqrtrem(r, nullptr, a, an) != 0);
  const int base = static_cast<int>(out.one_in(4) ? 1 << out.between(1, 8) : out.between(2, 256));
  mpn_copyi(r, a, an);
  const size_t count = mpn_get_str(digits, base, r, an);
  size_t zeros = 0;
  while (digits[zeros] == 0) {
    zeros++;
  }
  out.line("get_str") << count - zeros << digits[zeros] << digits[count - 1];
  LIMBS(set_str, an, r, digits + zeros, count - zeros, base);
}

// The integer rows of the hard cases: carries across whole numbers, and results next to the
// modulus.
STEP void carries(scribe &out, operands &x) {
  NAMES;
  mpz_ui_pow_ui(a, 2, 32 * out.between(1, 130)), mpz_sub_ui(a, a, 1), mpz_add_ui(b, a, 2),
      mpz_mul(c, a, a);
  out.line("ones") << b << c;
  mpz_sub_ui(b, a, 104), mpz_sub_ui(c, b, 1), mpz_powm_ui(c, c, 2, b), mpz_add_ui(a, b, 3),
      mpz_powm_ui(a, a, 5, b);
  out.line("unreduced") << c << a;
}

TEST_FUNCTION void play(scribe &out, size_t index) {
  operands x(out, 5000);
  switch (index % 9) {
    case 0:
      return arithmetic(out, x);
    case 1:
      return conversions(out, x);
    case 2:
      return divisions(out, x);
    case 3:
      return divisors(out, x);
    case 4:
      return roots(out, x);
    case 5:
      return powers(out, x);
    case 6:
      return primes(out, x, index);
    case 7:
      return limbs(out, x);
    default:
      return carries(out, x);
  }
}

}  // namespace
