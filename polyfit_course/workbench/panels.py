"""The tool's two panels in the page. Their scripts show all that they get as plain text."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict, Int

from ..reading.source import MAX_BYTES


def _text(name: str) -> str:
    """Given a path, anywidget would watch the file, and keep every widget for ever."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Form(AnyWidget):
    """Above the figure: the file, the columns, where to predict, and what was read."""

    _esm = _text("form.js")
    _css = _text("panels.css")
    view = Dict().tag(sync=True)
    max_bytes = Int(MAX_BYTES).tag(sync=True)


class Results(AnyWidget):
    """Below the figure: the formula, the predictions and the downloads."""

    _esm = _text("results.js")
    view = Dict().tag(sync=True)


class Upload:
    """Joins the pieces in which `form.js` sends a file.

    ipywidgets' FileUpload sends one message, and above 10 MiB Jupyter drops the connection
    without a word.
    """

    def __init__(self) -> None:
        self._received = bytearray()

    def add(self, piece: Any, start: int, size: int) -> bytes | None:
        """The whole file once this was its last piece, and until then None."""
        received = self._received if start else bytearray()
        self._received = bytearray()
        if size > MAX_BYTES:
            raise ValueError(
                f"The file is over {MAX_BYTES // 10**6} MB. "
                "Save a copy with fewer rows or columns."
            )
        if start != len(received):
            raise ValueError("Part of the file was lost on the way. Upload it again.")
        received += piece
        if len(received) >= size:
            return bytes(received)
        self._received = received
        return None
