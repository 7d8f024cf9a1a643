"""Every exercise, as it is printed in its lesson."""

import numpy as np
import pytest

from polyfit_course import check, lessons
from polyfit_course.checking import Function, Number, course_exercises, registered

PRINTED = [
    pytest.param(
        path.name[:2], stub, call, solution, id=f"{path.name[:2]}-{call.split(chr(34))[1]}"
    )
    for path in lessons.paths()
    for _, stub, call, solution in lessons.exercises(lessons.read(path))
]
each_printed = pytest.mark.parametrize(("number", "stub", "call", "solution"), PRINTED)


def verdict(variables, code, call):
    variables = dict(variables)
    exec(code, variables)
    return eval(call, variables)


@each_printed
def test_stub_is_not_tried_and_solution_is_right(ran, number, stub, call, solution):
    assert verdict(ran(number)[0], stub, call).status == "not tried"
    assert verdict(ran(number)[0], f"{stub}\n{solution}", call).status == "right"


@each_printed
def test_each_known_mistake_gets_its_own_hint(number, stub, call, solution):
    exercise = registered()[call.split('"')[1]]
    assert 2 <= len(exercise.mistakes) <= 4
    for hint, mistake in exercise.mistakes.items():
        if isinstance(exercise, Number) and exercise.decimals:
            mistake = np.round(mistake, exercise.decimals)
        said = check(exercise.name, mistake)
        assert (said.status, said.message) == ("mistake", hint)
    if isinstance(exercise, Function):
        assert len(exercise.cases) >= 3


def test_each_defined_exercise_stands_in_exactly_one_lesson():
    defined = [exercise.name for exercise in course_exercises()]
    assert sorted(defined) == sorted(p.values[2].split('"')[1] for p in PRINTED)
    assert len(set(defined)) == len(defined)
