// Every operation on arrays that MPFR or MPC has, against them, in every floating-point type.
#include <mutex>

#include "../harness/cube_root.h"
#include "holder.h"

namespace {

using namespace arrays;
using harness::domain;

struct row {
  cu_operation operation;
  harness::function reference;
};

#define ROW(operation, name, operands) \
  {CU_OP_##operation, harness::describe<name>(#name, name, domain::operands)},
#define REAL(name) ROW(name, mpfr_##name, any)
#define FUNCTION(name, ...) ROW(name, mpfr_##name, moderate)
#define SPECIAL(name, ...) ROW(name, mpfr_##name, hundreds)
#define COMPLEX(name, ...) ROW(name, mpc_##name, bounded)

// clang-format off
const std::vector<row> rows = {
    ROW(copy, mpfr_set, any) REAL(neg) REAL(abs) REAL(add) REAL(sub) REAL(mul) REAL(div) REAL(sqr)
    REAL(sqrt) REAL(fma) REAL(fms) REAL(fmma) REAL(fmms) REAL(dim) REAL(copysign) REAL(frac)
    ROW(fmin, mpfr_min, any) ROW(fmax, mpfr_max, any) ROW(ceil, mpfr_rint_ceil, any)
    ROW(floor, mpfr_rint_floor, any) ROW(trunc, mpfr_rint_trunc, any) ROW(round, mpfr_rint_round, any)
    ROW(roundeven, mpfr_rint_roundeven, any) ROW(ldexp, mpfr_mul_2si, any)
    FUNCTION(fmod, ) FUNCTION(remainder, ) FUNCTION(rootn_si, ) FUNCTION(atan2u, )
    ROW(compound, mpfr_compound_si, moderate) ROW(add, mpfr_add_si, any) ROW(div, mpfr_ui_div, any)
    ROW(pow, mpfr_pow_si, moderate) ROW(pi, mpfr_const_pi, any) ROW(ln2, mpfr_const_log2, any)
    CU_UNARY_FUNCTIONS(FUNCTION) CU_BINARY_FUNCTIONS(FUNCTION) CU_COUNTED_FUNCTIONS(FUNCTION)
    CU_SPECIAL_UNARY_FUNCTIONS(SPECIAL) CU_SPECIAL_BINARY_FUNCTIONS(SPECIAL)
    ROW(euler, mpfr_const_euler, any) ROW(catalan, mpfr_const_catalan, any)
    ROW(fac_ui, mpfr_fac_ui, moderate) COMPLEX(agm, ) COMPLEX(eta_fund, )
    ROW(copy, mpc_set, any) ROW(copy, mpc_set_fr, any) ROW(complex, mpc_set_fr_fr, any)
    COMPLEX(neg, ) COMPLEX(conj, ) COMPLEX(proj, ) COMPLEX(add, ) COMPLEX(sub, ) COMPLEX(mul, )
    COMPLEX(div, ) COMPLEX(sqr, ) COMPLEX(fma, ) COMPLEX(abs, ) COMPLEX(arg, ) COMPLEX(norm, )
    COMPLEX(pow, ) COMPLEX(exp2, ) COMPLEX(exp10, ) ROW(add, mpc_add_fr, bounded)
    ROW(sub, mpc_fr_sub, bounded) ROW(mul, mpc_mul_fr, bounded) ROW(div, mpc_div_fr, bounded)
    ROW(div, mpc_fr_div, bounded) CU_COMPLEX_FUNCTIONS(COMPLEX)};
// clang-format on

struct format {
  cu_type_kind kind;
  int prec, emax;  // no emax for real(p)
};

const format formats[] = {{CU_TYPE_REAL, 256, 0},         {CU_TYPE_FLOAT64, 53, 1024},
                          {CU_TYPE_REAL, 70, 0},          {CU_TYPE_FLOAT32, 24, 128},
                          {CU_TYPE_FLOAT128, 113, 16384}, {CU_TYPE_REAL, 2100, 0},
                          {CU_TYPE_REAL, 700, 0}};

// The harness remembers what it has said.
std::mutex harness_lock;

int parts_of(char letter) { return letter == 'c' || letter == 'C' ? 2 : 1; }

cu_dtype type_of(format f, char letter) {
  return {static_cast<cu_type_kind>(f.kind + 4 * (parts_of(letter) - 1)), f.prec};
}

void subnormalize(const harness::function &f, harness::call &c, harness::numbers &values, format to,
                  mpfr_rnd_t rnd) {
  const mpfr_exp_t emin = mpfr_get_emin();
  const bool complex = f.signature[0] == 'C';
  harness::narrow_results(f, c, values, 4 - to.emax - to.prec, to.emax);
  const int both = static_cast<int>(c.returned);
  mpfr_set_emin(4 - to.emax - to.prec);
  mpfr_subnormalize(values.at, complex ? MPC_INEX_RE(both) : both, rnd);
  if (complex) {
    mpfr_subnormalize(values.at + 1, MPC_INEX_IM(both), rnd);
  }
  mpfr_set_emin(emin);
}

// Makes argument k of the calls an array, and gives the calls the values that the array holds.
holder operand(harness::batch &cases, char letter, int k, format f) {
  const size_t count = cases.calls.size();
  if (letter == 'l' || letter == 'u') {
    std::vector<long> integers;
    integers.reserve(count);
    for (const harness::call &c : cases.calls) {
      integers.push_back(c.integers[k]);
    }
    return make(cu_array_from_host, cu_dtype_of(letter == 'l' ? CU_TYPE_INT64 : CU_TYPE_UINT64),
                cu_shape{1, {static_cast<cu_i64>(count)}}, integers.data());
  }
  const size_t parts = parts_of(letter);
  column numbers(count * parts, f.prec);
  for (size_t i = 0; i < count * parts; i++) {
    const harness::numbers given(cases.calls[i / parts], cases);
    mpfr_set(&numbers.at[i], &given.at[cases.calls[i / parts].source[k] + i % parts], MPFR_RNDN);
  }
  holder a = numbers.to_array(type_of(f, letter));
  numbers.read(a);
  for (size_t i = 0; i < count * parts && f.emax != 0; i++) {
    harness::call &c = cases.calls[i / parts];
    harness::numbers held(c, cases);
    mpfr_set(&held.at[c.source[k] + i % parts], &numbers.at[i], MPFR_RNDN);
    held.save(c, cases);
  }
  return a;
}

void check(const row &r, format f, mpfr_rnd_t rnd, int count, bool in_place = false) {
  const std::string &signature = r.reference.signature;
  const int mode = static_cast<int>(signature.size()) - 1;
  const int parts = parts_of(signature[0]);
  harness::batch cases;
  {
    const std::lock_guard<std::mutex> guard(harness_lock);
    harness::generate({r.reference}, 0, {count, f.prec}, cases);
  }
  std::vector<holder> operands;
  std::vector<const cu_array *> inputs;
  for (int k = 1; k < mode; k++) {
    operands.push_back(operand(cases, signature[k], k, f));
    inputs.push_back(operands.back().get());
  }
  const cu_step step = {r.operation, {0, 1, 2, 3}, static_cast<cu_mpfr_rnd_t>(rnd), {}};
  const holder result = make(cu_array_zeros, type_of(f, signature[0]),
                             cu_shape{1, {static_cast<cu_i64>(cases.calls.size())}});
  column got(cases.calls.size() * parts, f.prec);
  const holder &output = in_place ? operands[0] : result;
  require(cu_array_evaluate_into(output.get(), inputs.data(), mode - 1, &step, 1));
  got.read(output);

  const std::lock_guard<std::mutex> guard(harness_lock);
  for (size_t i = 0; i < cases.calls.size(); i++) {
    harness::call &c = cases.calls[i];
    harness::numbers values(c, cases);
    c.integers[mode] = parts == 2 ? MPC_RND(rnd, rnd) : rnd;
    if (harness::reference_is_faulty(r.reference, c, values)) {
      continue;
    }
    harness::run_reference(r.reference, c, values);
    if (f.emax != 0) {
      subnormalize(r.reference, c, values, f, rnd);
    }
    for (int j = 0; j < parts; j++) {
      if (!harness::same_number(values.at[j], got.at[i * parts + j]) && failures++ < 30) {
        mpfr_printf("%s, %d bits, mode %d, first operand %Ra: part %d is %Ra, not %Ra\n",
                    r.reference.name.c_str(), f.prec, rnd, values.at + 2, j, &got.at[i * parts + j],
                    values.at + j);
      }
    }
  }
}

// On the GPU, teams of threads do these.
void check_long_numbers(int seed) {
  const std::vector<row> teamed = {ROW(copy, mpfr_set, any) REAL(neg) REAL(abs) REAL(frac) REAL(
      add) REAL(sub) REAL(mul) REAL(sqr) ROW(sub, mpfr_ui_sub, any) ROW(mul, mpfr_mul_ui, any)};
  const std::vector<int> precisions = {2049, 4096, 5000, 16384, 65536};
  on_all_cores(static_cast<int>(teamed.size() * precisions.size()), [&](int i) {
    const int prec = precisions[i / teamed.size()];
    const row &r = teamed[i % teamed.size()];
    const auto rnd = static_cast<mpfr_rnd_t>((seed + i) % 5);
    check(r, {CU_TYPE_REAL, prec, 0}, rnd, 1000000 / prec);
    const bool sum = r.reference.name == "mpfr_add" || r.reference.name == "mpfr_sub";
    if (sum && cu_array_gpu_of(nullptr) >= 0) {
      // Enough for the sums to be streamed.
      check(r, {CU_TYPE_REAL, prec, 0}, rnd, 2100);
      check(r, {CU_TYPE_REAL, prec, 0}, rnd, prec <= 4096 ? 9000 : 1, true);
    }
  });
}

}  // namespace

// Each operation, type and mode is a kernel to compile, so the GPU takes each operation in as many
// types as the argument says.
int main(int argc, char **argv) {
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));
  const int all = static_cast<int>(std::size(formats));
  const int types = argc > 1 ? std::stoi(argv[1]) : all;
  const int seed = static_cast<int>(harness::setting("MPC_CUDA_TEST_SEED", 0));
  on_all_cores(static_cast<int>(rows.size()) * types, [&](int i) {
    const int round = seed + i % types;
    const format f = formats[(i / types + round) % all];
    check(rows[i / types], f, static_cast<mpfr_rnd_t>(round % 5), f.prec > 300 ? 12 : 100);
  });
  check_long_numbers(seed);
  return failures != 0 ? 1 : 0;
}
