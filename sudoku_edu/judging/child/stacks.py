"""Where in the learner's code something went wrong."""

import ast
import sys
import traceback
from collections.abc import Iterable
from itertools import islice
from threading import main_thread
from time import sleep
from types import FrameType

from ..outline import FILENAME

SAMPLES = 20
MOST_FRAMES = 2000


def stack_of(error: BaseException) -> list[tuple[int, str]]:
    """The line and function of each of the learner's own frames, innermost last."""
    frames = _theirs(traceback.walk_tb(error.__traceback__))
    # Comprehensions have frames of their own only before Python 3.12.
    named = [(line, frame.f_code.co_name) for frame, line in frames]
    return [(line, name) for line, name in named if not name.endswith("comp>")]


def line_of_loop(tree: ast.Module) -> int:
    """The line of a `while` in the innermost call that the main thread never leaves, or 0."""
    samples = []
    sys.setswitchinterval(0.001)
    for _ in range(SAMPLES):
        frame = sys._current_frames()[main_thread().ident or 0]
        samples.append(dict(_theirs(traceback.walk_stack(frame))))
        sleep(0.001)
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
    for frame in samples[0]:
        lines = [sample.get(frame) or 0 for sample in samples]
        around = [w for w in loops if w.lineno <= min(lines) and max(lines) <= (w.end_lineno or 0)]
        if around:
            return min(loop.lineno for loop in around)  # an inner one may only be where it is slow
    return 0


def _theirs(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    first = islice(frames, MOST_FRAMES)  # runaway recursion may have made millions
    return [(frame, line) for frame, line in first if frame.f_code.co_filename == FILENAME]
