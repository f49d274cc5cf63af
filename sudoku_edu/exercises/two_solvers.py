"""Checks for 02_two_solvers."""

from collections.abc import Callable
from math import prod

from ..grid import Puzzle, candidates
from ..measure import run
from ..puzzles import ESCARGOT, SMALL, WIKIPEDIA
from ..solvers import recompute
from ..solvers.tables import Solver
from .feedback import exercise, expect


@exercise
def skips_clues(solver: Solver) -> str:
    """`recompute`, without its scan at a clue."""
    theirs, ours = run(solver, WIKIPEDIA, budget=20_000), run(recompute, WIKIPEDIA)
    expect(theirs.status == "solved", f"It no longer solves wikipedia. {theirs.note}")
    expect(theirs.moves() == ours.moves(), "It should make the same moves as `recompute`.")
    expect(
        theirs.cell_reads < 0.8 * ours.cell_reads,  # a third of its scans are at clues
        f"It reads {theirs.cell_reads:,} cells, and `recompute` reads {ours.cell_reads:,}. "
        "It still scans at clues.",
    )
    return f"The same tree, for {theirs.cell_reads:,} cell reads instead of {ours.cell_reads:,}."


@exercise
def tighter_bound(bound: Callable[[Puzzle], object]) -> str:
    """The number of ways to give each blank one of its candidates."""
    for puzzle in (SMALL, ESCARGOT, WIKIPEDIA):
        blanks = [cell for cell, digit in enumerate(puzzle.cells) if not digit]
        counts = [len(candidates(puzzle.cells, cell)) for cell in blanks]
        theirs = bound(puzzle)
        expect(theirs != puzzle.size**puzzle.blanks, "That lets every blank take every digit.")
        expect(theirs != sum(counts), "Each choice combines with every other, so multiply.")
        expect(theirs == prod(counts), f"For {puzzle.name} it gives {theirs}, not {prod(counts)}.")
    return f"For wikipedia that is {prod(counts):.1e}: far tighter, and still wildly loose."
