"""Repeats the array rows of a sweep, read from standard input, through the Python package."""

import csv
import sys
import time
from collections.abc import Callable
from functools import partial

import mpc_cuda as mc

NAMES = {"mul": "multiply", "div": "divide"}
COMPLEX = ("cmul", "cdiv", "csqrt", "cexp", "clog", "csin")
DISTINCT = 1000


def seconds_for(call: Callable[[], object]) -> float:
    """As in main.cu."""
    calls = 0
    while True:
        start = time.perf_counter()
        for _ in range(max(calls, 1)):
            call()
        mc.synchronize()
        seconds = time.perf_counter() - start
        if calls and seconds > 0.005:
            return seconds / calls
        calls = max(2 * calls, 1)


for row in csv.DictReader(sys.stdin, delimiter="\t"):
    if row["interface"] == "array":
        bits, count = int(row["bits"]), int(row["elements"])
        dtype = mc.float128 if bits == 113 else mc.real(bits)
        name = row["operation"][row["operation"] in COMPLEX :]
        function = getattr(mc, NAMES.get(name, name))
        whole = mc.arange(count) % DISTINCT + 2
        x, y = (mc.sqrt(whole.astype(dtype)) / divisor for divisor in (9, 7))
        if row["operation"] in COMPLEX:
            x, y = mc.make_complex(x, y), mc.make_complex(y, x)
        operands = [x, y, y]
        rate = count / seconds_for(partial(function, *operands[: function.nin])) / 1e9
        print("Python", row["operation"], bits, count, f"{rate:.4g}", sep="\t", flush=True)
