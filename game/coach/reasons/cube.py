"""Why a cube action is right. The situation and the figures are the doubler's."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from game.ai.answers import Chances, CubeEquities
from game.ai.stakes import stakes_of
from game.coach.decisions import Decision, Kind
from game.coach.reasons import claims
from game.coach.reasons.board import crossings, wastage
from game.coach.reasons.claims import (
    NO_MISTAKE,
    Cause,
    CubeForMoney,
    Event,
    Figure,
    Market,
    PlayOn,
    Race,
    TakePoint,
)
from game.coach.reasons.prices import (
    CAUSES,
    NOTHING,
    doubled_prices,
    figures,
    for_money,
    gammon_cause,
    held_prices,
    is_free_double,
)
from game.coach.reasons.rolls import Outcome, mean, outcomes, threat
from game.coach.reasons.sides import doublers_case, takers_case
from game.coach.window import plain_window, window
from game.rules import MONEY, Cube, Owner, Position, Situation

if TYPE_CHECKING:
    from game.ai.computer import Computer

CASH = 1 - 1e-6  # The equity of a side that has won, or whose double would be passed.
NEARLY_CASH = 0.995  # What would read as the whole stake.
NOTABLE = 0.02  # A move of the take point.
FEWEST_WINS = 0.02  # With fewer, the taker's equity says too little about what more wins would bring.
FEWEST_LOSERS = 0.01  # A market that is lost less often is no reason to double.
STILL_PASSED = 0.8  # With fewer passes to come, they are no reason to play on.
RISKY = 0.25  # So many losses need a word, even before a pass.
COMMON = 0.09  # Of games.
UNEVEN = 1.2  # Odds that a player would notice.
HOPELESS = 0.35  # With fewer wins nobody thinks of doubling, and there is nothing to explain.


def cube_reasons(computer: "Computer", decision: Decision, cube: CubeEquities) -> Iterator[claims.CubeReason | None]:
    """In the order of telling. None stands for a reason that did not hold."""
    kind, situation = decision.kind, decision.situation
    least_wins = 0 if cube.action.double else FEWEST_WINS if decision.yes else HOPELESS
    if not situation.cube_matters or (kind == Kind.DOUBLE and cube.chances.win < least_wins):
        yield None if situation.cube_matters else Cause.WIN_ENDS_MATCH
        return
    if kind == Kind.TAKE and cube.action.take:  # That the doubler should have played on is nothing to the taker.
        cube = cube._replace(no_double=min(cube.no_double, cube.take))
    money = _for_money(computer, kind, situation, cube)
    yield money if money and money.kind == kind else None
    if money and Cause.FREE_DOUBLE in money.causes:  # The board is then beside the point.
        yield take_point(situation, cube)
        return
    rolls = outcomes(computer, situation, is_wide=True)
    is_free_drop = cube.is_too_good and _is_free_pass(situation)  # That, and not the board, makes it a pass.
    # With so few wins on one side, only a gammon is left to race for.
    is_over = min(cube.chances.win, cube.chances.lose) < FEWEST_WINS and not cube.plays_on
    is_strong = not cube.action.take or (kind == Kind.DOUBLE and cube.action.double)
    found = () if is_over or is_free_drop else _board(computer, situation, cube, rolls, is_strong=is_strong)
    cases = [each for each in found if each]
    yield from (*cases[:1], money if money and money.kind != kind else None, *cases[1:])
    plays_on, taking = cube.plays_on, take_point(situation, cube)
    doubling = _double_point(situation, cube) if kind == Kind.DOUBLE and cube.action.take and not plays_on else None
    if kind == Kind.DOUBLE and taking and not cube.action.double:  # The take is then by the way.
        taking = None if doubling or (plays_on and cube.action.take) else taking._replace(needs_without_gammons=None)
    yield from (doubling, None if is_free_drop else taking)
    if kind == Kind.DOUBLE and (plays_on or (not cube.action.take and cube.no_double < NEARLY_CASH)):
        counts = cube.no_double > cube.passed + NO_MISTAKE or held_prices(situation)[Figure.GAMMONS] >= NOTHING
        gammons, is_for_match = cube.chances.mars if counts else None, counts and _gammon_wins_match(situation, 1)
        is_said = money is not None and Cause.GAMMON_WINS_MATCH in money.causes
        yield PlayOn(gammons, cube.chances.lose, cube.no_double, _is_free_pass(situation), is_for_match and not is_said)
    if kind == Kind.DOUBLE and (cube.is_too_good or (cube.action.take and not plays_on)):
        market = _market(computer, situation, rolls)
        least = STILL_PASSED if cube.is_too_good else FEWEST_LOSERS if cube.action.double else 0
        yield market if market.lost >= least else None
    if kind == Kind.DOUBLE and cube.action.take:
        yield _keeps_cube(computer, situation, cube)


def take_point(situation: Situation, cube: CubeEquities) -> TakePoint | None:
    """The taker's equity is taken to rise in a straight line with its wins, from a sure loss through this position."""
    wins, losses = cube.chances.lose, cube.chances.win
    if min(wins, losses) < FEWEST_WINS:
        return None
    stakes, sure = stakes_of(situation), Chances(1.0, cube.chances.mars / losses, cube.chances.koks / losses)
    sure_loss, plain_loss = (-stakes.equity(stakes.taken.played_out(each)) for each in (sure, Chances(1.0)))
    taker = _taker(situation)
    played_for = stakes_of(taker).taken if is_free_double(taker) else stakes_of(taker)
    # With few wins the line is ill known, and owning the cube can only add to what a win is worth.
    sure_win = max(sure_loss + (-cube.take - sure_loss) / wins, -stakes.equity(-played_for.win))

    def needs(loss: float) -> float:
        return (-cube.passed - loss) / (sure_win - loss)

    if sure_win <= -cube.passed:
        return None
    plain = needs(plain_loss)
    needed = (min if cube.action.take else max)(needs(sure_loss), wins)  # The line may be a little out at a tie.
    return TakePoint(wins, needed, plain if needed - plain >= 2 * NOTABLE else None)


def _taker(situation: Situation) -> Situation:
    """As the other side sees it, once it has taken."""
    return situation._replace(cube=situation.cube.taken()).flipped()


def _double_point(situation: Situation, cube: CubeEquities) -> claims.DoublePoint | None:
    opens, closes, _too_good = window(situation, cube)
    is_borne_out = (cube.chances.win >= opens) == cube.action.double and FEWEST_WINS < opens < closes
    return claims.DoublePoint(cube.chances.win, opens) if is_borne_out else None


def _race(computer: "Computer", position: Position) -> Race:
    mine, theirs, pips = position.mine, position.theirs, (position.my_pips, position.their_pips)
    checkers, to_cross = (sum(mine[1:]), sum(theirs[1:])), (crossings(mine), crossings(theirs))
    if not any(to_cross):
        return Race(pips, checkers, rolls=(computer.rolls_to_bear_off(mine), computer.rolls_to_bear_off(theirs)))
    with_wastage = pips[0] + wastage(mine), pips[1] + wastage(theirs)
    race = Race(pips, with_wastage=with_wastage if abs(wastage(mine) - wastage(theirs)) > 2 else None)
    is_near = min(to_cross) <= 2 and max(to_cross) <= 6 and to_cross[0] != to_cross[1]
    return race._replace(checkers=checkers if 0 in to_cross else None, crossings=to_cross if is_near else None)


def _board(
    computer: "Computer", situation: Situation, cube: CubeEquities, rolls: list[Outcome], *, is_strong: bool
) -> tuple[claims.CubeReason | None, ...]:
    """What bears the verdict out comes first: the doubler's side, if it `is_strong`."""
    position, variant, swing = situation.position, situation.terms.variant, threat(rolls, is_strong=is_strong)
    if not variant.in_contact(position):
        return _race(computer, position), swing
    if not variant.has_bar or situation.terms.giveaway:
        return (swing,)
    is_shot_told, is_close = swing is not None and swing.event == Event.HIT, cube.chances.lose > RISKY
    doublers = doublers_case(rolls, cube, is_shot_told=is_shot_told) if cube.chances.win >= HOPELESS else None
    takers = None if cube.plays_on else takers_case(position, is_take=cube.action.take, is_close=is_close)
    return (doublers, swing, takers) if is_strong else (takers, doublers, swing)


def _market(computer: "Computer", situation: Situation, rolls: list[Outcome]) -> Market:
    def lost_after(outcome: Outcome) -> float:
        if ending := situation.ending(outcome.result):
            return 1.0 if ending.mover_won else 0.0
        replies = outcomes(computer, situation.after(outcome.result))
        return mean((reply.roll, 1.0 if -reply.equity >= CASH else 0.0) for reply in replies)

    lost = {outcome.roll: lost_after(outcome) for outcome in sorted(rolls, key=lambda outcome: -outcome.equity)}
    moving = {outcome.roll for outcome in rolls if outcome.result != situation.position}
    return Market(mean(lost.items()), tuple(roll for roll, share in lost.items() if share > 0.5 and roll in moving))


def _keeps_cube(computer: "Computer", situation: Situation, cube: CubeEquities) -> claims.KeepsCube | None:
    if cube.action.double or situation.cube.owner != Owner.MOVER:
        return None
    centred = computer.judge_cube(situation._replace(cube=Cube(situation.cube.value)))
    worth = cube.no_double - centred.no_double
    return claims.KeepsCube(worth) if worth >= NO_MISTAKE else None


def _for_money(computer: "Computer", kind: Kind, situation: Situation, cube: CubeEquities) -> CubeForMoney | None:
    if situation.terms.length == MONEY and not situation.jacoby_applies:
        return None
    money = computer.judge_cube(for_money(situation))
    found = _difference(kind, situation, cube, money)
    if (not found or found.is_close) and kind == Kind.DOUBLE and cube.action.double:
        reply = _difference(Kind.TAKE, situation, cube, money)
        return found if found and (not reply or reply.is_close) else reply
    return found


def _difference(kind: Kind, situation: Situation, cube: CubeEquities, money: CubeEquities) -> CubeForMoney | None:
    reference = for_money(situation)

    def lead(each: CubeEquities) -> float:
        """How strongly the figures speak for the doubler: for a pass, or for a double."""
        return each.take - each.passed if kind == Kind.TAKE else each.doubled - each.no_double

    sign = 1 if (not cube.action.take if kind == Kind.TAKE else cube.action.double) else -1
    margin = sign * lead(money)
    chances = figures(cube.chances)
    if kind == Kind.DOUBLE and sign < 0 and cube.action.take and money.is_too_good:  # No double, for another reason.
        if cube.plays_on:
            return None
        doubling = {figure: -chance for figure, chance in chances.items()}
        cause = gammon_cause(doubled_prices(situation), doubled_prices(reference), doubling, NOTABLE)
        return CubeForMoney(kind, False, True, (cause,) if cause else (), None)
    if margin >= NO_MISTAKE or sign * lead(cube) - margin < NO_MISTAKE:
        return None
    if kind == Kind.DOUBLE and margin > 0 and money.action == cube.action == (True, False):  # It is as clear a cash.
        return None
    is_close = margin > -NO_MISTAKE
    if kind == Kind.DOUBLE and (cube.is_too_good or money.is_too_good):
        playing_on = {figure: -sign * chance for figure, chance in chances.items()}
        cause = gammon_cause(held_prices(situation), held_prices(reference), playing_on, NOTABLE / 2)
        is_dead = sign < 0 and not _taker(situation).cube_matters
        why = (_plainly(cause, situation, 1),) if cause else (Cause.DEAD_CUBE,) if is_dead else ()
        return CubeForMoney(kind, is_close, money.is_too_good, why, None)
    if kind == Kind.DOUBLE and sign > 0 and is_free_double(situation):
        return CubeForMoney(kind, is_close, False, (Cause.FREE_DOUBLE,), None)
    here, there = take_point(situation, cube), take_point(reference, money)
    move = sign * (here.needs - there.needs) if here and there else 0
    moved = there.needs if there and move >= NOTABLE / 2 else None
    doubling = {figure: sign * chance for figure, chance in chances.items()}
    least = max(NOTABLE / 2, move / 2) if moved else NOTABLE
    gammons = gammon_cause(doubled_prices(situation), doubled_prices(reference), doubling, least)
    gammons = gammons if _is_common(gammons, cube.chances) else None
    redouble = _redouble_cause(situation, sign > 0)
    redouble = None if gammons and redouble == Cause.OWNING_WORTH_LESS else redouble  # The gammons say more.
    causes: tuple[Cause | None, ...] = (_odds_cause(situation, sign > 0), redouble, gammons)
    if sign > 0 and _is_free_pass(situation):
        causes = (Cause.FREE_PASS,)
    plain_move = sign * (plain_window(situation).take_point - plain_window(reference).take_point)
    if plain_move >= max(move, NOTABLE) / 2 and not any(causes):
        causes = (Cause.TAKE_POINT_MOVED,)
    held = stakes_of(situation)
    told = tuple(_plainly(cause, situation, 2) for cause in causes if cause)
    return CubeForMoney(kind, is_close, False, told, moved, (*held.match_chances, *held.taken.match_chances))


def _is_common(cause: Cause | None, chances: Chances) -> bool:
    """The price of what seldom happens is no reason."""
    if cause in (Cause.BACKGAMMON_WORTHLESS, Cause.BACKGAMMON_LOSS_FREE):
        return max(chances.koks, chances.lose_koks) >= COMMON / 2
    return (chances.lose_mars if cause in CAUSES[Figure.GAMMONS_LOST] else chances.mars) >= COMMON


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
    taker = _taker(situation)
    if not taker.cube_matters:
        return Cause.DEAD_CUBE if favours_doubler else None
    if is_free_double(taker):
        return None if favours_doubler else Cause.FREE_REDOUBLE
    sooner = 0.5 - plain_window(taker).opens  # For money, with a dead cube and no gammons, it starts at even chances.
    if favours_doubler:
        return Cause.OWNING_WORTH_LESS if sooner <= -2 * NOTABLE and taker.my_score >= taker.their_score else None
    return Cause.OWNING_WORTH_MORE if sooner >= 2 * NOTABLE and taker.my_score < taker.their_score else None


def _odds_cause(situation: Situation, favours_doubler: bool) -> Cause | None:
    """For money a take adds as much to a win as to a loss."""
    held = stakes_of(situation)
    gain, loss = held.taken.win - held.win, held.loss - held.taken.loss
    is_uneven = gain > UNEVEN * loss if favours_doubler else loss > UNEVEN * gain
    goes_higher = is_free_double(_taker(situation))
    return Cause.UNEVEN_ODDS if is_uneven and not goes_higher else None
