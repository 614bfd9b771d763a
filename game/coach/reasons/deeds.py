"""What a play does on the board, and which of it the better play cannot do without."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from statistics import fmean

from game.coach.reasons.claims import NO_MISTAKE, Act, Block, Deed, Idea, Setback
from game.rules import BAR, HEAD, HOME, OFF, POINTS, STANDARD, Play, Position, Situation, Variant, opposite, rearmost

BAR_POINT = HOME + 1
BACK = opposite(BAR_POINT)  # From here on a checker is a back checker.
MIDPOINT = 13
DEEP = 2  # A checker on this point or lower is out of play.
STACK = 5
SHORTEST_PRIME = 4
ALL_AIMED = 7  # More than can aim at a point: it is made already.
RIVALS = 12  # The best so many plays are those that a player would weigh.
CLEAR_LEAD = 0.05  # Of the pips left.
FEWER_IS_BETTER = (Act.BLOTS, Act.PAST, Act.OUTSIDE, Act.PIPS_TO_HOME)
# Of the deeds that pass the test, players look first for those that are high here.
INTEREST = {
    Act.HITS_TWO: 12, Act.POINTS_ON: 11, Act.HITS: 10, Act.KEEPS_PIN: 9,
    Act.RACES: 9, Act.KEEPS_CONTACT: 9, Act.JUMPS: 8, Act.RUNS: 6, Act.STEPS_UP: 6, Act.GETS_AWAY: 5.9,
    Act.SPLITS: 5, Act.ADVANCES: 4.3, Act.STRANDS_NONE: 4.25, Act.STAYS: 3.5,
    Act.CLEARS: 7, Act.LEAVES_HEAD: 7, Act.PRIME: 6.5, Act.BOARD: 5, Act.AIMS: 4.6, Act.KEEPS_SLOT: 4.45,
    Act.STARTS: 4.4, Act.READIES: 4.4, Act.SPARES_STACK: 4.2, Act.BUILDER: 4,
    Act.BURIES_NONE: 4, Act.BLOTS: 4, Act.PAST: 3.9, Act.KEEPS_SPARE: 3.8, Act.IN_PLAY: 3.4,
    Act.OFF: 6, Act.PIPS_TO_HOME: 5.5, Act.OUTSIDE: 5, Act.FILLS: 3, Act.KEEPS_FILLED: 3,
}  # fmt: skip
POINT_INTEREST = {5: 9, 20: 9, 6: 9, 4: 8, 21: 8, 7: 7, 18: 7, 22: 7, 3: 6, 8: 6, 23: 5, 9: 5, 2: 4.5, 24: 3, 1: 3}
PLAIN_POINT, NOTABLE = 4, 4.5
HITTING = (Act.HITS, Act.HITS_TWO, Act.POINTS_ON)
INCIDENTAL = (
    Act.BUILDER, Act.PIPS_TO_HOME, Act.ADVANCES, Act.STARTS, Act.KEEPS_SPARE, Act.SPARES_STACK, Act.STAYS, Act.PAST,
    Act.KEEPS_SLOT, Act.READIES, Act.IN_PLAY, Act.BURIES_NONE,
)  # fmt: skip
KINDS = (HITTING, (Act.MAKES, Act.POINTS_ON), (Act.KEEPS,), (Act.CLEARS,), (Act.STARTS,))


def idea(
    situation: Situation, best: Play, other: Play, losses: Mapping[Position, float], is_safer: bool, saves_gammons: bool
) -> Idea | None:
    """A deed is tested among the legal plays. Either every play that lacks it loses much of what `other` loses, or
    adding it to `other`, by moving one checker differently, wins half of that back. Failing any such deed, the good
    plays that have it must lose less, on average, than those that lack it.
    """
    if situation.terms.giveaway:  # What is a good deed elsewhere is none there.
        return None
    gap = losses[other.result]
    reach = max(gap, sorted(losses.values())[:RIVALS][-1])
    is_race = not any(situation.terms.variant.in_contact(each.result) for each in (best, other))
    rivals = (result for result, loss in losses.items() if loss <= reach)
    done = {result: _deeds(situation, result, is_race, saves_gammons) for result in rivals}

    def cost_without(deed: Deed) -> float:
        """Of a deed that is counted, any amount that beats the other play's will do."""
        least = deed._replace(amount=deed.rivals_amount + (-1 if deed.act in FEWER_IS_BETTER else 1))
        return min(losses[result] for result, deeds in done.items() if _falls_short(least, deeds))

    def is_needed(deed: Deed) -> bool:
        """A hit is never by the way."""
        return cost_without(deed) >= (NO_MISTAKE / 4 if deed.act in HITTING else max(NO_MISTAKE, gap / 3))

    def mends(deed: Deed) -> bool:
        with_it = (result for result, deeds in done.items() if not _falls_short(deed, deeds))
        return any(losses[result] <= gap / 2 and _are_one_move_apart(result, other.result) for result in with_it)

    def pays_on_average(deed: Deed) -> bool:
        lacking = [losses[result] for result, deeds in done.items() if _falls_short(deed, deeds)]
        having = [losses[result] for result, deeds in done.items() if not _falls_short(deed, deeds)]
        return fmean(lacking) - fmean(having) >= NO_MISTAKE

    ours, theirs = _only(done[best.result], done[other.result]), _only(done[other.result], done[best.result])
    ours = [deed for deed in ours if _is_telling(deed, situation.position, best, other, is_safer)]
    theirs = [deed for deed in theirs if deed.act not in (Act.AIMS, Act.BOARD, Act.STEPS_UP, Act.PIPS_TO_HOME)]
    needed = [deed for deed in ours if is_needed(deed) or (_interest(deed) >= PLAIN_POINT and mends(deed))]
    needed = needed or list(filter(pays_on_average, ours))
    # Such a move is often made just to use up a die, and a play without it is then as good.
    needed = [deed for deed in needed if deed.act not in INCIDENTAL or cost_without(deed) >= gap / 4]
    needed.sort(key=lambda deed: -_interest(deed) * (1 + cost_without(deed) / gap))
    if not needed:
        return None
    if needed[0].act == Act.HITS:
        needed = list(dict.fromkeys([deed for deed in ours if deed.act == Act.HITS_TWO] + needed))
    named = needed[:1] + [deed for deed in needed[1:] if _adds_to(needed[0], deed, is_needed(deed))][:1]
    named += [deed for deed in ours if _is_never_left_out(deed) and deed not in named]
    if any(deed.act in (Act.MAKES, Act.KEEPS, Act.POINTS_ON) and deed.point <= HOME for deed in named):
        named.sort(key=lambda deed: deed.act == Act.BOARD)  # The count follows from the point.
    theirs = [deed for deed in theirs if not any(_is_mirror(deed, each) for each in named)]
    alike = [deed for deed in theirs if any(deed.act in kind and each.act in kind for kind in KINDS for each in named)]
    tempting = [deed for deed in alike if deed.point != HEAD] or [deed for deed in theirs if _interest(deed) >= NOTABLE]
    tempting.sort(key=_interest, reverse=True)
    return Idea(tuple(named), (*tempting[:1], *filter(_is_a_point, tempting[1:])))


def effect(situation: Situation, best: Position, other: Position, deed: Deed) -> Setback | Block | None:
    """What the chief deed does to the opponent."""
    before, variant = situation.position, situation.terms.variant
    if deed.act in HITTING and best.their_pips > other.their_pips + BAR_POINT + 1:  # Fewer pips are not the point.
        return Setback(best.their_pips - before.their_pips, other.their_pips - before.their_pips)
    last = rearmost(best.theirs)
    ahead = {variant.opposite(last - die): die for die in range(1, min(7, last))}
    ours, theirs = ({point for point in ahead if each.mine[point] >= variant.holding} for each in (best, other))
    point = deed.point if deed.act in (Act.MAKES, Act.KEEPS) else max(ours - theirs, default=0)
    is_like = last == rearmost(other.theirs) and deed.act in (Act.MAKES, Act.KEEPS, Act.PRIME, Act.BOARD)
    is_more = point in ours - theirs and len(ours) > max(len(theirs), 1)
    is_more &= deed.act != Act.KEEPS or not other.mine[point]  # Or else it is kept for safety.
    return Block(point, ahead[point], len(ours), len(theirs)) if is_like and is_more else None


def race_leader(position: Position) -> int:
    """1 if the mover clearly leads, -1 if it clearly trails, or else 0."""
    lead = position.their_pips - position.my_pips
    return 0 if abs(lead) < CLEAR_LEAD * min(position.my_pips, position.their_pips) else 1 if lead > 0 else -1


def caught(before: Position, after: Position) -> int:
    """The enemy checkers that a play hits, or leaves pinned."""
    return after.theirs[BAR] - before.theirs[BAR] + len(after.their_pinned - before.their_pinned)


def exposed_blots(position: Position) -> int:
    """The mover's lone checkers that an enemy checker has still to pass, where the sides meet head on."""
    ahead = range(opposite(rearmost(position.theirs)) + 1, BAR)
    at_risk = (point for point in ahead if point not in position.my_pinned and not position.theirs[opposite(point)])
    return sum(position.mine[point] == 1 for point in at_risk)


def home_points(counts: bytes) -> int:
    return sum(count > 1 for count in counts[1 : HOME + 1])


def longest_block(position: Position, variant: Variant) -> int:
    """The most points in a row that the mover holds in the way of the other side's last checker."""
    ahead = range(1, min(rearmost(position.theirs), BAR))
    held = (position.mine[variant.opposite(point)] >= variant.holding for point in ahead)
    return max((len(list(row)) for is_held, row in groupby(held) if is_held), default=0)


def _are_one_move_apart(first: Position, second: Position) -> bool:
    """Taking one move back and making another changes four counts at most."""
    return sum(abs(ours - theirs) for ours, theirs in zip(first.mine, second.mine, strict=True)) <= 4


def _is_mirror(theirs: Deed, ours: Deed) -> bool:
    """It would say the same again from the other side, or seem to gainsay it."""
    acts = {theirs.act, ours.act}
    return theirs.point == ours.point and acts in ({Act.KEEPS, Act.CLEARS}, {Act.OUTSIDE, Act.PIPS_TO_HOME})


def _is_never_left_out(deed: Deed) -> bool:
    """Half of the points that a play makes would mislead."""
    return _is_a_point(deed) or (deed.act == Act.PRIME and deed.amount > SHORTEST_PRIME)


def _is_a_point(deed: Deed) -> bool:
    return deed.act == Act.MAKES and _interest(deed) >= PLAIN_POINT


def _is_telling(deed: Deed, before: Position, best: Play, other: Play, is_safer: bool) -> bool:
    """Some true deeds would point the reader the wrong way."""
    point, theirs, results = deed.point, opposite(deed.point), (best.result, other.result)
    match deed.act:
        case Act.AIMS:  # The point must be fought for: it holds a lone checker, and an enemy has yet to pass it.
            lone = {(each.mine[point], each.theirs[theirs]) for each in results}
            is_next = best.result.mine[HOME] > 1 if point > HOME else point > DEEP or best.result.theirs[BAR] > 0
            return is_next and lone in ({(1, 0)}, {(0, 1)}) and all(any(each.theirs[theirs:]) for each in results)
        case Act.BURIES_NONE:
            return best.result.mine[1 : DEEP + 1] == before.mine[1 : DEEP + 1]
        case Act.OUTSIDE:
            ours, others = (pips_to_home(each.mine) for each in results)
            return ours < others or not STANDARD.in_contact(best.result)
        case Act.KEEPS_SLOT | Act.READIES:  # The other play must not have done better there.
            return (other.result.mine[point] > 2) if deed.act == Act.READIES else not other.result.mine[point]
        case Act.STRANDS_NONE:
            return (
                other.result.mine[point] == 1 and rearmost(other.result.mine) == point > rearmost(best.result.mine) + 1
            )
        case Act.ADVANCES:  # To enter further back is no advance.
            return rearmost(best.result.mine) <= rearmost(other.result.mine) and not other.result.mine[point]
        case Act.PAST:  # A hit would bring them back into play.
            return rearmost(best.result.theirs) == rearmost(other.result.theirs)
        case Act.PIPS_TO_HOME:  # Running a back checker is more than a saving of pips.
            return best.result.mine[BACK:] == other.result.mine[BACK:] or not STANDARD.in_contact(other.result)
        case Act.KEEPS_FILLED:
            return not other.result.mine[point] and rearmost(other.result.mine) > point
        case Act.KEEPS_SPARE:
            return other.result.mine[point] == 2 and point < rearmost(best.result.mine) <= BAR_POINT + 1
    return is_safer or deed.act != Act.BLOTS


def _interest(deed: Deed) -> float:
    return INTEREST.get(deed.act) or POINT_INTEREST.get(deed.point, PLAIN_POINT)


def _adds_to(first: Deed, second: Deed, is_needed: bool) -> bool:
    is_same_hit = first.point == second.point != 0 or (first.act == Act.HITS_TWO and second.act == Act.HITS)
    is_implied = first.act in (Act.RACES, Act.KEEPS_CONTACT, Act.OUTSIDE, Act.PIPS_TO_HOME, Act.JUMPS)
    is_implied |= {first.act, second.act} in ({Act.RUNS, Act.GETS_AWAY}, {Act.AIMS})
    is_implied |= second.act == Act.ADVANCES and first.act in (Act.STAYS, Act.SPLITS, Act.ADVANCES)
    is_implied |= (first.act, second.act) == (Act.ADVANCES, Act.STAYS) or (
        first.act in HITTING and second.act == Act.AIMS
    )
    is_plain = _interest(second) >= PLAIN_POINT and second.act != Act.BLOTS  # The shots say that better.
    is_notable = _interest(second) >= NOTABLE or (is_plain and (is_needed or _interest(first) < NOTABLE))
    return is_notable and not (is_same_hit or is_implied)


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


def _deeds(situation: Situation, after: Position, is_race: bool, saves_gammons: bool) -> list[Deed]:
    before, variant = situation.position, situation.terms.variant
    deeds = [Deed(Act.OFF, amount=after.mine[OFF] - before.mine[OFF])]
    if rearmost(before.mine) > BAR_POINT + 2 and _buried(before, after) <= 0:  # Nearer home nothing is left to build.
        deeds.append(Deed(Act.BURIES_NONE))
    if is_race:
        return [*deeds, *_catches(before, after), *_in_a_race(before.mine, after.mine)]
    deeds.append(Deed(Act.KEEPS_CONTACT if variant.in_contact(after) else Act.RACES))
    if variant.has_bar and max(rearmost(before.mine), rearmost(before.theirs)) < BACK - 1:  # It is all but a race.
        deeds.append(Deed(Act.BLOTS, amount=exposed_blots(after)))
        if rearmost(before.mine) > MIDPOINT:
            deeds.append(Deed(Act.BOARD, amount=home_points(after.mine)))
        held = (deed for deed in _points(before, after) if deed.act in (Act.KEEPS, Act.CLEARS) and deed.point > HOME)
        return [*deeds, *_catches(before, after), *held, *_in_a_race(before.mine, after.mine)]
    if rearmost(before.mine) > HOME:
        deeds.append(Deed(Act.PRIME, amount=longest_block(after, variant)))
    if rearmost(before.mine) > BAR_POINT and variant.has_bar:
        deeds.append(Deed(Act.BOARD, amount=home_points(after.mine)))
    if saves_gammons and rearmost(before.theirs) < BACK and not before.mine[OFF]:
        deeds.append(Deed(Act.PIPS_TO_HOME, amount=pips_to_home(after.mine)))
    is_ahead = race_leader(before) > 0 and not is_containing(before)
    if variant.has_bar and is_ahead and rearmost(after.mine) <= MIDPOINT < rearmost(before.mine):
        deeds.append(Deed(Act.GETS_AWAY))
    if before.theirs[BAR] and rearmost(before.mine) > MIDPOINT:
        deeds.append(Deed(Act.IN_PLAY, amount=sum(after.mine[BAR_POINT:])))
    if not variant.has_bar and after.mine[HEAD] < before.mine[HEAD]:
        deeds.append(Deed(Act.LEAVES_HEAD, amount=before.mine[HEAD] - after.mine[HEAD]))
    if variant.one_way:
        return [*deeds, *_blocking(before, after, variant)]
    deeds += [*_catches(before, after), *_points(before, after), Deed(Act.BLOTS, amount=exposed_blots(after))]
    if DEEP + 1 < (their_last := opposite(rearmost(after.theirs))) <= BAR_POINT < rearmost(before.mine):
        deeds.append(Deed(Act.PAST, amount=sum(after.mine[:their_last])))
    if not variant.has_bar:
        return deeds
    back = (deed for deed in _back_checkers(before, after) if deed.act == Act.STAYS or not is_containing(before))
    return [*deeds, *back, *_aimed(after)]


def _buried(before: Position, after: Position) -> int:
    """A checker that goes deep to hit is not counted."""
    deep, hit = slice(1, DEEP + 1), slice(BAR - DEEP, BAR)
    return sum(after.mine[deep]) - sum(before.mine[deep]) - sum(before.theirs[hit]) + sum(after.theirs[hit])


def is_containing(position: Position) -> bool:
    """The opponent was hit while bearing off. Back checkers then move to hit again, and not to get away."""
    return position.theirs[OFF] > 0 and rearmost(position.theirs) > MIDPOINT


def pips_to_home(counts: bytes) -> int:
    return sum(counts[point] * (point - HOME) for point in range(BAR_POINT, BAR + 1))


def time_left(counts: bytes) -> int:
    """The pips that can be played with neither a back checker nor the home board."""
    return pips_to_home(counts[: BACK + 1].ljust(BAR + 1, b"\0"))


def _in_a_race(before: bytes, after: bytes) -> Iterator[Deed]:
    yield Deed(Act.OUTSIDE, amount=sum(after[BAR_POINT:]))
    yield Deed(Act.PIPS_TO_HOME, amount=pips_to_home(after))
    for point in filter(after.__getitem__, range(1, BAR_POINT)):
        if not before[point] or DEEP < point < rearmost(after) <= HOME:
            yield Deed(Act.KEEPS_FILLED if before[point] else Act.FILLS, point)


def _blocking(before: Position, after: Position, variant: Variant) -> Iterator[Deed]:
    """In a one-way game a point is worth holding only while the other side has to pass it."""
    for point in map(variant.opposite, range(1, rearmost(before.theirs))):
        if after.mine[point]:
            yield Deed(Act.KEEPS if before.mine[point] else Act.MAKES, point)


def _catches(before: Position, after: Position) -> Iterator[Deed]:
    if caught(before, after) > 1:
        yield Deed(Act.HITS_TWO)
    for point in POINTS:
        theirs = opposite(point)
        if theirs in after.their_pinned:
            yield Deed(Act.KEEPS_PIN if theirs in before.their_pinned else Act.HITS, point)
        elif after.theirs[theirs] < before.theirs[theirs]:
            yield Deed(Act.HITS, point)
            if after.mine[point] > 1:
                yield Deed(Act.POINTS_ON, point)


def _points(before: Position, after: Position) -> Iterator[Deed]:
    last, their_last = rearmost(before.mine), opposite(rearmost(before.theirs))
    for point in POINTS:
        had, has = before.mine[point], after.mine[point]
        if before.theirs[opposite(point)] or (point > HOME and point < their_last):
            continue
        if has > 1:
            yield Deed(Act.KEEPS if had > 1 else Act.MAKES, point)
        if had > 1 and not has and point > their_last and last <= MIDPOINT and point > min(rearmost(after.mine), HOME):
            yield Deed(Act.CLEARS, point)
        if has == 2 < had and their_last < point == rearmost(after.mine) and last <= MIDPOINT:
            yield Deed(Act.READIES, point)
        if has == 1 >= had and DEEP < point <= BAR_POINT < rearmost(after.mine):
            yield Deed(Act.KEEPS_SLOT if had else Act.STARTS, point)
        if has == 1 and not had and BAR_POINT + 1 < point < MIDPOINT - 1 and last >= BACK:
            yield Deed(Act.BUILDER, point)
        if min(had, has) > 2 and DEEP < point <= BAR_POINT + 1:
            yield Deed(Act.KEEPS_SPARE, point)
        if has <= had >= STACK and last > BAR_POINT and point > DEEP + 1:
            yield Deed(Act.SPARES_STACK, point)


def _aimed(after: Position) -> Iterator[Deed]:
    """A checker is spare unless it is one of just two that hold a point."""
    for point in range(DEEP, BAR_POINT + 1):
        spares = sum(after.mine[point + die] not in (0, 2) for die in range(1, 7))
        yield Deed(Act.AIMS, point, ALL_AIMED if after.mine[point] > 1 else spares)


def _back_checkers(before: Position, after: Position) -> Iterator[Deed]:
    had, has = sum(before.mine[BACK:]), sum(after.mine[BACK:])
    if rearmost(before.mine) == BACK and not any(before.theirs[opposite(BACK) + 1 : BAR]):  # It is free already.
        return
    fronts = (at for at in range(MIDPOINT, BAR - SHORTEST_PRIME) if _is_held(before, range(at, at + SHORTEST_PRIME)))
    if (front := next(fronts, 0)) and sum(after.mine[front:]) < sum(before.mine[front:]):
        yield Deed(Act.JUMPS)
    if has < had:
        from_home, far_out = (sum(before.mine[at:]) - sum(after.mine[at:]) for at in (BACK + 1, BACK - 2))
        if from_home or far_out:  # A pip or two from their bar point is no run.
            yield Deed(Act.RUNS, amount=had - has)
    elif has:
        if rearmost(before.mine) in (BAR, rearmost(after.mine)) and has < 3:
            yield Deed(Act.STAYS)
        if had == 2 and max(before.mine[BACK:BAR]) == 2 and max(after.mine[BACK:]) == 1:
            yield Deed(Act.SPLITS)
    for point in range(BACK, BAR):
        is_edge = _is_held(after, range(point + 1 - SHORTEST_PRIME, point))
        if point > BAR - 4 and not any(after.mine[point:]) and any(after.mine[BACK:point]):
            yield Deed(Act.STRANDS_NONE, point)
        if after.mine[point] == 1 and not before.mine[point]:
            yield Deed(Act.STEPS_UP if is_edge else Act.ADVANCES, point)


def _is_held(position: Position, points: range) -> bool:
    """By the opponent."""
    return all(position.theirs[opposite(point)] > 1 for point in points)
