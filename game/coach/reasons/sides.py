"""What speaks for each side in a cube decision with contact."""

from game.coach.reasons.board import BACK, DEEP_ANCHOR, LITTLE_TIME, MIDPOINT, Side, is_all_but_a_race, wastage
from game.coach.reasons.claims import Case, Fact, Trait
from game.rules import BAR, HEAD, HOME, Position, opposite

DIRECT_SHOT = 11  # Rolls.
STRONG = 4  # Home points, or points in a row.
MANY_BURIED, CRASHED = 3, 9  # Spare checkers on the two lowest points, and all on the three.
FAR_AHEAD = 20  # Per cent. With such a lead an anchor is only something to leave.
AMMUNITION = 10  # Checkers that are enough for an attack.
MOST_TOLD = 3

Facts = dict[Fact, object]  # Each with whether it holds, the weightiest first.


def doublers_case(position: Position, shots: int, *, is_take: bool, is_shot_told: bool) -> Case | None:
    doubler = Side(position)
    threat: Facts = {Fact(Trait.THREATENS, shots): shots >= DIRECT_SHOT and not is_shot_told}
    return _case(True, threat | _strengths(doubler, is_take=False), _takers_faults(doubler.foe, shots, is_take))


def takers_case(position: Position, *, is_take: bool, is_close: bool) -> Case | None:
    """Before a pass, what the doubler lacks is told only if the game `is_close`."""
    doubler = Side(position)
    return _case(False, _strengths(doubler.foe, is_take), _doublers_faults(doubler) if is_take or is_close else {})


def _case(is_doubler: bool, *facts: Facts) -> Case | None:
    strengths, weaknesses = (tuple(fact for fact, holds in each.items() if holds)[:MOST_TOLD] for each in facts)
    return Case(is_doubler, strengths, weaknesses) if strengths or weaknesses else None


def _strengths(me: Side, is_take: bool) -> Facts:
    """For a side that should take, even a deep anchor is one."""
    foe, has_crashed, attackers = me.foe, _has_crashed(me), _attackers(me)
    lead, anchor = round(100 * (me.position.their_pips / me.position.my_pips - 1)), next(iter(me.anchors), 0)
    is_held_up = me.last >= BACK and (_is_stuck(me) or has_crashed or foe.block >= STRONG + bool(me.anchors))
    is_anchored, waits = anchor and (is_take or anchor < DEEP_ANCHOR), anchor and me.lead < 0 and foe.last < BACK
    is_backgame = waits and len(me.anchors) > 1 and BACK not in me.anchors
    # Against a checker on the bar, the board is told as that checker's trouble.
    has_board = (me.last >= BACK or foe.blots or me.lead < 0) and not (has_crashed or foe.on_bar)
    holds_a_hit = me.home_points >= (STRONG - 1 if waits else STRONG)
    is_better = me.home_points > max(foe.home_points, 1)
    has_block = not has_crashed and not (foe.on_bar and me.home_points >= me.block)
    is_blitz = attackers >= AMMUNITION and (foe.on_bar or foe.counts[BACK + 1 : BAR - 1].count(1) > 1)
    return {
        Fact(Trait.PRIME, max(me.block, STRONG)): has_block and me.block >= STRONG,
        Fact(Trait.BLOCKS, me.stopped): me.stopped >= STRONG > me.block and not foe.on_bar,
        Fact(Trait.ATTACKS, attackers): is_blitz and not has_crashed,
        Fact(Trait.LEADS, lead): me.lead > 0 and not is_held_up,
        Fact(Trait.BORNE_OFF, me.off, foe.off): me.off > foe.off,
        Fact(Trait.BACKGAME, len(me.anchors)): is_backgame,
        Fact(Trait.WAITS, anchor): waits and is_anchored and not is_backgame,
        Fact(Trait.GOOD_BOARD, me.home_points): has_board and holds_a_hit,
        Fact(Trait.BETTER_BOARD, me.home_points, foe.home_points): has_board and is_better and not holds_a_hit,
        Fact(Trait.ANCHOR, anchor): is_anchored and lead < FAR_AHEAD and anchor != HEAD and not waits,
        Fact(Trait.ESCAPED): HOME < me.last < BACK < foe.last and me.lead > 0 and not has_crashed,
        Fact(Trait.PRIME, STRONG - 1): has_block and foe.block < me.block == STRONG - 1 >= me.stopped,
    }


def _takers_faults(me: Side, shots: int, is_take: bool) -> Facts:
    foe, anchor, back = me.foe, me.anchors[0] if len(me.anchors) == 1 else 0, sum(me.counts[BACK:])
    is_shut_in = not is_take and (foe.at_the_back < 2 or foe.block >= STRONG)
    is_further_back = me.at_the_back - 1 > foe.at_the_back > 0 and len(me.anchors) < 2
    own: Facts = {
        Fact(Trait.BLOTS, me.blots): me.blots > 1 and shots >= DIRECT_SHOT,
        Fact(Trait.NO_ANCHOR, back): _attackers(foe) and (back > 1 or not me.on_bar),
        Fact(Trait.DEEP_ANCHOR, anchor): anchor >= DEEP_ANCHOR and is_shut_in,
        Fact(Trait.MORE_BACK, me.at_the_back, foe.at_the_back): is_further_back,
        Fact(Trait.TO_BRING_HOME, _to_pass(me)): _to_pass(me) and not me.at_the_back and me.lead > 0,
    }
    return _troubles(me) | own


def _doublers_faults(me: Side) -> Facts:
    foe, attackers = me.foe, _attackers(me)
    is_weaker = me.home_points <= foe.home_points
    is_safe = min(me.anchors, default=BAR) < DEEP_ANCHOR and foe.block < STRONG - 1
    own: Facts = {
        Fact(Trait.NO_LEAD): me.lead == 0,
        Fact(Trait.NO_THREAT): me.lead <= 0 and not (foe.blots or foe.on_bar),
        Fact(Trait.STILL_BACK, me.at_the_back): me.at_the_back > me.on_bar + (2 if is_safe else 0),
        Fact(Trait.TO_BRING_HOME, _to_pass(me)): _to_pass(me) and not me.at_the_back,
        Fact(Trait.FEW_ATTACKERS, attackers): 0 < attackers < AMMUNITION - 1,
        Fact(Trait.OPEN_BOARD, me.home_points): me.home_points <= 2 and (attackers or (me.lead < 0 and is_weaker)),
    }
    return _troubles(me) | own


def _troubles(me: Side) -> Facts:
    """Those that either side may have."""
    is_race, buried = is_all_but_a_race(me.position), sum(max(count - 2, 0) for count in me.counts[1:3])
    has_to_build = _to_pass(me) and me.home_points < HOME and not is_race
    return {
        Fact(Trait.ON_BAR, me.on_bar, me.foe.home_points): me.on_bar,
        Fact(Trait.CRASHED): has_to_build and _has_crashed(me),
        Fact(Trait.STUCK): _is_stuck(me) and not _has_crashed(me),
        Fact(Trait.BURIED, buried): has_to_build and buried >= MANY_BURIED and not _has_crashed(me),
        Fact(Trait.WASTAGE): is_race and wastage(me.counts) > wastage(me.foe.counts) + 2,
    }


def _attackers(me: Side) -> int:
    """The checkers in and near home, while there is an enemy with no anchor to attack there, and a point to make."""
    has_builders = any(me.counts[HOME + 1 : BACK]) and me.home_points < HOME
    return sum(me.counts[1 : MIDPOINT - 1]) if has_builders and me.foe.at_the_back and not me.foe.anchors else 0


def _to_pass(me: Side) -> int:
    """The checkers outside home that have an enemy still to pass."""
    return sum(me.counts[max(HOME, opposite(me.foe.last)) + 1 :])


def _has_crashed(me: Side) -> bool:
    return sum(me.counts[1:4]) >= CRASHED and me.home_points <= STRONG and not me.off


def _is_stuck(me: Side) -> bool:
    """Behind a block, and with little else to move."""
    can_leap = me.at_the_back == 1 and me.foe.counts[opposite(me.last - 6)] < 2
    is_behind = me.at_the_back > 0 and max(me.foe.block, me.foe.stopped) >= STRONG and not can_leap
    return is_behind and me.time_left < LITTLE_TIME and not (me.off or me.on_bar)
