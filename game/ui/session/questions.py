"""What the page asks before a player gives up, and what it says of a hint."""

from typing import NamedTuple

from game.formats.notation import notation
from game.i18n import _
from game.rules import MONEY
from game.table import IN_PLAY, Double, Move, Pass, Phase, Take, other
from game.ui.session.driver import PlayerCommand
from game.ui.session.session import Session
from game.ui.session.words import Words, points


class GivingUp(NamedTuple):
    title: str
    text: str
    choices: dict[str, bool]  # Each label, and whether it gives up the whole match.
    cost: int | None  # Of the game in play.


def giving_up(session: Session, *, ends_session: bool = False) -> GivingUp:
    """An open session is ended by a button of its own, and there Resign is for one game."""
    state = session.match.state
    cost = state.resignation_cost(session.seat) if state.phase in IN_PLAY else None
    words, price = Words(session.driver), ""
    if cost:
        own, named = _("Resigning this game costs {points}."), _("Resigning this game costs {name} {points}.")
        price = words.about(session.seat, own, named, points=points(cost))
        if state.phase == Phase.DOUBLED and state.turn != session.seat and cost > state.cube_value:
            price += " " + _("Passing the double costs only {points}.").format(points=points(state.cube_value))
    if ends_session:
        warning = _("Ending the session resigns the game in play.")
        text = f"{warning} {price}" if cost else _("The score stands as it is.")
        return GivingUp(_("End the session?"), text, {_("End the session"): True}, cost)
    title = words.about(session.seat, _("Resign?"), _("Resign for {name}?"))
    if state.terms.length == MONEY:
        return GivingUp(title, price, {_("Resign the game"): False}, cost)
    text = _("Resigning the match loses it at the present score.")
    if cost and state.score[other(session.seat)] + cost < state.terms.length:  # Else both end the match.
        return GivingUp(title, f"{price} {text}", {_("Resign the match"): True, _("Resign the game"): False}, cost)
    return GivingUp(title, text, {_("Resign the match"): True}, cost)


def hint_words(session: Session, best: PlayerCommand | None) -> str:
    """A turn that is half made stays as it is. The arrows show once it fits the best play."""
    draft = session.draft
    if not (isinstance(best, Move) and draft):
        words: dict[type, str] = {Double: _("Double now."), Take: _("Take the double."), Pass: _("Pass the double.")}
        return words[type(best)] if best else _("Roll, and do not double.")
    if draft.turn.position == session.frame.state.begin_turn().then(*best.steps).position:
        return _("You have found the best play.")
    fits = draft.left_of(best.steps)
    if not session.settings.numbers:  # Then notation would name points that have no names.
        return _("Follow the arrows.") if fits else _("Undo, and follow the arrows.")
    advice = _("Play {play}.") if fits else _("Undo, and play {play}.")
    return advice.format(play=notation(best.steps))
