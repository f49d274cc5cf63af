"""The boards that a solver is tried on."""

from functools import cache
from importlib.resources import files

from ..grid import Puzzle, with_digit
from ..puzzles import WIKIPEDIA
from ..reading import parse
from ..solving import solve

# One cell in each row, column and box.
SPREAD = (40, 0, 12, 24, 28, 52, 56, 68, 80)


@cache
def solution_of(puzzle: Puzzle) -> bytes:
    return solve(puzzle).cells


def one_blank(cell: int, digit: int | None = None) -> Puzzle:
    """A full board but for `cell`, where `digit` belongs."""
    full = Puzzle(solution_of(WIKIPEDIA))
    if digit is not None:
        full = full.relabel([(d + digit - full.cells[cell]) % 9 + 1 for d in range(9)])
    return with_digit(full, cell, 0)


@cache
def cases() -> tuple[Puzzle, ...]:
    """Boards with one solution each, the smallest first.

    Nine have one blank, for each digit in turn. In cases.txt, those with two or four blanks
    are traps for a check that overlooks one kind of neighbour, and the rest need backtracking.
    """
    singles = [one_blank(cell, digit) for digit, cell in enumerate(SPREAD, start=1)]
    lines = files(__package__).joinpath("cases.txt").read_text("utf-8").split()
    return (*singles, *map(parse, lines), WIKIPEDIA)


def sparse_boards() -> list[Puzzle]:
    """Boards so open that even a check that is too strict lets the search get going."""
    few_clues = bytes(digit * (cell % 3 == 0) for cell, digit in enumerate(WIKIPEDIA.cells))
    return [Puzzle(bytes(81)), Puzzle(few_clues)]
