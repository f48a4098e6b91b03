// Against GMP, MPFR and MPC: printf, files and long double, which only the host has.
#include <string>

#include "../harness/numerals.h"

namespace {

std::string directive(scribe &out, const char *types, const char *letters) {
  typist format(out, 62);
  format.base = 62;
  format.add("%"), format.pick("|||-|0|"), format.pick("|||#|"), format.pick("|||+| |");
  format.pick("||||1|9|17|40|"), format.pick("|||.|.0|.1|.2|.3|.5|.17|.40|.150|");
  format.pick(types), format.pick(letters);
  return format.text;
}

template <class... T> void print(scribe &out, const std::string &format, T... arguments) {
  char *text;
  char cut[20] = "";
  const size_t room = out.between(0, 20);
  const int length = mpfr_asprintf(&text, format.c_str(), arguments...);
  out.line("printf") << format.c_str() << length << text;
  out << mpfr_snprintf(cut, room, format.c_str(), arguments...) << cut;
  mpfr_free_str(text);
}

void formats(scribe &out, mpfr_ptr x, mpz_ptr z) {
  out.real(x, 300, out.one_in(9) ? 9000 : 70);
  if (out.one_in(4)) {
    mpfr_set_si(x, 10, MPFR_RNDN);
    mpfr_pow_si(x, x, out.between(-7, 8), out.mode());
    mpfr_mul_d(x, x, out.one_in(2) ? 1 : 0.9995, MPFR_RNDN);
  }
  out.integer(z, 300);
  out.line("given") << x << z;
  print(out, directive(out, "R|RN|RZ|RU|RD|RY|", "e|E|f|F|g|G|"), x);
  // With no digit after the point, MPFR misrounds %Ra and %Rb, except toward zero.
  const std::string binary = directive(out, "R|RU|RD|RY|", "a|A|b|");
  const bool no_places =
      binary.find(".R") != std::string::npos || binary.find(".0R") != std::string::npos;
  print(out, no_places ? directive(out, "RZ|", "a|b|") : binary, x);
  print(out, "<" + directive(out, "R*|", "e|f|g|") + "%%%s>", out.mode(), x, "end");
  print(out, "%*.*Rf", static_cast<int>(out.between(-30, 30)), static_cast<int>(out.between(-2, 9)),
        x);
  // GMP takes a point with no digits for no precision, which shows only on zero.
  const std::string whole = directive(out, "Z|", "d|i|o|x|X|");
  print(out, whole.find(".Z") == std::string::npos || mpz_sgn(z) != 0 ? whole : "%Zd", z);
  print(out, directive(out, "P|l|ll|z|j|", "d|o|x|") + " %c %Lg", static_cast<long>(out.small()),
        'c', 0.1L);
  print(out, directive(out, "|h|hh|", "d|u|") + directive(out, "|", "e|f|a|"),
        static_cast<int>(out.small()), 1.7);
  print(out, "%Nx %Mu", mpz_limbs_read(z), static_cast<mp_size_t>(mpz_size(z)), mpz_getlimbn(z, 0));
  int count = 0;
  char buffer[400];
  mpfr_sprintf(buffer, "%Zd%n, %.3Re%Zn", z, &count, x, z);
  out.line("sprintf") << buffer << count << z;
  gmp_snprintf(buffer, sizeof buffer, "%5Zd|%-5d|", z, count);
  out.line("gmp_snprintf") << buffer;
}

// Shows what write(file) wrote, and what read(file) makes of it and leaves.
template <class Write, class Read> void through_file(scribe &out, Write write, Read read) {
  char *text = nullptr;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  out << write(file);
  (void)fputs(" rest", file);
  (void)fclose(file);
  uint64_t hash = 0;
  for (size_t i = 0; i < size; i++) {
    hash = hash * 257 + text[i];
  }
  out << text << hash;
  file = fmemopen(text, size, "r");
  if (read(file)) {
    out << ftell(file);
  }
  (void)fclose(file);
  free(text);
}

bool has_signed_nan(const char *text) {
  for (const char *sign = strpbrk(text, "+-"); sign != nullptr; sign = strpbrk(sign + 1, "+-")) {
    if (strncasecmp(sign + 1 + (sign[1] == '@'), "nan", 3) == 0) {
      return true;
    }
  }
  return false;
}

void files(scribe &out, mpfr_ptr x, mpz_ptr z) {
  typist in(out, 36);
  const int base = in.base != 0 ? in.base : 10;
  const size_t count = out.one_in(3) ? 0 : out.between(1, 30);
  mpc_t w;
  mpc_init2(w, 40);
  mpc_set_fr_fr(w, x, x, MPC_RNDUD);
  const mpfr_rnd_t rnd = base % 2 != 0 ? MPFR_RNDU : out.mode();
  const auto read_integer = [&](FILE *file) {
    const size_t read = mpz_inp_str(z, file, in.base);
    return read != 0 && (out << read << z, true);
  };
  const auto read_real = [&](FILE *file) {
    const size_t read = mpfr_inp_str(x, file, in.base, rnd);
    return read != 0 && (out << read << x, true);
  };
  const auto read_complex = [&](FILE *file) {
    size_t read = 0;
    const int ternary = mpc_inp_str(w, file, &read, in.base, MPC_RNDNZ);
    out << ternary << w;
    // MPC's own count leaves out some blanks.
#ifdef REFERENCE
    read = ftell(file);
#endif
    return ternary != -1 && (out << read, true);
  };
  through_file(
      out.line("mpz_out_str"), [&](FILE *file) { return mpz_out_str(file, base, z); },
      read_integer);
  through_file(
      out.line("mpfr_out_str"), [&](FILE *file) { return mpfr_out_str(file, base, count, x, rnd); },
      read_real);
  through_file(
      out.line("mpc_out_str"),
      [&](FILE *file) { return mpc_out_str(file, base, count, w, MPC_RND(rnd, rnd)); },
      read_complex);
  through_file(
      out.line("fprintf"), [&](FILE *file) { return mpfr_fprintf(file, "\n %.9Rg", x); },
      read_real);
  in.complex(), in.damage();
  const auto write_typed = [&](FILE *file) { return fputs(in.text, file) >= 0; };
  through_file(out.line("mpz_inp_str"), write_typed, read_integer);
  through_file(out.line("mpfr_inp_str"), write_typed, read_real);
  // MPC reads a payload only after a NaN that has no sign.
  if (!has_signed_nan(in.text)) {
    through_file(out.line("mpc_inp_str"), write_typed, read_complex);
  }
  out.real(x, 900, out.one_in(2) ? 400 : 1000000000);
  through_file(
      out.line("fpif"), [&](FILE *file) { return mpfr_fpif_export(file, x); },
      [&](FILE *file) {
        out << mpfr_fpif_import(mpc_realref(w), file) << mpc_realref(w);
        return true;
      });
  mpc_clear(w);
}

void long_doubles(scribe &out, mpfr_ptr x) {
  const auto show = [&](long double value) {
    char text[40];
    (void)snprintf(text, sizeof text, "%La", value != value ? 0 : value);
    out << text;
  };
  const mpfr_rnd_t rnd = out.mode();
  long exp = 0;
  out.real(x, 140, 300);
  mpfr_mul_2si(x, x, out.one_in(2) ? 0 : out.one_in(2) ? 16380 : -16400, rnd);
  out.line("given") << x << static_cast<int>(rnd);
  const long double value = mpfr_get_ld(x, rnd);
  out.line("get_ld"), show(value), show(mpfr_get_ld_2exp(&exp, x, rnd)),
      out << (mpfr_number_p(x) ? exp : 0);
  out.line("cmp_ld") << scribe::sign(mpfr_cmp_ld(x, value));
  mpfr_set_prec(x, out.length(90));
  out.line("set_ld") << scribe::sign(mpfr_set_ld(x, value, rnd)) << x;
  mpc_t z;
  mpc_init2(z, 60);
  out.line("mpc_set_ld") << mpc_set_ld(z, value, MPC_RNDUD) << z
                         << mpc_set_ld_ld(z, 0.1L, 0.7L, MPC_RNDUD) << z;
  out.line("mpc_pow_ld") << mpc_pow_ld(z, z, 0.3L * static_cast<long double>(out.between(1, 99)),
                                       MPC_RNDNN)
                         << z;
  mpc_clear(z);
}

void play(scribe &out, size_t) {
  mpfr_t x;
  mpz_t z;
  mpfr_init(x);
  mpz_init(z);
  formats(out, x, z), files(out, x, z), long_doubles(out, x);
  mpfr_clear(x);
  mpz_clear(z);
}

}  // namespace
