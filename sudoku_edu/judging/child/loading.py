"""Run a learner's definitions, and leave out their demonstration."""

import __future__

import ast
import linecache
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from ..entries import SEARCH_NAME, SOLVER_NAME
from ..outline import FILENAME, Outline, names_called, names_used
from .preloading import preloaded

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Program:
    """A source text, and the names that running it has defined."""

    def __init__(self, source: str) -> None:
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[FILENAME] = len(source), None, lines, FILENAME
        self.outline = Outline(source)
        self.names: dict[str, Any] = {}
        self.failures: dict[str, BaseException] = {}  # why a name is missing
        self._preloaded = preloaded(self.outline.tree)
        self._statements = [
            (node, _compiled(node), self._may_call(node), guarded and not _is_constant(node))
            for node, guarded in _statements(self.outline.tree)
        ]

    def load(self, call: str, grid: str, board: object) -> None:
        """Run the source in a new namespace, with `board` in place of the global `grid`."""
        module = sys.modules["solution"] = ModuleType("solution")  # dataclasses look it up
        self.names = vars(module)
        self.names |= self._preloaded | ({grid: board} if grid else {})
        demonstrating = self._solver_names(call) | {"input", "mainloop"}
        for node, code, may_call, script_only in self._statements:
            # A script with a global board may build its tables under `if __name__ == ...`.
            unwanted = grid in _names_set(node) if grid else script_only
            if unwanted or may_call & demonstrating:
                continue
            try:
                exec(code, self.names)
            except (Exception, SystemExit) as error:  # it matters only if the solver needs it
                self.failures |= dict.fromkeys(_names_set(node), error)

    def _may_call(self, node: ast.stmt) -> set[str]:
        is_lambda = isinstance(getattr(node, "value", None), ast.Lambda)
        if is_lambda or isinstance(node, DEFINITIONS):
            return set()
        return self.outline.reach(names_called(node))

    def _solver_names(self, call: str) -> set[str]:
        names = {each.name for each in self.outline.functions}
        named = filter(SOLVER_NAME.fullmatch, names)
        searches = filter(SEARCH_NAME.search, names & self.outline.recursive)
        return {*named, *searches, *(names & names_called(ast.parse(call)))}


def _compiled(node: ast.stmt) -> Any:
    lazy_annotations = __future__.annotations.compiler_flag
    return compile(ast.Module([node], []), FILENAME, "exec", lazy_annotations)


def _statements(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    """The top-level statements, each with whether it is under `if __name__ == "__main__":`."""
    for node in tree.body:
        if isinstance(node, ast.If) and "__name__" in names_used(node.test):
            yield from ((each, True) for each in node.body)
        else:
            yield node, False


def _is_constant(node: ast.stmt) -> bool:
    is_plain = names_called(node) <= {"range", "set", "list", "len"}
    return isinstance(node, DEFINITIONS) or (isinstance(node, ast.Assign) and is_plain)


def _names_set(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement binds, or whose values it fills in."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.alias():
                names.add(node.asname or node.name.partition(".")[0])
            case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                names.add(ast.unparse(node).partition("[")[0])
            case ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"):
                names.add(name)
    return names
