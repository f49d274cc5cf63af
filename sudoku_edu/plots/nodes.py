"""Small trees, as nodes and edges."""

from collections.abc import Sequence
from itertools import accumulate

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from .shape import Tree
from .style import INK, count_axis, legend, lettering, note, size_in_points, tint, type_size

ROOT = -1
SMALLEST_DIGIT = 7  # points
Places = dict[int, tuple[float, int]]  # node: x, depth


def draw_nodes(ax: Axes, trees: Sequence[Tree]) -> None:
    """Draw the trees side by side, with a column for each leaf."""
    layouts = [_layout(tree) for tree in trees]
    columns = [max(xs.values()) + 1 for xs in layouts]
    # Even a bare path needs room for its name.
    slots = [max(count + 0.8, sum(columns) / (len(trees) + 0.5)) for count in columns]
    middles = [end - slot / 2 for end, slot in zip(accumulate(slots), slots, strict=True)]
    deepest = max(tree.deepest for tree in trees)
    width, height = size_in_points(ax)
    diameter = min(24, 0.8 * height / (deepest + 1.5), 0.7 * width / sum(slots))
    for tree, xs, middle in zip(trees, layouts, middles, strict=True):
        shift = middle - max(xs.values()) / 2
        at = {node: (xs[node] + shift, depth) for node, depth in _depths(tree).items()}
        _draw_tree(ax, tree, at, diameter)
        if diameter > 15:
            _name_cells(ax, tree, at, diameter, column_width=width / sum(slots))
    ax.set(xlim=(0, sum(slots)), ylim=(deepest + 0.7, -0.7))
    count_axis(ax, "y", ticks=max(2, int(height / 20)))
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(axis="x", length=0)
    if trees[1:]:
        names = [f"{tree.label}\n{tree.size_in_words()}" for tree in trees]
        ax.set_xticks(middles, names, **lettering(ax, -1))
    else:
        ax.set_xticks([])
    if type_size(ax) > 12:
        legend(ax, _key(trees))


def _depths(tree: Tree) -> dict[int, int]:
    return dict(enumerate([0, *tree.depths.tolist()], start=ROOT))


def _parents(tree: Tree) -> list[int]:
    latest = {0: ROOT}  # depth: the last placement seen there
    parents = []
    for node, depth in enumerate(tree.depths.tolist()):
        parents.append(latest[depth - 1])
        latest[depth] = node
    return parents


def _layout(tree: Tree) -> dict[int, float]:
    """An x for each node: leaves in the order reached, and a parent midway over its children."""
    parents = _parents(tree)
    nodes = range(ROOT, len(parents))
    xs = {node: float(x) for x, node in enumerate(n for n in nodes if n not in parents)}
    for node in reversed(nodes):
        if below := [xs[child] for child, parent in enumerate(parents) if parent == node]:
            xs[node] = (below[0] + below[-1]) / 2
    return xs


def _dead_ends(tree: Tree) -> list[int]:
    parents = _parents(tree)
    leaves = [node for node in range(len(parents)) if node not in parents]
    last_was_taken_back = tree.run._trace.digits.endswith(b"\0")
    return leaves if last_was_taken_back else leaves[:-1]


def _draw_tree(ax: Axes, tree: Tree, at: Places, diameter: float) -> None:
    path, dead_ends = tree.solution_path(), _dead_ends(tree)
    parents = _parents(tree)
    nodes = range(len(parents))
    edges = [(at[parents[node]], at[node]) for node in nodes]
    widths = [diameter / (6 if node in path else 14) for node in nodes]
    ax.add_collection(LineCollection(edges, colors=tree.colour, linewidths=widths, zorder=1))
    ax.plot(*at[ROOT], "s", c=INK, ms=diameter / 2)
    for node in nodes:
        face = tint(tree.colour, 0.5 if node in path else 0)
        shape, rim = ("s", INK) if node in dead_ends else ("o", tree.colour)
        ax.plot(*at[node], shape, ms=diameter, mfc=face, mec=rim, mew=diameter / 12)
        if (size := 0.68 * diameter) >= SMALLEST_DIGIT:
            note(ax, tree.digit_of(node), at[node], (0, -0.08 * size), ha="center", fontsize=size)


def _name_cells(ax: Axes, tree: Tree, at: Places, diameter: float, column_width: float) -> None:
    """Name a node's cell, unless the next node along fills the same one or is in the way."""
    for depth in range(1, tree.deepest + 1):
        level = tree.spans(depth)[0].tolist()
        for node, right in zip(level, [*level[1:], None], strict=True):
            if right is None or (
                tree.cells[right] != tree.cells[node]
                and (at[right][0] - at[node][0]) * column_width > 3 * diameter
            ):
                beside = diameter / 2 + 5, 2
                size, backing = 0.6 * diameter, {"fc": "white", "lw": 0, "pad": 0.5}
                note(ax, tree.cell_of(node), at[node], beside, fontsize=size, bbox=backing)


def _key(trees: Sequence[Tree]) -> dict[str, Artist]:
    def sample(shape: str, face: object, rim: str, size: int = 14) -> Line2D:
        return Line2D([], [], ls="", marker=shape, ms=size, mfc=face, mec=rim, mew=1.5)

    colour = "grey" if trees[1:] else trees[0].colour
    key: dict[str, Artist] = {"the puzzle": sample("s", INK, INK, 9)}
    key["placement"] = sample("o", "white", colour)
    if any(_dead_ends(tree) for tree in trees):
        key["dead end"] = sample("s", "white", INK)
    if any(tree.solution_path() for tree in trees):
        key["in the solution"] = sample("o", tint(colour, 0.5), colour)
    return key
