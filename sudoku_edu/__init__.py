"""Learn backtracking: see it, measure it, write it."""

from . import puzzles, solvers
from .grid import InvalidPuzzle, NoSolution, Puzzle
from .judging import Verdict, judge
from .judging.magic import load_ipython_extension as load_ipython_extension
from .judging.magic import register_if_in_ipython as _register_if_in_ipython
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
    "Verdict",
    "compare",
    "count_solutions",
    "generate",
    "judge",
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

_register_if_in_ipython()
