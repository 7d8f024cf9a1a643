"""Fetch the bytes of a path or an upload."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

MAX_BYTES = 50_000_000


def fetch(source: Any) -> bytes:
    """The content of a path, bytes, a FileUpload, its value, or one entry of that."""
    source = getattr(source, "value", source)
    if isinstance(source, tuple | list):
        if len(source) != 1:
            raise ValueError(f"{len(source) or 'No'} files are uploaded. Upload one file.")
        source = source[0]
    if isinstance(source, Mapping):
        source = source.get("content")
    if isinstance(source, str | Path):
        source = _read_file(source)
    if not isinstance(source, bytes | bytearray | memoryview):
        raise ValueError("That is not a file. Give a file's path, or upload one.")
    if len(source) > MAX_BYTES:
        raise ValueError("The file is over 50 MB. Save a copy with fewer rows or columns.")
    return bytes(source)


def _read_file(name: str | Path) -> bytes:
    path = Path(str(name).strip().strip('"'))  # Windows copies a path with quotes round it
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        message = f"There is no file {path.absolute()}. Check the name, or upload the file."
        raise FileNotFoundError(message) from None
    except (OSError, RuntimeError) as error:
        advice = "Check that it is a file and not open in another program, or upload it."
        raise ValueError(f"Cannot open {path}. {advice}") from error
