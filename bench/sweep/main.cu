// Times operations through every interface, at untuned precisions and three sizes, beside
// MPFR on all cores. Prints a table for report.py; a result that differs from MPFR's fails the run.
#include <cctype>
#include <set>

#include "sweep.h"

namespace {

using namespace bench;

constexpr size_t checked = 16;

// Full significands, in [1/8, 4). For complex numbers it fills one part, or twice as many cu_quads.
struct random_column : columns {
  cu_u64 seed;

  CU_METHOD void operator()(size_t i) const {
    cu_u64 state = seed << 40 | i;
    const int words = CU_WORDS_FOR(bits);
    const cu_u64 exponent = next_random(state) % 5 - 2;
    if (bits == QUAD) {
      structs<cu_quad>{x, count}.store(
          i, cu_quad_from_bits((16382 + exponent) << 48 | next_random(state) >> 16,
                               next_random(state)));
      return;
    }
    for (int j = 0; j < words; j++) {
      const auto word = static_cast<cu_u32>(next_random(state));
      x[j * count + i] =
          (word & ~0U << (j == 0 ? -bits & 31 : 0)) | (j == words - 1 ? 1U << 31 : 0);
    }
    x[words * count + i] = static_cast<cu_u32>(exponent) << 1;
  }
};

struct operation {
  const char *name;
  cu_operation code;
  int parts, longest;
  void (*reference)(mpfr_ptr, mpfr_ptr, mpfr_ptr);
};

// An mpc_t is two mpfr_t.
enum { PARTS_mpfr = 1, PARTS_mpc };

#define OPERATION(library, name, expression, ...)                                       \
  {NAME_##library(name), CU_OP_##name, PARTS_##library,                                 \
   longest_for(CU_OP_##name, PARTS_##library == 2),                                     \
   [](mpfr_ptr result, mpfr_ptr first, mpfr_ptr second) {                               \
     const auto x = reinterpret_cast<library##_ptr>(first);                             \
     [[maybe_unused]] const auto y = reinterpret_cast<library##_ptr>(second);           \
     library##_##name(reinterpret_cast<library##_ptr>(result), __VA_ARGS__, MPFR_RNDN); \
   }},

constexpr bool is_special(cu_operation code) { return code >= CU_OP_lgamma; }

// Longer numbers would take seconds a call.
constexpr int longest_for(cu_operation code, bool complex) {
  return is_special(code) ? 1500 : code > CU_OP_mul || complex ? 16384 : 65536;
}

const operation operations[] = {SWEPT_0(OPERATION) SWEPT_1(OPERATION) SWEPT_2(OPERATION)
                                    SWEPT_3(OPERATION) SWEPT_4(OPERATION)};

struct system_column : std::vector<tagged<__mpfr_struct>> {
  system_column(int bits, size_t count) : vector(count) {
    for (__mpfr_struct &x : *this) {
      mpfr_init2(&x, bits);
    }
  }
  // The parts of the first elements of an array.
  system_column(const holder &a, int bits, size_t count, int parts)
      : system_column(bits, count * parts) {
    const cu_index first = cu_slice(0, static_cast<cu_i64>(count), 1);
    const holder some = make(cu_array_get, a.get(), &first, 1);
    require(parts == 1 ? cu_array_to_mpfr_t(data(), some.get())
                       : cu_array_to_mpc_t(reinterpret_cast<mpc_ptr>(data()), some.get()));
  }
  system_column(const system_column &) = delete;
  ~system_column() {
    for (__mpfr_struct &x : *this) {
      mpfr_clear(&x);
    }
  }
};

// By the host's clock, after a warm-up, in batches that double until one takes 5 ms.
template <class Call> double seconds_for(const Call &call) {
  for (int calls = 0;; calls = std::max(2 * calls, 1)) {
    const double seconds = run_on_cpu(place::one_core, 1, [&](size_t) {
      for (int i = 0; i < std::max(calls, 1); i++) {
        call();
      }
      require(cu_array_synchronize());
    });
    if (calls != 0 && seconds > 0.005) {
      return seconds / calls;
    }
  }
}

struct experiment {
  const operation &op;
  int bits;
  size_t count;
  holder x = zeros(), y = zeros(), z = zeros();

  holder zeros() const {
    const cu_dtype quad = cu_dtype_of(op.parts == 1 ? CU_TYPE_FLOAT128 : CU_TYPE_COMPLEX256);
    const cu_dtype fixed = op.parts == 1 ? cu_dtype_real(bits) : cu_dtype_complex(bits);
    return make(cu_array_zeros, bits == QUAD ? quad : fixed,
                cu_shape{1, {static_cast<cu_i64>(count)}});
  }

  static cu_u32 *words(const holder &a) {
    return static_cast<cu_u32 *>(cu_array_layout_of(a.get())->data);
  }

  void on_arrays() const {
    const cu_array *const inputs[] = {x.get(), y.get()};
    const cu_step step = {op.code, {0, 1, 1}, nearest, {}};
    require(cu_array_evaluate_into(z.get(), inputs, 2, &step, 1));
  }

  void show(const char *interface, size_t elements, double seconds) const {
    std::printf("%s\t%s\t%d\t%zu\t%.4g\n", interface, op.name, bits, elements,
                static_cast<double>(elements) / seconds / 1e9);
    std::fflush(stdout);
  }

  // Returns the results that differ.
  template <class Call> int time(const char *interface, const Call &call) {
    z = zeros();
    show(interface, count, seconds_for(call));
    const size_t sample = std::min(count, checked);
    system_column a(x, bits, sample, op.parts), b(y, bits, sample, op.parts),
        got(z, bits, sample, op.parts);
    int differences = 0;
    for (size_t i = 0; i < a.size(); i++) {
      if (i % op.parts == 0) {
        op.reference(&a[i], &a[i], &b[i]);
      }
      differences += mpfr_equal_p(&a[i], &got[i]) ? 0 : 1;
    }
    return differences;
  }

  void fill() const {
    const size_t numbers = bits == QUAD ? count * op.parts : count;
    for (cu_u64 k = 0; k < (bits == QUAD ? 2 : 2 * op.parts); k++) {
      cu_u32 *const part = words(k % 2 == 0 ? x : y) + k / 2 * cu_mpfr_array_words(bits, count);
      start(numbers, random_column{{part, nullptr, nullptr, numbers, bits}, k + 1});
    }
  }

  int time_kernel(const char *interface, int precision) {
    const auto found = kernels.find({precision, op.name});
    return found == kernels.end() ? 0 : time(interface, [&] {
      found->second({words(x), words(y), words(z), count, bits});
    });
  }

  int time_ours() {
    fill();
    int differences = time("array", [&] { on_arrays(); });
    differences += time_kernel(bits == QUAD ? "cu_quad" : "cu_freal", bits);
    return differences + (bits == QUAD ? 0 : time_kernel("cu_mpfr", RUN_TIME));
  }

  // On operands that fit the caches, for long enough that starting the threads does not count.
  void time_system() const {
    const size_t cores = core_count();
    system_column a(x, bits, checked, op.parts), b(y, bits, checked, op.parts);
    for (size_t calls = 16;; calls *= 4) {
      const double seconds = run_on_cpu(place::all_cores, cores, [&](size_t) {
        system_column result(bits, op.parts);
        for (size_t i = 0; i < calls; i++) {
          op.reference(result.data(), &a[i % checked * op.parts], &b[i % checked * op.parts]);
        }
      });
      if (seconds > 0.04) {
        return show("MPFR", calls * cores, seconds);
      }
    }
  }
};

// Ten million, or as many as fill the card, fit its memory with their arena, and take the array
// library at most a fiftieth of a second.
size_t many(const operation &op, int bits) {
  const experiment trial = {op, bits, 33792};
  trial.fill();
  const double in_time =
      0.02 / seconds_for([&] { trial.on_arrays(); }) * static_cast<double>(trial.count);
  const double in_memory = is_special(op.code) ? 270336
                           : bits > 1024       ? 4.3e9 / bits / op.parts
                                               : 1e7;
  return std::max(static_cast<size_t>(std::min({1e7, in_time, in_memory})), trial.count);
}

}  // namespace

// The arguments choose precisions and operations.
int main(int argc, char **argv) {
  std::set<int> precisions;
  std::set<std::string> names;
  for (int i = 1; i < argc; i++) {
    if (std::isdigit(argv[i][0]) != 0) {
      precisions.insert(static_cast<int>(std::strtol(argv[i], nullptr, 10)));
    } else {
      names.insert(argv[i]);
    }
  }
  if (precisions.empty()) {
    precisions = {53, 100, QUAD, 333, 700, 1500, 4096, 16384, 65536};
  }
  const bool has_gpu = !gpu_name().empty();
  std::vector<std::pair<const operation *, int>> all;
  for (const int bits : precisions) {
    for (const operation &op : operations) {
      if (bits <= op.longest && (names.empty() || names.count(op.name) != 0)) {
        all.emplace_back(&op, bits);
      }
    }
  }
  // The library compiles its kernels side by side.
#pragma omp parallel for schedule(dynamic)
  for (size_t i = 0; i < all.size(); i++) {
    experiment{*all[i].first, all[i].second, 1}.on_arrays();
  }
  int differences = 0;
  std::puts("interface\toperation\tbits\telements\trate");
  for (const auto &[op, bits] : all) {
    const size_t most = has_gpu ? many(*op, bits) : 64;
#ifdef __CUDACC__
    if (has_gpu && bits > (is_special(op->code) ? 256 : 1024)) {
      check(mpc_cuda_arena_install(most + block_size, bits, is_special(op->code) ? 400 : 6));
    }
#endif
    for (const size_t count : {size_t{1}, size_t{has_gpu ? 1000U : 20U}, most}) {
      experiment e = {*op, bits, count};
      differences += e.time_ours();
      if (count == most) {
        e.time_system();
      }
    }
#ifdef __CUDACC__
    if (has_gpu) {
      check(mpc_cuda_arena_remove());
    }
#endif
  }
  if (differences != 0) {
    std::fprintf(stderr, "%d results differ from MPFR's\n", differences);
  }
  return differences == 0 ? 0 : 1;
}
