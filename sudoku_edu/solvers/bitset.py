"""The bitset-array DFS: remember what each unit holds."""

from itertools import product

from ..grid import Board, box_of, checked_size
from .tables import counted, table


@counted
def bitset(board: Board) -> bool:
    """Keep tables of the digits in each row, column and box."""
    size = checked_size(board)
    row = [table(size + 1, False) for _ in range(size)]
    col = [table(size + 1, False) for _ in range(size)]
    box = [table(size + 1, False) for _ in range(size)]
    for r, c in product(range(size), repeat=2):
        if d := board[r][c]:
            row[r][d] = col[c][d] = box[box_of(r, c, size)][d] = True

    def search(cell: int) -> bool:
        if cell == size * size:
            return True
        r, c = divmod(cell, size)
        if board[r][c]:
            return search(cell + 1)
        b = box_of(r, c, size)
        for d in range(1, size + 1):
            if row[r][d] or col[c][d] or box[b][d]:
                continue
            board[r][c] = d  # choose
            row[r][d] = col[c][d] = box[b][d] = True
            if search(cell + 1):  # explore
                return True
            board[r][c] = 0  # undo
            row[r][d] = col[c][d] = box[b][d] = False
        return False

    return search(0)
