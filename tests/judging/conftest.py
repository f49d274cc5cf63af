import os

import pytest

from sudoku_edu.judging import timing


@pytest.fixture(scope="package", autouse=True)
def cached_bytecode(tmp_path_factory):
    """Even where bytecode is switched off, spare each subprocess compiling the package."""
    with pytest.MonkeyPatch.context() as patch:
        if "PYTHONDONTWRITEBYTECODE" in os.environ:
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture
def short_limits(monkeypatch):
    shorten_limits(monkeypatch)


def shorten_limits(monkeypatch):
    """For code that would run out of any time limit."""
    monkeypatch.setattr(timing, "SECONDS_A_BOARD", 0.25)
    monkeypatch.setattr(timing, "SECONDS_A_BLANK", 0.0)
