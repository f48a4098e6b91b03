// cu_quad as C programs use it: text against the C library's _Float128, constants, and hard cases.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include <math.h>

#include "mpc_cuda.h"

static int failures = 0;

#define EXPECT(...)        \
  ((__VA_ARGS__) ? (void)0 \
                 : (void)(failures++, printf("line %d failed: %s\n", __LINE__, #__VA_ARGS__)))

static bool same(cu_quad a, cu_quad b) { return a.high == b.high && a.low == b.low; }
static cu_quad q(const char *text) { return cu_strtoflt128(text, NULL); }

static void hard_cases(void) {
  const cu_quad least = q("0x1.ffffffffffffffffffffffffffffp-16382");
  EXPECT(same(cu_addq(q("0"), least), least));
  EXPECT(same(cu_fmodq(q("0x1p16000"), q("7")), q("2")));
  EXPECT(same(cu_remainderq(q("-15"), q("5")), q("-0")) &&
         same(cu_fmodq(q("-3"), q("5")), q("-3")));
  EXPECT(same(q("2.5e-4951"), cu_quad_from_bits(0, 0x15f2591f86806)));
  for (int k = 1; k <= 111; k++) {
    const cu_quad power = cu_ldexpq(q("1"), k);
    const cu_quad x = cu_addq(power, q("0.5"));
    EXPECT(same(cu_roundq(x), cu_addq(power, q("1"))) && same(cu_rintq(x), power));
  }
}

static void other_functions(void) {
  cu_quad sine;
  cu_quad cosine;
  cu_sincosq(CU_M_PIq, &sine, &cosine);
  EXPECT(same(cosine, q("-1")) && same(sine, cu_cimagq(cu_cexpiq(CU_M_PIq))));
  EXPECT(same(cu_rootnq(q("-32"), 5), q("-2")) && same(cu_rootnq(q("16"), -2), q("0.25")));
  EXPECT(same(cu_pownq(q("-2"), -3), q("-0.125")) && same(cu_compoundnq(q("0.5"), 2), q("2.25")));
  EXPECT(same(cu_rsqrtq(q("-0")), q("-inf")) && cu_isinfq(cu_negq(CU_HUGE_VALQ)) == -1);
  EXPECT(cu_lroundq(q("-2.5")) == -3 && cu_lrintq(q("2.5")) == 2 &&
         cu_llrintq(q("1e30")) == ~0ULL >> 1);
  EXPECT(cu_quad_to_uint64(cu_quad_from_uint64(~0ULL)) == ~0ULL &&
         cu_quad_to_float(q("0.1")) == 0.1F);
  EXPECT(cu_quad_to_double(cu_quad_from_double(0x1p-1074)) == 0x1p-1074 &&
         cu_ilogbq(CU_FLT128_DENORM_MIN) == -16494);
  EXPECT(cu_issignalingq(cu_quad_from_bits(0x7FFFULL << 48, 1)) && !cu_issignalingq(cu_nanq("")));
  EXPECT(same(cu_fmaxq(cu_nanq(""), q("1")), q("1")) && same(cu_fminq(q("0"), q("-0")), q("-0")));
  const cu_cquad z = cu_cmplxq(q("3"), q("-4"));
  EXPECT(same(cu_cabsq(cu_csubq(z, cu_conjq(z))), q("8")) &&
         same(cu_cargq(cu_cnegq(z)), cu_atan2q(q("4"), q("-3"))));
}

#if defined(M_PIf128) && defined(__FLT128_MAX__)

#define SAME_CONSTANT(name) EXPECT(same(CU_##name##q, cu_quad_from_float128(name##f128)))

static void constants(void) {
  SAME_CONSTANT(M_E), SAME_CONSTANT(M_LOG2E), SAME_CONSTANT(M_LOG10E), SAME_CONSTANT(M_LN2);
  SAME_CONSTANT(M_LN10), SAME_CONSTANT(M_PI), SAME_CONSTANT(M_PI_2), SAME_CONSTANT(M_PI_4);
  SAME_CONSTANT(M_1_PI), SAME_CONSTANT(M_2_PI), SAME_CONSTANT(M_2_SQRTPI), SAME_CONSTANT(M_SQRT2);
  SAME_CONSTANT(M_SQRT1_2);
  EXPECT(cu_quad_to_float128(CU_FLT128_MAX) == __FLT128_MAX__ &&
         cu_quad_to_float128(CU_FLT128_MIN) == __FLT128_MIN__);
  EXPECT(cu_quad_to_float128(CU_FLT128_EPSILON) == __FLT128_EPSILON__);
  CU_MPFR_DECL_INIT(x, 200);
  cu_mpfr_const_pi(x, CU_MPFR_RNDN);
  EXPECT(cu_mpfr_get_float128(x, CU_MPFR_RNDD) == M_PIf128 &&
         cu_mpfr_get_float128(x, CU_MPFR_RNDU) > M_PIf128);
  EXPECT(cu_mpfr_set_float128(x, 0.5, CU_MPFR_RNDN) == 0 && cu_mpfr_cmp_d(x, 0.5) == 0);
}

static void reads_alike(const char *text) {
  char *ends[2];
  const cu_quad got = cu_strtoflt128(text, ends);
  const cu_quad expected = cu_quad_from_float128(strtof128(text, ends + 1));
  EXPECT(ends[0] == ends[1] && (same(got, expected) || (cu_isnanq(got) && cu_isnanq(expected))));
}

static void text(void) {
  static char got[6000];
  static char expected[6000];
  cu_gmp_randstate_t state;
  cu_gmp_randinit_default(state);
  for (int i = 0; i < 6000; i++) {
    const cu_u64 fields[] = {0, 0x7FFF, cu_gmp_urandomb_ui(state, 16),
                             0x3FE0 + cu_gmp_urandomb_ui(state, 6)};
    const cu_u64 fraction =
        cu_gmp_urandomb_ui(state, 48) >> i % 50 << i % 50 >> (i % 3 == 0 ? i % 47 : 0);
    const cu_quad x = cu_quad_from_bits(fields[cu_min(i % 11, 3)] << 48 | fraction,
                                        i % 2 ? cu_gmp_urandomb_ui(state, 64) : 0);
    const char letter = "aAeEfgG"[i % 7];
    const int precision = (int)cu_gmp_urandomm_ui(state, 45) - 5;
    char ours[] = "%.*Q_";
    char theirs[20];
    ours[4] = letter;
    (void)(precision < 0 ? sprintf(theirs, "%%%c", letter)
                         : sprintf(theirs, "%%.%d%c", precision, letter));
    EXPECT(cu_quadmath_snprintf(got, sizeof got, ours, precision, x) ==
               strfromf128(expected, sizeof expected, theirs, cu_quad_to_float128(x)) &&
           strcmp(got, expected) == 0);
    reads_alike(got);
  }
  const char *const odd[] = {"0b1",     "1@2", "@inf@",   "0x", "0x.p1",
                             " \t+1.e", "1p3", "nan(x)y", "-",  "INFINITYx"};
  for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) {
    reads_alike(odd[i]);
  }
  EXPECT(cu_quadmath_snprintf(got, 9, "%+-#*.*Qf", 10, 0, q("2.5")) == 10 &&
         strcmp(got, "+2.     ") == 0);
  EXPECT(cu_quadmath_snprintf(got, 9, "x %Qf", q("1")) == -1 &&
         cu_quadmath_snprintf(got, 9, "%f", q("1")) == -1);
}

#else
static void constants(void) {}
static void text(void) { puts("skipped: text and constants, as the C library has no _Float128"); }
#endif

int main(void) {
  hard_cases();
  other_functions();
  constants();
  text();
  return failures != 0;
}
