import sys
from itertools import count

import pytest

import sudoku_edu as se
from sudoku_edu import solvers
from sudoku_edu.measure import lines
from sudoku_edu.puzzles import TINY, WIKIPEDIA


def stack_of(recorded, step):
    labels, call = [], step.call
    while call >= 0:
        labels.append(recorded.calls[call].label)
        call = recorded.calls[call].caller
    return labels


def test_from_a_later_move_the_stack_is_already_whole():
    recorded = se.run(solvers.bitset, TINY)._record_lines(2)
    assert recorded.steps[0].moves == 2
    assert recorded.steps[0].locals == "cell=2, r=0, c=2, b=1, d=1"
    assert stack_of(recorded, recorded.steps[0]) == [
        *["search(cell=2)", "search(cell=1)", "search(cell=0)", "bitset()"]
    ]


@pytest.mark.parametrize("solver", solvers.ALL)
def test_each_return_is_followed_by_its_caller_resuming(solver):
    run = se.run(solver, TINY)
    recorded = run._record_lines(0)
    for step, following in zip(recorded.steps, recorded.steps[1:], strict=False):
        if step.event == "return":
            call = recorded.calls[step.call]
            assert (following.event, following.call) == ("resume", call.caller)
            assert recorded.trace.sites[following.site] == recorded.trace.sites[call.caller_site]
    assert (recorded.steps[-1].event, recorded.steps[-1].value) == ("return", "True")
    assert recorded.trace.digits == run._trace.digits


def test_recording_stops_at_the_limit_and_restores_the_tracer(monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINES", 500)
    tracer = sys.gettrace()
    recorded = se.run(solvers.bitset, WIKIPEDIA)._record_lines(4000)
    assert (len(recorded.steps), recorded.cut_short) == (500, True)
    assert sys.gettrace() is tracer


def test_a_solver_that_does_not_repeat_itself_is_refused():
    digits = count(2)

    def fickle(board):
        board[0][1] = next(digits)

    with pytest.raises(ValueError, match="other moves"):
        se.step_through(se.run(fickle, TINY), by="line")
