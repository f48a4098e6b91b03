"""Views and rearrangements, as in NumPy."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from . import _core
from ._convert import asarray

if TYPE_CHECKING:
    from ._array import Array

__all__ = [
    "append", "argwhere", "array_split", "atleast_1d", "atleast_2d", "broadcast_arrays",
    "broadcast_to", "column_stack", "concatenate", "diagonal", "diff", "expand_dims", "flatnonzero",
    "flip", "fliplr", "flipud", "hstack", "moveaxis", "ndim", "nonzero", "ravel", "repeat",
    "reshape", "roll", "shape", "size", "split", "squeeze", "stack", "swapaxes", "take",
    "take_along_axis", "tile", "transpose", "vstack",
]  # fmt: skip


def integers(one_or_more: Any) -> tuple[int, ...]:
    several = isinstance(one_or_more, Iterable) and getattr(one_or_more, "ndim", 1) != 0
    return tuple(map(operator.index, one_or_more if several else (one_or_more,)))


def shape(a: Any) -> tuple[int, ...]:
    return asarray(a).shape


def ndim(a: Any) -> int:
    return asarray(a).ndim


def size(a: Any) -> int:
    return asarray(a).size


def reshape(a: Any, shape: Any) -> Array:
    return _core.reshape(asarray(a), integers(shape))


def ravel(a: Any) -> Array:
    return reshape(a, size(a))


def transpose(a: Any, axes: Any = None) -> Array:
    return _core.transpose(asarray(a), None if axes is None else integers(axes))


def _rearranged(name: str, a: Array, *arguments: Any) -> Array:
    """NumPy permutes an empty array whose sizes are the numbers of its axes."""
    return transpose(a, getattr(np, name)(np.empty(range(a.ndim)), *arguments).shape)


def swapaxes(a: Any, axis1: int, axis2: int) -> Array:
    return _rearranged("swapaxes", asarray(a), axis1, axis2)


def moveaxis(a: Any, source: Any, destination: Any) -> Array:
    return _rearranged("moveaxis", asarray(a), source, destination)


def squeeze(a: Any, axis: Any = None) -> Array:
    a = asarray(a)
    return reshape(a, np.broadcast_to(0, a.shape).squeeze(axis).shape)


def expand_dims(a: Any, axis: Any) -> Array:
    a = asarray(a)
    return reshape(a, np.expand_dims(np.broadcast_to(0, a.shape), axis).shape)


def broadcast_to(array: Any, shape: Any) -> Array:
    return _core.broadcast(asarray(array), integers(shape))


def broadcast_arrays(*arrays: Any) -> tuple[Array, ...]:
    given = [asarray(a) for a in arrays]
    return tuple(broadcast_to(a, np.broadcast_shapes(*(x.shape for x in given))) for a in given)


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Array:
    return _core.diagonal(asarray(a), offset, axis1, axis2)


def flip(m: Any, axis: Any = None) -> Array:
    a = asarray(m)
    axes = range(a.ndim) if axis is None else normalize_axis_tuple(axis, a.ndim)
    return a[tuple(slice(None, None, -1 if i in axes else 1) for i in range(a.ndim))]


def flipud(m: Any) -> Array:
    return flip(m, 0)


def fliplr(m: Any) -> Array:
    return flip(m, 1)


def along(a: Any, axis: int | None) -> tuple[Array, int]:
    """With no axis, the flattened array and its one axis."""
    x = ravel(a) if axis is None else asarray(a)
    return x, normalize_axis_index(axis or 0, x.ndim)


def take(a: Any, indices: Any, axis: int | None = None) -> Array:
    x, axis = along(a, axis)
    return x[(slice(None),) * axis + (indices,)].copy()


def take_along_axis(a: Any, indices: Any, axis: int | None = -1) -> Array:
    x, axis = along(a, axis)
    if ndim(indices) != x.ndim:
        raise ValueError(f"the indices have {ndim(indices)} dimensions, and the array {x.ndim}")
    lengths = [1 if i == axis else length for i, length in enumerate(x.shape)]
    others = np.indices(lengths, sparse=True)
    return x[(*others[:axis], indices, *others[axis + 1 :])]


def tile(a: Any, reps: Any) -> Array:
    counts = integers(reps)
    x = at_least(len(counts), a)
    for axis, count in enumerate(counts, x.ndim - len(counts)):
        before, length, after = x.shape[:axis], x.shape[axis], x.shape[axis + 1 :]
        copies = broadcast_to(expand_dims(x, axis), (*before, count, length, *after))
        x = reshape(copies, (*before, count * length, *after))
    return x.copy()


def repeat(a: Any, repeats: Any, axis: int | None = None) -> Array:
    x, axis = along(a, axis)
    return take(x, np.arange(x.shape[axis]).repeat(np.asarray(repeats)), axis)


def roll(a: Any, shift: int, axis: int | None = None) -> Array:
    x, axis = along(a, axis)
    cut = -shift % (x.shape[axis] or 1)
    before = (slice(None),) * axis
    pieces = [x[(*before, slice(cut, None))], x[(*before, slice(cut))]]
    return reshape(concatenate(pieces, axis), shape(a))


def diff(a: Any, n: int = 1, axis: int = -1) -> Array:
    x, axis = along(a, axis)
    before = (slice(None),) * axis
    for _ in range(n):
        x = x[(*before, slice(1, None))] - x[(*before, slice(-1))]
    return x


def nonzero(a: Any) -> tuple[Array, ...]:
    return tuple(_core.nonzero(asarray(a)))


def flatnonzero(a: Any) -> Array:
    return nonzero(ravel(a))[0]


def argwhere(a: Any) -> Array:
    return stack(nonzero(a), 1)


def array_split(a: Any, sections: Any, axis: int = 0) -> list[Array]:
    """Views. NumPy splits an array of the same length, without elements, to find their ends."""
    x, axis = along(a, axis)
    cuts = np.asarray(sections).tolist()
    if not isinstance(cuts, list):
        pieces = np.array_split(np.empty((x.shape[axis], 0)), cuts)
        cuts = list(itertools.accumulate(map(len, pieces)))[:-1]
    before = (slice(None),) * axis
    return [x[(*before, slice(*ends))] for ends in itertools.pairwise([0, *cuts, None])]


def split(a: Any, sections: Any, axis: int = 0) -> list[Array]:
    pieces = array_split(a, sections, axis)
    if np.ndim(sections) == 0 and pieces[0].shape != pieces[-1].shape:
        raise ValueError(f"{shape(a)[axis]} elements do not split into {sections} equal parts")
    return pieces


def concatenate(arrays: Iterable[Any], axis: int | None = 0) -> Array:
    return _core.concatenate(tuple(map(ravel if axis is None else asarray, arrays)), axis or 0)


def append(a: Any, values: Any, axis: int | None = None) -> Array:
    return concatenate([a, values], axis)


def stack(arrays: Iterable[Any], axis: int = 0) -> Array:
    return concatenate([expand_dims(a, axis) for a in arrays], axis)


def at_least(dimensions: int, a: Any) -> Array:
    x = asarray(a)
    return reshape(x, (1,) * (dimensions - x.ndim) + x.shape)


def atleast_1d(a: Any) -> Array:
    return at_least(1, a)


def atleast_2d(a: Any) -> Array:
    return at_least(2, a)


def column_stack(arrays: Iterable[Any]) -> Array:
    return concatenate([a if a.ndim > 1 else atleast_2d(a).T for a in map(asarray, arrays)], 1)


def vstack(arrays: Iterable[Any]) -> Array:
    return concatenate(map(atleast_2d, arrays))


def hstack(arrays: Iterable[Any]) -> Array:
    given = [atleast_1d(a) for a in arrays]
    return concatenate(given, int(any(a.ndim > 1 for a in given)))
