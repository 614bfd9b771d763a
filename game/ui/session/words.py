"""What is said about a match: on the status line, at a game's end, and to a screen reader."""

from game.i18n import _, language, ngettext
from game.rules import BAR, MONEY, OFF, How, Roll, Step
from game.table import Event, Phase, State, events, other
from game.ui.session.driver import Driver
from game.ui.shell.names import cafe_name, score_text, tavli_game_name
from game.ui.shell.settings import Settings


class Words:
    """Whole sentences, each in two forms: for "you", and for a side with a name. On a shared device both have names."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def about(self, seat: int, you: str, named: str, **values: object) -> str:
        sentence = you if self._driver.seats == (seat,) else named
        return sentence.format(name=self._driver.name(seat), **values)

    def news(self, event: Event, before: State) -> str:
        match event:
            case events.GameStarted():
                return self.new_game(before.apply(event))
            case events.OpeningThrown(roll):
                return self._opening(roll)
            case events.Rolled(seat, roll):
                you, named = _("You roll {high} and {low}."), _("{name} rolls {high} and {low}.")
                return self.about(seat, you, named, high=roll.high, low=roll.low)
            case events.Moved(seat, ()):
                return self.about(seat, _("You have no move."), _("{name} has no move."))
            case events.Moved(seat, steps):
                play = self.steps(steps, before)
                return self.about(seat, _("You play {play}."), _("{name} plays {play}."), play=play)
            case events.Doubled(seat):
                you, named = _("You double to {stake}."), _("{name} doubles to {stake}.")
                return self.about(seat, you, named, stake=2 * before.cube_value)
            case events.Took(seat):
                return self.about(seat, _("You take."), _("{name} takes."))
            case events.Passed(seat):
                return self.about(seat, _("You pass."), _("{name} passes."))
            case events.Resigned(seat, on_time=True):
                return self.about(seat, _("You ran out of time."), _("{name} ran out of time."))
            case events.Resigned(seat, whole_match=True) if before.terms.length == MONEY:
                return self.about(seat, _("You ended the session."), _("{name} ended the session."))
            case events.Resigned(seat):
                return self.about(seat, _("You resign."), _("{name} resigns."))
        return ""

    def new_game(self, state: State) -> str:
        title = _("Game {number}: {game}.") if state.terms.tavli else _("Game {number}.")
        sentences = [title.format(number=state.game, game=tavli_game_name(state.terms))]
        if state.crawford:
            sentences.append(_("The Crawford game: no doubling."))
        if state.first_roll:
            sentences.append(self.about(state.turn, _("You won, so you start."), _("{name} won, and so starts.")))
        return " ".join(sentences)

    def steps(self, steps: tuple[Step, ...], state: State) -> str:
        """Spelled out, since a screen reader makes a date or a fraction of 13/8."""
        landing = _("{step}, pinning") if state.terms.variant.pins else _("{step}, hitting")
        return "; ".join(landing.format(step=_step(step)) if step.hit else _step(step) for step in steps)

    def dice_wanted(self, state: State, entered: tuple[int, ...]) -> str:
        """Whose real dice are to be entered."""
        if state.phase != Phase.OPENING:
            return self.about(state.turn, _("Your dice"), _("Dice for {name}"))
        return self.about(min(len(entered), 1), _("Your opening die"), _("Opening die for {name}"))

    def result(self, state: State, viewer: int) -> tuple[str, str]:
        """Who won, then how and the score."""
        score = _("The score is {score}.").format(score=score_text((state.score[viewer], state.score[other(viewer)])))
        ended, gave_up = state.result, state.gave_up
        if state.winner is not None and gave_up and state.terms.length == MONEY:
            title = self.about(state.winner, _("You win the session"), _("{name} wins the session"))
            is_level = state.score[0] == state.score[1] and not gave_up.on_time
            return _("The session ends level") if is_level else title, f"{self.news(gave_up, state)} {score}"
        if state.winner is not None:
            title = self.about(state.winner, _("You win the match"), _("{name} wins the match"))
            if gave_up and gave_up.on_time:
                return title, f"{self.news(gave_up, state)} {score}"
            if ended is None or not 0 < state.terms.length <= state.score[state.winner]:
                how = self.about(other(state.winner), _("You resigned the match."), _("{name} resigned the match."))
                return title, f"{how} {score}"
        elif ended and ended.winner is not None:
            title = self.about(ended.winner, _("You win the game"), _("{name} wins the game"))
        else:
            title = _("A draw")
        if state.terms.tavli and state.winner is None:
            score += " " + _("The next game is {game}.").format(game=tavli_game_name(state.next_terms))
        return title, f"{_how(ended, state)} {score}"

    def _opening(self, roll: Roll) -> str:
        if roll.is_double:
            return _("A tie, {die} each. The dice are thrown again.").format(die=roll.first)
        you, named = _("{high} against {low}: you start."), _("{high} against {low}: {name} starts.")
        return self.about(int(roll.second > roll.first), you, named, high=roll.high, low=roll.low)


def cafe_cry(roll: Roll | None, settings: Settings) -> str:
    """The roll's café name, to go before a sentence, for a player who wants it."""
    is_wanted = language() == "tr" if settings.dice_names == "auto" else settings.dice_names == "on"
    return f"{cafe_name(roll).capitalize()}! " if roll and is_wanted else ""


def points(count: int) -> str:
    return ngettext("{n} point", "{n} points", count).format(n=count)


def _step(step: Step) -> str:
    if step.end == OFF:
        return _("{start} off").format(start=step.start)
    return (_("bar to {end}") if step.start == BAR else _("{start} to {end}")).format(start=step.start, end=step.end)


def _how(ended: events.GameEnded | None, state: State) -> str:
    if ended is None or ended.winner is None:
        return _("Nobody scores.")
    terms = state.terms
    is_plain = not (terms.cube or terms.koks)
    gammon = _("A gammon (mars), with no checker borne off: {points}.")
    sentences = {
        How.SINGLE: _("A single win: {points}."),
        How.MARS: gammon if is_plain else _("A gammon, with no checker borne off: {points}."),
        How.KOKS: _("A backgammon, with a checker still on the bar or in the winner's home: {points}."),
        How.HIT: _("The first hit wins: {points}."),
        How.MOTHER: _("The mother is pinned: {points}."),
        How.GIVEAWAY: _("The first to bear off loses: {points}."),
        How.PASSED: _("The double was passed: {points}."),
        How.RESIGNED: _("The game was resigned: {points}."),
    }
    if state.situation.jacoby_applies and terms.value(ended.how) > 1:
        return _("The cube was never turned, so by the Jacoby rule this is a single win.")
    return sentences[ended.how].format(points=points(ended.points))
