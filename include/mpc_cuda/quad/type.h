// cu_quad and cu_cquad: plain structs in C, and in C++ the same bytes with conversions.
#ifndef MPC_CUDA_QUAD_TYPE_H
#define MPC_CUDA_QUAD_TYPE_H

#include "../limb/platform.h"

#ifndef __cplusplus

typedef struct cu_quad {
  _Alignas(16) cu_u64 low;
  cu_u64 high;
} cu_quad;

typedef struct cu_cquad {
  cu_quad re, im;
} cu_cquad;

#else

namespace cu_fp {

// real() and imag() are here, where only a call finds them: programs name their types `real`.
namespace accessors {
template <class Self> struct found {};
}  // namespace accessors

namespace detail {

// Marks a constructor that takes a number's bits.
struct raw {};

// cxx/quad.h gives this a member `exact` for each type that becomes a cu_quad implicitly, `text`
// for each that is parsed, and `target` for each that a cu_quad is cast to.
template <class Type, class = void> struct quad_conversion {};

}  // namespace detail

// Like a double, it starts with no value.
struct alignas(16) cu_quad : accessors::found<cu_quad> {
  static constexpr int precision = 113;

  cu_u64 low, high;

  cu_quad() = default;
  CU_METHOD constexpr cu_quad(detail::raw, cu_u64 high_bits, cu_u64 low_bits)
      : low(low_bits), high(high_bits) {}

  template <class Type, class Conversion = typename detail::quad_conversion<Type>::exact>
  CU_METHOD cu_quad(Type value) : cu_quad(Conversion::from(value)) {}

  template <class Text, class Conversion = typename detail::quad_conversion<Text>::text,
            class = void>
  CU_METHOD explicit cu_quad(const Text &text)
      : cu_quad(Conversion::template from<cu_quad>(text)) {}

  template <class Type, class Conversion = typename detail::quad_conversion<Type>::target>
  CU_METHOD explicit operator Type() const {
    return Conversion::to(*this);
  }
};

struct cu_cquad : accessors::found<cu_cquad> {
  static constexpr int precision = cu_quad::precision;
  using value_type = cu_quad;

  cu_quad re, im;

  cu_cquad() = default;
  CU_METHOD constexpr cu_cquad(cu_quad real, cu_quad imag = {detail::raw(), 0, 0})
      : re(real), im(imag) {}

  template <class Type, class = typename detail::quad_conversion<Type>::exact>
  CU_METHOD cu_cquad(Type real) : cu_cquad(cu_quad(real)) {}

  template <class Text, class Conversion = typename detail::quad_conversion<Text>::text,
            class = void>
  CU_METHOD explicit cu_cquad(const Text &text)
      : cu_cquad(Conversion::template from<cu_cquad>(text)) {}

  CU_METHOD const cu_quad &real() const { return re; }
  CU_METHOD const cu_quad &imag() const { return im; }
};

}  // namespace cu_fp

using cu_fp::cu_cquad;
using cu_fp::cu_quad;

#endif

#endif
