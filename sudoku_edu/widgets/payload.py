"""Everything the browser needs to replay runs, as one zipped buffer."""

import json
import zlib
from collections.abc import Sequence

from ..colours import colours_for
from ..listing import Listing, highlighted
from ..measure import Run
from ..measure.lines import Lines
from ..measure.trace import Trace
from ..solving import count_solutions, solve

# How the stepper explains each of our solvers. Any other gets no claim about its insides.
STYLES = {
    "bitset": "tables",
    "recompute": "scan",
    "bitmask": "plain",
    "fewest_first": "plain",
    "propagate": "inference",
    "exact_cover": "inference",
}


def pack(runs: Sequence[Run], lines: Lines | None = None, predict: bool = False) -> bytes:
    """A line of JSON, then each run's moves. static/payload.js unpacks it."""
    colours = colours_for(run.solver for run in runs)
    header = {
        "runs": [_run_json(run, colour) for run, colour in zip(runs, colours, strict=True)],
        "lines": lines and _lines_json(lines),
        "predict": predict,
    }
    moves = (run._trace.records for run in runs)
    return zlib.compress(b"".join([json.dumps(header).encode(), b"\n", *moves]), level=3)


def _run_json(run: Run, colour: str) -> dict[str, object]:
    moves, recorded = run.placements + run.backtracks, len(run._trace)
    note = run.note
    if recorded < moves:
        note += (
            f" Recording stopped after {recorded:,} of {moves:,} moves."
            f" Counting went on, to {run.placements:,} placements."
        )
    unique = count_solutions(run.puzzle) == 1
    return {
        "title": run._title(),
        "status": run.status,
        "note": note.strip(),
        "colour": colour,
        "style": STYLES[run.solver] if run._builtin else "",
        "size": run.puzzle.size,
        "clues": list(run.puzzle.cells),
        "solution": list(solve(run.puzzle).cells) if unique else None,
        "moves": moves,
        "recorded": recorded,
        "placements": run.placements,
        "work": run.work,
        **_source_json(run._trace),
    }


def _lines_json(lines: Lines) -> dict[str, object]:
    return {
        "steps": [step._asdict() for step in lines.steps],
        "calls": [
            {"label": label, "caller": caller, "callerSite": site, "callerLocals": variables}
            for label, caller, site, variables in lines.calls
        ],
        "cutShort": lines.cut_short,
        **_source_json(lines.trace),
    }


def _source_json(trace: Trace) -> dict[str, object]:
    listings = [{"firstLine": each.first_line, "lines": _tokens(each)} for each in trace.listings]
    return {"listings": listings, "sites": trace.sites}


def _tokens(listing: Listing) -> list[list[tuple[str, str]]]:
    """Each line as (CSS class, text) pairs: highlighted, with no markup to trust."""
    lines: list[list[tuple[str, str]]] = [[]]
    for kind, text in highlighted(listing.text):
        first, *rest = text.split("\n")
        lines[-1].append((kind, first))
        lines += [[(kind, part)] for part in rest]
    return lines if listing.text else []
