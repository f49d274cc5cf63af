"""The %%judge cell magic."""

import shlex
from argparse import ArgumentParser
from typing import Any, NoReturn

from IPython.core.error import UsageError

from ...problems import Problem
from .command import add_options, options_in
from .judge import judge
from .verdict import Verdict


class Interrupted(KeyboardInterrupt):
    """Stops the notebook as any interrupt does, but with one line in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["The judge was interrupted, so there is no verdict."]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}\n{self.format_usage()}")


def judge_cell(shell: Any, line: str, cell: str) -> Verdict:
    parser = _Parser(prog="%%judge", add_help=False)
    parser.add_argument("name", nargs="?", metavar="NAME")
    add_options(parser)
    try:
        options = parser.parse_args(shlex.split(line, comments=True))
    except ValueError as error:  # an unclosed quote
        parser.error(str(error))
    if options.name and not options.name.isidentifier():
        parser.error(f"{options.name} cannot be the name of a variable")
    if options.name:  # an earlier verdict would pass for this code's
        shell.user_ns[options.name] = None
    if isinstance(shell.user_ns.get(options.problem), Problem):
        options.problem = shell.user_ns[options.problem]
    try:
        # The blank line stands for `%%judge`, so that line numbers match the cell's.
        verdict = judge(f"\n{cell}", **options_in(options))
    except ValueError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        raise Interrupted from None
    if options.name:
        shell.user_ns[options.name] = verdict
    return verdict
