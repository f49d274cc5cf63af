"""A learner's solver, together with the way to call it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..grid import Puzzle
from ..measure.lines import Lines
from .forms import ALL_FORMS
from .messages import Attempt, Request
from .process import Process
from .signatures import Entry
from .timing import limit_for


@dataclass(frozen=True)
class Candidate:
    process: Process
    entry: Entry
    form: str
    in_place: bool

    def attempt(self, puzzle: Puzzle, *, fresh: bool = True, seconds: float = 0) -> Attempt:
        """Call it on a plain board. Unless `fresh`, it keeps the state of earlier calls."""
        return self.process.ask(self._request(puzzle, seconds)._replace(fresh=fresh), puzzle)

    def watch(
        self,
        puzzle: Puzzle,
        budget: int,
        *,
        seconds: float = 0,
        spy: bool = False,
        after: Sequence[Puzzle] = (),
    ) -> Attempt:
        """Call it on a watched board, once it has been called on the boards `after`."""
        request = self._request(puzzle, seconds)._replace(budget=budget, spy=spy, fresh=not after)
        self.warm_up(after)
        attempt = self.process.ask(request, puzzle)
        if attempt.run:
            lines = partial(self._record_lines, puzzle, budget, after)
            attempt.run = replace(attempt.run, _record_lines=lines)
        return attempt

    def warm_up(self, boards: Sequence[Puzzle]) -> None:
        for number, board in enumerate(boards):
            self.attempt(board, fresh=number == 0)

    def _request(self, puzzle: Puzzle, seconds: float) -> Request:
        cells = tuple(puzzle.cells)
        return Request(*self.entry, self.form, self.in_place, cells, seconds or limit_for(puzzle))

    def _record_lines(
        self, puzzle: Puzzle, budget: int, after: Sequence[Puzzle], start: int
    ) -> Lines:
        request = self._request(puzzle, 3 * limit_for(puzzle))
        request = request._replace(budget=budget, fresh=not after, lines_from=start)
        with Process(self.process.source, self.process.folder) as process:
            replace(self, process=process).warm_up(after)
            lines = process.ask(request, puzzle).lines
        if lines is None:
            raise ValueError("this solver could not be followed line by line: step by move instead")
        return lines

    def __str__(self) -> str:
        where = f"the global {self.entry.grid}" if self.entry.grid else "board"
        return f"{self.entry.call}, where {where} is {ALL_FORMS[self.form].description}"
