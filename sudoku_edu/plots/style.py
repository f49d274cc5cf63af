"""The look that every plot shares, set on its own Axes and never through rcParams."""

from collections.abc import Iterable, Mapping
from math import log10
from textwrap import fill
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

INK, FAINT = "#222222", "#DDDDDD"
FULL_TYPE = 14  # points


def tint(colour: str, strength: float) -> tuple[float, float, float]:
    """The colour thinned with white: 1 leaves it as it is, and 0 gives white."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue


def canvas(ax: Axes | None, height: float = 4.8, width: float = 9) -> Axes:
    """`ax`, or the Axes of a new figure, which is opaque so that it reads in a dark theme."""
    if ax is None:
        from matplotlib import pyplot  # only here: widgets draw on figures of their own

        _, ax = pyplot.subplots(figsize=(width, height), facecolor="white", layout="constrained")
    elif not isinstance(ax, Axes):
        raise TypeError(
            f"ax must be one matplotlib Axes, as from `fig, ax = plt.subplots()`, not {ax!r:.40}"
        )
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(INK)
    ax.tick_params(labelsize=type_size(ax) - 1, colors=INK)
    ax.set_axisbelow(True)
    return ax


def size_in_points(ax: Axes) -> tuple[float, float]:
    """The width and height of the Axes."""
    per_pixel = 72 / ax.figure.dpi
    return ax.bbox.width * per_pixel, ax.bbox.height * per_pixel


def type_size(ax: Axes) -> float:
    """Large type, unless the Axes is too small for it."""
    return min(FULL_TYPE, max(8, size_in_points(ax)[0] / 25))


def lettering(ax: Axes, step: float = 0) -> dict[str, Any]:
    """Options for a piece of text. A `$` in someone's name for a solver is not mathematics."""
    return {"fontsize": type_size(ax) + step, "color": INK, "parse_math": False}


def note(ax: Axes, text: str, at: tuple[float, float], by: tuple[float, float], **how: Any) -> None:
    """Write `text` a few points away from a place on the plot."""
    options = {"va": "center", "annotation_clip": False, **lettering(ax, -2), **how}
    ax.annotate(text, at, xytext=by, textcoords="offset points", **options)


def finish(ax: Axes, title: str | None, finding: str, xlabel: str, ylabel: str) -> Axes:
    """Label the axes, and put the finding on top unless the caller gave a title."""
    letters_per_line = max(20, int(size_in_points(ax)[0] / type_size(ax) * 1.7))
    # matplotlib's own wrap=True reads `$` as mathematics, whatever it is told.
    lines = (finding if title is None else str(title)).splitlines()
    ax.set_title(
        "\n".join(fill(line, letters_per_line) for line in lines), pad=12, **lettering(ax, 2)
    )
    ax.set_xlabel(xlabel, **lettering(ax))
    ax.set_ylabel(ylabel, **lettering(ax))
    return ax


def legend(ax: Axes, entries: Mapping[str, Artist]) -> None:
    """A key to the right of the plot, where it hides nothing."""
    key = ax.legend(
        entries.values(),
        [""] * len(entries),  # matplotlib would drop a name that starts with "_"
        loc="upper left",
        bbox_to_anchor=(1, 1),
        frameon=False,
        fontsize=type_size(ax) - 1,
    )
    for text, label in zip(key.get_texts(), entries, strict=True):
        text.set(text=label, **lettering(ax, -1))


def count_axis(ax: Axes, which: Literal["x", "y"], ticks: int = 5) -> None:
    """Give an axis whole numbers, written in full."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter("{x:,.0f}")


def log_axis(ax: Axes, which: Literal["x", "y"], values: Iterable[float]) -> None:
    """Give an axis a log scale that takes in the values and at least two powers of ten."""
    powers = [log10(value) for value in values if value > 0] or [0]
    low, high = min(powers), max(powers)
    margin = max(0.06 * (high - low), 1.05 - (high - low) / 2)
    limits = 10 ** (low - margin), 10 ** (high + margin)
    # Limits first: scaling to the data would warn if it were all zero.
    ax.set(**{f"{which}lim": limits, f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_minor_locator(NullLocator())
    if high < (6.5 if which == "x" else 9):  # beyond that, only exponents fit
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    ax.grid(axis=which, color=FAINT)
