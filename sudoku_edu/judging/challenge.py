"""Hard boards, for a solver that is already known to be right."""

from dataclasses import replace
from functools import cache
from time import perf_counter

from ..grid import Puzzle
from ..measure import run
from ..puzzles import EASTER_MONSTER, INKALA_2012, LEETCODE_SLOW
from ..solvers import propagate
from .candidate import Candidate
from .failure import explain
from .timing import challenge_limit
from .verdict import Verdict

BOARDS = (LEETCODE_SLOW, EASTER_MONSTER, INKALA_2012)
BUDGET = 100_000
HEADINGS = ("board", "your placements", "your time", "our placements", "our time")
SMALLER_TREE = (
    "Make the tree smaller before you make each step faster. "
    "Fill next the blank that has the fewest candidates."
)
CHEAPER_STEPS = (
    "If you do not already, fill next the blank that has the fewest candidates. Then make each "
    "step cheaper: keep a set or a bitmask for each row, column and box, and scan nothing."
)
NEXT = "To go further, also place a digit that has just one cell left in a unit, as ours does."


def challenge(candidate: Candidate, accepted: Verdict) -> Verdict:
    table: list[tuple[str, ...]] = [HEADINGS]
    for board in BOARDS:
        watched = candidate.watch(board, BUDGET, seconds=2 * challenge_limit())
        seen = watched.run if watched.run and not watched.run.on_copy else None
        if watched.ending == "out of budget":
            table.append((board.name, f"over {BUDGET:,}", "stopped", *_ours(board)))
            summary = f"It is right, but needs more than {BUDGET:,} placements on {board.name}."
            failed = replace(accepted, _summary=summary, _hint=SMALLER_TREE)
        else:
            placements = f"{seen.placements:,}" if seen and watched.passed else "not counted"
            timed = candidate.attempt(board, seconds=challenge_limit())
            if timed.passed:
                table.append((board.name, placements, _time(timed.seconds), *_ours(board)))
                continue
            if timed.ending != "timed out":
                return explain(candidate, timed, earlier=())
            table.append((board.name, placements, "out of time", *_ours(board)))
            summary = f"It is right, but ran out of time on {board.name}."
            failed = replace(accepted, _summary=summary, _hint=CHEAPER_STEPS)
        return replace(failed, status="too slow", run=watched.run, _table=tuple(table))
    summary = f"{accepted._summary} It passed the challenge too."
    return replace(accepted, _summary=summary, _table=tuple(table), _hint=NEXT)


@cache
def _ours(board: Puzzle) -> tuple[str, str]:
    start = perf_counter()
    propagate(board.board())
    seconds = perf_counter() - start
    return f"{run(propagate, board).placements:,}", _time(seconds)


def _time(seconds: float) -> str:
    return f"{1000 * seconds:,.1f} ms"
