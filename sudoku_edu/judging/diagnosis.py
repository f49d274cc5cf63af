"""Name the bug in a solver that has failed, from what it does and never from how it reads.

Each rule returns a cause or None. The rules with the plainest evidence come first, and each
counts on those before it having found nothing.
"""

from ..grid import units
from .cases import one_blank, solution_of
from .evidence import Evidence
from .history import KINDS


def cause_of(evidence: Evidence) -> str | None:
    if evidence.failure.attempt.is_dear:
        return None
    return next(filter(None, (rule(evidence) for rule in RULES)), None)


def is_endless(evidence: Evidence) -> bool:
    """For a solver that ran out of time: whether more time would not have helped."""
    attempt = evidence.failure.attempt
    stuck = attempt.idle and bool(evidence.failure.moves or attempt.loop_line)
    return attempt.puzzle.blanks <= 4 or stuck or evidence.failure.goes_in_circles()


def _odd_value(evidence: Evidence) -> str | None:
    attempt = evidence.failure.attempt
    if attempt.odd_kind == "range" and attempt.odd_value == "'0'" and not attempt.wrote_zero_first:
        return "wrong type" if evidence.failure.moves else "digit range"  # "0" meant as a blank
    if attempt.wrote_zero_first and attempt.error.startswith("RecursionError"):
        return "digit range"  # it chose 0, and met the same blank again
    return {"type": "wrong type", "range": "digit range"}.get(attempt.odd_kind)


def _solution_lost(evidence: Evidence) -> str | None:
    failure = evidence.failure
    if failure.attempt.copy_solved == "dropped":
        return "success ignored"
    if failure.attempt.ending != "returned" or (failure.solved and failure.kept_clashes):
        return None
    if failure.solved and failure.replayable:
        return "success ignored"
    if failure.attempt.solved:
        return "success ignored"
    untouched = failure.attempt.cells == list(failure.attempt.puzzle.cells)
    return "not in place" if failure.attempt.copy_solved == "kept" and untouched else None


def _digit_or_cell_missed(evidence: Evidence) -> str | None:
    """With one blank, it fails for certain digits wherever they go, or in certain cells."""
    failures = evidence.one_blank_failures
    if not failures or any(all(each.cells or [0]) for each in failures.values()):
        return None
    full = solution_of(one_blank(0))
    digits = {full[cell] for cell in failures}
    if len(failures) == 9 * len(digits) < 81:
        return "no backtracking" if len(digits) == 8 else "digit range"
    lines = [set(unit) for unit in units(9)[:18] if set(unit) <= set(failures)]
    in_lines = len(lines) <= 2 and set(failures) == set().union(*lines)
    quietly = all(each.ending == "returned" for each in failures.values())
    return "cell skipped" if quietly and (in_lines or set(failures) in ({0}, {80})) else None


def _types_mixed(evidence: Evidence) -> str | None:
    return "wrong type" if evidence.solves_with_other_types() else None


def _clue_changed(evidence: Evidence) -> str | None:
    for history in evidence.histories:
        attempt = history.attempt
        pairs = zip(attempt.puzzle.cells, attempt.cells, strict=False)
        if attempt.ending == "returned" and any(clue not in (0, digit) for clue, digit in pairs):
            return "clue overwritten"
    return "clue overwritten" if any(each.clue_changed for each in evidence.histories) else None


def _check_too_loose(evidence: Evidence) -> str | None:
    """It keeps clashes that only one of the three checks could have seen."""
    blamed = {clash.kinds[0] for clash, _ in evidence.clashes if len(clash.kinds) == 1}
    if len(blamed) == 1:
        return f"{blamed.pop()} check"
    finished = evidence.failure.attempt.ending == "returned"
    if blamed and finished and all(puzzle.cells[clash.other] for clash, puzzle in evidence.clashes):
        return "clues ignored"
    return None


def _boxes_confused(evidence: Evidence) -> str | None:
    """With one blank, it fails in most cells of some boxes, and in no cell of others."""
    counts = [len(evidence.one_blank_failures.keys() & box) for box in units(9)[18:]]
    return "box check" if min(counts) == 0 and max(counts) >= 5 else None


def _cannot_go_back(evidence: Evidence) -> str | None:
    """Its checks are sound, but it cannot recover from a wrong guess."""
    histories = evidence.histories
    if evidence.one_blank_failures or not any(each.moves for each in histories):
        return None
    if any(each.built_on_leftover for each in histories):
        return "no undo"
    if evidence.clashes or evidence.failure.attempt.ending != "returned":
        return None
    if not any(each.retried for each in histories):
        # Some solvers write to the board only once they have succeeded.
        gave_up = any(each.moves and not each.attempt.passed for each in histories)
        return "no backtracking" if gave_up else None
    # A digit that stays marked in a table can never return to that row, column or box.
    reused = {kind for each in histories for kind in each.reused}
    return "no undo" if reused != set(KINDS) else None


def _runaway_recursion(evidence: Evidence) -> str | None:
    return "endless loop" if evidence.failure.attempt.error.startswith("RecursionError") else None


RULES = (
    _odd_value,
    _solution_lost,
    _digit_or_cell_missed,
    _types_mixed,
    _clue_changed,
    _check_too_loose,
    _boxes_confused,
    _cannot_go_back,
    _runaway_recursion,
)
