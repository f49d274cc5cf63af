"""The JavaScript and CSS in static/, made ready for a page."""

import re
from graphlib import TopologicalSorter
from importlib.resources import files

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def read(*names: str) -> str:
    folder = files("sudoku_edu.widgets") / "static"
    return "\n".join((folder / name).read_text("utf-8") for name in names)


def bundle(entry: str) -> str:
    """`entry` and all that it imports, as the one module that anywidget needs.

    Joining the files here is what spares users Node. It asks one thing of them:
    no two files may have a top-level name in common.
    """
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        imports[name] = IMPORT.findall(read(name))
        waiting += [each for each in imports[name] if each not in imports]
    script = IMPORT.sub("", read(*TopologicalSorter(imports).static_order()))
    script = re.sub(r"^export ", "", script, flags=re.MULTILINE)
    return script + "\nexport default { initialize, render };\n"
