"""The bits of markup that every page of a club is made of."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Protocol

from markupsafe import Markup

from game.online.club.client import ClubClient
from game.online.club.links import Link
from game.online.club.messages import Message
from game.online.club.parts import Match, Person
from game.online.club.protocol import LOUNGE_ADDRESS
from game.ui.shell.markup import joined, tag


class Screen(Protocol):
    """What a button may need of the browser."""

    async def offer_table(self, to: int | None) -> None: ...

    async def enter_result(self, tournament: int, match: Match) -> None: ...

    async def play_computer(self) -> None: ...


class ClubView:
    """All that a club's page is drawn from, and what each button that has been drawn does."""

    def __init__(self, client: ClubClient, ahead: float, screen: Screen) -> None:
        self.client, self.parts, self.me, self.screen = client, client.parts, client.parts["me"], screen
        self.ahead = ahead  # The seconds by which this device's clock leads the relay's.
        self.is_lounge = client.membership.address == LOUNGE_ADDRESS
        self.actions: dict[str, partial[Any]] = {}  # By a button's `data-do`.

    def href(self, page: str) -> str:
        return f"#{Link(self.client.membership.address, page)}"

    def person(self, person: Person) -> Markup:
        return tag("a.person", tag("bdi", person["name"]), href=self.href(f"member/{person['id']}"))

    def button(self, label: str, action: partial[Any], style: str = "", ask: str | None = None) -> Markup:
        """It may `ask` first. Its key says what it does, so a tap on an older drawing cannot do something else."""
        key = f"{action.func.__name__}{action.args}"
        self.actions[key] = action
        return tag(f"button.{style}", label, data_do=key, data_ask=ask)

    def sender(self, label: str, message: Message, style: str = "", ask: str | None = None) -> Markup:
        return self.button(label, partial(self.client.send, message), style, ask)


def line(title: object, note: object = "", *controls: object, style: str = "") -> Markup:
    text = tag("div", tag("div.lead", title), tag("div.note", note) if note else "")
    return tag(f"li.{style}", text, tag("div.buttons", *controls) if any(controls) else "")


def lines(items: Iterable[Markup], otherwise: str = "") -> Markup:
    listed = joined(items)
    return tag("ul.lines", listed) if listed else tag("p.note", otherwise) if otherwise else Markup()


def placed(place: int, name: Markup) -> Markup:
    return tag("div.placed", tag("span.place", place), name)


def tabs(label: str, links: Iterable[tuple[object, str, bool]]) -> Markup:
    """Each link is its text, its address, and whether it is the one on show."""
    anchors = (tag("a", text, href=href, aria_current="page" if is_shown else None) for text, href, is_shown in links)
    return tag("nav.club-tabs", *anchors, aria_label=label)
