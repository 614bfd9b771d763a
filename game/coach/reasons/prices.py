"""What gammons are worth at a score, in wins. For money a gammon is worth half of one."""

from collections.abc import Callable

from game.ai.answers import Chances
from game.ai.stakes import stakes_of
from game.coach.reasons.claims import LEAST_SEEN, Cause, Change, Figure, Trade
from game.rules import MONEY, Situation

Prices = dict[Figure, float]
LEAST_CHANGE = 0.004  # In wins, or their worth in gammons.
LEAST_SHARE = 0.15  # Of the largest change, for another to be worth telling.
NOTHING = 0.04  # A price below this is none.
CAUSES = {
    Figure.GAMMONS: (Cause.GAMMON_WORTHLESS, Cause.GAMMON_WORTH_LESS, Cause.GAMMON_WORTH_MORE),
    Figure.GAMMONS_LOST: (Cause.GAMMON_LOSS_FREE, Cause.GAMMON_LOSS_CHEAPER, Cause.GAMMON_LOSS_DEARER),
}
BACKGAMMONS = {Figure.BACKGAMMONS: Cause.BACKGAMMON_WORTHLESS, Figure.BACKGAMMONS_LOST: Cause.BACKGAMMON_LOSS_FREE}


def figures(chances: Chances) -> dict[Figure, float]:
    return dict(zip(Figure, chances, strict=True))


def changes_of(best: Chances, other: Chances) -> dict[Figure, float]:
    return {figure: ours - theirs for figure, ours, theirs in zip(Figure, best, other, strict=True)}


def prices(situation: Situation, equity: float) -> Prices:
    """At the stake that the game will be played for: where a double is sure to come, and be taken, it is counted."""
    if abs(equity) > 1:  # One side is playing on for a gammon.
        return held_prices(situation)
    if situation.jacoby_applies or is_free_double(situation):
        return doubled_prices(situation)
    if is_free_double(situation.flipped()):
        situation = situation._replace(cube=situation.cube.taken().flipped())
    return held_prices(situation)


def held_prices(situation: Situation) -> Prices:
    return _prices(stakes_of(situation).played_out)


def doubled_prices(situation: Situation) -> Prices:
    return _prices(stakes_of(situation).taken.played_out)


def is_free_double(situation: Situation) -> bool:
    """Whether the mover can gain by a double and cannot lose by it, since a loss ends the match as it is."""
    length = situation.terms.length
    is_last_life = length != MONEY and situation.their_score + situation.cube.value >= length
    return is_last_life and situation._replace(roll=None).cube_matters


def worths_of(price: Prices, best: Chances, other: Chances) -> dict[Change, float]:
    """Each change with what it is worth, in wins."""
    changes = map(Change, Figure, best, other)
    return {change: price[change.figure] * (change.best - change.other) for change in changes}


def trade_of(price: Prices, best: Chances, other: Chances, has_cube: bool) -> Trade | None:
    worths = worths_of(price, best, other)
    needs_cube = has_cube and sum(worths.values()) < -LEAST_CHANGE
    worths = {change: worth for change, worth in worths.items() if abs(change.best - change.other) >= LEAST_SEEN}
    least = max(LEAST_CHANGE, LEAST_SHARE * max(map(abs, worths.values()), default=0))
    gains = tuple(change for change, worth in worths.items() if worth >= least)
    costs = tuple(change for change, worth in worths.items() if worth <= -least)
    return Trade(gains, costs, needs_cube) if gains else None


def aim_of(price: Prices, best: Chances, other: Chances) -> Figure:
    """The figure that makes most of the gap. The gammons that go with a win in place of a loss are not counted."""
    won, changes = max(best.win - other.win, 0), changes_of(best, other)
    changes[Figure.GAMMONS] -= won * other.mars / max(other.win, LEAST_SEEN)
    changes[Figure.GAMMONS_LOST] += won * other.lose_mars / max(other.lose, LEAST_SEEN)
    return max(Figure, key=lambda figure: price[figure] * changes[figure])


def gammon_cause(here: Prices, money: Prices, changes: dict[Figure, float], least: float) -> Cause | None:
    """The price whose move does most to make these `changes` in the chances pay, if it adds `least` wins."""
    free = [figure for figure in BACKGAMMONS if abs(here[figure]) < NOTHING]
    added = {figure: (here[figure] - money[figure]) * changes[figure] for figure in (*CAUSES, *free)}
    figure = max(added, key=added.__getitem__)
    if added[figure] < least:
        return None
    if figure in BACKGAMMONS:
        return BACKGAMMONS[figure]
    nothing, less, more = CAUSES[figure]
    if abs(here[figure]) < NOTHING:
        return nothing
    return less if abs(here[figure]) < abs(money[figure]) else more


def _prices(worth: Callable[[Chances], float]) -> Prices:
    """From the `worth` of chances if the cube is never turned again."""
    loss, win = worth(Chances(0.0)), worth(Chances(1.0))
    gammon, lost_gammon = worth(Chances(1.0, 1.0)), worth(Chances(0.0, lose_mars=1.0))
    steps = {
        Figure.WINS: win - loss,
        Figure.GAMMONS: gammon - win,
        Figure.BACKGAMMONS: worth(Chances(1.0, 1.0, 1.0)) - gammon,
        Figure.GAMMONS_LOST: lost_gammon - loss,
        Figure.BACKGAMMONS_LOST: worth(Chances(0.0, lose_mars=1.0, lose_koks=1.0)) - lost_gammon,
    }
    return {figure: step / (win - loss) for figure, step in steps.items()}


def for_money(situation: Situation) -> Situation:
    terms = situation.terms._replace(length=MONEY, cube=situation.terms.has_cube, jacoby=False)
    return situation._replace(terms=terms, my_score=0, their_score=0, crawford=False)
