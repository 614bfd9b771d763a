"""What passes between friends outside the log: names, presence, the password, watchers and chat."""

from typing import NamedTuple

from game.i18n import _
from game.online.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD, Line, News, Subscription, Welcome
from game.rules.json_fields import Json, clean_text

LINES_KEPT = 100


def phrases() -> dict[str, str]:
    """The one-tap phrases. Each is sent in English, and read in its reader's language."""
    return {
        "Hello!": _("Hello!"),
        "Good luck!": _("Good luck!"),
        "Nice move!": _("Nice move!"),
        "What dice!": _("What dice!"),
        "One moment, please.": _("One moment, please."),
        "Thanks for the game!": _("Thanks for the game!"),
    }


class Said(NamedTuple):
    n: int  # Grows from line to line.
    seat: int
    text: str

    @property
    def translated(self) -> str:
        return phrases().get(self.text, self.text)


class Talk:
    def __init__(self) -> None:
        self.names = ["", ""]
        self.online = [False, False]
        self.switches = {"private": [False, False], "free_chat": [False, False]}  # Each is by seat.
        self.locked = False
        self.watchers = 0
        self.push_key: str | None = None
        self.chat: list[Said] = []
        self.heard = 0  # The number of the latest line.
        self._seat: int | None = None
        self._unsent: list[Json] = []
        self._unconfirmed: list[Json] = []
        self._standing: dict[str, Json] = {}  # What each new socket must be told, and nothing confirms.
        self._told: dict[str, Json] = {}

    def say(self, text: str) -> None:
        if text := clean_text(text, MAX_CHAT):
            self._unsent.append({"type": "chat", "text": text})

    def set_name(self, name: str) -> None:
        self._set("name", clean_text(name, MAX_NAME))

    def set_password(self, password: str) -> None:
        self._set("password", clean_text(password, MAX_PASSWORD))

    def drop_password(self) -> None:
        self._drop("password")

    def drop_free_text(self) -> None:
        self._unconfirmed = [note for note in self._unconfirmed if "text" not in note or note["text"] in phrases()]

    def set_switch(self, switch: str, on: bool) -> None:
        self._set(switch, on)

    def is_on(self, switch: str) -> bool:
        """As this player has set it, whether or not the relay has heard."""
        asked = [note[switch] for note in self._unconfirmed + self._unsent if note["type"] == switch]
        return asked[-1] if asked else self._seat is not None and self.switches[switch][self._seat]

    def set_reach(self, hidden: bool, subscription: Subscription | None) -> None:
        """Whether this page is out of sight, and where its player can then be notified."""
        self._standing["hidden"] = {"type": "hidden", "hidden": hidden}
        if subscription:
            self._standing["push"] = {"type": "push", "to": subscription}

    def unread(self, read: int) -> list[Said]:
        return [line for line in self.chat if line.n > read and line.seat != self._seat]

    @property
    def is_sending(self) -> bool:
        return bool(self._unsent or self._unconfirmed)

    @property
    def waiting(self) -> list[str]:
        """This player's lines that the relay has yet to pass on."""
        return [note["text"] for note in self._unconfirmed + self._unsent if note["type"] == "chat"]

    def outgoing(self) -> list[Json]:
        messages, self._unsent = self._unsent, []
        self._unconfirmed += messages
        news = [note for kind, note in self._standing.items() if note != self._told.get(kind)]
        self._told = dict(self._standing)
        return messages + news

    def try_again(self) -> None:
        self._unsent, self._unconfirmed = self._unconfirmed + self._unsent, []

    def welcomed(self, welcome: Welcome) -> None:
        self._seat, self.push_key = welcome["seat"], welcome["push"]
        self._told = {"hidden": {"type": "hidden", "hidden": False}}
        self.chat = []
        for line in welcome["chat"][-LINES_KEPT:]:
            self._hear(line)

    def receive(self, message: News) -> None:
        if message["type"] == "chat":
            self._hear(message)
        elif message["type"] == "seats":
            self.names = [clean_text(message["names"][seat], MAX_NAME) for seat in (0, 1)]
            self.online, self.locked, self.watchers = message["online"], message["locked"], message["watchers"]
            self.switches = {"private": message["private"], "free_chat": message["free_chat"]}
            if self._seat is not None:
                self._confirm({"type": "name", "name": self.names[self._seat]})
                for switch, values in self.switches.items():
                    self._confirm({"type": switch, switch: values[self._seat]})
            for note in self._unconfirmed:
                if note["type"] == "password" and bool(note["password"]) == self.locked:
                    self._confirm(note)

    def _hear(self, message: Line) -> None:
        line = Said(message["n"], message["seat"], clean_text(message["text"], MAX_CHAT))
        self.chat = [*self.chat, line][-LINES_KEPT:]
        # A line of this player's own may have been stored just as the socket broke.
        if line.n > self.heard and line.seat == self._seat:
            self._confirm({"type": "chat", "text": line.text})
        self.heard = max(self.heard, line.n)

    def _set(self, kind: str, value: object) -> None:
        self._drop(kind)
        self._unsent.append({"type": kind, kind: value})

    def _drop(self, kind: str) -> None:
        self._unsent = [note for note in self._unsent if note["type"] != kind]
        self._unconfirmed = [note for note in self._unconfirmed if note["type"] != kind]

    def _confirm(self, note: Json) -> None:
        if notes := next((notes for notes in (self._unconfirmed, self._unsent) if note in notes), None):
            notes.remove(note)
