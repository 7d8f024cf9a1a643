"""Read x and y from the files that labs and spreadsheets save.

`source` fetches the bytes, `text` and `workbook` cut them into cells, `layout` finds the
table among titles and totals (`bulk` is its short cut for long files), `numeric` and
`dates` read a column, and `table` picks two. `cells` holds what they share.
"""

from polyfit_course.reading.table import Points, Table, read_points, read_table

__all__ = ["Points", "Table", "read_points", "read_table"]
