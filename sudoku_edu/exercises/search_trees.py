"""Checks for 03_search_trees."""

from collections.abc import Callable, Collection
from random import Random
from statistics import mean

from .. import puzzles, solvers
from ..grid import Puzzle, cell_name
from ..measure import Run, run
from ..reading import parse
from ..solving import count_solutions, solve
from .feedback import NotYet, exercise, expect


@exercise
def first_guesses(answer: Callable[[Run], dict[int, int]]) -> str:
    """`answer(run)` maps each digit tried in the first blank to the size of its subtree."""
    for puzzle in puzzles.TINY, puzzles.WIKIPEDIA, puzzles.ESCARGOT:
        searched = run(solvers.bitset, puzzle)
        right, given = _subtree_sizes(searched), answer(searched)
        on = f"On {puzzle.name} you return {given!r:.80}."
        expect(isinstance(given, dict), f"{on} Return a dict such as {{digit: placements}}.")
        expect(0 not in given, f"{on} A move with digit 0 is a backtrack, not a guess.")
        first = cell_name(puzzle.cells.index(0), puzzle.size)
        expect(set(given) == set(right), f"{on} The digits tried in {first} are {list(right)}.")
        total = sum(given.values())
        expect(
            total != searched.placements - len(right),
            f"{on} A guess is a placement too: count it in its own subtree.",
        )
        expect(
            total == searched.placements,
            f"{on} That adds up to {total:,}, but the run has {searched.placements:,} placements. "
            "Count each placement once, and no backtracks.",
        )
        expect(given == right, f"{on} Each placement belongs to the latest guess in {first}.")
    return "Those are the widths of the top row of the icicle."


def _subtree_sizes(searched: Run) -> dict[int, int]:
    moves = searched.moves()
    sizes: dict[int, int] = {}
    for r, c, digit in moves:
        if digit and (r, c) == moves[0][:2]:
            guess = digit
        sizes[guess] = sizes.get(guess, 0) + bool(digit)
    return sizes


@exercise
def lucky_labels(answer: Callable[[Puzzle], list[int]]) -> str:
    """With the digits `answer(puzzle)`, bitset never takes back a placement in the top row."""
    for puzzle in puzzles.WIKIPEDIA, puzzles.LEETCODE_2, puzzles.ESCARGOT:
        digits = answer(puzzle)
        expect(
            isinstance(digits, Collection) and sorted(digits) == list(range(1, 10)),
            f"Return a list that holds each of 1 to 9 once, not {digits!r:.60}.",
        )
        searched = run(solvers.bitset, puzzle.relabel(digits))
        wrong = [c for r, c, digit in searched.moves() if r == 0 and not digit]
        if wrong:
            top = "".join(map(str, solve(puzzle).relabel(digits).board()[0]))
            raise NotYet(
                f"On {puzzle.name}, your labels make the solution's top row {top}, and bitset "
                f"guesses wrongly in r1c{min(wrong) + 1}. It tries small digits first."
            )
    return f"With your labels, {puzzle.name} takes {searched.placements:,} placements."


@exercise
def solutions_probe(answer: Callable[[Puzzle, Random], float]) -> str:
    """The mean of many calls of `answer(puzzle, random)` is the number of solutions."""
    random = Random(1)
    for puzzle in parse("12" + "." * 14), puzzles.TINY, parse("1" + "." * 15):
        solutions = count_solutions(puzzle, limit=None)
        estimates = [answer(puzzle, random) for _ in range(2000)]
        expect(
            all(isinstance(each, int | float) for each in estimates),
            "Every probe must return a number, even one that meets a dead end.",
        )
        expect(
            len(set(estimates)) > 1,
            f"On {puzzle} every probe returns {estimates[0]}. Follow a path chosen at random.",
        )
        average = mean(estimates)
        facts = f"On {puzzle} your probes average {average:,.1f}, but the count is {solutions}."
        expect(
            average < 1.3 * solutions,
            f"{facts} Only the last level holds solutions, and a dead end has found none.",
        )
        expect(
            average > 0.75 * solutions,
            f"{facts} A probe that fills the board stands for all the paths it might have taken.",
        )
    return f"Your probes average {average:,.1f} on a puzzle with {solutions} solutions."
