// Sums and products by a team of threads, against MPFR. The GPU's teams are tested through the
// arrays.
#include <omp.h>

#include <algorithm>

#include "harness/subject.h"
#include "mpc_cuda/real/streamed_sum.h"
#include "mpc_cuda/real/team.h"

namespace {

constexpr cu_limb unwritten = 0xA5A5A5A5;

// Every buffer has just its stated size, for the sanitizers.
template <class Operation>
int by_team(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd,
            Operation operation) {
  static int calls = 0;
  const int members = ++calls % 16 == 0 ? 16 : calls % 4 + 1;
  const cu_real x = cu_mpfr_view(a);
  const cu_real y = cu_mpfr_view(b);
  const int size = CU_LIMBS_FOR(static_cast<int>(cu_mpfr_get_prec(r)));
  const int n = std::max({x.size, y.size, size});
  std::vector<cu_u32> limbs(CU_TEAM_RESULT(size), unwritten),
      scratch(CU_TEAM_SCRATCH(size) + n - size, unwritten), spill(CU_TEAM_SPILL(n), unwritten);
  const cu_format format = cu_format_default(static_cast<int>(cu_mpfr_get_prec(r)), rnd);
  cu_real result = {};
  int ternary = 0;
#pragma omp parallel num_threads(members)
  {
    const cu_team team = {omp_get_thread_num(), omp_get_num_threads()};
    cu_real own = cu_real_at(limbs.data(), size);
    const int own_ternary =
        operation(&own, x, y, format, cu_work{scratch.data(), spill.data(), CU_LOOPED, true}, team);
    if (cu_team_leads(team)) {
      result = own;
      ternary = own_ternary;
    }
  }
  std::copy_n(limbs.data(), size, cu_mpfr_view(r).limbs);
  return cu_mpfr_store_result(r, &result, ternary);
}

int team_add(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  return by_team(r, a, b, rnd, cu_team_add);
}

int team_mul(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  return by_team(r, a, b, rnd, cu_team_product);
}

template <auto Operation> int team_unary(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_rnd_t rnd) {
  return by_team(r, a, a, rnd,
                 [](cu_real *out, cu_real x, cu_real, cu_format format, cu_work, cu_team team) {
                   return Operation(out, x, format, team);
                 });
}

long streamed = 0;

// In place, or by a team. What is not for streaming goes the ordinary way.
int streamed_add(cu_mpfr_ptr r, cu_mpfr_srcptr a, cu_mpfr_srcptr b, cu_mpfr_rnd_t rnd) {
  constexpr int stride = 3;
  const cu_real given[3] = {cu_mpfr_view(r), cu_mpfr_view(a), cu_mpfr_view(b)};
  std::vector<cu_u32> planes[3];
  cu_strided at[3];
  for (int k = 0; k < 3; k++) {
    if (given[k].size < 3 || given[k].size > given[0].size) {
      return cu_mpfr_add(r, a, b, rnd);
    }
    planes[k].assign(stride * given[k].size - stride + 1, unwritten);
    cu_limbs_store_strided(planes[k].data(), stride, given[k].size, 0, given[k].limbs,
                           k == 0 ? 0 : given[k].size);
    at[k] = {planes[k].data(), stride, given[k].size, given[k].negative, given[k].exp};
  }
  const cu_strided target = at[r == a ? 1 : r == b ? 2 : 0];
  const cu_format format = cu_format_default(static_cast<int>(cu_mpfr_get_prec(r)), rnd);
  cu_real result = given[0];
  int ternary = 0;
  bool done = false;
#pragma omp parallel num_threads(r == a || r == b ? 1 : streamed % 4 + 1)
  {
    const cu_team team = {omp_get_thread_num(), omp_get_num_threads()};
    cu_strided own = target;
    const bool own_done = cu_streamed_sum(&own, &ternary, at[1], at[2], format, true, team);
    if (cu_team_leads(team)) {
      done = own_done;
      result.negative = own.negative;
      result.exp = own.exp;
    }
  }
  if (!done) {
    return cu_mpfr_add(r, a, b, rnd);
  }
  streamed++;
  cu_limbs_load_strided(result.limbs, result.size, target.limbs, stride, result.size, 0);
  return cu_mpfr_store_result(r, &result, ternary);
}

struct suite {
  static void run(harness::call &c, cu_mpfr_struct *numbers) {
    c.function == 0   ? harness::invoker<team_add>::run(c, numbers)
    : c.function == 1 ? harness::invoker<team_mul>::run(c, numbers)
    : c.function == 2 ? harness::invoker<team_unary<cu_team_set>>::run(c, numbers)
    : c.function == 3 ? harness::invoker<team_unary<cu_team_fraction>>::run(c, numbers)
                      : harness::invoker<streamed_add>::run(c, numbers);
  }
};

}  // namespace

int main() {
  const std::vector<harness::function> functions = {
      harness::describe<mpfr_add>("mpfr_add", mpfr_add),
      harness::describe<mpfr_mul>("mpfr_mul", mpfr_mul),
      harness::describe<mpfr_set>("mpfr_set", mpfr_set),
      harness::describe<mpfr_frac>("mpfr_frac", mpfr_frac),
      harness::describe<mpfr_add>("mpfr_add", mpfr_add)};
  long differences = 0;
  for (const harness::plan what : {harness::plan{3000}, {500, 4096}, {300, 2500}, {60, 0, 20000}}) {
    differences += harness::compare(functions, harness::run_batch<suite>, what);
  }
  std::printf("%ld sums were streamed\n", streamed);
  return differences != 0 || streamed < 200 ? 1 : 0;
}
