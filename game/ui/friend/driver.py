"""Lets the page play one match whose table is in the relay."""

import time
from collections.abc import Callable

from game.formats.record import Record
from game.formats.saved.bookmark import Bookmark
from game.i18n import _, ngettext
from game.online.client import Client
from game.online.credentials import Decision
from game.online.protocol import club_of
from game.rules import Roll, Terms
from game.table import Double, Match, Move, Phase, Resign, Take, other
from game.ui.friend import words
from game.ui.session.driver import Driver, PlayerCommand

SLOW_SECONDS = 0.8  # An answer that takes longer is worth a word.


class FriendDriver(Driver):
    """Before the first match it shows an empty table, on the terms that are on offer."""

    def __init__(
        self,
        client: Client,
        on_keep: Callable[[Bookmark], None] = lambda bookmark: None,
        transmit: Callable[[], None] = lambda: None,
    ) -> None:
        self._client, self._on_keep, self._transmit = client, on_keep, transmit
        self.seat = client.seat_to_be
        self.seats = () if client.is_watching else (self.seat,)
        self.length_is_mine = self.seat == 0 and not club_of(client.credentials.room)
        self._decided_at = 0.0
        self.number = client.log.matches if client.is_whole else 0
        self.match = client.match if self.number else Match.new(client.next_terms)
        self.id = f"{client.credentials.room[:8]}-{self.number}"

    def follow(self) -> None:
        """Takes in what the client has learnt."""
        client, log = self._client, self._client.log
        if self.number and self.number == log.matches and client.is_whole:
            self.match = client.match
        self.next_terms = client.next_terms
        if not self.seats:
            return
        decision = client.credentials.pending
        is_between_games = log.state.phase == Phase.GAME_OVER and (log.is_slow or bool(log.cup.shown[self.seat]))
        self.pending = client.stopped or is_between_games or bool(decision and decision["type"] != "rematch")

    def send(self, command: PlayerCommand) -> None:
        match command:
            case Move(steps=steps):
                self._decide({"type": "play", "steps": [[step.start, step.end, step.die] for step in steps]})
            case Resign(whole_match=whole_match):
                self._decide({"type": "resign", "what": "match" if whole_match else "game"})
            case Take():
                self._decide({"type": "take"})
            case _:
                self._decide({"type": "double" if isinstance(command, Double) else "pass"})

    def roll(self, entered: Roll | None = None) -> None:
        self._decide({"type": "reveal"})

    def next_game(self) -> None:
        self._decide({"type": "reveal"})

    def propose(self, terms: Terms) -> None:
        if self.length_is_mine:
            self._client.propose(terms)
            self._transmit()
            self.follow()

    @property
    def wants_roll(self) -> bool:
        return super().wants_roll and not self._client.log.cup.shown[self.seat]

    @property
    def record(self) -> Record:
        names = self._client.talk.names
        return Record(self.match, (names[0] or self.name(0), names[1] or self.name(1)))

    def dice_log(self) -> tuple[int, str]:
        return self._client.log.rolls, self._client.saved_log()

    def name(self, seat: int) -> str:
        unnamed = _("Friend") if self.seats else _("Player {number}").format(number=seat + 1)
        return _("You") if seat in self.seats else self._client.talk.names[seat] or unnamed

    @property
    def audience(self) -> str:
        count = self._client.talk.watchers
        return ngettext("{n} watching", "{n} watching", count).format(n=count) if count else ""

    def caption(self, seat: int) -> str:
        client = self._client
        if not self.number:
            return ""
        if seat in self.seats:
            return self.audience if client.live else _("offline")
        if client.live and client.talk.online[seat]:
            return _("online")
        return _("offline") if client.live and not client.log.is_slow else ""

    def status(self) -> str:
        client, phase, friend = self._client, self.match.state.phase, other(self.seat)
        decision = client.credentials.pending
        if client.stopped:
            return _("Play has stopped.") if self.number else ""
        if not client.caught_up:
            return ""
        if not client.live:
            return _("Your move will be sent when the line is back.") if decision else _("Reconnecting…")
        if not self.number:
            return _("Waiting for your friend to join.") if client.seat == 0 else ""
        if client.is_watching:
            return ""
        if decision and time.monotonic() - self._decided_at > SLOW_SECONDS:
            return _("Your move is being sent…")
        has_shown = client.log.playing and client.log.cup.shown[self.seat]
        is_friends_move = client.log.playing and client.log.waits_on(friend) and not client.log.waits_on(self.seat)
        if is_friends_move and client.log.is_slow:
            waiting = _("It is {name}’s move. You can leave, and come back later.")
        elif is_friends_move and client.clock and not client.clock.is_running:
            waiting = _("The clock starts when {name} is at the table.")
        elif phase == Phase.GAME_OVER and has_shown:
            waiting = _("Waiting for {name} to press Next game.")
        elif (phase == Phase.NEW or self.match.state.actor == friend) and not client.talk.online[friend]:
            waiting = _("Waiting for {name} to come back.")
        elif has_shown and (phase == Phase.NEW or self.match.state.turn == self.seat):
            waiting = _("The dice are waiting for {name}.")
        else:
            return ""
        return waiting.format(name=self.name(friend))

    def last_game(self) -> str:
        state = self.match.state
        is_first_turn = state.rolls < (1 if state.starter == self.seat else 2) + (1 if state.roll else 0)
        return words.last_game(self.match, self.seat) if self._client.log.is_slow and is_first_turn else ""

    def keep(self, bookmark: Bookmark) -> None:
        if self.number:
            self._on_keep(bookmark)

    def _decide(self, decision: Decision) -> None:
        self._client.decide(decision)
        self._decided_at = time.monotonic()
        self._transmit()
        self.follow()
