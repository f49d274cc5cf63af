"""A watched board in each form."""

import sys
from time import process_time
from types import FrameType
from typing import Any

from ...grid import Puzzle
from ...measure.watcher import Watcher, digit_of
from ..forms import Form


class JudgeWatcher(Watcher):
    """Also notes two things that leave no move behind."""

    wrote_zero_first = False
    last_move_time = 0.0

    def write(self, cell: int, value: object, frame: FrameType) -> None:
        if not self.board_tally.writes:
            self.wrote_zero_first = str(value) == "0" and not self.cells[cell]
        super().write(cell, value, frame)

    def move(self, cell: int, old: int, new: int, frame: FrameType) -> None:
        super().move(cell, old, new, frame)
        if self.placements < 1000 or not self.placements % 100:  # asking the time is slow
            self.last_move_time = process_time()


def board_for(puzzle: Puzzle, form: Form, watcher: Watcher | None) -> Any:
    board = form.write(puzzle)
    if watcher is None or form.shape == "text":
        return board
    if form.shape == "array":
        return _watched_array(board, watcher)
    return watcher.rows(board) if form.shape == "rows" else watcher.rows([board])[0]


def _watched_array(array: Any, watcher: Watcher) -> Any:
    import numpy

    class WatchedArray(numpy.ndarray[Any, Any]):
        # Rows and slices are views of this same class, so look at what changed underneath.
        def __setitem__(self, index: Any, value: Any) -> None:
            super().__setitem__(index, value)
            for cell, digit in enumerate(array.ravel().tolist()):
                if digit_of(digit) != watcher.cells[cell]:
                    watcher.write(cell, digit, sys._getframe(1))

    return array.view(WatchedArray)
