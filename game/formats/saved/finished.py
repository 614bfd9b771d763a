"""What the library must be told of a match that is over. Any driver will do."""

from typing import Protocol

from game.formats.record import Record


class Finished(Protocol):
    seats: tuple[int, ...]  # Those played on this device.
    level: str | None
    assisted: bool

    @property
    def record(self) -> Record: ...

    def name(self, seat: int) -> str: ...
