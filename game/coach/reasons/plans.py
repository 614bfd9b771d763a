"""The game plan that the better play follows."""

from game.ai.answers import RankedPlay
from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, LITTLE_TIME, MIDPOINT, Side
from game.coach.reasons.claims import HITTING, LEAST_SEEN, Act, Idea, Plan
from game.rules import BAR, OFF, Position, opposite, rearmost
from game.rules.position import PRIME

LAST_HOPE = 0.2  # With fewer wins, and far behind, the game is about a late shot and the gammon.
FIGHTING_BOARD = 3  # With fewer home points on both sides, neither board matters much.
BUILDING = (
    Act.STARTS, Act.KEEPS_SLOT, Act.BUILDER, Act.AIMS, Act.KEEPS_SPARE, Act.SPARES_STACK, Act.BURIES_NONE, Act.IN_REACH,
)  # fmt: skip
CLOSING = (Act.MAKES, Act.POINTS_ON, Act.KEEPS, Act.BOARD)
FREEING = (Act.RUNS, Act.JUMPS, Act.ADVANCES, Act.STEPS_UP, Act.FREES)


def plan_of(
    before: Position, best: RankedPlay, other: RankedPlay, deeds: Idea | None, saves_gammons: bool, has_shot: bool
) -> Plan | None:
    """With contact, and only where a tested deed or the figures bear it out."""
    done, instead = deeds or ((), ())
    me, rival, won = Side(best.play.result), Side(other.play.result), best.chances.win - other.chances.win
    acts, is_hopeless, is_late = {deed.act for deed in done}, best.chances.win < LAST_HOPE, me.foe.last <= MIDPOINT
    hurries, is_quiet, gains = me.pips_to_home < rival.pips_to_home, acts.isdisjoint(HITTING), won > LEAST_SEEN
    trails, is_containing = me.lead < 0 and not me.foe.on_bar and gains, board.is_containing(before)

    is_last_hope = is_hopeless and is_late and (won < 2 * LEAST_SEEN or acts.isdisjoint(CLOSING))
    is_gammon_race = (Act.PIPS_TO_HOME in acts or is_last_hope) and board.can_run_off_gammon(me.position)
    is_behind_anchor = done and all(deed.act in CLOSING and deed.point < opposite(me.foe.last) for deed in done)
    comes_home = board.is_coming_home(me.position) and me.last > BAR_POINT and rearmost(before.mine) < BACK
    frees = any(deed.act in FREEING for deed in done[:1]) and all(deed.act != Act.RUNS for deed in instead)
    is_short_of_time = rival.time_left < LITTLE_TIME and me.home_points > FIGHTING_BOARD and not is_containing
    builds = any(deed.act in (*BUILDING, *CLOSING, Act.PRIME) and deed.point < MIDPOINT for deed in done)
    needs_a_hit = is_late or (is_containing and not saves_gammons)
    is_patient = needs_a_hit and (is_hopeless or any(point > BACK for point in me.anchors))
    stays = any(deed.act == Act.KEEPS and deed.point >= BACK for deed in done) or (has_shot and me.foe.last < BACK)
    waits = stays or (is_hopeless and is_late and not hurries) or acts & {Act.STAYS, Act.WAITS, Act.KEEPS_CONTACT}
    holds = {
        Plan.CONTAIN: is_containing and me.foe.last >= BACK and rival.block < PRIME and gains and not saves_gammons,
        Plan.SAVE_GAMMON: saves_gammons and hurries and is_gammon_race,
        Plan.FREE_RUN: Act.RUNS in acts and before.theirs[BAR] and is_quiet,
        Plan.GET_HOME: me.lead > 0 and gains and is_quiet and acts & {Act.RUNS, Act.GETS_AWAY, Act.RACES},
        Plan.COME_HOME: comes_home and gains and is_quiet and not is_behind_anchor,
        Plan.RACE: board.is_all_but_a_race(me.position) and hurries and gains and is_quiet,
        Plan.KEEP_BOARD: frees and me.foe.block < PRIME and is_short_of_time and gains and Act.IN_REACH not in acts,
        Plan.GET_READY: trails and is_patient and builds and not (has_shot or Act.WAITS in acts),
        Plan.WAIT_FOR_SHOT: trails and waits and Act.RUNS not in acts and best.chances.win < 0.5 and not saves_gammons,
    }
    return next((plan for plan, does in holds.items() if does), None)


def by_the_boards(after: Position, is_bold: bool, is_safe: bool) -> Plan | None:
    """The stronger home board gains from an exchange of hits."""
    mine, theirs = board.home_points(after.mine), board.home_points(after.theirs)
    if max(mine, theirs) < FIGHTING_BOARD:
        return None
    can_fight = is_bold and not after.theirs[OFF]  # Or else one return hit loses the race.
    return Plan.FIGHT if can_fight and mine > theirs else Plan.NO_FIGHT if is_safe and theirs > mine else None
