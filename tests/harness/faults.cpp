// Cases on which the reference itself is wrong or does not return.
#include <algorithm>
#include <set>

#include "oracle.h"

namespace harness {

namespace {

bool skip(const char *fault) {
  static std::set<std::string> named;
  if (named.insert(fault).second) {
    std::printf("skipped, as the reference is faulty there: %s\n", fault);
  }
  return true;
}

bool cancels_rounding_down(const call &c, const numbers &values) {
  const number *const r = &values.at[c.source[0]];
  const number *const a = &values.at[c.source[1]];
  const number *const b = &values.at[c.source[2]];
  if (std::max(mpfr_get_prec(r), mpfr_get_prec(r + 1)) <= 1400 || !mpfr_regular_p(a) ||
      !mpfr_regular_p(a + 1) || !mpfr_regular_p(b) || !mpfr_regular_p(b + 1)) {
    return false;
  }
  numbers t;
  const bool re = mpfr_fmms(t.at, a, b, a + 1, b + 1, MPFR_RNDN) == 0 && mpfr_zero_p(t.at);
  const bool im = mpfr_fmma(t.at, a, b + 1, a + 1, b, MPFR_RNDN) == 0 && mpfr_zero_p(t.at);
  return (re && MPC_RND_RE(c.integers[3]) == MPFR_RNDD) ||
         (im && MPC_RND_IM(c.integers[3]) == MPFR_RNDD);
}

bool has_infinite_exponent(const function &f, const call &c, const numbers &values) {
  const number *const w = &values.at[c.source[2]];
  return f.signature[2] == 'd' ? std::isinf(c.doubles[2])
                               : mpfr_inf_p(w) || (f.signature[2] == 'c' && mpfr_inf_p(w + 1));
}

}  // namespace

bool reference_needs_more_bits(const function &f) {
  return f.name == "mpfr_compound_si" || f.name == "mpfr_rootn_si" || f.name == "mpfr_ui_pow_ui" ||
         f.name.compare(0, 8, "mpc_atan") == 0 || f.name.compare(0, 7, "mpc_log") == 0;
}

bool reference_forgets_flags(const function &f) {
  return f.name == "mpfr_fmod_ui" || f.name == "mpfr_reldiff" || f.name == "mpfr_mul_2ui";
}

bool reference_is_faulty(const function &f, const call &c, const numbers &values) {
  const bool old_mpfr = std::string(mpfr_get_version()) < "4.2.2";
  const bool old_mpc = std::string(mpc_get_version()) < "1.4";
  if (f.name == "mpc_set_fr_fr" && c.source[2] == c.source[0]) {
    return skip("mpc_set_fr_fr(z, x, real part of z) overwrites its operand");
  }
  if (f.name == "mpc_fr_div" && c.source[1] / 2 == c.source[0] / 2) {
    return skip("mpc_fr_div(z, a part of z, b) overwrites its operand");
  }
  if (f.name == "mpc_mul" && cancels_rounding_down(c, values)) {
    return skip("above 1400 bits, mpc_mul rounds an exact cancellation down to +0, not -0");
  }
  const number *const x = &values.at[c.source[1]];
  if (f.name == "mpc_pow_fr" && c.source[2] / 2 == c.source[0] / 2 &&
      (mpfr_zero_p(x) || mpfr_zero_p(x + 1))) {
    return skip("mpc_pow_fr(z, b, a part of z) overwrites its operand before it signs a zero");
  }
  if (f.name.compare(0, 7, "mpc_exp") == 0 && mpfr_cmp_d(x, -0x1p60) < 0 && mpfr_number_p(x)) {
    return skip("below -2^60, mpc_exp gives zero in every rounding mode");
  }
  if (f.name == "mpc_eta_fund" &&
      !(mpfr_number_p(x) && mpfr_number_p(x + 1) && std::abs(mpfr_get_d(x, MPFR_RNDA)) <= 0.625 &&
        mpfr_cmp_d(x + 1, 0.5) >= 0)) {
    return skip("mpc_eta_fund stops the program outside its domain");
  }
  if (f.name == "mpfr_eint" && mpfr_number_p(x) && mpfr_cmp_d(x, -7e8) < 0) {
    return skip("mpfr_eint rounds an underflow away from zero");
  }
  const number *const y = &values.at[c.source[2]];
  if (f.name == "mpfr_beta" && (mpfr_inf_p(x) || mpfr_inf_p(y)) && mpfr_sgn(x) * mpfr_sgn(y) < 0 &&
      mpfr_regular_p(mpfr_sgn(x) < 0 ? x : y) && !mpfr_integer_p(mpfr_sgn(x) < 0 ? x : y)) {
    return skip("mpfr_beta(infinity, b < 0) has the opposite sign to gamma(b)");
  }
  if (f.name == "mpfr_beta" && (mpfr_inf_p(x) || mpfr_inf_p(y)) &&
      (c.source[1] == 0 || c.source[2] == 0)) {
    return skip("mpfr_beta(n, -infinity) overwrites n before it reads its parity");
  }
  const auto negative_on_axis = [&](int part) {
    return mpfr_zero_p(x + 1 - part) && mpfr_zero_p(y + 1 - part) && mpfr_signbit(x + part) &&
           mpfr_signbit(y + part);
  };
  if (f.name == "mpc_agm" && (negative_on_axis(0) || negative_on_axis(1))) {
    return skip("mpc_agm of two numbers on one negative axis is NaN");
  }
  if (f.name == "mpc_agm" && mpfr_regular_p(x) && mpfr_regular_p(x + 1) && mpfr_cmpabs(x, y) == 0 &&
      mpfr_cmpabs(x + 1, y + 1) == 0 && mpfr_equal_p(x, y) != mpfr_equal_p(x + 1, y + 1)) {
    return skip("mpc_agm does not return where a part is zero by symmetry");
  }
  if (f.name == "mpfr_eq" && c.integers[2] == 0) {
    return skip("mpfr_eq compares bits when it is asked for none");
  }
  if (f.name == "mpfr_atan2u" && c.integers[3] == 0 && mpfr_signbit(&values.at[c.source[2]])) {
    return skip("mpfr_atan2u(y, x < 0, u = 0) gives 1, not 0");
  }
  if (f.name.compare(0, 7, "mpc_pow") == 0 && has_infinite_exponent(f, c, values) &&
      mpfr_regular_p(x) && mpfr_regular_p(x + 1)) {
    return skip("mpc_pow(z, infinity) can put z on the wrong side of the unit circle");
  }
  if (old_mpfr && f.name == "mpfr_compound_si") {
    return skip("MPFR before 4.2.2 can hang in mpfr_compound_si");
  }
  if (old_mpfr && f.name == "mpfr_ui_pow_ui" &&
      static_cast<unsigned long>(c.integers[2]) > 1UL << 24) {
    return skip("MPFR before 4.2.2 hangs when mpfr_ui_pow_ui overflows");
  }
  if (old_mpc && f.name.compare(0, 7, "mpc_pow") == 0 &&
      (mpfr_zero_p(x) || mpfr_zero_p(x + 1) || mpfr_cmpabs(x, x + 1) == 0)) {
    return skip("MPC before 1.4 gives other signs to the zeros of powers on an axis or a diagonal");
  }
  if (old_mpc && (f.name == "mpc_exp2" || f.name == "mpc_exp10" || f.name == "mpc_log2")) {
    return skip("MPC before 1.4 has no exp2, exp10 and log2");
  }
  if (old_mpc && (f.name == "mpc_fr_div" || f.name == "mpc_ui_div")) {
    const number *const b = &values.at[c.source[2]];
    const bool zero =
        f.name == "mpc_ui_div" ? c.integers[1] == 0 : mpfr_zero_p(&values.at[c.source[1]]);
    if (zero || !mpfr_regular_p(b) || !mpfr_regular_p(b + 1)) {
      return skip("MPC before 1.4 gives other signs to the zeros of real / complex");
    }
  }
  return false;
}

}  // namespace harness

// mpc_fr_div loses memory. Only GMP allocates through its own functions, so this hides no other
// leak.
extern "C" const char *__lsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
  return "leak:__gmp_default_";
}
