"""The %%judge cell magic."""

import shlex
import sys
from argparse import ArgumentParser
from typing import Any, NoReturn

from .forms import FORMS
from .judgement import judge
from .verdict import Verdict


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from IPython.core.error import UsageError

        raise UsageError(f"{message}\n{self.format_usage()}")


def load_ipython_extension(shell: Any) -> None:
    """Register %%judge. IPython calls this for `%load_ext sudoku_edu`."""

    def judge_cell(line: str, cell: str) -> Verdict:
        """Judge the solver in this cell, which runs in a subprocess and defines nothing here.

        %%judge [NAME] [--challenge] [--entry "solve(board, 0, 0)"] [--board ints]

        The verdict is the cell's result. With NAME, it is also kept in that variable.
        """
        parser = _Parser(prog="%%judge", add_help=False)
        parser.add_argument("name", nargs="?", metavar="NAME")
        parser.add_argument("--challenge", action="store_true")
        parser.add_argument("--entry")
        parser.add_argument("--board", choices=FORMS, metavar="FORM")
        try:
            options = parser.parse_args(shlex.split(line, comments=True))
        except ValueError as error:  # an unclosed quote
            parser.error(str(error))
        if options.name and not options.name.isidentifier():
            parser.error(f"{options.name} cannot be the name of a variable")
        # The blank line stands for `%%judge`, so that line numbers match the cell's.
        verdict = judge(
            f"\n{cell}", entry=options.entry, board=options.board, challenge=options.challenge
        )
        if options.name:
            shell.user_ns[options.name] = verdict
        return verdict

    shell.register_magic_function(judge_cell, magic_kind="cell", magic_name="judge")


def register_if_in_ipython() -> None:
    # Outside IPython, importing it just to ask would cost half a second.
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        load_ipython_extension(shell)
