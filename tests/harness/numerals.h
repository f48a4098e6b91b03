// Text for the readers: well-formed numbers of every shape, and the same with some damage.
#ifndef TESTS_HARNESS_NUMERALS_H
#define TESTS_HARNESS_NUMERALS_H

#include "transcript.h"

namespace {

class typist {
 public:
  char text[700] = "";
  int base;

  TEST_FUNCTION typist(scribe &dice, int most) : dice(dice) {
    const int usual[] = {0, 0, 2, 10, 10, 10, 16};
    base = dice.one_in(4) ? static_cast<int>(dice.between(2, most)) : usual[dice.between(0, 6)];
  }

  TEST_FUNCTION void add(const char *piece) {
    for (; *piece != '\0' && *piece != '|' && used < 690; piece++) {
      const bool capital = base <= 36 && *piece >= 'a' && *piece <= 'z' && dice.one_in(5);
      text[used++] = static_cast<char>(capital ? *piece - 32 : *piece);
    }
  }

  // One of some pieces that each end in '|'.
  TEST_FUNCTION __attribute__((noinline)) void pick(const char *pieces) {
    long count = 0;
    for (const char *c = pieces; *c != '\0'; c++) {
      count += *c == '|';
    }
    for (long left = dice.between(0, count - 1); left > 0; pieces++) {
      left -= *pieces == '|';
    }
    add(pieces);
  }

  TEST_FUNCTION __attribute__((noinline)) void digits(int radix, long most) {
    const char *const names =
        radix <= 36 ? "0123456789abcdefghijklmnopqrstuvwxyz"
                    : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const long run = dice.one_in(2) ? -1 : dice.one_in(2) ? 0 : radix - 1;
    for (long left = dice.between(0, most); left > 0; left--) {
      const char digit[] = {names[run < 0 || dice.one_in(30) ? dice.between(0, radix - 1) : run],
                            '\0'};
      add(digit);
    }
  }

  // Perhaps adds a prefix; returns the base of the digits.
  TEST_FUNCTION int prefix() {
    const int named = base != 0 ? base : dice.one_in(2) ? 10 : dice.one_in(2) ? 16 : 2;
    add(base != 0 && dice.one_in(2) ? "" : named == 16 ? "0x" : named == 2 ? "0b" : "");
    return named;
  }

  TEST_FUNCTION __attribute__((noinline)) void real() {
    pick("|||+|-|-|");
    if (dice.one_in(15)) {
      return pick("nan|@nan@|inf|@inf@|infinity|infinit|nan()|nan(a_1)|@nan@(x|nan(-)|");
    }
    const int radix = prefix();
    digits(radix, dice.one_in(3) ? 120 : 5);
    pick(".|.||");
    digits(radix, dice.one_in(3) ? 120 : 25);
    if (dice.one_in(2)) {
      pick(radix == 10 ? "e|e|e|@|p|" : "p|@|@|e|");
      pick("|+|-|-|");
      dice.one_in(12) ? pick(
                            "1073741823|1073741824|323228496|323228497|268435455|"
                            "99999999999999999999|9223372036854775807|")
                      : digits(10, dice.one_in(9) ? 9 : 3);
    }
  }

  TEST_FUNCTION void blanks() { pick("|||| | |\t|\r\n|  |"); }

  TEST_FUNCTION void complex() {
    blanks();
    const bool pair = !dice.one_in(4);
    pair ? (add("("), blanks(), real(), pick(" | | |\n|  ||,|")) : void();
    real();
    pair ? (blanks(), add(")")) : void();
    blanks();
  }

  TEST_FUNCTION __attribute__((noinline)) void damage() {
    while (used > 0 && dice.one_in(5)) {
      text[dice.between(0, used - 1)] = " .,+-eEpPxXbB@()_019azZ\t\xe9"[dice.between(0, 25)];
    }
  }

 private:
  scribe &dice;
  long used = 0;
};

}  // namespace

#endif
