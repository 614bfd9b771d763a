"""What kind of decision a position sets, so that mistakes can be counted by kind and puzzles sorted by it."""

from enum import StrEnum

from game.ai.answers import CubeEquities
from game.coach.decisions import Decision, Kind
from game.coach.reasons.board import BACK, SHORTEST_PRIME, home_points, longest_block
from game.coach.verdicts import Verdict
from game.rules import BAR, HOME, Position, opposite, rearmost

THEIR_HOME = range(opposite(HOME), BAR)
BACKGAME_DEFICIT = 50  # Pips.
BLITZ_BOARD = 3  # Points made at home.


class Theme(StrEnum):
    """A play's theme is the kind of game, whichever side of it the mover has."""

    OPENING = "opening"
    BLITZ = "blitz"
    PRIMING = "priming"
    HOLDING = "holding"
    BACKGAME = "backgame"
    MIDDLE = "middle"  # Contact of no other kind.
    RACE = "race"
    BEAROFF = "bearoff"
    # A cube decision's theme is the one mistake that it allows.
    MISSED_DOUBLE = "missed-double"
    WRONG_DOUBLE = "wrong-double"
    WRONG_TAKE = "wrong-take"
    WRONG_PASS = "wrong-pass"


CUBE_THEMES = (Theme.MISSED_DOUBLE, Theme.WRONG_DOUBLE, Theme.WRONG_TAKE, Theme.WRONG_PASS)


def theme_of(verdict: Verdict) -> Theme:
    return cube_theme(verdict.decision.kind, verdict.cube) if verdict.cube else play_theme(verdict.decision)


def cube_theme(kind: Kind, cube: CubeEquities) -> Theme:
    if kind == Kind.TAKE:
        return Theme.WRONG_PASS if cube.action.take else Theme.WRONG_TAKE
    return Theme.MISSED_DOUBLE if cube.action.double else Theme.WRONG_DOUBLE


def play_theme(decision: Decision) -> Theme:
    position, variant = decision.situation.position, decision.situation.terms.variant
    is_home = rearmost(position.mine) <= HOME
    if not variant.in_contact(position):
        return Theme.BEAROFF if is_home else Theme.RACE
    if decision.early:
        return Theme.OPENING
    sides = position, position.flipped()
    if variant.has_bar:  # With no hitting there is no blitz, and no shot to wait for.
        if any(map(_plays_backgame, sides)):
            return Theme.BACKGAME
        if is_home:
            return Theme.BEAROFF
        if any(map(_is_attacked, sides)):
            return Theme.BLITZ
        if any(map(_holds, sides)):
            return Theme.HOLDING
    return Theme.PRIMING if any(longest_block(side, variant) >= SHORTEST_PRIME for side in sides) else Theme.MIDDLE


def _anchors(counts: bytes) -> int:
    return sum(counts[point] > 1 for point in THEIR_HOME)


def _plays_backgame(position: Position) -> bool:
    return _anchors(position.mine) >= 2 and position.my_pips - position.their_pips >= BACKGAME_DEFICIT


def _is_attacked(position: Position) -> bool:
    """On the bar with no anchor, against a strong board or with a second checker to pick up."""
    mine, board = position.mine, home_points(position.theirs)
    at_risk = sum(mine[THEIR_HOME.start :])
    return bool(mine[BAR]) and not _anchors(mine) and (board > BLITZ_BOARD or (board == BLITZ_BOARD and at_risk > 1))


def _holds(position: Position) -> bool:
    """It keeps a point at the back, against a side whose own back checkers have left."""
    has_point = any(position.mine[point] > 1 for point in range(BACK, BAR))
    return has_point and rearmost(position.theirs) < BACK
