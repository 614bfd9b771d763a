"""The relay, noting how much processor time passes between two turns of a job that asks for one every millisecond."""

import sys
import time
from typing import Any, TextIO

from relay import __main__ as command
from relay.server import Server

NOTABLE_MS = 2


def main(notes: TextIO) -> None:
    last: list[float] = []

    async def note() -> None:
        used = 1000 * time.thread_time()
        if last and used - last[0] > NOTABLE_MS:
            print(time.monotonic(), used - last[0], file=notes, flush=True)
        last[:] = [used]

    def watched(*parts: Any) -> Server:
        server = Server(*parts)
        server.jobs.append((0.001, note))
        return server

    vars(command)["Server"] = watched
    command.main()


if __name__ == "__main__":
    with open(sys.argv.pop(1), "w") as file:
        main(file)
