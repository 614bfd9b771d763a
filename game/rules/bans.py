"""What some variants forbid, of a step or of a whole turn. Every ban comes before forced use."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.rules.position import CHECKERS, HALF, HEAD, HOME, OFF, ONE_WAY, PRIME, Position
from game.rules.steps import Refusal, Step, moved

# Judges the last of a turn's steps so far. It is given the position before the turn, and the one before that step.
StepBan = Callable[[Position, Sequence[Step], Position], Refusal | None]


class TurnBan(NamedTuple):
    """A position that a turn may pass through, but not end in."""

    refusal: Refusal
    applies: Callable[[Position], bool]


def no_hit_and_run(before: Position, steps: Sequence[Step], now: Position) -> Refusal | None:
    """A checker that hits in its own home may not, in that turn, join its own side or bear off."""
    mine = list(before.mine)
    hitters: set[int] = set()
    for start, end, _, hit in steps:
        to_safety = end == OFF or mine[end] > 0
        alone = mine[start] == 1
        if start in hitters and not to_safety:
            hitters.remove(start)
            # Of a covered pair either may have left, so neither is bound: the one die left moves only one of them.
            if alone:
                hitters.add(end)
        elif start in hitters and alone:
            return Refusal.HIT_AND_RUN
        if hit and end <= HOME:
            hitters.add(end)
        mine[start] -= 1
        mine[end] += 1
    return None


def head_and_block(before: Position, steps: Sequence[Step], now: Position) -> Refusal | None:
    """Long nardy: one checker a turn leaves the head, and no step walls in all of the other side."""
    start, end, die, _ = steps[-1]
    if start == HEAD and (left := before.mine[HEAD] - now.mine[HEAD]):
        # These doubles run into the other side's head, so one checker could not play them.
        is_cramped_start = before.mine[HEAD] == CHECKERS and steps[0].die == die and die in (3, 4, 6)
        if left > is_cramped_start:
            return Refusal.HEAD
    if end == OFF or now.mine[end]:
        return None
    point = ONE_WAY.opposite[end]
    if any(now.theirs[:point]):
        return None
    held = _on_their_path(moved(now.mine, start, end))
    row = held[:point].split(b"\0")[-1] + held[point:].split(b"\0")[0]
    return Refusal.BLOCK if len(row) >= PRIME else None


def first_checker(before: Position, steps: Sequence[Step], now: Position) -> Refusal | None:
    """Fevga: one checker runs alone until it has passed the other side's head."""
    is_second = steps[-1].start == HEAD and now.mine[HEAD] < CHECKERS
    return Refusal.FIRST_CHECKER if is_second and not any(now.mine[:HALF]) else None


def _holds_first_quarter(position: Position) -> bool:
    return all(position.mine[HEAD - PRIME + 1 : HEAD + 1])


def _shuts_in(position: Position) -> bool:
    point = position.theirs.find(CHECKERS)
    return point > PRIME and all(_on_their_path(position.mine)[point - PRIME : point])


FIRST_QUARTER = TurnBan(Refusal.FIRST_QUARTER, _holds_first_quarter)
SHUTTING_IN = TurnBan(Refusal.SHUT_IN, _shuts_in)


def _on_their_path(mine: bytes) -> bytes:
    """My counts, by the other side's numbers for the points."""
    return bytes([mine[point] for point in ONE_WAY.opposite[: HEAD + 1]])
