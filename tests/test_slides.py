"""`polyfit-course present` in a real browser."""

import pytest
from playwright.sync_api import expect

from polyfit_course import lessons

from .lab import jupyterlab, slides

CLOSE_THE_OTHERS = """async () => {  // or the page grows slower with each lesson
  for (const panel of [...jupyterapp.shell.widgets("main")]) {
    if (panel == jupyterapp.shell.currentWidget || !panel.sessionContext) continue;
    await panel.sessionContext.shutdown();
    panel.dispose();
  } }"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    with jupyterlab(
        browser, "present", "0", tmp_path_factory.mktemp("talk"), stock=True
    ) as lab:
        page = lab.visit("/")
        page.wait_for_selector(".polyfit-ready")
        yield page


@pytest.mark.parametrize("path", lessons.paths(), ids=lambda path: path.name[:2])
def test_every_slide_fits_the_screen_and_its_sliders_work(page, path):
    number = path.name[:2]
    # This is what a link from one lesson to another does.
    page.evaluate(
        "path => { jupyterapp.commands.execute('docmanager:open', {path}) }", path.name
    )
    seen, moved = [], 0
    for slide in slides(page, path.name):
        seen.append(slide)
        figure = page.locator(
            ".jp-Deck .jp-deck-mod-visible .polyfit-live:has(.noUi-handle):visible"
        )
        if not moved and figure.count():
            picture = figure.locator(".polyfit-picture")
            before = picture.inner_html()
            figure.get_by_role("slider").first.press("ArrowLeft")
            expect(picture).not_to_have_js_property("innerHTML", before, timeout=30_000)
            moved += 1
    kinds = [cell.metadata.slideshow.slide_type for cell in lessons.read(path).cells]
    assert seen[0]["text"].startswith(number) and len(seen) == kinds.count("slide")
    assert [s for s in seen if s["top"] < 0 or s["bottom"] > 720 or s["wide"]] == []
    figures = page.locator(".jp-Deck .polyfit-figure .jp-Cell-inputWrapper")
    assert set(figures.evaluate_all("all => all.map(code => code.offsetHeight)")) == {0}
    page.evaluate(CLOSE_THE_OTHERS)
    assert moved or number == "03"  # its one figure has points to drag instead
