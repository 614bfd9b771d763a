"""A position that the player has starred, with their tags and their note."""

from typing import NamedTuple

from game.coach.puzzles import Puzzle
from game.history.entry import LATEST_TIME
from game.i18n import _
from game.rules import GameError
from game.rules.json_fields import Json, clean_text, read_int, read_list, read_object, read_text

MOST_TAGS, LONGEST_TAG, LONGEST_NOTE = 20, 40, 4_000


class KeptPosition(NamedTuple):
    position: Json  # As a puzzle, though there may be nothing to decide in it. Read only when it is shown.
    tags: tuple[str, ...] = ()
    note: str = ""
    kept: int = 0  # When it was starred,
    changed: int = 0  # and last edited.

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.read(self.position)

    def edited(self, tags: str, note: str, now: float) -> "KeptPosition":
        """From the fields as they were typed, with commas between the tags."""
        typed = [tag.strip() for tag in tags.split(",") if tag.strip()]
        if len(typed) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in typed):
            limit = _("There is room for {count} tags, of {length} characters each.")
            raise GameError(limit.format(count=MOST_TAGS, length=LONGEST_TAG))
        return KeptPosition(self.position, _clean(typed), note.strip(), self.kept or int(now), int(now))

    def combined(self, other: "KeptPosition") -> "KeptPosition":
        """The later edit wins. If the two were starred apart, as on two devices, neither's words are lost."""
        older, newer = sorted((other, self), key=lambda each: each.changed)
        return newer if older.kept == newer.kept else newer.joined_to(older)

    def joined_to(self, older: "KeptPosition") -> "KeptPosition":
        note = self.note if older.note in self.note else f"{older.note}\n{self.note}".strip()
        return self._replace(tags=_clean([*older.tags, *self.tags]), note=note)

    @classmethod
    def from_json(cls, value: object) -> "KeptPosition":
        data = read_object(value, "a position")
        tags = [read_text(tag, "a tag", LONGEST_TAG) for tag in read_list(data.get("tags"), "the tags", 0, MOST_TAGS)]
        return cls(
            Puzzle.read(data.get("position")).as_kept.to_json(),
            _clean(tags),
            read_text(data.get("note"), "the note", 10 * LONGEST_NOTE),  # Notes that were combined are longer.
            *(read_int(data.get(name), "the time", 0, LATEST_TIME) for name in ("kept", "changed")),
        )


def _clean(tags: list[str]) -> tuple[str, ...]:
    cleaned = (clean_text(tag, LONGEST_TAG) for tag in tags)
    return tuple({tag.casefold(): tag for tag in cleaned if tag}.values())[:MOST_TAGS]
