"""Where a device stopped showing a match, as it is saved beside that match."""

from typing import NamedTuple

from game.rules import Step
from game.rules.json_fields import Json, read_int, read_list, read_object
from game.table.codec import read_steps
from game.table.match import MOST_EVENTS


class Bookmark(NamedTuple):
    """How far this device has got with a match, beyond what the table knows."""

    events: int = 0  # Shown in full.
    frames: int = 0  # Shown of the next event.
    moves: tuple[tuple[Step, ...], ...] = ()  # Made, and not confirmed.
    entered: tuple[int, ...] = ()  # Real dice, not confirmed.

    def to_json(self) -> Json:
        return self._asdict()

    @classmethod
    def from_json(cls, value: object) -> "Bookmark":
        data = read_object(value, "the progress")
        return cls(
            read_int(data.get("events"), "the events shown", 0, MOST_EVENTS),
            read_int(data.get("frames"), "the frames shown", 0, 4),
            tuple(map(read_steps, read_list(data.get("moves"), "the unconfirmed moves", 0, 4))),
            tuple(read_int(die, "a die", 1, 6) for die in read_list(data.get("entered", []), "the dice", 0, 2)),
        )
