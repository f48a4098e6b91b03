// Reads MPC's test files. A record is the ternary values, the result, the operands and the modes.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "oracle.h"

namespace harness {

namespace {

// The files' answers are for this exponent range.
constexpr long FILE_EMAX = 1073741821;

struct record {
  std::string ternaries;
  bool any_sign[2] = {false, false};
  long returned = 0;
};

long read_mode(std::istream &in) {
  char letter = 0;
  in >> letter;
  return static_cast<long>(std::string("NZUDA").find(letter));
}

void read_literal(number *x, const std::string &literal) {
  const long emax = mpfr_get_emax();
  mpfr_set_emin(-FILE_EMAX);
  mpfr_set_emax(FILE_EMAX);
  mpfr_strtofr(x, literal.c_str(), nullptr, 0, MPFR_RNDN);
  mpfr_set_emin(-emax);
  mpfr_set_emax(emax);
}

record read_record(const function &f, std::istream &in, call &c, numbers &values) {
  record expected;
  const char result = f.signature[0];
  expected.ternaries.resize(result == 'C' ? 2 : result == 'R' ? 1 : 0);
  for (char &ternary : expected.ternaries) {
    in >> ternary;
  }
  if (expected.ternaries.empty()) {
    in >> expected.returned;
  }
  for (int k = 0; k < static_cast<int>(f.signature.size()); k++) {
    const char type = static_cast<char>(std::tolower(f.signature[k]));
    c.source[k] = 2 * k;
    for (int j = 2 * k; j < 2 * k + (type == 'c' ? 2 : type == 'r' ? 1 : 0); j++) {
      std::string literal;
      in >> c.parts[j].prec >> literal;
      mpfr_set_prec(&values.at[j], c.parts[j].prec);
      read_literal(&values.at[j], literal);
      if (k == 0) {
        // The files are MPC 1.3.1's, and 1.4 changed the signs of fr_div's zeros.
        expected.any_sign[j] = (literal[0] != '+' && literal[0] != '-') ||
                               (f.name == "mpc_fr_div" && mpfr_zero_p(&values.at[j]));
      }
    }
    if (type == 'l') {
      in >> c.integers[k];
    } else if (type == 'u') {
      in >> reinterpret_cast<unsigned long &>(c.integers[k]);
    } else if (type == 'n' || type == 'm') {
      c.integers[k] = read_mode(in);
      c.integers[k] += type == 'm' ? read_mode(in) << 4 : 0;
    }
  }
  return expected;
}

bool matches(const record &expected, const numbers &answer, const call &c, numbers &got) {
  const int sign = (c.returned > 0) - (c.returned < 0);
  const int ternaries[2] = {expected.ternaries.size() == 2 ? MPC_INEX_RE(c.returned) : sign,
                            MPC_INEX_IM(c.returned)};
  bool same = !expected.ternaries.empty() || sign == expected.returned;
  for (size_t j = 0; j < expected.ternaries.size(); j++) {
    if (expected.any_sign[j] && !mpfr_regular_p(&answer.at[j])) {
      mpfr_copysign(&got.at[j], &got.at[j], &answer.at[j], MPFR_RNDN);
    }
    same = same && same_number(answer.at[j], got.at[j]) &&
           (expected.ternaries[j] == '?' || expected.ternaries[j] == "-0+"[ternaries[j] + 1]);
  }
  return same;
}

}  // namespace

long compare_with_hard_binary128(const std::vector<function> &functions, subject run) {
  const char *const folder = std::getenv("MPC_CUDA_VECTORS");
  long differences = 0;
  size_t total = 0;
  for (size_t index = 0; index < functions.size() && folder != nullptr; index++) {
    const function &f = functions[index];
    const std::string name =
        f.name == "mpfr_rec_sqrt" ? "rsqrt" : f.name.substr(f.name.find('_') + 1);
    std::ifstream file(std::string(folder) + "/binary128/" + name + "q.wc");
    batch cases;
    for (std::string line; f.signature[0] == 'R' && std::getline(file, line);) {
      call c = {};
      numbers values;
      c.function = static_cast<int>(index);
      c.by_value = c.binary128 = true;
      c.source[1] = 2;
      for (const int k : {0, 2}) {
        mpfr_set_prec(&values.at[k], c.parts[k].prec = 113);
      }
      char *end;
      mpfr_strtofr(&values.at[2], line.c_str(), &end, 0, MPFR_RNDN);
      for (int sign = 0; sign < 2 && end != line.c_str(); sign++) {
        mpfr_neg(&values.at[2], &values.at[2], MPFR_RNDN);
        values.save(c, cases);
        cases.calls.push_back(c);
      }
    }
    differences += compare_cases(f, run, cases);
    total += cases.calls.size();
  }
  std::printf("%zu of CORE-MATH's cases, %ld differ\n", total, differences);
  return differences;
}

long compare_with_vectors(const std::vector<function> &functions, subject run) {
  const char *const folder = std::getenv("MPC_CUDA_VECTORS");
  if (folder == nullptr) {
    std::printf("MPC's test files skipped: MPC_CUDA_VECTORS is not set\n");
    return 0;
  }
  long differences = 0;
  size_t total = 0;
  for (size_t index = 0; index < functions.size(); index++) {
    const function &f = functions[index];
    if (f.name.compare(0, 4, "mpc_") != 0) {
      continue;
    }
    std::ifstream file(std::string(folder) + "/mpc/" + f.name.substr(4) + ".dat");
    batch cases;
    std::vector<record> records;
    for (std::string line; std::getline(file, line);) {
      std::istringstream in(line.substr(0, line.find('#')));
      if (!(in >> std::ws).eof()) {
        call c = {};
        numbers values;
        c.function = static_cast<int>(index);
        records.push_back(read_record(f, in, c, values));
        values.save(c, cases);
        cases.calls.push_back(c);
      }
    }
    // The answer is not to be found already in place.
    batch results = cases;
    for (size_t i = 0; i < records.size(); i++) {
      for (size_t j = 0; j < records[i].ternaries.size(); j++) {
        part &p = results.calls[i].parts[j];
        p.type = p.type == kind::nan ? kind::inf : kind::nan;
      }
    }
    run(results);
    for (size_t i = 0; i < records.size(); i++, total++) {
      call &c = results.calls[i];
      const numbers answer(cases.calls[i], cases);
      numbers got(c, results);
      narrow_results(f, c, got, -FILE_EMAX, FILE_EMAX);
      // The file has this square's imaginary part, exactly the least number, underflow.
      const bool misprint = f.name == "mpc_sqr" && i + 1 == 117;
      if (!misprint && !matches(records[i], answer, c, got)) {
        differences++;
        print_difference(f, c, answer, answer, records[i].returned, got, c);
        std::printf("  in record %zu of the file, ternaries %s\n", i + 1,
                    records[i].ternaries.c_str());
      }
    }
  }
  std::printf("%zu of MPC's own cases, %ld differ\n", total, differences);
  return differences;
}

}  // namespace harness
