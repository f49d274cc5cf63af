"""The race's Python side."""

from collections.abc import Sequence
from typing import Any

import traitlets

from ..measure.result import as_run
from ..plots.stills import race_still
from .assets import bundle, read
from .payload import pack
from .replay import Replay


class Race(Replay):
    """Runs side by side; `step` is the time on their clock. `race` makes one."""

    _esm = bundle("race.js")
    _css = read("frame.css", "board.css", "race.css")
    clock = traitlets.Unicode("moves").tag(sync=True)

    def __init__(self, runs: Sequence[Any], clock: str) -> None:
        if len(runs) == 1 and isinstance(runs[0], list | tuple):
            runs = runs[0]
        self._runs = [as_run(run, "race") for run in runs]
        if len(self._runs) < 2:
            raise ValueError("a race takes two or more runs; for one, use step_through(run)")
        super().__init__(_payload=pack(self._runs), clock=self._usable_clock({"value": clock}))

    @traitlets.validate("clock")
    def _usable_clock(self, proposal: dict[str, str]) -> str:
        clock = proposal["value"]
        if clock not in ("moves", "work"):
            raise ValueError(f'clock must be "moves" or "work", not {clock!r}')
        for run in self._runs:
            if clock == "work" and run.work is None:
                raise ValueError(f'the work of {run.solver} is not counted: use clock="moves"')
        return clock

    def _finishing_times(self) -> list[int]:
        if self.clock == "work":
            return [run.work or 0 for run in self._runs]
        return [run.placements + run.backtracks for run in self._runs]

    @property
    def last_step(self) -> int:
        return max(self._finishing_times())

    def _title(self) -> str:
        return " against ".join(run.solver for run in self._runs)

    def _still(self) -> bytes:
        return race_still(self._runs, self._finishing_times(), self.clock)

    def __repr__(self) -> str:
        results = zip(self._runs, self._finishing_times(), strict=True)
        lanes = "; ".join(f"{run._title()}, {run.status} at {time:,}" for run, time in results)
        return f"<Race on a clock of {self.clock}: {lanes}>"
