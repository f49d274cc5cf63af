"""The packed record of a run's moves."""

from dataclasses import dataclass
from struct import Struct
from types import CodeType, FrameType

from ..listing import Listing, listing_of

# Cell, old digit, new digit, depth after the move, site, work since the move before.
# One of the two digits is always 0. widgets/static/trace.js reads the same layout.
MOVE = Struct("<BBBBHI")
MAX_MOVES = 5_000_000  # 50 MB, which zips to a size that a browser tab handles
NOT_A_DIGIT = 255  # stands for whatever else a faulty solver writes


class Sites:
    """Numbers the lines of code that a run touches, and keeps their source as it was then."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.lines: list[tuple[int, int]] = []  # by site: index of its listing, line number
        self._numbers: dict[tuple[int, int], int] = {}
        # Holding each code object keeps its id from being used again.
        self._listing_of: dict[int, tuple[int, CodeType]] = {}

    def number(self, frame: FrameType) -> int:
        """The site of the line that `frame` is on."""
        # Hashing a code object and working out f_lineno are both too slow to do at every move.
        key = id(frame.f_code), frame.f_lasti
        site = self._numbers.get(key)
        if site is None:
            site = self._numbers[key] = len(self.lines)
            self.lines.append((self.include(frame.f_code), frame.f_lineno))
        return site

    def include(self, code: CodeType) -> int:
        """Keep the source around `code`, and return the index of its listing."""
        if id(code) not in self._listing_of:
            listing = listing_of(code)
            if listing not in self.listings:
                self.listings.append(listing)
            self._listing_of[id(code)] = self.listings.index(listing), code
        return self._listing_of[id(code)][0]


@dataclass(frozen=True, repr=False)
class Trace:
    """Moves in order, with the source lines that made them."""

    records: bytes
    listings: list[Listing]
    sites: list[tuple[int, int]]

    def __len__(self) -> int:
        return len(self.records) // MOVE.size

    @property
    def cells(self) -> bytes:
        """The cell of each move."""
        return self.records[0 :: MOVE.size]

    @property
    def digits(self) -> bytes:
        """The digit that each move wrote: 0 for a backtrack."""
        return self.records[2 :: MOVE.size]

    @property
    def depths(self) -> bytes:
        """The depth after each move."""
        return self.records[3 :: MOVE.size]

    def line_of(self, index: int) -> tuple[Listing, int]:
        """The listing and the line number of the move at `index`."""
        *_, site, _ = MOVE.unpack_from(self.records, index * MOVE.size)
        listing, line = self.sites[site]
        return self.listings[listing], line

    def board_after(self, moves: int, start: bytes) -> bytes:
        """The cells once `moves` moves have been made on the cells `start`."""
        cells, digits = self.cells[:moves], self.digits
        last_moves = (cells.rfind(cell) for cell in range(len(start)))
        return bytes(digits[i] if i >= 0 else start[cell] for cell, i in enumerate(last_moves))
