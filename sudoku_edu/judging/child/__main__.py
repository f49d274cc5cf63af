"""Answer the judge's requests, a line of JSON each, until it hangs up."""

import json
import os
import sys
from functools import partial
from itertools import count
from queue import SimpleQueue
from threading import Thread
from typing import Any

from ..messages import Attempt, Request, to_json
from .calling import Call
from .limits import end_process, limit_memory, time_limit
from .loading import Program
from .preloading import import_ahead


def main() -> None:
    # Move the pipes aside, where `print` and `input` cannot reach them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    messages: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        for line in incoming:
            messages.put(json.loads(line))
        end_process()  # the judge is gone, perhaps with a kernel that was restarted

    def send(reply: Attempt | str) -> None:
        outgoing.write(json.dumps(reply, default=to_json).encode() + b"\n")
        outgoing.flush()

    def interrupt(call: Call) -> None:
        send(call.interrupt())

    Thread(target=listen, daemon=True).start()
    source, folder, import_seconds = messages.get()
    sys.path.append(folder)  # for the learner's own modules
    sys.dont_write_bytecode = True  # which would litter that folder
    program = Program(source)
    limit_memory()
    send("ready")
    for number in count():
        call = Call(program, Request(*messages.get()))
        if number == 0:
            with time_limit(import_seconds, partial(interrupt, call)):
                import_ahead(program.outline.tree)
        with time_limit(call.request.seconds, partial(interrupt, call)):
            call.make()
        send(call.report())


if __name__ == "__main__":
    main()
