"""Exercises that name the student's mistake. `docs/exercises.md` says how to add one."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

from .. import exercises
from .choice import Choice
from .function import Function
from .number import Number
from .verdict import Verdict

__all__ = ["Choice", "Function", "Number", "Verdict", "check", "register", "registered"]

Exercise = Choice | Function | Number
_added: list[Exercise] = []


@cache
def course_exercises() -> list[Exercise]:
    """The exercises of every file in `polyfit_course/exercises`."""
    modules = pkgutil.iter_modules(exercises.__path__, f"{exercises.__name__}.")
    return [e for module in modules for e in import_module(module.name).EXERCISES]


def register(*new: Exercise) -> None:
    """Add exercises of your own. Each replaces any earlier one of its name."""
    _added.extend(new)


def registered() -> dict[str, Exercise]:
    """Every exercise that `check` knows, by name."""
    return {exercise.name: exercise for exercise in course_exercises() + _added}


def check(name: str, answer: Any) -> Verdict:
    """Show what a tutor would say to `answer`, and return it as a `Verdict`.

    The verdict is true only for a right answer, so `assert check(…)` gives marks.

    Examples
    --------
    >>> verdict = check("rmse", ...)
    Not tried yet. Replace the ... with your answer, then run the cell again.
    >>> verdict.status, bool(verdict)
    ('not tried', False)
    """
    known = registered()
    if not isinstance(name, str) or name not in known:
        close = get_close_matches(str(name), known, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(
            f"No exercise is called {name!r}.{guess} The names: {', '.join(known)}."
        )
    verdict = known[name].judge(answer)
    verdict.show()
    return verdict
