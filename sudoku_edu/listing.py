"""A function's real source, for reading."""

import ast
import inspect
import linecache
from dataclasses import dataclass
from html import escape
from itertools import groupby
from operator import itemgetter
from types import CodeType, FunctionType

from .solvers.naming import as_solver

# Rules and bookkeeping, which would crowd out the algorithm.
UNLISTED_MODULES = ("sudoku_edu.grid", "sudoku_edu.solvers.guarded", "sudoku_edu.solvers.tables")


@dataclass(frozen=True, order=True)
class Listing:
    """One top-level function or class, and the line of its file on which it starts."""

    first_line: int
    text: str


def listing_of(code: CodeType) -> Listing:
    """The top-level statement that holds `code`. Its text is empty if the source is gone."""
    for node, listing in _statements(code.co_filename):
        if code.co_firstlineno <= (node.end_lineno or 0):
            return listing
    return Listing(code.co_firstlineno, "")


def _classes_named(name: str, filename: str) -> list[Listing]:
    # inspect.getsource fails on a class in a cell.
    return [
        listing
        for node, listing in _statements(filename)
        if isinstance(node, ast.ClassDef) and node.name == name
    ]


def _statements(filename: str) -> list[tuple[ast.stmt, Listing]]:
    lines = linecache.getlines(filename)
    try:
        nodes = ast.parse("".join(lines)).body
    except SyntaxError:
        return []
    return [
        (node, Listing(node.lineno, "".join(lines[node.lineno - 1 : node.end_lineno]).rstrip()))
        for node in nodes
    ]


@dataclass(frozen=True, repr=False)
class Source:
    """Source text that a notebook shows highlighted."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        spans = "".join(
            f'<span class="{kind}">{escape(text)}</span>' if kind else escape(text)
            for kind, text in highlighted(self.text)
        )
        # JupyterLab styles these classes to suit its theme, light or dark.
        return f'<div class="highlight"><pre>{spans}</pre></div>'


def highlighted(text: str) -> list[tuple[str, str]]:
    """The text in pieces, each with Pygments' CSS class for a keyword, number, string or comment.

    Finer classes, and Pygments' own HTML, vary between versions, and would fail saved outputs.
    """
    from pygments.lexers import PythonLexer
    from pygments.token import Comment, Keyword, Number, Operator, String

    classes = {Keyword: "k", Operator.Word: "k", Number: "m", String: "s", Comment: "c"}
    pieces = [
        (next((kind for parent, kind in classes.items() if token in parent), ""), piece)
        for token, piece in PythonLexer(ensurenl=False, stripnl=False).get_tokens(text)
    ]
    alike = groupby(pieces, key=itemgetter(0))
    return [(kind, "".join(piece for _, piece in group)) for kind, group in alike]


def source(solver: object) -> Source:
    """The source of a solver, followed by that of the helpers it calls."""
    function = solver if callable(solver) else as_solver(solver)
    function = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(function, FunctionType) or not listing_of(function.__code__).text:
        raise ValueError(f"there is no source for {solver!r}: define it in a file or a cell")
    package = str(function.__module__).partition(".")[0]
    found, helpers = [function], set()
    for each in found:  # grows as helpers turn up
        for name in _names_in(each.__code__):
            helper = inspect.unwrap(each.__globals__.get(name, len))
            module = str(getattr(helper, "__module__", ""))
            if module.partition(".")[0] != package or module in UNLISTED_MODULES:
                continue
            if isinstance(helper, FunctionType) and helper not in found:
                found.append(helper)
                helpers.add(listing_of(helper.__code__))
            elif isinstance(helper, type):
                helpers.update(_classes_named(name, each.__code__.co_filename))
    # By line, since the order in which they turn up depends on the version of Python.
    texts = (each.text for each in [listing_of(function.__code__), *sorted(helpers)])
    return Source("\n\n\n".join(filter(None, dict.fromkeys(texts))))


def _names_in(code: CodeType) -> list[str]:
    nested = [const for const in code.co_consts if isinstance(const, CodeType)]
    return [name for inner in nested for name in _names_in(inner)] + list(code.co_names)
