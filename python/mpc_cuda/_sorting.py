"""Sorting, and what follows from the sorted order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._convert import asarray, operand
from ._creation import ones, zeros
from ._elementwise import where
from ._reductions import mean
from ._shapes import along, concatenate, moveaxis

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["argsort", "median", "searchsorted", "sort", "unique"]


def sort(a: Any, axis: int | None = -1, kind: str | None = None) -> Array:
    """Stable, whatever the kind."""
    return _core.sort(*along(a, axis))


def argsort(a: Any, axis: int | None = -1, kind: str | None = None) -> Array:
    return _core.argsort(*along(a, axis))


def median(a: Any, axis: int | None = None) -> Array:
    """Rounded once."""
    x = moveaxis(sort(a, axis), axis or 0, 0)
    if len(x) == 0:
        return mean(x, 0)
    middle = mean(x[(len(x) - 1) // 2 : len(x) // 2 + 1], 0)
    return where(x[-1] != x[-1], x[-1], middle)  # type: ignore[no-any-return]


def unique(a: Any, *, return_counts: bool = False) -> Array | tuple[Array, Array]:
    """The distinct elements in order, with at most one NaN."""
    x = sort(a, None)
    is_new = ones(x.size, bool)
    is_new[1:] = (x[1:] != x[:-1]) & (x[:-1] == x[:-1])
    (starts,) = is_new.nonzero()
    if not return_counts:
        return x[starts]
    return x[starts], concatenate([starts, [x.size]])[1:] - starts


def searchsorted(a: Any, v: Any, side: str = "left") -> Array:
    """By bisection, so the comparisons are exact and few keys are quick."""
    if side not in ("left", "right"):
        raise ValueError(f"the side is 'left' or 'right', not {side!r}")
    x = asarray(a)
    if x.ndim != 1:
        raise ValueError(f"a sorted vector is needed, not the shape {x.shape}")
    keys = operand(v, x.dtype)
    places = zeros(keys.shape, int)
    size = x.size
    while size > 0:
        step = (size + 1) // 2
        y = x[places + (step - 1)]
        # NaN comes last.
        passed = (y == y) & ~(y >= keys) if side == "left" else (y <= keys) | (keys != keys)
        places = where(passed, places + step, places)
        size //= 2
    return places
