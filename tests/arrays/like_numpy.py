"""Views, indexing, promotion, bits, reductions and sorting give what NumPy gives."""

import ctypes as c
import itertools
import os
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from binding import (
    COMPLEX,
    FLOAT128,
    KINDS,
    REAL,
    Array,
    RefusedError,
    Type,
    apply,
    from_numpy,
    handles,
    scalar,
    shape_of,
    type_of,
)

SCALE = float(os.environ.get("MPC_CUDA_TEST_SCALE", "1"))
SEED = int(os.environ.get("MPC_CUDA_TEST_SEED", "0"))
# Each type of ours, with one of NumPy's that is as exact on small whole numbers.
TYPES = [
    ("?", "?"),
    ("i2", "i2"),
    ("f8", "f8"),
    (Type(REAL, 90), "f8"),
    (Type(COMPLEX, 64), "c16"),
    ("c8", "c8"),
    (Type(FLOAT128), "f8"),
]


def same(ours, expected):
    np.testing.assert_array_equal(ours.numpy(), expected, strict=True)


def numbers(dice, shape, dtype):
    parts = np.random.default_rng(dice.getrandbits(32)).integers(-4, 5, (2, *shape))
    kind = np.dtype(dtype).kind
    return np.array(
        parts[0] > 0 if kind == "b" else parts[0] + 1j * parts[1] if kind == "c" else parts[0]
    ).astype(dtype)


def some_slice(dice):
    ends = [None, None, None, *range(-7, 8)]
    return slice(dice.choice(ends), dice.choice(ends), dice.choice([None, None, 2, 3, -1, -2]))


def some_view(dice, types=TYPES):
    ours, theirs = dice.choice(types)
    x = numbers(dice, [dice.choice([1, 2, 3, 5, 37]) for _ in range(dice.randint(1, 3))], theirs)
    order = dice.sample(range(x.ndim), x.ndim)
    key = tuple(some_slice(dice) if dice.random() < 0.3 else slice(None) for _ in order)
    return Array("transpose", from_numpy(x, ours), shape_of(order))[key], x.transpose(order)[key]


def some_key(dice, shape):
    key = []
    for size in shape[: dice.randint(0, len(shape))]:
        kind = dice.randrange(5) if size else 0
        if kind == 1:
            key.append(dice.randrange(-size, size))
        elif kind == 2:
            key.append(numbers(dice, dice.choice([(3,), (2, 1), (1,)]), "i4") % (2 * size) - size)
        else:
            key.append(numbers(dice, (size,), "?") if kind == 3 else some_slice(dice))
    for extra in (None, ...):
        if dice.random() < 0.2:
            key.insert(dice.randint(0, len(key)), extra)
    return (numbers(dice, shape[:2], "?"),) if dice.random() < 0.1 else tuple(key)


def indexing(dice):
    a, x = some_view(dice)
    key = some_key(dice, x.shape)
    try:
        picked = np.array(x[key])
    except IndexError:
        np.testing.assert_raises(RefusedError, a.__getitem__, key)
        return
    same(a[key], picked)
    values = numbers(dice, picked.shape[dice.randint(0, 1) :], x.dtype)
    a[key] = from_numpy(values)
    x[key] = values
    same(a, x)


def overlap(dice):
    ours, theirs = dice.choice(TYPES)
    x = numbers(dice, (300,), theirs)
    a = from_numpy(x, ours)
    keys = [
        slice(start, start + 50 * step, step)
        for step in dice.choices([1, 1, 2, -1], k=3)
        for start in [dice.randint(60, 130)]
    ]
    apply("add", a[keys[1]], a[keys[2]], into=a[keys[0]])
    x[keys[0]] = x[keys[1]] + x[keys[2]]
    a[keys[1]] = a[keys[2]]
    x[keys[1]] = x[keys[2]].copy()
    same(a, x)


def views(dice):
    a, x = some_view(dice)
    shape = dice.choice([(-1,), (1, *x.shape[::-1]), (x.shape[0], -1)]) if x.size else (0, 3)
    same(Array("reshape", a, shape_of(shape)), x.reshape(shape))
    same(Array("broadcast", a, shape_of((2, *x.shape))), np.broadcast_to(x, (2, *x.shape)))
    same(Array("real", a), x.real)
    same(Array("imag", a), x.imag)
    same(Array("nonzero", a), np.array(np.nonzero(x)))
    axis = dice.randrange(-x.ndim, x.ndim)
    same(Array("concatenate", handles([a, a]), 2, axis), np.concatenate([x, x], axis))
    if x.ndim > 1:
        offset, axes = dice.randint(-4, 4), dice.sample(range(x.ndim), 2)
        same(Array("diagonal", a, c.c_int64(offset), *axes), x.diagonal(offset, *axes))


def reductions(dice):
    a, x = some_view(dice)
    name = dice.choice("sum mean prod min max argmin argmax var count_nonzero any all".split())
    axes = tuple(dice.sample(range(x.ndim), dice.randint(0, x.ndim)))
    if name.startswith("arg"):
        axes = dice.choice([None, (dice.randrange(x.ndim),)])
    if name.endswith(("min", "max")) and (x.dtype.kind == "c" or x.size == 0):
        return
    expected = getattr(np, name)(x, axis=axes[0] if axes and name.startswith("arg") else axes)
    if name not in ("mean", "var", "prod") or np.array(expected).dtype.kind == "i":
        same(a.reduce(name, axes), expected)
    elif x.size and np.isfinite(expected).all():
        rough = x.dtype == "c8"
        np.testing.assert_allclose(
            a.reduce(name, axes).numpy(), expected, 1e-4 if rough else 1e-12, strict=True
        )


def along_an_axis(dice):
    a, x = some_view(dice)
    axis = dice.randrange(-x.ndim, x.ndim)
    same(Array("cumsum", a, axis, 0), x.cumsum(axis))
    if x.dtype.kind == "f":
        x[x == 3] = np.nan
        x[x == -3] = -np.inf
        x[x > 0] += numbers(dice, x.shape, "f8")[x > 0] * 2.0**-45
        a[...] = from_numpy(x)
        if x.size:
            same(a.reduce("argmax", [axis]), x.argmax(axis))
            same(a.reduce("min", [axis]), x.min(axis))
    same(Array("argsort", a, axis), x.argsort(axis, kind="stable"))
    same(Array("sort", a, axis), np.sort(x, axis))


BINARY = {
    "add": np.add,
    "mul": np.multiply,
    "less": np.less,
    "equal": np.equal,
    "min": np.minimum,
    "max": np.maximum,
    "not_equal": np.not_equal,
    "greater_equal": np.greater_equal,
}
ON_INTEGERS = {"bit_and": np.bitwise_and, "bit_or": np.bitwise_or, "bit_xor": np.bitwise_xor}
NOT_ON_BITS = {"sub": np.subtract, "mod": np.mod, "div": np.divide}


def promotion(dice):
    first, second = dice.choices(list(KINDS), k=2)
    x, y = numbers(dice, (7, 1), first), numbers(dice, (40,), second)
    common = np.result_type(x, y)
    functions = dict(BINARY) | (NOT_ON_BITS if common.kind != "b" else {})
    functions |= ON_INTEGERS if common.kind in "biu" else {}
    functions |= {"floor_div": np.floor_divide} if common.kind in "iu" else {}
    functions |= {"nextafter": np.nextafter} if first == second and first.kind == "f" else {}
    # NumPy rounds a uint64 before it operates, where the library takes it exactly.
    if common.kind in "fc":
        x, y = (v // 2**40 if v.dtype == "u8" else v for v in (x, y))
    name = dice.choice(["add", "sub", "mul", "equal"] if common.kind == "c" else list(functions))
    a, b = from_numpy(x), from_numpy(y)
    same(apply(name, a, b), functions[name](x, y))
    same(apply("where", from_numpy(x != 0), a, b), np.where(x != 0, x, y))


def long_rows(dice):
    x = numbers(dice, (3, 70001), "i4") * numbers(dice, (70001,), "i4")
    a = from_numpy(x, Type(REAL, 64))
    same(a.reduce("sum", [1]), x.sum(1, dtype="f8"))
    same(Array("argsort", a, 1), x.argsort(1, kind="stable"))
    positive = apply("greater", a, scalar("0", "i8"))
    same(positive[:, 5:].reduce("count_nonzero"), np.count_nonzero(x[:, 5:] > 0, (0, 1)))
    same(apply("bit_not", positive[:, 3:]), x[:, 3:] <= 0)
    same(a[positive], x[x > 0].astype("f8"))


def creation(dice):
    start, stop, step = dice.randint(-9, 9), dice.randint(-9, 9), dice.choice([0.25, -1.5, 3])
    ends = [scalar(str(v), "f8") for v in (start, stop, step)]
    real = Type(REAL, 100)
    same(Array("arange", real, *ends), np.arange(start, stop, step, "f8"))
    same(Array("linspace", real, *ends[:2], c.c_int64(17), True), np.linspace(start, stop, 17))
    same(Array("eye", type_of("?"), *map(c.c_int64, (3, 5, start))), np.eye(3, 5, start, "?"))
    same(Array("full", real, shape_of((2, 3)), ends[0]), np.full((2, 3), start, "f8"))
    for name, mean, variance in (("uniform", 0.5, 1 / 12), ("normal", 0, 1)):
        x, again, other = (
            Array(name, real, shape_of([10000]), c.c_uint64(start + k)).numpy() for k in (0, 0, 1)
        )
        assert (x == again).all() and (x != other).all()
        np.testing.assert_allclose((x.mean(), x.var() / variance), (mean, 1), atol=0.07)


def run(case):
    check, seed = case
    try:
        with np.errstate(all="ignore"):
            check(random.Random(seed + 10000 * SEED))
    except Exception as error:
        raise AssertionError(f"{check.__name__}, seed {seed}") from error


CASES = {
    indexing: 1500,
    overlap: 200,
    views: 400,
    reductions: 1200,
    along_an_axis: 300,
    promotion: 1500,
    long_rows: 1,
    creation: 10,
}
with ThreadPoolExecutor(os.cpu_count()) as pool:
    seeds = (itertools.product([check], range(1 + int(n * SCALE))) for check, n in CASES.items())
    list(pool.map(run, itertools.chain(*seeds)))
