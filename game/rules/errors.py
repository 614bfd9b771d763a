"""The root of every error that bad input can cause."""


class GameError(ValueError):
    """Something breaks the rules or cannot be read. The message names the cause."""
