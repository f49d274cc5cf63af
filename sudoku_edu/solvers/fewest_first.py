"""Change the order of the choices: take the hardest-pressed blank next."""

from itertools import product

from ..grid import Board, check
from .recompute import candidates
from .tables import counted


@counted
def fewest_first(board: Board) -> bool:
    """Always fill the first blank with the fewest candidates."""
    size = check(board)

    def search() -> bool:
        options = {
            (r, c): candidates(board, r, c)
            for r, c in product(range(size), repeat=2)
            if not board[r][c]
        }
        if not options:
            return True
        r, c = min(options, key=lambda blank: len(options[blank]))
        for d in options[r, c]:
            board[r][c] = d  # choose
            if search():  # explore
                return True
            board[r][c] = 0  # undo
        return False

    return search()
