// The system's mpfr_t and mpc_t under one set of names, for comparisons.
#ifndef EXAMPLES_SUPPORT_SYSTEM_H
#define EXAMPLES_SUPPORT_SYSTEM_H

#include <type_traits>
#include <vector>

#include "mpc_cuda/cu_interop.h"

namespace support {

inline void init(mpfr_ptr x, int bits) { mpfr_init2(x, bits); }
inline void init(mpc_ptr z, int bits) { mpc_init2(z, bits); }
inline void clear(mpfr_ptr x) { mpfr_clear(x); }
inline void clear(mpc_ptr z) { mpc_clear(z); }
inline void set_zero(mpfr_ptr x) { mpfr_set_zero(x, 1); }
inline void set_zero(mpc_ptr z) { mpc_set_ui(z, 0, MPC_RNDNN); }
inline void add(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b) { mpfr_add(r, a, b, MPFR_RNDN); }
inline void add(mpc_ptr r, mpc_srcptr a, mpc_srcptr b) { mpc_add(r, a, b, MPC_RNDNN); }
inline void mul(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b) { mpfr_mul(r, a, b, MPFR_RNDN); }
inline void mul(mpc_ptr r, mpc_srcptr a, mpc_srcptr b) { mpc_mul(r, a, b, MPC_RNDNN); }
inline void div(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b) { mpfr_div(r, a, b, MPFR_RNDN); }
inline void div(mpc_ptr r, mpc_srcptr a, mpc_srcptr b) { mpc_div(r, a, b, MPC_RNDNN); }

template <int Bits> void assign(mpfr_ptr r, const cu_fp::cu_freal<Bits> &x) { cu_to_mpfr(r, x); }
template <int Bits> void assign(mpc_ptr r, const cu_fp::cu_fcomplex<Bits> &z) { cu_to_mpc(r, z); }

template <int Bits> bool same_bits(const cu_fp::cu_freal<Bits> &x, mpfr_srcptr y) {
  const auto other = cu_fp::cu_from_mpfr<Bits>(y);
  return x.is_nan() ? other.is_nan() : x == other && x.signbit() == other.signbit();
}

template <int Bits> bool same_bits(const cu_fp::cu_fcomplex<Bits> &z, mpc_srcptr w) {
  return same_bits(z.re, mpc_realref(w)) && same_bits(z.im, mpc_imagref(w));
}

// nvcc 13.0 crashes in C++20 on a vector of structs that have no tag, as MPFR's and MPC's have not.
template <class Struct> struct tagged : Struct {};

// The system's counterparts of `count` numbers of type T.
template <class T> class system_array {
 public:
  using element = std::conditional_t<std::is_same_v<T, cu_fp::cu_freal<T::precision>>,
                                     std::remove_extent_t<mpfr_t>, std::remove_extent_t<mpc_t>>;

  explicit system_array(size_t count) : items(count) {
    for (element &item : items) {
      init(&item, T::precision);
    }
  }

  system_array(const system_array &) = delete;
  system_array &operator=(const system_array &) = delete;

  ~system_array() {
    for (element &item : items) {
      clear(&item);
    }
  }

  element *operator[](size_t i) { return &items[i]; }

 private:
  std::vector<tagged<element>> items;
};

}  // namespace support

#endif
