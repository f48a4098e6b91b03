// The releases of GMP, MPFR and MPC whose interfaces these are, and their questions about the
// build.
#ifndef MPC_CUDA_API_VERSION_H
#define MPC_CUDA_API_VERSION_H

#include "../limb/platform.h"

#define cu_gmp_version "6.3.0"

#define CU_MPFR_VERSION_MAJOR 4
#define CU_MPFR_VERSION_MINOR 2
#define CU_MPFR_VERSION_PATCHLEVEL 2
#define CU_MPFR_VERSION_STRING "4.2.2"
#define CU_MPFR_VERSION_NUM(major, minor, patch) ((major) << 16 | (minor) << 8 | (patch))
#define CU_MPFR_VERSION \
  CU_MPFR_VERSION_NUM(CU_MPFR_VERSION_MAJOR, CU_MPFR_VERSION_MINOR, CU_MPFR_VERSION_PATCHLEVEL)
#define cu_mpfr_version CU_MPFR_VERSION_STRING

#define CU_MPC_VERSION_MAJOR 1
#define CU_MPC_VERSION_MINOR 4
#define CU_MPC_VERSION_PATCHLEVEL 0
#define CU_MPC_VERSION_STRING "1.4.0"
#define CU_MPC_VERSION_NUM CU_MPFR_VERSION_NUM
#define CU_MPC_VERSION \
  CU_MPC_VERSION_NUM(CU_MPC_VERSION_MAJOR, CU_MPC_VERSION_MINOR, CU_MPC_VERSION_PATCHLEVEL)

CU_INLINE const char *cu_mpfr_get_version(void) { return CU_MPFR_VERSION_STRING; }
CU_INLINE const char *cu_mpc_get_version(void) { return CU_MPC_VERSION_STRING; }
CU_INLINE const char *cu_mpfr_get_patches(void) { return ""; }
CU_INLINE const char *cu_mpfr_buildopt_tune_case(void) { return "default"; }
CU_INLINE int cu_mpfr_buildopt_tls_p(void) { return 1; }
CU_INLINE int cu_mpfr_buildopt_float128_p(void) { return 1; }
CU_INLINE int cu_mpfr_buildopt_decimal_p(void) { return 0; }
CU_INLINE int cu_mpfr_buildopt_gmpinternals_p(void) { return 0; }
CU_INLINE int cu_mpfr_buildopt_sharedcache_p(void) { return 0; }

// Nothing is cached or pooled, so there is nothing to free.
typedef enum { CU_MPFR_FREE_LOCAL_CACHE = 1, CU_MPFR_FREE_GLOBAL_CACHE = 2 } cu_mpfr_free_cache_t;

CU_INLINE void cu_mpfr_free_cache(void) {}
CU_INLINE void cu_mpfr_free_cache2(cu_mpfr_free_cache_t which) { (void)which; }
CU_INLINE void cu_mpfr_free_pool(void) {}
CU_INLINE int cu_mpfr_mp_memory_cleanup(void) { return 0; }

#endif
