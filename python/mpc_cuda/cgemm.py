"""Complex matrix products in low precision, on the tensors of CuPy, PyTorch or any DLPack library.

A `stream` is a cudaStream_t as an integer. See docs/cgemm.md for the types and their errors.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from . import _core
from ._dlpack import Lent, borrow, is_dense

__all__ = ["Layout", "Plan", "matmul", "pack_bits", "unpack_bits"]

# In the order of cu_narrow_type, from 1.
_TYPES = "bit e4m3 e5m2 bfloat16 float16 tensorfloat32 float32 int32".split()
_STORED = {"bit": ("uint32", "int32"), "tensorfloat32": ("float32",)}
_PARTS = {"complex32": "float16", "complex64": "float32"}


def _code(name: str) -> int:
    if name not in _TYPES:
        raise TypeError(f"{name} is no low-precision type; use one of {', '.join(_TYPES)}")
    return 1 + _TYPES.index(name)


def _parts(tensor: Any, stream: int) -> Lent:
    """A complex tensor as a real one with a last axis of two."""
    x = borrow(tensor, stream)
    if x.type not in _PARTS:
        return x
    strides = (*(2 * stride for stride in x.strides), 1)
    return x._replace(type=_PARTS[x.type], shape=(*x.shape, 2), strides=strides)


def _dense(name: str, tensor: Any, kind: str | None, count: int | None, stream: int) -> Lent:
    x = _parts(tensor, stream)
    if kind is not None and x.type not in _STORED.get(kind, (kind,)):
        raise TypeError(f"{name} is {x.type}, which does not hold {kind}")
    size = math.prod(x.shape)
    wanted = size if count is None else -(-count // 32) if kind == "bit" else count
    if size != wanted:
        raise ValueError(f"{name} has {size} real numbers or words, and needs {wanted}")
    if size and not is_dense(x.shape, x.strides):
        raise ValueError(f"{name} is not contiguous")
    return x


class Layout(NamedTuple):
    """How a contiguous tensor holds a batch of matrices; by default (batch, rows, columns, 2)."""

    planar: bool = False
    column_major: bool = False
    conjugated: bool = False
    shared: bool = False


_USUAL = Layout()


class Plan:
    """Products of m by k and k by n matrices, whose operands can be prepared once."""

    def __init__(
        self,
        input: str,
        output: str,
        m: int,
        n: int,
        k: int,
        batch: int = 1,
        *,
        a: Layout = _USUAL,
        b: Layout = _USUAL,
        c: Layout = _USUAL,
    ) -> None:
        input, output = input.strip().lower(), output.strip().lower()
        self._plan = _core.cgemm_create(
            _code(input), _code(output), batch, m, n, k, (*a, 0, 0, 0), (*b, 0, 0, 0), (*c, 0, 0, 0)
        )
        self._needs = {
            "a": (input, 2 * m * k * (1 if a.shared else batch)),
            "b": (input, 2 * k * n * (1 if b.shared else batch)),
            "out": (output, 2 * m * n * batch),
        }

    def _address(self, name: str, tensor: Any, stream: int) -> int:
        return 0 if tensor is None else _dense(name, tensor, *self._needs[name], stream).address

    def prepare(self, a: Any = None, b: Any = None, *, stream: int = 0) -> None:
        """Copies operands into the plan; `run` then takes None for them."""
        first, second = self._address("a", a, stream), self._address("b", b, stream)
        _core.cgemm_prepare(self._plan, first, second, stream)

    def run(
        self, a: Any, b: Any, out: Any, alpha: complex = 1, beta: complex = 0, *, stream: int = 0
    ) -> None:
        """out = alpha a b + beta out."""
        x, y, z = (self._address(*named, stream) for named in (("a", a), ("b", b), ("out", out)))
        _core.cgemm_run(self._plan, z, complex(alpha), x, y, complex(beta), stream)


def _layout(name: str, x: Lent, conjugated: bool) -> tuple[bool, bool, bool, bool, int, int, int]:
    (batch, rows, columns, _), strides = (1, *x.shape)[-4:], (0, *x.strides)[-4:]
    between, row, column, part = strides
    shared = name != "out" and (batch == 1 or between == 0)
    for unit, column_major in ((2, False), (2, True), (1, False), (1, True)):
        lines, length, leading, step = (
            (columns, rows, column, row) if column_major else (rows, columns, row, column)
        )
        fits = (length <= 1 or step == unit) and (lines <= 1 or leading >= max(length, 1) * unit)
        distances = (leading if lines > 1 else 0, between if batch > 1 else 0)
        fits &= all(d % unit == 0 for d in distances) and (batch == 1 or shared or between > 0)
        if fits and (part == 1 if unit == 2 else part > 0):
            plane = part if unit == 1 else 0
            return (
                unit == 1,
                column_major,
                conjugated,
                shared,
                distances[0] // unit,
                plane,
                distances[1] // unit,
            )
    raise ValueError(f"neither the rows nor the columns of {name} are contiguous; copy it first")


def matmul(
    a: Any,
    b: Any,
    out: Any,
    alpha: complex = 1,
    beta: complex = 0,
    *,
    conjugate_a: bool = False,
    conjugate_b: bool = False,
    tensor_float: bool = False,
    stream: int = 0,
) -> None:
    """out = alpha a b + beta out, for matrices or batches of them.

    A tensor is complex, or real with a last axis for the two parts. Its strides tell its layout.
    """
    x, y, z = tensors = [_parts(tensor, stream) for tensor in (a, b, out)]
    if any(len(t.shape) not in (3, 4) or t.shape[-1] != 2 for t in tensors):
        raise ValueError(
            "tensors are complex ([batch,] rows, columns), or real with a last axis of 2"
        )
    (first, m, k, _), (second, depth, n, _), whole = ((1, *t.shape)[-4:] for t in tensors)
    if k != depth or whole[1:3] != (m, n) or not {first, second} <= {1, whole[0]}:
        raise ValueError(f"the shapes {x.shape[:-1]} and {y.shape[:-1]} do not give {z.shape[:-1]}")
    if x.type != y.type:
        raise TypeError(f"a is {x.type}, but b is {y.type}")
    if 0 in whole:
        return
    layouts = _layout("a", x, conjugate_a), _layout("b", y, conjugate_b), _layout("out", z, False)
    kind = "tensorfloat32" if tensor_float and x.type == "float32" else x.type
    plan = _core.cgemm_create(_code(kind), _code(z.type), whole[0], m, n, k, *layouts)
    _core.cgemm_run(plan, z.address, complex(alpha), x.address, y.address, complex(beta), stream)


def _signs(numbers: Any, words: Any, stream: int) -> tuple[int, int, int, int]:
    x = _dense("numbers", numbers, None, None, stream)
    count = math.prod(x.shape)
    return x.address, _code(x.type), _dense("words", words, "bit", count, stream).address, count


def pack_bits(numbers: Any, words: Any, *, stream: int = 0) -> None:
    """Writes a bit to the 32-bit words for the sign of each part: 1 for +, 0 for -."""
    source, kind, target, count = _signs(numbers, words, stream)
    _core.pack_bits(target, source, kind, count, stream)


def unpack_bits(words: Any, numbers: Any, *, stream: int = 0) -> None:
    """Writes +1 or -1 to the numbers."""
    _core.unpack_bits(*_signs(numbers, words, stream), stream)
