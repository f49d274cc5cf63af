"""Read a solver's moves as a search, and note what stands out.

Nothing here is a fault by itself. Correct solvers write a digit before they check it, write
over one without erasing it, and leave old digits on a board that they never read.
"""

from dataclasses import dataclass

from ..grid import box_of, peers
from .messages import Attempt, is_solution

KINDS = ("row", "column", "box")


def units_of(cell: int) -> dict[str, int]:
    r, c = divmod(cell, 9)
    return {"row": r, "column": c, "box": box_of(r, c, 9)}


@dataclass
class Clash:
    move: int  # counted from 1
    cell: int
    other: int

    @property
    def kinds(self) -> list[str]:
        """The kinds of unit that the two cells share."""
        return [kind for kind in KINDS if units_of(self.cell)[kind] == units_of(self.other)[kind]]


class History:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt, self.clues = attempt, attempt.puzzle.cells
        run = attempt.run
        self.replayable = bool(run and not run.on_copy)
        self.moves = attempt.copy_moves
        if run and self.replayable:
            self.moves = list(zip(run._trace.cells, run._trace.digits, strict=True))

        self.kept_clashes: list[Clash] = []  # the search went on from these
        self.clue_changed = 0  # each of these is the number of the first such move, or 0
        self.solved = 0
        self.built_on_leftover = 0
        self.leftover = -1  # a cell whose digit outlived the choice that led to it
        self.retried = False  # some cell was given a second digit
        self.reused: set[str] = set()  # kinds of unit that got back a digit once taken from them

        self._cells = list(self.clues)
        self._path: list[int] = []  # the cells of the choices that stand, oldest first
        self._unconfirmed: list[Clash] = []  # made by the latest placement
        self._tried: dict[int, int] = {}
        self._withdrawn: set[tuple[str, int, int]] = set()
        self._read()

    def _read(self) -> None:
        skip = False
        for number, (cell, digit) in enumerate(self.moves, start=1):
            if skip:
                skip = False
            elif digit:
                self._place(number, cell, digit)
            elif self.moves[number : number + 1] == [(cell, self._cells[cell])]:
                skip = True  # lifted for a check, and put straight back
            else:
                self._erase(number, cell)
        claims_success = self.attempt.ending == "returned" and not self.attempt.said_no
        # A set of free digits complains when it is asked for a digit that is taken.
        if (claims_success and all(self._cells)) or self.attempt.error.startswith("KeyError"):
            self.kept_clashes += self._unconfirmed

    def _place(self, number: int, cell: int, digit: int) -> None:
        self.kept_clashes += self._unconfirmed
        standing = {other for other in peers(9)[cell] if self.clues[other] or other in self._path}
        self._unconfirmed = [
            Clash(number, cell, other) for other in sorted(standing) if self._cells[other] == digit
        ]
        if not self.built_on_leftover and self._leftovers():
            self.built_on_leftover, self.leftover = number, self._leftovers()[0]
        self.retried |= self._tried.setdefault(cell, digit) != digit
        self.reused |= {
            k for k, unit in units_of(cell).items() if (k, unit, digit) in self._withdrawn
        }
        self._cells[cell] = digit
        self._path.append(cell)
        if not self.solved and all(self._cells) and is_solution(self._cells, self.attempt.puzzle):
            self.solved = number

    def _erase(self, number: int, cell: int) -> None:
        if self.clues[cell]:
            self.clue_changed = self.clue_changed or number
        if cell in self._path:
            del self._path[self._path.index(cell) :]
            self._unconfirmed = []
        self._withdrawn |= {(k, unit, self._cells[cell]) for k, unit in units_of(cell).items()}
        self._cells[cell] = 0

    def _leftovers(self) -> list[int]:
        filled = (cell for cell in range(81) if self._cells[cell] and not self.clues[cell])
        return [cell for cell in filled if cell not in self._path]

    def goes_in_circles(self) -> bool:
        """Whether the later half of the moves is one stretch, repeated again and again."""
        tail = self.moves[len(self.moves) // 2 :]
        periods = (p for p in range(1, len(tail) // 4) if tail[p] == tail[0])
        return any(tail[period:] == tail[:-period] for period in periods)
