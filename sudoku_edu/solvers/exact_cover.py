"""Sudoku as exact cover, solved by Donald Knuth's Algorithm X."""

from collections import defaultdict
from itertools import product

from ..grid import Board, box_of, checked_size

Choice = tuple[int, int, int]  # row, column, digit
Need = tuple[str, int, int]  # such as ("row", 2, 7): row 2 needs a 7
Needs = dict[Need, set[Choice]]  # unmet needs, and what could meet each


def exact_cover(board: Board) -> bool:
    """Meet every need exactly once, the scarcest first."""
    size = checked_size(board)

    def meets(r: int, c: int, d: int) -> set[Need]:
        b = box_of(r, c, size)
        return {("cell", r, c), ("row", r, d), ("col", c, d), ("box", b, d)}

    def search(needs: Needs) -> bool:
        if not needs:
            return True
        scarcest = min(needs.values(), key=len)
        for r, c, d in sorted(scarcest):
            board[r][c] = d  # choose
            if search(cover(needs, meets(r, c, d))):  # explore
                return True
            board[r][c] = 0  # undo
        return False

    needs: Needs = defaultdict(set)
    for choice in product(range(size), range(size), range(1, size + 1)):
        for need in sorted(meets(*choice)):
            needs[need].add(choice)
    for r, c in product(range(size), repeat=2):
        if d := board[r][c]:
            needs = cover(needs, meets(r, c, d))
    return search(needs)


def cover(needs: Needs, met: set[Need]) -> Needs:
    """The other needs, less the choices that would meet one twice."""
    rivals = {choice for need in met for choice in needs[need]}
    return {n: ways - rivals for n, ways in needs.items() if n not in met}
