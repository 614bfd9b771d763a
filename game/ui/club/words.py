"""What clubs say in more than one place."""

import time

from game.i18n import _
from game.online.club.client import ClubClient
from game.online.club.memberships import Membership
from game.online.club.parts import Call, Ending, Heading, Offer, Result, Table
from game.online.protocol import LOUNGE
from game.rules import Terms
from game.ui.shell.names import describe


def terms_line(item: Call | Heading | Offer | Result | Table) -> str:
    return describe(Terms.from_json(item["terms"]))


def slow_warning(item: Heading | Offer) -> str:
    """For whoever is about to agree to these terms."""
    text = _(
        "So that a turn takes one visit, whoever runs the server could see a roll early, though nobody can choose one."
    )
    return text if Terms.from_json(item["terms"]).clock.days else ""


def club_title(membership: Membership) -> str:
    return _("The lounge") if membership.home == LOUNGE else membership.title or _("Club")


def tournament_title(tournament: Heading | Ending) -> str:
    return tournament["title"] or _("Tournament")


def day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def length_text(length: int) -> str:
    return _("Match to {length}").format(length=length)


def match_title(round_: int, is_consolation: bool, name: str) -> str:
    text = _("Consolation: you play {name}") if is_consolation else _("Round {round}: you play {name}")
    return text.format(round=round_, name=name)


def call_title(call: Call) -> str:
    if not call["fixture"]:
        return _("{name} is ready to play you").format(name=call["opponent"]["name"])
    return match_title(call["fixture"].round, call["consolation"], call["opponent"]["name"])


def ending_key(ending: Ending) -> str:
    return f"{ending['tournament']}/{ending['place']}/{ending['won']}"


def unseen_ending(client: ClubClient) -> Ending | None:
    ending = client.me["ending"] if client.me else None
    return ending if ending and ending_key(ending) != client.membership.ending_seen else None


def ending_title(ending: Ending) -> str:
    if ending["won"]:
        text = _("You won “{title}”!")
    elif ending["place"]:
        text = _("“{title}” is over: your place is {place} of {players}")
    else:
        text = _("You are out of “{title}”")
    return text.format(title=tournament_title(ending), place=ending["place"], players=ending["players"])


def challenge_title(offer: Offer) -> str:
    return _("{name} challenges you").format(name=offer["by"]["name"])
