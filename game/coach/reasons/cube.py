"""Why a cube action is right. The situation and the figures are the doubler's."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.ai.answers import Chances, CubeEquities
from game.ai.stakes import stakes_of
from game.coach.decisions import Decision, Kind
from game.coach.reasons import claims
from game.coach.reasons.claims import NO_MISTAKE, Cause, CubeForMoney, Event, Figure, Market, PlayOn, Race, TakePoint
from game.coach.reasons.deeds import exposed_blots, home_points, longest_block, race_leader, time_left
from game.coach.reasons.prices import (
    NOTHING,
    doubled_prices,
    figures,
    for_money,
    gammon_cause,
    held_prices,
    is_free_double,
)
from game.coach.reasons.rolls import Outcome, mean, outcomes, threat, ways
from game.rules import BAR, HOME, MONEY, OFF, Cube, Owner, Position, Situation, rearmost

if TYPE_CHECKING:
    from game.ai.computer import Computer

CASH = 1 - 1e-6  # The equity of a side that has won, or whose double would be passed.
NEARLY_CASH = 0.995  # What would read as the whole stake.
NOTABLE = 0.02  # A move of the take point.
FEWEST_WINS = 0.02  # With fewer, the taker's equity says too little about what more wins would bring.
FEWEST_LOSERS = 0.01  # A market that is lost less often is no reason to double.
ANCHORS = (20, 21, 18, 22, 23, 24)  # The best first.
UNEVEN = 1.2  # Odds that a player would notice.
HOPELESS = 0.35  # With fewer wins nobody thinks of doubling, and there is nothing to explain.


def cube_reasons(computer: "Computer", decision: Decision, cube: CubeEquities) -> Iterator[claims.CubeReason | None]:
    """In the order of telling. None stands for a reason that did not hold."""
    kind, situation, is_doubled = decision.kind, decision.situation, decision.yes or cube.action.double
    if not situation.cube_matters or (kind == Kind.DOUBLE and cube.chances.win < HOPELESS and not is_doubled):
        return
    yield (money := _for_money(computer, kind, situation, cube))
    if money and Cause.FREE_DOUBLE in money.causes:  # The board is then beside the point.
        yield take_point(situation, cube)
        return
    rolls = outcomes(computer, situation, is_wide=True)
    if cube.chances.lose >= FEWEST_WINS:  # Or else only a gammon is left to race for.
        yield _race(situation) or _assets(situation, rolls)
    yield take_point(situation, cube)
    plays_on = cube.no_double > cube.passed
    if kind == Kind.DOUBLE and (plays_on or (not cube.action.take and cube.no_double < NEARLY_CASH)):
        counts = cube.no_double > cube.passed + NO_MISTAKE or held_prices(situation)[Figure.GAMMONS] >= NOTHING
        gammons, is_for_match = cube.chances.mars if counts else None, counts and _gammon_wins_match(situation, 1)
        is_said = money is not None and Cause.GAMMON_WINS_MATCH in money.causes
        yield PlayOn(gammons, cube.chances.lose, cube.no_double, _is_free_pass(situation), is_for_match and not is_said)
    if kind == Kind.DOUBLE and (cube.is_too_good or (cube.action.take and not plays_on)):
        market = _market(computer, situation, rolls)
        yield market if market.lost >= FEWEST_LOSERS or not cube.action.double else None
    if kind == Kind.DOUBLE and cube.action.take:
        yield _keeps_cube(computer, situation, cube)
    yield threat(rolls, is_strong=not cube.action.take or (kind == Kind.DOUBLE and cube.action.double))


def take_point(situation: Situation, cube: CubeEquities) -> TakePoint | None:
    """The taker's equity is taken to rise in a straight line with its wins, from a sure loss through this position."""
    wins, losses = cube.chances.lose, cube.chances.win
    if min(wins, losses) < FEWEST_WINS:
        return None
    stakes, sure = stakes_of(situation), Chances(1.0, cube.chances.mars / losses, cube.chances.koks / losses)
    sure_loss, plain_loss = (-stakes.equity(stakes.taken.played_out(each)) for each in (sure, Chances(1.0)))
    taker = situation._replace(cube=situation.cube.taken()).flipped()
    played_for = stakes_of(taker).taken if is_free_double(taker) else stakes_of(taker)
    # With few wins the line is ill known, and owning the cube can only add to what a win is worth.
    sure_win = max(sure_loss + (-cube.take - sure_loss) / wins, -stakes.equity(-played_for.win))

    def needs(loss: float) -> float:
        return (-cube.passed - loss) / (sure_win - loss)

    if sure_win <= -cube.passed:
        return None
    plain = needs(plain_loss)
    return TakePoint(wins, needs(sure_loss), plain if needs(sure_loss) - plain >= 2 * NOTABLE else None)


def _race(situation: Situation) -> Race | None:
    position = situation.position
    if situation.terms.variant.in_contact(position):
        return None
    mine, theirs = position.mine, position.theirs
    is_bearoff = max(rearmost(mine), rearmost(theirs)) <= HOME or mine[OFF] or theirs[OFF]
    return Race((position.my_pips, position.their_pips), (sum(mine[1:]), sum(theirs[1:])) if is_bearoff else None)


def _assets(situation: Situation, rolls: list[Outcome]) -> claims.Assets | None:
    variant, sides = situation.terms.variant, (situation.position, situation.position.flipped())
    if situation.terms.giveaway or not variant.has_bar:
        return None

    def counts(side: Position) -> tuple[int, ...]:
        anchors = [point for point in ANCHORS if side.mine[point] > 1]
        rows = home_points(side.mine), longest_block(side, variant)
        ends = sum(side.mine[BAR - HOME :]), sum(side.mine[1:4])
        rest = side.mine[OFF], exposed_blots(side), time_left(side.mine)
        return *rows, side.mine[BAR], *ends, next(iter(anchors), 0), len(anchors), *rest

    mine, theirs = map(counts, sides)
    fewer, more = sorted(side.my_pips for side in sides)
    lead = race_leader(situation.position) * (more - fewer) / fewer
    return claims.Assets(lead, ways(rolls, Event.HIT), *zip(mine, theirs, strict=True))


def _market(computer: "Computer", situation: Situation, rolls: list[Outcome]) -> Market:
    def lost_after(outcome: Outcome) -> float:
        if ending := situation.ending(outcome.result):
            return 1.0 if ending.mover_won else 0.0
        replies = outcomes(computer, situation.after(outcome.result))
        return mean((reply.roll, 1.0 if -reply.equity >= CASH else 0.0) for reply in replies)

    lost = {outcome.roll: lost_after(outcome) for outcome in sorted(rolls, key=lambda outcome: -outcome.equity)}
    return Market(mean(lost.items()), tuple(roll for roll, share in lost.items() if share > 0.5))


def _keeps_cube(computer: "Computer", situation: Situation, cube: CubeEquities) -> claims.KeepsCube | None:
    if cube.action.double or situation.cube.owner != Owner.MOVER:
        return None
    centred = computer.judge_cube(situation._replace(cube=Cube(situation.cube.value)))
    worth = cube.no_double - centred.no_double
    return claims.KeepsCube(worth) if worth >= NO_MISTAKE else None


def _for_money(computer: "Computer", kind: Kind, situation: Situation, cube: CubeEquities) -> CubeForMoney | None:
    if situation.terms.length == MONEY and not situation.jacoby_applies:
        return None
    reference = for_money(situation)
    money = computer.judge_cube(reference)

    def lead(each: CubeEquities) -> float:
        """How strongly the figures speak for the doubler: for a pass, or for a double."""
        return each.take - each.passed if kind == Kind.TAKE else each.doubled - each.no_double

    sign = 1 if (not cube.action.take if kind == Kind.TAKE else cube.action.double) else -1
    margin = sign * lead(money)
    chances = figures(cube.chances)
    if kind == Kind.DOUBLE and sign < 0 and cube.action.take and money.is_too_good:  # No double, for another reason.
        doubling = {figure: -chance for figure, chance in chances.items()}
        cause = gammon_cause(doubled_prices(situation), doubled_prices(reference), doubling, NOTABLE)
        return CubeForMoney(False, True, (cause,) if cause else (), None)
    if margin >= NO_MISTAKE or sign * lead(cube) - margin < NO_MISTAKE:
        return None
    is_close = margin > -NO_MISTAKE
    if kind == Kind.DOUBLE and (cube.is_too_good or money.is_too_good):
        playing_on = {figure: -sign * chance for figure, chance in chances.items()}
        cause = gammon_cause(held_prices(situation), held_prices(reference), playing_on, NOTABLE / 2)
        return CubeForMoney(is_close, money.is_too_good, (_plainly(cause, situation, 1),) if cause else (), None)
    if kind == Kind.DOUBLE and sign > 0 and is_free_double(situation):
        return CubeForMoney(is_close, False, (Cause.FREE_DOUBLE,), None)
    doubling = {figure: sign * chance for figure, chance in chances.items()}
    causes: tuple[Cause | None, ...] = (
        _odds_cause(situation, sign > 0),
        _redouble_cause(situation, sign > 0),
        gammon_cause(doubled_prices(situation), doubled_prices(reference), doubling, NOTABLE),
    )
    if sign > 0 and _is_free_pass(situation):
        causes = (Cause.FREE_PASS,)
    here, there = take_point(situation, cube), take_point(reference, money)
    moved = there.needs if here and there and sign * (here.needs - there.needs) >= NOTABLE / 2 else None
    if moved and not any(causes):
        causes = (Cause.TAKE_POINT_HIGHER if sign > 0 else Cause.TAKE_POINT_LOWER,)
    return CubeForMoney(is_close, False, tuple(_plainly(cause, situation, 2) for cause in causes if cause), moved)


def _plainly(cause: Cause, situation: Situation, times_cube: int) -> Cause:
    is_for_match = cause == Cause.GAMMON_WORTH_MORE and _gammon_wins_match(situation, times_cube)
    return Cause.GAMMON_WINS_MATCH if is_for_match else cause


def _gammon_wins_match(situation: Situation, times_cube: int) -> bool:
    return 0 < situation.terms.length - situation.my_score <= 2 * times_cube * situation.cube.value


def _is_free_pass(situation: Situation) -> bool:
    """Every later game will be for two points, so an even need less one takes as many wins."""
    needs = situation.terms.length - situation.my_score
    return is_free_double(situation) and situation.cube.value == 1 and needs % 2 == 0


def _redouble_cause(situation: Situation, favours_doubler: bool) -> Cause | None:
    taker = situation._replace(cube=situation.cube.taken()).flipped()
    if favours_doubler:
        return None if taker.cube_matters else Cause.DEAD_CUBE
    return Cause.FREE_REDOUBLE if is_free_double(taker) else None


def _odds_cause(situation: Situation, favours_doubler: bool) -> Cause | None:
    """For money a take adds as much to a win as to a loss."""
    held = stakes_of(situation)
    gain, loss = held.taken.win - held.win, held.loss - held.taken.loss
    if favours_doubler:
        return Cause.MORE_TO_GAIN if gain > UNEVEN * loss else None
    return Cause.MORE_TO_LOSE if loss > UNEVEN * gain else None
