#!/usr/bin/env python3
"""Prints the header that its argument names, such as function/tables.h.

Every entry is a fraction, rounded down.
"""

import math
import sys
from decimal import Decimal, getcontext
from fractions import Fraction

ROW_BITS = 2176
CONSTANT_BITS = 17024  # enough to reduce any binary128 angle
LEVELS = 5
LEVEL_BITS = 6
LEVEL_ROWS = 68
TERMS = 91
ZETA_ROWS = 256
GUARD_BITS = 128


def arctangent(x: Fraction, hyperbolic: bool, bits: int) -> Fraction:
    """atan or atanh of 0 <= x <= 1, short by less than 2^-(bits + 100)."""
    one = 1 << (bits + GUARD_BITS)
    square = x * x
    # Euler's series for atan converges at 1 too, and both have only positive terms.
    first = x if hyperbolic else x / (1 + square)
    term, total, k = int(first * one), 0, 0
    while term:
        total += term
        k += 1
        if hyperbolic:
            ratio = square * (2 * k - 1) / (2 * k + 1)
        else:
            ratio = square / (1 + square) * 2 * k / (2 * k + 1)
        term = term * ratio.numerator // ratio.denominator
    return Fraction(total, one)


def angles(hyperbolic: bool) -> list[Fraction]:
    """Of k / 64^level, finest level first. The coarsest stops where its arguments do."""
    rows = []
    for level in range(LEVELS, 0, -1):
        count = LEVEL_ROWS if level > 1 else 16 if hyperbolic else 64
        for k in range(count):
            rows.append(arctangent(Fraction(k, 1 << LEVEL_BITS * level), hyperbolic, ROW_BITS))
    return rows


def tangent_coefficients(count: int) -> list[Fraction]:
    """Of t^(2k + 1) in tan t, from tan' = 1 + tan^2."""
    found = [Fraction(1)]
    for k in range(1, count):
        found.append(
            sum((found[i] * found[k - 1 - i] for i in range(k)), Fraction(0)) / (2 * k + 1)
        )
    return found


def constants() -> list[Fraction]:
    """pi / 4, log 2 and log 10 / 4."""
    quarter_pi = arctangent(Fraction(1), False, CONSTANT_BITS)
    log2 = 2 * arctangent(Fraction(1, 3), True, CONSTANT_BITS)
    return [quarter_pi, log2, (3 * log2 + 2 * arctangent(Fraction(1, 9), True, CONSTANT_BITS)) / 4]


def decimal_of(x: Fraction) -> Decimal:
    return Decimal(x.numerator) / x.denominator


def odd_zetas(bernoulli: list[Fraction]) -> list[Fraction]:
    """zeta(3), zeta(5) and so on, by Euler and Maclaurin's formula in fixed point."""
    n = 800
    one = 1 << (ROW_BITS + GUARD_BITS)
    powers = [one // j for j in range(1, n)]
    found = []
    for s in range(3, 2 * ZETA_ROWS, 2):
        powers = [power // (j * j) for j, power in enumerate(powers, 1)]
        total = sum(powers) + one * (2 * n + s - 1) // (2 * (s - 1) * n**s)
        for k, b in enumerate(bernoulli, 1):
            above = one * b.numerator * math.comb(s + 2 * k - 2, s - 1)
            term = above // (b.denominator * 2 * k * n ** (s + 2 * k - 1))
            if abs(term) <= 1:
                break
            total += term
        found.append(Fraction(total, one))
    return found


def special_constants(pi: Decimal, bernoulli: list[Decimal]) -> list[Decimal]:
    """Euler's and Catalan's constants, 2 Ai(0) and -2 Ai'(0)."""
    # With this shift, the last terms of Stirling's series are far below the last digit.
    n = 2000
    harmonic = sum(1 / Decimal(j) for j in range(1, n))
    euler = harmonic - Decimal(n).ln() + Decimal(1) / (2 * n)
    euler += sum(b / (2 * k * n ** (2 * k)) for k, b in enumerate(bernoulli, 1))
    central = sum(1 / Decimal(math.comb(2 * k, k) * (2 * k + 1) ** 2) for k in range(n))
    catalan = (pi * (2 + Decimal(3).sqrt()).ln() + 3 * central) / 8
    y = n + Decimal(1) / 3
    logarithm = (y - Decimal("0.5")) * y.ln() - y + (2 * pi).ln() / 2
    logarithm += sum(
        b / (2 * k * (2 * k - 1) * y ** (2 * k - 1)) for k, b in enumerate(bernoulli, 1)
    )
    gamma_of_third = logarithm.exp() / math.prod(y - j for j in range(1, n + 1))
    slope = 1 / ((Decimal(3).ln() / 3).exp() * gamma_of_third)
    return [euler, catalan, 1 / (pi * Decimal(3).sqrt() * slope), 2 * slope]


def print_table(
    name: str, comment: str, values: list[Fraction], bits: int, unit: str = "cu_limb"
) -> None:
    words = [
        f"0x{int(value * (1 << bits)) >> shift & (1 << 64) - 1:x},"
        for value in values
        for shift in range(0, bits, 64)
    ]
    print(f"// {comment}\nCU_INLINE const {unit} *cu_table_{name}(void) {{")
    print("  CU_TABLE cu_u64 words[] = {")
    for start in range(0, len(words), 6):
        print("".join(words[start : start + 6]))
    print(f"  }};\n  return (const {unit} *)words;\n}}\n")


def print_function_tables() -> None:
    print(f"#define CU_TABLE_BITS {ROW_BITS}\n#define CU_CONSTANT_BITS {CONSTANT_BITS}")
    print(f"#define CU_LEVELS {LEVELS}\n#define CU_LEVEL_BITS {LEVEL_BITS}")
    print(f"#define CU_LEVEL_ROWS {LEVEL_ROWS}\n")
    print_table("atan", "atan(k / 64^level), finest level first.", angles(False), ROW_BITS)
    print_table("atanh", "atanh(k / 64^level), finest level first.", angles(True), ROW_BITS)
    halves = [coefficient / 2 for coefficient in tangent_coefficients(TERMS)]
    print_table("tan_series", "Half the coefficients of tan(t) / t in t^2.", halves, ROW_BITS)
    halves = [Fraction(1, 4 * k + 2) for k in range(TERMS)]
    print_table("atanh_series", "Half the coefficients of atanh(t) / t in t^2.", halves, ROW_BITS)
    print_table("constants", "pi / 4, log(2) and log(10) / 4.", constants(), CONSTANT_BITS)


def print_special_tables() -> None:
    getcontext().prec = ROW_BITS // 3 + 40
    pi = 4 * decimal_of(arctangent(Fraction(1), False, 2 * ROW_BITS))
    tangents = tangent_coefficients(ZETA_ROWS)
    halves = [decimal_of(t / (4**k - 1)) * pi ** (2 * k) / 4 for k, t in enumerate(tangents, 1)]
    print(f"#define CU_ZETA_ROWS {ZETA_ROWS}\n")
    print_table("even_zetas", "zeta(2k) / 2, from k = 1.", list(map(Fraction, halves)), ROW_BITS)
    bernoulli = [
        (-1) ** (k - 1) * t * math.factorial(2 * k) / (4**k * (4**k - 1))
        for k, t in enumerate(tangents, 1)
    ]
    values = [value / 2 for value in odd_zetas(bernoulli)]
    print_table("odd_zetas", "zeta(2k + 1) / 2, from k = 1.", values, ROW_BITS)
    values = list(map(Fraction, special_constants(pi, list(map(decimal_of, bernoulli)))))
    comment = "Euler's and Catalan's constants, 2 Ai(0) and -2 Ai'(0)."
    print_table("special_constants", comment, values, ROW_BITS)


def print_logarithms() -> None:
    getcontext().prec = 60
    ratios = [Fraction(Decimal(2).ln() / Decimal(base).ln()) for base in range(3, 257)]
    comment = "log 2 / log base, for bases 3 to 256."
    print_table("digits_per_bit", comment, [Fraction(0)] * 3 + ratios, 64, "cu_u64")


def main() -> None:
    header = sys.argv[1]
    guard = "MPC_CUDA_" + header.upper().replace("/", "_").replace(".", "_")
    print("// Generated by tools/generate_tables.py; do not edit.\n// clang-format off")
    print(f'#ifndef {guard}\n#define {guard}\n\n#include "../limb/platform.h"\n')
    {
        "function/tables.h": print_function_tables,
        "special/tables.h": print_special_tables,
        "integer/logarithms.h": print_logarithms,
    }[header]()
    print("#endif")


if __name__ == "__main__":
    main()
