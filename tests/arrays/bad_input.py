"""Bad input is refused by name and spoils nothing; text is read as people write it."""

import ctypes as c

import numpy as np
from binding import (
    COMPLEX,
    REAL,
    Array,
    RefusedError,
    Type,
    apply,
    call,
    from_numpy,
    from_strings,
    library,
    scalar,
    shape_of,
    type_of,
)

real = Type(REAL, 100)
x = np.arange(6.0).reshape(2, 3)
a = from_numpy(x, real)


def assign(key, values):
    a[key] = from_numpy(values)


def sine_of_too_much():
    apply("sin", scalar("1e1000000", real))
    call("synchronize")


REFUSALS = {
    r"shapes \(2, 3\) and \(2\) do not": lambda: apply("add", a, from_numpy([1, 2])),
    r"\(2\) does not broadcast to \(2, 3\)": lambda: assign(..., [7, 7]),
    "index 3 is out of range for axis 1, of size 3": lambda: a[0, 3],
    "index -9 is out of range for axis 0": lambda: assign(np.array([0, -9]), 7),
    "too many indices": lambda: a[0, 0, 0],
    "step of a slice is 0": lambda: a[::0],
    r"mask of shape \(3\)": lambda: a[np.ones(3, bool)],
    "must hold integers or bits": lambda: a[a],
    r"\(2, 3\) cannot become \(4, -1\)": lambda: Array("reshape", a, shape_of((4, -1))),
    "negative size": lambda: Array("zeros", real, shape_of([-1])),
    r"limit of 2\^39 elements": lambda: Array("zeros", real, shape_of([2**62, 2**62])),
    "out of .* memory": lambda: Array("zeros", Type(REAL, 2**20), shape_of([2**38])),
    "precision 0 is out of range": lambda: a.astype(Type(REAL, 0)),
    "99 is no kind": lambda: a.astype(Type(99)),
    "axis 2 is out of range": lambda: a.reduce("sum", [2]),
    "axis 1 is named twice": lambda: a.reduce("sum", [1, -1]),
    "empty axis has no min": lambda: a[:0].reduce("min"),
    "9 is no rounding mode": lambda: Array("cumsum", a, 0, 9),
    "less is not defined for complex": lambda: apply("less", a.astype("c8"), a),
    "take the real part": lambda: a.astype("c8").astype(real),
    "cannot be written": lambda: apply("neg", a, into=Array("broadcast", a[0], shape_of((2, 3)))),
    "an array is NULL": lambda: Array("sort", None, 0),
    "step that is not zero": lambda: Array("arange", real, a[0, 0], a[0, 1], a[0, 0]),
    'element 1, "1,5", is no real': lambda: from_strings(["1", "1,5"], real),
    'element 0, "", is no': lambda: from_strings([""], real),
    '"128", is no int8': lambda: from_strings(["128"], "i1"),
    '"1.5", is no int64': lambda: from_strings(["1.5"], "i8"),
    "an angle is beyond the limit": sine_of_too_much,
}
for message, attempt in REFUSALS.items():
    with np.testing.assert_raises_regex(RefusedError, message):
        attempt()
    np.testing.assert_array_equal(a.numpy(), x)

typed = from_strings([" 1.5\r\n", "\t+15E-1", "0X1.8P0", "-Infinity", "NaN", "1e99999999999"], real)
np.testing.assert_array_equal(typed.numpy(), [1.5, 1.5, 1.5, -np.inf, np.nan, np.inf])
assert from_strings(["1+2i", " (1, 2) ", "1+2J"], "c8").numpy().tolist() == [1 + 2j] * 3
assert from_strings(["TRUE", " 0"], "?").numpy().tolist() == [True, False]
assert from_strings(["18446744073709551615"], "u8").strings() == ["18446744073709551615"]
assert from_strings(["2.5e-324", "0.1"], "f8").numpy().tolist() == [5e-324, 0.1]
assert scalar("0.1", real).strings(3) == ["0.1"]
for dtype in (real, Type(COMPLEX, 300), type_of("f4")):
    drawn = Array("normal", dtype, shape_of([200]), c.c_uint64(1))
    assert apply("equal", from_strings(drawn.strings(), dtype), drawn).numpy().all()

backend = c.c_int()
library.cu_array_backend(c.byref(backend))
# Bits keep more than 2^32 elements small; only a GPU also counts them all quickly.
many = Array("zeros", type_of("?"), shape_of([2**32 + 70]))
many[2**32 - 3 :: 7] = scalar("1", "?")
assert many[0 if backend.value else 2**32 - 99 :].reduce("count_nonzero").numpy() == 11
assert many[2**32 + 4].numpy()
