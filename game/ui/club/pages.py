"""A club's pages as markup. Each function gives the regions of one page, by the ids of their elements."""

from collections.abc import Callable, Iterator
from functools import partial

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.messages import Remove
from game.online.club.parts import Offer, Post, Profile, Record, Table
from game.rules import VARIANTS
from game.ui.club import affairs, tournaments
from game.ui.club.feedback import SETTINGS
from game.ui.club.pieces import ClubView, line, lines, offered_terms, placed, result_line, tabs, versus
from game.ui.club.words import terms_line
from game.ui.shell.markup import joined, row, table, tag
from game.ui.shell.names import variant_name


def draw(scene: ClubView) -> dict[str, Markup]:
    """The page on show, if its parts have come, and what is above every page."""
    page = scene.visit.page.partition("/")[0]
    regions = PAGES[page](scene) if scene.visit.has_parts else {}
    pages = {"play": _("Play"), "ladder": _("Ladder")}
    pages |= {} if scene.is_lounge else {"tournaments": _("Tournaments"), "members": _("Members")}
    tab = {"tournament": "tournaments", "season": "tournaments", "member": "members"}.get(page, page)
    return regions | {
        "club-calls": lines(affairs.calls(scene)),
        "club-mine": lines(affairs.own_affairs(scene, page)),
        "club-pages": tabs(_("Club"), [(text, scene.href(name), name == tab) for name, text in pages.items()]),
        "club-unsettled": scene.feedback.the_rest(),
    }


def flags(scene: ClubView) -> list[str]:
    """Who is looking at what, for the styles."""
    page = scene.visit.page
    is_tournament = page.startswith("tournament/")
    tournament = scene.parts["tournament"] if is_tournament and scene.visit.has_parts else None
    facts = {"lounge": scene.is_lounge, "organiser": scene.me["organiser"], "busy": scene.me["offer"]}
    facts |= {"wide": is_tournament, "wall": scene.visit.is_wall}
    facts["open"] = tournament is not None and tournament["has_place"]
    facts["guest"] = _guest_on_show(scene) is not None
    return [flag for flag, is_so in facts.items() if is_so]


def play(scene: ClubView) -> dict[str, Markup]:
    parts, me = scene.parts, scene.me
    offers = [each for each in parts["offers"]["list"] if each["by"]["id"] not in (me["id"], *me["blocked"])]
    people, playing = parts["here"]["people"], parts["tables"]
    posts = sorted(parts["notices"]["posts"], key=lambda each: (each["pinned"], each["number"]), reverse=True)
    notices = [_post(scene, each) for each in posts if each["pinned"] or each["by"]["id"] not in me["blocked"]]
    pinned = [line(tag("bdi", each["text"]), _("Pinned"), style="plain") for each in posts if each["pinned"]]
    running = [tournaments.heading(scene, each) for each in parts["notices"]["running"]]
    said = [(who, text) for who, text in parts["chat"]["lines"] if who["id"] not in me["blocked"]]
    return {
        "club-offers": lines((_offer(scene, each) for each in offers), _("Nobody else has a table open.")),
        "club-tables": lines((_table(scene, each) for each in playing["list"]), _("No match is being played."))
        + _more(playing["count"] - len(playing["list"])),
        "club-here": tag("div.people", *map(scene.person, people)) + _more(parts["club"]["here"] - len(people)),
        "club-running": lines([*pinned[:1], *running]),
        "club-notices": lines(notices, _("Nothing is on the notice board.")),
        "club-chat": joined(tag("p", tag("b", tag("bdi", who["name"])), " ", tag("bdi", text)) for who, text in said),
        **scene.statuses("chat", "notice"),
    }


def ladder(scene: ClubView) -> dict[str, Markup]:
    shown = scene.parts["ladder"]
    if not shown["kinds"]:
        return {"club-ladder": tag("p.note", _("The ladder begins with the first match. Everybody starts at 1500."))}
    kinds = [(_kind_name(kind), scene.href(f"ladder/{kind}"), kind == shown["kind"]) for kind in shown["kinds"]]
    figures = _("Rating"), _("Won"), _("Lost")
    players = [
        scene.own_row(each["id"], row(placed(place, scene.person(each)), *_record(each)))
        for place, each in enumerate(shown["players"], 1)
    ]
    teams = [row(placed(at, tag("bdi", each["name"])), *_record(each)) for at, each in enumerate(shown["teams"], 1)]
    by_team = table("ranking", [_("Team"), *figures], teams) if teams else ""
    tables = table("ranking", [_("Player"), *figures], players), by_team
    return {"club-ladder": tabs(_("Ladders"), kinds) + tag("div.club-columns", *tables)}


def members(scene: ClubView) -> dict[str, Markup]:
    listed = sorted(scene.parts["members"]["list"], key=lambda each: (not each["here"], each["name"].casefold()))
    return {"club-members": lines(line(scene.person(each), _about(each), _challenge(scene, each)) for each in listed)}


def member(scene: ClubView) -> dict[str, Markup]:
    if not (who := scene.parts["member"]):
        return {"club-member": tag("p.note", _("There is no such member."))}
    ratings = [row(_kind_name(kind), *_record(record)) for kind, record in who["ratings"].items()]
    rivals = [row(scene.person(each), each["won"], each["lost"]) for each in who["rivals"]]
    own = table("ranking", [_("Ladder"), _("Rating"), _("Won"), _("Lost")], ratings)
    against = table("ranking", [_("Opponent"), _("Won"), _("Lost")], rivals)
    records = tag("div.club-part", own, tag("h3", _("Head to head")), against)
    latest = lines(result_line(scene, each) for each in who["results"])
    results = tag("div.club-part", tag("h3", _("Latest results")), latest)
    heading = tag("div", tag("h2", tag("bdi", who["name"])), tag("p.note", _about(who)))
    body = tag("div.club-columns", records, results) if who["results"] else tag("p.note", _("No matches yet."))
    controls = tag("div.buttons", *_member_controls(scene, who))
    return {"club-member": heading + controls + body, **scene.statuses("rename")}


PAGES: dict[str, Callable[[ClubView], dict[str, Markup]]] = {
    "play": play,
    "ladder": ladder,
    "members": members,
    "member": member,
    "tournaments": tournaments.listed,
    "tournament": tournaments.page,
    "season": tournaments.season,
    "settings": lambda scene: scene.statuses(*SETTINGS, "leave", "export", "delete"),
}


def _guest_on_show(scene: ClubView) -> Profile | None:
    is_drawn = scene.visit.page.startswith("member/") and scene.visit.has_parts
    who = scene.parts["member"] if is_drawn else None
    return who if who and who["guest"] and not who["removed"] else None


def _post(scene: ClubView, post: Post) -> Markup:
    number, is_pinned, controls = post["number"], post["pinned"], []
    if scene.me["organiser"]:
        label = _("Unpin") if is_pinned else _("Pin")
        controls.append(scene.sender(label, {"type": "pin", "notice": number, "on": not is_pinned}, "quiet"))
    if scene.me["organiser"] or post["by"]["id"] == scene.me["id"]:
        controls.append(scene.sender(_("Take down"), {"type": "unpin", "notice": number}, "quiet"))
    note = joined([tag("bdi", post["by"]["name"]), f" · {_('Pinned')}" if is_pinned else ""])
    return line(tag("bdi", post["text"]), note, *controls, style="pinned" if is_pinned else "")


def _offer(scene: ClubView, offer: Offer) -> Markup:
    who = joined([scene.person(offer["by"]), " ", tag("span.note", offer["rating"])])
    accept = scene.button(_("Play"), partial(scene.client.accept, offer["id"]), "primary")
    return line(who, offered_terms(offer), accept)


def _table(scene: ClubView, playing: Table) -> Markup:
    watch = tag("a.button", _("Watch"), href=f"#watch={playing['room']}")
    return line(versus(playing), terms_line(playing), "" if scene.screen.has_seat(playing["room"]) else watch)


def _more(count: int) -> Markup:
    return tag("p.note", ngettext("And {n} more.", "And {n} more.", count).format(n=count)) if count > 0 else Markup()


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
    return tag("button", _("Challenge"), data_do="offer", value=who["id"]) if may else Markup()


def _member_controls(scene: ClubView, who: Profile) -> Iterator[Markup]:
    me, number, name = scene.me, who["id"], who["name"]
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
        if who["organiser"]:
            warning = _("{name} will be an ordinary member.").format(name=name)
        else:
            warning = _("{name} will be able to change or delete anything.").format(name=name)
        yield scene.sender(label, {"type": "organiser", "member": number, "on": not who["organiser"]}, ask=warning)
    if who["guest"] and me["organiser"]:
        yield tag("button.primary", _("Link for this player"), data_do="claim")
    if me["organiser"] and number != me["id"]:
        warning = _("The results of {name} stay. To keep them from joining again, change the club’s link too.")
        remove = Remove(type="remove", member=number)
        yield scene.sender(_("Remove from the club"), remove, "danger", warning.format(name=name))
