"""What the checks say once a plausible slip is made in a notebook's own answer."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest

from sudoku_edu.exercises import (
    backtracking,
    beyond_sudoku,
    feedback,
    interview,
    search_trees,
    smaller_trees,
    two_solvers,
)
from sudoku_edu.solvers import candidates

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
CHECKS = {
    "01": backtracking,
    "02": two_solvers,
    "03": search_trees,
    "04": smaller_trees,
    "06": interview,
    "07": beyond_sudoku,
}


def feedback_on(number, name, old, new, tmp_path):
    """What the check says of a notebook's folded answer, with `old` changed to `new`."""
    cells = nbformat.read(next(NOTEBOOKS.glob(f"{number}_*")), 4).cells
    tags = [cell.metadata.get("tags", []) for cell in cells]
    setup = [cell.source for cell, own in zip(cells, tags, strict=True) if "setup" in own]
    answers = re.findall(r"```python\n(def .*?)```", "".join(c.source for c in cells), re.DOTALL)
    [answer] = [each for each in answers if each.startswith(f"def {name}(")]
    assert old in answer
    parts = [
        "from sudoku_edu.solvers import candidates",
        *setup,
        *answers,
        answer.replace(old, new),
    ]
    # From a file, since a check may need the source.
    (tmp_path / "answer.py").write_text(re.sub("(?m)^%.*", "", "\n".join(parts)), "utf-8")
    check = getattr(CHECKS[number], name.removeprefix("my_"))
    return check(runpy.run_path(str(tmp_path / "answer.py"))[name])


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("is_valid", ', ("box", r // 3, c // 3, d)', "", "r1c2 and r2c1"),
        ("is_valid", "r // 3, c // 3", "r // 3 + c // 3", "which is valid"),
        ("free_digits", "range(1, 10)", "range(9)", "not [1, 2, 4]"),
        ("free_digits", "row | col | box", "row ^ col ^ box", "returned"),
        ("tightest", "min(", "max(", "number of candidates"),
        ("tightest", "key=candidates", "key=lambda b: candidates(b) or 9", "it is 0"),
        ("count_solutions", "count < limit and ", "", "stop at the limit"),
        ("count_solutions", "return count", "return min(count, 1)", "two solutions"),
        ("solve_with_a_loop", "d > last and ", "", "still running"),
        ("solve_with_a_loop", "return i == len(blanks)", "return True", "no solution"),
        ("solve_with_a_loop", "i += 1", "return solve_with_a_loop(board)", "calls itself"),
    ],
)
def test_a_slip_in_the_interview_is_refused(name, old, new, complaint, monkeypatch, tmp_path):
    monkeypatch.setattr(interview, "MOST_LINES", 300_000)
    said = feedback_on("06", name, old, new, tmp_path)
    assert not said
    assert complaint in said.message


@pytest.mark.parametrize(
    ("number", "name", "old", "new", "says"),
    [
        ("01", "fits", " and d not in box", "", "same box"),
        ("01", "fits", "return d", "d", "`return` missing"),
        ("01", "my_solver", "board[r][c] = 0  # undo", "pass", "take back"),
        ("01", "my_solver", "board[r][c] = d ", "board[r][c] == d ", "for ever"),
        ("01", "my_solver", "fits(board, r, c, d)", "d not in board[r]", "check.fits"),
        ("02", "tighter_bound", "ways *= len", "ways += len", "✗ Not yet. For small"),
        ("03", "first_guesses", "if digit:", "if True:", "backtrack"),
        ("03", "lucky_labels", "return [", "return __import__('numpy').zeros(9, int) + [", "✓"),
        ("04", "hidden_singles", "places[0]", "places", "one column"),
        ("04", "hidden_singles", " if not board[r][c]", "", "clue"),
        ("07", "cages", "search(1)", "search(0)", "from 1 to 9"),
        ("07", "cages", "digits.copy()", "set(digits)", "✓"),
        ("07", "cages", "digits.copy()", "digits", "record a copy"),
    ],
)
def test_what_a_check_says_of_a_changed_answer(number, name, old, new, says, tmp_path):
    assert says in repr(feedback_on(number, name, old, new, tmp_path))


def test_counting_once_for_each_order_of_the_blanks_is_named():
    def count_grids(board):
        blanks = [(r, c) for r in range(4) for c in range(4) if not board[r][c]]
        count = 0
        for r, c in blanks:
            for d in candidates(board, r, c):
                board[r][c] = d
                count += count_grids(board)
            board[r][c] = 0
        return count if blanks else 1

    assert "each order of the blanks" in beyond_sudoku.count_grids(count_grids).message


def test_an_endless_answer_is_stopped(monkeypatch):
    def endless(puzzle):
        while puzzle:
            pass

    monkeypatch.setattr(feedback, "MOST_SECONDS", 0.1)
    assert "still running" in beyond_sudoku.minimal(endless).message
