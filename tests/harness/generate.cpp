// Seeded operands that find faults: long runs of equal bits, limb boundaries, exponent gaps, the
// ends of the range, special values, cancellation, and results next to a rounding boundary.
#include <algorithm>
#include <climits>
#include <cmath>
#include <random>

#include "oracle.h"

namespace harness {

namespace {

class generator {
 public:
  generator(const function &f, plan what) : f(f), what(what) {
    std::vector<unsigned> seed(f.name.begin(), f.name.end());
    seed.push_back(static_cast<unsigned>(what.prec));
    seed.push_back(static_cast<unsigned>(setting("MPC_CUDA_TEST_SEED", 0)));
    std::seed_seq sequence(seed.begin(), seed.end());
    random.seed(sequence);
  }

  void append(int index, int serial, batch &to) {
    call c = {};
    numbers values;
    c.function = index;
    operands = f.operands != domain::scattered ? f.operands
               : one_in(3)                     ? domain::any
                                               : domain::thousands;
    prec = what.prec != 0 ? what.prec : precision(serial);
    mixed = what.prec == 0 && one_in(3);
    centre = one_in(what.binary128 ? 3 : 8) ? edge_exponent() : 0;
    specials = one_in(6) ? 2 : 50;
    short_operands = one_in(12);
    for (int k = 0; k < static_cast<int>(f.signature.size()); k++) {
      make_argument(c, values, k);
    }
    if (f.name == "mpc_eta_fund") {
      move_to_fundamental_domain(&values.at[2]);
    }
    if (one_in(5)) {
      steer(c, values);
    } else if (sums_products() && one_in(8)) {
      mirror(c, values);
    }
    if (what.prec == 0 && one_in(4)) {
      alias(c);
    }
    c.by_value = what.by_value;
    c.binary128 = what.binary128;
    for (int k = 0; k < MAX_PARTS && what.binary128; k++) {
      make_binary128(&values.at[k], 0);
    }
    if (what.with_state) {
      choose_range(c, values);
    }
    values.save(c, to);
    to.calls.push_back(c);
  }

 private:
  const function &f;
  plan what;
  std::mt19937_64 random;
  domain operands = domain::any;
  int prec = 0;
  bool mixed = false;
  bool short_operands = false;
  long centre = 0;
  int specials = 0;

  long between(long low, long high) {
    return low + static_cast<long>(random() % static_cast<uint64_t>(high - low + 1));
  }

  bool one_in(int n) { return between(1, n) == 1; }

  // Every precision from 1 to 200 in turn, and sizes around limb boundaries.
  int precision(int serial) {
    if (serial % 4 != 3) {
      return (serial - serial / 4) % 200 + 1;
    }
    const long limit = one_in(4) ? what.max_prec : std::min(what.max_prec, 1088);
    return static_cast<int>(32 * between(1, limit / 32) + between(-3, 1));
  }

  long edge_exponent() {
    const long emax = mpfr_get_emax();
    if (operands >= domain::moderate) {
      return 0;
    }
    if (what.binary128) {
      const long ends[] = {16384, 16382, 16494, 16440, 8192, 8247, between(0, 16494), 13, 112};
      return ends[between(0, 8)] * (one_in(2) ? 1 : -1);
    }
    const long edges[] = {emax, emax / 2, between(0, emax), 1024, 1074, 128, 149, 64, 32};
    return edges[between(0, 8)] * (one_in(2) ? 1 : -1);
  }

  long exponent() {
    const long reach = operands == domain::bounded ? 10 : prec;
    if (operands >= domain::hundreds) {
      const long most = operands == domain::hundreds ? 7 : 12;
      return one_in(8) ? between(-std::min(2 * reach, 30 * most) - 9, 0) : between(-2, most);
    }
    switch (between(0, 11)) {
      case 0:
        return centre + between(-2 * reach - 70, operands == domain::bounded ? 5 : 2 * reach + 70);
      case 1:
        return centre - reach * between(1, 2) + between(-3, 3) -
               (one_in(2) ? 0 : 32 * between(0, 2));
      case 2:
        return operands == domain::any ? edge_exponent() + between(-3, 3) : centre;
      case 3:
        return operands == domain::any && one_in(2) ? between(-3, 3) : centre + between(-40, 5);
      default:
        return centre + between(-3, 4);
    }
  }

  void make_significand(mpz_t bits, long size) {
    mpz_set_ui(bits, 0);
    const long style = short_operands ? 4 : between(0, 9);
    const long length = style == 4   ? between(1, one_in(2) ? 4 : 53)
                        : style == 5 ? between(1, size)
                                     : size;
    if (style <= 5) {
      for (long done = 0; done < length; done += 64) {
        mpz_mul_2exp(bits, bits, 64);
        mpz_add_ui(bits, bits, random());
      }
      mpz_fdiv_r_2exp(bits, bits, length);
    } else {
      const long longest = style == 6 ? 40 : style == 7 ? size / 2 + 1 : 2 * size;
      bool ones = one_in(2);
      for (long done = 0; done < length; ones = !ones) {
        const long run = std::min(one_in(3) ? 1 : between(1, longest), length - done);
        mpz_add_ui(bits, bits, ones ? 1 : 0);
        mpz_mul_2exp(bits, bits, run);
        mpz_sub_ui(bits, bits, ones ? 1 : 0);
        done += run;
      }
    }
    mpz_setbit(bits, length - 1);
  }

  void make_number(number *x, const number *earlier) {
    if (one_in(specials) && !one_in(4)) {
      const long which = between(0, 6);
      which < 4 ? mpfr_set_zero(x, 1) : which < 6 ? mpfr_set_inf(x, 1) : mpfr_set_nan(x);
    } else if (one_in(specials) && (centre == 0 || operands == domain::any)) {
      mpfr_set_ui_2exp(x, 1, one_in(2) ? 0 : between(-1, 1), MPFR_RNDN);
    } else if (earlier != nullptr && one_in(6)) {
      mpfr_set(x, earlier, MPFR_RNDZ);
      for (long steps = mpfr_regular_p(x) ? between(-2, 2) : 0; steps > 0; steps--) {
        mpfr_nextabove(x);
      }
    } else {
      mpz_t bits;
      mpz_init(bits);
      make_significand(bits, mpfr_get_prec(x));
      mpfr_set_z(x, bits, MPFR_RNDZ);
      mpfr_set_exp(x, std::clamp(exponent(), mpfr_get_emin(), mpfr_get_emax()));
      mpz_clear(bits);
    }
    mpfr_setsign(x, x, one_in(2), MPFR_RNDN);
  }

  long make_integer(bool is_signed) {
    const long edges[] = {0, 1, 2, LONG_MAX, LONG_MIN, -1, INT_MAX, INT_MIN, mpfr_get_emax()};
    const long style = between(0, operands == domain::any ? 3 : 1);
    const long value = style == 0   ? between(0, 12)
                       : style == 1 ? between(0, 400)
                       : style == 2 ? edges[between(0, 8)]
                                    : static_cast<long>(random() >> between(0, 63));
    return is_signed && one_in(2) && value != LONG_MIN ? -value : value;
  }

  double make_double(bool single) {
    mpfr_t x;
    mpfr_init2(x, 53);
    make_number(x, nullptr);
    if (one_in(8) && mpfr_regular_p(x) && operands == domain::any) {
      mpfr_set_exp(x, single ? between(-150, 129) : between(-1075, 1025));
    }
    const double value = single ? mpfr_get_flt(x, MPFR_RNDN) : mpfr_get_d(x, MPFR_RNDN);
    mpfr_clear(x);
    return value;
  }

  void move_to_fundamental_domain(number *z) {
    mpfr_abs(z + 1, z + 1, MPFR_RNDN);
    for (int part = 0; part < 2 && mpfr_regular_p(z + part); part++) {
      const long exp = mpfr_get_exp(z + part);
      mpfr_set_exp(z + part, part == 0 ? -1 - std::labs(exp) : std::labs(exp) % 5);
    }
  }

  bool sums_products() const {
    return f.name == "mpc_mul" || f.name == "mpc_fma" || f.name == "mpc_div" ||
           f.name == "mpfr_fmma" || f.name == "mpfr_fmms";
  }

  // Gives two products the same factors, or nearly, as z conj(z) has.
  void mirror(const call &c, numbers &values) {
    const int gap = c.parts[3].prec != 0 ? 1 : 2;
    const int swap = one_in(2) ? gap : 0;
    for (int k = 0; k <= gap; k += gap) {
      number *const x = &values.at[2 + 2 * gap + (k ^ swap)];
      mpfr_setsign(x, &values.at[2 + k], one_in(2), MPFR_RNDZ);
      if (one_in(8) && mpfr_regular_p(x)) {
        mpfr_nextabove(x);
      }
    }
  }

  long make_mode(int last) { return what.by_value || one_in(3) ? 0 : between(0, last); }

  void make_argument(call &c, numbers &values, int k) {
    const char type = f.signature[k];
    c.source[k] = 2 * k;
    const int parts = type == 'C' || type == 'c' ? 2 : type == 'R' || type == 'r' ? 1 : 0;
    for (int j = 2 * k; j < 2 * k + parts; j++) {
      c.parts[j].prec = mixed && one_in(2) ? precision(static_cast<int>(between(0, 799))) : prec;
      mpfr_set_prec(&values.at[j], c.parts[j].prec);
      const long other = between(0, j);
      make_number(&values.at[j],
                  other < j && c.parts[other].prec != 0 ? &values.at[other] : nullptr);
    }
    if (type == 'l' || type == 'u') {
      c.integers[k] = make_integer(type == 'l');
    } else if (type == 'i') {
      c.integers[k] = between(-1, 1);
    } else if (type == 'd' || type == 'f') {
      c.doubles[k] = make_double(type == 'f');
      c.floats[k] = type == 'f' ? static_cast<float>(c.doubles[k]) : 0;
    } else if (type == 'n') {
      c.integers[k] = make_mode(MPFR_RNDF);
    } else if (type == 'm') {
      c.integers[k] = MPC_RND(make_mode(MPFR_RNDA), make_mode(MPFR_RNDA));
    }
  }

  // A random part of an argument whose type is among `types`; -1 if there is none.
  int pick_part(const std::string &types) {
    std::vector<int> found;
    for (int k = 0; k < static_cast<int>(f.signature.size()); k++) {
      const char type = f.signature[k];
      if (types.find(type) != std::string::npos) {
        found.push_back(2 * k + ((type == 'c' || type == 'C') && one_in(2) ? 1 : 0));
      }
    }
    return found.empty() ? -1 : found[between(0, static_cast<long>(found.size()) - 1)];
  }

  // Often little more than the operands need, so that results leave it. MPFR has faults in ranges
  // without 1, and the signs of mpc_pow's zeros depend on whether the other part left the range.
  void choose_range(call &c, const numbers &values) {
    long low = 0;
    long high = 0;
    for (const number &x : values.at) {
      low = mpfr_regular_p(&x) ? std::min(low, mpfr_get_exp(&x)) : low;
      high = mpfr_regular_p(&x) ? std::max(high, mpfr_get_exp(&x)) : high;
    }
    const bool narrow = one_in(4) && f.name.compare(0, 7, "mpc_pow") != 0;
    c.emin = static_cast<int>(std::max(mpfr_get_emin(), narrow ? low - between(0, 2) : LONG_MIN));
    c.emax = static_cast<int>(std::min(mpfr_get_emax(), narrow ? high + between(1, 2) : LONG_MAX));
  }

  void alias(call &c) {
    const int from = pick_part("rc");
    const int to = pick_part(one_in(4) ? "rc" : "RC");
    if (from < 0 || to < 0 || c.source[to / 2] != to / 2 * 2) {
      return;
    }
    const char wanted = f.signature[from / 2];
    const char offered = static_cast<char>(std::tolower(f.signature[to / 2]));
    if (wanted == offered) {
      c.source[from / 2] = to / 2 * 2;
    } else if (wanted == 'r') {
      c.source[from / 2] = to;
    } else {
      c.source[to / 2] = from;
    }
  }

  // y = part `out` of the function's value where part `in` is x.
  bool evaluate(number *y, const call &c, const numbers &values, int in, const number *x, int out) {
    numbers trial;
    call copy = c;
    for (int j = 0; j < MAX_PARTS; j++) {
      const bool wide = j == in || j == out;
      mpfr_set_prec(&trial.at[j], mpfr_get_prec(wide ? y : &values.at[j]));
      mpfr_set(&trial.at[j], j == in ? x : &values.at[j], MPFR_RNDN);
    }
    if (reference_is_faulty(f, copy, trial)) {
      return false;
    }
    run_reference(f, copy, trial);
    mpfr_set(y, &trial.at[out], MPFR_RNDN);
    return mpfr_number_p(y) != 0;
  }

  // Inverts the function by the secant method: moves one operand until one result is zero, which
  // gives cancellation, or a number of prec + 1 bits, which is as hard to round as the operand's
  // precision allows.
  void steer(call &c, numbers &values) {
    const int in = pick_part("rc");
    const int out = pick_part("RC");
    if (in < 0 || out < 0 || !mpfr_regular_p(&values.at[in]) ||
        c.parts[out].prec > (f.operands >= domain::hundreds ? 300 : 1100)) {
      return;
    }
    const int out_prec = c.parts[out].prec;
    const int in_prec =
        what.prec != 0 ? prec : out_prec + static_cast<int>(between(0, out_prec + 130));
    const long exp = mpfr_get_exp(&values.at[in]);
    numbers t;
    for (number &x : t.at) {
      mpfr_set_prec(&x, 2L * in_prec + 64);
    }
    number *const x0 = &t.at[0], *const y0 = &t.at[1], *const x1 = &t.at[2], *const y1 = &t.at[3];
    number *const goal = &t.at[4], *const step = &t.at[5];
    mpfr_set(x0, &values.at[in], MPFR_RNDN);
    mpfr_mul_2si(x1, x0, -out_prec - 8, MPFR_RNDN);
    mpfr_add(x1, x1, x0, MPFR_RNDN);
    if (!evaluate(y0, c, values, in, x0, out)) {
      return;
    }
    mpfr_set_prec(goal, out_prec + 1);
    one_in(3) ? mpfr_set_ui(goal, 0, MPFR_RNDN) : mpfr_set(goal, y0, MPFR_RNDN);
    for (int round = 0; round < 6 && evaluate(y1, c, values, in, x1, out); round++) {
      mpfr_sub(y0, y1, y0, MPFR_RNDN);
      mpfr_sub(x0, x1, x0, MPFR_RNDN);
      mpfr_sub(step, y1, goal, MPFR_RNDN);
      mpfr_div(step, step, y0, MPFR_RNDN);
      mpfr_mul(step, step, x0, MPFR_RNDN);
      mpfr_sub(x0, x1, step, MPFR_RNDN);
      const long reach = operands == domain::any ? 300 : 4;
      if (!mpfr_regular_p(step) || !mpfr_regular_p(x0) ||
          std::labs(mpfr_get_exp(x0) - exp) > (operands >= domain::hundreds ? 1 : reach)) {
        break;
      }
      mpfr_swap(x0, x1);
      mpfr_swap(y0, y1);
      if (mpfr_get_exp(step) < exp - in_prec) {
        break;
      }
    }
    c.parts[in].prec = in_prec;
    mpfr_set_prec(&values.at[in], in_prec);
    mpfr_set(&values.at[in], x1, MPFR_RNDZ);
  }
};

}  // namespace

void generate(const std::vector<function> &functions, int index, plan what, batch &to) {
  generator source(functions[index], what);
  for (int serial = 0; serial < what.cases; serial++) {
    source.append(index, serial, to);
  }
}

}  // namespace harness
