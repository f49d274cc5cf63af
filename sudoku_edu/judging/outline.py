"""What a source text defines, and what calls what. Nothing here runs it."""

import ast
import symtable
import warnings
from dataclasses import dataclass

FILENAME = "<your code>"


@dataclass(frozen=True)
class Function:
    """A top-level function, or a method of the top-level class `owner`."""

    node: ast.FunctionDef | ast.Lambda
    name: str
    owner: str = ""

    @property
    def parameters(self) -> list[str]:
        """The names of the arguments that a caller passes by position."""
        names = [each.arg for each in self.node.args.posonlyargs + self.node.args.args]
        decorators = [ast.unparse(each) for each in getattr(self.node, "decorator_list", [])]
        return names[1:] if self.owner and "staticmethod" not in decorators else names

    @property
    def required(self) -> list[str]:
        """The parameters that have no default."""
        return self.parameters[: len(self.parameters) - len(self.node.args.defaults)]


class Outline:
    """Raises SyntaxError if the source is not Python."""

    def __init__(self, source: str) -> None:
        self.tree = _parsed(source)
        found = [function for node in self.tree.body for function in _functions_in(node)]
        # As in Python, a later definition replaces an earlier one.
        self.functions = list({(each.owner, each.name): each for each in found}.values())
        self._calls: dict[str, set[str]] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.FunctionDef):
                self._calls.setdefault(node.name, set()).update(names_called(node))
        for each in self.functions:
            name = each.owner if each.name == "__init__" else each.name
            self._calls.setdefault(name, set()).update(names_called(each.node))
        self.recursive = {
            name for name, called in self._calls.items() if name in self.reach(called)
        }

    def reach(self, names: set[str]) -> set[str]:
        """These names, and those of all the functions that calling them may call."""
        reached = set(names)
        while more := {new for name in reached for new in self._calls.get(name, ())} - reached:
            reached |= more
        return reached

    def helpers(self, function: Function) -> list[Function]:
        """The other functions that `function` may call."""
        reached = self.reach(names_called(function.node))
        return [each for each in self.functions if each.name in reached and each != function]

    def constructor(self, owner: str) -> Function | None:
        return next((f for f in self.functions if (f.owner, f.name) == (owner, "__init__")), None)


def names_called(node: ast.AST) -> set[str]:
    """`f` for each `f(...)` or `x.f(...)` under `node`."""
    return {name_called(each) for each in ast.walk(node) if isinstance(each, ast.Call)}


def name_called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def names_used(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, FILENAME, "exec")  # finds more than parsing does, as a stray `return`
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:  # binary, or nested too deep
            raise SyntaxError(str(error)) from None


def _functions_in(node: ast.stmt) -> list[Function]:
    match node:
        case ast.FunctionDef():
            return [Function(node, node.name)]
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as value):
            return [Function(value, name)]
        case ast.ClassDef():
            methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
            return [Function(each, each.name, node.name) for each in methods]
    return []


def global_names(source: str) -> list[str]:
    """The global names that some part of `source` refers to."""
    names = set()
    scopes = [symtable.symtable(source, FILENAME, "exec")]
    for scope in scopes:  # grows as inner scopes turn up
        names |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
        scopes += scope.get_children()
    return sorted(names)
