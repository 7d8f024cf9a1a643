"""What a class needs around the lessons: exercise checks, reading files, and the command."""

from .checking import check
from .reading import read_points

__all__ = ["check", "read_points"]
