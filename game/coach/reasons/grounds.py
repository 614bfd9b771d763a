"""Whether the board, and the replies to come, bear a purpose out."""

from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, DEEP, DEEP_ANCHOR, LITTLE_TIME, MIDPOINT, STRONG, Side
from game.coach.reasons.claims import HITTING, Act, Deed, Event, Figure, Idea, Sort
from game.coach.reasons.claims import Purpose as For
from game.coach.reasons.comparison import NEARLY_WON, Comparison
from game.coach.reasons.deeds import builders
from game.coach.reasons.rolls import FEW, ways
from game.coach.reasons.stages import LAST_FEW, LAST_HOPE, Stage
from game.rules import BAR, HEAD, HOME, POINTS, STANDARD, opposite
from game.rules.position import PRIME

CLOSE_RACE = 0.12  # Of the pips left.
WON_RACE = 0.7  # Times the opponent's pips.
HOLDING, TAKING = (Act.MAKES, Act.KEEPS), (Act.MAKES, Act.POINTS_ON, Act.STARTS)
WANTED = (5, 4, 20, 21, BAR_POINT)  # By both sides, the most first.

Tests = dict[For, object]  # Each with whether it holds.


class Grounds:
    def __init__(self, plays: Comparison, idea: Idea) -> None:
        self.plays, self.idea, self.instead = plays, idea, idea.other
        self.sides = plays.before, plays.best, plays.other
        self.others_run = any(each.act == Act.RUNS for each in self.instead)
        self.holds_back = plays.before.foe.last >= BACK and not board.is_coming_home(plays.best.position)

    def of(self, deed: Deed) -> Tests:
        kinds = (self._of_point, self._of_hit, self._of_going, self._of_staying, self._of_building, self._of_ending)
        return {purpose: holds for kind in kinds for purpose, holds in kind(deed.act, deed.point).items()}

    def against_the_hit(self) -> list[For]:
        """Why a hit that only the other play makes is worth little."""
        before, best, other = self.sides
        hit = [at for at in POINTS if other.foe.counts[opposite(at)] < best.foe.counts[opposite(at)]]
        if len(hit) != 1 or any(deed.act in HITTING and deed not in self.idea.decisive for deed in self.instead):
            return []
        is_loose = hit[0] <= DEEP + 1 and other.counts[hit[0]] == 1 and before.last >= MIDPOINT and best.block <= STRONG
        is_dead = hit[0] > HEAD - DEEP and before.foe.last >= MIDPOINT
        return [For.DEEP_HIT] if is_loose else [For.REVIVES] if is_dead else []

    def _of_point(self, act: Act, point: int) -> Tests:
        (before, best, other), instead = self.sides, self.instead
        foe, is_held, is_in_the_way = before.foe, act in HOLDING, point > opposite(best.foe.last)
        others = [each.point for each in instead if each.act in (*HOLDING, Act.POINTS_ON)]
        lowest, highest, closes = min(others, default=BAR), max(others, default=0), best.home_points > other.home_points
        is_tidy = best.home_blots <= other.home_blots or self.plays.wins_more
        is_swap = act == Act.KEEPS and lowest < point <= HOME
        is_higher = is_held and (is_swap or lowest < min(point, DEEP + 2)) and is_tidy
        is_key = act in TAKING and point in (4, 5) and not any(3 < each.point <= HOME for each in instead)
        is_key &= act != Act.STARTS or any(each.act in TAKING and each.point < MIDPOINT for each in instead)
        has_high_anchor = any(anchor < DEEP_ANCHOR for anchor in foe.anchors)
        is_block = (is_held or act == Act.POINTS_ON) and is_in_the_way and self.holds_back
        may_get_a_shot = best.position.in_contact and best.last > HOME and not best.foe.on_bar
        may_get_a_shot &= best.last >= BACK or (best.foe.last < DEEP_ANCHOR and self.plays.wins < NEARLY_WON)
        is_on_the_way = point > opposite(min(foe.anchors, default=best.foe.last)) or (not point and act != Act.BOARD)
        is_ahead = best.position.my_pips < best.position.their_pips
        is_in_a_row = not closes and 0 not in bytes(count > 1 for count in best.counts[1:BAR_POINT]).strip(b"\0")
        given_up = [each.point for each in instead if each.act == Act.KEEPS and point < each.point <= HOME]
        return {
            For.FROM_THE_REAR: is_in_a_row and any(max(best.counts[at:BAR_POINT]) < 2 for at in given_up),
            For.HOME_POINT: closes,
            For.HOLDS_HIT: closes and best.home_points > 2 and may_get_a_shot,
            For.KEEPS_OUT: closes and best.foe.on_bar,
            For.SOLID: best.block > other.block and not board.has_closed_out(best.position),
            For.HIGHER: is_higher and (not closes if point <= HOME else is_block and point < MIDPOINT),
            For.KEY_POINT: is_key and is_in_the_way and foe.at_the_back > 1 and not has_high_anchor,
            For.PRIME: (act == Act.PRIME or best.block > max(other.block, STRONG)) and self.holds_back,
            For.OUTER_POINT: is_block and HOME < point < MIDPOINT - 1 < lowest,
            For.NEARER_POINT: is_held and is_in_the_way and point < lowest < MIDPOINT and foe.last >= BACK,
            For.LANDING: is_held and highest < MIDPOINT <= point < BACK <= best.last and foe.block < STRONG,
            For.COME_HOME: self.plays.wins_more and is_on_the_way and best.last <= other.last and is_ahead,
            For.HIGHER_ANCHOR: point in best.anchors and point < max({*other.anchors} - {*best.anchors}, default=0),
            For.DEEPER_ANCHOR: BACK <= lowest < point,
            For.ANCHOR: highest < BACK <= point < HEAD and best.counts[point] > 1 and {*other.anchors} <= {HEAD},
            For.SECOND_ANCHOR: len(best.anchors) > len(other.anchors) > 0 > best.lead,
        }

    def _of_hit(self, act: Act, point: int) -> Tests:
        (before, best, other), plays, replies = self.sides, self.plays, self.plays.replies[1]
        foe, is_only_hit, hitters = before.foe, point and other.foe.counts[opposite(point)], best.counts[point]
        is_nearly_home, is_extra = other.lead > 0 and best.last < MIDPOINT - 1, best.foe.on_bar > other.foe.on_bar
        is_exposed = (best.block < PRIME - 1 or 1 in best.counts[BACK:]) and best.last > BAR_POINT + 2
        has_plans = foe.last >= BACK and not (foe.off or foe.has_crashed or other.foe.on_bar)
        takes_time = is_exposed and has_plans and act != Act.POINTS_ON
        is_for_tempo = takes_time and (point <= DEEP or (foe.anchors and not hitters)) and best.last >= BACK
        is_attack, is_alone = is_only_hit and point <= BAR_POINT and not is_for_tempo, sum(foe.counts[BACK:]) == 1
        # What that checker would do if it were left alone.
        left = [each.result.mine[opposite(point)] for each in replies for _way in range(each.roll.ways)]
        anchors, runs = len(left) - left.count(0) - left.count(1), min(ways(replies, Event.ESCAPE), left.count(0))
        is_for_gammon = (plays.aim == Figure.GAMMONS and before.lead > 0 < len(foe.anchors)) or plays.hunts_gammon
        is_for_gammon |= other.foe.on_bar > 1 and Figure.GAMMONS in plays.gains
        is_for_gammon &= plays.wins > 0.5
        is_for_anchor = is_attack and (foe.anchors or (foe.on_bar and point <= HOME and anchors >= FEW))
        rivals = [each.point for each in self.instead if each.act in HITTING]
        is_wanted = next((at for at in WANTED if at in (point, *rivals)), 0) == point
        is_welcome_to_go = before.off or (is_nearly_home and before.lead > 0)
        is_edge = BACK <= point <= best.last and _block_with(other.foe, opposite(point)) > max(other.foe.block, STRONG)
        return {
            For.MUST_HIT: is_extra and other.foe.last < BACK and other.lead < 0 and plays.rivals_wins < LAST_HOPE,
            For.MORE_GAMMONS: is_extra and is_for_gammon and best.foe.on_bar + best.foe.at_the_back > 2,
            For.SECOND_CHECKER: best.foe.on_bar > 1 >= other.foe.on_bar and not is_for_anchor,
            For.POINTED: hitters > other.counts[point] == 1 and point < BACK and plays.is_safer and not is_only_hit,
            For.PRIME_EDGE: is_only_hit and is_edge,
            For.ROLLS_PRIME: is_only_hit and point <= BAR_POINT and is_alone and best.block >= PRIME,
            For.TIME_TO_CLEAR: is_attack and is_nearly_home and not hitters and best.last > HOME,
            For.LAST_CHECKER: is_attack and is_extra and is_alone and runs >= FEW and not is_welcome_to_go,
            For.WANTED_POINT: is_only_hit and is_wanted and hitters and not (is_extra or foe.has_crashed),
            For.ATTACK: is_attack and anchors >= FEW and (point <= HOME or anchors >= runs),
            For.RUNNER: is_only_hit and HOME < point < MIDPOINT - 1,
            For.SPOILS_SLOT: is_only_hit and BACK <= point <= HEAD - DEEP and foe.last > BAR_POINT and hitters < 2,
            For.TEMPO: takes_time,
        }

    def _of_going(self, act: Act, point: int) -> Tests:
        (before, best, other), plays, foe = self.sides, self.plays, self.plays.before.foe
        runs, advances = act in (Act.RUNS, Act.JUMPS), act in (Act.ADVANCES, Act.STRANDS_NONE, Act.STEPS_UP)
        is_moving = runs or advances or act == Act.FREES or plays.hurries
        frees = is_moving and plays.frees and plays.wins_more and not self.others_run
        can_block = max(foe.block, foe.home_points) > 1 and any(foe.counts[BAR_POINT : BACK + 1]) > foe.has_crashed
        is_spare = sum(before.counts[BACK:]) > 2 and before.anchors and {*before.anchors} <= {*best.anchors}
        is_short_of_time = before.time_left < before.position.my_pips - best.position.my_pips + HOME
        buries = sum(best.counts[1 : DEEP + 1]) < sum(other.counts[1 : DEEP + 1]) and plays.spent > DEEP + 1
        spoils = buries or best.home_points > other.home_points
        has_a_board = best.home_points >= STRONG - 1 and foe.block < PRIME
        leaves = act in (Act.RUNS, Act.GETS_AWAY, Act.RACES) or (act == Act.MAKES and point == best.last < other.last)
        is_open = plays.rivals_wins < NEARLY_WON and before.time_left < 3 * LITTLE_TIME
        return {
            For.FREES_SPARE: frees and is_spare,
            For.FREE_RUN: act == Act.RUNS and foe.on_bar and is_open,
            For.TIMING: act == Act.FREES,
            For.KEEP_BOARD: frees and plays.hurries and is_short_of_time and spoils and has_a_board,
            For.GET_HOME: leaves and best.lead > 0 and plays.wins_more and other.last > MIDPOINT,
            For.BREAKS_CONTACT: act == Act.RACES and plays.wins > NEARLY_WON,
            For.ESCAPE: runs and can_block and not foe.on_bar,
            For.ADVANCE: advances and can_block and not (self.others_run or (foe.on_bar and best.home_points == HOME)),
        }

    def _of_staying(self, act: Act, point: int) -> Tests:
        (before, best, other), plays = self.sides, self.plays
        stays = act in (Act.STAYS, Act.WAITS)
        is_furthest = best.last > max(HEAD - DEEP, other.last) and best.at_the_back == 1
        is_in_its_path = act not in (Act.PRIME, Act.SPLITS) and not 0 < point < max(MIDPOINT, opposite(best.foe.last))
        is_looser = other.blots > max(best.blots, 1) and not best.foe.on_bar
        is_as_far_back = board.pips_to_get_out(best.counts) >= board.pips_to_get_out(other.counts)
        is_primed = max(best.block, other.block) > STRONG
        steps_up = act == Act.SHELTERS and BACK <= point < HEAD - 1 and not (before.foe.on_bar or before.counts[point])
        return {
            For.PICK_UP: stays and plays.hunts_gammon and 1 in best.foe.counts[opposite(best.last) : MIDPOINT],
            For.SPLIT: act == Act.SPLITS and before.foe.last > HOME and max(before.anchors, default=BAR) >= DEEP_ANCHOR,
            For.NO_RUN: stays and self.others_run and other.lead < 0,
            For.POOR_TARGET: stays and is_furthest and plays.shots < plays.rivals_shots + FEW and not self.others_run,
            For.WAIT_FOR_SHOT: plays.wins_more and before.foe.last <= BACK and board.race_ratio(best.position) > 1,
            For.CONTAIN: plays.wins_more and is_in_its_path and is_as_far_back and not is_primed,
            For.UNDER_FIRE: steps_up and plays.aim != Figure.GAMMONS,
            For.HOME_BLOT: act == Act.KEEPS_TIDY,
            For.LOOSE_BLOTS: is_looser and Figure.GAMMONS_LOST in plays.gains,
        }

    def _of_building(self, act: Act, point: int) -> Tests:
        (_before, best, other), plays, sort = self.sides, self.plays, Deed(act, point).sort
        is_building = (self.holds_back or best.last >= BACK) and best.last > BAR_POINT + 1 and best.home_points < HOME
        in_reach = range(DEEP + 1, plays.spent + 1)
        can_build = any(max(other.counts[at], other.foe.counts[opposite(at)]) < 2 for at in in_reach)
        is_slot = act in (Act.STARTS, Act.KEEPS_SLOT) and is_building and best.block < PRIME
        is_attack = 1 in best.foe.counts[BACK:BAR] or (best.foe.on_bar and best.home_blots)
        to_close = board.point_to_close(best.position)
        runs = sort == Sort.GOING or best.last < min(other.last, BACK)
        gets_ready = point <= BAR_POINT + 2 and not (runs or best.foe.on_bar or act == Act.AIMS)
        gets_ready &= not (best.has_crashed and sort == Sort.SPARE) and not (plays.is_safer and sort == Sort.BLOCK)
        is_better_board = best.home_points >= other.home_points + (sort == Sort.HOME_POINT and point <= DEEP)
        is_spare = sort == Sort.SPARE and act != Act.IN_REACH
        return {
            For.ROLLS_ON: act == Act.STARTS and best.block >= PRIME and min(best.counts[point + 1 :][:PRIME]) > 1,
            For.PRIME_SLOT: is_slot and _block_with(best, point) > max(best.block, PRIME - 2),
            For.FREE_SLOT: act == Act.STARTS and point <= opposite(best.foe.last) and best.last >= BACK,
            For.SLOT: is_slot and not any(each.act == Act.STARTS for each in self.instead),
            For.BUILDER: act == Act.BUILDER and self.holds_back,
            For.AMMUNITION: (sort == Sort.SPARE or act == Act.AIMS) and is_attack and is_building and plays.wins > 0.3,
            For.CLOSE_OUT: to_close and builders(best.position, to_close) > builders(other.position, to_close),
            For.NEXT_POINT: act == Act.IN_REACH and best.home_points < STRONG + (point <= HOME),
            For.BURIED: act == Act.BURIES_NONE and plays.spent > DEEP + 1,
            For.PILE: act == Act.SPARES_STACK and is_building,
            For.SPARE: act == Act.KEEPS_SPARE and is_building and can_build,
            For.SPARE_MOVES: is_spare and best.foe.last >= BACK and not plays.is_safer,
            For.GET_READY: gets_ready and plays.wins > plays.rivals_wins and is_better_board,
        }

    def _of_ending(self, act: Act, point: int) -> Tests:
        (before, best, other), plays, is_race = self.sides, self.plays, not self.plays.best.position.in_contact
        comes_in, is_rearmost = act in (Act.PIPS_TO_HOME, Act.OUTSIDE) and is_race, max(before.counts[point + 1 :]) < 2
        is_last_lap = plays.hurries and plays.wins_more and other.outside <= LAST_FEW
        is_late = plays.stage == Stage.WAITING and best.foe.last < MIDPOINT - 1
        is_only_aim = plays.wins < LAST_HOPE and (is_late or not plays.wins_more)
        is_in_time = plays.stage == Stage.SAVING or (
            is_only_aim and (best.foe.last > BAR_POINT + 1 or best.has_crashed)
        )
        is_race_open = board.race_ratio(best.position) > WON_RACE and plays.shots <= plays.rivals_shots
        is_closed = best.home_points == HOME
        is_alone = best.counts[best.last] == 1 and MIDPOINT <= best.last < other.last
        goes_first = best.counts[before.last] < other.counts[before.last] == before.counts[before.last]
        pays = 1 in best.counts[BAR_POINT + 2 : BACK] and plays.shots - 1 > plays.rivals_shots < FEW
        return {
            For.SAVE_GAMMON: plays.aim == Figure.GAMMONS_LOST and plays.hurries and is_in_time,
            For.SAVE_BACKGAMMON: plays.aim == Figure.BACKGAMMONS_LOST and plays.frees,
            For.HURRY_GAMMON: plays.hunts_gammon and plays.hurries and best.outside <= LAST_FEW and not is_closed,
            For.CLOSE_RACE: is_last_lap and abs(board.race_ratio(best.position) - 1) < CLOSE_RACE,
            For.LAST_LAP: is_last_lap and is_alone and best.lead > 0 and best.blots,
            For.PAY_NOW: goes_first and pays and before.last <= BACK + 3 and plays.wins_more,
            For.RACE: plays.hurries and plays.wins_more,
            For.WASTED: act == Act.BURIES_NONE,
            For.BEARING_IN: comes_in and plays.hurries,
            For.CROSSING: comes_in and best.outside < other.outside,
            For.CLEARING: act in (Act.CLEARS, Act.READIES) and is_rearmost and other.counts[point] > 1,
            For.EVEN: act == Act.KEEPS_EVEN,
            For.BEARING_OFF: act == Act.OFF and (is_race or (is_race_open and best.foe.off <= best.off)),
            For.GAMMON_RACE: act == Act.OFF and plays.aim == Figure.GAMMONS,
            For.OFF_RACE: act == Act.OFF and best.foe.off > best.off,
            For.FREE_OFF: act == Act.OFF and plays.shots <= plays.rivals_shots and plays.wins_more,
            For.NO_GAP: act in (Act.FILLS, Act.KEEPS_FILLED),
        }


def _block_with(side: Side, point: int) -> int:
    with_point = side.counts[:point] + b"\2" + side.counts[point + 1 :]
    return board.longest_block(side.position._replace(mine=with_point), STANDARD)
