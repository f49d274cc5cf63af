"""The subprocess in which a learner's code runs, seen from the judge's side."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Self

from ..grid import Puzzle
from .messages import DIED, Attempt, Request, attempt_from
from .timing import import_limit

LONGEST_REPLY = 50_000_000
START_SECONDS = 120
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets of strings iterate in the same order on every run
    "OPENBLAS_NUM_THREADS": "1",  # each of NumPy's threads would reserve memory
    "MPLBACKEND": "agg",
    "TQDM_DISABLE": "1",
}


class Process:
    """Starts on the first request, and again after any request that ended it."""

    def __init__(self, source: str, folder: Path) -> None:
        self.source, self.folder = source, folder
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        # Files that the code writes land here, not among the learner's own.
        self._scratch = TemporaryDirectory(prefix="sudoku-judge-", ignore_cleanup_errors=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._end()
        self._scratch.cleanup()

    def ask(self, request: Request, puzzle: Puzzle) -> Attempt:
        seconds = request.seconds + (0 if self._child else import_limit())
        child = self._child or self._start()
        try:
            # The child keeps to its limit of processor time. This is for when it cannot.
            reply = self._exchange(request, patience=6 * seconds + 5)
            attempt = attempt_from(json.loads(reply), puzzle)
        except Empty:
            attempt = Attempt(puzzle, "timed out")
        except (ValueError, TypeError, KeyError):  # no whole reply came
            with suppress(subprocess.TimeoutExpired):
                child.wait(2)
            self._end()
            if sys.platform != "win32" and child.returncode == -signal.SIGPROF:
                return Attempt(puzzle, "timed out")
            return Attempt(puzzle, "crashed", error=DIED)
        if attempt.ending == "timed out":
            self._end()
        return attempt

    def _start(self) -> "subprocess.Popen[bytes]":
        paths = [path for path in sys.path if os.path.isabs(path)] + [
            str(Path(__file__).parents[2])
        ]
        self._child = child = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch.name,
            env=os.environ | ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,  # a group of its own, so that its children end with it
        )
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_forward, args=(child.stdout, self._replies), daemon=True).start()
        with suppress(Empty):
            if self._exchange([self.source, str(self.folder), import_limit()], START_SECONDS):
                return child
        raise RuntimeError(f"the judge could not start {sys.executable} in a subprocess")

    def _exchange(self, message: object, patience: float) -> bytes:
        assert self._child is not None
        assert self._child.stdin is not None
        with suppress(OSError):  # if it has died, the reply is empty
            self._child.stdin.write(json.dumps(message).encode() + b"\n")
            self._child.stdin.flush()
        return self._replies.get(timeout=patience)

    def _end(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(child.pid, signal.SIGKILL)
            elif child.poll() is None:
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True
                )
        child.kill()
        child.wait()
        assert child.stdin is not None
        with suppress(OSError):
            child.stdin.close()


def _forward(pipe: IO[bytes], replies: SimpleQueue[bytes]) -> None:
    # A thread, because Windows cannot wait on a pipe with a timeout.
    with pipe:
        while line := pipe.readline(LONGEST_REPLY):
            replies.put(line)
    replies.put(b"")
