"""Strict nbval can fail, and refreshing a lesson is repeatable."""

import shutil
import subprocess
import sys

import pytest

from polyfit_course import lessons, running


def nbval(folder):
    command = [sys.executable, "-m", "pytest", "--nbval", "-x", "-p", "no:cacheprovider", "."]
    return subprocess.run(command, cwd=folder, capture_output=True, errors="replace").stdout


def test_an_edited_number_fails(tmp_path):
    stored = lessons.find("01").read_bytes()
    (tmp_path / "01.ipynb").write_bytes(stored.replace(b"E(1) = 0.1106", b"E(1) = 0.1107"))
    assert "Cell outputs differ" in nbval(tmp_path)


def test_a_broken_rmse_fails(tmp_path):
    shutil.copy(lessons.find("05"), tmp_path)
    # A kernel looks in its notebook's folder first, so it finds this copy of the helper.
    helper = shutil.copytree(
        lessons.PACKAGE.parent / "polyfit_helpers", tmp_path / "polyfit_helpers"
    )
    with (helper / "scoring.py").open("a") as file:
        file.write("\nright = rmse\nrmse = lambda y, predicted: right(y, predicted) ** 2\n")
    assert "Cell outputs differ" in nbval(tmp_path)


def test_a_second_refresh_changes_nothing_and_a_failed_one_loses_nothing(tmp_path):
    path = tmp_path / "lesson.ipynb"
    notebook = lessons.clear_outputs(lessons.read(lessons.find("00")))
    path.write_bytes(lessons.text(notebook))
    assert [running.refresh(path), running.refresh(path)] == [True, False]
    assert b"image/png" in path.read_bytes() and b"widget-view" not in path.read_bytes()

    notebook.cells[1].source = "1 / 0"
    path.write_bytes(lessons.text(notebook))
    with pytest.raises(lessons.Refusal, match="ZeroDivisionError"):
        running.refresh(path)
    assert path.read_bytes() == lessons.text(notebook)
