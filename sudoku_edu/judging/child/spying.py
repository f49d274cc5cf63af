"""Follow a search that runs on a copy of the board, by looking at the solver's variables.

This sees the board only at each recursive call: enough to name a bug, too little for a replay.
"""

from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Literal

from ...measure.watcher import Watcher, digit_of
from ..forms import values_in
from ..messages import is_solution
from ..outline import FILENAME
from .answers import has_clues

MOST_LOOKS = 600


class Spy:
    """A profile function, for `sys.setprofile`."""

    def __init__(self, watcher: Watcher, recursive: set[str]) -> None:
        self.watcher, self.puzzle, self.recursive = watcher, watcher.puzzle, recursive
        self.saw_a_copy = False
        self.moves: list[tuple[int, int]] = []
        self._cells = list(self.puzzle.cells)
        self._looks = 0
        self._solved: object = None
        self._finder: CodeType | None = None  # the recursive function that saw it solved
        self._results: list[bool] = []  # what that function returned from then on

    def __call__(self, frame: FrameType, event: str, result: object) -> None:
        code = frame.f_code
        if code.co_filename != FILENAME or code.co_name.startswith("<"):
            return
        if self.watcher.placements and not self.saw_a_copy:
            return  # the watcher sees it all
        recursive = code.co_name in self.recursive
        if event == "call" and recursive:
            for _, cells in self._boards(frame):
                self._move_to(cells)
                break
        elif event == "return":
            if self._solved is None and (recursive or self.puzzle.blanks < 5):
                for board, cells in self._boards(frame):
                    if is_solution(cells, self.puzzle):
                        self._solved = board
            if self._solved is not None and recursive and self._finder in (None, code):
                self._finder = code
                self._results.append(result is not None and result is not False)

    def fate_of_solution(self) -> Literal["", "kept", "dropped"]:
        if self._solved is None:
            return ""
        cells = [digit_of(value) for value in values_in(self._solved) or []]
        forgotten = self._results and self._results[0] and not self._results[-1]
        return "kept" if is_solution(cells, self.puzzle) and not forgotten else "dropped"

    def _boards(self, frame: FrameType) -> Iterator[tuple[object, list[int]]]:
        """Each board within the frame's reach that differs from the puzzle."""
        self._looks += 1
        if self._looks > MOST_LOOKS:
            return
        variables = dict(frame.f_locals)
        attributes = getattr(variables.get("self"), "__dict__", {})
        for value in [*variables.values(), *attributes.values()]:
            values = values_in(value) or []
            cells = [digit_of(each) for each in values if not isinstance(each, bool)]
            if (
                len(cells) == 81
                and has_clues(cells, self.puzzle)
                and bytes(cells) != self.puzzle.cells
            ):
                # The given board itself differs from the puzzle once a clue is erased.
                self.saw_a_copy |= not self.watcher.placements and cells != self.watcher.cells
                yield value, cells

    def _move_to(self, cells: list[int]) -> None:
        changed = [cell for cell in range(81) if cells[cell] != self._cells[cell]]
        self.moves += [(cell, 0) for cell in reversed(changed) if self._cells[cell]]
        self.moves += [(cell, cells[cell]) for cell in changed if cells[cell]]
        self._cells = cells
