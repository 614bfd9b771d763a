"""A browser's tab at a friend table, with everything but the DOM and the socket."""

from game.formats.saved.storage import Storage
from game.online.credentials import Credentials
from game.online.seats import Seats
from game.ui.friend.table_visit import TableVisit
from game.ui.session.session import Session
from game.ui.shell.settings import Settings
from tests.relay.wired import ONE_GAME, Player, settle
from tests.ui.session.tables import MemoryShelf, watch


class Tab(Player):
    def __init__(self, relay, room, terms=None, shelf=None, online=True, **settings):
        self.shelf, self.settings = MemoryShelf() if shelf is None else shelf, Settings(**settings)
        self.seats = Seats(Storage(self.shelf), lambda: relay.now)
        seat = self.seats.find(room)
        super().__init__(relay, seat.credentials if seat else Credentials(room, relay.rng.randbytes(16).hex()))
        self.visit = TableVisit(self.seats, self.stored, lambda: None, terms)
        self.client, self.session = self.visit.client, Session(self.visit.driver, self.settings)
        self.room, self.news = room, []
        list(self.visit.restore())
        self.refresh()
        if online:
            self.connect()

    def read(self):
        read = super().read()
        self.refresh()
        return read

    def refresh(self):
        if self.visit.follow():
            self.session = Session(self.visit.driver, self.settings, self.visit.bookmark())
        self.news += [news.event for news in watch(self.session)]
        self.visit.see_result()
        self.visit.driver.keep(self.session.bookmark)

    def reopened(self, online=True):
        self.hang_up()
        return Tab(self.relay, self.room, shelf=self.shelf, online=online, **self.settings._asdict())

    def make_play(self):
        turn = self.state.begin_turn()
        while steps := turn.next_steps():
            turn = turn.then(steps[0])
        self.session.replace_draft(turn.steps)
        self.refresh()


def two_tabs(relay, terms=ONE_GAME, **settings):
    """A started match. Gives the tab that has the first move, and then the other."""
    host = Tab(relay, relay.rng.randbytes(12).hex(), terms, **settings)
    guest = Tab(relay, host.room, **settings)
    guest.client.join()
    settle(guest, host)
    return (host, guest) if host.session.phase == "move" else (guest, host)
