"""Which parameter or global variable of a solver holds the board."""

import ast
import re

from .outline import Function, Outline, names_used

BOARD_NAME = re.compile(
    r"(?i)(?!.*(size|len|dim))(.*(board|grid|puzzle|sudoku)|mat|arr|bo$|table$)"
)


def board_parameter(function: Function) -> str:
    if function.name == "solveSudoku" and function.owner and len(function.required) == 1:
        return function.required[0]
    indexed = _indexed_names(function.node)
    named = [each for each in function.parameters if BOARD_NAME.match(each)]
    return next(iter(named + [each for each in function.required if each in indexed]), "")


def global_grid(outline: Outline, function: Function) -> str:
    """The global variable in which the function or its helpers look for a board, or ""."""
    used, indexed = set(), set()
    for each in [function, *outline.helpers(function)]:
        used |= names_used(each.node) - _local_names(each.node)
        indexed |= _indexed_names(each.node) - _local_names(each.node)
    literals = {
        name
        for node in ast.walk(outline.tree)
        if isinstance(node, ast.Assign) and is_board_literal(node.value)
        for name in names_used(node.targets[0])
    }
    defined = {name for each in outline.functions for name in (each.name, each.owner)}
    named = {name for name in used - defined if BOARD_NAME.match(name)}
    kinds = [literals & named & indexed, named & indexed, literals & used, named, indexed]
    return min(next(filter(None, kinds), {""}))


def _indexed_names(node: ast.AST) -> set[str]:
    subscripts = (each for each in ast.walk(node) if isinstance(each, ast.Subscript))
    found = {each.value.id for each in subscripts if isinstance(each.value, ast.Name)}
    return found - {"List", "list", "Optional", "Tuple", "tuple"}  # type annotations


def _local_names(function: ast.AST) -> set[str]:
    local, declared = set(), set()
    for node in ast.walk(function):
        match node:
            case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                local.add(name)
            case ast.Global(names=names):
                declared.update(names)
    return local - declared


def is_board_literal(node: ast.expr) -> bool:
    return sum(isinstance(each, ast.Constant) for each in ast.walk(node)) == 81
