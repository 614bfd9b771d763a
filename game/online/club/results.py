"""What a club's table adds to its log when the match is over, and how much that counts."""

from itertools import takewhile

from game.formats.friend.log import Log
from game.online.club.entries import Ended
from game.online.club.log import Club
from game.online.club.tournament import NOBODY
from game.table import Moved

FEWEST_ROLLS = 6  # In the lounge, a match that is given up sooner was not really played.
REPEAT_SECONDS = 7 * 24 * 60 * 60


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
