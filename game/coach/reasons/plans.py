"""The game plan that the better play follows, and what its deeds are good for."""

from collections.abc import Sequence

from game.ai.answers import RankedPlay
from game.coach.reasons.claims import LITTLE_TIME, Act, Deed, Idea, Plan, Purpose
from game.coach.reasons.deeds import (
    BACK,
    BAR_POINT,
    DEEP,
    HITTING,
    MIDPOINT,
    SHORTEST_PRIME,
    exposed_blots,
    home_points,
    is_containing,
    longest_block,
    pips_to_home,
    race_leader,
    time_left,
)
from game.rules import BAR, HEAD, HOME, POINTS, Position, Situation, opposite, rearmost

LEAST_SEEN = 0.007  # In any of the chances.
LAST_HOPE = 0.2  # With fewer wins, and far behind, the game is about a late shot and the gammon.
FIGHTING_BOARD = 3  # With fewer home points on both sides, neither board matters much.
BUILDING = (Act.STARTS, Act.KEEPS_SLOT, Act.BUILDER, Act.AIMS, Act.KEEPS_SPARE, Act.SPARES_STACK, Act.BURIES_NONE)
CLOSING = (Act.MAKES, Act.POINTS_ON, Act.KEEPS, Act.BOARD)
FREEING = (Act.RUNS, Act.JUMPS, Act.ADVANCES, Act.STEPS_UP)
TAKING = (Act.MAKES, Act.POINTS_ON, Act.STARTS)
KEY_POINTS = (4, 5)


def plan_of(
    situation: Situation, best: RankedPlay, other: RankedPlay, deeds: Idea | None, saves_gammons: bool
) -> Plan | None:
    """Only where a tested deed, or the figures, bear it out."""
    variant, after, done = situation.terms.variant, best.play.result, deeds.best if deeds else ()
    if situation.terms.giveaway or not (variant.has_bar and variant.in_contact(situation.position)):
        return None
    lead, won = race_leader(after), best.chances.win - other.chances.win
    acts, is_hopeless = {deed.act for deed in done}, best.chances.win < LAST_HOPE
    hurries = pips_to_home(after.mine) < pips_to_home(other.play.result.mine)
    holds_anchor = any(deed.act == Act.KEEPS and deed.point >= BACK for deed in done)
    lingers = is_hopeless and not hurries and rearmost(after.theirs) <= MIDPOINT
    waits = bool(holds_anchor or lingers or acts & {Act.STAYS, Act.KEEPS_CONTACT})
    trails = lead < 0 and not after.theirs[BAR] and won > LEAST_SEEN
    has_anchor, is_only_hope = max(after.mine[BACK + 1 : BAR]) > 1, rearmost(after.theirs) <= MIDPOINT
    builds = any(deed.act in (*BUILDING, *CLOSING, Act.PRIME) and deed.point < MIDPOINT for deed in done)
    is_gammon_race = Act.PIPS_TO_HOME in acts or (is_hopeless and is_only_hope and not acts & {*CLOSING})
    is_freeing = (
        bool(done) and done[0].act in FREEING and not (deeds and Act.RUNS in {each.act for each in deeds.other})
    )
    is_short_of_time = time_left(other.play.result.mine) < LITTLE_TIME and home_points(after.mine) > 3
    is_quiet = not acts & {*HITTING}
    can_leave = longest_block(after.flipped(), variant) < HOME
    is_loose = longest_block(other.play.result, variant) < HOME
    holds = {
        Plan.CONTAIN: is_containing(situation.position) and is_loose and won > LEAST_SEEN and not saves_gammons,
        Plan.SAVE_GAMMON: saves_gammons and hurries and is_gammon_race,
        Plan.FREE_RUN: Act.RUNS in acts and situation.position.theirs[BAR] > 0 and is_quiet,
        Plan.GET_HOME: lead > 0 and won > LEAST_SEEN and is_quiet and bool(acts & {Act.RUNS, Act.GETS_AWAY, Act.RACES}),
        Plan.KEEP_BOARD: is_freeing and can_leave and is_short_of_time and won > LEAST_SEEN,
        Plan.GET_READY: trails and (has_anchor or is_hopeless) and is_only_hope and builds,
        Plan.WAIT_FOR_SHOT: trails and waits and best.chances.win < 0.5 and not saves_gammons,
    }
    return next((plan for plan, does in holds.items() if does), None)


def by_the_boards(situation: Situation, after: Position, is_bold: bool, is_safe: bool) -> Plan | None:
    """The stronger home board gains from an exchange of hits."""
    mine, theirs = home_points(after.mine), home_points(after.theirs)
    if not situation.terms.variant.has_bar or max(mine, theirs) < FIGHTING_BOARD:
        return None
    return Plan.FIGHT if is_bold and mine > theirs else Plan.NO_FIGHT if is_safe and theirs > mine else None


def purpose_of(situation: Situation, best: RankedPlay, other: RankedPlay, deeds: Idea) -> Purpose | None:
    """Beside a hit or a point, what a lesser deed is good for would distract."""
    kinds = [kind for kind in (HITTING, CLOSING) if deeds.best[0].act in kind]
    chief = [deed for deed in deeds.best if not kinds or any(deed.act in kind for kind in kinds)]
    results = best.play.result, other.play.result
    return next((use for deed in chief for use in _purposes(situation, *results, deed, deeds.other)), None)


def _purposes(
    situation: Situation, best: Position, other: Position, deed: Deed, instead: Sequence[Deed]
) -> list[Purpose]:
    """What a deed is for in a position like this one, unless what the other play does `instead` serves as well."""
    position, variant, (act, point, *_amounts) = situation.position, situation.terms.variant, deed
    is_blocked = longest_block(position.flipped(), variant) > 1 and rearmost(position.theirs) > HOME
    has_enemy_back, is_held = rearmost(position.theirs) >= BACK, act in (Act.MAKES, Act.KEEPS)
    is_building = has_enemy_back and rearmost(best.mine) > BAR_POINT + 1
    others_points = [each.point for each in instead if each.act in (Act.MAKES, Act.KEEPS)]
    is_higher = is_held and 0 < min(others_points, default=0) < min(point, DEEP + 2)
    may_hit = rearmost(position.theirs) > BACK or rearmost(best.mine) > MIDPOINT
    is_more_closed = may_hit and home_points(best.mine) > home_points(other.mine)
    is_only_hit = act in HITTING and point > 0 and other.theirs[opposite(point)] > 0
    is_alone = sum(position.theirs[BACK:]) == 1
    moved_from = max((at for at in POINTS if other.mine[at] < min(best.mine[at], position.mine[at])), default=0)
    in_reach = range(max(DEEP, opposite(rearmost(other.theirs))) + 1, moved_from + 1)
    can_build = any(max(other.mine[at], other.theirs[opposite(at)]) < 2 for at in in_reach)
    is_straight_home = pips_to_home(position.mine) - pips_to_home(best.mine) > (position.my_pips - best.my_pips) / 2
    is_as_safe = exposed_blots(best) <= exposed_blots(other)
    is_bearing_in = not has_enemy_back and ((is_straight_home and is_as_safe) or not variant.in_contact(best))
    is_lesser_taken = any(each.act in TAKING and each.point < MIDPOINT for each in instead)
    is_lesser_taken &= not any(each.point in (*KEY_POINTS, HOME) for each in instead)
    is_in_the_way = point > opposite(rearmost(best.theirs))
    is_slot = act in (Act.STARTS, Act.KEEPS_SLOT) and is_building
    covered = best._replace(mine=best.mine[:point] + b"\2" + best.mine[point + 1 :])
    holds = {
        Purpose.HOME_POINT: is_more_closed and (act == Act.BOARD or (is_held and point <= HOME)),
        Purpose.HIGHER_POINT: is_higher and has_enemy_back and is_in_the_way and point < MIDPOINT,
        Purpose.KEY_POINT: act in TAKING and point in KEY_POINTS and is_lesser_taken and is_in_the_way,
        Purpose.ANCHOR: (is_held or act == Act.POINTS_ON) and max(others_points, default=0) < BACK <= point < HEAD,
        Purpose.HIGHER_ANCHOR: is_held and BACK <= point < max(others_points, default=0),
        Purpose.SECOND_CHECKER: act in HITTING and best.theirs[BAR] == 2 > other.theirs[BAR],
        Purpose.LAST_CHECKER if is_alone else Purpose.ATTACK: is_only_hit and point <= BAR_POINT,
        Purpose.SPOILS_SLOT: is_only_hit and BACK <= point <= HEAD - DEEP and rearmost(position.theirs) > BAR_POINT,
        Purpose.OUTER_POINT: is_held and HOME < point < MIDPOINT and has_enemy_back and not others_points,
        Purpose.LANDING: is_held and MIDPOINT <= point < BACK <= rearmost(best.mine) and not others_points,
        Purpose.ESCAPE: act in (Act.RUNS, Act.JUMPS) and is_blocked and not position.theirs[BAR],
        Purpose.ADVANCE: act in (Act.ADVANCES, Act.STRANDS_NONE, Act.STEPS_UP) and is_blocked,
        Purpose.SPLIT: act == Act.SPLITS and rearmost(position.theirs) > HOME,
        Purpose.NOT_BURIED: act == Act.BURIES_NONE and is_building and can_build and home_points(best.mine) < HOME,
        Purpose.PRIME_SLOT: is_slot
        and longest_block(covered, variant) > max(longest_block(best, variant), SHORTEST_PRIME),
        Purpose.SLOT: is_slot and not any(each.act == Act.STARTS for each in instead),
        Purpose.CLEARING: act in (Act.CLEARS, Act.READIES) and max(position.mine[point + 1 :]) < 2 <= other.mine[point],
        Purpose.BEARING_OFF: act == Act.OFF and not variant.in_contact(best),
        Purpose.BEARING_IN: act in (Act.PIPS_TO_HOME, Act.OUTSIDE) and is_bearing_in,
        Purpose.NO_GAP: act in (Act.FILLS, Act.KEEPS_FILLED) and not variant.in_contact(best),
        Purpose.PRIME: act == Act.PRIME,
        Purpose.SPARE: act == Act.KEEPS_SPARE,
    }
    return [purpose for purpose, does in holds.items() if does and variant.has_bar]
