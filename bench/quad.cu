// The cu_quad rows. MPFR works at 113 bits; no operand or result here is subnormal.
#include "workload.h"

namespace bench {
namespace {

using fixed = cu_fp::cu_freal<113>;

// An array of cu_quad that the workload fills and samples as cu_freal.
template <class T> struct quads {
  cu_u32 *words;
  size_t count;

  static size_t words_for(size_t count) { return 4 * count; }
  CU_METHOD cu_quad *items() const { return reinterpret_cast<cu_quad *>(words); }
  CU_METHOD T load(size_t i) const { return items()[i]; }
  CU_METHOD void store(size_t i, const T &value) const { items()[i] = value.to_quad(); }
};

template <int Repeats> struct quad_work : defaults {
  static constexpr size_t gpu_count = size_t{1} << 23;
  static constexpr int repeats = Repeats;
  static constexpr bool slow = Repeats == 1;
  static constexpr int resident_blocks = slow ? 8 : 0;
};

// Repeats x = ours, and theirs on z.
#define ROW(name, times, is_positive, ours, theirs)                                  \
  struct name##_row : quad_work<times> {                                             \
    static constexpr int reach = is_positive ? 2 : 8;                                \
    static constexpr bool positive = is_positive;                                    \
    template <class Kernel> CU_METHOD static void apply(const Kernel &k, size_t i) { \
      cu_quad x = k.x.items()[i];                                                    \
      [[maybe_unused]] const cu_quad y = k.y.items()[i];                             \
      [[maybe_unused]] const cu_quad a = *k.a_in_memory.items();                     \
      CU_NO_UNROLL                                                                   \
      for (int step = 0; step < times; step++) {                                     \
        x = ours;                                                                    \
      }                                                                              \
      k.z.items()[i] = x;                                                            \
    }                                                                                \
    static void reference(mpfr_ptr z, [[maybe_unused]] mpfr_srcptr a, mpfr_srcptr x, \
                          [[maybe_unused]] mpfr_srcptr y) {                          \
      for (int step = 0; step < times; step++, x = z) {                              \
        theirs;                                                                      \
      }                                                                              \
    }                                                                                \
  };                                                                                 \
  const bool name##_added =                                                          \
      (rows.push_back({#name, 0, measurement<fixed, quads<fixed>, name##_row>::measure}), true);
#define FUNCTION(name) ROW(name, 1, true, cu_##name##q(x), mpfr_##name(z, x, MPFR_RNDN))

// clang-format off
ROW(add, 50, false, x + y, mpfr_add(z, x, y, MPFR_RNDN))
ROW(mul, 50, false, x * y, mpfr_mul(z, x, y, MPFR_RNDN))
ROW(div, 50, true, x / y, mpfr_div(z, x, y, MPFR_RNDN))
ROW(sqrt, 50, true, cu_sqrtq(x), mpfr_sqrt(z, x, MPFR_RNDN))
ROW(fma, 50, false, cu_fmaq(x, a, y), mpfr_fma(z, x, a, y, MPFR_RNDN))
FUNCTION(exp) FUNCTION(log) FUNCTION(sin) FUNCTION(atan)
ROW(pow, 1, true, cu_powq(x, y), mpfr_pow(z, x, y, MPFR_RNDN))
// clang-format on

}  // namespace
}  // namespace bench
