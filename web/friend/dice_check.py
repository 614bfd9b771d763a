"""Shows that each roll was checked, and saves the log for anyone else to check."""

from game.formats.friend_file import write_log
from game.i18n import _
from game.table import other
from game.ui.friend import words
from game.ui.friend.sitting import Sitting
from web.app import App
from web.dom import element, on_click
from web.friend.tables import Tables
from web.transfer import save_file

ALARMS = ("mismatch", "rewound")


def save_log(sitting: Sitting) -> None:
    client = sitting.client
    name = f"sheshbesh-log-{client.log.head[:8]}.json"
    save_file(name, write_log(client.entries, client.talk.names))


class DiceCheck:
    def __init__(self, app: App, tables: Tables) -> None:
        self._tables, self._write = tables, app.screen.write
        element("tools").append(element("check-open"))
        on_click("check-open", self._open)
        on_click("check-save", lambda: tables.do(save_log))

    def paint(self, sitting: Sitting | None) -> None:
        is_offered = bool(sitting and sitting.driver.number)
        self._write("check-open", hidden=not is_offered)
        if not sitting or not is_offered:
            return
        log, trouble = sitting.client.log, sitting.client.trouble
        has_failed = trouble in ALARMS
        verdict = words.ending(trouble)[0] if trouble and has_failed else words.rolls_checked(log.rolls)
        label = _("Dice check: {verdict}").format(verdict=verdict)
        self._write("check-open", ariaLabel=label, title=label, className="icon-button" + " failed" * has_failed)
        self._write("check-count", textContent="!" if has_failed else str(log.rolls))
        if element("check-sheet").open:
            self._write("check-verdict", textContent=verdict, className="error" if has_failed else "")
            self._paint_sheet(sitting)

    def _paint_sheet(self, sitting: Sitting) -> None:
        log, seat = sitting.client.log, sitting.driver.seat
        last = words.last_roll(sitting.client.entries[: log.length])
        self._write("check-last", hidden=not last)
        if last:
            shares, dice = last
            self._write("check-dice", textContent="{}-{}".format(*dice))
            for name, share in (("mine", shares[seat]), ("theirs", shares[other(seat)]), ("relay", shares[2])):
                self._write(f"check-{name}", textContent=share[:16] + "…")
        self._write("check-length", textContent=str(log.length))
        self._write("check-hash", textContent=log.head)

    def _open(self) -> None:
        element("check-sheet").showModal()
        self._tables.paint()
