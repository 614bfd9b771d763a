"""What may enter a club's log. Each function gives the change that something makes, or refuses."""

import hmac
import random
from itertools import takewhile

from game.formats.friend.log import Log
from game.formats.shapes import types_of
from game.online.club import protocol
from game.online.club.entries import Change, Ended, Entry
from game.online.club.log import Club
from game.online.club.members import Member
from game.online.club.messages import AboutTournament, ByMember, ByOrganiser, Hello, Join, Score, result_mark
from game.online.club.pairing import next_round
from game.online.club.protocol import LOUNGE_ADDRESS, MAX_TITLE, ClubRefusal, require
from game.online.club.tournament import NOBODY, Report, Tournament
from game.online.protocol import MAX_CHAT, MAX_NAME, club_of
from game.rules import MONEY, Terms
from game.rules.json_fields import clean_text
from game.table import Moved

BY_MEMBERS, BY_ORGANISERS = types_of(ByMember), types_of(ByOrganiser)
FEWEST_ROLLS = 6  # In the lounge, a match that is given up sooner was not really played.
REPEAT_SECONDS = 7 * 24 * 60 * 60
_chance = random.SystemRandom()


def founding(address: str, token: str, hello: Hello, now: float) -> list[Entry]:
    """A club's first entries. Whoever founds one is its organiser, but the lounge has none."""
    if address == LOUNGE_ADDRESS:
        return [Entry({"type": "found", "address": address, "title": ""}, int(now))]
    if (title := hello.get("title")) is None:
        raise ClubRefusal("no-club")
    found = Entry({"type": "found", "address": address, "title": clean_text(title, MAX_TITLE)}, int(now))
    return [found, Entry(admit(Club(), token, {"type": "join", "name": hello.get("name", "")}), int(now))]


def admit(club: Club, token: str, join: Join) -> Change:
    """The token and the password are hashed."""
    roster, former = club.roster, club.roster.by_token.get(token)
    require(not (former and former.banned), "removed")
    if code := join.get("claim"):
        if not (guest := claimed_by(club, code)):
            raise ClubRefusal("bad-claim")
        return {"type": "claim", "member": guest.id, "token": token}
    require(not club.password or hmac.compare_digest(join.get("password") or "", club.password), "wrong-password")
    _require_room(club)
    return {"type": "join", "token": token, "name": roster.newcomers_name(join["name"], former)}


def claim_code(club: Club, guest: Member) -> str:
    """Only the relay can make it, and a change of the club's link changes it."""
    text = f"{club.address}/{guest.id}"
    return f"{guest.id}-{hmac.new(club.roster[1].token.encode(), text.encode(), 'sha256').hexdigest()[:16]}"


def claimed_by(club: Club, code: str) -> Member | None:
    number = code.partition("-")[0]
    guest = club.roster.present.get(int(number)) if number.isdigit() else None
    return guest if guest and not guest.token and hmac.compare_digest(code, claim_code(club, guest)) else None


def decide(club: Club, by: Member, message: ByMember | ByOrganiser) -> Change:
    roster = club.roster
    require(by.organiser or message["type"] not in BY_ORGANISERS, "organisers-only")
    # A full log takes nothing new, but can still be put right.
    if message["type"] in ("tournament", "notice") or not (by.organiser or message["type"] == "leave"):
        require(club.is_lounge or club.length < protocol.MAX_ENTRIES, "log-full")
    match message["type"]:
        case "enter" | "add" | "start" | "pair" | "cancel" | "score" | "report" | "clear":
            require(message["tournament"] in club.tournaments, "no-tournament")
            return _decide_in(club, club.tournaments[message["tournament"]], by, message)
        case "name" | "team" | "title" | "notice" if by.muted:
            raise ClubRefusal("muted")
        case "name":
            message["name"] = roster.free_name(message["name"], by)
        case "rename":
            require(not roster.member(message["member"]).token, "not-guest")
            message["name"] = roster.free_name(message["name"], roster.member(message["member"]))
        case "team":
            message["team"] = clean_text(message["team"], MAX_NAME)
        case "title":
            message["title"] = clean_text(message["title"], MAX_TITLE)
        case "block" | "mute" | "remove":
            require(roster.member(message["member"]) is not by, "yourself")
        case "leave":
            _require_another_organiser(club, by)
        case "organiser":
            require(roster.member(message["member"]).token, "guest")
            if not message["on"]:
                _require_another_organiser(club, roster.member(message["member"]))
        case "link":
            require(club_of(message["address"]) == club_of(club.address))
            _require_unchanged(message.pop("seen", None), club.address)
        case "notice":
            message["text"] = clean_text(message["text"], MAX_CHAT)
            require(not club.is_lounge, "not-in-lounge")
            require(message["text"], "empty")
            if by.organiser:
                _require_free_pin(club)
            else:
                own = [each for each in club.notices.values() if each.by is by and not each.pinned]
                require(len(own) < protocol.MAX_OWN_POSTS, "too-many-posts")
        case "pin":
            require(message["notice"] in club.notices, "no-notice")
            if message["on"]:
                _require_free_pin(club)
        case "unpin":
            notice = club.notices.get(message["notice"])
            require(by.organiser or (notice and notice.by is by), "organisers-only")
        case "tournament":
            terms = Terms.from_json(message["terms"])
            require(terms.length != MONEY, "needs-length")
            require(len(club.unfinished) < protocol.MAX_TOURNAMENTS, "too-many-tournaments")
            message["title"], message["terms"] = clean_text(message["title"], MAX_TITLE), terms.to_json()
            message["season"] = clean_text(message.get("season", ""), MAX_TITLE)
    return message


def result_of(club: Club, room: str, log: Log | None, now: float) -> Ended:
    """For a table whose match has ended or, without its log, has been forgotten."""
    if log is None or (seat := log.state.winner) is None:
        return {"type": "result", "room": room, "winner": NOBODY, "score": ()}
    players, score = club.tables[room].players, (log.state.score[seat], log.state.score[1 - seat])
    ended = Ended(type="result", room=room, winner=players[seat], score=score, cut_short=log.state.cut_short)
    if club.is_lounge:
        ended["weight"] = 0.5 ** _repeats(club, *players, now) if _was_played(log) else 0
    return ended


def _was_played(log: Log) -> bool:
    """Some games, such as Sudden Death, can be won on the board in very few rolls."""
    return log.rolls >= FEWEST_ROLLS or any(isinstance(event, Moved) for event in log.events)


def _repeats(club: Club, one: int, other: int, now: float) -> int:
    """Anybody can be two strangers, so each match that a pair has had lately halves what the next one counts."""
    recent = takewhile(lambda each: each.at > now - REPEAT_SECONDS, (each for each, _ in club.ladder.history(one)))
    return len([each for each in recent if each.weight and other in (each.winner, each.loser)])


def _decide_in(club: Club, tournament: Tournament, by: Member, message: AboutTournament) -> Change:
    if message["type"] == "add" and (known := club.roster.named(message["name"])):
        message = {"type": "enter", "tournament": tournament.id, "member": known.id, "on": True}
    match message["type"]:
        case "add":
            require(tournament.rules["boards"], "unknown-name")  # Nobody could call them, and the round would stall.
            _require_room(club)
            _require_place(club, tournament)
            message["name"] = club.roster.newcomers_name(message["name"])
        case "enter":
            member = club.roster.member(message["member"])
            require(member is by or by.organiser, "organisers-only")
            require(not tournament.finished, "finished")
            if message["on"]:
                require(member.id not in tournament.withdrawn, "withdrawn")
                require(member.id not in tournament.players, "entered")
                require(member.token or tournament.rules["boards"], "guest")
                _require_place(club, tournament)
            else:
                require(member.id in tournament.players, "not-entered")
            _require_unchanged(message.pop("seen", None), tournament.stage)
        case "cancel":
            _require_unchanged(message.pop("seen", None), tournament.stage)
        case "start":
            require(not tournament.started, "started")
            players = tournament.players
            require(len(players) >= protocol.FEWEST_PLAYERS, "too-few-players")
            order = _chance.sample(players, len(players)) if tournament.rules["random"] else club.seeding(tournament)
            return {"type": "start", "tournament": tournament.id, "order": order}
        case "pair":
            require(tournament.awaits_organiser and message["round"] == len(tournament.rounds) + 1, "not-due")
            return {"type": "round", "tournament": tournament.id, "pairs": next_round(tournament)}
        case "score" | "report":
            return _result(tournament, by, message)
        case "clear":
            if not (outcome := tournament.outcomes.get(tournament.find(message["round"], message["players"]))):
                raise ClubRefusal("no-result")
            _require_unchanged(message.pop("seen", None), result_mark(outcome.winner, outcome.score))
    return message


def _result(tournament: Tournament, by: Member, message: Score) -> Change:
    """A player's report becomes the result when the other player reports the same."""
    require(by.organiser or message["type"] == "report", "organisers-only")
    winner, loser, score = message["winner"], message["loser"], message.get("score", ())
    fixture = tournament.find(message["round"], (winner, loser))
    require(not score or score[0] >= tournament.terms_of(fixture.round).length > score[1], "bad-score")
    outcome, report, seen = tournament.outcome(fixture), tournament.reports.get(fixture), message.pop("seen", None)
    if message["type"] == "score":
        require(not outcome or outcome.winner != winner or score not in ((), outcome.score), "same-result")
    else:
        require(tournament.rules["boards"] and by.id in fixture.players, "organisers-only")
        require(not outcome, "decided")
    if seen != "reported" or outcome or not report or (report.winner, report.score) != (winner, score):
        _require_unchanged(seen, result_mark(outcome.winner, outcome.score) if outcome else "open")
    is_confirmed = report == Report(fixture.other(by.id), winner, score)
    return {**message, "type": "score"} if is_confirmed else message


def _require_unchanged(seen: str | None, now: str) -> None:
    """The log has no use for `seen`, so callers take it out of the message."""
    require(seen in (None, now), "changed")


def _require_room(club: Club) -> None:
    most = protocol.MAX_LOUNGE_MEMBERS if club.is_lounge else protocol.MAX_MEMBERS
    require(len(club.roster.present) < most, "club-full")
    require(club.is_lounge or club.length < protocol.MAX_ENTRIES, "log-full")


def _require_place(club: Club, tournament: Tournament) -> None:
    require(len(tournament.players) < protocol.MOST_PLAYERS, "too-many-players")
    require(club.has_place(tournament), "no-free-bye")


def _require_free_pin(club: Club) -> None:
    require(len([each for each in club.notices.values() if each.pinned]) < protocol.MAX_NOTICES, "too-many-notices")


def _require_another_organiser(club: Club, member: Member) -> None:
    if member.organiser:
        require(any(each.organiser and each is not member for each in club.roster.present.values()), "last-organiser")
