"""What clubs say in more than one place."""

import time

from game.i18n import _
from game.online.club import protocol
from game.online.club.client import ClubClient
from game.online.club.memberships import Membership
from game.online.club.parts import Call, Ending, Heading, Offer, Result, Table
from game.online.club.protocol import Code
from game.online.protocol import LOUNGE
from game.rules import Terms
from game.ui.shell.names import describe


def terms_line(item: Call | Heading | Offer | Result | Table) -> str:
    return describe(Terms.from_json(item["terms"]))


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
    else:
        text = (
            _("“{title}” is over: your place is {place} of {players}")
            if ending["place"]
            else _("You are out of “{title}”")
        )
    return text.format(title=tournament_title(ending), place=ending["place"], players=ending["players"])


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
        "too-many-tables": _("Finish a match first. The limit is {live}, and {slow} slow ones.").format(
            live=protocol.MAX_TABLES, slow=protocol.MAX_SLOW_TABLES
        ),
        "too-many-clubs": _("The relay takes no more clubs from your network."),
        "too-many-rooms": _("The relay takes no more tables just now."),
        "too-many-sockets": _("The relay takes no more connections from your network."),
        "slow-down": _("That was too much at once. Wait a little."),
        "too-fast": _("That was too much at once. Wait a little."),
        "missed": _("An opponent came while this page was out of sight, so the search has stopped."),
        "no-push": _("The relay cannot send notifications to this browser."),
        "malformed": _("The relay could not read that. Reload the page, and try again."),
        "organisers-only": _("Only an organiser can do that."),
        "no-member": _("That player is no longer a member."),
        "yourself": _("You cannot do that to yourself."),
        "guest": _("That player was added by name and cannot be called. Send them the link on their page first."),
        "not-guest": _("That player has joined, and now chooses their own name."),
        "name-of-guest": _("An organiser has added a player of that name. If it is you, ask them for your link."),
        "bad-claim": _("This link has been used, or the club’s link has changed. Ask an organiser for a new one."),
        "empty": _("That has nothing in it that can be read."),
        "no-notice": _("That notice has been taken down."),
        "too-many-posts": _("Take a notice down first. The limit is {n}.").format(n=protocol.MAX_OWN_POSTS),
        "no-tournament": _("That tournament has been deleted."),
        "unknown-name": _("No member has that name. An online tournament is for members only."),
        "started": _("The tournament has started already."),
        "finished": _("The tournament has finished."),
        "entered": _("That player is in the tournament already."),
        "not-entered": _("That player is not in the tournament."),
        "no-free-bye": _("The tournament has started, and has no free place."),
        "not-due": _("That round is paired already, or the one before it is not over."),
        "no-match": _("That match is no longer in the draw."),
        "no-result": _("That match has no result to clear."),
        "same-result": _("The match has that result already."),
        "bad-score": _("That score does not fit the match’s length."),
        "decided": _("The match has a result already. Only an organiser can change it."),
        "storage": _("The relay cannot store anything just now. Try again later."),
    }
    return reasons.get(code) or _("That cannot be done just now.")
