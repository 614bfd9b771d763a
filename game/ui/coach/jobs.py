"""Work that the coach hands to the worker, besides judging. Each job is given the computer, which it may not need."""

from game.formats.files import read_match
from game.formats.record import Record


def read_match_file(_computer: object, data: bytes) -> Record:
    """A long file takes seconds to check, and the page should not freeze meanwhile."""
    return read_match(data)
