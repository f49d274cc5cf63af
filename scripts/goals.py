"""Time calls fairly, and print a figure beside its goal."""

from collections.abc import Callable
from time import process_time


def best_times(*calls: Callable[[], object], rounds: int) -> list[float]:
    """The least CPU time of each call. They take turns, so a slow spell hits them all."""
    best = [float("inf")] * len(calls)
    for _ in range(rounds):
        for i, call in enumerate(calls):
            start = process_time()
            call()
            best[i] = min(best[i], process_time() - start)
    return best


def at_most(label: str, value: float, goal: float) -> bool:
    return _report(label, value, f"at most {goal:g}", value <= goal)


def at_least(label: str, value: float, goal: float) -> bool:
    return _report(label, value, f"at least {goal:g}", value >= goal)


def _report(label: str, value: float, goal: str, met: bool) -> bool:
    print(f"  {label}: {value:.2f} (goal: {goal}){'' if met else '  MISSED'}", flush=True)
    return met
