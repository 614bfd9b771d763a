"""What all tests share: repeatable property tests, and the built site."""

import pytest
from hypothesis import HealthCheck, settings

from tools.build import ROOT
from tools.build.site import build

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    """The folder of a fresh build."""
    folder = ROOT / "dist" / "site"
    build(folder)
    return folder
