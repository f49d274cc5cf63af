"""Checks for 04_smaller_trees."""

from collections.abc import Callable
from functools import partial

from .. import puzzles, solvers
from ..grid import Board, candidates, cell_name
from ..measure import run
from ..reading import parse
from ..solving import count_solutions
from .feedback import NotYet, exercise, expect

Picker = Callable[[Board], tuple[int, int] | None]
BUDGET = 5_000  # placements of fewest_first that a check will wait for


@exercise
def next_blank(answer: Picker) -> str:
    """`answer(board)` picks as well as fewest_first does, with much less work."""
    sample = puzzles.WIKIPEDIA, puzzles.MEDIUM[2], puzzles.LEETCODE_2
    search = solvers.counted(partial(_search, answer))
    theirs = sum(run(search, puzzle).work or 0 for puzzle in sample)
    ours = sum(run(solvers.fewest_first, puzzle).work or 0 for puzzle in sample)
    share = f"{theirs / ours:.0%} of the work of fewest_first"
    expect(theirs < 0.7 * ours, f"Your picks are good, but take {share}. Stop scanning sooner.")
    return f"That takes {share}."


def _search(pick: Picker, board: Board) -> bool:
    # list.copy goes round a watched row's counters, so only the student's reads are counted.
    cells = [digit for row in board for digit in list.copy(row)]
    options = {divmod(i, 9): candidates(cells, i) for i, digit in enumerate(cells) if not digit}
    blank = pick(board)
    if not options:
        expect(blank is None, f"On a full board, return None, not {blank!r:.40}.")
        return True
    if not isinstance(blank, tuple) or blank not in options:
        raise NotYet(f"Return the tuple (row, column) of a blank, not {blank!r:.40}.")
    (r, c), fewest = blank, min(map(len, options.values()))
    expect(
        len(options[blank]) <= max(1, fewest),
        f"You pick {cell_name(9 * r + c, 9)}, which has {len(options[blank])} candidates, "
        f"while another blank has {fewest}.",
    )
    for d in options[blank]:
        board[r][c] = d
        if _search(pick, board):
            return True
        board[r][c] = 0
    return False


@exercise
def hidden_singles(answer: Callable[[Board, int], dict[int, int]]) -> str:
    """`answer(board, r)` maps each digit that has one place in row `r` to that column."""
    for puzzle in puzzles.MEDIUM[12], puzzles.WIKIPEDIA, *puzzles.MEDIUM:
        for r, row in enumerate(puzzle.board()):
            fits = {c: candidates(puzzle.cells, 9 * r + c) for c in range(9) if not row[c]}
            places = {d: [c for c in fits if d in fits[c]] for d in range(1, 10)}
            right = {d: columns[0] for d, columns in places.items() if len(columns) == 1}
            given = answer(puzzle.board(), r)
            on = f"On {puzzle.name} with r = {r} you return {given!r:.60}"
            expect(isinstance(given, dict), f"{on}. Return a dict such as {{digit: column}}.")
            for column in given.values():
                expect(column in range(9), f"{on}. Each value should be one column, from 0 to 8.")
                expect(not row[column], f"{on}, but column {column} is not a blank.")
            for d, columns in places.items():
                expect(
                    given.get(d) == right.get(d),
                    f"{on}, but the columns of the blanks where {d} fits are {columns}. "
                    "Mind that a column with a clue is no place for a digit.",
                )
            expect(given == right, f"{on}. The keys should be digits from 1 to 9.")
    return "Do the same for columns and boxes, and you have every hidden single."


@exercise
def upset(answer: object) -> str:
    """`answer` is a puzzle on which fewest_first makes more placements than bitset."""
    puzzle = parse(answer)
    expect(count_solutions(puzzle) == 1, "Choose a puzzle that has exactly one solution.")
    clever = run(solvers.fewest_first, puzzle, budget=BUDGET)
    plain = run(solvers.bitset, puzzle, budget=10 * BUDGET)
    counts = ", and ".join(
        f"{each.solver} makes {'' if each.solution else 'at least '}{each.placements:,} placements"
        for each in (clever, plain)
    )
    decided = clever.solution or plain.placements < clever.placements
    expect(decided, f"This search is too long to check: {counts}. Try a smaller one.")
    expect(plain.placements < clever.placements, f"On this puzzle {counts}.")
    return f"{counts}."
