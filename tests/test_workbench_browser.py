"""Lesson 11's tool in real JupyterLab, with real files going up and coming down."""

import matplotlib.image
import numpy as np
import pytest
from playwright.sync_api import expect

from polyfit_course.reading.source import MAX_BYTES

from .lab import jupyterlab

X_NAME, Y_NAME = "時間 $a$ <b>s</b>", "=温度 $x^$"
SQUARES = f"{X_NAME},{Y_NAME},cube\n" + "".join(f"{k},{k**2},{k**3}\n" for k in range(1, 9))
PATIENCE = 40_000  # milliseconds


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    with jupyterlab(browser, "open", folder) as lab:
        page = lab.open("11_your_own_data.ipynb")
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tool = page.locator(".polyfit-workbench")
        says(tool, ".advice", "suggests degree 3")
        yield tool, folder
        page.close()


@pytest.fixture
def tool(opened):
    return opened[0]


def says(tool, where, text):
    expect(tool.locator(where).first).to_contain_text(text, timeout=PATIENCE)


def upload(tool, file, text=None):
    if text is not None:
        file.write_text(text, encoding="utf-8")
    with tool.page.expect_file_chooser() as chooser:
        tool.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(file)


def download(tool, kind):
    with tool.page.expect_download() as started:
        tool.get_by_role("button", name=f"({kind})").click()
    return started.value.path()


def test_from_a_bad_file_to_the_downloads(opened, tmp_path):
    tool, folder = opened
    upload(tool, tmp_path / "lab.csv", SQUARES.replace("3,9,", "3,9o,"))
    says(tool, ".problem", 'lab.csv: In line 4, "9o"')
    expect(tool.locator(".polyfit-results")).to_be_hidden()

    upload(tool, tmp_path / "lab.csv", SQUARES)
    says(tool, ".read", f'x is "{X_NAME}" and y is "{Y_NAME}"')
    for name in X_NAME, Y_NAME:
        says(tool, ".polyfit-picture svg", name)
    assert tool.locator("b, mjx-container").count() == 0

    tool.get_by_label("Predict at").press_sequentially("2.5 10\n")
    says(tool, "tbody", "2.56.25interpolation10100extrapolation")
    lines = download(tool, "CSV").read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith(f"x: {X_NAME},y: {Y_NAME},") and len(lines) == 1 + 2 + 8
    picture = matplotlib.image.imread(download(tool, "PNG"), format="png")
    assert picture.shape[1] > 2000 and picture.std() > 0.1

    tool.locator("select").nth(1).press("ArrowDown")
    says(tool, "code", "y = 1*x**3")
    says(tool, ".polyfit-picture svg", "cube")
    tool.locator(".noUi-handle").press("ArrowLeft")
    says(tool, ".polyfit-picture svg", "degree 2,")
    expect(tool.locator("code")).not_to_contain_text("**3", timeout=PATIENCE)
    tool.get_by_role("button", name="Python").press("Enter")
    says(tool, ".polyfit-results [role=status]", "Copied")
    x = np.arange(1, 9)
    exec(tool.page.evaluate("navigator.clipboard.readText()"), copied := {"x": x})
    assert copied["y"] == pytest.approx(np.polyval(np.polyfit(x, x**3, 2), x))

    assert {file.suffix for file in folder.iterdir() if file.name[0] != "."} == {".ipynb"}
    assert tool.page.locator("[data-mime-type$=stderr]").count() == 0


def test_a_file_beyond_the_websocket_limit_arrives_and_one_beyond_ours_is_refused(
    tool, tmp_path
):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    upload(tool, tmp_path / "huge.csv")
    says(tool, ".problem", "huge.csv: The file is over 50 MB")

    text = "t,v,note\n" + "".join(f"{k},{2 * k},{'z' * 4000}\n" for k in range(2800))
    assert len(text) > 10 * 2**20
    upload(tool, tmp_path / "long.csv", text)
    says(tool, ".read", "long.csv: Read 2,800 points")
    says(tool, "code", "2*")


def test_a_path_is_typed(tool, tmp_path):
    (tmp_path / "typed.csv").write_text(SQUARES, encoding="utf-8")
    tool.get_by_label("or its path").fill(str(tmp_path))
    tool.get_by_label("or its path").press_sequentially("/typed.csv\n")
    says(tool, ".read", "typed.csv: Read 8 points")
