"""The web edition: static pages that work from a USB stick."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from functools import cache, partial
from html import escape
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from .. import lessons, running
from . import prose
from .frames import Dial, Film, film

NEXT = "Open index.html there in a browser."
HERE = Path(__file__).parent
MATH_FONT = "STIXTwoMath-Regular.ttf"  # many phones have no font that can stretch a bracket


def files() -> dict[str, Callable[[], bytes]]:
    """A page for each lesson, and what they share."""
    paths = lessons.paths()
    return {
        "index.html": partial(page, paths[0]),
        **{f"{path.stem}.html": partial(page, path) for path in paths},
        "site.css": partial(
            bytes, (HERE / "site.css").read_bytes() + prose.CODE_COLOURS.encode()
        ),
        "site.js": (HERE / "site.js").read_bytes,
        MATH_FONT: (package_files("ziamath") / "fonts" / MATH_FONT).read_bytes,
    }


def page(path: Path) -> bytes:
    """One lesson, with its stored outputs and its live figures."""
    notebook, paths = lessons.read(path), lessons.paths()
    figures = running.run_here(notebook)[1]
    body = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            body.append(prose.markdown(cell.source))
        elif cell.cell_type == "code":
            body.append(_code(cell))
            outputs = [] if lessons.tagged(cell, "exercise") else cell.outputs
            for output in outputs:
                moves = cell.id in figures and "image/png" in output.get("data", {})
                if moves and not lessons.tagged(cell, "upload"):
                    body.append(_live(film(figures[cell.id]), output.data["text/plain"]))
                else:
                    body.append(f'<div class="output">{_output(output)}</div>')
            if lessons.tagged(cell, "upload"):
                body.append(
                    '<p class="remark">A picture only: uploading needs the notebook.</p>'
                )
    here = paths.index(path)
    template = Template((HERE / "page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=_title(path),
        contents="".join(f"<li>{_link(other, other == path)}</li>" for other in paths),
        previous="".join(f"← {_link(other)}" for other in paths[:here][-1:]),
        next="".join(f"{_link(other)} →" for other in paths[here + 1 :][:1]),
        body="\n".join(body),
    ).encode()


@cache  # every page links to every lesson
def _title(path: Path) -> str:
    return escape(
        lessons.read(path).cells[0].source.splitlines()[0].replace("*", "").strip("# ")
    )


def _link(path: Path, current: bool = False) -> str:
    return f'<a href="{path.stem}.html"{" aria-current=page" * current}>{_title(path)}</a>'


def _code(cell: NotebookNode) -> str:
    code = f"<pre><code>{prose.python(cell.source)}</code></pre>"
    skipped = cell.metadata.get("slideshow", {}).get("slide_type") == "skip"
    if skipped or lessons.tagged(cell, "figure"):
        label = "Set-up code" if skipped else "Code for this figure"
        return f'<details class="code"><summary>{label}</summary>{code}</details>'
    return code


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = escape(data["text/plain"])
        return f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"].strip()}">'
    if typeset := data.get("text/markdown") or data.get("text/latex"):
        return prose.markdown(typeset)
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _control(dial: Dial) -> str:
    readouts = [escape(readout) for readout in dial.readouts]
    if dial.is_slider:
        field = (
            f'<input type="range" max="{len(readouts) - 1}" value="{dial.start}" '
            f'data-readouts="{escape(json.dumps(dial.readouts))}">'
            f"<output>{readouts[dial.start]}</output>"
        )
    else:
        options = (
            f"<option value={i}{' selected' * (i == dial.start)}>{readout}</option>"
            for i, readout in enumerate(readouts)
        )
        field = f"<select>{''.join(options)}</select>"
    return f"<label><span>{escape(dial.label)}</span>{field}</label>"


def _live(film: Film, alt: str) -> str:
    first = 0
    for dial in film.dials:
        first = first * len(dial.values) + dial.start
    shown, svg, printed = film.frames[first]
    stills = "".join(
        f'<img alt="" src="data:image/png;base64,{b64encode(png).decode()}"'
        f"{' hidden' * (i != shown)}>"
        for i, png in enumerate(film.stills)
    )
    packed = b64encode(gzip.compress(json.dumps(film.frames).encode(), mtime=0)).decode()
    return f"""<figure class="live">
<div class="controls">{"".join(map(_control, film.dials))}</div>
<div class="picture" role="img" aria-label="{escape(alt)}">{stills}<div>{svg}</div></div>
<pre class="printed">{escape(printed)}</pre>
<figcaption class="remark">{escape(film.remark)}</figcaption>
<script type="application/gzip">{packed}</script>
</figure>"""
