"""The judge's record on the corpus. `pytest -s` prints the figures."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import sudoku_edu as se
from sudoku_edu.judging.hints import HINTS
from tests.judging.conftest import shorten_limits
from tests.judging.corpus import BUGS, CORRECT


def judge_all(sources):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(se.judge, sources))


@pytest.fixture(scope="module")
def verdicts():
    endless = [bug for bug in BUGS if (bug.solver, bug.cause) == ("no_recursion", "endless loop")]
    others = [bug for bug in BUGS if bug not in endless]
    found = judge_all(bug.source for bug in others)
    with pytest.MonkeyPatch.context() as patch:
        shorten_limits(patch)
        found += judge_all(bug.source for bug in endless)
    return dict(zip(others + endless, found, strict=True))


def test_the_corpus_is_big_enough_and_has_every_cause():
    assert len(CORRECT) >= 12
    assert len(BUGS) >= 40
    assert {bug.cause for bug in BUGS} == {*HINTS, ""}


def test_no_correct_solver_is_refused_or_accused():
    found = dict(zip(CORRECT, judge_all(CORRECT.values()), strict=True))
    assert {name: verdict for name, verdict in found.items() if verdict.cause or not verdict} == {}


def test_no_broken_solver_is_accepted(verdicts):
    assert [bug for bug, verdict in verdicts.items() if verdict] == []


def test_most_bugs_are_named_and_none_wrongly(verdicts):
    assert {bug: v.cause for bug, v in verdicts.items() if v.cause not in (None, bug.cause)} == {}
    named = sum(verdict.cause == bug.cause for bug, verdict in verdicts.items())
    print(f"{len(CORRECT)} correct solvers; {named} of {len(BUGS)} bugs named rightly")
    assert named >= 0.9 * len(BUGS)


def test_each_replay_opens_at_the_symptom(verdicts):
    replays = {v: v.run for v in verdicts.values() if v.run and not v.run.on_copy}
    assert len(replays) > len(BUGS) / 2
    for verdict, run in replays.items():
        assert run.note in " ".join(repr(verdict).split())
        assert run._opens_at <= len(run._trace)
        if run.note.startswith("Move"):
            _, line = run._trace.line_of(run._opens_at - 1)
            assert run.note.startswith(f"Move {run._opens_at:,}, line {line},")
