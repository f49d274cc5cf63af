"""Judge a pile of homework, and write the results as a table or as CSV."""

import csv
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TextIO

from .judgement import judge
from .verdict import harmless

SUFFIXES = (".py", ".ipynb")


class Row(NamedTuple):
    file: str
    status: str
    cause: str
    detail: str


def grade(
    paths: Iterable[str | PathLike[str]],
    *,
    entry: str | None = None,
    board: str | None = None,
    challenge: bool = False,
) -> Iterator[Row]:
    """A row for each file, and for each .py or .ipynb file anywhere under each folder."""
    for path in map(Path, paths):
        files = _files_under(path) if path.is_dir() else [path]
        if not files:
            yield Row(str(path), "error", "", "The folder holds no .py or .ipynb file.")
        for file in files:
            try:
                verdict = judge(file, entry=entry, board=board, challenge=challenge)
            except OSError as error:
                yield Row(str(file), "error", "", f"Cannot read the file: {error.strerror}.")
            else:
                detail = verdict._error.rpartition("\n")[2] or verdict._symptom or verdict._summary
                yield Row(str(file), verdict.status, verdict.cause or "", detail)


def write_csv(rows: Iterable[Row], stream: TextIO) -> None:
    """Write a heading, and each row as soon as it comes."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        writer.writerow(_not_a_formula(_one_line(cell, stream)) for cell in row)
        stream.flush()


def write_table(rows: Iterable[Row], stream: TextIO) -> None:
    """Write the rows in aligned columns, for a terminal."""
    table = [[_one_line(cell, stream) for cell in row] for row in [Row._fields, *rows]]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        stream.write("  ".join(map(str.ljust, row, widths)).rstrip() + "\n")


def _files_under(folder: Path) -> list[Path]:
    # Hidden folders hold checkpoints and virtual environments; __MACOSX comes with a zip file.
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not path.is_dir()
        and not any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    )


def _one_line(text: str, stream: TextIO) -> str:
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return harmless(text).replace("\n", r"\n").encode(encoding, "backslashreplace").decode(encoding)


def _not_a_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
