"""What every lesson keeps to: its stored form, and its live figures at their extremes."""

import ast
import itertools
import re

import pytest
from matplotlib.text import Text

from polyfit_course import lessons
from polyfit_helpers.drag import DraggablePoints

from .text import outputs

pytestmark = pytest.mark.parametrize("number", [path.name[:2] for path in lessons.paths()])


@pytest.fixture
def notebook(number):
    return lessons.read(lessons.find(number))


def markdown(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]


def test_stored_after_one_clean_run(notebook):
    cells = list(lessons.code_cells(notebook))
    # nbval does not compare a cell that has no execution count.
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    text = lessons.text(notebook).decode()
    assert "widgets" not in notebook.metadata and lessons.WIDGET_VIEW not in text
    assert not re.search(r"(?i)nbval.(skip|ignore|raises)|\"stderr\"|\"ename\"", text)


def test_outputs_are_written_for_readers(notebook):
    for text in outputs(notebook):
        assert not re.search(r"np\.float|array\(|[-−]0\.0+\b|Figure size", text)


def test_pictures_have_alt_text_and_their_code_is_tagged(notebook):
    for cell in lessons.code_cells(notebook):
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                assert len(output.metadata["image/png"]["alt"].split()) >= 10
                assert lessons.tagged(cell, "figure")


def test_every_cell_has_a_slide_type_and_no_answer_shares_a_step(notebook):
    kinds = [cell.metadata.slideshow.slide_type for cell in notebook.cells]
    assert kinds[0] == "slide" and set(kinds) <= {"slide", "fragment", "", "skip"}
    for cell, following in zip(notebook.cells, kinds[1:]):
        if "**Predict.**" in cell.source:
            assert following in ("slide", "fragment")


def test_mathematics_keeps_to_what_github_renders(notebook):
    for source in markdown(notebook):
        source = re.sub(r"(?s)```.*?```|`.*?`", "", source)
        assert not re.search(r"\\(operatorname|newcommand|def\b|tag|bm\b|[(\[])", source)
        for block in source.split("\n\n"):
            if "$$" in block:
                assert re.fullmatch(r"(?s)\$\$\n[^$]*\n\$\$", block.strip()), block
            else:
                assert block.count("$") % 2 == 0, block
                for formula in re.findall(r"\$(.*?)\$", block, re.S):
                    assert formula == formula.strip() and not re.search(r"[*<>\n]", formula)


def test_links_lead_to_lessons(notebook):
    for target in re.findall(r"\]\(([^)]+)\)", " ".join(markdown(notebook))):
        assert target.startswith("https://") or (lessons.FOLDER / target).is_file()


def test_no_cell_depends_on_an_exercise(notebook):
    def names(cells):
        nodes = [n for cell in cells for n in ast.walk(ast.parse(cell.source))]
        return {n.id for n in nodes if isinstance(n, ast.Name)}

    others = names(c for c in lessons.code_cells(notebook) if not lessons.tagged(c, "exercise"))
    for _, stub, _, solution in lessons.exercises(notebook):
        for statement in ast.parse(f"{stub}\n{solution}").body:
            targets = [n.id for t in getattr(statement, "targets", []) for n in ast.walk(t)
                       if isinstance(n, ast.Name)]  # fmt: skip
            assert not others & {getattr(statement, "name", None), *targets}


def extremes(control):
    if isinstance(control, DraggablePoints):
        (x, y), (xs, ys) = control.value, control.area["limits"]
        corners = [[x[:-1] + [u], y[:-1] + [v]] for u in xs for v in ys]
        return [*corners, [[xs[0]] * len(x), y], [[xs[1]] * len(x), [ys[1]] * len(x)]]
    if hasattr(control, "options"):
        return list(control._options_values)
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def shape(svg):
    """A frame without the names that matplotlib makes up anew each time."""
    return re.sub(r'(id="|#)\w+', "", svg)


def test_controls_at_their_extremes(ran, number):
    figures = ran(number)[1].values()
    assert figures
    for figure in figures:
        layers, still, frames = figure.layers, figure.layers.still, {}
        assert len(figure.controls) <= 4
        settings = [extremes(control) for control in figure.controls.values()]
        for picks in itertools.product(*map(enumerate, settings)):
            values = {name: value for name, (_, value) in zip(figure.controls, picks)}
            svg = layers.frame(values)
            assert not re.search(r"(?i)\b(nan|inf)\b|[-−]0\.0+\b(?=[^<>]*</text)", svg), values
            frames[tuple(i for i, _ in picks)] = shape(svg)
            with layers.drawn(values) as moving:
                texts = [a for a in moving if isinstance(a, Text) and a.get_text()]
                boxes = [text.get_window_extent() for text in texts]
                for box in boxes:
                    assert all(layers.fig.bbox.padded(1).contains(*p) for p in box.corners()), (
                        values
                    )
                    assert box.count_overlaps(boxes) == 1, values
        assert layers.still == still, "the axes moved"
        for k, name in enumerate(figure.controls):
            effects = {}
            for picks, svg in frames.items():
                effects.setdefault(picks[:k] + picks[k + 1 :], set()).add(svg)
            assert max(map(len, effects.values())) > 1, f"{name} changes nothing"


def test_later_cells_leave_each_figure_as_it_was(ran, number):
    for figure in ran(number)[1].values():
        assert shape(figure.layers.frame(figure.values())) == shape(figure.picture.moving)
