"""The start page: its one claim, and its list of lessons."""

import re

import pytest

from polyfit_course import lessons
from polyfit_helpers.data import noisy_sample

from ..exact import curve
from ..text import assert_says


def test_degree_nine_meets_every_point():
    x, y = noisy_sample()
    assert curve(x, y, 9, x) == pytest.approx(y)
    assert_says("00", "At degree 9 the curve meets every point")


@pytest.mark.parametrize("path", lessons.paths()[1:], ids=lambda path: path.stem)
def test_start_page_and_readme_give_each_lesson_its_own_question_and_minutes(path):
    opening = lessons.read(path).cells[0].source.replace("$", "*")
    title, question = re.match(r"# (.*)\n\n\*\*(.*)\*\*", opening).groups()
    minutes = re.search(r"(\d+) minutes", opening)[1]
    assert_says("00", f"| [{title}]({path.name}) | {question} | {minutes} |")
    readme = (lessons.FOLDER.parent / "README.md").read_text(encoding="utf-8")
    assert f"| [{title}](notebooks/{path.name}) | {question} | {minutes} |" in readme
