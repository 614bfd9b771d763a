"""A club's pages as markup. Each function gives the regions of one page, by the ids of their elements."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.parts import Call, Offer, Profile, Record, Result, Table
from game.rules import VARIANTS
from game.ui.club import tournaments
from game.ui.club.pieces import ClubView, line, lines, placed, tabs
from game.ui.club.words import call_title, challenge_title, terms_line
from game.ui.shell.markup import joined, row, table, tag
from game.ui.shell.names import variant_name

RECENT_SECONDS = 10 * 60  # For so long, a member's last result is on the first page.


def frame(scene: ClubView, page: str) -> dict[str, Markup]:
    """What is above every page: all that waits for this member, and the way to the other pages."""
    pages = {"play": _("Play"), "ladder": _("Ladder")}
    pages |= {} if scene.is_lounge else {"tournaments": _("Tournaments"), "members": _("Members")}
    links = [(text, scene.href(name), name.startswith(page)) for name, text in pages.items()]
    return {"club-mine": lines(_own_affairs(scene, page)), "club-pages": tabs(_("Club"), links)}


def flags(scene: ClubView, page: str) -> list[str]:
    """Who is looking at what, for the styles."""
    is_tournament = page.startswith("tournament/")
    tournament = scene.parts["tournament"] if is_tournament and scene.client.showing == page else None
    facts = {"lounge": scene.is_lounge, "organiser": scene.me["organiser"], "busy": scene.me["offer"]}
    facts |= {"wide": is_tournament, "wall": page.endswith("/wall")}
    facts["open"] = tournament is not None and tournament["stage"] == "open"
    return [flag for flag, is_so in facts.items() if is_so]


def play(scene: ClubView) -> dict[str, Markup]:
    parts, me = scene.parts, scene.me
    offers = [each for each in parts["offers"]["list"] if each["by"]["id"] not in (me["id"], *me["blocked"])]
    people, playing = parts["here"]["people"], parts["tables"]
    notices = [
        line(tag("bdi", text), "", _take_down(scene, number) if me["organiser"] else "")
        for number, text in reversed(parts["notices"]["list"])
    ]
    said = [(who, text) for who, text in parts["chat"]["lines"] if who["id"] not in me["blocked"]]
    return {
        "club-offers": lines((_offer(scene, each) for each in offers), _("Nobody else has a table open.")),
        "club-tables": lines(map(_table, playing["list"]), _("No match is being played."))
        + _more(playing["count"] - len(playing["list"])),
        "club-here": tag("div.people", *map(scene.person, people)) + _more(parts["club"]["here"] - len(people)),
        "club-running": lines(tournaments.heading(scene, each) for each in parts["notices"]["running"]),
        "club-notices": lines(notices, _("Nothing is on the notice board.")),
        "club-chat": joined(tag("p", tag("b", tag("bdi", who["name"])), " ", tag("bdi", text)) for who, text in said),
    }


def ladder(scene: ClubView) -> dict[str, Markup]:
    shown = scene.parts["ladder"]
    if not shown["kinds"]:
        return {"club-ladder": tag("p.note", _("The ladder begins with the first match. Everybody starts at 1500."))}
    kinds = [(_kind_name(kind), scene.href(f"ladder/{kind}"), kind == shown["kind"]) for kind in shown["kinds"]]
    figures = _("Rating"), _("Won"), _("Lost")
    players = [row(placed(place, scene.person(each)), *_record(each)) for place, each in enumerate(shown["players"], 1)]
    teams = [
        row(placed(place, tag("bdi", each["name"])), *_record(each)) for place, each in enumerate(shown["teams"], 1)
    ]
    tables = [
        table("ranking", [_("Player"), *figures], players),
        table("ranking", [_("Team"), *figures], teams) if teams else "",
    ]
    return {"club-ladder": tabs(_("Ladders"), kinds) + tag("div.club-columns", *tables)}


def members(scene: ClubView) -> dict[str, Markup]:
    listed = sorted(scene.parts["members"]["list"], key=lambda each: (not each["here"], each["name"].casefold()))
    return {"club-members": lines(line(scene.person(each), _about(each), _challenge(scene, each)) for each in listed)}


def member(scene: ClubView) -> dict[str, Markup]:
    if not (who := scene.parts["member"]):
        return {"club-member": tag("p.note", _("There is no such member."))}
    ratings = [row(_kind_name(kind), *_record(record)) for kind, record in who["ratings"].items()]
    rivals = [row(scene.person(each), each["won"], each["lost"]) for each in who["rivals"]]
    records = tag(
        "div.club-part",
        table("ranking", [_("Ladder"), _("Rating"), _("Won"), _("Lost")], ratings),
        tag("h3", _("Head to head")),
        table("ranking", [_("Opponent"), _("Won"), _("Lost")], rivals),
    )
    results = tag(
        "div.club-part", tag("h3", _("Latest results")), lines(_result(scene, each) for each in who["results"])
    )
    heading = tag("div", tag("h2", tag("bdi", who["name"])), tag("p.note", _about(who)))
    body = tag("div.club-columns", records, results) if ratings else tag("p.note", _("No matches yet."))
    return {"club-member": heading + tag("div.buttons", *_member_controls(scene, who)) + body}


PAGES: dict[str, Callable[[ClubView], dict[str, Markup]]] = {
    "play": play,
    "ladder": ladder,
    "members": members,
    "member": member,
    "tournaments": tournaments.listed,
    "tournament": tournaments.page,
    "settings": lambda scene: {},
}


def _take_down(scene: ClubView, notice: int) -> Markup:
    return scene.sender(_("Take down"), {"type": "unpin", "notice": notice}, "quiet")


def _own_affairs(scene: ClubView, page: str) -> Iterator[Markup]:
    me, client = scene.me, scene.client
    for call in me["calls"]:
        yield _call(scene, call)
    for offer in me["challenges"]:
        decline = scene.sender(_("Decline"), {"type": "decline", "offer": offer["id"]})
        accept = scene.button(_("Accept"), partial(client.accept, offer["id"]), "primary")
        yield line(challenge_title(offer), terms_line(offer), decline, accept)
    for own in me["tables"]:
        yield line(
            _versus(own), terms_line(own), tag("a.button.primary", _("Go to the table"), href=f"#join={own['room']}")
        )
    if me["offer"]:
        yield _own_offer(scene, me["offer"])
    elif page == "play" and not (me["calls"] or me["tables"]):
        yield from (_result(scene, each) for each in me["last"] if each["at"] > client.relay_time - RECENT_SECONDS)


def _call(scene: ClubView, call: Call) -> Markup:
    name = call["opponent"]["name"]
    if not call["fixture"]:
        return line(_("Opening a table with {name}…").format(name=name), terms_line(call))
    limit = time.strftime("%H:%M", time.localtime(call["deadline"] + scene.ahead))
    if scene.client.is_ready(call):
        return line(call_title(call), _("Waiting for {name}, who forfeits at {time}.").format(name=name, time=limit))
    sit_down = scene.button(_("Sit down"), partial(scene.client.get_ready, call["fixture"]), "primary")
    return line(call_title(call), _("Sit down by {time}, or you forfeit.").format(time=limit), sit_down)


def _own_offer(scene: ClubView, offer: Offer) -> Markup:
    if offer["to"]:
        title = _("Waiting for {name} to answer").format(name=offer["to"]["name"])
    else:
        title = _("Looking for an opponent…")
    is_alone = scene.parts["club"]["here"] == 1
    why = _("Nobody else is here just now.") if is_alone else _("Nobody has taken up this game yet.")
    note = terms_line(offer), tag("br"), why, " ", _("The search goes on while you play the computer.")
    stop = scene.button(_("Stop"), partial(scene.client.withdraw))
    computer = scene.button(_("Play the computer"), partial(scene.screen.play_computer), "primary")
    return line(title, terms_line(offer) if offer["to"] else joined(note), stop, computer)


def _offer(scene: ClubView, offer: Offer) -> Markup:
    who = joined([scene.person(offer["by"]), " ", tag("span.note", offer["rating"])])
    return line(who, terms_line(offer), scene.button(_("Play"), partial(scene.client.accept, offer["id"]), "primary"))


def _table(playing: Table) -> Markup:
    return line(_versus(playing), terms_line(playing), tag("a.button", _("Watch"), href=f"#watch={playing['room']}"))


def _versus(playing: Table) -> Markup:
    return Markup(" – ").join(tag("bdi", player["name"]) for player in playing["players"])


def _more(count: int) -> Markup:
    return tag("p.note", ngettext("And {n} more.", "And {n} more.", count).format(n=count)) if count > 0 else Markup()


def _result(scene: ClubView, result: Result) -> Markup:
    title = Markup.escape(_("Won against {name}") if result["won"] else _("Lost to {name}"))
    day = time.strftime("%Y-%m-%d", time.localtime(result["at"]))
    note = " · ".join(filter(None, [" : ".join(map(str, result["score"])), terms_line(result), day]))
    change = tag("b.gain" if result["won"] else "b.loss", f"{result['change']:+.1f}".replace("-", "−"))
    return line(title.format(name=scene.person(result["opponent"])), note, change)


def _kind_name(kind: str) -> str:
    return {"tavli": _("Tavli"), "giveaway": _("Giveaway")}.get(kind) or variant_name(VARIANTS[kind])


def _record(record: Record) -> list[int]:
    return [record["rating"], record["won"], record["lost"]]


def _about(who: Profile) -> str:
    facts = [
        (_("Here now"), who["here"]),
        (_("Organiser"), who["organiser"]),
        (_("Added by name"), who["guest"]),
        (_("Muted"), who["muted"]),
        (_("No longer a member"), who["removed"]),
    ]
    return " · ".join(text for text, is_so in [*facts, (who["team"], who["team"])] if is_so)


def _challenge(scene: ClubView, who: Profile) -> Markup:
    may = who["here"] and who["id"] not in (scene.me["id"], *scene.me["blocked"])
    return scene.button(_("Challenge"), partial(scene.screen.offer_table, who["id"])) if may else Markup()


def _member_controls(scene: ClubView, who: Profile) -> Iterator[Markup]:
    me, number = scene.me, who["id"]
    if who["removed"]:
        return
    if number != me["id"] and not who["guest"]:
        is_blocked = number in me["blocked"]
        yield _challenge(scene, who)
        label = _("Unblock") if is_blocked else _("Block")
        yield scene.sender(label, {"type": "block", "member": number, "on": not is_blocked})
        if me["organiser"]:
            label = _("Unmute") if who["muted"] else _("Mute")
            yield scene.sender(label, {"type": "mute", "member": number, "on": not who["muted"]})
    if me["organiser"] and not who["guest"]:
        label = _("Take away the organiser’s role") if who["organiser"] else _("Make an organiser")
        warning = _("An organiser can change or delete anything.")
        yield scene.sender(label, {"type": "organiser", "member": number, "on": not who["organiser"]}, ask=warning)
    if me["organiser"] and number != me["id"]:
        warning = _("Their results stay. To keep them from joining again, change the club’s link too.")
        yield scene.sender(_("Remove from the club"), {"type": "remove", "member": number}, "danger", warning)
