"""The bits of markup that every page of a club is made of."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Protocol

from markupsafe import Markup

from game.i18n import _
from game.online.club.links import Link
from game.online.club.messages import Message
from game.online.club.parts import Match, Offer, Person, Result, Table
from game.online.club.protocol import LOUNGE_ADDRESS
from game.ui.club import words
from game.ui.club.feedback import spot_of
from game.ui.club.visits import Visit
from game.ui.shell.markup import joined, tag
from game.ui.shell.names import final_score


class Screen(Protocol):
    """What a button may need of the browser."""

    def ask_result(self, tournament: int, match: Match, names: Mapping[int, str]) -> None: ...

    def has_seat(self, room: str) -> bool: ...

    def could_notify(self) -> bool: ...


class ClubView:
    """All that a club's page is drawn from, and what each button that has been drawn does."""

    def __init__(self, visit: Visit, screen: Screen) -> None:
        self.visit, self.screen, self.client, self.feedback = visit, screen, visit.client, visit.feedback
        self.parts, self.me = visit.client.parts, visit.client.parts["me"]
        self.is_lounge = self.client.membership.address == LOUNGE_ADDRESS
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
        """A button that gives a command, and then shows what has become of it."""
        spot = spot_of(message)
        button = self.button(label, partial(self.client.send, message), style, ask)
        return joined(["" if self.feedback.waiting(spot) else button, self.feedback.status(spot)])

    def statuses(self, *forms: str) -> dict[str, Markup]:
        """The regions under these forms of the markup."""
        return {f"club-status-{form}": self.feedback.status(form) for form in forms}

    def own_row(self, member: int, row: Markup) -> Markup:
        is_own = member == self.me["id"]
        return row.replace(Markup("<tr>"), Markup('<tr class="own-row" aria-current="true">'), 1) if is_own else row


def line(title: object, note: object = "", *controls: object, style: str = "") -> Markup:
    text = tag("div", tag("div.lead", title), tag("div.note", note) if note else "")
    return tag(f"li.{style}", text, tag("div.buttons", *controls) if any(controls) else "")


def lines(items: Iterable[Markup], otherwise: str = "") -> Markup:
    listed = joined(items)
    return tag("ul.lines", listed) if listed else tag("p.note", otherwise) if otherwise else Markup()


def offered_terms(offer: Offer) -> Markup:
    return joined([words.terms_line(offer), tag("div", words.slow_warning(offer))])


def versus(playing: Table) -> Markup:
    return Markup(" – ").join(tag("bdi", player["name"]) for player in playing["players"])


def result_line(scene: ClubView, result: Result) -> Markup:
    title = Markup.escape(_("Won against {name}") if result["won"] else _("Lost to {name}"))
    # An earlier release kept no reason for a match that was cut short.
    score = final_score(result["score"], result["cut_short"]) if any(result["score"]) or result["cut_short"] else ""
    note = " · ".join(filter(None, [score, words.terms_line(result), words.day(result["at"])]))
    change = tag("b.gain" if result["won"] else "b.loss", f"{result['change']:+.1f}".replace("-", "−"))
    rated = change if result["rated"] else tag("span.note", _("Too short to be rated"))
    return line(title.format(name=scene.person(result["opponent"])), note, rated)


def placed(place: int, name: Markup) -> Markup:
    return tag("div.placed", tag("span.place", place), name)


def tabs(label: str, links: Iterable[tuple[object, str, bool]]) -> Markup:
    """Each link is its text, its address, and whether it is the one on show."""
    anchors = (tag("a", text, href=href, aria_current="page" if is_shown else None) for text, href, is_shown in links)
    return tag("nav.club-tabs", *anchors, aria_label=label)
