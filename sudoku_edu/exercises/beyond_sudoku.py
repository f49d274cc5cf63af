"""Checks for 07_beyond_sudoku."""

from collections.abc import Callable, Collection
from itertools import combinations

from .. import puzzles
from ..grid import Board, Puzzle, cell_name, with_digit
from ..reading import parse
from ..solving import count_solutions, generate
from .feedback import NotYet, exercise, expect


@exercise
def cages(answer: Callable[[int, int], list[list[int]]]) -> str:
    """`answer(cells, total)` lists the sets of that many different digits with that sum."""
    for cells, total in (2, 10), (3, 9), (1, 9), (2, 18), (4, 20), (9, 45), (3, 5):
        right = [list(each) for each in combinations(range(1, 10), cells) if sum(each) == total]
        given = answer(cells, total)
        call = f"cages({cells}, {total})"
        expect(
            isinstance(given, Collection) and all(isinstance(each, Collection) for each in given),
            f"{call} should return a list of lists of digits, not {given!r:.60}.",
        )
        expect(
            all(given),
            f"{call} holds an empty list. If you record the list that you are building, "
            "undoing empties it again: record a copy.",
        )
        found = [sorted(each) for each in given]
        for each in found:
            expect(set(each) <= set(range(1, 10)), f"{call} holds {each}: digits run from 1 to 9.")
            expect(len(set(each)) == len(each), f"{call} holds {each}, which repeats a digit.")
            expect(
                each in right, f"{call} holds {each}, not {cells} digits that add up to {total}."
            )
            expect(
                found.count(each) == 1,
                f"{call} holds {each} more than once. Choose the digits in ascending order.",
            )
        for each in right:
            expect(each in found, f"{call} misses {each}.")
    return "Choosing in ascending order finds each set just once."


@exercise
def count_grids(answer: Callable[[Board], int]) -> str:
    """`answer(board)` counts the solutions, and leaves the board as it was."""
    no_solution, full = "12....3...4.....", "1234341221434321"
    expect(
        answer(parse("..." + full[3:]).board()) != 6,
        "With three blanks you count the one solution 6 times, once for each order of the blanks. "
        "Branch on the first blank only, then return.",
    )
    for puzzle in map(parse, ["12" + "." * 14, puzzles.TINY, no_solution, full, "." * 16]):
        board, right = puzzle.board(), count_solutions(puzzle, limit=None)
        given = answer(board)
        facts = f"On {puzzle} you return {given!r:.40}, but the count is {right}."
        expect(given != 1 or right <= 1, f"{facts} Do not stop at the first solution.")
        expect(board == puzzle.board(), f"On {puzzle} you leave the board changed: always undo.")
        rule = "A full board counts 1. Otherwise, add up the counts beneath each candidate."
        expect(given == right, f"{facts} {rule}")
    return f"The empty 4x4 board has {right} solutions."


@exercise
def minimal(answer: Callable[[Puzzle], Puzzle]) -> str:
    """`answer(puzzle)` takes clues away until every one that is left is needed."""
    for puzzle in generate(clues=16, size=4, seed=1), puzzles.WIKIPEDIA:
        given = answer(puzzle)
        expect(
            isinstance(given, Puzzle) and given.size == puzzle.size,
            f"Return a puzzle of the same size, not {given!r:.60}.",
        )
        expect(
            all(new in (0, old) for new, old in zip(given.cells, puzzle.cells, strict=True)),
            f"Only take clues away: {given} has a clue that {puzzle} lacks.",
        )
        expect(
            count_solutions(given) == 1,
            f"{given} has more than one solution. Two clues that are each spare may not both be: "
            "test each removal on the puzzle as it is by then.",
        )
        for cell, clue in enumerate(given.cells):
            if clue and count_solutions(with_digit(given, cell, 0)) == 1:
                name = cell_name(cell, given.size)
                raise NotYet(f"{given} still has one solution without the {clue} in {name}.")
    return f"You cut {puzzle.name} from {puzzle.clues} clues to {given.clues}."
