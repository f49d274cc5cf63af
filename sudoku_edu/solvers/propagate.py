"""Inference before guessing: naked singles, hidden singles, then two-way choices."""

from functools import cache
from typing import NamedTuple

from ..grid import Board, checked_size, peers, units

Cells = int  # a set of cells, a bit each: `a & b` is their intersection
Way = tuple[int, int]  # cell, digit


def propagate(board: Board) -> bool:
    """Place every digit that is forced; guess only when none is."""
    return count_up_to(1, board) == 1


def count_up_to(limit: float, board: Board) -> int:
    """Count solutions. At `limit`, stop with that one on the board."""
    size = checked_size(board)
    all_units, peers_of = as_sets(size)
    found = 0

    def search(notes: Notes) -> bool:
        nonlocal found
        if not notes.blanks:
            found += 1
            return found == limit
        for cell, d in fewest_ways(notes, peers_of):
            r, c = divmod(cell, size)
            board[r][c] = d  # choose
            if search(after(notes, cell, d, peers_of)):  # explore
                return True
            board[r][c] = 0  # undo
        return False

    every, digits = (1 << size * size) - 1, range(1, size + 1)
    notes = Notes(every, dict.fromkeys(digits, every), dict.fromkeys(digits, all_units))
    for cell, d in enumerate(d for row in board for d in row):
        if d:
            notes = after(notes, cell, d, peers_of)
    search(notes)
    return found


class Notes(NamedTuple):
    """Pencil marks. Each placement makes new ones, so undoing is free."""

    blanks: Cells
    fits: dict[int, Cells]  # digit: the blanks where it could go
    lacking: dict[int, list[Cells]]  # digit: the units without it


def after(notes: Notes, cell: int, d: int, peers_of: list[Cells]) -> Notes:
    """With `d` in `cell`, no other digit goes there and no peer takes `d`."""
    here = 1 << cell
    blanks = notes.blanks ^ here
    fits = {digit: cells & blanks for digit, cells in notes.fits.items()}
    fits[d] &= ~peers_of[cell]
    lacking = [unit for unit in notes.lacking[d] if not unit & here]
    return Notes(blanks, fits, notes.lacking | {d: lacking})


def fewest_ways(notes: Notes, peers_of: list[Cells]) -> list[Way]:
    """The narrowest choice. No way is a dead end; one way is forced."""
    blanks, fits, lacking = notes
    one = two = three = 0  # blanks with at least that many candidates
    for cells in fits.values():
        three |= two & cells
        two |= one & cells
        one |= cells
    if one != blanks:  # a blank where nothing fits
        return []
    if one != two:  # a naked single
        cell = (one ^ two).bit_length() - 1
        return [(cell, d) for d in fits if fits[d] >> cell & 1]

    pair = None
    for d, cells in fits.items():
        for unit in lacking[d]:
            places = (cells & unit).bit_count()
            if places < 2:  # a hidden single, or a digit with no place
                return [(cell, d) for cell in members(cells & unit)]
            if places == 2:
                pair = cells & unit, d

    if pair and two == three:  # no blank has just two candidates
        return [(cell, pair[1]) for cell in members(pair[0])]
    # Guess where it rules out the most.
    choices = members(two ^ three or blanks)
    cell = max(choices, key=lambda i: (peers_of[i] & blanks).bit_count())
    return [(cell, d) for d in fits if fits[d] >> cell & 1]


def members(cells: Cells) -> list[int]:
    """The cells of a set, in reading order."""
    found = []
    while cells:
        found.append((cells & -cells).bit_length() - 1)  # the lowest bit
        cells &= cells - 1
    return found


@cache
def as_sets(size: int) -> tuple[list[Cells], list[Cells]]:
    """Every unit, and every cell's peers, as sets of cells."""
    return (
        [sum(1 << cell for cell in unit) for unit in units(size)],
        [sum(1 << cell for cell in group) for group in peers(size)],
    )
