"""A verdict's reasons as sentences. Only the first line and the play for money use notation."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.
# fmt: off

from collections.abc import Iterable, Iterator

from game.ai.answers import CubeEquities
from game.coach import Kind, Mark, Verdict
from game.coach.reasons import claims
from game.coach.reasons.claims import Act, Cause, Change, Deed, Event, Figure, Purpose, Reason, Trait
from game.formats.notation import notation
from game.i18n import _
from game.rules import HOME, MONEY, OFF, Position, Variant, opposite
from game.ui.analysis.figures import percent, roll_text

FEW_LOSERS = 0.15  # A market that is lost less often is no worry.
FEW_GAMMONS = 0.02
ODD_TAKE_POINT = 0.1  # A lower one would only puzzle the reader.
ROLLS_NAMED = 4
FAR_AHEAD = 40  # Per cent.


def answer(verdict: Verdict) -> str:
    """What is right, and what the reasons compare it with."""
    if verdict.cube:
        return _cube_answer(verdict.decision.kind, verdict.cube) if verdict.decision.situation.may_double else ""
    if not (verdict.best and verdict.rival):
        return ""
    best, other = notation(verdict.best.steps), notation(verdict.rival.play.steps)
    if verdict.decision.play and verdict.decision.play.result == verdict.rival.play.result:
        return _("Better is {play}.").format(play=best)
    return _("{play} is better than {other}.").format(play=best, other=other)


def warning(verdict: Verdict) -> tuple[str, str]:
    """The tutor's title and text for a marked decision, for a player who may know neither notation nor equity."""
    decision = verdict.decision
    if verdict.best:
        title = _("There is a much better play") if verdict.mark == Mark.BLUNDER else _("There is a better play")
        return title, _("The solid arrows show the better play. The dashed ones show yours.")
    title, text = _cube_warning(verdict)
    return title, f"{text} {_('Below, you are the taker.') if decision.kind == Kind.TAKE else _('Below, you are the doubler.')}"


def _cube_warning(verdict: Verdict) -> tuple[str, str]:
    decision = verdict.decision
    if decision.kind == Kind.TAKE and decision.yes:
        return _("Better to pass"), _("Playing on for double the stake would cost you more than giving up this game.")
    if decision.kind == Kind.TAKE:
        return _("Better to take"), _("Giving up this game would cost you more than playing on for double the stake.")
    if not decision.yes:
        return _("Time to double"), _("You gain more by doubling now than by waiting.")
    if verdict.cube and verdict.cube.plays_on:
        return _("Too good to double"), _("Playing on for a gammon is worth more than a double.")
    return _("Too early to double"), _("Your chances are not yet enough to raise the stake and give the cube away.")


def sentences(verdict: Verdict) -> list[str]:
    return [sentence(reason, verdict) for reason in verdict.reasons or ()]


def sentence(reason: Reason, verdict: Verdict, *, is_own: bool = False) -> str:
    """If the decision `is_own`, the play that was made is called the reader's."""
    text = _sentence(reason, verdict, _play_names(verdict, is_own))
    return text[0].upper() + text[1:]


def _play_names(verdict: Verdict, is_own: bool) -> dict[str, str]:
    """Each also as a whole phrase with "after", which changes the words that follow it in some languages."""
    better, other = (_("the better play"), _("after the better play")), (_("the other play"), _("after the other play"))
    if is_own and verdict.decision.play and verdict.rival:
        made, yours = verdict.decision.play.result, (_("your play"), _("after your play"))
        if made == verdict.rival.play.result:
            other = yours
        elif made == verdict.plays[0].play.result and verdict.rival == verdict.plays[1]:
            better, other = yours, (_("the next best play"), _("after the next best play"))
    return {"better": better[0], "after_better": better[1], "other": other[0], "after_other": other[1]}


def _sentence(reason: Reason, verdict: Verdict, names: dict[str, str]) -> str:
    variant = verdict.decision.situation.terms.variant
    match reason:
        case claims.Idea():
            return _idea(reason, verdict, names)
        case claims.Builder(point, aims):
            text = _("{after_better} the checker on the {point} point is one more builder for the open {aims} points.") if aims[1:] else _("{after_better} the checker on the {point} point is one more builder for the open {aims} point.")
            return text.format(point=point, aims=_all(map(str, aims)), **names)
        case claims.Setback(best, 0):
            return _("The hit adds {pips} to the opponent's pip count, and it must enter before it can do anything else.").format(pips=best)
        case claims.Setback(best, other):
            return _("That adds {pips} to the opponent's pip count, against only {others} {after_other}.").format(pips=best, others=other, **names)
        case claims.Block(point, die, best, other):
            text = _("The {point} point stops the opponent's last checker from playing a {die}. Of its six numbers, that leaves {count} blocked instead of {others}.")
            return text.format(point=point, die=die, count=best, others=other)
        case Purpose():
            return _purpose(reason)
        case claims.Moment(facts):
            return _("Now is the time to be bold, while the opponent {facts}.").format(facts=_all(map(_fact, facts)))
        case claims.Trade(gains, costs, needs_cube):
            weighed = _("{better} {costs}, but it {deeds}. That pays only because of the cube.") if needs_cube else _("{better} {costs}, but it {deeds}, and that counts for more.")
            text = weighed if costs else _("{better} {deeds}.")
            same = [] if any(each.figure == Figure.WINS for each in gains + costs) else [_("wins about as often")]
            return text.format(deeds=_all([*same, *map(_change, gains)]), costs=_all(map(_change, costs)), **names)
        case claims.Rolls(Event.DANCE, True, best, 0):
            return _("{after_better} {count} of 36 rolls would leave the opponent on the bar.").format(count=best, **names)
        case claims.Rolls(event, True, best, other, target):
            text = _("Playing well, the opponent would {event} with {others} of 36 rolls {after_other}, and with {count} {after_better}.")
            text += " " + _("The extra shots are mostly at the checker on the {point} point.") if target else ""
            return text.format(event=_event(event, variant), count=best, others=other, point=target, **names)
        case claims.CostlyBlot(point, shots, wins, best_shots, best_wins, is_further_back):
            text = _("{other} leaves a blot on the {point} point. The opponent would {event} there with {count} of 36 rolls, and that leaves only {wins} to win.")
            if is_further_back:
                text += " " + _("{others} rolls would {event} {after_better}, but further back, where that costs fewer pips and leaves {best}.")
            elif best_shots:
                text += " " + _("{others} rolls would {event} {after_better}, but that hurts less, and leaves {best}.")
            return _filled(text, event=_event(Event.HIT, variant), point=point, count=shots, wins=wins, others=best_shots, best=best_wins, **names)
        case claims.Rolls(event, _are_replies, best, other):
            text = _("Next turn, played well as the board stands, {count} of 36 rolls would {event} {after_better}, and {others} {after_other}.")
            return text.format(event=_event(event, variant), count=best, others=other, **names)
        case claims.BlotToCome(best, other):
            text = _("Within two turns, played well as the board stands, the rolls would leave a blot {best} of the time {after_better}, and {others} {after_other}.")
            return _filled(text, best=best, others=other, **names)
        case claims.ShotToCome(best, other, guard):
            text = _("A checker on the {point} point is well placed for a shot.") + " " if guard else ""
            text += _("Once the opponent has replied, the next roll can hit {best} of the time {after_better}, and {others} {after_other}.")
            return _filled(text, best=best, others=other, point=guard, **names)
        case claims.Risk(best, other, if_hit, if_missed):
            text = _("The risk pays. The opponent would {event} with {count} of 36 rolls instead of {others}, but {better} wins {hit} even then, and {missed} otherwise.")
            return _filled(text, event=_event(Event.HIT, variant), count=best, others=other, hit=if_hit, missed=if_missed, **names)
        case claims.WorstReply(roll, _play, change, event, point):
            text = _("The most punishing reply {after_other} is {roll}: against it, {better} {gain}.")
            if event == Event.DANCE:
                text += " " + _("That roll would leave the opponent on the bar {after_better}.")
            elif event and point:
                text += " " + _("With that roll the opponent would {event} on the {point} point, but only {after_other}.")
            elif event:
                text += " " + _("With that roll the opponent would {event}, but only {after_other}.")
            elif point:
                text += " " + _("That roll would land on the {point} point, which {better} holds.")
            return text.format(roll=roll_text(roll), gain=_change(change), event=event and _event(event, variant), point=point, **names)
        case claims.PlayForMoney():
            return _play_for_money(reason, verdict, names["other"])
    assert verdict.cube
    return _cube_sentence(reason, verdict, verdict.cube)


def _filled(text: str, **parts: object) -> str:
    """Chances are written as whole per cents."""
    return text.format(**{name: percent(part, 0) if isinstance(part, float) else part for name, part in parts.items()})


def _all(phrases: Iterable[str]) -> str:
    *first, last = list(phrases) or [""]
    return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last


def _compared(phrase: str, best: object, other: object) -> str:
    return _("{phrase} ({best} against {other})").format(phrase=phrase, best=best, other=other)


def _percents(first: float, second: float) -> tuple[str, str]:
    """With a decimal where whole numbers would hide or swell the difference."""
    decimals = 1 if abs(first - second) < 0.02 else 0
    return percent(first, decimals), percent(second, decimals)


def _change(change: Change) -> str:
    more, fewer = {
        Figure.WINS: (_("wins more often"), _("wins less often")),
        Figure.GAMMONS: (_("wins more gammons"), _("wins fewer gammons")),
        Figure.BACKGAMMONS: (_("wins more backgammons"), _("wins fewer backgammons")),
        Figure.GAMMONS_LOST: (_("loses more gammons"), _("loses fewer gammons")),
        Figure.BACKGAMMONS_LOST: (_("loses more backgammons"), _("loses fewer backgammons")),
    }[change.figure]
    return _compared(more if change.best > change.other else fewer, *_percents(change.best, change.other))


def _idea(idea: claims.Idea, verdict: Verdict, names: dict[str, str]) -> str:
    variant, after_best = verdict.decision.situation.terms.variant, verdict.plays[0].play.result

    def of(own: tuple[Deed, ...], rivals: tuple[Deed, ...]) -> str:
        gains = _all(_deed(deed, variant, after_best) for deed in own if deed.act not in claims.SPARING)
        blots = [str(deed.point) for deed in rivals if deed.act == Act.SHELTERS]
        under_fire = _("leaves blots under fire on the {points} points") if len(blots) > 1 else _("leaves a blot under fire on the {point} point")
        harms = [_deed(deed, variant, after_best) for deed in rivals if deed.act in claims.SPARING and deed.act != Act.SHELTERS]
        faults = _all([*harms, under_fire.format(points=_all(blots), point=blots[0])] if blots else harms)
        return _("{gains} but {faults}").format(gains=gains, faults=faults) if gains and faults else gains or faults

    deeds, others = of(idea.best, idea.other), of(idea.other, idea.best)
    if all(deed.act in claims.SPARING for deed in idea.best):
        text = _("{other} {others}; {better} {deeds} instead, which costs less.") if deeds else _("{other} {others}.")
    else:
        text = _("{better} {deeds}, while {other} {others}.") if others else _("{better} {deeds}.")
    return text.format(deeds=deeds, others=others, **names)


def _deed(deed: Deed, variant: Variant, after_best: Position) -> str:
    """One that only spares a harm is put as that harm."""
    act, point, count, rivals = deed
    aims = _("has more builders to attack the blot on the {point} point")
    covers = _("has more builders to cover its blot on the {point} point")
    if not (after_best.mine[point] or after_best.theirs[opposite(point)]):
        aims = _("has more builders aimed at the open {point} point")
    counted = {
        Act.PRIME: _("blocks with more points in a row"),
        Act.BOARD: _("has more home points"),
        Act.BLOTS: _("leaves fewer blots within reach"),
        Act.AIMS: (covers if after_best.mine[point] else aims).format(point=point),
        Act.GUARDS: _("spreads its outside checkers over more points to hit from"),
        Act.OFF: _("bears off more checkers"),
        Act.OUTSIDE: _("leaves fewer checkers outside home"),
        Act.PIPS_TO_HOME: _("leaves fewer pips to bring every checker home"),
    }
    if act in counted:
        return _compared(counted[act], count, rivals)
    is_anchor = variant.has_bar and point >= opposite(HOME + 1) and not after_best.theirs[OFF]
    makes = _("takes the {point} point") if variant.one_way else _("makes the {point} point")
    return {
        Act.HITS: _("pins a checker on the {point} point") if variant.pins else _("hits on the {point} point"),
        Act.HITS_TWO: _("pins two checkers") if variant.pins else _("puts two checkers on the bar"),
        Act.POINTS_ON: _("makes the {point} point with a hit"),
        Act.MAKES: _("anchors on the {point} point") if is_anchor else makes,
        Act.KEEPS: _("gives up the anchor on the {point} point") if is_anchor else _("gives up the {point} point"),
        Act.CLEARS: _("clears the {point} point"),
        Act.STARTS: _("starts the {point} point"),
        Act.KEEPS_SLOT: _("takes the slot off the {point} point"),
        Act.READIES: _("leaves just two checkers to clear from the {point} point"),
        Act.BUILDER: _("brings a builder to the {point} point"),
        Act.SPARES_STACK: _("piles another checker on the {point} point"),
        Act.KEEPS_TIDY: _("leaves a blot in its home board"),
        Act.KEEPS_EVEN: _("leaves an odd number of checkers on its two highest points"),
        Act.KEEPS_SPARE: _("strips the {point} point of its spares"),
        Act.STRANDS_NONE: _("leaves a lone checker behind on the {point} point"),
        Act.ADVANCES: _("moves a back checker up to the {point} point"),
        Act.KEEPS_PIN: _("lets go of the pin on the {point} point"),
        Act.RUNS: _("runs with more back checkers") if rivals else _("runs from the back"),
        Act.FREES: _("gets the back checkers moving"),
        Act.JUMPS: _("gets more checkers out from behind the opponent's prime") if rivals else _("gets a checker out from behind the opponent's prime"),
        Act.GETS_AWAY: _("leaves no checker behind the 13 point"),
        Act.STAYS: _("stays at the back"),
        Act.WAITS: _("stays back on the {point} point").format(point=count),
        Act.SPLITS: _("splits the back checkers"),
        Act.STEPS_UP: _("steps up to the edge of the block, on the {point} point"),
        Act.BURIES_NONE: _("buries a checker on the {point} point"),
        Act.IN_REACH: _("puts more checkers past the open {point} point") if count > rivals + 1 else _("puts a checker past the open {point} point"),
        Act.RACES: _("breaks contact and races"),
        Act.KEEPS_CONTACT: _("keeps contact"),
        Act.FILLS: _("fills the empty {point} point"),
        Act.KEEPS_FILLED: _("opens a gap on the {point} point"),
        Act.LEAVES_HEAD: _("brings more checkers off the head") if rivals else _("brings a checker off the head"),
    }[act].format(point=point)


def _purpose(purpose: Purpose) -> str:
    return {
        Purpose.HOME_POINT: _("Each home point makes it harder for a checker to enter after a hit, now or later."),
        Purpose.HOLDS_HIT: _("A shot may still come, and a hit is worth much more with a board that holds the checker."),
        Purpose.WANTED_POINT: _("Of the two hits, this one is on the point that both sides want most."),
        Purpose.FREES_SPARE: _("An anchor needs only two checkers. Once out, the spare one has moves to play, so the home board need not break while waiting for a shot."),
        Purpose.SPARE_MOVES: _("Spares on the higher points are the moves that let the next rolls be played without a blot."),
        Purpose.PILE: _("A point that is made already gains little from one more checker, which then has fewer points left to make."),
        Purpose.EVEN: _("With an odd number there, large rolls leave one checker behind as a blot."),
        Purpose.DEEP_HIT: _("A loose hit so deep in the board gains hardly any pips. The hitter is out of play if it is missed, and has the whole way to go again if it is hit back."),
        Purpose.REVIVES: _("The blot deep in the opponent's board is out of play where it is, and hitting it brings it back into the game."),
        Purpose.HIGHER: _("A higher point is the better one to own: it blocks a checker that has entered, and its checkers stay in play."),
        Purpose.KEY_POINT: _("The 5 and 4 points are the best ones to own: they block the back checkers, and keep the opponent from anchoring there."),
        Purpose.PRIME_SLOT: _("Once it is covered, that point lengthens the prime in front of the opponent's last checker."),
        Purpose.ANCHOR: _("An anchor cannot be attacked or closed out, and other checkers can land on it."),
        Purpose.HIGHER_ANCHOR: _("An anchor further up is harder to shut in, and easier to leave."),
        Purpose.DEEPER_ANCHOR: _("Behind in the race, the anchor further back is the one to hold: it stays in the opponent's way for longer."),
        Purpose.TEMPO: _("A hit takes away half of the opponent's roll, which leaves it less time to attack or to build."),
        Purpose.TIME_TO_CLEAR: _("Hitting and moving on leaves no blot there, and while the opponent is on the bar there is time to bring the last checkers in."),
        Purpose.ATTACK: _("Left alone, the checker that is hit could become an anchor. Now it must first come back in."),
        Purpose.LAST_CHECKER: _("That is the opponent's last checker back, and left alone it could get away. Now it must first come back in."),
        Purpose.SECOND_CHECKER: _("With two checkers on the bar the opponent needs both dice just to enter, and can move nothing else until both are in."),
        Purpose.ROLLS_PRIME: _("Behind a full prime a return hit costs little, so the hit is a cheap way to start the next point and roll the prime home."),
        Purpose.ROLLS_ON: _("A full prime is rolled home by starting the point in front of it. Being hit there costs little, since no checker gets past six points in a row."),
        Purpose.RUNNER: _("That checker was on its way to safety, and now has to start again."),
        Purpose.SPOILS_SLOT: _("That also takes away a point that the opponent had started."),
        Purpose.OUTER_POINT: _("A point just outside home stands in the way of the opponent's back checkers, and is a safe place to land."),
        Purpose.LANDING: _("A point out there gives the back checkers a safe place to land on their way round."),
        Purpose.ESCAPE: _("A checker that has got out can no longer be shut in, and has moves to play while the others hold their points."),
        Purpose.NO_RUN: _("Behind in the race there is nothing to run for, and a checker that stays back keeps the chance of a shot."),
        Purpose.ADVANCE: _("Further up, a back checker is harder to shut in behind the points that the opponent is making."),
        Purpose.TIMING: _("With a block built, the job is to get the back checkers out before the spare moves in front run out."),
        Purpose.SPLIT: _("Split, the back checkers can make a better anchor or hit with more rolls."),
        Purpose.BURIED: _("A checker so deep is out of the game: it can no longer help to make a good point, or play an awkward roll."),
        Purpose.SLOT: _("A point that is started needs only one more checker to be made."),
        Purpose.FREE_SLOT: _("No enemy is behind the point that is started, so now is the time to build, and have it made when a shot comes."),
        Purpose.BUILDER: _("A builder on a point of its own gives more rolls that make a good point next turn."),
        Purpose.NEXT_POINT: _("The open point is still wanted, and a checker that has passed it can never help to make it."),
        Purpose.GAMMON_RACE: _("The gammon is a race to bear off before the opponent gets home, so each checker off counts."),
        Purpose.OFF_RACE: _("The opponent has more checkers off already, so the race is still to be won, and speed counts as well as safety."),
        Purpose.WASTED: _("In a race the pips that take a checker so deep are wasted: it still needs a whole die to come off."),
        Purpose.CROSSING: _("Each checker outside needs a die of its own to come in, and nothing comes off until all are home."),
        Purpose.CLEARING: _("The rearmost point is the hardest to leave safely, and it gets harder as spare moves run out."),
        Purpose.BEARING_OFF: _("In a race every die that takes no checker off has to be made up with another."),
        Purpose.BEARING_IN: _("Nothing comes off until all are home, so pips that are spent inside home first are partly wasted."),
        Purpose.NO_GAP: _("A die that matches an empty point takes no checker off while higher points are held."),
        Purpose.PRIME: _("The longer the row, the fewer rolls get a checker past it."),
        Purpose.SPARE: _("A spare checker can make a new point, or play the next roll, without breaking an old one."),
        Purpose.GET_HOME: _("Ahead in the race, the plan is to get the back checkers away."),
        Purpose.COME_HOME: _("Ahead in the race, the job is to get past the anchor safely: that takes points to land on, and spare checkers to play."),
        Purpose.RACE: _("With little contact left this is mostly a race, so the plan is to bring checkers home without wasting pips."),
        Purpose.CLOSE_RACE: _("The race is close, so pips count: they belong to the checkers that have still to come home, and are mostly wasted inside it."),
        Purpose.LAST_LAP: _("Ahead in the race, the job is to get the last checker past the opponent. Every pip brings it nearer to safety, and one played at home does not."),
        Purpose.CLOSE_OUT: _("With the opponent on the bar, the job is to close the open points, or to hit a checker that enters there. That takes builders on different points, within six pips."),
        Purpose.MUST_HIT: _("The race is lost without a hit, and there may not be another shot."),
        Purpose.FREE_RUN: _("The opponent is on the bar and must enter first, which is the time to run."),
        Purpose.WAIT_FOR_SHOT: _("Behind in the race, the plan is to wait for a shot and be ready for it."),
        Purpose.GET_READY: _("Behind in the race, the main way to win is to hit a shot, so the plan is to build a board that will hold that checker."),
        Purpose.KEEP_BOARD: _("Little else can move without spoiling the home board, so a back checker has to get going."),
        Purpose.CONTAIN: _("The game hangs on catching the opponent's straggler, so the plan is to stay well back in its path, placed to hit it."),
        Purpose.STAY_SAFE: _("With an enemy still behind, the danger is a shot, so the plan is to leave a board that the next rolls can play safely."),
        Purpose.FIGHT: _("With the stronger home board an exchange of hits is welcome, since the opponent has more trouble getting back in."),
        Purpose.NO_FIGHT: _("Against the stronger home board a blot is a greater risk, since a checker that is hit has trouble getting back in."),
        Purpose.PAY_NOW: _("It is better to pay now than later: the play that is safer now only puts the blot off, and uses up spare moves."),
        Purpose.SAVE_GAMMON: _("The danger is a gammon, so the plan is to bring checkers home without wasting pips."),
        Purpose.SAVE_BACKGAMMON: _("The danger is a backgammon, so the back checkers have to get out of the opponent's home before it bears off its last checker."),
        Purpose.MORE_GAMMONS: _("The hit is chiefly for the gammon, which each checker on the bar makes harder to save."),
        Purpose.HURRY_GAMMON: _("So far ahead, the question is the gammon. That is a race to get home and bear off, and pips played inside home do little for it."),
        Purpose.POINTED: _("Both plays hit there, but with the point made the opponent cannot hit back on it."),
        Purpose.AMMUNITION: _("An attack needs spare checkers within reach, to hit with and then to cover."),
        Purpose.POOR_TARGET: _("A lone checker is a poorer target at the very back, on a point that the opponent has little wish to make."),
        Purpose.KEEPS_OUT: _("The longer the opponent stays on the bar, the more time there is to come in and bear off."),
        Purpose.SOLID: _("Points in a row can be cleared from the rear. A gap gives an enemy a place to wait for a shot, and leaves fewer places to land."),
        Purpose.HOME_BLOT: _("Hits are about to be exchanged, and a blot at home gives the opponent a shot from the bar."),
        Purpose.LOOSE_BLOTS: _("Each loose checker is one more for the opponent to pick up in an attack, and that is how gammons are lost."),
        Purpose.FREE_OFF: _("Holding back buys no safety here, and each checker off wins more of the games in which a shot is hit later."),
        Purpose.PRIME_EDGE: _("That blot stood at the edge of the opponent's prime, and once covered would have made it longer."),
        Purpose.UNDER_FIRE: _("A back checker that steps up alone lands on a point that the opponent wants, right in front of its spare checkers."),
        Purpose.NEARER_POINT: _("The point nearer home is the better block and landing place, and is easier to clear later."),
        Purpose.PICK_UP: _("With the opponent held there is no hurry, and a checker that stays back may pick up another blot for the gammon."),
        Purpose.FROM_THE_REAR: _("When a point has to go, the rearmost costs least: the others stay in a row, and its checkers are still of use as spares."),
        Purpose.BREAKS_CONTACT: _("Well ahead in the race, the real danger is a shot, and once past the last enemy there is none."),
        Purpose.SECOND_ANCHOR: _("Behind in the race, a second anchor makes it harder for the opponent to come home without leaving a shot."),
    }[purpose]


def _event(event: Event | int, variant: Variant) -> str:
    if isinstance(event, int):
        return _("make the {point} point").format(point=event)
    return {
        Event.HIT: _("pin a checker") if variant.pins else _("hit"),
        Event.DOUBLE_HIT: _("pin two checkers") if variant.pins else _("hit two checkers"),
        Event.POINT_ON: _("make a point with a hit"),
        Event.ANCHOR: _("make a new anchor"),
        Event.ESCAPE: _("run a back checker"),
        Event.HOME_POINT: _("make another home point"),
        Event.LONGER_BLOCK: _("lengthen its block"),
        Event.SAFETY: _("get every blot safe"),
        Event.BEAR_OFF: _("bear a first checker off"),
        Event.FINISH: _("bear the last checker off"),
        Event.DANCE: _("be left on the bar"),
        Event.BLOCKED: _("lose a move to a block"),
        Event.BLOT: _("leave a blot"),
        Event.CRUNCH: _("break a home point"),
        Event.MISS: _("fail to bear off with a die"),
    }[event]


def _play_for_money(reason: claims.PlayForMoney, verdict: Verdict, other: str) -> str:
    if reason.is_close:
        text = _("The score decides this: for money the two plays would be about equal.")
    elif verdict.rival and reason.play.result == verdict.rival.play.result:
        text = _("The score decides this: for money {other} would be right.").format(other=other)
    else:
        text = _("For money {play} would be best.").format(play=notation(reason.play.steps))
    return f"{text} {_cause(reason.cause)}" if reason.cause else text


def _cause(cause: Cause) -> str:
    return {
        Cause.GAMMON_WORTHLESS: _("Here winning a gammon gains nothing."),
        Cause.GAMMON_WORTH_LESS: _("Here winning a gammon gains less."),
        Cause.GAMMON_WORTH_MORE: _("Here winning a gammon gains more."),
        Cause.GAMMON_LOSS_FREE: _("Here losing a gammon costs nothing extra."),
        Cause.GAMMON_LOSS_CHEAPER: _("Here losing a gammon costs less."),
        Cause.GAMMON_LOSS_DEARER: _("Here losing a gammon costs more."),
        Cause.BACKGAMMON_WORTHLESS: _("Here winning a backgammon gains no more than a gammon."),
        Cause.BACKGAMMON_LOSS_FREE: _("Here losing a backgammon costs no more than a gammon."),
        Cause.WIN_ENDS_MATCH: _("A win ends the match at the present stake already. So a double gains nothing, and a pass would lose the match."),
        Cause.NO_CUBE: _("Here nobody can double, so the game has to be won on the board."),
    }[cause]


def _cube_answer(kind: Kind, cube: CubeEquities) -> str:
    double, take = cube.action
    if cube.should_beaver and (kind == Kind.TAKE or double):
        return _("This is a take and a beaver.") if kind == Kind.TAKE else _("This is a double and a beaver.")
    if kind == Kind.TAKE:
        return _("This is a take.") if take else _("This is a pass.")
    if double:
        return _("This is a double and a take.") if take else _("This is a double and a pass.")
    return _("This is not a double.") if take and not cube.plays_on else _("This is too good to double.")


def _cube_sentence(reason: claims.CubeReason, verdict: Verdict, cube: CubeEquities) -> str:
    match reason:
        case Cause():
            return _cause(reason)
        case claims.Race():
            return " ".join(_race(reason))
        case claims.Case():
            return _case(reason, verdict, cube)
        case claims.DoublePoint(wins, needs):
            has, needed = _percents(wins, needs)
            return _("The doubler wins {wins}, and needs about {needs} to double here.").format(wins=has, needs=needed)
        case claims.TakePoint(wins, needs, without_gammons):
            has, needed = _percents(wins, needs)
            text = _("The taker wins {wins}, and needs about {needs} to take.").format(wins=has, needs=needed)
            text += " " + _("A take and a pass are nearly equal.") if abs(cube.take - cube.passed) < claims.NO_MISTAKE else ""
            if without_gammons is not None:
                more = _("Gammons, lost in {gammons} of games, raise what it needs from {plain} to {needs}.") if without_gammons > ODD_TAKE_POINT else _("That allows for the gammons, which it loses in {gammons} of games.")
                text += " " + _filled(more, gammons=cube.chances.mars, plain=without_gammons, needs=needs)
            return text
        case claims.Market():
            return _market(reason, cube)
        case claims.Threat(event, rolls, then, otherwise):
            text = _("Playing well, the doubler would {event} with {rolls} of 36 rolls, and then wins {then}, against {otherwise} after the rest.")
            variant = verdict.decision.situation.terms.variant
            return _filled(text, event=_event(event, variant), rolls=rolls, then=then, otherwise=otherwise)
        case claims.PlayOn(gammons, losses, equity, is_pass_free, is_for_match):
            if gammons is None:
                text = _("A double collects the stake at once. Playing on still loses {losses} of games, and a gammon would add nothing without a double.")
            elif cube.is_too_good or cube.action.take:
                text = _("Played to the end, {gammons} of games are gammons and {losses} are lost. With the right to double later, playing on is worth {equity} times what a pass would pay.")
            elif gammons < FEW_GAMMONS:
                text = _("A double collects the stake at once. Playing on still loses {losses} of games, with hardly a gammon to gain.")
            else:
                text = _("A double collects the stake at once. Playing on is worth only {equity} of it, with {gammons} gammons won and {losses} of games lost.")
            if cube.plays_on and is_for_match:
                text += " " + _("A gammon wins the match even without a double.")
            if cube.is_too_good and is_pass_free:
                text = f"{_free_pass()} {text}"
            return _filled(text, gammons=gammons, losses=losses, equity=f"{equity:.2f}")
        case claims.KeepsCube(equity):
            return _("A redouble also gives the cube away. Owning it is worth {equity} here, since only its owner may double.").format(equity=f"{equity:.2f}")
        case claims.CubeForMoney():
            return _cube_for_money(reason, verdict, cube)


def _race(race: claims.Race) -> Iterator[str]:
    for text, pair in (
        (_("In the race the doubler, on roll, has {mine} pips to {theirs}."), race.pips),
        (_("Checkers left: {mine} to {theirs}."), race.checkers),
        (_("To get everything home takes the doubler {mine} and the taker {theirs} moves from one quarter of the board into the next, and each needs a die of its own."), race.crossings),
        (_("Stacks on low points and gaps on high ones waste pips: with those counted, it is {mine} to {theirs}."), race.with_wastage),
        (_("Rolls count for more than pips: with misses and doubles, the doubler needs {mine} on average and the taker {theirs}. The doubler goes first, and so wins whenever both take equally long."), race.rolls and [f"{each:.1f}" for each in race.rolls]),
    ):
        if pair:
            yield text.format(mine=pair[0], theirs=pair[1])


def _case(case: claims.Case, verdict: Verdict, cube: CubeEquities) -> str:
    side, rival = (_("the doubler"), _("the taker"))[:: 1 if case.is_doubler else -1]
    strengths, weaknesses = (_all(map(_fact, facts)) for facts in (case.strengths, case.weaknesses))
    text = _("{side} {deeds}, while {rival} {others}") if strengths and weaknesses else "{side} {deeds}" if strengths else "{rival} {others}"
    case_text = text.format(side=side, deeds=strengths, rival=rival, others=weaknesses)
    is_early = verdict.decision.kind == Kind.DOUBLE and not cube.action.double
    is_outweighed = cube.action.take and (verdict.decision.kind == Kind.TAKE or (is_early and not cube.plays_on))
    if case.is_doubler and not is_outweighed:
        return f"{case_text}."
    if case.is_doubler:
        return (_("It is no double even though {case}.") if is_early else _("It is a take even though {case}.")).format(case=case_text)
    if not cube.action.take:
        return _("It is a pass even though {case}.").format(case=case_text)
    return (_("Against a double: {case}.") if is_early else _("For the take: {case}.")).format(case=case_text)


def _fact(fact: claims.Fact) -> str:
    trait, own, rivals = fact
    return {
        Trait.THREATENS: _("threatens to hit with {count} of 36 rolls"),
        Trait.PRIME: _("blocks the way with {count} points in a row"),
        Trait.ATTACKS: _("has {count} checkers near home for an attack"),
        Trait.LEADS: _filled(_("leads the race by {share}"), share=own / 100) if own < FAR_AHEAD else _("is far ahead in the race"),
        Trait.BORNE_OFF: _compared(_("has borne off more checkers"), own, rivals),
        Trait.BACKGAME: _("holds {count} anchors for a late shot"),
        Trait.WAITS: _("can wait for a shot from the anchor on its {point} point"),
        Trait.BETTER_BOARD: _compared(_("has more home points"), own, rivals),
        Trait.GOOD_BOARD: _("has a {count}-point board to hold a checker that it hits"),
        Trait.ANCHOR: _("holds an anchor on its {point} point"),
        Trait.ESCAPED: _("has got its back checkers out"),
        Trait.NEARLY_PAST: _("has only {count} checkers left to bring past the enemy") if own > 1 else _("has only one checker left to bring past the enemy"),
        Trait.IN_THE_RACE: _("is about level in the race"),
        Trait.TRAPPED: _("has {count} back checkers to get past {board} enemy points") if own > 1 else _("has its last checker to get past {board} enemy points"),
        Trait.OUT_OF_PLAY: _("has {count} checkers out of play on its two lowest points") if own > 1 else _("has a checker out of play on its 1 point"),
        Trait.ON_BAR: _("has {count} checkers on the bar") if own > 1 else _("is on the bar against a {board}-point board") if rivals > 1 else _("is on the bar"),
        Trait.CRASHED: _("has a crashed home board"),
        Trait.STUCK: _("is running out of other moves before its own board breaks"),
        Trait.BLOTS: _("has {count} blots lying open") if own > 1 else _("has a blot under fire"),
        Trait.STACKED: _("has {count} checkers stacked on one point"),
        Trait.FAR_FROM_HOME: _("has {count} checkers to bring home before it can save the gammon"),
        Trait.NO_ANCHOR: _("has no anchor") if own > 1 else _("has a lone checker back that can be attacked"),
        Trait.DEEP_ANCHOR: _("has only a deep anchor on its {point} point"),
        Trait.MORE_BACK: _compared(_("has more checkers back"), own, rivals),
        Trait.WASTAGE: _("wastes more pips on low points"),
        Trait.NO_LEAD: _("has no clear lead in the race"),
        Trait.NO_THREAT: _("has nothing to hit or attack"),
        Trait.STILL_BACK: _("has yet to get {count} back checkers out") if own > 1 else _("has yet to get its last checker out"),
        Trait.TO_BRING_HOME: _("has yet to bring {count} checkers home past the enemy") if own > 1 else _("has yet to bring a checker home past the enemy"),
        Trait.FEW_ATTACKERS: _("has only {count} checkers near home to attack with"),
        Trait.BURIED: _("has {count} dead spares on its lowest points"),
        Trait.HOME_BLOTS: _("has {count} blots in its home board") if own > 1 else _("has a blot in its home board"),
        Trait.OPEN_BOARD: _("has only a {count}-point board"),
    }[trait].format(count=own, point=own, board=rivals)


def _free_pass() -> str:
    return _("A pass is almost free: every later game will be doubled too, so one point brings the doubler no nearer to the match. Even a slight underdog passes.")


def _market(market: claims.Market, cube: CubeEquities) -> str:
    if cube.is_too_good:
        text = _("The double can wait: after one more roll each, it would still be passed {lost} of the time.")
    elif cube.action.double:
        text = _("Waiting loses the market {lost} of the time: after one more roll each, the opponent could no longer take.")
    elif market.lost < FEW_LOSERS:
        text = _("Waiting risks little: after one more roll each, a double would still be taken {kept} of the time.")
    else:
        text = _("Waiting loses the market {lost} of the time. Otherwise the doubler can still double and be taken, or is glad to have waited, and that counts for more.")
    text = _filled(text, lost=market.lost, kept=1 - market.lost)
    named = _("Market losers include {rolls}.").format(rolls=_all(map(roll_text, market.rolls[:ROLLS_NAMED])))
    return f"{text} {named}" if cube.action.double and market.rolls else text


def _cube_for_money(reason: claims.CubeForMoney, verdict: Verdict, cube: CubeEquities) -> str:
    if reason.is_close:
        instead = _("a close decision")
    elif reason.kind == Kind.TAKE:
        instead = _("a pass") if cube.action.take else _("a take")
    elif reason.is_too_good and not cube.is_too_good:
        instead = _("too good to double")
    else:
        instead = _("no double") if cube.action.double else _("a double")
    if verdict.decision.situation.terms.length == MONEY:
        return _("Under the Jacoby rule gammons count only once the cube is turned. Without it this would be {action}.").format(action=instead)
    if reason.kind != verdict.decision.kind:
        text = _("The score decides the reply: for money it would be {action}.")
    elif reason.take_point is None:
        text = _("The score decides this: for money it would be {action}.")
    else:
        text = _("The score decides this: for money it would be {action}, with {needs} needed to take.")
    lost, won, lost_doubled, won_doubled = reason.match_chances or (0.0,) * 4
    odds = _filled(_("At this score the higher stake adds {gain} to the doubler's match chances if it wins, and costs {loss} if it loses."), gain=won_doubled - won, loss=lost - lost_doubled)
    taking = _filled(_("A pass leaves the taker {passed} to win the match; a take leaves it {won} after a win, and {lost} after a loss."), passed=1 - won, won=1 - lost_doubled, lost=1 - won_doubled)
    causes = {
        Cause.GAMMON_WORTHLESS: _("With the cube turned, the doubler's gammons gain nothing here."),
        Cause.GAMMON_WORTH_LESS: _("With the cube turned, the doubler's gammons gain less here."),
        Cause.GAMMON_WORTH_MORE: _("With the cube turned, the doubler's gammons gain more here."),
        Cause.GAMMON_WINS_MATCH: _("With the cube turned, a gammon wins the doubler the match."),
        Cause.GAMMON_LOSS_FREE: _("The taker's gammons gain nothing here."),
        Cause.GAMMON_LOSS_CHEAPER: _("The taker's gammons gain less here."),
        Cause.GAMMON_LOSS_DEARER: _("The taker's gammons gain more here."),
        Cause.DEAD_CUBE: _("Here the cube would be dead: the taker could never use it."),
        Cause.FREE_DOUBLE: _("A loss ends the match anyway, so a double risks nothing."),
        Cause.UNEVEN_ODDS: odds,
        Cause.TAKE_POINT_MOVED: taking,
        Cause.OWNING_WORTH_MORE: _("The taker needs the points more, so it can redouble early, and owning the cube is worth more to it than for money."),
        Cause.OWNING_WORTH_LESS: _("The taker has more to lose by a redouble, so it can seldom use the cube, and needs better chances to take it."),
        Cause.FREE_PASS: _free_pass(),
        Cause.FREE_REDOUBLE: _("The taker, with nothing more to lose, would redouble at once."),
    }
    lead = _filled(text, action=instead, needs=reason.take_point)
    if verdict.decision.kind == Kind.DOUBLE and (cube.is_too_good or (reason.is_too_good and cube.action.double)):
        causes = {
            Cause.GAMMON_WORTHLESS: _("Without a double, a gammon gains nothing here."),
            Cause.GAMMON_WORTH_LESS: _("Without a double, a gammon gains less here."),
            Cause.GAMMON_WORTH_MORE: _("Without a double, a gammon gains more here."),
            Cause.GAMMON_WINS_MATCH: _("A gammon wins the match even without a double."),
            Cause.DEAD_CUBE: _("Here the taker could never use the cube, so it passes sooner, and playing on risks less."),
        }
    return " ".join([lead, *(causes.get(each) or _cause(each) for each in reason.causes)])
