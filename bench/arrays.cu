// The array library: whole calls, by the host's clock, with their kernels already compiled.
#include <memory>

#include "workload.h"

namespace {

using namespace bench;
using holder = std::shared_ptr<cu_array>;

constexpr cu_mpfr_rnd_t nearest = CU_MPFR_RNDN;
constexpr cu_axes all_axes = {-1, {}};

void require(cu_array_status status) {
  if (status != CU_ARRAY_OK) {
    std::fprintf(stderr, "%s\n", cu_array_message());
    std::exit(1);
  }
}

template <class Function, class... T> holder make(Function function, T... arguments) {
  cu_array *result = nullptr;
  require(function(&result, arguments...));
  return {result, cu_array_free};
}

// x and y are square; a is a scalar.
struct operands {
  holder a, x, y;
};

using work = std::function<holder(const operands &)>;

// Elements of the result, or of x if that is a scalar, a second.
double rate_of(cu_dtype type, cu_i64 side, const work &call) {
  const cu_shape shape = {2, {side, side}};
  const operands given = {make(cu_array_normal, type, cu_shape{}, 1),
                          make(cu_array_normal, type, shape, 2),
                          make(cu_array_normal, type, shape, 3)};
  const int repeats = side == 1 ? 1000 : 8;
  const cu_i64 size = cu_array_size(call(given).get());
  require(cu_array_synchronize());
  const double seconds = median_seconds([&] {
    return run_on_cpu(place::one_core, 1, [&](size_t) {
      for (int i = 0; i < repeats; i++) {
        call(given);
      }
      require(cu_array_synchronize());
    });
  });
  return static_cast<double>(size > side ? size : side * side) * repeats / seconds;
}

// The back end decides the column; the CPU's rate is divided by its cores.
void add(const std::string &name, int bits, const work &call, cu_i64 side = 4096) {
  rows.push_back({name, bits, [=](bool with_gpu, bool) {
                    const cu_dtype type =
                        bits > 0 ? cu_dtype_real(bits) : cu_dtype_of(CU_TYPE_FLOAT64);
                    cu_backend backend = CU_BACKEND_CPU;
                    rates measured;
                    require(cu_array_backend(&backend));
                    if (backend == CU_BACKEND_CPU) {
                      measured.one_core = rate_of(type, cu_min64(side, 128), call) / core_count();
                    } else if (with_gpu) {
                      measured.gpu = rate_of(type, side, call);
                    }
                    return measured;
                  }});
}

holder sum_of(const holder &x, const holder &y) {
  return make(cu_array_binary, CU_OP_add, x.get(), y.get(), nearest);
}

holder every_other(const holder &x) {
  const cu_index indices[] = {cu_slice_all(), cu_slice(0, CU_SLICE_END, 2)};
  return make(cu_array_get, x.get(), indices, 2);
}

holder axpy(const operands &o) {
  const cu_array *const inputs[] = {o.a.get(), o.x.get(), o.y.get()};
  const cu_step steps[] = {{CU_OP_mul, {0, 1}, nearest, {}}, {CU_OP_add, {3, 2}, nearest, {}}};
  return make(cu_array_evaluate, inputs, 3, steps, 2);
}

work reduction(cu_reduction kind, cu_axes axes) {
  return [=](const operands &o) { return make(cu_array_reduce, kind, o.x.get(), axes, nearest); };
}

bool add_rows() {
  const work plain = [](const operands &o) { return sum_of(o.x, o.y); };
  for (const int bits : {256, 1024, F64}) {
    add("array_add", bits, plain);
    add("array_axpy", bits, axpy);
    add("array_exp", bits,
        [](const operands &o) { return make(cu_array_unary, CU_OP_exp, o.x.get(), nearest); });
    add("array_sum", bits, reduction(CU_REDUCE_SUM, all_axes));
    add("array_add_transposed", bits, [](const operands &o) {
      return sum_of(o.x, make(cu_array_transpose, o.y.get(), all_axes));
    });
    add("array_add_strided", bits,
        [](const operands &o) { return sum_of(every_other(o.x), every_other(o.y)); });
  }
  add("array_sum_rows", 256, reduction(CU_REDUCE_SUM, {1, {1}}));
  add("array_sum_columns", 256, reduction(CU_REDUCE_SUM, {1, {0}}));
  add("array_max", 256, reduction(CU_REDUCE_MAX, all_axes));
  add("array_cumsum", 256,
      [](const operands &o) { return make(cu_array_cumsum, o.x.get(), 1, nearest); });
  add("array_sort", 256, [](const operands &o) { return make(cu_array_sort, o.x.get(), 1); });
  add("array_call", 256, plain, 1);
  return true;
}

[[maybe_unused]] const bool added = add_rows();

}  // namespace
