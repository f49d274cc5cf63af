"""Puzzles and facts that several test files share."""

import csv
from pathlib import Path
from random import Random

import sudoku_edu as se

# Counted by independent Java and JavaScript programs of the two classic solvers.
with (Path(__file__).parent / "reference_counts.csv").open(newline="") as file:
    REFERENCE = list(csv.DictReader(file))

# The first two are from Peter Norvig's essay "Solving Every Sudoku Puzzle".
AWKWARD = {
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........": 0,
    ".....6....59.....82....8....45........3........6..3.54...325..6..................": 2,
    "..1......2..........3......4.......5..5...6..6......4...71.3...8..........9.2....": 2,
}
# No clues clash, but the search has to try before it can tell.
UNSOLVABLE = se.puzzles.TINY.place("r1c2", 2)


def mixed_puzzles(seed, count):
    """Quick puzzles of both sizes, with one solution, many or none."""
    random = Random(seed)
    for i in range(count):
        size = random.choice([4, 9])
        clues = random.randint(4, 8) if size == 4 else random.randint(32, 45)
        cells = bytearray(se.generate(clues=clues, seed=f"{seed} {i}", size=size).cells)
        if i % 3 == 1:
            for cell in random.sample(range(len(cells)), size):
                cells[cell] = 0
        puzzle = se.Puzzle(bytes(cells))
        if i % 3 == 2:
            r, c = divmod(cells.index(0, random.randrange(cells.rindex(0) + 1)), size)
            blank = f"r{r + 1}c{c + 1}"
            puzzle = se.parse(str(puzzle.place(blank, random.choice(puzzle.candidates(blank)))))
        yield puzzle


def replay(puzzle, moves):
    board = puzzle.board()
    for r, c, digit in moves:
        assert bool(board[r][c]) != bool(digit)
        board[r][c] = digit
    return board
