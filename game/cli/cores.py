"""Long work, shared among the processor's cores."""

import argparse
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from game.cli.thinking import at_least

Task = TypeVar("Task")
Result = TypeVar("Result")


def add_cores(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cores", type=at_least(1), default=os.cpu_count() or 1, metavar="N", help="all unless given")


def on_cores(work: Callable[[Task], Result], tasks: Iterable[Task], cores: int) -> Iterator[Result]:
    """As `map`, and in the same order. Only this process hears Ctrl-C."""
    if cores <= 1:
        yield from map(work, tasks)
        return
    # A forked process would inherit the kernel without its threads.
    with multiprocessing.get_context("spawn").Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, tasks)
