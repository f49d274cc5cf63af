"""The stepper's Python side."""

from ..arguments import whole_number
from ..measure import Run
from ..measure.lines import Lines
from ..measure.result import as_run
from .assets import bundle, read
from .payload import pack
from .replay import Replay


class Stepper(Replay):
    """Board, code, stack and search tree at one moment of a run. `step_through` makes one."""

    _esm = bundle("stepper.js")
    _css = read("frame.css", "board.css", "tree.css", "stepper.css")

    def __init__(self, run: Run, by: str, start: int | None, predict: bool) -> None:
        self._run = run = as_run(run, "step_through")
        if by not in ("move", "line"):
            raise ValueError(f'by must be "move" or "line", not {by!r}')
        if by == "line" and predict:
            raise ValueError('predict mode asks about moves: leave out by="line"')
        self._start = run._opens_at if start is None else whole_number(start, "start")
        if self._start > len(run._trace):
            raise ValueError(f"start must be a move from 0 to {len(run._trace):,}, not {start:,}")
        self._lines = _lines_of(run, self._start) if by == "line" else None
        super().__init__(
            _payload=pack([run], self._lines, bool(predict)),
            step=0 if self._lines else self._start,
        )

    @property
    def last_step(self) -> int:
        return len(self._lines.steps) - 1 if self._lines else len(self._run._trace)

    def _title(self) -> str:
        return self._run._title()

    def _still(self) -> bytes:
        # Imported late, so that the browser unpacks the moves while matplotlib loads.
        from ..plots.stills import stepper_still

        moves = self._lines.steps[self.step].moves if self._lines else self.step
        return stepper_still(self._run, moves)

    def __repr__(self) -> str:
        run = self._run
        return (
            f"<Stepper: {self._title()}, by {'line' if self._lines else 'move'} from move "
            f"{self._start:,}; {run.status}, placements {run.placements:,}, "
            f"backtracks {run.backtracks:,}>"
        )


def _lines_of(run: Run, start: int) -> Lines:
    """Run the solver again, and make sure that it did the same thing."""
    lines = run._record_lines(start) if run._record_lines else None
    if lines is None or not lines.steps:
        raise ValueError(
            f'no line of this solver can be followed after move {start:,}: use by="move"'
        )
    first, again = run._trace, lines.trace
    if not (first.cells.startswith(again.cells) and first.digits.startswith(again.digits)):
        raise ValueError(
            'by="line" runs the solver again, and this time it made other moves. '
            'Seed its random choices and reset its global state, or use by="move"'
        )
    return lines
