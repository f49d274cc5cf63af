"""Phrases for titles and labels."""

from collections.abc import Sequence

SIZE = "placements (the size of the tree)"


def amount(count: float, at_least: bool = False, noun: str = "") -> str:
    """Such as "4,208", "1 placement" or "at least 1,000 placements"."""
    number = f"{'at least ' if at_least else ''}{count:,.0f}"
    return f"{number} {noun}{'' if count == 1 else 's'}" if noun else number


def rounded(value: float) -> str:
    """Such as "2.6" or "1,840"."""
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def listed(names: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def share_of_puzzles(some: int, total: int) -> str:
    """Such as " on 3 of 5 puzzles". There is nothing to say of a single puzzle."""
    if total == 1:
        return ""
    return " on every puzzle" if some == total else f" on {some} of {total} puzzles"


def extremes(sizes: Sequence[tuple[str, float, bool]], what: str) -> str:
    """The least and the most of some (name, count, whether it was cut short)."""
    least, most = min(sizes, key=lambda size: size[1:]), max(sizes, key=lambda size: size[1:])
    if least[1:] == most[1:]:
        return f"{what}: {amount(*least[1:])} for {listed([name for name, *_ in sizes])}"
    return f"{what}: {amount(*least[1:])} for {least[0]}, {amount(*most[1:])} for {most[0]}"
