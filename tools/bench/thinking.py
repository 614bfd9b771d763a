"""How long master thinks in Chromium, beside native GNU Backgammon at 2-ply on the same positions."""

import time
from collections.abc import Iterator
from statistics import fmean

from game.ai.duel import play_game
from game.cli.duel import player
from game.formats.xgid import write_xgid
from game.rules import Position, Situation, Terms, legal_plays
from tools.bench import Figure, gnubg
from tools.bench.in_page import run_in_page
from tools.bench.player import processor_seconds, ready_page, settle
from tools.bench.sparring import CUBELESS, GAMES

_MOST_TIMES_GNUBG = 0.8
_IN_TURN = 15  # The two take turns, so that both meet the same state of the machine.


def decisions(count: int, terms: Terms = CUBELESS) -> list[Situation]:
    """Situations with a real choice, from games between two experts."""
    found: list[Situation] = []

    def noting(situation: Situation) -> Position:
        if situation.roll and len(legal_plays(situation.position, situation.roll, terms.variant)) > 1:
            found.append(situation)
        return player("expert")(situation)

    while len(found) < 3 * count:
        play_game(noting, noting, terms, seed=len(found))
    return found[: 3 * count : 3]


def _native_seconds(situations: list[Situation]) -> list[float]:
    seconds = []
    for situation in situations:
        began = time.process_time()
        player("master")(situation)
        seconds.append(time.process_time() - began)
    return seconds


def run(quick: bool) -> Iterator[Figure]:
    situations = decisions(30 if quick else 300)
    with gnubg.opponent(2) as peer, ready_page() as (browser, page):
        ours, settled = [], settle(browser)
        for first in range(0, len(situations), _IN_TURN):
            some = situations[first : first + _IN_TURN]
            ours += run_in_page(page, "engine.seconds_to_play", list(map(write_xgid, some)))
            for situation in some:
                peer.play(situation)
        busy = processor_seconds(browser) - settled
    theirs = peer.seconds / len(situations)
    ratio = busy / peer.seconds
    yield Figure("gnubg at 2-ply, native", f"{1000 * theirs:.0f} ms a play")
    yield Figure("master, in Chromium", f"{1000 * fmean(ours):.0f} ms a play, {1000 * max(ours):.0f} ms at worst")
    yield Figure("ratio of processor time", f"{ratio:.2f}", f"at most {_MOST_TIMES_GNUBG}", ratio <= _MOST_TIMES_GNUBG)
    standard = _native_seconds(situations)
    for name in ("long-nardy", "fevga", "plakoto"):
        seconds = _native_seconds(decisions(len(situations), GAMES[name]))
        times = f"{fmean(seconds) / fmean(standard):.1f} on average, {max(seconds) / max(standard):.1f} at worst"
        yield Figure(f"{name}, times the standard game", times, "at worst 1.25", max(seconds) <= 1.25 * max(standard))
