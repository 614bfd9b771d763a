"""The one error of every format."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.i18n import _
from game.rules import GameError


class FormatError(GameError):
    """Text that cannot be read, or a match that a format cannot hold."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(located(cause, line))
        self.cause = cause
        self.line = line


@contextmanager
def reading(line: int | None = None) -> Iterator[None]:
    """Whatever the rules refuse in here is the input's fault, on this line unless it names its own."""
    try:
        yield
    except GameError as error:
        if isinstance(error, FormatError) and error.line:
            raise
        raise FormatError(str(error), line) from None


def located(cause: str, line: int | None) -> str:
    return _("line {line}: {cause}").format(line=line, cause=cause) if line else cause


def quoted(text: str, longest: int = 40) -> str:
    """A piece of the input, safe and short enough for a message."""
    return repr(text if len(text) <= longest else text[:longest] + "…")
