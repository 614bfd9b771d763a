"""What a play does on the board."""

from collections.abc import Iterator

from game.coach.reasons import board
from game.coach.reasons.board import BACK, BAR_POINT, DEEP, MIDPOINT, SHORTEST_PRIME, is_containing, race_leader
from game.coach.reasons.claims import HITTING, Act, Block, Deed, Setback
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.stages import Stage
from game.rules import BAR, HEAD, HOME, OFF, POINTS, STANDARD, Position, Situation, Variant, opposite, rearmost

ENOUGH = {3: 2, 4: 2, 5: 3, HOME: 4, BAR_POINT: 3, 8: 4}  # Checkers on a point, past which one more is a stack.
HOLDING_BACK = (Stage.OPEN, Stage.CLOSING, Stage.CONTAINING)
FAR_AHEAD = 1.4  # With so many times the mover's pips, a few more are nothing to the opponent.
ALL_AIMED = 7  # More than can aim at a point: it is made already.


def effect(plays: Comparison, deed: Deed) -> Setback | Block | None:
    """What the chief deed does to the opponent."""
    (best, other), before, variant = plays.results, plays.before.position, plays.situation.terms.variant
    is_race_open = not before.theirs[BAR] and before.their_pips < FAR_AHEAD * before.my_pips
    is_far = best.their_pips > other.their_pips + BAR_POINT + 1  # Fewer pips are not the point.
    if deed.act in HITTING and is_race_open and is_far:
        return Setback(best.their_pips - before.their_pips, other.their_pips - before.their_pips)
    ours, theirs = board.stopped_dice(best, variant), board.stopped_dice(other, variant)
    point = deed.point if deed.act in (Act.MAKES, Act.KEEPS) else max(ours.keys() - theirs, default=0)
    is_block = deed.act in (Act.MAKES, Act.KEEPS, Act.PRIME, Act.BOARD) and plays.stage in HOLDING_BACK
    is_block &= point > HOME or len(ours) >= SHORTEST_PRIME or not variant.has_bar  # A home point has better uses.
    is_like = is_block and rearmost(best.theirs) == rearmost(other.theirs)
    is_more = point in ours.keys() - theirs and len(ours) > max(len(theirs), 1)
    is_held = best.theirs[rearmost(best.theirs)] > 1 and rearmost(best.mine) <= BAR_POINT + 1
    is_more &= not (board.is_coming_home(best) or (is_held and not best.theirs[BAR]))  # That opponent wants to stay.
    is_more &= deed.act != Act.KEEPS or not other.mine[point]  # Or else it is kept for safety.
    return Block(point, ours[point], len(ours), len(theirs)) if is_like and is_more else None


def deeds_of(situation: Situation, after: Position, is_race: bool, stage: Stage) -> list[Deed]:
    before, variant = situation.position, situation.terms.variant
    deeds = [Deed(Act.OFF, amount=after.mine[OFF] - before.mine[OFF])]
    if rearmost(before.mine) > BAR_POINT + 2 and not before.mine[OFF]:
        deeds.append(Deed(Act.BURIES_NONE, amount=max(_buried(before, after), 0)))
    if is_race:
        return [*deeds, *_catches(before, after), *_in_a_race(before.mine, after.mine)]
    deeds.append(Deed(Act.KEEPS_CONTACT if variant.in_contact(after) else Act.RACES))
    if stage == Stage.RACE:
        deeds.append(Deed(Act.BLOTS, amount=board.exposed_blots(after)))
        if rearmost(before.mine) > BAR_POINT:
            deeds.append(Deed(Act.BOARD, amount=board.home_points(after.mine)))
        held = (deed for deed in _points(before, after) if deed.act in (Act.KEEPS, Act.CLEARS) and deed.point > HOME)
        return [*deeds, *_catches(before, after), *held, *_in_a_race(before.mine, after.mine)]
    if stage == Stage.BEARING and not sum([*filter(None, after.mine[1:])][-2:]) % 2:
        deeds.append(Deed(Act.KEEPS_EVEN))
    if rearmost(before.mine) > HOME and stage not in (Stage.BEARING, Stage.GETTING_AWAY):
        deeds.append(Deed(Act.PRIME, amount=board.longest_block(after, variant)))
    if rearmost(before.mine) > BAR_POINT and variant.has_bar:
        deeds.append(Deed(Act.BOARD, amount=board.home_points(after.mine)))
    if stage == Stage.SAVING:
        deeds.append(Deed(Act.PIPS_TO_HOME, amount=board.pips_to_home(after.mine)))
    is_ahead = race_leader(before) > 0 and not is_containing(before)
    if variant.has_bar and is_ahead and rearmost(after.mine) <= MIDPOINT < rearmost(before.mine):
        deeds.append(Deed(Act.GETS_AWAY))
    if not variant.has_bar and after.mine[HEAD] < before.mine[HEAD]:
        deeds.append(Deed(Act.LEAVES_HEAD, amount=before.mine[HEAD] - after.mine[HEAD]))
    if variant.one_way:
        return [*deeds, *_blocking(before, after, variant)]
    deeds += [*_catches(before, after), *_points(before, after), Deed(Act.BLOTS, amount=board.exposed_blots(after))]
    if not variant.has_bar:
        return deeds
    deeds += [Deed(Act.SHELTERS, point) for point in POINTS if after.mine[point] != 1]
    if race_leader(before) < 0 and rearmost(after.mine) >= BACK and not after.mine[BAR]:
        deeds.append(Deed(Act.WAITS, amount=rearmost(after.mine)))
    if 1 not in after.mine[1:BAR_POINT]:
        deeds.append(Deed(Act.KEEPS_TIDY))
    if stage == Stage.CONTAINING:
        deeds.append(Deed(Act.GUARDS, amount=sum(map(bool, after.mine[BAR_POINT:BAR]))))
    if point := _best_open_point(before):
        deeds.append(Deed(Act.IN_REACH, point, sum(after.mine[point:])))
    back = (deed for deed in _back_checkers(before, after) if deed.act == Act.STAYS or not is_containing(before))
    return [*deeds, *back, *(Deed(Act.AIMS, point, builders(after, point)) for point in range(1, BAR_POINT + 1))]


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
        is_last = their_last < point <= DEEP and min(after.mine[point + 1 : point + 6]) > 1  # Of a prime too.
        if (
            had <= has == 1
            and (DEEP < point <= BAR_POINT or is_edge or is_last)
            and point < rearmost(after.mine) > BAR_POINT
        ):
            yield Deed(Act.KEEPS_SLOT if had else Act.STARTS, point)
        if has == 1 and not had and BAR_POINT + 1 < point < MIDPOINT - 1 and rearmost(after.mine) >= BACK:
            yield Deed(Act.BUILDER, point)
        if min(had, has) > 2 and DEEP < point <= BAR_POINT + 1:
            yield Deed(Act.KEEPS_SPARE, point)
        if point in ENOUGH and has <= max(had, ENOUGH[point]) and last > BAR_POINT + 1:
            yield Deed(Act.SPARES_STACK, point)


def builders(after: Position, point: int) -> int:
    """The points within a die of it that have a spare: a checker that is not one of just two."""
    return ALL_AIMED if after.mine[point] > 1 else sum(after.mine[point + die] not in (0, 2) for die in range(1, 7))


def _back_checkers(before: Position, after: Position) -> Iterator[Deed]:
    had, has = sum(before.mine[BACK:]), sum(after.mine[BACK:])
    if rearmost(before.mine) == BACK and not any(before.theirs[opposite(BACK) + 1 : BACK]):  # It is free already.
        return
    fronts = (at for at in range(MIDPOINT, BAR - SHORTEST_PRIME) if _is_held(before, range(at, at + SHORTEST_PRIME)))
    if (front := next(fronts, 0)) and sum(after.mine[front:]) < sum(before.mine[front:]):
        yield Deed(Act.JUMPS, amount=sum(before.mine[front:]) - sum(after.mine[front:]))
    has_block = board.longest_block(before, STANDARD) >= SHORTEST_PRIME
    if had and has_block and board.time_left(before.mine) < 2 * board.LITTLE_TIME:
        yield Deed(Act.FREES, amount=board.pips_to_get_out(before.mine) - board.pips_to_get_out(after.mine))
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
