"""The corpus: correct solvers in different styles, and bugs planted in them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("solvers")
CORRECT = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.txt"))}


class Bug(NamedTuple):
    solver: str
    cause: str
    old: str
    new: str

    @property
    def source(self):
        return planted(self.solver, self.old, self.new)


def planted(solver, old, new):
    assert old in CORRECT[solver], (solver, old)
    return CORRECT[solver].replace(old, new)


BUGS = [
    Bug(solver, *bug)
    for solver, bugs in tomllib.loads((FOLDER / "bugs.toml").read_text("utf-8")).items()
    for bug in bugs
]
