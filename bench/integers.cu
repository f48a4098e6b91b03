// The integer rows. Sizes are known only at run time, as in any program that uses cu_mpz_*.
#include "workload.h"

namespace bench {
namespace {

// An operand of exactly `bits` bits, and odd.
template <class Integer, class Write>
CU_METHOD void make_operand(Integer z, int bits, cu_u64 seed, size_t index, Write write) {
  cu_u64 state = seed << 40 | index;
  state = next_random(state);
  auto *const limbs = write(z, bits / 64);
  for (int i = 0; i < bits / 64; i++) {
    limbs[i] = next_random(state) | (i == 0 ? 1 : i == bits / 64 - 1 ? 1ULL << 63 : 0);
  }
}

struct product {
  static constexpr int first_length = 1;
  static constexpr int repeats = 100;
  CU_METHOD static void apply(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b, cu_mpz_srcptr) {
    cu_mpz_mul(r, a, b);
  }
  static void reference(mpz_ptr r, mpz_srcptr a, mpz_srcptr b, mpz_srcptr) { mpz_mul(r, a, b); }
};

struct quotient {
  static constexpr int first_length = 2;
  static constexpr int repeats = 30;
  CU_METHOD static void apply(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b, cu_mpz_srcptr) {
    cu_mpz_tdiv_q(r, a, b);
  }
  static void reference(mpz_ptr r, mpz_srcptr a, mpz_srcptr b, mpz_srcptr) { mpz_tdiv_q(r, a, b); }
};

struct power {
  static constexpr int first_length = 1;
  static constexpr int repeats = 1;
  CU_METHOD static void apply(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b, cu_mpz_srcptr m) {
    cu_mpz_powm(r, a, b, m);
  }
  static void reference(mpz_ptr r, mpz_srcptr a, mpz_srcptr b, mpz_srcptr m) {
    mpz_powm(r, a, b, m);
  }
};

struct divisor {
  static constexpr int first_length = 1;
  static constexpr int repeats = 1;
  CU_METHOD static void apply(cu_mpz_ptr r, cu_mpz_srcptr a, cu_mpz_srcptr b, cu_mpz_srcptr) {
    cu_mpz_gcd(r, a, b);
  }
  static void reference(mpz_ptr r, mpz_srcptr a, mpz_srcptr b, mpz_srcptr) { mpz_gcd(r, a, b); }
};

template <class Work> struct integer_kernel {
  cu_mp_limb_t *results;  // limb-major, 2 * bits / 64 limbs each
  size_t count;
  int bits, repeats;

  CU_METHOD void operator()(size_t i) const {
    cu_mpz_t z[4];
    for (int k = 0; k < 4; k++) {
      const int length = k == 0 ? Work::first_length * bits : bits;
      cu_mpz_init(z[k]);
      make_operand(z[k], length, k, i,
                   [](cu_mpz_ptr x, int n) { return cu_mpz_limbs_write(x, n); });
      cu_mpz_limbs_finish(z[k], length / 64);
    }
    CU_NO_UNROLL
    for (int k = 0; k < repeats; k++) {
      Work::apply(z[3], z[0], z[1], z[2]);
    }
    for (int j = 0; j < bits / 32; j++) {
      results[j * count + i] = cu_mpz_getlimbn(z[3], j);
    }
    cu_mpz_clears(z[0], z[1], z[2], z[3]);
  }
};

// Calls use(result) after the same work with GMP.
template <class Work, class Use> void with_reference(int bits, int repeats, size_t i, Use use) {
  mpz_t z[4];
  for (int k = 0; k < 4; k++) {
    const int length = k == 0 ? Work::first_length * bits : bits;
    mpz_init(z[k]);
    make_operand(z[k], length, k, i, mpz_limbs_write);
    mpz_limbs_finish(z[k], length / 64);
  }
  for (int k = 0; k < repeats; k++) {
    Work::reference(z[3], z[0], z[1], z[2]);
  }
  use(z[3]);
  mpz_clears(z[0], z[1], z[2], z[3], NULL);
}

template <class Work>
double time_integers(place where, size_t count, int bits, size_t &differences) {
  const int repeats = Work::repeats;
  buffer<cu_mp_limb_t> results(where, count * bits / 32);
  const integer_kernel<Work> body = {results.data(), count, bits, repeats};
  const double seconds = median_seconds([&] { return run(where, count, body); });
  const std::vector<cu_mp_limb_t> limbs = results.to_host();
  for (size_t i = 0; i < count; i += count / 32 + 1) {
    with_reference<Work>(bits, 1, i, [&](mpz_srcptr expected) {
      bool same = true;
      for (int j = 0; j < bits / 32; j++) {
        same = same && limbs[j * count + i] == mpz_getlimbn(expected, j);
      }
      differences += same ? 0 : 1;
    });
  }
  return static_cast<double>(count) * repeats / seconds;
}

template <class Work> double time_gmp(place where, size_t count, int bits) {
  const int repeats = Work::repeats;
  return static_cast<double>(count) * repeats / median_seconds([&] {
           return run_on_cpu(where, count, [&](size_t i) {
             with_reference<Work>(bits, repeats, i, [](mpz_srcptr) {});
           });
         });
}

template <class Work> bool add_integer_rows(const char *name) {
  for (const int bits : {256, 512, 1024, 2048}) {
    rows.push_back({name, bits, [bits](bool with_gpu, bool with_cpu) {
                      const bool slow = std::is_same_v<Work, power>;
                      const size_t cpu_count = slow ? 16 : 256;
                      rates measured;
                      if (with_gpu) {
                        measured.gpu = time_integers<Work>(
                            place::gpu, size_t{1} << (slow && bits > 1024 ? 18 : 20), bits,
                            measured.differences);
                      }
                      if (with_cpu) {
                        measured.one_core = time_integers<Work>(place::one_core, cpu_count, bits,
                                                                measured.differences);
                        measured.system_one_core = time_gmp<Work>(place::one_core, cpu_count, bits);
                        measured.system_all_cores =
                            time_gmp<Work>(place::all_cores, cpu_count * core_count(), bits);
                      }
                      return measured;
                    }});
  }
  return true;
}

const bool added = add_integer_rows<product>("mpz_mul") &&
                   add_integer_rows<quotient>("mpz_tdiv_q") &&
                   add_integer_rows<power>("mpz_powm") && add_integer_rows<divisor>("mpz_gcd");

}  // namespace
}  // namespace bench
