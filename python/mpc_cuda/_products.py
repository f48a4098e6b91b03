"""Products whose every entry is the exact dot product, rounded once."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core, _dtypes
from ._convert import asarray
from ._elementwise import UFUNCS
from ._shapes import at_least, expand_dims, integers, moveaxis, ravel, stack

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "cross", "dot", "inner", "kron", "matmul", "matvec", "outer", "tensordot", "trace", "vdot",
    "vecdot", "vecmat",
]  # fmt: skip


def _shape_of_product(a: Array, b: Array) -> tuple[int, ...]:
    columns = b.shape[-1:] if b.ndim > 1 else ()
    return (*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), *a.shape[-2:-1], *columns)


def matmul(
    a: Any, b: Any, *, out: Any = None, dtype: Any = None, rounding: str = "nearest"
) -> Array:
    """Rounds to the type of `out`, to `dtype`, or to the operands'. Integers give float64."""
    a, b, mode = asarray(a), asarray(b), _dtypes.mode_of(rounding)
    if out is None and dtype is None:
        return _core.matmul(a, b, mode)
    result = _core.zeros(_dtypes.dtype(dtype), _shape_of_product(a, b)) if out is None else out
    _core.gemm(result, None, a, b, None, mode)
    return result


def dot(a: Any, b: Any) -> Array:
    x, y = asarray(a), asarray(b)
    if x.ndim == 0 or y.ndim == 0:
        return x * y
    return matmul(x, y) if y.ndim <= 2 else tensordot(x, y, (-1, -2))


def vdot(a: Any, b: Any) -> Array:
    return matmul(ravel(a).conj(), ravel(b))


def inner(a: Any, b: Any) -> Array:
    y = asarray(b)
    return dot(a, y.mT if y.ndim > 1 else y)


def tensordot(a: Any, b: Any, axes: Any = 2) -> Array:
    x, y = asarray(a), asarray(b)
    ours, theirs = map(integers, axes if np.iterable(axes) else (range(-axes, 0), range(axes)))
    x, y = moveaxis(x, ours, range(-len(ours), 0)), moveaxis(y, theirs, range(len(theirs)))
    rows, summed = x.shape[: x.ndim - len(ours)], x.shape[x.ndim - len(ours) :]
    if summed != y.shape[: len(theirs)]:
        raise ValueError(f"axes of lengths {summed} and {y.shape[: len(theirs)]} do not match")
    columns, terms = y.shape[len(theirs) :], math.prod(summed)
    product = matmul(x.reshape(math.prod(rows), terms), y.reshape(terms, math.prod(columns)))
    return product.reshape(rows + columns)


def matvec(a: Any, v: Any) -> Array:
    return matmul(a, expand_dims(v, -1))[..., 0]


def vecmat(v: Any, a: Any) -> Array:
    return matmul(expand_dims(v, -2).conj(), a)[..., 0, :]


def vecdot(u: Any, v: Any, *, axis: int = -1) -> Array:
    return vecmat(moveaxis(u, axis, -1), moveaxis(v, axis, -1)[..., None])[..., 0]


def cross(a: Any, b: Any) -> Array:
    """Along the last axis."""
    x, y = asarray(a), asarray(b)
    if x.shape[-1:] != (3,) or y.shape[-1:] != (3,):
        raise ValueError(f"vectors of 3 elements are needed, not shapes {x.shape} and {y.shape}")
    if x.dtype.kind != "c" and y.dtype.kind == "c":
        return -cross(y, x)
    after, before = [1, 2, 0], [2, 0, 1]
    p, q, r, s = x[..., after], y[..., before], x[..., before], y[..., after]
    if x.dtype.kind != "c":
        return UFUNCS["fmms"](p, q, r, s)
    return matvec(stack([p, -r], -1)[..., None, :], stack([q, s], -1))[..., 0]


def kron(a: Any, b: Any) -> Array:
    x, y = asarray(a), asarray(b)
    count = max(x.ndim, y.ndim)
    x, y = at_least(count, x), at_least(count, y)
    shape = [m * n for m, n in zip(x.shape, y.shape, strict=True)]
    places = tuple(range(2 * count))
    return (expand_dims(x, places[1::2]) * expand_dims(y, places[::2])).reshape(shape)


def outer(a: Any, b: Any) -> Array:
    return ravel(a)[:, None] * ravel(b)


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    return asarray(a).diagonal(offset, axis1, axis2).sum(-1)
