"""Just enough of libmpc_cuda, through ctypes, to compare it with NumPy."""

import ctypes as c
import os

import numpy as np

library = c.CDLL(os.environ["MPC_CUDA_LIBRARY"])
library.cu_array_message.restype = library.cu_operation_name.restype = c.c_char_p
MACHINE = "? i1 i2 i4 i8 u1 u2 u4 u8 f4 f8".split()
KINDS = {np.dtype(name): kind for kind, name in enumerate(MACHINE, 1)}
KINDS |= {np.dtype("c8"): 14, np.dtype("c16"): 15}
FLOAT128, REAL, COMPLEX = 12, 13, 17
REDUCTIONS = "sum mean prod min max argmin argmax var sample_var count_nonzero any all".split()
OPERATIONS = {}
while name := library.cu_operation_name(len(OPERATIONS)):
    OPERATIONS[name.decode()] = len(OPERATIONS)


class Type(c.Structure):
    _fields_ = (("kind", c.c_int), ("prec", c.c_int))


class Shape(c.Structure):
    _fields_ = (("ndim", c.c_int), ("sizes", c.c_int64 * 16))


class Layout(c.Structure):
    _fields_ = (("type", Type), ("shape", Shape))


class Index(c.Structure):
    _fields_ = (("kind", c.c_int), ("ends", c.c_int64 * 3), ("array", c.c_void_p))


class Step(c.Structure):
    _fields_ = (("operation", c.c_int), ("operands", c.c_int * 4), ("rnd", c.c_int), ("type", Type))


class RefusedError(Exception):
    pass


library.cu_array_layout_of.restype = c.POINTER(Layout)


def call(name, *arguments):
    if getattr(library, "cu_array_" + name)(*arguments) != 0:
        raise RefusedError(library.cu_array_message().decode())


def shape_of(sizes):
    return Shape(-1) if sizes is None else Shape(len(sizes), tuple(sizes))


def type_of(name):
    return name if isinstance(name, Type) else Type(KINDS[np.dtype(name)])


def handles(arrays):
    return (c.c_void_p * len(arrays))(*(a._as_parameter_ for a in arrays))


def from_numpy(values, dtype=None):
    values = np.array(values, order="C")
    data = c.c_void_p(values.ctypes.data)
    a = Array("from_host", type_of(values.dtype), shape_of(values.shape), data)
    return a if dtype is None else a.astype(dtype)


def from_strings(texts, dtype):
    pointers = (c.c_char_p * len(texts))(*(text.encode() for text in texts))
    return Array("from_strings", type_of(dtype), shape_of([len(texts)]), pointers)


def scalar(text, dtype):
    return Array("scalar", type_of(dtype), text.encode())


def apply(operation, *operands, into=None):
    step = Step(OPERATIONS[operation], (0, 1, 2, 3))
    arguments = (handles(operands), len(operands), c.byref(step), 1)
    return call("evaluate_into", into, *arguments) if into else Array("evaluate", *arguments)


def indices_of(key):
    """The list, and the arrays that must outlive its use."""
    key = key if isinstance(key, tuple) else (key,)
    key = [from_numpy(k) if isinstance(k, np.ndarray) else k for k in key]

    def index(k):
        if isinstance(k, slice):
            ends = (-(2**63) if end is None else end for end in (k.start, k.stop))
            return Index(0, (*ends, 1 if k.step is None else k.step))
        if isinstance(k, Array):
            return Index(2, array=k._as_parameter_)
        return Index(3) if k is None else Index(4) if k is ... else Index(1, (k, 0, 0))

    return (Index * len(key))(*map(index, key)), key


class Array:
    def __init__(self, function, *arguments):
        self._as_parameter_ = c.c_void_p()
        call(function, c.byref(self._as_parameter_), *arguments)
        layout = library.cu_array_layout_of(self).contents
        self.type = Type(layout.type.kind, layout.type.prec)
        self.shape = tuple(layout.shape.sizes[: layout.shape.ndim])

    def __del__(self):
        library.cu_array_free(self)

    def __getitem__(self, key):
        indices, kept = indices_of(key)
        return Array("get", self, indices, len(kept))

    def __setitem__(self, key, values):
        indices, kept = indices_of(key)
        call("set", self, indices, len(kept), values)

    def astype(self, dtype):
        return Array("convert", self, type_of(dtype), 0)

    def reduce(self, name, axes=None):
        return Array("reduce", REDUCTIONS.index(name), self, shape_of(axes), 0)

    def numpy(self):
        dtypes = {kind: dtype for dtype, kind in KINDS.items()}
        if self.type.kind not in dtypes:
            return self.astype("c16" if self.type.kind > REAL else "f8").numpy()
        values = np.empty(self.shape, dtypes[self.type.kind])
        call("to_host", c.c_void_p(values.ctypes.data), self)
        return values

    def strings(self, digits=0):
        block = c.POINTER(c.c_char_p)()
        call("to_strings", c.byref(block), self, digits)
        texts = [text.decode() for text in block[: int(np.prod(self.shape))]]
        c.CDLL(None).free(block)
        return texts
