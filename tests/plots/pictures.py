"""Reading a plot back, and solvers that misbehave."""

from sudoku_edu import solvers


def title_of(ax):
    return ax.get_title().replace("\n", " ")


def texts_of(ax):
    return [text.get_text() for text in ax.texts]


def legend_of(ax):
    return [text.get_text().replace("\n", " ") for text in ax.get_legend().get_texts()]


def points_of(ax, solver, marker=None):
    lines = [line for line in ax.lines if line.get_label() == solver]
    chosen = [line for line in lines if marker in (None, line.get_marker())]
    return [tuple(point) for line in chosen for point in line.get_xydata()]


def idle(board):
    return False


def on_a_copy(board):
    copy = [row[:] for row in board]
    solvers.bitset(copy)
    return copy


def scribbler(times):
    """A solver that overwrites clues, writes nonsense and undoes out of order."""

    def scribble(board):
        for i in range(times):
            board[i * 7 % 4][i * i % 3] = [1, 0, "x", 3, 42, 0, 2][i % 7]
        return True

    return scribble
