"""Time limits, scaled to the speed of this machine."""

import time
from functools import cache

from ..grid import Puzzle
from ..puzzles import WIKIPEDIA
from ..solvers import recompute

# Seconds of processor time, on a machine where the yardstick takes YARDSTICK_SECONDS.
SECONDS_A_BOARD = 1.0
SECONDS_A_BLANK = 0.12
CHALLENGE_SECONDS = 6.0
IMPORT_SECONDS = 8.0
YARDSTICK_SECONDS = 0.06


@cache
def slowness() -> float:
    """How many times slower this machine is than the one that the limits are stated for."""
    start = time.thread_time()
    for _ in range(4):
        recompute(WIKIPEDIA.board())
    return min(max((time.thread_time() - start) / YARDSTICK_SECONDS, 0.75), 10)


def limit_for(puzzle: Puzzle) -> float:
    return (SECONDS_A_BOARD + SECONDS_A_BLANK * puzzle.blanks) * slowness()


def short_limit() -> float:
    """For a look at a solver that decides no verdict."""
    return SECONDS_A_BOARD * slowness()


def import_limit() -> float:
    return IMPORT_SECONDS * slowness()


def challenge_limit() -> float:
    return CHALLENGE_SECONDS * slowness()
