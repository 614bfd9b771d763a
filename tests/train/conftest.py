"""The trainer's tests need its extra, which only `make test-all` installs."""

from importlib.util import find_spec

import pytest

collect_ignore_glob = [] if find_spec("torch") else ["test_*.py"]


@pytest.fixture(autouse=True)
def small_and_seeded(monkeypatch):
    import torch

    monkeypatch.setattr("tools.train.stakes_table.DRAWS", 200)
    torch.set_num_threads(1)  # On a busy machine, threads mostly wait for each other.
    torch.manual_seed(1)
