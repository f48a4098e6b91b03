// Linear algebra at a precision known at compile time. T is a cu_freal or a cu_fcomplex. Each
// kernel is called with the index of one result: in a __global__ function, the thread's.
#ifndef EXAMPLES_FIXED_KERNELS_H
#define EXAMPLES_FIXED_KERNELS_H

#include "mpc_cuda.cuh"

namespace fixed {

using cu_fp::cu_array_view;

// z = a x + y
template <class T> struct axpy {
  T a;
  cu_array_view<T> x, y, z;

  CU_METHOD void operator()(size_t i) const { z.store(i, a * x.load(i) + y.load(i)); }
};

// c = a b, for column-major matrices with m rows in a and k in b. With one column in b it is a
// matrix-vector product.
template <class T> struct product {
  cu_array_view<T> a, b, c;
  size_t m, k;

  CU_METHOD void operator()(size_t entry) const {
    const size_t row = entry % m;
    const size_t column = entry / m;
    T sum = 0;
    for (size_t j = 0; j < k; j++) {
      sum += a.load(row + j * m) * b.load(j + column * k);
    }
    c.store(entry, sum);
  }
};

}  // namespace fixed

#endif
