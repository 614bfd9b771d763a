"""What a player has chosen, and keeps from one visit to the next."""

from typing import Any, NamedTuple

from game.ai.levels import LEVELS
from game.rules import LONGEST_OFFERED, MONEY, Terms
from game.rules.json_fields import Json, read_bool, read_choice, read_int

VERSION = 1
SPEEDS = {"slow": 1.5, "normal": 1.0, "fast": 0.45}  # How long the page's pauses last.
# The style sheets read each of these from a `data-` attribute of <html>.
LOOKS = {
    "board": ["classic", "walnut", "cafe", "ocean", "slate", "sand", "inlaid", "carved"],
    "checkers": ["light", "dark"],
    "home": ["right", "left"],
    "stance": ["upright", "flat"],  # On an upright phone.
    "theme": ["system", "light", "dark"],
}
CHOICES = LOOKS | {"level": list(LEVELS), "speed": list(SPEEDS), "dice_names": ["auto", "on", "off"]}


class Settings(NamedTuple):
    terms: Terms = Terms()  # Of the next match, like the level and dice by hand.
    level: str = "casual"
    by_hand: bool = False
    auto_roll: bool = True
    sound: bool = True
    hints: bool = True
    numbers: bool = False
    speed: str = "normal"
    one_tap: bool = False
    forced_moves: bool = False
    auto_bear_off: bool = False
    tutor: bool = False
    dice_names: str = "auto"  # Whether rolls are called by their café names: "on", "off", or in Turkish only.
    guide: bool = True  # Marks the way, home and the checkers that can move. It goes off after the first games.
    board: str = "classic"
    checkers: str = "light"
    home: str = "right"
    stance: str = "upright"
    theme: str = "system"

    @property
    def shows_guide(self) -> bool:
        return self.guide and self.hints

    def to_json(self) -> Json:
        return {"version": VERSION} | self._asdict() | {"terms": self.terms.to_json()}

    @classmethod
    def from_json(cls, data: Json) -> "Settings":
        """A setting that is missing has its default, so that adding one needs no new version."""
        return cls(**{name: _read(name, data[name]) for name in cls._fields if name in data})


def _read(name: str, value: object) -> Any:
    if name != "terms":
        return read_choice(value, name, CHOICES[name]) if name in CHOICES else read_bool(value, name)
    terms = Terms.from_json(value)
    read_int(terms.length, "the match's length", MONEY, LONGEST_OFFERED)
    return terms
