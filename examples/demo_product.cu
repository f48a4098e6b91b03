// The demo's matrix product through libmpc_cuda, in which every entry is rounded once.
#include "support/status.h"
#include "support/table.h"

namespace demo {

namespace {

#ifdef HAVE_MPFR

// Of the first row of c = a a^T, with mpfr_dot. Returns the seconds that it takes for the row.
double compare(const cu_array *a, const cu_array *c, int bits, size_t n, size_t &differences) {
  std::vector<tagged<__mpfr_struct>> numbers(n * n + 2 * n);
  std::vector<mpfr_ptr> at;
  for (__mpfr_struct &x : numbers) {
    mpfr_init2(&x, bits);
    at.push_back(&x);
  }
  const cu_index first = cu_at(0);
  cu_array *row = nullptr;
  require(cu_array_get(&row, c, &first, 1));
  require(cu_array_to_mpfr_t(at[0], a));
  require(cu_array_to_mpfr_t(at[n * n], row));
  const double seconds = run_on_cpu(place::all_cores, n, [&](size_t j) {
    mpfr_dot(at[n * n + n + j], at.data(), &at[j * n], n, MPFR_RNDN);
  });
  for (size_t j = n * n; j < n * n + n; j++) {
    differences += mpfr_equal_p(at[j], at[j + n]) != 0 ? 0 : 1;
  }
  std::for_each(at.begin(), at.end(), mpfr_clear);
  cu_array_free(row);
  return seconds;
}

#endif

void show_product([[maybe_unused]] table &show, int bits, cu_i64 n) {
  cu_array *a = nullptr;
  cu_array *b = nullptr;
  cu_array *c = nullptr;
  require(cu_array_normal(&a, cu_dtype_real(bits), {2, {n, n}}, 1));
  require(cu_array_transpose(&b, a, {-1, {}}));
  const double seconds = median_seconds([&] {
    cu_array_free(c);
    return run_on_cpu(place::one_core, 1, [&](size_t) {
      require(cu_array_matmul(&c, a, b, CU_MPFR_RNDN));
      require(cu_array_synchronize());
    });
  });
  const std::string name = "real gemm " + std::to_string(n) + "^3";
  std::printf("%-30s %-9d %10.3f %10.4f", name.c_str(), bits, seconds * 1e3,
              static_cast<double>(n * n * n) / seconds / 1e9);
#ifdef HAVE_MPFR
  size_t differences = 0;
  const double row_seconds = compare(a, c, bits, n, differences);
  std::printf(" %9.1f %7zu", row_seconds * static_cast<double>(n) / seconds, differences);
  show.differences += differences;
#endif
  std::printf("\n");
  for (cu_array *array : {a, b, c}) {
    cu_array_free(array);
  }
}

}  // namespace

void show_products(table &show) {
  table::heading("exact products, libmpc_cuda", "G mul-add/s");
  for (const int bits : {256, 1024}) {
    show_product(show, bits, show.where == place::gpu ? 1536 : 48);
  }
}

}  // namespace demo
