"""Why one play is better than another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.ai.answers import RankedPlay
from game.coach.reasons import claims, later, rolls
from game.coach.reasons.board import BACK, BAR_POINT, MIDPOINT, STRONG
from game.coach.reasons.claims import HITTING, SPARING, Act, Deed, Event, Figure, Idea, PlayReason, Purpose, Sort
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.deeds import effect
from game.coach.reasons.ideas import idea
from game.coach.reasons.moment import moment
from game.coach.reasons.money import play_for_money
from game.coach.reasons.prices import worths_of
from game.coach.reasons.purposes import purposes
from game.coach.reasons.rolls import mean
from game.coach.reasons.spares import builder
from game.coach.reasons.stages import Stage
from game.rules import BAR, HOME, OFF, Situation

if TYPE_CHECKING:
    from game.ai.computer import Computer

PUNISHING = 0.08  # How much more than the average a reply must hurt, and widen the gap.
DIRECT = 8  # So many more shots are worth telling, though they are a small part of the gap.
BY_THE_WAY = (Act.BUILDER, Act.STARTS, Act.AIMS, Act.PIPS_TO_HOME)  # Beside shots: just where it was safe.
LEADING = (*HITTING, Act.MAKES)  # These are told even before the shots.
WHOLE = (Act.MAKES, Act.KEEPS, Act.BOARD, Act.PRIME, Act.KEEPS_CONTACT)  # Beside these, one spare is by the way.
AIMING = (Act.BUILDER, Act.AIMS, Act.STARTS, Act.CLEARS)
BEYOND_PIPS = (Purpose.MUST_HIT, Purpose.MORE_GAMMONS, Purpose.PRIME_EDGE)  # Beside these, a hit's pips are nothing.

Replies = claims.Rolls | claims.CostlyBlot | None
FollowUp = claims.Rolls | claims.BlotToCome | None
Reasons = Iterator[PlayReason | None]  # In the order of telling. None stands for a reason that did not hold.


def play_reasons(
    computer: "Computer", situation: Situation, ranked: tuple[RankedPlay, ...], other: RankedPlay
) -> Reasons:
    """Why the first of `ranked` beats `other`."""
    plays = Comparison(computer, situation, ranked, other)
    yield from _on_the_board(computer, plays, idea(plays)) if plays.faced else [idea(plays)]
    yield plays.trade
    yield play_for_money(computer, plays, ranked[0], other)
    if plays.faced and situation.terms.variant.in_contact(other.play.result):  # In a race it is just the largest roll.
        yield _worst_reply(computer, plays)


def _on_the_board(computer: "Computer", plays: Comparison, deeds: Idea | None) -> Reasons:
    wanted = plays.gap if deeds else plays.gap / 2  # With no deed to point to, a smaller part of it is worth telling.
    replies = _deciding_replies(plays, wanted)
    if (blot := _blot_of(replies)) and deeds:
        told = tuple(deed for deed in deeds.best if deed.act not in BY_THE_WAY and deed[:2] != (Act.SHELTERS, blot))
        deeds = deeds._replace(best=told) if told else None
    chief = deeds.best[0] if deeds else Deed(Act.BLOTS)
    leads = chief.act in LEADING and not (chief.point > BAR_POINT and chief.sort == Sort.BLOCK and not plays.shots)
    is_about_shots = not leads and 0 < _blot_of(replies) < (BAR + 1 if chief.sort == Sort.TIDYING else BACK)
    shot = later.shot_to_come(*plays.replies, wanted) if plays.is_backgammon else None
    does, replies = deeds and effect(plays, chief), replies or _consequence(plays, deeds)
    if shot and isinstance(replies, claims.Rolls) and replies.event == Event.BLOT:
        replies = None  # The shot says that better.
    risk = None if isinstance(replies, claims.CostlyBlot) else rolls.risk(*plays.replies)
    follow_up = _follow_up(computer, plays, deeds, wanted, is_told=bool(chief.act in HITTING or does or replies))
    uses = []
    if plays.is_backgammon:
        choices = _to_explain(plays, deeds, replies, bool(replies or shot), follow_up)
        uses = next(filter(None, (purposes(plays, deeds or Idea((), ()), each) for each in choices)), [])
        uses += _by_the_danger(plays, chief.act in HITTING, is_about_shots, bool(risk), follow_up)
        uses = list(dict.fromkeys(uses or ([Purpose.WAIT_FOR_SHOT] if shot and plays.stage == Stage.WAITING else [])))
    if is_about_shots:
        yield from (replies, deeds, *uses, shot)
    elif shot and plays.stage == Stage.WAITING and chief.act not in (*LEADING, Act.WAITS, Act.STAYS):
        yield from (shot, deeds, replies, *uses)
    else:
        yield from (deeds, None if {*uses} & {*BEYOND_PIPS} else does, *uses, replies, shot)
    is_told = (uses and chief.act in WHOLE) or any(deed.act in AIMING for deed in (deeds.best if deeds else ()))
    yield from (None if is_told else builder(computer, plays), follow_up, risk)
    dares = chief.act in (Act.HITS, Act.STARTS, Act.SPLITS) and plays.shots >= plays.rivals_shots + rolls.FEW
    if (risk or dares) and plays.is_backgammon and plays.stage != Stage.SAVING and not plays.best.is_blocked:
        yield moment(computer, plays.faced, is_hit=chief.act in HITTING)


def _to_explain(
    plays: Comparison, deeds: Idea | None, replies: Replies, has_count: bool, follow_up: FollowUp
) -> Iterator[list[Deed]]:
    """The deeds to give a purpose for, then those to try if they have none. The last are not named in the idea."""
    if deeds:
        yield [deed for deed in deeds.best if deed in deeds.decisive]
        yield [deed for deed in deeds.best if deed.act not in (*SPARING, Act.FREES)][:1]
    elif has_count:
        yield [Deed(Act.SHELTERS, _blot_of(replies))] if 0 < _blot_of(replies) < BAR else []
    else:
        is_building = isinstance(follow_up, claims.Rolls) and follow_up.event in (Event.HOME_POINT, *range(BAR))
        yield [Deed(Act.BUILDER)] if is_building and plays.stage == Stage.WAITING else []
        yield [Deed(Act.PIPS_TO_HOME)] if plays.hurries else []


def _by_the_danger(
    plays: Comparison, is_hit: bool, is_about_shots: bool, is_risky: bool, follow_up: FollowUp
) -> Iterator[Purpose]:
    """A blot that is put off, and the stronger home board, which gains from an exchange of hits."""
    best, foe = plays.best, plays.best.foe
    is_safer_later = isinstance(follow_up, claims.BlotToCome) or (follow_up and follow_up.event == Event.BLOT)
    if is_safer_later and plays.wins > plays.rivals_wins and best.position.in_contact and not is_hit:
        yield Purpose.PAY_NOW if is_risky else Purpose.STAY_SAFE
    if max(best.home_points, foe.home_points) >= STRONG - 1 and not best.off:
        can_be_hit = not (foe.off or best.is_blocked)  # Or else one return hit loses the game.
        if is_hit and is_risky and can_be_hit and best.home_points > foe.home_points:
            yield Purpose.FIGHT
        elif is_about_shots and plays.is_safer and foe.home_points > best.home_points:
            yield Purpose.NO_FIGHT


def _follow_up(computer: "Computer", plays: Comparison, deeds: Idea | None, gap: float, *, is_told: bool) -> FollowUp:
    """What the mover's own rolls bring. Bearing in against an enemy there are few plays, so two turns are quick."""
    found, best = rolls.deciding_rolls(*plays.next_rolls, gap, are_replies=False), plays.best
    if not found and deeds and any(deed.sort in (Sort.BUILDING, Sort.SPARE) for deed in deeds.best):
        found = rolls.covers(*plays.next_rolls)
    is_bearing_in = plays.is_backgammon and plays.before.last < MIDPOINT and best.position.in_contact
    is_in_danger = plays.aim == Figure.WINS and (best.foe.anchors or not best.foe.on_bar or best.last <= BAR_POINT)
    is_wanted = not found or (found.event != Event.BLOT and plays.shots >= plays.rivals_shots + rolls.BOLDER)
    if is_bearing_in and is_in_danger and is_wanted and not is_told:
        return later.blot_to_come(computer, *plays.next_rolls, plays.gap) or found
    return found


def _deciding_replies(plays: Comparison, gap: float) -> Replies:
    """Shots that cost neither games nor gammons are no danger, nor is a blot that a play as good leaves too."""
    replies = rolls.deciding_rolls(*plays.replies, gap, are_replies=True)
    if not replies and plays.shots + DIRECT <= plays.rivals_shots:
        lesser = rolls.deciding_rolls(*plays.replies, gap / 3, are_replies=True)
        replies = lesser if lesser and lesser.event == Event.HIT else None
    found = replies or rolls.costly_blot(*plays.replies, gap)
    if plays.gains == {Figure.GAMMONS} and _blot_of(found):
        return None
    as_good = (result for result, loss in plays.losses.items() if loss < plays.gap / 4)
    if 0 < _blot_of(found) < BAR and any(each.mine[_blot_of(found)] == 1 for each in as_good):
        return replies and replies._replace(target=0)
    return found


def _blot_of(replies: Replies) -> int:
    """Where the extra shots land: 0 if the replies are not about shots, and BAR if on no one point."""
    if isinstance(replies, claims.CostlyBlot):
        return replies.point
    return (replies.target or BAR) if replies and replies.event == Event.HIT else 0


def _consequence(plays: Comparison, deeds: Idea | None) -> claims.Rolls | None:
    """The count that goes with a tested deed: of rolls that dance with a home point, and of shots with fewer blots."""
    if not deeds or (deeds.best[0].sort == Sort.SPARE and plays.spent < HOME - 1):
        is_alike = plays.best.counts[BAR_POINT:] == plays.other.counts[BAR_POINT:]  # Then the shots are the same ones.
        return None if is_alike else rolls.counted(*plays.replies, Event.HIT, least=2)
    if any(deed.act in (Act.MAKES, Act.POINTS_ON, Act.KEEPS, Act.BOARD) and deed.point <= HOME for deed in deeds.best):
        return rolls.counted(*plays.replies, Event.DANCE)
    is_about_shots = deeds.best[0].act in (Act.BLOTS, Act.SHELTERS, Act.HITS)
    return rolls.counted(*plays.replies, Event.HIT) if is_about_shots else None


def _worst_reply(computer: "Computer", plays: Comparison) -> claims.WorstReply | None:
    (best, other), variant = plays.replies, plays.situation.terms.variant
    usual = mean((each.roll, each.equity) for each in other)
    hurting = [pair for pair in zip(best, other, strict=True) if pair[1].equity >= usual + PUNISHING]
    if not hurting:
        return None
    worst = max(hurting, key=lambda pair: pair[1].equity - pair[0].equity)
    roll = worst[0].roll
    # The search weighs only the likely replies, and the widest gap is where it is most apt to have missed one.
    to_best, to_other = (computer.rank_plays(each.situation._replace(roll=roll), 0)[0] for each in worst)
    if to_other.equity - to_best.equity < plays.gap + PUNISHING or not to_other.play.steps:
        return None
    worths = worths_of(plays.price, to_best.chances.flipped(), to_other.chances.flipped())
    ours, theirs = worst[0]._replace(result=to_best.play.result), worst[1]._replace(result=to_other.play.result)
    event = rolls.punishment(ours, theirs)
    is_as_open = plays.shots > plays.rivals_shots + 2 or not (plays.is_safer or plays.wins > plays.rivals_wins)
    if event == Event.HIT and is_as_open:  # Other rolls then hit the better play just as hard.
        return None
    landings = (variant.opposite(step.end) for step in to_other.play.steps if step.end != OFF)
    held = next((point for point in landings if ours.situation.position.theirs[point] >= variant.holding), 0)
    point = rolls.target([ours], [theirs], least=1) if event == Event.HIT else 0 if event else held
    change = max(worths, key=worths.__getitem__)
    return claims.WorstReply(roll, to_other.play, change, event, point) if event or point else None
