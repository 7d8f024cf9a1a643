"""An exercise of judgement: multiple choice, with a reply for each option."""

from dataclasses import dataclass
from typing import Any

from .values import brief, unfinished
from .verdict import NOT_TRIED, Verdict


@dataclass(frozen=True)
class Choice:
    """`solution` is the right option. `mistakes` maps each reply to a wrong option."""

    name: str
    solution: str
    why: str
    mistakes: dict[str, str]

    def judge(self, answer: Any) -> Verdict:
        if unfinished(answer):
            return NOT_TRIED
        verdicts = {option: Verdict("mistake", hint) for hint, option in self.mistakes.items()}
        verdicts[self.solution] = Verdict("right", self.why)
        for option, verdict in verdicts.items():
            if str(answer).strip(" ().").casefold() == option.casefold():
                return verdict
        options = ", ".join(f'`"{option}"`' for option in sorted(verdicts))
        return Verdict("wrong", f"You gave `{brief(answer)}`. Answer with one of {options}.")
