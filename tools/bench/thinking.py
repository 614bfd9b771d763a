"""How long master thinks in Chromium, beside native GNU Backgammon at 2-ply on the same positions."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from game.ai.duel import play_game
from game.ai.levels import FULL_BUDGET
from game.cli.duel import player
from game.formats.xgid import write_xgid
from game.rules import Position, Situation, legal_plays
from tools.bench import Figure, gnubg
from tools.bench.sparring import CUBELESS
from tools.browser import chromium, run_python, static_server, until
from tools.build.site import build

_MOST_TIMES_GNUBG = 10
_TIMED_IN_THE_PAGE = """
import time
from game.formats.xgid import read_xgid
from game.ai.jobs import ChoosePlay
from web.worker import client as worker
began = time.perf_counter()
await worker.run(ChoosePlay(read_xgid({xgid!r}).situation, "master", {budget}))
time.perf_counter() - began
"""


def decisions(count: int) -> list[Situation]:
    """Situations with a real choice, from games between two experts."""
    found: list[Situation] = []

    def noting(situation: Situation) -> Position:
        if situation.roll and len(legal_plays(situation.position, situation.roll)) > 1:
            found.append(situation)
        return player("expert")(situation)

    while len(found) < 3 * count:
        play_game(noting, noting, CUBELESS, seed=len(found))
    return found[: 3 * count : 3]


def run(quick: bool) -> Iterator[Figure]:
    situations = decisions(30 if quick else 300)
    with gnubg.opponent(2) as peer, tempfile.TemporaryDirectory() as folder, chromium() as browser:
        build(Path(folder, "site"))
        with static_server(Path(folder, "site")) as url:
            page = browser.new_page(service_workers="block")
            page.goto(url)
            until(page, "document.documentElement.dataset.computer == 'ready'")
            ours = []
            for situation in situations:
                ours.append(run_python(page, _TIMED_IN_THE_PAGE.format(xgid=write_xgid(situation), budget=FULL_BUDGET)))
                peer(situation)
    theirs = peer.seconds / len(situations)
    ratio = fmean(ours) / theirs
    yield Figure("gnubg at 2-ply, native", f"{1000 * theirs:.0f} ms a play")
    yield Figure("master, in Chromium", f"{1000 * fmean(ours):.0f} ms a play, {1000 * max(ours):.0f} ms at worst")
    yield Figure("time ratio", f"{ratio:.1f}", f"at most {_MOST_TIMES_GNUBG}", ratio <= _MOST_TIMES_GNUBG)
