"""What waits for the member, or is news to them. It stands above every page of the club."""

import time
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from game.i18n import _
from game.online.club.parts import BoardMatch, Call, Ending, Offer, Table
from game.ui.club import words
from game.ui.club.matches import result_controls
from game.ui.club.pieces import ClubView, line, offered_terms, result_line, versus
from game.ui.club.words import call_title, challenge_title, terms_line
from game.ui.shell.markup import joined, tag

RECENT_SECONDS = 10 * 60  # For so long, a member's last result is on the first page.


def calls(scene: ClubView) -> Iterator[Markup]:
    """These have a deadline, so they stay in view as the page scrolls."""
    return (_call(scene, call) for call in scene.me["calls"])


def own_affairs(scene: ClubView, page: str) -> Iterator[Markup]:
    me, client = scene.me, scene.client
    for offer in me["challenges"]:
        decline = scene.button(_("Decline"), partial(client.decline, offer["id"]))
        accept = scene.button(_("Accept"), partial(client.accept, offer["id"]), "primary")
        yield line(challenge_title(offer), offered_terms(offer), decline, accept)
    yield from (_own_table(scene, each) for each in me["tables"])
    yield from (_board_match(scene, each) for each in me["boards"])
    if ending := words.unseen_ending(client):
        yield _ending(scene, ending)
    if me["offer"]:
        yield _own_offer(scene, me["offer"])
    elif client.wanted_table and not me["calls"]:
        yield line(_("Waiting for the server…"), "", scene.button(_("Stop"), partial(client.withdraw)))
    elif page == "play" and not (me["calls"] or me["tables"]):
        yield from (result_line(scene, each) for each in me["last"] if each["at"] > client.relay_time - RECENT_SECONDS)
    if client.push_key and scene.screen.could_notify() and _may_be_called(scene, page):
        allow = tag("button", _("Notify me"), data_do="notify")
        yield line(_("Hear your call even when the phone is locked"), "", allow, style="plain")
    if me["organiser"] and not client.membership.link_kept and page == "play":
        why = _("A browser can forget you. Your private link is then the only way back to your role.")
        show = tag("button", _("Show the link"), data_do="private")
        yield line(_("Keep your key to this club"), why, show, style="plain")


def _may_be_called(scene: ClubView, page: str) -> bool:
    """In a tournament that this page shows. On real boards nobody is."""
    if not scene.visit.has_parts or page not in ("play", "tournament"):
        return False
    shown = scene.parts["notices"]["running"] if page == "play" else [scene.parts["tournament"]]
    return any(each and each["id"] in scene.me["entered"] and not each["boards"] for each in shown)


def _call(scene: ClubView, call: Call) -> Markup:
    name, client = call["opponent"]["name"], scene.client
    if not call["fixture"]:
        return line(_("Opening a table with {name}…").format(name=name), terms_line(call))
    limit = time.strftime("%H:%M", time.localtime(call["deadline"] + client.ahead))
    if client.has_sat(call):
        return line(call_title(call), _("Waiting for {name}, who forfeits at {time}.").format(name=name, time=limit))
    if client.is_ready(call):
        return line(call_title(call), _("Sitting down… The server must hear of it by {time}.").format(time=limit))
    sit_down = partial(client.get_ready, call["fixture"])
    if call["sat"]:
        move = scene.button(_("Sit down here instead"), sit_down)
        return line(call_title(call), _("You have sat down on another device, or in another tab."), move)
    warning = _("Sit down by {time}, or you forfeit.").format(time=limit)
    return line(call_title(call), warning, scene.button(_("Sit down"), sit_down, "primary"))


def _own_table(scene: ClubView, table: Table) -> Markup:
    if scene.screen.has_seat(table["room"]):
        go = tag("a.button.primary", _("Go to the table"), href=f"#join={table['room']}")
        return line(versus(table), terms_line(table), go)
    how = _("Your seat is on another device. To play here, choose “Move to another device” at the table there.")
    return line(versus(table), how, tag("a.button", _("Watch"), href=f"#watch={table['room']}"))


def _board_match(scene: ClubView, own: BoardMatch) -> Markup:
    match, opponent = own["match"], own["opponent"]
    title = words.match_title(match["round"], own["consolation"], opponent["name"])
    names = {opponent["id"]: opponent["name"], scene.me["id"]: scene.me["name"]}
    note, controls = result_controls(scene, own["tournament"], match, names, "primary")
    return line(title, joined([words.length_text(match["length"]), note]), *controls)


def _ending(scene: ClubView, ending: Ending) -> Markup:
    link = tag("a.button", _("Results"), href=scene.href(f"tournament/{ending['tournament']}"))
    note = _("Your last match was forfeited.") if ending["forfeited"] else ""
    return line(words.ending_title(ending), note, link, scene.button(_("Close"), partial(scene.visit.see_ending)))


def _own_offer(scene: ClubView, offer: Offer) -> Markup:
    if offer["to"]:
        title = _("Waiting for {name} to answer").format(name=offer["to"]["name"])
    else:
        title = _("Looking for an opponent…")
    is_alone = scene.parts["club"]["here"] == 1
    why = _("Nobody else is here just now.") if is_alone else _("Nobody has taken up this game yet.")
    note = offered_terms(offer), why, " ", _("The search goes on while you play the computer.")
    stop = scene.button(_("Stop"), partial(scene.client.withdraw))
    computer = tag("button.primary", _("Play the computer"), data_do="computer")
    return line(title, offered_terms(offer) if offer["to"] else joined(note), stop, computer)
