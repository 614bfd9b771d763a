"""The processor time of a tap late in a long session, beside a tap in its first game."""

from collections.abc import Iterator
from itertools import islice

from playwright.sync_api import Page

from game.formats.saved.storage import Storage
from game.rules import MONEY, Terms, legal_plays
from game.table import Move, Phase
from game.ui.session.local import LocalDriver
from game.ui.session.open_matches import OpenMatches
from tools.bench import Figure
from tools.bench.player import hurried_page, taps
from tools.browser import reach

LIMIT = 1.5
WARMING_UP = 12  # Taps.
STORE = """(saved) => {
  Object.entries(saved).forEach(([key, text]) => localStorage.setItem(key, text));
  dispatchEvent(new StorageEvent("storage", { key: "sheshbesh.match" }));
}"""


class _Shelf(dict[str, str]):
    def set(self, key: str, text: str) -> None:
        self[key] = text

    def remove(self, key: str) -> None:
        self.pop(key, None)


def run(quick: bool) -> Iterator[Figure]:
    game, count = (8, 6) if quick else (264, 40)
    with hurried_page() as page:
        (_, first), (opening, late) = (_measure(page, each, count) for each in (1, game))
    yield Figure(f"opening a session at game {game}", f"{opening:.1f} s")
    value = f"{late * 1000:.0f} ms, {late / first:.2f} times a tap in game 1"
    yield Figure(f"a tap in game {game}", value, f"at most {LIMIT}", late / first <= LIMIT)


def _session_at(game: int) -> _Shelf:
    """Between two on one device, so that the computer's thinking is no part of it."""
    shelf, driver = _Shelf(), LocalDriver.new(Terms(MONEY), None)
    while (state := driver.match.state).game < game:
        if state.roll:
            plays = legal_plays(state.situation.position, state.roll, state.terms.variant)
            driver.send(Move(state.turn, min(plays, key=lambda play: play.result.their_pips).steps))  # Few hits.
        else:
            driver.roll() if state.phase == Phase.ROLL else driver.next_game()
    matches = OpenMatches(Storage(shelf))
    matches.start(driver)
    assert matches.session
    while matches.session.advance() or matches.session.hold:
        matches.session.release()
    matches.keep()
    return shelf


def _measure(page: Page, game: int, count: int) -> tuple[float, float]:
    """Seconds to open it, and for a tap."""
    saved, devtools = _session_at(game), page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    began = spent()
    page.evaluate(STORE, dict(saved))
    reach(page, "paused")
    page.click("#pause")
    opening, playing = spent() - began, taps(page)
    points = sum(map(int, page.inner_text("#score").split(":")))
    assert game - 1 <= points <= 2 * (game - 1), "the page did not open the session"
    list(islice(playing, WARMING_UP))
    began = spent()
    list(islice(playing, count))
    return opening, (spent() - began) / count
