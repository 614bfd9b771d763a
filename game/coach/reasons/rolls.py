"""The 21 rolls, each played as the computer would: what they do, and which of them decide the matter."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from game.ai.answers import Chances
from game.ai.boards import position_of
from game.ai.evaluator import COACHS_BREADTH, FULL_BREADTH
from game.ai.stakes import stakes_of
from game.coach.reasons.board import (
    BACK,
    BAR_POINT,
    MIDPOINT,
    SHORTEST_PRIME,
    caught,
    exposed_blots,
    has_closed_out,
    home_points,
    longest_block,
)
from game.coach.reasons.claims import CostlyBlot, Event, Risk, Rolls, Threat
from game.rules import BAR, HOME, OFF, POINTS, ROLLS, STANDARD, Position, Roll, Situation, opposite, rearmost

if TYPE_CHECKING:
    from game.ai.computer import Computer

MISHAPS = (Event.DANCE, Event.BLOCKED, Event.BLOT, Event.CRUNCH, Event.MISS)
HITS = (Event.DOUBLE_HIT, Event.POINT_ON, Event.HIT)
QUIET = (Event.ANCHOR, Event.ESCAPE, Event.HOME_POINT)
LEAST_SHARE = 0.3  # Of the gap between two plays, for some rolls to be called its reason.
BOLDER = 4  # So many more shots make a play the bold one.
FEW = 4  # Fewer rolls are no threat to speak of, and the search may have overlooked as many.
MANY_GAMMONS = 0.1
LOST_RACE = 1.35  # Times the leader's pips.
LEAST_SWING = 0.03  # In winning chances, for a threat to be one.
LEAST_RISK = 0.07  # The same for a risk. Less is lost to hits that hardly hurt, such as one on the 1 point.


class Outcome(NamedTuple):
    """A roll with its best play, from the side that rolled."""

    situation: Situation
    roll: Roll
    result: Position
    equity: float
    chances: Chances

    @property
    def events(self) -> set[Event | int]:
        """With the points that it makes."""
        return _events(self.situation.position, self.roll, self.result)

    @property
    def hit_points(self) -> list[int]:
        """In the numbering of the side that is hit."""
        before, after = self.situation.position, self.result
        pinned = after.their_pinned - before.their_pinned
        return [point for point in POINTS if after.theirs[point] < before.theirs[point] or point in pinned]


def outcomes(computer: "Computer", situation: Situation, *, is_wide: bool = False) -> list[Outcome]:
    """One for each of ROLLS, in a game that is not over. The search weighs only the likely plays."""
    stakes, node = stakes_of(situation), computer.one_roll_ahead(situation, COACHS_BREADTH if is_wide else FULL_BREADTH)
    assert node
    return [
        Outcome(situation, roll, position_of(reply.board), stakes.equity(reply.worth(stakes)), reply.chances)
        for roll, reply in zip(ROLLS, node.replies, strict=True)
    ]


def mean(figures: Iterable[tuple[Roll, float]]) -> float:
    """Each figure is weighed by the chance of its roll."""
    return fmean(figure for roll, figure in figures for _way in range(roll.ways))


def deciding_rolls(best: list[Outcome], other: list[Outcome], gap: float, *, are_replies: bool) -> Rolls | None:
    """An event is tested by leaving out the rolls that bring it after one play only: the gap must then shrink."""
    sign = -1 if are_replies else 1
    misleading = _not_to_count(best) | _not_to_count(other) | {Event.LONGER_BLOCK, Event.SAFETY}
    boards = best[0].situation.position, other[0].situation.position
    if not are_replies:
        misleading |= {*HITS, *_unlike(boards[0].mine, boards[1].mine)}  # A target moves first.
    elif boards[0].mine != boards[1].mine or ways(best, Event.HIT) >= ways(other, Event.HIT) + BOLDER:
        misleading |= {*QUIET, Event.BLOCKED}  # These differ only as there is a checker to enter, or to hit.
    elif boards[0].mine[BAR] or boards[0].theirs[OFF]:
        misleading |= {*QUIET, Event.BLOCKED, Event.CRUNCH}
    is_for_gammon = mean((each.roll, each.chances.mars) for each in best) >= MANY_GAMMONS
    if boards[0].in_contact and not (are_replies or is_for_gammon):
        misleading.add(Event.BEAR_OFF)  # Haste is then worth nothing beside safety.
    points = () if are_replies or Event.HOME_POINT in misleading else _open_points(*boards)
    is_bearing_off = are_replies and (rearmost(boards[0].theirs) <= HOME or boards[0].theirs[OFF] > 0)
    shrinks: dict[Rolls, float] = {}
    for event in (*points, *Event):
        found = Rolls(event, are_replies, ways(best, event), ways(other, event))
        if _gain(found) >= _least_gain(found, is_bearing_off) and event not in misleading:
            shrinks[found] = sign * gap_from(best, other, partial(_differ_in, event))
    tested = [found for found, shrink in shrinks.items() if shrink >= LEAST_SHARE * gap]
    # Of events that explain about as much, the plainer comes first.
    chief = next((found for found in tested if shrinks[found] >= 0.7 * max(shrinks.values())), None)
    if chief and chief.event == Event.HIT:
        return chief._replace(target=target(best, other, least=(chief.other - chief.best) // 2 + 1))
    return chief


def gap_from(best: list[Outcome], other: list[Outcome], differ: Callable[[Outcome, Outcome], bool]) -> float:
    """How much of the roller's gain from `other` to `best` goes, once the rolls that `differ` are left out."""
    pairs = list(zip(best, other, strict=True))
    leads = [(ours.roll, ours.equity - theirs.equity) for ours, theirs in pairs]
    rest = [lead for lead, pair in zip(leads, pairs, strict=True) if not differ(*pair)]
    return mean(leads) - (mean(rest) if rest else 0)


def _differ_in(event: Event | int, first: Outcome, second: Outcome) -> bool:
    return (event in first.events) != (event in second.events)


def costly_blot(best: list[Outcome], other: list[Outcome], gap: float) -> CostlyBlot | None:
    """From the replies, and tested as their events are."""
    point, spared = target(best, other, least=FEW), _spared(best)
    if not point or -gap_from(best, other, lambda _ours, it: not spared.isdisjoint(it.hit_points)) < LEAST_SHARE * gap:
        return None
    hitting = [each for each in best if each.hit_points]
    position, places = best[0].situation.position, sorted(min(each.hit_points) for each in hitting)
    is_further_back = bool(places) and places[len(places) // 4] > point + FEW
    is_further_back &= position.their_pips < LOST_RACE * position.my_pips
    on_target = [each for each in other if point in each.hit_points]
    wins, best_wins = 1 - _wins(on_target), 1 - _wins(hitting) if hitting else 1
    hurts = min(best_wins, 1 - _wins(other)) - wins >= LEAST_SWING + (0 if is_further_back else LEAST_SWING)
    shots, best_shots = ways(on_target, Event.HIT), ways(best, Event.HIT)
    has_twin = any(position.theirs[at] == 1 and at in _spared(other) for at in (point - 1, point + 1))
    if (has_twin and is_further_back) or not hurts or best_shots > 3 * shots:
        return None
    is_extra = ways(other, Event.HIT) > best_shots > shots and not is_further_back  # Both plays leave those others.
    return CostlyBlot(point, shots, wins, 0 if is_extra else best_shots, best_wins, is_further_back)


def covers(best: list[Outcome], other: list[Outcome]) -> Rolls | None:
    """What a builder is for: the point whose chance of being made next turn it raises most."""
    points = _open_points(best[0].situation.position, other[0].situation.position)
    found = [Rolls(point, False, ways(best, point), ways(other, point)) for point in points]
    gaining = (each for each in found if each.best >= max(each.other, FEW) + FEW)
    return max(gaining, key=lambda each: each.best - each.other, default=None)


def builds_more(best: list[Outcome], other: list[Outcome]) -> bool:
    """Whether more of the mover's next rolls would make a good point."""
    good = {*range(3, BAR_POINT + 3)}
    ours, theirs = (sum(each.roll.ways for each in rolls if each.events & good) for rolls in (best, other))
    return ours >= theirs + FEW


def counted(best: list[Outcome], other: list[Outcome], event: Event, least: int = FEW) -> Rolls | None:
    """Of the replies, if they are in the better play's favour."""
    found = Rolls(event, True, ways(best, event), ways(other, event))
    return found if _gain(found) >= (least if event == Event.HIT else max(least, _least_gain(found))) else None


def _gain(found: Rolls) -> int:
    """How many more rolls suit the mover after the better play."""
    return found.best - found.other if (found.event in MISHAPS) == found.are_replies else found.other - found.best


def _least_gain(found: Rolls, is_bearing_off: bool = False) -> int:
    """Of rolls, for the difference to be worth telling."""
    if found.event == Event.FINISH:
        return 1
    if 0 in (found.best, found.other) and found.event in (Event.HIT, Event.BLOT):
        return 2
    if found.event == Event.DANCE and not found.other:  # After a hit, a few always do.
        return 2 * FEW
    if found.event == Event.HIT:
        return 2 if is_bearing_off else FEW - 1  # In bearing off, each shot may cost the game.
    return FEW


def target(best: list[Outcome], other: list[Outcome], *, least: int) -> int:
    """Of the blots that only the other play leaves, the one that most rolls hit, if at `least` so many do; or 0."""
    spared = _spared(best)
    shots = Counter(point for each in other for point in each.hit_points * each.roll.ways if point in spared)
    back_shots = sum(each.roll.ways for each in best if max(each.hit_points, default=0) >= BACK)
    # A back checker that has only moved is hit in either place.
    return next((at for at, count in shots.most_common() if count - (back_shots if at >= BACK else 0) >= least), 0)


def is_target(point: int, best: list[Outcome], other: list[Outcome]) -> bool:
    """Whether many replies hit a blot that only the other play leaves, and the better play is not hit more."""
    shots = sum(each.roll.ways for each in other if point in each.hit_points)
    spared, furthest = _spared(other), BAR if point >= BACK else point + FEW
    # The better play's own blots count against it, unless a hit there costs far fewer pips.
    shots -= sum(each.roll.ways for each in best if any(at <= furthest and at in spared for at in each.hit_points))
    return shots >= 2 * FEW - 1 and ways(best, Event.HIT) <= ways(other, Event.HIT)


def _spared(replies: list[Outcome]) -> set[int]:
    """The points on which the play that they answer has left no blot."""
    return {point for point in POINTS if replies[0].situation.position.theirs[point] != 1}


def _open_points(*boards: Position) -> list[int]:
    """Those that neither play has made, and that would block. If each starts a point of its own, no count is fair."""
    first = max(opposite(rearmost(each.theirs)) for each in boards) + 1
    points = [point for point in range(max(first, 3), BAR_POINT + 3) if all(each.mine[point] < 2 for each in boards)]
    return [] if {boards[0].mine[point] - boards[1].mine[point] for point in points} >= {-1, 1} else points


def risk(best: list[Outcome], other: list[Outcome]) -> Risk | None:
    """From the replies to each play."""
    shots, others = ways(best, Event.HIT), ways(other, Event.HIT)
    if not others + BOLDER <= shots < 36:
        return None
    hit, missed = _wins_with_and_without(best, Event.HIT)
    return Risk(shots, others, 1 - hit, 1 - missed) if hit - missed >= LEAST_RISK else None


def threat(rolls: list[Outcome], *, is_strong: bool) -> Threat | None:
    """The event that best tells the good rolls from the bad. A mishap is no reason for a double or a pass."""
    spreads: dict[Threat, float] = {}
    misleading = _not_to_count(rolls) | ({Event.BEAR_OFF} if rolls[0].situation.position.in_contact else set())
    for event in (event for event in Event if not (is_strong and event in MISHAPS)):
        count = ways(rolls, event)
        if (FEW if event in (*HITS, Event.FINISH) else 2 * FEW) <= count <= 36 - FEW and event not in misleading:
            then, otherwise = _wins_with_and_without(rolls, event)
            swing = otherwise - then if event in MISHAPS else then - otherwise
            spread = swing * sqrt(count * (36 - count)) / 36  # The standard deviation that the event accounts for.
            if spread >= (LEAST_SWING * 2 / 3 if is_strong else LEAST_SWING):
                spreads[Threat(event, count, then, otherwise)] = spread
    return max(spreads, key=spreads.__getitem__, default=None)


def good_shots(rolls: list[Outcome]) -> int:
    """The rolls that hit, or 0 if those are no better than the rest."""
    count = ways(rolls, Event.HIT)
    hit, missed = _wins_with_and_without(rolls, Event.HIT) if 0 < count <= 36 - FEW else (1, 0)
    return count if hit - missed >= LEAST_SWING else 0


def punishment(best: Outcome, other: Outcome) -> Event | None:
    """The most that one roll does after the other play, and not after the better one. Or that it would dance there."""
    only = other.events - best.events - _beside_the_point(other.situation)
    only = (only - {Event.DANCE}) | ({Event.DANCE} & (best.events - other.events))
    return next((event for event in (*HITS, Event.DANCE, Event.ANCHOR) if event in only), None)


def _unlike(best: bytes, other: bytes) -> set[Event]:
    """What a play has done already cannot be still to come. And checkers that stand alike can run alike."""
    fewer_left = {
        Event.HOME_POINT: home_points(best) < home_points(other) or best[1] == 1 != other[1],
        Event.CRUNCH: home_points(best) < home_points(other),
        Event.BEAR_OFF: best[OFF] < other[OFF],
        Event.ANCHOR: max(best[BACK:BAR]) < 2 <= max(other[BACK:BAR]),
        Event.ESCAPE: sum(best[BACK:]) != sum(other[BACK:]) or best[BACK:] == other[BACK:],
    }
    return {event for event, is_unlike in fewer_left.items() if is_unlike}


def ways(rolls: list[Outcome], event: Event | int) -> int:
    return sum(each.roll.ways for each in rolls if event in each.events)


def _wins_with_and_without(rolls: list[Outcome], event: Event) -> tuple[float, float]:
    with_it = [each for each in rolls if event in each.events]
    return _wins(with_it), _wins([each for each in rolls if event not in each.events])


def _wins(rolls: list[Outcome]) -> float:
    return mean((each.roll, each.chances.win) for each in rolls)


def _not_to_count(rolls: list[Outcome]) -> set[Event]:
    """With the quiet events that mostly come with a hit, which is then what matters."""
    hitting = [each for each in rolls if Event.HIT in each.events]
    by_hitting = {event for event in QUIET if 2 * ways(hitting, event) > ways(rolls, event)}
    return _beside_the_point(rolls[0].situation) | by_hitting


def _beside_the_point(situation: Situation) -> set[Event]:
    """Events that may happen here, but say nothing of how good a roll is."""
    variant, last = situation.terms.variant, rearmost(situation.position.mine)
    in_contact = variant.in_contact(situation.position)
    is_closed_out = has_closed_out(situation.position)
    matters = {
        Event.MISS: last <= HOME and not in_contact,
        Event.BEAR_OFF: not is_closed_out,
        Event.BLOT: last <= (HOME if is_closed_out else MIDPOINT) and not variant.one_way,
        Event.HOME_POINT: last > BAR_POINT and in_contact and not variant.one_way,
        Event.CRUNCH: last >= BACK and in_contact and not variant.one_way,
        **dict.fromkeys((Event.POINT_ON, Event.ANCHOR, Event.LONGER_BLOCK), in_contact and variant.has_bar),
        Event.SAFETY: last < BACK and variant.has_bar,
        Event.ESCAPE: variant.has_bar and in_contact and rearmost(situation.position.theirs) > HOME,
    }
    return set(Event) if situation.terms.giveaway else {event for event, does in matters.items() if not does}


@lru_cache(128)
def _events(before: Position, roll: Roll, after: Position) -> set[Event | int]:
    had, has = before.mine, after.mine
    made = [point for point in POINTS if has[point] > 1 >= had[point]]
    off, is_finished = has[OFF] - had[OFF], rearmost(has) == OFF
    happened = {
        Event.HIT: caught(before, after) > 0,
        Event.DOUBLE_HIT: caught(before, after) > 1,
        Event.POINT_ON: any(before.theirs[opposite(point)] for point in made),
        Event.ANCHOR: any(point >= BACK and opposite(point) < rearmost(after.theirs) for point in made),
        Event.ESCAPE: sum(has[BACK:]) < sum(had[BACK:]),
        Event.HOME_POINT: home_points(has) > home_points(had),
        Event.LONGER_BLOCK: longest_block(after, STANDARD) > max(longest_block(before, STANDARD), SHORTEST_PRIME - 1),
        Event.SAFETY: exposed_blots(before) > 0 == exposed_blots(after),
        Event.BEAR_OFF: off > 0 and not had[OFF],
        Event.FINISH: is_finished,
        Event.DANCE: has[BAR] > 0,
        Event.BLOCKED: not off and before.my_pips - after.my_pips < sum(roll.dice),
        Event.BLOT: exposed_blots(after) > 0,
        Event.CRUNCH: home_points(has) < home_points(had),
        Event.MISS: off < len(roll.dice) and not is_finished,
    }
    return {*made, *(event for event, is_so in happened.items() if is_so)}
