"""Checks for the exercises of 06_interview, which use LeetCode's boards of strings."""

import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from .. import puzzles
from ..grid import Puzzle, candidates, cell_name
from ..reading import parse
from ..solving import solve
from .feedback import NotYet, exercise, expect

Answer = Callable[..., Any]
MOST_LINES = 3_000_000
TOO_LONG = "It was still running after millions of lines."
# The 9 leaves no digit for r1c9, though no two clues clash.
UNSOLVABLE = parse("12345678." + "........9" + "." * 63)


@exercise
def is_valid(answer: Answer) -> str:
    for puzzle, name in [
        (puzzles.WIKIPEDIA, "the Wikipedia puzzle"),
        (solve(puzzles.WIKIPEDIA), "a solved board"),
        (UNSOLVABLE, "a board that has no solution but no clash either"),
    ]:
        board = _strings(puzzle.cells)
        result = _call(answer, board)
        expect(result is True, f"It returned {result!r} for {name}, which is valid.")
        expect(board == _strings(puzzle.cells), "It changed the board.")
    for a in range(81):
        for b in range(a):
            cells = [9 if cell in (a, b) else 0 for cell in range(81)]
            cells[a] = 0
            valid = 9 in candidates(cells, a)
            cells[a] = 9
            if not valid or a - b < 12:  # every clash, and the near misses
                result = _call(answer, _strings(cells))
                where = f"9s in {cell_name(b, 9)} and {cell_name(a, 9)}"
                expect(result is valid, f"It returned {result!r} for a board with just {where}.")
    return "It finds every clash, and does not confuse valid with solvable."


@exercise
def free_digits(answer: Answer) -> str:
    for row, col, box in [
        ([3, 5, 7], [8], [3, 5, 6, 8, 9]),
        ([], [], []),
        ([1, 9], [2], [4]),
        ([1, 2, 3], [4, 5, 6], [7, 8, 9]),
        ([4], [4], []),
    ]:
        masks = [sum(1 << d for d in digits) for digits in (row, col, box)]
        wanted = [d for d in range(1, 10) if d not in row + col + box]
        result = _call(answer, *masks)
        expect(
            result == wanted,
            f"With {row} in the row, {col} in the column and {box} in the box, "
            f"it returned {result!r}, not {wanted}.",
        )
    return "Three ints have replaced a scan of 27 cells."


@exercise
def tightest(answer: Answer) -> str:
    for puzzle in (puzzles.WIKIPEDIA, puzzles.ESCARGOT, puzzles.INKALA_2012, *puzzles.HARD[:3]):
        _expect_tightest(answer, puzzle)
    # Here r1c1 has one candidate, but a later blank has none.
    _expect_tightest(answer, parse(".23456789" + "." * 54 + "23456789." + "........1"))
    result = _call(answer, _strings(solve(puzzles.WIKIPEDIA).cells))
    expect(result is None, f"It returned {result!r} for a full board, not None.")
    return "Wrong branches will now fail early."


@exercise
def count_solutions(answer: Answer) -> str:
    full = solve(puzzles.WIKIPEDIA).cells
    # The 1s and 3s in r4c6, r4c9, r5c6 and r5c9 can change places.
    twofold = bytes(0 if cell in (32, 35, 41, 44) else full[cell] for cell in range(81))
    for cells, limit, wanted, name in [
        (puzzles.WIKIPEDIA.cells[:27] + full[27:], 2, 1, "a puzzle with one solution"),
        (full, 2, 1, "a solved board"),
        (UNSOLVABLE.cells, 2, 0, "a puzzle with no solution"),
        (twofold, 2, 2, "a puzzle with two solutions"),
        (twofold, 5, 2, "a puzzle with two solutions"),
        (bytes(81), 2, 2, "the empty board"),
        (bytes(81), 5, 5, "the empty board"),
    ]:
        board = _strings(cells)
        result = _call(answer, board, limit, advice=f"On {name}, does it stop at the limit?")
        expect(result == wanted, f"With limit={limit}, it returned {result!r} for {name}.")
        expect(board == _strings(cells), "It left digits on the board: undo every placement.")
    return "The answer is unique exactly when this returns 1."


@exercise
def solve_with_a_loop(answer: Answer) -> str:
    for puzzle in (puzzles.WIKIPEDIA, puzzles.EASY[0]):
        solution = solve(puzzle).cells
        for cells in (
            solution[:36] + puzzle.cells[36:],
            puzzle.cells[:54] + solution[54:],
            solution,
        ):
            board = _strings(cells)
            result = _call(answer, board, may_recurse=False)
            expect(board == _strings(solution), "It did not fill the board with the solution.")
            expect(result is True, f"It solved the board, but returned {result!r}, not True.")
    # The search has to back out of several choices before it can give up.
    stuck = parse("12345...." + "......9.." + "." * 9 + ".....9..." + "." * 45)
    board = _strings(stuck.cells)
    result = _call(answer, board, may_recurse=False, advice="What if there is no solution?")
    expect(result is False, f"It returned {result!r} for a puzzle with no solution, not False.")
    return "The index into the blanks is all that is left of the call stack."


def _expect_tightest(answer: Answer, puzzle: Puzzle) -> None:
    counts = {
        divmod(cell, 9): len(candidates(puzzle.cells, cell))
        for cell in range(81)
        if not puzzle.cells[cell]
    }
    result = _call(answer, _strings(puzzle.cells))
    expect(result in list(counts), f"It returned {result!r}, not the (row, column) of a blank.")
    best = min(counts, key=counts.__getitem__)
    expect(
        counts[result] == counts[best],
        f"It chose {result}, where the number of candidates is {counts[result]}; "
        f"at {best} it is {counts[best]}."
        + (' If all blanks look alike to it, mind that 5 != "5".' if result == min(counts) else ""),
    )


def _strings(cells: Sequence[int]) -> list[list[str]]:
    return [[str(digit or ".") for digit in cells[i : i + 9]] for i in range(0, 81, 9)]


def _call(answer: Answer, *arguments: object, may_recurse: bool = True, advice: str = "") -> Any:
    """Call a student's function, and stop it if it runs on and on."""
    lines = 0

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines
        lines += 1
        expect(lines < MOST_LINES, f"{TOO_LONG} {advice}".strip())
        if event == "call" and not may_recurse and _is_recursive(frame):
            raise NotYet(f"{frame.f_code.co_name} calls itself.")
        return on_line

    earlier = sys.gettrace()
    sys.settrace(on_line)
    try:
        return answer(*arguments)
    finally:
        sys.settrace(earlier)


def _is_recursive(frame: FrameType) -> bool:
    caller = frame.f_back
    while caller and caller.f_code not in (frame.f_code, _call.__code__):
        caller = caller.f_back
    return caller is not None and caller.f_code is frame.f_code
