"""Which of the better play's deeds it cannot do without, and what the other play does instead."""

from collections.abc import Iterator, Mapping
from statistics import fmean

from game.coach.reasons.board import BACK, DEEP, MIDPOINT, SHORTEST_PRIME, STRONG, point_to_close
from game.coach.reasons.claims import HITTING, NO_MISTAKE, SPARING, Act, Deed, Idea
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.deeds import ALL_AIMED, deeds_of
from game.coach.reasons.relevance import is_telling
from game.coach.reasons.stages import Stage
from game.rules import HEAD, HOME, Position, rearmost

RIVALS = 12  # The best so many plays are those that a player would weigh.
FEWER_IS_BETTER = (Act.BURIES_NONE, Act.BLOTS, Act.OUTSIDE, Act.PIPS_TO_HOME)
# Of the deeds that pass the test, players look first for those that are high here.
INTEREST = {
    Act.HITS_TWO: 12, Act.POINTS_ON: 11, Act.HITS: 10, Act.KEEPS_PIN: 9,
    Act.RACES: 9, Act.KEEPS_CONTACT: 9, Act.JUMPS: 8, Act.RUNS: 6, Act.FREES: 4.15, Act.STEPS_UP: 6, Act.GETS_AWAY: 5.9,
    Act.SPLITS: 5, Act.ADVANCES: 4.3, Act.STRANDS_NONE: 4.25, Act.STAYS: 3.5, Act.WAITS: 4.7, Act.GUARDS: 4.1,
    Act.CLEARS: 7, Act.LEAVES_HEAD: 7, Act.PRIME: 6.5, Act.BOARD: 5, Act.AIMS: 4.22, Act.KEEPS_SLOT: 4.45,
    Act.STARTS: 4.4, Act.READIES: 4.4, Act.KEEPS_EVEN: 4.35, Act.SHELTERS: 4.65, Act.BUILDER: 4, Act.BLOTS: 4,
    Act.BURIES_NONE: 4, Act.IN_REACH: 3.95, Act.KEEPS_TIDY: 3.9, Act.SPARES_STACK: 3.85, Act.KEEPS_SPARE: 3.8,
    Act.OFF: 6, Act.PIPS_TO_HOME: 5.5, Act.OUTSIDE: 5, Act.FILLS: 3, Act.KEEPS_FILLED: 3,
}  # fmt: skip
POINT_INTEREST = {5: 9, 20: 9, 6: 9, 4: 8, 21: 8, 7: 7, 18: 7, 22: 7, 3: 6, 8: 6, 23: 5, 9: 5, 2: 4.5, 24: 3, 1: 3}
PLAIN_POINT, NOTABLE, KEY = 4, 4.5, 8
# Such a move is often made just to use up a die, and a play without it is then as good.
INCIDENTAL = (
    Act.AIMS, Act.BUILDER, Act.PIPS_TO_HOME, Act.ADVANCES, Act.STARTS, Act.KEEPS_SPARE, Act.SPARES_STACK, Act.STAYS,
    Act.KEEPS_TIDY, Act.KEEPS_SLOT, Act.READIES, Act.BURIES_NONE, Act.IN_REACH, Act.WAITS,
)  # fmt: skip
KINDS = (HITTING, (Act.MAKES, Act.POINTS_ON, Act.KEEPS), (Act.CLEARS,), (Act.STARTS,))
ALL_BUT_GAPS = tuple(act for act in Act if act != Act.FILLS)
# Once the first is told, the others add nothing.
IMPLIED = {
    **dict.fromkeys((Act.RACES, Act.KEEPS_CONTACT, Act.OUTSIDE, Act.PIPS_TO_HOME, Act.JUMPS), ALL_BUT_GAPS),
    **dict.fromkeys((Act.HITS, Act.POINTS_ON, Act.AIMS), (Act.AIMS,)),
    Act.HITS_TWO: (Act.HITS, Act.AIMS, Act.ADVANCES, Act.RUNS),
    Act.RUNS: (Act.GETS_AWAY, Act.FREES),
    Act.GETS_AWAY: (Act.RUNS,),
    Act.MAKES: (Act.BLOTS,),
    Act.STAYS: (Act.ADVANCES, Act.WAITS),
    Act.WAITS: (Act.STAYS,),
    Act.ADVANCES: (Act.ADVANCES, Act.STAYS, Act.FREES),
    **dict.fromkeys((Act.SPLITS, Act.STEPS_UP, Act.FREES), (Act.ADVANCES, Act.FREES)),
    **dict.fromkeys((Act.BURIES_NONE, Act.IN_REACH), (Act.BURIES_NONE, Act.IN_REACH)),
}

Done = dict[Position, list[Deed]]
Losses = Mapping[Position, float]


class Rivals:
    """The good legal plays, each with its deeds and what it loses. A deed is tested among them."""

    def __init__(self, done: Done, losses: Losses, other: Position) -> None:
        self.gap, self._done, self._losses, self._other = losses[other], done, losses, other

    def cost_without(self, deed: Deed, *beside: Deed) -> float:
        """The least that a play loses which lacks it but has those `beside`. Any count above the other's will do."""
        least = deed._replace(amount=deed.rivals_amount + (-1 if deed.act in FEWER_IS_BETTER else 1))
        lacking = (each for each in self._having(*beside) if _falls_short(least, self._done[each]))
        return min(map(self._losses.__getitem__, lacking), default=0)

    def cost_with(self, deed: Deed) -> float:
        return min(self._losses[each] for each in self._having(deed))

    def is_needed(self, deed: Deed) -> bool:
        """A hit is never by the way."""
        return self.cost_without(deed) >= (NO_MISTAKE / 4 if deed.act in HITTING else max(NO_MISTAKE, self.gap / 3))

    def mends(self, deed: Deed) -> bool:
        """Adding it to the other play, by moving one checker differently, wins half the gap back."""
        near = (each for each in self._having(deed) if _are_one_move_apart(each, self._other))
        return any(self._losses[each] <= self.gap / 2 for each in near)

    def pays_on_average(self, deed: Deed) -> bool:
        having = self._having(deed)
        without = fmean(self._losses[each] for each in self._done if each not in having)
        return without - fmean(self._losses[each] for each in having) >= NO_MISTAKE

    def _having(self, *wanted: Deed) -> list[Position]:
        return [each for each, deeds in self._done.items() if not any(_falls_short(deed, deeds) for deed in wanted)]


def idea(plays: Comparison) -> Idea | None:
    situation, (best, other), losses = plays.situation, plays.results, plays.losses
    if situation.terms.giveaway:  # What is a good deed elsewhere is none there.
        return None
    reach = max(losses[other], sorted(losses.values())[:RIVALS][-1])
    is_race = not (plays.faced and any(map(situation.terms.variant.in_contact, (best, other))))
    done = {each: deeds_of(situation, each, is_race, plays.stage) for each in losses if losses[each] <= reach}
    rivals, ours, theirs = Rivals(done, losses, other), _only(done[best], done[other]), _only(done[other], done[best])
    ours = [deed for deed in ours if is_telling(deed, plays)]
    needed = _needed(rivals, ours)
    if not (needed := [*filter(rivals.pays_on_average, _the_task(plays, ours, needed)), *needed]):
        return None
    named = _named(rivals, needed, ours)
    # A point that is left from the rear is cleared, and not given up.
    left = {deed.point for deed in theirs if deed.act == Act.KEEPS and deed.point > rearmost(best.mine)}
    named += [deed for deed in ours if deed.act == Act.CLEARS and deed.point in left and deed not in named]
    instead = _instead(rivals, [deed for deed in theirs if _is_tempting(deed, named)], named)
    deep = DEEP if other.mine[1] <= best.mine[1] and other.mine[DEEP] > situation.position.mine[DEEP] else 1
    if {Deed(Act.MAKES, deep), Deed(Act.POINTS_ON, deep)} & {*instead}:  # That is told, and not as a burial too.
        named = [deed for deed in named if deed.act != Act.BURIES_NONE] or named
    least = min(rivals.gap, max(map(rivals.cost_without, named))) / 3
    decisive = [deed for deed in named if rivals.cost_without(deed) >= (least / 3 if deed.act in HITTING else least)]
    named.sort(key=lambda deed: deed not in decisive)
    # A fault that a good play shares is none. A merit may have a rival that is good in another way.
    decisive = [deed for deed in decisive if deed.act not in SPARING or rivals.cost_without(deed) >= rivals.gap / 6]
    decisive += [deed for deed in instead if rivals.cost_with(deed) >= rivals.gap / 3]
    placed = {deed: deed._replace(point=deep) for deed in named if deed.act == Act.BURIES_NONE}
    return Idea(*(tuple(placed.get(deed, deed) for deed in each) for each in (named, instead, decisive)))


def _the_task(plays: Comparison, ours: list[Deed], needed: list[Deed]) -> list[Deed]:
    """Two stages have one task each, which is told before a lesser deed."""
    chief = {deed.act for deed in needed[:1]}
    if plays.stage == Stage.SAVING and chief.isdisjoint((*HITTING, Act.JUMPS)):
        return [deed for deed in ours if deed.act == Act.PIPS_TO_HOME]
    has_other_task = plays.is_safer or 1 in plays.best.foe.counts[HOME + 1 : BACK]
    is_closing = plays.stage == Stage.CLOSING and chief <= {*INCIDENTAL} and not has_other_task
    aims = (Act.AIMS, point_to_close(plays.best.position))
    return [deed for deed in ours if is_closing and (deed.act, deed.point) == aims]


def _needed(rivals: Rivals, ours: list[Deed]) -> list[Deed]:
    """Those that pass the strictest test that any passes, the chief one first."""
    meant = [deed for deed in ours if deed.act not in INCIDENTAL or rivals.cost_without(deed) >= rivals.gap / 4]
    mending = [deed for deed in meant if _interest(deed) >= PLAIN_POINT and rivals.mends(deed)]
    needed = [deed for deed in meant if deed in mending or rivals.is_needed(deed)]
    needed = needed or list(filter(rivals.pays_on_average, meant))
    needed = needed or [deed for deed in ours if deed.act in SPARING and rivals.pays_on_average(deed)][:1]
    needed = needed or list(filter(rivals.mends, ours))
    needed.sort(key=lambda deed: -_interest(deed) * (1 + rivals.cost_without(deed) / rivals.gap))
    hit = needed[0].point if needed and needed[0].act == Act.HITS else None  # It is told as all that it is.
    more = [deed for deed in ours if hit and (deed.act, deed.point) in ((Act.HITS_TWO, 0), (Act.POINTS_ON, hit))]
    return list(dict.fromkeys(more + needed))


def _named(rivals: Rivals, needed: list[Deed], ours: list[Deed]) -> list[Deed]:
    named = needed[:1]

    def add_first(deeds: Iterator[Deed]) -> None:
        if found := next((deed for deed in deeds if all(_is_news(each, deed) for each in named)), None):
            named.append(found)

    is_plain = _interest(named[0]) < NOTABLE
    plain = (deed for deed in needed if _interest(deed) >= PLAIN_POINT and deed.act != Act.BLOTS)  # The shots say that.
    add_first(deed for deed in plain if _interest(deed) >= NOTABLE or is_plain or rivals.is_needed(deed))
    named += [deed for deed in ours if _is_never_left_out(deed, named) and deed not in named]
    # Where a play with all of these is still a mistake, something is missing.
    by_interest = sorted(ours, key=_interest, reverse=True)
    add_first(deed for deed in by_interest if rivals.cost_without(deed, *named) >= rivals.gap / 2)
    paying = [deed for deed in by_interest if deed.act != Act.BLOTS and rivals.pays_on_average(deed)]
    is_plain_to_see = [deed for deed in paying if _interest(deed) >= KEY or rivals.cost_without(deed) >= rivals.gap / 3]
    for fault in (Act.KEEPS, Act.BURIES_NONE):  # The plainest ones that the other play can have.
        if not any(deed.act in (fault, Act.KEEPS) for deed in named):
            add_first(deed for deed in is_plain_to_see if deed.act == fault)
    if all(deed.act != Act.SHELTERS for deed in named):
        add_first(deed for deed in paying if deed.act == Act.SHELTERS)
    for is_fault in (False, True):  # Each play has a move of its own, and a player wants to hear of both.
        if all((deed.act in SPARING) != is_fault for deed in named):
            found = (deed for deed in paying if (deed.act in SPARING) == is_fault)
            add_first(deed for deed in found if _interest(deed) >= NOTABLE or rivals.mends(deed))
    if any(deed.act == Act.SHELTERS for deed in named):
        named = [deed for deed in named if deed.act != Act.BLOTS]
    leading = [deed for deed in named if deed.act in HITTING or (deed.act == Act.MAKES and _interest(deed) >= KEY)]
    return sorted(named, key=lambda deed: (deed not in leading, deed.act == Act.BOARD))  # That follows from the point.


def _instead(rivals: Rivals, theirs: list[Deed], named: list[Deed]) -> tuple[Deed, ...]:
    """Like is set beside like. Failing that, the deed that no good play does, or else the likeliest to have tempted."""
    theirs = sorted(theirs, key=lambda deed: (rivals.cost_with(deed) >= rivals.gap / 2, _interest(deed)), reverse=True)
    alike = [deed for deed in theirs if any(deed.act in kind and each.act in kind for kind in KINDS for each in named)]
    found = alike or [deed for deed in theirs if _interest(deed) >= NOTABLE]
    hits = [] if found and found[0].act in HITTING else [deed for deed in theirs if deed.act in HITTING]
    return (*hits[:1], *found[:1], *filter(_is_a_point, found[1:]))


def _is_tempting(theirs: Deed, named: list[Deed]) -> bool:
    """Not if it would say the same again from the other side, or seem to gainsay it."""
    mirrors = ({Act.KEEPS, Act.CLEARS}, {Act.OUTSIDE, Act.PIPS_TO_HOME})
    if any(theirs.point == ours.point and {theirs.act, ours.act} in mirrors for ours in named):
        return False
    if theirs.act == Act.WAITS:
        is_told = any(ours.act == Act.STRANDS_NONE for ours in named)
        return theirs.amount > max(theirs.rivals_amount + 2, BACK) and not is_told
    is_start = theirs.point == HEAD and theirs.act not in HITTING
    return not is_start and theirs.act not in (Act.SHELTERS, Act.AIMS, Act.BOARD, Act.STEPS_UP, Act.PIPS_TO_HOME)


def _is_news(first: Deed, second: Deed) -> bool:
    is_same_place = (first.point == second.point != 0 and second.act != Act.SHELTERS) or (
        second.act == Act.WAITS and first.point >= BACK
    )
    is_same_place |= (first.act, second.act) == (Act.HITS, Act.RUNS) and first.point >= MIDPOINT  # It runs to hit.
    return first != second and not is_same_place and second.act not in IMPLIED.get(first.act, ())


def _is_never_left_out(deed: Deed, named: list[Deed]) -> bool:
    """Half of the points that a play makes or gives up would mislead, and so would a builder without its slot."""
    is_about_home = any(each.act in (Act.MAKES, Act.KEEPS) and each.point <= HOME for each in named)
    return {
        Act.KEEPS: deed.point in (4, 5, HOME) or Deed(Act.SHELTERS, deed.point) in named,
        Act.PRIME: deed.amount > SHORTEST_PRIME,
        Act.BOARD: deed.amount >= STRONG and is_about_home,
        Act.STARTS: named[0].act == Act.BUILDER,
    }.get(deed.act, _is_a_point(deed))


def _is_a_point(deed: Deed) -> bool:
    return deed.act == Act.MAKES and _interest(deed) >= PLAIN_POINT


def _interest(deed: Deed) -> float:
    return INTEREST.get(deed.act) or POINT_INTEREST.get(deed.point, PLAIN_POINT)


def _are_one_move_apart(first: Position, second: Position) -> bool:
    """Taking one move back and making another changes four counts at most."""
    return sum(abs(ours - theirs) for ours, theirs in zip(first.mine, second.mine, strict=True)) <= 4


def _amount_of(deed: Deed, deeds: list[Deed]) -> int:
    return next((each.amount for each in deeds if (each.act, each.point) == (deed.act, deed.point)), 0)


def _falls_short(deed: Deed, deeds: list[Deed]) -> bool:
    amount = _amount_of(deed, deeds)
    return amount > deed.amount if deed.act in FEWER_IS_BETTER else amount < deed.amount


def _only(deeds: list[Deed], rivals: list[Deed]) -> list[Deed]:
    """Those in which the rival play falls short."""
    found = [deed._replace(rivals_amount=_amount_of(deed, rivals)) for deed in deeds if _falls_short(deed, rivals)]
    found = [deed for deed in found if deed.act != Act.AIMS or deed.amount < ALL_AIMED]
    return [deed for deed in found if deed.act != Act.PRIME or deed.amount >= SHORTEST_PRIME]
