"""Photograph the real stepper in JupyterLab, for the README."""

from pathlib import Path
from tempfile import TemporaryDirectory

from .browser import chromium, jupyter_lab, projector_page

PICTURE = Path(__file__).parents[1] / "docs" / "stepper.png"
CELL = "import sudoku_edu as se\nse.step_through(se.run('bitset', se.puzzles.SMALL), start=40)"


def main() -> None:
    with TemporaryDirectory() as name, jupyter_lab(Path(name)) as lab, chromium() as browser:
        page = projector_page(browser)
        lab.open_cells(page, CELL)
        lab.command(page, "application:toggle-left-area")
        stepper = lab.run_cell(page, 0).locator(".se-frame")
        stepper.get_by_role("button", name="Wrong guess").click()
        stepper.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
