"""What the players agree on before a match."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from game.i18n import N_
from game.rules.endings import How
from game.rules.errors import GameError
from game.rules.json_fields import Json, read_bool, read_choice, read_int, read_object
from game.rules.variants import CAUCASIAN, STANDARD, TAVLI_GAMES, VARIANTS, Variant

MONEY = 0  # The length of an open session for points.
LONGEST_OFFERED = 25
LONGEST = 99  # Of positions and files from elsewhere.
OPTIONS = ("cube", "koks", "draws", "giveaway")
# The first release takes a field that it does not know for cheating, so these are written only when they are set.
LATER_OPTIONS = ("jacoby", "open_afresh", "winner_starts", "tavli", "beavers")


class ClockSpeed(StrEnum):
    """A friend table's time: a delay for each turn and then a bank for the match, or days for each move."""

    NONE = "none"
    FAST = "fast"
    NORMAL = "normal"
    DAY = "1-day"
    THREE_DAYS = "3-days"
    WEEK = "7-days"

    @cached_property
    def days(self) -> int:
        """For each move of a slow match, and 0 for any other."""
        return int(self[0]) if self[0].isdigit() else 0

    def __bool__(self) -> bool:
        return self != ClockSpeed.NONE


class Terms(NamedTuple):
    """The length, the game and its options."""

    length: int = 3  # MONEY has no end.
    variant: Variant = STANDARD
    cube: bool = False
    koks: bool = False
    draws: bool = False
    giveaway: bool = False
    jacoby: bool = False
    open_afresh: bool = False
    winner_starts: bool = False
    tavli: bool = False  # Its three games take turns, from `variant` on.
    clock: ClockSpeed = ClockSpeed.NONE
    beavers: bool = False  # In positions and files of money play. They are analysed, and never offered at the table.

    def after_games(self, count: int) -> "Terms":
        """The terms of the game that comes so many later."""
        games = self.variants
        return self._replace(variant=games[(games.index(self.variant) + count) % len(games)])

    @property
    def variants(self) -> tuple[Variant, ...]:
        """All that a match on these terms may play."""
        return TAVLI_GAMES if self.tavli else (self.variant,)

    @property
    def game(self) -> str:
        """What players would say that they are playing: one of GAMES."""
        if self.tavli:
            return "tavli"
        is_plain = self.variant in (STANDARD, CAUCASIAN) and not any(getattr(self, option) for option in OPTIONS)
        return "tavla" if is_plain and self.open_afresh and self.winner_starts else self.variant.id

    @property
    def net(self) -> str:
        return "giveaway" if self.giveaway else self.variant.net

    @property
    def ladder(self) -> str:
        return "tavli" if self.tavli else "giveaway" if self.giveaway else self.variant.ladder

    @property
    def has_cube(self) -> bool:
        """A match to 1 has no use for one."""
        return self.cube and self.length != 1

    @property
    def has_jacoby(self) -> bool:
        """It is a rule of money play with the cube, and means nothing elsewhere."""
        return self.jacoby and self.cube and self.length == MONEY

    @property
    def opens_afresh(self) -> bool:
        return self.open_afresh or self.variant.opens_afresh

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
        if self.tavli and (self.variant not in TAVLI_GAMES or self.koks or self.draws or self.giveaway):
            return "tavli is the standard game, Plakoto and Fevga in turn, with no koks, draws or giveaway"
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
        data = {name: getattr(self, name) for name in ("length", "variant", *OPTIONS)}
        data |= {name: True for name in LATER_OPTIONS if getattr(self, name)}
        return data | {"variant": self.variant.id} | ({"clock": self.clock.value} if self.clock else {})

    @classmethod
    def from_json(cls, value: object) -> "Terms":
        data = read_object(value, "the terms")
        length = read_int(data.get("length"), "the match's length", MONEY, LONGEST)
        variant = VARIANTS[read_choice(data.get("variant", STANDARD.id), "the variant", VARIANTS)]
        options: Json = {option: read_bool(data.get(option, False), option) for option in OPTIONS + LATER_OPTIONS}
        clock = ClockSpeed(read_choice(data.get("clock", ClockSpeed.NONE), "the clock", list(ClockSpeed)))
        return cls(length, variant, clock=clock, **options).checked()


class Listing(NamedTuple):
    """What a preset says of itself, as a variant does."""

    name: str
    line: str
    lesson: str


TAVLA = Terms(5, open_afresh=True, winner_starts=True)
PRESETS = {"tavla": TAVLA, "tavli": TAVLA._replace(tavli=True)}
GAMES = {name: Terms(variant=variant) for name, variant in VARIANTS.items()} | PRESETS
LISTINGS: dict[str, Variant | Listing] = VARIANTS | {
    "tavla": Listing(N_("Tavla"), N_("The Turkish café game: to 5, no cube, and the winner starts."), "tavla"),
    "tavli": Listing(N_("Tavli"), N_("The Greek match: Portes, Plakoto and Fevga in turn."), "tavli"),
}
