"""Work out from the source which function is the solver.

This never depends on the solver working, since broken solvers are the point.
"""

import ast
import re

from .outline import Function, Outline, names_called, names_used
from .signatures import Entry, ways_to_call
from .variables import board_parameter, global_grid, is_board_literal

SOLVER_NAME = re.compile(r"(?i)sudoku|(?=.*solve)(solver?|sudoku|board|grid|puzzle|my|_|\d)+")
SEARCH_NAME = re.compile(r"(?i)sol[vu]|backtrack|dfs|search|fill")
OTHER_NAME = re.compile(
    r"(?i)^_?(is|has|can)(_|(?-i:[A-Z]))|^__|main|test|demo|print|show|draw|display|valid|safe"
    r"|possible|check|generat|creat|count|read|load|bench|solved"
)


class NoEntry(Exception):
    """No function looks like a solver. The message says what to do."""


def entries_in(outline: Outline, named: str | None) -> list[Entry]:
    """The ways to call the solver, the likeliest first."""
    if named and "(" in named:
        return [_as_written(outline, named)]
    functions = outline.functions
    if named:
        functions = [f for f in functions if named in (f.name, f.owner, f"{f.owner}.{f.name}")]
    ways = {each: found for each in functions if (found := ways_to_call(outline, each))}
    chosen = list(ways) if named and len(ways) == 1 else _likeliest(outline, list(ways))
    if not chosen:
        defined = ", ".join(dict.fromkeys(each.name for each in outline.functions)) or "no function"
        raise NoEntry(
            f"Found no solver{f' called {named}' if named else ''} that takes a board. "
            f"The code defines {defined}."
        )
    return [entry for each in chosen for entry in ways[each]]


def _likeliest(outline: Outline, functions: list[Function]) -> list[Function]:
    if leetcode := [each for each in functions if each.name == "solveSudoku" and each.owner]:
        return [max(reversed(leetcode), key=lambda each: each.owner == "Solution")]
    functions = [each for each in reversed(functions) if not _has_its_own_board(each)]
    if named := [each for each in functions if SOLVER_NAME.fullmatch(each.name)]:
        solver = _outermost(outline, named)[0]
        # It may work only through a caller that builds its tables.
        callers = [each for each in functions if solver in outline.helpers(each)]
        return [solver, *filter(board_parameter, callers)]
    plausible = [each for each in functions if not OTHER_NAME.search(each.name)]
    searching = [each for each in functions if outline.reach({each.name}) & outline.recursive]
    kinds = [
        [each for each in searching if each in plausible],
        [each for each in plausible if SEARCH_NAME.search(each.name)],
        searching,
        plausible,
    ]
    outermost = _outermost(outline, next(filter(None, kinds), []))
    return sorted(outermost, key=lambda each: not SEARCH_NAME.search(each.name))


def _outermost(outline: Outline, functions: list[Function]) -> list[Function]:
    """Those that none of the others calls: a sound helper must not hide a broken caller."""
    inner = {helper for each in functions for helper in outline.helpers(each)}
    return [each for each in functions if each not in inner] or functions


def _has_its_own_board(function: Function) -> bool:
    """Whether it is a demonstration, which spells out a board or reads one in."""
    if board_parameter(function):
        return False
    assignments = [each for each in ast.walk(function.node) if isinstance(each, ast.Assign)]
    return "open" in names_called(function.node) or any(
        is_board_literal(each.value) or "input" in names_called(each) for each in assignments
    )


def _as_written(outline: Outline, call: str) -> Entry:
    try:
        tree = ast.parse(call.strip())
    except SyntaxError:
        raise ValueError(
            f'entry must be a name or a call, such as "solve(board, 0, 0)", not {call!r}'
        ) from None
    if not isinstance(tree.body[-1], ast.Expr):
        raise ValueError(f"entry must end in a call of the solver, not {call!r}")
    call = "; ".join(map(ast.unparse, tree.body))
    if "board" in names_used(tree):
        return Entry(call)
    called = [each for each in outline.functions if each.name in names_used(tree)]
    grid = next(filter(None, (global_grid(outline, each) for each in called)), "")
    if not grid:
        raise NoEntry(f"{call} is given no board: write `board` where the board goes.")
    return Entry(call, grid)
