"""Solvers leave residuals of their precision; products follow NumPy's shapes."""

import ctypes as c
import math
import os
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
from binding import (
    COMPLEX,
    REAL,
    Array,
    RefusedError,
    Type,
    apply,
    call,
    from_numpy,
    library,
    scalar,
    shape_of,
)

same = np.testing.assert_array_equal
refused = np.testing.assert_raises_regex
real = Type(REAL, 256)


def normal(dtype, *shape):
    return Array("normal", dtype, shape_of(shape), c.c_uint64(hash(shape)))


def product(a, b):
    return Array("matmul", a, b, 0)


def adjoint(a):
    return apply("conj", Array("transpose", a, shape_of(None)))


def two(function, a):
    second = c.c_void_p()
    first = Array(function, c.byref(second), a)
    copy = Array("get", second, None, 0)
    library.cu_array_free(second)
    return first, copy


def close(a, b, bits=225):
    assert a.shape == b.shape
    assert np.abs(apply("sub", a, b).numpy()).max(initial=0) < 2.0**-bits


def identity(n):
    return from_numpy(np.eye(n))


def lower_of(a, diagonal=0):
    return apply("mul", a, from_numpy(np.tri(*a.shape, diagonal)))


def by_lu(dtype, n):
    a, b = normal(dtype, n, n), normal(dtype, n, 3)
    factors, order = two("lu", a)
    lower = apply("add", lower_of(factors, -1), identity(n))
    close(product(lower, apply("sub", factors, lower_of(factors, -1))), a[order])
    assert np.abs(lower.numpy()).max(initial=0) < (1.001 if dtype is real else 1.42)
    close(product(a, Array("solve", a, b)), b)
    close(product(a, Array("solve", a, b[:, 0])), b[:, 0])
    close(product(a, Array("inverse", a)), identity(n))
    np.testing.assert_allclose(Array("determinant", a).numpy(), np.linalg.det(a.numpy()), 1e-9)
    close(product(lower, Array("solve_triangular", 2, factors, b)), b)


def by_cholesky(dtype, n):
    a = normal(dtype, n, n + 5)
    a = product(a, adjoint(a))
    lower = Array("cholesky", lower_of(a))
    close(product(lower, adjoint(lower)), a)
    same(np.triu(lower.numpy(), 1), 0)
    close(product(adjoint(lower), Array("solve_triangular", 1, adjoint(lower), a)), a)


def by_qr(dtype, n):
    for shape in ((n + 9, n), (n, n + 4)):
        a, b = normal(dtype, *shape), normal(dtype, shape[0], 2)
        x = Array("least_squares", a, b)
        close(product(adjoint(a), product(a, x)), product(adjoint(a), b))
        np.testing.assert_allclose(x.numpy(), np.linalg.pinv(a.numpy()) @ b.numpy(), 1e-7, 1e-10)
        a[:, 1:2] = scalar("0", "i8")
        q, r = two("qr", a)
        close(product(q, r), a)
        close(product(adjoint(q), q), identity(n))
        same(np.tril(r.numpy(), -1), 0)


def hilbert():
    n = 20
    a = apply("inv", from_numpy(np.add.outer(range(n), range(1, n + 1)), real))
    # The entries of the inverse add up to n^2, and the condition number is below 2^95.
    close(Array("inverse", a).reduce("sum"), scalar(str(n * n), real), 60)
    factorials = [math.prod(map(math.factorial, range(k))) for k in (n, 2 * n)]
    exact = Fraction(factorials[0] ** 4, factorials[1])
    assert abs(Fraction(Array("determinant", a).strings()[0]) / exact - 1) < 2**-150


def shapes():
    dice = np.random.default_rng(1)
    for first, second in (
        ((5,), (5,)),
        ((5,), (2, 5, 3)),
        ((4, 5), (5,)),
        ((2, 1, 13, 14), (3, 14, 15)),
    ):
        x, y = dice.integers(-9, 9, first) * 1.0, dice.integers(-9, 9, second) * (1 + 2j)
        same(product(from_numpy(x, real), from_numpy(y)).numpy(), x @ y, strict=True)
    x = dice.integers(-9, 9, (4, 4)) * 1.0
    for alpha, beta in ((None, None), (2, None), (None, 3), (2, 3)):
        a = from_numpy(x, real)
        call("gemm", a, alpha and from_numpy(alpha), a, a, beta and from_numpy(beta), 0)
        same(a.numpy(), (alpha or 1) * x @ x + (beta or 0) * x)
    a = from_numpy(x, real)
    call("axpy", a, from_numpy(2), a[::-1], 0)
    same(a.numpy(), 2 * x[::-1] + x)
    for kind, order in enumerate((1, 2, np.inf)):
        same(Array("norm", kind, from_numpy(x), shape_of([1])).numpy(), np.linalg.norm(x, order, 1))


def refusals():
    flat = from_numpy([[1.0, 2, 3], [2, 4, 6], [0, 1, 1]], real)
    refused(RefusedError, "singular: pivot 2", Array, "inverse", flat)
    assert Array("determinant", flat).numpy() == 0
    refused(RefusedError, "not positive definite: pivot 1", Array, "cholesky", flat)
    refused(RefusedError, r"\(3, 3\) and \(2, 3\)", product, flat, flat[:2])
    refused(RefusedError, r"\(3, 3\) and \(2\)", Array, "solve", flat, flat[0, :2])
    refused(RefusedError, r"square matrix is needed, not the shape \(3\)", two, "lu", flat[0])
    refused(RefusedError, "matrix is needed", two, "qr", flat[0])
    refused(RefusedError, "is NULL", Array, "least_squares", flat, None)
    shares = []
    report = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.c_double)(lambda _, s: shares.append(s) or s > 0.5)
    library.cu_array_set_progress(report, None)
    refused(RefusedError, "cancelled", Array, "inverse", normal(real, 40, 40))
    library.cu_array_set_progress(None, None)
    assert shares == sorted(shares) and shares[-2] <= 0.5 < shares[-1]


sizes = [150] if os.environ["MPC_CUDA_BACKEND"] == "gpu" else [0, 1, 2, 17, 53]
with ThreadPoolExecutor(os.cpu_count()) as pool:
    tasks = [pool.submit(check) for check in (hilbert, shapes, refusals)]
    for check in (by_lu, by_cholesky, by_qr):
        tasks += [pool.submit(check, t, n) for t in (real, Type(COMPLEX, 256)) for n in sizes]
    for task in tasks:
        task.result()
