"""What the buttons and keys do, where that takes a question or a wait."""

import asyncio

from js import window

from game.ai.jobs import ComputerTurn
from game.i18n import _
from game.table import Double, Move, Pass, Phase, Take
from game.ui.session.driver import PlayerCommand
from game.ui.session.questions import giving_up, hint_words
from game.ui.session.session import Session
from game.ui.session.words import Words, points
from web.play.screen import announce
from web.shell import dialogs
from web.shell.app import App
from web.shell.dialogs import Choice
from web.worker import client as worker


async def play_again(app: App) -> None:
    is_shared = app.session and len(app.session.driver.seats) == 2
    await (app.new_match.on_one_device() if is_shared else app.new_match.against_computer())


def pause_or_resume(app: App) -> None:
    app.matches.resume() if app.session and app.session.paused else app.matches.pause()
    app.say("")
    app.refresh()


async def roll(app: App) -> None:
    if not (session := app.session) or not session.may_roll:
        return
    if not session.has_cube_decision or await _is_cleared(app, session, None):
        app.table.act(Session.roll)


async def done(app: App) -> None:
    session = app.session
    if not (session and session.draft and session.phase == "done"):
        return
    if await _is_cleared(app, session, Move(session.seat, session.draft.steps)):
        app.table.act(Session.done)


async def _is_cleared(app: App, session: Session, command: PlayerCommand | None) -> bool:
    """Lets the tutor look first. The page is drawn as waiting only if that takes any time."""
    session.checking = True
    drawing = asyncio.get_event_loop().call_soon(app.refresh)
    try:
        if app.settings.tutor and not await app.features.require("study"):
            notice = _("The tutor could not be loaded, so it did not check that.")
            asyncio.get_event_loop().call_soon(app.say, notice)  # After the command, which clears the notice.
        is_cleared = all([await check(session, command) for check in app.hooks.before_command])
    finally:
        session.checking = False
        drawing.cancel()
    if is_cleared and app.session is session:
        return True
    app.refresh()
    return False


async def hint(app: App) -> None:
    """What master would do: a play is drawn as arrows, and a cube decision is said."""
    if not (session := app.session):
        return
    match, state = session.match, session.match.state
    try:
        command = await worker.run(ComputerTurn(state.situation, "master", session.seat, state.phase == Phase.DOUBLED))
    except worker.Unavailable as error:
        app.say(str(error))
        return
    if app.session is not session or session.match is not match:
        return
    was_rated = session.is_rated
    app.matches.mark_assisted()
    app.table.arrows = command.steps if isinstance(command, Move) else ()
    advice = hint_words(session, command)
    app.refresh()
    if isinstance(command, Move) and not app.settings.numbers:  # A screen reader has no arrows to follow.
        announce(_("Play {play}.").format(play=Words(session.driver).steps(command.steps, state)))
    app.say(f"{advice} {_('This match is now unrated.')}" if was_rated else advice)
    if await app.features.require("study") and app.session is session and session.match is match:
        app.hooks.hinted()


async def double(app: App) -> None:
    if (session := app.session) and session.may_double:
        stake = session.frame.state.cube_value
        text = _("If the double is taken, this game is played for {higher}. If it is passed, you win {lower}.")
        text = text.format(higher=points(2 * stake), lower=points(stake))
        is_sure = await dialogs.confirm(_("Double to {stake}?").format(stake=2 * stake), text, _("Yes, double"))
        if is_sure and await _is_cleared(app, session, Double(session.seat)):
            app.table.act(Session.double)


async def answer(app: App, *, take: bool) -> None:
    if not (session := app.session) or session.phase != "cube":
        return
    stake = session.frame.state.cube_value
    if take:
        text = _("This game will be played for {points}, and the cube will be yours.").format(points=points(2 * stake))
        is_sure = await dialogs.confirm(_("Take the double?"), text, _("Yes, take"))
    else:
        text = _("You will lose this game, and {points}.").format(points=points(stake))
        is_sure = await dialogs.confirm(_("Pass the double?"), text, _("Yes, pass"), "danger")
    if is_sure and await _is_cleared(app, session, (Take if take else Pass)(session.seat)):
        app.table.act(lambda session: session.answer(take=take))


async def take_back(app: App) -> None:
    if not (session := app.session):
        return
    if session.is_rated:
        text = _("You will get the same dice again, so this match will not be rated.")
        if not await dialogs.confirm(_("Take back your move?"), text, _("Yes, take back")):
            return
    if app.session is session:
        app.matches.take_back()
        app.table.arrows = ()
        app.refresh()


async def resign(app: App, *, ends_session: bool = False) -> None:
    """The match waits while the player decides. If it cannot, and the cost changes meanwhile, they are asked again."""
    app.matches.catch_up()
    session = app.session
    if not session or not session.is_running:
        return
    was_paused, session.looking_at = session.paused, None
    app.matches.pause()
    app.refresh()
    asked = giving_up(session, ends_session=ends_session)
    choice = await dialogs.ask(asked.title, asked.text, *(Choice(label, "danger") for label in asked.choices))
    if not app.matches.is_elsewhere and (choice is not None or not was_paused):
        app.matches.resume()
    if choice is None or app.session is not session or session.paused:
        app.refresh()
        return
    is_whole_match = list(asked.choices.values())[choice]
    if (ends_session or not is_whole_match) and asked.cost != giving_up(session).cost:
        await resign(app, ends_session=ends_session)
    else:
        app.table.act(lambda session: session.resign(whole_match=is_whole_match))
        window.scrollTo(0, 0)
