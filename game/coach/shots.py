"""How many of the 36 rolls hit a lone checker."""

from game.rules import BAR, POINTS, ROLLS, IllegalStepError, Position, Step, Turn, Variant, opposite


def shots(result: Position, variant: Variant) -> int:
    """The throws with which the other side can legally hit, or pin, once the mover has played to `result`."""
    if variant.holding == 1:
        return 0
    position = result.flipped()
    targets = [point for point in POINTS if position.theirs[opposite(point)] == 1 and not position.mine[point]]
    return sum(roll.ways for roll in ROLLS if targets and _can_hit(Turn.begin(position, roll, variant), targets))


def caught(before: Position, after: Position) -> int:
    """The enemy checkers that a play hits, or leaves pinned."""
    return after.theirs[BAR] - before.theirs[BAR] + len(after.their_pinned - before.their_pinned)


def _can_hit(turn: Turn, targets: list[int]) -> bool:
    """Once the bar is clear, one checker does the hitting, so only its routes need trying."""
    if turn.position.mine[BAR]:
        return any(step.hit or _can_hit(turn.then(step), targets) for step in turn.next_steps())
    dice = turn.dice_left
    routes = {order[: used + 1] for order in (dice, dice[::-1]) for used in range(len(dice))}
    return any(_can_travel(turn, target + sum(route), route) for target in targets for route in routes)


def _can_travel(turn: Turn, start: int, route: tuple[int, ...]) -> bool:
    if start >= BAR or not turn.position.mine[start]:
        return False
    try:
        for die in route:
            turn, start = turn.then(Step(start, start - die, die)), start - die
    except IllegalStepError:
        return False
    return _can_hold(turn)


def _can_hold(turn: Turn) -> bool:
    """A pin is none if the rest of the roll forces the pinner on."""
    if turn.is_complete:
        return caught(turn.before, turn.position) > 0
    return any(_can_hold(turn.then(step)) for step in turn.next_steps())
