// Thrust's transform, reduce and sort, and CUB's block reduction, on the C++ types.
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <cub/block/block_reduce.cuh>

#include "../harness/expect.h"
#include "mpc_cuda/cu_std.h"

constexpr int count = 128;

// A permutation of 2^80 + 0 ... 2^80 + count - 1, by way of its squares.
template <class T> struct scrambled {
  __host__ __device__ T operator()(int i) const {
    const T x = ldexp(T(1), 40) * 2 + i * 37 % count;
    return sqrt(x * x) + (ldexp(T(1), 80) - ldexp(T(1), 41));
  }
};

template <class T> __global__ void block_sum(const T *terms, T *sum) {
  const T total = cub::BlockReduce<T, count>().Sum(terms[threadIdx.x]);
  if (threadIdx.x == 0) {
    *sum = total;
  }
}

template <class Complex> int check() {
  using T = typename Complex::value_type;
  int failures = 0;
  const T base = ldexp(T(1), 80);
  const T total = base * count + count * (count - 1) / 2;
  thrust::device_vector<int> indices(count);
  thrust::device_vector<T> x(count);
  thrust::sequence(indices.begin(), indices.end());
  thrust::transform(indices.begin(), indices.end(), x.begin(), scrambled<T>());
  EXPECT(thrust::reduce(x.begin(), x.end()) == total);
  EXPECT(thrust::reduce(x.begin(), x.end(), cuda::std::numeric_limits<T>::lowest(),
                        cuda::maximum<T>()) == base + (count - 1));

  thrust::sort(x.begin(), x.end());
  for (int i = 0; i < count; i++) {
    EXPECT(T(x[i]) == base + i);
  }

  thrust::device_vector<Complex> z(x.begin(), x.end());
  thrust::device_vector<Complex> sum(1);
  block_sum<<<1, count>>>(z.data().get(), sum.data().get());
  EXPECT(Complex(sum[0]) == total);
  return failures;
}

int main() {
  harness::prepare();
  return check<cu_cquad>() + check<cu_fp::cu_fcomplex<200>>() != 0 ? 1 : 0;
}
