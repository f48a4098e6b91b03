"""Other libraries' tensors, through DLPack."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _core, _dtypes

if TYPE_CHECKING:
    from ._array import Array

CPU, CUDA, MANAGED = 1, 2, 13
_DEFAULT_STREAM = 1
_FAMILIES = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_UNSIZED = {6: "bool", 10: "e4m3", 12: "e5m2"}
_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}


class Lent(NamedTuple):
    """A tensor's memory, for as long as the capsule lasts. Strides count elements."""

    capsule: object
    type: str
    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


def is_dense(shape: tuple[int, ...], strides: tuple[int, ...]) -> bool:
    """Whether the elements lie in C order, with no gaps."""
    return all(n <= 1 or strides[i] == math.prod(shape[i + 1 :]) for i, n in enumerate(shape))


def device_of(gpu: int) -> tuple[int, int]:
    return (CPU, 0) if gpu < 0 else (CUDA, gpu)


def borrow(tensor: Any, stream: int = 0) -> Lent:
    """The tensor, once it is ready for that stream."""
    if not hasattr(tensor, "__dlpack__"):
        raise TypeError(f"a tensor with DLPack is needed, not a {type(tensor).__name__}")
    kind, number = map(int, tensor.__dlpack_device__())
    here = device_of(_core.current_gpu())
    if (CUDA if kind == MANAGED else kind, number) != here:
        ours = "the CPU" if here[0] == CPU else f"GPU {here[1]}"
        raise BufferError(f"the tensor is on another device than the back end, which uses {ours}")
    capsule = tensor.__dlpack__(stream=None if kind == CPU else stream or _DEFAULT_STREAM)
    code, bits, address, shape, strides = _core.describe_dlpack(capsule)
    name = _UNSIZED.get(code) or f"{_FAMILIES.get(code, f'type {code} of size ')}{bits}"
    return Lent(capsule, name, address, shape, strides)


def export(a: Array, stream: int | None, versioned: bool, copy: bool | None) -> object:
    machine = a.dtype.machine
    if machine is None:
        raise BufferError(f"DLPack has no {a.dtype}; use astype first")
    if machine.kind == "b" and copy is False:
        raise BufferError("bools are packed, so DLPack needs a copy of them")
    if copy or machine.kind == "b":
        a = a.astype(_dtypes.uint8 if machine.kind == "b" else a.dtype)
    if stream not in (None, -1, _DEFAULT_STREAM):
        _core.synchronize()
    return _core.to_dlpack(a, _CODES[machine.kind], 8 * machine.itemsize, versioned)
