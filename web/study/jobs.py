"""Work that the coach hands to the worker, besides judging. Each job is given the computer, which it may not need."""

from game import i18n
from game.formats.files import read_match
from game.formats.record import Record


def read_match_file(_computer: object, data: bytes, catalogue: bytes | None) -> Record:
    """A long file takes seconds to check, and the page should not freeze meanwhile."""
    i18n.install(catalogue)
    return read_match(data)
