"""An exercise whose answer is a function. It is judged by what it computes."""

import dis
import inspect
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

import polyfit_helpers

from .values import agree, as_array, brief, fault_of_form, unfinished
from .verdict import NOT_TRIED, Verdict

Case = tuple[Any, ...]
# Where code that is not the student's lives.
LIBRARIES = [Path(__file__).parents[1], Path(polyfit_helpers.__file__).parent] + [
    Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")
]


@dataclass(frozen=True)
class Function:
    """`cases` are argument tuples, smallest first; their lists arrive as float arrays.

    `mistakes` maps each hint to a function that makes the mistake.
    """

    name: str
    solution: Callable[..., Any]
    cases: list[Case]
    why: str
    mistakes: dict[str, Callable[..., Any]]

    def judge(self, answer: Any) -> Verdict:
        if unfinished(answer):
            return NOT_TRIED
        if not callable(answer):
            return Verdict("wrong", "Pass the function itself: its name, with no brackets.")
        results = []
        for case in self.cases:
            try:
                results.append(_call(answer, case))
            except (Exception, SystemExit) as error:
                return self._raised(answer, case, error)
        if any(map(unfinished, results)):
            return NOT_TRIED
        if not self._differences(results, self.solution):
            return Verdict("right", self.why)
        for hint, mistake in self.mistakes.items():
            if not self._differences(results, mistake):
                return Verdict("mistake", hint)
        return self._wrong(answer, results)

    def _differences(
        self, results: list[Any], other: Callable[..., Any], tolerance: float = 1e-6
    ) -> list[tuple[Case, Any]]:
        return [
            (case, result)
            for case, result in zip(self.cases, results)
            if not agree(as_array(result), _call(other, case), tolerance, tolerance / 10)
        ]

    def _wrong(self, answer: Any, results: list[Any]) -> Verdict:
        case, result = self._differences(results, self.solution)[0]
        wanted = np.array(_call(self.solution, case), float)
        advice = fault_of_form(result, as_array(result), wanted) or _reads_globals(answer)
        if not advice and len({brief(r) for r in results}) == 1:
            advice = "It gives that for every input. Compute the result from the arguments."
        if not advice and not self._differences(results, self.solution, 0.01):
            advice = "That is close. Does the function round its result? It should not."
        advice = advice or f"It should give `{brief(wanted)}`. Try this input on paper."
        return Verdict("wrong", f"For {self._given(case)} it gave `{brief(result)}`. {advice}")

    def _raised(self, answer: Any, case: Case, error: BaseException) -> Verdict:
        if "ellipsis" in str(error):  # a `...` was used in a calculation
            return NOT_TRIED
        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if not any(map(Path(f.filename).is_relative_to, LIBRARIES))]
        if own:
            place = f"Line {own[-1].lineno}, `{own[-1].line}`" if own[-1].line else "It"
        else:
            names = ", ".join(inspect.signature(self.solution).parameters)
            place = f"Calling it with the arguments `({names})`"
        what = f"{place} raised {type(error).__name__}: {str(error).strip()[:300]}"
        caret = "bitwise_xor" in what or "for ^" in what
        advice = "In Python a power is `**`, not `^`." if caret else _reads_globals(answer)
        given = f"The input was {self._given(case)}. {advice}"
        return Verdict("raised", f"{what}\n{given.strip()}")

    def _given(self, case: Case) -> str:
        names = inspect.signature(self.solution).parameters
        return ", ".join(f"`{name} = {brief(value)}`" for name, value in zip(names, case))


def _call(function: Callable[..., Any], case: Case) -> Any:
    """Call it on fresh copies, so that a function that changes them spoils nothing."""
    copies = [np.array(v, float) if isinstance(v, list | np.ndarray) else v for v in case]
    with np.errstate(all="ignore"):  # the verdict names a NaN better than a warning does
        result = function(*copies)
        return list(result) if isinstance(result, Iterator) else result


def _reads_globals(function: Any) -> str:
    """A sentence on the notebook's data that `function` reads, or ""."""

    def loaded(code: CodeType) -> Iterator[str]:
        yield from (i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL")
        for inner in filter(inspect.iscode, code.co_consts):
            yield from loaded(inner)

    if not inspect.isfunction(function):
        return ""
    data = np.ndarray | list | tuple | float | int | polyfit_helpers.Fit
    names = {
        n for n in loaded(function.__code__) if isinstance(function.__globals__.get(n), data)
    }
    listed = " and ".join(f"`{name}`" for name in sorted(names))
    return listed and (
        f"It reads the lesson's global {listed}. "
        "Use its own arguments, so that it works on any data."
    )
