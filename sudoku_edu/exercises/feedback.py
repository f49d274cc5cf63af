"""What a check says to a student."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from itertools import count
from pathlib import Path
from time import process_time
from types import FrameType
from typing import Any, ParamSpec

Arguments = ParamSpec("Arguments")
MOST_SECONDS = 15  # of processor time; right answers take a second or two
PACKAGE = str(Path(__file__).parents[1])


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right, so that `assert check(...)` works in an autograder."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"✓ Right. {self.message}" if self.passed else f"✗ Not yet. {self.message}"


class NotYet(Exception):
    """Raised by a check to say what is wrong with an answer."""


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise NotYet(otherwise)


def exercise(check: Callable[Arguments, str]) -> Callable[Arguments, Feedback]:
    """Turn a function that returns praise or raises NotYet into a check that never raises."""

    @wraps(check)
    def checked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Feedback:
        earlier_tracer = sys.gettrace()
        sys.settrace(_stopper(process_time() + MOST_SECONDS))
        try:
            return Feedback(True, check(*args, **kwargs))
        except NotYet as fault:
            return Feedback(False, str(fault))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame.line for frame in frames if not frame.filename.startswith(PACKAGE)]
            where = f" at `{theirs[-1]}`" if theirs and theirs[-1] else ""
            return Feedback(False, f"{type(error).__name__}{where}: {error}")
        finally:
            sys.settrace(earlier_tracer)

    return checked


def _stopper(deadline: float) -> Callable[[FrameType, str, object], Any]:
    """A trace function that ends an answer which would otherwise hang the notebook."""
    lines = count()

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename.startswith(PACKAGE):
            return None
        if next(lines) % 500 == 0 and process_time() > deadline:
            raise NotYet(f"It was still running after {MOST_SECONDS} seconds. Does every loop end?")
        return on_line

    return on_line
