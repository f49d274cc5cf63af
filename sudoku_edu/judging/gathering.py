"""Rebuild source text for a live function or class, with all that it uses.

A subprocess cannot import what a notebook cell defined, so text is the thing to send.
"""

import ast
import inspect
import linecache
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent
from types import FunctionType, ModuleType
from typing import Any

from .outline import global_names


def gather(solver: Any) -> tuple[str, str]:
    """The source, and the name in it of the solver."""
    name = getattr(solver, "__name__", "").replace("<lambda>", "solver")
    if inspect.ismethod(solver):
        owner = solver.__self__ if inspect.isclass(solver.__self__) else type(solver.__self__)
        return gather(owner)[0], f"{owner.__name__}.{name}"
    if not inspect.isclass(solver) and not isinstance(inspect.unwrap(solver), FunctionType):
        raise TypeError(f"cannot judge {solver!r:.60}: wrap it, as in `lambda board: ...`")
    script = _Script(solver.__module__)
    script.define(name, solver)
    return "\n\n".join(script.parts) + "\n", name


class _Script:
    def __init__(self, home: str) -> None:
        self.home = home  # what comes from this module is copied; the rest is imported
        self.parts: list[str] = []
        self._defined: set[str] = set()

    def define(self, name: str, value: Any) -> None:
        if name in self._defined:
            return
        self._defined.add(name)
        is_code = inspect.isclass(value) or isinstance(inspect.unwrap(value), FunctionType)
        if isinstance(value, ModuleType):
            self.parts.append(f"import {value.__name__} as {name}")
        elif is_code and value.__module__ in (self.home, "__main__"):
            self._copy(name, inspect.unwrap(value))
        elif origin := _importable_name(value):
            self.parts.append(f"from {value.__module__} import {origin} as {name}")
        else:
            self.parts.append(f"{name} = {_expression_for(name, value)}")

    def _copy(self, name: str, value: Any) -> None:
        text, node = _definition_of(value)
        functions = _functions_of(value)
        scope = dict(vars(sys.modules.get(value.__module__, ast)) if not functions else {})
        for function in functions:
            scope |= {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
        own_name = getattr(node, "name", name)
        self._defined.add(own_name)
        text = f"{name} = {text}" if isinstance(node, ast.Lambda) else text
        for used in global_names(text):
            if used in scope:
                self.define(used, scope[used])
        self.parts.append(text if own_name == name else f"{text}\n{name} = {own_name}")


def _functions_of(value: Any) -> list[FunctionType]:
    members = vars(value).values() if inspect.isclass(value) else [value]
    functions = (inspect.unwrap(getattr(each, "__func__", each)) for each in members)
    written = (each for each in functions if isinstance(each, FunctionType))
    return [each for each in written if each.__qualname__ == each.__code__.co_qualname]


def _definition_of(value: Any) -> tuple[str, ast.AST]:
    """The text and the tree of a function or class. `inspect` cannot find a class in a cell."""
    codes = [function.__code__ for function in _functions_of(value)]
    filenames = [code.co_filename for code in codes[:1]] or reversed(list(linecache.cache))
    for filename in filenames:
        source = "".join(linecache.getlines(filename))
        for first, node in _definitions_in(source, value.__name__):
            if not codes or first <= codes[0].co_firstlineno <= node.end_lineno:
                if isinstance(node, ast.Lambda):
                    return ast.unparse(node), node
                return dedent("\n".join(source.split("\n")[first - 1 : node.end_lineno])), node
    raise ValueError(f"there is no source for {value.__name__}: give judge the code as text")


def _definitions_in(source: str, name: str) -> Iterator[tuple[int, Any]]:
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                yield min(each.lineno for each in [node, *node.decorator_list]), node
            elif isinstance(node, ast.Lambda) and name == "<lambda>":
                yield node.lineno, node


def _importable_name(value: Any) -> str:
    name = getattr(value, "__name__", None)
    module = sys.modules.get(getattr(value, "__module__", ""))
    return name if isinstance(name, str) and getattr(module, name, None) is value else ""


def _expression_for(name: str, value: object) -> str:
    try:
        pickled = pickle.dumps(value)
    except Exception:  # each type refuses in its own way
        pickled = b"__main__"
    if b"__main__" in pickled:
        raise ValueError(
            f"the solver uses {name}, which cannot be sent to the judge's subprocess: "
            "give judge the code as text, or put it in a %%judge cell"
        )
    with suppress(ValueError, SyntaxError):
        if ast.literal_eval(repr(value)) == value:
            return repr(value)
    return f'__import__("pickle").loads({pickled!r})'
