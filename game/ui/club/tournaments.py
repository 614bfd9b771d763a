"""Tournaments as markup: their list, and each one's bracket or rounds, standings and players."""

from collections.abc import Iterator

from markupsafe import Markup

from game.i18n import _, ngettext
from game.online.club.tournament import NOBODY, UNKNOWN
from game.rules.json_fields import Json
from game.ui.club.pieces import ClubView, button, line, lines, placed, tabs
from game.ui.club.words import terms_line
from game.ui.shell.markup import joined, row, table, tag

TREE_ROUNDS = 4  # A bracket's last rounds are drawn as a tree. An earlier one is too tall for that, and is a grid.
ROWS_A_COLUMN = 16


def listed(scene: ClubView) -> dict[str, Markup]:
    headings = (heading(scene, each) for each in scene.parts["tournaments"]["list"])
    return {"club-tournaments": lines(headings, _("No tournament has been held yet."))}


def heading(scene: ClubView, tournament: Json) -> Markup:
    link = tag("a.person", tag("bdi", _title(tournament)), href=scene.href(f"tournament/{tournament['id']}"))
    return line(link, _summary(tournament), _sign_up(scene, tournament))


def page(scene: ClubView) -> dict[str, Markup]:
    if not (tournament := scene.parts["tournament"]):
        empty = dict.fromkeys(("club-matches", "club-standings", "club-entrants"), Markup())
        return empty | {"club-tournament": tag("p.note", _("There is no such tournament."))}
    is_knockout, has_begun = tournament["format"] == "knockout", tournament["stage"] != "open"
    return {
        "club-tournament": joined(_top(scene, tournament)),
        "club-matches": (_bracket(scene) if is_knockout else _round(scene)) if tournament["round"] else Markup(),
        "club-standings": _standings(scene) if has_begun and not is_knockout else Markup(),
        "club-entrants": _entrants(scene, tournament) * (not has_begun or scene.me["organiser"]),
    }


def _title(tournament: Json) -> str:
    return tournament["title"] or _("Tournament")


def _summary(tournament: Json) -> str:
    kind = {"knockout": _("Knockout"), "round-robin": _("Round robin"), "swiss": _("Swiss")}[tournament["format"]]
    running = (
        _("Under way") if tournament["format"] == "knockout" else _("Round {round} of {rounds}").format(**tournament)
    )
    stage = {"open": _("Open for sign-up"), "running": running, "finished": _("Finished")}[tournament["stage"]]
    count = tournament["players"]
    return " · ".join(
        [stage, kind, ngettext("{n} player", "{n} players", count).format(n=count), terms_line(tournament)]
    )


def _sign_up(scene: ClubView, tournament: Json) -> Markup:
    may = tournament["stage"] == "open" and tournament["id"] not in scene.me["entered"]
    return button(_("Sign up"), "sign-up", "primary", tournament=tournament["id"]) * may


def _withdraw(tournament: Json, player: int) -> Markup:
    warning = _("All remaining matches will be forfeited.") if tournament["stage"] == "running" else None
    return button(_("Withdraw"), "enter", "", warning, tournament=tournament["id"], member=player, on=False)


def _top(scene: ClubView, tournament: Json) -> Iterator[Markup]:
    me, number, wait = scene.me, tournament["id"], tournament["wait"]
    rule = ngettext("A no-show forfeits after {n} minute.", "A no-show forfeits after {n} minutes.", wait).format(
        n=wait
    )
    rule = _("Played on real boards. An organiser enters the results.") if tournament["boards"] else rule
    yield tag("div", tag("h2", tag("bdi", _title(tournament))), tag("p.note", _summary(tournament), tag("br"), rule))
    controls = [_sign_up(scene, tournament), _withdraw(tournament, me["id"]) * (number in me["entered"])]
    if me["organiser"]:
        start = button(_("Start"), "start", "primary", _("Nobody can sign up after this."), tournament=number)
        warning = _("Its matches stay on the ladder.")
        controls += [
            start * (tournament["stage"] == "open"),
            button(_("Delete"), "cancel", "quiet", warning, tournament=number),
        ]
    controls.append(tag("a.button.quiet.to-wall", _("For a wall screen"), href=scene.href(f"tournament/{number}/wall")))
    yield tag("div.buttons", *controls)
    yield tag("a.button.quiet.from-wall", _("Close"), href=scene.href(f"tournament/{number}"))
    if tournament["stage"] == "finished":
        yield from (tag("p.champion", _("Winner: {name}").format(name=name)) for name in _winners(scene))
    for what, by, players in tournament["notes"]:
        if what == "corrected":
            text = _("{organiser} corrected a result: {name} beat {loser}")
        else:
            text = _("{name} withdrew") if [by] == players else _("{organiser} withdrew {name}")
        name, loser, organiser = (_name(scene, each) for each in (players[0], players[-1], by))
        yield tag("p.warning", text.format(name=name, loser=loser, organiser=organiser))


def _winners(scene: ClubView) -> list[str]:
    """A knockout whose finalists both stay away has none."""
    if scene.parts["tournament"]["format"] == "knockout":
        winners = [scene.parts["matches"]["rounds"][-1][0]["winner"]]
    else:
        winners = [player for place, player, won, *_rest in scene.parts["standings"]["rows"] if place == 1 and won]
    return [_name(scene, player) for player in winners if player != NOBODY]


def _name(scene: ClubView, player: int) -> str:
    return {NOBODY: _("Bye"), UNKNOWN: "…"}.get(player) or scene.parts["entrants"]["names"][str(player)]


def _bracket(scene: ClubView) -> Markup:
    rounds = scene.parts["matches"]["rounds"]
    names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}

    def column(matches: list[Json]) -> Markup:
        title = names.get(len(matches)) or _("Round {round}").format(round=matches[0]["round"])
        return tag("div.round", tag("h3", title), tag("ol.matches", *(_match(scene, each) for each in matches)))

    early, tree = rounds[:-TREE_ROUNDS], tag("div.bracket", *map(column, rounds[-TREE_ROUNDS:]))
    # What is being played comes first, so that a screen on the wall needs no scrolling.
    live = [each for each in early if any("winner" not in match for match in each)]
    return joined([*map(column, live), tree, *(column(each) for each in reversed(early) if each not in live)])


def _round(scene: ClubView) -> Markup:
    tournament, (matches,) = scene.parts["tournament"], scene.parts["matches"]["rounds"]
    here, latest = f"tournament/{tournament['id']}", tournament["round"]
    shown = matches[0]["round"] if matches else latest  # Everybody may have withdrawn.
    links = [
        (each, scene.href(here if each == latest else f"{here}/{each}"), each == shown) for each in range(1, latest + 1)
    ]
    title = tag("h3", _("Round {round}").format(round=shown))
    return (
        title
        + tabs(_("Rounds"), links) * bool(latest > 1)
        + tag("ol.matches", *(_match(scene, each) for each in matches))
    )


def _match(scene: ClubView, match: Json) -> Markup:
    players, winner, score = match["players"], match.get("winner"), match.get("score")

    def side(player: int) -> Markup:
        has_won = player == winner != NOBODY
        points = score[not has_won] if score else "✓" * has_won
        style = "won" if has_won else "lost" if winner is not None or player <= NOBODY else ""
        own = "own" * (player == scene.me["id"])
        return tag(f"div.side.{style}.{own}", tag("bdi", _name(scene, player)), tag("span", points))

    how = {"forfeit": _("Forfeit"), "corrected": _("Corrected")}.get(match.get("how", ""))
    controls = [tag("a.button.quiet", _("Watch"), href=f"#watch={match['room']}")] if match.get("room") else []
    if scene.me["organiser"] and min(players) > NOBODY:
        where = {"tournament": scene.parts["tournament"]["id"], "round": match["round"], "players": players}
        controls.append(button(_("Result") if winner is None else _("Change"), "score", "quiet", **where))
    sides = tag("div.sides", *map(side, players), tag("div.note", how) if how else "")
    return tag("li", tag("div.match.bye" if NOBODY in players else "div.match", sides, *controls))


def _standings(scene: ClubView) -> Markup:
    """In short tables side by side, so that a wide screen shows a large field at once."""
    withdrawn, rows = scene.parts["entrants"]["withdrawn"], []
    for place, player, won, lost, opponents, beaten in scene.parts["standings"]["rows"]:
        name = tag(
            "s" if player in withdrawn else "span.own" if player == scene.me["id"] else "span", _name(scene, player)
        )
        rows.append(row(placed(place, tag("bdi", name)), won, lost, f"{opponents} · {beaten}"))
    headings = _("Player"), _("Won"), _("Lost"), _("Tie-break")
    tables = (table("ranking", headings, rows[at : at + ROWS_A_COLUMN]) for at in range(0, len(rows), ROWS_A_COLUMN))
    note = _("Ties are broken by the wins of all of a player’s opponents, and then by the wins of those they beat.")
    return tag("h3", _("Standings")) + tag("div.standings", *tables) + tag("p.note", note)


def _entrants(scene: ClubView, tournament: Json) -> Markup:
    entrants, may_withdraw = scene.parts["entrants"], scene.me["organiser"] and tournament["stage"] != "finished"
    players = [player for player in entrants["players"] if player not in entrants["withdrawn"]]
    rows = (line(tag("bdi", _name(scene, each)), "", _withdraw(tournament, each) * may_withdraw) for each in players)
    return tag("h3", _("Players")) + lines(rows, _("Nobody has signed up yet."))
