"""One number on the host."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _numbers, _printing
from ._convert import asarray
from ._numbers import Exact
from ._operators import Operators


def _values(x: Any) -> list[Any]:
    """The exact real and imaginary parts."""
    if isinstance(x, Exact):
        return [*map(_numbers.to_rational, _numbers.parts_of(x._text)), 0][:2]
    return [x.real, x.imag]


def _comparison(name: str) -> Callable[[Any, Any], Any]:
    compare = getattr(operator, name)

    def method(self: Scalar, other: Any) -> Any:
        if not isinstance(other, Exact | int | float | complex | Fraction | Decimal):
            return (
                getattr(Operators, name)(self, other) if hasattr(other, "real") else NotImplemented
            )
        ours, theirs = _values(self), _values(other)
        if name in ("__eq__", "__ne__"):
            return compare(ours[0] == theirs[0] and ours[1] == theirs[1], True)
        if ours[1] or theirs[1]:
            raise TypeError("complex numbers have no order")
        return compare(ours[0], theirs[0])

    return method


class Scalar(Exact, Operators):
    """An element that no type of Python's holds. Comparisons are exact; operators give arrays."""

    __slots__ = ()

    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
    )

    def __hash__(self) -> int:
        real, imag = _values(self)
        return hash(complex(self) if imag else real)

    def to(self, cls: Any) -> Any:
        """The number as any type that `Array.tolist` takes."""
        if cls is str or (_numbers.wants_parts(cls) and self.dtype.kind != "c"):
            return asarray(self).tolist(cls)
        return _numbers.reader(cls, self.dtype)(self._text)

    @property
    def real(self) -> Scalar:
        return Scalar(_numbers.parts_of(self._text)[0], self.dtype.part)

    @property
    def imag(self) -> Scalar:
        return Scalar([*_numbers.parts_of(self._text), "0x0p+0"][1], self.dtype.part)

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.to(Fraction).as_integer_ratio()  # type: ignore[no-any-return]

    def __float__(self) -> float:
        return float(self.to(float))

    def __int__(self) -> int:
        return int(self.to(int))

    # Without these, math.floor and math.ceil would go through a double.
    def __floor__(self) -> int:
        return int(math.floor(self.to(Fraction)))

    def __ceil__(self) -> int:
        return int(math.ceil(self.to(Fraction)))

    __trunc__ = __int__

    def __round__(self, places: int | None = None) -> Any:
        """As for a float: an int, or the number nearest to the decimal."""
        if places is None:
            return int(round(self.to(Fraction)))
        zero = math.copysign(0, self)
        return scalar(round(_numbers.to_rational(self._text), places) or zero, self.dtype)

    def __complex__(self) -> complex:
        return complex(float(self.real), float(self.imag))

    def __bool__(self) -> bool:
        return any(
            not part.lstrip("-").startswith("0x0p") for part in _numbers.parts_of(self._text)
        )

    def _mpmath_(self, _precision: int, _rounding: str) -> Any:
        import mpmath

        return self.to(mpmath.mpc if self.dtype.kind == "c" else mpmath.mpf)

    def __str__(self) -> str:
        return _printing.texts_of(asarray(self))[0]

    def __repr__(self) -> str:
        return f"scalar('{self}', {self.dtype})"

    def __format__(self, form: str) -> str:
        if not form:
            return str(self)
        if self.dtype.kind == "c":
            return _printing.joined(format(self.real, form), format(self.imag, form))
        return _printing.formatted(asarray(self), form)

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.methodcaller("item"), (asarray(self),)


numbers.Number.register(Scalar)


def scalar(value: Any, dtype: Any) -> Any:
    """The value, rounded to the type, on the host."""
    return asarray(value, dtype).item()
