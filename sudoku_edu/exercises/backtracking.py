"""Checks for 01_backtracking."""

from collections.abc import Callable
from itertools import product

from ..grid import Board, Puzzle, cell_name, peers
from ..judging import judge
from ..judging.hints import HINTS
from ..measure.running import run, watched_run
from ..puzzles import SMALL, TINY, WIKIPEDIA
from ..solvers import bitset
from ..solvers.tables import Solver
from ..solving import solve
from .feedback import NotYet, exercise, expect


@exercise
def by_hand(finished: Puzzle) -> str:
    """TINY, filled in with `place`."""
    expect(isinstance(finished, Puzzle), "Pass the puzzle that your last `place` returned.")
    expect(finished.size == 4, "Start from `puzzles.TINY`.")
    for cell, (digit, right) in enumerate(zip(finished.cells, solve(TINY).cells, strict=True)):
        expect(
            digit in (0, right),
            f"{digit} in {cell_name(cell, 4)} is legal, but it leads to a dead end. Take it back.",
        )
    expect(not finished.blanks, f"No wrong move so far, and {finished.blanks} blanks to go.")
    return "You have searched a tree by hand."


@exercise
def fits(fits: Callable[[Board, int, int, int], object]) -> str:
    """Whether a digit can go in a blank, tried with one other digit on the board."""
    for size in (4, 9):
        for cell, other in product(range(size * size), repeat=2):
            if cell == other:
                continue
            (r, c), (other_r, other_c) = divmod(cell, size), divmod(other, size)
            board = [[0] * size for _ in range(size)]
            board[other_r][other_c] = 3
            where = (
                f"On a {size}x{size} board with only a 3 in {cell_name(other, size)}, "
                f"fits(board, {r}, {c}, {{}}) should be"
            )
            expect(fits(board, r, c, 2) is not None, "It returned None. Is a `return` missing?")
            unit = "row" if r == other_r else "column" if c == other_c else "box"
            if other in peers(size)[cell]:
                expect(
                    not fits(board, r, c, 3),
                    f"{where.format(3)} False: that cell is in the same {unit}.",
                )
            else:
                expect(fits(board, r, c, 3), f"{where.format(3)} True: they share no unit.")
            expect(fits(board, r, c, 2), f"{where.format(2)} True: there is no other 2.")
            expect(sum(map(sum, board)) == 3, "`fits` should only look: it changed the board.")
    return "It sees every row, column and box."


@exercise
def solver(solver: Solver) -> str:
    """A whole backtracking solver."""
    for puzzle in (TINY, SMALL, WIKIPEDIA):
        try:
            result = watched_run(solver, puzzle, budget=200_000)
        except RecursionError:
            raise NotYet("It recurses for ever. Does it write a digit, with `=`?") from None
        expect(not result.on_copy, "It seems to search a copy. Write to `board` itself, and undo.")
        expect(result.placements, "It never writes a digit to the board.")
        if result.status != "solved":
            fault = result.note if result.status == "wrong answer" else "It never finishes."
            raise NotYet(
                f"{fault}\n{_likely_cause(solver)}"
                f"Watch it with se.step_through(se.run(my_solver, puzzles.{puzzle.name.upper()}))."
            )
    stuck = TINY.place("r1c2", 2)
    board = stuck.board()
    expect(not solver(board), "It reports success on a puzzle that has no solution.")
    expect(board == stuck.board(), "After failing, it should leave the board as it found it.")
    expect(solver(TINY.board()), "It fills the board, but it should also return True.")
    if result.moves() == run(bitset, WIKIPEDIA).moves():
        return f"On wikipedia it makes the same {result.placements:,} placements as `bitset`."
    return f"It solves wikipedia in {result.placements:,} placements."


def _likely_cause(solver: Solver) -> str:
    cause = judge(solver).cause
    if cause is None or cause.endswith("check"):
        return "Does check.fits(fits) pass?\n"
    return f"{HINTS[cause]}\n"
