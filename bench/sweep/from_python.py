"""Repeats the array rows of a sweep, read from standard input, through the Python package."""

import csv
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import mpc_cuda as mc

NAMES = {"mul": "multiply", "div": "divide"}
COMPLEX = ("cmul", "cdiv", "csqrt", "cexp", "clog", "csin")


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


def call_for(row: dict[str, str]) -> Callable[[], object]:
    name, bits = row["operation"], int(row["bits"])
    dtype = mc.float128 if bits == 113 else mc.real(bits)
    x, y, v, w = (mc.random.uniform(0.125, 4, int(row["elements"]), dtype) for _ in range(4))
    if name in COMPLEX:
        name, x, y = name[1:], mc.make_complex(x, v), mc.make_complex(y, w)
    function = getattr(mc, NAMES.get(name, name))
    return partial(function, *[x, y, y][: function.nin])


rows = [row for row in csv.DictReader(sys.stdin, delimiter="\t") if row["interface"] == "array"]
# The library compiles its kernels side by side.
with ThreadPoolExecutor() as pool:
    list(pool.map(lambda row: call_for(row)(), [row for row in rows if row["elements"] == "1"]))
for row in rows:
    rate = int(row["elements"]) / seconds_for(call_for(row)) / 1e9
    print("Python", *list(row.values())[1:4], f"{rate:.4g}", sep="\t", flush=True)
