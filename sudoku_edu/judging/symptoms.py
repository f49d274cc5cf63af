"""The first thing that a person could see going wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grid import cell_name, clashes
from .cases import solution_of
from .history import Clash, History, units_of
from .messages import Attempt

Event = tuple[int, str, tuple[int, ...]]  # the number of a move, what it did, the cells to look at


class Symptom(NamedTuple):
    sentence: str
    move: int = 0  # how many moves have been made when it shows
    line: int = 0
    cells: tuple[int, ...] = ()  # the cells to look at


def first_symptom(history: History, cause: str | None) -> Symptom:
    run = history.attempt.run
    if run is None or not history.replayable or not len(run._trace):
        return _at_the_end(history)
    events = list(_events(history, cause))
    if not events or history.attempt.loop_line:
        end, moves = _at_the_end(history), len(run._trace)
        if history.attempt.ending == "timed out" and not history.attempt.idle:
            return end  # it was still moving, so its last move is a matter of chance
        return end._replace(sentence=f"After move {moves:,}, i{end.sentence[1:]}", move=moves)
    move, text, cells = min(events, key=lambda event: event[0])
    listing, line = run._trace.line_of(move - 1)
    line = line if listing.text else 0
    where = f"Move {move:,}, line {line}," if line else f"Move {move:,}"
    return Symptom(f"{where} {text}.", move, line, cells)


def _events(history: History, cause: str | None) -> Iterator[Event]:
    """Moves that no correct solver would make, and what each did."""
    attempt, moves = history.attempt, history.moves
    writes = [n for n, (cell, _) in enumerate(moves, start=1) if cell == attempt.odd_cell]
    if writes:
        text = f"wrote {attempt.odd_value} in {_name(attempt.odd_cell)}, {_what_belongs(attempt)}"
        yield writes[-1], text, (attempt.odd_cell,)
    if history.clue_changed:
        cell, _ = moves[history.clue_changed - 1]
        text = f"wiped out the clue {history.clues[cell]} in {_name(cell)}"
        yield history.clue_changed, text, (cell,)
    for clash in history.kept_clashes[:1]:
        text = f"put {_second(clash, moves[clash.move - 1][1])}, and kept it"
        yield clash.move, text, (clash.cell, clash.other)
    if cause in ("no undo", "no backtracking") and not history.built_on_leftover:
        yield from _wrong_guesses_kept(history)
    if cause == "no undo" and history.built_on_leftover:
        cell, digit = moves[history.built_on_leftover - 1]
        text = (
            f"tried {digit} in {_name(cell)} while {_name(history.leftover)} still held a digit "
            "from the branch that had just failed"
        )
        yield history.built_on_leftover, text, (cell, history.leftover)
    elif number := _right_digit_taken_back(history):
        cell, _ = moves[number - 1]
        why = "the board was solved" if 0 < history.solved < number else "every digit was right"
        digit = solution_of(attempt.puzzle)[cell]
        yield number, f"took back the {digit} in {_name(cell)} although {why}", (cell,)


def _wrong_guesses_kept(history: History) -> Iterator[Event]:
    solution = solution_of(history.attempt.puzzle)
    last_moves = {cell: (number, digit) for number, (cell, digit) in enumerate(history.moves, 1)}
    for cell, (number, digit) in last_moves.items():
        if digit not in (0, solution[cell]):
            text = f"guessed {digit} in {_name(cell)}, which is wrong, and never took it back"
            yield number, text, (cell,)


def _right_digit_taken_back(history: History) -> int:
    """The number of the first move that leaves the path to the solution, or 0."""
    solution, cells = solution_of(history.attempt.puzzle), list(history.clues)
    for number, (cell, digit) in enumerate(history.moves, start=1):
        put_back = history.moves[number : number + 1] == [(cell, cells[cell])]
        if not (digit or put_back) and all(d in (0, solution[i]) for i, d in enumerate(cells)):
            return number
        cells[cell] = digit
    return 0


def _at_the_end(history: History) -> Symptom:
    attempt = history.attempt
    if attempt.ending == "crashed":
        return Symptom("It stopped with an error.")
    if attempt.ending != "returned":
        where = f", in the loop at line {attempt.loop_line}" if attempt.loop_line else ""
        return Symptom(f"It was still running when time ran out{where}.", line=attempt.loop_line)
    if not attempt.cells:
        return Symptom("It left a board that is not 9 rows of 9 cells.")
    if attempt.odd_kind:
        text = (
            f"It left {attempt.odd_value} in {_name(attempt.odd_cell)}, {_what_belongs(attempt)}."
        )
        return Symptom(text, cells=(attempt.odd_cell,))
    for cell, (clue, digit) in enumerate(zip(history.clues, attempt.cells, strict=True)):
        if clue not in (0, digit):
            return Symptom(f"It changed the clue {clue} in {_name(cell)}.", cells=(cell,))
    if 0 in attempt.cells:
        return _still_blank(history, attempt.cells.index(0))
    for pair in clashes(attempt.cells):
        return Symptom(f"It left {_second(Clash(0, *pair), attempt.cells[pair[0]])}.", cells=pair)
    if attempt.said_no:
        return Symptom("It solved the board, but returned False.")
    return Symptom("It failed on this board once, and then solved it.")


def _still_blank(history: History, cell: int) -> Symptom:
    digit = solution_of(history.attempt.puzzle)[cell]
    text = f"It finished with {_name(cell)} still blank, where {digit} belongs."
    if history.attempt.copy_solved == "kept":
        text = f"It solved a copy, and left {_name(cell)} blank on the board that it was given."
    return Symptom(text, cells=(cell,))


def _second(clash: Clash, digit: int) -> str:
    kind = clash.kinds[0]
    unit = "one box" if kind == "box" else f"{kind} {units_of(clash.cell)[kind] + 1}"
    return f"a second {digit} in {unit} ({_name(clash.cell)} and {_name(clash.other)})"


def _what_belongs(attempt: Attempt) -> str:
    if attempt.odd_kind == "range":
        return "which is not a digit from 1 to 9"
    return "which is neither a blank nor a digit of the same type as the clues"


def _name(cell: int) -> str:
    return cell_name(cell, 9)
