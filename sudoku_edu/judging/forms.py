"""The shapes in which people's solvers take a board, and give one back."""

from typing import Any, Literal, NamedTuple

from ..grid import Puzzle


class Form(NamedTuple):
    shape: Literal["rows", "array", "flat", "text"]
    digit: type
    blank: object
    description: str

    def write(self, puzzle: Puzzle) -> Any:
        """A fresh board of this form."""
        values = [self.digit(digit) if digit else self.blank for digit in puzzle.cells]
        if self.shape == "flat":
            return values
        if self.shape == "text":
            return "".join(map(str, values))
        rows = [values[i : i + 9] for i in range(0, 81, 9)]
        if self.shape == "array":
            import numpy

            return numpy.array(rows)
        return rows


FORMS = {
    "ints": Form("rows", int, 0, "rows of ints, with 0 for a blank"),
    "strings": Form("rows", str, ".", 'rows of strings, with "." for a blank'),
    "ints-1": Form("rows", int, -1, "rows of ints, with -1 for a blank"),
    "ints-none": Form("rows", int, None, "rows of ints, with None for a blank"),
    "strings-0": Form("rows", str, "0", 'rows of strings, with "0" for a blank'),
    "strings-space": Form("rows", str, " ", 'rows of strings, with " " for a blank'),
    "strings-dash": Form("rows", str, "-", 'rows of strings, with "-" for a blank'),
    "flat": Form("flat", int, 0, "a list of 81 ints, with 0 for a blank"),
    "flat-strings": Form("flat", str, ".", 'a list of 81 strings, with "." for a blank'),
    "text": Form("text", str, ".", 'one string of 81 characters, with "." for a blank'),
    "text-0": Form("text", str, "0", 'one string of 81 characters, with "0" for a blank'),
    "numpy": Form("array", int, 0, "a NumPy array of ints, with 0 for a blank"),
}
# No solver should want these. One that works on them has mixed up its types.
MIXED_FORMS = {
    "ints-dot": Form("rows", int, ".", 'rows of ints, with "." for a blank'),
    "strings-int": Form("rows", str, 0, "rows of strings, with 0 for a blank"),
}
ALL_FORMS = FORMS | MIXED_FORMS


def values_in(board: Any) -> list[Any] | None:
    """The 81 values of a board of any form, in reading order, or None if it is not a board."""
    board = _plain(board)
    if isinstance(board, str):
        board = list("".join(board.split()))
    if isinstance(board, dict) and len(board) == 81:  # keyed by (r, c), "A1" or a number
        board = [board[key] for key in sorted(board, key=lambda key: f"{key!s:>9}")]
    if not isinstance(board, list | tuple):
        return None
    if len(board) == 9:
        rows = [_plain(row) for row in board]
        if all(isinstance(row, list | tuple | str) and len(row) == 9 for row in rows):
            return [value for row in rows for value in row]
    return list(board) if len(board) == 81 else None


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list.copy(value)  # goes round a watched row's counters
    return value.tolist() if hasattr(type(value), "tolist") else value
