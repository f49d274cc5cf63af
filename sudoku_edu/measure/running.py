"""Run a solver under a watcher."""

import warnings
from dataclasses import replace
from functools import partial
from inspect import unwrap

from ..arguments import optional_limit
from ..grid import Puzzle
from ..reading import parse
from ..solvers.naming import ALL, as_solver, name_of
from ..solvers.tables import Solver
from .lines import record_lines
from .outcome import outcome_of, searched_a_copy
from .result import ON_A_COPY, Run, run_from
from .watcher import Watcher

DEFAULT_BUDGET = 1_000_000


def run(solver: Solver | str, puzzle: object, budget: int | None = DEFAULT_BUDGET) -> Run:
    """Run `solver` on `puzzle`, counting and recording, for at most `budget` placements."""
    solver = as_solver(solver)
    try:
        result = watched_run(solver, parse(puzzle), optional_limit(budget, "budget"))
    except KeyboardInterrupt:
        if solver not in ALL:
            raise  # a student wants to see which of their lines it was on
        raise KeyboardInterrupt("the search was stopped; a budget would stop it for you") from None
    if result.on_copy:
        warnings.warn(ON_A_COPY, stacklevel=2)
    return result


def watched_run(solver: Solver, puzzle: Puzzle, budget: float, *, record: bool = True) -> Run:
    # Telling a search from an answer copied back takes one boardful of moves.
    watcher = Watcher(puzzle, budget, max_moves=None if record else len(puzzle.cells))
    if code := getattr(unwrap(solver), "__code__", None):
        watcher.sites.include(code)  # shown even if the solver makes no move
    board = watcher.rows(puzzle.board())
    returned = watcher.watch(lambda: solver(board))
    builtin = solver in ALL
    answer = returned if isinstance(returned, list) and returned else board
    result = run_from(
        watcher,
        name_of(solver),
        outcome_of(watcher, answer, returned),
        work_counted=getattr(solver, "counted", False),
        on_copy=not builtin and searched_a_copy(watcher, answer),
    )
    rerun = partial(record_lines, partial(_solve_watched, solver), puzzle, budget)
    return replace(result, _builtin=builtin, _record_lines=rerun)


def _solve_watched(solver: Solver, watcher: Watcher) -> object:
    return solver(watcher.rows(watcher.puzzle.board()))
