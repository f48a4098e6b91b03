"""The array."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import (
    _core,
    _dlpack,
    _dtypes,
    _elementwise,
    _numbers,
    _printing,
    _products,
    _reductions,
    _shapes,
    _sorting,
    _storage,
)
from ._convert import Deferred, asarray, to_machine
from ._dtypes import DType
from ._operators import Operators, in_place, raised
from ._scalar import Scalar


def _index(item: Any) -> Any:
    if isinstance(item, list | tuple | range) and len(item) == 0:
        return _core.zeros(_dtypes.int64, (0,))
    listed = isinstance(item, list | tuple | range | bool | np.bool_ | Deferred)
    if listed or hasattr(item, "__dlpack__"):
        return asarray(item)
    if not (item is None or item is ... or isinstance(item, slice) or hasattr(item, "__index__")):
        raise IndexError(f"an index must be an integer, a slice or an array, not {item!r:.40}")
    return item


def _indices(key: Any) -> tuple[Any, ...]:
    items = key if isinstance(key, tuple) else (key,)
    return tuple([x if type(x) in (int, slice, Array) else _index(x) for x in items])


class Array(_core.Handle, Operators):
    """N-dimensional, on the GPU if there is one. `array`, `zeros` and the like make one."""

    __slots__ = ("__weakref__",)

    @property
    def dtype(self) -> DType:
        return DType(self._type)

    @property
    def device(self) -> str:
        return "cpu" if self._gpu < 0 else f"cuda:{self._gpu}"

    @property
    def nbytes(self) -> int:
        return (
            -(-self.size // 8)
            if self.dtype.kind == "b"
            else _core.host_bytes(self._type, self.size)
        )

    @property
    def address(self) -> int:
        """Of a whole array in C order, for kernels of your own."""
        data, offset, plane, strides = self._memory
        gaps = not _dlpack.is_dense(self.shape, strides)
        if offset or gaps or (self.dtype[1] and plane != self.size):
            raise ValueError("a view has no address of its own; copy it first")
        return data

    @property
    def T(self) -> Array:
        return _core.transpose(self, None)

    @property
    def mT(self) -> Array:
        return self.swapaxes(-1, -2)

    @property
    def real(self) -> Array:
        return _core.real(self)

    @real.setter
    def real(self, values: Any) -> None:
        _core.real(self)[...] = values

    @property
    def imag(self) -> Array:
        return _core.imag(self)

    @imag.setter
    def imag(self, values: Any) -> None:
        if self.dtype.kind != "c":
            raise TypeError(f"{self.dtype} has no imaginary part to set")
        _core.imag(self)[...] = values

    def __getitem__(self, key: Any) -> Array:
        return _core.get(self, _indices(key))

    def __setitem__(self, key: Any, values: Any) -> None:
        source = asarray(values, None if isinstance(values, Array) else self.dtype)
        _core.set(self, _indices(key), source)

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("an array of no dimensions has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: Any) -> bool:
        return bool((self == value).any())

    __iadd__, __isub__, __imul__ = map(in_place, ("add", "subtract", "multiply"))
    __itruediv__, __ifloordiv__ = map(in_place, ("divide", "floor_divide"))
    __imod__ = in_place("remainder")
    __iand__, __ior__, __ixor__ = map(in_place, ("bitwise_and", "bitwise_or", "bitwise_xor"))

    def __ipow__(self, other: Any) -> Array:
        return raised(self, other, self)

    def __matmul__(self, other: Any) -> Array:
        return _products.matmul(self, other)

    def __rmatmul__(self, other: Any) -> Array:
        return _products.matmul(other, self)

    def __imatmul__(self, other: Any) -> Array:
        return _products.matmul(self, other, out=self)

    sum, mean, prod = _reductions.sum, _reductions.mean, _reductions.prod
    min, max, var, std = _reductions.min, _reductions.max, _reductions.var, _reductions.std
    argmin, argmax, argsort = _reductions.argmin, _reductions.argmax, _sorting.argsort
    any, all = _reductions.any, _reductions.all
    cumsum, cumprod = _reductions.cumsum, _reductions.cumprod
    ravel, squeeze, swapaxes = _shapes.ravel, _shapes.squeeze, _shapes.swapaxes
    diagonal, take, repeat, nonzero = (
        _shapes.diagonal,
        _shapes.take,
        _shapes.repeat,
        _shapes.nonzero,
    )
    dot, trace = _products.dot, _products.trace
    clip, round = _elementwise.clip, _elementwise.round

    def reshape(self, *shape: Any) -> Array:
        return _shapes.reshape(self, shape[0] if len(shape) == 1 else shape)

    def transpose(self, *axes: Any) -> Array:
        return _shapes.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def flatten(self) -> Array:
        return self.copy().ravel()

    def sort(self, axis: int = -1) -> None:
        self[...] = _core.sort(self, axis)

    def fill(self, value: Any) -> None:
        self[...] = value

    def astype(self, dtype: Any, *, copy: bool = True, rounding: str = "nearest") -> Array:
        """Rounds once. A number becomes an integer by truncation, clamped to the type."""
        wanted = _dtypes.dtype(dtype)
        if not copy and wanted == self.dtype:
            return self
        return _core.convert(self, wanted, _dtypes.mode_of(rounding))

    def copy(self) -> Array:
        return self.astype(self.dtype)

    def __copy__(self) -> Array:
        return self.copy()

    def __deepcopy__(self, _seen: object) -> Array:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _storage.restore, (_storage.VERSION, self.dtype.name, _storage.words_of(self))

    def _elements(self, cls: Any, digits: int | None = None) -> NDArray[Any]:
        dtype = self.dtype
        if cls is str:
            items: list[Any] = _printing.texts_of(self, digits or 0)
        elif cls is None:
            items = [Scalar(text, dtype) for text in _core.to_strings(self, _numbers.HEXADECIMAL)]
        elif _numbers.wants_parts(cls) and dtype.kind != "c":
            return self.astype(_dtypes.complex_of(dtype.precision))._elements(cls)
        else:
            items = list(
                map(_numbers.reader(cls, dtype), _core.to_strings(self, _numbers.HEXADECIMAL))
            )
        return np.fromiter(items, object, self.size).reshape(self.shape)

    def tolist(self, cls: Any = None, *, digits: int | None = None) -> Any:
        """Nested lists of Python's numbers or, where those would lose bits, of Scalars.

        `cls` may be str, int, float, complex, Fraction, Decimal, or mpmath's or gmpy2's real or
        complex type. Strings have enough digits to be read back, or else `digits`.
        """
        if digits is not None and (cls is not str or digits < 1):
            raise ValueError("digits are for tolist(str), and must be positive")
        return (np.asarray(self) if cls is None else self._elements(cls, digits)).tolist()

    def item(self, cls: Any = None) -> Any:
        """The one element, as `tolist` gives it."""
        if self.size != 1:
            raise ValueError(f"an array of {self.size} elements is not one number")
        return self.reshape(()).tolist(cls)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("NumPy gets a copy of the elements; to share them, use from_dlpack")
        wanted = None if dtype is None else np.dtype(dtype)
        if wanted is not None and wanted.kind in "SUT":
            return self._elements(str).astype(wanted)
        if wanted is not None and wanted.char in "egG":
            raise TypeError(
                f"there is no conversion to NumPy's {wanted}; go through float64 or str"
            )
        a = self if wanted is None or wanted.kind == "O" else self.astype(wanted, copy=False)
        machine = a.dtype.machine
        values = a._elements(None) if machine is None else to_machine(a, machine)
        return values if wanted is None else values.astype(wanted, copy=False)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.device_of(self._gpu)

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> object:
        if dl_device in (None, self.__dlpack_device__()):
            return _dlpack.export(
                self, stream, max_version is not None and max_version[0] > 0, copy
            )
        if dl_device != (_dlpack.CPU, 0) or copy is False or self.dtype.machine is None:
            raise BufferError("an array can only be copied to the host, and only in a machine type")
        return np.asarray(self).__dlpack__(max_version=max_version)

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"{self.size} elements have no one truth value; use any() or all()")
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    # Without these, math.floor and math.ceil would go through a double.
    def __floor__(self) -> int:
        return int(math.floor(self.item()))

    def __ceil__(self) -> int:
        return int(math.ceil(self.item()))

    __trunc__ = __int__

    def __round__(self, places: int | None = None) -> Any:
        return round(self.item(), places)

    def __float__(self) -> float:
        return float(self.item())

    def __complex__(self) -> complex:
        return complex(self.item())

    def __index__(self) -> int:
        if self.ndim != 0 or self.dtype.kind not in "iu":
            raise TypeError(f"an array of {self.dtype} and shape {self.shape} is no index")
        return operator.index(self.item())

    def __format__(self, form: str) -> str:
        return format(self.item(), form) if form else str(self)

    def __str__(self) -> str:
        return _printing.plain(self)

    def __repr__(self) -> str:
        return _printing.readable(self)


_core.set_array_type(Array)
