"""Run a lesson: in a kernel to store its outputs, or in this process to reach its figures."""

from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

import matplotlib
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from polyfit_helpers import live

from . import lessons


def refresh(path: Path) -> bool:
    """Run the lesson and store its outputs. Returns whether the file changed."""
    notebook = lessons.read(path)
    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": path.parent}},
    )
    try:
        client.execute()
    except CellExecutionError as error:
        raise lessons.Refusal(f"{path.name} failed, and is left as it was.\n{error}") from None
    lessons.drop_widgets(notebook)
    notebook.metadata.language_info = {"name": "python"}  # no version: it differs by machine
    changed = lessons.text(notebook) != path.read_bytes()
    if changed:
        draft = path.with_name(f".{path.name}.new")  # a cut-off write must not cost the lesson
        draft.write_bytes(lessons.text(notebook))
        draft.replace(path)
    return changed


def run_here(notebook: NotebookNode) -> tuple[dict[str, Any], dict[str, live.LiveFigure]]:
    """The lesson's variables after its last cell, and its live figures by cell id."""
    matplotlib.use("agg")
    variables: dict[str, Any] = {"__name__": "__main__"}
    figures = {}
    for cell in lessons.code_cells(notebook):
        before = set(live.shown)
        with redirect_stdout(StringIO()):
            exec(compile(cell.source, f"<cell {cell.id}>", "exec"), variables)
        for figure in set(live.shown) - before:
            figures[cell.id] = figure
            del live.shown[figure]
    return variables, figures
