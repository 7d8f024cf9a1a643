"""Markdown as HTML that needs no script and no network: MathML, and coloured code."""

import re
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

CODE_COLOURS = HtmlFormatter(style="default").get_style_defs("pre:has(code)")


def python(code: str, *_: str) -> str:
    """Coloured code, to go inside `<pre>`."""
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _mathml(latex: str, options: dict[str, Any]) -> str:
    latex = latex.replace("{aligned}", "{align*}")  # the name by which latex2mathml knows it
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": python})
    .enable("table")
    .use(dollarmath_plugin, renderer=_mathml)
)


def markdown(source: str) -> str:
    """A Markdown cell or output, with its links to lessons leading to their pages."""
    return _MARKDOWN.render(re.sub(r"\]\((\w+)\.ipynb\)", r"](\1.html)", source))
