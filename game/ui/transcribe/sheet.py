"""A score sheet: what was written down, and how much of it fits the rules. What does not fit is kept."""

from enum import StrEnum
from typing import NamedTuple

from game.dice import faces
from game.formats.match_files.conventions import can_export
from game.formats.match_files.written_plays import misplay, plays_meant, read_legs
from game.formats.notation import notation
from game.formats.record import LONGEST_NAME, LONGEST_TITLE, Record, read_date
from game.formats.shapes import reader
from game.i18n import _
from game.rules import ClockSpeed, GameError, How, Roll, Terms
from game.rules.json_fields import Json, clean_text, read_bool, read_int, read_list, read_text
from game.table import Double, Event, LayOut, Match, Move, Pass, Phase, State, Take, Throw, decide, events, other
from game.table.audit import audit
from game.table.codec import read_seat
from game.table.match import MOST_EVENTS
from game.table.referee import end_game

KEY, VERSION = "score-sheet", 1
KOKS = 3


class Kind(StrEnum):
    """The first letter of each of the last four is its key."""

    PLAY = "move"
    ILLEGAL_PLAY = "illegal"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    RESIGN = "resign"


CUBE_COMMANDS: dict[Kind, type[Double | Take | Pass]] = {Kind.DOUBLE: Double, Kind.TAKE: Take, Kind.PASS: Pass}


class Entry(NamedTuple):
    kind: Kind
    seat: int = 0
    roll: Roll | None = None
    play: str = ""  # In notation, so that it can outlast a change to the board or the dice.
    stakes: int = 1  # Of a resignation: 2 for a mars, and 3 for a koks.
    opens_game: bool = False

    @classmethod
    def from_json(cls, value: object) -> "Entry":
        kind, seat, roll, play, stakes, opens_game = read_list(value, "an entry", 6, 6)
        return cls(
            Kind(kind), read_seat(seat), None if roll is None else Roll.from_json(roll), read_text(play, "a play", 200),
            read_int(stakes, "the stakes", 1, KOKS), read_bool(opens_game, "opens_game"),
        )  # fmt: skip


class Heading(NamedTuple):
    first: str = ""  # The players, as they were typed.
    second: str = ""
    title: str = ""
    saved_as: str = ""  # The match's id in the library, once it is there.
    date: str = ""


BLANK = Heading()


class Sheet:
    def __init__(self, terms: Terms, entries: tuple[Entry, ...] = (), heading: Heading = BLANK) -> None:
        self.terms, self.heading = terms, heading
        self.entries: tuple[Entry, ...] = ()
        self.states = [State(terms)]  # Before each entry that fits, and after the last.
        self._events: list[list[Event]] = []
        self.write(entries)

    @property
    def fitting(self) -> int:
        """How many entries fit. The next, if there is one, does not, and those after it wait."""
        return len(self._events)

    def write(self, entries: tuple[Entry, ...]) -> None:
        """Checks them from the first that has changed."""
        pairs = enumerate(zip(entries, self.entries[: self.fitting], strict=False))
        same = next((index for index, (new, old) in pairs if new != old), min(len(entries), self.fitting))
        del self.states[same + 1 :], self._events[same:]
        checked = list(entries)
        for index in range(same, len(entries)):
            try:
                entry, happened = enter(self.states[-1], entries[index])
            except GameError:
                break
            if entry.seat != entries[index].seat:  # Or a missed turn would give the game to the other player.
                break
            checked[index] = entry
            self._events.append(happened)
            self.states.append(self.states[-1].after(happened))
        self.entries = tuple(checked)

    def with_terms(self, terms: Terms) -> "Sheet":
        if laying_out(State(terms), b"one") != laying_out(State(terms), b"another"):
            raise GameError(_("A game with a random start cannot be written down."))
        return Sheet(terms._replace(clock=ClockSpeed.NONE), self.entries, self.heading)

    def name(self, seat: int) -> str:
        return clean_text(self.heading[seat], LONGEST_NAME) or (_("Black") if seat else _("White"))

    def record(self) -> Record:
        if self.fitting < len(self.entries):
            raise GameError(_("correct or delete the marked entry first"))
        match = Match(tuple(event for happened in self._events for event in happened), self.states[-1])
        title, date = clean_text(self.heading.title, LONGEST_TITLE), read_date(self.heading.date)
        return Record(match, (self.name(0), self.name(1)), title=title, date=date)

    def to_json(self) -> Json:
        return {"version": VERSION, "terms": self.terms.to_json(), "heading": self.heading, "entries": self.entries}

    @classmethod
    def from_json(cls, data: Json) -> "Sheet":
        entries = tuple(map(Entry.from_json, read_list(data.get("entries"), "entries", 0, MOST_EVENTS)))
        heading = Heading(*reader(list[str])(data.get("heading"))[: len(BLANK)])
        return cls(Terms.from_json(data.get("terms")), entries, heading)


def is_between_games(state: State) -> bool:
    return state.phase in (Phase.NEW, Phase.GAME_OVER)


def laying_out(state: State, seed: bytes = b"") -> list[Event]:
    """A game starts only with its first entry, so that a match never ends in an empty one."""
    return decide(state, LayOut(faces(seed))) if is_between_games(state) else []


def enter(state: State, entry: Entry) -> tuple[Entry, list[Event]]:
    """The entry as it reads in this state, by whoever must act, and its events. Raises GameError if it does not fit."""
    if entry.opens_game != is_between_games(state) or state.phase == Phase.MATCH_OVER:
        raise GameError("it belongs to another game")
    happened = laying_out(state)
    state = state.after(happened)
    if entry.kind == Kind.RESIGN:
        ending = end_game(state, other(entry.seat), entry.stakes * state.cube_value, How.RESIGNED)
        return entry, [*happened, events.Resigned(entry.seat), *ending]
    if entry.kind in CUBE_COMMANDS:
        seat = state.actor or 0
        return entry._replace(seat=seat), happened + decide(state, CUBE_COMMANDS[entry.kind](seat))
    if entry.roll is None or (state.phase == Phase.OPENING and entry.roll.is_double):
        raise GameError("an opening roll has two different dice")
    happened.append(decide(state, Throw(entry.roll))[0])
    state, legs = state.apply(happened[-1]), read_legs(entry.play)
    entry = entry._replace(seat=state.turn)
    if state.phase != Phase.MOVE and not legs:  # By a custom, this throw only chose who starts.
        return entry, happened
    if state.phase == Phase.MOVE and (plays := plays_meant(state.begin_turn(), legs)):
        moved = decide(state, Move(state.turn, plays[0].steps))
        return entry._replace(kind=Kind.PLAY, play=notation(plays[0].steps)), happened + moved
    if entry.kind != Kind.ILLEGAL_PLAY or not can_export(state.terms):
        raise GameError("the play is not legal")
    left = misplay(state.situation.position, legs)
    audit(state, events.Misplayed(state.turn, left))
    if state.situation.ending(left):
        raise GameError("a game cannot end by an illegal play")
    return entry, [*happened, events.Misplayed(state.turn, left)]
