"""Markdown as HTML that needs no script and no network: MathML, and coloured code."""

import re
from typing import Any

from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..lessons import Refusal, relink

CODE_COLOURS = HtmlFormatter(style="default").get_style_defs("pre:has(code)")


def python(code: str, *_: str) -> str:
    """Coloured code, to go inside `<pre>`."""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        return LatexToMathML().convert_with_local_state(
            latex, displaystyle=options["display_mode"]
        )
    except LatexError as error:
        raise Refusal(f"This formula cannot be typeset for the web:\n{error}") from None


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": python})
    .enable("table")
    .use(dollarmath_plugin, renderer=_mathml)
)


def markdown(source: str) -> str:
    """A Markdown cell or output, with its links to lessons leading to their pages."""
    html = _MARKDOWN.render(relink(source, "{name}.html"))
    formula = r'<span class="math inline">(.*?)</span>([.,:;?)]*)'  # keep its full stop with it
    return re.sub(formula, r'<span class="unbroken">\1\2</span>', html)
