// Numerical code that was written for double, on every type: unqualified, after `using`, and with
// std::.
#include "mpc_cuda/cu_std.h"

#include <complex>
#include <sstream>

#include "harness/expect.h"

// The most usual name for a type must not clash with the function.
using namespace cu_fp;
using real = cu_freal<100>;
static_assert(sizeof(real) * 2 == sizeof(cu_fcomplex<100>));

namespace {

// Calls on built-in types keep their meaning.
namespace built_in {
using namespace cu_fp;
using std::sqrt;
static_assert(std::is_same_v<decltype(std::sqrt(2.0F)), float> &&
              std::is_same_v<decltype(sqrt(2)), double>);
static_assert(std::is_same_v<decltype(std::abs(-2)), int> &&
              std::is_same_v<decltype(std::pow(2.0, 3)), double>);
static_assert(std::is_same_v<decltype(std::polar(1.0, 2.0)), std::complex<double>>);
static_assert(std::is_same_v<decltype(fma(1, cu_quad(), 2.0)), cu_quad>);
static_assert(std::is_same_v<decltype(std::pow(cu_quad(), cu_freal<300>())), cu_freal<300>>);
static_assert(sizeof(cu_quad) == 16);
static_assert(alignof(cu_quad) == 16 && std::is_trivially_copyable_v<cu_cquad>);
static_assert(std::is_convertible_v<double, cu_quad> && !std::is_convertible_v<cu_quad, double>);
}  // namespace built_in

using quad_limits = std::numeric_limits<cu_quad>;
static_assert(quad_limits::digits10 == 33 && quad_limits::max_digits10 == 36 &&
              quad_limits::is_iec559);
static_assert(quad_limits::min_exponent10 == -4931 && quad_limits::max_exponent10 == 4932);
static_assert(std::numeric_limits<cu_fp::cu_freal<53>>::max_digits10 == 17);
static_assert(std::numeric_limits<cu_fp::cu_freal<53>>::max_exponent10 == 323228496);

// The Gauss-Legendre rule of 20 points for the integral of f over [-1, 1].
template <class T, class F> TEST_FUNCTION T integral(F f, T epsilon) {
  using std::abs;
  constexpr int n = 20;
  const T pi = 4 * atan(T(1));
  T sum = 0;
  for (int i = 0; i < n; i++) {
    T x = cos(pi * (i + 0.75) / (n + 0.5));
    T slope = 0;
    // NOLINTNEXTLINE(bugprone-float-loop-counter)
    for (T step = 1; abs(step) > 4 * epsilon; x -= step) {
      T p = 1;
      T previous = 0;
      for (int k = 1; k <= n; k++) {
        const T next = ((2 * k - 1) * x * p - (k - 1) * previous) / k;
        previous = p;
        p = next;
      }
      slope = n * (x * p - previous) / std::fma(x, x, T(-1));
      step = p / slope;
    }
    sum += 2 * f(x) / ((1 - x * x) * slope * slope);
  }
  return sum;
}

template <class T> struct real_checks {
  static constexpr T epsilon = std::numeric_limits<T>::epsilon();
  T eps = epsilon;

  TEST_FUNCTION void operator()(size_t, int &failures) const {
    const T area = integral([](T x) { return std::exp(x); }, eps);
    EXPECT(fabs(area - 2 * sinh(T(1))) < 200 * eps);
    EXPECT(nextafter(T(1), T(2)) - 1 == eps && std::floor(std::sqrt(T(99))) == 9 &&
           !std::isnan(area));
  }
};

template <class T> struct limit_checks {
  TEST_FUNCTION void operator()(size_t, int &failures) const {
    using limits = std::numeric_limits<T>;
    EXPECT(nextafter(limits::infinity(), 0) == limits::max() && limits::lowest() == -limits::max());
    EXPECT(nextafter(T(0), 1) == limits::denorm_min() &&
           ilogb(limits::min()) == limits::min_exponent - 1);
    EXPECT(isnan(limits::quiet_NaN()) && isnan(limits::signaling_NaN()) &&
           limits::round_error() == 0.5);
    EXPECT(ilogb(limits::max()) == limits::max_exponent - 1 && isnormal(limits::min()));
    EXPECT(static_cast<int>(T(-2.5)) == -2 && static_cast<bool>(T(0.5)) && signbit(rsqrt(T(-0.0))));
    T sine;
    T cosine;
    sincos(T(1), &sine, &cosine);
    EXPECT(sine == sin(T(1)) && cosine == cos(T(1)) && T("0.1") == T(1) / 10 &&
           ldexp(T(3), -1) == 1.5);
  }
};

// The roots of z^2 + (1 - 2i) z + 3, and Euler's identity.
template <class Complex> struct complex_checks {
  using T = typename Complex::value_type;
  T eps = std::numeric_limits<T>::epsilon();

  TEST_FUNCTION void operator()(size_t, int &failures) const {
    const Complex b(1, -2);
    Complex z = (std::sqrt(b * b - T(12)) - b) / T(2);
    EXPECT(abs(z * z + b * z + T(3)) < 20 * eps && std::real(z * conj(z)) == norm(z));
    z -= std::polar(std::abs(z), arg(z));
    EXPECT(abs(z) < 8 * eps && abs(imag(exp(Complex(0, acos(T(-1)))))) < 2 * eps);
  }
};

template <class T> int check_real() { return harness::count_failures(1, real_checks<T>{}); }

template <class Complex> int check_own() {
  using T = typename Complex::value_type;
  int failures = check_real<T>() + harness::count_failures(1, limit_checks<T>{}) +
                 harness::count_failures(1, complex_checks<Complex>{});
  std::stringstream text;
  const Complex z = log(Complex(2, 3));
  Complex back;
  text.precision(std::numeric_limits<T>::max_digits10);
  EXPECT(text << z && text >> back && back == z);
  return failures;
}

}  // namespace

int main() {
  harness::prepare();
  const int failures =
      check_real<double>() + check_own<cu_cquad>() + check_own<cu_fp::cu_fcomplex<160>>();
  return failures != 0 ? 1 : 0;
}
