"""Does `load` grow linearly with the file, and does it refuse nonsense at once?"""

import random
import sys
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from sudoku_edu import InvalidPuzzle, load, parse

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
FEW, MANY = 10_000, 100_000
MOST_GROWTH = 15  # for ten times the puzzles: linear is 10, quadratic 100
MOST_SECONDS = 2
NONSENSE_BYTES = 40_000_000


def seconds_and_bytes(path: Path, count: int) -> tuple[float, int]:
    """The time and the peak memory to load `count` puzzles, measured in separate runs."""
    path.write_text("id,puzzle\n" + "".join(f"{i},{PUZZLE}\n" for i in range(count)))
    start = process_time()
    assert len(load(path)) == count
    seconds = process_time() - start
    tracemalloc.start()
    load(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def grows_linearly(path: Path) -> bool:
    few_seconds, few_bytes = seconds_and_bytes(path, FEW)
    many_seconds, many_bytes = seconds_and_bytes(path, MANY)
    time_ratio, memory_ratio = many_seconds / few_seconds, many_bytes / few_bytes
    print(f"From {FEW:,} to {MANY:,} puzzles (goal: at most {MOST_GROWTH} times)")
    print(f"  time   {time_ratio:4.1f} times, to {many_seconds:.1f} s")
    print(f"  memory {memory_ratio:4.1f} times, to {many_bytes / 1e6:.1f} MB")
    return max(time_ratio, memory_ratio) <= MOST_GROWTH


def refused_in_time(name: str, read: Callable[[], object]) -> bool:
    start = process_time()
    try:
        read()
    except InvalidPuzzle:
        seconds = process_time() - start
        print(f"  {name:32} {seconds:5.2f} s")
        return seconds <= MOST_SECONDS
    print(f"  {name:32} was not refused")
    return False


def refuses_quickly(path: Path) -> bool:
    print(f"Time to refuse (goal: at most {MOST_SECONDS} s)")
    pieces = {
        "random bytes": random.Random(0).randbytes(1000),
        "one line": b"nonsense ",
        "empty lines": b"\n",
        "prose": b"All work and no play makes 1 dull sudoku.\n",
        "rows of digits": b"1 2 3 4 5 6 7 8\n",
        "short lists": b"[1,2,3]," * 100 + b"\n",
    }
    met = []
    for name, piece in pieces.items():
        path.write_bytes(piece * (NONSENSE_BYTES // len(piece)))
        met.append(refused_in_time(f"40 MB of {name}", lambda: load(path)))
    brackets = "[" * 200_000 + "]" * 200_000
    met.append(refused_in_time("200,000 nested brackets", lambda: parse(brackets)))
    return all(met)


def main() -> bool:
    """Print the figures, and return whether they meet the goals."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles.csv"
        return all([grows_linearly(path), refuses_quickly(path)])


if __name__ == "__main__":
    sys.exit(not main())
