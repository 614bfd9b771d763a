"""Reads .sgf, GNU Backgammon's own format. White is seat 0, and a point's letter is White's number for it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.formats.errors import FormatError, quoted, reading
from game.formats.match_files.conventions import can_export, known_start, variant_named
from game.formats.match_files.importer import Imported, read_each, transcribe
from game.formats.match_files.sgf_tree import SgfNode, read_games
from game.formats.match_files.transcript import SETTING_UP, Act, Action, Leg, Transcript, checked_length
from game.formats.record import clean_name
from game.formats.sgf import COLOURS, LETTERS
from game.i18n import _
from game.rules import BAR, MONEY, OFF, STANDARD, Cube, GameError, Owner, Position, Roll, Terms, Variant, side

SGF = re.compile(r"^[ \t]*\(\s*;\s*[A-Za-z]+\s*\[", re.MULTILINE)
BACKGAMMON = "6"
CUBE_ACTS = {"double": Act.DOUBLE, "beaver": Act.DOUBLE, "take": Act.TAKE, "drop": Act.PASS, "pass": Act.PASS}
PLAY = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,8})")
RESULT = re.compile(r"(?:(W)(?:hite)?|B(?:lack)?)\b\s*\+?\s*([0-9]{0,6})", re.IGNORECASE)
CHESS_RESULT = re.compile(r"([1-9][0-9]?)\s*[-:]\s*0|0\s*[-:]\s*([1-9][0-9]?)")  # White's side first.
SgfGame = list[SgfNode]


def read_sgf(text: str) -> list[Imported]:
    games, cut = read_games(text)
    if not games:
        raise cut or FormatError(_("this is not a match file: it has no game"))
    matches = [games[:1]]
    for earlier, game in pairwise(games):
        with reading(game[0].line):
            if _starts_a_match(game[0], earlier[0]):
                matches.append([])
        matches[-1].append(game)
    return read_each(matches, lambda match: _read_match(match, cut if match is matches[-1] else None))


def _starts_a_match(root: SgfNode, earlier: SgfNode) -> bool:
    """It has other players or another length, or else neither its number nor its score goes on from the last game."""
    now, before = _match_info(root), _match_info(earlier)
    has_other_players = any(_names(root)) and any(_names(earlier)) and set(_names(root)) != set(_names(earlier))
    points, earlier_points = (info.get("ws", 0) + info.get("bs", 0) for info in (now, before))
    goes_on = points > earlier_points or now.get("game", 0) > before.get("game", 0) or not now.keys() - {"length"}
    has_other_length = "length" in now and "length" in before and now["length"] != before["length"]
    return has_other_players or has_other_length or not goes_on


def _read_match(games: list[SgfGame], cut: FormatError | None) -> Imported:
    first = games[0][0]
    with reading(first.line):
        terms = _read_terms(first)
    transcripts = []
    for nodes in games:
        with reading(nodes[0].line):
            swapped = _names(first) != _names(nodes[0]) == _names(first)[::-1]
            transcripts.append(_read_transcript(nodes, terms.variant, swapped))
    if transcripts[0].crawford is None and "crawford" in _rules(first):
        transcripts[0].crawford = False  # For a later game the scores tell, whether or not its writer marks it.
    if cut:
        transcripts[-1].remarks.append((cut.line or 0, cut.cause))
    imported = transcribe(terms, transcripts, _names(first), first.get("EV"), first.get("DT"))
    if not cut and len(transcripts) == 1 and _is_a_position(transcripts[0]):
        return imported.as_position()
    return imported


def _is_a_position(transcript: Transcript) -> bool:
    """GNU Backgammon saves one as a board that is set up, and then at most the one decision that is asked."""
    acts = [action.act for action in transcript.actions]
    decisions = [act for act in acts if act not in SETTING_UP]
    is_one_decision = decisions in ([], [Act.PLAY], [Act.DOUBLE], [Act.DOUBLE, Act.TAKE], [Act.DOUBLE, Act.PASS])
    return Act.SET_BOARD in acts and is_one_decision and transcript.winner is None


def _names(root: SgfNode) -> tuple[str, str]:
    return clean_name(root.get("PW")), clean_name(root.get("PB"))


def _rules(root: SgfNode) -> list[str]:
    """Some sites name the variant in SU, the set-up."""
    written = [*root.properties.get("RU", []), *root.properties.get("SU", [])]
    return [rule.strip() for rule in ":".join(written).lower().split(":")]


def _match_info(root: SgfNode) -> dict[str, int]:
    info = {}
    for item in root.properties.get("MI", []):
        key, _colon, value = (part.strip().lower() for part in item.partition(":"))
        if key in ("length", "ws", "bs") or (key == "game" and re.fullmatch("[0-9]{1,6}", value)):
            if not re.fullmatch("[0-9]{1,6}", value):
                raise FormatError(_("cannot read MI[{text}]").format(text=quoted(item)))
            info[key] = int(value)
    return info


def _read_terms(root: SgfNode) -> Terms:
    rules = _rules(root)
    variant = next(filter(None, map(variant_named, rules)), STANDARD)
    if not can_export(Terms(variant=variant)) or {"hypergammon1", "hypergammon2"} & set(rules):
        raise FormatError(_("cannot read a match with the rules {text}").format(text=quoted(":".join(rules))))
    length = checked_length(_match_info(root).get("length", MONEY))
    terms = Terms(length, variant, "nocube" not in rules, variant.koks and "nokoks" not in rules)
    return terms._replace(jacoby="jacoby" in rules, beavers="beavers" in rules).checked()


def _read_transcript(nodes: list[SgfNode], variant: Variant, swapped: bool) -> Transcript:
    root = nodes[0]
    if root.get("GM") not in (BACKGAMMON, ""):
        raise FormatError(_("this SGF file is of another game than backgammon"))
    seats = dict(zip(COLOURS, (1, 0) if swapped else (0, 1), strict=True))
    info = _match_info(root)
    crawford = "crawfordgame" in _rules(root) or None
    transcript = Transcript(root.line, forfeit=seats.get(root.get("FO")), crawford=crawford)
    if "ws" in info and "bs" in info:
        transcript.score = (info["bs"], info["ws"]) if swapped else (info["ws"], info["bs"])
    if result := RESULT.match(root.get("RE")):
        transcript.winner, transcript.points = seats["W" if result[1] else "B"], int(result[2] or 0) or None
    elif result := CHESS_RESULT.fullmatch(root.get("RE")):  # It says who won, and perhaps not how much.
        transcript.winner = seats["W" if result[1] else "B"]
    transcript.comment = root.get("GC")
    game = _GameReader(seats, variant)
    for node in nodes:
        try:
            transcript.actions += game.actions(node)
        except GameError as error:
            transcript.actions.append(Action(node.line, Act.UNREADABLE, None, cause=str(error)))
        transcript.add_comment(node.get("C"))
    transcript.actions = _without_early_dice(transcript.actions)
    return transcript


def _without_early_dice(actions: list[Action]) -> list[Action]:
    """GNU Backgammon notes the dice on the board while a position is being set up, before any play."""
    is_made = [action.legs is not None or action.act in (Act.DOUBLE, Act.UNREADABLE) for action in actions]
    first = is_made.index(True) if any(is_made) else len(actions)
    dice = [action for action in actions[:first] if action.roll]
    set_up = [action for action in actions[:first] if not action.roll]
    next_up = actions[first] if first < len(actions) else actions[-1] if actions else None
    if dice and next_up and next_up.act != Act.SET_CUBE and next_up.seat != dice[-1].seat:
        return actions  # An illegal first play: its dice, then the board that it left.
    return set_up + (actions[first:] or dice[-1:])


class _GameReader:
    def __init__(self, seats: dict[str, int], variant: Variant) -> None:
        self.seats = seats
        self.variant = variant
        self.turn: int | None = None
        self.cube = 1
        self.owner: int | None = None

    def actions(self, node: SgfNode) -> Iterator[Action]:
        self.turn = self.seats.get(node.get("PL").upper(), self.turn)
        if node.properties.keys() & {"AE", "AW", "AB"}:
            yield Action(node.line, Act.SET_BOARD, self.turn, boards=(self._board(node),))
        if node.properties.keys() & {"CV", "CP", "CO"}:
            yield self._cube(node)
        moves = [colour for colour in COLOURS if colour in node.properties]
        for colour in moves:
            yield from self._move(node, colour)
        if not moves and (dice := PLAY.fullmatch(node.get("DI"))):
            yield Action(node.line, Act.PLAY, self.turn, roll=Roll(int(dice[1]), int(dice[2])))

    def _move(self, node: SgfNode, colour: str) -> Iterator[Action]:
        seat, text = self.seats[colour], "".join(node.get(colour).lower().split())
        self.turn = 1 - seat
        if text in CUBE_ACTS:
            if text == "take":
                self.cube, self.owner = 2 * self.cube, seat
            yield Action(node.line, CUBE_ACTS[text], seat)
        elif play := PLAY.fullmatch(text):
            points = [LETTERS[colour].index(letter) for letter in play[3]]
            legs = tuple(map(Leg, points[::2], points[1::2]))
            yield Action(node.line, Act.PLAY, seat, roll=Roll(int(play[1]), int(play[2])), legs=legs)
        elif not text:
            yield Action(node.line, Act.NO_ROLL, seat)
        elif not text.startswith(("resign", "accept", "reject")):  # RE says how the game ended.
            raise FormatError(_("cannot read the play {text}").format(text=quoted(node.get(colour))))

    def _cube(self, node: SgfNode) -> Action:
        if "CV" in node.properties:
            value = node.get("CV")
            self.cube = Cube.from_json([int(value) if re.fullmatch("[0-9]{1,6}", value) else 0, Owner.NOBODY]).value
        if place := node.get("CP") or node.get("CO"):  # GNU Backgammon's name for it, and the standard's.
            self.owner = self.seats.get(place.upper())
        return Action(node.line, Act.SET_CUBE, self.owner, cube=self.cube)

    def _board(self, node: SgfNode) -> Position:
        sides = list(known_start(self.variant)[:2])
        for colour, seat in self.seats.items():
            letters = [letter.strip() for letter in node.properties.get(f"A{colour}", [])]
            if not all(re.fullmatch("[a-z]", letter) for letter in letters):
                raise FormatError(_("cannot read the checkers in A{colour}").format(colour=colour))
            counts = Counter(map(LETTERS[colour].index, letters))
            sides[seat] = side({point: counts[point] for point in range(OFF + 1, BAR + 1)}, self.variant.checkers)
        return Position(sides[0], sides[1])
