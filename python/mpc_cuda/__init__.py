"""NumPy-style arrays of any precision, correctly rounded, on the GPU or the CPU."""

# ruff: noqa: F403
import importlib as _importlib
import typing as _typing

import numpy as _np

from . import _core, _dtypes, _elementwise
from . import cgemm as cgemm
from . import linalg as linalg
from . import random as random
from ._array import Array as Array
from ._convert import *
from ._creation import *
from ._dtypes import *
from ._elementwise import *
from ._fusion import fuse as fuse
from ._polynomials import *
from ._products import *
from ._reductions import *
from ._runtime import *
from ._scalar import Scalar as Scalar
from ._scalar import scalar as scalar
from ._shapes import *
from ._sorting import *
from ._storage import *

__version__ = _core.version
inf, nan, newaxis = _np.inf, _np.nan, None
complex = _dtypes.complex_of
globals().update(_elementwise.UFUNCS)


@_typing.overload
def real(what: int) -> _dtypes.DType: ...
@_typing.overload
def real(what: Array) -> Array: ...
def real(what: _typing.Any) -> _dtypes.DType | Array:
    """The type of real numbers with that many bits; or, as in NumPy, an array's real part."""
    return what.real if hasattr(what, "__array_ufunc__") else _dtypes.real(what)


def imag(a: Array) -> Array:
    return a.imag


if _typing.TYPE_CHECKING:
    # The functions of each element come from the library's table.
    def __getattr__(name: str) -> _elementwise.Ufunc: ...
else:

    def __getattr__(name: str) -> object:
        if name != "mpi":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _importlib.import_module(".mpi", __name__)
