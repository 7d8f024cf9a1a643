"""Read a student's value as numbers, however it is spelled, and compare it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from polyfit_helpers.inputs import Array


def unfinished(value: Any) -> bool:
    """Whether `value` still holds a `...`."""
    return value is ... or isinstance(value, list | tuple) and any(map(unfinished, value))


def as_array(value: Any) -> Array | None:
    """`value` as floats, or None if it is not real numbers in a regular shape."""

    def floats(item: Any) -> Any:
        if isinstance(item, np.ndarray | np.generic):
            item = item.tolist()
        if isinstance(item, str):
            return float(Fraction(item.strip().replace("−", "-")))
        if isinstance(item, Iterator | list | tuple | range) or np.ndim(item):
            return [floats(part) for part in item]
        return float(item)

    try:
        return np.array(floats(value), float)
    except (TypeError, ValueError, ArithmeticError):
        return None


def agree(got: Array | None, wanted: Any, rtol: float, atol: float) -> bool:
    """Equal to within the tolerances. A column counts as the same as a flat list."""
    if got is None or got.squeeze().shape != np.squeeze(wanted).shape:
        return False
    return np.allclose(got.squeeze(), np.squeeze(wanted), rtol, atol, equal_nan=True)


def fault_of_form(value: Any, got: Array | None, wanted: Array) -> str:
    """What is wrong with the kind or shape of `value`, or "" if only its size is off."""
    if value is None:
        return (
            "That is `None`: is a `return` missing? (`print` shows a value but returns none.)"
        )
    if got is None and isinstance(value, list | tuple):
        return f"It should be {_shape(wanted)}, but its parts are not numbers of one shape."
    if got is None:
        return f"It should be {_shape(wanted)}, and that is a `{type(value).__name__}`."
    if got.squeeze().shape != wanted.squeeze().shape:
        return f"The shape is wrong: it should be {_shape(wanted)}, not {_shape(got)}."
    if not np.isfinite(got).all():
        kind = "NaN (not a number)" if np.isnan(got).any() else "infinity"
        return f"That holds {kind}. Look for a division by zero or the root of a negative."
    return ""


def brief(value: Any) -> str:
    """`value` as a student would type it, kept short."""
    array = None if isinstance(value, str) else as_array(value)
    if array is None:
        text = "a function" if callable(value) else repr(value)
    else:
        digits: Any = {"float": "{:.6g}".format}
        text = np.array2string(array, separator=", ", formatter=digits, threshold=24)
    text = " ".join(text.split())
    return text if len(text) <= 160 else text[:160] + "…"


def _shape(array: Array) -> str:
    if array.ndim < 2:
        return "one number" if array.size == 1 else f"{array.size} numbers"
    return f"a {' × '.join(map(str, array.shape))} array"
