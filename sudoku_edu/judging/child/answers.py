"""Find a solver's answer, wherever it put it."""

import io
import re
from typing import Any

from ...grid import Puzzle
from ...measure.watcher import digit_of
from ..forms import Form, values_in
from ..messages import Attempt, is_solution

KEPT_OUTPUT = 20_000


class Output(io.TextIOBase):
    """Stands in for `sys.stdout`, and keeps only the start of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < KEPT_OUTPUT:
            self.text += text[:KEPT_OUTPUT]
        return len(text)

    def solution(self, puzzle: Puzzle) -> list[int]:
        """The solution, if it was printed with no other board but the puzzle."""
        text = "".join(re.findall("[0-9]", self.text))
        for start in range(min(len(text) - 80, 2 * 81)):
            cells = [int(digit) for digit in text[start : start + 81]]
            if is_solution(cells, puzzle):
                rest = (text[:start] + text[start + 81 :]).replace("0", "")
                clues = str(puzzle).replace(".", "")
                return cells if len(rest.replace(clues, "", 1)) < 60 else []
        return []


def boards_in(value: object) -> list[list[Any]]:
    """The boards that `value` is or holds, as `(True, board)` or an object's attributes do."""
    if board := values_in(value):
        return [board]
    parts = list(getattr(value, "__dict__", {}).values())
    if isinstance(value, list | tuple):
        parts = list(value if isinstance(value, tuple) else value[:1])  # a list of solutions
    return [board for part in parts if (board := values_in(part))]


def best_answer(boards: list[list[Any]], puzzle: Puzzle) -> list[Any]:
    """A solution if there is one, else the first that was worked on, else the first."""

    def merit(values: list[Any]) -> tuple[bool, bool]:
        cells = [digit_of(value) for value in values]
        return is_solution(cells, puzzle), has_clues(cells, puzzle) and cells != list(puzzle.cells)

    return max(boards, key=merit, default=[])


def has_clues(cells: list[int], puzzle: Puzzle) -> bool:
    """Whether this is the puzzle's board, perhaps damaged, and not some other 9x9 table."""
    kept = sum(0 != clue == digit for clue, digit in zip(puzzle.cells, cells, strict=True))
    return 2 * kept >= puzzle.clues and max(cells) < 100


def read_answer(attempt: Attempt, values: list[Any], form: Form, in_place: bool) -> None:
    """Put the digits into `attempt`, with the first value that does not belong on a board."""
    attempt.cells = [digit_of(value) for value in values]
    strings = [isinstance(value, str) for value in values]
    # Outside LeetCode, a solver may turn the whole board into the other type.
    converted = not in_place and len(set(strings)) == 1 and strings[0] != (form.digit is str)
    for cell, (value, digit) in enumerate(zip(values, attempt.cells, strict=True)):
        if not digit and (converted or value == form.blank):
            continue
        other_blank = not digit and str(value) != "0"
        if digit > 99 or other_blank or not (converted or strings[cell] == (form.digit is str)):
            attempt.odd_kind = "type"
        elif not 1 <= digit <= 9:
            attempt.odd_kind = "range"
        else:
            continue
        simple = isinstance(value, str | int | float | None)
        attempt.odd_cell = cell
        attempt.odd_value = f"{value!r:.20}" if simple else f"a {type(value).__name__}"
        return
