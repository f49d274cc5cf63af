"""A run's tree, read from its trace.

The depths of the placements, in the order made, are the whole shape: a placement's subtree
runs from its own index to that of the next placement at the same depth or less.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import cell_name
from ..measure.result import Run
from ..measure.trace import NOT_A_DIGIT
from .wording import amount


class Tree(NamedTuple):
    """The recorded placements of a run, and how to label and colour them."""

    run: Run
    label: str
    colour: str
    cells: NDArray[np.uint8]
    digits: NDArray[np.uint8]
    depths: NDArray[np.uint8]

    @property
    def deepest(self) -> int:
        return int(self.depths.max(initial=0))

    @property
    def cut_short(self) -> bool:
        return self.run.status == "out of budget"

    @property
    def is_partial(self) -> bool:
        """Whether the search has placements that are not here."""
        return self.cut_short or len(self.depths) < self.run.placements

    def is_same_as(self, other: "Tree") -> bool:
        parts = ("cells", "digits", "depths")
        same = all(np.array_equal(getattr(self, part), getattr(other, part)) for part in parts)
        return same and not self.is_partial and not other.is_partial

    def size_in_words(self) -> str:
        size = amount(self.run.placements, self.cut_short, "placement")
        drawn = len(self.depths)
        return f"{size} ({drawn:,} drawn)" if drawn < self.run.placements else size

    def cell_of(self, node: int) -> str:
        return cell_name(int(self.cells[node]), self.run.puzzle.size)

    def digit_of(self, node: int) -> str:
        return "?" if self.digits[node] == NOT_A_DIGIT else str(self.digits[node])

    def spans(self, depth: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where the subtree of each placement at this depth starts, and where it ends."""
        starts = np.flatnonzero(self.depths <= depth)
        ends = np.append(starts, len(self.depths))[1:]
        here = self.depths[starts] == depth
        return starts[here], ends[here]

    def solution_path(self) -> list[int]:
        """The placements from the root to the solution, if the search is seen to reach one."""
        if self.run.status != "solved" or self.is_partial or not len(self.depths):
            return []
        depths = self.depths.tobytes()
        return [depths.rfind(depth) for depth in range(1, depths[-1] + 1)]


def tree_of(run: Run, label: str, colour: str) -> Tree:
    trace = run._trace
    cells, digits, depths = (
        np.frombuffer(column, np.uint8) for column in (trace.cells, trace.digits, trace.depths)
    )
    placements = np.flatnonzero(digits)
    return Tree(run, label, colour, cells[placements], digits[placements], depths[placements])
