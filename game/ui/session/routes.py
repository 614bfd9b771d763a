"""Where one checker can go with the dice that are left, and by which way."""

from collections.abc import Iterator

from game.rules import OFF, Refusal, Step, Turn

Route = tuple[Step, ...]


def routes(turn: Turn, start: int) -> dict[int, Route]:
    """The route that a tap on each destination takes."""
    best: dict[int, Route] = {}
    for route in sorted(_every_route(turn, start), key=_preference):
        best.setdefault(route[-1].end, route)
    return best


def obstacles(turn: Turn, start: int, end: int) -> list[Refusal]:
    """What stops each way of spending the dice on going from `start` to `end`. Empty if the dice don't add up."""
    ways = {order[:count] for order in (turn.dice_left, turn.dice_left[::-1]) for count in range(1, len(order) + 1)}
    fitting = [dice for dice in sorted(ways, key=len) if max(start - sum(dice), OFF) == end < start - sum(dice[:-1])]
    return [refusal for dice in fitting if (refusal := _first_refusal(turn, start, dice))]


def _every_route(turn: Turn, start: int) -> Iterator[Route]:
    for step in turn.next_steps():
        if step.start == start:
            yield (step,)
            yield from ((step, *rest) for rest in _every_route(turn.then(step), step.end))


def _preference(route: Route) -> tuple[int, int, int]:
    """The fewest dice, then a hit on the way, then the higher die first.

    Where either die alone bears off, the lower one goes: the higher can still do all that it could.
    """
    first = route[0].die
    return len(route), -sum(step.hit for step in route), first if len(route) == 1 else -first


def _first_refusal(turn: Turn, start: int, dice: tuple[int, ...]) -> Refusal | None:
    for die in dice:
        if refusal := turn.refusal(start, die):
            return refusal
        turn = turn.then(Step(start, start - die, die))
        start -= die
    return None
