"""Experiments on a solver that has failed. Each is made only if a rule asks for it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ..grid import Puzzle, clashes
from .candidate import Candidate
from .cases import SPREAD, cases, one_blank, sparse_boards
from .forms import MIXED_FORMS
from .history import Clash, History
from .messages import Attempt
from .timing import short_limit

PROBE_BUDGET = 300


class Evidence:
    def __init__(self, candidate: Candidate, failure: History) -> None:
        self.candidate, self.failure = candidate, failure

    @cached_property
    def one_blank_failures(self) -> dict[int, Attempt]:
        """By cell, the failures among the 81 boards that have a single blank."""
        sample = self._failures(cases()[: len(SPREAD)])
        if len(sample) == len(SPREAD):
            return dict.fromkeys(range(81), sample[SPREAD[0]])
        return sample and self._failures([one_blank(cell) for cell in range(81)])

    @cached_property
    def histories(self) -> list[History]:
        """The failure, and the start of a search on boards of every size."""
        small = [each for each in cases() if each.blanks <= 4]
        large = [each for each in cases() if each.blanks > 4]
        return [self.failure, *self._watch([*small[2::8], *sparse_boards(), *large[::3]])]

    @cached_property
    def clashes(self) -> list[tuple[Clash, Puzzle]]:
        """The clashes that the solver let stand, each with its board."""
        found = []
        for history in self.histories:
            attempt, kept = history.attempt, history.kept_clashes
            if not history.moves and attempt.cells and all(attempt.cells):
                kept = [Clash(0, *pair) for pair in clashes(attempt.cells)]
            found += [(clash, attempt.puzzle) for clash in kept]
        return found

    def solves_with_other_types(self) -> bool:
        """Whether it gets right with ints what it gets wrong with strings, or the reverse."""
        boards = [one_blank(0, 5), one_blank(40, 7)]

        def solves(form: str) -> bool:
            other = replace(self.candidate, form=form)
            return all(other.attempt(board, seconds=short_limit()).solved for board in boards)

        return not solves(self.candidate.form) and any(
            map(solves, (*MIXED_FORMS, "ints", "strings", "strings-0"))
        )

    def _failures(self, boards: Sequence[Puzzle]) -> dict[int, Attempt]:
        failures = {}
        for board in boards:
            attempt = self.candidate.attempt(board, seconds=short_limit())
            if attempt.is_dear:
                return {each.cells.index(0): attempt for each in boards}
            if not attempt.passed:
                failures[board.cells.index(0)] = attempt
        return failures

    def _watch(self, boards: Iterable[Puzzle]) -> Iterable[History]:
        spy = not (self.failure.replayable and self.failure.moves)
        for board in boards:
            attempt = self.candidate.watch(board, PROBE_BUDGET, seconds=short_limit(), spy=spy)
            yield History(attempt)
            if attempt.is_dear:
                return
