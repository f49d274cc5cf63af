"""Turn whatever a learner hands in into source text."""

import json
import re
from contextlib import suppress
from importlib.util import decode_source
from os import PathLike
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from ..solvers.naming import ALL, as_solver, name_of
from .gathering import gather
from .outline import Outline


class Submission(NamedTuple):
    source: str
    folder: Path  # where its own modules are
    entry: str | None = None


def submission_of(solver: object) -> Submission:
    if isinstance(solver, str) and solver in map(name_of, ALL):
        solver = as_solver(solver)
    if isinstance(solver, str) and re.fullmatch(r"[^\n#=]+\.(py|ipynb)", solver):
        solver = Path(solver)
    if isinstance(solver, PathLike):
        path = Path(solver)
        return Submission(_tidied(_read(path)), path.resolve().parent)
    if isinstance(solver, str):
        return Submission(_tidied(solver), Path.cwd())
    if callable(solver):
        source, entry = gather(solver)
        return Submission(source, Path.cwd(), entry)
    raise TypeError(
        f"judge takes a solver: source text, a path, a function or a class; not {solver!r:.40}"
    )


def _read(path: Path) -> str:
    data = path.read_bytes()
    if path.suffix.lower() == ".ipynb":
        return _code_cells(data)
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # as Windows PowerShell saves text
        return data.decode("utf-16", "replace")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):  # most likely an accent in a comment
        return data.decode("cp1252", "replace")


def _code_cells(data: bytes) -> str:
    """The cells of a notebook that are Python, one after another."""
    try:
        cells = json.loads(data)["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise SyntaxError("the file is not a notebook") from None
    sources = []
    for text in texts:
        source = _tidied(re.sub(r"(?m)^[%!].*", "", text))
        with suppress(SyntaxError):
            Outline(source)
            sources.append(source)
    return "\n".join(sources)


def _tidied(source: str) -> str:
    """Undo what copying from a web page does to code, without moving any line."""
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    return dedent(source.replace("\xa0", " "))
