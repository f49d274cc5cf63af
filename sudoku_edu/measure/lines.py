"""Run a solver again and record it line by line, with its call stack."""

import sys
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any, Literal, NamedTuple

from ..grid import Puzzle
from .trace import Trace
from .watcher import Watcher

MAX_LINES = 50_000
PACKAGE = Path(__file__).resolve().parents[1]
LIBRARIES = [Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib")]


class Call(NamedTuple):
    """One entry of the call stack, and what its caller was doing."""

    label: str  # such as "search(cell=2)"
    caller: int  # an index into the calls, or -1
    caller_site: int
    caller_locals: str


class Step(NamedTuple):
    """A line about to run, a call about to return, or its caller taking over again."""

    event: Literal["line", "return", "resume"]
    call: int
    site: int
    moves: int  # made so far
    locals: str
    value: str  # what is returned


@dataclass
class Lines:
    trace: Trace
    calls: list[Call]
    steps: list[Step]
    cut_short: bool


def record_lines(
    call: Callable[[Watcher], object], puzzle: Puzzle, budget: float, start: int
) -> Lines:
    """Record the lines that follow move `start`. `call` runs the solver on the watcher's rows."""
    watcher = _LineWatcher(puzzle, budget, start)
    earlier_tracer = sys.gettrace()

    def traced() -> object:
        watcher.root = sys._getframe()
        if start == 0:
            sys.settrace(watcher.on_event)
        try:
            return call(watcher)
        finally:
            sys.settrace(earlier_tracer)

    watcher.watch(traced)
    return Lines(watcher.trace(), watcher.calls, watcher.steps, cut_short=watcher.stopped)


class _LineWatcher(Watcher):
    """Tracing is slow, so it is switched on only once move `start` is made."""

    def __init__(self, puzzle: Puzzle, budget: float, start: int) -> None:
        super().__init__(puzzle, budget)
        self.start = start
        self.root: FrameType | None = None
        self.calls: list[Call] = []
        self.steps: list[Step] = []
        self.stack: list[tuple[int, FrameType]] = []
        self.last_line: tuple[int, int, int] | None = None

    def move(self, cell: int, old: int, new: int, frame: FrameType) -> None:
        super().move(cell, old, new, frame)
        if self.placements + self.backtracks != self.start:
            return
        running = []
        outer: FrameType | None = frame
        while outer is not None and outer is not self.root:
            running.append(outer)
            outer = outer.f_back
        for each in filter(_is_solver_code, reversed(running)):
            self._push(each)
            each.f_trace = self.on_event
        sys.settrace(self.on_event)

    def on_event(self, frame: FrameType, event: str, value: object) -> Any:
        if self.stopped or (event == "call" and not _is_solver_code(frame)):
            return None
        if event == "call":
            self._push(frame)
        elif event == "line":
            # From Python 3.12, a comprehension reports its line at every turn.
            here = self.stack[-1][0], frame.f_lineno, self.placements + self.backtracks
            if here != self.last_line:
                self._step("line")
            self.last_line = here
        elif event == "return":
            returned = _brief(value) or f"a {type(value).__name__}"
            self._step("return", returned)
            self.stack.pop()
            if self.stack:
                self._step("resume", returned)
        return self.on_event

    def _push(self, frame: FrameType) -> None:
        code = frame.f_code
        label = f"{code.co_name}({_show(frame, code.co_varnames[: code.co_argcount])})"
        if self.stack:
            caller, outer = self.stack[-1]
            self.calls.append(Call(label, caller, self.sites.number(outer), _locals(outer)))
        else:
            self.calls.append(Call(label, -1, -1, ""))
        self.stack.append((len(self.calls) - 1, frame))

    def _step(self, event: Literal["line", "return", "resume"], value: str = "") -> None:
        if len(self.steps) == MAX_LINES:
            self.stop()
        call, frame = self.stack[-1]
        moves = self.placements + self.backtracks
        self.steps.append(Step(event, call, self.sites.number(frame), moves, _locals(frame), value))


def _is_solver_code(frame: FrameType) -> bool:
    code = frame.f_code
    is_comprehension = code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
    return not is_comprehension and _is_solver_file(code.co_filename)


@cache
def _is_solver_file(filename: str) -> bool:
    if filename.startswith("<"):
        return filename != "<string>" and not filename.startswith("<frozen")
    path = Path(filename).resolve()
    if path.is_relative_to(PACKAGE):
        return path.parent.name == "solvers" and path.stem not in ("guarded", "tables")
    return not any(path.is_relative_to(library) for library in LIBRARIES)


def _locals(frame: FrameType) -> str:
    code = frame.f_code
    return _show(frame, tuple(dict.fromkeys(code.co_varnames + code.co_cellvars)))


def _show(frame: FrameType, names: tuple[str, ...]) -> str:
    values = frame.f_locals
    shown = ((name, _brief(values[name])) for name in names if name in values)
    return ", ".join(f"{name}={text}" for name, text in shown if text)


def _brief(value: Any) -> str:
    """The repr of a small value, or "". It never reads a watched list, which would count."""
    simple = (int, bool, str, type(None))
    if type(value) in simple or (
        type(value) in (list, tuple, set)
        and len(value) <= 10
        and all(type(item) in simple for item in value)
    ):
        text = repr(value)
        return text if len(text) <= 32 else ""
    return ""
