"""What kind of game it is for the mover. The same move has another purpose in each."""

from enum import Enum, auto

from game.ai.answers import RankedPlay
from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, DEEP_ANCHOR, LITTLE_TIME, MIDPOINT, STRONG, Side
from game.coach.reasons.claims import Figure
from game.rules import HOME, Situation

TRAILING, FAR_BEHIND, BACKGAME = 1.05, 1.15, 1.4  # Times the opponent's pips, after the roll.
LAST_HOPE = 0.2  # With fewer wins the game is about a late shot and the gammon.
LAST_FEW = 3  # Checkers outside home.


class Stage(Enum):
    OPEN = auto()  # Both sides still build and fight.
    RACE = auto()  # Little contact is left, or none.
    SAVING = auto()  # A gammon or a backgammon.
    WAITING = auto()  # For a shot.
    CONTAINING = auto()  # The opponent has only stragglers to get home.
    CLOSING = auto()  # The board, on a checker that is on the bar.
    GETTING_AWAY = auto()  # The mover's chief task is to get its back checkers home.
    COMING_HOME = auto()  # Past an anchor.
    BEARING = auto()  # In or off, with an enemy behind.


def stage_of(situation: Situation, best: RankedPlay, aim: Figure) -> Stage:
    """The `aim` is the figure in which the play gains most."""
    variant, me, after = situation.terms.variant, Side(situation.position), Side(best.play.result)
    if not variant.in_contact(me.position):
        return Stage.RACE
    can_be_saved = board.can_run_off_gammon(after.position) or best.chances.lose_mars < LAST_HOPE
    is_at_stake = aim == Figure.BACKGAMMONS_LOST or (aim == Figure.GAMMONS_LOST and can_be_saved)
    is_lost = after.foe.last <= BAR_POINT + 1 and not me.off and (best.chances.win < LAST_HOPE or not variant.has_bar)
    if is_at_stake and is_lost:
        return Stage.SAVING
    return _with_contact(me, after, best.chances.win) if variant.has_bar else Stage.OPEN


def _with_contact(me: Side, after: Side, wins: float) -> Stage:
    foe, behind = after.foe, board.race_ratio(after.position._replace(theirs=me.foe.counts))  # Without a hit's pips.
    is_back = me.last > BACK or (me.last == BACK and not me.is_free)
    is_primed = min(foe.last, after.last) > BACK and foe.time_left > 1 and foe.block > 2
    has_stragglers = foe.time_left < LITTLE_TIME and not foe.anchors and foe.last > MIDPOINT and not is_primed
    must_hit = behind > (1 if is_back and not me.has_crashed else FAR_BEHIND) and me.last > BAR_POINT + 1
    is_built = me.block > STRONG or me.home_points > STRONG - (me.outside < HOME)
    is_anchored = foe.anchors and (foe.anchors[0] < DEEP_ANCHOR or len(foe.anchors) > 1 or is_built)
    is_last_lap = foe.last < BACK or (me.time_left < LITTLE_TIME and me.outside <= LAST_FEW)
    is_in = after.last <= BAR_POINT or (after.last < MIDPOINT and after.home_points == HOME)
    stages = {
        Stage.CLOSING: board.point_to_close(after.position) and me.outside > max(me.at_the_back, 1),
        Stage.CONTAINING: has_stragglers and must_hit,
        Stage.WAITING: behind > (TRAILING if is_back else FAR_BEHIND) and foe.last < BACK + is_back,
        Stage.RACE: not is_back and foe.last < BACK,
        Stage.BEARING: is_in or me.last <= BAR_POINT + 1 or (me.outside == 1 and me.is_free and foe.on_bar),
        Stage.COMING_HOME: is_anchored and not is_back and behind < 1,
        Stage.GETTING_AWAY: is_last_lap and me.last > BAR_POINT + 2 and behind <= TRAILING,
    }
    is_backgame = len(me.anchors) > 1 and behind > BACKGAME and wins < 0.5
    return next((stage for stage, holds in stages.items() if holds), Stage.WAITING if is_backgame else Stage.OPEN)
