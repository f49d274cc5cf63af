"""`candidates` for students' own solvers, which may hand it the wrong kind of board."""

from ..grid import Board, InvalidPuzzle
from .recompute import candidates as scan


def candidates(board: Board, r: int, c: int) -> list[int]:
    """The digits that the row, column and box of `board[r][c]` do not hold."""
    if not (isinstance(board, list) and isinstance(board[0], list)):
        raise InvalidPuzzle("candidates takes rows of ints, such as puzzle.board() gives")
    if isinstance(list.__getitem__(board[0], 0), str):  # round the counters: it is not search work
        raise InvalidPuzzle('candidates takes rows of ints, but these hold strings, and 5 != "5"')
    return scan(board, r, c)
