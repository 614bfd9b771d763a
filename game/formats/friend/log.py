"""A friend table's log, folded entry by entry. The relay, each browser and `verify` all judge it with this code."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, NamedTuple, TypedDict

from game import table
from game.dice import next_roll
from game.dice.shares import BrokenCommitmentError, Cup, Draw, Reveal, commitment, reveal
from game.formats.friend import entry
from game.formats.friend.entry import Action, Command, Entry, HeldShare, Refused, Share, Stamp, encode
from game.rules import MONEY, GameError, Terms
from game.rules.json_fields import Json, read_object
from game.table import Event, GameEnded, OpeningThrown, Phase, Rolled, State
from game.table.codec import read_steps

BEFORE_DICE = (Phase.ROLL, Phase.NEW, Phase.GAME_OVER)
_written = lru_cache(256)(Terms.to_json)


class Summary(TypedDict):
    """All that a bot needs for its next command, so that it need not fold the log."""

    count: int
    phase: str
    terms: Annotated[Json, read_object]  # Of the latest match, or else of the invitation.
    actor: int | None
    score: Annotated[list[int], range(2, 3)]
    winner: int | None
    cut_short: str
    tally: Annotated[list[int], range(2, 3)]
    draw: Annotated[list[int], range(3, 4)]
    may_reveal: list[bool]
    waits_on: Annotated[list[bool], range(2, 3)]
    ready: Annotated[list[bool], range(2, 3)]
    situation: Annotated[Json, read_object] | None


class Log(NamedTuple):
    """Where a table stands after `length` entries. It holds every match played on one link."""

    length: int = 0
    head: str = ""  # The hash of all the entries.
    terms: Terms = Terms()  # Of the next match.
    ready: tuple[str | None, str | None] = (None, None)  # The first commitment of each seat that agrees to it.
    matches: int = 0
    tally: tuple[int, int] = (0, 0)
    rolls: int = 0  # An opening counts as one.
    state: State = State(Terms())
    cup: Cup = Cup(Draw(0), ())
    events: tuple[Event, ...] = ()  # What the last entry did at the table.
    version: int = entry.OLDEST_VERSION  # The oldest protocol that can read it.

    @property
    def playing(self) -> bool:
        return self.matches > 0 and self.state.phase != Phase.MATCH_OVER

    @property
    def is_over(self) -> bool:
        return self.state.phase == Phase.MATCH_OVER

    @property
    def is_slow(self) -> bool:
        """Whether the latest match, or else the invitation, gives days for a move."""
        return bool((self.state.terms if self.matches else self.terms).clock.days)

    def may_reveal(self, seat: int) -> bool:
        """The waiting side holds back while the roller could still double, or the roller might see the dice first."""
        state = self.state
        if state.phase not in BEFORE_DICE or self.cup.shown[seat] or not self.matches:
            return False
        return seat == state.turn or self.cup.shown[state.turn] is not None or not state.may_double

    def waits_on(self, seat: int) -> bool:
        """For a decision, or only for a share."""
        return self.may_reveal(seat) if self.state.phase in BEFORE_DICE else self.state.actor == seat

    def has_room_for(self, command: Command, most: int) -> bool:
        """A full log takes no new match, nor a new game of an open session. A match can always be ended."""
        if self.length < most or (command["type"] == "resign" and command["what"] == "match"):
            return True
        is_between_games = self.state.terms.length == MONEY and self.state.phase == Phase.GAME_OVER
        return self.playing and not is_between_games and command["type"] != "terms" and self.length < 2 * most

    def then(self, new: Entry) -> "Log":
        """Raises `Refused` if the entry breaks a rule or a commitment."""
        stamp, action = new
        if stamp["n"] != self.length + 1:
            raise Refused("stale", f"entry {stamp['n']} cannot follow entry {self.length}")
        log = self.commanded(stamp["seat"], action)
        for held in stamp.get("held", []):
            if not (self.is_slow and "roll" in stamp and held["seat"] in log._may_be_held()):
                raise Refused("bad-share", "a held share is out of place")
            log = log._with_share(held["seat"], Reveal(held["share"], held["next"]))
        if all(log.ready) != ("relay_commit" in stamp) or all(log.cup.shown) != ("roll" in stamp):
            raise Refused("bad-share", "the relay's share is missing or out of place")
        if all(log.ready):
            log = log._begun(stamp["relay_commit"])
        elif "roll" in stamp:
            roll = stamp["roll"]
            log = log._thrown(Reveal(roll["share"], roll["next"]))
            if log._dice() != roll["dice"]:
                raise Refused("bad-share", "the shares give {}-{}, not {}-{}".format(*log._dice(), *roll["dice"]))
        return log.chained(encode({**stamp, **action}))

    def as_relay(self, seat: int, action: Action, key: bytes, held: Sequence[Sequence[Share]]) -> tuple[Stamp, "Log"]:
        """Adds what is due of the relay's commitment, its share and those that it holds. `chained` must follow."""
        log, stamp = self.commanded(seat, action), Stamp(n=self.length + 1, seat=seat)
        for share in log._completing(held) if held else ():
            stamp.setdefault("held", []).append(share)
            log = log._with_share(share["seat"], Reveal(share["share"], share["next"]))
        if all(log.ready):
            stamp["relay_commit"] = commitment(key, Draw(log.matches + 1))
            log = log._begun(stamp["relay_commit"])
        elif all(log.cup.shown):
            mine = reveal(key, log.cup.draw)
            log = log._thrown(mine)
            stamp["roll"] = {"share": mine.share, "next": mine.next, "dice": log._dice()}
        return stamp, log

    def chained(self, text: str) -> "Log":
        """With the entry that has brought it here, as that is spelt."""
        return self._replace(length=self.length + 1, head=sha256((self.head + text).encode()).hexdigest())

    def commanded(self, seat: int, action: Action) -> "Log":
        """The seat's part of an entry, before the relay's."""
        log = self._replace(events=())
        if (action["type"] == "open") != (self.length == 0):
            raise Refused("illegal", "the first entry, and only the first, opens the table")
        try:
            match action["type"]:
                case "open" | "terms" | "join" | "rematch":
                    return log._agreed(seat, action)
            if not self.playing:
                raise Refused("out-of-turn", "no match is being played")
            if action["type"] != "reveal":
                log = log._at_table(log._table_command(seat, action))
            shown = entry.share_in(action)
            if shown and not log.may_reveal(seat):
                raise Refused("out-of-turn", "it is not the time to reveal a share")
            return log._with_share(seat, Reveal(**shown)) if shown else log
        except Refused:
            raise
        except GameError as error:
            raise Refused("illegal", str(error)) from None

    def summary(self) -> Summary:
        state = self.state
        in_game = self.playing and state.phase != Phase.NEW
        return {
            "count": self.length,
            "phase": state.phase.value if self.matches else "waiting",
            "terms": _written(state.terms if self.matches else self.terms),
            "actor": state.actor,
            "score": list(state.score),
            "winner": state.winner,
            "cut_short": state.cut_short,
            "tally": list(self.tally),
            "draw": list(self.cup.draw),
            "may_reveal": [self.may_reveal(0), self.may_reveal(1)],
            "waits_on": [self.waits_on(0), self.waits_on(1)],
            "ready": [bool(self.ready[0]), bool(self.ready[1])],
            "situation": state.situation.to_json() if in_game else None,
        }

    def _agreed(self, seat: int, command: entry.Open | entry.Propose | entry.Agree) -> "Log":
        kind, log = command["type"], self
        if command["type"] == "open" or command["type"] == "terms":
            if seat != 0:
                raise Refused("not-allowed", "only the sender of the link sets the terms")
            terms = Terms.from_json(command["terms"])
            version = max(log.version, entry.version_for(terms))
            log = log._replace(terms=terms, ready=(log.ready[0], None), version=version)
        if command["type"] != "terms":
            if log.playing or log.ready[seat] or (kind == "rematch") != (log.matches > 0):
                raise Refused("out-of-turn", f"it is not the time to {kind}")
            log = log._replace(ready=(log.ready[0], command["commit"]) if seat else (command["commit"], log.ready[1]))
        return log

    def _begun(self, relays: str) -> "Log":
        cup = Cup(Draw(self.matches + 1), (*filter(None, self.ready), relays))
        return self._replace(ready=(None, None), matches=self.matches + 1, state=State(self.terms), cup=cup)

    def _table_command(self, seat: int, command: Action) -> table.Command:
        kind = command["type"]
        if command["type"] == "resign":
            return table.Resign(seat, command["what"] == "match")
        if kind == "timeout":
            if not (self.state.terms.clock and self.waits_on(seat)):
                raise Refused("illegal", "no clock is running for this seat")
            return table.Resign(seat, whole_match=True, on_time=True)
        if seat != self.state.actor:
            raise Refused("out-of-turn", "it is not your turn")
        if command["type"] == "play":
            return table.Move(seat, read_steps(command["steps"]))
        if self.cup.shown[seat]:
            raise Refused("out-of-turn", "you have rolled already")
        return table.Double(seat) if kind == "double" else table.Take(seat) if kind == "take" else table.Pass(seat)

    def _at_table(self, command: table.Command) -> "Log":
        events = table.decide(self.state, command)
        state, tally = self.state.after(events), self.tally
        if state.winner is not None:
            tally = tally[0] + (state.winner == 0), tally[1] + (state.winner == 1)
        cup = self.cup.for_next_game() if any(isinstance(event, GameEnded) for event in events) else self.cup
        return self._replace(state=state, tally=tally, cup=cup, events=(*self.events, *events))

    def _with_share(self, seat: int, shown: Reveal) -> "Log":
        try:
            return self._replace(cup=self.cup.with_share(seat, shown))
        except BrokenCommitmentError as error:
            raise Refused("bad-share", str(error)) from None

    def _may_be_held(self) -> list[int]:
        """The seats whose shares alone are missing from a roll that was asked for, or from a later game's opening."""
        state, missing = self.state, [seat for seat in (0, 1) if not self.cup.shown[seat]]
        is_asked_for = state.phase == Phase.ROLL and state.turn not in missing
        return missing if is_asked_for or state.phase == Phase.GAME_OVER else []

    def _completing(self, held: Sequence[Sequence[Share]]) -> list[HeldShare]:
        """The held shares that make the next draw whole, or none."""
        seats = self._may_be_held()
        found = [
            HeldShare(seat=seat, **share)
            for seat in seats
            for share in held[seat]
            if self.cup.fits(seat, Reveal(**share))
        ]
        return found if [share["seat"] for share in found] == seats else []

    def _thrown(self, relays: Reveal) -> "Log":
        try:
            dice, cup = self.cup.throw(relays)
        except BrokenCommitmentError as error:
            raise Refused("bad-share", str(error)) from None
        command = table.Throw(next_roll(dice)) if self.cup.draw.roll else table.Deal(dice)
        return self._replace(cup=cup, rolls=self.rolls + 1)._at_table(command)

    def _dice(self) -> list[int]:
        return [list(event.roll) for event in self.events if isinstance(event, Rolled | OpeningThrown)][-1]
