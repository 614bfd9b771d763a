"""What the buttons and keys do, where that takes a question or a wait."""

from game.i18n import _
from game.table import IN_PLAY
from game.ui.session.session import Session
from game.ui.session.words import Words, points
from web.shell import dialogs
from web.shell.app import App
from web.shell.dialogs import Choice
from web.shell.dom import start


async def play_again(app: App) -> None:
    await (app.play_on_one_device if app.session and len(app.session.driver.seats) == 2 else app.play_computer)()


def pause_or_resume(app: App) -> None:
    app.matches.resume() if app.session and app.session.paused else app.matches.pause()
    app.say("")
    app.refresh()


def done(app: App) -> None:
    if app.session and app.session.phase == "done":
        app.session.checking = True
        app.refresh()
        start(_check_and_confirm(app, app.session))


async def _check_and_confirm(app: App, session: Session) -> None:
    try:
        is_cleared = all([await check(session) for check in app.hooks.before_done])
    finally:
        session.checking = False
    app.act(Session.done) if is_cleared and app.session is session else app.refresh()


async def double(app: App) -> None:
    if app.session and app.session.may_double:
        stake = app.session.frame.state.cube_value
        text = _("If the double is taken, this game is played for {higher}. If it is passed, you win {lower}.")
        text = text.format(higher=points(2 * stake), lower=points(stake))
        if await dialogs.confirm(_("Double to {stake}?").format(stake=2 * stake), text, _("Yes, double")):
            app.act(Session.double)


async def answer(app: App, *, take: bool) -> None:
    if not app.session or app.session.phase != "cube":
        return
    stake = app.session.frame.state.cube_value
    if take:
        text = _("This game will be played for {points}, and the cube will be yours.").format(points=points(2 * stake))
        is_sure = await dialogs.confirm(_("Take the double?"), text, _("Yes, take"))
    else:
        text = _("You will lose this game, and {points}.").format(points=points(stake))
        is_sure = await dialogs.confirm(_("Pass the double?"), text, _("Yes, pass"), "danger")
    if is_sure:
        app.act(lambda session: session.answer(take=take))


async def resign(app: App) -> None:
    """The match waits while the player decides. If it cannot, and the cost changes meanwhile, they are asked again."""
    app.matches.catch_up()
    session = app.session
    if not session or not session.is_running:
        return
    was_paused = session.paused
    app.matches.pause()
    app.refresh()
    cost = _resignation_cost(session)
    choices = [Choice(_("Resign the match"), "danger")]
    text = _("Resigning the match loses it at the present score.")
    if cost:
        choices.append(Choice(_("Resign the game"), "danger"))
        text = _("Resigning this game costs {points}.").format(points=points(cost)) + " " + text
    title = Words(session.driver).about(session.seat, _("Resign?"), _("Resign for {name}?"))
    choice = await dialogs.ask(title, text, *choices)
    if not app.matches.is_elsewhere and (choice is not None or not was_paused):
        app.matches.resume()
    if choice is None or app.session is not session or session.paused:
        app.refresh()
    elif choice and cost != _resignation_cost(session):
        await resign(app)
    else:
        app.act(lambda session: session.resign(whole_match=choice == 0))


def _resignation_cost(session: Session) -> int | None:
    state = session.match.state
    return state.resignation_cost(session.seat) if state.phase in IN_PLAY else None
