"""Change the order of the choices: take the hardest-pressed blank next."""

from itertools import product

from ..grid import Board, checked_size
from .recompute import candidates
from .tables import counted


@counted
def fewest_first(board: Board) -> bool:
    """Always fill the first blank with the fewest candidates."""
    size = checked_size(board)
    cells = list(product(range(size), repeat=2))

    def search() -> bool:
        options = {}
        for r, c in cells:
            if not board[r][c]:
                options[r, c] = candidates(board, r, c)
        if not options:
            return True
        r, c = min(options, key=lambda i: len(options[i]))
        for d in options[r, c]:
            board[r][c] = d  # choose
            if search():  # explore
                return True
            board[r][c] = 0  # undo
        return False

    return search()
