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

}  // namespace

bool reference_is_faulty(const function &f, const call &c, const numbers &values) {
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
