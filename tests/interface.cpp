// What the differential tests do not reach: life cycles, C++ conversions and operators, arrays.

// Names that programs often define before they include anything.
#define PB 1
#define PREC 1
#define SIZE 1
#define REAL 1
#define N 1
#include "mpc_cuda.cuh"
#undef N

#include "harness/expect.h"

using namespace cu_fp;
using real = cu_freal<200>;
using complex = cu_fcomplex<200>;

static_assert(std::is_trivially_copyable_v<real> && std::is_trivially_copyable_v<complex>);
static_assert(sizeof(cu_freal<128>) == 20 && sizeof(cu_freal<1024>) == 144);
static_assert(sizeof(cu_mpfr_t) == 144);
static_assert(std::is_same_v<decltype(real() * cu_freal<64>()), real>);
static_assert(std::is_same_v<decltype(cu_freal<300>() - complex()), cu_fcomplex<300>>);
static_assert(std::is_convertible_v<cu_freal<64>, real> &&
              !std::is_convertible_v<real, cu_freal<64>>);
static_assert(!std::is_convertible_v<real, double> && !std::is_convertible_v<long double, real>);

struct life_cycle {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    const long precisions[] = {1, 33, 1024, 1025, 5000, 40000};
    const long prec = precisions[i];
    cu_mpfr_t x;
    cu_mpfr_t y;
    cu_mpfr_init2(x, prec);
    cu_mpfr_init_set_si(y, -3, CU_MPFR_RNDN);
    EXPECT(cu_mpfr_nan_p(x) && cu_mpfr_get_prec(x) == prec && cu_mpfr_get_prec(y) == 53);
    EXPECT(cu_mpfr_ui_div(x, 1, y, CU_MPFR_RNDZ) > 0 && cu_mpfr_get_exp(x) == -1);
    cu_mpfr_swap(x, y);
    EXPECT(cu_mpfr_get_prec(y) == prec && cu_mpfr_cmp_si(x, -3) == 0);
    EXPECT(cu_mpfr_div(y, y, y, CU_MPFR_RNDU) == 0 && cu_mpfr_cmp_ui(y, 1) == 0);
    cu_mpfr_set_prec(y, 2000);
    EXPECT(cu_mpfr_nan_p(y) && cu_mpfr_get_prec(y) == 2000);
    cu_mpfr_clear(x);
    cu_mpfr_clear(y);

    CU_MPFR_DECL_INIT(small, 40);
    CU_MPFR_DECL_INIT(large, 3000);
    EXPECT(cu_mpfr_nan_p(small) && cu_mpfr_nan_p(large));
    cu_mpfr_set_ui_2exp(small, 1, -2999, CU_MPFR_RNDN);
    EXPECT(cu_mpfr_add_ui(large, small, 1, CU_MPFR_RNDN) == 0);
    mpc_cuda_arena_reset();
    EXPECT(cu_mpfr_min_prec(large) == 3000);

    cu_mpc_t z;
    cu_mpc_t w;
    cu_mpfr_prec_t re = 0;
    cu_mpfr_prec_t im = 0;
    cu_mpc_init3(z, 10, 1100);
    cu_mpc_init2(w, 7);
    cu_mpc_set_si_si(z, 2, -5, CU_MPC_RNDNN);
    cu_mpc_swap(z, w);
    cu_mpc_get_prec2(&re, &im, w);
    EXPECT(re == 10 && im == 1100 && cu_mpc_get_prec(w) == 0 && cu_mpc_get_prec(z) == 7);
    cu_mpc_set_prec(z, 64);
    EXPECT(cu_mpc_ui_sub(z, 9, w, CU_MPC_RNDNN) == 0 && cu_mpc_cmp_si_si(z, 7, 5) == 0);
    EXPECT(CU_MPC_INEX_RE(cu_mpc_cmp_si(z, 8)) < 0 && CU_MPC_INEX_IM(cu_mpc_cmp_si(z, 8)) > 0);
    cu_mpc_set_fr_fr(z, cu_mpc_imagref(z), cu_mpc_realref(z), CU_MPC_RNDNN);
    EXPECT(cu_mpc_cmp_si_si(z, 5, 7) == 0);
    cu_mpc_clear(z);
    cu_mpc_clear(w);
  }
};

struct largest_precision {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    cu_mpfr_t x;
    cu_mpfr_init2(x, CU_MPFR_PREC_MAX);
    cu_mpfr_set_ui(x, 1, CU_MPFR_RNDN);
    EXPECT(cu_mpfr_div_ui(x, x, 3, CU_MPFR_RNDN) > 0 && cu_mpfr_mul_ui(x, x, 3, CU_MPFR_RNDU) > 0);
    EXPECT(cu_mpfr_sub_ui(x, x, 1, CU_MPFR_RNDN) == 0);
    EXPECT(cu_mpfr_cmp_ui_2exp(x, 1, 1 - CU_MPFR_PREC_MAX) == 0);
    cu_mpfr_clear(x);
  }
};

struct operators {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    const int n = static_cast<int>(i) + 2;
    real x = n;
    x += 0.5;
    x -= 1U;
    x *= 4LL;
    x /= 2.0F;
    EXPECT(x == 2 * n - 1 && 2 * n > x && x != 0.5 && +x == -cu_neg(x) && cu_abs(-x) == x);
    EXPECT(static_cast<int>(-x / 2) == 1 - n && static_cast<bool>(x) && !real{} &&
           !real{}.signbit());
    EXPECT(static_cast<unsigned char>(x * 100) == 255 && static_cast<short>(x * -1e9) == -32768);
    EXPECT(real(~0ULL) + 1 == 0x1p64 && real::from_double(0.1) == 0.1 && real(8).exponent() == 4);
    EXPECT((1 / real(-0.0)).is_inf() && (real(-0.0) + 0).signbit() &&
           !(real(-0.0) + 0.0).signbit());
    const real nan = real(0) / 0;
    EXPECT(nan.is_nan() && !nan.is_finite() && nan != nan && !(nan <= x) && !(nan >= x));

    // Machine numbers enter exactly, and a result is rounded once.
    EXPECT(cu_freal<2>(4) + 1.0000001 == 6 && cu_freal<2>(5) == 4);
    const real third = real(1) / 3;
    EXPECT(cu_freal<53>(third) == 1.0 / 3 && cu_fdiv<24>(1, 3) == 1.0F / 3);
    EXPECT(cu_freal<5000>(third) == third && cu_convert<200>(cu_freal<5000>(1) / 3) == third);
    EXPECT(cu_fmul<400>(third, third) - third * third == cu_fms(third, third, third * third));

    complex z(n, 1.0);
    z *= complex(0, 1);
    z += 1;
    z -= real(2);
    z /= 0.5;
    EXPECT(z.real_d() == -4 && z.imag_d() == 2 * n && z.real() == -4 && z.imag() == 2 * n);
    EXPECT(z * cu_conj(z) == cu_norm(z) && z / z == 1 && 2 * z == z + z && 1 - z == -(z - 1) &&
           z != 0);
    EXPECT(cu_fcomplex<300>(z) == z && cu_convert<24>(1 / complex(3)).re == 1.0F / 3);
  }
};

// Inputs that broke other libraries. `one` hides the operands from the optimiser.
struct hard_cases {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    const cu_freal<288> one = 1 + i / 1000;
    EXPECT(cu_ldexp(one, 256) - 1 + 2 - cu_ldexp(one, 256) == 1);
    const cu_freal<192> ones(cu_ldexp(one, 96) - 1);
    EXPECT(ones * ones == cu_ldexp(one, 192) - cu_ldexp(one, 97) + 1 &&
           cu_sqr(ones) == ones * ones);
    const cu_freal<128> tiny(cu_ldexp(5 * one, -1075) + cu_ldexp(one, -1150));
    EXPECT(real(tiny.to_double()) == cu_ldexp(3 * one, -1074));
    const complex z(real(one), 1);
    EXPECT(z / z == 1 && z / complex(1 / real(0), 0) == 0);

    // MPC itself would need a billion bits for these.
    const real huge = cu_ldexp(real(one), 500000000);
    const complex far(huge, 1 / huge);
    int ternary = 0;
    EXPECT(cu_cdiv(z, far, CU_MPC_RNDNN, &ternary) == complex(1 / huge, 1 / huge));
    EXPECT(CU_MPC_INEX_RE(ternary) < 0 && CU_MPC_INEX_IM(ternary) > 0);
    EXPECT(cu_cfma(far, far, complex(-huge * huge, 0)) == complex(-1 / huge / huge, 2));
  }
};

// Each interface reads what the other wrote.
template <int Bits> struct arrays {
  cu_array_view<cu_fcomplex<Bits>> view;

  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    const cu_fcomplex<Bits> value = cu_fcomplex<Bits>(i, -1) / 7;
    cu_mpc_t z;
    cu_mpc_init2(z, Bits);
    view.store(i, value);
    cu_mpc_load(z, view.words, view.count, i);
    EXPECT(cu_fcomplex<Bits>::from_mpc(z) == value);
    cu_mpc_mul_i(z, z, 1, CU_MPC_RNDNN);
    cu_mpc_store(view.words, view.count, i, z);
    EXPECT(view.load(i) == cu_fcomplex<Bits>(-value.im, value.re) &&
           view.imag().load(i) == value.re);
    cu_mpc_clear(z);
  }
};

template <int Bits> int test_arrays(size_t count) {
  std::vector<cu_u32> words(2 * cu_mpfr_array_words(Bits, count));
  const harness::mirror<cu_u32> memory(words);
  return harness::count_failures(count, arrays<Bits>{{memory.data(), count}});
}

#ifdef __CUDACC__
template <class T> __global__ void negate_staged(T *array, size_t count) {
  __shared__ cu_warp_stage<T> stages[2];
  cu_warp_stage<T> &stage = stages[threadIdx.x / 32];
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  stage.store(array, count, i, -stage.load(array, count, i));
}

template <class T> int test_stage(int count) {
  std::vector<T> values;
  for (int i = 0; i <= count; i++) {
    values.push_back(T(i + 1) / 7);
  }
  const std::vector<T> before = values;
  {
    const harness::mirror<T> memory(values);
    negate_staged<<<count / 64 + 1, 64>>>(memory.data(), count);
  }
  int failures = 0;
  for (int i = 0; i <= count; i++) {
    EXPECT(values[i] == (i < count ? -before[i] : before[i]));
  }
  return failures;
}
#endif

// The function wrappers that no row of a differential test can describe.
int test_wrappers() {
  int failures = 0;
#ifndef __CUDACC__
  const real x = real(1) / 3;
  real first = x;
  real second;
  cu_sin_cos(first, second, first);
  EXPECT(first == cu_sin(x) && second == cu_cos(x) && first != second);
  cu_sinh_cosh(first, second, x);
  EXPECT(first == cu_sinh(x) && second == cu_cosh(x));
  const complex z(x, 2);
  complex sine = z;
  complex cosine;
  cu_csin_cos(sine, cosine, sine);
  EXPECT(sine == cu_csin(z) && cosine == cu_ccos(z) && cu_cinv(z) == 1 / z);
  EXPECT(cu_log<200>(2) == cu_ln2<200>() && cu_pow(4, real(0.5)) == 2 &&
         cu_cpow(real(-4), 0.5) == complex(0, 2));
#endif
  return failures;
}

int main() {
  harness::prepare();
  int failures = harness::count_failures(6, life_cycle{}) +
                 harness::count_failures(40, operators{}) +
                 harness::count_failures(1, hard_cases{});
  failures += harness::count_failures(1, largest_precision{});
  failures += test_wrappers() + test_arrays<70>(77) + test_arrays<256>(64) + test_arrays<2100>(3);
#ifdef __CUDACC__
  failures += test_stage<real>(77) + test_stage<cu_fcomplex<1024>>(129) + test_stage<real>(64);
#endif
  return failures != 0 ? 1 : 0;
}
