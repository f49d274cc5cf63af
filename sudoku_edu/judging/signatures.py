"""The calls that fit a solver's signature."""

import ast
import re
from typing import NamedTuple

from .outline import Function, Outline, name_called, names_used
from .variables import board_parameter, global_grid

SIZE_NAME = re.compile(r"(?i)n|size|dim\w*|length")
INDEX_NAME = re.compile(r"(?i)[ijkrcxyn]|(row|col|cell|pos|ind|idx|depth|level).*")
LOADER_NAME = re.compile(r"(?i)set|load|new|init|read")


class Entry(NamedTuple):
    """A way to call a solver."""

    call: str  # Python, such as "solve(board, 0, 0)"
    grid: str = ""  # the global variable that holds the board, if there is one

    @property
    def is_leetcode(self) -> bool:
        return self.call.endswith("solveSudoku(board)") and not self.grid


def ways_to_call(outline: Outline, function: Function) -> list[Entry]:
    if function.name == "__init__":
        return []
    grid = global_grid(outline, function)
    prefixes = _instances(outline, function) if function.owner else [""]
    calls = [
        start + call for start in prefixes for call in _calls(outline, function, function.name)
    ]
    passing = [call for call in calls if "board" in names_used(ast.parse(call))]
    if board_parameter(function):
        # Scripts often pass the global board, and use the global in a helper too.
        shared = not function.owner and _is_passed(outline, grid, function)
        return [Entry(call, grid if shared else "") for call in passing]
    passing.sort(key=lambda call: call.count("board"))
    by_global = [Entry(call, grid) for call in calls if grid and call not in passing]
    by_argument = [Entry(call) for call in passing]
    if all(INDEX_NAME.fullmatch(each) for each in function.required):
        return by_global + by_argument
    return by_argument + by_global


def _instances(outline: Outline, method: Function) -> list[str]:
    """Ways to make the object that `method` is called on, each ending in a dot."""
    owner = method.owner
    constructor = outline.constructor(owner)
    if board_parameter(method) and not (constructor and constructor.required):
        return [f"{owner}()."]
    # With no constructor in sight, it may be a dataclass.
    makers = (
        _calls(outline, constructor, owner) if constructor else [f"{owner}(board)", f"{owner}()"]
    )
    loaders = [
        f"solver = {owner}(); solver.{each.name}(board); solver"
        for each in outline.functions
        if each.owner == owner and LOADER_NAME.match(each.name) and len(each.required) == 1
    ]
    return [f"{maker}." for maker in makers + loaders]


def _calls(outline: Outline, function: Function, name: str) -> list[str]:
    """Calls that fit the signature: the board, and for the rest what a search starts from."""
    required, board = function.required, board_parameter(function)
    zeros = dict.fromkeys(required, "0")
    sizes = {each: "9" if SIZE_NAME.fullmatch(each) else "0" for each in required}
    fillings = [zeros | _constants_passed(outline, function, name), zeros, sizes]
    if board:
        fillings = [each | {board: "board"} for each in fillings]
    elif function.parameters:
        fillings += [zeros | {function.parameters[0]: "board"}]
    written = (
        ", ".join(value if key in required else f"{key}={value}" for key, value in each.items())
        for each in fillings
    )
    return [f"{name}({arguments})" for arguments in dict.fromkeys(written)]


def _outside_calls(outline: Outline, function: Function, name: str) -> list[ast.Call]:
    inside = set(ast.walk(function.node))
    calls = (each for each in ast.walk(outline.tree) if isinstance(each, ast.Call))
    return [call for call in calls if name_called(call) == name and call not in inside]


def _constants_passed(outline: Outline, function: Function, name: str) -> dict[str, str]:
    """The small literals with which the author calls the function, as in `solve(grid, 0, -1)`."""
    return {
        parameter: ast.unparse(argument)
        for call in _outside_calls(outline, function, name)[:1]
        for parameter, argument in zip(function.required, call.args, strict=False)
        if not names_used(argument) and len(ast.unparse(argument)) < 10
    }


def _is_passed(outline: Outline, grid: str, function: Function) -> bool:
    calls = _outside_calls(outline, function, function.name)
    return any(grid in names_used(argument) for call in calls for argument in call.args)
