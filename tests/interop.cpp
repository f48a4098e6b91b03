// cu_interop.h against mpfr_set, on the harness's operands.
#include "harness/expect.h"
#include "harness/oracle.h"
#include "mpc_cuda/cu_interop.h"

using namespace harness;

int main() {
  int failures = 0;
  batch cases;
  generate({describe<mpc_set>("mpc_set", mpc_set)}, 0, {5000}, cases);
  for (call c : cases.calls) {
    numbers expected(c, cases);
    numbers got(c, cases);
    const numbers original(c, cases);
    const auto *const z = reinterpret_cast<mpc_srcptr>(&original.at[2]);
    auto *const result = reinterpret_cast<mpc_ptr>(got.at);
    const auto rnd = static_cast<mpc_rnd_t>(c.integers[2]);
    const int ternary = mpc_set(reinterpret_cast<mpc_ptr>(expected.at), z, rnd);
    const auto agrees = [&] {
      return same_number(got.at[0], expected.at[0]) && same_number(got.at[1], expected.at[1]);
    };

    cu_mpc_t exact;
    cu_mpc_t rounded;
    cu_mpc_init3(exact, c.parts[2].prec, c.parts[3].prec);
    cu_mpc_init3(rounded, c.parts[0].prec, c.parts[1].prec);
    EXPECT(cu_mpc_set_mpc(exact, z, rnd) == 0);
    EXPECT(cu_mpc_get_mpc(result, exact, rnd) == ternary && agrees());
    mpc_set_nan(result);
    EXPECT(cu_mpc_set_mpc(rounded, z, rnd) == ternary);
    EXPECT(cu_mpc_get_mpc(result, rounded, rnd) == 0 && agrees());
    mpc_set_nan(result);
    EXPECT(cu_to_mpc(result, cu_fp::cu_from_mpc<4100>(z), rnd) == ternary && agrees());
    mpz_t integer;
    mpz_t back;
    cu_mpz_t own;
    cu_mpz_t converted;
    mpz_inits(integer, back, NULL);
    cu_mpz_inits(own, converted, NULL);
    mpfr_get_z_2exp(integer, mpc_realref(z));
    cu_mpfr_get_z_2exp(own, exact->re);
    cu_mpz_set_mpz(converted, integer);
    cu_mpz_get_mpz(back, own);
    EXPECT(cu_mpz_cmp(own, converted) == 0 && mpz_cmp(integer, back) == 0);
    mpz_clears(integer, back, NULL);
    cu_mpz_clears(own, converted, NULL);
    cu_mpc_clear(exact);
    cu_mpc_clear(rounded);
  }
  return failures != 0 ? 1 : 0;
}
