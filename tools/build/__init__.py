"""Builds the static site from the checkout and the pinned npm packages."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / "build" / "cache"


class BuildError(Exception):
    """The site cannot be built; the message says why."""
