"""What a game's chances are worth at this score and with this cube, and the match equity table that follows.

A worth is zero-sum: points in money play, and from -1 (the match lost) to +1 (won) in a match.
"""

from functools import cache, cached_property

from game.ai import kazaross
from game.ai.answers import Chances
from game.rules import CUBE_LIMIT, MONEY, Cube, Owner, Situation, Terms

# Janowski's share of a perfectly live cube's value that a real one has.
CONTACT_EFFICIENCY = 0.68
# Between equal players, 28 in 100 games end in a mars and one in a koks.
_AT_THE_START = Chances(0.5, 0.14, 0.005, 0.14, 0.005)
# After the Crawford game the leader may pass for nothing when the trailer needs an even number of points.
_FREE_PASS = 0.024


class Stakes:
    """One side's view. Get one from `stakes_of`, which shares them, so that each is worked out once."""

    def __init__(self, terms: Terms, mine: int, theirs: int, crawford: bool, cube: Cube) -> None:
        """`mine` and `theirs` are the points that each side still needs."""
        self._terms, self._mine, self._theirs, self._crawford, self._cube = terms, mine, theirs, crawford, cube
        self._jacoby = terms.has_jacoby and cube.value == 1
        values = [cube.value * (1 if self._jacoby else value) for value in (1, terms.mars_value, terms.koks_value)]
        self._wins = [self._after(points, 0) for points in values]
        self._losses = [self._after(0, points) for points in values]
        self.win, self.loss = self._wins[0], self._losses[0]
        self.can_double = (
            terms.cube
            and not crawford
            and cube.owner != Owner.OTHER
            and cube.value < CUBE_LIMIT
            and (terms.length == MONEY or cube.value < mine)
        )

    @cached_property
    def flipped(self) -> "Stakes":
        return _stakes(self._terms, self._theirs, self._mine, self._crawford, self._cube.flipped())

    @cached_property
    def taken(self) -> "Stakes":
        """After I have doubled and they have taken."""
        return _stakes(self._terms, self._mine, self._theirs, self._crawford, self._cube.taken())

    @cached_property
    def has_live_cube(self) -> bool:
        return self.can_double or self.flipped.can_double

    @property
    def for_plays(self) -> "Stakes":
        """Those by which to compare plays quickly. Under the Jacoby rule a mars will count once the cube is turned."""
        return self.taken if self._jacoby else self

    @property
    def match_chances(self) -> tuple[float, float]:
        """In a match, after a single loss and a single win."""
        return (self.loss + 1) / 2, (self.win + 1) / 2

    def is_sure_pass(self, win: float) -> bool:
        """With no mars left: whether they must pass my double, even if their redouble came at the perfect moment."""
        taker = self.taken.flipped
        redoubled = taker.taken if taker.can_double else taker
        cash_point = (taker.win - redoubled.loss) / max(redoubled.win - redoubled.loss, 1e-12)
        return (1 - win) * (taker.win - taker.loss) <= (-self.win - taker.loss) * cash_point

    def equity(self, worth: float) -> float:
        """A worth on the scale where a single win is +1 and a single loss -1."""
        return (2 * worth - self.win - self.loss) / max(self.win - self.loss, 1e-12)

    def worth_of_equity(self, equity: float) -> float:
        return self.loss + (self.win - self.loss) * (equity + 1) / 2

    def played_out(self, chances: Chances) -> float:
        """The worth if the cube is never turned again."""
        win, mars, koks, lose_mars, lose_koks = chances
        (single, double, triple), (lost, lost_double, lost_triple) = self._wins, self._losses
        return (
            lost + win * (single - lost)
            + mars * (double - single) + koks * (triple - double)
            + lose_mars * (lost_double - lost) + lose_koks * (lost_triple - lost_double)
        )  # fmt: skip

    def worth(self, chances: Chances, efficiency: float) -> float:
        """Janowski's estimate: between a dead cube and one that is always turned just at the other's take point."""
        dead = self.played_out(chances)
        win, mars, koks, lose_mars, lose_koks = chances
        if not (0 < win < 1 and self.has_live_cube):
            return dead
        won = (mars / win, koks / win)
        lost = (lose_mars / (1 - win), lose_koks / (1 - win))
        return dead + efficiency * (self._live(win, won, lost) - dead)

    def _live(self, win: float, won: tuple[float, float], lost: tuple[float, float]) -> float:
        """A broken line from a sure loss, through the points where they and I would cash, to a sure win."""
        corners = [(0.0, -self.flipped._sure_win(lost))]
        if self.flipped.can_double:
            corners.append((1 - self.flipped._cash_point(lost, won), self.loss))
        if self.can_double:
            corners.append((self._cash_point(won, lost), self.win))
        corners.append((1.0, self._sure_win(won)))
        left, low = corners[0]
        for right, high in corners[1:]:
            if win <= right:
                break
            left, low = right, high
        return low + (high - low) * (win - left) / (right - left)

    def _sure_win(self, won: tuple[float, float]) -> float:
        """`won` holds the shares of my wins that are a mars and a koks."""
        single, double, triple = self._wins
        return single + won[0] * (double - single) + won[1] * (triple - double)

    def _cash_point(self, won: tuple[float, float], lost: tuple[float, float]) -> float:
        """The winning chance from which they should pass my double, their redoubles counted."""
        taker = self.taken.flipped
        if taker.can_double:
            left, low = 1 - taker._cash_point(lost, won), -taker.win
        else:
            left, low = 0.0, -taker._sure_win(lost)
        return left + (1 - left) * (self.win - low) / max(self.taken._sure_win(won) - low, 1e-12)

    def _after(self, won: int, lost: int) -> float:
        if self._terms.length == MONEY:
            return won - lost
        crawford_is_past = 1 in (self._mine, self._theirs)
        return match_equity(self._terms, self._mine - won, self._theirs - lost, crawford_is_past)


_stakes = cache(Stakes)


def stakes_of(situation: Situation) -> Stakes:
    terms = situation.terms
    if terms.length == MONEY:
        return _stakes(terms, 0, 0, situation.crawford, situation.cube)
    mine, theirs = terms.length - situation.my_score, terms.length - situation.their_score
    for fewer in range(1, mine):  # Long matches recurse deeply, unless the table is filled from its short end.
        match_equity(terms, fewer, theirs, False)
    return _stakes(terms, mine, theirs, situation.crawford, situation.cube)


@cache
def match_equity(terms: Terms, mine: int, theirs: int, crawford_is_past: bool) -> float:
    """The worth of a match between games, when the sides still need `mine` and `theirs` points."""
    if mine <= 0 or theirs <= 0:
        return 1.0 if mine <= 0 else -1.0
    if mine == theirs:
        return 0.0
    if mine < theirs:
        return -match_equity(terms, theirs, mine, crawford_is_past)
    if terms.cube and terms.variant.published_equities and not terms.tavli and mine <= kazaross.LONGEST:
        return 2 * kazaross.trailers_chance(mine, theirs, crawford_is_past) - 1
    if terms.cube and crawford_is_past:  # The trailer doubles at once.
        doubled = _stakes(terms, mine, theirs, False, Cube().taken()).played_out(_AT_THE_START)
        return doubled - (_FREE_PASS * (1 + doubled) if mine % 2 == 0 else 0)
    return _stakes(terms, mine, theirs, theirs == 1, Cube()).worth(_AT_THE_START, CONTACT_EFFICIENCY)
