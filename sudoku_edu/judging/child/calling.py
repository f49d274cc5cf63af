"""Call the learner's solver once, and report what came of it."""

import ast
import builtins
import random
import sys
import time
from collections.abc import Iterator
from typing import Any

from ...grid import Puzzle
from ...measure.lines import record_lines
from ...measure.outcome import Outcome, searched_a_copy
from ...measure.result import Run, run_from
from ...measure.watcher import Stop, Watcher
from ..forms import ALL_FORMS, values_in
from ..messages import Attempt, Request
from ..outline import FILENAME, names_called
from .answers import Output, best_answer, boards_in, read_answer
from .boards import JudgeWatcher, board_for
from .loading import Program
from .spying import Spy
from .stacks import line_of_loop, stack_of


class Call:
    def __init__(self, program: Program, request: Request) -> None:
        self.program, self.request = program, request
        self.form = ALL_FORMS[request.form]
        self.puzzle = Puzzle(bytes(request.cells))
        self.attempt = Attempt(self.puzzle)
        self.watcher = JudgeWatcher(self.puzzle, request.budget) if request.budget else None
        self.spy = (
            Spy(self.watcher, program.outline.recursive) if self.watcher and request.spy else None
        )
        self.output = Output()
        self.board: Any = None
        self.receiver: object = None  # the object whose method is the solver
        self.result: Any = None

    def make(self) -> None:
        if (start := self.request.lines_from) is not None:
            self.attempt.lines = record_lines(self._solve, self.puzzle, self.request.budget, start)
        elif self.watcher:
            self.watcher.watch(lambda: self._solve(self.watcher))
        else:
            self._solve(None)

    def interrupt(self) -> Attempt:
        """The report on a call that is still running, made from another thread."""
        attempt = Attempt(self.puzzle, "timed out")
        attempt.loop_line = line_of_loop(self.program.outline.tree)
        if watcher := self.watcher:
            attempt.idle = time.process_time() - watcher.last_move_time > self.request.seconds / 2
            watcher.stopped = True
            attempt.run = run_from(watcher, self.request.call, Outcome("out of budget"))
        return attempt

    def report(self) -> Attempt:
        attempt = self.attempt
        read_answer(attempt, self._answer(), self.form, self.request.in_place)
        attempt.said_no = self.result is False and not self.request.in_place
        if not attempt.passed and (printed := self._printed_answer()):
            attempt = Attempt(self.puzzle, seconds=attempt.seconds, cells=printed, printed=True)
        if self.spy:
            attempt.copy_moves, attempt.copy_solved = self.spy.moves, self.spy.fate_of_solution()
        if self.watcher:
            attempt.ending = "out of budget" if self.watcher.stopped else attempt.ending
            attempt.wrote_zero_first = self.watcher.wrote_zero_first
            attempt.run = self._run(self.watcher, attempt)
        return attempt

    def _solve(self, watcher: Watcher | None) -> None:
        self.board = board_for(self.puzzle, self.form, watcher)
        tracer = sys.gettrace()
        sys.settrace(None)
        self._load()
        if watcher:
            self._include_source(watcher)
        start = time.process_time()
        sys.settrace(tracer)
        sys.setprofile(self.spy)
        try:
            self._evaluate()
        except Stop:
            raise
        except BaseException as error:
            sys.setprofile(None)
            self._note(error)
        finally:
            sys.setprofile(None)
            self.attempt.seconds = time.process_time() - start

    def _load(self) -> None:
        # Pauses for a person to watch or to press Enter are no part of a solver.
        time.sleep, builtins.input = lambda _: None, lambda *_: ""
        sys.stdout = sys.stderr = Output()
        request = self.request
        if request.fresh or request.grid or not self.program.names:
            self.program.load(request.call, request.grid, self.board)
        sys.stdout = self.output
        random.seed(0)  # so that a replay makes the same moves
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(0)

    def _evaluate(self) -> None:
        names = self.program.names | {"board": self.board}
        *preparation, last = map(ast.unparse, ast.parse(self.request.call).body)
        exec("\n".join(preparation), names)
        call = ast.parse(last, mode="eval")
        if isinstance(call.body, ast.Call) and isinstance(method := call.body.func, ast.Attribute):
            names["receiver"] = self.receiver = eval(ast.unparse(method.value), names)
            method.value = ast.Name("receiver")
        self.result = eval(ast.unparse(call), names)
        if isinstance(self.result, Iterator) and not self.request.in_place:
            self.result = next(self.result, None)  # it yields every solution

    def _note(self, error: BaseException) -> None:
        if isinstance(error, NameError):
            error = self.program.failures.get(error.name or "", error)
        self.attempt.ending, self.attempt.stack = "crashed", stack_of(error)
        # Where the recursion limit strikes, and so its message, varies.
        message = "too many nested calls" if isinstance(error, RecursionError) else str(error)
        self.attempt.error = f"{type(error).__name__}: {message:.300}".removesuffix(": ")

    def _answer(self) -> list[Any]:
        if self.request.in_place:
            has_rows = all(isinstance(row, list | tuple) for row in self.board)
            return (has_rows and values_in(self.board)) or []
        board = self.program.names.get(self.request.grid, self.board)
        boards = boards_in(self.result) or boards_in(board) + boards_in(self.receiver)
        return best_answer(boards, self.puzzle)

    def _printed_answer(self) -> list[int]:
        """Some solvers print the solution, then exit or go on to look for another."""
        if self.request.in_place or self.result is not None or self.attempt.odd_kind:
            return []
        if self.attempt.error and not self.attempt.error.startswith("SystemExit"):
            return []
        return self.output.solution(self.puzzle)

    def _include_source(self, watcher: Watcher) -> None:
        """Have the stepper show the solver even if it makes no move."""
        called = names_called(ast.parse(self.request.call))
        for function in self.program.outline.functions:
            if function.name in called and (not function.owner or function.owner in called):
                code = compile("", FILENAME, "exec").replace(co_firstlineno=function.node.lineno)
                watcher.sites.include(code)

    def _run(self, watcher: Watcher, attempt: Attempt) -> Run:
        outcome = Outcome("out of budget" if watcher.stopped else "wrong answer")
        if attempt.passed:
            outcome = Outcome("solved", self.puzzle._filled_in(attempt.cells))
        if self.spy and self.spy.saw_a_copy:
            on_copy = True
        elif attempt.printed or not attempt.cells:
            on_copy = attempt.printed and not watcher.placements
        elif attempt.passed:
            on_copy = searched_a_copy(watcher, [attempt.cells])
        else:
            on_copy = not watcher.stopped and attempt.cells != watcher.cells
        return run_from(watcher, self.request.call, outcome, on_copy=on_copy)
