#include "moduli.h"

#include <math.h>
#include <pthread.h>

#include "../kernels/residues.h"
#include "mpc_cuda/api/mpn.h"
#include "mpc_cuda/integer/quotient.h"

// All primes between 2^10 and 2^14.
static constexpr int PAIRS_MAX = 864;

static int primes[2 * PAIRS_MAX];
static double bits_of_pairs[PAIRS_MAX + 1];
static int pairs_with_roots;

// From the largest down; first those that are 1 modulo 4.
static void find_primes() {
  int count = 0;
  for (int largest = (1 << 14) - 3; largest < 1 << 14; largest += 2) {
    pairs_with_roots = count / 2;
    for (int candidate = largest; candidate > 1 << 10; candidate -= 4) {
      int divisor = 3;
      while (divisor < 128 && candidate % divisor != 0) {
        divisor += 2;
      }
      if (divisor > 128) {
        bits_of_pairs[count / 2 + 1] = bits_of_pairs[(count + 1) / 2] + log2(candidate);
        primes[count++] = candidate;
      }
    }
  }
}

int cu_pairs_for(cu_i64 bits, bool with_roots) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, find_primes);
  for (int pairs = 1; pairs <= (with_roots ? pairs_with_roots : PAIRS_MAX); pairs++) {
    // The margin covers the errors of the logarithms.
    if (bits_of_pairs[pairs] >= (double)bits + 0.001) {
      return pairs;
    }
  }
  return 0;
}

static cu_i64 power_modulo(cu_i64 base, int exponent, int modulus) {
  cu_i64 power = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % modulus) {
    power = exponent % 2 != 0 ? power * base % modulus : power;
  }
  return power;
}

// For a prime that is 1 modulo 4, by Euler's criterion.
static cu_i64 root_of_minus_one(int prime) {
  int base = 2;
  while (power_modulo(base, prime / 2, prime) == 1) {
    base++;
  }
  return power_modulo(base, prime / 4, prime);
}

static cu_small_modulus modulus_of(int value) {
  return (cu_small_modulus){value, (int)(((1LL << 41) / value + 1) / 2)};
}

// Modulo each prime, the digit times the cofactor is the product of two residues. The weights undo
// the three Montgomery reductions on the way.
static cu_prime_pair pair_of(const int *two, const cu_mp_limb_t *cofactor, int limbs) {
  static const int karatsuba[3] = {1 - 128, 128 * 128 - 128, 128};
  const int product = two[0] * two[1];
  cu_prime_pair pair = {modulus_of(product),
                        {modulus_of(two[0]), modulus_of(two[1])},
                        (cu_u32)product,
                        (cu_u32)((1LL << 32) % product),
                        0,
                        {0}};
  for (int i = 0; i < 4; i++) {
    pair.reciprocal *= 2 - (cu_u32)product * pair.reciprocal;
  }
  for (int k = 0; k < 2; k++) {
    const int prime = two[k];
    const cu_i64 others =
        (cu_i64)cu_natural_divide_limb(nullptr, cofactor, limbs, (cu_mp_limb_t)prime) * two[1 - k] %
        prime;
    const cu_i64 scale =
        power_modulo(others, prime - 2, prime) * power_modulo(2, 96, prime) % prime;
    const cu_i64 root = root_of_minus_one(prime) * power_modulo(two[1 - k], prime - 2, prime);
    pair.root = (int)((pair.root + root % prime * two[1 - k] * pair.radix) % product);
    for (int i = 0; i < 3; i++) {
      pair.weights[3 * k + i] =
          two[1 - k] * cu_centred((int)(scale * karatsuba[i] % prime), pair.primes[k]);
    }
  }
  return pair;
}

static void fill_table(void *table, int pairs) {
  const int slots = cu_slots_for(pairs);
  const int words = cu_words_for_slots(slots);
  cu_u32 *const cofactors = (cu_u32 *)cu_pair_at(table, words, pairs);
  cu_mp_limb_t all[PAIRS_MAX / 2] = {1};
  cu_mp_limb_t cofactor[PAIRS_MAX / 2];
  for (int i = 0; i < 2 * pairs; i++) {
    cu_mpn_mul_1(all, all, words / 2, (cu_mp_limb_t)primes[i]);
  }
  for (int i = 0; i <= pairs; i++) {
    if (i == pairs) {
      cu_mpn_neg(cofactor, all, words / 2);
    } else {
      const int *const two = primes + 2L * i;
      cu_prime_pair *const pair = (cu_prime_pair *)cu_pair_at(table, words, i);
      cu_natural_divide_limb(cofactor, all, words / 2, (cu_mp_limb_t)two[0] * (cu_mp_limb_t)two[1]);
      *pair = pair_of(two, cofactor, words / 2);
      for (int j = 0; j < words; j++) {
        ((cu_u32 *)(pair + 1))[j] = (cu_u32)power_modulo(pair->radix, j, pair->product.value);
      }
    }
    for (int j = 0; j < words; j++) {
      cofactors[j * slots + (i == pairs ? slots - 1 : i)] = (cu_u32)(cofactor[j / 2] >> j % 2 * 32);
    }
  }
}

typedef struct known_table {
  struct known_table *next;
  cu_array array;
  int pairs;
} known_table;

static cu_array new_table(cu_scope *scope, int pairs) {
  const size_t slots = (size_t)cu_slots_for(pairs);
  const size_t bytes = (size_t)pairs * sizeof(cu_prime_pair) +
                       4 * ((size_t)pairs + slots) * (size_t)cu_words_for_slots((int)slots);
  void *const table = calloc(bytes, 1);
  CU_REQUIRE(scope, table, CU_ARRAY_NO_MEMORY, "out of host memory for %zu bytes", bytes);
  cu_array array = cu_new(scope, cu_dtype_of(CU_TYPE_UINT8), (cu_shape){1, {(cu_i64)bytes}});
  if (table) {
    fill_table(table, pairs);
    CU_TRY(scope, scope->device->copy(scope->device, array.layout.data, table, bytes));
  }
  free(table);
  array.layout.shape.ndim = 0;
  return array;
}

cu_array cu_table_of_moduli(cu_scope *scope, int pairs) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static known_table *tables;
  pthread_mutex_lock(&lock);
  known_table *known = tables;
  while (known && (known->pairs != pairs || known->array.buffer->device != scope->device)) {
    known = known->next;
  }
  const cu_array array = known ? known->array : new_table(scope, pairs);
  if (!known && cu_scope_ok(scope) && (known = malloc(sizeof *known))) {
    atomic_fetch_add(&array.buffer->holders, 1);
    *known = (known_table){tables, array, pairs};
    tables = known;
  }
  pthread_mutex_unlock(&lock);
  return array;
}
