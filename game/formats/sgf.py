"""Writes .sgf as GNU Backgammon does: one game tree for each game, with White in seat 0."""

from collections.abc import Iterator
from string import ascii_lowercase

from game.formats.match_files import conventions
from game.formats.match_files.sgf_tree import escape
from game.formats.record import Record
from game.rules import OFF, How, Position, Terms
from game.table import Event, History, State, events, seen_by

COLOURS = "WB"
CUBE_WORDS = {"doubled": "double", "took": "take", "passed": "drop"}
# For each colour, the letters of off, points 1 to 24 and the bar.
LETTERS = {"W": f"z{ascii_lowercase[:24]}y", "B": f"z{ascii_lowercase[23::-1]}y"}


def write_sgf(record: Record) -> str:
    conventions.require_exportable(record, ".sgf")
    white, black = map(escape, conventions.exported_names(record))
    heading = f"PW[{white}]PB[{black}]" + (f"EV[{escape(record.title)}]" if record.title else "")
    heading += f"DT[{record.date}]" if record.date else ""
    said: list[list[str]] = [[] for _event in record.match.events]
    for event, text in record.comments:
        said[event].append(text)
    games, comments = enumerate(record.match.games()), iter(said)
    return "".join("(;" + "\n;".join(_nodes(game, number, heading, comments)) + ")\n" for number, game in games)


def _nodes(game: History, number: int, heading: str, comments: Iterator[list[str]]) -> list[str]:
    """`comments` gives those of each event in turn. A roll has no node of its own, so its comments go to the play's."""
    start = conventions.start_of(game)
    nodes = [
        "FF[4]GM[6]CA[UTF-8]AP[Sheshbesh:1]"
        f"MI[length:{start.terms.length}][game:{number}][ws:{start.score[0]}][bs:{start.score[1]}]"
        f"{heading}RU[{_rules(start.terms, start.crawford)}]{_result(game)}"
    ]
    said = {0: next(comments)}  # By node.
    if conventions.needs_setting_up(start):
        nodes += [_board(start.position, start.turn), *_cube(start.cube_value, start.cube_owner)]
    for state, event in game[1:]:
        nodes += _event_nodes(state, event)
        place = len(nodes) if isinstance(event, events.Rolled | events.OpeningThrown) else len(nodes) - 1
        said.setdefault(place, []).extend(next(comments))
    if stopped := conventions.unplayed_roll(game):
        nodes.append(f"PL[{COLOURS[stopped.turn]}]DI[{stopped.roll}]")
    for place, texts in said.items():
        if text := escape("\n".join(texts)):
            nodes[min(place, len(nodes) - 1)] += f"C[{text}]" if place else f"GC[{text}]"
    return nodes


def _event_nodes(state: State, event: Event) -> Iterator[str]:
    match event:
        case events.Moved(seat, steps):
            letters = LETTERS[COLOURS[seat]]
            legs = "".join(letters[step.start] + letters[step.end] for step in steps)
            yield f"{COLOURS[seat]}[{state.roll}{legs}]"
        case events.Misplayed(seat, position) if state.roll:
            yield f"PL[{COLOURS[seat]}]DI[{state.roll}]"
            yield _board(seen_by(seat, position), 1 - seat)
        case events.Doubled(seat) | events.Took(seat) | events.Passed(seat):
            yield f"{COLOURS[seat]}[{CUBE_WORDS[event.type]}]"
        case events.CubeSet(value, owner):
            yield from _cube(value, owner)


def _rules(terms: Terms, crawford: bool) -> str:
    rules = {"Crawford": terms.cube, "NoCube": not terms.cube, "CrawfordGame": crawford, "NoKoks": not terms.koks}
    rules |= {"Jacoby": terms.has_jacoby, "Beavers": terms.beavers, conventions.names_of(terms.variant)[1]: True}
    return ":".join(name for name, applies in rules.items() if name and applies)


def _result(game: History) -> str:
    """RE is the standard result. FO is ours: the colour that resigned the whole match."""
    result = ""
    for _, event in game:
        match event:
            case events.GameEnded(winner, points, how) if winner is not None:
                result += f"RE[{COLOURS[winner]}+{points}{'R' if how == How.RESIGNED else ''}]"
            case events.Resigned(seat, whole_match=True):
                result += f"FO[{COLOURS[seat]}]"
    return result


def _board(position: Position, turn: int) -> str:
    text = f"PL[{COLOURS[turn]}]AE[a:y]"
    for colour, counts in zip(COLOURS, position[:2], strict=True):
        checkers = "".join(f"[{LETTERS[colour][point]}]" * count for point, count in enumerate(counts) if point != OFF)
        text += f"A{colour}{checkers}" if checkers else ""
    return text


def _cube(value: int, owner: int | None) -> list[str]:
    """GNU Backgammon reads only one of these from a node."""
    if value == 1 and owner is None:
        return []
    return [f"CV[{value}]", f"CP[{'c' if owner is None else COLOURS[owner].lower()}]"]
