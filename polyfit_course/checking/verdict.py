"""The five things that `check` can say, and how they look."""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

Status = Literal["not tried", "right", "mistake", "wrong", "raised"]

OPENING: dict[Status, tuple[str, str]] = {
    "not tried": ("Not tried yet.", "#999999"),
    "right": ("Right.", "#009E73"),
    "mistake": ("Not quite.", "#E69F00"),
    "wrong": ("Not right yet.", "#E69F00"),
    "raised": ("Your code stopped with an error.", "#D55E00"),
}


@dataclass(frozen=True)
class Verdict:
    """A status for programs, and a message in which `backticks` mark code."""

    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __str__(self) -> str:
        return f"{OPENING[self.status][0]} {self.message}"

    def show(self) -> None:
        """Display it in a notebook, or print it anywhere else."""
        from IPython import get_ipython
        from IPython.display import display

        if get_ipython() is None:
            print(self)
            return
        opening, colour = OPENING[self.status]
        body = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.message))
        # In a span of its own a $ cannot pair up with another and turn into mathematics.
        body = body.replace("$", "<span>$</span>")
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em; white-space: pre-wrap"
        html = f'<div style="{style}"><b>{opening}</b> {body}</div>'
        display({"text/plain": str(self), "text/html": html}, raw=True)

    def _ipython_display_(self) -> None:
        """`check` has shown it already: add nothing when it ends a cell."""


NOT_TRIED = Verdict("not tried", "Replace the ... with your answer, then run the cell again.")
