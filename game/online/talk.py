"""What passes between friends outside the log: names, presence, the password, watchers and chat."""

from game.formats.friend.entry import encode
from game.formats.saved.storage import Storage
from game.formats.shapes import reader
from game.i18n import _
from game.online.outbox import Outbox
from game.online.protocol import MAX_CHAT, MAX_NAME, MAX_PASSWORD, Hidden, Line, News, Note, Push, Subscription
from game.rules.json_fields import Json, clean_text

LINES_KEPT = 100
PASSING = ("storage", "too-fast", "too-many-tries")  # What is refused so is sent again.
_read_note = reader(Note)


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


def translated(text: str) -> str:
    return phrases().get(text, text)


class Talk:
    def __init__(self, storage: Storage | None = None, room: str = "") -> None:
        self.names = ["", ""]
        self.online = [False, False]
        self.private = [False, False]
        self.free_chat = [False, False]
        self.left = [False, False]
        self.pair = ""  # The same at every table of these two browsers.
        self.locked = False
        self.watchers = 0
        self.push_key: str | None = None
        self.is_push_refused = False
        self.is_hidden = False
        self.chat: list[Line] = []
        self.heard = 0  # The number of the latest line.
        self.refused: list[tuple[Note, str]] = []  # With the error's code, until the page has said so.
        self._seat: int | None = None
        self._outbox = Outbox(storage, room, _read_note)
        self._subscription: Subscription | None = None
        self._told: tuple[bool, Subscription | None] = False, None  # What this socket knows of those two.

    def say(self, text: str) -> None:
        if text := clean_text(text, MAX_CHAT):
            self._outbox.add({"type": "chat", "text": text})

    def set_name(self, name: str) -> None:
        self.set({"type": "name", "name": clean_text(name, MAX_NAME)})

    def set_password(self, password: str) -> None:
        """An empty one removes it."""
        self.set({"type": "password", "password": clean_text(password, MAX_PASSWORD)})

    def set(self, note: Note) -> None:
        """It takes the place of an earlier value that is still waiting."""
        for note_id, earlier in list(self._outbox.waiting.items()):
            if earlier["type"] == note["type"] and earlier != note:
                self._outbox.settle(note_id)
        self._outbox.add(note)

    def set_reach(self, hidden: bool, subscription: Subscription | None) -> None:
        """Whether this page is out of sight, and where its player can then be notified."""
        self.is_hidden, self._subscription = hidden, subscription

    def unread(self, read: int) -> list[Line]:
        return [line for line in self.chat if line["n"] > read and line["seat"] != self._seat]

    def is_saving(self, kind: str) -> bool:
        return any(note["type"] == kind for note in self._outbox.waiting.values())

    @property
    def is_sending(self) -> bool:
        return bool(self._outbox.waiting)

    @property
    def waiting(self) -> list[str]:
        """This player's lines that the relay has yet to pass on."""
        return [note["text"] for note in self._outbox.waiting.values() if note["type"] == "chat"]

    def hello(self) -> Json:
        """What a new socket says of this at once, so that no clock starts against a page that nobody sees."""
        self._told = self.is_hidden, None
        return {"hidden": True} if self.is_hidden else {}

    def outgoing(self) -> list[str]:
        texts = self._outbox.outgoing()
        if self.is_hidden != self._told[0]:
            texts.append(encode(Hidden(type="hidden", hidden=self.is_hidden)))
        if self._subscription and self._subscription != self._told[1]:
            texts.append(encode(Push(type="push", to=self._subscription)))
        self._told = self.is_hidden, self._subscription
        return texts

    def try_again(self) -> None:
        self._outbox.send_again()

    def receive(self, news: News) -> None:
        match news["type"]:
            case "welcome":
                self._seat, self.push_key, self.chat = news["seat"], news["push"], []
                for line in news["chat"][-LINES_KEPT:]:
                    self._hear(line)
            case "chat":
                self._hear(news)
            case "seats":
                self.names = [clean_text(name, MAX_NAME) for name in news["names"]]
                self.online, self.private, self.free_chat = news["online"], news["private"], news["free_chat"]
                self.left, self.pair = news["left"], clean_text(news["pair"], 16)
                self.locked, self.watchers = news["locked"], news["watchers"]
            case "done":
                if (stored := self._outbox.settle(news["id"])) and self._seat is not None:
                    self._show(stored, self._seat)
            case "error" if news["code"] == "no-push":
                self.is_push_refused = True
            case "error" if "id" in news and news["code"] not in PASSING:
                if note := self._outbox.settle(news["id"]):
                    self.refused.append((note, news["code"]))

    def _show(self, stored: Note, seat: int) -> None:
        """The news of a setting comes just after its receipt. In between, a switch would jump back."""
        match stored["type"]:
            case "private":
                self.private[seat] = stored["private"]
            case "free_chat":
                self.free_chat[seat] = stored["free_chat"]
            case "name":
                self.names[seat] = stored["name"]
            case "password":
                self.locked = bool(stored["password"])

    def _hear(self, message: Line) -> None:
        line = Line(n=message["n"], seat=message["seat"], text=clean_text(message["text"], MAX_CHAT))
        self.chat = [*self.chat, line][-LINES_KEPT:]
        self.heard = max(self.heard, line["n"])
