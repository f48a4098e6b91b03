// A test that is written with the plain GMP, MPFR and MPC names and compiled twice: against the
// system's libraries, with REFERENCE defined, and against cu_compat.h. Each case writes what it
// computes as text, and the two texts must be equal. The including file defines `play`. No
// call there may have two random arguments: compilers evaluate them in different orders.
#ifndef TESTS_HARNESS_TRANSCRIPT_H
#define TESTS_HARNESS_TRANSCRIPT_H

#include <cstdarg>  // before the system's headers, which then declare more functions
#include <cstdint>
#include <cstdio>

#ifdef REFERENCE
#include <mpc.h>
#else
#include "mpc_cuda/cu_compat.h"
#endif

#include "page.h"
#include "where.h"

#ifdef __CUDACC__
#define STEP static __host__ __device__ __noinline__
#else
#define STEP static
#endif

namespace {

// Makes seeded operands, and writes results.
class scribe {
 public:
  TEST_FUNCTION scribe(uint64_t seed, char *page) : state(seed), page(page) {}

  TEST_FUNCTION uint64_t word() {
    uint64_t z = state += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return z ^ z >> 31;
  }

  TEST_FUNCTION long between(long low, long high) {
    return low + static_cast<long>(word() % static_cast<uint64_t>(high - low + 1));
  }

  TEST_FUNCTION bool one_in(int n) { return between(1, n) == 1; }
  TEST_FUNCTION mpfr_rnd_t mode() { return static_cast<mpfr_rnd_t>(one_in(3) ? 0 : between(0, 4)); }

  TEST_FUNCTION mpc_rnd_t modes() {
    const mpfr_rnd_t re = mode();
    return MPC_RND(re, mode());
  }

  TEST_FUNCTION unsigned long small() {
    const uint64_t bits = one_in(6) ? ~0ULL : word();
    return one_in(4) ? bits % 5 : one_in(3) ? bits : bits >> between(0, 63);
  }

  // A length that is mostly short, and often next to a multiple of 32.
  TEST_FUNCTION long length(long most) {
    const long limit = one_in(8) || most < 700 ? most : one_in(2) ? 700 : 140;
    const long bits = between(1, limit);
    return bits > 40 && one_in(2) ? bits / 32 * 32 + between(-1, 0) : bits;
  }

  // Exactly `bits` bits: random ones, or runs of equal words, which provoke rare carries.
  TEST_FUNCTION __attribute__((noinline)) void bits(mpz_ptr z, long bits) {
    const long size = (bits + 63) / 64;
    mp_limb_t *const limbs = mpz_limbs_write(z, size);
    const long style = between(0, 3);
    uint64_t fill = 0;
    for (long i = 0; i < 2 * size; i++) {
      fill = one_in(style == 1 ? 2 : 9) ? ~fill : fill;
      uint64_t half = style == 0 || (style == 2 && one_in(4)) ? word() : fill;
      half = (half ^ (style != 0 && one_in(7) ? 1ULL << between(0, 31) : 0)) & 0xFFFFFFFF;
      limbs[i / 2] = i % 2 == 0 ? half : limbs[i / 2] | half << 32;
    }
    limbs[size - 1] = (limbs[size - 1] | 1ULL << 63) >> (-bits & 63);
    mpz_limbs_finish(z, size);
  }

  TEST_FUNCTION __attribute__((noinline)) void integer(mpz_ptr z, long most) {
    one_in(12) ? mpz_set_ui(z, between(0, 3)) : bits(z, length(most));
    if (one_in(2)) {
      mpz_neg(z, z);
    }
  }

  // Also sets the precision.
  TEST_FUNCTION __attribute__((noinline)) void real(mpfr_ptr x, long most, long reach) {
    const long prec = length(most);
    const long used = one_in(3) ? between(1, prec < 12 ? prec : 12) : prec;
    const long kind = between(0, 49);
    mpz_t z;
    mpz_init(z);
    bits(z, used);
    mpfr_set_prec(x, prec);
    mpfr_set_z_2exp(x, z, (one_in(2) ? between(-12, 20) : between(-reach, reach)) - used,
                    MPFR_RNDN);
    kind < 2 ? mpfr_set_zero(x, 1) : kind == 2 ? mpfr_set_inf(x, 1) : void();
    kind == 3 ? mpfr_set_nan(x) : void();
    mpfr_setsign(x, x, one_in(2), MPFR_RNDN);
    mpz_clear(z);
    mpfr_clear_flags();
  }

  TEST_FUNCTION __attribute__((noinline)) scribe &operator<<(const char *text) {
    uint64_t hash = 0;
    int count = 0;
    for (text = text != nullptr ? text : "NULL"; text[count] != '\0'; count++) {
      hash = hash * 1000003 + static_cast<unsigned char>(text[count]);
      put(count >= 100 ? '\0' : text[count] == '\n' ? '$' : text[count]);
    }
    count > 100 ? hex(hash) : void();
    put(' ');
    return *this;
  }

  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  TEST_FUNCTION scribe &operator<<(T value) {
    const int64_t bits = harness::bits_of(value);
    put(bits < 0 ? '-' : '\0');
    hex(bits < 0 ? 0 - static_cast<uint64_t>(bits) : bits);
    return *this << "";
  }

  TEST_FUNCTION __attribute__((noinline)) scribe &limbs(const mp_limb_t *at, long count) {
    uint64_t hash = 0;
    for (long i = count - 1; i >= 0; i--) {
      hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15ULL + at[i];
      count - i < 4 ? (hex(at[i]), put('_')) : void();
    }
    count > 3 ? (put('#'), hex(count), put('#'), hex(hash)) : put('.');
    return *this << "";
  }

  TEST_FUNCTION scribe &operator<<(mpz_srcptr z) {
    put(mpz_sgn(z) < 0 ? '-' : '\0');
    return limbs(mpz_limbs_read(z), static_cast<long>(mpz_size(z)));
  }

  TEST_FUNCTION __attribute__((noinline)) scribe &operator<<(mpfr_srcptr x) {
    put(mpfr_signbit(x) && !mpfr_nan_p(x) ? '-' : '\0');
    if (!mpfr_regular_p(x)) {
      return *this << (mpfr_nan_p(x) ? "nan" : mpfr_inf_p(x) ? "inf" : "zero");
    }
    limbs(static_cast<const mp_limb_t *>(mpfr_custom_get_significand(x)),
          (mpfr_get_prec(x) + 63) / 64);
    return *this << "exp" << mpfr_get_exp(x) << "prec" << mpfr_get_prec(x);
  }

  TEST_FUNCTION scribe &operator<<(mpc_srcptr z) {
    return *this << mpc_realref(z) << mpc_imagref(z);
  }

  TEST_FUNCTION scribe &line(const char *name) {
    put('\n');
    return *this << name;
  }

  // A ternary value and the flags, which are then cleared.
  TEST_FUNCTION scribe &outcome(int ternary) {
    *this << sign(ternary) << "flags" << mpfr_flags_save();
    mpfr_clear_flags();
    return *this;
  }

  TEST_FUNCTION static int sign(long value) { return (value > 0) - (value < 0); }

 private:
  uint64_t state;
  char *page;
  size_t used = 0;

  TEST_FUNCTION void put(char c) {
    if (c != '\0' && used < harness::PAGE_BYTES - 1) {
      page[used++] = c;
    }
  }

  TEST_FUNCTION __attribute__((noinline)) void hex(uint64_t value) {
    for (int shift = 60; shift >= 0; shift -= 4) {
      put(value >> shift != 0 || shift == 0 ? "0123456789abcdef"[value >> shift & 15] : '\0');
    }
  }
};

TEST_FUNCTION void play(scribe &out, size_t index);

struct player {
  char *pages;
  uint64_t seed;

  TEST_FUNCTION void operator()(size_t i) const {
#ifndef REFERENCE
    mpc_cuda_thread_state_init();
#endif
    scribe out((seed << 32 | i) * 0x2545F4914F6CDD1DULL, pages + i * harness::PAGE_BYTES);
    play(out, i);
  }
};

}  // namespace

#ifdef REFERENCE
#define WRITE_PAGES write_reference
#else
#define WRITE_PAGES write_subject
#endif

// NOLINTNEXTLINE(misc-definitions-in-headers)
void harness::WRITE_PAGES(std::vector<char> &pages, uint64_t seed) {
  prepare();
  const mirror<char> copy(pages);
  for_each_index(pages.size() / PAGE_BYTES, player{copy.data(), seed});
}

#endif
