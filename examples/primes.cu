// Tests a million consecutive odd 256-bit numbers for primality, one to a thread: on the GPU if
// there is one, else on the CPU. An argument gives another count.
#include "mpc_cuda/cu_compat.h"
#include "support/machine.h"

struct test_candidate {
  unsigned char *is_prime;

  CU_METHOD static void make(mpz_ptr n, size_t i) {
    mpz_init_set_ui(n, 2 * i + 1);
    mpz_setbit(n, 255);
  }

  CU_METHOD void operator()(size_t i) const {
    mpz_t n;
    make(n, i);
    is_prime[i] = mpz_probab_prime_p(n, 24) != 0;
    mpz_clear(n);
  }
};

int main(int argc, char **argv) {
  using namespace support;
  char *end = nullptr;
  const long count = argc > 1 ? std::strtol(argv[1], &end, 10) : 1000000;
  if (count < 1 || count > 1L << 30 || (end != nullptr && *end != '\0')) {
    std::fprintf(stderr, "'%s' is no count from 1 to 2^30\n", argv[1]);
    return 2;
  }
  const std::string gpu = gpu_name();
  const place where = gpu.empty() ? place::all_cores : place::gpu;
  buffer<unsigned char> flags(where, count);
  const double seconds = run(where, count, test_candidate{flags.data()});

  const std::vector<unsigned char> is_prime = flags.to_host();
  std::printf("%td of %ld odd numbers from 2^255 are prime: %.3g s on %s\n",
              std::count(is_prime.begin(), is_prime.end(), 1), count, seconds,
              gpu.empty() ? "the CPU" : gpu.c_str());
  const auto first = std::find(is_prime.begin(), is_prime.end(), 1);
  if (first != is_prime.end()) {
    mpz_t n;
    test_candidate::make(n, first - is_prime.begin());
    gmp_printf("the first is %Zd\n", n);
    mpz_clear(n);
  }
  return 0;
}
