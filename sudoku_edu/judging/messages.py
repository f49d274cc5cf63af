"""What the judge and its subprocess say to each other. It all travels as JSON."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from ..grid import Puzzle, clashes
from ..listing import Listing
from ..measure.lines import Call, Lines, Step
from ..measure.result import Run
from ..measure.trace import Trace

DIED = "Python itself exited or crashed"
Json = dict[str, Any]
Ending = Literal["returned", "crashed", "timed out", "out of budget"]


class Request(NamedTuple):
    """One call of the learner's solver."""

    call: str
    grid: str
    form: str
    in_place: bool  # only the board that was passed counts as the answer
    cells: tuple[int, ...]
    seconds: float
    fresh: bool = True  # run the source again first, which forgets all earlier calls
    budget: int = 0  # watch the moves, up to this many placements; 0 for plain lists
    spy: bool = False  # also look for a copy of the board among the solver's variables
    lines_from: int | None = None  # record lines from this move on


@dataclass
class Attempt:
    """What came of a Request."""

    puzzle: Puzzle
    ending: Ending = "returned"
    seconds: float = 0.0
    cells: list[int] = field(default_factory=list)  # the answer; empty if it is not a board
    printed: bool = False  # the answer was read from what the solver printed
    said_no: bool = False  # the solver returned False
    odd_cell: int = -1  # the first cell that holds what this form of board never should
    odd_value: str = ""
    odd_kind: Literal["", "type", "range"] = ""
    error: str = ""
    stack: list[tuple[int, str]] = field(default_factory=list)  # line and function, innermost last
    loop_line: int = 0  # the `while` that it was in when time ran out
    run: Run | None = None
    idle: bool = False  # it had long stopped moving when time ran out
    wrote_zero_first: bool = False
    copy_moves: list[tuple[int, int]] = field(default_factory=list)  # cell and digit
    copy_solved: Literal["", "kept", "dropped"] = ""  # what became of a copy that was solved
    lines: Lines | None = None

    @property
    def solved(self) -> bool:
        """Whether the answer is full, keeps the clues and has no clash."""
        return is_solution(self.cells, self.puzzle)

    @property
    def is_dear(self) -> bool:
        """Whether it ended in a way that takes too long to try again and again."""
        return self.ending == "timed out" or self.error.startswith((DIED, "MemoryError"))

    @property
    def passed(self) -> bool:
        return self.ending == "returned" and self.solved and not (self.odd_kind or self.said_no)


def is_solution(cells: list[int], puzzle: Puzzle) -> bool:
    return (
        set(cells) == set(range(1, 10))
        and all(clue in (0, digit) for clue, digit in zip(puzzle.cells, cells, strict=True))
        and not any(clashes(cells))
    )


def to_json(value: Any) -> Any:
    """For `json.dumps(default=...)`: the values that JSON has no type for."""
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, Puzzle):
        return list(value.cells)
    return {each.name: getattr(value, each.name) for each in fields(value)}


def attempt_from(data: Json, puzzle: Puzzle) -> Attempt:
    data["puzzle"] = puzzle
    data["run"] = data["run"] and _run_from(data["run"], puzzle)
    data["lines"] = data["lines"] and _lines_from(data["lines"])
    return Attempt(**data)


def _run_from(data: Json, puzzle: Puzzle) -> Run:
    data["puzzle"] = puzzle
    data["solution"] = data["solution"] and puzzle._filled_in(data["solution"])
    data["_trace"] = _trace_from(data["_trace"])
    return Run(**data)


def _lines_from(data: Json) -> Lines:
    calls, steps = [Call(*each) for each in data["calls"]], [Step(*each) for each in data["steps"]]
    return Lines(_trace_from(data["trace"]), calls, steps, data["cut_short"])


def _trace_from(data: Json) -> Trace:
    listings = [Listing(**each) for each in data["listings"]]
    return Trace(b64decode(data["records"]), listings, [tuple(each) for each in data["sites"]])
