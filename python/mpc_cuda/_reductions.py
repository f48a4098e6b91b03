"""Reductions, and running sums and products. A `dtype` converts the elements first."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any

from . import _core, _dtypes
from ._convert import asarray
from ._elementwise import UFUNCS
from ._shapes import along, expand_dims, integers

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "all", "amax", "amin", "any", "argmax", "argmin", "count_nonzero", "cumprod", "cumsum", "max",
    "mean", "min", "prod", "ptp", "std", "sum", "var",
]  # fmt: skip

# In the order of cu_reduction.
_NAMES = "sum mean prod min max argmin argmax var sample_var count any all".split()


def with_axes_kept(result: Array, a: Array, axes: tuple[int, ...] | None, keep: bool) -> Array:
    return expand_dims(result, tuple(range(a.ndim)) if axes is None else axes) if keep else result


def _reduce(name: str, a: Array, axis: Any, keepdims: bool, rounding: str = "nearest") -> Array:
    axes = None if axis is None else integers(axis)
    result = _core.reduce(_NAMES.index(name), a, axes, _dtypes.mode_of(rounding))
    return with_axes_kept(result, a, axes, keepdims)


def sum(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    keepdims: bool = False,
    rounding: str = "nearest",
) -> Array:
    """Exact, then rounded once."""
    return _reduce("sum", asarray(a, dtype), axis, keepdims, rounding)


def mean(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    keepdims: bool = False,
    rounding: str = "nearest",
) -> Array:
    """Exact, then rounded once."""
    return _reduce("mean", asarray(a, dtype), axis, keepdims, rounding)


def prod(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    keepdims: bool = False,
    rounding: str = "nearest",
) -> Array:
    """Computed with 64 more bits."""
    return _reduce("prod", asarray(a, dtype), axis, keepdims, rounding)


def min(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("min", asarray(a), axis, keepdims)


def max(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("max", asarray(a), axis, keepdims)


amin, amax = min, max


def ptp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims)


def argmin(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("argmin", asarray(a), axis, keepdims)


def argmax(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("argmax", asarray(a), axis, keepdims)


def any(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("any", asarray(a), axis, keepdims)


def all(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("all", asarray(a), axis, keepdims)


def count_nonzero(a: Any, axis: Any = None, *, keepdims: bool = False) -> Array:
    return _reduce("count", asarray(a), axis, keepdims)


def var(
    a: Any, axis: Any = None, dtype: Any = None, *, ddof: int = 0, keepdims: bool = False
) -> Array:
    if ddof not in (0, 1):
        raise ValueError(f"ddof is 0 or 1, not {ddof!r}")
    return _reduce("sample_var" if ddof else "var", asarray(a, dtype), axis, keepdims)


def std(
    a: Any, axis: Any = None, dtype: Any = None, *, ddof: int = 0, keepdims: bool = False
) -> Array:
    return UFUNCS["sqrt"](var(a, axis, dtype, ddof=ddof, keepdims=keepdims))


def cumsum(
    a: Any, axis: int | None = None, dtype: Any = None, *, rounding: str = "nearest"
) -> Array:
    """Computed with 64 more bits."""
    return _core.cumsum(*along(asarray(a, dtype), axis), _dtypes.mode_of(rounding))


def _running_products(x: Array) -> None:
    """In place along the first axis: two products an element, in 2 log2(n) calls."""
    if len(x) > 1:
        x[1::2] *= x[:-1:2]
        _running_products(x[1::2])
        x[2::2] *= x[1:-1:2]


def cumprod(a: Any, axis: int | None = None, dtype: Any = None) -> Array:
    """Computed with 64 more bits."""
    x, axis = along(asarray(a, dtype), axis)
    if x.dtype.is_exact:
        own = wide = _dtypes.uint64 if x.dtype.kind == "u" else _dtypes.int64
    else:
        bits = builtins.min(x.dtype.precision + 64, _core.CU_MPFR_PREC_MAX)
        own, wide = x.dtype, _dtypes.promote_types(x.dtype, _dtypes.real(bits))
    products = x.astype(wide)
    _running_products(products.swapaxes(0, axis))
    return products.astype(own, copy=False)
