"""Text, files and Python objects to puzzles. `scanning.py` is the place to start reading."""

from .api import load, parse, read_cells, read_stream

__all__ = ["load", "parse", "read_cells", "read_stream"]
