// Sums and means are exact, then rounded once; fused steps round as separate ones do.
#include <random>

#include "holder.h"

namespace {

using namespace arrays;

void expect_same(const char *what, int trial, mpfr_srcptr got, mpfr_srcptr expected) {
  if (!harness::same_number(*got, *expected) && failures++ < 30) {
    mpfr_printf("%s, trial %d: %Ra, not %Ra\n", what, trial, got, expected);
  }
}

// Terms over `spread` binades. In most trials the second half cancels the first, but for a few
// terms, which leave a tie, a tie and a speck, or something special.
void fill(column &terms, std::mt19937_64 &dice, long spread) {
  const size_t count = terms.at.size();
  const bool cancels = dice() % 4 != 0;
  for (size_t i = 0; i < count; i++) {
    mpfr_ptr x = &terms.at[i];
    mpfr_set_si(x, static_cast<long>(dice()), MPFR_RNDN);
    mpfr_div_ui(x, x, dice() | 1, MPFR_RNDN);
    mpfr_mul_2si(x, x, static_cast<long>(dice() % spread) - spread / 2, MPFR_RNDN);
    if (cancels && i >= (count + 1) / 2) {
      mpfr_neg(x, &terms.at[count - 1 - i], MPFR_RNDN);
    }
  }
  if (cancels && count >= 4 && dice() % 4 != 0) {
    const long prec = mpfr_get_prec(terms.at.data());
    mpfr_set_si(terms.at.data(), 1, MPFR_RNDN);
    mpfr_set_si_2exp(&terms.at[count - 1], 1, -prec, MPFR_RNDN);
    mpfr_set_si_2exp(&terms.at[1], static_cast<long>(dice() % 3) - 1, -spread, MPFR_RNDN);
    mpfr_set_d(&terms.at[count - 2],
               dice() % 8 != 0   ? 0
               : dice() % 2 != 0 ? INFINITY
                                 : NAN,
               MPFR_RNDN);
  }
}

void check_sums(int trial) {
  const int precisions[] = {256, 53, 100, 2500};
  const long lengths[] = {1, 2, 6, 17, 1000, 4098};
  const long spreads[] = {1, 40, 900, 100000000};
  std::mt19937_64 dice(trial);
  const int prec = precisions[trial % 4];
  const auto rnd = static_cast<mpfr_rnd_t>(trial / 4 % 5);
  const long length = lengths[dice() % 6];
  const long spread = spreads[dice() % (prec == 53 ? 3 : 4)];
  column terms(length, prec);
  fill(terms, dice, spread);
  std::vector<mpfr_ptr> pointers;
  pointers.reserve(terms.at.size());
  for (harness::number &x : terms.at) {
    pointers.push_back(&x);
  }
  const holder a = terms.to_array(prec == 53 ? cu_dtype_of(CU_TYPE_FLOAT64) : cu_dtype_real(prec));
  column got(1, prec);
  column expected(1, prec);
  const auto reduce = [&](cu_reduction reduction) {
    got.read(make(cu_array_reduce, reduction, a.get(), cu_axes{-1, {}},
                  static_cast<cu_mpfr_rnd_t>(rnd)));
    return got.at.data();
  };
  mpfr_sum(expected.at.data(), pointers.data(), length, rnd);
  expect_same("sum", trial, reduce(CU_REDUCE_SUM), expected.at.data());
  if (spread < 1000) {
    column exact(1, 2 * prec + 2000);
    mpfr_sum(exact.at.data(), pointers.data(), length, rnd);
    mpfr_div_si(expected.at.data(), exact.at.data(), length, rnd);
    expect_same("mean", trial, reduce(CU_REDUCE_MEAN), expected.at.data());
  }
}

// exp(a b + c) / a, where each step has its own mode and c its own precision.
void check_fusion(int prec) {
  const cu_shape shape = {1, {50}};
  const holder a = make(cu_array_normal, cu_dtype_real(prec), shape, 1);
  const holder b = make(cu_array_uniform, cu_dtype_real(prec), shape, 2);
  const holder c = make(cu_array_normal, cu_dtype_real(40), shape, 3);
  const cu_array *const inputs[] = {a.get(), b.get(), c.get()};
  const cu_step steps[] = {{CU_OP_mul, {0, 1}, CU_MPFR_RNDU, {}},
                           {CU_OP_add, {3, 2}, CU_MPFR_RNDN, {}},
                           {CU_OP_exp, {4}, CU_MPFR_RNDZ, {}},
                           {CU_OP_div, {5, 0}, CU_MPFR_RNDD, {}}};
  column x(50, prec), y(50, prec), z(50, 40), got(50, prec);
  x.read(a);
  y.read(b);
  z.read(c);
  got.read(make(cu_array_evaluate, inputs, 3, steps, 4));
  for (int i = 0; i < 50; i++) {
    mpfr_ptr r = &y.at[i];
    mpfr_mul(r, &x.at[i], r, MPFR_RNDU);
    mpfr_add(r, r, &z.at[i], MPFR_RNDN);
    mpfr_exp(r, r, MPFR_RNDZ);
    mpfr_div(r, r, &x.at[i], MPFR_RNDD);
    expect_same("fusion", prec, &got.at[i], r);
  }
}

}  // namespace

// The argument is the number of hundreds of sums.
int main(int argc, char **argv) {
  const int precisions[] = {5000, 64, 333, 1024};
  on_all_cores(4 + 100 * (argc > 1 ? std::stoi(argv[1]) : 6),
               [&](int i) { i < 4 ? check_fusion(precisions[i]) : check_sums(i); });
  return failures != 0 ? 1 : 0;
}
