"""Solve puzzles, count their solutions and make new ones."""

from collections.abc import Iterable
from random import Random

from .arguments import optional_limit, whole_number
from .grid import SIZES, InvalidPuzzle, NoSolution, Puzzle, candidates, solution_on, with_digit
from .reading import parse
from .solvers.propagate import count_up_to, propagate

# With fewer clues no puzzle has one solution. For 9x9: McGuire, Tugemann and Civario, 2012.
FEWEST_CLUES = {4: 4, 9: 17}
GRIDS_TO_TRY = 200


def solve(puzzle: object) -> Puzzle:
    """The solved puzzle (one of them, if there are several), or raise NoSolution."""
    puzzle = parse(puzzle)
    board = puzzle.board()
    if not propagate(board):
        raise NoSolution("the clues do not clash, but no way of filling the blanks works")
    return solution_on(board, puzzle)


def solve_sudoku(board: list[list[str]]) -> None:
    """LeetCode 37: fill in place a board of "1" to "9" and "."."""
    puzzle = parse(board)
    if not (
        isinstance(board, list)
        and len({id(row) for row in board}) == len(board) == puzzle.size
        and all(isinstance(row, list) and len(row) == puzzle.size for row in board)
        and all(isinstance(cell, str) for row in board for cell in row)
    ):
        raise InvalidPuzzle(
            'solve_sudoku fills separate lists of strings such as "5" and "." in place; '
            "for any other form, call solve(puzzle)"
        )
    for row, digits in zip(board, solve(puzzle).board(), strict=True):
        row[:] = map(str, digits)


def count_solutions(puzzle: object, limit: int | None = 2) -> int:
    """How many solutions there are, counting no further than `limit`."""
    return count_up_to(optional_limit(limit, "limit", least=1), parse(puzzle).board())


def generate(clues: int | None = None, seed: int | str | None = None, *, size: int = 9) -> Puzzle:
    """A puzzle with one solution and `clues` clues: by default 30, or 6 on a 4x4 board.

    A seed, such as a student's name, gives the same puzzle on every platform.
    """
    if size not in SIZES:
        raise ValueError(f"size must be 9 or 4, not {size!r}")
    clues = {4: 6, 9: 30}[size] if clues is None else whole_number(clues, "clues")
    if not FEWEST_CLUES[size] <= clues <= size * size:
        raise ValueError(
            f"a {size}x{size} puzzle with one solution has from {FEWEST_CLUES[size]} "
            f"to {size * size} clues, not {clues}"
        )
    random = Random(seed if seed is None or isinstance(seed, str) else whole_number(seed, "seed"))
    fewest = size * size
    for _ in range(GRIDS_TO_TRY):
        puzzle = _dig(_full_grid(size, random), clues, random)
        if puzzle.clues == clues:
            return puzzle
        fewest = min(fewest, puzzle.clues)
    raise ValueError(
        f"could not get down to {clues} clues: the best of {GRIDS_TO_TRY} grids kept {fewest}. "
        "Ask for more clues or try another seed"
    )


def _full_grid(size: int, random: Random) -> Puzzle:
    # Its own search, so that tuning a solver never changes what a seed gives.
    cells = bytearray(size * size)

    def fill(cell: int) -> bool:
        if cell == len(cells):
            return True
        for digit in _shuffled(candidates(cells, cell), random):
            cells[cell] = digit
            if fill(cell + 1):
                return True
            cells[cell] = 0
        return False

    fill(0)
    return Puzzle(bytes(cells))


def _dig(puzzle: Puzzle, clues: int, random: Random) -> Puzzle:
    """Take clues away, down to `clues`, while one solution remains."""
    for cell in _shuffled(range(len(puzzle.cells)), random):
        if puzzle.clues == clues:
            break
        sparser = with_digit(puzzle, cell, 0)
        if count_solutions(sparser) == 1:
            puzzle = sparser
    return puzzle


def _shuffled(items: Iterable[int], random: Random) -> list[int]:
    # Python keeps random() the same across versions, but makes no such promise for shuffle().
    return sorted(items, key=lambda _: random.random())
