"""How long a table is kept, how long its log may grow, and when the relay must next look at it."""

from game.formats.friend.entry import Action, Command
from game.formats.friend.log import Log
from game.online import notifications
from game.online.clock import DAY, NEW_TURN, Clock
from game.online.table_record import StoredRoom
from game.rules import MONEY
from game.table import Phase

SLOW_INVITATION = 7 * DAY
SLOW_RESULT = 30 * DAY  # Unless both have seen it.


def scheduled(record: StoredRoom, log: Log, clock: Clock | None) -> StoredRoom:
    kind = "finished" if log.is_over else "slow" if log.is_slow else "live"
    if not log.is_slow and record.kind == kind and record.kept_until is None:
        return record
    record = record._replace(kind=kind, deadline=None, due=None, kept_until=None)
    if not log.is_slow:
        return record
    if not log.matches:
        return record._replace(kept_until=record.moved + SLOW_INVITATION)
    if clock and log.playing:
        deadline = round(clock.deadline[0], 3)
        record = record._replace(deadline=deadline, kept_until=deadline + SLOW_RESULT)
        return record._replace(due=min(deadline, notifications.next_due(record, log)))
    last_look = max(seat.saw_end or record.moved + SLOW_RESULT for seat in record.seats)
    return record._replace(kept_until=min(record.moved + SLOW_RESULT, max(last_look, record.moved) + DAY))


def after_entry(record: StoredRoom, log: Log, action: Action) -> StoredRoom:
    """A new turn is a new occasion to notify a player, and a rematch gives both something new to see."""
    is_new_turn = any(type(event) in NEW_TURN for event in log.events)
    for number, seat in enumerate(record.seats):
        if seat.notified and (is_new_turn or not log.waits_on(number)):
            record = record.with_seat(number, notified="")
        if action["type"] == "rematch":
            record = record.with_seat(number, saw_end=None)
    return record


def has_room_for(command: Command, log: Log, most: int) -> bool:
    """A full log takes no new match, nor a new game of an open session. A match can always be ended."""
    if log.length < most or (command["type"] == "resign" and command["what"] == "match"):
        return True
    is_between_games = log.state.terms.length == MONEY and log.state.phase == Phase.GAME_OVER
    return log.playing and not is_between_games and command["type"] != "terms" and log.length < 2 * most
