"""A block of rows to the grids in it. Every row has to be accounted for."""

import re
from collections.abc import Iterator
from statistics import median_low
from typing import NamedTuple

from ..grid import SIZES, InvalidPuzzle
from .cells import DIGIT, DIGIT_OF, ONLY_TWO_SIZES, to_digits, wrong_count
from .layouts import blanks_are_spaces, cells_by_position, cells_in_order
from .rows import Row


class Grid(NamedTuple):
    """The cells of a board, not yet checked for clashes, and the line where it starts."""

    line: int
    cells: bytes
    pencilled: bool = False  # it listed candidates, which `cells` has as blanks


class Fault(NamedTuple):
    """Lines that were meant as a puzzle and are not one."""

    first: int
    last: int
    message: str


def size_of(rows: list[Row]) -> int:
    """The size of grid that these rows come closest to."""
    if blanks_are_spaces(rows):
        return 9 if len(rows) > 6 else 4
    likely = [row for row in rows if not (row.may_be_border or row.may_be_caption(4))] or rows
    widths = [len(row.cells) for row in likely]
    ragged = any("\t" in row.text and "" in row.cells for row in likely)
    return 9 if (max(widths) if ragged else median_low(widths)) > 6 else 4


def grids_in(block: list[Row]) -> Iterator[Grid | Fault]:
    """The grids in a block of neighbouring rows, or what is wrong with them."""
    rows = _without_borders(block)
    if not rows:
        return
    size = size_of(rows)
    for kept in _readings(rows, size):
        if kept and len(kept) % size == 0 and not _other_size(kept):
            for start in range(0, len(kept), size):
                yield _grid(kept[start : start + size])
            return
    rows_with_text = [row for row in rows if not row.may_be_border]
    if len(rows_with_text) > 3 or not all(_is_trimming(row, 9) for row in rows_with_text):
        yield Fault(rows[0].number, rows[-1].number, _what_is_wrong(rows, size))


def _without_borders(rows: list[Row]) -> list[Row]:
    """A line of dashes, or of nothing, is a row only where other rows write blanks that way."""
    clue_rows = [row for row in rows if not (row.may_be_border or row.may_be_caption(4))]
    if not clue_rows:
        return [row for row in rows if not row.may_be_border or "" in row.cells]
    cells = {cell for row in clue_rows for cell in row.cells}
    if blanks_are_spaces(rows) or not any(DIGIT_OF.get(cell) == 0 for cell in cells):
        cells.add("")
    return [row for row in rows if not row.may_be_border or set(row.cells or [""]) <= cells]


def _is_trimming(row: Row, size: int) -> bool:
    return row.may_be_border or row.may_be_caption(size) or row.may_be_column_labels(size)


def _readings(rows: list[Row], size: int) -> Iterator[list[Row]]:
    """Ways to leave out captions, column labels and spacers, in order of preference."""
    trimmed: list[Row] = []
    for row in rows:
        if len(trimmed) % size or not _is_trimming(row, size):
            trimmed.append(row)
    for kept in (trimmed, rows[1:] if _is_trimming(rows[0], size) else []):
        # If a grid ends in such a line, the one left out above it might be the real row.
        if not any(r.may_be_border or r.may_be_caption(size) for r in kept[size - 1 :: size]):
            yield kept
    if len(solid := [row for row in trimmed if not row.may_be_border]) == size:
        yield solid
    yield rows


def _grid(rows: list[Row]) -> Grid | Fault:
    size, first = len(rows), rows[0].number
    try:
        table = cells_by_position(rows) if blanks_are_spaces(rows) else cells_in_order(rows, size)
        if complaint := _uneven_row(rows, table, size):
            raise InvalidPuzzle(complaint)
    except InvalidPuzzle as error:
        return Fault(first, rows[-1].number, str(error))
    cells = [cell for row_cells in table for cell in row_cells]
    candidates = {cell for cell in cells if re.fullmatch("[1-9]{2,9}", cell)}
    if pencilled := len(candidates) > 2:
        cells = ["" if cell in candidates else cell for cell in cells]
    try:
        return Grid(first, to_digits(cells), pencilled)
    except InvalidPuzzle as error:
        stray = next(i for i, cell in enumerate(cells) if DIGIT_OF.get(cell, 99) > size)
        return Fault(first, rows[-1].number, f"line {rows[stray // size].number}: {error}")


def _uneven_row(rows: list[Row], table: list[list[str]], size: int) -> str:
    shared_line = len({row.number for row in rows}) < len(rows)
    for r, (row, cells) in enumerate(zip(rows, table, strict=True), start=1):
        if len(cells) != size:
            place = f"line {row.number}: row {r}" if shared_line else f"line {row.number}"
            strays = [cell for cell in cells if cell not in DIGIT_OF]
            aside = f", and {strays[0][:20]!r} is not a digit or a blank" if strays else ""
            return f"{place} has {len(cells)} cells, not {size}{aside}"
    return ""


def _other_size(rows: list[Row]) -> int:
    """The side of a grid that is neither 9x9 nor 4x4, or 0."""
    width = median_low(len(row.cells) for row in rows)
    is_square = width == len(rows) > 4 and width not in SIZES
    return width if is_square or (width == 16 and "" not in rows[0].cells) else 0


def _what_is_wrong(rows: list[Row], size: int) -> str:
    first = rows[0].number
    if len(rows) == 1 and len(rows[0].cells) not in (16, 81):
        return f"line {first} has {wrong_count(len(rows[0].cells))}"
    if len(rows) == 1 and len(rows[0].cells) == 81:
        return f"line {first} has cells in uneven groups; take out the spaces and anything else"
    if side := _other_size(rows):
        return (
            f"line {first} starts a grid {side} cells wide, as in a {side}x{side}; {ONLY_TWO_SIZES}"
        )
    inner = [row for row in rows if not _is_trimming(row, size) and DIGIT.search(row.text)]
    if inner and not blanks_are_spaces(rows):
        table = cells_in_order(inner, size)
        if len(inner) > size or len(inner) < 3:
            if complaint := _uneven_row(inner, table, size):
                return complaint
    return f"the grid at line {first} has {len(rows)} rows, not {size}"
