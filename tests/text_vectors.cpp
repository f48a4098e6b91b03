// Public conformance data for reading numbers, from the folder that MPC_CUDA_VECTORS names.
#include <fstream>
#include <iomanip>
#include <sstream>

#include "harness/expect.h"
#include "mpc_cuda.h"

namespace {

int failures = 0;
int cases = 0;

// The bit pattern, in hexadecimal, of the text as an IEEE number of `bits` bits and precision
// `prec`.
std::string ieee_pattern(const char *text, int bits, int prec) {
  const long emax = 1L << (bits - prec - 1);
  cu_mpfr_set_emin(4 - emax - prec);
  cu_mpfr_set_emax(emax);
  cu_mpfr_t x;
  cu_mpz_t pattern;
  cu_mpz_t field;
  cu_mpfr_init2(x, prec);
  cu_mpz_inits(pattern, field, NULL);
  cu_mpfr_subnormalize(x, cu_mpfr_strtofr(x, text, nullptr, 10, CU_MPFR_RNDN), CU_MPFR_RNDN);
  const long last_place = cu_mpfr_get_z_2exp(pattern, x) + 1 - cu_mpfr_get_emin();
  cu_mpz_tdiv_q_2exp(pattern, pattern, std::max(-last_place, 0L));
  cu_mpz_set_si(field, cu_mpfr_inf_p(x)    ? 2 * emax - 1
                       : cu_mpfr_zero_p(x) ? 0
                                           : std::max(last_place, 0L));
  cu_mpz_mul_2exp(field, field, prec - 1);
  cu_mpz_add(pattern, pattern, field);
  char digits[40];
  cu_gmp_snprintf(digits, sizeof digits, "%0*ZX", bits / 4, pattern);
  mpc_cuda_thread_state_init();
  return digits;
}

void parse_file(const std::string &path) {
  std::ifstream file(path);
  EXPECT(file.good());
  for (std::string line; std::getline(file, line); cases++) {
    const char *const text = &line[64];
    EXPECT(ieee_pattern(text, 16, 11) + " " + ieee_pattern(text, 32, 24) + " " +
               ieee_pattern(text, 64, 53) + " " + ieee_pattern(text, 128, 113) + " " + text ==
           line);
    const cu_quad q = cu_strtoflt128(text, nullptr);
    EXPECT(q.high == std::stoull(line.substr(31, 16), nullptr, 16) &&
           q.low == std::stoull(line.substr(47, 16), nullptr, 16));
  }
}

// A record of MPC's strtoc.dat or inp_str.dat starts with two ternary values and the result.
struct record {
  char ternaries[2];
  cu_mpc_t expected, got;

  explicit record(std::istream &in) {
    in >> ternaries[0] >> ternaries[1];
    for (cu_mpfr_ptr part : {expected->re, expected->im}) {
      long prec;
      std::string literal;
      in >> prec >> literal;
      cu_mpfr_init2(part, prec);
      cu_mpfr_set_str(part, literal.c_str(), 0, CU_MPFR_RNDN);
    }
    cu_mpc_init3(got, expected->re->prec, expected->im->prec);
  }

  ~record() {
    cu_mpc_clear(expected);
    cu_mpc_clear(got);
  }

  static bool same(cu_mpfr_srcptr a, cu_mpfr_srcptr b) {
    return cu_mpfr_nan_p(a) ? cu_mpfr_nan_p(b)
                            : cu_mpfr_total_order_p(a, b) && cu_mpfr_total_order_p(b, a);
  }

  bool agrees(int ternary) const {
    const auto has = [](char wanted, int sign) {
      return wanted == '?' || wanted == "-0+"[sign + 1];
    };
    return same(expected->re, got->re) && same(expected->im, got->im) &&
           (ternaries[0] == '!' ? ternary == -1
                                : has(ternaries[0], CU_MPC_INEX_RE(ternary)) &&
                                      has(ternaries[1], CU_MPC_INEX_IM(ternary)));
  }
};

cu_mpc_rnd_t read_modes(std::istream &in) {
  char re;
  char im;
  in >> re >> im;
  return CU_MPC_RND(std::string("NZUD").find(re), std::string("NZUD").find(im));
}

void check_strtoc(std::istream &in) {
  record r(in);
  std::string text;
  std::string rest;
  int base;
  char *end;
  in >> std::quoted(text, '"', '\0') >> std::quoted(rest, '"', '\0') >> base;
  EXPECT(r.agrees(cu_mpc_strtoc(r.got, text.c_str(), &end, base, read_modes(in))) && rest == end);
}

void check_inp_str(std::istream &in) {
  record r(in);
  std::string text;
  size_t expected_count;
  size_t count;
  int base;
  in >> expected_count >> base;
  const cu_mpc_rnd_t rnd = read_modes(in);
  in >> std::quoted(text, '"', '\0');
  text += '"';
  FILE *const file = fmemopen(text.data(), text.size(), "r");
  const int ternary = cu_mpc_inp_str(r.got, file, &count, base, rnd);
  EXPECT(r.agrees(ternary) && (count == expected_count || ternary == -1));
  (void)fclose(file);
}

void check_pow_z(std::istream &in) {
  record r(in);
  std::stringstream base;
  std::string word;
  base << "0 0";
  for (int i = 0; i < 4 && in >> word; i++) {
    base << ' ' << word;
  }
  cu_mpz_t exponent;
  in >> word;
  cu_mpz_init_set_str(exponent, word.c_str(), 0);
  const int ternary = cu_mpc_pow_z(r.got, record(base).expected, exponent, read_modes(in));
  EXPECT(ternary == 0 && cu_mpc_cmp(r.got, r.expected) == 0);
}

void mpc_file(const std::string &path, void (*check)(std::istream &)) {
  std::ifstream file(path);
  EXPECT(file.good());
  for (std::string line; std::getline(file, line);) {
    std::istringstream in(line);
    const int before = failures;
    if (!(in >> std::ws).eof() && in.peek() != '#') {
      check(in);
      cases++;
    }
    if (failures != before) {
      std::printf("  %s\n", line.c_str());
    }
  }
}

}  // namespace

int main() {
  const char *const setting = std::getenv("MPC_CUDA_VECTORS");
  if (setting == nullptr) {
    std::printf("skipped: MPC_CUDA_VECTORS is not set\n");
    return 77;
  }
  const std::string folder = setting;
  for (const char *name : {"freetype-2-7", "lemire-fast-float", "more-test-cases"}) {
    parse_file(folder + "/parse/" + name + ".txt");
  }
  mpc_file(folder + "/mpc/strtoc.dat", check_strtoc);
  mpc_file(folder + "/mpc/inp_str.dat", check_inp_str);
  mpc_file(folder + "/mpc/pow_z.dat", check_pow_z);
  std::printf("%d cases, %d failures\n", cases, failures);
  return failures != 0 ? 1 : 0;
}
