"""What a tested deed is for in a position like this one, unless what the other play does instead serves as well."""

from game.ai.answers import RankedPlay
from game.coach.reasons.board import BACK, BAR_POINT, DEEP, MIDPOINT, Side, is_all_but_a_race, is_coming_home
from game.coach.reasons.claims import HITTING, LEAST_SEEN, Act, Deed, Idea, Purpose
from game.rules import BAR, HEAD, HOME, POINTS, Position, opposite
from game.rules.position import PRIME

TAKING = (Act.MAKES, Act.POINTS_ON, Act.STARTS)
KEY_POINTS = (4, 5)
# Beside a count or a plan, these would say it again.
PLAIN = (Purpose.HOME_POINT, Purpose.PRIME, Purpose.ESCAPE, Purpose.OUTER_POINT, Purpose.SLOT, Purpose.NO_RUN)

Uses = dict[Purpose, object]  # Each with whether it holds, the likeliest first.


class Purposes:
    def __init__(self, position: Position, best: RankedPlay, other: RankedPlay, idea: Idea) -> None:
        self.before, self.best, self.other = Side(position), Side(best.play.result), Side(other.play.result)
        self.idea, self.wins_gammons = idea, best.chances.mars > other.chances.mars + LEAST_SEEN
        self.holds_back = self.before.foe.last >= BACK and not is_coming_home(best.play.result)

    def to_tell(self, *, is_told: bool) -> list[Purpose]:
        """Two, or one if a count or a plan `is_told` too. Beside a hit, what a lesser deed is for would distract."""
        is_hit = self.idea.best[0].act in HITTING
        uses = [self._of(deed) for deed in self.idea.best if deed.act in HITTING or not is_hit]
        uses = [[use for use in each if is_hit or not (is_told and use in PLAIN)] for each in uses]
        return list(dict.fromkeys(each[0] for each in uses if each))[: 1 if is_told or is_hit else 2]

    def _of(self, deed: Deed) -> list[Purpose]:
        act, point = deed.act, deed.point
        kinds = (self._of_point, self._of_hit, self._of_back_checker, self._of_building, self._of_bearing_off)
        found = [purpose for kind in kinds for purpose, holds in kind(act, point).items() if holds]
        return found or ([Purpose.TEMPO] if act in HITTING and self._takes_time() else [])

    def _of_point(self, act: Act, point: int) -> Uses:
        best, foe, instead = self.best, self.before.foe, self.idea.other
        is_held, is_in_the_way = act in (Act.MAKES, Act.KEEPS), self.holds_back and point > opposite(best.foe.last)
        others = [each.point for each in instead if each.act in (Act.MAKES, Act.KEEPS)]
        lowest, highest = min(others, default=BAR), max(others, default=0)
        is_higher = is_held and not best.off and lowest < min(point, DEEP + 2)
        may_hit = not best.off and ((foe.at_the_back and self.holds_back) or best.last > MIDPOINT or best.blots)
        is_more_closed = may_hit and best.home_points > self.other.home_points
        is_lesser_taken = any(each.act in TAKING and each.point < MIDPOINT for each in instead)
        is_key = act in TAKING and point in KEY_POINTS and not any(3 < each.point <= HOME for each in instead)
        return {
            Purpose.HOME_POINT: is_more_closed and (act == Act.BOARD or (is_held and point <= HOME)),
            Purpose.HIGHER_POINT: is_higher and is_in_the_way and point < MIDPOINT,
            Purpose.HIGHER_HOME_POINT: is_higher and point <= HOME and may_hit,
            Purpose.KEY_POINT: is_key and is_lesser_taken and is_in_the_way and foe.at_the_back > 1,
            Purpose.HIGHER_ANCHOR: is_held and BACK <= point < max({*self.other.anchors} - {*best.anchors}, default=0),
            Purpose.ANCHOR: (is_held or act == Act.POINTS_ON) and highest < BACK <= point < HEAD,
            Purpose.DEEPER_ANCHOR: is_held and best.lead < 0 and BACK <= lowest < point,
            Purpose.OUTER_POINT: is_held and HOME < point < MIDPOINT < lowest and self.holds_back,
            Purpose.LANDING: is_held and highest < MIDPOINT <= point < BACK <= best.last,
            Purpose.PRIME: act == Act.PRIME,
        }

    def _of_hit(self, act: Act, point: int) -> Uses:
        best, other, foe = self.best, self.other, self.before.foe
        is_only_hit = act in HITTING and point and other.foe.counts[opposite(point)]
        is_attack, is_alone = is_only_hit and point <= BAR_POINT, sum(foe.counts[BACK:]) == 1
        is_nearly_home = other.lead > 0 and best.last < MIDPOINT - 1
        can_be_joined = not foe.anchors or any(foe.counts[opposite(point) + 1 :])
        is_second = act in HITTING and best.foe.on_bar == 2 > other.foe.on_bar
        return {
            Purpose.SECOND_CHECKER: is_second and not (is_attack and foe.anchors and can_be_joined),
            Purpose.ROLLS_PRIME: is_attack and is_alone and best.block >= PRIME,
            Purpose.TEMPO: is_attack and point <= DEEP and best.last >= BACK and self._takes_time(),
            Purpose.TIME_TO_CLEAR: is_attack and is_nearly_home and not best.counts[point] and best.last > HOME,
            Purpose.LAST_CHECKER: is_attack and is_alone and not (is_nearly_home and self.before.lead > 0),
            Purpose.ATTACK: is_attack and not is_alone and can_be_joined and (point <= HOME or not foe.anchors),
            Purpose.RUNNER: is_only_hit and HOME < point < MIDPOINT - 1,
            Purpose.SPOILS_SLOT: is_only_hit and BACK <= point <= HEAD - DEEP and foe.last > BAR_POINT,
        }

    def _takes_time(self) -> bool:
        is_exposed = self.best.block < PRIME - 1 or 1 in self.best.counts[BACK:]
        return is_exposed and self.before.foe.last >= BACK and not self.other.foe.on_bar

    def _of_back_checker(self, act: Act, _point: int) -> Uses:
        foe, others_run = self.before.foe, any(each.act == Act.RUNS for each in self.idea.other)
        is_blocked = foe.block > 1 and any(foe.counts[BAR_POINT : BACK + 1])
        return {
            Purpose.ESCAPE: act in (Act.RUNS, Act.JUMPS) and is_blocked and not foe.on_bar,
            Purpose.NO_RUN: act in (Act.STAYS, Act.WAITS) and others_run and self.other.lead < 0,
            Purpose.ADVANCE: act in (Act.ADVANCES, Act.STRANDS_NONE, Act.STEPS_UP) and is_blocked,
            Purpose.TIMING: act == Act.FREES,
            Purpose.SPLIT: act == Act.SPLITS and foe.last > HOME,
        }

    def _of_building(self, act: Act, point: int) -> Uses:
        best, other, after = self.best, self.other, self.best.position
        is_building = (self.holds_back or best.last >= BACK) and best.last > BAR_POINT + 1
        spent = (at for at in POINTS if other.counts[at] < min(best.counts[at], self.before.counts[at]))
        in_reach = range(max(DEEP, opposite(other.foe.last) if self.holds_back else 0) + 1, max(spent, default=0) + 1)
        can_build = any(max(other.counts[at], other.foe.counts[opposite(at)]) < 2 for at in in_reach)
        is_slot = act in (Act.STARTS, Act.KEEPS_SLOT) and is_building
        covered = after._replace(mine=after.mine[:point] + b"\2" + after.mine[point + 1 :])
        return {
            Purpose.NOT_BURIED: act == Act.BURIES_NONE and is_building and can_build and best.home_points < HOME,
            Purpose.WASTED: act == Act.BURIES_NONE and is_all_but_a_race(after) and after.in_contact,
            Purpose.PRIME_SLOT: is_slot and Side(covered).block > max(best.block, PRIME - 2),
            Purpose.FREE_SLOT: act == Act.STARTS and point <= opposite(best.foe.last) and best.last >= BACK,
            Purpose.SLOT: is_slot and not any(each.act == Act.STARTS for each in self.idea.other),
            Purpose.BUILDER: act == Act.BUILDER and self.holds_back,
            Purpose.NEXT_POINT: act == Act.IN_REACH,
            Purpose.SPARE: act == Act.KEEPS_SPARE,
        }

    def _of_bearing_off(self, act: Act, point: int) -> Uses:
        before, best, other, is_race = self.before, self.best, self.other, not self.best.position.in_contact
        is_straight = before.pips_to_home - best.pips_to_home > (before.position.my_pips - best.position.my_pips) / 2
        is_safe = is_race or (is_straight and best.blots <= other.blots and not self.holds_back)
        comes_in, is_rearmost = act in (Act.PIPS_TO_HOME, Act.OUTSIDE) and is_safe, max(before.counts[point + 1 :]) < 2
        return {
            Purpose.CLEARING: act in (Act.CLEARS, Act.READIES) and is_rearmost and other.counts[point] > 1,
            Purpose.BEARING_OFF: act == Act.OFF and is_race,
            Purpose.GAMMON_RACE: act == Act.OFF and self.wins_gammons,
            Purpose.CLOSE_RACE: act == Act.OFF and best.foe.off > best.off,
            Purpose.BEARING_IN: comes_in and other.pips_to_home > best.pips_to_home,
            Purpose.CROSSING: comes_in,
            Purpose.NO_GAP: act in (Act.FILLS, Act.KEEPS_FILLED) and is_race,
        }
