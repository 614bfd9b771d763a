"""Reads .mat, the two-column match text that JellyFish began and that every program writes in its own way."""

import re
from collections import defaultdict
from statistics import median_low
from typing import NamedTuple

from game.formats.errors import FormatError, quoted, reading
from game.formats.match_files.conventions import can_export, variant_named
from game.formats.match_files.importer import Imported, read_each, transcribe
from game.formats.match_files.mat_cells import ACTS, CELL, RESULTS, ROW_NUMBER, Cell, cut_row, read_action, rows_in
from game.formats.match_files.transcript import Act, Action, Transcript, checked_length, require_few_actions
from game.formats.record import clean_name
from game.formats.xgid import read_board
from game.i18n import _
from game.rules import MONEY, STANDARD, Cube, GameError, Owner, Terms

LONGEST_LINE = 500
MOST_LINES = 50_000
LEFT_COLUMN, RIGHT_COLUMN = 5, 33  # Where cells usually start.

GAME = re.compile(
    r"\W*+game\s*+(?:no\.?|#)?\s*+[0-9]++(?: of [0-9]+)?\W*+((?:post.?)?crawford(?: game)?\W*)?", re.IGNORECASE
)
SCORES = re.compile(r"(.{0,100}?):\s*+([0-9]{1,6})\s++(.{0,100}?):\s*+([0-9]{1,6})")
TAG = re.compile(r'[;#\s]*+\[([\w ]++)"(.*)"\s*\]')
LENGTH = re.compile(
    r"\b([0-9]{1,6})[ -]*+(?:points?|pts?)[ -]++match|match (?:to|length)\W*+([0-9]{1,6})", re.IGNORECASE
)
MONEY_PLAY = re.compile(r"money|unlimited", re.IGNORECASE)
MONEY_HEADING = re.compile(r"(?:money|unlimited) (?:game|match|play|session)", re.IGNORECASE)
UNSEEN = re.compile(r"\ufeff|\x1b\[[0-9;]*m")  # A joined file's byte order mark, or a terminal's colours.
RATING = re.compile(r"\s*,\s*[0-9]{1,4}(?:\.[0-9]+)?(?:\s*/\s*[0-9]+)?\s*$")  # Perhaps with the experience.
GALAXY_STAKES = (2, 4, 8, 16)  # Backgammon Galaxy writes a money game as a match to the most that it may pay.
SET_POSITION = re.compile(r";\s*set pos=(\S{26})/(-?[0-9]{1,2})\s*", re.IGNORECASE)


class TextLine(NamedTuple):
    number: int = 0
    text: str = ""

    @property
    def is_comment(self) -> bool:
        return self.text.lstrip().startswith((";", "#"))


Part = list[TextLine]  # A match's heading, or one of its games.


def read_mat(text: str) -> list[Imported]:
    return read_each(_split(text), _read_match)


def _read_match(parts: list[Part]) -> Imported:
    header, *games = parts
    if not games:
        raise FormatError(_("this is not a match file: no line says “Game 1”"), header[-1].number if header else None)
    tags = _read_tags(header)
    terms = _read_terms(header, tags, games[0][0])
    players: tuple[str, str] | None = None
    indented = any(line.text.startswith(" ") for game in games for line in game)
    transcripts = []
    for number, (title, *lines) in enumerate(games, 1):
        transcript = Transcript(title.number, crawford=_is_crawford(title, tags))
        names, rows = _read_scores(transcript, lines, players)
        players = players or names
        swapped = names != players and names[::-1] == players
        if swapped and transcript.score:
            transcript.score = transcript.score[::-1]
        reader = _GameReader(transcript, names, swapped, terms)
        reader.read(rows, indented, lines)
        if last := tags.get(f"lastplay{number}"):
            reader.add_last_play(last)
        transcripts.append(transcript)
    is_galaxy = "galaxy" in tags["site"].text.lower()
    if is_galaxy and terms.length in GALAXY_STAKES and [each.score for each in transcripts] == [(0, 0)]:
        terms = terms._replace(length=MONEY)
    terms = terms._replace(jacoby=_says(tags, "jacoby", "on"), beavers=_says(tags, "beaver", "on"))
    day = tags["eventdate"].text or tags["date"].text
    return transcribe(terms, transcripts, players or ("", ""), tags["event"].text, day)


def _split(text: str) -> list[list[Part]]:
    """Each match as its heading and then its games. Blank lines are dropped."""
    matches: list[list[Part]] = [[[]]]
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    cells = 0
    for number, raw in enumerate(lines[:MOST_LINES], 1):
        parts = matches[-1]
        line = TextLine(number, re.sub(r"[^\S\t ]", " ", UNSEEN.sub("", raw)).rstrip().expandtabs())
        if len(line.text) > LONGEST_LINE:
            if line.is_comment or len(parts) == 1:
                continue
            raise FormatError(_("a line may have at most {most} characters").format(most=LONGEST_LINE), number)
        if len(parts) > 1 and (heading := _next_heading(parts, line)) is not None:
            matches.append(parts := heading)
            cells = 0
        if not line.is_comment:
            if GAME.fullmatch(line.text):
                parts.append([])
            cells += len(CELL.findall(line.text))
            require_few_actions(cells)  # Before any is read, so that a huge file is refused at once.
        if line.text:
            parts[-1].append(line)
    if len(lines) > MOST_LINES and len(matches[0]) > 1:
        raise FormatError(_("a file may have at most {most} lines").format(most=MOST_LINES))
    return matches


def _next_heading(parts: list[Part], line: TextLine) -> list[Part] | None:
    """If this line shows that another match has begun, takes what belongs to that one out of `parts`."""
    text, game = line.text.strip(), parts[-1]
    if LENGTH.match(text) or MONEY_HEADING.fullmatch(text):
        parts[-1] = [each for each in game if not TAG.fullmatch(each.text)]
        return [[each for each in game if TAG.fullmatch(each.text)]]
    is_first_game_again = len(parts) > 2 and len(game) == 1 and re.findall("[0-9]+", game[0].text)[0] == "1"
    if is_first_game_again and (scores := SCORES.fullmatch(text)) and int(scores[2]) == int(scores[4]) == 0:
        return [parts[0], parts.pop()]  # It has no heading of its own.
    return None


def _has_plays(line: TextLine) -> bool:
    return bool(ROW_NUMBER.match(line.text)) and any(cell.kind == "play" for cell in cut_row(line.text)[1])


def _read_tags(header: list[TextLine]) -> dict[str, TextLine]:
    """A tag that is missing reads as an empty one."""
    tags = defaultdict[str, TextLine](TextLine)
    for line in header:
        if tag := TAG.fullmatch(line.text):
            tags[tag[1].replace(" ", "").lower()] = TextLine(line.number, tag[2].strip())
    return tags


def _says(tags: dict[str, TextLine], name: str, word: str) -> bool:
    return tags[name].text.lower() == word


def _is_crawford(title: TextLine, tags: dict[str, TextLine]) -> bool | None:
    words = title.text.lower()
    if "post" in words or _says(tags, "crawford", "off"):
        return False
    return True if "crawford" in words else None


def _read_terms(header: list[TextLine], tags: dict[str, TextLine], first_game: TextLine) -> Terms:
    if stray := next(filter(_has_plays, header), None):
        raise FormatError(_("there are plays before the first “Game” line"), stray.number)
    variation = tags["variation"]
    variant = variant_named(variation.text) if variation.text else STANDARD
    if variant is None or not can_export(Terms(variant=variant)):
        raise FormatError(_("cannot read a match of {text}").format(text=quoted(variation.text)), variation.number)
    length = _read_length(header, first_game)
    has_cube = not _says(tags, "cubelimit", "1")
    koks = variant.koks and not _says(tags, "koks", "off")
    with reading(length.number):
        return Terms(checked_length(int(length.text)), variant, has_cube, koks).checked()


def _read_length(header: list[TextLine], first_game: TextLine) -> TextLine:
    """The line nearest the first game counts, and a comment only if no other says it: a title may say anything."""
    for line in sorted(header, key=lambda line: (line.is_comment, not LENGTH.search(line.text), -line.number)):
        if length := LENGTH.search(line.text):
            return TextLine(line.number, length[1] or length[2])
        if MONEY_PLAY.search(line.text) and not line.is_comment:
            return TextLine(line.number, str(MONEY))
    raise FormatError(_("no line such as “5 point match” comes before the first game"), first_game.number)


def _read_scores(
    transcript: Transcript, lines: list[TextLine], players: tuple[str, str] | None
) -> tuple[tuple[str, str], list[TextLine]]:
    """Notes the score from the line that heads the columns, and returns the players and the lines after it."""
    index, line = next(((index, line) for index, line in enumerate(lines) if not line.is_comment), (0, TextLine()))
    if (scores := SCORES.fullmatch(line.text.strip())) and not _has_plays(line):
        transcript.score = int(scores[2]), int(scores[4])
        return (_name(scores[1]), _name(scores[3])), lines[index + 1 :]
    if players:
        transcript.remarks.append((transcript.line, _("the game has no line with its players and score")))
        return players, lines
    if not line.text:
        raise FormatError(_("the game has no line with its players and score"), transcript.line)
    cause = _("expected “Name : 0   Name : 0”, not {text}")
    raise FormatError(cause.format(text=quoted(line.text.strip())), line.number)


def _name(text: str) -> str:
    return clean_name(RATING.sub("", text))


class _GameReader:
    """Fills a transcript from one game's rows."""

    def __init__(self, transcript: Transcript, names: tuple[str, str], swapped: bool, terms: Terms) -> None:
        self.transcript = transcript
        self.names = names  # By column.
        self.seats = (1, 0) if swapped else (0, 1)  # By column.
        self.variant = terms.variant
        self.middle: float | None = None  # Between the columns, unless the spacing has been lost.
        self.indented = True  # Lines still have their leading spaces.
        self.offered = False  # A resignation was offered, and "Accepts" or "Rejects" would answer that.
        self.overrun = False  # Plays have come after the result, and the rest is not of this game.

    def read(self, lines: list[TextLine], indented: bool, with_scores: list[TextLine]) -> None:
        self.indented = indented
        rows = [(line, *cut_row(text)) for line in lines for text in rows_in(self._without_score(line))]
        pairs = [cells for line, _before, cells in rows if len(cells) == 2 and not line.is_comment]
        spaced = lines if pairs else with_scores  # A game with no full row shows its columns only in the score line.
        if any("  " in line.text.strip() or line.text.startswith(" " * LEFT_COLUMN) for line in spaced):
            right = median_low(cells[1].column for cells in pairs) if pairs else RIGHT_COLUMN
            self.middle = (LEFT_COLUMN + min(right, RIGHT_COLUMN)) / 2
        for line, before, cells in rows:
            try:
                self._row(line, before, cells)
            except GameError as error:
                self._unreadable(line, str(error))
        self._find_starter()

    def add_last_play(self, tag: TextLine) -> None:
        """Our own files keep it in a tag, where other programs would pay too much for it."""
        with reading(tag.number):
            cells = [cell for cell in cut_row(tag.text)[1] if cell.kind == "play"]
            self.transcript.actions += [read_action(cell, tag.number, 0, True, self.variant.checkers) for cell in cells]

    def _without_score(self, line: TextLine) -> str:
        """Some sites repeat “Ada : 1” in the first row, in the cell of the side that did not start."""
        text = line.text
        if text.lstrip().startswith("1)"):
            for name in self.names:
                repeated = rf"(?<=\s){re.escape(name)}(?:,[0-9./]+)? +: *[0-9]+(?=  |$| [1-6]{{2}}:)"
                text = re.sub(repeated, lambda found: " " * len(found[0]), text)
        if text != line.text:
            self._warn(line, _("the score stands in the place of a play, and is left out"))
        return text

    def _warn(self, line: TextLine, cause: str) -> None:
        self.transcript.remarks.append((line.number, cause))

    def _unreadable(self, line: TextLine, cause: str) -> None:
        self.transcript.actions.append(Action(line.number, Act.UNREADABLE, None, cause=cause))

    def _row(self, line: TextLine, before: str, cells: list[Cell]) -> None:
        if placed := SET_POSITION.fullmatch(line.text.strip()):
            self._set_position(line, placed[1], int(placed[2]))
        if line.is_comment or self.overrun:
            return
        looks_like_a_play = re.search("[0-9]/[0-9]", before) and not self.transcript.ended
        if before and cells and cells[0].kind in RESULTS and before in self.names:
            self._result(line, cells[0], self.seats[self.names.index(before)])
        elif before and (ROW_NUMBER.match(line.text) or looks_like_a_play):
            self._unreadable(line, _("cannot read {text}").format(text=quoted(before)))
            self._cells(line, cells)
        elif not before:  # Any other line with words of its own in front is a remark.
            self._cells(line, cells)

    def _cells(self, line: TextLine, cells: list[Cell]) -> None:
        by_order = len(cells) == 2 and (self.middle is None or all(cell.kind not in RESULTS for cell in cells))
        for index, cell in enumerate(cells):
            seat = self.seats[index] if by_order else self._seat_under(cell)
            if cell.kind == "shut_out":
                continue
            if cell.kind in RESULTS:
                self._result(line, cell, seat)
            elif self.offered and cell.kind in ("take", "pass") and not self._is_doubled():
                self.offered = False
                if cell.kind == "pass":
                    self._play_on()
            elif self.transcript.points:
                self._warn(line, _("the game is already over, so what follows is left out"))
                self.overrun = True
                return
            else:
                self._play_on()
                self._add(line, cell, seat or 0, not by_order)

    def _add(self, line: TextLine, cell: Cell, seat: int, guessed: bool) -> None:
        try:
            self.transcript.actions.append(read_action(cell, line.number, seat, guessed, self.variant.checkers))
        except GameError as error:
            self._unreadable(line, str(error))

    def _seat_under(self, cell: Cell) -> int | None:
        is_unplaced = self.middle is None or (cell.column == 0 and not self.indented)
        return None if is_unplaced else self.seats[cell.column > (self.middle or 0)]

    def _is_doubled(self) -> bool:
        return bool(self.transcript.actions) and self.transcript.actions[-1].act == Act.DOUBLE

    def _play_on(self) -> None:
        """A resignation that the game outlives was refused."""
        self.offered, self.transcript.ended, self.transcript.winner, self.transcript.forfeit = False, False, None, None

    def _result(self, line: TextLine, cell: Cell, seat: int | None) -> None:
        """Sites put “Resigns” in either column, so “Wins” overrules it."""
        transcript, whole_match = self.transcript, "match" in cell.text.lower()
        points = re.match(r"\w+:?\s+([0-9]{1,6})\b(?!\s*[-:])", cell.text)
        transcript.result_line = line.number
        if cell.kind == "win":
            transcript.ended, transcript.wins_match = True, whole_match or transcript.forfeit is not None
            if points or not transcript.points:
                transcript.winner, transcript.points = seat, int(points[1]) if points else None
        elif whole_match and not points:
            transcript.forfeit = seat
        elif not transcript.ended:
            self.offered = transcript.ended = True
            transcript.winner = None if seat is None else 1 - seat

    def _set_position(self, line: TextLine, board: str, cube: int) -> None:
        """An extension of XG's: a board from either side, and the cube's exponent, negative if the left owns it."""
        value = Cube.from_json([2 ** abs(cube), Owner.NOBODY]).value
        owner = self.seats[cube > 0] if cube else None
        position = read_board(board, self.variant)
        self.transcript.actions += [
            Action(line.number, Act.SET_BOARD, None, boards=(position, position.flipped())),
            Action(line.number, Act.SET_CUBE, owner, cube=value),
        ]

    def _find_starter(self) -> None:
        """A first play alone in its row, with a full row below it, is the right column's wherever it stands."""
        actions = self.transcript.actions
        if len(actions) > 1 and actions[0].guessed and not actions[1].guessed and actions[1].act in ACTS.values():
            actions[0] = actions[0]._replace(seat=self.seats[1])
