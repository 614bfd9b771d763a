"""What a play does on the board."""

from collections.abc import Iterator

from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, DEEP, MIDPOINT, SHORTEST_PRIME, is_containing, race_leader
from game.coach.reasons.claims import HITTING, Act, Block, Deed, Setback
from game.rules import BAR, HEAD, HOME, OFF, POINTS, STANDARD, Position, Situation, Variant, opposite, rearmost

STACK = 5
ALL_AIMED = 7  # More than can aim at a point: it is made already.


def effect(situation: Situation, best: Position, other: Position, deed: Deed) -> Setback | Block | None:
    """What the chief deed does to the opponent."""
    before, variant = situation.position, situation.terms.variant
    if deed.act in HITTING and best.their_pips > other.their_pips + BAR_POINT + 1:  # Fewer pips are not the point.
        return Setback(best.their_pips - before.their_pips, other.their_pips - before.their_pips)
    ours, theirs = board.stopped_dice(best, variant), board.stopped_dice(other, variant)
    point = deed.point if deed.act in (Act.MAKES, Act.KEEPS) else max(ours.keys() - theirs, default=0)
    is_block = deed.act in (Act.MAKES, Act.KEEPS, Act.PRIME, Act.BOARD)
    is_like = is_block and rearmost(best.theirs) == rearmost(other.theirs)
    is_more = point in ours.keys() - theirs and len(ours) > max(len(theirs), 1)
    is_held = best.theirs[rearmost(best.theirs)] > 1 and rearmost(best.mine) <= BAR_POINT + 1
    is_more &= not (board.is_coming_home(best) or (is_held and not best.theirs[BAR]))  # That opponent wants to stay.
    is_more &= deed.act != Act.KEEPS or not other.mine[point]  # Or else it is kept for safety.
    return Block(point, ours[point], len(ours), len(theirs)) if is_like and is_more else None


def deeds_of(situation: Situation, after: Position, is_race: bool, saves_gammons: bool) -> list[Deed]:
    before, variant = situation.position, situation.terms.variant
    deeds = [Deed(Act.OFF, amount=after.mine[OFF] - before.mine[OFF])]
    has_to_build = rearmost(before.mine) > BAR_POINT + 2 and not before.mine[OFF]
    if has_to_build and _buried(before, after) <= 0:
        deeds.append(Deed(Act.BURIES_NONE))
    if is_race:
        return [*deeds, *_catches(before, after), *_in_a_race(before.mine, after.mine)]
    deeds.append(Deed(Act.KEEPS_CONTACT if variant.in_contact(after) else Act.RACES))
    if variant.has_bar and board.is_all_but_a_race(before):
        deeds.append(Deed(Act.BLOTS, amount=board.exposed_blots(after)))
        if rearmost(before.mine) > MIDPOINT:
            deeds.append(Deed(Act.BOARD, amount=board.home_points(after.mine)))
        held = (deed for deed in _points(before, after) if deed.act in (Act.KEEPS, Act.CLEARS) and deed.point > HOME)
        return [*deeds, *_catches(before, after), *held, *_in_a_race(before.mine, after.mine)]
    if rearmost(before.mine) > HOME:
        deeds.append(Deed(Act.PRIME, amount=board.longest_block(after, variant)))
    if rearmost(before.mine) > BAR_POINT and variant.has_bar:
        deeds.append(Deed(Act.BOARD, amount=board.home_points(after.mine)))
    if saves_gammons and rearmost(before.theirs) < BACK and not before.mine[OFF]:
        deeds.append(Deed(Act.PIPS_TO_HOME, amount=board.pips_to_home(after.mine)))
    is_ahead = race_leader(before) > 0 and not is_containing(before)
    if variant.has_bar and is_ahead and rearmost(after.mine) <= MIDPOINT < rearmost(before.mine):
        deeds.append(Deed(Act.GETS_AWAY))
    if before.theirs[BAR] and rearmost(before.mine) > MIDPOINT:
        deeds.append(Deed(Act.IN_PLAY, amount=sum(after.mine[BAR_POINT:])))
    if not variant.has_bar and after.mine[HEAD] < before.mine[HEAD]:
        deeds.append(Deed(Act.LEAVES_HEAD, amount=before.mine[HEAD] - after.mine[HEAD]))
    if variant.one_way:
        return [*deeds, *_blocking(before, after, variant)]
    deeds += [*_catches(before, after), *_points(before, after), Deed(Act.BLOTS, amount=board.exposed_blots(after))]
    if DEEP + 1 < (their_last := opposite(rearmost(after.theirs))) <= BAR_POINT < rearmost(before.mine):
        deeds.append(Deed(Act.PAST, amount=sum(after.mine[:their_last])))
    if not variant.has_bar:
        return deeds
    if race_leader(before) < 0 and rearmost(after.mine) >= BACK and not after.mine[BAR]:
        deeds.append(Deed(Act.WAITS, amount=rearmost(after.mine)))
    if is_containing(before):
        deeds.append(Deed(Act.GUARDS, amount=sum(map(bool, after.mine[BAR_POINT:BAR]))))
    if point := _best_open_point(before):
        deeds.append(Deed(Act.IN_REACH, point, sum(after.mine[point:])))
    back = (deed for deed in _back_checkers(before, after) if deed.act == Act.STAYS or not is_containing(before))
    return [*deeds, *back, *_aimed(after)]


def _best_open_point(position: Position) -> int:
    """While there is still a board to build: with an enemy at the back, or one that may yet be hit."""
    is_held_up = rearmost(position.theirs) > BACK
    wanted = (6, 5, 4, BAR_POINT, 3) if is_held_up else (6, 5, 4, 3) if rearmost(position.mine) >= BACK else ()
    free = (point for point in wanted if max(position.mine[point], position.theirs[opposite(point)]) < 2)
    is_anchored = max(position.theirs[BACK:BAR]) > 1
    return next(free, 0) if rearmost(position.mine) > (BACK if is_anchored else MIDPOINT - 1) else 0


def _buried(before: Position, after: Position) -> int:
    """A checker that goes deep to hit is not counted."""
    deep, hit = slice(1, DEEP + 1), slice(BAR - DEEP, BAR)
    return sum(after.mine[deep]) - sum(before.mine[deep]) - sum(before.theirs[hit]) + sum(after.theirs[hit])


def _in_a_race(before: bytes, after: bytes) -> Iterator[Deed]:
    yield Deed(Act.OUTSIDE, amount=sum(after[BAR_POINT:]))
    yield Deed(Act.PIPS_TO_HOME, amount=board.pips_to_home(after))
    for point in filter(after.__getitem__, range(1, BAR_POINT)):
        if not before[point] or DEEP < point < rearmost(after) <= HOME:
            yield Deed(Act.KEEPS_FILLED if before[point] else Act.FILLS, point)


def _blocking(before: Position, after: Position, variant: Variant) -> Iterator[Deed]:
    """In a one-way game a point is worth holding only while the other side has to pass it."""
    for point in map(variant.opposite, range(1, rearmost(before.theirs))):
        if after.mine[point]:
            yield Deed(Act.KEEPS if before.mine[point] else Act.MAKES, point)


def _catches(before: Position, after: Position) -> Iterator[Deed]:
    if board.caught(before, after) > 1:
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
        if before.theirs[opposite(point)] or (point > (BAR_POINT + 1 if last > BACK else HOME) and point < their_last):
            continue
        if has > 1 and (point <= HOME or point >= their_last or had < 2):
            yield Deed(Act.KEEPS if had > 1 else Act.MAKES, point)
        if had > 1 and not has and point > their_last and last <= MIDPOINT and point > min(rearmost(after.mine), HOME):
            yield Deed(Act.CLEARS, point)
        if has == 2 < had and their_last < point == rearmost(after.mine) and last < MIDPOINT:
            yield Deed(Act.READIES, point)
        is_edge = BAR_POINT < point < MIDPOINT - 3 and min(after.mine[point - 3 : point]) > 1  # Of a prime.
        if (
            has == 1
            and ((had < 2 and DEEP < point <= BAR_POINT) or is_edge)
            and point < rearmost(after.mine) > BAR_POINT
        ):
            yield Deed(Act.KEEPS_SLOT if had else Act.STARTS, point)
        if has == 1 and not had and BAR_POINT + 1 < point < MIDPOINT - 1 and rearmost(after.mine) >= BACK:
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
    has_block = board.longest_block(before, STANDARD) >= SHORTEST_PRIME
    if had and has_block and board.time_left(before.mine) < 2 * board.LITTLE_TIME:
        moved = ((before.mine[at] - after.mine[at]) * (at - BACK + 1) for at in range(BACK, BAR + 1))
        yield Deed(Act.FREES, amount=sum(moved))
    if has < had:
        from_home, far_out = (sum(before.mine[at:]) - sum(after.mine[at:]) for at in (BACK + 1, BACK - 2))
        if from_home or (far_out and rearmost(before.mine) == BACK):  # A pip or two from their bar point is no run.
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
