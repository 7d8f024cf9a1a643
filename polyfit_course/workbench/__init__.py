"""Lesson 11's tool: from a file to a degree, a formula, a figure and predictions.

`study` fits and scores the points. `figure`, `formula` and `predictions` make what the user
takes away. `panels` is the page's side (with `form.js` and `results.js`), and `tool` ties
them together.
"""

from .tool import workbench

__all__ = ["workbench"]
