"""An exercise whose answer is a number, or a few, worked out by hand."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .values import agree, as_array, brief, fault_of_form, unfinished
from .verdict import NOT_TRIED, Verdict


@dataclass(frozen=True)
class Number:
    """`mistakes` maps each hint to the value that the mistake gives.

    The answer may be rounded to `decimals` places. With None it must be exact.
    """

    name: str
    solution: Any
    why: str
    mistakes: dict[str, Any]
    decimals: int | None = None
    nudge: str = "Go through it once more, one step at a time."

    def judge(self, answer: Any) -> Verdict:
        if unfinished(answer):
            return NOT_TRIED
        got, wanted = as_array(answer), np.array(self.solution, float)
        rounding = 0.0 if self.decimals is None else 0.5 * 10.0**-self.decimals
        if agree(got, wanted, 1e-9, rounding + 1e-12):
            return Verdict("right", self.why)
        for hint, value in self.mistakes.items():
            if agree(got, np.array(value, float), 1e-9, rounding + 1e-12):
                return Verdict("mistake", hint)
        advice = fault_of_form(answer, got, wanted)
        if not advice and self.decimals and agree(got, wanted, 0, 10 * rounding):
            advice = f"That is close. Round only at the end, and keep {self.decimals} decimals."
        return Verdict("wrong", f"You gave `{brief(answer)}`. {advice or self.nudge}")
