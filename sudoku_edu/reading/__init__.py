"""Text, files and Python objects to puzzles."""

from os import PathLike
from pathlib import Path

from ..grid import InvalidPuzzle, Puzzle


def parse(source: object) -> Puzzle:
    """Read one puzzle from a line, rows of text or nested lists."""
    if isinstance(source, Puzzle):
        return source
    if isinstance(source, list):
        source = "".join(str(cell) for row in source for cell in row)
    marks = "".join(str(source).split())
    for mark in marks:
        if mark not in ".0123456789":
            raise InvalidPuzzle(f"{mark!r} is not a digit or a blank")
    return Puzzle(bytes(int(mark) for mark in marks.replace(".", "0")))


def load(path: str | PathLike[str]) -> list[Puzzle]:
    """Read a file with one puzzle a line."""
    return [parse(line) for line in Path(path).read_text().split()]
