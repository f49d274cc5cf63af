"""The checks of 06_interview refuse its own answers once a plausible slip is made in them."""

import re
from pathlib import Path

import nbformat
import pytest

from sudoku_edu.exercises import interview

CELLS = nbformat.read(Path(__file__).parents[2] / "notebooks/06_interview.ipynb", 4).cells
FITS = next(cell.source for cell in CELLS if cell.source.startswith("def fits"))
ANSWERS = {
    name: code
    for cell in CELLS
    for code, name in re.findall(r"```python\n(def (\w+).*?)```", cell.source, re.DOTALL)
}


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
def test_a_slip_is_refused(name, old, new, complaint, monkeypatch):
    monkeypatch.setattr(interview, "MOST_LINES", 300_000)
    assert old in ANSWERS[name]
    names = {}
    exec(f"{FITS}\n{ANSWERS[name].replace(old, new)}", names)
    feedback = getattr(interview, name)(names[name])
    assert not feedback
    assert complaint in feedback.message
