// One PART of the sweep's kernels, at one PRECISION; see sweep.h.
#include "sweep.h"

namespace bench {
namespace {

#if PRECISION == 0

#define BODY(library, name, expression, ...)           \
  constexpr bool binary = sizeof #__VA_ARGS__ > 2;     \
  cu_##library##_t x, y;                               \
  cu_##library##_init2(x, bits);                       \
  cu_##library##_init2(y, binary ? bits : 2);          \
  cu_##library##_load(x, columns::x, count, i);        \
  if (binary) {                                        \
    cu_##library##_load(y, columns::y, count, i);      \
  }                                                    \
  cu_##library##_##name(x, __VA_ARGS__, CU_MPFR_RNDN); \
  cu_##library##_store(z, count, i, x);                \
  cu_##library##_clear(y);                             \
  cu_##library##_clear(x)

#else

template <class Quad, class Fixed>
using column = std::conditional_t<PRECISION == QUAD, structs<Quad>, planes<Fixed> >;
using mpfr_column = column<cu_quad, cu_fp::cu_freal<PRECISION> >;
using mpc_column = column<cu_cquad, cu_fp::cu_fcomplex<PRECISION> >;

template <class Type> CU_METHOD Type fraction(const Type &x) {
  if constexpr (PRECISION == QUAD) {
    return x - trunc(x);
  } else {
    return cu_frac(x);
  }
}

#define BODY(library, name, expression, ...)                                   \
  const auto x = library##_column{columns::x, count}.load(i);                  \
  [[maybe_unused]] const auto y = library##_column{columns::y, count}.load(i); \
  library##_column{z, count}.store(i, expression)

#endif

#define KERNEL(library, name, ...)                                                   \
  struct library##_##name##_kernel : columns {                                       \
    CU_METHOD void operator()(size_t i) const { BODY(library, name, __VA_ARGS__); }  \
  };                                                                                 \
  const auto library##_##name##_added = kernels[{PRECISION, NAME_##library(name)}] = \
      [](const columns &c) { start(c.count, library##_##name##_kernel{c}); };

#define KERNELS_OF(part) SWEPT_##part(KERNEL)
#define KERNELS(part) KERNELS_OF(part)

KERNELS(PART)

}  // namespace
}  // namespace bench
