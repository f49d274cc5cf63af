"""Choose among the ways to call a solver, by seeing which of them it responds to."""

import ast
from dataclasses import replace

from ..grid import with_digit
from .candidate import Candidate
from .cases import one_blank
from .forms import FORMS
from .messages import Attempt
from .outline import Outline
from .process import Process
from .signatures import Entry
from .timing import short_limit

MOST_ENTRIES = 12
MOST_RUNAWAYS = 2
SOLVED, MOVED, NOTHING = range(3)  # the best sign of life first


def discover(
    process: Process, outline: Outline, entries: list[Entry], form: str | None
) -> Candidate:
    """The first way that solves a nearly full board; failing that, the one that gets furthest."""
    if entries[0].is_leetcode and "." in entries[0].call:
        return Candidate(process, entries[0], form or "strings", in_place=form in (None, "strings"))
    candidates = [
        Candidate(process, entry, each, in_place=entry.is_leetcode and each == "strings")
        for entry in entries[:MOST_ENTRIES]
        for each in ([form] if form else _likeliest_forms(outline))
    ]
    if len(candidates) == 1:
        return candidates[0]
    # Blanks in the first and last cells tell where a search has to start.
    probe = with_digit(with_digit(one_blank(40), 0, 0), 80, 0)
    signs: dict[Candidate, int] = {}
    runaways = 0
    takes_lists = False
    for candidate in candidates:
        if takes_lists and candidate.form == "numpy":
            continue  # slices of an array are not copies, which would hide a bug
        lenient = replace(candidate, in_place=False)
        attempt = lenient.watch(probe, budget=1000, seconds=short_limit(), spy=True)
        signs[candidate] = _sign_of_life(attempt)
        takes_lists |= signs[candidate] == MOVED and attempt.ending == "returned"
        runaways += attempt.is_dear
        if signs[candidate] <= (MOVED if attempt.is_dear else SOLVED) or runaways == MOST_RUNAWAYS:
            break
    best = min(signs, key=signs.__getitem__)
    # Without a single move to go by, the source is the better guide.
    return best if signs[best] <= MOVED else candidates[0]


def _sign_of_life(attempt: Attempt) -> int:
    if attempt.passed:
        return SOLVED
    moved = attempt.run and attempt.run.placements
    if moved or attempt.solved or attempt.copy_moves or attempt.copy_solved:
        return MOVED
    return NOTHING


def _likeliest_forms(outline: Outline) -> list[str]:
    """Every form, starting with those whose blank the code compares a cell with."""
    nodes = [node for each in outline.functions for node in ast.walk(each.node)]
    tests = [each for each in nodes if isinstance(each, ast.Compare)]
    blanks = {
        ast.unparse(test.comparators[0]) for test in tests if isinstance(test.left, ast.Subscript)
    }
    if any(isinstance(each, ast.Constant) and each.value == "." for each in nodes):
        blanks.add(repr("."))
    slices = [each.slice for each in nodes if isinstance(each, ast.Subscript)]
    is_array = any(isinstance(part, ast.Slice) for s in slices for part in getattr(s, "elts", []))
    return sorted(
        FORMS,
        key=lambda name: (
            not (is_array and name == "numpy"),
            repr(FORMS[name].blank) not in blanks,
        ),
    )
