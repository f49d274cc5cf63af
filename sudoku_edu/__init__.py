"""Learn backtracking: see it, measure it, write it."""

from . import puzzles, solvers
from .grid import InvalidPuzzle, NoSolution, Puzzle
from .listing import source
from .measure import Run, compare, run, tree_profile
from .reading import load, parse
from .solving import count_solutions, generate, solve, solve_sudoku
from .widgets import playground, race, step_through

__all__ = [
    "InvalidPuzzle",
    "NoSolution",
    "Puzzle",
    "Run",
    "compare",
    "count_solutions",
    "generate",
    "load",
    "parse",
    "playground",
    "puzzles",
    "race",
    "run",
    "solve",
    "solve_sudoku",
    "solvers",
    "source",
    "step_through",
    "tree_profile",
]
