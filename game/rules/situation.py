"""All that a decision depends on."""

from typing import NamedTuple

from game.i18n import _
from game.rules.cube import CUBE_LIMIT, Cube, Owner
from game.rules.endings import DRAW, Ending, How, all_off
from game.rules.errors import GameError
from game.rules.json_fields import Json, read_bool, read_int, read_object
from game.rules.position import BAR, Position
from game.rules.roll import Roll
from game.rules.terms import MONEY, Terms

HIGHEST_SCORE = 1_000_000


class Situation(NamedTuple):
    """A moment in a match, from the side on roll."""

    position: Position
    roll: Roll | None = None  # None before the dice are thrown.
    terms: Terms = Terms()  # Its variant is that of the game being played.
    cube: Cube = Cube()
    my_score: int = 0
    their_score: int = 0
    crawford: bool = False  # This is the Crawford game.
    started: bool = False  # The side on roll made this game's first move, which matters with draws.

    @property
    def cube_in_play(self) -> bool:
        return self.terms.has_cube and not self.crawford

    @property
    def may_double(self) -> bool:
        """Before rolling, with the cube in the middle or the mover's own. The opening roll is never waited for."""
        is_free = self.cube.owner != Owner.OTHER and self.cube.value < CUBE_LIMIT
        return self.cube_in_play and self.roll is None and is_free

    @property
    def cube_matters(self) -> bool:
        """Whether the mover may double and could gain by it: a win at the present stake would not end the match."""
        length = self.terms.length
        return self.may_double and (length == MONEY or self.my_score + self.cube.value < length)

    @property
    def jacoby_applies(self) -> bool:
        """Whether every win is single, because the cube has not been turned."""
        return self.terms.has_jacoby and self.cube.value == 1

    def points(self, how: How) -> int:
        """What the game pays if it ends so now."""
        value = self.terms.value(how)
        return self.cube.value * (min(value, 1) if self.jacoby_applies else value)

    def flipped(self) -> "Situation":
        """The same board and score with the other side on roll, before it rolls."""
        position, _roll, terms, cube, mine, theirs, crawford, started = self
        return Situation(position.flipped(), None, terms, cube.flipped(), theirs, mine, crawford, not started)

    def after(self, result: Position) -> "Situation":
        """What the other side faces once the mover has played to `result`."""
        return self._replace(position=result).flipped()

    def ending(self, result: Position) -> Ending | None:
        """How the game ends if the mover's turn leads to `result`, or None if it goes on."""
        terms = self.terms
        ending = terms.variant.ending(result)
        if ending is None:
            return None
        if terms.giveaway:
            return Ending(not ending.mover_won, How.GIVEAWAY)
        if terms.draws and all_off(result.mine):
            if all_off(result.theirs):
                return DRAW
            if self.started:
                return None  # The other side gets one more turn.
        if ending.how == How.KOKS and terms.koks_value == terms.mars_value:
            ending = ending._replace(how=How.MARS)
        return ending._replace(how=How.SINGLE) if ending.how == How.MARS and terms.mars_value == 1 else ending

    def checked(self) -> "Situation":
        """This situation, or an error if its parts do not fit each other."""
        variant = self.terms.variant
        position, terms = self.position.checked(variant.track), self.terms.checked()
        if sum(position.mine) != variant.checkers:
            cause = _("{variant} has {checkers} checkers a side")
            raise GameError(cause.format(variant=variant.name, checkers=variant.checkers))
        if not variant.has_bar and (position.mine[BAR] or position.theirs[BAR]):
            raise GameError(_("{variant} has no bar").format(variant=variant.name))
        if not variant.pins and (position.my_pinned or position.their_pinned):
            raise GameError(_("{variant} has no pinned checkers").format(variant=variant.name))
        if terms.length != MONEY and max(self.my_score, self.their_score) >= terms.length:
            cause = _("at {mine} : {theirs} a match to {length} is already over")
            raise GameError(cause.format(mine=self.my_score, theirs=self.their_score, length=terms.length))
        if self.crawford and terms.length - 1 not in (self.my_score, self.their_score):
            raise GameError(_("the Crawford game needs a side that is one point from winning"))
        return self

    def to_json(self) -> Json:
        return self._asdict() | {
            "position": self.position.to_json(),
            "roll": self.roll and list(self.roll),
            "terms": self.terms.to_json(),
            "cube": [self.cube.value, self.cube.owner.value],
        }

    @classmethod
    def from_json(cls, value: object) -> "Situation":
        data = read_object(value, "a situation")
        return cls(
            Position.from_json(data.get("position"), None),
            None if data.get("roll") is None else Roll.from_json(data["roll"]),
            Terms.from_json(data.get("terms")),
            Cube.from_json(data.get("cube")),
            read_int(data.get("my_score"), "a score", 0, HIGHEST_SCORE),
            read_int(data.get("their_score"), "a score", 0, HIGHEST_SCORE),
            read_bool(data.get("crawford"), "crawford"),
            read_bool(data.get("started"), "started"),
        ).checked()
