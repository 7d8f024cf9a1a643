"""What the lessons compute and draw with. Start reading at `fitting.py`."""

from typing import Any

from .curve import Fit
from .fitting import fit, fit_degrees, polynomial_matrix
from .inputs import Array
from .scoring import cross_validate, rmse

__all__ = [
    "Array",
    "Fit",
    "cross_validate",
    "explore",
    "fit",
    "fit_degrees",
    "polynomial_matrix",
    "rmse",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that fitting and scoring import numpy alone.
    if name == "explore":
        from .live import explore

        return explore
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
