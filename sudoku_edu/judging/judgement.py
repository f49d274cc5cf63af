"""Judge a solver: find it, try it on every case, and explain the first failure."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike

from ..puzzles import WIKIPEDIA
from . import challenge as hard_boards
from .candidate import Candidate
from .cases import cases
from .discovery import discover
from .entries import NoEntry, entries_in
from .failure import ON_A_COPY, REPLAY_BUDGET, explain
from .forms import FORMS
from .hints import HOW_TO_CALL
from .outline import Outline
from .process import Process
from .submission import submission_of
from .timing import short_limit
from .verdict import Verdict


def judge(
    solver: str | PathLike[str] | Callable[..., object],
    *,
    entry: str | None = None,
    board: str | None = None,
    challenge: bool = False,
) -> Verdict:
    """Judge a 9x9 solver, given as source text, a file, a function or a class.

    The judge works out how to call it. To overrule that, give `entry`, a name or a call such
    as "solve(board, 0, 0)", and `board`, a form such as "ints", "strings" or "numpy".
    With `challenge`, a solver that is right must also be quick on hard boards.

    The code runs in a subprocess with your own rights: this is no security sandbox.
    """
    if board is not None and board not in list(FORMS):
        raise ValueError(f"board names a form, one of {', '.join(FORMS)}; not {board!r:.40}")
    if not isinstance(entry, str | None):
        raise TypeError(f'entry is a name or a call in quotes, such as "solve"; not {entry!r:.40}')
    try:
        submission = submission_of(solver)
        outline = Outline(submission.source)
        entries = entries_in(outline, entry or submission.entry)
    except SyntaxError as error:
        return _unreadable(error)
    except NoEntry as error:
        return Verdict(status="error", _summary=str(error), _notes=(HOW_TO_CALL,))
    with Process(submission.source, submission.folder) as process:
        candidate = discover(process, outline, entries, board)
        verdict = _try_every_case(candidate)
        return hard_boards.challenge(candidate, verdict) if challenge and verdict else verdict


def _try_every_case(candidate: Candidate) -> Verdict:
    for number, case in enumerate(cases()):
        attempt = candidate.attempt(case, fresh=number == 0)
        if not attempt.passed:
            return explain(candidate, attempt, earlier=cases()[:number])
    notes = [f"Called as {candidate}."]
    if attempt.printed:
        notes.append("The answers were read from what it printed.")
    run = candidate.watch(WIKIPEDIA, 5 * REPLAY_BUDGET, seconds=3 * short_limit()).run
    if run and run.on_copy:
        run = replace(run, note=ON_A_COPY)
        notes.append(ON_A_COPY)
    summary = f"It solved all {len(cases())} boards."
    return Verdict(status="accepted", run=run, _summary=summary, _notes=tuple(notes))


def _unreadable(error: SyntaxError) -> Verdict:
    where = f"line {error.lineno}: {(error.text or '').strip():.200}\n" if error.lineno else ""
    return Verdict(
        status="error",
        _summary="Python cannot read this code.",
        _error=f"{where}{type(error).__name__}: {error.msg}",
    )
