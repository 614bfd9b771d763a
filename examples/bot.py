"""A bot that plays one match, written from docs/protocol.md. It takes only the rules from this project.

python -m examples.bot 'http://127.0.0.1:8000/#join=ROOM'    joins that table
python -m examples.bot http://127.0.0.1:8000/                opens one, and prints its link
"""

import hashlib
import hmac
import json
import secrets
import sys
import time
from typing import Any

from websockets.sync.client import connect

from game.rules import Play, Situation, legal_plays

Json = dict[str, Any]
DICE_KEY = secrets.token_bytes(32)


def share(match: int, game: int, roll: int) -> bytes:
    return hmac.digest(DICE_KEY, f"{match}.{game}.{roll}".encode(), "sha256")


def commitment(match: int, game: int, roll: int) -> str:
    return hashlib.sha256(share(match, game, roll)).hexdigest()


def reveal(match: int, game: int, roll: int) -> Json:
    later = [commitment(match, game, roll + 1)] + ([] if roll else [commitment(match, game + 1, 0)])
    return {"share": share(match, game, roll).hex(), "next": later}


def appeal(play: Play) -> int:
    """Hit, bear off, and leave few lone checkers."""
    return play.result.their_pips + 5 * play.result.mine[0] - 3 * play.result.mine[1:].count(1)


def decide(state: Json, seat: int | None) -> Json | None:
    if seat is None:
        return {"type": "join", "commit": commitment(1, 1, 0)}
    if state["may_reveal"][seat]:
        return {"type": "reveal", "reveal": reveal(*state["draw"])}
    if state["actor"] == seat and state["phase"] == "doubled":
        return {"type": "take"}
    if state["actor"] == seat and state["phase"] == "move":
        situation = Situation.from_json(state["situation"])
        assert situation.roll
        play = max(legal_plays(situation.position, situation.roll, situation.terms.variant), key=appeal)
        return {"type": "play", "steps": [[step.start, step.end, step.die] for step in play.steps]}
    return None


def main(link: str) -> None:
    site, _, room = link.partition("#join=")
    hello: Json = {"type": "hello", "version": 2, "token": secrets.token_hex(32)}
    if not room:
        room = secrets.token_hex(12)
        hello["open"] = {"terms": {"length": 1}, "commit": commitment(1, 1, 0)}
    with connect(f"ws{site.removeprefix('http').rstrip('/')}/ws/{room}") as socket:
        socket.send(json.dumps(hello))
        seat = None
        for message in map(json.loads, socket):
            if message["type"] == "error" and message["code"] not in ("stale", "repeat"):
                sys.exit(message["detail"])
            if message["type"] == "welcome" and (seat := message["seat"]) is not None:
                socket.send(json.dumps({"type": "name", "name": "Example bot"}))
                print(f"{site}#join={room}", flush=True)
            if state := message.get("state"):
                if state["phase"] == "match-over":
                    print("won" if state["winner"] == seat else "lost", state["score"])
                    return
                if command := decide(state, seat):
                    time.sleep(0.05)  # The relay takes 20 messages a second.
                    socket.send(json.dumps(command | {"after": state["count"]}))
    sys.exit("The relay closed the connection.")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
