"""What a verdict shows, and its replay."""

import pytest

import sudoku_edu as se
from tests.judging.corpus import CORRECT, planted


@pytest.fixture(scope="module")
def row_bug():
    return se.judge(planted("leetcode_scan", "for j in range(9)", "for j in range(8)"))


def test_a_failure_shows_a_small_board_the_move_and_the_cause(row_bug):
    assert not row_bug
    assert (row_bug.passed, row_bug.status, row_bug.cause) == (False, "wrong answer", "row check")
    assert row_bug.run.puzzle.blanks == 2
    for shown in repr(row_bug), row_bug._repr_html_():
        assert "Move 1, line 11, put a second 6 in row 7" in shown
        assert "line 11: board[r][c] = d" in shown
        assert "row check" in shown


def test_the_stepper_opens_at_the_symptom_with_the_learners_source(row_bug):
    assert se.step_through(row_bug.run).step == 1
    assert row_bug.run.moves()[0] == (6, 5, 6)
    listing, _ = row_bug.run._trace.line_of(0)
    assert "for j in range(8)" in listing.text


@pytest.mark.parametrize("start", [0, 1])
def test_it_can_be_followed_line_by_line(row_bug, start):
    lines = se.step_through(row_bug.run, by="line", start=start)._lines
    assert [call.label for call in lines.calls[:2]] == ["solveSudoku()", "solve()"]
    assert "fits(r=" in " ".join(call.label for call in lines.calls)
    assert lines.steps[-1].moves == 2


def test_leftover_state_is_replayed_too():
    source = planted("leetcode_sets", "def dfs():", "def dfs():\n            if SEEN: return")
    source = "SEEN = []\n" + source.replace("\n        dfs()", "\n        dfs(); SEEN.append(1)")
    verdict = se.judge(source)
    assert (verdict.cause, verdict.run.placements) == ("shared state", 0)
    assert se.step_through(verdict.run, by="line")._lines.steps[-1].moves == 0


@pytest.mark.parametrize("name", ["leetcode_sets", "global_grid", "numpy_array"])
def test_an_accepted_run_counts_as_ours_does(name):
    source = CORRECT[name].replace("in options(y, x)", "in sorted(options(y, x))")
    run, ours = se.judge(source).run, se.run(se.solvers.bitset, se.puzzles.WIKIPEDIA)
    assert (run.status, run.solution) == ("solved", ours.solution)
    assert run.moves() == ours.moves()


def test_a_search_on_a_copy_says_that_it_cannot_be_replayed():
    verdict = se.judge(planted("converts_and_copies_back", "set(nums[r])", "set(nums[r][1:])"))
    assert "cannot be replayed" in repr(verdict)
    with pytest.raises(ValueError, match="copy"):
        se.step_through(verdict.run)


def test_the_learners_text_is_made_harmless():
    verdict = se.judge("def solve(board):\n    raise ValueError('<img src=x>' + chr(27) + '[2J')")
    assert "<img" not in verdict._repr_html_()
    assert "&lt;img src=x&gt;\\x1b[2J" in verdict._repr_html_()
    assert "\x1b" not in repr(verdict)


def test_a_plain_solver_fails_the_challenge_and_is_told_what_to_try():
    verdict = se.judge(CORRECT["leetcode_sets"], challenge=True)
    assert (verdict.status, verdict.cause) == ("too slow", None)
    assert "over 100,000" in repr(verdict)
    assert "fewest candidates" in repr(verdict)


def test_the_challenge_sets_placements_beside_ours():
    verdict = se.judge(se.solvers.exact_cover, challenge=True)
    solvers = se.solvers.exact_cover, se.solvers.propagate
    counts = [f"{se.run(each, se.puzzles.LEETCODE_SLOW).placements:,}" for each in solvers]
    row = next(line for line in repr(verdict).splitlines() if "leetcode_slow" in line).split()
    assert verdict
    assert [row[1], row[4]] == counts


def test_erasing_a_clue_is_not_taken_for_a_search_on_a_copy():
    verdict = se.judge("""
def solve(board, cell=0):
    if cell == 81:
        return True
    r, c = divmod(cell, 9)
    for d in range(1, 10):
        box = [row[c // 3 * 3 :][:3] for row in board[r // 3 * 3 :][:3]]
        if d not in board[r] + [row[c] for row in board] + sum(box, []):
            board[r][c] = d
            if solve(board, cell + 1):
                return True
        board[r][c] = 0
    return False
""")
    assert (verdict.cause, verdict.run.on_copy) == ("clue overwritten", False)
    assert verdict.run.moves()[0] == (0, 0, 0)
