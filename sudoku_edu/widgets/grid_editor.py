"""A board of text boxes that marks its own clashes."""

from collections.abc import Callable, Sequence
from math import isqrt
from typing import Any

import ipywidgets

from ..grid import InvalidPuzzle, Puzzle, cell_name, clashes
from ..measure.watcher import digit_of


class GridEditor(ipywidgets.GridBox):  # type: ignore[misc]
    def __init__(self, on_edit: Callable[[], None]) -> None:
        super().__init__()
        self.add_class("se-editor")
        self._on_edit = on_edit
        self._loading = False
        layout = ipywidgets.Layout()
        self._boxes = [ipywidgets.Text(layout=layout) for _ in range(81)]
        for box in self._boxes:
            box.observe(self._typed, "value")

    def show(self, cells: Sequence[int]) -> None:
        size = isqrt(len(cells))
        self._loading = True
        for cell, digit in enumerate(cells):
            self._boxes[cell].value = str(digit or "")
            self._boxes[cell].tooltip = cell_name(cell, size)
        self._loading = False
        self.children = self._boxes[: len(cells)]
        (self.add_class if size == 4 else self.remove_class)("se-editor-4")
        self._edited()

    def puzzle(self) -> Puzzle:
        """What was typed. Raise InvalidPuzzle if it is not a puzzle."""
        size = isqrt(len(self.children))
        for cell, digit in enumerate(self.digits()):
            if digit > size:
                raise InvalidPuzzle(
                    f"{cell_name(cell, size)} holds {self._boxes[cell].value!r:.20}, "
                    f"not a digit from 1 to {size}"
                )
        return Puzzle(self.digits())

    def digits(self) -> bytes:
        return bytes(digit_of(box.value.strip()) for box in self.children)

    def _typed(self, change: Any) -> None:
        if self._loading:
            return
        if len(change.old) == 1 and len(change.new) == 2 and change.old in change.new:
            change.owner.value = change.new.replace(change.old, "", 1)  # typing replaces the digit
        self._edited()

    def _edited(self) -> None:
        digits = self.digits()
        clashing = {cell for pair in clashes(digits) for cell in pair}
        for cell, box in enumerate(self.children):
            faulty = cell in clashing or digits[cell] > isqrt(len(digits))
            (box.add_class if faulty else box.remove_class)("se-clash")
        self._on_edit()
