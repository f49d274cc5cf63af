"""The pictures that stand in for widgets on GitHub, and until a cell is run."""

from collections.abc import Sequence
from io import BytesIO
from math import isqrt
from textwrap import dedent, shorten

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ..colours import colours_for
from ..drawing import FILLED_COLOUR
from ..grid import Puzzle
from ..measure import Run
from .style import INK
from .trees import tree

CODE_LINES, CODE_COLUMNS = 19, 50


def stepper_still(run: Run, moves: int) -> bytes:
    """The board and the code after `moves` moves, beside the whole tree."""
    figure = _figure(f"{run._title()}, move {moves:,}", "Run this cell to step through the search.")
    cells = run._trace.board_after(moves, run.puzzle.cells)
    _draw_board(figure.add_axes((0.015, 0.1, 0.27, 0.75)), cells, run.puzzle)
    _draw_code(figure.add_axes((0.3, 0.1, 0.39, 0.75)), run, moves)
    tree(run, ax=figure.add_axes((0.745, 0.16, 0.235, 0.68)), title="")
    return _png(figure)


def race_still(runs: Sequence[Run], times: Sequence[int], clock: str) -> bytes:
    """Each lane at the finish."""
    figure = _figure(f"A race on a clock of {clock}", "Run this cell to watch it.")
    width = 0.96 / len(runs)
    for i, colour in enumerate(colours_for(run.solver for run in runs)):
        run, left = runs[i], 0.02 + i * width
        board = figure.add_axes((left, 0.25, 0.9 * width, 0.6), anchor="SW")
        _draw_board(board, (run.solution or run.puzzle).cells, run.puzzle)
        length = board.get_position().width * times[i] / (max(times) or 1)
        figure.add_artist(Rectangle((left, 0.18), length, 0.04, color=colour))
        finish = f"{run.solver[:24]}\n{run.status}: {times[i]:,} {clock}"
        figure.text(
            left,
            0.16,
            finish,
            va="top",
            size=11 if len(runs) < 5 else 8,
            color=INK,
            parse_math=False,
        )
    return _png(figure)


def playground_still(puzzle: Puzzle) -> bytes:
    figure = _figure("Playground", "Run this cell to use it.")
    _draw_board(figure.add_axes((0.015, 0.1, 0.27, 0.75)), puzzle.cells, puzzle)
    steps = "1. Pick a puzzle, paste one, or type on the board.\n2. Pick a solver and a budget.\n"
    figure.text(0.32, 0.5, steps + "3. Press Step through.", va="center", size=15, linespacing=2)
    return _png(figure)


def _figure(title: str, invitation: str) -> Figure:
    figure = Figure(figsize=(10, 3.8), dpi=90, facecolor="white")
    title = shorten(title, 50, placeholder="...")
    figure.text(0.015, 0.92, title, size=13, weight="bold", color=INK, parse_math=False)
    figure.text(0.985, 0.92, invitation, size=13, ha="right", color=FILLED_COLOUR)
    return figure


def _draw_board(ax: Axes, cells: bytes, puzzle: Puzzle) -> None:
    size = puzzle.size
    ax.set(xlim=(0, size), ylim=(size, 0), aspect="equal")
    ax.set_axis_off()
    widths = [0.4 if line % isqrt(size) else 1.6 for line in range(size + 1)]
    for draw in (ax.hlines, ax.vlines):
        draw(range(size + 1), 0, size, colors=INK, linewidths=widths, clip_on=False)
    ax.apply_aspect()
    points = 0.5 * ax.bbox.width / size
    for cell, digit in enumerate(cells):
        if digit:
            r, c = divmod(cell, size)
            mark = str(digit) if digit < 100 else "?"
            text = ax.text(c + 0.5, r + 0.55, mark, ha="center", va="center", size=points)
            if digit == puzzle.cells[cell]:
                text.set(color=INK, weight="bold")
            else:
                text.set(color=FILLED_COLOUR, style="italic")


def _draw_code(ax: Axes, run: Run, moves: int) -> None:
    ax.set_axis_off()
    if not run._trace:
        return
    listing, line = run._trace.line_of(max(moves - 1, 0))
    lines, current = listing.text.splitlines(), line - listing.first_line
    first = max(0, min(current - CODE_LINES // 2 - 1, len(lines) - CODE_LINES))
    ax.set_ylim(first + CODE_LINES - 0.5, first - 0.5)
    if moves and lines:
        ax.axhspan(current - 0.5, current + 0.5, color="#FFEDB3")
    window = dedent("\n".join(lines[first : first + CODE_LINES]).expandtabs(4))
    for i, text in enumerate(window.splitlines(), start=first):
        # The font has no glyphs for most other scripts, and matplotlib would warn.
        shown = text[:CODE_COLUMNS].encode("latin-1", "replace").decode("latin-1")
        ax.text(0, i, shown, family="monospace", size=8, va="center", color=INK, parse_math=False)


def _png(figure: Figure) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()
