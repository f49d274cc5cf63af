"""The stepper, the race and the playground. The widget libraries load on first use."""

from typing import TYPE_CHECKING, Literal

from ..measure import Run

if TYPE_CHECKING:
    from .panel import Playground
    from .racetrack import Race
    from .stepper import Stepper


def step_through(
    run: Run,
    by: Literal["move", "line"] = "move",
    *,
    start: int | None = None,
    predict: bool = False,
) -> "Stepper":
    """A widget that replays `run` from move `start`, by move or by line of code.

    With `predict`, it asks what happens next before showing it.
    """
    from .stepper import Stepper

    return Stepper(run, by, start, predict)


def race(*runs: Run, clock: Literal["moves", "work"] = "moves") -> "Race":
    """A widget that replays runs side by side, on one clock of moves or of work."""
    from .racetrack import Race

    return Race(runs, clock)


def playground(puzzle: object = None) -> "Playground":
    """A panel for picking, pasting or typing a puzzle, and stepping through its search."""
    from .panel import Playground

    return Playground(puzzle)
