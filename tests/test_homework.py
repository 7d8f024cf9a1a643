"""The students' edition, the rule against overwriting, and marking by real nbgrader."""

import csv
import subprocess
import sys
from importlib.util import find_spec

import pytest

from polyfit_course import lessons
from polyfit_course.export import export

from .conftest import need

LESSON = "01_error_parabola"


def test_students_get_the_exercises_without_solutions_or_outputs(tmp_path):
    export("students", tmp_path)
    for path in lessons.paths():
        original, copy = lessons.read(path), lessons.read(tmp_path / path.name)
        assert len(copy.cells) == len(original.cells) - len(list(lessons.exercises(original)))
        assert not any(cell.get("outputs") or "<details>" in cell.source for cell in copy.cells)


def test_an_export_overwrites_only_what_it_made_and_nobody_changed(tmp_path):
    mine, last = tmp_path / f"{LESSON}.ipynb", tmp_path / lessons.paths()[-1].name
    mine.write_text("my notes")
    with pytest.raises(lessons.Refusal, match=f"Nothing was written.*{LESSON}"):
        export("students", tmp_path)
    assert list(tmp_path.iterdir()) == [mine] and mine.read_text() == "my notes"

    mine.unlink()
    export("students", tmp_path)
    last.unlink()
    export("students", tmp_path)
    assert last.exists()
    mine.write_bytes(edited := mine.read_bytes().replace(b"= ...", b"= 2.19"))
    with pytest.raises(lessons.Refusal, match=LESSON):
        export("students", tmp_path)
    assert mine.read_bytes() == edited


def test_nbgrader_releases_marks_and_exports(tmp_path):
    need(find_spec("nbgrader"), 'nbgrader is not installed: pip install -e ".[homework]"')

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stderr

    export("nbgrader", tmp_path)
    nbgrader("generate_assignment", "*")
    assert len(list(tmp_path.glob("release/*/*.ipynb"))) == len(lessons.paths()) - 1
    if sys.platform != "win32":  # nbgrader has no exchange there
        nbgrader("release_assignment", LESSON)

    right = [parts[-1] for parts in lessons.exercises(lessons.read(lessons.find("01")))]
    released = tmp_path / "release" / LESSON / f"{LESSON}.ipynb"
    assert not any(answer.splitlines()[-1] in released.read_text("utf-8") for answer in right)
    submissions = {
        "a-endless": (["def my_error(a, x, y):\n    while True: pass", *right[1:]], 2),
        "b-broken": (["def my_error(:", "def my_column_error(*_): 1 / 0", right[2]], 1),
        "c-partly": ([right[0], None, "my_slope = 16 / 7"], 1),
        "d-right": (right, 3),
        "e-untouched": ([None] * 3, 0),
    }
    for student, (answers, _) in submissions.items():
        notebook = lessons.read(released)
        cells = [cell for cell in notebook.cells if lessons.tagged(cell, "exercise")]
        for cell, answer in zip(cells, answers, strict=True):
            cell.source = answer or cell.source
        (folder := tmp_path / "submitted" / student / LESSON).mkdir(parents=True)
        (folder / released.name).write_bytes(lessons.text(notebook))

    nbgrader("autograde", LESSON, "--Execute.timeout=10")
    nbgrader("generate_feedback", LESSON, "--student=c-partly")
    nbgrader("export", "--assignment", LESSON)
    with (tmp_path / "grades.csv").open() as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {student: points for student, (_, points) in submissions.items()}
    feedback = (tmp_path / "feedback/c-partly" / LESSON / f"{LESSON}.html").read_text("utf-8")
    assert "makes the residuals cancel" in feedback and "Not tried yet" in feedback
