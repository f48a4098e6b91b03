// One row of the benchmark: z[i] = f(a, x[i], y[i]), timed here and with MPFR or MPC, and sampled
// against them.
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <functional>

#include "../examples/support/machine.h"
#include "../examples/support/operands.h"
#include "../examples/support/system.h"

namespace bench {

using namespace support;

// Operations a second; 0 where nothing was measured.
struct rates {
  double gpu = 0, one_core = 0, system_one_core = 0, system_all_cores = 0;
  size_t differences = 0;
};

constexpr int F64 = -1;

struct row {
  std::string name;
  int bits;  // or 0 for cu_quad, or F64
  std::function<rates(bool with_gpu, bool with_cpu)> measure;
};

inline std::vector<row> rows;

constexpr size_t sample_count = 512;

// The two layouts of an array.
template <class T> using planes = cu_fp::cu_array_view<T>;

template <class T> struct structs {
  cu_u32 *words;
  size_t count;

  static size_t words_for(size_t count) { return count * sizeof(T) / sizeof(cu_u32); }
  CU_METHOD T *items() const { return reinterpret_cast<T *>(words); }
  CU_METHOD T load(size_t i) const { return items()[i]; }
  CU_METHOD void store(size_t i, const T &value) const { items()[i] = value; }
};

template <class T, class Array> struct gather {
  Array from;
  T *to;
  size_t stride;

  CU_METHOD void operator()(size_t i) const { to[i] = from.load(i * stride); }
};

// What a workload may leave unsaid. It adds `apply(kernel, i)`, and
// `reference(z, a, x, y)` on the system's numbers.
struct defaults {
  static constexpr size_t gpu_count = size_t{1} << 22;
  static constexpr int repeats = 1;
  static constexpr bool slow = false;
  static constexpr int resident_blocks = 0;  // for __launch_bounds__; 0 for none
  static constexpr int reach = 8;
  static constexpr int centre = 0;
  static constexpr bool positive = false;
};

template <class T, class Array, class Work> struct kernel {
  T a;
  Array a_in_memory, x, y, z;
  int bits;

  CU_METHOD void operator()(size_t i) const { Work::apply(*this, i); }
};

template <class T, class Array, class Work> struct measurement {
  static constexpr distribution from_a = {1};
  static constexpr distribution from_x = {2, Work::reach, Work::positive, Work::centre};
  static constexpr distribution from_y = {3};

  static double rate(size_t count, double seconds) {
    return static_cast<double>(count) * Work::repeats / seconds;
  }

  // Runs `count` elements; counts the samples that differ from the reference.
  static double time(place where, size_t count, size_t &differences) {
    buffer<cu_u32> a(where, Array::words_for(1)), x(where, Array::words_for(count)),
        y(where, Array::words_for(count)), z(where, Array::words_for(count));
    const kernel<T, Array, Work> body = {random_number<T>(from_a, 0), {a.data(), 1},
                                         {x.data(), count},           {y.data(), count},
                                         {z.data(), count},           T::precision};
    run(where, 1, fill<T, Array>{body.a_in_memory, from_a});
    run(where, count, fill<T, Array>{body.x, from_x});
    run(where, count, fill<T, Array>{body.y, from_y});
    const double seconds =
        median_seconds([&] { return run<Work::resident_blocks>(where, count, body); });

    const size_t stride = (count - 1) / (sample_count - 1);
    buffer<T> gathered(where, sample_count);
    run(where, sample_count, gather<T, Array>{body.z, gathered.data(), stride});
    const std::vector<T> samples = gathered.to_host();
    system_array<T> s(4);
    for (size_t i = 0; i < sample_count; i++) {
      assign(s[1], body.a);
      assign(s[2], random_number<T>(from_x, i * stride));
      assign(s[3], random_number<T>(from_y, i * stride));
      Work::reference(s[0], s[1], s[2], s[3]);
      differences += same_bits(samples[i], s[0]) ? 0 : 1;
    }
    return rate(count, seconds);
  }

  static double time_system(place where, size_t count) {
    system_array<T> a(1), x(count), y(count), z(count);
    assign(a[0], random_number<T>(from_a, 0));
    for (size_t i = 0; i < count; i++) {
      assign(x[i], random_number<T>(from_x, i));
      assign(y[i], random_number<T>(from_y, i));
    }
    return rate(count, median_seconds([&] {
                  return run_on_cpu(where, count,
                                    [&](size_t i) { Work::reference(z[i], a[0], x[i], y[i]); });
                }));
  }

  static rates measure(bool with_gpu, bool with_cpu) {
    // An odd count keeps the planes out of each other's cache sets.
    const size_t cpu_count = Work::slow ? sample_count + 17 : 4001;
    rates measured;
    if (with_gpu) {
      measured.gpu = time(place::gpu, Work::gpu_count, measured.differences);
    }
    if (with_cpu) {
      measured.one_core = time(place::one_core, cpu_count, measured.differences);
      measured.system_one_core = time_system(place::one_core, cpu_count);
      measured.system_all_cores = time_system(place::all_cores, cpu_count * core_count());
    }
    return measured;
  }
};

template <class T, template <class> class Layout, class Work> void add_row(const char *name) {
  rows.push_back({name, T::precision, measurement<T, Layout<T>, Work>::measure});
}

}  // namespace bench

#endif
