"""New arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core, _dtypes
from ._convert import array, asarray, operand
from ._dtypes import DType
from ._elementwise import where
from ._shapes import broadcast_arrays, integers

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "arange", "copy", "diag", "empty", "empty_like", "eye", "full", "full_like", "identity",
    "linspace", "meshgrid", "ones", "ones_like", "tril", "triu", "zeros", "zeros_like",
]  # fmt: skip


def _or_float64(dtype: Any) -> DType:
    return _dtypes.float64 if dtype is None else _dtypes.dtype(dtype)


def zeros(shape: Any, dtype: Any = None) -> Array:
    return _core.zeros(_or_float64(dtype), integers(shape))


def ones(shape: Any, dtype: Any = None) -> Array:
    return full(shape, 1, _or_float64(dtype))


def full(shape: Any, fill_value: Any, dtype: Any = None) -> Array:
    value = asarray(fill_value, dtype)
    return _core.full(value.dtype, integers(shape), value)


def full_like(a: Any, fill_value: Any, dtype: Any = None) -> Array:
    a = asarray(a)
    return full(a.shape, fill_value, a.dtype if dtype is None else dtype)


def zeros_like(a: Any, dtype: Any = None) -> Array:
    return full_like(a, 0, dtype)


def ones_like(a: Any, dtype: Any = None) -> Array:
    return full_like(a, 1, dtype)


empty, empty_like = zeros, zeros_like


def copy(a: Any) -> Array:
    return array(a)


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = None) -> Array:
    return _core.eye(_or_float64(dtype), N, N if M is None else M, k)


def identity(n: int, dtype: Any = None) -> Array:
    return eye(n, dtype=dtype)


def _ends(values: tuple[Any, ...], dtype: Any) -> tuple[DType, list[Array]]:
    if dtype is None:
        dtype = _dtypes.common_type(*(asarray(x).dtype for x in values))
    dtype = _dtypes.dtype(dtype)
    return dtype, [operand(x, dtype) for x in values]


def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> Array:
    """Element i is start + i step, rounded once."""
    dtype, ends = _ends((0, start, step) if stop is None else (start, stop, step), dtype)
    return _core.arange(dtype, *ends)


def linspace(
    start: Any, stop: Any, num: int = 50, endpoint: bool = True, *, dtype: Any = None
) -> Array:
    common, (first, last) = _ends((start, stop), dtype)
    inexact = _dtypes.float64 if dtype is None and common.is_exact else common
    return _core.linspace(inexact, first, last, num, bool(endpoint))


def meshgrid(*axes: Any, indexing: str = "xy") -> tuple[Array, ...]:
    if indexing not in ("xy", "ij"):
        raise ValueError(f"the indexing is 'xy' or 'ij', not {indexing!r}")
    places = list(range(len(axes)))
    places[:2] = places[:2][:: -1 if indexing == "xy" else 1]
    lines = [
        asarray(x).reshape([-1 if i == place else 1 for i in range(len(axes))])
        for x, place in zip(axes, places, strict=True)
    ]
    return tuple(x.copy() for x in broadcast_arrays(*lines))


def diag(v: Any, k: int = 0) -> Array:
    v = asarray(v)
    if v.ndim not in (1, 2):
        raise ValueError(f"a vector or a matrix is needed, not the shape {v.shape}")
    if v.ndim == 2:
        return v.diagonal(k)  # type: ignore[no-any-return]
    matrix = zeros((v.size + abs(k),) * 2, v.dtype)
    matrix.diagonal(k)[...] = v
    return matrix


def _below(a: Array, k: int) -> Array:
    return arange(a.shape[-1]) <= arange(k, k + a.shape[-2:][0])[:, None]


def tril(m: Any, k: int = 0) -> Array:
    m = asarray(m)
    return where(_below(m, k), m, False)  # type: ignore[no-any-return]


def triu(m: Any, k: int = 0) -> Array:
    m = asarray(m)
    return where(_below(m, k - 1), False, m)  # type: ignore[no-any-return]
