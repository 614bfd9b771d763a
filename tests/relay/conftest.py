"""A relay without sockets, and a store."""

from contextlib import closing

import pytest

from relay.store import Store
from tests.relay.wired import Wired


@pytest.fixture
def relay(tmp_path):
    wired = Wired(tmp_path / "relay.db")
    yield wired
    wired.store.close()


@pytest.fixture
def store(tmp_path):
    """Ask for it before a server, so that it is closed only after the server has stopped."""
    with closing(Store(tmp_path / "relay.db")) as store:
        yield store
