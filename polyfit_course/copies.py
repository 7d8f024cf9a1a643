"""Working copies of the lessons. An existing file is never touched."""

from hashlib import sha256
from pathlib import Path

import nbformat

from . import lessons


def copy_missing(folder: Path) -> None:
    """Copy the lessons that `folder` lacks, and say which copies are behind."""
    folder.mkdir(parents=True, exist_ok=True)
    for path in lessons.paths():
        notebook = lessons.clear_outputs(lessons.read(path))
        edition = sha256("".join(c.source for c in notebook.cells).encode()).hexdigest()[:12]
        notebook.metadata.polyfit_course = {"edition": edition}
        try:
            with (folder / path.name).open("xb") as file:
                file.write(lessons.text(notebook))
        except FileExistsError:
            if _edition(folder / path.name) not in (edition, None):
                print(f"{path.name} has been revised. Rename your copy to get the new one.")
    print(f"Your lessons are in {folder.resolve()}")


def _edition(path: Path) -> str | None:
    """The edition that a copy was made from, or None if it does not say."""
    try:
        return nbformat.reader.reads(path.read_bytes())["metadata"]["polyfit_course"]["edition"]
    except (OSError, ValueError, KeyError, AttributeError, nbformat.ValidationError):
        return None
