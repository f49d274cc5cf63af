"""What a check says to a student."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import ParamSpec

Arguments = ParamSpec("Arguments")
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
        try:
            return Feedback(True, check(*args, **kwargs))
        except NotYet as fault:
            return Feedback(False, str(fault))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame.line for frame in frames if not frame.filename.startswith(PACKAGE)]
            where = f" at `{theirs[-1]}`" if theirs and theirs[-1] else ""
            return Feedback(False, f"{type(error).__name__}{where}: {error}")

    return checked
