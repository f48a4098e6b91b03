// Makes std::sqrt(x) and the like take this library's types. The standard reserves its namespace,
// so this is not in the one include. Include it before the templates that make such calls.
#ifndef MPC_CUDA_CU_STD_H
#define MPC_CUDA_CU_STD_H

#include "../mpc_cuda.h"

#define CU_USING(name) using cu_fp::name;

namespace std {
CU_REAL_AND_COMPLEX_NAMES(CU_USING)
CU_UNARY_NAMES(CU_USING)
CU_BINARY_NAMES(CU_USING)
CU_OTHER_NAMES(CU_USING)
using cu_fp::accessors::imag;
using cu_fp::accessors::real;
}  // namespace std

#if defined(__CUDACC__) && __has_include(<cuda/std/limits>)
#include <cuda/std/limits>

// Thrust and CUB ask these.
template <int Bits>
class cuda::std::numeric_limits<cu_fp::cu_freal<Bits>>
    : public cu_fp::cu_numeric_limits<cu_fp::cu_freal<Bits>> {};
template <> class cuda::std::numeric_limits<cu_quad> : public cu_fp::cu_numeric_limits<cu_quad> {};
#endif

#endif
