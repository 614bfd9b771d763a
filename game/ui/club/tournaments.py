"""Tournaments as markup: their list, and each one's bracket or rounds, standings and players."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.messages import Enter
from game.online.club.parts import Heading, Match, TournamentPage
from game.online.club.tournament import NOBODY, UNKNOWN, Format
from game.ui.club.pieces import ClubView, line, lines, placed, tabs
from game.ui.club.words import terms_line
from game.ui.shell.markup import joined, row, table, tag

TREE_ROUNDS = 4  # A bracket's last rounds are drawn as a tree. An earlier one is too tall for that, and is a grid.
ROWS_A_COLUMN = 16


def listed(scene: ClubView) -> dict[str, Markup]:
    headings = (heading(scene, each) for each in scene.parts["tournaments"]["list"])
    return {"club-tournaments": lines(headings, _("No tournament has been held yet."))}


def heading(scene: ClubView, tournament: Heading) -> Markup:
    link = tag("a.person", tag("bdi", _title(tournament)), href=scene.href(f"tournament/{tournament['id']}"))
    return line(link, _summary(tournament), _sign_up(scene, tournament))


def page(scene: ClubView) -> dict[str, Markup]:
    if not (tournament := scene.parts["tournament"]):
        empty = dict.fromkeys(("club-matches", "club-standings", "club-entrants"), Markup())
        return empty | {"club-tournament": tag("p.note", _("There is no such tournament."))}
    is_knockout, has_begun = tournament["format"] == "knockout", tournament["stage"] != "open"
    draw_matches = _bracket if is_knockout else _round
    return {
        "club-tournament": joined(_top(scene, tournament)),
        "club-matches": draw_matches(scene, tournament) if tournament["round"] else Markup(),
        "club-standings": _standings(scene) if has_begun and not is_knockout else Markup(),
        "club-entrants": _entrants(scene, tournament) if not has_begun or scene.me["organiser"] else Markup(),
    }


def _title(tournament: Heading) -> str:
    return tournament["title"] or _("Tournament")


def _summary(tournament: Heading) -> str:
    kinds: dict[Format, str] = {"knockout": _("Knockout"), "round-robin": _("Round robin"), "swiss": _("Swiss")}
    kind, in_round = kinds[tournament["format"]], _("Round {round} of {rounds}").format(**tournament)
    running = _("Under way") if tournament["format"] == "knockout" else in_round
    stage = {"open": _("Open for sign-up"), "running": running, "finished": _("Finished")}[tournament["stage"]]
    count = tournament["players"]
    return " · ".join(
        [stage, kind, ngettext("{n} player", "{n} players", count).format(n=count), terms_line(tournament)]
    )


def _sign_up(scene: ClubView, tournament: Heading) -> Markup:
    may = tournament["stage"] == "open" and tournament["id"] not in scene.me["entered"]
    return scene.button(_("Sign up"), partial(scene.client.sign_up, tournament["id"]), "primary") if may else Markup()


def _withdraw(scene: ClubView, tournament: Heading, player: int) -> Markup:
    warning = _("All remaining matches will be forfeited.") if tournament["stage"] == "running" else None
    leave = Enter(type="enter", tournament=tournament["id"], member=player, on=False)
    return scene.sender(_("Withdraw"), leave, ask=warning)


def _top(scene: ClubView, tournament: TournamentPage) -> Iterator[Markup]:
    me, number, wait = scene.me, tournament["id"], tournament["wait"]
    rule = ngettext("A no-show forfeits after {n} minute.", "A no-show forfeits after {n} minutes.", wait).format(
        n=wait
    )
    rule = _("Played on real boards. An organiser enters the results.") if tournament["boards"] else rule
    yield tag("div", tag("h2", tag("bdi", _title(tournament))), tag("p.note", _summary(tournament), tag("br"), rule))
    controls = [_withdraw(scene, tournament, me["id"]) if number in me["entered"] else _sign_up(scene, tournament)]
    if me["organiser"] and tournament["stage"] == "open":
        warning = _("Nobody can sign up after this.")
        controls.append(scene.sender(_("Start"), {"type": "start", "tournament": number}, "primary", warning))
    if me["organiser"]:
        warning = _("Its matches stay on the ladder.")
        controls.append(scene.sender(_("Delete"), {"type": "cancel", "tournament": number}, "quiet", warning))
    controls.append(tag("a.button.quiet.to-wall", _("For a wall screen"), href=scene.href(f"tournament/{number}/wall")))
    yield tag("div.buttons", *controls)
    yield tag("a.button.quiet.from-wall", _("Close"), href=scene.href(f"tournament/{number}"))
    if tournament["stage"] == "finished":
        yield from (tag("p.champion", _("Winner: {name}").format(name=name)) for name in _winners(scene, tournament))
    for what, by, players in tournament["notes"]:
        if what == "corrected":
            text = _("{organiser} corrected a result: {name} beat {loser}")
        else:
            text = _("{name} withdrew") if (by,) == players else _("{organiser} withdrew {name}")
        name, loser, organiser = (_name(scene, each) for each in (players[0], players[-1], by))
        yield tag("p.warning", text.format(name=name, loser=loser, organiser=organiser))


def _winners(scene: ClubView, tournament: Heading) -> list[str]:
    """A knockout whose finalists both stay away has none."""
    if tournament["format"] == "knockout":
        winners = [scene.parts["matches"]["rounds"][-1][0]["winner"]]
    else:
        winners = [each.player for each in scene.parts["standings"]["rows"] if each.place == 1 and each.won]
    return [_name(scene, player) for player in winners if player != NOBODY]


def _name(scene: ClubView, player: int) -> str:
    return {NOBODY: _("Bye"), UNKNOWN: "…"}.get(player) or scene.parts["entrants"]["names"][str(player)]


def _bracket(scene: ClubView, tournament: Heading) -> Markup:
    rounds = scene.parts["matches"]["rounds"]
    names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}

    def column(matches: list[Match]) -> Markup:
        title = names.get(len(matches)) or _("Round {round}").format(round=matches[0]["round"])
        return tag("div.round", tag("h3", title), _matches(scene, tournament, matches))

    early, tree = rounds[:-TREE_ROUNDS], tag("div.bracket", *map(column, rounds[-TREE_ROUNDS:]))
    # What is being played comes first, so that a screen on the wall needs no scrolling.
    live = [each for each in early if any("winner" not in match for match in each)]
    return joined([*map(column, live), tree, *(column(each) for each in reversed(early) if each not in live)])


def _round(scene: ClubView, tournament: Heading) -> Markup:
    (matches,) = scene.parts["matches"]["rounds"]
    here, latest = f"tournament/{tournament['id']}", tournament["round"]
    shown = matches[0]["round"] if matches else latest  # Everybody may have withdrawn.
    links = [
        (each, scene.href(here if each == latest else f"{here}/{each}"), each == shown) for each in range(1, latest + 1)
    ]
    title = tag("h3", _("Round {round}").format(round=shown))
    return joined([title, tabs(_("Rounds"), links) if latest > 1 else "", _matches(scene, tournament, matches)])


def _matches(scene: ClubView, tournament: Heading, matches: list[Match]) -> Markup:
    return tag("ol.matches", *(_match(scene, tournament, each) for each in matches))


def _match(scene: ClubView, tournament: Heading, match: Match) -> Markup:
    players, is_decided = match["players"], "winner" in match

    def side(player: int) -> Markup:
        has_won = is_decided and player == match["winner"] != NOBODY
        winners, losers = (is_decided and match["score"]) or ("✓", "")
        style = "won" if has_won else "lost" if is_decided or player <= NOBODY else ""
        own = "own" if player == scene.me["id"] else ""
        points = tag("span", winners if has_won else losers)
        return tag(f"div.side.{style}.{own}", tag("bdi", _name(scene, player)), points)

    how = {"forfeit": _("Forfeit"), "corrected": _("Corrected")}.get(match["how"]) if is_decided else None
    room = None if is_decided else match["room"]
    controls = [tag("a.button.quiet", _("Watch"), href=f"#watch={room}")] if room else []
    if scene.me["organiser"] and min(players) > NOBODY:
        enter = partial(scene.screen.enter_result, tournament["id"], match)
        controls.append(scene.button(_("Change") if is_decided else _("Result"), enter, "quiet"))
    sides = tag("div.sides", *map(side, players), tag("div.note", how) if how else "")
    return tag("li", tag("div.match.bye" if NOBODY in players else "div.match", sides, *controls))


def _standings(scene: ClubView) -> Markup:
    """In short tables side by side, so that a wide screen shows a large field at once."""
    withdrawn, rows = scene.parts["entrants"]["withdrawn"], []
    for each in scene.parts["standings"]["rows"]:
        style = "s" if each.player in withdrawn else "span.own" if each.player == scene.me["id"] else "span"
        name = placed(each.place, tag("bdi", tag(style, _name(scene, each.player))))
        rows.append(row(name, each.won, each.lost, f"{each.opponents_won} · {each.beaten_won}"))
    headings = _("Player"), _("Won"), _("Lost"), _("Tie-break")
    tables = (table("ranking", headings, rows[at : at + ROWS_A_COLUMN]) for at in range(0, len(rows), ROWS_A_COLUMN))
    note = _("Ties are broken by the wins of all of a player’s opponents, and then by the wins of those they beat.")
    return tag("h3", _("Standings")) + tag("div.standings", *tables) + tag("p.note", note)


def _entrants(scene: ClubView, tournament: Heading) -> Markup:
    entrants, may_withdraw = scene.parts["entrants"], scene.me["organiser"] and tournament["stage"] != "finished"
    players = [player for player in entrants["players"] if player not in entrants["withdrawn"]]
    controls = {each: _withdraw(scene, tournament, each) if may_withdraw else "" for each in players}
    rows = (line(tag("bdi", _name(scene, each)), "", controls[each]) for each in players)
    return tag("h3", _("Players")) + lines(rows, _("Nobody has signed up yet."))
