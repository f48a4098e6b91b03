"""Arrays as text that reads back to the same numbers."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._numbers import FEW_DIGITS, parts_of

if TYPE_CHECKING:
    from ._array import Array


def joined(real: str, imag: str) -> str:
    return f"{real}{'' if imag[0] in '+-' else '+'}{imag}j"


def texts_of(a: Array, digits: int = FEW_DIGITS) -> list[str]:
    texts = _core.to_strings(a, digits)
    return [joined(*parts_of(text)) for text in texts] if a.dtype.kind == "c" else texts


def _with_exponent(x: Decimal, form: str) -> str:
    """Decimal writes an exponent's one digit where float writes two."""
    sign, digits, exponent = x.as_tuple()
    if abs(x.adjusted()) > 9:
        return format(x, form)
    moved = Decimal((sign, digits, int(exponent) + (10 if x.adjusted() >= 0 else -10)))
    return re.sub(r"([eE][+-])1", r"\g<1>0", format(moved, form))


def formatted(x: Array, form: str) -> str:
    """One real number, laid out as a float. With no precision, the digits read it back."""
    parts = re.fullmatch(r"(.*?)(?:\.(\d+))?([eEfFgG%]?)", form, re.DOTALL)
    layout, given, kind = parts.groups() if parts else ()
    places, is_fixed = int(given or 0), kind in ("f", "F", "%")
    rough = Decimal(texts_of(x, 1)[0])
    if not (rough.is_finite() and rough):
        return format(float(rough), form)
    if is_fixed and given:
        # The exact decimal of a tiny number is long, and none of it shows.
        unseen = rough.adjusted() < -places - 4
        return format(math.copysign(0, rough) if unseen else x.item(Decimal), form)
    has_exponent = kind in ("e", "E")
    (text,) = texts_of(x, max(places + has_exponent, 1) if given else FEW_DIGITS)
    if is_fixed or has_exponent:
        return (format if is_fixed else _with_exponent)(Decimal(text), form)
    if "e" in text:
        return _with_exponent(Decimal(text), layout + ("E" if kind == "G" else "e"))
    return format(Decimal(text), layout + "f")


def _shown(a: Array, quote: str, **options: Any) -> str:
    """Follows NumPy's print options for the width and for what to leave out, but not for digits."""
    settings = np.get_printoptions()
    edge = settings["edgeitems"]
    if a.size > settings["threshold"]:
        options["threshold"] = 0
        for axis, size in enumerate(a.shape):
            if size > 2 * edge + 1:
                a = a[(slice(None),) * axis + (np.r_[: edge + 1, -edge:0],)]
    if a.dtype.machine is not None:
        return np.array2string(np.asarray(a), floatmode="unique", **options)
    texts = [quote + text + quote for text in texts_of(a)]
    width = max(map(len, texts), default=0) if a.ndim > 1 else 0
    grid = np.array(texts, dtype=object).reshape(a.shape)
    options["formatter"] = {"all": lambda text: text.rjust(width)}
    return np.array2string(grid, **options)


def plain(a: Array) -> str:
    return _shown(a, "")


def readable(a: Array) -> str:
    shape = f"shape={a.shape}, " if a.size == 0 and a.ndim > 1 else ""
    body = _shown(a, "'", separator=", ", prefix="array(")
    return f"array({body}, {shape}dtype={a.dtype})"
