"""The search tree itself."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from ..colours import colours_for
from ..measure.result import as_run
from .icicles import draw_icicles
from .inputs import labels_of, unpacked
from .nodes import draw_nodes
from .shape import Tree, tree_of
from .style import canvas, finish
from .wording import amount, extremes

MOST_NODES = 120  # beyond this, nodes and edges are a tangle


def tree(*runs: object, ax: Axes | None = None, title: str | None = None) -> Axes:
    """The trees of some runs, at one scale. A dict gives them labels.

    Small trees are drawn as nodes and edges. Large ones are drawn as icicles: each placement
    is a bar, as wide as the search that it led to, hanging from the placement before it.
    """
    items = unpacked(runs)
    if not items:
        raise TypeError("tree needs a run, as in tree(run(solvers.bitset, puzzle))")
    checked = [as_run(item, "tree") for _, item in items]
    solvers = dict.fromkeys(run.solver for run in checked)
    colour_of = dict(zip(solvers, colours_for(solvers), strict=True))
    colours = [colour_of[run.solver] for run in checked]
    trees = list(map(tree_of, checked, labels_of(items), colours))
    if sum(len(each.depths) for each in trees) <= MOST_NODES:
        deepest = max(each.deepest for each in trees)
        ax = canvas(ax, height=min(7, max(3.5, 1.7 + 0.36 * deepest)))
        draw_nodes(ax, trees)
        xlabel = ""
    else:
        ax = canvas(ax, height=max(5, 1.4 + 1.5 * len(trees)))
        draw_icicles(ax, trees)
        xlabel = "placements, in the order made"
    if trees[0].is_partial and not trees[1:]:
        xlabel = f"the first {amount(len(trees[0].depths), noun='placement')}"
    return finish(ax, title, _finding(trees), xlabel, "depth")


def _finding(trees: Sequence[Tree]) -> str:
    run = trees[0].run
    size = amount(run.placements, noun="placement")
    if trees[1:]:
        if all(each.is_same_as(trees[0]) for each in trees):
            return f"The trees are identical: {size} each"
        sizes = [(each.label, each.run.placements, each.cut_short) for each in trees]
        return extremes(sizes, "Tree size")
    if trees[0].cut_short:
        return f"{run.solver} runs out of budget after {size}"
    if run.status == "wrong answer":
        return f"{run.solver} gives a wrong answer after {size}"
    if not run.placements:
        return f"{run.solver} makes no placement"
    if run.status == "no solution":
        return f"{run.solver} makes {size} to find that there is no solution"
    taken_back = amount(run.backtracks) if run.backtracks else "none"
    return f"{run.solver} makes {size} and takes {taken_back} back"
