"""For each kind of game, a player who knows the usual advice and does not look ahead."""

from collections.abc import Callable
from itertools import groupby

from game.rules import BAR, HEAD, HOME, OFF, Position, Situation, legal_plays, opposite, rearmost
from game.rules.position import ONE_WAY

# Of 36 rolls, those that cover each distance on an open board.
_SHOTS = (0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3)
_POINT_VALUES = {1: 1, 2: 2, 3: 4, 4: 7, 5: 9, 6: 9, 7: 6, 8: 4, 9: 3, 18: 4, 20: 6, 21: 5}


def _risks(position: Position) -> dict[int, float]:
    """Roughly, each lone checker's chance of being hit."""
    enemies = [opposite(point) for point in range(1, BAR + 1) if position.theirs[point]]
    enemies = [point for point in enemies if opposite(point) not in position.their_pinned]
    lone = [point for point in range(1, BAR) if position.mine[point] == 1 and not position.theirs[opposite(point)]]
    return {
        point: min(sum(_SHOTS[point - enemy] for enemy in enemies if 0 < point - enemy < len(_SHOTS)), 30) / 36
        for point in lone
    }


def _progress(position: Position) -> float:
    """Come home without wasting pips, then take checkers off."""
    outside = sum(count * (point - HOME + 2) for point, count in enumerate(position.mine) if point > HOME)
    return 4 * position.mine[OFF] - outside / 4


def _structure(position: Position) -> float:
    made = sum(_POINT_VALUES.get(point, 1.5) for point in range(1, BAR) if position.mine[point] > 1)
    return made - sum(max(count - 4, 0) for count in position.mine[1:]) / 2


def _standard(position: Position) -> float:
    """Hit, make good points, and leave few shots, the fewer the more they would cost."""
    if not position.in_contact:
        return 100 + position.their_pips + _progress(position)
    danger = sum(risk * (BAR + 8 - point) for point, risk in _risks(position).items())
    return position.their_pips + 4 * position.theirs[BAR] + _structure(position) - danger + _progress(position)


def _hypergammon(position: Position) -> float:
    """Points hardly matter: hit, and keep out of range."""
    danger = sum(risk * (BAR - point) for point, risk in _risks(position).items())
    return position.their_pips - danger + _progress(position)


def _sudden_death(position: Position) -> float:
    """Leave no shot, keep the back checkers back, and keep spares to move."""
    return _structure(position) - 200 * sum(_risks(position).values()) + _progress(position) / 2


def _plakoto(position: Position) -> float:
    """Pin, the further from their home the better; guard the mother; leave no shots near my start."""
    danger = sum(risk * point * (4 if point == 24 else 1.5) for point, risk in _risks(position).items())
    pins = sum(1.5 * point for point in position.their_pinned)
    walls = sum(count > 1 for count in position.mine[1:BAR]) if position.in_contact else 0
    return pins - danger + 2 * walls + _progress(position)


def _giveaway(position: Position) -> float:
    """Hit nothing, invite hits, stay back, and take nothing off."""
    invited = sum(risk * (BAR - point) for point, risk in _risks(position).items())
    return invited - 2 * position.their_pips + rearmost(position.mine) - 5 * position.mine[OFF]


def _one_way(position: Position) -> float:
    """Bring a checker off the head, build rows of points where they have yet to pass, and don't waste pips."""
    in_their_way = [position.mine[ONE_WAY.opposite[point]] > 0 for point in range(1, rearmost(position.theirs))]
    rows = sum(min(len(list(row)), 6) ** 1.5 for is_held, row in groupby(in_their_way) if is_held)
    return rows - 3 * position.mine[HEAD] + 3 * _progress(position)


_ADVICE: dict[str, Callable[[Position], float]] = {
    "standard": _standard,
    "hypergammon": _hypergammon,
    "sudden-death": _sudden_death,
    "plakoto": _plakoto,
    "giveaway": _giveaway,
    "long-nardy": _one_way,
    "fevga": _one_way,
}


def by_rule_of_thumb(situation: Situation) -> Position:
    def liking(result: Position) -> tuple[int, float]:
        ending = situation.ending(result)
        return 0 if ending is None else 1 if ending.mover_won else -1, _ADVICE[situation.terms.net](result)

    assert situation.roll
    plays = legal_plays(situation.position, situation.roll, situation.terms.variant)
    return max((play.result for play in plays), key=liking, default=situation.position)
