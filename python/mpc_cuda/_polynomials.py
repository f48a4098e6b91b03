"""Polynomials, as vectors of coefficients with the highest power first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _dtypes
from ._convert import asarray, operand
from ._creation import arange, zeros
from ._elementwise import UFUNCS

if TYPE_CHECKING:
    from ._array import Array

__all__ = ["polyval", "vander"]


def polyval(p: Any, x: Any) -> Array:
    """By Horner's rule, with one rounding for each coefficient."""
    coefficients = asarray(p)
    points = operand(x, coefficients.dtype)
    value = zeros(points.shape, _dtypes.promote_types(coefficients.dtype, points.dtype))
    for coefficient in coefficients:
        value = UFUNCS["fma"](value, points, coefficient)
    return value


def vander(x: Any, N: int | None = None, increasing: bool = False) -> Array:
    """Each power is rounded once."""
    points = asarray(x)
    if points.ndim != 1:
        raise ValueError(f"a vector is needed, not the shape {points.shape}")
    powers = arange(points.size if N is None else N)[:: 1 if increasing else -1]
    return UFUNCS["power"](points[:, None], powers)
