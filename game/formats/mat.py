"""Writes .mat, in the plain form that every program reads: one step for each die, 25 for the bar and 0 for off."""

import re
from collections.abc import Iterator

from game.formats.errors import FormatError
from game.formats.match_files import conventions
from game.formats.record import Record
from game.formats.text_boards import write_misplay
from game.formats.xgid import write_board
from game.i18n import _
from game.rules import CUBE_LIMIT, MONEY, Terms
from game.rules.endings import first_to_bear_off
from game.table import CubeSet, Doubled, GameEnded, History, Misplayed, Moved, Passed, Resigned, Took

WIDTH = 32  # Of the left column.
DROPS = " Drops"


def write_mat(record: Record) -> str:
    conventions.require_exportable(record, ".mat")
    terms, games = record.match.terms, record.match.games()
    # Colons head the columns, quotes and brackets end a tag, and to some readers a comma starts a rating.
    names = [re.sub(r'^[;#]|[:",\[\]]', "_", name) for name in conventions.exported_names(record)]
    tags = {"Site": "Sheshbesh", "Player 1": names[0], "Player 2": names[1]} | _rule_tags(games[0])
    if record.title:
        tags["Event"] = re.sub(r'["\[\]]', "_", record.title)
    if record.date:
        tags["EventDate"] = record.date.replace("-", ".")
    lines = ["", f" {terms.length} point match"]
    for number, game in enumerate(games, 1):
        start = conventions.start_of(game)
        left, right = (f"{name} : {score}" for name, score in zip(names, start.score, strict=True))
        lines += ["", f" Game {number}", f" {left:<{WIDTH + 4}}  {right}"]
        if conventions.needs_setting_up(start):
            if start.cube_owner is None and start.cube_value > 1:
                raise FormatError(_("a .mat file cannot start with a turned cube in the middle; an .sgf file can"))
            exponent = (start.cube_value.bit_length() - 1) * (-1 if start.cube_owner == 0 else 1)
            lines.append(f"; Set Pos={write_board(start.position)}/{exponent}")
        cells = list(_cells(game))
        if _is_worth_more_elsewhere(game):
            tags[f"Last Play {number}"] = cells.pop()[1]
        results = list(_result(game))
        if cells[-1:] == [(0, DROPS)]:  # GNU Backgammon loses its place unless the winner's cell follows in the row.
            cells.append(results.pop(0))
        lines += [*_rows(cells), *(" " * (6 + seat * (WIDTH + 2)) + text for seat, text in results)]
    return "\n".join([*(f'; [{tag} "{value}"]' for tag, value in tags.items()), *lines, ""])


def _is_worth_more_elsewhere(game: History) -> bool:
    """Other programs pay every mars and koks that they see borne off, and might take the match to be over.

    So the last play of such a game goes in a tag, and they see a resignation for the right points.
    """
    usual = Terms(MONEY, cube=True, koks=True, jacoby=game[0][0].terms.has_jacoby)
    return any(
        isinstance(event, GameEnded)
        and (ending := first_to_bear_off(state.position))
        and event.points < state.situation._replace(terms=usual).points(ending.how)
        for state, event in game
    )


def _rule_tags(first_game: History) -> dict[str, str]:
    start = conventions.start_of(first_game)
    terms = start.terms
    is_past_crawford = terms.has_cube and terms.length - 1 in start.score and not start.crawford
    return {
        "Variation": conventions.names_of(terms.variant)[0],
        "Crawford": "Off" if is_past_crawford else "On",
        "Jacoby": "On" if terms.has_jacoby else "Off",
        **({"Beaver": "On"} if terms.beavers else {}),
        "CubeLimit": str(CUBE_LIMIT if terms.cube else 1),
        "Koks": "On" if terms.koks else "Off",
    }


def _rows(cells: list[tuple[int, str]]) -> Iterator[str]:
    rows: list[list[str]] = []
    for seat, text in cells:
        if not rows or seat == 0 or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][seat] = text
    for number, (left, right) in enumerate(rows, 1):
        yield f"{number:3}) {left:<{WIDTH}}  {right}".rstrip()


def _result(game: History) -> Iterator[tuple[int, str]]:
    for state, event in game:
        match event:
            case GameEnded(winner, points) if winner is not None:
                text = f"Wins {points} points" if points > 1 else "Wins 1 point"
                ends_match = 0 < state.terms.length <= state.score[winner] + points
                yield winner, f"{text} and the match" if ends_match else text
            case Resigned(seat, whole_match=True):
                yield seat, "Resigns the match"


def _cells(game: History) -> Iterator[tuple[int, str]]:
    for (state, event), (_after, following) in zip(game, [*game[1:], game[0]], strict=True):
        match event:
            case Moved(seat, steps):
                legs = (f"{step.start}/{step.end}{'*' if step.hit else ''}" for step in steps)
                yield seat, " ".join([f"{state.roll}:", *legs])
            case Misplayed(seat) if state.roll:
                yield seat, f"{state.roll}: Illegal play ({write_misplay(state.apply(event))})"
            case Doubled(seat):
                yield seat, f" Doubles => {2 * state.cube_value}"
            case Took(seat):
                yield seat, f" Beavers => {following.cube_value}" if isinstance(following, CubeSet) else " Takes"
            case Passed(seat):
                yield seat, DROPS
    if unplayed := conventions.unplayed_roll(game):
        yield unplayed.turn, f"{unplayed.roll}:"
