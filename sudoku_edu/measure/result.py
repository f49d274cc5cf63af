"""A Run: everything that is known about one solver on one puzzle."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from ..drawing import board_html
from ..grid import Puzzle
from .lines import Lines
from .outcome import Outcome, Status
from .trace import Trace
from .watcher import Watcher

SEARCH_COUNTERS = ("placements", "backtracks", "dead_ends", "max_depth")
WORK_COUNTERS = ("cell_reads", "cell_writes", "table_reads", "table_writes", "work")
ON_A_COPY = "The solver seems to search a copy of the board, so its moves could not be watched."


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Run:
    """The result of `run`. docs/api.md gives the exact meaning of each counter."""

    solver: str
    puzzle: Puzzle
    status: Status
    solution: Puzzle | None
    note: str
    placements: int
    backtracks: int
    dead_ends: int
    profile: list[int]
    cell_reads: int
    cell_writes: int
    table_reads: int
    table_writes: int
    work_counted: bool
    on_copy: bool

    # For the plots and the stepper; not public.
    _trace: Trace
    _builtin: bool = False
    _opens_at: int = 0  # the move that the stepper starts on
    _record_lines: Callable[[int], Lines] | None = None  # runs it again, from a move

    @property
    def max_depth(self) -> int:
        """The most blanks that were filled at one time."""
        return len(self.profile)

    @property
    def work(self) -> int | None:
        """All reads and writes, or None if the solver keeps state that cannot be watched."""
        if not self.work_counted:
            return None
        return self.cell_reads + self.cell_writes + self.table_reads + self.table_writes

    def moves(self) -> list[tuple[int, int, int]]:
        """(row, column, digit) of each move in order. Digit 0 is a backtrack."""
        trace, size = self._trace, self.puzzle.size
        if len(trace) < self.placements + self.backtracks:
            warnings.warn(f"only the first {len(trace):,} moves were recorded", stacklevel=2)
        # Equal moves share one tuple, which keeps millions of them small.
        digits = set(trace.digits)
        move = [{d: (*divmod(cell, size), d) for d in digits} for cell in range(size * size)]
        return [move[cell][d] for cell, d in zip(trace.cells, trace.digits, strict=True)]

    def _counters(self) -> dict[str, int | None]:
        """Each counter, or None where a number would mislead."""
        return {
            **{name: None if self.on_copy else getattr(self, name) for name in SEARCH_COUNTERS},
            **{name: getattr(self, name) if self.work_counted else None for name in WORK_COUNTERS},
        }

    def _title(self) -> str:
        size = self.puzzle.size
        return f"{self.solver} on {self.puzzle.name or f'a {size}x{size} puzzle'}"

    def _shown_counters(self) -> list[tuple[str, str]]:
        return [
            (name.replace("_", " "), "not counted" if value is None else f"{value:,}")
            for name, value in self._counters().items()
        ]

    def __repr__(self) -> str:
        counters = ", ".join(f"{name} {value}" for name, value in self._shown_counters())
        return f"<Run of {self._title()}: {self.status}; {counters}>\n{self.note}".rstrip()

    def _repr_html_(self) -> str:
        shown = self.solution or self.puzzle
        plain = 'style="background:transparent"'
        rows = "".join(
            f'<tr {plain}><td style="text-align:left;padding:3px 12px;font-size:15px">{name}</td>'
            f'<td style="text-align:right;padding:3px 12px;font-size:15px">{value}</td></tr>'
            for name, value in self._shown_counters()
        )
        return (
            f"<p><b>{escape(self._title())}: {self.status}.</b> {escape(self.note)}</p>"
            f'<table style="margin:0"><tr {plain}>'
            f'<td style="padding:0">{board_html(shown.cells, shown.filled)}</td>'
            f'<td><table style="margin:0">{rows}</table></td></tr></table>'
        )


def run_from(
    watcher: Watcher,
    solver: str,
    outcome: Outcome,
    *,
    work_counted: bool = False,
    on_copy: bool = False,
) -> Run:
    """The Run that a watcher saw."""
    return Run(
        solver=solver,
        puzzle=watcher.puzzle,
        status=outcome.status,
        solution=outcome.solution,
        note=f"{outcome.note} {ON_A_COPY}".strip() if on_copy else outcome.note,
        placements=watcher.placements,
        backtracks=watcher.backtracks,
        dead_ends=watcher.dead_ends,
        profile=[count for count in watcher.at_depth if count],
        cell_reads=watcher.board_tally.reads,
        cell_writes=watcher.board_tally.writes,
        table_reads=watcher.table_tally.reads,
        table_writes=watcher.table_tally.writes,
        work_counted=work_counted and not on_copy,
        on_copy=on_copy,
        _trace=watcher.trace(),
    )


def as_run(run: object, taker: str) -> Run:
    """`run`, if it is one whose moves were watched; otherwise say what `taker` needs."""
    run = getattr(run, "run", run)  # a Verdict stands for its run
    if not isinstance(run, Run):
        raise TypeError(
            f"{taker} takes a run, not a {type(run).__name__}: "
            "make one with run(solvers.bitset, puzzle)"
            + (". A verdict has no run if its code never ran" if run is None else "")
        )
    if run.on_copy:
        raise ValueError(f"{ON_A_COPY} Make it write to the board that it is given.")
    return run
