// What no reference can check: random numbers, C++ text, and inputs that are too long or too large.
#include <algorithm>
#include <complex>
#include <iomanip>
#include <sstream>

#include "harness/expect.h"
#include "mpc_cuda.h"

using namespace cu_fp;

namespace {

TEST_FUNCTION bool same_text(const char *a, const char *b) {
  while (*a != '\0' && *a == *b) {
    a++, b++;
  }
  return *a == *b;
}

struct hard_cases {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    constexpr cu_mpfr_rnd_t nearest = CU_MPFR_RNDN;
    cu_mpfr_t x;
    cu_mpfr_t y;
    cu_mpfr_inits2(128, x, y, NULL);
    EXPECT(cu_mpfr_strtofr(x, "1e99999999999999999999", nullptr, 10, nearest) > 0 &&
           cu_mpfr_inf_p(x));
    EXPECT(cu_mpfr_strtofr(x, "-1e-99999999999999999999", nullptr, 0, nearest) > 0 &&
           cu_mpfr_zero_p(x));
    EXPECT(cu_mpfr_set_str(x, "0e99999999999999999999", 10, nearest) == 0 && cu_mpfr_zero_p(x));
    cu_mpfr_set_ui_2exp(x, 1, 1000000000, nearest);
    EXPECT(cu_mpfr_fmod_ui(y, x, 7, nearest) == 0 && cu_mpfr_cmp_ui(y, 2) == 0);
    cu_mpfr_set_si(x, -15, nearest);
    cu_mpfr_set_si(y, 5, nearest);
    EXPECT(cu_mpfr_remainder(x, x, y, nearest) == 0 && cu_mpfr_zero_p(x) && cu_mpfr_signbit(x));
    cu_mpfr_set_str(x, "0x5.0000000000000000002p-1075", 0, nearest);
    EXPECT(cu_mpfr_get_d(x, nearest) == 0x3p-1074);
    cu_mpfr_clears(x, y, NULL);
  }
};

// A tie that only the last of many digits breaks, and the same digits as an integer.
struct long_text {
  char *text;
  int count;

  TEST_FUNCTION void operator()(size_t, int &failures) const {
    memset(text, '0', count);
    memcpy(text, "2.5", 3);
    text[count - 1] = '1';
    CU_MPFR_DECL_INIT(x, 2);
    EXPECT(cu_mpfr_strtofr(x, text, nullptr, 10, CU_MPFR_RNDN) > 0 && cu_mpfr_cmp_ui(x, 3) == 0);
    text[1] = '7';
    text[3000] = '\0';
    cu_mpz_t z;
    EXPECT(cu_mpz_init_set_str(z, text, 10) == 0);
    char *const back = cu_mpz_get_str(nullptr, 10, z);
    EXPECT(same_text(back, text));
    free(back);
    cu_mpz_clear(z);
  }
};

struct fixed_text {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    using real = cu_freal<200>;
    using complex = cu_fcomplex<200>;
    const real x = cu_ldexp(real(1) / (2 * i + 3), 37 * static_cast<int>(i) - 900);
    char text[160];
    real back = 7;
    EXPECT(cu_to_chars(text, sizeof text, x) < 70 && real(text) == x);
    EXPECT(cu_to_chars(text, sizeof text, complex(x, -2)) < 80 && complex(text) == complex(x, -2));
    EXPECT(cu_to_chars(text, 5, real(2) / 3, 6) == 8 && same_text(text, "0.66"));
    EXPECT(real("0.1") == real(1) / 10 && real(" \t-0X1.8P1\r\n") == -3 &&
           real("+Infinity").is_inf());
    EXPECT(complex("( 1 , 2 )") == complex(1, 2) && complex("(1 2)") == complex(1, 2) &&
           complex("3") == 3);
    EXPECT(complex("1 - 2.5I") == complex(1, -2.5) && complex("(1e1+2j)") == complex(10, 2) &&
           complex("-2i") == complex(0, -2));
    EXPECT(!cu_parse(back, "1,5") && !cu_parse(back, "") && !cu_parse(back, "1 2") && back == 7);
    EXPECT(cu_parse(back, "0.1", CU_MPFR_RNDD) && back == cu_fdiv<200>(1, 10, CU_MPFR_RNDD));
    if (i == 0) {
      cu_mpz_t z;
      cu_mpc_t w;
      cu_mpz_init_set_si(z, -12);
      cu_mpc_init2(w, 10);
      cu_mpc_set_d_d(w, 0.1, -2, CU_MPC_RNDNN);
      cu_print("x = ", complex(cu_freal<2>(0.25), 1e30));
      cu_print_mpz("z = ", z);
      cu_print_mpfr("re = ", w->re);
      cu_print_mpc("w = ", w);
    }
  }
};

int test_streams() {
  int failures = 0;
  for (const double value : {0.0, -0.0, 1.0, -1234.5678, 1e-5, 0.0001, 999999.5, 3e100, HUGE_VAL}) {
    for (unsigned style = 0; style < 512; style++) {
      std::ostringstream ours;
      std::ostringstream theirs;
      ours << ((style & 1) != 0 ? std::showpos : std::noshowpos)
           << std::setprecision(static_cast<int>(style >> 7) * 3)
           << ((style & 2) != 0 ? std::showpoint : std::noshowpoint)
           << ((style & 4) != 0 ? std::uppercase : std::nouppercase);
      ours.setf(((style & 8) != 0 ? std::ios::fixed : std::ios::fmtflags()) |
                ((style & 16) != 0 ? std::ios::scientific : std::ios::fmtflags()));
      ours << ((style & 32) != 0                         ? std::left
               : (style & 64) != 0 && (style & 24) != 24 ? std::internal
                                                         : std::right)
           << std::setfill('*');
      theirs.copyfmt(ours);
      ours << std::setw(14) << cu_freal<53>(value) << std::setw(30) << cu_fcomplex<53>(value, 2.5);
      theirs << std::setw(14) << value << std::setw(30) << std::complex<double>(value, 2.5);
      // glibc drops the zeros of %#g when rounding carries into a new digit.
      EXPECT(ours.str() == theirs.str() || (value == 999999.5 && (style & 26) == 2));
    }
  }
  std::istringstream in(" 1e-3,-2.5\r\n( 1, -2 )7 x");
  cu_freal<100> a;
  cu_freal<100> b;
  cu_fcomplex<100> z;
  cu_fcomplex<100> w;
  char comma;
  EXPECT(in >> a >> comma >> b >> z >> w);
  EXPECT(a == cu_freal<100>(std::string("0.001")) && b == -2.5 && z == cu_fcomplex<100>(1, -2) &&
         w == 7);
  EXPECT(!(in >> b) && b == -2.5);
  return failures;
}

enum { UNIFORM, UNIFORM_BITS, NORMAL, EXPONENTIAL, BELOW, DISTRIBUTIONS };

struct sampler {
  double *samples;

  TEST_FUNCTION void operator()(size_t i) const {
    cu_gmp_randstate_t state;
    cu_gmp_randinit_stream(state, 42, i / 2);
    cu_gmp_urandomb_ui(state, i % 2);
    cu_mpfr_t x;
    cu_mpz_t z;
    cu_mpfr_init2(x, 20 + static_cast<long>(i % 300));
    cu_mpz_init(z);
    for (size_t k = 0; k < DISTRIBUTIONS * (1 + i % 2); k++) {
      if (k % DISTRIBUTIONS == BELOW) {
        cu_mpz_ui_pow_ui(z, 10, 40);
        cu_mpz_urandomm(z, state, z);
        cu_mpfr_set_z(x, z, CU_MPFR_RNDN);
        cu_mpfr_div_d(x, x, 1e40, CU_MPFR_RNDN);
      } else {
        k % DISTRIBUTIONS == UNIFORM        ? cu_mpfr_urandom(x, state, CU_MPFR_RNDN)
        : k % DISTRIBUTIONS == UNIFORM_BITS ? cu_mpfr_urandomb(x, state)
        : k % DISTRIBUTIONS == NORMAL       ? cu_mpfr_nrandom(x, state, CU_MPFR_RNDN)
                                            : cu_mpfr_erandom(x, state, CU_MPFR_RNDN);
      }
      samples[i * DISTRIBUTIONS + k % DISTRIBUTIONS] = cu_mpfr_get_d(x, CU_MPFR_RNDN);
    }
    cu_mpfr_clear(x);
    cu_mpz_clear(z);
  }
};

// Kolmogorov and Smirnov's test, and the same samples on the host as wherever the test runs.
int test_distributions() {
  int failures = 0;
  const size_t count = 100000;
  std::vector<double> samples(count * DISTRIBUTIONS);
  std::vector<double> on_host = samples;
  harness::for_each_index(count, sampler{harness::mirror<double>(samples).data()});
  for (size_t i = 0; i < count; i += 97) {
    sampler{on_host.data()}(i);
    EXPECT(std::equal(&on_host[i * DISTRIBUTIONS], &on_host[(i + 1) * DISTRIBUTIONS],
                      &samples[i * DISTRIBUTIONS]));
  }
  for (int k = 0; k < DISTRIBUTIONS; k++) {
    std::vector<double> quantiles;
    for (size_t i = 0; i < count; i++) {
      const double x = samples[i * DISTRIBUTIONS + k];
      quantiles.push_back(k == NORMAL        ? std::erfc(-x / std::sqrt(2.0)) / 2
                          : k == EXPONENTIAL ? -std::expm1(-x)
                                             : x);
    }
    std::sort(quantiles.begin(), quantiles.end());
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
      distance =
          std::max(distance, std::abs(quantiles[i] - (static_cast<double>(i) + 0.5) / count));
    }
    EXPECT(distance * std::sqrt(count) < 1.95);
  }
  return failures;
}

struct generator {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    // Philox4x32-10's published answer for a zero key and counter.
    cu_gmp_randstate_t state;
    cu_gmp_randstate_t copy;
    cu_mpz_t z;
    cu_mpz_t known;
    cu_gmp_randinit_default(state);
    cu_mpz_init(z);
    cu_mpz_init_set_str(known, "9b00dbd8 bc57ac4c e169c58d 6627e8d5", 16);
    cu_mpz_urandomb(z, state, 128);
    EXPECT(cu_mpz_cmp(z, known) == 0);

    // A sample is one real number, whatever it is rounded to.
    cu_mpz_add_ui(z, z, i);
    cu_gmp_randseed(state, z);
    cu_gmp_randinit_set(copy, state);
    CU_MPFR_DECL_INIT(wide, 1500);
    cu_mpc_t narrow;
    cu_mpc_init2(narrow, static_cast<long>(i) + 1);
    const auto rnd = static_cast<cu_mpfr_rnd_t>(i % 5);
    cu_mpfr_nrandom(wide, state, CU_MPFR_RNDN);
    const int ternary = cu_mpfr_set(narrow->im, wide, rnd);
    EXPECT(cu_mpfr_grandom(narrow->re, nullptr, copy, rnd) == CU_MPC_INEX(ternary, 0) &&
           cu_mpfr_equal_p(narrow->re, narrow->im));
    EXPECT(cu_gmp_urandomm_ui(state, i + 1) <= i && cu_mpc_urandom(narrow, state) == 0);
    cu_mpc_mul_2ui(narrow, narrow, i + 1, CU_MPC_RNDNN);
    EXPECT(cu_mpfr_integer_p(narrow->re) &&
           cu_mpfr_cmp_ui_2exp(narrow->im, 1, static_cast<long>(i) + 1) < 0);
  }
};

}  // namespace

int main() {
  harness::prepare();
  const int length = 1000000;
  std::vector<char> text(length + 1);
  const int failures =
      harness::count_failures(1, hard_cases{}) +
      harness::count_failures(1, long_text{harness::mirror<char>(text).data(), length}) +
      harness::count_failures(50, fixed_text{}) + harness::count_failures(200, generator{}) +
      test_streams() + test_distributions();
  return failures != 0 ? 1 : 0;
}
