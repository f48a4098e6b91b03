"""Views, indexing, promotion, bits, reductions and sorting give what NumPy gives."""

import os
import random

import mpc_cuda as mc
import numpy as np
import pytest

SCALE = float(os.environ.get("MPC_CUDA_TEST_SCALE", "1"))
SEED = int(os.environ.get("MPC_CUDA_TEST_SEED", "0"))
MACHINE = [np.dtype(name) for name in "? i1 i2 i4 i8 u1 u2 u4 u8 f4 f8 c8 c16".split()]
# Each type of ours, with one of NumPy's that is as exact on small whole numbers.
TYPES = [
    ("?", "?"),
    ("i2", "i2"),
    ("f8", "f8"),
    (mc.real(90), "f8"),
    (mc.complex(64), "c16"),
    ("c8", "c8"),
    (mc.float128, "f8"),
]


def plain(a):
    return np.asarray(a, a.dtype.machine or ("c16" if a.dtype.kind == "c" else "f8"))


def same(ours, expected):
    np.testing.assert_array_equal(plain(ours), expected, strict=True)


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
    return mc.array(x, ours).transpose(order)[key], x.transpose(order)[key]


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
        np.testing.assert_raises(IndexError, a.__getitem__, key)
        return
    same(a[key], picked)
    values = numbers(dice, picked.shape[dice.randint(0, 1) :], x.dtype)
    a[key] = mc.array(values)
    x[key] = values
    same(a, x)


def overlap(dice):
    ours, theirs = dice.choice(TYPES)
    x = numbers(dice, (300,), theirs)
    a = mc.array(x, ours)
    keys = [
        slice(start, start + 50 * step, step)
        for step in dice.choices([1, 1, 2, -1], k=3)
        for start in [dice.randint(60, 130)]
    ]
    mc.add(a[keys[1]], a[keys[2]], out=a[keys[0]])
    x[keys[0]] = x[keys[1]] + x[keys[2]]
    a[keys[1]] = a[keys[2]]
    x[keys[1]] = x[keys[2]].copy()
    same(a, x)


def views(dice):
    a, x = some_view(dice)
    shape = dice.choice([(-1,), (1, *x.shape[::-1]), (x.shape[0], -1)]) if x.size else (0, 3)
    same(a.reshape(shape), x.reshape(shape))
    same(np.broadcast_to(a, (2, *x.shape)), np.broadcast_to(x, (2, *x.shape)))
    same(a.real, x.real)
    same(a.imag, x.imag)
    same(mc.stack(a.nonzero()), np.array(np.nonzero(x)))
    axis = dice.randrange(-x.ndim, x.ndim)
    same(np.concatenate([a, a], axis), np.concatenate([x, x], axis))
    if x.ndim > 1:
        offset, axes = dice.randint(-4, 4), dice.sample(range(x.ndim), 2)
        same(a.diagonal(offset, *axes), x.diagonal(offset, *axes))


def reductions(dice):
    a, x = some_view(dice)
    name = dice.choice("sum mean prod min max argmin argmax var count_nonzero any all".split())
    axes = tuple(dice.sample(range(x.ndim), dice.randint(0, x.ndim)))
    if name.startswith("arg"):
        axes = dice.choice([None, (dice.randrange(x.ndim),)])
    if name.endswith(("min", "max")) and (x.dtype.kind == "c" or x.size == 0):
        return
    axis = axes[0] if axes and name.startswith("arg") else axes
    keep = dice.random() < 0.3
    ours, expected = (getattr(np, name)(v, axis=axis, keepdims=keep) for v in (a, x))
    if name not in ("mean", "var", "prod") or np.array(expected).dtype.kind == "i":
        same(ours, expected)
    elif x.size and np.isfinite(expected).all():
        rough = x.dtype == "c8"
        np.testing.assert_allclose(plain(ours), expected, 1e-4 if rough else 1e-12, strict=True)


def along_an_axis(dice):
    a, x = some_view(dice)
    axis = dice.randrange(-x.ndim, x.ndim)
    same(a.cumsum(axis), x.cumsum(axis))
    if x.dtype.kind == "f":
        x[x == 3] = np.nan
        x[x == -3] = -np.inf
        x[x > 0] += numbers(dice, x.shape, "f8")[x > 0] * 2.0**-45
        a[...] = mc.array(x)
        if x.size:
            same(a.argmax(axis), x.argmax(axis))
            same(a.min(axis), x.min(axis))
    same(a.argsort(axis), x.argsort(axis, kind="stable"))
    same(np.sort(a, axis), np.sort(x, axis))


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
    first, second = dice.choices(MACHINE, k=2)
    x, y = numbers(dice, (7, 1), first), numbers(dice, (40,), second)
    common = np.result_type(x, y)
    functions = dict(BINARY) | (NOT_ON_BITS if common.kind != "b" else {})
    functions |= ON_INTEGERS if common.kind in "biu" else {}
    functions |= {"floor_div": np.floor_divide} if common.kind in "iuf" else {}
    functions |= {"nextafter": np.nextafter} if first == second and first.kind == "f" else {}
    # NumPy rounds a uint64 before it operates, where the library takes it exactly.
    if common.kind in "fc":
        x, y = (v // 2**40 if v.dtype == "u8" else v for v in (x, y))
    name = dice.choice(["add", "sub", "mul", "equal"] if common.kind == "c" else list(functions))
    a, b = mc.array(x), mc.array(y)
    same(functions[name](a, b), functions[name](x, y))
    same(np.where(x != 0, a, b), np.where(x != 0, x, y))


def long_rows(dice):
    x = numbers(dice, (3, 70001), "i4") * numbers(dice, (70001,), "i4")
    a = mc.array(x, mc.real(64))
    same(a.sum(1), x.sum(1, dtype="f8"))
    same(a.argsort(1), x.argsort(1, kind="stable"))
    positive = a > 0
    same(mc.count_nonzero(positive[:, 5:]), np.count_nonzero(x[:, 5:] > 0, (0, 1)))
    same(~positive[:, 3:], x[:, 3:] <= 0)
    same(a[positive], x[x > 0].astype("f8"))


def creation(dice):
    start, stop, step = dice.randint(-9, 9), dice.randint(-9, 9), dice.choice([0.25, -1.5, 3])
    real = mc.real(100)
    same(mc.arange(start, stop, step, real), np.arange(start, stop, step, "f8"))
    same(mc.arange(start, stop), np.arange(start, stop))
    same(mc.linspace(start, stop, 17, dtype=real), np.linspace(start, stop, 17))
    same(mc.eye(3, 5, start, bool), np.eye(3, 5, start, "?"))
    same(mc.full((2, 3), start, real), np.full((2, 3), start, "f8"))
    for name, mean, variance in (("uniform", 3, 1 / 3), ("normal", 2, 16)):
        x, again, other = (
            plain(getattr(mc.random.default_rng(start + k), name)(2, 4, 10000, real))
            for k in (9, 9, 10)
        )
        assert (x == again).all() and (x != other).all()
        np.testing.assert_allclose((x.mean() / mean, x.var() / variance), (1, 1), atol=0.07)


FUNCTIONS = [
    lambda x: np.moveaxis(x, 0, -1),
    lambda x: np.swapaxes(x, 0, -1),
    lambda x: np.squeeze(np.expand_dims(x, (0, 2))),
    lambda x: np.flip(x, -1),
    lambda x: np.roll(x, 7),
    lambda x: np.roll(x, -2, 0),
    lambda x: np.repeat(x, 2, -1),
    lambda x: np.take(x, [0, -1] if x.size else []),
    lambda x: np.stack([x, x], -1),
    lambda x: np.vstack([x, x]),
    lambda x: np.hstack([x, x]),
    lambda x: np.tril(x, 1),
    lambda x: np.triu(x, -1),
    lambda x: np.diag(x.ravel()[:5], -2),
    lambda x: np.meshgrid(x.ravel()[:5], x.ravel()[:3])[1],
    lambda x: np.ones_like(x),
    lambda x: np.logical_xor(x, np.logical_and(np.flip(x), np.logical_not(x))),
    lambda x: np.outer(x.ravel()[:5], x.ravel()[:3]),
    lambda x: np.diff(x * 1.0, 2),
    lambda x: np.clip(x.real * 1.0, -1, 2.5),
    lambda x: np.round(x.real * 0.5),
    lambda x: np.isclose(x * 1.0, 2.00001),
    lambda x: np.dot(x * 1.0, np.swapaxes(x[..., None], -1, 0).T),
    lambda x: np.inner(x * 1.0, x),
    lambda x: np.vdot(x * 1.0, x),
    lambda x: np.trace(x[..., None] * 1.0),
    lambda x: 2 - 3 * x + 1j,
    lambda x: (x.real * 1) ** 3 // 2 % 5,
    lambda x: np.fliplr(np.flipud(x)),
    lambda x: np.tile(x, 2),
    lambda x: np.tile(x, (2, 0, 3)),
    lambda x: np.tile(x, (3, 1, 2)),
    lambda x: np.append(x, x[:1], 0),
    lambda x: np.column_stack([x, x]),
    lambda x: np.atleast_2d(x),
    lambda x: np.split(x, 3)[1],
    lambda x: np.split(x, [1, -2, 9], -1)[2],
    lambda x: np.array_split(x, 4, -1)[2],
    lambda x: np.argwhere(x),
    lambda x: np.flatnonzero(x),
    lambda x: np.take_along_axis(x, np.argsort(x, 0, "stable")[:2], 0),
    lambda x: np.ptp(x.real * 1.0, 0),
    lambda x: np.cumprod(x[..., :9], -1),
    lambda x: np.cumprod(np.sign(x.real * 1) | 1 if x.dtype.kind == "i" else x == x),
    lambda x: np.median(x.real / (x.real != 4) % 7, 0),
    lambda x: np.median(x.real * 1.0),
    lambda x: np.unique(x),
    lambda x: np.unique(x.real / (x.real > -3) % 7, return_counts=True)[1],
    lambda x: np.searchsorted(np.sort(x.real / (x.real != 4) % 7, None), x.real / x.real * 2),
    lambda x: np.searchsorted(np.sort(x.real / (x.real != 4) % 7, None), x.real / 0 % 1, "right"),
    lambda x: np.searchsorted(np.sort(x.real * 1, None), x.real, "right"),
    lambda x: np.tensordot(x * 1.0, x, (0, 0)) if x.size < 200 else x,
    lambda x: np.tensordot(x * 1.0, x.T, x.ndim - 1) if x.size < 200 else x,
    lambda x: np.vecdot(x * 1.0, np.flip(x), axis=0),
    lambda x: np.matvec(x[..., None, :] * 1.0, np.flip(x)),
    lambda x: np.vecmat(x * 1.0, np.flip(x)[..., None]),
    lambda x: np.cross(np.stack([x * 1.0, x * x, x * 0], -1), np.stack([np.flip(x), x, x], -1)),
    lambda x: np.cross([1.0, 2.0, -3.0], np.stack([x, x * x, x * 0], -1)),
    lambda x: np.kron(x, np.atleast_2d(x)[:2, :3]) if x.size < 200 else x,
    lambda x: np.subtract.outer(x.ravel()[:5] * 1, x),
    lambda x: np.polyval(x.ravel()[:4] * 1.0, x * 1.0),
    lambda x: np.vander(x.real.ravel()[:4] * 1.0, 5),
    lambda x: np.stack(np.modf(x.real * 0.75)),
    lambda x: np.frexp(x.real * 0.75)[0],
    lambda x: np.frexp(x.real / (x.real != 4))[1],
]


def numpy_functions(dice):
    a, x = some_view(dice)
    function = dice.choice(FUNCTIONS)
    try:
        expected = function(x)
    except ValueError:
        pytest.raises(ValueError, function, a)
    else:
        same(function(a), expected)


CASES = {
    indexing: 1500,
    overlap: 200,
    views: 400,
    reductions: 1200,
    along_an_axis: 300,
    promotion: 1500,
    long_rows: 1,
    creation: 10,
    numpy_functions: 2400,
}


@pytest.mark.parametrize("share", range(4))
@pytest.mark.parametrize("check", CASES)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_like_numpy(check, share):
    for seed in range(share, 1 + int(CASES[check] * SCALE), 4):
        print("seed", seed)
        check(random.Random(seed + 10000 * SEED))
