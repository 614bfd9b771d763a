"""A match is its terms and its events. Saving, replay, review and export all start here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.rules import GameError, Terms
from game.rules.json_fields import Json, read_list, read_object
from game.table.audit import audit
from game.table.codec import event_from_json, event_to_json
from game.table.commands import Command
from game.table.events import Event, GameStarted
from game.table.referee import decide
from game.table.state import State

MOST_EVENTS = 100_000

History = list[tuple[State, Event]]  # Events, each with the state just before it.


class Match(NamedTuple):
    """The events so far, and the state that they lead to."""

    events: tuple[Event, ...]
    state: State  # After all the events.

    @classmethod
    def new(cls, terms: Terms) -> "Match":
        return cls((), State(terms.checked()))

    @property
    def terms(self) -> Terms:
        """As they were agreed. The state's are those of the game being played."""
        return self.state.match_terms

    def do(self, command: Command) -> "Match":
        """The match after a command. Raises `RefusedError` if the table refuses it."""
        return self.after(decide(self.state, command))

    def after(self, events: Iterable[Event]) -> "Match":
        added = tuple(events)
        return Match(self.events + added, self.state.after(added))

    def history(self) -> Iterator[tuple[State, Event]]:
        """Each event, with the state just before it."""
        state = State(self.terms)
        for event in self.events:
            yield state, event
            state = state.apply(event)

    def games(self) -> list[History]:
        """The history, cut at the start of each game."""
        games: list[History] = []
        for state, event in self.history():
            if isinstance(event, GameStarted):
                games.append([])
            if games:
                games[-1].append((state, event))
        return games

    def to_json(self) -> Json:
        return {"terms": self.terms.to_json(), "events": [event_to_json(event) for event in self.events]}

    @classmethod
    def from_json(cls, value: object) -> "Match":
        data = read_object(value, "a match")
        state = State(Terms.from_json(data.get("terms")))
        events = []
        for number, item in enumerate(read_list(data.get("events"), "the events", 0, MOST_EVENTS), 1):
            try:
                event = event_from_json(item)
                audit(state, event)
            except GameError as error:
                raise GameError(f"event {number}: {error}") from None
            events.append(event)
            state = state.apply(event)
        return cls(tuple(events), state)
