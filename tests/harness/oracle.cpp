// Runs the reference and compares a subject with it.
#include "oracle.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <map>

namespace harness {

namespace {

size_t limbs_of(int prec) { return (static_cast<size_t>(prec) + 63) / 64; }

int64_t comparable(const function &f, int64_t returned) {
  return f.returns_sign ? (returned > 0) - (returned < 0) : returned;
}

// These run in the widest exponent range, and so raise other flags.
bool runs_widened(const function &f) {
  return f.name.compare(0, 4, "mpc_") == 0 || f.name.compare(0, 8, "mpfr_fmm") == 0 ||
         reference_needs_more_bits(f);
}

bool same_outcome(const function &f, const call &expected_call, const numbers &expected,
                  const call &got_call, const numbers &got) {
  bool same = comparable(f, expected_call.returned) == comparable(f, got_call.returned);
  if (got_call.emin != got_call.emax && !runs_widened(f) && !reference_forgets_flags(f)) {
    same = same && expected_call.flags == got_call.flags;
  }
  for (int k = 0; k < MAX_PARTS; k++) {
    same = same && same_number(expected.at[k], got.at[k]) &&
           expected_call.integers[k / 2] == got_call.integers[k / 2];
  }
  return same;
}

// Rounding toward zero at a higher precision, with the last bit set if that was inexact, and then
// rounding again, is the same as rounding once.
void run_with_more_bits(const function &f, call &c, numbers &values) {
  const int parts = f.signature[0] == 'C' ? 2 : 1;
  const size_t mode = f.signature.size() - 1;
  call wide_call = c;
  numbers wide;
  long bits = 0;
  for (int k = 0; k < MAX_PARTS; k++) {
    mpfr_set_prec(&wide.at[k], mpfr_get_prec(&values.at[k]));
    mpfr_set(&wide.at[k], &values.at[k], MPFR_RNDN);
    bits += mpfr_get_prec(&values.at[k]);
  }
  number *const result = &wide.at[wide_call.source[0] = MAX_PARTS - 2];
  mpfr_set_prec(result, 2 * bits + 200);
  mpfr_set_prec(result + 1, 2 * bits + 200);
  wide_call.integers[mode] = parts == 2 ? MPC_RNDZZ : MPFR_RNDZ;
  f.run(wide_call, wide.at);
  if (!mpfr_regular_p(result) && wide_call.returned != 0 && parts == 1) {
    return f.run(c, values.at);
  }
  int ternaries[2] = {0, 0};
  for (int j = 0; j < parts; j++) {
    const bool inexact = (parts == 2 ? wide_call.returned >> (2 * j) & 3 : wide_call.returned) != 0;
    if (inexact && mpfr_regular_p(result + j)) {
      result[j]._mpfr_d[0] |= mp_limb_t{1} << (-mpfr_get_prec(result) & 63);
    }
    ternaries[j] = mpfr_set(&values.at[c.source[0] + j], result + j,
                            static_cast<mpfr_rnd_t>(c.integers[mode] >> (4 * j) & 15));
  }
  c.returned = parts == 2 ? MPC_INEX(ternaries[0], ternaries[1]) : ternaries[0];
}

}  // namespace

double setting(const char *name, double otherwise) {
  const char *const text = std::getenv(name);
  return text != nullptr ? std::strtod(text, nullptr) : otherwise;
}

numbers::numbers() {
  for (number &x : at) {
    mpfr_init2(&x, 1);
  }
}

numbers::numbers(const call &c, const batch &from) : numbers() {
  for (int k = 0; k < MAX_PARTS; k++) {
    const part &p = c.parts[k];
    if (p.prec == 0) {
      continue;
    }
    mpfr_set_prec(&at[k], p.prec);
    if (p.type == kind::regular) {
      mpfr_set_ui_2exp(&at[k], 1, p.exp - 1, MPFR_RNDN);
      std::copy_n(&from.pool[p.offset], limbs_of(p.prec), at[k]._mpfr_d);
    } else if (p.type == kind::zero) {
      mpfr_set_zero(&at[k], 1);
    } else if (p.type == kind::inf) {
      mpfr_set_inf(&at[k], 1);
    }
    at[k]._mpfr_sign = p.negative ? -1 : 1;
  }
}

numbers::~numbers() {
  for (number &x : at) {
    mpfr_clear(&x);
  }
}

void numbers::save(call &c, batch &to) const {
  for (int k = 0; k < MAX_PARTS; k++) {
    if (c.parts[k].prec == 0) {
      continue;
    }
    const number *const x = &at[k];
    const bool regular = mpfr_regular_p(x) != 0;
    const kind special = mpfr_nan_p(x) ? kind::nan : mpfr_inf_p(x) ? kind::inf : kind::zero;
    c.parts[k] = {static_cast<int>(mpfr_get_prec(x)), regular ? kind::regular : special,
                  mpfr_signbit(x) != 0, regular ? static_cast<int>(mpfr_get_exp(x)) : 0,
                  to.pool.size()};
    for (size_t i = 0; i < limbs_of(c.parts[k].prec); i++) {
      to.pool.push_back(regular ? x->_mpfr_d[i] : 0);
    }
  }
}

bool same_number(const number &a, const number &b) {
  if (mpfr_nan_p(&a) || mpfr_nan_p(&b)) {
    return mpfr_nan_p(&a) && mpfr_nan_p(&b);
  }
  const size_t limbs = mpfr_regular_p(&a) ? limbs_of(static_cast<int>(mpfr_get_prec(&a))) : 0;
  return (limbs == 0 || a._mpfr_prec == b._mpfr_prec) && a._mpfr_sign == b._mpfr_sign &&
         a._mpfr_exp == b._mpfr_exp && std::equal(a._mpfr_d, a._mpfr_d + limbs, b._mpfr_d);
}

void narrow_results(const function &f, call &c, numbers &values, long emin, long emax) {
  const long old_emin = mpfr_get_emin();
  const long old_emax = mpfr_get_emax();
  mpfr_set_emin(emin);
  mpfr_set_emax(emax);
  const int results = static_cast<int>(std::count(f.signature.begin(), f.signature.end(), 'C'));
  const long *const modes = c.integers + f.signature.size() - std::max(results, 1);
  if (f.signature[0] == 'R') {
    c.returned = mpfr_check_range(&values.at[c.source[0]], static_cast<int>(c.returned),
                                  static_cast<mpfr_rnd_t>(modes[0]));
  }
  for (int k = 0; k < results && f.signature.back() == 'm'; k++) {
    const int inex = static_cast<int>(c.returned >> (4 * k) & 15);
    number *const z = &values.at[c.source[k]];
    const int re = mpfr_check_range(z, MPC_INEX_RE(inex), MPC_RND_RE(modes[k]));
    const int im = mpfr_check_range(z + 1, MPC_INEX_IM(inex), MPC_RND_IM(modes[k]));
    c.returned ^= (inex ^ MPC_INEX(re, im)) << (4 * k);
  }
  mpfr_set_emin(old_emin);
  mpfr_set_emax(old_emax);
}

void make_binary128(number *x, int ternary) {
  const long emin = mpfr_get_emin();
  const long emax = mpfr_get_emax();
  mpfr_set_emin(-16493);
  mpfr_set_emax(16384);
  mpfr_subnormalize(x, mpfr_check_range(x, ternary, MPFR_RNDN), MPFR_RNDN);
  mpfr_set_emin(emin);
  mpfr_set_emax(emax);
}

void run_reference(const function &f, call &c, numbers &values) {
  const long emin = mpfr_get_emin();
  const long emax = mpfr_get_emax();
  const long low = c.emin != c.emax ? c.emin : emin;
  const long high = c.emin != c.emax ? c.emax : emax;
  const bool widened = runs_widened(f);
  mpfr_set_emin(widened ? mpfr_get_emin_min() : low);
  mpfr_set_emax(widened ? mpfr_get_emax_max() : high);
  mpfr_clear_flags();
  // RNDF may give either neighbour; this library gives the nearest.
  call nearest = c;
  for (size_t k = 0; k < f.signature.size(); k++) {
    if (f.signature[k] == 'n' && c.integers[k] == MPFR_RNDF) {
      nearest.integers[k] = MPFR_RNDN;
    }
  }
  reference_needs_more_bits(f) ? run_with_more_bits(f, nearest, values) : f.run(nearest, values.at);
  c.flags = mpfr_flags_save();
  if (widened) {
    narrow_results(f, nearest, values, low, high);
  }
  mpfr_set_emin(emin);
  mpfr_set_emax(emax);
  c.returned = nearest.returned;
  const int parts = f.signature[0] == 'C' ? 2 : f.signature[0] == 'R' ? 1 : 0;
  for (int j = 0; j < parts && c.binary128; j++) {
    make_binary128(&values.at[c.source[0] + j],
                   static_cast<int>(parts == 1 ? c.returned : MPC_INEX_RE(c.returned >> (2 * j))));
  }
  c.returned = parts != 0 && c.by_value ? 0 : c.returned;
  for (size_t k = 0; k < f.signature.size(); k++) {
    // When rounding carries out of remquo's 63 quotient bits, MPFR keeps the carry.
    const long written = nearest.integers[k] == LONG_MIN ? 0 : nearest.integers[k];
    c.integers[k] = f.signature[k] == 'p' ? written : c.integers[k];
  }
}

void print_difference(const function &f, const call &c, const numbers &operands,
                      const numbers &expected, int64_t expected_return, const numbers &got,
                      const call &got_call) {
  static std::map<std::string, int> printed;
  if (printed[f.name]++ >= setting("MPC_CUDA_TEST_PRINT", 3)) {
    return;
  }
  const auto print = [](const char *label, const number *x, bool complex) {
    mpfr_printf("  %-9s %Ra (%ld)", label, x, mpfr_get_prec(x));
    mpfr_printf(complex ? ", %Ra (%ld)\n" : "\n", x + complex, mpfr_get_prec(x + complex));
  };
  std::printf("%s differs: returned %lld, expected %lld\n", f.name.c_str(),
              static_cast<long long>(got_call.returned), static_cast<long long>(expected_return));
  std::printf("  flags %u, expected %u, in the range %d to %d\n", got_call.flags, c.flags, c.emin,
              c.emax);
  for (size_t k = 0; k < f.signature.size(); k++) {
    const char type = f.signature[k];
    if (type == 'R' || type == 'C') {
      print("got", &got.at[c.source[k]], type == 'C');
      print("expected", &expected.at[c.source[k]], type == 'C');
    } else if (type == 'r' || type == 'c') {
      print(c.source[k] == static_cast<int>(2 * k) ? "operand" : "aliased",
            &operands.at[c.source[k]], type == 'c');
    } else if (type == 'd' || type == 'f') {
      std::printf("  operand   %a\n", c.doubles[k]);
    } else {
      std::printf("  %c         %ld\n", type, c.integers[k]);
    }
  }
}

long compare_cases(const function &f, subject run, const batch &cases) {
  batch results = cases;
  run(results);
  long differences = 0;
  for (size_t i = 0; i < cases.calls.size(); i++) {
    call c = cases.calls[i];
    numbers expected(c, cases);
    if (reference_is_faulty(f, c, expected)) {
      continue;
    }
    run_reference(f, c, expected);
    const numbers got(results.calls[i], results);
    if (!same_outcome(f, c, expected, results.calls[i], got)) {
      differences++;
      print_difference(f, c, numbers(c, cases), expected, c.returned, got, results.calls[i]);
    }
  }
  if (differences != 0) {
    std::printf("%s: %ld cases differ\n", f.name.c_str(), differences);
  }
  return differences;
}

long compare(const std::vector<function> &functions, subject run, plan what) {
  const char *const only = std::getenv("MPC_CUDA_TEST_ONLY");
  what.cases = static_cast<int>(what.cases * setting("MPC_CUDA_TEST_SCALE", 1));
  long differences = 0;
  size_t total = 0;
  for (size_t index = 0; index < functions.size(); index++) {
    if (only == nullptr || functions[index].name == only) {
      batch cases;
      generate(functions, static_cast<int>(index), what, cases);
      differences += compare_cases(functions[index], run, cases);
      total += cases.calls.size();
    }
  }
  std::printf("%zu cases, %ld differ\n", total, differences);
  return differences;
}

}  // namespace harness
