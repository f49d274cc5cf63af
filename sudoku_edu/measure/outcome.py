"""Decide how a run ended, without taking the solver's word."""

from typing import Literal, NamedTuple

from ..grid import InvalidPuzzle, Puzzle, candidates, solution_on
from ..solving import count_solutions
from .trace import Trace
from .watcher import Watcher, digit_of

Status = Literal["solved", "no solution", "out of budget", "wrong answer"]


class Outcome(NamedTuple):
    status: Status
    solution: Puzzle | None = None
    note: str = ""


def outcome_of(watcher: Watcher, answer: object, result: object) -> Outcome:
    """Check the rows that a solver ended with, and what it returned."""
    puzzle = watcher.puzzle
    if watcher.stopped:
        note = "The search was stopped early. Pass a larger budget, or budget=None for no limit."
        return Outcome("out of budget", note=note)
    try:
        solution = solution_on(answer, puzzle)
    except InvalidPuzzle as fault:
        claimed = hasattr(result, "shape") or bool(result)  # an array has no truth value
        if not claimed and not count_solutions(puzzle, limit=1):
            return Outcome("no solution")
        note = "The solver reported success" if claimed else "This puzzle has a solution"
        note += f", but {fault}."
        if not watcher.placements:
            note += " The solver never wrote to the board: did it search a copy?"
        return Outcome("wrong answer", note=note)
    if result is False:
        return Outcome("wrong answer", note="The solver filled the board but returned False.")
    return Outcome("solved", solution)


def searched_a_copy(watcher: Watcher, answer: object) -> bool:
    """Whether the search escaped the watcher. `answer` is the rows that the solver ended with."""
    if watcher.stopped:
        return False
    if isinstance(answer, list) and all(isinstance(row, list) for row in answer):
        cells = [digit_of(value) for row in answer for value in list.copy(row)]
        if cells != watcher.cells:
            return True
    return not watcher.backtracks and _copied_back(watcher.puzzle, watcher.trace())


def _copied_back(puzzle: Puzzle, trace: Trace) -> bool:
    """Whether these placements fill the board in reading order with too much luck to be a search.

    With no backtrack, a search in reading order takes the lowest candidate every time,
    or, counting down, the highest.
    """
    cells = list(puzzle.cells)
    if list(trace.cells) != [cell for cell, digit in enumerate(cells) if not digit]:
        return False
    passed_lower = passed_higher = False
    for cell, digit in zip(trace.cells, trace.digits, strict=True):
        fitting = candidates(cells, cell)
        passed_lower |= any(other < digit for other in fitting)
        passed_higher |= any(other > digit for other in fitting)
        cells[cell] = digit
    return passed_lower and passed_higher and count_solutions(puzzle) == 1
