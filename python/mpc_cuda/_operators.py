"""Python's operators and NumPy's dispatch, for arrays, scalars and values in fused functions."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core
from ._elementwise import UFUNCS

if TYPE_CHECKING:
    from ._array import Array

Operator = Callable[[Any, Any], "Array"]


def _forward(name: str) -> Operator:
    function = UFUNCS[name]
    operation, binary, handle = function.operation, _core.binary, _core.Handle

    def method(self: Any, other: Any) -> Array:
        if isinstance(self, handle) and isinstance(other, handle):
            return binary(operation, self, other, 0)
        return NotImplemented if other is None else function(self, other)

    return method


def _both(name: str) -> tuple[Operator, Operator]:
    return _forward(name), lambda self, other: UFUNCS[name](other, self)


def _unary(name: str) -> Callable[[Any], Array]:
    return lambda self: UFUNCS[name](self)


def in_place(name: str) -> Operator:
    return lambda self, other: UFUNCS[name](self, other, out=self)


# As in NumPy. These are the same numbers as a power's, many times faster.
_SIMPLE_POWERS = {2: "square", 0.5: "sqrt", -1: "reciprocal"}


def raised(x: Any, y: Any, out: Array | None = None) -> Array:
    if type(y) in (int, float) and y in _SIMPLE_POWERS and not x.dtype.is_exact:
        return UFUNCS[_SIMPLE_POWERS[y]](x, out=out)
    return NotImplemented if y is None else UFUNCS["power"](x, y, out=out)


def _ours(function: Any, module: str = "numpy") -> Any:
    """The package's function of the same name, or None."""
    home = sys.modules.get(module.replace("numpy", __package__ or "", 1))
    return getattr(home, function.__name__, None)


class Operators:
    __slots__ = ()

    __add__, __radd__ = _both("add")
    __sub__, __rsub__ = _both("subtract")
    __mul__, __rmul__ = _both("multiply")
    __truediv__, __rtruediv__ = _both("divide")
    __floordiv__, __rfloordiv__ = _both("floor_divide")
    __mod__, __rmod__ = _both("remainder")
    __and__, __rand__ = _both("bitwise_and")
    __or__, __ror__ = _both("bitwise_or")
    __xor__, __rxor__ = _both("bitwise_xor")
    __eq__ = _forward("equal")  # type: ignore[assignment]
    __ne__ = _forward("not_equal")  # type: ignore[assignment]
    __lt__ = _forward("less")
    __le__ = _forward("less_equal")
    __gt__ = _forward("greater")
    __ge__ = _forward("greater_equal")
    __neg__ = _unary("negative")
    __pos__ = _unary("positive")
    __abs__ = _unary("absolute")
    __invert__ = _unary("invert")
    conj = conjugate = _unary("conjugate")

    def __pow__(self, other: Any) -> Array:
        return raised(self, other)

    def __rpow__(self, other: Any) -> Array:
        return UFUNCS["power"](other, self)

    def __divmod__(self, other: Any) -> tuple[Array, Array]:
        return self // other, self % other

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        function = getattr(_ours(ufunc), method, None)
        if function is None:
            return NotImplemented
        if "out" in options:
            (options["out"],) = options["out"]
        return function(*operands, **options)

    def __array_function__(self, theirs: Any, _types: Any, arguments: Any, options: Any) -> Any:
        function = _ours(theirs, theirs.__module__)
        return NotImplemented if function is None else function(*arguments, **options)
