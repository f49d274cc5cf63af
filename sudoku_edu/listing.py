"""A function's real source, for reading."""

import ast
import inspect
import linecache
from dataclasses import dataclass
from types import CodeType, FunctionType

from .solvers.naming import as_solver

# Rules and bookkeeping, which would crowd out the algorithm.
UNLISTED_MODULES = ("sudoku_edu.grid", "sudoku_edu.solvers.tables")


@dataclass(frozen=True)
class Listing:
    """One top-level function or class, and the line of its file on which it starts."""

    first_line: int
    text: str


def listing_of(code: CodeType) -> Listing:
    """The top-level statement that holds `code`. Its text is empty if the source is gone."""
    lines = linecache.getlines(code.co_filename)
    try:
        statements = ast.parse("".join(lines)).body
    except SyntaxError:
        statements = []
    for node in statements:
        if code.co_firstlineno <= (node.end_lineno or 0):
            return Listing(node.lineno, "".join(lines[node.lineno - 1 : node.end_lineno]).rstrip())
    return Listing(code.co_firstlineno, "")


@dataclass(frozen=True, repr=False)
class Source:
    """Source text that a notebook shows highlighted."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        # JupyterLab styles the "highlight" class to suit its theme, light or dark.
        return highlight(self.text, PythonLexer(), HtmlFormatter(cssclass="highlight"))


def source(solver: object) -> Source:
    """The source of a solver, followed by that of the helpers it calls."""
    function = solver if callable(solver) else as_solver(solver)
    function = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(function, FunctionType) or not listing_of(function.__code__).text:
        raise ValueError(f"there is no source for {solver!r}: define it in a file or a cell")
    package = function.__module__.partition(".")[0]
    found = [function]
    for each in found:  # grows as helpers turn up
        for name in _names_in(each.__code__):
            helper = inspect.unwrap(each.__globals__.get(name, len))
            if (
                isinstance(helper, FunctionType)
                and helper not in found
                and helper.__module__.partition(".")[0] == package
                and helper.__module__ not in UNLISTED_MODULES
            ):
                found.append(helper)
    texts = dict.fromkeys(listing_of(each.__code__).text for each in found)
    return Source("\n\n\n".join(texts))


def _names_in(code: CodeType) -> list[str]:
    nested = [const for const in code.co_consts if isinstance(const, CodeType)]
    return [name for inner in nested for name in _names_in(inner)] + list(code.co_names)
