"""A relay without sockets, whose dice are the same on every run."""

import random
from types import SimpleNamespace

import pytest

from tests.relay.wired import Wired


@pytest.fixture
def relay(tmp_path, monkeypatch):
    monkeypatch.setattr("relay.hub.secrets", SimpleNamespace(token_bytes=random.Random(3).randbytes))
    wired = Wired(tmp_path / "relay.db")
    yield wired
    wired.store.close()
