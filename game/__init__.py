"""Backgammon in pure Python: the same code in the browser, the relay and the command line."""

__version__ = "1.1.0"
