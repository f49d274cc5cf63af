"""Write sudoku_edu/graded_puzzles.txt: generated puzzles, graded by what it takes to solve them."""

from pathlib import Path

import sudoku_edu as se
from sudoku_edu import solvers

PER_GRADE = 20
SEEDS = 1500
TARGET = Path(__file__).parents[1] / "sudoku_edu" / "graded_puzzles.txt"


def main() -> None:
    easy, medium, hard = [], [], []
    for seed in range(SEEDS):
        # Easy puzzles are rare among sparse ones, so early seeds ask for more clues.
        puzzle = se.generate(clues=28 + seed % 12 if seed < 200 else 24 + seed % 3, seed=seed)
        line = f"{puzzle} {seed}"
        if backtracks := se.run(solvers.propagate, puzzle).backtracks:
            hard.append((backtracks, line))
        elif seed < 200 and not se.run(solvers.fewest_first, puzzle).backtracks:
            easy.append(line)
        elif seed < 200:
            medium.append(line)
    grades = {
        "easy": easy[:PER_GRADE],
        "medium": medium[:PER_GRADE],
        "hard": [line for _, line in sorted(hard)[-PER_GRADE:]],
    }
    lines = ["# name, puzzle, seed. Written by scripts/make_graded_puzzles.py."]
    for grade, found in grades.items():
        lines += [f"{grade}_{number:02} {line}" for number, line in enumerate(found, start=1)]
    TARGET.write_text("\n".join(lines) + "\n", newline="\n")


if __name__ == "__main__":
    main()
