"""What clubs say in more than one place."""

from game.i18n import _
from game.online.club import protocol
from game.online.club.client import Membership
from game.online.club.parts import Call, Heading, Offer, Result, Table
from game.online.club.protocol import Code
from game.online.protocol import LOUNGE
from game.rules import Terms
from game.ui.shell.names import describe


def terms_line(item: Call | Heading | Offer | Result | Table) -> str:
    return describe(Terms.from_json(item["terms"]))


def club_title(membership: Membership) -> str:
    return _("The lounge") if membership.home == LOUNGE else membership.title or _("Club")


def call_title(call: Call) -> str:
    assert call["fixture"]
    return _("Round {round}: you play {name}").format(round=call["fixture"].round, name=call["opponent"]["name"])


def challenge_title(offer: Offer) -> str:
    return _("{name} challenges you").format(name=offer["by"]["name"])


def refusal(code: Code) -> str:
    """Why the relay would not do something, or has ended the visit."""
    reasons: dict[Code, str] = {
        "no-club": _("There is no such club. Its link is mistyped or has been changed, or the club has been deleted."),
        "damaged": _("The relay’s record of this club is damaged. Tell whoever runs the relay."),
        "removed": _("You are no longer a member here."),
        "version": _("This page and the relay are of different versions. Reload the page, or update the relay."),
        "wrong-password": _("That is not the club’s password."),
        "name-taken": _("Another member has that name."),
        "club-full": _("The club is full."),
        "log-full": _("The club’s records are full. Export its results and make a new club."),
        "last-organiser": _("A club needs an organiser. Share the role first."),
        "muted": _("An organiser has muted you."),
        "gone": _("That table is no longer on offer."),
        "declined": _("Your challenge was declined."),
        "away": _("That member cannot be challenged just now."),
        "needs-length": _("This match needs a length: it cannot be an open session."),
        "too-few-players": _("A tournament needs {n} players or more.").format(n=protocol.FEWEST_PLAYERS),
        "too-many-players": _("The tournament is full. The limit is {n}.").format(n=protocol.MOST_PLAYERS),
        "too-many-tournaments": _("Finish a tournament first. The limit is {n}.").format(n=protocol.MAX_TOURNAMENTS),
        "too-many-notices": _("Take a notice down first. The limit is {n}.").format(n=protocol.MAX_NOTICES),
        "too-many-tables": _("Finish a match first. The limit is {n}.").format(n=protocol.MAX_TABLES),
        "too-many-clubs": _("The relay takes no more clubs from your network."),
        "too-many-rooms": _("The relay takes no more tables just now."),
        "too-many-sockets": _("The relay takes no more connections from your network."),
        "slow-down": _("That was too much at once. Wait a little."),
        "too-fast": _("That was too much at once. Wait a little."),
        "storage": _("The relay cannot store anything just now. Try again later."),
    }
    return reasons.get(code) or _("That cannot be done just now.")
