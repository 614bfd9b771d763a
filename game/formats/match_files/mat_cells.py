"""One row of a .mat file, cut into cells by what they say: columns drift, so they are not trusted for that."""

import re
from typing import NamedTuple

from game.formats.match_files.transcript import Act, Action
from game.formats.match_files.written_plays import read_legs
from game.formats.text_boards import read_misplay
from game.rules import Roll

ROW_NUMBER = re.compile(r"\s*[0-9]+\s?[).](?![0-9])")
NUMBER_AGAIN = re.compile(r"(?<=\s)[0-9]+\)(?=\s|$)")
CANNOT_MOVE = r"can\W?(?:no)?t\ move|no\ (?:legal\ |possible\ )?(?:moves?|play)"
ILLEGAL_PLAY = r"illegal\ (?:play|move)\s*\(.*?(?:;\ *-?[0-9]+){28};?\ *\)"  # The names in it are no cells.
CELL = re.compile(
    rf"""(?<![\w/])(?:
        (?P<play>[1-6]-?[1-6]\ ?:(?:\s*{ILLEGAL_PLAY}|\ *\(?(?:{CANNOT_MOVE}))?)
      | (?P<shut_out>(?:00|\?\?|--):(?:\ *(?:{CANNOT_MOVE}))?|{CANNOT_MOVE})
      | (?P<double>(?:re-?)?doubles?|beavers?|raccoons?)\b
      | (?P<take>takes?|accepts?|accepted)\b
      | (?P<pass>drops?|dropped|pass(?:es|ed)?|rejects?|rejected|refuses?|declines?)\b
      | (?P<win>wins?|won)\b
      | (?P<loss>los(?:es|ses|s|e|t)|(?:(?:want|offer|wishe)s\ to\ )?resign\w*|forfeit\w*
          |conced\w+|surrender\w*|gives?\ up|gave\ up|abandon\w*)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
NO_MOVE = re.compile(rf"\(?(?:{CANNOT_MOVE}|dances?|fans?|blocked|-+)\)?\.?|", re.IGNORECASE)
NOT_RECORDED = re.compile(r"\?+|\.{3}")
ACTS = {"play": Act.PLAY, "double": Act.DOUBLE, "take": Act.TAKE, "pass": Act.PASS}
RESULTS = ("win", "loss")


class Cell(NamedTuple):
    kind: str  # The name of a group in CELL.
    column: int
    text: str


def rows_in(line: str) -> list[str]:
    """A site may number the right cell too, or forget the line break before a game's last row."""
    again = ROW_NUMBER.match(line) and NUMBER_AGAIN.search(line, line.find(")") + 1)
    if not again:
        return [line]
    is_whole_row = len(CELL.findall(line, again.end())) > 1
    return [line[: again.start()], " " * (2 if is_whole_row else again.start()) + line[again.start() :]]


def cut_row(row: str) -> tuple[str, list[Cell]]:
    """What stands between the row's number and its first cell, unless that marks an empty turn; and the cells."""
    number = ROW_NUMBER.match(row)
    start = number.end() if number else 0
    found = list(CELL.finditer(row, start))
    edges = [match.start() for match in found] + [len(row)]
    cells = [
        Cell(match.lastgroup or "", match.start(), row[match.start() : end].strip())
        for match, end in zip(found, edges[1:], strict=True)
    ]
    return row[start : edges[0]].strip(" .:-…"), cells


def read_action(cell: Cell, line: int, seat: int, guessed: bool, checkers: int) -> Action:
    action = Action(line, ACTS[cell.kind], seat, guessed)
    if action.act != Act.PLAY:
        return action
    dice, _colon, play = (part.strip() for part in cell.text.partition(":"))
    action = action._replace(roll=Roll(int(dice[0]), int(dice[-1])))
    if NOT_RECORDED.fullmatch(play):
        return action
    if NO_MOVE.fullmatch(play):
        return action._replace(legs=())
    if play.lower().startswith("illegal") and ";" in play:
        board = read_misplay(play, checkers)
        return action._replace(boards=(board, board.flipped()))  # Programs disagree on whose side it is seen from.
    legs = read_legs(re.sub(r"(?i)[(\[]?illegal( play| move)?[)\]:]?|[{\[].*[}\]]", "", play))
    return action._replace(legs=legs or None)
