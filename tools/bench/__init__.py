"""The benchmarks. Each is a module here with `run(quick: bool)`, which yields its figures."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: str
    target: str = ""
    holds: bool = True


class CannotRun(Exception):
    """Something that the benchmark needs is missing; the message says how to install it."""
