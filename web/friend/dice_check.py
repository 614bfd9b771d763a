"""Shows that each roll was checked, and saves the log for anyone else to check."""

from game.i18n import _
from game.ui.friend import words
from game.ui.friend.table_visit import TableVisit
from web.friend.page import FriendPage
from web.shell.app import App
from web.shell.dom import element, on_click, update
from web.shell.transfer import save_file

ALARMS = ("mismatch", "rewound")


def save_log(visit: TableVisit) -> None:
    client = visit.client
    name = f"sheshbesh-log-{client.log.head[:8]}.json"
    save_file(name, client.saved_log())


class DiceCheck:
    def __init__(self, app: App, page: FriendPage) -> None:
        self._page = page
        on_click("check-open", self._open)
        on_click("check-save", lambda: page.do(save_log))

    def paint(self, visit: TableVisit | None) -> None:
        if not visit or not visit.driver.number:
            return
        log, trouble = visit.client.log, visit.client.trouble
        has_failed = trouble in ALARMS
        verdict = words.ending(trouble)[0] if trouble and has_failed else words.rolls_checked(log.rolls)
        update("check-open", className="quiet failed" if has_failed else "quiet")
        update("check-count", textContent=verdict)
        if element("check-sheet").open:
            update("check-verdict", textContent=verdict, className="error" if has_failed else "")
            self._paint_sheet(visit)

    def _paint_sheet(self, visit: TableVisit) -> None:
        log, driver = visit.client.log, visit.driver
        last = words.last_roll(visit.client.entries[: log.length])
        update("check-last", hidden=not last)
        if last:
            shares, dice = last
            update("check-dice", textContent="{}-{}".format(*dice))
            for party, share in enumerate(shares):
                update(f"check-share-{party}", textContent=share[:16] + "…")
            for seat in (0, 1):
                label = _("Your share") if seat in driver.seats else _("{name}’s share").format(name=driver.name(seat))
                update(f"check-party-{seat}", textContent=label)
        update("check-length", textContent=str(log.length))
        update("check-hash", textContent=log.head)

    def _open(self) -> None:
        element("check-sheet").showModal()
        self._page.paint()
