"""The bits of markup that every page of a club is made of."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from game.online.club.client import ClubClient
from game.online.club.links import Link
from game.online.club.protocol import LOUNGE_ADDRESS
from game.rules.json_fields import Json, compact
from game.ui.shell.markup import joined, tag


class ClubView(NamedTuple):
    """All that a club's page is drawn from."""

    client: ClubClient
    ahead: float  # The seconds by which this device's clock leads the relay's.

    @property
    def parts(self) -> Json:
        return self.client.parts

    @property
    def me(self) -> Json:
        return self.client.me

    @property
    def is_lounge(self) -> bool:
        return self.client.membership.address == LOUNGE_ADDRESS

    def href(self, page: str) -> str:
        return f"#{Link(self.client.membership.address, page)}"

    def person(self, person: Json) -> Markup:
        return tag("a.person", tag("bdi", person["name"]), href=self.href(f"member/{person['id']}"))


def button(label: str, does: str, style: str = "", ask: str | None = None, **fields: object) -> Markup:
    """It sends the message `does` with these fields, unless the screen has more to do for it. It may `ask` first."""
    return tag(f"button.{style}", label, data_do=does, data_fields=compact(fields), data_ask=ask)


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
