// Function values that broke other libraries or that the reference cannot reach, and special
// arguments in a launch that fills the card, with no arena and the default heap.
#include "harness/expect.h"
#include "mpc_cuda.h"

namespace {

// A complex number of 53 bits, or another precision, with its parts times powers of two.
struct point {
  cu_mpc_t z;
  int ternary = 0;

  TEST_FUNCTION point(double re, double im, long re_scale = 0, long im_scale = 0, int prec = 53) {
    cu_mpc_init2(z, prec);
    cu_mpc_set_d_d(z, re, im, CU_MPC_RNDNN);
    cu_mpfr_mul_2si(z->re, z->re, re_scale, CU_MPFR_RNDN);
    cu_mpfr_mul_2si(z->im, z->im, im_scale, CU_MPFR_RNDN);
  }

  TEST_FUNCTION bool is(const point &other) const {
    return cu_mpfr_equal_p(z->re, other.z->re) && cu_mpfr_equal_p(z->im, other.z->im);
  }

  // With the signs of the two rounding errors.
  TEST_FUNCTION bool is(const point &other, int re, int im) const {
    return is(other) && ternary == CU_MPC_INEX(re, im);
  }

  TEST_FUNCTION bool near(double re, double im, double tolerance) const {
    return fabs(cu_mpfr_get_d(z->re, CU_MPFR_RNDN) - re) <= tolerance * fabs(re) &&
           fabs(cu_mpfr_get_d(z->im, CU_MPFR_RNDN) - im) <= tolerance * fabs(im);
  }
};

#define COMPLEX(name)                                  \
  TEST_FUNCTION point name(point x) {                  \
    x.ternary = cu_mpc_##name(x.z, x.z, CU_MPC_RNDNN); \
    return x;                                          \
  }

// clang-format off
COMPLEX(sqrt) COMPLEX(cbrt) COMPLEX(exp) COMPLEX(exp2) COMPLEX(exp10) COMPLEX(log) COMPLEX(log2)
COMPLEX(log10) COMPLEX(sin) COMPLEX(cos) COMPLEX(tan) COMPLEX(tanh) COMPLEX(asin) COMPLEX(acos)
COMPLEX(atan) COMPLEX(asinh) COMPLEX(acosh) COMPLEX(atanh) COMPLEX(inv)
    // clang-format on

    TEST_FUNCTION point pow(point x, const point &y) {
  x.ternary = cu_mpc_pow(x.z, x.z, y.z, CU_MPC_RNDNN);
  return x;
}

struct known_faults {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    point x(1, 0);
    EXPECT(cu_mpfr_pow_si(x.z->re, x.z->re, -2147483647L - 1, CU_MPFR_RNDN) == 0 && x.is({1, 0}));
    EXPECT(cu_mpfr_ui_pow_ui(x.z->re, 3, 1UL << 63, CU_MPFR_RNDN) > 0 && cu_mpfr_inf_p(x.z->re));
    EXPECT(tan(point(1, 0x1p20)).is({0x1.0d2e62a43b591p0, 1, -3025550}));
    EXPECT(tanh(point(800, 1)).is({1, 0x1.7700cbdde7ep0, 0, -2308}));
    EXPECT(log2(point(-8, 0)).near(3, 4.53236014, 1e-8) && log10(point(100, 0)).is({2, 0}, 0, 0));
    EXPECT(exp2(point(0, 1)).near(0.7692, 0.6390, 1e-4) &&
           exp10(point(0, 1)).near(-0.6682, 0.7440, 1e-4));
    EXPECT(acosh(point(-2, 1)).near(1.4694, 2.6342, 1e-4) &&
           sqrt(point(-4, -0.0)).is({0, -2}, 0, 0));
    EXPECT(asin(point(2, 0)).near(1.5708, 1.3170, 1e-4) &&
           atan(point(0, 2)).near(1.5708, 0.5493, 1e-4));
    EXPECT(asinh(point(-1e9, 0)).near(-21.4164, 0, 1e-5) && atanh(point(1e-20, 0)).is({1e-20, 0}));
    EXPECT(log(point(1, 1e-10)).near(5e-21, 1e-10, 1e-15) && inv(point(0, 2)).is({0, -0.5}, 0, 0));
    EXPECT(pow(point(0, 1), {2, 0}).is({-1, 0}, 0, 0) && pow(point(0, 0), {1, 1}).is({0, 0}, 0, 0));
  }
};

// Each value is within 2^-100000000 of a number that its series names.
struct far_apart {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    const long e = -100000000;
    const point tiny(1, 1, e, e);
    EXPECT(exp(tiny).is({1, 1, 0, e}, -1, -1) &&
           exp(point(1, 1, 2 * e - 1, e)).is({1, 1, 0, e}, 1, -1));
    EXPECT(sin(tiny).is(tiny, -1, 1) && tan(tiny).is(tiny, 1, -1) &&
           cos(tiny).is({1, -1, 0, 2 * e}, 1, -1));
    EXPECT(asin(tiny).is(tiny, 1, -1) && atanh(tiny).is(tiny, 1, -1));
    EXPECT(log(point(1, 1, 0, e)).is({1, 1, 2 * e - 1, e}, 1, 1));
    EXPECT(CU_MPC_INEX_RE(log2(point(8, 1, 0, e)).ternary) < 0);
    EXPECT(sqrt(point(4, 1, 0, e)).is({2, 0.25, 0, e}, -1, 1));
    EXPECT(cbrt(point(8, 12, 0, e)).is({2, 1, 0, e}, -1, 1) && cbrt(point(-2, 2)).is({1, 1}, 0, 0));
    EXPECT(acos(point(1, 1, 0, e)).is({1, -1, e / 2, e / 2}, 1, 1));
    EXPECT(CU_MPC_INEX_RE(acos(point(1.25, 3, 0, e)).ternary) > 0);
    EXPECT(CU_MPC_INEX_RE(atanh(point(1, 1, -e, -e)).ternary) != 0);
    EXPECT(pow(point(2, 1, 0, e), {3, 0}).is({8, 12, 0, e}, 1, 1));
    EXPECT(CU_MPC_INEX_RE(pow(point(3, 1), tiny).ternary) < 0);

    point x(1, 1, e, -e);
    EXPECT(cu_mpfr_acospi(x.z->re, x.z->re, CU_MPFR_RNDN) > 0 && cu_mpfr_cmp_d(x.z->re, 0.5) == 0);
    EXPECT(cu_mpfr_atanpi(x.z->im, x.z->im, CU_MPFR_RNDN) > 0 && cu_mpfr_cmp_d(x.z->im, 0.5) == 0);
  }
};

struct ordinary_specials {
  TEST_FUNCTION void operator()(size_t i, int &failures) const {
    const int n = static_cast<int>(i % 7);
    const point whole(n, 0, 0, 0, 1024);
    const point tiny(1, n, -5000, -5000, 1024);
    point r(0, 0, 0, 0, 1024);
    cu_mpfr_ptr x = r.z->re;
    EXPECT(cu_mpfr_exp10(x, whole.z->re, CU_MPFR_RNDN) == 0 &&
           cu_mpfr_log10(x, x, CU_MPFR_RNDN) == 0 && r.is(whole));
    EXPECT(cu_mpfr_pow_ui(x, x, 3, CU_MPFR_RNDN) == 0 && cu_mpfr_cbrt(x, x, CU_MPFR_RNDN) == 0 &&
           r.is(whole));
    EXPECT(cu_mpfr_sinu(x, whole.z->re, 12, CU_MPFR_RNDN) == 0 || n == 2 || n == 4);
    EXPECT(cu_mpfr_sin(x, tiny.z->re, CU_MPFR_RNDN) > 0 && cu_mpfr_equal_p(x, tiny.z->re));
    EXPECT(cu_mpfr_exp(x, tiny.z->re, CU_MPFR_RNDN) < 0 && cu_mpfr_cmp_ui(x, 1) == 0);
    cu_mpfr_const_pi(x, CU_MPFR_RNDN);
    EXPECT(cu_mpfr_sin(x, x, CU_MPFR_RNDN) != 0 && cu_mpfr_get_exp(x) < -1020);
    EXPECT(sin(tiny).is(tiny) && asin(tiny).is(tiny) && exp(tiny).near(1, 0, 0));
    EXPECT(sqrt(pow(point(3, n, 0, 0, 1024), {2, 0})).is({3, static_cast<double>(n)}, 0, 0));
  }
};

// cos(2^-300) is 1 - 2^-601 and a little, which only a retry sees. Its scratch is on the heap, and
// the threads together want several times as much as there is.
struct retrying {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    point x(1, 0, -300, 0, 1024);
    EXPECT(cu_mpfr_cos(x.z->re, x.z->re, CU_MPFR_RNDN) < 0);
    EXPECT(cu_mpfr_ui_sub(x.z->re, 1, x.z->re, CU_MPFR_RNDN) == 0 && x.is({1, 0, -601}));
  }
};

}  // namespace

int main() {
#ifdef __CUDACC__
  const size_t threads = 1 << 19;
#else
  const size_t threads = 7;
#endif
  harness::prepare(size_t{8} << 20);
  const int failures = harness::count_failures(1, known_faults{}) +
                       harness::count_failures(1, far_apart{}) +
                       harness::count_failures(threads, ordinary_specials{}) +
                       harness::count_failures(threads / 4, retrying{});
  return failures != 0 ? 1 : 0;
}
