"""The same search as `bitset`, with each table row packed into one int."""

from itertools import product

from ..grid import Board, box_of, checked_size
from .tables import counted, table


@counted
def bitmask(board: Board) -> bool:
    """Keep an int per unit, with bit d set if the unit holds d."""
    size = checked_size(board)
    row, col, box = table(size, 0), table(size, 0), table(size, 0)

    def toggle(r: int, c: int, d: int) -> None:
        row[r] ^= 1 << d
        col[c] ^= 1 << d
        box[box_of(r, c, size)] ^= 1 << d

    def search(cell: int) -> bool:
        if cell == size * size:
            return True
        r, c = divmod(cell, size)
        if board[r][c]:
            return search(cell + 1)
        taken = row[r] | col[c] | box[box_of(r, c, size)]
        for d in range(1, size + 1):
            if taken & (1 << d):
                continue
            board[r][c] = d  # choose
            toggle(r, c, d)
            if search(cell + 1):  # explore
                return True
            board[r][c] = 0  # undo
            toggle(r, c, d)
        return False

    for r, c in product(range(size), repeat=2):
        if d := board[r][c]:
            toggle(r, c, d)
    return search(0)
