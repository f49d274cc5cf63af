"""What one line is to a grid: a row, a border, a caption or prose."""

import re
from typing import NamedTuple

from .cells import DATE, DIGIT, DIGIT_OF, MARKS, WORD, split_cells, unwrapped
from .lines import Line

# Before a row: a mail's "> ", the start of an assignment, or a label that cannot be a cell.
_LEAD = re.compile(
    r"""(?ix) (?:>\ ?)+
    | [\w\s\[\]:]{1,40} = [\s\[({]{0,9} (?=["'`])
    | \s* (?: (?:row|r)\ ?\d\b[:.)]? | \w[:)] | [1-9]\.(?=\ \S{9}) ) [,;\t]?"""
)
_MANY_CELLS = re.compile(rf"(?<![a-zA-Z])(?:[{MARKS}][\s,;|\"']{{0,4}}){{8,}}")
_NUMBER = re.compile(
    r"""(?x) (?:[-=*\#~_]+\ ?)?
    (?: \d{1,7} (?:[-.:/]\d\d?){0,2} | 20\d{6} )
    [.:]? (?:\ ?[-=*\#~_]+)?"""
)
_NO_CLUES = re.compile(r"[\s|]*(?P<label>[A-Ja-j]\b)?(?P<marks>[\s,;|._*xX-]*)(?P=label)?\s*")


class Row(NamedTuple):
    """A line that may be a row of a grid. Only its neighbours can tell for sure."""

    number: int
    text: str
    cells: list[str]
    may_be_border: bool = False  # such as "---------" or ",,,,,,,,"

    def fits(self, size: int) -> bool:
        """Is it a sound row of a grid this size?"""
        return len(self.cells) == size and all(DIGIT_OF.get(c, 99) <= size for c in self.cells)

    def may_be_caption(self, size: int) -> bool:
        """Could it be a title or a footer, such as "12", "4.5" or "Seed 12345678"?"""
        if WORD.search(self.text):
            return sum(mark in MARKS for mark in self.text) < 30
        text = self.text.strip(" ,;\t")
        if self.fits(size) or "|" in text or (len(text) == 1 and len(self.cells) > 1):
            return False
        return bool(_NUMBER.fullmatch(text) or re.fullmatch(r"\d\d?[ ,x]\d\d?|\.{1,3}", text))

    def may_be_column_labels(self, size: int) -> bool:
        """Does it count the columns, from 0 or from 1?"""
        labels = "".join(self.cells).lstrip(".+/\\#*x-")
        return labels in ("0123456789"[:size], "123456789"[:size])


def holds_many_cells(text: str) -> bool:
    """Has the text about a row's worth of cells in one stretch?"""
    return any(DIGIT.search(cells) for cells in _MANY_CELLS.findall(DATE.sub("date", text)))


def is_prose(text: str) -> bool:
    """Is the line words or a date, with nothing like a row in it?"""
    text = DATE.sub("date", _without_lead(text))
    return bool(WORD.search(text)) and not holds_many_cells(text)


def row_from(line: Line) -> Row | None:
    """The row on a line that is not prose, or None if the line is surely a border."""
    text = unwrapped(_without_lead(line.text))
    if DIGIT.search(text):
        return Row(line.number, text, split_cells(text))
    match = _NO_CLUES.fullmatch(" ".join(text.split()))
    marks = set(match["marks"]) - set(" ,;|") if match else set()
    if not match or (len(marks) > 1 and not marks <= set(".xX") and "." * 2 not in text):
        return None
    surely_cells = bool(match["label"] or marks & set(".xX"))
    row = Row(line.number, text, split_cells(text), may_be_border=not surely_cells)
    if marks:
        return row if surely_cells or len(row.cells) in (4, 9) else None
    return row if row.cells or "|" in text or text == line.text else None


def _without_lead(text: str) -> str:
    lead = _LEAD.match(text)
    return text[lead.end() :] if lead else text
