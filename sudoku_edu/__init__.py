"""Learn backtracking: see it, measure it, write it."""

from .grid import InvalidPuzzle, NoSolution, Puzzle
from .reading import load, parse

__all__ = ["InvalidPuzzle", "NoSolution", "Puzzle", "load", "parse"]
