"""The ways in: the package lists, `start.py`, and the working copies."""

import os
import re
import runpy
import shutil
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from polyfit_course import lab, lessons
from polyfit_course.command import main

ROOT = Path(__file__).parents[1]


def listed(text, pattern):
    return sorted(str(Requirement(line)) for line in re.findall(pattern, text, re.M))


def test_the_three_package_lists_agree_and_have_both_bounds():
    def read(name):
        return (ROOT / name).read_text(encoding="utf-8")

    declared = listed(read("pyproject.toml").split("\ndependencies")[1].split("]")[0], '"(.*)"')
    conda = read("environment.yml").replace("matplotlib-base", "matplotlib")
    assert declared == listed(read("requirements.txt"), r"^(\w.*)")
    assert declared == listed(conda, r"^  - (?!python[>=])(\w.*>=.*)")
    assert "\n-e .\n" in read("requirements.txt") and "- -e ." in conda
    assert len(declared) >= 6 and all(">=" in name and "<" in name for name in declared)


def test_students_do_not_install_the_teachers_tools():
    students = " ".join(line for line in requires("polyfit-course") if "extra" not in line)
    assert "numpy" in students and not re.search("nbgrader|deck|pandas", students)


@pytest.fixture
def start(tmp_path, monkeypatch):
    """start(*words) runs a copy of start.py, and returns the programs that it would run."""
    folder = tmp_path / "講義 notes"
    folder.mkdir()
    for name in "start.py", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / name, folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*words, failing=None):
        script, calls = runpy.run_path(str(run.folder / "start.py")), []

        def call(command, **_):
            calls.append(command[2:])
            if command[2] == "venv" != failing:
                script["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
                script["PYTHON"].touch()
            return int(command[2] == failing)

        monkeypatch.setattr("subprocess.call", call)
        monkeypatch.setattr("os.execv", lambda _, command: sys.exit(call(command)))
        with pytest.raises(SystemExit) as stop:
            script["main"](list(words))
        return stop.value.code or calls

    run.folder = folder
    return run


def programs(calls):
    return [call[0] for call in calls]


def test_start_installs_once_and_again_when_the_list_changes(start):
    assert programs(start()) == ["venv", "pip", "polyfit_course"]
    assert start("--port=9") == [
        ["polyfit_course", "open", str(start.folder / "my-lessons"), "--port=9"]
    ]
    (start.folder / "requirements.txt").write_text("numpy")
    assert programs(start("refresh")) == ["pip", "polyfit_course"]
    assert programs(start("test")) == ["pip", "pytest"]
    assert "--nbval" in start("test")[0]


def test_start_sets_up_again_in_a_folder_that_was_moved(start):
    start()
    start.folder = start.folder.rename(start.folder.with_name("moved"))
    assert programs(start()) == ["venv", "pip", "polyfit_course"]


def test_start_says_the_way_out_and_tries_again(start, monkeypatch):
    assert "python3-venv" in start(failing="venv")
    assert "Check the network" in start(failing="pip")
    assert programs(start()) == ["pip", "polyfit_course"]
    monkeypatch.setattr("sys.version_info", (3, 9, 18))
    assert "needs Python 3.10" in start()


def test_copies_have_no_outputs_and_are_never_overwritten(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    mine = sorted(tmp_path.iterdir())
    assert [path.name for path in mine] == [path.name for path in lessons.paths()]
    assert not any(
        cell.outputs for path in mine for cell in lessons.code_cells(lessons.read(path))
    )

    older = re.sub(rb'"edition": "\w+"', b'"edition": "older"', mine[1].read_bytes())
    kept = [
        b"not a notebook \xff",
        older,
        mine[2].read_bytes().replace(b"= ...", b"= 4.5"),
        b"[]",
    ]
    for path, content in zip(mine, kept):
        path.write_bytes(content)
    mine[4].rename(tmp_path / "first try.ipynb")
    main(["copy", str(tmp_path)])
    assert re.findall(r"(.*) has been revised", capsys.readouterr().out) == [mine[1].name]
    assert [path.read_bytes() for path in mine[:4]] == kept and mine[4].exists()


def test_options_go_on_to_jupyterlab(monkeypatch):
    calls = []
    monkeypatch.setattr(lab, "open_lesson", lambda *given: calls.append(given))
    main(["open", "--port", "9000"])
    main(["open", "class b", "--no-browser"])
    first = lessons.paths()[0]
    assert calls == [
        (first, Path("my-lessons"), ["--port", "9000"]),
        (first, Path("class b"), ["--no-browser"]),
    ]


def test_bad_words_get_a_message(tmp_path):
    with pytest.raises(SystemExit, match="no lesson '77'.*05_train_and_test"):
        main(["refresh", "77"])
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Choose another folder"):
        main(["open", str(tmp_path / "file")])
