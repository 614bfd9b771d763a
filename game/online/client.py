"""One seat's side of the protocol. It believes nothing that it can check, and does no I/O.

The shell calls `hello` on each new socket, `receive` on each message, and sends what `outgoing` returns.
"""

import time
from collections.abc import Callable, Iterable, Iterator

from game.dice.shares import Draw, commitment, reveal
from game.formats.friend.entry import VERSION, Command, Propose, Refused, Share, encode, version_for, write_terms
from game.formats.friend.file import BadLogError, follow, write_log
from game.formats.friend.log import Log
from game.formats.saved.storage import Storage
from game.formats.shapes import Unknown
from game.online.clock import Clock
from game.online.credentials import Credentials, Decision, Intent
from game.online.protocol import MAX_PASSWORD, Error, Hello, News, Welcome, read_news
from game.online.talk import PASSING, Talk
from game.rules import Terms
from game.rules.json_fields import Json, clean_text
from game.table import IN_PLAY, Match, Phase

# After these, connecting again cannot help. The last two are this side's own findings.
FINAL = ("no-room", "table-full", "version", "replaced", "too-many-rooms", "damaged", "mismatch", "rewound")
ABOUT_PASSWORDS = ("wrong-password", "too-many-tries")


class RewoundError(BadLogError):
    """The relay's history does not extend the one that this browser has seen."""


class Client:
    def __init__(
        self,
        credentials: Credentials,
        keep: Callable[[Credentials], None] = lambda credentials: None,
        terms: Terms | None = None,
        storage: Storage | None = None,
    ) -> None:
        """`keep` stores the credentials before anything that depends on them is sent. `terms` open a table."""
        self.credentials, self._keep = credentials, keep
        self._forget_log()
        self.talk = Talk(storage, credentials.room)
        self.clock: Clock | None = None  # On `time.monotonic`, which a wrong time of day does not touch.
        self.device = ""  # Tells this browser from another that has the same seat.
        self.takes_seat = True  # Even from another device. Only a player's own request does that.
        self.peeks = False  # It reads the log without sitting down.
        self.player = ""
        self.site: str | None = None
        self.live = False  # Connected, and up to date.
        self.trouble: str | None = None  # An error's code.
        self.detail = ""
        self._wanted_terms = terms
        self._password: str | None = None
        self._welcome: Welcome | None = None
        self._sent: Json | None = None
        self._held: set[Draw] = set()  # The draws whose shares this socket has left with the relay.

    def _forget_log(self) -> None:
        self.log = Log()
        self.entries: list[Json] = []
        self.match = Match.new(Terms())
        self.seat: int | None = None

    @property
    def stopped(self) -> bool:
        return self.trouble in FINAL

    @property
    def caught_up(self) -> bool:
        """Whether the log has come as far as this browser had seen it."""
        return self.log.length >= max(1, self.credentials.length)

    @property
    def is_whole(self) -> bool:
        """Whether the log is fit to show: all that this browser knows of, on line or not."""
        return self.caught_up and not self._welcome

    @property
    def is_watching(self) -> bool:
        return self.seat is None and self.log.matches > 0

    @property
    def seat_to_be(self) -> int:
        """Until the relay says otherwise, whoever brings terms is the sender, and anybody else the friend."""
        return self.seat if self.seat is not None else 0 if self._wanted_terms else 1

    def saved_log(self) -> str:
        return write_log(self.entries, self.talk.names, self.log.version)

    @property
    def next_terms(self) -> Terms:
        return self._wanted_terms or self.log.terms

    def restore(self, pages: Iterable[list[Json]]) -> Iterator[None]:
        """Follows this browser's own copy of the log, a page at each step. One that is short or unsound is ignored."""
        try:
            for entries in pages:
                if self.seat is None:
                    self.seat = 0 if self.credentials.made(entries[0], "") else 1
                self._extend(entries[: self.credentials.length - self.log.length])
                yield
        except (ValueError, LookupError, TypeError, AttributeError):
            self._forget_log()
        if not self.caught_up:
            self._forget_log()

    def hello(self, have: int = 0) -> str:
        self.hang_up()
        hello = Hello(type="hello", version=VERSION, token=self.credentials.token, have=have or self.log.length)
        if self.device:
            hello["device"], hello["again"], hello["at"] = self.device, not self.takes_seat, time.time()
        if self.player:
            hello["player"] = self.player
        if self.peeks:
            hello["peek"] = True
        if self._wanted_terms and not self.credentials.length:
            hello["open"] = {"terms": write_terms(self._wanted_terms), "commit": self._commitment}
            hello["open"]["seal"] = self.credentials.seal({"type": "open", **hello["open"]}, "")
        return encode({**hello, **self.talk.hello()})

    def hang_up(self) -> None:
        self.live, self._welcome = False, None
        self.try_again()

    def try_again(self) -> None:
        """Has `outgoing` repeat whatever the relay has not confirmed."""
        self._sent, self._held = None, set()
        self.talk.try_again()

    def decide(self, command: Decision) -> bool:
        """Takes a decision, online or not, if the log would. Its share may go out, so only resigning replaces it."""
        is_free = not self.credentials.pending or command["type"] == "resign"
        is_in_vain = command["type"] == "rematch" and self.talk.left[1 - self.seat_to_be]
        if not is_free or self.stopped or self.is_watching or is_in_vain or not self._fits(command):
            return False
        self._store(self.credentials._replace(pending=command, moment=self._moment(command)))
        return True

    def join(self, password: str = "") -> None:
        self._password, self._sent = clean_text(password, MAX_PASSWORD), None
        if self.decide({"type": "join"}):
            self.trouble = None

    def propose(self, terms: Terms) -> None:
        """Sets the terms of the next match."""
        self._wanted_terms = terms

    def outgoing(self) -> list[str]:
        if not self.live or self.stopped:
            return []
        texts, due = self.talk.outgoing() if self.seat is not None else [], self._due()
        if self.peeks:
            return texts
        command: Json = {**self._completed(due), "after": self.log.length} if due else {}
        if command and command != self._sent:
            self._sent = command
            extra = {"password": self._password} if command["type"] == "join" else self._shares_to_hold(command)
            texts.append(encode(command | extra))
        elif not command and (shares := self._shares_to_hold(command)):
            texts.append(encode({"type": "hold", "after": self.log.length, **shares}))
        return texts

    def _shares_to_hold(self, command: Json) -> Json:
        """What a slow table needs to go on without this player: shares of draws to which all are committed."""
        log, draw = self.log, self.log.cup.draw
        if self.seat is None or not (log.is_slow and log.playing and draw.roll):
            return {}
        draws = {"hold_opening": Draw(draw.match, draw.game + 1)}
        is_waiting = log.state.phase in (Phase.ROLL, Phase.DOUBLED) and log.state.turn != self.seat
        if (is_waiting or command.get("type") == "play") and "reveal" not in command and not log.cup.shown[self.seat]:
            draws["hold_roll"] = draw
        fresh = {name: each for name, each in draws.items() if each not in self._held}
        self._held.update(fresh.values())
        return {name: self._share(each) for name, each in fresh.items()}

    def receive(self, text: str) -> None:
        if self.stopped:
            return
        try:
            if news := read_news(text):
                self._hear(news)
        except Unknown as error:
            self._stop("version", str(error))
        except BadLogError as error:
            self._stop("rewound" if isinstance(error, RewoundError) else "mismatch", str(error))
        except (ValueError, LookupError, TypeError, RecursionError):
            self._stop("mismatch", "the relay sent a message that cannot be read")

    def _hear(self, news: News) -> None:
        match news["type"]:
            case "log" | "seats" | "pong" if "clock" in news or "state" in news:
                self.clock = Clock.from_json(news["clock"], time.monotonic()) if "clock" in news else None
        self.talk.receive(news)
        match news["type"]:
            case "welcome":
                self._welcomed(news)
            case "log":
                self._extend(news["entries"])
            case "error":
                self._refused(news)
            case _ if self.live and self._is_mended:
                self.trouble = None

    @property
    def _is_mended(self) -> bool:
        """Whether all that was refused has gone through since."""
        is_answer = self.trouble == "log-full" or (self.trouble in ABOUT_PASSWORDS and self.seat is None)
        return not (is_answer or self._due() or self.talk.is_sending)

    def _welcomed(self, welcome: Welcome) -> None:
        if self.seat not in (None, welcome["seat"]):
            raise BadLogError("the relay has changed this player's seat")
        self.seat, self.site, self._welcome, self.live = welcome["seat"], welcome["site"], welcome, False
        self.takes_seat = False
        if welcome["count"] < self.credentials.length:
            raise RewoundError(f"the relay's log ends at entry {welcome['count']}, not {self.credentials.length}")

    def _extend(self, entries: list[Json]) -> None:
        for entry in entries:
            self.entries.append(entry)  # Even a bad one: the saved log is the evidence.
            before, log = self.log, follow(self.log, entry)
            is_mine = entry["seat"] == self.seat and entry["type"] != "timeout"  # Time is the relay's word.
            if is_mine != self.credentials.made(entry, before.head):
                raise BadLogError(f"entry {log.length} is bad: it is not by the player that it names")
            if log.length == self.credentials.length and log.head != self.credentials.head:
                raise RewoundError(f"the relay's log up to entry {log.length} is not the one seen before")
            self.log = log
            self.match = (self.match if log.matches == before.matches else Match.new(log.state.terms)).after(log.events)
        if self._welcome and self.log.length >= self._welcome["count"]:
            if self.log.head != self._welcome["head"]:
                raise RewoundError("the relay's log is not the one seen before")
            self.live, self._welcome = True, None
        if self.live:
            self.trouble = None
        if self.caught_up:
            self._settle()

    def _settle(self) -> None:
        """Pins the log, and lets go of what it has answered or overtaken."""
        pending = self.credentials.pending
        if pending and (self.credentials.moment != self._moment(pending) or not self._fits(pending)):
            pending = None
        if pending == {"type": "join"} and self._password is None:
            pending = None  # It was pressed before a reload, and its password is gone.
        if self._wanted_terms == self.log.terms:
            self._wanted_terms = None
        self._store(self.credentials._replace(length=self.log.length, head=self.log.head, pending=pending))

    def _refused(self, error: Error) -> None:
        code = error["code"]
        if code == "no-push" or ("id" in error and code not in (*PASSING, *FINAL)):
            return  # The talk has dealt with it.
        self._held.clear()
        if code in ("stale", "repeat"):
            return  # The entry that came first is on its way, and the command is judged again then.
        is_futile = code in ABOUT_PASSWORDS if self.seat is None else code == "log-full"
        if is_futile or (code == "not-allowed" and self.credentials.pending in ({"type": "join"}, {"type": "rematch"})):
            self._wanted_terms = None
            self._store(self.credentials._replace(pending=None))
        if code == "replaced" and (pending := self.credentials.pending) and pending["type"] == "resign":
            self._store(self.credentials._replace(pending=None))  # The player has chosen to play on elsewhere.
        self.trouble, self.detail = code, error["detail"]

    def _stop(self, code: str, detail: str) -> None:
        self.trouble, self.detail, self.live = code, detail, False

    def _store(self, credentials: Credentials) -> None:
        self.credentials = credentials
        # Somebody who only looks at an invitation leaves nothing behind.
        if self.seat is not None or credentials.pending:
            self._keep(credentials)

    def _due(self) -> Decision | Propose | None:
        wanted, log = self._wanted_terms, self.log
        # Terms that an older client cannot read would put it out of the match that it is playing.
        is_newer = wanted and version_for(wanted) > log.version
        if self.seat == 0 and wanted and wanted != log.terms and not (log.playing and is_newer):
            return Propose(type="terms", terms=write_terms(wanted))
        return self.credentials.pending or (Intent(type="reveal") if self._reveals_unasked(self.log) else None)

    def _reveals_unasked(self, log: Log) -> bool:
        """Whether this seat's share is due with no decision of its own left before the roll."""
        if self.seat is None or not log.may_reveal(self.seat):
            return False
        if log.state.phase == Phase.ROLL:
            return log.state.turn != self.seat
        return log.state.phase == Phase.NEW or log.is_slow

    @property
    def _commitment(self) -> str:
        return commitment(self.credentials.dice_key, Draw(self.log.matches + 1))

    def _share(self, draw: Draw) -> Share:
        mine = reveal(self.credentials.dice_key, draw)
        return {"share": mine.share, "next": mine.next}

    def _completed(self, decision: Decision | Propose) -> Command:
        """A decision with the commitment or share that goes with it, and its seal."""
        command: Command
        match decision["type"]:
            case "join" | "rematch":
                command = {"type": decision["type"], "commit": self._commitment}
            case "reveal":
                command = {"type": "reveal", "reveal": self._share(self.log.cup.draw)}
            case "play" | "take":
                command = decision.copy()
                if self._reveals_unasked(after := self.log.commanded(self.seat_to_be, command)):
                    command["reveal"] = self._share(after.cup.draw)
            case _:
                command = decision.copy()
        command["seal"] = self.credentials.seal(command, self.log.head)
        return command

    def _fits(self, command: Decision) -> bool:
        try:
            self.log.commanded(self.seat_to_be, self._completed(command))
        except Refused:
            return False
        return self.caught_up

    def _moment(self, command: Decision) -> str:
        """What must stay the same for a decision to still be the one that the player took."""
        log, state = self.log, self.log.state
        if command["type"] in ("join", "rematch"):
            return f"{log.matches} {'' if self.seat == 0 else encode(log.terms.to_json())}"
        if command.get("what") == "match":
            return f"{log.matches}"
        if command.get("what") == "game" and state.phase in IN_PLAY:
            return f"{log.matches} game {state.game} for {state.resignation_cost(self.seat_to_be)}"
        return f"{log.matches} event {len(self.match.events)}"
