"""Lesson 11's tool, driven by the requests that its page sends."""

import csv
import gc
import io
import re
import weakref
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets.widgets import widget as registry

from polyfit_course.reading import Points
from polyfit_course.reading.source import MAX_BYTES
from polyfit_course.workbench import figure, tool, workbench
from polyfit_course.workbench.formula import formula
from polyfit_course.workbench.study import examine, remarks

from .exact import curve, rms

NOISE = np.random.default_rng(0).standard_normal(100_000)
UNIT = np.linspace(0, 1, 20)
WAVE = np.sin(5 * UNIT) + 0.05 * NOISE[:20]
GOOD = b"t,note,v,w\n1,a,2,9\n2,b,4.5,7\n3,c,5,4\n4,d,8,2\n"


def lowest(scores, m):
    return scores.argmin()


def as_file(x, y, header="t,v"):
    rows = map("{!r},{!r}".format, np.asarray(x).tolist(), np.asarray(y).tolist())
    return "\n".join([header, *rows]).encode()


def study_of(x, y):
    return examine(Points(np.array(x, float), np.array(y, float), "x", "y"), lowest)


def evaluate(text, x):
    return eval(text, {"x": x}) + 0 * x


class Page:
    """Stands in for form.js and results.js."""

    def __init__(self):
        self.tool, self.saved = tool.Workbench(lowest), []
        self.tool.results.send = lambda about, buffers: self.saved.append((about, buffers[0]))

    def ask(self, *buffers, **request):
        self.tool.answer(None, request, list(map(memoryview, buffers)))
        return self.tool.form.view

    def upload(self, data, name="lab.csv"):
        return self.ask(data, upload=name, start=0, size=len(data))

    def slide(self, degree):
        self.tool.live.controls["degree"].value = degree
        return self.tool.results.view

    def download(self, kind):
        self.ask(download=kind)
        return self.saved[-1][1]

    def csv(self):
        return list(csv.reader(io.StringIO(self.download("csv").decode("utf-8-sig"))))


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield (page := Page())
    page.tool.close()


HARD = {
    "plain": (UNIT, WAVE),
    "years": (2000.0 + np.arange(20), WAVE),
    "unix seconds": (1.7e9 + 60 * np.arange(20), WAVE),
    "unix milliseconds": (1.7e12 + np.arange(20), WAVE),
    "negative": (UNIT - 273.15, WAVE),
    "tiny": (1e-9 * UNIT, 1e-19 * WAVE),
    "huge": (1e23 * UNIT, 1e30 * WAVE),
    "y far from zero": (UNIT, 1e7 + WAVE),
    "one far-out x": (np.append(UNIT[:-1], 1000), WAVE),
    "repeated x": (np.round(4 * UNIT), WAVE),
    "three points": (UNIT[:3], WAVE[:3]),
}


@pytest.mark.parametrize("case", HARD)
def test_the_formula_is_the_least_squares_curve(case):
    x, y = HARD[case]
    study = study_of(x, y)
    for degree in {0, 1, 2, len(study.fits) - 1}:
        found = formula(study, degree, np.array([]))
        gap = evaluate(found.text("x", "**"), x) - curve(x, y, degree, x)
        assert np.abs(gap).max() <= max(2e-6 * np.ptp(y), 2 * found.miss)
        assert found.miss == 0 or case == "one far-out x"


@settings(max_examples=40)
@given(st.integers(-12, 12), st.floats(-1e6, 1e6), st.integers(0, 10), st.floats(-2, 3))
def test_the_formula_gives_the_predictions_wherever_x_lies(size, shift, degree, at):
    x, asked = (10.0**size * (v + shift) for v in (UNIT, np.array([at])))
    study = study_of(x, WAVE)
    text, x = formula(study, degree, asked).text("x", "**"), np.append(x, asked)
    assert evaluate(text, x) == pytest.approx(study.fits[degree](x), rel=3e-6, abs=3e-6)


def test_the_formula_is_as_plain_as_it_can_be():
    def text(x, y):
        study = study_of(x, y)
        return formula(study, study.suggested, np.array([])).text("x", "**")

    k = np.arange(9)
    assert text(k, 3 - 2 * k**2) == "3 - 2*x**2"
    assert text(2016 + k, 7 + (k - 4) ** 2) == "7 + 1*(x - 2020)**2"
    assert (text(k, 0 * k), text(k, 0 * k + 0.1)) == ("0", "0.1")


def test_the_slider_moves_both_formulas_and_the_predictions(page):
    x, y = HARD["years"]
    page.upload(as_file(x, y))
    page.ask(at="2000 2010.5; 2019, 2025 1999")
    view, at = page.slide(6), np.array([2000, 2010.5, 2019, 2025, 1999])
    wanted = curve(x, y, 6, at)
    sheet = view["sheet"].removeprefix("=").replace("A2", "x").replace("^", "**")
    for text in view["python"].removeprefix("y = "), sheet:
        assert evaluate(text, at) == pytest.approx(wanted, abs=1e-4)
    assert [float(row[1]) for row in view["rows"]] == pytest.approx(wanted, abs=1e-4)
    kinds = ["interpolation"] * 3 + ["extrapolation"] * 2
    assert [row[2] for row in view["rows"]] == kinds

    header, *rows = page.csv()
    assert header == ["x: t", "y: v", "prediction (degree 6)", "residual", "kind"]
    assert [row[4] for row in rows] == kinds + ["data"] * 20
    assert [float(row[2]) for row in rows[:5]] == pytest.approx(wanted)
    fitted = curve(x, y, 6, x)
    data = np.array([row[:4] for row in rows[5:]], float)
    assert data == pytest.approx(np.c_[x, y, fitted, y - fitted], abs=1e-6)
    assert page.saved[-1][0]["name"] == "lab-degree-6.csv"


def test_scores_are_those_of_actual_refits():
    study = study_of(UNIT[:7], WAVE[:7])
    assert (len(study.fits), len(study.held_out)) == (7, 6)
    for n, score in enumerate(study.held_out):
        others = [(np.delete(UNIT[:7], i), np.delete(WAVE[:7], i)) for i in range(7)]
        misses = [WAVE[i] - curve(*rest, n, UNIT[i]) for i, rest in enumerate(others)]
        assert score == pytest.approx(rms(misses))


def test_dates_can_be_asked_for(page):
    page.upload(b"day,v\n2025-03-01,1\n2025-03-02,3\n2025-03-04,7\n2025-03-05,9\n")
    page.ask(at="2025-03-03 2025-03-06 12:00, 0.5")
    assert [row[1:] for row in page.tool.results.view["rows"]] == [
        ["5", "interpolation"],
        ["12", "extrapolation"],
        ["2", "interpolation"],
    ]


@pytest.mark.parametrize("at", ["2,5", "nan", "1e300", "2025-03-01", "1 " * 201])
def test_a_slip_in_where_to_predict_keeps_the_curve(page, at):
    page.upload(GOOD)
    page.slide(2)
    assert "predict" in page.ask(at=at)["problem"]
    assert page.tool.live.values() == {"degree": 2} and page.tool.results.view["rows"] == []


@pytest.mark.parametrize(
    ("x", "y", "said"),
    [
        ([1, 2], [3, 5], "only 2 different x"),
        (*HARD["three points"], "only 3 different x"),
        ([1, 1, 2], [1, 2, 3], "only 2 different x"),
        (*HARD["repeated x"], "suggests degree"),
        (UNIT, [0.1] * 20, "degree 0. Every y is the same"),
        (*HARD["one far-out x"], "x = 1000 lies far"),
        (np.append(UNIT[:-1], 1e12), WAVE, "x = 1e+12 lies far"),
        (*HARD["huge"], "suggests degree"),
    ],
)
def test_awkward_data_work_at_every_degree(page, x, y, said):
    view = page.upload(as_file(x, y))
    assert view["problem"] == "" and said in view["advice"]
    still = page.tool.live.picture.still
    for degree in range(len(page.tool.study.fits)):
        texts = page.slide(degree)["python"] + page.tool.live.picture.moving
        assert f"degree {degree}," in texts and not re.search(r"\b(nan|inf)\b", texts)
    assert page.tool.live.picture.still is still


def test_remarks_on_a_rule_that_passes_over_the_lowest_score_and_on_the_top_degree():
    points = Points(UNIT, np.exp(3 * UNIT), "x", "y")
    assert "wrong model" in remarks(examine(points, lowest))[1]
    assert "Degree 10 has the lowest score" in remarks(examine(points, lambda *_: 9))[1]


@pytest.mark.parametrize(
    "name", ["温度 (°C)", "$x^$ and $y$", "<b>a</b> & c", "=SUM(A:A)", "@a"]
)
def test_names_stay_text(page, name):
    view = page.upload(as_file(UNIT, WAVE, f"{name},{name} 2"))
    assert view["options"] == [[0, name], [1, f"{name} 2"]]
    for svg in page.tool.live.picture.moving, page.download("svg"):
        texts = [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]
        assert {name, f"{name} 2"} <= set(texts)
    assert page.csv()[0][:2] == [f"x: {name}", f"y: {name} 2"]


def test_no_name_is_set_in_the_still_picture(page):
    stills = set()
    for header in "t,v", "時間,温度":
        page.upload(as_file(UNIT, WAVE, header))
        stills.add(page.tool.live.picture.still)
    assert len(stills) == 1


def test_no_cell_starts_a_formula_where_semicolons_split_the_csv(page):
    page.upload(b't\t"a;=1+1;@b"\n1\t2\n2\t4\n3\t5\n')
    assert page.csv()[0][1] == "y: a;'=1+1;'@b"


def test_long_names_keep_their_unit():
    assert figure.shorten("温度" * 20 + "(K)", 20) == "温度温度温…度(K)"
    assert figure.shorten("a\x01\nb", 20) == "a b"  # SVG has no control characters


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "no two columns"),
        (GOOD.replace(b"4.5", b"4.5o"), "line 3"),
        (b"t,v\n1,2\n1,3\n1,4\n", "two different x"),
        (b"t,v\n1,2\n2,3e200\n3,4\n", "too extreme"),
    ],
)
def test_a_bad_file_leaves_nothing_of_the_last_and_can_be_mended(page, data, said):
    page.upload(GOOD)
    view = page.upload(data)
    assert said in view["problem"] and not view["read"]
    assert not page.tool.frame.children and not page.tool.results.view
    assert "no curve" in page.ask(download="csv")["problem"]
    assert page.upload(GOOD)["problem"] == "" and page.tool.results.view


def test_columns_are_chosen_and_kept_for_the_next_file_like_it(page):
    view = page.upload(GOOD.replace(b"4.5", b"4.5o"))
    assert view["options"] == [[0, "t"], [2, "v"], [3, "w"]]
    assert page.ask(columns=[0, 0])["columns"] == [2, 0]
    assert 'y is "w"' in page.ask(columns=[0, 3])["read"]
    page.ask(at="2.5")
    view = page.upload(GOOD)
    assert (view["columns"], view["at"]) == ([0, 3], "2.5")
    view = page.upload(as_file(UNIT, WAVE))
    assert (view["columns"], view["at"]) == ([0, 1], "")


def test_a_path_is_read_and_no_file_is_written(page, tmp_path):
    assert "There is no file" in page.ask(path="lab.csv")["problem"]
    (tmp_path / "lab.csv").write_bytes(GOOD)
    assert "Read 4 points" in page.ask(path="lab.csv")["read"]
    assert page.download("csv") and page.download("svg")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("lab.csv", GOOD)]


def test_an_upload_in_pieces(page):
    def piece(start):
        return page.ask(GOOD[start : start + 20], upload="a", start=start, size=len(GOOD))

    piece(0)
    assert "was lost" in piece(40)["problem"]
    piece(0)  # cut off, and started again
    assert "Read 4 points" in [piece(start) for start in (0, 20, 40)][-1]["read"]
    assert "over 50 MB" in page.ask(upload="a", start=0, size=MAX_BYTES + 1)["problem"]


def test_an_unforeseen_error_is_shown_and_raised(page):
    page.tool.suggest = lambda scores, m: 1 / 0
    with pytest.raises(ZeroDivisionError):
        page.upload(GOOD)
    assert "ZeroDivisionError" in page.tool.form.view["problem"]


def test_many_points_are_all_fitted_but_stay_out_of_the_moving_layer(page):
    x = np.linspace(0, 1, 100_000)
    y = x**2 + 0.01 * NOISE
    y[12_345] += 1
    page.upload(as_file(x, y))
    text = page.slide(2)["python"].removeprefix("y = ")
    assert evaluate(text, x) == pytest.approx(np.polyval(np.polyfit(x, y, 2), x), abs=1e-5)
    assert len(page.tool.live.picture.moving) < 30_000 and len(page.download("svg")) < 500_000
    layers = page.tool.live.layers
    assert layers.axes[0].lines[0].get_ydata().max() == y.max()  # the outlier still shows
    with layers.drawn({"degree": 2}):
        assert np.nanmax(layers.axes[1].lines[-2].get_ydata()) > 90  # as does its residual


def test_uploads_and_reruns_leave_nothing_behind(capsys):
    def rerun():
        workbench({"t": UNIT, "v": WAVE}, lowest)
        return tool.opened[0]

    def held(bench):
        return [
            weakref.ref(part)
            for part in (bench.live.layers.fig, bench.live.picture, bench.study)
        ]

    bench = rerun()
    widgets, gone = len(registry._instances), held(bench)
    bench.answer(None, {"upload": "a", "start": 0, "size": len(GOOD)}, [GOOD])
    gone += [*held(bench), weakref.ref(bench)]
    bench = rerun()
    gc.collect()
    assert len(registry._instances) == widgets and [ref() for ref in gone] == [None] * 7
