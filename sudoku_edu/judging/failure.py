"""From a board that a solver failed on to a verdict that explains why."""

from collections.abc import Sequence
from dataclasses import replace

from ..grid import Puzzle, with_digit
from .candidate import Candidate
from .cases import solution_of
from .diagnosis import cause_of, is_endless
from .evidence import Evidence
from .hints import HINTS, HOW_TO_CALL, TOO_SLOW
from .history import History
from .messages import Attempt
from .symptoms import first_symptom
from .timing import limit_for, short_limit
from .verdict import Status, Verdict

REPLAY_BUDGET = 20_000
STATUS: dict[str, Status] = {
    "returned": "wrong answer",
    "crashed": "error",
    "timed out": "too slow",
}
ON_A_COPY = "The search ran on a copy of the board, so it cannot be replayed."


def explain(candidate: Candidate, failed: Attempt, earlier: Sequence[Puzzle]) -> Verdict:
    """`earlier` are the boards that it solved, in the same namespace, before it failed."""
    timed_out = failed.ending == "timed out"
    after = _boards_that_spoil(candidate, failed, earlier)
    if not (after or failed.is_dear):
        failed = _shrunk(candidate, failed)
    seconds = short_limit() if timed_out else 0
    spy = not failed.is_dear
    watched = candidate.watch(failed.puzzle, REPLAY_BUDGET, seconds=seconds, spy=spy, after=after)
    # The plain board decides how it ended; the watched one only adds the moves.
    if watched.passed or watched.ending != failed.ending:
        watched = replace(failed, run=None if watched.passed else watched.run, idle=watched.idle)
    evidence = Evidence(candidate, History(watched))
    if after:
        cause: str | None = "shared state"
    elif timed_out:
        cause = "endless loop" if is_endless(evidence) else None
    else:
        cause = cause_of(evidence)
    return _verdict(candidate, evidence.failure, cause, solved_any=bool(earlier))


def _boards_that_spoil(
    candidate: Candidate, failed: Attempt, earlier: Sequence[Puzzle]
) -> Sequence[Puzzle]:
    """Boards after which it fails on one that it can solve when fresh; or none."""
    # With time to spare, so that a solver that is merely near the limit is not accused.
    seconds = limit_for(failed.puzzle) / (3 if failed.ending == "timed out" else 1)
    if not earlier or not candidate.attempt(failed.puzzle, seconds=seconds).passed:
        return ()
    candidate.warm_up(earlier[-1:])
    return earlier if candidate.attempt(failed.puzzle, fresh=False).passed else earlier[-1:]


def _shrunk(candidate: Candidate, failed: Attempt) -> Attempt:
    """Fill in each blank that the failure does not need."""
    solution = solution_of(failed.puzzle)
    for cell in reversed(range(81)):
        if failed.puzzle.blanks > 1 and not failed.puzzle.cells[cell]:
            fuller = with_digit(failed.puzzle, cell, solution[cell])
            attempt = candidate.attempt(fuller, seconds=short_limit())
            if attempt.is_dear:
                break
            if not attempt.passed and attempt.ending == failed.ending:
                failed = attempt
    return failed


def _verdict(
    candidate: Candidate, history: History, cause: str | None, solved_any: bool
) -> Verdict:
    attempt, source = history.attempt, candidate.process.source.split("\n")
    status = STATUS[attempt.ending]
    symptom = first_symptom(history, cause)
    blanks = f"{attempt.puzzle.blanks} blank{'s' * (attempt.puzzle.blanks > 1)}"
    summary = f"It failed on this board with {blanks}."
    if status == "too slow":
        summary = f"It ran out of time on this board with {blanks}."
    if cause == "shared state":
        summary = f"It solves this board with {blanks} alone, but not after another."
    run = attempt.run if history.replayable else None
    notes = [f"Called as {candidate}."]
    if run:
        run = replace(run, note=symptom.sentence, _opens_at=symptom.move)
    elif attempt.run:
        run = replace(attempt.run, on_copy=True, note=ON_A_COPY)
        notes.append(ON_A_COPY)
    in_doubt = cause == "wrong type" or not (cause or candidate.entry.is_leetcode)
    if in_doubt and not (solved_any or history.moves):
        notes.append(HOW_TO_CALL)
    quoted = [(symptom.line, "")] if symptom.line else []
    return Verdict(
        status=status,
        cause=cause,
        run=run,
        _summary=summary,
        _board=attempt.puzzle,
        _marked=symptom.cells,
        _symptom=symptom.sentence,
        _code=_excerpt(source, quoted, "") if not attempt.error else "",
        _error=_excerpt(source, attempt.stack, attempt.error),
        _hint=HINTS[cause] if cause else TOO_SLOW if status == "too slow" else "",
        _notes=tuple(notes),
    )


def _excerpt(source: list[str], stack: Sequence[tuple[int, str]], error: str) -> str:
    """The lines of a stack, each once, and the error that they led to."""
    if error.startswith("RecursionError"):  # its last few frames are a matter of chance
        stack = [frame for frame in stack if stack.count(frame) > 1 or frame == stack[0]]
    frames = list(dict.fromkeys((line, name) for line, name in stack))[-6:]
    lines = [
        f"line {line}{name and f', in {name}'}: {source[line - 1].strip():.200}"
        for line, name in frames
    ]
    return "\n".join([*lines, error]).strip()
