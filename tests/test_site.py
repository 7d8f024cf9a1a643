"""The web edition, opened from files in a browser that has no network."""

import re

import pytest
from playwright.sync_api import expect

from polyfit_course import lessons
from polyfit_course.export import export
from polyfit_course.export.frames import Dial


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser):
    folder = tmp_path_factory.mktemp("usb stick")
    export("site", folder)
    return folder


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True, viewport={"width": 360, "height": 740})
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    yield page
    context.close()
    assert faults == []


@pytest.mark.parametrize("path", lessons.paths(), ids=lambda path: path.name[:2])
def test_a_page_is_small_and_whole_and_every_control_moves_its_figure(site, page, path):
    file, notebook = site / f"{path.stem}.html", lessons.read(path)
    assert file.stat().st_size < 5e6
    page.goto(file.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    words = page.locator("main :is(p, li, td, th)").all_inner_texts()
    assert not [text for text in words if re.search(r"\$.*[\\_^].*\$", text)]
    for link in page.locator("a:not([href^='https:'])").all():
        assert (site / link.get_attribute("href")).is_file()
    assert page.locator("img[alt='']:not(.picture img), img:not([alt])").count() == 0
    folded = page.locator("details:not([open]) > summary:text-is('Solution')")
    assert folded.count() == len(list(lessons.exercises(notebook)))

    live = sum("explore(" in cell.source for cell in lessons.code_cells(notebook))
    expect(page.locator("figure[data-ready]")).to_have_count(live)
    for figure in page.locator("figure").all():
        for control in reversed(figure.locator("input, select").all()):
            frames = set()
            for key in "Home", "End":
                control.press(key)
                frames.add(figure.locator(".picture").inner_html())
            assert len(frames) == 2


def test_the_frame_shown_belongs_to_the_controls_and_the_handout_is_clean(site, page):
    page.goto((site / "05_train_and_test.html").as_uri())
    first, second = page.locator("figure[data-ready]").first, page.locator("figure").last
    expect(first).to_contain_text("training 0.066, test 0.110")
    first.get_by_label("Degree n").fill("3")
    expect(first).to_contain_text("training 0.108, test 0.149")
    expect(second).to_contain_text("finer steps for: Noise σ")
    page.emulate_media(media="print")
    expect(page.locator("nav:visible, input:visible, summary:visible")).to_have_count(0)
    expect(first.locator("svg")).to_be_visible()


def test_a_thinned_dial_keeps_its_start():
    dial = Dial("m", list(range(5, 101)), [""] * 96, start=40).thinned(4)
    assert (dial.values, dial.start) == ([5, 45, 68, 100], 1)
