"""The library's operations as functions under NumPy's names."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _core, _dtypes
from ._convert import WEAK, asarray, constant, operand
from ._dtypes import DType
from ._pending import Pending, empty_of

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "Ufunc", "allclose", "array_equal", "catalan", "clip", "euler", "frexp", "isclose", "jn", "ln2",
    "logical_and", "logical_not", "logical_or", "logical_xor", "modf", "pi", "round", "where", "yn",
]  # fmt: skip

# Of cu_type_rule.
_COMMON, _COUNTED, _CHOICE = 0, 5, 6

# Where NumPy's names are not the library's.
_RENAMED = {
    "copy": "positive",
    "neg": "negative",
    "conj": "conjugate conj",
    "complex": "make_complex",
    "sub": "subtract",
    "mul": "multiply",
    "div": "divide true_divide",
    "sqr": "square",
    "inv": "reciprocal",
    "min": "minimum",
    "max": "maximum",
    "dim": "fdim",
    "round": "round_away",
    "roundeven": "rint",
    "floor_div": "floor_divide",
    "bit_and": "bitwise_and",
    "bit_or": "bitwise_or",
    "bit_xor": "bitwise_xor",
    "bit_not": "invert bitwise_invert",
    "is_nan": "isnan",
    "is_inf": "isinf",
    "is_finite": "isfinite",
    "is_negative": "signbit",
    "abs": "absolute abs fabs",
    "norm": "abs2",
    "remainder": "ieee_remainder",
    "mod": "remainder mod",
    "arg": "angle",
    "lgamma": "lgamma gammaln",
    "eint": "eint expi",
    "fac_ui": "factorial fac_ui",
    "pow": "power pow",
    "where": "select_where",
} | {f"a{name}": f"arc{name} a{name}" for name in "sin cos tan sinh cosh tanh tan2".split()}


class Ufunc:
    """A function of each element, with broadcasting.

    The result is rounded once: to `dtype`, to the type of `out`, or to that of the operands.
    """

    def __init__(self, name: str, operation: int, count: int, rule: int) -> None:
        self.__name__ = name
        self.nin = count
        self.operation = operation
        self._rule = rule

    def _operands(self, values: Sequence[Any], wanted: DType | None) -> list[Any]:
        operands = [
            x if type(x) in WEAK or isinstance(x, _core.Handle | Pending) else asarray(x)
            for x in values
        ]
        if self._rule == _COUNTED and type(operands[-1]) in WEAK:
            operands[-1] = constant(operands[-1], _dtypes.int64)
        types = [x._type for x in operands if type(x) not in WEAK]
        beside = _dtypes.common_type(*types, wanted or _dtypes.bool_)
        wraps = self._rule in (_COMMON, _CHOICE) or self is power
        return [constant(x, beside, wraps) if type(x) in WEAK else x for x in operands]

    def __call__(
        self, *values: Any, out: Array | None = None, dtype: Any = None, rounding: str = "nearest"
    ) -> Array:
        if len(values) != self.nin:
            raise TypeError(f"{self.__name__} takes {self.nin} operands, not {len(values)}")
        dtype = None if dtype is None else _dtypes.dtype(dtype)
        if out is not None and not isinstance(out, _core.Handle):
            raise TypeError(f"out must be an array of mpc_cuda, not a {type(out).__name__}")
        operands = self._operands(values, dtype or (None if out is None else out.dtype))
        operation = self.operation
        if self is power and (dtype or _dtypes.common_type(*(x._type for x in operands))).is_exact:
            operation = _integer_power.operation
        step = (operation, _dtypes.mode_of(rounding), dtype)
        program = ((*step, *range(self.nin)),)
        deferred = [type(x) for x in operands if isinstance(x, Pending)]
        if deferred and out is None:
            operands = [deferred[0].of(x) for x in operands]
            empty = _core.evaluate(tuple(x.empty for x in operands), program)
            result = deferred[0](empty, step, operands)
            result.keep_within_limits()
            return result  # type: ignore[return-value]
        inputs = tuple(map(asarray, operands) if deferred else operands)
        if out is None:
            return _core.evaluate(inputs, program)
        if out.dtype.is_exact and dtype is None:
            natural = _core.evaluate(
                tuple(empty_of(x._type, x._gpu) for x in inputs), program
            ).dtype
            if not natural.is_exact or (out.dtype.kind == "b" and natural.kind != "b"):
                raise TypeError(f"{self.__name__} gives {natural}, which {out.dtype} cannot hold")
        _core.evaluate_into(out, inputs, program)
        return out

    def outer(self, a: Any, b: Any, **options: Any) -> Array:
        """Of each element of a with each of b."""
        x, y = asarray(a), asarray(b)
        return self(x.reshape(x.shape + (1,) * y.ndim), y, **options)

    def __repr__(self) -> str:
        return f"<mpc_cuda function {self.__name__}>"


def _all_ufuncs() -> dict[str, Ufunc]:
    found: dict[str, Ufunc] = {}
    for operation in itertools.count():
        name, count, rule = _core.operation(operation)
        if name is None:
            break
        names = _RENAMED.get(name, name).split()
        found |= dict.fromkeys(names, Ufunc(names[0], operation, count, rule))
    return found


UFUNCS = _all_ufuncs()
power = UFUNCS["power"]
_integer_power, _where, _pi, _ln2 = map(UFUNCS.pop, ("ipow", "select_where", "pi", "ln2"))
_euler, _catalan, _jn, _yn = map(UFUNCS.pop, ("euler", "catalan", "jn", "yn"))


def pi(dtype: Any, rounding: str = "nearest") -> Array:
    return _pi(dtype=dtype, rounding=rounding)


def ln2(dtype: Any, rounding: str = "nearest") -> Array:
    return _ln2(dtype=dtype, rounding=rounding)


def euler(dtype: Any, rounding: str = "nearest") -> Array:
    return _euler(dtype=dtype, rounding=rounding)


def catalan(dtype: Any, rounding: str = "nearest") -> Array:
    return _catalan(dtype=dtype, rounding=rounding)


def jn(n: Any, x: Any, **options: Any) -> Array:
    """The Bessel function of the first kind and an integer order; options as for a Ufunc."""
    return _jn(x, n, **options)


def yn(n: Any, x: Any, **options: Any) -> Array:
    """The same for the second kind."""
    return _yn(x, n, **options)


def _truth(x: Any) -> Array:
    return x if _dtypes.bool_ == getattr(x, "dtype", None) else UFUNCS["not_equal"](x, 0)


def where(condition: Any, x: Any = None, y: Any = None) -> Any:
    """x where the condition holds, else y. With neither, the positions where it holds."""
    if x is None and y is None:
        return asarray(condition).nonzero()
    return _where(_truth(condition), x, y)


def logical_not(x: Any) -> Array:
    return UFUNCS["equal"](x, 0)


def logical_and(x: Any, y: Any) -> Array:
    return UFUNCS["bitwise_and"](_truth(x), _truth(y))


def logical_or(x: Any, y: Any) -> Array:
    return UFUNCS["bitwise_or"](_truth(x), _truth(y))


def logical_xor(x: Any, y: Any) -> Array:
    return UFUNCS["bitwise_xor"](_truth(x), _truth(y))


def clip(a: Any, min: Any = None, max: Any = None) -> Array:
    a = UFUNCS["positive"](a) if min is None else UFUNCS["maximum"](a, min)
    return a if max is None else UFUNCS["minimum"](a, max)


def round(a: Any, decimals: int = 0) -> Array:
    """To the nearest integer, and a tie to the even one."""
    if decimals != 0:
        raise ValueError("decimal places have no exact binary form; format the number instead")
    return UFUNCS["rint"](a)


def modf(x: Any) -> tuple[Array, Array]:
    return UFUNCS["frac"](x), UFUNCS["trunc"](x)


def frexp(x: Any) -> tuple[Array, Array]:
    place = UFUNCS["logb"](x, dtype=_dtypes.float64)
    exponent = where(UFUNCS["isfinite"](place), place + 1, 0).astype(_dtypes.int32)
    return UFUNCS["ldexp"](x, -exponent), exponent


def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> Array:
    """As NumPy's, whose default tolerances are far wider than most precisions call for."""
    size, nan = UFUNCS["absolute"], UFUNCS["isnan"]
    a = asarray(a)
    b = operand(b, a.dtype)
    near: Array = (size(a - b) <= UFUNCS["fma"](size(b), rtol, atol)) & UFUNCS["isfinite"](b) | (
        a == b
    )
    return near | (nan(a) & nan(b)) if equal_nan else near


def allclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False) -> bool:
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a: Any, b: Any, equal_nan: bool = False) -> bool:
    a, b = asarray(a), asarray(b)
    if a.shape != b.shape:
        return False
    return bool((((a != a) & (b != b)) | (a == b) if equal_nan else a == b).all())
