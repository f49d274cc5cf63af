"""The names that LeetCode provides without an import."""

import ast
import builtins
from contextlib import suppress
from importlib import import_module

from ..outline import names_used

# If two modules have the same name in them, the first wins.
MODULES = (
    *("collections", "typing", "itertools", "functools", "math", "heapq", "bisect", "copy"),
    *("operator", "string", "random", "re", "sys", "time", "json"),
)
ALIASES = {"np": "numpy", "numpy": "numpy", **{name: name for name in MODULES}}


def import_ahead(tree: ast.Module) -> None:
    """Import what the code imports, so that a big library does not count as a slow solver."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            with suppress(Exception, SystemExit):  # it fails again, in its place, if it matters
                exec(ast.unparse(node), {})


def preloaded(tree: ast.Module) -> dict[str, object]:
    """A value for each such name that the code mentions."""
    called = {
        node.func.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    modules = [import_module(name) for name in MODULES]
    names: dict[str, object] = {}
    for name in names_used(tree) - set(dir(builtins)):
        values = [getattr(module, name) for module in modules if hasattr(module, name)]
        if name in ALIASES and name not in called:  # `copy.copy(x)`, but not `copy(x)`
            names[name] = import_module(ALIASES[name])
        elif values and len(name) > 1 and not name.startswith("_"):  # an undefined `e` is a bug
            names[name] = values[0]
    return names
