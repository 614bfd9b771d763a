"""A club's pages as markup. Each function gives the regions of one page, by the ids of their elements."""

import time
from collections.abc import Iterator

from markupsafe import Markup

from game.i18n import _, ngettext
from game.rules import VARIANTS
from game.rules.json_fields import Json
from game.ui.club import tournaments
from game.ui.club.pieces import ClubView, button, line, lines, placed, tabs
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


def play(scene: ClubView) -> dict[str, Markup]:
    parts, me = scene.parts, scene.me
    offers = [each for each in parts["offers"]["list"] if each["by"]["id"] not in (me["id"], *me["blocked"])]
    people, playing = parts["here"]["people"], parts["tables"]
    notices = [
        line(tag("bdi", text), "", button(_("Take down"), "unpin", "quiet", notice=number) * me["organiser"])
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
        table("ranking", [_("Team"), *figures], teams) * bool(teams),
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


def _own_affairs(scene: ClubView, page: str) -> Iterator[Markup]:
    me, client = scene.me, scene.client
    for call in me["calls"]:
        yield _call(scene, call)
    for offer in me["challenges"]:
        answers = (
            button(_("Decline"), "decline", offer=offer["id"]),
            button(_("Accept"), "accept", "primary", offer=offer["id"]),
        )
        yield line(challenge_title(offer), terms_line(offer), *answers)
    for own in me["tables"]:
        yield line(
            _versus(own), terms_line(own), tag("a.button.primary", _("Go to the table"), href=f"#join={own['room']}")
        )
    if offer := me["offer"]:
        yield _own_offer(scene, offer)
    elif page == "play" and not (me["calls"] or me["tables"]):
        yield from (_result(scene, each) for each in me["last"] if each["at"] > client.relay_time - RECENT_SECONDS)


def _call(scene: ClubView, call: Json) -> Markup:
    name = call["opponent"]["name"]
    if not call["fixture"]:
        return line(_("Opening a table with {name}…").format(name=name), terms_line(call))
    limit = time.strftime("%H:%M", time.localtime(call["deadline"] + scene.ahead))
    if scene.client.is_ready(call):
        return line(call_title(call), _("Waiting for {name}, who forfeits at {time}.").format(name=name, time=limit))
    sit_down = button(_("Sit down"), "sit", "primary", fixture=call["fixture"])
    return line(call_title(call), _("Sit down by {time}, or you forfeit.").format(time=limit), sit_down)


def _own_offer(scene: ClubView, offer: Json) -> Markup:
    if offer["to"]:
        title = _("Waiting for {name} to answer").format(name=offer["to"]["name"])
    else:
        title = _("Looking for an opponent…")
    is_alone = scene.parts["club"]["here"] == 1
    why = _("Nobody else is here just now.") if is_alone else _("Nobody has taken up this game yet.")
    note = terms_line(offer), tag("br"), why, " ", _("The search goes on while you play the computer.")
    controls = button(_("Stop"), "withdraw"), button(_("Play the computer"), "computer", "primary")
    return line(title, terms_line(offer) if offer["to"] else joined(note), *controls)


def _offer(scene: ClubView, offer: Json) -> Markup:
    who = joined([scene.person(offer["by"]), " ", tag("span.note", offer["rating"])])
    return line(who, terms_line(offer), button(_("Play"), "accept", "primary", offer=offer["id"]))


def _table(playing: Json) -> Markup:
    return line(_versus(playing), terms_line(playing), tag("a.button", _("Watch"), href=f"#watch={playing['room']}"))


def _versus(playing: Json) -> Markup:
    return Markup(" – ").join(tag("bdi", player["name"]) for player in playing["players"])


def _more(count: int) -> Markup:
    return tag("p.note", ngettext("And {n} more.", "And {n} more.", count).format(n=count)) * (count > 0)


def _result(scene: ClubView, result: Json) -> Markup:
    title = Markup.escape(_("Won against {name}") if result["won"] else _("Lost to {name}"))
    day = time.strftime("%Y-%m-%d", time.localtime(result["at"]))
    note = " · ".join(filter(None, [" : ".join(map(str, result["score"])), terms_line(result), day]))
    change = tag("b.gain" if result["won"] else "b.loss", f"{result['change']:+.1f}".replace("-", "−"))
    return line(title.format(name=scene.person(result["opponent"])), note, change)


def _kind_name(kind: str) -> str:
    return {"tavli": _("Tavli"), "giveaway": _("Giveaway")}.get(kind) or variant_name(VARIANTS[kind])


def _record(record: Json) -> list[int]:
    return [record["rating"], record["won"], record["lost"]]


def _about(who: Json) -> str:
    facts = {
        "here": _("Here now"),
        "organiser": _("Organiser"),
        "guest": _("Added by name"),
        "muted": _("Muted"),
        "removed": _("No longer a member"),
    }
    return " · ".join([text for fact, text in facts.items() if who[fact]] + [who["team"]] * bool(who["team"]))


def _challenge(scene: ClubView, who: Json) -> Markup:
    may = who["here"] and who["id"] not in (scene.me["id"], *scene.me["blocked"])
    return button(_("Challenge"), "offer", to=who["id"]) * may


def _member_controls(scene: ClubView, who: Json) -> Iterator[Markup]:
    me, number = scene.me, who["id"]
    if who["removed"]:
        return
    if number != me["id"] and not who["guest"]:
        is_blocked = number in me["blocked"]
        yield _challenge(scene, who)
        yield button(_("Unblock") if is_blocked else _("Block"), "block", member=number, on=not is_blocked)
        if me["organiser"]:
            yield button(_("Unmute") if who["muted"] else _("Mute"), "mute", member=number, on=not who["muted"])
    if me["organiser"] and not who["guest"]:
        label = _("Take away the organiser’s role") if who["organiser"] else _("Make an organiser")
        yield button(
            label,
            "organiser",
            ask=_("An organiser can change or delete anything."),
            member=number,
            on=not who["organiser"],
        )
    if me["organiser"] and number != me["id"]:
        warning = _("Their results stay. To keep them from joining again, change the club’s link too.")
        yield button(_("Remove from the club"), "remove", "danger", warning, member=number)
