// The arguments of a function such as mpfr_inits, as an array. Not every CUDA compiler has C's
// variable argument lists on the device.
#ifndef MPC_CUDA_API_LIST_H
#define MPC_CUDA_API_LIST_H

#include "../limb/platform.h"

#ifdef __cplusplus
template <int Count> CU_METHOD void *const *cu_list_of(void *const (&list)[Count]) { return list; }
#define CU_LIST(...) cu_list_of({__VA_ARGS__, nullptr})
#else
#define CU_LIST(...) ((void *const[]){__VA_ARGS__, NULL})
#endif

#endif
