"""Which seats of a table to notify by push: once for each occasion, and only if the player is not looking."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from game.formats.friend.log import Log
from game.online.clock import warning_seconds
from game.online.protocol import Subscription
from game.online.table_record import StoredRoom
from game.rules.json_fields import Json

WAIT_SECONDS = 2  # A page that is reloading, or can answer by itself, has done so by then.


class Notification(NamedTuple):
    seat: int
    occasion: str
    to: Subscription
    message: Json


def to_send(record: StoredRoom, log: Log, now: float) -> Iterator[Notification]:
    for number, seat in enumerate(record.seats):
        if seat.push and (occasion := _occasion(record, log, number, now)) not in ("", seat.notified):
            texts = {"joined": seat.push["joined"], "hurry": seat.push.get("hurry"), "ended": seat.push.get("ended")}
            message = {"room": record.id, "name": record.seats[1 - number].name}
            yield Notification(
                number, occasion, seat.push, message | {"body": texts.get(occasion) or seat.push["waiting"]}
            )


def next_due(record: StoredRoom, log: Log) -> float:
    """When a slow table next has something to send."""
    due = inf
    for number, seat in enumerate(record.seats):
        if not seat.push or seat.notified == "hurry":
            continue
        if _occasion(record, log, number, record.moved) not in ("", seat.notified):
            due = min(due, record.moved + WAIT_SECONDS)
        elif record.deadline and log.waits_on(number):
            due = min(due, record.deadline - warning_seconds(log.state.terms))
    return due


def _occasion(record: StoredRoom, log: Log, number: int, now: float) -> str:
    seat = record.seats[number]
    if log.waits_on(number):
        if record.deadline and now >= record.deadline - warning_seconds(log.state.terms):
            return "hurry"
        return "waiting" if log.rolls or number else "joined"
    if not log.is_over or seat.left:
        return ""
    if log.ready[1 - number] and not record.seats[1 - number].left:
        return "waiting"
    return "ended" if seat.push and "ended" in seat.push and not seat.saw_end else ""
