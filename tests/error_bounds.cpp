// Every approximation's ball must hold the value that MPFR or MPC finds at a higher precision, and
// must be tight enough to be of use. Correct rounding alone would seldom show a bound that is
// wrong.
#include <functional>

#include "harness/expect.h"
#include "harness/oracle.h"
#include "mpc_cuda/cu_interop.h"

using namespace harness;

namespace {

using approximation = void (*)(cu_ball *, cu_arguments, cu_context);

struct tally {
  int failures = 0, checked = 0, tight = 0;
};

void check_ball(cu_ball ball, const number *value, tally &count) {
  int &failures = count.failures;
  // Beyond the exponent range, a ball only stands for "too large" or "too small".
  if (ball.error == CU_UNKNOWN || !cu_real_is_regular(ball.mid) ||
      std::llabs(ball.mid.exp) > 1 << 29) {
    return;
  }
  numbers t;
  CU_MPFR_DECL_INIT(copy, 32768);
  cu_looped_set(copy, ball.mid, CU_MPFR_RNDN);
  mpfr_set_prec(&t.at[0], static_cast<long>(ball.mid.size) * CU_LIMB_BITS);
  mpfr_set_prec(&t.at[1], 64);
  cu_mpfr_get_mpfr(&t.at[0], copy, MPFR_RNDN);
  mpfr_sub(&t.at[1], value, &t.at[0], MPFR_RNDA);
  mpfr_div(&t.at[1], &t.at[1], &t.at[0], MPFR_RNDA);
  mpfr_pow_ui(&t.at[1], &t.at[1], CU_BIT, MPFR_RNDA);
  EXPECT(mpfr_number_p(&t.at[1]) && mpfr_cmp_ui_2exp(&t.at[1], 1, ball.error) <= 0);
  count.checked++;
  count.tight += ball.error <= CU_BIT * (28 - ball.mid.size * CU_LIMB_BITS) ? 1 : 0;
}

// The driver keeps poles and undefined values from the approximation.
bool is_finite_there(const function &f, call c, const batch &cases) {
  numbers values(c, cases);
  run_reference(f, c, values);
  return mpfr_regular_p(values.at) != 0;
}

int check_function(const function &f, approximation approximate, int variant, cu_u64 period) {
  const bool complex = f.signature[0] == 'C';
  const bool binary = f.signature.size() == 4;
  batch cases;
  const bool special = f.operands == domain::hundreds;
  generate({f}, 0, {special ? 130 : 400, 0, special ? 300 : 1300}, cases);
  // Beyond the tables.
  if (!special && !complex) {
    generate({f}, 0, {15, 0, 5000}, cases);
  } else if (f.name == "lngamma" || f.name == "digamma" || f.name == "zeta") {
    generate({f}, 0, {16, 0, 2900}, cases);
    generate({f}, 0, {3, 2130}, cases);
    generate({f}, 0, {3, 2500}, cases);
  }
  tally count;
  std::vector<cu_limb_pair> memory(65536);
  for (size_t i = 0; i < cases.calls.size(); i++) {
    call c = cases.calls[i];
    numbers values(c, cases);
    const number *const first = &values.at[c.source[1]];
    const number *const second = binary ? &values.at[c.source[2]] : first;
    const number *const parts[4] = {first, complex ? first + 1 : second, second,
                                    second + (complex ? 1 : 0)};
    cu_scalar storage[4];
    cu_real x[4];
    const bool apart = c.source[0] == 0 && c.source[1] == 2 && (!binary || c.source[2] == 4);
    for (int k = 0; k < 4; k++) {
      x[k] = cu_system_view(&storage[k], parts[k]);
    }
    if (!apart || !cu_arguments_are_plain(x[0], x[1], x[2], x[3], variant) ||
        (special && !is_finite_there(f, c, cases))) {
      continue;
    }
    const int size = CU_WORKING_LIMBS(c.parts[0].prec);
    const cu_form form = i % 2 == 0 && !special && size <= CU_TABLE_LIMBS ? CU_UNROLLED : CU_LOOPED;
    auto *const limbs = reinterpret_cast<cu_limb *>(memory.data());
    int wanted = 0;
    cu_context context = {{limbs, limbs + 65536, form, false}, size, limbs + 65536, &wanted};
    cu_ball balls[2] = {cu_ball_new(&context), cu_ball_new(&context)};
    approximate(balls,
                cu_arguments_of(x[0], complex || binary ? x[1] : cu_real_one(false), x[2], x[3],
                                variant, period),
                context);

    mpfr_set_prec(&values.at[0], 2L * size * CU_LIMB_BITS + (special ? 200 : 1400));
    mpfr_set_prec(&values.at[1], 2L * size * CU_LIMB_BITS + (special ? 200 : 1400));
    run_reference(f, c, values);
    for (int part = 0; part < (complex ? 2 : 1); part++) {
      check_ball(balls[part], &values.at[part ^ ((variant & CU_SWAP_RESULT) != 0 ? 1 : 0)], count);
    }
  }
  int &failures = count.failures;
  EXPECT(count.checked >= (special ? 10 : 20) &&
         10 * count.tight >= (special ? 6 : 8) * count.checked);
  if (failures != 0) {
    std::printf("%s: %d balls, %d tight\n", f.name.c_str(), count.checked, count.tight);
  }
  return failures;
}

int check_constants_beyond_table() {
  const int size = CU_CONSTANT_LIMBS + 3;
  static cu_limb limbs[CU_FUNCTION_SCRATCH(cu_constant_units + CU_EXTRA_UNITS, size)];
  tally count;
  for (const cu_constant which : {CU_PI, CU_LOG2, CU_LOG10}) {
    int wanted = 0;
    cu_context context = {cu_work_looped(limbs), size, std::end(limbs), &wanted};
    numbers t;
    mpfr_set_prec(t.at, 2L * size * CU_LIMB_BITS);
    which == CU_PI ? mpfr_const_pi(t.at, MPFR_RNDN)
                   : mpfr_log_ui(t.at, which == CU_LOG2 ? 2 : 10, MPFR_RNDN);
    check_ball(cu_ball_constant(which, &context), t.at, count);
  }
  int &failures = count.failures;
  EXPECT(count.tight == 3);
  return failures;
}

}  // namespace

#define CHECK(name, family, variant, period)                                                     \
  failures += check_function(describe<name>(#name, name, domain::bounded), family##_approximate, \
                             variant, period);
#define CHECK_SPECIAL(name, family, variant, order)                                       \
  failures += check_function(describe<mpfr_##name>(#name, mpfr_##name, domain::hundreds), \
                             family##_approximate, variant, order);
#define CHECK_REAL(name, ...) CHECK(mpfr_##name, __VA_ARGS__)

int main() {
  int failures = check_constants_beyond_table();
  CU_UNARY_FUNCTIONS(CHECK_REAL)
  CU_BINARY_FUNCTIONS(CHECK_REAL)
  CU_SPECIAL_UNARY_FUNCTIONS(CHECK_SPECIAL)
  CU_SPECIAL_BINARY_FUNCTIONS(CHECK_SPECIAL)
  CHECK(mpc_sqrt, cu_complex_sqrt, 0, 0)
  CHECK(mpc_exp, cu_complex_exp, CU_BASE_E | CU_ATTEMPTS_IMAGINARY, 0)
  CHECK(mpc_tan, cu_complex_trig, CU_TAN | CU_MIRRORED, 0)
  CHECK(mpc_cos, cu_complex_trig, CU_COMPLEX_COS, 0)
  CHECK(mpc_acos, cu_complex_arc, CU_COS, 0)
  CHECK(mpc_pow, cu_complex_power, 0, 0)
  return failures != 0 ? 1 : 0;
}
