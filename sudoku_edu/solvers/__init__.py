"""Six solvers. Each fills a board in place and returns whether it succeeded."""

from .bitmask import bitmask
from .bitset import bitset
from .exact_cover import exact_cover
from .fewest_first import fewest_first
from .guarded import candidates
from .naming import ALL
from .propagate import propagate
from .recompute import recompute
from .tables import counted, table

__all__ = [
    "ALL",
    "bitmask",
    "bitset",
    "candidates",
    "counted",
    "exact_cover",
    "fewest_first",
    "propagate",
    "recompute",
    "table",
]
