"""What a key or a tap does to a score sheet. One line of text holds the entry being made: `31`, `31 8/5`, or `d`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from game.formats.match_files.written_plays import plays_meant, read_legs
from game.formats.notation import notation, point_name
from game.rules import OFF, POINTS, GameError, How, Play, Roll, Situation, Terms, legal_plays
from game.table import Phase, State, Throw, decide, other
from game.ui.session.draft import Draft
from game.ui.transcribe.sheet import CUBE_COMMANDS, Entry, Kind, Sheet, enter, is_between_games, laying_out

if TYPE_CHECKING:
    from game.ai.computer import Computer

LINE = re.compile(r"\s*([1-6])[- ]?([1-6])[\s:]*(.*)")
RUN_ON = re.compile(r"\s*([dtp])\s*([dtp1-6].*)", re.IGNORECASE)


class RankPlays(NamedTuple):
    """A job for the worker: every play, the likeliest first."""

    situation: Situation

    @property
    def terms(self) -> Terms:
        return self.situation.terms

    def answers(self, computer: "Computer", budget: int) -> Iterator[list[Play]]:
        yield [ranked.play for ranked in computer.rank_plays(self.situation, 0)]


class Writer:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.ranked: dict[Situation, list[Play]] = {}
        self.earlier: list[tuple[Entry, ...]] = []  # For Undo.
        self.go_to(sheet.fitting)

    @property
    def state(self) -> State:
        """At the cursor, with the line's dice thrown if they can be."""
        state = self.sheet.states[self.cursor]
        state = state.after(laying_out(state))
        return state.apply(decide(state, Throw(self.roll))[0]) if self.roll else state

    @property
    def is_correcting(self) -> bool:
        return self.cursor < len(self.sheet.entries) and not self.is_inserting

    @property
    def to_rank(self) -> Situation | None:
        return self.state.situation if self.draft and self.state.situation not in self.ranked else None

    def go_to(self, index: int, *, inserting: bool = False) -> None:
        """Never past an entry that does not fit, since the board is not known there."""
        self.cursor, self.is_inserting = min(index, self.sheet.fitting), inserting
        is_answer_due = self.sheet.states[self.cursor].phase == Phase.DOUBLED
        roll = self.sheet.entries[self.cursor].roll if self.is_correcting and not is_answer_due else None
        self.type(f"{roll.first}{roll.second}" if roll else "")

    def type(self, line: str) -> None:
        """A cube action needs no Enter if the next entry follows it."""
        while run := RUN_ON.fullmatch(line):
            self.type(run[1])
            if not self.choices():
                break
            self.choose(self.choices()[0])
            line = run[2]
        self.line, self.picked = line, list[Entry]()
        self.roll: Roll | None = None
        self.draft: Draft | None = None
        if found := LINE.match(line):
            roll, phase = Roll(int(found[1]), int(found[2])), self.state.phase
            self.roll = roll if phase == Phase.ROLL or (phase == Phase.OPENING and not roll.is_double) else None
        if self.roll and self.state.phase == Phase.MOVE:
            self.draft = Draft(self.state.begin_turn())

    def throw(self, face: int) -> None:
        """From the pad. A third die starts the roll again."""
        self.type(self.line + str(face) if re.fullmatch("[1-6]", self.line) else str(face))

    def choices(self) -> list[Entry]:
        """What the line could mean, the likeliest first."""
        before, word = self.sheet.states[self.cursor], self.line.strip().lower()
        if self.roll:
            return self._plays(Entry(Kind.PLAY, self.state.turn, self.roll, opens_game=is_between_games(before)))
        if word and Kind.RESIGN.startswith(word):
            most = self.state.situation.points(How.KOKS) // self.state.cube_value
            seats = (1, 0) if self.state.actor else (0, 1)
            options = [Entry(Kind.RESIGN, seat, stakes=times + 1) for times in range(most) for seat in seats]
        elif word:
            options = [Entry(kind) for kind in CUBE_COMMANDS if kind.startswith(word)]
        else:  # Not a double, which would stand where the play was, under a finger that taps twice.
            options = [Entry(Kind.TAKE), Entry(Kind.PASS)]
        return self._fitting([each._replace(opens_game=is_between_games(before)) for each in options])

    def highlighted(self, choices: list[Entry]) -> Entry | None:
        """What Enter takes. On an empty line that is nothing, so that a stray Enter doubles for nobody."""
        written = self._fitting([self.sheet.entries[self.cursor]]) if self.is_correcting else ()
        likeliest = choices[:1] if self.line.strip() and choices[:1] and choices[0].kind != Kind.ILLEGAL_PLAY else []
        return next((each for each in (*self.picked, *written, *likeliest) if each in choices), None)

    def step(self, direction: int) -> None:
        if choices := self.choices():
            now = self.highlighted(choices)
            self.picked = [choices[(choices.index(now) + direction) % len(choices) if now else 0]]

    def choose(self, entry: Entry) -> None:
        """A double or its answer was forgotten before the roll at the cursor, so it never replaces one.

        To confirm an entry as the other player's gives them the rest of its game too.
        """
        entry, later = next(iter(self._fitting([entry])), entry), self.sheet.entries[self.cursor :]
        if self.is_correcting and not (entry.kind in CUBE_COMMANDS and later[0].roll):
            replaced, later = later[0], later[1:]
            if entry == _by_the_other(replaced) and entry.kind != Kind.RESIGN and not entry.opens_game:
                rest_of_game = tuple(takewhile(lambda each: not each.opens_game, later))
                later = (*map(_by_the_other, rest_of_game), *later[len(rest_of_game) :])
        self._change((*self.sheet.entries[: self.cursor], entry, *later))

    def delete(self) -> None:
        if self.is_correcting:
            self._change(self.sheet.entries[: self.cursor] + self.sheet.entries[self.cursor + 1 :])

    def undo(self) -> None:
        """The line first, and then the last change to the sheet."""
        if self.earlier and (self.is_correcting or not self.line):
            self.sheet.write(self.earlier.pop())
        self.go_to(self.sheet.fitting)

    def move(self, gesture: Callable[[Draft, int | None], str], place: int | None) -> str:
        """A tap or a drag on the board, which stays the same way up. The last step enters the play."""
        if not (self.draft and self.roll):
            return ""
        if self.state.turn and place is not None and place in POINTS:
            place = self.state.terms.variant.opposite(place)
        elif self.state.turn and place is None and OFF in self.draft.destinations:
            place = OFF  # The top tray is no place of the board's.
        refusal = gesture(self.draft, place)
        if self.draft.steps:
            self.line = f"{self.roll.first}{self.roll.second} {notation(self.draft.steps)} "
            if self.draft.turn.is_complete:
                self.choose(self.choices()[0])
        return refusal

    def _change(self, entries: tuple[Entry, ...]) -> None:
        self.earlier.append(self.sheet.entries)
        self.sheet.write(entries)
        self.ranked.clear()
        self.go_to(self.sheet.fitting)

    def _plays(self, blank: Entry) -> list[Entry]:
        """The play that the line spells out, or else those that start as it does, or else it as an illegal play."""
        state, text = self.state, LINE.sub(r"\3", self.line).strip().lower()
        if state.phase != Phase.MOVE:
            return [] if text else [blank]
        turn, plays = state.begin_turn(), list[Play]()
        with suppress(GameError):
            plays = plays_meant(turn, read_legs(text)) if text else []
        if not plays:
            every = self.ranked.get(state.situation) or legal_plays(turn.before, turn.roll, turn.variant) or [turn.play]
            plays = [play for play in every if _starts_as(play, text)]
        written = dict.fromkeys(blank._replace(play=notation(play.steps)) for play in plays)
        return list(written) or self._fitting([blank._replace(kind=Kind.ILLEGAL_PLAY, play=text)])

    def _fitting(self, options: list[Entry]) -> list[Entry]:
        found = []
        for option in options:
            with suppress(GameError):
                found.append(enter(self.sheet.states[self.cursor], option)[0])
        return found


def _by_the_other(entry: Entry) -> Entry:
    return entry._replace(seat=other(entry.seat))


def _starts_as(play: Play, text: str) -> bool:
    steps = (f"{point_name(step.start)}/{point_name(step.end)}" for step in play.steps)
    words = [*notation(play.steps).replace("*", "").split(), *steps]
    return all(any(word.startswith(typed) for word in words) for typed in text.replace("*", "").split())
