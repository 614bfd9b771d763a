"""The engine's command line. A command is a module with `add_arguments(parser)` and `run(options)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game import __version__
from game.rules import GameError

COMMANDS = ("moves", "best", "cube", "rollout", "start", "replay", "review", "verify", "duel")
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser(sys.argv[1:] if arguments is None else arguments).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A name need not fit the console's code page.
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except GameError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader, `head` perhaps, has had enough. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sheshbesh-engine", description="Sheshbesh's rules and computer.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    # Only the command that was asked for is imported, so `moves` does not wait for the computer to load.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = str(module.__doc__).replace("%", "%%")  # To argparse, a help text is a format string.
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
