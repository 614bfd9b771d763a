"""What the players agree on before a match."""

from typing import NamedTuple

from game.rules.endings import How
from game.rules.errors import GameError
from game.rules.json_fields import Json, read_bool, read_choice, read_int, read_object
from game.rules.variants import STANDARD, VARIANTS, Variant

LENGTHS = (1, 3, 5, 7)  # On offer. Positions and files from elsewhere may have any length up to LONGEST.
MONEY = 0
LONGEST = 99
OPTIONS = ("cube", "koks", "draws", "giveaway")


class Terms(NamedTuple):
    """The length, the game and its options."""

    length: int = 3  # MONEY has no end.
    variant: Variant = STANDARD
    cube: bool = False
    koks: bool = False
    draws: bool = False
    giveaway: bool = False

    @property
    def net(self) -> str:
        return "giveaway" if self.giveaway else self.variant.net

    @property
    def has_cube(self) -> bool:
        """A match to 1 has no use for one."""
        return self.cube and self.length != 1

    @property
    def changed(self) -> list[str]:
        """The fields that do not have their default."""
        return [name for name, default in self._field_defaults.items() if getattr(self, name) != default]

    @property
    def mars_value(self) -> int:
        return 2 if self.variant.mars and not self.giveaway else 1

    @property
    def koks_value(self) -> int:
        return 3 if self.koks and self.variant.koks and not self.giveaway else self.mars_value

    def value(self, how: How) -> int:
        """The points for a game that ended so, before the cube multiplies them."""
        values = {How.DRAW: 0, How.MARS: self.mars_value, How.MOTHER: self.mars_value, How.KOKS: self.koks_value}
        return values.get(how, 1)

    def conflict(self) -> str | None:
        """Why these options do not go together, or None if they do."""
        if self.koks and not self.variant.koks:
            return f"{self.variant.name} has no koks"
        if self.koks and self.giveaway:
            return "giveaway is always 1 point, so it has no koks"
        if self.draws and self.giveaway:
            return "draws and giveaway do not go together"
        if (self.draws or self.giveaway) and (self.cube or self.variant is not STANDARD):
            return "draws and giveaway are for the standard game only, without the cube"
        return None

    def checked(self) -> "Terms":
        """These terms, or an error if they cannot be played."""
        read_int(self.length, "the match's length", MONEY, LONGEST)
        if conflict := self.conflict():
            raise GameError(conflict)
        return self

    def to_json(self) -> Json:
        return self._asdict() | {"variant": self.variant.id}

    @classmethod
    def from_json(cls, value: object) -> "Terms":
        data = read_object(value, "the terms")
        length = read_int(data.get("length"), "the match's length", MONEY, LONGEST)
        variant = VARIANTS[read_choice(data.get("variant", STANDARD.id), "the variant", VARIANTS)]
        return cls(length, variant, *(read_bool(data.get(option, False), option) for option in OPTIONS)).checked()
