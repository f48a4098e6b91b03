// GMP's random state and random integers. The stream is the same on host and device, but not GMP's.
#ifndef MPC_CUDA_API_MPZ_RANDOM_H
#define MPC_CUDA_API_MPZ_RANDOM_H

#include "../random/philox.h"
#include "mpz_division.h"

typedef cu_draw cu_gmp_randstate_t[1];
typedef cu_draw *cu_gmp_randstate_ptr;
typedef const cu_draw *cu_gmp_randstate_srcptr;

// Starts one of a seed's independent streams: one for each thread, say.
CU_INLINE void cu_gmp_randinit_stream(cu_gmp_randstate_ptr state, cu_u64 seed, cu_u64 stream) {
  if (CU_UNLIKELY(stream >> CU_STREAM_BITS != 0)) {
    cu_fail("mpc_cuda: random stream %llu is out of range; use 0 to 2^40 - 1\n", (cu_i64)stream);
  }
  const cu_draw first = {seed, stream, 0};
  *state = first;
}

CU_INLINE void cu_gmp_randinit_default(cu_gmp_randstate_ptr state) {
  cu_gmp_randinit_stream(state, 0, 0);
}

#define cu_gmp_randinit_mt cu_gmp_randinit_default

CU_INLINE void cu_gmp_randinit_set(cu_gmp_randstate_ptr state, cu_gmp_randstate_srcptr other) {
  *state = *other;
}

CU_INLINE void cu_gmp_randclear(cu_gmp_randstate_ptr state) { (void)state; }

CU_INLINE void cu_gmp_randseed_ui(cu_gmp_randstate_ptr state, unsigned long seed) {
  cu_gmp_randinit_stream(state, seed, state->stream);
}

// A seed beyond 64 bits is hashed.
CU_OUTLINE void cu_gmp_randseed(cu_gmp_randstate_ptr state, cu_mpz_srcptr seed) {
  const cu_int x = cu_mpz_view(seed);
  cu_draw hash = {cu_int_low(x), 0, 0};
  for (int i = 1; i < x.size; i++) {
    hash.serial = x.limbs[i];
    hash.seed = cu_draw_word(hash, 0);
  }
  cu_gmp_randinit_stream(state, hash.seed, state->stream);
}

CU_INLINE unsigned long cu_gmp_urandomb_ui(cu_gmp_randstate_ptr state, unsigned long bits) {
  const cu_u64 word = cu_draw_word(cu_draw_next(state), 0);
  return (unsigned long)(bits < 64 ? word & ((1ULL << bits) - 1) : word);
}

CU_INLINE unsigned long cu_gmp_urandomm_ui(cu_gmp_randstate_ptr state, unsigned long bound) {
  cu_mp_limb_t storage;
  cu_check_divisor(cu_int_from_u64(&storage, bound));
  return (unsigned long)cu_draw_below(cu_draw_next(state), bound);
}

CU_OUTLINE void cu_mpz_urandomb(cu_mpz_ptr r, cu_gmp_randstate_ptr state, cu_mp_bitcnt_t bits) {
  const cu_draw draw = cu_draw_next(state);
  const int n = cu_checked_size(cu_limbs_for_bit_count(bits));
  cu_mp_limb_t *const limbs = cu_mpz_place(r, n);
  for (int i = 0; i < n; i++) {
    limbs[i] = cu_draw_word(draw, i) & ~0ULL >> (i == n - 1 ? (0 - bits) % 64 : 0);
  }
  cu_mpz_commit(r, limbs, n, false);
}

CU_OUTLINE void cu_mpz_urandomm(cu_mpz_ptr r, cu_gmp_randstate_ptr state, cu_mpz_srcptr bound) {
  cu_mpz_t holder;
  cu_mpz_init(holder);
  const cu_int limit = cu_int_abs(cu_int_apart_from(r, cu_mpz_view(bound), holder));
  cu_check_divisor(limit);
  do {
    cu_mpz_urandomb(r, state, (cu_mp_bitcnt_t)cu_int_bits(limit));
  } while (cu_int_compare(cu_mpz_view(r), limit) >= 0);
  cu_mpz_clear(holder);
}

#endif
