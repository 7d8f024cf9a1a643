"""Other editions of the lessons, all made from the notebooks.

An edition is a module whose `files()` maps each file's name to a function that makes it.
"""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from ..lessons import Refusal

MANIFEST = ".polyfit-export.json"  # the checksums of all that exports have written here


def export(edition: str, folder: Path) -> str:
    """Write `edition` into `folder`, and return a sentence on what to do next."""
    module = import_module(f"{__name__}.{edition}")
    makers, made = module.files(), _read_manifest(folder)
    _refuse_foreign(folder, list(makers), made)
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4), get_context("spawn")) as pool:
        jobs = {name: pool.submit(make) for name, make in makers.items()}
        files = {name: job.result() for name, job in jobs.items()}
    _refuse_foreign(folder, list(files), made)  # making them took a while
    # The manifest goes first, so that an export that is cut off can be run again.
    made |= {sha256(content).hexdigest() for content in files.values()}
    (folder / MANIFEST).write_text(json.dumps(sorted(made)))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return f"Wrote {len(files)} files to {folder}. {module.NEXT}"


def _read_manifest(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / MANIFEST).read_bytes()))
    except FileNotFoundError:
        return set()
    except (ValueError, TypeError):
        raise Refusal(f"{folder / MANIFEST} is damaged. Export to a new folder.") from None


def _refuse_foreign(folder: Path, names: list[str], made: set[str]) -> None:
    def foreign(path: Path) -> bool:
        if path.is_symlink() or path.is_dir():
            return True
        return path.exists() and sha256(path.read_bytes()).hexdigest() not in made

    if clashes := [name for name in names if foreign(folder / name)]:
        raise Refusal(
            f"Nothing was written. These files in {folder} are not from an export, or have "
            f"been changed since: {', '.join(clashes)}. Move them, or export to a new folder."
        )
