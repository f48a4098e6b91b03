// Modular powers, and the primality test that is made of them.
#ifndef MPC_CUDA_API_MPZ_MODULAR_H
#define MPC_CUDA_API_MPZ_MODULAR_H

#include "../integer/modular.h"
#include "mpz_gcd.h"
#include "mpz_random.h"
#include "mpz_roots.h"

// Enough for a 2048-bit modulus and windows of four bits.
#define CU_RING_FRAME (CU_RING_SCRATCH(32) + 18 * 32)

// A ring with its memory: three residues, then a table of powers that starts with the base.
typedef struct {
  cu_ring ring;
  cu_mp_limb_t *x, *y, *z, *table;
  int window;
} cu_ring_work;

CU_OUTLINE cu_ring_work cu_ring_begin(cu_mp_limb_t *frame, cu_int m, int exponent_bits) {
  const int n = cu_ring_size(m.limbs, m.size);
  const int fixed = CU_RING_SCRATCH(n) + 3 * n;
  const int window = cu_ring_window(exponent_bits, cu_max((CU_RING_FRAME - fixed) / n, 15));
  const int limbs = fixed + ((1 << window) - 1) * n;
  cu_mp_limb_t *const memory =
      limbs <= CU_RING_FRAME ? frame
                             : (cu_mp_limb_t *)cu_checked_allocate((size_t)limbs * sizeof *frame);
  cu_mp_limb_t *const x = memory + CU_RING_SCRATCH(n);
  const cu_ring_work work = {
      cu_ring_of(m.limbs, m.size, memory), x, x + n, x + 2 * n, x + 3 * n, window};
  return work;
}

CU_INLINE void cu_ring_end(const cu_mp_limb_t *frame, const cu_ring_work *work) {
  if (work->ring.modulus != frame) {
    cu_release(work->ring.modulus);
  }
}

// work->x = base^e, for 0 <= base < m and e > 0.
CU_INLINE void cu_ring_raise(const cu_ring_work *work, cu_int base, cu_int e) {
  cu_ring_enter(work->ring, work->table, base.limbs, base.size);
  cu_ring_power(work->ring, work->x, work->table, work->window, e.limbs, e.size);
}

// Apart from its caller, whose other callees would lie on top of this frame.
CU_OUTLINE void cu_int_powm_reduced(cu_mpz_ptr r, cu_int base, cu_int e, cu_int m) {
  CU_ALIGNED_16 cu_mp_limb_t frame[CU_RING_FRAME];
  const cu_ring_work work = cu_ring_begin(frame, m, cu_int_bits(e));
  cu_ring_raise(&work, base, e);
  cu_ring_leave(work.ring, work.y, work.x);
  cu_int_set(r, cu_int_of(work.y, cu_natural_size(work.y, m.size), false));
  cu_ring_end(frame, &work);
}

CU_OUTLINE void cu_int_powm(cu_mpz_ptr r, cu_mpz_srcptr base, cu_int e, cu_mpz_srcptr m) {
  const cu_mp_limb_t one = 1;
  cu_mpz_t reduced;
  cu_mpz_init(reduced);
  if (!e.negative) {
    cu_int_mod(reduced, e.size == 0 ? cu_int_of(&one, 1, false) : cu_mpz_view(base),
               cu_mpz_view(m));
  } else if (!cu_mpz_invert(reduced, base, m)) {
    cu_fail(
        "mpc_cuda: integer division by zero: powm's exponent is negative, and its base has no "
        "inverse\n",
        0);
  }
  e.size == 0 ? cu_mpz_set(r, reduced)
              : cu_int_powm_reduced(r, cu_mpz_view(reduced), e, cu_mpz_view(m));
  cu_mpz_clear(reduced);
}

CU_INLINE void cu_mpz_powm(cu_mpz_ptr r, cu_mpz_srcptr base, cu_mpz_srcptr e, cu_mpz_srcptr m) {
  cu_int_powm(r, base, cu_mpz_view(e), m);
}

CU_INLINE void cu_mpz_powm_ui(cu_mpz_ptr r, cu_mpz_srcptr base, unsigned long e, cu_mpz_srcptr m) {
  cu_mp_limb_t storage;
  cu_int_powm(r, base, cu_int_from_u64(&storage, e), m);
}

// The Jacobi symbol (a / n), for an odd n > 0 and a > 0.
CU_OUTLINE int cu_jacobi_of_small(cu_u64 a, cu_int n) {
  int symbol = 1;
  cu_u64 bottom = n.limbs[0];
  for (bool first = true; a != 0; first = false) {
    const int twos = cu_u64_trailing_zeros(a);
    const cu_u64 odd = a >> twos;
    symbol = twos % 2 != 0 && (bottom + 2) % 8 > 4 ? -symbol : symbol;
    symbol = (odd & bottom & 2) != 0 ? -symbol : symbol;
    a = first ? cu_natural_divide_limb(NULL, n.limbs, n.size, odd) : bottom % odd;
    bottom = odd;
  }
  return bottom == 1 ? symbol : 0;
}

CU_INLINE bool cu_ring_equal(const cu_ring_work *work, const cu_mp_limb_t *a,
                             const cu_mp_limb_t *b) {
  return cu_natural_compare(a, b, work->ring.n) == 0;
}

// Whether a + b = 0. Overwrites the ring's scratch.
CU_INLINE bool cu_ring_opposite(const cu_ring_work *work, const cu_mp_limb_t *a,
                                const cu_mp_limb_t *b) {
  cu_ring_add(work->ring, work->ring.scratch, a, b, false);
  return cu_natural_size(work->ring.scratch, work->ring.n) == 0;
}

// odd = (n + step) / 2^k; returns k.
CU_INLINE int cu_odd_part_of_neighbour(cu_mpz_ptr odd, cu_int n, int step) {
  cu_int_add_small(odd, n, step);
  const cu_u64 twos = cu_int_low_zeros(cu_mpz_view(odd));
  cu_int_shift_right(odd, cu_mpz_view(odd), twos, CU_MPFR_RNDZ);
  return (int)twos;
}

// Miller and Rabin's test. `odd` is scratch.
CU_OUTLINE bool cu_is_strong_probable_prime(const cu_ring_work *work, cu_int n, cu_int base,
                                            cu_mpz_ptr odd) {
  const cu_mp_limb_t one = 1;
  const int twos = cu_odd_part_of_neighbour(odd, n, -1);
  cu_ring_enter(work->ring, work->y, &one, 1);
  cu_ring_raise(work, base, cu_mpz_view(odd));
  bool passed = cu_ring_equal(work, work->x, work->y) || cu_ring_opposite(work, work->x, work->y);
  for (int i = 1; i < twos && !passed; i++) {
    cu_ring_mul(work->ring, work->x, work->x, work->x);
    passed = cu_ring_opposite(work, work->x, work->y);
  }
  return passed;
}

// r = a b - c.
CU_INLINE void cu_lucas_step(cu_ring ring, cu_mp_limb_t *r, const cu_mp_limb_t *a,
                             const cu_mp_limb_t *b, const cu_mp_limb_t *c) {
  cu_ring_mul(ring, r, a, b);
  cu_ring_add(ring, r, r, c, true);
}

// Grantham's extra strong Lucas test, with Q = 1 and the least P >= 3 whose P^2 - 4 is no residue,
// for an n that is no square and has no small factor. `odd` is scratch.
CU_OUTLINE bool cu_is_lucas_probable_prime(const cu_ring_work *work, cu_int n, cu_mpz_ptr odd) {
  const cu_ring ring = work->ring;
  cu_mp_limb_t small[2] = {2, 2};
  for (int symbol = 1; symbol != -1;) {
    small[1]++;
    symbol = cu_jacobi_of_small(small[1] * small[1] - 4, n);
    if (symbol == 0) {
      return false;
    }
  }
  cu_mp_limb_t *const two = work->z;
  cu_mp_limb_t *const p = work->table;
  cu_ring_enter(ring, two, small, 1);
  cu_ring_enter(ring, p, small + 1, 1);
  // (x, y) = (V_k, V_k+1), for ever more leading bits k of the odd part of n + 1.
  const int twos = cu_odd_part_of_neighbour(odd, n, 1);
  const cu_int k = cu_mpz_view(odd);
  cu_natural_copy(work->x, two, ring.n);
  cu_natural_copy(work->y, p, ring.n);
  for (int bit = cu_int_bits(k) - 1; bit >= 0; bit--) {
    const bool set = (k.limbs[bit / 64] >> bit % 64 & 1) != 0;
    cu_mp_limb_t *const doubled = set ? work->y : work->x;
    cu_lucas_step(ring, set ? work->x : work->y, work->x, work->y, p);
    cu_lucas_step(ring, doubled, doubled, doubled, two);
  }
  // U_k = 0 says that 2 V_k+1 = P V_k.
  bool passed = (cu_ring_equal(work, work->x, two) && cu_ring_equal(work, work->y, p)) ||
                (cu_ring_opposite(work, work->x, two) && cu_ring_opposite(work, work->y, p));
  for (int i = 1; i < twos && !passed; i++) {
    passed = cu_natural_size(work->x, ring.n) == 0;
    cu_lucas_step(ring, work->x, work->x, work->x, two);
  }
  return passed;
}

// The least prime below 59 that divides n; 0 if there is none.
CU_INLINE cu_u64 cu_small_factor(cu_int n) {
  const cu_u32 primes[] = {53, 47, 43, 41, 37, 31, 29, 23, 19, 17, 13, 11, 7, 5, 3};
  const cu_u64 rest = cu_natural_divide_limb(NULL, n.limbs, n.size, 16294579238595022365ULL);
  cu_u64 factor = 0;
  CU_UNROLL
  for (int i = 0; i < 15; i++) {
    factor = rest % primes[i] == 0 ? primes[i] : factor;
  }
  return cu_int_low(n) % 2 == 0 ? 2 : factor;
}

// As in GMP: the Baillie-PSW test, then reps - 24 rounds of Miller and Rabin's. Returns 0 for a
// composite, 1 for a probable prime, and 2 for a prime below the bound at which GMP 6.3 is sure.
CU_OUTLINE int cu_mpz_probab_prime_p(cu_mpz_srcptr a, int reps) {
  const cu_int n = cu_int_abs(cu_mpz_view(a));
  const cu_u64 small = n.size > 1 ? ~0ULL : cu_int_low(n);
  const cu_u64 factor = cu_small_factor(n);
  if (factor != 0 || small < 59 * 59) {
    return small > 1 && (factor == 0 || factor == small) ? 2 : 0;
  }
  CU_ALIGNED_16 cu_mp_limb_t frame[CU_RING_FRAME];
  const cu_ring_work work = cu_ring_begin(frame, n, cu_int_bits(n));
  cu_gmp_randstate_t state;
  cu_mpz_t base;
  cu_mpz_t odd;
  cu_mpz_inits(base, odd);
  cu_gmp_randinit_default(state);
  cu_mpz_set_ui(base, 2);
  bool prime = cu_is_strong_probable_prime(&work, n, cu_mpz_view(base), odd);
  if (prime) {
    cu_int_set(odd, n);
    prime = !cu_mpz_perfect_square_p(odd) && cu_is_lucas_probable_prime(&work, n, odd);
  }
  const bool sure = small < 35ULL << 46;
  for (int round = 24; round < reps && prime && !sure; round++) {
    cu_int_add_small(odd, n, -4);
    cu_mpz_urandomm(base, state, odd);
    cu_mpz_add_ui(base, base, 3);
    prime = cu_is_strong_probable_prime(&work, n, cu_mpz_view(base), odd);
  }
  cu_mpz_clears(odd, base);
  cu_ring_end(frame, &work);
  return prime ? 1 + sure : 0;
}

CU_OUTLINE void cu_mpz_nextprime(cu_mpz_ptr r, cu_mpz_srcptr a) {
  a->size < 0 ? cu_mpz_set_ui(r, 0) : cu_mpz_set(r, a);
  do {
    cu_mpz_add_ui(r, r, 1);
  } while (!cu_mpz_probab_prime_p(r, 25));
}

#endif
