"""A tournament's matches as markup: its bracket or its round, and its standings."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from markupsafe import Markup

from game.i18n import _
from game.online.club.messages import Score, result_mark
from game.online.club.parts import Heading, Match
from game.online.club.tournament import NOBODY, UNKNOWN
from game.ui.club import words
from game.ui.club.feedback import match_spot
from game.ui.club.pieces import ClubView, placed, tabs
from game.ui.shell.markup import joined, row, table, tag
from game.ui.shell.names import final_score, score_text

TREE_ROUNDS = 4  # A bracket's last rounds are drawn as a tree. An earlier one is too tall for that, and is a grid.
ROWS_A_COLUMN = 16


def name_of(scene: ClubView, player: int) -> str:
    return {NOBODY: _("Bye"), UNKNOWN: "…"}.get(player) or scene.parts["entrants"]["names"][str(player)]


def bracket(scene: ClubView, tournament: Heading) -> Markup:
    rounds, count = scene.parts["matches"]["rounds"], tournament["rounds"]
    main, consolation = rounds[:count], rounds[count:]
    names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}

    def column(matches: list[Match]) -> Markup:
        title = names.get(len(matches)) or _("Round {round}").format(round=matches[0]["round"])
        return tag("div.round", _title(tournament, title, matches), _matches(scene, tournament, matches))

    early, tree = main[:-TREE_ROUNDS], tag("div.bracket", *map(column, main[-TREE_ROUNDS:]))
    # What is being played comes first, so that a screen on the wall needs no scrolling.
    live = [each for each in early if not all(map(is_decided, each))]
    done = [each for each in reversed(early) if each not in live]
    return joined([*map(column, live), tree, _consolation(scene, tournament, consolation), *map(column, done)])


def one_round(scene: ClubView, tournament: Heading) -> Markup:
    (matches,) = scene.parts["matches"]["rounds"]
    here, latest = f"tournament/{tournament['id']}", tournament["round"]
    shown = matches[0]["round"] if matches else latest  # Everybody may have withdrawn.
    links = [
        (each, scene.href(here if each == latest else f"{here}/{each}"), each == shown) for each in range(1, latest + 1)
    ]
    title = _title(tournament, _("Round {round}").format(round=shown), matches)
    return joined([title, tabs(_("Rounds"), links) if latest > 1 else "", _matches(scene, tournament, matches)])


def standings(scene: ClubView, tournament: Heading) -> Markup:
    """In short tables side by side, so that a wide screen shows a large field at once."""
    withdrawn, has_ties, rows = scene.parts["entrants"]["withdrawn"], tournament["format"] != "knockout", []
    for each in scene.parts["standings"]["rows"]:
        style = "s" if each.player in withdrawn else "span.own" if each.player == scene.me["id"] else "span"
        name = placed(each.place, tag("bdi", tag(style, name_of(scene, each.player))))
        tie_break = [f"{each.opponents_won} · {each.beaten_won}"] if has_ties else []
        rows.append(row(name, each.won, each.lost, *tie_break))
    headings = _("Player"), _("Won"), _("Lost"), *([_("Tie-break")] if has_ties else [])
    tables = (table("ranking", headings, rows[at : at + ROWS_A_COLUMN]) for at in range(0, len(rows), ROWS_A_COLUMN))
    note = _("Ties are broken by the wins of all of a player’s opponents, and then by the wins of those they beat.")
    return joined([tag("h3", _("Standings")), tag("div.standings", *tables), tag("p.note", note) if has_ties else ""])


def is_decided(match: Match) -> bool:
    winner: int | None = match.get("winner")
    return winner is not None


def as_seen(match: Match) -> str:
    return result_mark(match["winner"], match["score"]) if is_decided(match) else "open"


def result_command(scene: ClubView, tournament: int, match: Match, winner: int, score: tuple[int, ...]) -> Score:
    """An organiser's word decides a match. A player's is a report, for the other player or an organiser to confirm."""
    round_, loser = match["round"], next(player for player in match["players"] if player != winner)
    kind: Literal["score", "report"] = "score" if scene.me["organiser"] else "report"
    result = Score(type=kind, tournament=tournament, round=round_, winner=winner, loser=loser, seen=as_seen(match))
    return {**result, "score": (score[0], score[1])} if score else result


def result_controls(
    scene: ClubView, tournament: int, match: Match, names: Mapping[int, str], style: str
) -> tuple[Markup, list[Markup]]:
    """Where the entering of a match's result stands, and the buttons that go on with it."""
    spot, report = match_spot(tournament, match["round"], match["players"]), match.get("report")
    note, ask = scene.feedback.status(spot), partial(scene.screen.ask_result, tournament, match, names)
    if scene.feedback.waiting(spot):
        return note, []
    if not report:
        return note, [scene.button(_("Change") if is_decided(match) else _("Result"), ask, style)]
    if report.by == scene.me["id"]:
        text = _("Your report: you won") if report.winner == report.by else _("Your report: you lost")
    else:
        text = _("{reporter} reports that {winner} won").format(reporter=names[report.by], winner=names[report.winner])
    note += tag("p.note", text, f" ({score_text(report.score)})" if report.score else "")
    change = scene.button(_("Change"), ask, "quiet")
    if report.by == scene.me["id"] and not scene.me["organiser"]:
        return note + tag("p.note", _("It counts once your opponent or an organiser confirms it.")), [change]
    result = result_command(scene, tournament, match, report.winner, report.score)
    result["seen"] = "reported"
    confirm = partial(scene.client.send, result)
    return note, [change, scene.button(_("Confirm"), confirm, style)]


def _consolation(scene: ClubView, tournament: Heading, rounds: list[list[Match]]) -> Markup:
    """Its byes are left out, and so are the rounds that have nothing else."""
    played = [matches for each in rounds if (matches := [match for match in each if NOBODY not in match["players"]])]
    columns = []
    for number, matches in enumerate(played, 1):
        title = _("Consolation final") if number == len(played) else _("Consolation, round {round}")
        columns.append(tag("div.round", tag("h3", title.format(round=number)), _matches(scene, tournament, matches)))
    return tag("div.consolation", *columns) if columns else Markup()


def _title(tournament: Heading, title: str, matches: list[Match]) -> Markup:
    has_own_length = tournament["lengths"] and matches
    return tag("h3", f"{title} · {words.length_text(matches[0]['length'])}" if has_own_length else title)


def _matches(scene: ClubView, tournament: Heading, matches: list[Match]) -> Markup:
    return tag("ol.matches", *(_match(scene, tournament, each) for each in matches))


def _match(scene: ClubView, tournament: Heading, match: Match) -> Markup:
    players, me, is_over = match["players"], scene.me, is_decided(match)
    names = {player: name_of(scene, player) for player in players}

    def side(player: int) -> Markup:
        has_won = is_over and player == match["winner"] != NOBODY
        is_whole = is_over and match["score"] and match["score"][0] >= match["length"]
        winners, losers = match["score"] if is_whole else ("✓", "")
        style = "won" if has_won else "lost" if is_over or player <= NOBODY else ""
        own = "own" if player == me["id"] else ""
        return tag(f"div.side.{style}.{own}", tag("bdi", names[player]), tag("span", winners if has_won else losers))

    how = ""
    if is_over:
        how = {"forfeit": _("Forfeit"), "corrected": _("Corrected")}.get(match["how"], "")
        how = final_score(match["score"], match["cut_short"]) if match["cut_short"] else how
    note, controls = Markup(), list[Markup]()
    may_report = tournament["boards"] and me["id"] in players and not is_over
    if min(players) > NOBODY and (me["organiser"] or may_report):
        note, controls = result_controls(scene, tournament["id"], match, names, "quiet")
    if not is_over and match["room"]:
        controls.insert(0, tag("a.button.quiet", _("Watch"), href=f"#watch={match['room']}"))
    sides = tag("div.sides", *map(side, players), tag("div.note", how) if how else "")
    status = tag("div.status", note) if note else ""
    return tag("li", tag("div.match.bye" if NOBODY in players else "div.match", sides, *controls, status))
