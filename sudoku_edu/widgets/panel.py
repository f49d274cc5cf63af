"""The playground: ipywidgets controls in front of a stepper."""

from html import escape
from typing import Any

import ipywidgets

from .. import puzzles
from ..grid import InvalidPuzzle, Puzzle
from ..measure import run
from ..plots.stills import playground_still
from ..reading import parse, read_cells
from ..solvers.naming import ALL, name_of
from ..solving import count_solutions
from .assets import read
from .grid_editor import GridEditor
from .stepper import Stepper

CHOICES = {
    **puzzles.NAMED,
    **{each.name: each for each in (puzzles.EASY[0], puzzles.MEDIUM[0], puzzles.HARD[-1])},
    "empty 9x9": Puzzle(bytes(81)),
    "empty 4x4": Puzzle(bytes(16)),
}
BUDGETS = (1_000, 10_000, 100_000, 1_000_000, 2_000_000)


class Playground(ipywidgets.VBox):  # type: ignore[misc]
    """Pick, paste or type a puzzle, and step through its search. `playground` makes one."""

    def __init__(self, puzzle: object) -> None:
        self._first = puzzles.WIKIPEDIA if puzzle is None else parse(puzzle)
        self._pick = ipywidgets.Dropdown(options=list(CHOICES), value=None, description="Pick")
        self._paste = ipywidgets.Textarea(
            description="or paste", placeholder="a line of 81 cells, a grid, an array...", rows=4
        )
        self._solver = ipywidgets.Dropdown(options=list(map(name_of, ALL)), description="Solver")
        self._budget = ipywidgets.Dropdown(
            options={f"{budget:,} placements": budget for budget in BUDGETS},
            value=1_000_000,
            description="Budget",
        )
        self._go = ipywidgets.Button(description="Step through", button_style="primary")
        self._message = ipywidgets.HTML()
        self._stage = ipywidgets.VBox()
        self._editor = GridEditor(self._describe)
        controls = ipywidgets.VBox(
            [self._pick, self._paste, self._solver, self._budget, self._go, self._message]
        )
        form = ipywidgets.HBox([self._editor, controls]).add_class("se-playground")
        style = ipywidgets.HTML(f"<style>{read('playground.css')}</style>")
        style.layout.display = "none"
        super().__init__([style, form, self._stage])

        self._pick.observe(self._picked, "value")
        self._paste.observe(self._pasted, "value")
        self._go.on_click(self._search)
        self._editor.show(self._first.cells)

    def _picked(self, _: object) -> None:
        if self._pick.value and self._editor_name() != self._pick.value:
            self._editor.show(CHOICES[self._pick.value].cells)

    def _pasted(self, _: object) -> None:
        if not self._paste.value.strip():
            self._describe()
            return
        try:
            self._editor.show(read_cells(self._paste.value))
        except InvalidPuzzle as error:
            self._say(f"Cannot read that: {error}", ready=False)

    def _editor_name(self) -> str | None:
        """The name of the puzzle in the editor, if it is one of the choices."""
        cells = self._editor.digits()
        return next((name for name, each in CHOICES.items() if each.cells == cells), None)

    def _describe(self) -> None:
        self._pick.value = self._editor_name()
        try:
            puzzle = self._editor.puzzle()
        except InvalidPuzzle as error:
            self._say(str(error), ready=False)
            return
        solutions = ("no solution", "one solution", "several solutions")[count_solutions(puzzle)]
        self._say(f"{puzzle.clues} clues, {solutions}.")

    def _search(self, _: object) -> None:
        self._say("Searching...")
        self._go.disabled = True  # clicks would queue up behind a long search
        try:
            puzzle = CHOICES.get(self._pick.value) or self._editor.puzzle()
            stepper = Stepper(run(self._solver.value, puzzle, self._budget.value), "move", 0, False)
        except (Exception, KeyboardInterrupt) as error:  # a callback's errors reach only the log
            self._say(f"The search stopped: {error!r}")
            return
        earlier, self._stage.children = self._stage.children, [stepper]
        for each in earlier:
            each.close()
        self._describe()

    def _say(self, text: str, ready: bool = True) -> None:
        kind = "se-ready" if ready else "se-fault"
        # Outside <code>, MathJax would typeset whatever stands between two dollar signs.
        self._message.value = f'<code class="{kind}" role="status">{escape(text)}</code>'
        self._go.disabled = not ready

    def __repr__(self) -> str:
        return f"<Playground: opens on {self._first}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data = super()._repr_mimebundle_(**kwargs)
        return {**data, "text/plain": repr(self), "image/png": playground_still(self._first)}
