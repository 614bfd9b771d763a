"""The one error of every format."""

from game.i18n import _
from game.rules import GameError


class FormatError(GameError):
    """Text that cannot be read, or a match that a format cannot hold."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(located(cause, line))
        self.cause = cause
        self.line = line


def located(cause: str, line: int | None) -> str:
    return _("line {line}: {cause}").format(line=line, cause=cause) if line else cause


def quoted(text: str, longest: int = 40) -> str:
    """A piece of the input, safe and short enough for a message."""
    return repr(text if len(text) <= longest else text[:longest] + "…")
