"""What speaks for each side in a cube decision with contact."""

from game.ai.answers import CubeEquities
from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, DEEP_ANCHOR, LITTLE_TIME, MIDPOINT, STRONG, Side
from game.coach.reasons.claims import Case, Event, Fact, Trait
from game.coach.reasons.rolls import Outcome, good_shots, ways
from game.rules import BAR, HEAD, HOME, Position, opposite

DIRECT_SHOT = 11  # Rolls.
MANY_BURIED = 3  # Spare checkers on the two lowest points.
FAR_AHEAD = 20  # Per cent. With such a lead an anchor is only something to leave.
AMMUNITION = 10  # Checkers that are enough for an attack.
LEVEL = 1.06  # Times the other side's pips, with wastage.
MOST_TOLD = 3

Facts = dict[Fact, object]  # Each with whether it holds, the weightiest first.


def doublers_case(rolls: list[Outcome], cube: CubeEquities, *, is_shot_told: bool) -> Case | None:
    doubler, threats = Side(rolls[0].situation.position), good_shots(rolls)
    threat: Facts = {Fact(Trait.THREATENS, threats): threats >= DIRECT_SHOT and not is_shot_told}
    has_targets = ways(rolls, Event.HIT) >= DIRECT_SHOT and (doubler.foe.blots > 1 or not (threats or is_shot_told))
    strengths = _strengths(doubler, is_take=False)
    strengths[Fact(Trait.NEARLY_PAST, _to_pass(doubler))] = _is_nearly_past(doubler) and not cube.action.take
    return _case(True, threat | strengths, _takers_faults(doubler.foe, has_targets, cube))


def takers_case(position: Position, *, is_take: bool, is_close: bool) -> Case | None:
    """Before a pass, what the doubler lacks is told only if the game `is_close`, or it is on the bar."""
    doubler = Side(position)
    faults = _doublers_faults(doubler, is_take) if is_take or is_close or doubler.on_bar else {}
    return _case(False, _strengths(doubler.foe, is_take), faults)


def _case(is_doubler: bool, *facts: Facts) -> Case | None:
    strengths, weaknesses = (tuple(fact for fact, holds in each.items() if holds)[:MOST_TOLD] for each in facts)
    return Case(is_doubler, strengths, weaknesses) if strengths or weaknesses else None


def _strengths(me: Side, is_take: bool) -> Facts:
    """For a side that should take, even a deep anchor is one."""
    foe, has_crashed, attackers = me.foe, me.has_crashed, _attackers(me)
    lead, anchor = round(100 * (me.position.their_pips / me.position.my_pips - 1)), next(iter(me.anchors), 0)
    is_blocked = _is_stuck(me) or (has_crashed and foe.block > 2) or foe.block >= STRONG + bool(me.anchors or is_take)
    is_held_up, is_level = me.last >= BACK and is_blocked, me.lead == 0 and board.race_ratio(me.position) < LEVEL
    is_anchored, waits = anchor and (is_take or anchor < DEEP_ANCHOR), anchor and me.lead < 0 and foe.last < BACK
    is_backgame = waits and len(me.anchors) > 1 and BACK not in me.anchors
    # Against a checker on the bar, the board is told as that checker's trouble.
    has_board = (me.last >= BACK or foe.blots or me.lead < 0) and not (has_crashed or foe.on_bar)
    holds_a_hit = me.home_points >= (STRONG - 1 if waits else STRONG) and max(me.counts[5 : HOME + 1]) > 1
    is_better = me.home_points > max(foe.home_points, 1)
    has_block = not has_crashed and not (foe.on_bar and me.home_points >= me.block)
    is_blitz = attackers >= AMMUNITION and (foe.on_bar or foe.counts[BACK + 1 : BAR - 1].count(1) > 1)
    has_live_ones = sum(me.counts[1:3]) <= 2 and me.counts[3] < STRONG and me.counts[HOME] > 1
    is_of_use = lead < FAR_AHEAD and (anchor != HEAD or me.on_bar) and foe.outside > foe.at_the_back and not waits
    return {
        Fact(Trait.PRIME, max(me.block, STRONG)): has_block and me.block >= STRONG,
        Fact(Trait.ATTACKS, attackers): is_blitz and has_live_ones,
        Fact(Trait.LEADS, lead): me.lead > 0 and not is_held_up,
        Fact(Trait.BORNE_OFF, me.off, foe.off): me.off > foe.off,
        Fact(Trait.BACKGAME, len(me.anchors)): is_backgame,
        Fact(Trait.WAITS, anchor): waits and is_anchored and not is_backgame,
        Fact(Trait.GOOD_BOARD, me.home_points): has_board and holds_a_hit,
        Fact(Trait.BETTER_BOARD, me.home_points, foe.home_points): has_board and is_better and not holds_a_hit,
        Fact(Trait.ANCHOR, anchor): is_anchored and is_of_use,
        Fact(Trait.ESCAPED): HOME < me.last < BACK < foe.last and me.lead > 0 and _to_pass(me) > 2 and not has_crashed,
        Fact(Trait.IN_THE_RACE): is_take and is_level and not is_held_up,
        Fact(Trait.PRIME, STRONG - 1): has_block and foe.block < me.block == STRONG - 1 >= me.stopped,
    }


def _takers_faults(me: Side, has_targets: bool, cube: CubeEquities) -> Facts:
    foe, anchor, back = me.foe, me.anchors[0] if len(me.anchors) == 1 else 0, sum(me.counts[BACK:])
    is_shut_in = not cube.action.take and (foe.at_the_back < 2 or foe.block >= STRONG)
    is_further_back = me.at_the_back - 1 > foe.at_the_back > 0 and len(me.anchors) < 2
    is_told = back < 2 and (me.on_bar or has_targets)
    is_in_reach = _attackers(foe) or (back == 1 and max(foe.counts[opposite(me.last) + 1 :]) > 1)
    own: Facts = {
        Fact(Trait.BLOTS, me.blots): has_targets,
        Fact(Trait.NO_ANCHOR, back): is_in_reach and not (is_told or foe.has_crashed),
        Fact(Trait.DEEP_ANCHOR, anchor): anchor >= DEEP_ANCHOR and is_shut_in,
        Fact(Trait.MORE_BACK, me.at_the_back, foe.at_the_back): is_further_back,
        Fact(Trait.FAR_FROM_HOME, me.outside): cube.plays_on and me.outside > 1,
        Fact(Trait.TO_BRING_HOME, _to_pass(me)): _to_pass(me) and not me.at_the_back and me.lead > 0,
        Fact(Trait.HOME_BLOTS, me.home_blots): me.home_blots > 1 and foe.last >= BACK,
    }
    return _troubles(me) | own


def _doublers_faults(me: Side, is_take: bool) -> Facts:
    foe, attackers = me.foe, _attackers(me)
    needs_a_board = me.home_points <= foe.home_points and (attackers or foe.at_the_back or me.lead < 0)
    is_told = _is_nearly_past(me) and not is_take  # As a strength.
    is_safe = min(me.anchors, default=BAR) < DEEP_ANCHOR and foe.block < STRONG - 1
    troubles = _troubles(me)
    is_trapped = any(holds for fact, holds in troubles.items() if fact.trait == Trait.TRAPPED)
    own: Facts = {
        Fact(Trait.NO_LEAD): me.lead == 0 and not _strengths(foe, is_take)[Fact(Trait.IN_THE_RACE)],
        Fact(Trait.NO_THREAT): me.lead <= 0 and not (foe.blots or foe.on_bar),
        Fact(Trait.STILL_BACK, me.at_the_back): me.at_the_back > me.on_bar + (2 if is_safe else 0)
        and not (me.is_free or is_trapped),
        Fact(Trait.TO_BRING_HOME, _to_pass(me)): _to_pass(me) and not (me.at_the_back or is_told),
        Fact(Trait.FEW_ATTACKERS, attackers): 0 < attackers < AMMUNITION - 1,
        Fact(Trait.OPEN_BOARD, me.home_points): me.home_points <= 2 and needs_a_board,
    }
    return troubles | own


def _troubles(me: Side) -> Facts:
    """Those that either side may have."""
    foe, deep, tallest = me.foe, sum(me.counts[1:3]), max(me.counts[3:BAR_POINT])
    is_race, buried = board.is_all_but_a_race(me.position), sum(max(count - 2, 0) for count in me.counts[1:3])
    is_late = max(me.time_left, foe.time_left) < LITTLE_TIME and me.at_the_back + foe.at_the_back < 2
    has_to_build = _to_pass(me) and me.home_points < HOME and not is_race
    has_crashed = me.has_crashed or (me.off and me.at_the_back > 1 and me.home_points < STRONG)
    is_building, is_early = has_to_build and not has_crashed, me.home_points < STRONG and foe.at_the_back and not me.off
    is_dead = deep > (me.home_points > 2) if me.counts[1] else deep > 1 and foe.last < HEAD  # Or the 2 point blocks.
    in_the_way = sum(foe.counts[opposite(point)] > 1 for point in range(MIDPOINT + 1, me.last))
    is_hemmed_in = foe.stopped >= STRONG or in_the_way > STRONG or min(in_the_way, me.at_the_back) >= STRONG - 1
    is_trapped = me.at_the_back and not me.on_bar and (is_hemmed_in or _is_stuck(me))
    return {
        Fact(Trait.ON_BAR, me.on_bar, foe.home_points): me.on_bar,
        Fact(Trait.CRASHED): has_to_build and has_crashed,
        Fact(Trait.TRAPPED, me.at_the_back, in_the_way): is_trapped and foe.block < STRONG,  # Or the prime is told.
        Fact(Trait.STUCK): _is_stuck(me) and not has_crashed and not (_is_stuck(foe) and foe.time_left < me.time_left),
        Fact(Trait.BURIED, buried): is_building and buried >= MANY_BURIED,
        Fact(Trait.OUT_OF_PLAY, deep): is_building and is_early and is_dead and buried < MANY_BURIED,
        Fact(Trait.STACKED, tallest): is_building and tallest > HOME - (me.counts[HOME] < tallest),
        Fact(Trait.WASTAGE): (is_race or is_late) and board.wastage(me.counts) > board.wastage(foe.counts) + 2,
    }


def _attackers(me: Side) -> int:
    """The checkers in and near home, while there is an enemy with no anchor to attack there, and a point to make."""
    has_builders = any(me.counts[HOME + 1 : BACK]) and me.home_points < HOME
    return sum(me.counts[1 : MIDPOINT - 1]) if has_builders and me.foe.at_the_back and not me.foe.anchors else 0


def _to_pass(me: Side) -> int:
    """The checkers outside home that have an enemy still to pass."""
    return sum(me.counts[max(HOME, opposite(me.foe.last)) + 1 :])


def _is_nearly_past(me: Side) -> bool:
    return 0 < _to_pass(me) <= 2 and me.lead > 0 and me.foe.last <= BACK + 1 and me.last < BACK


def _is_stuck(me: Side) -> bool:
    """Behind a block, and with little else to move."""
    can_leap = me.at_the_back == 1 and me.foe.counts[opposite(me.last - 6)] < 2
    is_behind = me.at_the_back > 0 and max(me.foe.block, me.foe.stopped + (me.at_the_back > 1)) >= STRONG
    has_a_runner = can_leap or (me.last > BACK + 2 and any(count % 2 for count in me.counts[BACK : BACK + 3]))
    is_built = me.home_points >= STRONG or me.outside - me.at_the_back < me.home_points
    return is_behind and me.time_left < LITTLE_TIME and is_built and not (has_a_runner or me.off or me.on_bar)
