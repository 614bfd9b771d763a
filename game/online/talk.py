"""What passes between friends outside the log: names, presence, the password and chat."""

from typing import NamedTuple

from game.online.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD
from game.rules.json_fields import Json, clean_text

LINES_KEPT = 100


class Said(NamedTuple):
    seat: int
    text: str


class Talk:
    def __init__(self) -> None:
        self.names = ["", ""]
        self.online = [False, False]
        self.locked = False
        self.chat: list[Said] = []
        self.heard = 0  # Lines from the friend that are news to this browser.
        self._seat: int | None = None
        self._unsent: list[Json] = []
        self._unconfirmed: list[Json] = []

    def say(self, text: str) -> None:
        if text := clean_text(text, MAX_CHAT):
            self._unsent.append({"type": "chat", "text": text})

    def set_name(self, name: str) -> None:
        self._set("name", clean_text(name, MAX_NAME))

    def set_password(self, password: str) -> None:
        self._set("password", clean_text(password, MAX_PASSWORD))

    def drop_password(self) -> None:
        self._drop("password")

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
        return messages

    def try_again(self) -> None:
        self._unsent, self._unconfirmed = self._unconfirmed + self._unsent, []

    def welcomed(self, seat: int | None, chat: list[Json]) -> None:
        lines, known = [self._said(line) for line in chat[-LINES_KEPT:]], self.chat
        overlap = next(count for count in range(len(known), -1, -1) if known[len(known) - count :] == lines[:count])
        # What was said while this side was away. A line of its own may have been stored just as the socket broke.
        for line in lines[overlap:] if self._seat is not None else ():
            self._note(line)
        self._seat, self.chat = seat, lines

    def receive(self, message: Json) -> None:
        """Messages of a kind that it does not know are left alone, so that a relay may add some."""
        if message["type"] == "chat":
            self.chat = [*self.chat, self._said(message)][-LINES_KEPT:]
            self._note(self.chat[-1])
        elif message["type"] == "seats":
            self.names = [clean_text(message["names"][seat], MAX_NAME) for seat in (0, 1)]
            self.online = [bool(message["online"][seat]) for seat in (0, 1)]
            self.locked = bool(message["locked"])
            if self._seat is not None:
                self._confirm({"type": "name", "name": self.names[self._seat]})
            for note in self._unconfirmed:
                if note["type"] == "password" and bool(note["password"]) == self.locked:
                    self._confirm(note)

    def _note(self, line: Said) -> None:
        if line.seat == self._seat:
            self._confirm({"type": "chat", "text": line.text})
        else:
            self.heard += 1

    def _said(self, line: Json) -> Said:
        return Said(int(line["seat"] == 1), clean_text(line["text"], MAX_CHAT))

    def _set(self, kind: str, value: str) -> None:
        self._drop(kind)
        self._unsent.append({"type": kind, kind: value})

    def _drop(self, kind: str) -> None:
        self._unsent = [note for note in self._unsent if note["type"] != kind]
        self._unconfirmed = [note for note in self._unconfirmed if note["type"] != kind]

    def _confirm(self, note: Json) -> None:
        if notes := next((notes for notes in (self._unconfirmed, self._unsent) if note in notes), None):
            notes.remove(note)
