"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from polyfit_course import checking

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("page", "printed"),
    [("helper", "f(x) = 0.049 + 10.008 x"), ("exercises", "Right. The mean")],
)
def test_examples(page, printed, capsys, monkeypatch):
    monkeypatch.setattr(checking, "_added", [])
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.S)), {})
    assert printed in capsys.readouterr().out


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
