"""Limits on time and memory. They guard against mistakes, not against malice."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import process_time
from typing import NoReturn

MEMORY = 1 << 30
TICK = 0.05


def limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def end_process() -> NoReturn:
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


@contextmanager
def time_limit(seconds: float, last_words: Callable[[], None]) -> Iterator[None]:
    """End the process if the block uses more than `seconds` of processor time.

    An exception would not do: a bare `except:` can swallow any. Processor time, unlike the
    clock on the wall, does not run faster when the machine is busy with other things.
    """
    finished = Event()
    used_before = process_time()

    def keep_watch() -> None:
        waited = 0.0  # by counting ticks, so that a laptop may sleep in between
        while not finished.wait(TICK):
            used, waited = process_time() - used_before, waited + TICK
            blocked = waited > seconds + 1 and used < waited / 50
            if used > seconds or blocked:
                _kill_after(0)
                try:
                    last_words()
                finally:
                    end_process()

    watch = Thread(target=keep_watch, daemon=True)
    watch.start()
    _kill_after(seconds + 1)
    try:
        yield
    finally:
        _kill_after(0)
        finished.set()
        watch.join()


def _kill_after(seconds: float) -> None:
    # One long call into C, such as 9**9**9, keeps every other thread from running.
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
