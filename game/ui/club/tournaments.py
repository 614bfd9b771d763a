"""Tournaments as markup: their list, each one's own page, and a season of them."""

import re
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from game.i18n import _, ngettext, pgettext
from game.online.club.messages import MOST_LENGTHS, Cancel, Enter, Format, NewTournament, PairRound, read_rules
from game.online.club.parts import Heading, TournamentPage
from game.online.club.protocol import FEWEST_PLAYERS, explain
from game.online.club.tournament import NOBODY
from game.rules.terms import LONGEST_OFFERED
from game.ui.club import matches, words
from game.ui.club.matches import name_of
from game.ui.club.pieces import ClubView, line, lines, placed
from game.ui.club.words import terms_line, tournament_title
from game.ui.shell.markup import joined, row, table, tag


def read_lengths(text: str) -> list[int] | None:
    """Such as "3, 5, 7". None if it is anything else."""
    numbers = re.findall(r"[^\s,;/–-]+", text)
    is_sound = all(each.isdecimal() and 1 <= int(each) <= LONGEST_OFFERED for each in numbers)
    return list(map(int, numbers)) if is_sound and len(numbers) <= MOST_LENGTHS else None


def listed(scene: ClubView) -> dict[str, Markup]:
    held = scene.parts["tournaments"]["list"]
    seasons = {each["season"].casefold(): each for each in reversed(held) if each["season"]}
    links = [line(_season_link(scene, each), _("Points over the season")) for each in reversed(seasons.values())]
    links += [heading(scene, each) for each in held]
    return {
        "club-tournaments": lines(links, _("No tournament has been held yet.")),
        "club-again": _again(scene, held[0]) if held else Markup(),
        "club-seasons": joined(tag("option", value=each["season"]) for each in seasons.values()),
        **scene.statuses("tournament"),
    }


def heading(scene: ClubView, tournament: Heading) -> Markup:
    link = tag("a.person", tag("bdi", tournament_title(tournament)), href=scene.href(f"tournament/{tournament['id']}"))
    return line(link, _summary(tournament), _sign_up(scene, tournament))


def page(scene: ClubView) -> dict[str, Markup]:
    if not (tournament := scene.parts["tournament"]):
        empty = dict.fromkeys(("club-matches", "club-standings", "club-entrants"), Markup())
        return empty | {"club-tournament": tag("p.note", _("There is no such tournament."))}
    is_knockout, stage = tournament["format"] == "knockout", tournament["stage"]
    draw_matches = matches.bracket if is_knockout else matches.one_round
    has_standings = stage == "finished" or (stage == "running" and not is_knockout)
    has_entrants = stage == "open" or (stage == "running" and scene.me["organiser"])
    return {
        "club-tournament": joined(_top(scene, tournament)),
        "club-matches": draw_matches(scene, tournament) if tournament["round"] else Markup(),
        "club-standings": matches.standings(scene, tournament) if has_standings else Markup(),
        "club-entrants": _entrants(scene, tournament) if has_entrants else Markup(),
        "club-candidates": joined(tag("option", value=name) for name in scene.parts["candidates"]["names"]),
        **scene.statuses("add"),
    }


def season(scene: ClubView) -> dict[str, Markup]:
    if not (shown := scene.parts["season"]):
        return {"club-season": tag("p.note", _("There is no such season."))}
    rows = []
    for place, player, *figures in shown["rows"]:
        person = scene.person({"id": player, "name": shown["names"][str(player)]})
        rows.append(scene.own_row(player, row(placed(place, person), *figures)))
    points = table("ranking", [_("Player"), pgettext("season", "Points"), pgettext("season", "Played"), _("Won")], rows)
    rule = _("A finished tournament gives a point for taking part, and one for each player who did not finish higher.")
    printing = tag("button.quiet", _("Print"), data_do="print")
    top = tag("div.club-heading", tag("h2", tag("bdi", shown["title"])), tag("div.buttons", printing))
    held = lines(heading(scene, each) for each in shown["tournaments"])
    standing = tag("div.club-part", points if rows else "", tag("p.note", rule))
    return {"club-season": top + tag("div.club-columns", standing, held)}


def _again(scene: ClubView, last: Heading) -> Markup:
    same = NewTournament({**read_rules(last), "type": "tournament"})
    if last["stage"] == "open" or scene.feedback.waiting("tournament"):
        return Markup()
    return scene.button(_("The same as last time"), partial(scene.client.send, same), "primary")


def _season_link(scene: ClubView, tournament: Heading) -> Markup:
    return tag("a.person", tag("bdi", tournament["season"]), href=scene.href(f"season/{tournament['id']}"))


def _summary(tournament: Heading) -> str:
    kinds: dict[Format, str] = {"knockout": _("Knockout"), "round-robin": _("Round robin"), "swiss": _("Swiss")}
    kind = _("Knockout with a consolation") if tournament["consolation"] else kinds[tournament["format"]]
    in_round = _("Round {round} of {rounds}").format(round=tournament["round"], rounds=tournament["rounds"])
    running = _("Under way") if tournament["format"] == "knockout" else in_round
    stage = {"open": _("Open for sign-up"), "running": running, "finished": _("Finished")}[tournament["stage"]]
    count = ngettext("{n} player", "{n} players", tournament["players"]).format(n=tournament["players"])
    by_round = _("Lengths by round: {lengths}").format(lengths=", ".join(map(str, tournament["lengths"])))
    facts = stage, kind, count, terms_line(tournament), *([by_round] if tournament["lengths"] else [])
    return " · ".join([words.day(tournament["at"]), *facts])


def _sign_up(scene: ClubView, tournament: Heading) -> Markup:
    if not tournament["has_place"] or tournament["id"] in scene.me["entered"] + scene.me["withdrew"]:
        return Markup()
    enter = Enter(type="enter", tournament=tournament["id"], member=scene.me["id"], on=True)
    return scene.sender(_("Sign up"), enter, "primary" if tournament["stage"] == "open" else "")


def _withdraw(scene: ClubView, tournament: Heading, player: int) -> Markup:
    warning = _("{name} will forfeit all remaining matches.").format(name=name_of(scene, player))
    leave = Enter(type="enter", tournament=tournament["id"], member=player, on=False, seen=tournament["stage"])
    return scene.sender(_("Withdraw"), leave, ask=warning if tournament["stage"] == "running" else None)


def _top(scene: ClubView, tournament: TournamentPage) -> Iterator[Markup]:
    wait, number = tournament["wait"], tournament["id"]
    no_show = ngettext("A no-show forfeits after {n} minute.", "A no-show forfeits after {n} minutes.", wait)
    on_boards = _("Played on real boards. Either player reports the result, and the other or an organiser confirms it.")
    draw = _("The draw is random.") if tournament["random"] else _("Players are seeded by rating.")
    how = on_boards if tournament["boards"] else no_show.format(n=wait)
    rules = tag("span.rules", tag("br"), f"{how} {draw} {words.slow_warning(tournament)}")
    title = tag("h2", tag("bdi", tournament_title(tournament)))
    in_season = tag("p.note", _season_link(scene, tournament)) if tournament["season"] else ""
    yield tag("div", title, tag("p.note", _summary(tournament), rules), in_season)
    yield tag("div.buttons", *_controls(scene, tournament))
    yield tag("a.button.quiet.from-wall", _("Close"), href=scene.href(f"tournament/{number}"))
    if tournament["stage"] == "finished":
        yield from (tag("p.champion", _("Winner: {name}").format(name=name)) for name in _winners(scene, tournament))
    if tournament["awaits_pairing"]:
        yield tag("p.note", _("The round is over. An organiser pairs the next one."))
    if tournament["format"] != "knockout" and 0 < tournament["open_round"] < tournament["round"]:
        yield tag("p.warning", _("Round {round} has a match with no result.").format(round=tournament["open_round"]))
    for what, by, players in tournament["notes"]:
        if what == "corrected":
            text = _("{organiser} corrected a result: {name} beat {loser}")
        elif what == "cleared":
            text = _("{organiser} cleared the result of {name} against {loser}")
        else:
            text = _("{name} withdrew") if by in (players[0], NOBODY) else _("{organiser} withdrew {name}")
        name, loser, organiser = (name_of(scene, each) for each in (players[0], players[-1], by))
        yield tag("p.warning", text.format(name=name, loser=loser, organiser=organiser))


def _controls(scene: ClubView, tournament: TournamentPage) -> Iterator[Markup]:
    me, number, title = scene.me, tournament["id"], tournament_title(tournament)
    yield _withdraw(scene, tournament, me["id"]) if number in me["entered"] else _sign_up(scene, tournament)
    if me["organiser"] and tournament["stage"] == "open" and tournament["players"] < FEWEST_PLAYERS:
        yield tag("p.note.pending", explain("too-few-players"))
    elif me["organiser"] and tournament["stage"] == "open":
        warning = _("The draw of “{title}” is made now. A latecomer can enter only where there is a free place.")
        yield scene.sender(_("Start"), {"type": "start", "tournament": number}, "primary", warning.format(title=title))
    if me["organiser"] and tournament["awaits_pairing"]:
        pair = PairRound(type="pair", tournament=number, round=tournament["round"] + 1)
        yield scene.sender(_("Pair round {round}").format(round=pair["round"]), pair, "primary")
    if tournament["stage"] != "open":
        yield tag("button.quiet", _("Print"), data_do="print")
        yield scene.sender(_("Export as CSV"), {"type": "export", "tournament": number}, "quiet")
    yield tag("a.button.quiet.to-wall", _("For a wall screen"), href=scene.href(f"tournament/{number}/wall"))
    if me["organiser"]:
        warning = _("“{title}” will be gone, from its season too. Its matches stay on the ladder.").format(title=title)
        cancel = Cancel(type="cancel", tournament=number, seen=tournament["stage"])
        yield scene.sender(_("Delete"), cancel, "quiet", warning)


def _winners(scene: ClubView, tournament: Heading) -> list[str]:
    """A knockout whose finalists both stay away has none."""
    if tournament["format"] == "knockout":
        winners = [scene.parts["matches"]["rounds"][tournament["rounds"] - 1][0]["winner"]]
    else:
        winners = [each.player for each in scene.parts["standings"]["rows"] if each.place == 1 and each.won]
    return [name_of(scene, player) for player in winners if player != NOBODY]


def _entrants(scene: ClubView, tournament: Heading) -> Markup:
    entrants, rows = scene.parts["entrants"], []
    for player in entrants["players"]:
        if player not in entrants["withdrawn"]:
            person = scene.person({"id": player, "name": name_of(scene, player)})
            rows.append(line(person, "", _withdraw(scene, tournament, player) if scene.me["organiser"] else ""))
    return tag("h3", _("Players")) + lines(rows, _("Nobody has signed up yet."))
