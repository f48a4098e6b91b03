// Other names that GMP's and MPFR's headers still give to some functions, types and constants.
#ifndef MPC_CUDA_API_SYNONYMS_H
#define MPC_CUDA_API_SYNONYMS_H

#define cu_mp_prec_t cu_mpfr_prec_t
#define cu_mp_rnd_t cu_mpfr_rnd_t
#define CU_GMP_RNDN CU_MPFR_RNDN
#define CU_GMP_RNDZ CU_MPFR_RNDZ
#define CU_GMP_RNDU CU_MPFR_RNDU
#define CU_GMP_RNDD CU_MPFR_RNDD
#define CU_MPFR_SIGN(x) (cu_mpfr_signbit(x) ? -1 : 1)
#define cu_mpfr_cmp_abs cu_mpfr_cmpabs
#define cu_mpfr_get_z_exp cu_mpfr_get_z_2exp
#define cu_mpfr_custom_get_mantissa cu_mpfr_custom_get_significand
#define cu_mpz_div cu_mpz_fdiv_q
#define cu_mpz_div_ui cu_mpz_fdiv_q_ui
#define cu_mpz_div_2exp cu_mpz_fdiv_q_2exp
#define cu_mpz_mod_2exp cu_mpz_fdiv_r_2exp

#endif
