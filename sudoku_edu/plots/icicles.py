"""Large trees, as icicles."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .shape import Tree
from .style import INK, count_axis, note, size_in_points, tint, type_size

COLUMNS = 500  # what is narrower than one of these is drawn only in outline


def draw_icicles(ax: Axes, trees: Sequence[Tree]) -> None:
    """Draw the trees one above another, each in a band of its own."""
    width, height = size_in_points(ax)
    longest = max(len(tree.depths) for tree in trees)
    deepest = max(tree.deepest for tree in trees)
    lines = 1.9 * len(trees) if trees[1:] else 2.6
    heading = min(0.5, lines * type_size(ax) / height)  # as a share of a band
    band = (deepest + 1) / (1 - heading)
    for i, tree in enumerate(trees):
        top = i * band
        _draw_outline(ax, tree, top, longest)
        _draw_bars(ax, tree, top, longest, row_height=height / (band * len(trees)))
        if path := tree.solution_path():
            depths = top + np.arange(1, len(path) + 1)
            ax.plot(np.add(path, 0.5), depths, c=INK, lw=1.5, drawstyle="steps-pre", clip_on=False)
            ax.plot(path[-1] + 0.5, depths[-1], "*", c=INK, ms=type_size(ax), clip_on=False)
        if trees[1:]:
            note(ax, f"{tree.label}: {tree.size_in_words()}", (0, top + 0.5), (5, 2), va="bottom")
        else:
            _name_first_choices(ax, tree, width)
    ax.set(
        xlim=(-0.01 * longest, 1.01 * longest),
        ylim=(len(trees) * band - heading * band + 1, -heading * band),
    )
    count_axis(ax, "x", ticks=max(3, int(width / 90)))
    step = 10 * (1 + deepest * len(trees) // 130) if deepest >= 20 else 1 + deepest // 3
    marks = range(step if trees[1:] else 0, deepest + 1, step)
    ticks = [(i * band + depth, str(depth)) for i in range(len(trees)) for depth in marks]
    ax.set_yticks([y for y, _ in ticks], [label for _, label in ticks])


def _draw_outline(ax: Axes, tree: Tree, top: float, longest: int) -> None:
    """Shade down to the deepest placement in each column."""
    if size := len(tree.depths):
        starts = np.arange(0, size, max(1, longest // COLUMNS))
        bottoms = top + 0.5 + np.maximum.reduceat(tree.depths, starts).astype(float)
        edges = np.append(starts, size)
        shade = tint(tree.colour, 0.55)
        ax.stairs(bottoms, edges, baseline=top + 0.5, fill=True, color=shade, lw=0)


def _draw_bars(ax: Axes, tree: Tree, top: float, longest: int, row_height: float) -> None:
    """Draw a bar for each placement whose subtree is wide enough to see."""
    bars = []
    for depth in range(1, tree.deepest + 1):
        starts, ends = tree.spans(depth)
        wide = ends - starts >= 2 * longest / COLUMNS
        if not wide.any():  # nor will any be further down
            break
        upper, lower = top + depth - 0.5, top + depth + 0.5
        bars += [
            [(start, upper), (end, upper), (end, lower), (start, lower)]
            for start, end in zip(starts[wide].tolist(), ends[wide].tolist(), strict=True)
        ]
    gap = min(0.8, row_height / 7)
    ax.add_collection(PolyCollection(bars, fc=tree.colour, ec="white", lw=gap), autolim=False)


def _name_first_choices(ax: Axes, tree: Tree, width: float) -> None:
    starts, ends = tree.spans(1)
    wide = (ends - starts) * width / len(tree.depths) > 2.2 * type_size(ax)
    for start, end in zip(starts[wide].tolist(), ends[wide].tolist(), strict=True):
        name = f"{tree.cell_of(start)}\n= {tree.digit_of(start)}"
        note(ax, name, ((start + end) / 2, 0.5), (0, 3), ha="center", va="bottom")
        ax.vlines([start, end], 0.5, -0.04 * tree.deepest, INK, lw=1)
