"""What all tests share: repeatable chance, and the built site."""

import os
import random

import pytest
from hypothesis import HealthCheck, settings

from tools.build import ROOT
from tools.build.site import build

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--chance", default="0", help="seed of the dice, draws and secrets that come from the system")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Gives each test the same dice, draws and secrets on every run. `secrets` reads the copy in `random`."""
    os.urandom = random._urandom = random.Random(f"{item.config.option.chance} {item.nodeid}").randbytes


@pytest.fixture(scope="session")
def site():
    """The folder of a fresh build."""
    folder = ROOT / "dist" / "site"
    build(folder)
    return folder
