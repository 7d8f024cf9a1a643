"""Find the lessons, read them, and prepare them for storing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package. In a checkout they lie beside it.
FOLDER = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Refusal(Exception):
    """The command cannot go on. The message tells the user why, and what to do."""


def paths() -> list[Path]:
    """The lessons, in order."""
    return sorted(FOLDER.glob("[0-9]*.ipynb"))


def find(number: str) -> Path:
    """The lesson that `number` names: `5`, `05`, or its file name."""
    for path in paths():
        if Path(number).stem.zfill(2) in (path.stem, path.stem.split("_")[0]):
            return path
    names = ", ".join(path.stem for path in paths())
    raise Refusal(f"There is no lesson {number!r}. Give the number of one of: {names}.")


def read(path: Path) -> NotebookNode:
    """The notebook at `path`."""
    return nbformat.read(path, as_version=4)


def text(notebook: NotebookNode) -> bytes:
    """The notebook as Jupyter would save it."""
    return (nbformat.writes(notebook) + "\n").encode()


def tagged(cell: NotebookNode, tag: str) -> bool:
    """Whether the cell carries `tag`."""
    return tag in cell.metadata.get("tags", [])


def code_cells(notebook: NotebookNode) -> Iterator[NotebookNode]:
    """The code cells, in order."""
    return (cell for cell in notebook.cells if cell.cell_type == "code")


def clear_outputs(notebook: NotebookNode) -> NotebookNode:
    """Remove every output, so that no answer shows early."""
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    return notebook


def relink(markdown: str, target: str) -> str:
    """Point the links to other lessons at `target`, in which {name} is the lesson's name."""
    return re.sub(r"(?<=\]\()(\w+)\.ipynb(?=\))", lambda m: target.format(name=m[1]), markdown)


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove what points to a running kernel, so that the stored pictures show instead."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def exercises(notebook: NotebookNode) -> Iterator[tuple[NotebookNode, str, str, str]]:
    """For each exercise: its cell, the stub, the `check` call and the printed solution."""
    for cell, following in zip(notebook.cells, notebook.cells[1:]):
        if tagged(cell, "exercise"):
            stub, _, call = cell.source.rpartition("\ncheck(")
            solution = following.source.partition("```python\n")[2].partition("```")[0]
            if not (stub and solution and tagged(following, "solution")):
                raise Refusal(
                    "An exercise cell must end with check(…), and a cell tagged `solution` "
                    f"with a block of Python must follow it. See this cell:\n{cell.source}"
                )
            yield cell, stub.strip(), f"check({call}", solution.strip()
