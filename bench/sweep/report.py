"""Reads a sweep from standard input, draws it to the given file, and lists the worst gaps.

A gap is how far the largest size is below an H100's limit: its memory's bandwidth, or its
multiplier's peak for the limb products of schoolbook methods. A step is how much more a precision
costs than the one before, beyond what those products explain.
"""

import csv
import itertools
import math
import sys
from collections import defaultdict

from matplotlib import pyplot

BANDWIDTH = 3021  # GB/s
MULTIPLIER = 7900  # G products of 32-bit limbs a second
QUAD = 113
STYLES = {
    "array": "o-",
    "cu_freal": "s-",
    "cu_quad": "*",
    "cu_mpfr": "^-",
    "MPFR": "k.:",
}
# The real numbers that are read or written; then the cost in short products, and in functions,
# each of which is taken as sqrt(bits) of them.
WORK = {
    "add": (3, 0, 0), "mul": (3, 1, 0), "div": (3, 2, 0), "sqrt": (2, 1, 0), "fma": (3, 1, 0),
    "fmod": (3, 0, 0), "frac": (2, 0, 0), "cmul": (6, 4, 0), "cdiv": (6, 9, 0),
    "exp": (2, 0, 1), "log": (2, 0, 1), "sin": (2, 0, 1), "atan": (2, 0, 1),
    "hypot": (3, 2, 0), "cbrt": (2, 4, 0), "pow": (3, 0, 2), "tanh": (2, 0, 1), "asinh": (2, 0, 1),
    "csqrt": (4, 5, 0), "cexp": (4, 0, 2), "clog": (4, 0, 2), "csin": (4, 0, 2),
    "gamma": (2, 0, 8), "erf": (2, 0, 2),
}  # fmt: skip


def multiplications(operation: str, bits: int) -> float:
    _, plain, functions = WORK[operation]
    return plain + functions * math.sqrt(bits)


def limit(operation: str, bits: int) -> float:
    limbs = math.ceil(bits / 32)
    traffic = WORK[operation][0] * 4 * (limbs + (bits != QUAD))
    products = multiplications(operation, bits) * limbs**2 / 2
    return 1 / max(traffic / BANDWIDTH, products / MULTIPLIER)


def complexity(operation: str, bits: int) -> float:
    limbs = math.ceil(bits / 32)
    return multiplications(operation, bits) * limbs**2 or limbs


# Sizes come in rising order, so the largest stays.
rates: dict[str, dict[str, dict[int, float]]] = defaultdict(lambda: defaultdict(dict))
for row in csv.DictReader(sys.stdin, delimiter="\t"):
    rates[row["operation"]][row["interface"]][int(row["bits"])] = float(row["rate"])

pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "sweep"})
rows = math.ceil(len(rates) / 4)
figure, panels = pyplot.subplots(rows, 4, figsize=(11, 2.4 * rows), layout="constrained")
gaps, steps = [], []
for panel, (operation, interfaces) in zip(panels.flat, rates.items(), strict=False):
    for interface, style in STYLES.items():
        points = interfaces[interface]
        panel.loglog(list(points), list(points.values()), style, label=interface, markersize=4)
        if interface == "MPFR":
            continue
        name = f"{interface:9}{operation:6}"
        for bits, rate in points.items():
            lead = rate / interfaces["MPFR"][bits]
            gaps.append((limit(operation, bits) / rate, f"{name}{bits:6}", lead))
        for low, high in itertools.pairwise(bits for bits in points if bits != QUAD):
            explained = complexity(operation, high) / complexity(operation, low)
            steps.append((points[low] / points[high] / explained, f"{name}{low:6} to {high}"))
    swept = list(interfaces["array"])
    panel.loglog(swept, [limit(operation, bits) for bits in swept], "k--", label="limit")
    panel.set_title(operation)
    panel.minorticks_off()
figure.legend(*panels.flat[0].get_legend_handles_labels(), loc="outside upper center", ncols=6)
figure.supxlabel("bits")
figure.supylabel("10⁹ operations a second")
figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})

for gap, place, lead in sorted(gaps, reverse=True)[:30]:
    print(f"{place}: 1/{gap:.0f} of the limit, {lead:.3g} times MPFR")
for excess, place in sorted(steps, reverse=True):
    if excess > 2:
        print(f"{place}: {excess:.1f} times what complexity explains")
